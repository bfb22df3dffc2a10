"""The page's filters."""

import re
from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kg.discovery import EFFECTS, MOST_HOPS, RANKERS
from ui.explorer import address, session
from ui.explorer.views.hypotheses.question import Question
from ui.explorer.widgets import filters, typeahead

_NOVELTIES = {
    "unmentioned": "No paper names both",
    "unstated": "No claim links them",
    "untried": "No trial links them",
    "any": "Known links too",
}
_FOLDED = {"predicates", "layers", "ranker", "hops", "support", "exclude", "reviews", "narrower"}
_BOUND: dict[str, Any] = {"bind": "query-params"}


def shown_if(is_shown: bool, name: str) -> DeltaGenerator:
    """What does not apply is only hidden, or Streamlit would take its value out of the address."""
    return st.container(key=f"{'shown' if is_shown else 'hidden'} {name}")


def names() -> list[str]:
    return _lines("Your list (A)", "names", "Paste names, one to a line")


def question(columns: Sequence[DeltaGenerator], *, is_open: bool) -> Question:
    """Only an open question has targets to choose among."""
    with columns[2]:
        since, before = filters.years("period")
    folded = {*_FOLDED, "via_type", "effect", "candidates"} if is_open else _FOLDED
    in_force = len(folded.intersection(st.query_params))
    more = f"More ({in_force})" if in_force else "More"
    with columns[3], st.popover(more, icon=":material/tune:", width="stretch", key="more"):
        left, right = st.container(width=620).columns(2)
    with columns[0], shown_if(is_open, "type"):
        type = filters.one("Target's type", "target_type", filters.types())
    with columns[1], shown_if(is_open, "novelty"):
        label = st.selectbox("New means", _NOVELTIES.values(), key="novelty", **_BOUND)
    with left if is_open else columns[0]:
        via = filters.one("Bridge's type", "via_type", filters.types())
    with left if is_open else columns[1]:
        effect = filters.one("Effect of A on C", "effect", EFFECTS)
    with left:
        predicate = filters.several("Predicates", "predicates", filters.predicates())
        layers = filters.overview()["layers"]
        layer = st.multiselect("Layers", layers, key="layers", placeholder="Any", **_BOUND)
        ranker = st.selectbox("Ranker", RANKERS, key="ranker", **_BOUND)
        hops = st.selectbox("Most bridges", range(1, MOST_HOPS + 1), key="hops", **_BOUND)
    with right:
        support = st.number_input("Least documents for a step", 1, key="support", **_BOUND)
        exclude = _lines("Leave out these concepts", "exclude", "One to a line")
        with shown_if(is_open, "candidates"):
            candidates = _lines("Rank only these", "candidates", "One to a line") or None
        reviews = st.checkbox("Use reviews", True, key="reviews", **_BOUND)
        descendants = st.checkbox("A concept includes narrower ones", key="narrower", **_BOUND)
    evidence = {
        **{"via": via, "predicate": predicate, "layer": layer, "since": since, "before": before},
        **{"exclude": exclude, "reviews": reviews, "min_support": support, "effect": effect},
        **{"descendants": descendants, "ranker": ranker, "hops": hops},
        # These two come from the Search page.
        "documents": address.get_all("documents") or None,
        "within": address.get("within") or None,
    }
    novelty = next(key for key, text in _NOVELTIES.items() if text == label)
    ends = {"type": type, "novelty": novelty, "candidates": candidates}
    return Question(session.graph(), evidence, ends if is_open else {})


def _lines(label: str, key: str, placeholder: str) -> list[str]:
    """Many names hold a comma, so commas part only a lone line that is no name itself."""
    text = st.text_area(label, key=key, placeholder=placeholder, height=68, **_BOUND)
    lines = _parted(text or "", r"[\n\t;]")
    if len(lines) == 1 and "," in lines[0] and not typeahead.known(lines[0]):
        return _parted(lines[0], r"(?<!\d),|,(?!\d)")  # Not that of "1,4-dioxane".
    return lines


def _parted(text: str, separator: str) -> list[str]:
    return [name for part in re.split(separator, text) if (name := part.strip())]
