"""What stands behind each step of a path: a typed claim if there is one, and sentences."""

from collections import Counter
from collections.abc import Collection

import numpy as np
import polars as pl

from kg.ask import scope
from kg.ask.neighbourhood import stated
from kg.ask.results import Edge, Evidence
from kg.discovery.literature import Integers, Literature
from kg.discovery.results import Step
from kg.workspace import Snapshot

_DOCUMENTS = 3  # quoted for each step
_READ = 200  # of a step's documents, searched for its best sentences

Pair = tuple[int, int]


def explain(
    snapshot: Snapshot, literature: Literature, before: int | None, pairs: Collection[Pair]
) -> dict[Pair, Step]:
    ids, years = literature.concepts["id"], literature.documents["year"]
    support = {pair: literature.support(*pair) for pair in pairs}
    edges = _best_edges(snapshot, before, [(ids[x], ids[y]) for x, y in pairs])
    claims = {(x, y): edges.get(frozenset((ids[x], ids[y]))) for x, y in pairs}
    quotes = _co_mentions(snapshot, literature, support)
    related = literature.relatedness(*np.array(list(pairs)).T)
    return {
        pair: Step(
            predicate=edge["predicate"] if edge else None,
            subject=edge["subject"]["id"] if edge else None,
            object=edge["object"]["id"] if edge else None,
            sign=edge["sign"] if edge else 0,
            hedged=edge is not None and not edge["support"],
            documents=len(support[pair]),
            first_year=min(years[support[pair]].drop_nulls(), default=None),
            relatedness=round(float(relatedness), 4),
            evidence=_quoted(edge["evidence"] if edge else [], quotes[pair]),
        )
        for (pair, edge), relatedness in zip(claims.items(), related, strict=True)
    }


def _quoted(claims: list[Evidence], co_mentions: list[Evidence]) -> list[Evidence]:
    """A claim's sentences, then those of other documents: one claim must not hide all the rest."""
    quoted = Counter(item["document"] for item in (*claims, *co_mentions))
    # Beside a claim, a sentence that names only one end would pass for evidence of it.
    quotes = claims + [item for item in co_mentions if not claims or quoted[item["document"]] == 1]
    first = list(dict.fromkeys(item["document"] for item in quotes))[:_DOCUMENTS]
    return [item for item in quotes if item["document"] in first]


def _best_edges(
    snapshot: Snapshot, before: int | None, pairs: Collection[tuple[str, str]]
) -> dict[frozenset[str], Edge]:
    both_ways = pl.LazyFrame(
        [ends for pair in pairs for ends in (pair, pair[::-1])], ["subject", "object"], orient="row"
    )
    claims = snapshot.claims.join(both_ways, on=["subject", "object"], how="semi")
    edges = stated(snapshot, claims, scope.witnesses(snapshot, before))
    return {frozenset((e["subject"]["id"], e["object"]["id"])): e for e in reversed(edges)}


def _co_mentions(
    snapshot: Snapshot, literature: Literature, support: dict[Pair, Integers]
) -> dict[Pair, list[Evidence]]:
    """For each pair, the sentences in which its concepts come closest to each other.

    A document that has them in different sentences gives both. A mention with no place in the
    text, such as a MeSH heading, gives the title.
    """
    closest = _closest(snapshot, literature, support)
    documents = snapshot.documents.filter(pl.col("id").is_in(closest["document"].to_list()))
    place = pl.col("sentences").list.get(pl.col("sentence"))
    start, end = place.struct["start"], place.struct["end"]
    rows = (
        closest.explode("sentence")
        .join(documents.collect(), left_on="document", right_on="id", maintain_order="left")
        .with_columns(sentence=pl.coalesce(pl.col("text").str.slice(start, end - start), "title"))
        .select("x", "y", "document", "year", "layer", "sentence")
        .unique(maintain_order=True)
    )
    quotes: dict[Pair, list[Evidence]] = {pair: [] for pair in support}
    for x, y, document, year, layer, sentence in rows.iter_rows():
        quotes[x, y].append(
            Evidence(
                document=document,
                year=year,
                layer=layer,
                sentence=sentence,
                claim=False,
                hedged=False,
            )
        )
    return quotes


def _closest(
    snapshot: Snapshot, literature: Literature, support: dict[Pair, Integers]
) -> pl.DataFrame:
    wanted = (
        pl.DataFrame(
            [(x, y, documents[-_READ:].tolist()) for (x, y), documents in support.items()],
            ["x", "y", "document"],
            orient="row",
        )
        .explode("document")
        .with_columns(
            concept=pl.lit(literature.concepts["id"]).gather(pl.col("x")),
            other=pl.lit(literature.concepts["id"]).gather(pl.col("y")),
            document=pl.lit(literature.documents["id"]).gather(pl.col("document")),
        )
    )
    mentions = (
        scope.mentions(snapshot, wanted.lazy().select(id="document"))
        .select("document", "concept", "sentence", "start", "end")
        .collect()
    )
    gap = pl.max_horizontal("start", "start_right") - pl.min_horizontal("end", "end_right")
    return (
        wanted.join(mentions, on=["document", "concept"])
        .join(mentions.rename({"concept": "other"}), on=["document", "other"])
        .sort(
            pl.col("sentence").is_null().cast(pl.Int8) + pl.col("sentence_right").is_null(),
            # A name inside the other's name says nothing about the two.
            (gap < 0).fill_null(False),
            (pl.col("sentence") - pl.col("sentence_right")).abs(),
            gap,
            "document",
            "sentence",
            "sentence_right",
        )
        .unique(["x", "y", "document"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("x", "y") < _DOCUMENTS)
        .select(
            "x", "y", "document", sentence=pl.concat_list("sentence", "sentence_right").list.sort()
        )
    )
