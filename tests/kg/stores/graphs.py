"""A small seeded graph with the awkward cases: nulls, loops, cycles, ties and empty lists."""

import random

from kg import schema
from kg.records import Annotation, Argument, Concept, Document, Entity, Event, Relation, Span
from kg.stores import embedded
from kg.stores.neo4j import reading

CONCEPTS = [
    Concept("MESH:D001241", "Aspirin", "drug", ("ASA", "acetylsalicylic acid"), ("phsu",)),
    Concept("MESH:D005395", "Fish Oils", "drug", ("fish oil",), parents=("MESH:D008055",)),
    Concept("MESH:D008055", "Lipids", "chemical", xrefs=("CHEBI:18059",)),
    Concept(
        "MESH:D011928", "Raynaud Disease", "disease", ("Raynaud's",), parents=("MESH:D014652",)
    ),
    Concept("MESH:D014652", "Vascular Diseases", "disease", parents=("MESH:D002318", "X:absent")),
    Concept("MESH:D002318", "Cardiovascular Diseases", "disease"),
    Concept("MESH:D010974", "Platelet Aggregation", "biological_process"),
    Concept("NCBIGene:5743", "PTGS2", "gene", ("COX-2", "cyclooxygenase 2"), ("gngm", "aapp")),
    Concept("NCBIGene:3553", "IL-1β", "gene", ("IL1B", "")),
    Concept("litbridge:cell/odd", 'odd "cell" \\ `name`\nwith it\'s 😀', "cell"),
]
PREDICATES = ["TREATS", "INHIBITS", "STIMULATES", "INTERACTS_WITH", "ASSOCIATED_WITH"]
EVERYTHING = "MATCH (n) RETURN n AS x UNION ALL MATCH ()-[r]->() RETURN r AS x"


def relation(subject, predicate, object, negated=False, hedged=False, confidence=0.8, event=None):
    sign = schema.sign(predicate)
    return Relation(
        subject, predicate, object, sign, negated, hedged, confidence, None, "rule", event
    )


def annotation(id, concepts, relations=(), events=(), headings=(), **fields):
    """A document of one sentence, whose entities T0, T1... mention the concepts."""
    entities, text = [], ""
    for number, concept in enumerate(concepts):
        entities.append(Entity(f"T{number}", len(text), len(text) + len(concept.name), concept))
        text += concept.name + " and "
    text += "more."
    return Annotation(
        Document(id, text, **fields),
        (Span(0, len(text)),),
        tuple(entities),
        tuple(headings),
        tuple(relations),
        tuple(events),
    )


def annotations():
    chance = random.Random(7)
    yield annotation("empty", [])
    yield annotation("alone", [Concept("litbridge:tissue/alone", "alone", "tissue")], year=1970)
    yield annotation("apart", [CONCEPTS[6], Concept("MESH:D008881", "Migraine", "disease")])
    yield annotation("loop", [CONCEPTS[7]] * 2, [relation("T0", "STIMULATES", "T1")], year=2001)
    yield annotation(
        "known",
        [CONCEPTS[1], CONCEPTS[6], CONCEPTS[3], CONCEPTS[0], CONCEPTS[7]],
        [
            relation("T0", "INHIBITS", "T1"),
            relation("T1", "ASSOCIATED_WITH", "T2"),
            relation("T3", "INHIBITS", "T4"),
        ],
        year=1984,
    )
    for number in range(16):
        trigger = Span(0, 3)
        events = [
            Event("E1", "Gene_expression", trigger, (Argument("Theme", "T1"),), False, False, 0.9),
            Event(
                "E2",
                "Negative_regulation",
                trigger,
                (Argument("Theme", "E1"), Argument("Cause", "T0")),
                *(False, number == 4, 0.7),
            ),
        ][: 0 if number % 4 else 2]
        relations = [
            relation(
                *("T0", chance.choice(PREDICATES), object),
                negated=chance.random() < 0.15,
                hedged=chance.random() < 0.25,
                confidence=chance.choice([0.5, 0.625, 0.9]),
                event="E2" if events and object == "T1" else None,
            )
            for object in ("T1", "T2")
        ]
        yield annotation(
            f"PMID:{number}",
            chance.sample(CONCEPTS, 3),
            relations,
            events,
            chance.sample(CONCEPTS, number % 2),
            title=f"Study {number}",
            year=chance.choice([None, 1985, 1986, 1999, 2010]),
            layer=chance.choice(["articles", "articles", "trials"]),
            journal=chance.choice([None, "Lancet", "blood"]),
            publication_types=chance.choice([(), ("Review",), ("Letter", "Review")]),
            retracted=number == 5,
        )


def write(workspace, annotations):
    with workspace.writer() as writer:
        writer.add(list(annotations), {"model": "test", "vocabulary": "test"})
    return workspace.snapshot()


def assert_same_graph(snapshot, settings):
    held, wanted = reading.query(settings, EVERYTHING), embedded.query(snapshot, EVERYTHING)
    assert sorted(map(repr, held)) == sorted(map(repr, wanted))
