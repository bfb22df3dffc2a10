"""Extraction over a stream of documents, on this machine's cores or on a Dask cluster."""

from loaders.workers.extraction import Extraction
from loaders.workers.pool import Pool, annotate_all
from loaders.workers.tasks import Loader

__all__ = ["Extraction", "Loader", "Pool", "annotate_all"]
