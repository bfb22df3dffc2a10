"""Lets the rest of a document settle what an ambiguous name means."""

from collections.abc import Iterator, Sequence

from extract.entities.linking import Linker
from extract.entities.mentions import Mention
from kg.vocabulary.names import fold, key


def settled(text: str, mentions: Sequence[Mention], linker: Linker) -> Iterator[Mention]:
    """Prefer a concept that the document spells out, then one that it names beyond doubt."""
    names = [mention.written(text) for mention in mentions]
    senses = [linker.candidates(name, m.kind) for name, m in zip(names, mentions, strict=True)]
    certain = {found[0].id for found in senses if len(found) == 1}
    spelled_out = {
        (_initials(name), mention.kind): mention.concept
        for name, mention in zip(names, mentions, strict=True)
        if mention.concept and " " in name
    }
    for name, mention, found in zip(names, mentions, senses, strict=True):
        best = found[0] if found else None
        # KRAS is among the aliases of NRAS, but a concept's own name is never in doubt.
        if mention.concept == best and not (best and key(best.name) == key(name)):
            named = next((concept for concept in found if concept.id in certain), best)
            mention = mention._replace(concept=spelled_out.get((name, mention.kind), named))
        yield mention


def _initials(name: str) -> str:
    return "".join(word[0] for word in fold(name).split()).upper()
