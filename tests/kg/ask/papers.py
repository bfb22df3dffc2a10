"""Small graphs from marked-up sentences: "[aspirin] <INHIBITS> [PTGS2]"."""

import re

from kg import schema
from kg.records import Annotation, Concept, Document, Entity, Relation, Span
from kg.workspace import Workspace

MARK = re.compile(r"\[(!?)([^]]+)]|<([!?]?)([A-Z_]+)>")


def concept(name, type="gene", **fields):
    return Concept(f"TEST:{name}", name, type, **fields)


def paper(id, *sentences, concepts=(), headings=(), **fields):
    """The first sentence is the title. A predicate links the sentence's first two mentions.

    "!" negates a mention or a predicate, and "?" hedges a predicate. A mention is one of
    `concepts`, by name or synonym, or else a made-up gene.
    """
    known = {name: c for c in concepts for name in (c.name, *c.synonyms)}
    text, spans, entities, relations = "", [], [], []
    for sentence in sentences:
        start, first, done = len(text), len(entities), 0
        for mark in MARK.finditer(sentence):
            text += sentence[done : mark.start()]
            done = mark.end()
            denied, name, mood, predicate = mark.groups()
            if name:
                meant = known.get(name) or concept(name)
                place = len(text), len(text) + len(name)
                entities.append(Entity(f"T{len(entities)}", *place, meant, negated=bool(denied)))
            else:
                triple = f"T{first}", predicate, f"T{first + 1}"
                flags = mood == "!", mood == "?"
                relations.append(
                    Relation(*triple, schema.sign(predicate), *flags, 0.8, None, "rule")
                )
            text += name or {"!": "never ", "?": "perhaps ", "": ""}[mood] + predicate.lower()
        text += sentence[done:]
        spans.append(Span(start, len(text)))
        text += " "
    document = Document(id, text[:-1], title=text[: spans[0].end], **fields)
    indexed = tuple(known.get(name) or concept(name) for name in headings)
    return Annotation(document, tuple(spans), tuple(entities), indexed, tuple(relations))


def graph(path, *papers):
    with Workspace(path).writer() as writer:
        writer.add(papers, {"model": "test", "vocabulary": "test"})
    return Workspace(path).snapshot()
