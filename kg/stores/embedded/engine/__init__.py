"""Runs a parsed query: Ladybug joins and counts the patterns, and its rows stream through here.

Ladybug's own Cypher differs from Neo4j's in many silent ways, and some of its list functions give
wrong values. So it is never shown a user's text. It gets only directed patterns of fixed length,
written in `statements`, and all expressions are evaluated by `language`.
"""
