"""What is in the graph, and the ways to add to it."""

import streamlit as st

from kg.ask.results import Overview
from ui.explorer import session
from ui.explorer.widgets import building, panel

NEEDS_NO_GRAPH = True

_STARTS = 8


def show() -> None:
    with st.container(key="build"):
        building.watch()
    graph, own = session.graph(), session.served()
    if graph.is_empty():
        panel.show("welcome", "overview", "welcome", own.path)
        building.offer(example=True)
        return
    counts = session.cached(graph.overview)
    is_example = session.is_example(graph)
    panel.show(
        "totals", "overview", "totals", counts, "The example" if is_example else graph.path.name
    )
    if is_example:
        panel.show("example", "overview", "example", graph.path, session.is_example(own))
    documents, types, predicates = st.columns([2, 1, 1], gap="large")
    with documents:
        panel.show("years", "overview", "years", _by_year(counts), list(counts["layers"]))
        panel.show("layers", "overview", "bars", "Documents by layer", counts["layers"], "layers")
    with types:
        panel.show("types", "overview", "bars", "Concepts by type", counts["types"], "types")
    with predicates:
        title = "Claims by predicate"
        panel.show("predicates", "overview", "bars", title, counts["predicates"], "predicates")
    starts = st.container()
    if not session.is_example(own):
        # A new key shuts it. After a build that failed or was stopped, it keeps what was entered.
        key = f"add after {st.session_state.get('built')}"
        adding = st.expander("Add documents", icon=":material/add:", key=key, on_change="rerun")
        if adding.open:  # Its widgets would slow the first page.
            with adding:
                building.offer(example=False)
    with starts:
        panel.show("starts", "overview", "starts", session.cached(graph.commonest, top=_STARTS))


def _by_year(counts: Overview) -> dict[int, dict[str, int]]:
    """Each layer's documents, in every year from the first to the last."""
    held = [count["year"] for count in counts["years"]]
    years: dict[int, dict[str, int]] = (
        {year: {} for year in range(held[0], held[-1] + 1)} if held else {}
    )
    for count in counts["years"]:
        years[count["year"]][count["layer"]] = count["documents"]
    return years
