"""The spaCy pipeline: a `Document` in, an `Annotation` out."""

import os
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from extract import tables
from extract.encoder import SHIPPED_WEIGHTS
from kg.errors import LitbridgeError
from kg.records import Annotation, Document

if TYPE_CHECKING:
    from extract.notes import Notes

# A long book. The encoder's states for it take about 1 GB.
MOST_CHARACTERS = 2_000_000


class Extractor:
    """Loads the lexicon and the encoder, then annotates on one thread.

    `entities` is `dictionary`, `model` or `both`. With `graph`, its own vocabularies count too.
    """

    def __init__(
        self, weights: Path | None = None, *, entities: str = "both", graph: Path | None = None
    ) -> None:
        # spaCy takes a second to import, which a build with nothing new to read need not wait.
        from extract.components import make_pipeline, tokenise

        self.nlp = make_pipeline(weights or _weights(), entities, graph)
        self._tokenise = partial(tokenise, self.nlp.vocab)

    def annotate(self, document: Document) -> Annotation:
        if len(document.text) > MOST_CHARACTERS:
            raise LitbridgeError(
                f"the text has more than {MOST_CHARACTERS:,} characters; split it into documents"
            )
        # Outside a memory zone, spaCy keeps every word that it has ever seen.
        with self.nlp.memory_zone():
            notes: Notes = self.nlp(self._tokenise(document)).user_data.pop("notes")
            return notes.annotation()


def versions(graph: Path | None = None, entities: str = "both") -> dict[str, str]:
    """What a workspace records of the files that made its annotations."""
    from kg.vocabulary import lexicon_of

    return {
        "model": f"{_fingerprint(_weights())}-{tables.fingerprint()}-{entities}",
        "vocabulary": lexicon_of(graph).version,
    }


def _weights() -> Path:
    folder = Path(os.environ.get("LITBRIDGE_WEIGHTS") or SHIPPED_WEIGHTS)
    if not (folder / "reader.onnx").is_file():
        raise LitbridgeError(f"{folder} holds no weights; check LITBRIDGE_WEIGHTS")
    return folder


@cache
def _fingerprint(weights: Path) -> str:
    # The heads are small, and no training run leaves them as they were.
    return blake2b((weights / "pairs.onnx").read_bytes(), digest_size=6).hexdigest()
