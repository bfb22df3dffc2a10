"""Evaluations of discovery, for people to read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ui.cli.layout import paragraph, table

if TYPE_CHECKING:
    from litbridge.evaluation.discovery.scoring import Estimate, LinkScores, Report
    from litbridge.evaluation.discovery.term_pairs import Agreement

_BAR = 20  # characters


def foresight(report: Report) -> None:
    paragraph(
        f"{report['earlier']:,} documents before {report['cutoff']} and {report['later']:,} from "
        f"then on; about {report['candidates']:,} candidates for each start."
    )
    if not report["scores"]:
        paragraph("No start gained a link, so there is nothing to foresee.")
    for scores in report["scores"]:
        paragraph()
        counts = f" ({scores['links']:,} links of {scores['starts']:,} starts)"
        paragraph((f"{scores['kind'].capitalize()} later links", "bold"), (counts, "dim"))
        longest = max(row["map"]["value"] for row in scores["rankers"]) or 1
        table(
            ("Ranker", "MAP (95% interval)", "", "MRR", "P@20", "R@20"),
            (
                (
                    row["ranker"],
                    _estimate(row["map"], 3),
                    "█" * round(_BAR * row["map"]["value"] / longest),
                    *(
                        f"{n:.3f}"
                        for n in (row["mrr"], row["precision_at_20"], row["recall_at_20"])
                    ),
                )
                for row in scores["rankers"]
            ),
        )
        if scores["gain"]:
            paragraph(f"learned has {_gain(scores)}, the best baseline.")


def held_out(reports: dict[str, Report]) -> None:
    table(
        ("Left out", "Links", "Starts", "MAP (95% interval)", "Against the best baseline"),
        (
            (name, s["kind"], s["starts"], _estimate(s["rankers"][0]["map"], 3), _gain(s))
            for name, report in reports.items()
            for s in report["scores"]
        ),
    )


def agreements(found: list[Agreement]) -> None:
    table(
        ("File", "Pairs", "In the graph", "Spearman"),
        ((row["file"], row["pairs"], row["covered"], row["spearman"]) for row in found),
    )


def _gain(scores: LinkScores) -> str:
    gain = scores["gain"]
    return f"{_estimate(gain, 2)} times the MAP of {scores['best_baseline']}" if gain else ""


def _estimate(estimate: Estimate, digits: int) -> str:
    return "{value:.{n}f} ({low:.{n}f} to {high:.{n}f})".format(**estimate, n=digits)
