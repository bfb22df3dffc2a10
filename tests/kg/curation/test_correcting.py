import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from kg import progress
from kg.errors import LitbridgeError
from kg.records import Concept
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask.papers import concept, paper
from tests.kg.workspace import samples

CATALASE = [concept("catalase", synonyms=("CAT", "cat", "Cat"))]
PAPERS = [
    paper("1", "[A1] <INHIBITS> [B1].", "[A1] also <INHIBITS> [B1].", year=1990),
    paper("2", "[A1] <INHIBITS> [B1].", "[B1] <CAUSES> [C1].", year=1991),
    paper("3", "[A1] <!INHIBITS> [B1]."),
    paper("4", "[cat] <CAUSES> [D1].", "[catalase] <PRODUCES> [E1].", concepts=CATALASE),
    paper("5", "[Cat] <INTERACTS_WITH> [D1].", concepts=CATALASE),
    paper("6", "[CAT] <STIMULATES> [D1].", concepts=CATALASE),
]


def build(graph, *papers, model="first"):
    with Workspace(graph.path).writer() as writer:
        writer.add(papers, {"model": model, "vocabulary": "test"})
    return graph


@pytest.fixture
def graph(tmp_path):
    return build(Graph(tmp_path / "graph"), *PAPERS)


def stated(graph, term):
    return {
        f"{e['subject']['name']} {e['predicate']} {e['object']['name']}": e["support"]
        for e in graph.neighbours(term)
    }


def sentences(graph):
    edge = graph.edge("A1", "INHIBITS", "B1")
    return [(item["document"], item["sentence"]) for item in edge["evidence"] + edge["denials"]]


def test_a_claim_is_rejected_in_a_sentence_a_document_or_everywhere(graph):
    graph.reject("A1", "inhibits", "B1", document="2", sentence="A1 inhibits B1.")
    assert sentences(graph) == [("1", "A1 also inhibits B1."), ("3", "A1 never inhibits B1.")]
    graph.reject("A1", "INHIBITS", "B1", document="3", negated=True)
    assert sentences(graph) == [("1", "A1 also inhibits B1.")]
    graph.reject("A1", "INHIBITS", "B1")
    assert stated(graph, "B1") == {"B1 CAUSES C1": 1}


def test_another_sentence_of_the_document_stands(graph):
    graph.reject("A1", "INHIBITS", "B1", document="1", sentence="A1 also inhibits B1.")
    assert [r["sentence"] for r in graph.document("1")["relations"]] == ["A1 inhibits B1."]


def test_a_symmetric_claim_is_rejected_from_either_end(graph):
    graph.reject("catalase", "INTERACTS_WITH", "D1", document="5")
    assert graph.document("5")["relations"] == []


def test_a_dropped_name_takes_its_claims_but_spares_other_names(graph):
    graph.drop("catalase", name="cat")
    assert stated(graph, "catalase") == {"catalase PRODUCES E1": 1, "catalase STIMULATES D1": 1}
    assert graph.suggest("catalase")[0]["documents"] == 2
    assert {hit["id"] for hit in graph.search("TEST:catalase")} == {"4", "6"}


def test_a_name_is_relinked_to_a_concept_that_the_graph_lacks(graph):
    graph.relink("catalase", "Felis catus", name="cat", document="5")
    cats = graph.resolve("Felis catus")
    assert cats["id"] == "NCBITaxon:9685"
    [edge] = graph.neighbours(cats["id"])
    assert (edge["subject"], edge["object"]["name"]) == (cats, "D1")  # The smaller id is first.
    [relation] = graph.document("5")["relations"]
    assert (relation["subject"], relation["object"]) == ("T0", "T1")
    assert [hit["id"] for hit in graph.search(cats["id"])] == ["5"]
    assert "catalase CAUSES D1" in stated(graph, "D1")


def test_relinks_apply_in_turn_and_a_concept_with_no_mention_goes(graph):
    graph.relink("E1", "C1")
    graph.relink("C1", "A1", name="E1")
    assert graph.resolve("E1")["name"] == "A1"
    assert "catalase PRODUCES A1" in stated(graph, "A1")
    assert graph.status()["concepts"] == graph.overview()["concepts"] == 5


def test_merging_a_claims_ends_makes_no_loop(graph):
    graph.relink("C1", "B1")
    assert stated(graph, "B1") == {"A1 INHIBITS B1": 2}


def test_an_event_goes_with_its_theme_and_stays_without_its_cause(tmp_path):
    graph = build(Graph(tmp_path), samples.paper("a"), samples.paper("b", "ABC1"))
    graph.drop("Aspirin", name="Aspirin")
    graph.drop("ABC1")
    assert [e["arguments"] for e in graph.document("a")["events"]] == [
        [{"role": "Theme", "ref": "T2"}],
        [{"role": "Theme", "ref": "E1"}],
    ]
    assert graph.document("b")["events"] == []


def test_undo_restores_every_row_and_the_version(graph):
    before = Workspace(graph.path).snapshot()
    made = [graph.drop("D1"), graph.reject("A1", "INHIBITS", "B1"), graph.relink("E1", "aspirin")]
    assert graph.corrections() == made
    for correction in made:
        graph.undo(correction["id"])
    after = Workspace(graph.path).snapshot()
    assert (after.version, samples.content(after)) == (before.version, samples.content(before))
    with pytest.raises(LitbridgeError, match="undone already"):
        graph.undo(made[0]["id"])


def test_corrections_outlast_a_model_that_reads_otherwise(graph):
    graph.reject("B1", "CAUSES", "C1", document="2", sentence="B1 causes C1.")
    graph.drop("catalase", name="cat")
    # It cuts sentences elsewhere, numbers claims otherwise, and links two names to nothing.
    unlinked = [Concept(f"litbridge:cell/{name}", name, "cell") for name in ("C1", "cat")]
    second = paper("2", "A1 inhibits B1. [B1] <CAUSES> [C1].", concepts=unlinked, year=1991)
    fourth = paper("4", "[cat] <CAUSES> [D1].", concepts=unlinked)
    build(graph, second, fourth, model="second")
    assert graph.document("2")["relations"] == graph.document("4")["relations"] == []


def linked(id, meaning):
    return paper(id, "[cat] <CAUSES> [D1].", concepts=[concept(meaning, synonyms=("cat",))])


def meanings(graph, *ids):
    entities = (entity for id in ids for entity in graph.document(id)["entities"])
    return [entity["name"] for entity in entities if entity["text"] == "cat"]


def test_a_name_corrected_everywhere_outlasts_a_link_to_another_concept(graph):
    graph.relink("catalase", "A1", name="cat")
    build(graph, linked("4", "scan"), linked("7", "scan"), model="second")
    assert meanings(graph, "4", "7") == ["A1", "A1"]


def test_a_names_other_sense_is_spared_but_not_where_it_was_corrected(graph):
    build(graph, linked("7", "scan"))
    graph.relink("catalase", "A1", name="cat")
    assert meanings(graph, "4", "7") == ["A1", "scan"]
    build(graph, linked("4", "scan"), linked("8", "scan"), model="second")
    assert meanings(graph, "4", "7", "8") == ["A1", "scan", "scan"]


def test_a_name_corrected_in_one_document_stays_so_when_it_is_corrected_everywhere(graph):
    build(graph, linked("7", "catalase"), linked("8", "catalase"))
    graph.drop("catalase", name="cat", document="7")
    graph.relink("catalase", "B1", name="cat", document="8")
    graph.relink("catalase", "A1", name="cat")
    assert meanings(graph, "4", "7", "8") == ["A1", "B1"]


def test_a_rejected_assertion_spares_a_later_denial(graph):
    graph.reject("B1", "CAUSES", "C1", document="2", sentence="B1 causes C1.")
    denials = tuple(replace(relation, negated=True) for relation in PAPERS[1].relations)
    build(graph, replace(PAPERS[1], relations=denials), model="second")
    assert len(graph.document("2")["relations"]) == 2


def test_rankings_stores_and_exports_obey(graph, tmp_path):
    query = "MATCH (a)-[:CAUSES]->(b) RETURN a.name AS a ORDER BY a"
    graph = build(graph, paper("7", "[B1] <CAUSES> [F1]."))
    assert "F1" in [row["concept"]["name"] for row in graph.discover("A1")]
    graph.drop("F1")
    graph.reject("B1", "CAUSES", "C1")
    assert "F1" not in [row["concept"]["name"] for row in graph.discover("A1")]
    assert [step["predicate"] for step in graph.discover("A1", "C1")[-1]["steps"]][-1] is None
    assert graph.cypher(query) == [{"a": "catalase"}]
    graph.export("semmeddb", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().count("CAUSES") == 1


def test_no_index_is_made_again(graph):
    def indexed():
        stages = []
        with progress.reporting(lambda stage, *_: stages.append(stage)):
            graph.search("A1 cat"), graph.suggest("cat"), graph.resolve("test:a1")
        return stages

    assert indexed()
    graph.relink("catalase", "aspirin", name="cat")
    graph.reject("A1", "INHIBITS", "B1")
    assert indexed() == []


def test_many_can_save_at_once_while_a_build_runs(graph):
    names = ["A1", "B1", "C1", "D1", "E1"]
    with Workspace(graph.path).writer(), ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(graph.drop, names))
    assert sorted(each["concept"]["name"] for each in graph.corrections()) == names


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda g: g.reject("B1", "INHIBITS", "A1"), "no claim that B1 INHIBITS A1"),
        (lambda g: g.reject("A1", "INHIBITS", "B1", document="6"), "6 has no claim"),
        (lambda g: g.drop("catalase", name="dog"), "does not mention catalase as 'dog'"),
        (lambda g: g.relink("catalase", "CAT"), "already linked"),
        (lambda g: g.relink("catalase", "zzzzq"), "No concept is called"),
    ],
)
def test_a_mistake_saves_nothing(graph, mistake, message):
    with pytest.raises(LitbridgeError, match=message):
        mistake(graph)
    assert graph.corrections() == []


@pytest.mark.parametrize(
    ("content", "message"),
    [("{", "damaged"), ('{"format": 1, "corrections": [{}]}', "damaged"), ('{"format": 2}', "Upg")],
)
def test_a_file_that_cannot_be_read_is_named_and_kept(graph, content, message):
    (graph.path / "corrections.json").write_text(content)
    with pytest.raises(LitbridgeError, match=message):
        graph.drop("A1")
    assert (graph.path / "corrections.json").read_text() == content


def test_the_first_format_is_read(graph):
    a1, b1 = ({"id": f"TEST:{name}", "name": name, "type": "gene"} for name in ("A1", "B1"))
    stored = [
        {"kind": "claim", "subject": a1, "predicate": "INHIBITS", "object": b1, "document": "1"},
        {"kind": "name", "concept": b1, "name": "B1", "target": None, "document": "2"},
    ]
    (graph.path / "corrections.json").write_text(json.dumps({"format": 1, "corrections": stored}))
    assert stated(graph, "B1") == {}
