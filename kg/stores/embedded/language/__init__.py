"""The reading part of Neo4j's Cypher: its syntax, and the meaning of its expressions."""
