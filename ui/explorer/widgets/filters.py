"""The filters that pages share. Each keeps its value in the address."""

from collections.abc import Iterable

import streamlit as st

from kg import schema
from kg.ask.results import Overview
from ui.explorer import markup, session


def overview() -> Overview:
    """As the tab first saw it, so that a correction neither delays nor changes the choices."""
    graph = session.graph()
    if st.session_state.get("choices", [None])[0] is not graph:
        st.session_state.choices = graph, session.cached(graph.overview)
    counts: Overview = st.session_state.choices[1]
    return counts


def types() -> list[str]:
    return sorted(overview()["types"])


def predicates() -> list[str]:
    """Those that find a claim in this graph, by themselves or through a narrower one."""
    held = overview()["predicates"].keys()
    return sorted(each for each in schema.PREDICATES if schema.with_narrower(each) & held)


def one(label: str, key: str, options: Iterable[str]) -> str | None:
    return st.selectbox(
        label, options, None, markup.words, key=key, placeholder="Any", bind="query-params"
    )


def several(label: str, key: str, options: Iterable[str]) -> list[str]:
    return st.multiselect(
        label, options, None, markup.words, key=key, placeholder="Any", bind="query-params"
    )


def years(key: str) -> tuple[int | None, int | None]:
    """`since` and `before`. An end that is left at its limit keeps undated documents in."""
    held = [count["year"] for count in overview()["years"]]
    first, last = min(held, default=0), max(held, default=0)
    if first == last:
        return None, None
    low, high = st.slider("Years", first, last, (first, last), key=key, bind="query-params")
    return low if low > first else None, high + 1 if high < last else None


def layer(key: str) -> str | None:
    layers = overview()["layers"]
    return st.selectbox("Layer", layers, None, key=key, placeholder="Any", bind="query-params")
