"""The sentences that make claims about a pair of concepts, and those that only name them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kg.discovery.arrays import Integers
from kg.discovery.corpus import ENDS
from kg.discovery.edges import Edge
from kg.discovery.literature import Literature
from kg.discovery.results import Quote
from kg.discovery.texts import Texts

DOCUMENTS = 3  # quoted for each step
_READ = 100  # of a step's documents, searched for its best sentences
_PLACES = 8  # of a concept in each of them, since finding the nearest two takes their square
_CROWD = 4  # mentions, beyond which a sentence is less and less about any two

Pair = tuple[int, int]


class Stances(NamedTuple):
    """A sentence from each of a step's surest documents, and the ids of all that are against it."""

    backing: list[Quote]
    against: list[Quote]
    opposed: set[str]


def claims_about(
    literature: Literature, texts: Texts, edges: dict[Pair, Edge | None]
) -> dict[Pair, Stances]:
    """The claims that state each pair's edge, and those that contradict it."""
    documents = (
        _judged(literature, edges)
        .sort("hedged", -pl.col("confidence"), "document", "id")
        .unique(["x", "y", "against", "document"], keep="first", maintain_order=True)
    )
    quoted = (
        documents.filter(pl.int_range(pl.len()).over("x", "y", "against") < DOCUMENTS)
        .pipe(texts.with_sentences)
        .pipe(_cited, literature, claim=True)
    )
    found = {pair: Stances([], [], set()) for pair in edges}
    for x, y, against, evidence in quoted.select("x", "y", "against", "evidence").iter_rows():
        (found[x, y].against if against else found[x, y].backing).append(evidence)
    opposed = documents.filter("against")
    ids = literature.documents["id"].gather(opposed["document"])
    for x, y, id in opposed.select("x", "y", ids).iter_rows():
        found[x, y].opposed.add(id)
    return found


def _judged(literature: Literature, edges: dict[Pair, Edge | None]) -> pl.DataFrame:
    """The claims that are for each pair `x`, `y`, or `against` it.

    A denial is against an edge unless it denies the opposite, or what the object does to the
    subject. Where there is no edge, every denial is against the pair.
    """
    wanted = pl.DataFrame(
        [
            (x, y, *ends, edge and edge.predicate, edge.sign if edge else 0)
            for (x, y), edge in edges.items()
            for ends in ([(edge.subject, edge.object)] if edge else [(x, y), (y, x)])
        ],
        dict.fromkeys(("x", "y", *ENDS), pl.Int32) | {"stated": pl.String, "way": pl.Int8},
        orient="row",
    )
    is_opposite = pl.col("sign") * pl.col("way") < 0
    return (
        literature.corpus.claims.filter(pl.col("subject").is_in(wanted["subject"].implode()))
        .join(wanted, on=ENDS)
        .with_columns(against=pl.col("negated") != is_opposite)
        .filter(pl.col("against") | (pl.col("predicate") == pl.col("stated")))
    )


def co_mentions(
    literature: Literature, texts: Texts, support: dict[Pair, Integers]
) -> dict[Pair, list[Quote]]:
    """For each pair, the sentences in which its concepts come closest, among the fewest others.

    A document that has them in different sentences gives both. A mention with no place in the
    text, such as a MeSH heading, gives the title.
    """
    closest = _closest(literature, support).explode("sentence")
    place = pl.col("sentences").list.get(pl.col("sentence"), null_on_oob=True)
    start, end = place.struct["start"], place.struct["end"]
    rows = (
        closest.hstack(texts.of_documents(literature.documents["id"].gather(closest["document"])))
        .with_columns(sentence=pl.coalesce(pl.col("text").str.slice(start, end - start), "title"))
        .unique(["x", "y", "document", "sentence"], maintain_order=True)
        .with_columns(hedged=False, negated=False, predicate=None)
        .with_columns(subject=pl.lit(None, pl.Int32), object=pl.lit(None, pl.Int32))
        .pipe(_cited, literature, claim=False)
    )
    quotes: dict[Pair, list[Quote]] = {pair: [] for pair in support}
    for x, y, evidence in rows.select("x", "y", "evidence").iter_rows():
        quotes[x, y].append(evidence)
    return quotes


def _cited(rows: pl.DataFrame, literature: Literature, claim: bool) -> pl.DataFrame:
    source = literature.documents[rows["document"]].select("year", "layer", document="id")
    ends = (literature.concepts["id"].gather(rows[end]).alias(end) for end in ENDS)
    cited = rows.with_columns(*source, *ends, claim=claim)
    return rows.with_columns(evidence=cited.select(*Quote.__annotations__).to_struct())


def _closest(literature: Literature, support: dict[Pair, Integers]) -> pl.DataFrame:
    read = [documents[-_READ:] for documents in support.values()]
    x, y = np.repeat(list(support), list(map(len, read)), axis=0).T
    document = np.concatenate(read)
    here, there = (literature.places(document, concept, _PLACES).lazy() for concept in (x, y))
    gap = pl.max_horizontal("start", "start_right") - pl.min_horizontal("end", "end_right")
    return (
        pl.LazyFrame({"x": x, "y": y, "document": document})
        .with_row_index()
        .join(here.join(there, on="index"), on="index")
        .join(literature.crowds(document).lazy(), on=["document", "sentence"], how="left")
        .sort(
            pl.col("sentence").is_null().cast(pl.Int8) + pl.col("sentence_right").is_null(),
            # A name inside the other's name says nothing about the two.
            (gap < 0).fill_null(False),
            (pl.col("sentence") - pl.col("sentence_right")).abs(),
            # Two names are never closer than in a list, which says least about them.
            pl.col("crowd").clip(lower_bound=_CROWD),
            gap,
            "document",
            "sentence",
            "sentence_right",
        )
        .unique("index", keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("x", "y") < DOCUMENTS)
        .select(
            "x", "y", "document", sentence=pl.concat_list("sentence", "sentence_right").list.sort()
        )
        .collect()
    )
