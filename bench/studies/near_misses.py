"""How often the listed name nearest to an unlisted one has the concept that annotators gave it.

    python bench/studies/near_misses.py CORPUS.pubtator...

The corpora must give MeSH ids. Each distinct name counts once.
"""

import sys
from collections import defaultdict
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from extract.entities.mentions import kind_of
from kg.records import Concept
from kg.vocabulary import default_lexicon
from kg.vocabulary.names import key
from loaders.corpora import read_pubtator

SHORTEST = 7


def unlisted(paths: list[Path]) -> dict[str, Concept]:
    lexicon, names = default_lexicon(), {}
    for record in (record for path in paths for record in read_pubtator(path)):
        for mark in record.marks.values():
            name = record.text[mark.start : mark.end].lower()
            concept = lexicon.concept(f"MESH:{(mark.concept or '').removeprefix('MESH:')}")
            if concept and len(key(name)) >= SHORTEST and not lexicon.lookup(name):
                names[name] = concept
    return names


def nearest(name: str, kind: str, edits: int) -> set[str]:
    """The concepts of that kind whose names start alike and lie within so many edits."""
    layer = default_lexicon().base
    keys = layer.names.keys(key(name)[:3])
    near = process.extract(key(name), keys, scorer=OSA.distance, score_cutoff=edits, limit=None)
    senses = (sense for found, _, _ in near for sense in list(layer.senses(found))[:1])
    return {sense.concept for sense in senses if kind_of(sense.type) == kind}


def main(paths: list[Path]) -> None:
    outcomes = defaultdict(list)
    for name, concept in unlisted(paths).items():
        kind, words = kind_of(concept.type), "one word" if name.isalpha() else "other"
        for edits in (1, 2):
            if len(found := nearest(name, kind, edits)) == 1:
                for group in ("all", f"{kind}, {words}"):
                    outcomes[edits, group].append(concept.id in found)
    for (edits, group), right in sorted(outcomes.items()):
        print(f"{sum(right) / len(right):6.1%} of {len(right):4}  within {edits}: {group}")


if __name__ == "__main__":
    main([Path(path) for path in sys.argv[1:]])
