"""A-B-C paths as a picture, with the evidence for each step of the chosen one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import streamlit as st

from kg.ask.results import Concept
from kg.discovery.results import Path, Step
from kg.schema import SYMMETRIC
from ui.explorer import markup, network


def name(path: Path) -> str:
    return " → ".join(bridge["name"] for bridge in path["path"][1:-1]) or "(direct link)"


def show(paths: Sequence[Path], key: str) -> None:
    """The paths share both ends. A click on a bridge or a line chooses the best path through it."""
    chosen = min(st.session_state.get(key, 0), len(paths) - 1)
    links = [{link.id: link for link in _links(path)} for path in paths]

    def choose(matches: list[bool]) -> None:
        if not matches[chosen]:
            st.session_state[key] = matches.index(True)

    network.draw(
        "paths",
        _nodes(paths),
        {id: link for of_path in links for id, link in of_path.items()}.values(),
        height=70 + 40 * len(paths),
        selected=list(links[chosen]),
        on_node=lambda concept: choose([concept in path["path"] for path in paths]),
        on_link=lambda id: choose([id in of_path for of_path in links]),
    )
    if len(paths) > 1:
        markup.note("These are the best paths. Click a bridge for its evidence.")
    for subject, object, step in _steps(paths[chosen]):
        facts = f"Together in {markup.count(step['documents'], 'document')}"
        since = f" · since {step['first_year']}" if step["first_year"] else ""
        verb = markup.words(step["predicate"] or "mentioned with")
        with st.container(border=True):
            markup.statement(subject["name"], verb, object["name"], facts + since, step["evidence"])


def _steps(path: Path) -> Iterator[tuple[Concept, Concept, Step]]:
    """Each step with its two concepts, in the order in which its claim has them."""
    for (first, second), step in zip(pairwise(path["path"]), path["steps"], strict=True):
        yield (second, first, step) if step["subject"] == second["id"] else (first, second, step)


def _links(path: Path) -> Iterator[network.Link]:
    for subject, object, step in _steps(path):
        yield network.Link(
            " ".join(sorted((subject["id"], object["id"]))),
            subject["id"],
            object["id"],
            markup.words(step["predicate"] or ""),
            step["documents"],
            step["sign"],
            directed=step["predicate"] not in {None, *SYMMETRIC},
        )


def _nodes(paths: Sequence[Path]) -> list[network.Node]:
    """A on the left, C on the right, and a row for each path."""
    start, *_, goal = paths[0]["path"]
    nodes = {
        start["id"]: network.Node(start, 0, 0.5, main=True),
        goal["id"]: network.Node(goal, 1, 0.5, main=True),
    }
    for row, path in enumerate(paths):
        for place, concept in enumerate(path["path"]):
            x, y = place / len(path["steps"]), row / (len(paths) - 1) if len(paths) > 1 else 0.5
            nodes.setdefault(concept["id"], network.Node(concept, x, y))
    return list(nodes.values())
