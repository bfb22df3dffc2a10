"""An interactive picture of concepts and their links, drawn by the bundled cytoscape.js."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from kg.ask.results import Concept
from ui.explorer import markup, palette
from ui.explorer.actions import Action


class Node(NamedTuple):
    """A node lies at `place`, from (0, 0) to (1, 1), or else near the node `anchor`.

    If no node has either, the picture lays itself out. A `main` node is drawn larger.
    """

    concept: Concept
    place: tuple[float, float] | None = None
    anchor: str | None = None
    action: Action | None = None
    main: bool = False


class Line(NamedTuple):
    """A line with no `label` is a mere co-mention. One that is not `directed` has no arrowhead."""

    id: str
    source: str
    target: str
    label: str
    documents: int
    sign: int = 0
    directed: bool = False
    chosen: bool = False
    faint: bool = False
    action: Action | None = None


def _read(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text("utf-8") for name in names)


_component = st.components.v2.component(
    "network",
    html=_read("network.html"),
    css=_read("network.css"),
    js=_read("vendor/cytoscape.min.js", "layout.js", "style.js", "network.js"),
)


def draw(
    key: str,
    scene: str,
    nodes: Iterable[Node],
    lines: Iterable[Line],
    *,
    height: str,
    hint: str = "",
    is_inset: bool = False,
) -> None:
    """Nodes stay where they are, also if dragged, for as long as the `scene` is the same.

    An inset lies in a scrolling box, so it does not zoom, and it has each name on one line.
    """
    _component(
        key=key,
        data={
            "scene": scene,
            # Tuples, since Streamlit would import pandas to see whether a list is a table.
            "nodes": tuple(
                {**node._asdict(), **node.concept, **palette.look(node.concept["type"])}
                | {"kind": markup.words(node.concept["type"])}
                | {"high": bool(node.place and node.place[1] < 0.45)}
                for node in nodes
            ),
            "lines": tuple(line._asdict() for line in lines),
            "height": height,
            "hint": hint,
            "inset": is_inset,
        },
    )
