"""Each kind of result, for people to read."""

from __future__ import annotations

import json
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ui.cli.layout import paragraph, table
from ui.cli.output import counted

if TYPE_CHECKING:
    from kg.ask.results import Concept, Edge, Evidence, Hit
    from kg.discovery.results import Hypothesis, Path, Step
    from kg.workspace.status import Status
    from litbridge.evaluation import Score

# `--json` has the rest.
_SENTENCES = 2
_BRIDGES = 3
_SYNONYMS = 12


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
        _evidence(edge["evidence"], indent=2)


def hypotheses(found: list[Hypothesis]) -> None:
    table(
        ("#", "Concept", "Type", "Score", "Relatedness", "Paths", "Best bridges"),
        (
            (
                rank,
                hypothesis["concept"]["name"],
                hypothesis["concept"]["type"],
                _score(hypothesis["score"]),
                f"{hypothesis['relatedness']:.2f}",
                hypothesis["bridge_count"],
                "; ".join(bridge["name"] for bridge in hypothesis["bridges"][:_BRIDGES]),
            )
            for rank, hypothesis in enumerate(found, 1)
        ),
    )


def paths(found: list[Path]) -> None:
    for rank, path in enumerate(found, 1):
        if rank > 1:
            paragraph()
        route = " → ".join(concept["name"] for concept in path["path"])
        scores = f" (score {_score(path['score'])}, relatedness {path['relatedness']:.2f})"
        paragraph((f"{rank}. {route}", "bold"), (scores, "dim"))
        for ends, step in zip(pairwise(path["path"]), path["steps"], strict=True):
            tally = counted(step["documents"], "document") + "; hedged" * step["hedged"]
            paragraph((_link(step, *ends), "cyan"), (f" (together in {tally})", "dim"), indent=3)
            _evidence(step["evidence"], indent=5)


def rows(found: list[dict[str, Any]]) -> None:
    def cell(value: object) -> object:
        nested = isinstance(value, bool | list | dict)
        return json.dumps(value, ensure_ascii=False) if nested else value

    table(list(found[0]), ([cell(value) for value in row.values()] for row in found))


def concepts(found: list[dict[str, Any]]) -> None:
    for number, concept in enumerate(found):
        if number:
            paragraph()
        paragraph((concept["name"], "bold"), f" {concept['id']} ({concept['type']})")
        for key in ("semantic_types", "parents", "xrefs", "synonyms"):
            if values := concept[key]:
                shown = "; ".join(values[:_SYNONYMS]) + "; ..." * (len(values) > _SYNONYMS)
                paragraph((f"{key.replace('_', ' ')}: ", "dim"), shown, indent=2)


def scores(found: list[Score]) -> None:
    table(
        ("Benchmark", "Measure", "Precision", "Recall", "F1", "Gold"),
        (
            (s["benchmark"], s["measure"], s["precision"], s["recall"], s["f1"], s["gold"])
            for s in found
        ),
    )


def _score(score: float) -> str:
    return f"{score:.3g}" if score < 100 else f"{score:.0f}"


def _link(step: Step, left: Concept, right: Concept) -> str:
    if step["predicate"] is None:
        return f"{left['name']} is mentioned with {right['name']}"
    subject, object_ = (left, right) if step["subject"] == left["id"] else (right, left)
    return f"{subject['name']} {step['predicate']} {object_['name']}"


def _evidence(items: list[Evidence], indent: int) -> None:
    for item in items[:_SENTENCES]:
        source = ", ".join(str(part) for part in (item["document"], item["year"]) if part)
        paragraph(item["sentence"], (f" ({source})", "dim"), indent=indent)
