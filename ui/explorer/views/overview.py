"""What is in the graph, and the ways to add to it."""

import streamlit as st

from kg.ask.results import Overview
from ui.explorer import jobs, markup, palette, session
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
        panel.show("by year", "overview", "heading", "Documents by year")
        _years(counts)
        panel.show("layers", "overview", "bars", "Documents by layer", counts["layers"], "layers")
    with types:
        panel.show("types", "overview", "bars", "Concepts by type", counts["types"], "types")
    with predicates:
        title = "Claims by predicate"
        panel.show("predicates", "overview", "bars", title, counts["predicates"], "predicates")
    starts = st.container()
    if not session.is_example(own):
        # A new key shuts it when a build starts.
        key = f"add after {jobs.latest and jobs.latest.name}"
        with st.expander("Add documents", icon=":material/add:", key=key):
            building.offer(example=False)
    with starts:
        panel.show("starts", "overview", "starts", session.cached(graph.commonest, top=_STARTS))


def _years(counts: Overview) -> None:
    held = {(count["layer"], count["year"]): count["documents"] for count in counts["years"]}
    if not held:
        markup.note("No document has a year.")
        return
    years = range(counts["years"][0]["year"], counts["years"][-1]["year"] + 1)
    series = [
        {
            "type": "bar",
            "stack": "all",
            "name": layer,
            "data": [held.get((layer, y)) for y in years],
        }
        for layer in counts["layers"]
    ]
    chart = {
        "color": palette.SERIES,
        "animation": False,
        "grid": {"left": 0, "right": 0, "top": 10, "bottom": 0},
        "tooltip": {"trigger": "axis"},
        "xAxis": {"type": "category", "data": [str(year) for year in years]},
        "yAxis": {"type": "value", "minInterval": 1},
        "series": series,
    }
    st.echarts_chart(chart, height=250, alt="The number of documents from each year, by layer")
