"""What stands behind each step of a path: a typed claim if there is one, and sentences."""

from collections import Counter
from collections.abc import Collection

import numpy as np
import polars as pl

from kg.discovery.arrays import Integers
from kg.discovery.edges import Edge
from kg.discovery.links import Links
from kg.discovery.literature import Literature
from kg.discovery.quotes import DOCUMENTS, Pair, claims_about, co_mentions
from kg.discovery.relatedness import relatedness
from kg.discovery.results import Quote, Step
from kg.discovery.texts import Texts

# No number of co-mentions makes it more likely than not that two concepts act on each other.
_MOST_UNTYPED = 0.5
# The share of the remaining doubt that each further document takes away.
_EACH_DOCUMENT = 0.2


def explain(links: Links, texts: Texts, pairs: Collection[Pair]) -> dict[Pair, Step]:
    literature = links.literature
    support = {pair: literature.support(*pair) for pair in pairs}
    edges = {pair: links.edges.between(*pair) for pair in pairs}
    claims = claims_about(literature, texts, edges)
    quotes = co_mentions(literature, texts, support)
    sources = _sources(literature, support)
    related = relatedness(literature, *np.array(list(pairs)).T)
    ids = literature.concepts["id"]
    steps = {}
    for pair, closeness in zip(pairs, related, strict=True):
        edge, (backing, against, opposed) = edges[pair], claims[pair]
        others = [item for item in quotes[pair] if not edge or item["document"] not in opposed]
        layers, first_year = sources[pair]
        steps[pair] = Step(
            predicate=edge.predicate if edge else None,
            subject=ids[edge.subject] if edge else None,
            object=ids[edge.object] if edge else None,
            sign=edge.sign if edge else 0,
            hedged=edge is not None and edge.hedged,
            confidence=round(_confidence(edge, len(support[pair]), len(opposed)), 4),
            documents=len(support[pair]),
            layers=layers,
            first_year=first_year,
            relatedness=round(float(closeness), 4),
            evidence=_quoted(backing, others),
            against=against,
        )
    return steps


def _confidence(edge: Edge | None, documents: int, denials: int) -> float:
    if edge:
        return edge.confidence
    belief = _MOST_UNTYPED * (1 - (1 - _EACH_DOCUMENT) ** documents)
    return belief * documents / (documents + denials)


def _quoted(claims: list[Quote], co_mentions: list[Quote]) -> list[Quote]:
    """A claim's sentences, then those of other documents: one claim must not hide all the rest."""
    quoted = Counter(item["document"] for item in (*claims, *co_mentions))
    # Beside a claim, a sentence that names only one end would pass for evidence of it.
    quotes = claims + [item for item in co_mentions if not claims or quoted[item["document"]] == 1]
    first = list(dict.fromkeys(item["document"] for item in quotes))[:DOCUMENTS]
    return [item for item in quotes if item["document"] in first]


def _sources(
    literature: Literature, support: dict[Pair, Integers]
) -> dict[Pair, tuple[dict[str, int], int | None]]:
    """Each pair's documents in each layer, and the year of the earliest."""
    pairs = list(support)
    rows = (
        literature.documents.select("layer", "year")[np.concatenate(list(support.values()))]
        .with_columns(pair=np.repeat(range(len(pairs)), list(map(len, support.values()))))
        .group_by("pair", "layer")
        .agg(pl.len(), pl.min("year"))
        .sort("layer")
        .group_by("pair")
        .agg("layer", "len", pl.min("year"))
    )
    return {
        pairs[number]: (dict(zip(layers, counts, strict=True)), year)
        for number, layers, counts, year in rows.iter_rows()
    }
