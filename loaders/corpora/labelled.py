"""A text with its gold annotations, whatever format they came in."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Mark(NamedTuple):
    """An entity mention or an event trigger."""

    start: int
    end: int
    label: str
    concept: str | None = None


class Link(NamedTuple):
    """A relation between two marks or, in `Labelled.facts`, between two concept ids."""

    subject: str
    label: str
    object: str


class Frame(NamedTuple):
    """An event: the id of its trigger's mark, and roles filled by ids of marks or frames."""

    trigger: str
    arguments: tuple[tuple[str, str], ...]


class Word(NamedTuple):
    """A node of a dependency tree. `head` indexes the words, and the root heads itself."""

    start: int
    end: int
    pos: str
    tag: str
    head: int
    dep: str


@dataclass(slots=True)
class Labelled:
    id: str
    text: str
    title: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    # Relations stated of the whole document.
    facts: list[Link] = field(default_factory=list)
    frames: dict[str, Frame] = field(default_factory=dict)
    # Pairs such as ("Negation", "E3").
    attributes: set[tuple[str, str]] = field(default_factory=set)
    # Sets of marks that name one thing, so that either may fill a role.
    equivalents: list[set[str]] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
