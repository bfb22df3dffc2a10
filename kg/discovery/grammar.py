"""Enough English to put a concept's name in a sentence."""

import re

from kg.vocabulary.names import uninverted

# What follows a name's head: "Receptors, Dopamine", "Islets of Langerhans", "Prostaglandins E".
_TAIL = re.compile(r"(,| de| due| for| in| of| to| with) .*| \(.*|( [A-Z\d]{1,2})+$")
_LIST = re.compile(r",.* (and|or|with|combination)\b", re.IGNORECASE)
# A plural acronym, or a word. Symbols such as "KRAS" and "Fas" are neither.
_PLURAL = re.compile(r"[A-Z]{2}s$|[A-Za-z][a-z]{2}s$")
# Greek and Latin singulars, as "Psoriasis", "Pseudomonas" and "Bronchiolitis Obliterans".
_SINGULAR = re.compile(
    r"([isu]s|monas|myces|oides|[a-z]genes|ceps|(alm|at|est|ni|ph)os"
    r"|(bic|dul|fic|gric|iter|leg|orm)ans|(fer|i|mb|sc)ens)$"
)
_IRREGULAR = {
    **dict.fromkeys(("ascites", "caries", "diabetes", "herpes", "lens", "measles", "mumps"), False),
    **dict.fromkeys(("erysipelas", "pancreas", "pons", "rabies", "rickets", "scabies"), False),
    **dict.fromkeys(("bacteria", "bronchi", "calculi", "cattle", "children", "cilia"), True),
    **dict.fromkeys(("feet", "fungi", "ganglia", "men", "mice", "microglia", "mitochondria"), True),
    **dict.fromkeys(("nuclei", "oncogenes", "people", "phenomena", "spermatozoa", "teeth"), True),
    **dict.fromkeys(("transgenes", "vertebrae", "villi", "viscera", "women"), True),
}


def spoken(name: str) -> str:
    """An index's "Obesity, Abdominal" turned round, but not "Hand, Foot and Mouth Disease"."""
    return name if _LIST.search(name) else uninverted(name)


def is_plural(name: str) -> bool:
    head = re.split("[ -]", _TAIL.sub("", name))[-1]
    is_regular = bool(_PLURAL.search(head)) and not _SINGULAR.search(head)
    return _IRREGULAR.get(head.lower(), is_regular)


def agreeing(verb: str, subject: str) -> str:
    """The present tense of a regular verb, which a preposition may follow."""
    return verb if is_plural(subject) else re.sub(r"^\w+", r"\g<0>s", verb)
