"""From what a user types to a concept of the graph."""

from collections.abc import Iterable

import polars as pl

from kg.ask import scope, senses, usage
from kg.ask.names import curies, names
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
    return senses.choose(snapshot, set(terms), before)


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
    known = in_vocabulary(snapshot, term)
    if known and scope.concepts(snapshot, [known[0]["id"]]):
        return f"No concept is called {term!r}. For {known[0]['name']}, give {known[0]['id']}."
    if known:
        meant = f"{known[0]['name']} ({known[0]['id']})"
        cause = f"{term!r} is {meant}, but no document in this graph mentions it."
    else:
        cause = f"No concept is called {term!r}."
    if fold(term) and (near := suggest(snapshot, term, top=_SUGGESTIONS)):
        return f"{cause} Did you mean {', '.join(repr(concept['name']) for concept in near)}?"
    return f"{cause} {'Add papers about it' if known else 'Try another name, or a CURIE'}."
