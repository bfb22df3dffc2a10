"""From what a user types to a concept of the graph."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl
from rapidfuzz import fuzz, process

from kg.ask import scope
from kg.ask.results import Concept, Suggestion
from kg.errors import LitbridgeError
from kg.vocabulary import default_lexicon
from kg.vocabulary.names import fold
from kg.workspace import Snapshot

# Scores out of 100: the least for a misspelling, what a name gets for holding the text, and how
# far behind the best a suggestion may be.
_NEAR = 72
_HOLDS = 88
_BEHIND = 13
_SUGGESTIONS = 5

_NAME = pl.Schema({"key": pl.String(), "id": pl.String(), "own": pl.Boolean()})


def linked(ids: pl.Expr) -> pl.Expr:
    """Whether a vocabulary names the concept, and not just the text that it was found in."""
    return ~ids.str.starts_with("litbridge:")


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
    key = curie.strip().lower()
    known = default_lexicon().concept(curie.strip())
    is_id = pl.col("id").str.to_lowercase().is_in([key, known.id.lower() if known else key])
    is_xref = pl.col("xrefs").list.eval(pl.element().str.to_lowercase()).list.contains(key)
    found = snapshot.concepts.filter(is_id | is_xref).sort(~is_id, "id").select("id").collect()
    return next(iter(found["id"]), None)


def meanings(snapshot: Snapshot, names: Iterable[str], before: int | None) -> dict[str, str]:
    """The id of a concept for each of the names that the graph holds.

    Of several concepts, the one whose own name it is wins, and then the one that most documents
    mention. One that only later documents mention comes last.
    """
    keys = {name: fold(name) for name in names}
    senses = [
        (key, s.concept, False) for n, key in keys.items() for s in default_lexicon().lookup(n)
    ]
    candidates = pl.concat(
        [
            _names(snapshot).filter(pl.col("key").is_in(list(keys.values()))).select(_NAME.names()),
            pl.LazyFrame(senses, _NAME, orient="row").join(snapshot.concepts, on="id", how="semi"),
        ]
    ).collect()
    if candidates.unique(["key", "id"])["key"].is_duplicated().any():
        counts = _counts(snapshot, before, pl.col("concept").is_in(candidates["id"].to_list()))
        candidates = candidates.join(counts.collect(), on="id", how="left").sort(
            pl.col("documents").is_null(), ~pl.col("own"), -pl.col("documents"), "id"
        )
    best = dict(candidates.unique("key", keep="first").select("key", "id").rows())
    return {name: best[key] for name, key in keys.items() if key in best}


def suggest(snapshot: Snapshot, text: str, *, top: int = 10) -> list[Suggestion]:
    """The graph's concepts with a name like `text`. With no text, the most mentioned ones."""
    names = _names(snapshot).collect()
    key = fold(text)
    spelling = process.cdist([key], names["key"].to_list(), scorer=fuzz.ratio, score_cutoff=_NEAR)
    begins_a_word = (" " + pl.col("key")).str.contains(f" {key}", literal=True)
    best = (
        names.with_columns(score=pl.max_horizontal(pl.Series(spelling[0]), begins_a_word * _HOLDS))
        .filter(pl.col("score") > (pl.max("score") - _BEHIND).clip(lower_bound=0))
        .sort(-pl.col("score"), -pl.col("documents"), "id")
        .unique("id", keep="first", maintain_order=True)
        .select("id", "documents")[: scope.limit(top)]
    )
    concepts = scope.concepts(snapshot, best["id"].to_list())
    return [{**concepts[id], "documents": documents} for id, documents in best.rows()]


def _why_not(snapshot: Snapshot, term: str) -> str:
    if not term.strip():
        return "The term is empty. Give a concept's name, synonym or CURIE."
    lexicon = default_lexicon()
    senses = lexicon.lookup(term)
    known = lexicon.concept(senses[0].concept if senses else term.strip())
    if known:
        cause = f"{term!r} is {known.name} ({known.id}), but no document in this graph mentions it."
    else:
        cause = f"No concept is called {term!r}."
    if fold(term) and (near := suggest(snapshot, term, top=_SUGGESTIONS)):
        return f"{cause} Did you mean {', '.join(repr(concept['name']) for concept in near)}?"
    return f"{cause} {'Add papers about it' if known else 'Try another name, or a CURIE'}."


def _counts(snapshot: Snapshot, before: int | None, *where: pl.Expr) -> pl.LazyFrame:
    mentions = scope.mentions(snapshot, scope.documents(snapshot, before)).filter(True, *where)
    return mentions.group_by(id="concept").agg(
        documents=pl.col("document").n_unique().cast(pl.Int64)
    )


def _names(snapshot: Snapshot) -> pl.LazyFrame:
    """Every folded name of the graph's concepts. `own` marks a vocabulary's name for a concept."""

    def build(path: Path) -> None:
        concepts = snapshot.concepts.select(
            "id", "name", "synonyms", linked(pl.col("id")).alias("linked")
        )
        rows = [
            (key, id, is_linked and key == fold(name))
            for id, name, synonyms, is_linked in concepts.collect().iter_rows()
            for key in {fold(spelling) for spelling in (name, *synonyms)} - {""}
        ]
        names = pl.LazyFrame(rows, _NAME, orient="row")
        counted = names.join(_counts(snapshot, None), on="id", how="left").fill_null(0)
        counted.sort("key", "id").sink_parquet(path)

    return pl.scan_parquet(snapshot.derived("names-1.parquet", build), glob=False)
