"""Small annotations, and a graph's whole content in a form that compares."""

from kg.records import (
    Annotation,
    Argument,
    Concept,
    Document,
    Entity,
    Event,
    Heading,
    Relation,
    Section,
    Span,
)

VERSIONS = {"model": "m1", "vocabulary": "v1"}
TABLES = ("documents", "concepts", "mentions", "claims", "events")
ASPIRIN = Concept("MESH:D001241", "Aspirin", "drug", ("acetylsalicylic acid",), ("orch",))
PAIN = Concept("MESH:D010146", "Pain", "disease")


def relation(subject="T1", predicate="INHIBITS", object="T2", **changes):
    fields = {"sign": -1, "negated": False, "hedged": False, "confidence": 0.9, "cue": "inhibits"}
    return Relation(subject, predicate, object, **{**fields, "source": "pattern", **changes})


def paper(id, gene="PTGS1", name=None, year=1999):
    """A title, then the labelled sentence "Aspirin inhibits GENE."."""
    text = f"Title. Aspirin inhibits {gene}."
    target = Concept(f"litbridge:gene/{gene.lower()}", name or gene, "gene")
    sections = (Section("RESULTS", 7, len(text)),)
    inner = Event("E1", "Gene_expression", Span(0, 5), (Argument("Theme", "T2"),), False, False, 1)
    roles = (Argument("Theme", "E1"), Argument("Cause", "T1"))
    return Annotation(
        Document(id, text, "Title.", year, sections=sections, headings=(Heading("Pain"),)),
        sentences=(Span(0, 6), Span(7, len(text))),
        entities=(Entity("T1", 7, 14, ASPIRIN), Entity("T2", 24, len(text) - 1, target)),
        headings=(PAIN,),
        relations=(relation(event="E2", section="results"),),
        events=(inner, Event("E2", "Negative_regulation", Span(15, 23), roles, False, False, 0.8)),
    )


def content(snapshot):
    return {
        table: sorted(getattr(snapshot, table).collect().to_dicts(), key=repr) for table in TABLES
    }


def ids(snapshot):
    return sorted(snapshot.documents.collect()["id"])
