"""Finds the sequence variants that their form gives away, whether or not the encoder tags them."""

import re
from collections.abc import Iterator

from extract.abbreviations import is_balanced
from extract.entities.variants import AMINO_ACIDS, ARROW, BASES, PLACE, REPEAT
from kg.records import Span

_TRIPLET = f"(?:{'|'.join(name.title() for name in AMINO_ACIDS if len(name) == 3)})"
_NAMED = f"(?i:{'|'.join(name for name in (*AMINO_ACIDS, *BASES) if len(name) > 4)})"
_RESIDUE = rf"(?:{_NAMED}|{_TRIPLET}|[Ss]top)"
_UNIT = rf"(?:(?:{_RESIDUE}|[ACGT]{{1,2}})(?:\ residue)?(?:\ \((?:{_TRIPLET}|[A-Z]{{1,3}})\))?)"
_LETTER = "[ACDEFGHIKLMNPQRSTVWY]"
_CHANGE = r"(?:substitution|transition|transversion|change|mutation|exchange|replacement)"
_AT = (
    r"\ (?:at|in)\ (?:the\ )?"
    r"(?:(?:nucleotide|amino[ -]acid|position|codon|residue|base|nt)\ ){1,2}[-+]?\d+"
)
_TO = rf"(?:[ -]to[ -]|\ ?(?:{ARROW})\ ?)"
_SHIFT = r"fs(?:(?:Ter|[X*])\d*)?"
_UNMISTAKABLE = re.compile(
    rf"""(?<![\w.])(?:
      rs\d{{3,}} | (?-x:{REPEAT})
    | [cgm]\.\s?{PLACE}(?:_{PLACE})?\s?
      (?:[ACGT]+\s?(?:{ARROW})\s?[ACGT]+ | (?:del[ACGT]*ins|del|ins|dup)[ACGT\d]*)
    | c\.[ACGT]\d+[ACGT] | (?<=[A-Z][A-Z\d][ (-]){_LETTER}[1-9]\d{{1,3}}{_LETTER}
    | {PLACE}\s?[ACGT]\s?(?:-{{0,3}}>|→)\s?[ACGT]
    | (?:p\.\s?)?{_TRIPLET}\d+
      (?:(?:_{_TRIPLET}\d+)?(?:delins{_TRIPLET}|del|dup) | {_TRIPLET}?{_SHIFT}
        | {_TRIPLET} | [X*] | [Ss]top)
    | p\.\s?[A-Z]\d+(?:(?:_[A-Z]\d+)?(?:del|dup)|[A-Z*]?{_SHIFT}|stop|[A-Z*])
    )(?!\w)""",
    re.VERBOSE,
)
# These are variants only in a text about variants.
_TOPIC = re.compile(r"[Mm]uta[nt]|[Pp]olymorph|[Vv]ariant|[Aa]llel|[Gg]enotyp|substitution|SNP")
_LIKELY = re.compile(
    rf"""(?<![\w.])(?:
      {_UNIT}(?:{_TO}|\ (?:by|for|with)\ (?:an?\ )?){_UNIT}(?:\ {_CHANGE})?{_AT}
    | {_RESIDUE}[ -]?\(?\d+\)?(?:(?!/){_TO}|\ by\ |[ -])?{_RESIDUE}(?![ -]?\(?\d)
    | (?:{_RESIDUE}|[ACGT]){_TO}(?:{_RESIDUE}|[ACGT])(?=\ {_CHANGE})
    | [ACGT](?:-{{0,3}}>|→)[ACGT]
    | {PLACE}\ ?\(?[ACGT]/[ACGT](?:(?<=\([ACGT]/[ACGT])\))? | [ACGT](?:-\d+|\(-?\d+\))[ACGT]
    | {PLACE}(?:_{PLACE})?\ ?(?:del|ins|dup)[ACGT\d]+
    | {_LETTER}[1-9]\d{{1,3}}(?:{_LETTER}?{_SHIFT}|del|{_LETTER}|X)
    | (?:Δ|[Dd]elta){_LETTER}\d{{2,4}}
    | \d+(?:\.\d+)?[ -]?(?:bp|kb|base[ -]?pair|nucleotide)[ -](?:deletion|insertion|duplication)
    | (?:deletion|insertion)\ of\ (?:an?\ )?(?:[ACGT]+|\d+\ ?bp){_AT}
    )(?!\w)""",
    re.VERBOSE,
)
# One allele or genotype, as "677T" or "677TT", at a place where the text has a variant.
_ALLELE = re.compile(rf"(?<![\w.])[-+]?(\d{{2,}}) ?(?:[ACGT]{{1,2}}|{_TRIPLET})(?![\w/>→-])")


def find_variants(text: str) -> Iterator[Span]:
    """Surest first. Two may overlap."""
    found = list(_UNMISTAKABLE.finditer(text))
    if _TOPIC.search(text):
        found += _LIKELY.finditer(text)
        places = {number for variant in found for number in re.findall(r"\d+", variant[0])}
        found += (allele for allele in _ALLELE.finditer(text) if allele[1] in places)
    return (Span(*each.span()) for each in found if is_balanced(each[0]))
