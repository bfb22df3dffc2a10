"""The UMLS Metathesaurus: English names from MRCONSO, and semantic types from MRSTY."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from kg.records import Concept
from kg.vocabulary.names import uninverted
from kg.vocabulary.semantic_types import abbreviation, entity_type
from loaders.vocabularies.terms import term

SemanticTypes = dict[str, tuple[str, ...]]

# The columns of MRCONSO.
_LAT, _TS, _STT, _ISPREF, _SAB, _TTY, _CODE, _STR, _SUPPRESS = 1, 2, 4, 6, 11, 12, 13, 14, 16
# The sources whose codes become xrefs, in the order in which they decide a merge.
_PREFIXES = {
    **{"MSH": "MESH:", "NCBI": "NCBITaxon:", "HGNC": "", "GO": "", "HPO": ""},
    "DRUGBANK": "DRUGBANK:",
}
# The sources and term types of the names whose codes are ids here: a taxon, a MeSH record.
_LEADING = (("NCBI", "SCN"), ("MSH", "MH"), ("MSH", "NM"))
# An antibody that is a pharmacologic substance is a drug; an enzyme that is active is a protein.
_PRECEDENCE = ("drug", "gene", "metabolite", "disease")
_LONGEST_SYNONYM = 60


def read_types(lines: Iterable[str]) -> SemanticTypes:
    shared = cache(lambda types: types)  # Millions of concepts have a few hundred combinations.
    found: SemanticTypes = {}
    for cui, tui, *_ in _rows(lines, 4):
        if short := abbreviation(tui):
            found[cui] = shared((*found.get(cui, ()), short))
    return found


def read(lines: Iterable[str], types: SemanticTypes) -> Iterator[Concept]:
    current = (r for r in _rows(lines, 17) if r[_LAT] == "ENG" and r[_SUPPRESS] == "N" and r[_STR])
    for cui, group in groupby(current, itemgetter(0)):
        label, *others = rows = sorted(group, key=_preference)
        synonyms = (uninverted(row[_STR]) for row in others if len(row[_STR]) <= _LONGEST_SYNONYM)
        coded = [row for row in rows if row[_SAB] in _PREFIXES and row[_CODE] != "NOCODE"]
        coded.sort(key=lambda row: list(_PREFIXES).index(row[_SAB]))
        leading = (_code(r) for kind in _LEADING for r in coded if (r[_SAB], r[_TTY]) == kind)
        yield term(
            next(leading, f"UMLS:{cui}"),
            [label[_STR], uninverted(label[_STR]), *synonyms],
            _entity_type(types.get(cui, ())),
            semantic_types=types.get(cui, ()),
            xrefs=[f"UMLS:{cui}", *dict.fromkeys(map(_code, coded))],
        )


def _rows(lines: Iterable[str], width: int) -> Iterator[list[str]]:
    for number, line in enumerate(lines, 1):
        if len(row := line.split("|")) > width:
            yield row
        elif line.strip():
            raise ValueError(f"line {number:,} is cut short")


def _preference(row: list[str]) -> bool:
    return (row[_TS], row[_STT], row[_ISPREF]) != ("P", "PF", "Y")


def _code(row: list[str]) -> str:
    return _PREFIXES[row[_SAB]] + row[_CODE]


@cache
def _entity_type(semantic_types: tuple[str, ...]) -> str:
    types = sorted(filter(None, map(entity_type, semantic_types)))
    return next((type_ for type_ in (*_PRECEDENCE, *types) if type_ in types), "")
