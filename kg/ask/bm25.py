"""Search: BM25 over a document's words and concepts, so that a synonym finds it too."""

from typing import cast

import polars as pl

from kg.ask import scope, terms
from kg.ask.postings import Postings, words
from kg.ask.results import Hit, Hits
from kg.errors import LitbridgeError
from kg.vocabulary.names import fold
from kg.workspace import Snapshot

_K1 = 1.2
_B = 0.75
_LONGEST_NAME = 8  # words
# Nearly every document has these, so they would make it a result.
_FUNCTION_WORDS = frozenset(
    "a about after an and are as at be between by can do does for from has have how in into is it "
    "its not of on or than that the their this to was were what when which who why with".split()
)


def search(
    snapshot: Snapshot,
    text: str,
    *,
    top: int = 20,
    before: int | None = None,
    layer: str | None = None,
) -> Hits:
    """The documents that best match the words of `text` and the concepts that it names."""
    end = scope.limit(top)
    found = matching(snapshot, text, before, layer)
    best = found.sort(-pl.col("score"), "id")[:end]
    titles = scope.of_documents(snapshot.documents, best["id"], "id").select("id", "title")
    hits = best.join(titles.collect(), on="id", maintain_order="left").select(*Hit.__annotations__)
    return Hits(cast(list[Hit], hits.to_dicts()), found.height)


def matching(
    snapshot: Snapshot, text: str, before: int | None = None, layer: str | None = None
) -> pl.DataFrame:
    """The `id` and `score` of every document that a search finds, in no order."""
    if not text.strip():
        raise LitbridgeError("The search is empty. Give some words, or a concept's name.")
    index = Postings(snapshot)
    documents = scope.chosen(index.documents.lazy(), before, layer).collect()
    keys, names = _read(snapshot, text, before)
    postings = index.of({*keys, *names.values()}).join(documents["row", "length"], on="row")
    meant = [id for name, id in names.items() if not _is_ordinary(name, id, postings)]

    holders = pl.len().over("term")
    rarity = (1 + (documents.height - holders + 0.5) / (holders + 0.5)).log()
    damping = _K1 * (1 - _B + _B * pl.col("length") / (documents["length"].mean() or 1))
    score = rarity * pl.col("count") * (_K1 + 1) / (pl.col("count") + damping)
    return (
        postings.filter(pl.col("term").is_in([*keys, *meant]))
        # A sum of decimals, unlike one of floats, does not depend on their order.
        .with_columns(score=score.cast(pl.Decimal(scale=9)))
        .group_by("row")
        .agg(pl.sum("score").cast(pl.Float64).round(4))
        .join(documents, on="row")
    )


def _read(snapshot: Snapshot, text: str, before: int | None) -> tuple[list[str], dict[str, str]]:
    """A query's folded words, and the concepts of its leftmost-longest names."""
    if concept := terms.identify(snapshot, text):
        return [], {text: concept}
    typed: list[str] = pl.select(words(pl.lit(text))).item().to_list()
    phrases = {
        (start, end): " ".join(typed[start:end])
        for start in range(len(typed))
        for end in range(min(start + _LONGEST_NAME, len(typed)), start, -1)
    }
    meanings = terms.meanings(snapshot, phrases.values(), before)
    names, done = {}, 0
    for (start, end), phrase in phrases.items():
        if start >= done and phrase in meanings and not _is_empty(phrase):
            names[phrase], done = meanings[phrase], end
    return [fold(word) for word in [w for w in typed if not _is_empty(w)] or typed], names


def _is_empty(word: str) -> bool:
    """In capitals it may be a symbol, as the gene WAS is."""
    is_symbol = word.isupper() and word not in ("A", "AND", "OR", "NOT")
    return word.lower() in _FUNCTION_WORDS and not is_symbol


def _is_ordinary(name: str, concept: str, postings: pl.DataFrame) -> bool:
    """Whether most documents with this word lack the concept: "rest" is seldom the gene REST."""
    with_word, with_concept = (postings.filter(term=term)["row"] for term in (fold(name), concept))
    return bool(with_word.is_in(with_concept.implode()).sum() < len(with_word) / 2)
