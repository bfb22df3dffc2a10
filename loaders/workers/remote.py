"""The extractor on another machine, which shares no disk with the graph."""

import shutil
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cache
from hashlib import blake2b
from pathlib import Path
from tempfile import mkdtemp
from typing import cast

from distributed import Worker, WorkerPlugin, get_worker

import extract
import kg
from extract.pipeline import versions
from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from kg.vocabulary import lexicon_of
from kg.vocabulary.catalogue import index_file
from loaders.workers.cluster import Cluster
from loaders.workers.extraction import DEDICATED, Extraction
from loaders.workers.pool import Pool


@contextmanager
def remote_pool(cluster: Cluster, extraction: Extraction) -> Iterator[Pool]:
    """Gives each worker a copy of the graph's vocabularies. The caller is the graph's writer."""
    files = _vocabulary_files(extraction.graph) if extraction.graph else {}
    # Named for the graph, so that it replaces any that a killed build left behind.
    place = f"{socket.gethostname()} {extraction.graph!r}".encode()
    plugin = f"litbridge-{blake2b(place, digest_size=8).hexdigest()}"
    load = _Remote(replace(extraction, graph=None), _installed(), plugin if files else None)
    with cluster.equipped(_Files(files), plugin) if files else nullcontext():
        yield Pool(load, cluster=cluster)


@dataclass(frozen=True)
class _Remote:
    """A `Loader` that refuses a worker whose results could differ from this machine's."""

    extraction: Extraction
    installed: dict[str, str]
    plugin: str | None

    def __call__(self) -> Callable[[Document], Annotation]:
        worker = get_worker()
        if other := [part for part, own in _installed().items() if own != self.installed.get(part)]:
            raise LitbridgeError(
                f"The worker at {worker.address} has other {' and '.join(other)} than this "
                "machine. Give both the same litbridge, LITBRIDGE_WEIGHTS and LITBRIDGE_RULES."
            )
        graph = cast(_Files, worker.plugins[self.plugin]).folder if self.plugin else None
        DEDICATED.set()
        return replace(self.extraction, graph=graph)()


class _Files(WorkerPlugin):
    """Puts files in a `folder` on each worker's own disk."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files

    def setup(self, worker: Worker) -> None:
        self.folder = Path(mkdtemp(dir=worker.local_directory))
        while self._files:
            name, content = self._files.popitem()
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)

    def teardown(self, worker: Worker) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def _vocabulary_files(graph: Path) -> dict[str, bytes]:
    """As compiled, since a large vocabulary takes minutes to compile."""
    layers = [file for layer in lexicon_of(graph).added for file in layer.folder.iterdir()]
    files = [index_file(graph), *layers] if layers else []
    return {file.relative_to(graph).as_posix(): file.read_bytes() for file in files}


def _installed() -> dict[str, str]:
    made_by = versions()
    return {"code": _code(), "weights or rules": made_by["model"], "lexicon": made_by["vocabulary"]}


@cache
def _code() -> str:
    """A digest of the code itself, since installs from git share a version number."""
    digest = blake2b()
    for package in (extract, kg):
        for file in sorted(Path(package.__path__[0]).rglob("*.py"), key=Path.as_posix):
            digest.update(file.read_text("utf-8").encode())
    return digest.hexdigest()
