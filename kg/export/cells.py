"""Values as the cells of a flat file."""

import polars as pl

# What would break a row, is forbidden in XML, or is obeyed by a terminal.
_CONTROL = r"[\p{Cc}\x{2028}\x{2029}\x{fffe}\x{ffff}]"
# Quotes count as blank, because a spreadsheet strips them from a cell of an unquoted file.
_FORMULA = r"""^([\s"]*[=+\-@＝＋－＠])"""


def flat(frame: pl.DataFrame) -> pl.DataFrame:
    """Each list as its values between bars, and each text on one line."""
    lists = pl.col(pl.List(pl.String))
    barless = pl.element().str.replace_all("|", "%7C", literal=True)
    joined = frame.with_columns(lists.list.eval(barless).list.join("|"))
    return joined.with_columns(pl.col(pl.String).str.replace_all(_CONTROL, " "))


def inert(frame: pl.DataFrame) -> pl.DataFrame:
    """Flat cells, with an apostrophe before any that a spreadsheet would run as a formula."""
    return flat(frame).with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1"))
