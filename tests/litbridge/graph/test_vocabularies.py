import json
import shutil

import pytest
from typer.testing import CliRunner

from kg.errors import LitbridgeError
from kg.vocabulary import catalogue, default_lexicon, lexicon_of
from litbridge import Graph
from ui.cli import app

ASPIRIN = "MESH:D001241"
HEADER = "id,name,type,synonyms,xrefs,parents\n"


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "graph")


@pytest.fixture
def add(graph, tmp_path):
    def add(content, name="terms.csv", **options):
        (tmp_path / name).write_text(content)
        return graph.add_vocabulary(tmp_path / name, **options)

    return add


def obo(*terms):
    return "".join("[Term]\n" + term.replace("; ", "\n") + "\n" for term in terms)


def first(graph, name):
    return lexicon_of(graph.path).lookup(name)[0]


def test_a_graph_with_no_vocabulary_has_the_shipped_lexicon(graph):
    assert lexicon_of(graph.path) is lexicon_of(None) is default_lexicon()
    assert graph.lookup("acetylsalicylic acid")[0]["id"] == ASPIRIN
    assert not graph.path.exists()


def test_a_users_row_merges_by_xref_and_not_by_name(graph, add):
    add(HEADER + "LAB:1,compound seventeen,,,chebi:15365\nLAB:2,metformin,drug\n")
    assert lexicon_of(graph.path).concept("lab:1").name == "Aspirin"
    assert first(graph, "compound seventeen")[:2] == (ASPIRIN, "drug")
    assert [sense["id"] for sense in graph.lookup("metformin")] == ["LAB:2", "MESH:D008687"]


def test_a_user_may_retype_a_concept_but_not_turn_the_hierarchy_round(graph, add):
    add(HEADER + f"{ASPIRIN},aspirin,chemical\nMESH:D002318,x,,,,MESH:D011928\n")
    assert first(graph, "acetylsalicylic acid").type == "chemical"
    assert "MESH:D011928" not in lexicon_of(graph.path).ancestors("MESH:D002318")


def test_an_ontology_merges_only_where_its_xref_is_unambiguous(graph, add):
    add(
        obo(
            "id: X:1; name: asthma; xref: MESH:D001249; is_a: DOID:4",
            "id: X:2; name: mock asthma; xref: MESH:D001249; is_a: X:1",
            "id: X:3; name: mock wheeze; xref: MESH:D003371; xref: MESH:D012135; is_a: X:2",
            "id: X:4; name: mock rash; xref: NCBIGene:7157; is_a: X:1",
            "id: X:5; name: gout; is_a: X:1",
        )
    )
    lexicon = lexicon_of(graph.path)
    ids = [lexicon.concept(f"X:{n}").id for n in range(1, 6)]
    assert ids == ["MESH:D001249", "X:2", "X:3", "X:4", "X:5"]
    assert {"X:2", "MESH:D001249"} < lexicon.ancestors("X:3")
    assert lexicon.concept("X:3").type == "disease"
    assert first(graph, "gout").concept == "MESH:D006073"


def test_a_published_name_that_is_short_plain_or_shared_is_doubtful(graph, add):
    rows = "C99001\tmockate; QZX; window; mock acid\nC99002\tmockose; mock acid\n"
    add(rows)
    names = ("mockate", "QZX", "window", "mock acid")
    assert [first(graph, name).doubtful for name in names] == [False, True, True, True]


def test_a_list_of_substances_joins_by_exact_spelling(graph, add):
    add("DrugBank ID,Common name,Synonyms\nDB1,Aspirin,Mockspirin\nDB2,(-)-Metformin,\n")
    assert first(graph, "Mockspirin").concept == ASPIRIN
    assert lexicon_of(graph.path).concept("DRUGBANK:DB2").id == "DRUGBANK:DB2"


def test_terms_of_no_type_need_one_and_a_failure_changes_nothing(graph, add):
    with pytest.raises(LitbridgeError, match="--type"):
        add(obo("id: X:1; name: mock fever"))
    assert graph.vocabularies() == []
    add(obo("id: X:1; name: mock fever"), type="disease")
    with pytest.raises(LitbridgeError, match="row 2"):
        add(HEADER + "A:1,x,pill\n")
    assert first(graph, "mock fever").type == "disease"


def test_a_file_replaces_itself_but_not_its_namesake(graph, add, tmp_path):
    add(HEADER + "LAB:1,zorblatinib,drug\n")
    version = lexicon_of(graph.path).version
    add(HEADER + "LAB:1,zorblatinib,drug\n")
    assert lexicon_of(graph.path).version == version != default_lexicon().version
    add(HEADER + "LAB:2,quuxamide,drug\n")
    assert lexicon_of(graph.path).lookup("zorblatinib") == ()
    (tmp_path / "other").mkdir()
    add(HEADER + "LAB:3,mockamide,drug\n", "other/terms.csv")
    assert [entry["name"] for entry in graph.vocabularies()] == ["terms.csv", "terms.csv (2)"]


def test_a_moved_graph_needs_neither_the_file_nor_what_was_derived(graph, add, tmp_path):
    add(HEADER + "LAB:1,zorblatinib,drug\n")
    version = lexicon_of(graph.path).version
    (tmp_path / "terms.csv").unlink()
    moved = Graph(shutil.move(graph.path, tmp_path / "moved"))
    shutil.rmtree(moved.path / "derived")
    assert first(moved, "zorblatinib").concept == "LAB:1"
    assert lexicon_of(moved.path).version == version


@pytest.mark.parametrize(
    ("index", "cause"), [('{"format": 2}', "Upgrade litbridge"), ("{", "Restore it")]
)
def test_an_index_that_cannot_be_read_is_named(graph, add, index, cause):
    add(HEADER + "LAB:1,zorblatinib,drug\n")
    catalogue.index_file(graph.path).write_text(index)
    with pytest.raises(LitbridgeError, match=cause):
        lexicon_of(graph.path)


def test_from_a_table_to_the_graph_and_back(graph, add, tmp_path):
    texts = ["Patients took the quiet blend daily.", "Aspirin inhibits PTGS2.", "Gout is painful."]
    papers = (json.dumps({"id": f"P:{n}", "text": text}) for n, text in enumerate(texts))
    (tmp_path / "papers.jsonl").write_text("\n".join(papers))
    graph.build(tmp_path / "papers.jsonl", workers=1)

    def rows(query):
        return [tuple(row.values()) for row in graph.cypher(query)]

    mentioning = "MATCH (d:Document)-[:MENTIONS]->(:Concept {id: 'LAB:1'}) RETURN d.id"
    table = f"LAB:1,zorblatinib,drug,quiet blend,,{ASPIRIN}\nLAB:2,mockspirin,,,{ASPIRIN}\n"
    assert add(HEADER + table)["documents"] == ["P:0"]
    assert "LAB:2" in rows(f"MATCH (c:Concept {{id: '{ASPIRIN}'}}) RETURN c.xrefs")[0][0]
    assert [hit["id"] for hit in graph.search("mockspirin")] == ["P:1"]

    graph.build(refresh=True, workers=1)
    assert rows(mentioning) == [("P:0",)]
    assert rows("MATCH (:Concept {id: 'LAB:1'})-[:BROADER]->(c) RETURN c.id") == [(ASPIRIN,)]
    assert add(HEADER + table)["documents"] == []

    assert graph.remove_vocabulary("terms.csv")["documents"] == ["P:0", "P:1"]
    graph.build(refresh=True, workers=1)
    assert rows(mentioning) == []


def test_the_commands(graph, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, ["vocab", *arguments, "--graph", str(graph.path)]).stdout

    (tmp_path / "terms.csv").write_text(HEADER + "LAB:1,zorblatinib,drug,Zorbla\n")
    assert "No document needs extracting again" in run("add", str(tmp_path / "terms.csv"))
    assert 'terms.csv has "Zorbla" as a synonym' in run("lookup", "zorbla")
    assert json.loads(run("list", "--json"))[0]["new"] == 1
    run("remove", "terms.csv")
    assert json.loads(run("lookup", "zorbla", "--json")) == []
