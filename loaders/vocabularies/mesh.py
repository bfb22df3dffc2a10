"""MeSH descriptors, as XML or ASCII, and supplementary concept records."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, NamedTuple

from lxml.etree import _Element as Element

from kg.records import Concept
from kg.vocabulary.names import uninverted
from loaders import markup
from loaders.vocabularies.branches import Branches
from loaders.vocabularies.terms import term

MAMMAL = re.compile(r"(?: protein| microRNA| long non-?coding RNA)?, (human|mouse|rat)$")
# Papers never write "ABI1 protein, Arabidopsis", and the bare symbol would pass as human.
OTHER_ORGANISM = re.compile(r" (protein|microRNA), (?!.*([Vv]ir(us|idae)|SARS|HIV))")

_TERMS = "ConceptList/Concept/TermList/Term/String"
_UNREAD = ("AllowableQualifiersList", "SourceList")


class _Descriptor(NamedTuple):
    ui: str
    label: str
    entries: list[str]
    numbers: list[str]


def read_descriptors(stream: IO[bytes]) -> Iterator[Concept]:
    return _placed(
        [
            _Descriptor(
                markup.first(record, "DescriptorUI"),
                markup.first(record, "DescriptorName/String"),
                _texts(record, _TERMS),
                _texts(record, "TreeNumberList/TreeNumber"),
            )
            for record in markup.records(stream, "DescriptorRecord", unread=_UNREAD)
        ]
    )


def read_ascii(lines: Iterable[str]) -> Iterator[Concept]:
    records: list[dict[str, list[str]]] = []
    for line in lines:
        field, _, value = line.strip().partition(" = ")
        if field == "*NEWRECORD":
            records.append(defaultdict(list))
        elif value:
            records[-1][field.removeprefix("PRINT ")].append(value.partition("|")[0])
    return _placed(
        [_Descriptor("".join(r["UI"]), "".join(r["MH"]), r["ENTRY"], r["MN"]) for r in records]
    )


def read_supplement(stream: IO[bytes]) -> Iterator[Concept]:
    """These records have no tree numbers: each takes its type from the headings above it."""
    for record in markup.records(stream, "SupplementalRecord", unread=_UNREAD):
        curie = f"MESH:{markup.first(record, 'SupplementalRecordUI')}"
        label, entries = markup.first(record, "SupplementalRecordName"), _texts(record, _TERMS)
        headings = _texts(record, "HeadingMappedToList//DescriptorUI")
        parents = [f"MESH:{ui.lstrip('*')}" for ui in headings]
        if MAMMAL.search(label):
            yield term(curie, map(without_mammal, (label, *entries)), "gene", parents=parents)
        elif not OTHER_ORGANISM.search(label):
            yield term(curie, written_names(label, entries), parents=parents)


def written_names(label: str, entries: Iterable[str]) -> list[str]:
    """The label as MeSH has it, then every name in the order in which people write it."""
    names = [label, *filter(None, entries)]
    turned = (uninverted(name) for name in names if ", " in name)
    return [label, *(name for name in (*names[1:], *turned) if ", " not in name)]


def without_mammal(name: str) -> str:
    """A symbol stands alone, but "kidney and brain" is no name without its "protein"."""
    bare = MAMMAL.sub("", name)
    return name.rpartition(", ")[0] if " " in bare and bare != name else bare


def _placed(descriptors: Sequence[_Descriptor]) -> Iterator[Concept]:
    branches = Branches({d.label: d.numbers for d in descriptors})
    at = {number: f"MESH:{d.ui}" for d in descriptors for number in d.numbers}
    for ui, label, entries, numbers in descriptors:
        names = written_names(label, entries)
        if rule := branches.of_tree_numbers(numbers):
            parents = [at[above] for n in numbers if (above := n.rpartition(".")[0]) in at]
            yield term(
                f"MESH:{ui}", names, rule.type, semantic_types=rule.semantic_types, parents=parents
            )
        else:
            yield term(f"MESH:{ui}", names)


def _texts(record: Element, path: str) -> list[str]:
    return [markup.text(element) for element in record.iterfind(path)]
