"""Counts what annotated corpora mean by each name, for the linker's `name_counts.tsv`."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from extract.entities.mentions import STRONG_KINDS, kind_of
from extract.entities.wordings import stems
from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import Lexicon, default_lexicon
from kg.vocabulary.names import is_symbol, key
from loaders.corpora import Labelled, Mark, read_pubtator

_CORPORA = "bc5cdr biored craft gnormplus linnaeus ncbi-disease nlm-gene species800 tmvar3".split()
# The weights learn from these dev splits too. The others are kept for tuning.
_WITH_DEV = ("bc5cdr", "biored")
# The vocabulary of an id that a corpus gives bare, by the mention's label. The rest are MeSH's.
_PREFIXES = {
    **dict.fromkeys(("Gene", "GeneOrGeneProduct"), "NCBIGene"),
    **dict.fromkeys(("Species", "OrganismTaxon"), "NCBITaxon"),
}
_LEAST_SHARE = 0.75


def count_names(data: Path, out: Path) -> dict[str, int]:
    """Write a row of name, concept and number of documents wherever that tells the linker more."""
    try:
        links = set(_links(data / "entities", default_lexicon()))
        rows = sorted(_rows(links, default_lexicon()))
        out.write_text("".join(f"{name}\t{curie}\t{-n}\n" for name, n, curie in rows), "utf-8")
    except OSError as error:
        raise LitbridgeError(f"Cannot use {error.filename}: {error.strerror}.") from error
    return {"documents": len({link[0] for link in links}), "names": len({row[0] for row in rows})}


def _links(folder: Path, lexicon: Lexicon) -> Iterator[tuple[str, str, Concept]]:
    """The document, name and concept of each mention that may be learned from."""
    reserved = set((folder / "test-ids.txt").read_text("utf-8").split())
    # The corpora share abstracts, so one's train split can hold another's dev split.
    for_tuning = [corpus for corpus in _CORPORA if corpus not in _WITH_DEV]
    reserved.update(record.id for record in _records(folder, for_tuning, "dev"))
    for record in chain(_records(folder, _CORPORA, "train"), _records(folder, _WITH_DEV, "dev")):
        for mark in () if record.id.partition("_")[0] in reserved else record.marks.values():
            name = record.text[mark.start : mark.end]
            if len(key(name)) > 1 and (concept := lexicon.concept(_curie(mark))):
                yield record.id, name, concept


def _records(folder: Path, corpora: Iterable[str], split: str) -> Iterator[Labelled]:
    for corpus in corpora:
        for path in folder.glob(f"{corpus}/{split}.pubtator*"):
            yield from read_pubtator(path)


def _curie(mark: Mark) -> str:
    """A mention with several ids gets a CURIE that no lexicon holds."""
    local = (mark.concept or "").strip()
    return local if ":" in local else f"{_PREFIXES.get(mark.label, 'MESH')}:{local}"


def _rows(links: set[tuple[str, str, Concept]], lexicon: Lexicon) -> Iterator[tuple[str, int, str]]:
    """Counts are negated, so that a name's commonest concept sorts first."""
    spellings = {key(name): name for name in sorted((link[1] for link in links), reverse=True)}
    counts: dict[tuple[str, str], Counter[Concept]] = defaultdict(Counter)
    for _, name, concept in {(document, key(name), concept) for document, name, concept in links}:
        counts[name, kind_of(concept.type)][concept] += 1
    for (name, _), meant in counts.items():
        for concept, count in meant.items():
            if count >= _least_documents(spellings[name], concept, meant.total(), lexicon):
                yield name, -count, concept.id


def _least_documents(name: str, concept: Concept, total: int, lexicon: Lexicon) -> float:
    """How many of the documents that hold a name must agree before it is taken for a concept."""
    senses = lexicon.lookup(name)
    # BioRED counts "patients" as a species, and files a family such as "PI3K" under one member.
    if any(sense.type == "population" for sense in senses) or (
        concept.type == "gene" and senses and senses[0].concept in lexicon.ancestors(concept.id)
    ):
        return math.inf
    if concept.id in {sense.concept for sense in senses}:
        if is_symbol(name) or len(name) < 4:
            return 1
        # It takes more than one annotator's choice to overturn the lexicon's first sense.
        return math.inf if len(senses) == 1 else 1 if concept.id == senses[0].concept else 3
    # Annotators give a class, as "proinflammatory cytokines", the id of a member named nearby.
    if concept.id.startswith("NCBIGene:") and re.search(" [a-z]+[^isu]s$", name):
        return math.inf
    # "Irritability" has a concept of its own, and is not just any of the Mental Disorders.
    if senses and not concept.parents:
        return math.inf
    # Nor is every "vasospasm" an intracranial one, or every "repair" that of DNA.
    is_process = concept.type in ("biological_process", "molecular_function")
    if (senses and stems(name) < stems(concept.name)) or (is_process and lexicon.is_word(name)):
        return math.inf
    # In a corpus on side effects every "liver damage" is drug-induced; elsewhere it is not.
    if "Induced" in concept.name and not re.search("(?i)toxic|induced", name):
        return math.inf
    if is_symbol(name) or kind_of(concept.type) not in STRONG_KINDS:
        return max(3, _LEAST_SHARE * total)
    # Annotators link by context: "ischaemic injury" is not always Myocardial Ischemia.
    is_implied = any(stems(listed) <= stems(name) for listed in (concept.name, *concept.synonyms))
    once_is_enough = not senses and (is_implied or concept.type not in ("disease", "gene"))
    return max(1 if once_is_enough else 2, _LEAST_SHARE * total)
