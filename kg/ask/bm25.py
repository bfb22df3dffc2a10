"""Search: BM25 over a document's words and concepts, so that a synonym finds it too."""

from pathlib import Path
from typing import cast

import polars as pl

from kg.ask import scope, terms
from kg.ask.results import Hit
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
_BATCH = 20_000  # documents whose words are in memory at once


def search(
    snapshot: Snapshot,
    text: str,
    *,
    top: int = 20,
    before: int | None = None,
    layer: str | None = None,
) -> list[Hit]:
    """The documents that best match the words of `text` and the concepts that it names."""
    end = scope.limit(top)
    if not text.strip():
        raise LitbridgeError("The search is empty. Give some words, or a concept's name.")
    extracted = snapshot.extracted
    index = extracted.derived("search-1", lambda folder: _build(extracted, folder))
    lengths = pl.scan_parquet(index / "lengths.parquet", glob=False)
    listed = snapshot.documents.select("id", "title", "year", "layer", "retracted")
    indexed = extracted.remember("searchable", listed.join(lengths, on="id").collect)
    documents = scope.chosen(indexed.lazy(), before, layer).collect()
    words, names = _read(snapshot, text, before)
    wanted = {*words, *names.values()}
    # The index knows nothing of corrections, so the concepts that they touch are counted afresh.
    stale = wanted.intersection(scope.relinked(snapshot))
    stored = pl.scan_parquet(sorted(index.glob("postings-*.parquet")), glob=False)
    parts = [stored.filter(pl.col("term").is_in(wanted - stale))]
    if stale:
        mentions = snapshot.mentions.filter(pl.col("concept").is_in(stale))
        parts.append(_counted(_concepts(mentions, documents)))
    postings = pl.concat(parts).collect().join(documents.select("row", "length"), on="row")
    meant = [id for name, id in names.items() if not _is_ordinary(name, id, postings)]

    holders = pl.len().over("term")
    rarity = (1 + (documents.height - holders + 0.5) / (holders + 0.5)).log()
    damping = _K1 * (1 - _B + _B * pl.col("length") / (documents["length"].mean() or 1))
    hits = (
        postings.filter(pl.col("term").is_in([*words, *meant]))
        .with_columns(score=rarity * pl.col("count") * (_K1 + 1) / (pl.col("count") + damping))
        .group_by("row")
        .agg(pl.col("score").sort().sum().round(4))
        .join(documents, on="row")
        .sort(-pl.col("score"), "id")[:end]
    )
    return cast(list[Hit], hits.select(*Hit.__annotations__).to_dicts())


def _words(text: pl.Expr) -> pl.Expr:
    # The "s" of a possessive stays with its word, where folding drops it.
    return text.str.normalize("NFKC").str.extract_all(r"\w+(?:['’]s\b)?")


def _read(snapshot: Snapshot, text: str, before: int | None) -> tuple[list[str], dict[str, str]]:
    """A query's words, and the concepts of its leftmost-longest names."""
    if concept := terms.identify(snapshot, text):
        return [], {text: concept}
    words: list[str] = pl.select(_words(pl.lit(text))).item().to_list()
    phrases = {
        (start, end): " ".join(words[start:end])
        for start in range(len(words))
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1)
    }
    meanings = terms.meanings(snapshot, phrases.values(), before)
    names, done = {}, 0
    for (start, end), phrase in phrases.items():
        if start >= done and phrase in meanings and not _is_empty(phrase):
            names[phrase], done = meanings[phrase], end
    return [fold(word) for word in [w for w in words if not _is_empty(w)] or words], names


def _is_empty(word: str) -> bool:
    """In capitals it may be a symbol, as the gene WAS is."""
    is_symbol = word.isupper() and word not in ("A", "AND", "OR", "NOT")
    return word.lower() in _FUNCTION_WORDS and not is_symbol


def _is_ordinary(name: str, concept: str, postings: pl.DataFrame) -> bool:
    """Whether most documents with this word lack the concept: "rest" is seldom the gene REST."""
    with_word = set(postings.filter(term=fold(name))["row"])
    return len(with_word.intersection(postings.filter(term=concept)["row"])) < len(with_word) / 2


def _build(snapshot: Snapshot, folder: Path) -> None:
    """Write each term's count in each document, sorted so that a query reads few row groups."""
    folder.mkdir()
    documents = snapshot.documents.select("id", "text").with_row_index("row").collect()
    lengths = [documents.clear().select("row", "id", length=pl.lit(0, pl.UInt32))]

    def write(name: str, occurrences: pl.LazyFrame) -> None:
        _counted(occurrences).sort("term", "row").sink_parquet(folder / f"postings-{name}.parquet")

    for number, batch in enumerate(documents.iter_slices(_BATCH)):
        split = batch.select("row", "id", term=_words(pl.col("text")))
        lengths.append(split.select("row", "id", length=pl.col("term").list.len()))
        words = split.select("row", "term").explode("term")
        folded = {word: fold(word) for word in words["term"].drop_nulls().unique()}
        write(str(number), words.lazy().with_columns(pl.col("term").replace(folded)))
    write("concepts", _concepts(snapshot.mentions, documents))
    pl.concat(lengths).write_parquet(folder / "lengths.parquet")


def _concepts(mentions: pl.LazyFrame, documents: pl.DataFrame) -> pl.LazyFrame:
    """Denied mentions are included: a reader who looks for a concept wants those papers too."""
    rows = documents.lazy().select("row", document="id")
    return mentions.join(rows, on="document").select("row", term="concept")


def _counted(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    return occurrences.drop_nulls().group_by("term", "row").len("count")
