"""What the lexicon knows of a term, with no graph."""

from dataclasses import asdict
from typing import Any

from kg.vocabulary import default_lexicon


def concepts_called(term: str) -> list[dict[str, Any]]:
    """The concept with this CURIE, or else those with this name, best first."""
    lexicon = default_lexicon()
    ids = [term.strip(), *(sense.concept for sense in lexicon.lookup(term))]
    return [asdict(concept) for concept in dict.fromkeys(map(lexicon.concept, ids)) if concept]
