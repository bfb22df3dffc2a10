"""Open discovery from one concept, and closed discovery between two."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import streamlit as st

from kg.ask.results import Concept
from kg.discovery import MOST_HOPS, RANKERS
from kg.discovery.results import Hypothesis, Path
from kg.schema import ENTITY_TYPES
from ui.explorer import inputs, markup, paths, session

_ROWS = 50
_PATHS = 6  # drawn for one hypothesis
_HEIGHT = 560
_WIDEN = "Clear a filter, allow more bridges, or add papers on nearby topics."


def show() -> None:
    columns = st.columns([2.3, 2.3, 1.6, 1.2, 1.4, 1.1])
    with columns[0]:
        a = inputs.term("From (A)", "a", "A drug, gene or disease")
    with columns[1]:
        c = inputs.term("To (C)", "c", "Leave empty to rank targets")
    with columns[2]:
        type = inputs.choice("Bridge's type" if c else "Target's type", "type", ENTITY_TYPES)
    with columns[3]:
        before = inputs.before()
    ranker = columns[4].selectbox("Ranker", RANKERS, key="ranker", bind="query-params")
    hops = columns[5].selectbox(
        "Most bridges", range(1, MOST_HOPS + 1), key="hops", bind="query-params"
    )

    start = inputs.concept(a, "a", before)
    goal = inputs.concept(c, "c", before) if start and c else None
    if start is None or (c and goal is None):
        return
    ask = partial(session.graph().discover, start["id"], before=before, hops=hops, ranker=ranker)
    # A new question gets a new table, so that no old selection carries over.
    key = repr((start, goal, type, before, ranker, hops))
    with st.spinner("Ranking. The first question about a graph or a year takes longest."):
        rows = ask(goal["id"] if goal else None, type=type, top=_ROWS)
    if goal:
        _closed(start, goal, cast(list[Path], rows), key)
    else:
        _open(start, cast(list[Hypothesis], rows), ask, key)


def _open(start: Concept, rows: list[Hypothesis], ask: Callable[..., Any], key: str) -> None:
    if not rows:
        markup.notice(f"Nothing new can be reached from {start['name']}. {_WIDEN}")
        return
    ranking, reading = st.columns([6, 5], gap="medium")
    with ranking:
        markup.note(f"Concepts that share bridges with {start['name']}, but no document.")
        cells = [
            {
                "Target": row["concept"]["name"],
                "Type": markup.words(row["concept"]["type"]),
                "Score": row["score"],
                "Relatedness": row["relatedness"],
                "Best bridges": "; ".join(bridge["name"] for bridge in row["bridges"]),
            }
            for row in rows
        ]
        target = rows[_pick(cells, key)]["concept"]
    with reading:
        paths.show(ask(target["id"], top=_PATHS), key + target["id"])


def _closed(start: Concept, goal: Concept, rows: list[Path], key: str) -> None:
    if not rows:
        markup.notice(f"No path leads from {start['name']} to {goal['name']}. {_WIDEN}")
        return
    ranking, reading = st.columns([6, 5], gap="medium")
    with ranking:
        linked = " Documents already link them directly." if len(rows[0]["path"]) == 2 else ""
        markup.note(f"Paths from {start['name']} to {goal['name']}.{linked}")
        cells = [
            {
                "Through": paths.name(row),
                "Type": "; ".join(markup.words(bridge["type"]) for bridge in row["path"][1:-1]),
                "Score": row["score"],
                "Relatedness": row["relatedness"],
                "Documents": " + ".join(f"{step['documents']:,}" for step in row["steps"]),
            }
            for row in rows
        ]
        chosen = _pick(cells, key)
    with reading:
        paths.show(rows[chosen : chosen + 1], f"{key}{chosen}")


def _pick(cells: list[dict[str, Any]], key: str) -> int:
    """Show a ranking, and return the number of the row that is selected in it."""
    best = cells[0]["Score"] or 1
    table = st.dataframe(
        cells,
        key=key,
        height=min(_HEIGHT, 35 * (len(cells) + 1) + 3),
        row_height=35,
        on_select="rerun",
        selection_mode="single-row-required",
        column_config={
            "Score": st.column_config.ProgressColumn(
                width=105, format="%.3g", min_value=0.0, max_value=best
            ),
            "Relatedness": st.column_config.NumberColumn(format="%.2f"),
        },
    )
    return int(table.selection.rows[0])
