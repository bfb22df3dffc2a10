"""Files that a user can take away."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl
import streamlit as st

from kg.export.cells import inert


def button(label: str, name: str, content: Callable[[], str]) -> None:
    """`content` runs at the click, in a thread that has no access to the tab's state."""
    st.download_button(label, content, name, on_click="ignore", icon=":material/download:")


def text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def csv(rows: Sequence[Mapping[str, Any]]) -> str:
    """No cell is a formula, not even a heading. A number stays a number."""
    names = list(rows[0])
    columns = {str(n): _column([row[name] for row in rows]) for n, name in enumerate(names)}
    headings = pl.DataFrame([names], orient="row")
    # The byte-order mark tells Excel that this is UTF-8.
    return "\ufeff" + "".join(
        inert(part).write_csv(include_header=False) for part in (headings, pl.DataFrame(columns))
    )


def _column(values: list[Any]) -> pl.Series:
    if {type(value) for value in values} - {type(None)} in ({int}, {float}, {int, float}):
        return pl.Series(values, strict=False)
    return pl.Series([text(value) or None for value in values], dtype=pl.String)
