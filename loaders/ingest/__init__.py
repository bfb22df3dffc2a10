"""A build: what its records ask of a graph, and the run that brings that about."""

from loaders.ingest.run import Ingestion, Progress, Summary

__all__ = ["Ingestion", "Progress", "Summary"]
