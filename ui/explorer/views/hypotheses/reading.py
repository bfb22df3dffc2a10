"""One hypothesis: its paths as a picture, and the evidence for each step of the chosen one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import streamlit as st

from kg.ask.results import Concept
from kg.discovery.results import Hypothesis, Path
from kg.schema import SYMMETRIC
from ui.explorer import address, markup, session
from ui.explorer.actions import action
from ui.explorer.views.hypotheses.question import Question
from ui.explorer.widgets import network, panel

_DRAWN = 4  # paths


def chosen(paths: Sequence[Path], row: Hypothesis | None = None) -> Path:
    """The one that was clicked, or else the best that has the row's conclusion, or the best."""
    clicked = [path for path in paths if _ids(path) == address.get_all("path")]
    effect = row and _effect(row)
    concluding = [path for path in paths if effect and _effect(path) == effect]
    return (clicked or concluding or paths)[0]


def best(question: Question, a: Concept, c: Concept, row: Hypothesis | None = None) -> None:
    show(question, a, c, session.cached(question.paths, a["id"], c["id"], _DRAWN), row)


def show(
    question: Question, a: Concept, c: Concept, paths: list[Path], row: Hypothesis | None = None
) -> None:
    mark = question.marks().get((a["id"], c["id"]), {})
    path = chosen(paths, row) if paths else None
    is_part = bool(address.get("mode") or not address.get("c"))  # The table lists no paths.
    with st.container(key="hypothesis"):
        panel.show("title", "hypotheses", "title", a, c, mark, path, row, is_part)
        if path:
            drawn = paths[:_DRAWN] if path in paths[:_DRAWN] else [*paths[: _DRAWN - 1], path]
            _picture(drawn, path)
        else:
            markup.notice("No path links them in the documents that are in use.")
        panel.show("note", "hypotheses", "note", a, c, mark)
        if path:
            names = session.cached(question.spellings, [path])
            panel.show("steps", "hypotheses", "evidence", path, names, row)


def _effect(found: Hypothesis | Path) -> str | None:
    return found["mechanism"]["effect"] if found["mechanism"] else None


def _ids(path: Path) -> list[str]:
    return [concept["id"] for concept in path["path"]]


def _picture(paths: list[Path], chosen: Path) -> None:
    """A on the left, C on the right, and a row for each path. A click chooses a path."""
    start, *_, goal = chosen["path"]
    nodes = {
        start["id"]: network.Node(start, (0, 0.5), main=True),
        goal["id"]: network.Node(goal, (1, 0.5), main=True),
    }
    bridged = [path for path in paths if len(path["steps"]) > 1]
    # An even number of rows leaves the middle free for a direct link.
    rows = len(bridged) + (len(bridged) % 2 if len(bridged) < len(paths) else 0)
    for row, path in enumerate(bridged):
        y = row / (rows - 1) if rows > 1 else 0.5
        for place, concept in enumerate(path["path"]):
            click = action("view", path=_ids(path))
            node = network.Node(concept, (place / len(path["steps"]), y), action=click)
            nodes.setdefault(concept["id"], node)
    lines = {line.id: line for path in (*paths[::-1], chosen) for line in _lines(path, chosen)}
    height = f"{max(56 + 38 * rows, 110)}px"
    network.draw(
        "paths", repr(list(nodes)), nodes.values(), lines.values(), height=height, is_inset=True
    )


def _lines(path: Path, chosen: Path) -> Iterator[network.Line]:
    for ends, step in zip(pairwise(_ids(path)), path["steps"], strict=True):
        subject, object = ends[::-1] if step["subject"] == ends[1] else ends
        yield network.Line(
            *(" ".join(sorted(ends)), subject, object, markup.words(step["predicate"] or "")),
            documents=step["documents"],
            sign=step["sign"],
            directed=step["predicate"] not in {None, *SYMMETRIC},
            chosen=path is chosen,
            action=action("view", path=_ids(path)),
        )
