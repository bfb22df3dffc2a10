"""A stand-in for the extractor that fails on demand, in a module that workers can import."""

import os

from kg.errors import LitbridgeError
from kg.records import Annotation, Concept, Document, Entity, Span
from loaders.ingest import Ingestion


def documents(count):
    return [Document(f"d{n:04}", f"Word{n % 7} is here.") for n in range(count)]


def first_word(document):
    if document.text == "raise":
        raise ValueError("odd input")
    if document.text == "die":
        os._exit(1)
    word = document.text.split()[0]
    entity = Entity("T1", 0, len(word), Concept(f"word:{word}", word, "gene"))
    return Annotation(document, (Span(0, len(document.text)),), (entity,))


def load():
    return first_word


def ingest(records, workspace, *, layer=None, load=load, **options):
    with workspace.writer() as writer:
        run = Ingestion(workspace, writer, load, {"model": "m", "vocabulary": "v"}, **options)
        run.add(records, layer)
    return run.summary


def load_reporting_process():
    return lambda document: (os.getpid(), os.environ.get("OMP_NUM_THREADS"))


def fail_to_load():
    raise LitbridgeError("The weights are missing.")


def die_on_load():
    os._exit(1)
