"""From a workspace's tables to the nodes and relationships that both stores hold."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from kg.stores.layout import NODES, RELATIONSHIPS, Link
from kg.vocabulary import Lexicon

if TYPE_CHECKING:
    from kg.workspace import Snapshot

# A suggestion counts for this share of an assertion.
_HEDGED_WEIGHT = 0.5

# A document has one MENTIONS for each concept, with the first of these roles that applies.
_ROLES = pl.Enum(["condition", "intervention", "text", "heading"])


class Projection(NamedTuple):
    """A frame for each label and each link. A link's rows name their ends in `start` and `end`."""

    nodes: dict[str, pl.LazyFrame]
    relationships: dict[Link, pl.LazyFrame]


def project(snapshot: "Snapshot") -> Projection:
    """The graph that `kg.stores.layout` describes. No relationship has a missing end."""
    # Frames that several tables need are computed once.
    concepts = snapshot.concepts.collect()
    # As in discovery, a retracted paper is no evidence. Its claims stay, as a record of it.
    witnesses = snapshot.documents.filter(~pl.col("retracted"))
    mentions = _mentions(snapshot.mentions, witnesses).collect().lazy()
    typed = edges(snapshot.claims, witnesses).collect()
    claims = snapshot.claims
    sources = {
        "Concept": _concepts(concepts.lazy(), mentions, snapshot.documents).collect().lazy(),
        "Document": snapshot.documents,
        "Claim": claims,
        "Event": snapshot.events,
    }
    nodes = {
        label: sources[label].select(*properties).cast(pl.Schema(properties))
        for label, properties in NODES.items()
    }

    arguments = snapshot.events.select("id", "arguments").explode("arguments").unnest("arguments")
    arguments = arguments.select("id", "role", "concept", "event").unique()
    # The rows of each link that is not a predicate, and the columns that hold its ends.
    structure = {
        Link("Document", "MENTIONS", "Concept"): (mentions, "document", "concept"),
        Link("Concept", "BROADER", "Concept"): (
            _broader(concepts, snapshot.lexicon),
            "id",
            "ancestor",
        ),
        Link("Claim", "SUBJECT", "Concept"): (claims, "id", "subject"),
        Link("Claim", "OBJECT", "Concept"): (claims, "id", "object"),
        Link("Claim", "FROM_EVENT", "Event"): (claims, "id", "event"),
        Link("Claim", "STATED_IN", "Document"): (claims, "id", "document"),
        Link("Event", "STATED_IN", "Document"): (snapshot.events, "id", "document"),
        Link("Event", "ARGUMENT", "Concept"): (arguments, "id", "concept"),
        Link("Event", "ARGUMENT", "Event"): (arguments, "id", "event"),
    }
    relationships = {}
    for link, properties in RELATIONSHIPS.items():
        if link in structure:
            rows, start, end = structure[link]
        else:
            rows, start, end = typed.filter(predicate=link.type).lazy(), "subject", "object"
        relationships[link] = (
            rows.select(pl.col(start).alias("start"), pl.col(end).alias("end"), *properties)
            .cast(pl.Schema(properties))
            .join(nodes[link.start], left_on="start", right_on="id", how="semi")
            .join(nodes[link.end], left_on="end", right_on="id", how="semi")
        )
    return Projection(nodes, relationships)


def edges(claims: pl.LazyFrame, documents: pl.LazyFrame) -> pl.LazyFrame:
    """One row for each subject, predicate and object that a document asserts or suggests.

    Only claims from `documents` count, and each document counts once, by its best claim. The
    confidence is the chance that at least one document was read correctly.
    """
    triple = ["subject", "predicate", "object"]
    stated = ~pl.col("negated")
    weight = pl.when("hedged").then(_HEDGED_WEIGHT).otherwise(1.0)
    by_document = (
        claims.group_by(*triple, "document")
        .agg(
            states=stated.any(),
            asserts=(stated & ~pl.col("hedged")).any(),
            denies=pl.col("negated").any(),
            sign=(pl.col("sign").cast(pl.Int64) * stated).sum().sign(),
            confidence=(pl.col("confidence") * weight * stated).max(),
        )
        .join(documents.select("year", "layer", document="id"), on="document")
    )
    states = pl.col("states")
    return (
        by_document.group_by(triple)
        .agg(
            sign=pl.col("sign").sum().sign(),
            support=pl.col("asserts").sum().cast(pl.Int64),
            hedged=(states & ~pl.col("asserts")).sum().cast(pl.Int64),
            denied=pl.col("denies").sum().cast(pl.Int64),
            # Sorted, because a product of floats depends on their order.
            confidence=(1 - (1 - pl.col("confidence")).sort().product()).round(4),
            documents=pl.col("document").filter(states).sort(),
            first_year=pl.col("year").filter(states).min(),
            last_year=pl.col("year").filter(states).max(),
            layers=pl.col("layer").filter(states).unique().sort(),
        )
        .filter(pl.col("support") + pl.col("hedged") > 0)
    )


def _broader(concepts: pl.DataFrame, lexicon: Lexicon) -> pl.LazyFrame:
    """Each concept's nearest ancestors in the graph, so that a path up never ends at a gap."""
    held = set(concepts["id"])

    def nearest(parents: Sequence[str]) -> set[str]:
        found, waiting = set(parents), list(parents)
        while waiting:
            parent = waiting.pop()
            if parent not in held and (absent := lexicon.concept(parent)):
                waiting += set(absent.parents) - found
                found.update(absent.parents)
        return found & held

    pairs = [
        (concept, ancestor)
        for concept, parents in concepts.select("id", "parents").iter_rows()
        for ancestor in nearest(parents) - {concept}
    ]
    return pl.LazyFrame(pairs, {"id": pl.String, "ancestor": pl.String}, orient="row")


def _mentions(mentions: pl.LazyFrame, documents: pl.LazyFrame) -> pl.LazyFrame:
    return (
        mentions.filter(~pl.col("negated"))
        .join(documents, left_on="document", right_on="id", how="semi")
        .group_by("document", "concept")
        .agg(count=pl.len(), role=pl.col("role").cast(_ROLES).min())
    )


def _concepts(
    concepts: pl.LazyFrame, mentions: pl.LazyFrame, documents: pl.LazyFrame
) -> pl.LazyFrame:
    usage = (
        mentions.join(documents.select("year", document="id"), on="document")
        .group_by(id="concept")
        .agg(documents=pl.len(), first_year=pl.col("year").min())
    )
    return concepts.join(usage, on="id", how="left").with_columns(pl.col("documents").fill_null(0))
