"""Negated and hedged sentences against BioScope, by the scopes that also flag claims and events.

BioScope marks neither aims ("we studied") nor negative prefixes ("unaffected"), so each measure is
given without those scopes and with them. `--split dev` reads its full papers.
"""

from collections import defaultdict

from extract.grammar.modality import Kind, scopes
from litbridge.evaluation.harness import Harness, Tallies

_EXPLICIT = {Kind.NEGATION, Kind.EXCLUSION, Kind.ABSENCE}
_MEASURES = {
    "negated sentences": ("negation", _EXPLICIT),
    "negated sentences, with prefixes": ("negation", {*_EXPLICIT, Kind.ANTONYM}),
    "hedged sentences": ("speculation", {Kind.DOUBT}),
    "hedged sentences, with aims": ("speculation", {Kind.DOUBT, Kind.AIM}),
}


def bioscope(harness: Harness, tallies: Tallies) -> None:
    corpus = "entities/bioscope-papers" if harness.split == "dev" else "entities/bioscope-abstracts"
    marked: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in harness.rows(corpus):
        marked[row["sentence_id"], row["text"]].add(row["type"])
    nlp = harness.extractor().nlp
    for (_, text), gold in harness.each(marked.items()):
        with nlp.memory_zone():
            found = {scope.kind for sentence in nlp(text).sents for scope in scopes(sentence)}
        for measure, (label, kinds) in _MEASURES.items():
            tallies[measure].add({label for _ in found & kinds}, gold & {label})
