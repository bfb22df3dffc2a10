"""What the documents state about one concept."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from kg.ask.results import Concept, Link
from kg.errors import LitbridgeError
from litbridge.graph.asking import Filters
from ui.explorer import address, markup, session
from ui.explorer.views.neighbourhood import picture
from ui.explorer.views.neighbourhood.picture import ends, id_of
from ui.explorer.widgets import filters, panel, typeahead

_VIEWS = {"": "Picture", "list": "List", "layers": "Layers"}
_LISTED = 100
_SENTENCES = 15


def show() -> None:
    graph = session.graph()
    concept, where = _inputs()
    if concept is None:
        typeahead.offer("concept", "Type a name, or start from a much mentioned concept.")
        return
    view = address.get("view") if address.get("view") in _VIEWS else ""
    top = _LISTED if view == "list" else picture.DRAWN
    centre = session.cached(graph.neighbourhood, concept["id"], top=top, **where)
    branches = [] if view else list(picture.branches(centre, where))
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
            links = list({tuple(id_of(link)): link for link in found}.values())
            chosen = _chosen(links)
            if view == "list":
                panel.show("listing", "neighbourhood", "listing", links, id_of(chosen), scene)
            else:
                picture.show(centre, branches, chosen, scene)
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


def _chosen(links: Sequence[Link]) -> Link:
    wanted = address.get_all("edge")
    return next((link for link in links if id_of(link) == wanted), links[0])


def _layers(concept: Concept, where: Filters, scene: str) -> tuple[str, Sequence[Link]]:
    layers = session.cached(session.graph().layers, concept["id"], top=_LISTED, **where)
    stating = {layer["layer"]: layer["links"] for layer in layers if layer["links"]}
    if not stating:
        raise LitbridgeError("No layer is that confident by itself. Lower the least confidence.")
    of = address.get("of") if address.get("of") in stating else next(iter(stating))
    chosen = _chosen(stating[of])
    panel.show("layers", "neighbourhood", "layers", concept, layers, id_of(chosen), of, scene)
    return of, stating[of]


def _evidence(links: Sequence[Link], where: Filters) -> None:
    link = _chosen(links)
    others = [each for each in links if ends(each) == ends(link) and each is not link]
    graph, top = session.graph(), address.number("sentences", _SENTENCES)
    subject, predicate, object = id_of(link)
    among: dict[str, Any] = {
        "layer": where["layer"],
        "since": where["since"],
        "before": where["before"],
    }
    edge = session.cached(graph.edge, subject, predicate, object, top=top, **among)
    documents = [item["document"] for item in edge["evidence"] + edge["denials"]]
    names = session.cached(graph.spellings, [subject, object], documents)
    panel.show("evidence", "neighbourhood", "evidence", edge, others, names, 3 * top)
