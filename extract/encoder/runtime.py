"""The trained encoder, run as int8 ONNX on one thread."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_softmax, softmax

from extract.encoder.decoding import best_labels, best_spans, best_tree, faint_spans
from extract.encoder.inputs import Array, Sentence, Splitter, collate, laid_out
from extract.encoder.labels import ANSWERS, DEPENDENCIES, KINDS, QUESTIONS, TAGS

# onnxruntime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

VOCABULARY = "tokenizer.json"
_MOST_PAIRS = 512
_FAINTEST = 0.15
_COLUMNS = {
    question: slice(start := ANSWERS.index((question, "none")), start + len(answers))
    for question, answers in QUESTIONS.items()
}


class Node(NamedTuple):
    """A run of words, as a pair head sees it. It is told the kind of triggers and sites only."""

    first: int
    last: int
    kind: str | None = None

    def shifted(self, by: int) -> "Node":
        return Node(self.first + by, self.last + by, self.kind)

    def holds(self, other: "Node") -> bool:
        return self.first <= other.first and other.last <= self.last

    def overlaps(self, other: "Node") -> bool:
        return self.first <= other.last and other.first <= self.last

    def row(self) -> tuple[int, int, int]:
        return self.first, self.last, KINDS.index(self.kind) if self.kind else len(KINDS)


class Reading:
    """One pass over consecutive sentences, whose words are numbered on from `start`."""

    def __init__(
        self, arrays: dict[str, Array], start: int, pairs: onnxruntime.InferenceSession
    ) -> None:
        self._start, self._pairs = start, pairs
        self._states, self._arcs, grid = arrays["states"], arrays["arcs"], arrays["word_grid"]
        self._sentence_of = np.nonzero(grid >= 0)[0]
        self.heads: list[int] = []
        for words in (row[row >= 0] for row in grid):
            self.heads += (words[best_tree(self._arcs[words, : len(words)])] + start).tolist()
        self.tags = [TAGS[tag] for tag in arrays["tags"].argmax(1).tolist()]
        follows = np.arange(start, start + len(self.heads)) > self.heads
        labels = best_labels(arrays["dependencies"], follows)
        self.dependencies = [
            "ROOT" if head == word else DEPENDENCIES[label]
            for word, (head, label) in enumerate(zip(self.heads, labels, strict=True), start)
        ]
        # NumPy is slow along a short axis, unless that is the outermost in memory.
        scores = log_softmax(np.asfortranarray(arrays["spans"]), 2)
        best = list(best_spans(scores, grid))
        # Entities, sites and triggers, each with its confidence; then those that are less likely
        # than not, which other evidence may yet bear out.
        self.spans, self.faint = (
            {Node(first, last, KINDS[kind]).shifted(start): sure for first, last, kind, sure in row}
            for row in (best, faint_spans(scores, best, _FAINTEST))
        )
        self._modalities = expit(arrays["modalities"])

    def modalities(self, word: int) -> list[float]:
        """How likely the event that a word triggers is to be negated, and to be speculation."""
        chances: list[float] = self._modalities[word - self._start].tolist()
        return chances

    def answers(self, pairs: Sequence[tuple[Node, Node]], *questions: str) -> list[Array]:
        """For each question, a row of probabilities per pair."""
        if not pairs:
            return [np.empty((0, len(QUESTIONS[question]))) for question in questions]
        firsts = range(0, len(pairs), _MOST_PAIRS)
        scores = np.concatenate([self._score(pairs[at : at + _MOST_PAIRS]) for at in firsts])
        return [softmax(scores[:, _COLUMNS[question]], axis=1) for question in questions]

    def _score(self, pairs: Sequence[tuple[Node, Node]]) -> Array:
        """The heads work on each word that they get, so they get only these sentences."""
        asked = index_pairs(pairs)
        ends = asked["nodes"][:, :2] - self._start
        words = np.flatnonzero(np.isin(self._sentence_of, self._sentence_of[ends]))
        asked["nodes"][:, :2] = words.searchsorted(ends)
        lengths = np.bincount(self._sentence_of[words])
        asked |= laid_out(lengths[lengths > 0].tolist())
        asked |= {"states": self._states[words], "arcs": self._arcs[words, : lengths.max()]}
        return np.asarray(self._pairs.run(None, asked)[0])


def index_pairs(pairs: Sequence[tuple[Node, Node]]) -> dict[str, Array]:
    places: dict[Node, int] = {}
    indices = [[places.setdefault(node, len(places)) for node in pair] for pair in pairs]
    return {"nodes": np.array([node.row() for node in places]), "pairs": np.array(indices)}


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._reader, self._pairs = (
            onnxruntime.InferenceSession(folder / name, options, providers=["CPUExecutionProvider"])
            for name in ("reader.onnx", "pairs.onnx")
        )
        self.splitter = Splitter(folder / VOCABULARY)

    def read(self, sentences: Sequence[Sentence], start: int) -> Reading:
        """Int8 scales come from the whole batch, so keep each batch within one document."""
        batch = collate(sentences)
        names = (output.name for output in self._reader.get_outputs())
        outputs = dict(zip(names, self._reader.run(None, batch), strict=True))
        return Reading(batch | outputs, start, self._pairs)
