"""The written forms of English words, so that word lists need give only the base form."""

import re


def forms(word: str) -> set[str]:
    """Every regular inflection. Some are not words, which does no harm in a lookup."""
    if re.search("[^aeiou]y$", word):
        return {word, word[:-1] + "ies", word[:-1] + "ied", word + "ing"}
    stems = {word[:-1]} if word.endswith("e") else {word, word + word[-1]}
    plural = word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    return {word, plural, *(stem + ending for stem in stems for ending in ("ed", "ing"))}


def inflected(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in forms(word))
