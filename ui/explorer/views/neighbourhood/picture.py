"""A concept among its neighbours, and those of the nodes that were expanded."""

import math
from collections.abc import Iterator, Sequence

from kg.ask.results import Concept, Link, Neighbourhood
from kg.schema import SYMMETRIC
from litbridge.graph.asking import Filters
from ui.explorer import address, markup, session
from ui.explorer.actions import action
from ui.explorer.widgets import network

DRAWN = 20  # neighbours of the centre
_BRANCHED = 8  # new nodes for an expanded one
_DISPUTED = 1 / 3  # of the best link's documents, for one of the opposite sign to be drawn too


def id_of(link: Link) -> list[str]:
    return [link["subject"]["id"], link["predicate"], link["object"]["id"]]


def ends(link: Link) -> frozenset[str]:
    return frozenset((link["subject"]["id"], link["object"]["id"]))


def branches(centre: Neighbourhood, where: Filters) -> Iterator[Neighbourhood]:
    """For each expanded node that can still be reached, its best neighbours and the best new."""
    reached = {concept["id"] for concept in (centre["concept"], *centre["neighbours"])}
    for id in address.get_all("open"):
        if id not in reached:
            continue
        ask = session.graph().neighbourhood
        whole = session.cached(ask, id, top=len(reached) + _BRANCHED, **where)
        found = whole["neighbours"]
        new = [concept for concept in found if concept["id"] not in reached][:_BRANCHED]
        kept = [concept for concept in found if concept in (*found[:_BRANCHED], *new)]
        ids = {id, *(concept["id"] for concept in kept)}
        reached |= ids
        yield Neighbourhood(
            concept=whole["concept"],
            neighbours=kept,
            links=[link for link in whole["links"] if ends(link) <= ids],
            left_out=whole["left_out"] + len(found) - len(kept),
        )


def show(centre: Neighbourhood, opened: list[Neighbourhood], chosen: Link, scene: str) -> None:
    places = dict(_ring(centre["neighbours"]))
    nodes = {centre["concept"]["id"]: network.Node(centre["concept"], (0.5, 0.5), main=True)}
    between: dict[frozenset[str], list[Link]] = {}
    spokes = set()  # The pairs of which one brought the other into the picture.
    expanded = [branch["concept"]["id"] for branch in opened]
    for part in (centre, *opened):
        anchor = part["concept"]["id"]
        for link in part["links"]:
            between.setdefault(ends(link), []).append(link)
            other = link["object"] if link["subject"]["id"] == anchor else link["subject"]
            if other["id"] not in nodes:
                # A click expands the node, and shows the sentences of its best link.
                more = list(dict.fromkeys([*expanded, other["id"]]))
                click = action("view", open=more, edge=id_of(link), sentences=None)
                nodes[other["id"]] = network.Node(other, places.get(other["id"]), anchor, click)
                spokes.add(ends(link))
    lines = (
        network.Line(
            *(" ".join(id_of(link)), link["subject"]["id"], link["object"]["id"]),
            label=markup.words(link["predicate"]),
            documents=link["support"],
            sign=link["sign"],
            directed=link["predicate"] not in SYMMETRIC,
            chosen=id_of(link) == id_of(chosen),
            faint=pair not in spokes,
            action=action("view", edge=id_of(link), sentences=None),
        )
        for pair, links in between.items()
        for link in _drawn(links, chosen)
    )
    hint = "Click a node to expand it,\nor a line for its sentences."
    height = "max(100vh - 16rem, 20rem)"
    network.draw("picture", scene, nodes.values(), lines, height=height, hint=hint)


def _drawn(links: Sequence[Link], chosen: Link) -> list[Link]:
    """Of one pair's links: the best, one that disputes its sign, and the chosen one."""
    best, least = links[0], _DISPUTED * links[0]["support"]
    against = [it for it in links if it["sign"] * best["sign"] < 0 and it["support"] >= least]
    drawn = [best, *against[:1], *(it for it in links if id_of(it) == id_of(chosen))]
    return list({tuple(id_of(link)): link for link in drawn}.values())


def _ring(concepts: list[Concept]) -> Iterator[tuple[str, tuple[float, float]]]:
    """Types sit together. In a crowd every other node moves inwards, to make room for names."""
    for place, concept in enumerate(sorted(concepts, key=lambda c: c["type"])):
        angle = 2 * math.pi * place / len(concepts)
        radius = 0.36 if place % 2 and len(concepts) > DRAWN / 2 else 0.5
        yield concept["id"], (0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle))
