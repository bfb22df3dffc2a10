"""An annotated document."""

from collections import Counter, defaultdict
from typing import Any

import streamlit as st

from kg.ask.scope import STUDIED
from ui.explorer import address, palette
from ui.explorer.actions import action
from ui.explorer.widgets import panel, typeahead

_ENDS = ("subject", "object")
_SCOPES = ("This document", "Every document")


def show(document: dict[str, Any], *, stored: bool) -> None:
    """A click on a name in a `stored` document opens a card that corrects it."""
    chosen = address.get("name") if stored else None
    entity = next((each for each in document["entities"] if each["id"] == chosen), None)
    with st.container():
        if entity:
            _correct(entity, document["id"])
        relations = _merged(document)
        shares = _shares([relation["predicate"] for relation in relations])
        view = relations, shares, _outermost(document["events"]), stored, entity and chosen
        panel.show("article", "document", "article", document, *view)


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


def _merged(document: dict[str, Any]) -> list[dict[str, Any]]:
    """Each statement once, with all its `sentences`. Those on whom the paper studied come last."""
    named = {each["id"]: each for each in (*document.get("listed", ()), *document["entities"])}
    alike = defaultdict(list)
    for relation in document["relations"]:
        ends = {end: named[relation[end]] for end in _ENDS}
        concepts = (end.get("concept", end["id"]) for end in ends.values())
        alike[*concepts, relation["predicate"], relation["negated"]].append(relation | ends)
    merged = (
        min(each, key=lambda it: (it["hedged"], -it["confidence"]))
        | {"sentences": {_sentence(document, it): _names(it) for it in each}}
        for each in alike.values()
    )
    return sorted(merged, key=lambda it: any(it[end]["type"] in STUDIED for end in _ENDS))


def _sentence(document: dict[str, Any], relation: dict[str, Any]) -> str:
    """A stored claim has its own. Another's is the text of the sentences that hold its ends."""
    if "sentence" in relation:
        return relation["sentence"] or ""
    first, last = sorted(relation[end]["start"] for end in _ENDS)
    spans = [(start, end) for start, end in document["sentences"] if start <= last and first < end]
    return str(document["text"][spans[0][0] : spans[-1][1]]) if spans else ""


def _names(relation: dict[str, Any]) -> dict[str, str]:
    """Which end each name is. An imported claim's ends have no place in the text."""
    return {relation[end]["text"]: end for end in _ENDS if "text" in relation[end]}


def _outermost(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The events that lie in no other. Those with most parts, which say most, come first."""
    parts = {event["id"]: [each["ref"] for each in event["arguments"]] for event in events}
    inner = {ref for refs in parts.values() for ref in refs}

    def size(id: str) -> int:
        return 1 + sum(map(size, parts.get(id, ())))

    return sorted((it for it in events if it["id"] not in inner), key=lambda it: -size(it["id"]))


def _shares(predicates: list[str]) -> list[tuple[str, int]]:
    """The slices of the pie. If colours run out, the last is for the rest."""
    counts, last = Counter(predicates).most_common(), len(palette.SERIES) - 1
    if len(counts) > len(palette.SERIES):
        counts[last:] = [("others", sum(count for _, count in counts[last:]))]
    return counts
