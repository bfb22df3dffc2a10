import gzip
import json

import pytest

from kg.vocabulary import default_lexicon
from kg.workspace import Workspace
from litbridge import Graph, LitbridgeError
from tests.kg.ask.papers import graph as extracted
from tests.kg.ask.papers import paper
from tests.kg.workspace.samples import content

ASPIRIN, PAIN, TP53 = "MESH:D001241", "MESH:D010146", "NCBIGene:7157"


def row(sentence, pmid, predicate, subject, object):
    ends = (f'"{cui}","{name}","{kind}","1"' for cui, name, kind in (subject, object))
    return f'"9","{sentence}","{pmid}","{predicate}",{",".join(ends)},\\N,\\N,\\N\n'


DRUG, GENE = ("C9000001", "Aspirin", "phsu"), ("C9000002|7157", "TP53 gene|TP53", "gngm")
ILLNESS, PLACE = ("C9000003", "Ménard fever", "dsyn"), ("C9000004", "Atlantis", "geoa")
INHIBITS = row(1, 1, "INHIBITS", DRUG, GENE)
DENIED = row(2, 1, "NEG_TREATS", DRUG, ("C9000005", "Pain", "sosy"))
OTHERS = row(3, 2, "CAUSES", GENE, ILLNESS) + row(3, 2, "location_of", PLACE, ILLNESS)
SENTENCE = '"1","1","ti","1","21","Aspirin \\"blocks\\" p53.","69","",""\n'
CITATIONS = '"1","0000-0000","2001 Mar","2001-3-15","2001"\n"2","","1998","1999-1-1","1998"\n'


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "graph")


@pytest.fixture
def load(graph, tmp_path):
    def load(*contents, encoding="latin-1"):
        paths = [tmp_path / f"{number}.gz" for number in range(len(contents))]
        for path, text in zip(paths, contents, strict=True):
            path.write_bytes(gzip.compress(text.encode(encoding)))
        return graph.import_claims(paths)

    return load


def stored(graph):
    return content(Workspace(graph.path).snapshot())


def claims(graph, *columns):
    columns = columns or ("subject", "predicate", "object", "negated")
    return sorted(tuple(claim[column] for column in columns) for claim in stored(graph)["claims"])


def test_semmeddb_is_joined_linked_and_can_be_asked(graph, load):
    summary = load(SENTENCE, INHIBITS + DENIED + OTHERS, CITATIONS)
    assert (summary["added"], summary["documents"], summary["skipped"]) == (4, 2, [])
    assert claims(graph) == [
        (ASPIRIN, "INHIBITS", TP53, False),
        (ASPIRIN, "TREATS", PAIN, True),
        (TP53, "CAUSES", "UMLS:C9000003", False),
        ("UMLS:C9000004", "LOCATION_OF", "UMLS:C9000003", False),
    ]
    (edge,) = graph.neighbours("aspirin", predicate="INHIBITS")
    facts = [edge["evidence"][0][key] for key in ("document", "year", "sentence")]
    assert facts == ["PMID:1", 2001, 'Aspirin "blocks" p53.']
    assert "Ménard fever" in [found["concept"]["name"] for found in graph.discover("aspirin")]
    (path,) = graph.discover("aspirin", "Ménard fever")
    assert [step["predicate"] for step in path["steps"]] == ["INHIBITS", "CAUSES"]
    query = "MATCH (c:Claim)-[:SUBJECT]->(s:Other) RETURN s.name AS name, c.source AS source"
    assert graph.cypher(query) == [{"name": "Atlantis", "source": "semmeddb"}]


def test_a_dump_as_people_save_it(graph, load):
    untidy = "My rows\r\n \r\n" + OTHERS.replace('",', '"; ').replace("\n", "\r\n  \r\n")
    assert load(untidy, encoding="utf-8-sig")["skipped"] == []
    assert load(OTHERS)["added"] == 0
    assert "Ménard fever" in [concept["name"] for concept in stored(graph)["concepts"]]


def test_importing_twice_writes_nothing(graph, load):
    load(INHIBITS + OTHERS, SENTENCE, CITATIONS)
    version = Workspace(graph.path).snapshot().version
    assert load(INHIBITS + OTHERS, SENTENCE, CITATIONS)["added"] == load(INHIBITS)["added"] == 0
    assert Workspace(graph.path).snapshot().version == version


def test_parts_and_batches_add_up_to_the_whole(graph, load, tmp_path, monkeypatch):
    load(INHIBITS + DENIED + OTHERS, SENTENCE, CITATIONS)
    whole, graph.path = stored(graph), tmp_path / "parts"
    monkeypatch.setattr("loaders.graphs.importing.CLAIMS_IN_SHARD", 1)
    load(INHIBITS + OTHERS)
    assert len(Workspace(graph.path).snapshot().shards) == 2
    load(INHIBITS + OTHERS, SENTENCE, CITATIONS)
    assert load(DENIED)["added"] == 1
    assert stored(graph) == whole


def test_importing_and_extracting_spare_each_other_in_either_order(graph, load, tmp_path):
    own = paper("PMID:1", "[ABL] <INHIBITS> [BCR].", year=2001)
    load(INHIBITS, SENTENCE)
    extracted(graph.path, paper("PMID:1", "A draft."))
    extracted(graph.path, own)
    first, graph.path = stored(graph), tmp_path / "other"
    extracted(graph.path, own)
    load(INHIBITS, SENTENCE)
    assert stored(graph) == first
    assert [document["text"] for document in first["documents"]] == [own.document.text]
    assert claims(graph, "source") == [("rule",), ("semmeddb",)]


def test_a_paper_counts_once_whatever_its_sources_and_goes_from_all(graph, load):
    load(INHIBITS + OTHERS, CITATIONS, f"1\tinhibit\tChemical|{ASPIRIN}\tGene|7157\n")
    assert [(d["id"], d["year"]) for d in stored(graph)["documents"]] == [
        ("PMID:1", 2001),
        ("PMID:2", 1998),
    ]
    assert [edge["support"] for edge in graph.neighbours("aspirin")] == [1]
    assert graph.remove("PMID:1") == ["PMID:1"]
    assert set(claims(graph, "document")) == {("PMID:2",)}


def test_a_cui_that_the_lexicon_knows_beats_a_name(graph, load):
    known = next(c for c in default_lexicon() if any(x.startswith("UMLS:") for x in c.xrefs))
    cui = next(xref for xref in known.xrefs if xref.startswith("UMLS:")).removeprefix("UMLS:")
    load(row(1, 1, "CAUSES", (cui, "Aspirin", "phsu"), ("C9000009", "Rest", "dora")))
    ((subject, object),) = claims(graph, "subject", "object")
    assert subject == known.id and not object.startswith("NCBIGene")


def test_bad_rows_are_counted_and_a_bad_file_changes_nothing(graph, load):
    broken = row(1, 1, "ISA", DRUG, ("1|medd", "A", "medd")) * 2 + row(1, 1, "LOVES", DRUG, GENE)
    skipped = load(INHIBITS + broken)["skipped"]
    assert [(s["count"], s["reason"]) for s in skipped] == [
        (2, "has a damaged CUI"),
        (1, "has the unknown predicate 'LOVES'"),
    ]
    with pytest.raises(LitbridgeError, match="not SemMedDB's CSV"):
        load(OTHERS, "Words")
    with pytest.raises(LitbridgeError, match="with its PREDICATION"):
        load(SENTENCE)
    assert len(claims(graph)) == 1


@pytest.mark.parametrize("format", ["semmeddb", "bioc", "pubtator"])
def test_an_export_can_be_imported(graph, load, tmp_path, format):
    load(INHIBITS + DENIED, SENTENCE, CITATIONS)
    graph.export(format, tmp_path / "out")
    (copy := Graph(tmp_path / "copy")).import_claims(tmp_path / "out")
    assert claims(copy) == claims(graph)


SUBJECT, OBJECT = "C9000001|Aspirin|orch,phsu|phsu||", "|||gngm|7157|TP53"
SEMREP = {
    "default": f"----- Citation 7 -----\n7.ab.1 No   effect.\n\n"
    f"7.ab.1|relation|{SUBJECT}|NEG_INHIBITS|{OBJECT}\n",
    "full": f"SE|7||ab|1|text|1|9|No   effect.\r\nSE|7||ab|1|entity|C1|A\r\n"
    f"SE|7||ab|1|relation|0|0|{SUBJECT}|a|||0|9|1|2|VERB|INHIBITS(SPEC)|negation|3|4|0|0|"
    f"{OBJECT}|b|||0|9|5|6\r\n",
}


@pytest.mark.parametrize("layout", SEMREP)
def test_semrep(graph, load, layout):
    load(SEMREP[layout])
    assert claims(graph) == [(ASPIRIN, "INHIBITS", TP53, True)]
    assert claims(graph, "document", "sentence", "source") == [("PMID:7", "No effect.", "semrep")]


ROLES = {
    "role1": {"type": "Disease", "identifier": PAIN},
    "role2": {"type": "Chemical", "identifier": ASPIRIN},
}
PASSAGE = {"infons": {"type": "title"}, "text": "A"}
RELATION = {"infons": {"type": "Negative_Correlation", **ROLES}}
PUBTATOR3 = [
    f"7\ttreat\tChemical|{ASPIRIN}\tDisease|{PAIN}\n",
    f"7|t|A B\n7|a|\n7\t0\t1\tA\tChemical\t{ASPIRIN}\n7\t2\t3\tB\tDisease\t{PAIN}\n"
    f"7\tNegative_Correlation\t{PAIN}\t{ASPIRIN}\n",
    json.dumps({"PubTator3": [{"id": "7", "passages": [PASSAGE], "relations": [RELATION]}]}),
    '<collection><document><id>7</id><passage><infon key="type">title</infon><text>A</text>'
    '</passage><relation><infon key="type">Negative_Correlation</infon>'
    f'<infon key="role1">Chemical|{ASPIRIN}</infon><infon key="role2">Disease|{PAIN}</infon>'
    "</relation></document></collection>",
]


def test_every_form_of_pubtator3_gives_the_same_claim(graph, load):
    assert [(s["claims"], s["added"]) for s in map(load, PUBTATOR3)] == [(1, 1), *[(1, 0)] * 3]
    assert claims(graph) == [(ASPIRIN, "TREATS", PAIN, False)]


def test_a_correlation_keeps_its_sign_and_claims_no_cause(graph, load):
    load(f"7\tnegative_correlate\tGene|7157\tChemical|{ASPIRIN}\n")
    assert claims(graph, "predicate", "sign") == [("ASSOCIATED_WITH", -1)]


def test_a_cell_line_is_linked_however_its_id_is_written(graph, load):
    ids = "0031", "CVCL:0031", "CVCL_0031"
    load("".join(f"7\tinhibit\tChemical|{ASPIRIN}\tCellLine|{id}\n" for id in ids))
    assert claims(graph) == [(ASPIRIN, "INHIBITS", "MESH:D061986", False)]
