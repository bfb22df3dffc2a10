"""What is stored comes back as it was, with its offsets, whatever characters it has."""

from hypothesis import given, settings
from hypothesis import strategies as st

from kg.records import (
    Annotation,
    Argument,
    Concept,
    Document,
    Entity,
    Event,
    GivenEntity,
    Heading,
    Section,
    Span,
)
from kg.workspace import Workspace, fingerprint
from litbridge import Graph
from tests.kg.workspace.samples import VERSIONS, relation

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from("𝛼\u0301\x00\r\n #*"), max_size=6)
WORD = TEXT.filter(bool)
OFFSET = st.integers(0, 99)


def tuples(items):
    return st.lists(items, max_size=2).map(tuple)


DOCUMENTS = st.builds(
    Document,
    id=WORD,
    year=st.none() | st.integers(1000, 3000),
    retracted=st.booleans(),
    sections=tuples(st.builds(Section, TEXT, OFFSET, OFFSET)),
    headings=tuples(st.builds(Heading, TEXT, st.none() | TEXT)),
    entities=st.none() | tuples(st.builds(GivenEntity, OFFSET, OFFSET, TEXT, st.none() | TEXT)),
    **dict.fromkeys(("text", "title", "layer"), TEXT),
    **dict.fromkeys(("doi", "journal", "phase", "status"), st.none() | TEXT),
    **dict.fromkeys(
        ("publication_types", "conditions", "interventions", "exclusions"), tuples(TEXT)
    ),
)


def stored(tmp_path_factory, annotations):
    with (workspace := Workspace(tmp_path_factory.mktemp("graph"))).writer() as writer:
        writer.add(annotations, VERSIONS)
    return workspace


@settings(max_examples=25)
@given(st.lists(DOCUMENTS, min_size=1, max_size=3, unique_by=lambda document: document.id))
def test_any_documents_come_back_and_are_known_again(tmp_path_factory, documents):
    with stored(tmp_path_factory, list(map(Annotation, documents))).writer() as writer:
        back = list(writer.documents(document.id for document in documents))
        assert set(back) == set(documents)
        assert all(writer.fingerprint(each.id) == fingerprint(each) for each in back)


@settings(max_examples=25)
@given(TEXT, WORD, WORD, WORD)
def test_offsets_still_point_at_their_words(tmp_path_factory, before, subject, verb, object):
    text = before + subject + verb + object
    start, left, right = len(before), len(before + subject), len(text) - len(object)
    annotation = Annotation(
        Document("d", text),
        sentences=(Span(0, start), Span(start, len(text)))[not before :],
        entities=(
            Entity("T1", start, left, Concept("X:1", "x", "drug")),
            Entity("T2", right, len(text), Concept("X:2", "y", "gene")),
        ),
        relations=(relation(),),
        events=(
            Event("E1", "Binding", Span(left, right), (Argument("Theme", "T2"),), False, False, 1),
        ),
    )
    workspace = stored(tmp_path_factory, [annotation])
    back = Graph(workspace.path).document("d")
    assert [back["text"][e["start"] : e["end"]] for e in back["entities"]] == [subject, object]
    assert back["text"][slice(*back["events"][0]["trigger"])] == verb
    assert workspace.snapshot().claims.collect()["sentence"].item() == subject + verb + object
