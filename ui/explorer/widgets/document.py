"""An annotated document."""

from collections import Counter
from typing import Any

import streamlit as st

from ui.explorer import address, palette
from ui.explorer.actions import action
from ui.explorer.widgets import panel, typeahead

_SCOPES = ("This document", "Every document")


def show(document: dict[str, Any], *, stored: bool) -> None:
    """A click on a name in a `stored` document opens a card that corrects it."""
    chosen = address.get("name") if stored else None
    entity = next((each for each in document["entities"] if each["id"] == chosen), None)
    with st.container():
        if entity:
            _correct(entity, document["id"])
        shares = _shares([relation["predicate"] for relation in document["relations"]])
        panel.show("article", "document", "article", document, shares, stored, entity and chosen)


def _correct(entity: dict[str, Any], document: str) -> None:
    with st.container(border=True):
        top = st.container()
        left, right = st.columns([3, 2], vertical_alignment="bottom")
        scope = right.segmented_control(
            "Correct it in", _SCOPES, default=_SCOPES[0], required=True, key="scope"
        )
        where = document if scope == _SCOPES[0] else None
        with top:
            panel.show("name", "search", "name", entity, where)
        with left:
            it = {"concept": entity["concept"], "name": entity["text"], "document": where}
            relink = action("relink", **it)
            typeahead.box("Relink it to", "target", "The right concept", relink, vocabulary=True)


def _shares(predicates: list[str]) -> list[tuple[str, int]]:
    """The slices of the pie. If colours run out, the last is for the rest."""
    counts, last = Counter(predicates).most_common(), len(palette.SERIES) - 1
    if len(counts) > len(palette.SERIES):
        counts[last:] = [("others", sum(count for _, count in counts[last:]))]
    return counts
