"""Labelled records as sentences to train on, cut into words exactly as the pipeline cuts them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, permutations
from random import Random

import numpy as np

from extract.dictionary import Dictionary, longest
from extract.encoder.inputs import Array, Sentence, Splitter, dictionary_hits
from extract.encoder.labels import DEPENDENCIES, ENTITY_KINDS, MODALITIES, TAGS
from extract.encoder.runtime import Node
from extract.sentences import MOST_WORDS, find_sentences
from extract.tokens import covering, find_words
from kg.records import Span
from litbridge.training.questions import judge_pairs
from litbridge.training.recipe import Corpus
from loaders.corpora import Labelled

UNKNOWN = -1


@dataclass(slots=True)
class Example:
    corpus: Corpus
    sentence: Sentence
    # None if the sentence came without marks, as from a treebank.
    spans: set[Node] | None = None
    # A row per word: its tag, head and dependency.
    tree: Array | None = None
    # A trigger's last word, and whether each modality holds of it.
    modalities: dict[int, list[bool]] = field(default_factory=dict)
    pairs: dict[tuple[Node, Node], frozenset[str]] = field(default_factory=dict)

    def masked(self, mask: int) -> "Example":
        """With the paired names hidden, so that only the wording can tell how they relate."""
        pieces = self.sentence.pieces.copy()
        bounds = [*self.sentence.words, len(pieces) - 1]
        for node in {node for pair in self.pairs for node in pair}:
            pieces[bounds[node.first] : bounds[node.last + 1]] = mask
        return replace(self, sentence=replace(self.sentence, pieces=pieces), spans=None)


def make_examples(
    corpus: Corpus, records: Iterable[Labelled], splitter: Splitter, dictionary: Dictionary
) -> list[Example]:
    """A sentence that several files label is one example, so one pass serves them all."""
    examples: dict[str, Example] = {}
    for record in records:
        for words in _sentences(record):
            start = words[0].start
            text = record.text[start : words[-1].end]
            if text not in examples:
                own = [Span(word.start - start, word.end - start) for word in words]
                examples[text] = _unlabelled(corpus, text, own, splitter, dictionary)
            if record.words:
                examples[text].tree = _tree(record, words)
            else:
                _add_marks(examples[text], record, words)
    # Where there is a treebank, its sentences are the ones worth a pass.
    parsed = [example for example in examples.values() if example.tree is not None]
    return [
        each for each in parsed or examples.values() if each.pairs or not corpus.only_with_pairs
    ]


def _sentences(record: Labelled) -> Iterator[list[Span]]:
    words = find_words(record.text)
    if record.words:
        yield from [words] if len(words) <= MOST_WORDS else []
        return
    # Corpora set headings off with a line break or with two spaces.
    gaps = (
        after.start
        for before, after in pairwise(words)
        if record.text[before.end : after.start] in ("\n", "  ") and not record.links
    )
    for sentence in find_sentences(record.text, words, [len(record.title), *gaps]):
        yield words[sentence.start : sentence.stop]


def _unlabelled(
    corpus: Corpus, text: str, words: Sequence[Span], splitter: Splitter, dictionary: Dictionary
) -> Example:
    matches = dictionary.matches(text)
    example = Example(corpus, splitter.sentence(text, words, dictionary_hits(words, matches)))
    if corpus.random_negatives:
        # A table of judged pairs lacks the far commoner pairs that nobody would propose.
        names = [_node(words, match.start, match.end) for match in longest(matches)]
        pairs = list(permutations(names, 2))
        for pair in Random(text).sample(pairs, min(corpus.random_negatives, len(pairs) // 6)):
            example.pairs[pair] = frozenset({"none"})
    return example


def _node(words: Sequence[Span], start: int, end: int, kind: str | None = None) -> Node:
    covered = covering(words, start, end)
    return Node(covered.start, covered.stop - 1, kind)


def _add_marks(example: Example, record: Labelled, words: Sequence[Span]) -> None:
    corpus = example.corpus
    spans = {
        id_: _node(words, mark.start, mark.end, corpus.kind_of.get(mark.label))
        for id_, mark in record.marks.items()
        if words[0].start <= mark.start < mark.end <= words[-1].end
    }
    example.spans = {node for node in spans.values() if node.kind} | (example.spans or set())
    for id_, frame in record.frames.items():
        if (trigger := spans.get(frame.trigger)) and trigger.kind:
            held = [(modality, id_) in record.attributes for modality in MODALITIES]
            example.modalities[trigger.last] = held
    nodes = {
        id_: node._replace(kind=None) if node.kind in ENTITY_KINDS else node
        for id_, node in spans.items()
    }
    for (subject, object_), answers in judge_pairs(corpus, record, nodes).items():
        pair, right = (nodes[subject], nodes[object_]), frozenset(answers)
        # Two judgements of a pair narrow it down; where they clash, the later one stands.
        example.pairs[pair] = example.pairs.get(pair, right) & right or right


def _tree(record: Labelled, words: Sequence[Span]) -> Array:
    """Carry a gold tree onto our words. The later parts of a gold word hang from its first."""
    tree = np.full((len(words), 3), UNKNOWN)
    covered = [covering(words, word.start, word.end) for word in record.words]
    for index, (word, ours) in enumerate(zip(record.words, covered, strict=True)):
        tree[ours.start + 1 : ours.stop, 1:] = ours.start, DEPENDENCIES.index("dep")
        head, tag = covered[word.head].start, f"{word.pos}/{word.tag}"
        if (head != ours.start or word.head == index) and word.dep in DEPENDENCIES:
            tree[ours.start, 1:] = head, DEPENDENCIES.index(word.dep)
        if tag in TAGS:
            tree[ours.start : ours.stop, 0] = TAGS.index(tag)
    return tree
