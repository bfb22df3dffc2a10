"""The searches that filled a graph. They are the user's data, and only its writer changes them."""

from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, NonNegativeInt, ValidationError

from kg.errors import LitbridgeError
from kg.versioned import read_versioned
from kg.workspace.disk import replace_durably, writing_to
from loaders.records import one_line

FORMAT = 1
FILE = "queries.json"


class Search(BaseModel, frozen=True, extra="forbid"):
    service: Literal["pubmed", "trials"]
    query: str
    # The concept that litbridge wrote the query for, and the topic whose B term that is.
    concept: str | None = None
    topic: str | None = None
    limit: NonNegativeInt = 0
    layer: str | None = None
    # How many records it last let in, and the day up to which their revisions were fetched.
    taken: NonNegativeInt = 0
    checked: date | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.service, self.query

    @property
    def label(self) -> str:
        return self.concept or self.query

    @property
    def is_topic(self) -> bool:
        return bool(self.concept) and not self.topic


class Saved(BaseModel, extra="forbid"):
    """`removed` lists the documents that the user took out, and that no update brings back."""

    format: int = FORMAT
    searches: list[Search] = []
    removed: list[str] = []

    @classmethod
    def read(cls, graph: Path) -> "Saved":
        path, remedy = graph / FILE, "Mend or delete it."

        def parse(stored: object) -> "Saved":
            try:
                return cls.model_validate(stored)
            except ValidationError as error:
                fault = error.errors()[0]
                cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
                raise LitbridgeError(f"{path} is damaged ({cause}). {remedy}") from None

        return read_versioned(path, FORMAT, parse, remedy) or cls()

    def write(self, graph: Path) -> None:
        content = f"{self.model_dump_json(indent=1, exclude_none=True)}\n"
        with writing_to(graph):
            replace_durably(graph / FILE, content.encode())


def drop(graph: Path, label: str) -> None:
    """Forget the searches with this label. A topic takes its B terms' searches with it."""
    saved, wanted = Saved.read(graph), one_line(label).casefold()
    kept = [
        search
        for search in saved.searches
        if not any(name and name.casefold() == wanted for name in (search.label, search.topic))
    ]
    if kept == saved.searches:
        raise LitbridgeError(f"There is no saved search {label!r}. `litbridge queries` lists them.")
    saved.searches = kept
    saved.write(graph)


def note_removed(graph: Path, ids: list[str]) -> None:
    if (saved := Saved.read(graph)).searches:
        saved.removed = sorted({*saved.removed, *ids})
        saved.write(graph)
