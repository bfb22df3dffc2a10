"""A stand-in for the extractor that fails on demand, in a module that workers can import."""

import os
import time
from pathlib import Path

from kg.errors import LitbridgeError
from kg.records import Annotation, Concept, Document, Entity, Span
from loaders.ingest import Ingestion
from loaders.workers import Pool
from tests.kg.workspace.samples import VERSIONS


def documents(count):
    return [Document(f"d{n:04}", f"Word{n % 7} is here.") for n in range(count)]


def first_word(document):
    if document.text == "raise":
        raise ValueError("odd input")
    if document.text == "die":
        os._exit(1)
    word, _, rest = document.text.partition(" ")
    deadline = time.monotonic() + 120
    while word == "await" and not Path(rest).exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    entity = Entity("T1", 0, len(word), Concept(f"word:{word}", word, "gene"))
    return Annotation(document, (Span(0, len(document.text)),), (entity,))


def load():
    return first_word


def ingest(records, workspace, *, layer=None, load=load, workers=None, cluster=None, **options):
    with workspace.writer() as writer:
        run = Ingestion(workspace, writer, Pool(load, workers, cluster), VERSIONS, **options)
        run.add(records, layer)
        writer.merge()
    return run.summary


def load_reporting_process():
    return lambda document: (os.getpid(), os.environ.get("OMP_NUM_THREADS"))


def fail_to_load():
    raise LitbridgeError("The weights are missing.")


def die_on_load():
    os._exit(1)
