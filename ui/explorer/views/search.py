"""Ranked documents, and one of them annotated."""

from collections.abc import Sequence

import streamlit as st

from kg.ask.results import Suggestion
from ui.explorer import address, markup, session
from ui.explorer.widgets import document, filters, panel

_PAGE = 30
_OFFERS = 10


def show() -> None:
    graph = session.graph()
    box, choice = st.columns([5, 1])
    query = box.text_input(
        "Search",
        key="q",
        type="search",
        placeholder="Words, or a concept by any of its names",
        bind="query-params",
        on_change=lambda: address.change(document=None, name=None, shown=None),
    ).strip()
    with choice:
        layer = filters.layer("in")
    shown = address.number("shown", _PAGE)
    hits = session.cached(graph.search, query, top=shown, layer=layer) if query else []
    opened = address.get("document") or (hits[0]["id"] if hits else None)
    if not opened:
        _nothing(query, layer)
        return
    listing, reading = st.columns([2, 3], gap="medium") if hits else st.columns([1, 4, 1])[:2]
    if hits:
        with listing:
            view = shown + _PAGE, opened, address.get_all("ticked"), query, layer
            panel.show("results", "search", "results", hits, *view)
    with reading, markup.guarded():
        document.show(session.cached(graph.document, opened), stored=True)


def _nothing(query: str, layer: str | None) -> None:
    graph = session.graph()
    offers: Sequence[Suggestion]
    if query:
        offers = session.cached(graph.suggest, query, top=_OFFERS)
        hint = f"No document matches “{query}”. Try {'any layer, or ' if layer else ''}other words."
    else:
        offers = session.cached(graph.commonest, top=_OFFERS)
        hint = "Search by words or by concept: a name also finds the documents that use a synonym."
    panel.show("nothing", "search", "nothing", hint, offers)
