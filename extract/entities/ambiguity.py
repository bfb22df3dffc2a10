"""Lets the rest of a document settle what an ambiguous name means."""

from collections.abc import Iterator, Sequence

from extract.entities.linking import Linker
from extract.entities.mentions import Mention
from kg.vocabulary.names import fold, key


def settled(text: str, mentions: Sequence[Mention], linker: Linker) -> Iterator[Mention]:
    """Prefer a sense that another name in the document has, or one that its words spell out."""
    named = [(mention.written(text), mention) for mention in mentions]
    meanings = [linker.meanings(name, mention.kind) for name, mention in named]
    # KRAS is among the aliases of NRAS, but a concept's own name is never in doubt.
    certain = {
        name: concepts[0]
        for (name, _), (concepts, is_clear) in zip(named, meanings, strict=True)
        if is_clear and (len(concepts) == 1 or key(concepts[0].name) == key(name))
    }
    present = {concept.id for concept in certain.values()}
    spelled_out = {
        (_initials(name), mention.kind): mention.concept
        for name, mention in named
        if mention.concept and " " in name
    }
    for (name, mention), (concepts, _) in zip(named, meanings, strict=True):
        usual = linker.link(name, mention.kind)
        if mention.concept == usual and name not in certain:
            meant = next((concept for concept in concepts if concept.id in present), usual)
            mention = mention._replace(concept=meant or spelled_out.get((name, mention.kind)))
        yield mention


def _initials(name: str) -> str:
    return "".join(word[0] for word in fold(name).split()).upper()
