"""A ranking as CSV, and its hypotheses as one HTML file with citations."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from typing import Any

from kg.ask.results import Concept
from kg.discovery import Options
from kg.errors import LitbridgeError
from ui.explorer import downloads, markup
from ui.explorer.views.hypotheses.question import Json, Question, quoted

_REPORTED = 20  # hypotheses, beside any that are starred
_PATHS = 60  # in all, but at least three of each hypothesis

Pair = tuple[Concept, Concept]


def offer(question: Question, rows: list[Json], pairs: list[Pair]) -> None:
    """Each row names its `from id` and `to id`."""

    def table() -> str:
        marks = question.marks()
        marked = ((row, marks.get((row["from id"], row["to id"]), {})) for row in rows)
        return downloads.csv(
            [
                row | {key: mark.get(key) or None for key in ("starred", "dismissed", "note")}
                for row, mark in marked
            ]
        )

    downloads.button("CSV", "hypotheses.csv", table)
    if pairs:
        downloads.button("Report", "hypotheses.html", lambda: page(question, pairs))


def targets(a: Concept, rows: Iterable[Any]) -> list[Json]:
    return [
        _ends(a, row["concept"])
        | {"type": row["concept"]["type"], "score": row["score"], "relatedness": row["relatedness"]}
        | {"bridges": _names(row["bridges"]), **_facts(row)}
        for row in rows
    ]


def paths(rows: Iterable[Any]) -> list[Json]:
    return [
        _ends(row["path"][0], row["path"][-1])
        | {"bridges": _names(row["path"][1:-1]), "score": row["score"]}
        | {"relatedness": row["relatedness"], **_facts(row)}
        | {"documents": "; ".join(dict.fromkeys(quoted([row])))}
        for row in rows
    ]


def starts(found: Any) -> list[Json]:
    return [
        {"name": row["name"], **_ends(row["concept"], found["target"])}
        | {"status": row["status"], "score": row["score"]}
        | {"bridges": _names(row["bridges"]), **_facts(row)}
        for row in found["starts"]
    ]


def marked(marks: Iterable[Json]) -> list[Json]:
    return [_ends(mark["a"], mark["c"]) for mark in marks]


def page(question: Question, pairs: list[Pair]) -> str:
    marks = question.marks()
    ranked = [{"a": a, "c": c, "mark": marks.get((a["id"], c["id"]), {})} for a, c in pairs]
    entries: list[Json] = [
        entry for n, entry in enumerate(ranked) if n < _REPORTED or entry["mark"].get("starred")
    ]
    top = min(max(_PATHS // len(entries), 3), _REPORTED)
    for entry in entries:
        try:
            entry["paths"] = question.paths(entry["a"]["id"], entry["c"]["id"], top)
        except LitbridgeError:  # A mark outlives its concepts.
            entry["paths"] = []
    every = [path for entry in entries for path in entry["paths"]]
    starts = {a["name"] for a, _ in pairs}
    title = f"Hypotheses from {starts.pop()}" if len(starts) == 1 else "Hypotheses"
    size = markup.counted(question.graph.overview()["documents"], "document")
    cut = f"It has {len(entries)} of the {len(pairs)} listed. " if entries != ranked else ""
    settings = f"Made by litbridge on {date.today()}, from a graph of {size}. {cut}"
    settings += _settings(question)
    content = entries, question.spellings(every), question.graph.citations(quoted(every))
    style = markup.stylesheet("content")
    return markup.render("report", "page", title, settings, *content, style, live=False)


def _settings(question: Question) -> str:
    """The filters that were changed."""
    usual = asdict(Options())
    given = (question.evidence | question.ends).items()
    chosen = {key: value for key, value in given if value not in (usual.get(key), [])}
    if "documents" in chosen:
        chosen["documents"] = f"{len(chosen['documents']):,} chosen"
    said = (f"{markup.words(key)}: {_setting(value)}" for key, value in chosen.items())
    return f"Filters: {'; '.join(said)}." if chosen else ""


def _setting(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)


def _ends(a: Concept | None, c: Concept) -> Json:
    return {"from": a and a["name"], "from id": a and a["id"], "to": c["name"], "to id": c["id"]}


def _names(concepts: Iterable[Concept]) -> str:
    return "; ".join(concept["name"] for concept in concepts)


def _facts(row: Any) -> Json:
    direct, mechanism = row["direct"] or {}, row["mechanism"] or {}
    return {
        "direct papers": direct.get("papers"),
        "direct trials": direct.get("trials"),
        "mechanism": mechanism.get("sentence"),
    }
