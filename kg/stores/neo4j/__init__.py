"""The graph in a Neo4j 5 server, through the official driver: `reading` it, and `writing` it."""

from kg.stores.neo4j.connection import Neo4jSettings

__all__ = ["Neo4jSettings"]
