"""Each kind of result, for people to read."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ui.cli.layout import paragraph, table

if TYPE_CHECKING:
    from kg.ask.results import Edge, Evidence, Hit
    from kg.workspace.status import Status
    from litbridge.evaluation import Score

# `--json` has the rest.
_SENTENCES = 2


def status(graph: Status) -> None:
    first, last = graph["first_year"], graph["last_year"]
    facts(
        {
            **{key: f"{graph[key]:,}" for key in ("documents", "concepts", "claims", "events")},
            "layers": ", ".join(f"{name} ({n:,})" for name, n in graph["layers"].items()),
            "years": f"{first} to {last}" if first else "",
            "model": ", ".join(graph["models"]),
            "vocabulary": ", ".join(graph["vocabularies"]),
        }
    )


def facts(values: dict[str, Any]) -> None:
    table(None, ((name, value) for name, value in values.items() if value != ""))


def hits(found: list[Hit]) -> None:
    table(
        ("Score", "Document", "Year", "Title"),
        (
            (
                f"{hit['score']:.2f}",
                hit["id"],
                hit["year"],
                "[retracted] " * hit["retracted"] + hit["title"],
            )
            for hit in found
        ),
    )


def edges(found: list[Edge]) -> None:
    for number, edge in enumerate(found):
        if number:
            paragraph()
        stances = {"asserted": edge["support"], "hedged": edge["hedged"], "denied": edge["denied"]}
        tally = ", ".join(f"{stance} in {count:,}" for stance, count in stances.items() if count)
        claim = f"{edge['subject']['name']} {edge['predicate']} {edge['object']['name']}"
        paragraph((claim, "bold"), (f" ({tally})", "dim"))
        quote(edge["evidence"], indent=2)


def rows(found: list[dict[str, Any]]) -> None:
    def cell(value: object) -> object:
        nested = isinstance(value, bool | list | dict)
        return json.dumps(value, ensure_ascii=False) if nested else value

    table(list(found[0]), ([cell(value) for value in row.values()] for row in found))


def scores(found: list[Score]) -> None:
    table(
        ("Benchmark", "Measure", "Precision", "Recall", "F1", "Gold"),
        (
            (s["benchmark"], s["measure"], s["precision"], s["recall"], s["f1"], s["gold"])
            for s in found
        ),
    )


def quote(items: Sequence[Evidence], indent: int, label: str = "") -> None:
    for item in items[:_SENTENCES]:
        source = ", ".join(str(part) for part in (item["document"], item["year"]) if part)
        paragraph((label, "red"), item["sentence"], (f" ({source})", "dim"), indent=indent)
