"""Sequence variants, in one normal form that follows HGVS: p.V600E, c.35G>A, rs113488022."""

import re

AMINO_ACIDS = {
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
} | {"aspartic acid": "D", "glutamic acid": "E", "stop codon": "*"}
BASES = {"adenine": "A", "cytosine": "C", "guanine": "G", "thymine": "T", "thymidine": "T"}
_AMINO_ACID = re.compile(
    rf"(?i)(?<![a-z])(?:{'|'.join(reversed(AMINO_ACIDS))})(?=fs|del|dup|ins|[^a-z]|$)"
)
_BASE = re.compile("|".join(BASES))
ARROW = r"-{0,3}>|→|-to-|\sto\s|/"
# "Alanine for valine" names the new residue first. What is in brackets repeats a name.
_FOR = re.compile(r"(.+) for (.+?)( at .+)")
_GLOSS = re.compile(r"(?<=[a-z]) \([A-Za-z]{1,3}\)")
PLACE = r"(?:IVS|[-+*])?\d+(?:\s?[-+]\s?\d+)?"
REPEAT = r"\(?([ACGTU]{3,6})\)?(?:n|\(n\))?[ -](?:[a-z]+nucleotide |triplet )?[Rr]epeats?"
# Tried in turn on the text without spaces or brackets, and with one letter for each amino acid.
_FORMS = [
    (re.compile(pattern), template)
    for pattern, template in (
        (r"(?i:rs)#?(\d+)", r"rs\1"),
        (r"[gm]\.\d.*(?:>|del|ins|dup).*", r"\g<0>"),
        (rf"(?:c\.?)?({PLACE})([ACGT]+)>([ACGT]+)", r"c.\1\2>\3"),
        (rf"(?:c\.)?([ACGT])>([ACGT])at({PLACE})", r"c.\3\1>\2"),
        (r"(?:c\.)?([ACGT])([-+]\d+)>?([ACGT])", r"c.\2\1>\3"),
        (r"c\.([ACGT])(\d+)>?([ACGT])", r"c.\2\1>\3"),
        (rf"(?:c\.?)?({PLACE}(?:_{PLACE})?(?:del|ins|dup)[ACGT\d]*)", r"c.\1"),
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
    r"\b(?:substitution|transition|transversion|change|mutation|exchange|replacement|position"
    r"|codon|residue|nucleotide|amino[ -]acid|base|nt|the)\b|[\s(),]"
)
_BASES_ONLY = re.compile(r"([ACGT])(\d+)([ACGT])")


def normal_form(written: str) -> str | None:
    """None for a description that names no one change, such as "a 3-bp deletion"."""
    if repeat := re.match(REPEAT, written):
        return f"{repeat[1]}_repeat"
    text = _FOR.sub(r"\2>\1\3", _GLOSS.sub("", re.sub("[−–]", "-", written)))
    text = re.sub(rf"{ARROW}| (?:by|with) (?:an? )?", ">", text).replace(" in ", " at ")
    text = _BASE.sub(lambda name: BASES[name[0]], text)
    # A codon's number does not say which of its bases changed.
    if "codon" in text and re.match(r"[ACGT] ?> ?[ACGT]\b", text):
        return None
    bare = _FILLER.sub("", text)
    # "C677T" may count bases or residues, so it is kept as it is.
    if _BASES_ONLY.fullmatch(bare):
        return bare
    lettered = _FILLER.sub("", _AMINO_ACID.sub(lambda name: AMINO_ACIDS[name[0].lower()], text))
    for forms, candidate in ((_FORMS, bare), (_PROTEIN_FORMS, lettered)):
        for pattern, template in forms:
            if found := pattern.fullmatch(candidate):
                return found.expand(template)
    return None
