import gzip
import json
import zipfile

import openpyxl
import pytest

from kg.errors import LitbridgeError
from kg.records import Concept
from loaders.vocabularies.files import sources

TABLE = "id,name,type,synonyms\nLAB:1,zorblatinib,drug,Zorbla|ZB-17\n"
ZORBLATINIB = Concept("LAB:1", "zorblatinib", "drug", ("Zorbla", "ZB-17"))
OBO = r"""format-version: 1.2

[Term]
id: X:1
name: mock body ! a comment
namespace: cellular_component
synonym: "the \"mock\" granule" EXACT [PMID:1]
synonym: "granule" BROAD []
xref: MSH:D1 "a heading" {source="X:2"}
is_a: GO:0005575 ! cellular_component

[Term]
id: X:2
name: obsolete body
is_obsolete: true

[Typedef]
id: X:3
name: part of
"""
MESH = """<?xml version="1.0"?>
<!DOCTYPE DescriptorRecordSet [<!ENTITY more "expanded">]>
<DescriptorRecordSet>
<DescriptorRecord><DescriptorUI>D1</DescriptorUI>
<DescriptorName><String>Fevers</String></DescriptorName>
<TreeNumberList><TreeNumber>C01.1</TreeNumber></TreeNumberList></DescriptorRecord>
<DescriptorRecord><DescriptorUI>D2</DescriptorUI>
<DescriptorName><String>Fever, Mock</String></DescriptorName>
<TreeNumberList><TreeNumber>C01.1.2</TreeNumber></TreeNumberList>
<ConceptList><Concept><TermList><Term><String>Ague &more;</String></Term></TermList></Concept>
</ConceptList></DescriptorRecord></DescriptorRecordSet>"""
HMDB = """<hmdb xmlns="http://www.hmdb.ca"><metabolite><accession>HMDB00008</accession>
<name>Mockate</name><synonyms><synonym>mock acid</synonym></synonyms><drugbank_id/>
<kegg_id>C00001</kegg_id><chebi_id>7</chebi_id>
<diseases><disease><name>Ague</name></disease></diseases></metabolite></hmdb>"""


def gene_row(taxon, gene, symbol):
    cells = f"{taxon} {gene} {symbol} - ZB1|ZB2 HGNC:HGNC:5 1 - zorbin protein-coding - - O - 0"
    return "\t".join(cells.split()) + "\n"


def atom(cui, text, source="MSH", kind="MH", code="D1", language="ENG", status="P", suppress="N"):
    return f"{cui}|{language}|{status}|L|PF|S|Y|A||||{source}|{kind}|{code}|{text}|0|{suppress}||\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="download"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [term for source in sources([path]) for term in source.terms]

    return read


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        TABLE.replace(",", ";").replace("|", " | ").encode("utf-8-sig"),
        gzip.compress(TABLE.encode()),
        'Our list,,,\n\nType, Name ,ID,Synonyms\n,,,\nDrug,zorblatinib,LAB:1,"Zorbla; ZB-17"',
    ],
)
def test_a_table_as_people_save_it(read, content):
    assert read(content) == [ZORBLATINIB]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for line in TABLE.splitlines():
        sheet.append(line.split(","))
    book.save(tmp_path / "terms.xlsx")
    assert list(sources([tmp_path])[0].terms) == [ZORBLATINIB]


def test_bare_ids_take_the_files_name(read):
    expected = Concept("our_terms:1", "mock fever", "disease", semantic_types=("dsyn",))
    assert read("1\tmock fever\tT047\n", "our terms.tsv") == [expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,name,type\nA:1,x,drug\nA:2,y,pill\n", "row 3, 'pill' is no type"),
        ("id,name,type\nA:1,,drug\n", "row 2, A:1 has no name"),
        ("id,name,type\n,x,drug\n", "cannot be a concept's id"),
        ("id,name,type\nA:1,1,2-diol,drug\n", "more cells than the header"),
        ("id,name,xrefs\nA:1,x,D001241\n", "not written as PREFIX:NUMBER"),
        ('id,name,type\nA:1,"x,drug\nA:2,y,drug\n', "broken quoting"),
        ("id,name,type\nA:1,Sjögren,disease\n".encode("latin-1"), "save the file as UTF-8"),
        ("Aspirin inhibits PTGS2.", "no vocabulary that litbridge knows"),
        (atom("C1000001", "Ague"), "together with MRSTY"),
        (HMDB[:-20], "Cannot read"),
    ],
)
def test_a_fault_is_named(read, content, cause):
    with pytest.raises(LitbridgeError, match=cause):
        read(content)


def test_obo(read):
    (term,) = read(OBO.replace("\n", "\r\n"))
    synonyms, xrefs, parents = ('the "mock" granule',), ("MESH:D1",), ("GO:0005575",)
    assert term == Concept(
        "X:1", "mock body", "cellular_component", synonyms, ("celc",), xrefs, parents
    )


def test_obo_graph(read):
    purl = "http://purl.obolibrary.org/obo/"
    meta = {"synonyms": [{"pred": "hasExactSynonym", "val": "ague"}]}
    nodes = [
        {"id": f"{purl}X_1", "lbl": "mock fever", "meta": meta},
        {"id": f"{purl}X_2", "lbl": "part of", "type": "PROPERTY"},
    ]
    edges = [{"sub": f"{purl}X_1", "pred": "is_a", "obj": f"{purl}DOID_4"}]
    assert read(json.dumps({"graphs": [{"nodes": nodes, "edges": edges}]})) == [
        Concept("X:1", "mock fever", "disease", ("ague",), ("dsyn",), (), ("DOID:4",))
    ]


def test_mesh_with_no_entity_expanded(read):
    _, term = read(MESH)
    assert (term.id, term.type, term.parents) == ("MESH:D2", "disease", ("MESH:D1",))
    assert term.synonyms == ("Ague &more;", "Mock Fever")


def test_hmdb_in_its_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "hmdb.zip", "w") as archive:
        archive.writestr("hmdb_metabolites.xml", HMDB)
    (term,) = sources([tmp_path / "hmdb.zip"])[0].terms
    assert (term.id, term.name, term.synonyms) == ("HMDB:HMDB0000008", "Mockate", ("mock acid",))
    assert term.xrefs == ("CHEBI:7", "KEGG.COMPOUND:C00001")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("dr:D99001\tMockamide (JP18/INN); Mocka (TN)\n", "KEGG.DRUG:D99001 drug Mockamide Mocka"),
        ("hsa99010\tMockery - Homo sapiens (human)\n", "KEGG:hsa99010 biological_process Mockery"),
        (
            "DrugBank ID,Common name,Synonyms\nDB1,Mockamide,A | B\n",
            "DRUGBANK:DB1 drug Mockamide A B",
        ),
        (
            'hgnc_id\tsymbol\talias_symbol\tentrez_id\nHGNC:5\tZB\t"A|B"\t7',
            "NCBIGene:7 gene ZB A B",
        ),
        ("HGNC ID\tApproved symbol\tAlias symbols\nHGNC:5\tZB\tA, B\n", "HGNC:5 gene ZB A B"),
        (gene_row(7227, 1, "zb") + gene_row(9606, 2, "ZB"), "NCBIGene:2 gene ZB zorbin ZB1 ZB2"),
        (gene_row(7227, 1, "Egfr"), "NCBIGene:1 gene Egfr zorbin ZB1 ZB2"),
        (gene_row(10090, 1, "Egfr"), "NCBIGene:1956 gene Egfr zorbin ZB1 ZB2"),
    ],
)
def test_one_row(read, content, expected):
    (term,) = read(content)
    assert [term.id, term.type, term.name, *term.synonyms] == expected.split()


def test_umls_takes_current_english_names_and_finds_its_types(read, tmp_path):
    (tmp_path / "MRSTY.RRF").write_text("C1000001|T109|A|x|AT1||\nC1000001|T121|A|x|AT2||\n")
    atoms = [
        atom("C1000001", "Mocka", "RXNORM", "BN", "9", status="S"),
        atom("C1000001", "Mockamide"),
        atom("C1000001", "Mocquamide", language="FRE"),
        atom("C1000001", "Mock NOS", suppress="O"),
    ]
    assert read("".join(atoms)) == [
        Concept("MESH:D1", "Mockamide", "drug", ("Mocka",), ("orch", "phsu"), ("UMLS:C1000001",))
    ]
