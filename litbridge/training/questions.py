"""What a corpus says about the pairs of marks in one sentence: the answers that count as right."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import permutations, product

from extract.encoder.labels import EVENT_KINDS, QUESTIONS
from kg.schema import SYMMETRIC
from litbridge.training.recipe import Corpus
from loaders.corpora import Labelled, Mark

Judged = dict[tuple[str, str], set[str]]


def judge_pairs(corpus: Corpus, record: Labelled, marks: Collection[str]) -> Judged:
    """A pair that is left out is unknown, not unrelated."""
    if corpus.question is None:
        return {}
    if corpus.question == "role":
        return _roles(corpus, record, marks)
    judged: Judged = {pair: {"none"} for pair in _candidates(corpus, record, marks)}
    if record.facts:
        _add_facts(corpus, record, judged)
    answers = set(QUESTIONS[corpus.question])
    for subject, label, object_ in record.links:
        answer, _, verdict = corpus.answers.get(label, label).partition(":")
        if answer not in answers or subject not in marks or object_ not in marks:
            continue
        if verdict == "0":
            judged[subject, object_] = answers - {answer}
            continue
        judged[subject, object_] = {answer}
        if corpus.undirected or answer in SYMMETRIC:
            judged[object_, subject] = {answer}
        elif not corpus.between and answer != "none":
            judged[object_, subject] = answers - {answer}
    return judged


def _candidates(
    corpus: Corpus, record: Labelled, marks: Collection[str]
) -> Iterator[tuple[str, str]]:
    """The pairs for which the corpus marks every relation."""
    for pair in permutations(marks, 2):
        labels = [record.marks[mark].label for mark in pair]
        if (
            labels in corpus.between
            or ["*", "*"] in corpus.between
            or (corpus.undirected and labels[::-1] in corpus.between)
        ):
            yield pair


def _add_facts(corpus: Corpus, record: Labelled, judged: Judged) -> None:
    """Take a document's relation to be stated by the closest two mentions in each sentence."""
    for subject, label, object_ in record.facts:
        gaps = {}
        for pair in judged:
            first, second = (record.marks[mark] for mark in pair)
            if (_names(first, subject) and _names(second, object_)) or (
                corpus.undirected and _names(first, object_) and _names(second, subject)
            ):
                gaps[pair] = abs(first.start - second.start)
        for pair, gap in gaps.items():
            farther = {"none"} if gap > min(gaps.values()) else set()
            judged[pair] = {corpus.answers.get(label, label)} | farther


def _names(mark: Mark, concept: str) -> bool:
    return concept == mark.concept or concept in (mark.concept or "").split(",")


def _roles(corpus: Corpus, record: Labelled, marks: Collection[str]) -> Judged:
    known = [mark for mark in marks if record.marks[mark].label in corpus.kind_of]
    triggers = [mark for mark in known if corpus.kind_of[record.marks[mark].label] in EVENT_KINDS]
    filled: Judged = defaultdict(set)
    for trigger, arguments in record.frames.values():
        for role, ref in arguments if trigger in triggers else ():
            if role in QUESTIONS["role"]:
                filler = record.frames[ref].trigger if ref in record.frames else ref
                filled[trigger, filler].add(role)
    judged = {pair: {"none"} for pair in product(triggers, known) if pair[0] != pair[1]}
    for (trigger, filler), roles in filled.items():
        for twin in (twin for same in record.equivalents if filler in same for twin in same):
            if (trigger, twin) in judged:
                judged[trigger, twin] |= roles
    return judged | {pair: roles for pair, roles in filled.items() if pair in judged}
