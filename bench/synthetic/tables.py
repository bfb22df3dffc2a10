"""One shard of synthetic annotations. Each sentence reads "A verb B, filler words, C"."""

from typing import Any

import numpy as np
import polars as pl
from numpy.random import Generator

from bench.synthetic.world import Numbers, World, pick, scatter
from kg.schema import SYMMETRIC, sign
from kg.workspace.tables import STORED

# A real abstract's counts. Its sentences draw, with repeats, on a pool of concepts.
SENTENCES, HEADINGS, POOL_A_SENTENCE = 11, 9, 2.2
# The shares of sentences that state a claim, state an event, and repeat the title's A and B.
CLAIMING, EVENTFUL, RESTATING = 0.85, 0.4, 0.3
LAST_YEAR = 2025

LAYERS = {"articles": 90, "trials": 7, "social": 3}
KINDS = {"Journal Article": 80, "Review": 12, "Randomized Controlled Trial": 8}
PREDICATES = {
    **{"PROCESS_OF": 20, "ASSOCIATED_WITH": 16, "TREATS": 9, "PART_OF": 8, "CAUSES": 8},
    **{"LOCATION_OF": 7, "AFFECTS": 6, "ISA": 6, "INTERACTS_WITH": 3, "DIAGNOSES": 3},
    **{"COEXISTS_WITH": 3, "INHIBITS": 3, "STIMULATES": 2, "AUGMENTS": 2, "DISRUPTS": 2},
    **{"PREDISPOSES": 1, "PREVENTS": 1},
}
EVENTS = {
    **{"Planned_process": 25, "Positive_regulation": 20, "Negative_regulation": 15},
    **{"Mutation": 12, "Gene_expression": 10, "Regulation": 8, "Binding": 5, "Localization": 5},
}
SLOTS = "abc"


def tabulate(world: World, numbers: Numbers, random: Generator) -> dict[str, pl.DataFrame]:
    count = len(numbers)
    topics = world.topics.draw(count, random)
    lengths = 1 + random.negative_binomial(6, 6 / (5 + SENTENCES), count)
    owners = np.repeat(np.arange(count), lengths)
    indexed = np.repeat(np.arange(count), random.poisson(HEADINGS, count))

    pools = (2 + POOL_A_SENTENCE * lengths).astype(np.int64)
    pooled = world.concepts(np.repeat(topics, pools), random)
    ranks, pooled = np.unique(pooled, return_inverse=True)
    concepts = world.describe(ranks)

    def from_pool(documents: Numbers, bias: float) -> Numbers:
        """The greater the bias, the more a document repeats its first few concepts."""
        places = (pools[documents] * random.random(len(documents)) ** bias).astype(np.int64)
        return np.asarray(pooled[(np.cumsum(pools) - pools)[documents] + places])

    documents = _documents(numbers, topics, random)
    titles = np.searchsorted(owners, owners)
    stated = np.where(random.random(len(owners)) < RESTATING, titles, np.arange(len(owners)))
    slots = {slot: from_pool(owners, 2)[stated] for slot in "ab"} | {"c": from_pool(owners, 1)}
    sentences = _sentences(
        pl.DataFrame({"document": documents["id"].gather(owners)}).with_columns(
            *(concepts["id"].gather(rows).alias(slot) for slot, rows in slots.items()),
            *(concepts["name"].gather(rows).alias(f"{slot}_text") for slot, rows in slots.items()),
            # Papers mostly agree on how two concepts relate.
            predicate=pick(PREDICATES, scatter(ranks[slots["a"]] + 7 * ranks[slots["b"]])),
            filler=world.phrases.gather(random.integers(len(world.phrases), size=len(owners))),
        ),
        random,
    )
    headings = concepts.select(concept="id")[from_pool(indexed, 1)].with_columns(
        document=documents["id"].gather(indexed)
    )
    mentions = _mentions(sentences, headings)
    users = mentions.group_by(pl.col("concept").alias("id")).agg(
        documents=pl.col("document").unique(maintain_order=True)
    )
    tables = {
        "documents": documents.hstack(_texts(sentences)),
        "concepts": concepts.join(users, on="id", maintain_order="left").with_columns(
            variant=pl.lit("synthetic"), uses=pl.col("documents").list.len()
        ),
        "mentions": mentions,
        "claims": _claims(sentences),
        "events": _events(sentences),
    }
    return {name: _conformed(tables[name], schema) for name, schema in STORED.items()}


def _documents(numbers: Numbers, topics: Numbers, random: Generator) -> pl.DataFrame:
    count = len(numbers)
    # Literatures grow exponentially, some faster than others.
    ages = np.minimum(random.exponential(5 + 15 * scatter(topics)), 75).astype(np.int64)
    empty = ("sections", "headings", "conditions", "interventions", "exclusions")
    return pl.DataFrame(
        {
            "id": "SYNTHETIC:" + pl.Series(numbers).cast(pl.String).str.zfill(8),
            "year": LAST_YEAR - ages,
            "layer": pick(LAYERS, random.random(count)),
            "journal": "Synthetic journal " + pl.Series(topics).cast(pl.String),
            "publication_types": pick(KINDS, random.random(count)).str.split("|"),
            "retracted": random.random(count) < 0.001,
        }
    ).with_columns(
        fingerprint="id", **{name: pl.lit([], STORED["documents"][name]) for name in empty}
    )


def _sentences(parts: pl.DataFrame, random: Generator) -> pl.DataFrame:
    """Adds the text, the place of each part in the document, and what the sentence states."""

    def chance(share: float) -> Any:
        return random.random(parts.height) < share

    def after(*columns: str) -> pl.Expr:
        return pl.col("start") + sum(pl.col(name).str.len_chars() + 1 for name in columns)

    width = pl.col("sentence").str.len_chars() + 1
    order = ("a_text", "cue", "b_text", "filler", "c_text")
    return (
        parts.with_columns(cue=pl.col("predicate").str.to_lowercase().str.replace("_", " "))
        .with_columns(sentence=pl.concat_str(order, separator=" ") + ".")
        .with_columns(
            number=pl.int_range(pl.len()).over("document"),
            start=width.cum_sum().over("document") - width,
        )
        .with_columns(
            a_start="start",
            cue_start=after("a_text"),
            b_start=after(*order[:2]),
            c_start=after(*order[:4]),
            end=pl.col("start") + width - 1,
            **{
                f"{slot}_entity": pl.format("T{}", 3 * pl.col("number") + place)
                for place, slot in enumerate(SLOTS, 1)
            },
            claiming=chance(CLAIMING),
            eventful=chance(EVENTFUL),
            nested=chance(0.15),
            type=pick(EVENTS, random.random(parts.height)),
            negated=chance(0.02),
            hedged=chance(0.08),
            confidence=random.uniform(0.5, 1, parts.height).round(3),
        )
        .with_columns(event=pl.when("eventful").then(_numbered("E", "eventful")))
    )


def _texts(sentences: pl.DataFrame) -> pl.DataFrame:
    grouped = sentences.group_by("document", maintain_order=True).agg(
        title=pl.first("sentence"), text="sentence", sentences=pl.struct("start", "end")
    )
    return grouped.with_columns(pl.col("text").list.join(" "))


def _mentions(sentences: pl.DataFrame, headings: pl.DataFrame) -> pl.DataFrame:
    written = [
        sentences.select(
            "document",
            concept=slot,
            role=pl.lit("text"),
            sentence="number",
            start=f"{slot}_start",
            end=pl.col(f"{slot}_start") + pl.col(f"{slot}_text").str.len_chars(),
            entity=f"{slot}_entity",
            text=f"{slot}_text",
        )
        for slot in SLOTS
    ]
    listed = headings.filter(~pl.col("concept").str.starts_with("litbridge:"))
    listed = listed.unique(maintain_order=True).with_columns(role=pl.lit("heading"))
    mentions = pl.concat([*written, listed], how="diagonal").with_columns(negated=False)
    return mentions.sort("document", "start", nulls_last=True, maintain_order=True)


def _claims(sentences: pl.DataFrame) -> pl.DataFrame:
    turned = pl.col("predicate").is_in(SYMMETRIC) & (pl.col("a") > pl.col("b"))
    ends = {
        f"{end}{suffix}": pl.when(turned).then(f"{other}{suffix}").otherwise(f"{slot}{suffix}")
        for end, slot, other in (("subject", "a", "b"), ("object", "b", "a"))
        for suffix in ("", "_entity")
    }
    return sentences.filter("claiming", pl.col("a") != pl.col("b")).with_columns(
        id=_numbered("C", "claiming"),
        sign=pl.col("predicate").replace_strict({name: sign(name) for name in PREDICATES}),
        source=pl.lit("synthetic"),
        event=pl.when("nested").then("event"),
        **ends,
    )


def _events(sentences: pl.DataFrame) -> pl.DataFrame:
    """A nested event is caused by A and acts on the document's event before it."""
    inner = pl.when("nested").then(pl.col("event").shift().over("document"))
    theme = pl.struct(
        role=pl.lit("Theme"),
        concept=pl.when(inner.is_null()).then("b"),
        event=inner,
        entity=pl.when(inner.is_null()).then("b_entity"),
    )
    cause = pl.struct(
        role=pl.lit("Cause"), concept="a", event=pl.lit(None, pl.String), entity="a_entity"
    )
    return sentences.filter("eventful").with_columns(
        id="event",
        trigger="cue",
        start="cue_start",
        end=pl.col("b_start") - 1,
        arguments=pl.concat_list(theme, cause).list.head(1 + pl.col("nested").cast(pl.Int64)),
    )


def _numbered(letter: str, counted: str) -> pl.Expr:
    return pl.format(f"{{}}#{letter}{{}}", "document", pl.col(counted).cum_sum().over("document"))


def _conformed(table: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """The schema's columns. Those that the table lacks are null."""
    return table.select(
        (pl.col(name) if name in table.columns else pl.lit(None)).cast(kind).alias(name)
        for name, kind in schema.items()
    )
