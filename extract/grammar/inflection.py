"""The written forms of English words, so that word lists need give only the base form."""

import re
from functools import cache

_IRREGULAR = {
    base: others
    for base, *others in map(
        str.split,
        """arise arose arisen, bear bore borne, bind bound, bring brought, child children,
        drive drove driven, fall fell fallen, feed fed, fight fought, find found, give gave given,
        have has had, lead led, lie lay lying, man men, mouse mice, overcome overcame,
        overlie overlying, override overrode overridden, rise rose risen, see saw seen, show shown,
        shrink shrank shrunk, speed sped, take took taken, tear tore torn, woman women,
        undergo undergoes underwent undergone, underlie underlay underlying""".split(","),
    )
}
_VARIANTS = {
    r"(?<=...[iy])z(?=e|ation)": "s",
    r"(?<=fav)or|(?<=harb)or|(?<=neighb)or": "our",
    r"hem(?=[ao])": "haem",
    r"ulf(?=[aeho])": "ulph",
    r"(?<=ubiquit)in": "yl",
}
_NOMINAL = {"ate": "ation", "ize": "ization", "ify": "ification", "yze": "ysis"}
_RESPELLABLE = re.compile("|".join(_VARIANTS))


@cache
def forms(word: str) -> set[str]:
    """Every spelling and inflection. Some are not words, which does no harm in a lookup."""
    found = {*_IRREGULAR.get(word, ())}
    for spelled in _spellings(word):
        if spelled.endswith("y") and spelled[-2:-1] not in "aeiou":
            found |= {spelled, spelled[:-1] + "ies", spelled[:-1] + "ied", spelled + "ing"}
        else:
            stems = [spelled[:-1]] if spelled.endswith("e") else [spelled, spelled + spelled[-1]]
            plural = spelled + ("es" if spelled.endswith(("s", "x", "z", "ch", "sh")) else "s")
            found |= {spelled, plural, *(stem + end for stem in stems for end in ("ed", "ing"))}
    return found


def nominalisations(verb: str) -> set[str]:
    """The nouns that a verb makes by rule: "silencing", "activation", "hydrolysis"."""
    nouns = {form for form in forms(verb) if form.endswith("ing")}
    if ending := _NOMINAL.get(verb[-3:]):
        nouns |= {noun + end for noun in _spellings(verb[:-3] + ending) for end in ("", "s")}
    return nouns


def inflected(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in forms(word))


def _spellings(word: str) -> set[str]:
    found = {word}
    for ours, theirs in _VARIANTS.items() if _RESPELLABLE.search(word) else ():
        found |= {re.sub(ours, theirs, spelled) for spelled in found}
    return found
