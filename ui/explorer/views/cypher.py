"""Read-only Cypher, with examples to start from."""

import json
import tomllib
from pathlib import Path
from typing import Any

import streamlit as st

from ui.explorer import markup, session

SECONDS = 20
ROWS = 1000
EXAMPLES: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("queries.toml").read_text("utf-8")
)


def show() -> None:
    editor, answer = st.columns([2, 3], gap="medium")
    with editor:
        st.selectbox("Example", EXAMPLES, key="example", on_change=_load, persist_state="session")
        if "query" not in st.session_state:
            _load()
        with st.form("cypher", border=False):
            query = st.text_area("Query", key="query", height=280, persist_state="session")
            run = st.form_submit_button("Run", type="primary", icon=":material/play_arrow:")
        markup.note(
            f"Queries can only read. Each may take {SECONDS} seconds, and its first {ROWS:,} rows "
            "are shown. The command litbridge cypher has neither limit."
        )
    with answer:
        if run:
            _answer(query)
        else:
            markup.notice("Choose an example or write a query, then press Run or Ctrl+Enter.")


def _load() -> None:
    st.session_state.query = EXAMPLES[st.session_state.example].strip()


def _answer(query: str) -> None:
    with st.spinner("Running. The first query on a graph takes longest."):
        rows = session.graph().cypher(query, neo4j=session.neo4j(), timeout=SECONDS, limit=ROWS + 1)
    if not rows:
        markup.notice("No rows match. Check the spelling of names, or loosen a condition.")
        return
    cut = len(rows) > ROWS
    markup.note(
        f"The first {ROWS:,} rows; there are more." if cut else markup.count(len(rows), "row")
    )
    st.dataframe(
        {name: _column([row[name] for row in rows[:ROWS]]) for name in rows[0]},
        height=560 if len(rows) > 15 else "content",
        placeholder="",
    )


def _column(values: list[Any]) -> list[Any]:
    """A table's column holds one plain type, so nodes, lists and mixtures become JSON text."""
    kinds = {type(value) for value in values if value is not None}
    if len(kinds) <= 1 and not kinds & {list, dict}:
        return values
    return [json.dumps(value, ensure_ascii=False) for value in values]
