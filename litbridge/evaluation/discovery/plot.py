"""A report as a picture: each ranker's mean average precision, with its interval."""

from collections.abc import Iterator

from litbridge.evaluation.discovery.scoring import LinkScores, Report

_LABELS, _BARS, _PANEL, _ROW, _TOP = 110, 250, 420, 24, 84
_INK, _LEARNED, _OTHERS = "#222222", "#0072b2", "#b0b0b0"


def svg(report: Report) -> str:
    panels = report["scores"]
    rows = max((len(panel["rankers"]) for panel in panels), default=0)
    width, height = _PANEL * 2, _TOP + _ROW * rows + 12
    title = (
        f"Links made from {report['cutoff']} on, foreseen from {report['earlier']:,} earlier "
        "documents: mean average precision, with 95% intervals"
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" '
            f'fill="{_INK}">',
            '<rect width="100%" height="100%" fill="white"/>',
            f'<text x="16" y="26">{title}</text>',
            *(part for n, panel in enumerate(panels) for part in _panel(panel, n * _PANEL)),
            "</svg>\n",
        ]
    )


def _panel(scores: LinkScores, left: int) -> Iterator[str]:
    zero = left + _LABELS
    scale = _BARS / (max(ranker["map"]["high"] for ranker in scores["rankers"]) or 1)
    heading = f"{scores['kind'].capitalize()} links ({scores['starts']:,} starts)"
    yield f'<text x="{zero}" y="{_TOP - 24}" font-weight="bold">{heading}</text>'
    for row, ranker in enumerate(scores["rankers"]):
        y, name, mean = _TOP + _ROW * row, ranker["ranker"], ranker["map"]
        low, high = (round(zero + scale * end, 1) for end in (mean["low"], mean["high"]))
        colour = _LEARNED if name == "learned" else _OTHERS
        yield f'<text x="{zero - 8}" y="{y + 4}" text-anchor="end">{name}</text>'
        yield (
            f'<rect x="{zero}" y="{y - 8}" width="{scale * mean["value"]:.1f}" height="16" '
            f'fill="{colour}"/>'
        )
        yield f'<path d="M{low} {y - 4}v8m0 -4H{high}m0 -4v8" stroke="{_INK}" fill="none"/>'
        yield f'<text x="{high + 6}" y="{y + 4}">{mean["value"]:.3f}</text>'
