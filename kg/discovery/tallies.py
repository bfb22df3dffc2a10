"""The matrices that are counted straight from a corpus's mentions and names."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.discovery.arrays import matrix, refilled, rows_of
from kg.discovery.corpus import Corpus

_STEM = 6  # letters of a word

BothWays = tuple[sparse.csr_array, sparse.csr_array]  # a matrix and its transpose


def salience(corpus: Corpus) -> BothWays:
    """From 1/3 for one passing mention towards 1. A title or an index counts for several."""
    sentence = pl.col("sentence")
    weight = pl.when((sentence == 0) | pl.col("listed")).then(4).otherwise(1 + sentence.is_null())
    document, concept, weights = corpus.mentions.select("document", "concept", weight=weight)
    counts = matrix(document, concept, (corpus.documents.height, corpus.concepts.height), weights)
    cells = refilled(counts, counts.data / (counts.data + 2))
    return cells, cells.T.tocsr()


def sentences(corpus: Corpus) -> BothWays:
    placed = corpus.mentions.select("document", "concept", "sentence").drop_nulls()
    document, concept, sentence = (column.to_numpy() for column in placed)
    lengths = np.zeros(corpus.documents.height, sentence.dtype)
    np.maximum.at(lengths, document, sentence + 1)
    numbers = (np.cumsum(lengths) - lengths)[document] + sentence
    names = matrix(numbers, concept, (lengths.sum(), corpus.concepts.height)).sign()
    return names.T.tocsr(), names


def words(names: pl.Series) -> sparse.csr_array:
    words = names.str.to_lowercase().str.extract_all("[a-z]{3,}").to_frame("word").with_row_index()
    stem = pl.col("word").str.head(_STEM).rank("dense") - 1
    concept, word = words.explode("word").drop_nulls().select("index", stem)
    cells = matrix(concept, word, (len(names), word.n_unique()))
    weights = np.log((len(names) + 1) / np.bincount(cells.indices))[cells.indices]
    rows = rows_of(cells)
    return refilled(cells, weights / np.sqrt(np.bincount(rows, weights**2))[rows])
