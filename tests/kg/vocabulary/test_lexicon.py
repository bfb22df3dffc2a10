import pytest

from kg.records import Concept
from kg.vocabulary import default_lexicon, semantic_types
from kg.vocabulary.layer import Layer, Sense
from kg.vocabulary.names import fold, key, uninverted
from kg.vocabulary.writing import Posting, write_layer


@pytest.mark.parametrize(
    "spellings",
    [
        ("IL-1β", "IL-1beta", "IL‑1 beta", "il 1 BETA"),
        ("TNFα", "TNFalpha", "TNF–alpha"),
        ("Raynaud's disease", "Raynaud’s Disease", "Raynaud disease"),
        ("tumours", "Tumor", "TUMORS"),
        ("haemorrhagic oedema", "hemorrhagic edema"),
        ("Sjögren", "Sjo\u0308gren", "sjogren"),
        ("arteries", "artery"),
        ("DCs", "DC"),
        ("mice", "mouse"),
        ("factor VIII", "factor 8"),
    ],
)
def test_spellings_fold_alike(spellings):
    assert len(set(map(fold, spellings))) == 1


@pytest.mark.parametrize(
    "names",
    [("IL-1α", "IL-1β"), ("ALS", "AL"), ("CD4+", "CD4"), ("1,2-diol", "12-diol"), ("four", "for")],
)
def test_other_names_keep_apart(names):
    assert key(names[0]) != key(names[1])


def test_only_plain_words_are_uninverted():
    assert uninverted("Lupus Erythematosus, Systemic") == "Systemic Lupus Erythematosus"
    assert uninverted("phenol, 2-amino-") == "phenol, 2-amino-"


def test_a_written_layer_reads_back(tmp_path):
    concepts = [
        Concept(f"X:{n}", f"name {n}", "gene", ("alias",), ("gngm",), (f"Y:{n}",), (f"X:{n // 2}",))
        for n in range(1, 400)
    ]
    postings = [
        [Posting(key(c.name), 0, False, 0), Posting("alia", 1, True, -n)]
        for n, c in enumerate(concepts)
    ]
    write_layer(tmp_path, zip(concepts, postings, strict=True), compression=1)
    layer = Layer(tmp_path)

    assert set(layer) == set(concepts)
    for concept in concepts:
        assert layer.concept(concept.id) == layer.concept(concept.xrefs[0].lower()) == concept
        assert [*layer.senses(key(concept.name))] == [Sense(concept.id, "gene", concept.name, True)]
    assert [sense.concept for sense in layer.senses("alia")] == [c.id for c in concepts[::-1]]
    assert [layer.concept(curie) for curie in ("", "A:1", "X:", "Z:1")] == [None] * 4
    assert [*layer.senses(""), *layer.senses("name")] == []


@pytest.mark.parametrize(
    ("name", "curie", "type_"),
    [
        ("cyclooxygenase 2", "NCBIGene:5743", "gene"),
        ("prostaglandin-endoperoxide synthase 2", "NCBIGene:5743", "gene"),
        ("Trp53", "NCBIGene:7157", "gene"),
        ("NF-κB", "MESH:D016328", "gene"),
        ("oxidoreductase", "MESH:D010088", "gene"),
        ("Ataxia, Cerebellar", "MESH:D002524", "disease"),
        ("cerebellar ataxia", "MESH:D002524", "disease"),
        ("breast cancer", "MESH:D001943", "disease"),
        ("aspirin", "MESH:D001241", "drug"),
        ("rituximab", "MESH:D000069283", "drug"),
        ("acetaminophen", "MESH:D000082", "drug"),
        ("sickle cell anemia", "MESH:D000755", "disease"),
        ("gene therapy", "MESH:D015316", "procedure"),
        ("ethanol", "MESH:D000431", "chemical"),
        ("lactate", "MESH:D019344", "metabolite"),
        ("T cells", "MESH:D013601", "cell"),
        ("mitochondrion", "MESH:D008928", "cellular_component"),
        ("adipose tissue", "MESH:D000273", "tissue"),
        ("liver", "MESH:D008099", "body_part"),
        ("kinase activity", "GO:0016301", "molecular_function"),
        ("blood viscosity", "MESH:D001809", "biological_process"),
        ("point mutation", "MESH:D017354", "variant"),
        ("mice", "NCBITaxon:10090", "species"),
        ("rats", "NCBITaxon:10116", "species"),
        ("human", "NCBITaxon:9606", "species"),
        ("E. coli", "NCBITaxon:562", "species"),
        ("biopsy", "MESH:D001706", "procedure"),
        ("children", "MESH:D002648", "population"),
    ],
)
def test_first_sense_in_the_shipped_lexicon(name, curie, type_):
    assert default_lexicon().lookup(name)[0][:2] == (curie, type_)


@pytest.mark.parametrize(
    "curies",
    [
        ("NCBIGene:7157", "hgnc:11998", "MESH:D016159", "MESH:C495901", "UniProtKB:P04637"),
        ("MESH:D001241", "chebi:15365"),
        ("MESH:D017209", "GO:0006915"),
        ("NCBITaxon:10090", "MESH:D051379"),
    ],
)
def test_one_concept_whichever_vocabulary_names_it(curies):
    assert {default_lexicon().concept(curie).id for curie in curies} == {curies[0]}


def test_regulations_are_no_entities():
    assert default_lexicon().lookup("negative regulation of apoptotic process") == ()


def test_ancestors_reach_past_parents():
    assert "MESH:D002318" in default_lexicon().ancestors("MESH:D011928")


@pytest.mark.parametrize("spelling", ["dsyn", "T047", "disease or syndrome"])
def test_semantic_types_by_any_spelling(spelling):
    assert semantic_types.abbreviation(spelling) == "dsyn"
    assert semantic_types.entity_type(spelling) == "disease"


def test_semantic_types_without_an_entity_type():
    assert semantic_types.entity_type("Geographic Area") is None
    assert semantic_types.abbreviation("no such type") is None
