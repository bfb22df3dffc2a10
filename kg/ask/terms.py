"""From what a user types to a concept of the graph."""

import re
from collections.abc import Iterable

import polars as pl

from kg.ask import scope, usage
from kg.ask.names import NAME, curies, linked, names
from kg.ask.results import Concept, Match
from kg.errors import LitbridgeError
from kg.vocabulary.names import fold
from kg.workspace import Snapshot

# Scores out of 100: the least for a misspelling, what a name gets for holding the text, how far
# behind the best a suggestion may be, and what a concept gains for ten times the documents.
_NEAR = 72
_HOLDS = 88
_BEHIND = 13
_POPULAR = 4
_SUGGESTIONS = 5
# Words that add nothing to the name of a disease.
_HEADS = ("disease", "syndrome", "phenomenon")
_OWNER = re.compile(r"\w+(?=['’])")


def resolve(snapshot: Snapshot, term: str, *, before: int | None = None) -> Concept:
    """The concept that a name, synonym, CURIE or cross-reference stands for in this graph."""
    found = identify(snapshot, term) or meanings(snapshot, [term], before).get(term)
    if found is None:
        raise LitbridgeError(_why_not(snapshot, term))
    return scope.concepts(snapshot, [found])[found]


def identify(snapshot: Snapshot, curie: str) -> str | None:
    """The id of the graph's concept that has this CURIE, as its id or as a cross-reference."""
    if ":" not in curie:
        return None
    if scope.concepts(snapshot, [curie]):
        return curie
    key = curie.strip().lower()
    known = snapshot.lexicon.concept(curie.strip())
    is_known = pl.col("own") & (pl.col("id") == (known.id if known else ""))
    found = curies(snapshot).filter((pl.col("key") == key) | is_known).sort(~pl.col("own"), "id")
    return next(iter(found["id"]), None)


def meanings(snapshot: Snapshot, terms: Iterable[str], before: int | None) -> dict[str, str]:
    """The id of a concept for each of the names that the graph holds.

    Of several concepts, the one whose own name it is wins, then the one that most documents call
    so, and then the one that most mention. One that only later documents mention comes last.
    """
    keys = {name: fold(name) for name in terms}
    candidates = _candidates(snapshot, keys)
    if candidates["key"].is_duplicated().any():
        counted = candidates.join(usage.of(snapshot, candidates["id"], before), on="id", how="left")
        outvoted, documents = _outvoted(snapshot, counted, before), pl.col("documents")
        candidates = counted.sort(documents.is_null(), ~pl.col("own"), outvoted, -documents, "id")
    best = dict(candidates.unique("key", keep="first").select("key", "id").rows())
    return {name: best[key] for name, key in keys.items() if key in best}


def suggest(
    snapshot: Snapshot, text: str, *, top: int = 10, vocabulary: bool = False
) -> list[Match]:
    """The graph's concepts with a name like `text`. With no text, the most mentioned ones.

    With `vocabulary`, concepts of just that name which the graph lacks come first.
    """
    key = fold(text)
    everything = snapshot.catalogue.select("id", key=pl.lit(""), own=False, score=1)
    alike = _alike(names(snapshot), key) if key else everything
    merit = pl.col("score") + _POPULAR * (1 + pl.col("documents")).log10()
    by_name = ~pl.col("own"), pl.col("key").str.len_chars(), "key"
    meant = meanings(snapshot, [text], None).get(text, "")
    best = (
        alike.filter(pl.col("score") > (pl.max("score") - _BEHIND).clip(lower_bound=0))
        .join(usage.of_all(snapshot), on="id", how="left")
        .fill_null(0)
        .sort(pl.col("id") != meant, pl.col("key") != key, -merit, "id", *by_name)
        .unique("id", keep="first", maintain_order=True)
        .select("id", "documents", "key")[: scope.limit(top)]
    )
    concepts = scope.concepts(snapshot, best["id"].to_list())
    known = in_vocabulary(snapshot, text) if vocabulary else []
    held = scope.concepts(snapshot, [concept["id"] for concept in known])
    found: list[Match] = [
        {**each, "documents": 0, "synonym": None} for each in known if each["id"] not in held
    ]
    for id, documents, matched in best.rows():
        synonym = None if matched in fold(concepts[id]["name"]) else matched
        found.append({**concepts[id], "documents": documents, "synonym": synonym})
    return found[: scope.limit(top)]


def in_vocabulary(snapshot: Snapshot, term: str) -> list[Concept]:
    """What a name or CURIE can mean, best first, whether or not the graph holds it."""
    ids = [sense.concept for sense in snapshot.lexicon.lookup(term)] or [term.strip()]
    known = filter(None, map(snapshot.lexicon.concept, dict.fromkeys(ids)))
    return [Concept(id=each.id, name=each.name, type=each.type) for each in known]


def _candidates(snapshot: Snapshot, keys: dict[str, str]) -> pl.DataFrame:
    """The concepts that each `key` may mean, and whether it is a `stump` of their name."""
    senses = [(key, s) for name, key in keys.items() for s in snapshot.lexicon.lookup(name)]
    held = scope.concepts(snapshot, {sense.concept for _, sense in senses})
    exact = names(snapshot).filter(pl.col("key").is_in(list(keys.values())))
    listed = [(key, sense.concept, False) for key, sense in senses if sense.concept in held]
    named = pl.concat([exact, pl.DataFrame(listed, NAME, orient="row")])

    doubtful = {(key, sense.concept) for key, sense in senses if sense.doubtful}
    sure = {key for key, sense in senses if not sense.doubtful} | {
        key
        for key, id, own in exact.filter(linked(pl.col("id"))).rows()
        if own or (key, id) not in doubtful
    }
    longer = _completed(snapshot, set(keys.values()) - sure, set(named["key"]))
    rows = pl.concat([named.with_columns(stump=False), longer.with_columns(stump=True)])
    return rows.group_by("key", "id").agg(pl.any("own", "stump"))


def _completed(snapshot: Snapshot, keys: set[str], in_use: set[str]) -> pl.DataFrame:
    """The diseases that these keys are short for, as "Raynaud" is for "Raynaud disease".

    Such a key is a person's name, or `in_use` as a name by itself. "Cerebellar" is neither.
    """

    def is_eponym(key: str, id: str) -> bool:
        concept = snapshot.lexicon.concept(id)
        spellings = " ".join((concept.name, *concept.synonyms)) if concept else ""
        return key.split()[-1] in map(fold, _OWNER.findall(spellings))

    short = {f"{key} {head}": key for key in keys for head in _HEADS}
    found = names(snapshot).filter(pl.col("key").is_in(list(short))).filter(linked(pl.col("id")))
    pairs = [(short[name], id) for name, id, _ in found.rows()]
    meant = [(key, id, False) for key, id in pairs if key in in_use or is_eponym(key, id)]
    return pl.DataFrame(meant, NAME, orient="row")


def _outvoted(snapshot: Snapshot, candidates: pl.DataFrame, before: int | None) -> pl.Series:
    """The concepts that share a synonym with another which more documents call so.

    Texts that write "DM1" mean the disease, though more of them mention the gene of that alias.
    """
    is_rival = linked(pl.col("id")) & pl.col("documents").is_not_null()
    in_dispute = (is_rival.sum() > 1).over("key") & ~(is_rival & pl.col("own")).any().over("key")
    rows = candidates.with_columns(disputed=is_rival & in_dispute)
    written = usage.by_name(snapshot, rows.filter("disputed")["id"], before)
    uses = pl.when("stump").then("documents").otherwise("uses").fill_null(0) * pl.col("disputed")
    rows = rows.join(written, on=["key", "id"], how="left", maintain_order="left")
    return rows.select(pl.col("disputed") & (uses < uses.max().over("key"))).to_series()


def _alike(table: pl.DataFrame, key: str) -> pl.DataFrame:
    """Scores for the names that hold the key, that are spelt like it, or that begin like it."""
    from rapidfuzz import fuzz, process  # A query that finds its concept does without.

    def spelt(rows: pl.DataFrame, spellings: pl.Expr) -> pl.DataFrame:
        choices = rows.select(spellings).to_series().to_list()
        scores = process.cdist([key], choices, scorer=fuzz.ratio, score_cutoff=_NEAR)[0]
        return rows.with_columns(score=pl.Series(scores, dtype=pl.Float64))

    name = pl.col("key")
    holds = name.str.starts_with(key) | name.str.contains(f" {key}", literal=True)
    as_long = name.str.len_chars().is_between(len(key) // 2, 2 * len(key))
    begun = spelt(table.filter(name.str.starts_with(key[0])), name.str.head(len(key) + 1))
    return pl.concat(
        [
            table.filter(holds).with_columns(score=pl.lit(_HOLDS, pl.Float64)),
            spelt(table.filter(as_long), name),
            begun.with_columns(pl.col("score") * _HOLDS / 100).filter(pl.col("score") >= _NEAR),
        ]
    )


def _why_not(snapshot: Snapshot, term: str) -> str:
    if not term.strip():
        return "The term is empty. Give a concept's name, synonym or CURIE."
    if known := in_vocabulary(snapshot, term):
        meant = f"{known[0]['name']} ({known[0]['id']})"
        cause = f"{term!r} is {meant}, but no document in this graph mentions it."
    else:
        cause = f"No concept is called {term!r}."
    if fold(term) and (near := suggest(snapshot, term, top=_SUGGESTIONS)):
        return f"{cause} Did you mean {', '.join(repr(concept['name']) for concept in near)}?"
    return f"{cause} {'Add papers about it' if known else 'Try another name, or a CURIE'}."
