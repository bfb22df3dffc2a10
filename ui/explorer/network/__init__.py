"""An interactive picture of concepts and their links, drawn by the bundled cytoscape.js."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from kg.ask.results import Concept
from ui.explorer import markup

# Okabe and Ito's colours, which stay apart with colour blindness. There are too few for every
# type, so related types share a colour and differ in shape.
_FAMILIES = {
    "#0072b2": ("gene", "variant"),
    "#d55e00": ("disease",),
    "#009e73": ("drug", "metabolite", "chemical"),
    "#cc79a7": ("cell", "cellular_component"),
    "#56b4e9": ("tissue", "body_part"),
    "#e69f00": ("biological_process", "molecular_function"),
    "#8a94a0": ("procedure", "species", "population"),
}
_LOOKS = {
    type: {"colour": colour, "shape": shape}
    for colour, types in _FAMILIES.items()
    for type, shape in zip(types, ("ellipse", "rectangle", "diamond"), strict=False)
}


class Node(NamedTuple):
    """`x` and `y` run from 0 to 1 across the picture. A `main` node is drawn larger."""

    concept: Concept
    x: float
    y: float
    main: bool = False


class Link(NamedTuple):
    """A link with no `label` is a mere co-mention. One that is not `directed` has no arrowhead."""

    id: str
    source: str
    target: str
    label: str
    documents: int
    sign: int = 0
    directed: bool = False


def _read(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text("utf-8") for name in names)


_component = st.components.v2.component(
    "network",
    html='<div class="canvas"></div><div class="legend"></div>',
    css=_read("network.css"),
    js=_read("vendor/cytoscape.min.js", "network.js"),
)


def draw(
    key: str,
    nodes: Sequence[Node],
    links: Iterable[Link],
    *,
    height: int,
    selected: Sequence[str],
    on_node: Callable[[Concept], None],
    on_link: Callable[[str], None],
) -> None:
    """Dragged nodes stay where they are for as long as the picture has the same nodes."""
    concepts = {node.concept["id"]: node.concept for node in nodes}
    _component(
        key=key,
        data={
            "nodes": [
                _LOOKS.get(concept["type"], _LOOKS["procedure"])
                | {**concept, "kind": markup.words(concept["type"]), "x": x, "y": y, "main": main}
                for concept, x, y, main in nodes
            ],
            "links": [link._asdict() for link in links],
            "selected": list(selected),
            "height": height,
        },
        on_node_change=lambda: on_node(concepts[st.session_state[key].node]),
        on_link_change=lambda: on_link(st.session_state[key].link),
    )
