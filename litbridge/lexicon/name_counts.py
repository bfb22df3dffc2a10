"""Counts what annotated corpora mean by each name, for the linker's `name_counts.tsv`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from extract.entities.mentions import STRONG_KINDS, kind_of
from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import Lexicon, default_lexicon
from kg.vocabulary.names import fold, is_symbol, key
from loaders.corpora import Labelled, Mark, read_pubtator

_CORPORA = (
    "bc5cdr",
    "biored",
    "craft",
    "gnormplus",
    "linnaeus",
    "ncbi-disease",
    "nlm-gene",
    "species800",
    "tmvar3",
)
# The vocabulary of an id that a corpus gives bare, by the mention's label.
_PREFIXES = {
    **dict.fromkeys(("Gene", "GeneOrGeneProduct"), "NCBIGene"),
    **dict.fromkeys(("Species", "OrganismTaxon"), "NCBITaxon"),
}
_LEAST_SHARE = 0.75


def count_names(data: Path, out: Path) -> dict[str, int]:
    """Write a row for each name, concept and number of documents that tells the linker anything."""
    lexicon = default_lexicon()
    documents: dict[str, set[tuple[str, Concept]]] = defaultdict(set)
    for record in _training_records(data / "entities"):
        documents[record.id].update(_links(record, lexicon))
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    spellings: dict[str, str] = {}
    for links in documents.values():
        for name in sorted(name for name, _ in links):
            spellings.setdefault(key(name), name)
        for name, concept in {(key(name), concept) for name, concept in links}:
            counts[name, kind_of(concept.type)][concept.id] += 1
    rows = sorted(
        (name, -count, curie)
        for (name, _), meant in counts.items()
        for curie, count in _telling(spellings[name], meant, lexicon)
    )
    out.write_text("".join(f"{name}\t{curie}\t{-count}\n" for name, count, curie in rows), "utf-8")
    return {"documents": len(documents), "names": len({row[0] for row in rows})}


def _training_records(folder: Path) -> Iterator[Labelled]:
    try:
        reserved = set((folder / "test-ids.txt").read_text("utf-8").split())
        # The corpora share abstracts, so one's train split can hold another's dev split.
        for path in (
            path for corpus in _CORPORA for path in folder.glob(f"{corpus}/dev.pubtator*")
        ):
            reserved.update(record.id for record in read_pubtator(path))
        for corpus in _CORPORA:
            records = read_pubtator(folder / corpus / "train.pubtator.xz")
            yield from (record for record in records if record.id.partition("_")[0] not in reserved)
    except OSError as error:
        raise LitbridgeError(f"Cannot read {error.filename}: {error.strerror}.") from error


def _links(record: Labelled, lexicon: Lexicon) -> Iterator[tuple[str, Concept]]:
    for mark in record.marks.values():
        name = record.text[mark.start : mark.end]
        if len(name) > 1 and key(name) and (concept := lexicon.concept(_curie(mark))):
            yield name, concept


def _curie(mark: Mark) -> str:
    """A mention with several ids gets a CURIE that no lexicon holds."""
    local = (mark.concept or "").strip()
    return local if ":" in local else f"{_PREFIXES.get(mark.label, 'MESH')}:{local}"


def _telling(name: str, meant: Counter[str], lexicon: Lexicon) -> Iterator[tuple[str, int]]:
    """The counts that choose among a name's listed senses, or give it a sense that it lacks."""
    senses = lexicon.lookup(name)
    listed = {sense.concept for sense in senses}
    # BioRED counts "patients" as a species.
    if any(sense.type == "population" for sense in senses):
        return
    for curie, count in meant.items():
        if curie in listed:
            if len(listed) > 1 or is_symbol(name):
                yield curie, count
        elif concept := lexicon.concept(curie):
            least = _least_documents(name, concept, is_listed=bool(listed))
            if count >= max(least, _LEAST_SHARE * meant.total()):
                yield curie, count


def _least_documents(name: str, concept: Concept, *, is_listed: bool) -> float:
    """How many documents must agree before a name is taken to mean a concept that lacks it."""
    # In a corpus on side effects every "liver damage" is drug-induced; elsewhere it is not.
    if "Induced" in concept.name and not re.search("(?i)toxic|induced", name):
        return math.inf
    if is_symbol(name) or kind_of(concept.type) not in STRONG_KINDS:
        return 3
    # Annotators link by context: "ischaemic injury" is not always Myocardial Ischemia.
    adds_nothing = any(
        _stems(listed) <= _stems(name) for listed in (concept.name, *concept.synonyms)
    )
    return 1 if not is_listed and (adds_nothing or concept.type != "disease") else 2


def _stems(name: str) -> set[str]:
    return {word[:5] for word in fold(name).split()} - {"disea", "disor"}
