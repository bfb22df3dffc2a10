"""Plain text: a file is one document, unchanged, and the file's name is its title."""

from typing import IO

from extract.pipeline import MOST_CHARACTERS
from kg.errors import LitbridgeError
from kg.records import Document
from loaders.records import Skipped, checked, text_id


def read(stream: IO[str], name: str, title: str) -> Document:
    text = stream.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise LitbridgeError(
            f"Cannot read {name}: it is longer than {MOST_CHARACTERS:,} characters. Split it."
        )
    document = checked(Document(text_id(text), text, title), name)
    if isinstance(document, Skipped):
        raise LitbridgeError(f"Cannot read {name}: it {document.reason}.")
    return document
