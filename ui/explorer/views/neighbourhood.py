"""What the documents state about one concept."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import streamlit as st

from kg.ask.results import Concept, Link, Neighbourhood
from kg.errors import LitbridgeError
from kg.schema import SYMMETRIC
from litbridge.graph.asking import Filters
from ui.explorer import address, markup, session
from ui.explorer.actions import action
from ui.explorer.widgets import filters, network, panel, typeahead

_VIEWS = {"": "Picture", "list": "List", "layers": "Layers"}
_DRAWN = 20  # neighbours of the centre
_BRANCHED = 10  # of an expanded node
_LISTED = 100
_SENTENCES = 15


def show() -> None:
    graph = session.graph()
    concept, where = _inputs()
    if concept is None:
        typeahead.offer("concept", "Type a name, or start from a much mentioned concept.")
        return
    view = address.get("view") if address.get("view") in _VIEWS else ""
    top = _LISTED if view else _DRAWN
    centre = session.cached(graph.neighbourhood, concept["id"], top=top, **where)
    branches = [] if view else list(_branches(centre, where))
    panel.show("heading", "neighbourhood", "heading", centre, branches, _VIEWS, view)
    if not centre["links"]:
        markup.notice(
            f"No relation of {concept['name']} passes these filters. Clear one of them."
            if any(where.values())
            else f"Documents mention {concept['name']}, but no relation of it was found in them. "
            "Hypotheses also uses what is mentioned together."
        )
        return

    scene = repr((concept["id"], where))
    left, right = st.columns([5, 3] if view == "layers" else [3, 2], gap="medium")
    links: Sequence[Link]
    with left:
        if view == "layers":
            where["layer"], links = _layers(concept, where, scene)
        else:
            found = (link for part in (centre, *branches) for link in part["links"])
            links = list({tuple(_id(link)): link for link in found}.values())
            chosen = _chosen(links)
            if view == "list":
                panel.show("listing", "neighbourhood", "listing", links, _id(chosen), scene)
            else:
                _picture(centre, branches, chosen, scene)
    with right, markup.guarded():
        _evidence(links, where)


def _inputs() -> tuple[Concept | None, Filters]:
    columns = st.columns([2.6, 1.4, 1.4, 1.1, 1.7, 1.3], gap="small")
    with columns[0]:
        placeholder, clears = "A gene, drug, disease or process", ["open", "edge", "sentences"]
        concept = typeahead.concept("Concept", "concept", placeholder, clears)
    with columns[1]:
        type = filters.one("Neighbour's type", "type", filters.types())
    with columns[2]:
        predicate = filters.one("Predicate", "predicate", filters.predicates())
    with columns[3]:
        layer = filters.layer("layer")
    with columns[4]:
        since, before = filters.years("years")
    least = columns[5].slider(
        "Least confidence", 0.0, 0.95, step=0.05, key="confidence", bind="query-params"
    )
    return concept, Filters(
        type=type, predicate=predicate, layer=layer, since=since, before=before, confidence=least
    )


def _branches(centre: Neighbourhood, where: Filters) -> Iterator[Neighbourhood]:
    """The neighbourhoods of the expanded nodes that can still be reached."""
    reached = {concept["id"] for concept in centre["neighbours"]}
    for id in address.get_all("open"):
        if id in reached:
            branch = session.cached(session.graph().neighbourhood, id, top=_BRANCHED, **where)
            reached.update(concept["id"] for concept in branch["neighbours"])
            yield branch


def _id(link: Link) -> list[str]:
    return [link["subject"]["id"], link["predicate"], link["object"]["id"]]


def _ends(link: Link) -> frozenset[str]:
    return frozenset((link["subject"]["id"], link["object"]["id"]))


def _chosen(links: Sequence[Link]) -> Link:
    wanted = address.get_all("edge")
    return next((link for link in links if _id(link) == wanted), links[0])


def _layers(concept: Concept, where: Filters, scene: str) -> tuple[str, Sequence[Link]]:
    layers = session.cached(session.graph().layers, concept["id"], top=_LISTED, **where)
    stating = {layer["layer"]: layer["links"] for layer in layers if layer["links"]}
    if not stating:
        raise LitbridgeError("No layer is that confident by itself. Lower the least confidence.")
    of = address.get("of") if address.get("of") in stating else next(iter(stating))
    chosen = _chosen(stating[of])
    panel.show("layers", "neighbourhood", "layers", concept, layers, _id(chosen), of, scene)
    return of, stating[of]


def _picture(
    centre: Neighbourhood, branches: list[Neighbourhood], chosen: Link, scene: str
) -> None:
    places = dict(_ring(centre["neighbours"]))
    nodes = {centre["concept"]["id"]: network.Node(centre["concept"], (0.5, 0.5), main=True)}
    lines: dict[object, Link] = {}
    opened = [branch["concept"]["id"] for branch in branches]
    for part in (centre, *branches):
        anchor = part["concept"]["id"]
        for link in part["links"]:
            # Between two nodes goes the best link of each sign.
            lines.setdefault((_ends(link), link["sign"]), link)
            other = link["object"] if link["subject"]["id"] == anchor else link["subject"]
            # A click expands the node, and shows the sentences of its best link.
            expanded = list(dict.fromkeys([*opened, other["id"]]))
            click = action("view", open=expanded, edge=_id(link), sentences=None)
            node = network.Node(other, places.get(other["id"]), anchor, action=click)
            nodes.setdefault(other["id"], node)
    lines[_ends(chosen), chosen["sign"]] = chosen
    drawn = (
        network.Line(
            id=" ".join(_id(link)),
            source=link["subject"]["id"],
            target=link["object"]["id"],
            label=markup.words(link["predicate"]),
            documents=link["support"],
            sign=link["sign"],
            directed=link["predicate"] not in SYMMETRIC,
            chosen=_id(link) == _id(chosen),
            action=action("view", edge=_id(link), sentences=None),
        )
        for link in lines.values()
    )
    network.draw("picture", scene, nodes.values(), drawn, height="max(100vh - 16rem, 20rem)")


def _ring(concepts: list[Concept]) -> Iterator[tuple[str, tuple[float, float]]]:
    """Types sit together. In a crowd every other node moves inwards, to make room for names."""
    for place, concept in enumerate(sorted(concepts, key=lambda c: c["type"])):
        angle = 2 * math.pi * place / len(concepts)
        radius = 0.36 if place % 2 and len(concepts) > _DRAWN / 2 else 0.5
        yield concept["id"], (0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle))


def _evidence(links: Sequence[Link], where: Filters) -> None:
    link = _chosen(links)
    others = [each for each in links if _ends(each) == _ends(link) and each is not link]
    graph, top = session.graph(), address.number("sentences", _SENTENCES)
    subject, predicate, object = _id(link)
    among: dict[str, Any] = {
        "layer": where["layer"],
        "since": where["since"],
        "before": where["before"],
    }
    edge = session.cached(graph.edge, subject, predicate, object, top=top, **among)
    documents = [item["document"] for item in edge["evidence"] + edge["denials"]]
    names = session.cached(graph.spellings, [subject, object], documents)
    panel.show("evidence", "neighbourhood", "evidence", edge, others, names, 3 * top)
