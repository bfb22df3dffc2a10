"""Other words for the same thing, for names that no vocabulary lists as they are written."""

import re
from collections.abc import Iterator

from extract.entities.mentions import ANATOMY
from kg.vocabulary.names import fold, is_symbol, key

_COURSE = (
    "acute|advanced|bilateral|chronic|early|experimental|familial|fatal|hereditary|human|idiopathic"
    "|inherited|metastatic|mild|moderate|persistent|primary|progressive|recurrent|refractory"
    "|severe|sporadic|symptomatic|transient|unilateral"
)
# Each rule applies to what the one before it left.
_REWORDINGS = {
    kind: [(re.compile(pattern), replacement) for pattern, replacement in rules]
    for kind, rules in {
        "gene": (
            (r"(?i)[ -](?:genes?|proteins?|mRNAs?|cDNAs?|promoters?|transcripts?|enzymes?)$", ""),
            (r"(?i)^(?:(?:recombinant|human|mouse|murine|rat|bovine|porcine|serum|plasma) )+", ""),
            (r"^(?:phospho-|p-|hsa-|mmu-|rno-|(?:rh|[hmrp])(?=[A-Z]\w\w))", ""),
            (r"(?i)^(?:miR|microRNA|miRNA)-?(\d+[a-z]?)(?:-[35]p)?$", r"MIR\1"),
            (r"\*\d+[A-Z]?$", ""),
            (r"(?i)\btype[ -](?=[\dIV])", ""),
        ),
        "disease": (
            (r"(?i)^.+[ -](?:induced|associated|related) ", ""),
            (rf"(?i)^(?:(?:{_COURSE}) )+", ""),
            (r"(?i) (?:attacks?|episodes?|symptoms?|disease|infection)$", ""),
            (r"^(.+?) (?:of|in|to) (?:the )?(.+)", r"\2 \1"),
        ),
        "chemical": (
            (r"(?i)^sodium | (?:(?:di)?hydrochloride|HCl|sodium|mesylate|maleate|sulfate)$", ""),
            (r"(?<=\w{3})ates?$", "ic acid"),
        ),
        "cell": (
            (r"(?i)^(?:(?:cultured|primary|human|mouse|murine|rat) )+", ""),
            (r" lines?$", ""),
            (r"(blast|cyte|phage) cells?$", r"\1"),
        ),
        "tissue": ((r" (?:samples?|specimens?)$", ""),),
        "biological_process": (
            (r"(?i)^(?=(?:proliferation|differentiation|migration|adhesion)$)", "cell "),
            (r"signall?ing$|(?<!ing )pathway$", "signaling pathway"),
        ),
        "molecular_function": ((r"(?<!activity)$", " activity"),),
    }.items()
}
_ELEMENTS = dict(
    map(
        str.split,
        "Ag silver, Al aluminum, Ba barium, Ca calcium, Cd cadmium, Cl chloride, Co cobalt, "
        "Cr chromium, Cu copper, Fe iron, Gd gadolinium, Hg mercury, K potassium, Li lithium, "
        "Mg magnesium, Mn manganese, Na sodium, Ni nickel, Pb lead, Pt platinum, Se selenium, "
        "Sr strontium, Zn zinc".split(", "),
    )
)
# Vocabularies give these to several obscure genes too. Protein A is no human gene at all.
LETTERED_PROTEINS = {
    "protein a": "",
    "protein c": "PROC",
    "protein s": "PROS1",
    "protein z": "PROZ",
}
_ORGANS = dict(
    pair.split(" ", 1)
    for pair in (
        "renal kidney, hepatic liver, pulmonary lung, cardiac heart, gastric stomach, ocular eye, "
        "cerebral brain, cutaneous skin, colonic colon, vascular blood vessel, arterial artery, "
        "venous vein, mammary breast, nasal nose, splenic spleen, ovarian ovary, "
        "uterine uterus, prostatic prostate, pancreatic pancreas, dental tooth, facial face, "
        "ophthalmic eye, mental mind, articular joint, "
        "biliary biliary tract, gastrointestinal gastrointestinal tract"
    ).split(", ")
)
_SYNONYMS = [
    *map(list, _ORGANS.items()),
    *map(
        str.split,
        "tumor cancer neoplasm, disease disorder, hemorrhage bleeding, injury damage, "
        "arrhythmia dysrhythmia, dysfunction impairment".split(", "),
    ),
]
# An adjective's ending, and those that its noun may have: "neutropenic", "myocardial".
_NOUN_ENDINGS = {
    ending: [noun.strip("-") for noun in nouns]
    for ending, *nouns in map(
        str.split,
        "genic -genesis, tic -sis -sia -sy, ic -ia -y -a -us -ism -, ive -ion, atous -a, "
        "geal -gus -x, al -um -us -a -e -on -, cular -cle, ar -e -us -a".split(", "),
    )
}
_HAVE_ADJECTIVES = frozenset({"disease", "biological_process", *ANATOMY})


def wordings(name: str, kind: str) -> Iterator[str]:
    """The name, then each plainer way to put it."""
    if kind == "chemical":
        name = _ELEMENTS.get(name.rstrip("()23+-"), name)
    name = LETTERED_PROTEINS.get(name.lower(), name)
    # MeSH has "Genes, p53" beside the gene, and the gene is meant.
    yield name.removesuffix(" gene") if is_symbol(name.removesuffix(" gene")) else name
    for pattern, replacement in _REWORDINGS.get(kind, ()):
        name, changes = pattern.subn(replacement, name)
        # The rest of "M protein" or "spike protein" is some other gene's alias.
        if changes and len(name) > 2 and not (kind == "gene" and name.islower() and name.isalpha()):
            yield name
    if kind == "disease":
        if name.endswith(("'s", "’s")):
            yield from (f"{name} disease", f"{name} syndrome")
        words = name.lower().split()
        for place, word in enumerate(map(key, words)):
            for others in (others for others in _SYNONYMS if word in others):
                yield from (" ".join([*words[:place], o, *words[place + 1 :]]) for o in others)
    if kind in _HAVE_ADJECTIVES and name.isalpha() and name[1:].islower():
        yield from _nouns(name.lower())


def _nouns(adjective: str) -> Iterator[str]:
    if adjective in _ORGANS:
        yield _ORGANS[adjective]
        return
    for ending, nouns in _NOUN_ENDINGS.items():
        if adjective.endswith(ending) and len(stem := adjective.removesuffix(ending)) > 2:
            yield from (stem + noun for noun in nouns)


def stems(name: str) -> set[str]:
    """How its words begin, by which two wordings of one name can be compared."""
    return {word[:5] for word in fold(name).split()} - {"disea", "disor"}
