"""A graph of SYNTHETIC annotations. It has a real graph's counts and skew, and means nothing."""

from pathlib import Path

import numpy as np

from bench.synthetic.tables import tabulate
from bench.synthetic.world import World
from kg.vocabulary import default_lexicon
from kg.workspace import Workspace

# As many as a build merges into one shard.
SHARD_DOCUMENTS = 8000


def generate(folder: Path, documents: int) -> None:
    """Write a new graph. The same number of documents always gives the same rows."""
    folder.mkdir(parents=True)
    lexicon = default_lexicon()
    world = World(lexicon)
    with Workspace(folder).writer() as writer:
        for first in range(0, documents, SHARD_DOCUMENTS):
            numbers = np.arange(first, min(first + SHARD_DOCUMENTS, documents))
            tables = tabulate(world, numbers, np.random.default_rng(first + 1))
            writer.add_tables(tables, {"model": "synthetic", "vocabulary": lexicon.version})
