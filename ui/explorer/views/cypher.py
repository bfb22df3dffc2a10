"""Read-only Cypher, with worked queries to start from."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from kg.ask.results import Concept
from kg.schema import PREDICATES, SYMMETRIC
from kg.stores import layout, results
from ui.explorer import address, downloads, markup, preparing, session, waiting
from ui.explorer.jobs import Job
from ui.explorer.widgets import network, panel, typeahead

NEEDS_NO_GRAPH = True  # Neo4j may hold one.

SECONDS = 20
ROWS = 1000
EXAMPLES: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("queries.toml").read_text("utf-8")
)

_FIRST = next(iter(EXAMPLES.values())).strip()
_NODES = 150
_HUB = 10  # lines
_VIEWS = {"": "Graph", "table": "Table"}

Row = dict[str, Any]


def show() -> None:
    if session.graph().is_empty() and not session.neo4j():
        panel.show("empty", "notices", "no_graph")
        return
    if not session.neo4j():  # Before the first answer, so that the next finds its tables ready.
        preparing.tables(session.graph())
    editor, answer = st.columns([2, 3], gap="medium")
    with editor:
        concept = _editor()
    query = address.get("run") or _FIRST
    with answer, markup.guarded():
        if concept is None and "$concept" in query and not session.graph().is_empty():
            typeahead.offer("concept", "Choose a concept for $concept.")
        else:
            _answer(query, concept)


def _editor() -> str | None:
    """Returns the value of `$concept`."""
    state = st.session_state

    def run(query: str) -> None:
        state.query, state.answer = query, None
        address.change(run=query.strip(), view=None)

    if state.get("query") is None or state.get("ran") != address.get("run"):
        state.query = address.get("run") or _FIRST
    state.ran = address.get("run")
    examples, parameter = st.columns([3, 2])
    examples.selectbox(
        "Worked queries",
        EXAMPLES,
        next((n for n, text in enumerate(EXAMPLES.values()) if text.strip() == state.ran), 0),
        key="example",
        on_change=lambda: run(EXAMPLES[state.example]),
    )
    with parameter:
        concept = _concept()
    with st.form("cypher", border=False):
        st.text_area("Query", key="query", height=270, persist_state="session")
        st.form_submit_button(
            "Run", type="primary", icon=":material/play_arrow:", on_click=lambda: run(state.query)
        )
    store = (
        "Neo4j, which has your corrections after litbridge sync" if session.neo4j() else "the graph"
    )
    markup.note(
        f"A query can only read {store}. It may take {SECONDS} seconds, and its first {ROWS:,} "
        "rows are kept. The command litbridge cypher has neither limit."
    )
    with st.expander("Schema"):
        panel.show("schema", "cypher", "schema", layout.NODES, layout.RELATIONSHIPS, PREDICATES)
    return concept


def _concept() -> str | None:
    graph = session.graph()
    if graph.is_empty():
        return st.text_input("\\$concept", key="id", placeholder="An id", bind="query-params")
    usual = next(iter(session.cached(graph.commonest, top=1)), None)
    chosen = typeahead.concept("$concept", "concept", usual["name"] if usual else "", [])
    meant = chosen if address.get("concept") else usual
    return meant["id"] if meant else None


def _rows(query: str, concept: str | None) -> list[Row]:
    """The last answer is kept, so that only Run asks the same question again."""
    question = query, concept, session.version()
    if (st.session_state.get("answer") or [None])[0] != question:
        ask = partial(
            session.graph().cypher, neo4j=session.neo4j(), timeout=SECONDS, limit=ROWS + 1
        )
        st.session_state.answer = question, Job(lambda: ask(query, {"concept": concept}))
    return list(waiting.wait(st.session_state.answer[1]))


def _answer(query: str, concept: str | None) -> None:
    found = _rows(query, concept)
    if not found:
        unsynced = " Neo4j has only what litbridge sync has sent it." if session.neo4j() else ""
        markup.notice(f"No rows match. Choose another concept, or loosen a condition.{unsynced}")
        return
    rows = found[:ROWS]
    cut = len(found) > ROWS
    size = f"The first {ROWS:,} rows; there are more." if cut else markup.counted(len(rows), "row")
    nodes, lines = _elements(rows)
    view = "table" if address.get("view") or not nodes else ""
    if not view and len(nodes) > _NODES:
        size += f" The first {_NODES} of {len(nodes):,} nodes are drawn."
    with st.container(horizontal=True, vertical_alignment="center"):
        panel.show("size", "cypher", "heading", size, _VIEWS if nodes else None, view)
        downloads.button("CSV", "rows.csv", lambda: downloads.csv(rows))
        downloads.button("JSON", "rows.json", lambda: downloads.text(results.strict(rows)))
    if not view:
        drawn = dict(list(nodes.items())[:_NODES])
        lines = [line for line in lines if line.source in drawn and line.target in drawn]
        height = "max(100vh - 11.5rem, 20rem)"
        network.draw("result", repr(list(drawn)), drawn.values(), lines, height=height)
    else:
        panel.show("rows", "cypher", "table", rows, downloads.text, query)


def _elements(rows: list[Row]) -> tuple[dict[str, network.Node], list[network.Line]]:
    """The nodes and relationships anywhere in the rows. An end that is not returned has its id."""
    nodes, lines = {}, {}
    for value in _maps(rows):
        match value:
            case {"labels": [str(label), *_], "properties": {"id": str(id)} as properties}:
                names = map(properties.get, ("name", "title", "predicate", "type"))
                name = next(filter(None, names), id)
                type = properties.get("type") if label == "Concept" else label.lower()
                nodes[id] = network.Node(Concept(id=id, name=str(name), type=str(type)))
            case {
                "type": str(type),
                "start": str(start),
                "end": str(end),
                "properties": dict(held),
            }:
                for id in (start, end):
                    nodes.setdefault(id, network.Node(Concept(id=id, name=id, type="other")))
                lines[f"{start} {type} {end}"] = network.Line(
                    *(f"{start} {type} {end}", start, end, markup.words(type)),
                    documents=held.get("support", 1),
                    sign=held.get("sign", 0),
                    directed=type not in SYMMETRIC,
                )
    degrees = Counter(end for line in lines.values() for end in (line.source, line.target))
    nodes = {id: node._replace(main=degrees[id] >= _HUB) for id, node in nodes.items()}
    return nodes, list(lines.values())


def _maps(value: Any) -> Iterator[Row]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _maps(item)
