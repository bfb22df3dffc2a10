"""The graph as Cypher sees it: one projection, held by the embedded store or by Neo4j."""
