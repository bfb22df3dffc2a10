"""Discovery: from one concept, between two, or from a list. And what the user has marked."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kg.ask.results import Concept
from ui.explorer import address, markup, session
from ui.explorer.views.hypotheses import inputs, reading, report
from ui.explorer.views.hypotheses.question import Question, Unfiltered
from ui.explorer.widgets import panel, typeahead

_MODES = {"": "From a concept", "list": "From a list", "marked": "Starred and noted"}
_PAGE = 50
_SAMPLED = 1000  # results of a search, whose topics are offered
_CLEARS = ["row", "path", "shown"]
_WIDEN = "Clear a filter, allow more bridges, or add papers on nearby topics."


def show() -> None:
    mode = address.get("mode") if address.get("mode") in _MODES else ""
    ticked, within = address.get_all("documents"), address.get("within")
    with st.container(horizontal=True, vertical_alignment="center"):
        panel.show("modes", "hypotheses", "heading", _MODES, mode, ticked, within)
        files = st.container(horizontal=True, width="content")
    row = inputs.shown_if(mode != "marked", "filters")
    first, second, *others = row.columns(
        [2.2, 2.2, 1.5, 1.9, 1.7, 1.1], vertical_alignment="bottom"
    )
    with first, inputs.shown_if(mode == "list", "list"):
        names = inputs.names()
    with first:
        a = None if mode else typeahead.concept("From (A)", "a", "A drug, gene or disease", _CLEARS)
    with second:
        hint = "A disease or process" if mode else "Leave empty to rank targets"
        c = typeahead.concept("To (C)", "c", hint, _CLEARS)
    question = inputs.question(others, is_open=not (mode or address.get("c")))

    if mode == "marked":
        _marked(Unfiltered(session.graph()), files)
    elif not mode and a is None:
        _offer("a", "Where should the hypotheses start?", ticked, within)
    elif c is None and (mode or address.get("c")):
        _offer("c", "What might your list lead to?", ticked, within)
    elif a and c:
        _closed(question, a, c, files)
    elif a:
        _open(question, a, files)
    elif c and names:
        _listed(question, names, c, files)
    else:
        markup.notice("Paste your genes, drugs or other names into the list, one to a line.")


def _offer(name: str, prompt: str, ticked: list[str], within: str) -> None:
    documents, topics = ticked or None, "a much mentioned concept"
    if within:
        hits = session.cached(session.graph().search, within, top=_SAMPLED)
        documents, topics = [hit["id"] for hit in hits], "a topic of the best results"
    typeahead.offer(name, f"{prompt} Type a name, or pick {topics}.", documents)


def _open(question: Question, a: Concept, files: DeltaGenerator) -> None:
    marks, shown = question.marks(), address.number("shown", _PAGE)
    dismissed = {c for (start, c), mark in marks.items() if start == a["id"] and mark["dismissed"]}
    # Rounded up, so that most dismissals ask nothing new.
    found = session.cached(question.targets, a["id"], shown + _PAGE * (1 + len(dismissed) // _PAGE))
    kept = [row for row in found if row["concept"]["id"] not in dismissed]
    rows = kept[:shown]
    if not rows:
        markup.notice(" ".join(found.notes) or f"Nothing new follows from {a['name']}. {_WIDEN}")
        return
    # After a dismissal, the next row takes its place.
    ids = [row["concept"]["id"] for row in found]
    onwards = ids[ids.index(address.get("row")) :] if address.get("row") in ids else ids
    chosen = next((row for row in rows if row["concept"]["id"] in onwards), rows[0])
    left, right = _halves()
    with left:
        view = chosen["concept"]["id"], _topic(question, a), found.notes, len(dismissed)
        more = len(kept) > shown and shown + _PAGE
        panel.show("ranking", "hypotheses", "targets", a, rows, marks, *view, more)
    with right, markup.guarded():
        reading.best(question, a, chosen["concept"], chosen)
    with files:
        report.offer(question, report.targets(a, rows), [(a, row["concept"]) for row in rows])


def _closed(question: Question, a: Concept, c: Concept, files: DeltaGenerator) -> None:
    shown = address.number("shown", _PAGE)
    found = session.cached(question.paths, a["id"], c["id"], shown)
    if not found:
        nothing = f"No path leads from {a['name']} to {c['name']}. {_WIDEN}"
        markup.notice(" ".join([*found.notes, nothing]))
        return
    chosen = reading.chosen(found)
    left, right = _halves()
    with left:
        view = chosen, _topic(question, a, c), found.notes, len(found) >= shown and shown + _PAGE
        panel.show("ranking", "hypotheses", "paths", found, *view)
    with right, markup.guarded():
        reading.show(question, a, c, found)
    with files:
        report.offer(question, report.paths(found), [(a, c)])


def _listed(question: Question, names: list[str], c: Concept, files: DeltaGenerator) -> None:
    found = session.cached(question.starts, names, c["id"])
    reaching = (row["concept"] for row in found["starts"] if row["status"] in ("direct", "bridged"))
    linked = [a for a in reaching if a != c]
    chosen = next((a for a in linked if a["id"] == address.get("row")), next(iter(linked), None))
    left, right = _halves()
    with left:
        view = linked, question.marks(), chosen and chosen["id"], _topic(question, names, c)
        panel.show("ranking", "hypotheses", "starts", found, *view)
    with right, markup.guarded():
        if chosen:
            reading.best(question, chosen, c)
        else:
            markup.notice(f"None of these leads to {c['name']}. {_WIDEN}")
    with files:
        report.offer(question, report.starts(found), [(a, c) for a in linked])


def _marked(question: Question, files: DeltaGenerator) -> None:
    marks = sorted(question.marks().values(), key=lambda m: (m["dismissed"], not m["starred"]))
    if not marks:
        markup.notice("Nothing is marked yet. Star a hypothesis, or write a note under it.")
        return
    pair = address.get_all("pair")
    chosen = next((m for m in marks if [m["a"]["id"], m["c"]["id"]] == pair), marks[0])
    left, right = _halves()
    with left:
        panel.show("ranking", "hypotheses", "marked", marks, chosen)
    with files:
        kept = [(mark["a"], mark["c"]) for mark in marks if not mark["dismissed"]]
        report.offer(question, report.marked(marks), kept)
    with right, markup.guarded():
        reading.best(question, chosen["a"], chosen["c"])


def _halves() -> Sequence[DeltaGenerator]:
    return st.columns([11, 10], gap="medium")


def _topic(question: Question, *ends: object) -> str:
    return str(hash(repr((question, ends))))
