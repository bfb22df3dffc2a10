"""The graph in a Neo4j 5 server, through the official driver."""

from kg.stores.neo4j.connection import Neo4jSettings
from kg.stores.neo4j.reading import query
from kg.stores.neo4j.writing import sync

__all__ = ["Neo4jSettings", "query", "sync"]
