"""Values as the cells of a flat file."""

from typing import TypeVar
from urllib.parse import quote

import polars as pl

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)

# What would break a row, is forbidden in XML, or is obeyed by a terminal.
_CONTROL = r"[\p{Cc}\x{2028}\x{2029}\x{fffe}\x{ffff}]"
# Quotes count as blank, because a spreadsheet strips them from a cell of an unquoted file.
_FORMULA = r"""^([\s"]*[=+\-@＝＋－＠])"""


def flat(frame: Frame, separator: str = "|") -> Frame:
    """Each text on one line, and each list as its values between separators."""
    value = pl.element().str.replace_all(_CONTROL, " ")
    value = value.str.replace_all(separator, quote(separator), literal=True)
    return frame.with_columns(
        pl.col(pl.String).str.replace_all(_CONTROL, " "),
        pl.col(pl.List(pl.String)).list.eval(value).list.join(separator),
    )


def inert(frame: Frame) -> Frame:
    """Flat cells, with an apostrophe before any that a spreadsheet would run as a formula."""
    return flat(frame).with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1"))
