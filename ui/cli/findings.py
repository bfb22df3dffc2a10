"""Hypotheses and paths, for people to read."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ui.cli.layout import paragraph, table
from ui.cli.output import counted
from ui.cli.views import quote

if TYPE_CHECKING:
    from kg.ask.results import Concept
    from kg.discovery.results import Direct, Hypothesis, Mechanism, Path, Screen, Start, Step

# `--json` has the rest.
_BRIDGES = 4
_STARTS = 8


def hypotheses(found: list[Hypothesis]) -> None:
    for rank, row in enumerate(found, 1):
        concept, direct = row["concept"], row["direct"]
        facts = [
            concept["type"],
            f"score {_score(row['score'])}",
            f"relatedness {row['relatedness']:.2f}",
            f"direct: {counted(direct['papers'], 'paper')}, {counted(direct['trials'], 'trial')}",
            *([] if row["pubmed"] is None else [f"PubMed: {counted(row['pubmed'], 'paper')}"]),
        ]
        paragraph((f"{rank}. {concept['name']}", "bold"), (f" ({'; '.join(facts)})", "dim"))
        _tested(direct)
        _mechanism(row["mechanism"])
        if row["reasons"]:
            paragraph(("Why: ", "dim"), "; ".join(row["reasons"]), indent=3)
        if row["bridges"]:
            count = f"{counted(row['bridge_count'], 'bridge')}: "
            paragraph((count, "dim"), _names(row["bridges"], _BRIDGES), indent=3)


def paths(found: list[Path]) -> None:
    for rank, path in enumerate(found, 1):
        if rank > 1:
            paragraph()
        route = " → ".join(concept["name"] for concept in path["path"])
        scores = (
            f" (score {_score(path['score'])}, relatedness {path['relatedness']:.2f}, "
            f"confidence {path['confidence']:.2f})"
        )
        paragraph((f"{rank}. {route}", "bold"), (scores, "dim"))
        _mechanism(path["mechanism"])
        for ends, step in zip(pairwise(path["path"]), path["steps"], strict=True):
            layers = ", ".join(f"{layer} {count:,}" for layer, count in step["layers"].items())
            tally = f" (together in {layers}{'; hedged' * step['hedged']})"
            paragraph((_link(step, *ends), "cyan"), (tally, "dim"), indent=3)
            quote(step["evidence"], indent=5)
            quote(step["against"], indent=5, label="Against: ")


def screen(found: Screen) -> None:
    rows, goal = found["starts"], found["target"]["name"]
    paragraph(("How each name was understood", "bold"))
    table(None, ((row["name"], row["note"] or _identity(row["concept"])) for row in rows))
    paragraph()
    paragraph((f"From each to {goal}", "bold"))
    table(("Name", "Link", "Papers", "Trials", "Score", "Best bridges"), map(_start, rows))
    paragraph()
    if not found["shared"]:
        paragraph("No two of them share a bridge.")
        return
    paragraph(("Bridges that several share, the least expected first", "bold"))
    table(
        ("Bridge", "Starts", "By chance", "q", "Which"),
        (
            (
                bridge["concept"]["name"],
                len(bridge["starts"]),
                bridge["expected"],
                f"{bridge['q']:.2g}",
                _names(bridge["starts"], _STARTS),
            )
            for bridge in found["shared"]
        ),
    )


def _start(row: Start) -> tuple[object, ...]:
    direct = row["direct"]
    return (
        row["name"],
        row["status"] + (", tested by a trial" if direct and direct["tested_by"] else ""),
        direct["papers"] if direct else None,
        direct["trials"] if direct else None,
        None if row["score"] is None else _score(row["score"]),
        _names(row["bridges"], _BRIDGES),
    )


def _identity(concept: Concept | None) -> str:
    return f"{concept['name']} ({concept['type']}, {concept['id']})" if concept else ""


def _tested(direct: Direct) -> None:
    if direct["tested_by"]:
        paragraph((f"Already tested by {', '.join(direct['tested_by'])}", "yellow"), indent=3)


def _mechanism(mechanism: Mechanism | None) -> None:
    if mechanism:
        caveat = "" if mechanism["causal"] else " (This rests on an association.)"
        paragraph((f"{mechanism['sentence']}.", "green"), (caveat, "dim"), indent=3)


def _names(concepts: list[Concept], most: int) -> str:
    return "; ".join(concept["name"] for concept in concepts[:most]) + "; …" * (
        len(concepts) > most
    )


def _score(score: float) -> str:
    return f"{score:.3g}" if score < 100 else f"{score:.0f}"


def _link(step: Step, left: Concept, right: Concept) -> str:
    if step["predicate"] is None:
        return f"{left['name']} is mentioned with {right['name']}"
    subject, object_ = (left, right) if step["subject"] == left["id"] else (right, left)
    return f"{subject['name']} {step['predicate']} {object_['name']}"
