"""Each format of `annotate`, read back by another library."""

import bioc
import pytest
from bioc import biocxml, brat
from lxml import html

from kg.records import Annotation, Argument, Concept, Document, Entity, Event, Relation, Span
from kg.schema import ENTITY_TYPES
from litbridge.annotation import as_json
from litbridge.formats import WRITERS

MARKUP = '<script>"&amp;</script>'
TEXT = f"𝛃 {MARKUP}\r\n\x1b. Drug\nX may not block binding of p53 to MDM2. No p53 tumour."


def span(words, after=""):
    start = TEXT.index(words, TEXT.index(after))
    return Span(start, start + len(words))


ENTITIES = (
    Entity("T1", *span("Drug\nX"), Concept("litbridge:drug/drug x", MARKUP, "drug")),
    Entity("T2", *span("p53"), Concept("NCBIGene:7157", "TP53", "gene")),
    Entity("T3", *span("MDM2"), Concept("NCBIGene:4193", "MDM2", "gene")),
    Entity("T4", *span("p53 tumour"), Concept("MESH:D009369", "Tumour", "disease"), negated=True),
    Entity("T5", *span("p53", "No"), Concept("NCBIGene:7157", "TP53", "gene"), nested=True),
)
THEMES = Argument("Theme", "T2"), Argument("Theme", "T3")
CONTROL = Argument("Theme", "E1"), Argument("Cause", "T1")
ANNOTATION = as_json(
    Annotation(
        Document(f"a{MARKUP}", TEXT, year=1999),
        (Span(0, span(". Drug").start + 1), span(TEXT[ENTITIES[0].start : -15]), span(TEXT[-14:])),
        ENTITIES,
        relations=(Relation("T1", "INHIBITS", "T2", -1, True, True, 0.9, "block", "rule"),),
        events=(
            Event("E1", "Binding", span("binding"), THEMES, False, False, 0.8),
            Event("E2", "Negative_regulation", span("block"), CONTROL, True, False, 0.7),
        ),
    )
)
EMPTY = as_json(Annotation(Document("empty", "")))


def written(format, *annotations):
    text = "".join(f"{piece}\n" for piece in WRITERS[format](annotations))
    assert "\x1b" not in text
    return text


def test_bioc_keeps_offsets_flags_and_nesting(tmp_path):
    (path := tmp_path / "out.xml").write_text(written("bioc", ANNOTATION, EMPTY), "utf-8")
    with path.open("rb") as file:
        collection = biocxml.load(file)
    document, empty = collection.documents
    assert (document.id, document.infons, empty.id) == (f"a{MARKUP}", {"year": "1999"}, "empty")
    bioc.validate(collection)
    (passage,) = document.passages
    assert passage.text == TEXT.replace("\x1b", " ")
    assert passage.annotations[1].infons["identifier"] == "NCBIGene:7157"
    assert passage.annotations[3].infons["negated"] == "true"
    relation, binding, control = passage.relations
    flags = {"negated": "true", "hedged": "true", "confidence": "0.9", "sign": "-1"}
    assert relation.infons == {"type": "INHIBITS", "source": "rule", **flags}
    assert (binding.infons["negated"], control.infons["negated"]) == ("false", "true")
    nodes = [(node.role, node.refid) for node in control.nodes]
    assert nodes == [("Trigger", "E2.trigger"), *CONTROL]


def test_brat_counts_on_from_one_document_to_the_next():
    standoff = written("brat", ANNOTATION, EMPTY, ANNOTATION | {"id": "b"})
    document = brat.loads(f"{TEXT}\n\n{TEXT}\n", standoff)
    assert len({entity.id for entity in document.entities}) == 14
    for entity in document.entities:
        parts = [document.text[part.begin : part.end] for part in sorted(entity.locations)]
        assert " ".join(parts) == entity.text
    binding, control = document.events[2:]
    assert binding.arguments == {"Theme": "T9", "Theme2": "T10"}
    assert control.arguments == {"Theme": binding.id, "Cause": "T8"}
    relation = document.relations[1]
    assert (relation.type, relation.arguments) == ("NEG_INHIBITS", {"Arg1": "T8", "Arg2": "T9"})
    flags = {(attribute.type, attribute.refid) for attribute in document.attributes}
    assert {("Negation", control.id), ("Negation", "T11"), ("Speculation", "R2")} <= flags
    assert ("Negation", binding.id) not in flags
    assert {note.refid: note.text for note in document.notes}["R2"] == "b"
    assert "N1\tReference T1 litbridge:drug/drug_x\t" in standoff


@pytest.fixture
def page():
    return html.fromstring(written("html", ANNOTATION, EMPTY))


def test_a_documents_text_stays_text_on_the_page(page):
    shown = "".join(paragraph.text_content() for paragraph in page.xpath("//p"))
    assert shown.split() == TEXT.replace("\x1b", " ").split()
    assert page.xpath("//h2/text()") == [f"a{MARKUP} · 1999", "empty"]
    assert page.xpath("//p/mark/@title")[0].startswith(MARKUP)
    assert not page.xpath("//script | //*[@src or @href]")


def test_the_page_colours_overlapping_entities_and_nests_events(page):
    marks = [(mark.get("class"), mark.text) for mark in page.xpath("//p/mark")]
    assert marks[-2:] == [("gene", "p53"), ("disease denied", " tumour")]
    assert all(f".{type}" in page.findtext(".//style") for type in ENTITY_TYPES)
    (findings,) = page.find_class("findings")
    assert findings.getprevious().text_content().endswith("MDM2. ")
    relation, event = findings
    assert relation.text_content() == "Drug\nX negated hedged INHIBITS p53 0.90"
    assert event.xpath("b/text() | ul/li/b/text()") == ["Negative_regulation", "Binding"]
    assert event.xpath("ul/li/ul/li/mark/text()") == ["p53", "MDM2"]
