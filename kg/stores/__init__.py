"""The graph as Cypher sees it: tables that the embedded store queries and Neo4j copies.

`layout` names what the graph holds, `projection` works out its rows, `parts` keeps them in files,
and `tables` reads those.
"""
