"""How much a graph holds."""

from typing import TypedDict

import polars as pl

from kg.workspace.snapshot import Snapshot


class Status(TypedDict):
    """`layers` counts the documents of each layer; `models` and `vocabularies` made the shards."""

    documents: int
    concepts: int
    claims: int
    events: int
    layers: dict[str, int]
    first_year: int | None
    last_year: int | None
    models: list[str]
    vocabularies: list[str]
    imports: list[str]


def status(snapshot: Snapshot) -> Status:
    layers = dict(snapshot.documents.group_by("layer").len().sort("layer").collect().rows())
    years = snapshot.documents.select(first=pl.min("year"), last=pl.max("year")).collect()
    extracted = [shard for shard in snapshot.shards if not shard.source]
    return Status(
        documents=sum(layers.values()),
        concepts=_count(snapshot.concepts),
        claims=_count(snapshot.claims),
        events=_count(snapshot.events),
        layers=layers,
        first_year=years["first"].item(),
        last_year=years["last"].item(),
        models=sorted({shard.model for shard in extracted}),
        vocabularies=sorted({shard.vocabulary for shard in extracted}),
        imports=sorted({shard.source for shard in snapshot.shards if shard.source}),
    )


def _count(rows: pl.LazyFrame) -> int:
    return int(rows.select(pl.len()).collect().item())
