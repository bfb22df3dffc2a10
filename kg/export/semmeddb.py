"""A CSV row for each claim: SemMedDB's PREDICATION columns, and then the evidence."""

from pathlib import Path
from typing import Any

import polars as pl

from kg.export.cells import inert
from kg.export.files import replacing
from kg.export.selection import CLAIM_ORDER, LABEL, Selection

_UNKNOWN = pl.lit(None, pl.String)


def write(selection: Selection, out: Path) -> dict[str, Any]:
    concepts = selection.snapshot.concepts.select("id", "name", "semantic_types").collect()

    def end(role: str) -> dict[str, pl.Expr]:
        id = pl.col(role.lower())
        semantic_type = concepts["semantic_types"].list.first()
        return {
            f"{role}_CUI": id,
            f"{role}_NAME": id.replace(concepts["id"], concepts["name"]),
            f"{role}_SEMTYPE": id.replace(concepts["id"], semantic_type),
            f"{role}_NOVELTY": _UNKNOWN,
        }

    claims = selection.claims.join(selection.documents, left_on="document", right_on="id")
    ordered = claims.sort("document", *CLAIM_ORDER).collect()
    rows = ordered.lazy().select(
        PREDICATION_ID=pl.int_range(1, pl.len() + 1),
        SENTENCE_ID=pl.struct("document", "sentence").rle_id() + 1,
        PMID=pl.col("document").str.extract(r"^PMID:(\d+)$"),
        PREDICATE=LABEL,
        **end("SUBJECT"),
        **end("OBJECT"),
        **dict.fromkeys(("FACT_VALUE", "MOD_SCALE", "MOD_VALUE"), _UNKNOWN),
        DOCUMENT="document",
        PYEAR="year",
        LAYER="layer",
        HEDGED="hedged",
        CONFIDENCE="confidence",
        SENTENCE="sentence",
        SIGN="sign",
        ASPECT="aspect",
        SECTION="section",
        SOURCE="source",
    )
    with replacing(out) as draft_of:
        # Without the byte-order mark, Excel garbles Greek letters.
        inert(rows).sink_csv(draft_of(out), include_bom=True, quote_style="non_numeric")
    return {"files": [str(out)], "claims": len(ordered)}
