"""What the documents state about one concept."""

import math

import streamlit as st

from kg.ask.results import Concept, Edge
from kg.schema import ENTITY_TYPES, PREDICATES, SYMMETRIC
from ui.explorer import inputs, markup, network, session

_NEIGHBOURS = 24
_HEIGHT = 500


def show() -> None:
    graph = session.graph()
    layers = sorted(graph.status()["layers"])
    columns = st.columns([3, 1.6, 1.6, 1.2, 1.2])
    with columns[0]:
        text = inputs.term("Concept", "concept", "A gene, drug, disease or process")
    with columns[1]:
        predicate = inputs.choice("Relation", "predicate", sorted(PREDICATES))
    with columns[2]:
        type = inputs.choice("Neighbour's type", "neighbour", ENTITY_TYPES)
    with columns[3]:
        layer = inputs.choice("Layer", "layer", layers)
    with columns[4]:
        before = inputs.before()

    centre = inputs.concept(text, "concept", before)
    if centre is None:
        return
    edges = graph.neighbours(
        centre["id"], predicate=predicate, type=type, layer=layer, before=before, top=0
    )
    if edges:
        _neighbourhood(centre, edges)
    elif predicate or type or layer or before:
        markup.notice(f"No relation of {centre['name']} passes these filters. Clear one of them.")
    else:
        markup.notice(
            f"Documents mention {centre['name']}, but no relation of it was found in them. "
            "The Hypotheses page also uses what is mentioned together."
        )


def _neighbourhood(centre: Concept, edges: list[Edge]) -> None:
    def other(edge: Edge) -> Concept:
        return edge["object"] if edge["subject"] == centre else edge["subject"]

    everyone = {other(edge)["id"]: other(edge) for edge in edges if other(edge) != centre}
    drawn = list(everyone.values())[:_NEIGHBOURS]
    shown = {_id(edge): edge for edge in edges if other(edge) in (centre, *drawn)}

    picture, reading = st.columns([3, 2], gap="medium")
    with reading:
        chosen = st.selectbox(
            "Statement",
            shown,
            format_func=lambda id: " ".join(_reading(shown[id])),
            key="statement",
            label_visibility="collapsed",
        )
        with st.container(height=_HEIGHT, border=False):
            markup.statement(
                *_reading(shown[chosen]), _facts(shown[chosen]), shown[chosen]["evidence"]
            )
    with picture:
        network.draw(
            "neighbourhood",
            [network.Node(centre, 0.5, 0.5, main=True), *_ring(drawn)],
            map(_link, shown.values()),
            height=_HEIGHT,
            selected=[chosen],
            on_node=lambda concept: inputs.go_to("concept", concept),
            on_link=lambda id: st.session_state.update(statement=id),
        )
        size = f"{centre['name']} ({centre['id']}) has {markup.count(len(everyone), 'neighbour')}"
        if left_out := len(everyone) - len(drawn):
            size += f". These are the best supported; {left_out:,} left out, so filter for more"
        markup.note(f"{size}. Click a line for its sentences, or a concept to go to it.")


def _ring(concepts: list[Concept]) -> list[network.Node]:
    """Types sit together. In a crowd every other node moves inwards, to make room for names."""
    nodes = []
    for place, concept in enumerate(sorted(concepts, key=lambda c: c["type"])):
        angle = 2 * math.pi * place / len(concepts)
        radius = 0.35 if place % 2 and len(concepts) > _NEIGHBOURS / 2 else 0.5
        nodes.append(
            network.Node(concept, 0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle))
        )
    return nodes


def _id(edge: Edge) -> str:
    return f"{edge['subject']['id']} {edge['predicate']} {edge['object']['id']}"


def _reading(edge: Edge) -> tuple[str, str, str]:
    return edge["subject"]["name"], markup.words(edge["predicate"]), edge["object"]["name"]


def _link(edge: Edge) -> network.Link:
    return network.Link(
        _id(edge),
        edge["subject"]["id"],
        edge["object"]["id"],
        markup.words(edge["predicate"]),
        edge["support"],
        edge["sign"],
        directed=edge["predicate"] not in SYMMETRIC,
    )


def _facts(edge: Edge) -> str:
    counts = {"asserted": edge["support"], "suggested": edge["hedged"], "denied": edge["denied"]}
    facts = [f"{verb} in {markup.count(n, 'document')}" for verb, n in counts.items() if n]
    if edge["first_year"]:
        facts.append(f"since {edge['first_year']}")
    if len(edge["evidence"]) < edge["support"] + edge["hedged"]:
        facts.append(f"the best {len(edge['evidence'])} are shown")
    return " · ".join(facts).capitalize()
