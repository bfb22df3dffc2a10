"""Sequence variants, in one normal form that follows HGVS: p.V600E, c.35G>A, rs113488022."""

import re
from collections.abc import Iterator

from kg.records import Span

_AMINO_ACIDS = {
    name: letter
    for letter, *names in map(
        str.split,
        "A ala alanine, R arg arginine, N asn asparagine, D asp aspartate, C cys cysteine, "
        "Q gln glutamine, E glu glutamate, G gly glycine, H his histidine, I ile isoleucine, "
        "L leu leucine, K lys lysine, M met methionine, F phe phenylalanine, P pro proline, "
        "S ser serine, T thr threonine, W trp tryptophan, Y tyr tyrosine, V val valine, "
        "* ter stop x".split(", "),
    )
    for name in names
}
_AMINO_ACID = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(_AMINO_ACIDS)})(?=fs|del|dup|ins|[^a-z]|$)")
_TRIPLET = "|".join(name.title() for name in _AMINO_ACIDS if len(name) == 3)
_ARROW = r"-{0,3}>|→|-to-|\sto\s|/"
_PLACE = r"(?:IVS|[-+*])?\d+(?:\s?[-+]\s?\d+)?"
_REPEAT = r"\(?([ACGTU]{3,6})\)?(?:n|\(n\))?[ -](?:[a-z]+nucleotide |triplet )?[Rr]epeats?"
# These cannot be anything else. "V600E" can, so it is left to the encoder: "T47D" is a cell line.
_UNMISTAKABLE = re.compile(
    rf"""(?<![\w.])(?:
      rs\d{{3,}} | (?-x:{_REPEAT})
    | [cgm]\.\s?{_PLACE}(?:_{_PLACE})?\s?
      (?:[ACGT]+\s?(?:{_ARROW})\s?[ACGT]+ | (?:del[ACGT]*ins|del|ins|dup)[ACGT\d]*)
    | {_PLACE}\s?[ACGT]\s?(?:-{{0,3}}>|→)\s?[ACGT]
    | (?:p\.\s?)?(?:{_TRIPLET})\d+(?:{_TRIPLET}|[X*]|del)(?:fs(?:(?:Ter|[X*])\d*)?)?
    | p\.\s?[A-Z]\d+(?:del|[A-Z*]?fs(?:[X*]\d*)?|[A-Z*])
    )(?!\w)""",
    re.VERBOSE,
)
# Tried in turn on the text without spaces or brackets, and with one letter for each amino acid.
_FORMS = [
    (re.compile(pattern), template)
    for pattern, template in (
        (r"(?i:rs)#?(\d+)", r"rs\1"),
        (r"[gm]\.\d.*(?:>|del|ins|dup).*", r"\g<0>"),
        (rf"(?:c\.?)?({_PLACE})([ACGT]+)>([ACGT]+)", r"c.\1\2>\3"),
        (rf"(?:c\.)?([ACGT])>([ACGT])at({_PLACE})", r"c.\3\1>\2"),
        (r"(?:c\.)?([ACGT])([-+]\d+)>?([ACGT])", r"c.\2\1>\3"),
        (r"c\.([ACGT])(\d+)>?([ACGT])", r"c.\2\1>\3"),
        (rf"(?:c\.?)?({_PLACE}(?:_{_PLACE})?(?:del|ins|dup)[ACGT\d]*)", r"c.\1"),
    )
]
_PROTEIN_FORMS = [
    (re.compile(pattern), template)
    for pattern, template in (
        (r"(?:p\.?)?([A-Z])-?(\d+)[A-Z]?fs.*", r"p.\1\2fs"),
        (r"(?:p\.?)?([A-Z])-?(\d+)[->]?([A-Z*]|del|dup)", r"p.\1\2\3"),
        (r"(?:[Dd]el(?:ta)?|Δ)-?([A-Z])-?(\d+)", r"p.\1\2del"),
        (r"([A-Z])>([A-Z*])at(\d+)", r"p.\1\3\2"),
        (r"(\d+)([A-Z])>([A-Z*])", r"p.\2\1\3"),
    )
]
_FILLER = re.compile(
    r"\b(?:substitution|transition|transversion|change|mutation|position|codon|residue|nucleotide"
    r"|amino acid)\b|[\s(),]"
)
_BASES_ONLY = re.compile(r"([ACGT])(\d+)([ACGT])")


def find_variants(text: str) -> Iterator[Span]:
    return (Span(*found.span()) for found in _UNMISTAKABLE.finditer(text))


def normal_form(written: str) -> str | None:
    """None for a description that names no one change, such as "a 3-bp deletion"."""
    if repeat := re.match(_REPEAT, written):
        return f"{repeat[1]}_repeat"
    text = written.replace("aspartic acid", "Asp").replace("glutamic acid", "Glu")
    text = re.sub(_ARROW, ">", re.sub("[−–]", "-", text))
    bare = _FILLER.sub("", text)
    # "C677T" may count bases or residues, so it is kept as it is.
    if _BASES_ONLY.fullmatch(bare):
        return bare
    lettered = _FILLER.sub("", _AMINO_ACID.sub(lambda name: _AMINO_ACIDS[name[0].lower()], text))
    for forms, candidate in ((_FORMS, bare), (_PROTEIN_FORMS, lettered)):
        for pattern, template in forms:
            if found := pattern.fullmatch(candidate):
                return found.expand(template)
    return None
