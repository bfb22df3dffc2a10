from dataclasses import replace

import pytest

from kg.ask import resolve, suggest
from kg.ask.terms import meanings
from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import default_lexicon
from litbridge import Graph
from tests.kg.ask.papers import concept, graph, paper

ASPIRIN = default_lexicon().concept("MESH:D001241")
CONCEPTS = [
    ASPIRIN,
    concept("lung pressure", "disease", synonyms=("LP",), xrefs=("OTHER:7",)),
    concept("lumbar puncture", "procedure", synonyms=("LP", "tap")),
    concept("TAP"),
    Concept("litbridge:cell/odd cell", "odd cell", "cell"),
]


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return graph(
        tmp_path_factory.mktemp("graph"),
        paper("1", "[Aspirin], [lung pressure], [TAP], [odd cell].", concepts=CONCEPTS, year=1990),
        paper("2", "[lumbar puncture].", concepts=CONCEPTS, year=2000),
        paper("3", "[lumbar puncture].", concepts=CONCEPTS, year=2001),
    )


@pytest.mark.parametrize(
    ("term", "name"),
    [
        ("ASPIRIN", "Aspirin"),
        (" Acetylsalicylic  acid ", "Aspirin"),
        ("mesh:d001241", "Aspirin"),
        (ASPIRIN.xrefs[0].lower(), "Aspirin"),
        ("other:7", "lung pressure"),
        ("Odd cells", "odd cell"),
        ("litbridge:cell/odd cell", "odd cell"),
        ("lp", "lumbar puncture"),  # more documents mention it
        ("tap", "TAP"),  # an own name beats a synonym
    ],
)
def test_a_term_is_resolved(snapshot, term, name):
    assert resolve(snapshot, term)["name"] == name


def test_later_documents_do_not_settle_a_term(snapshot):
    assert resolve(snapshot, "LP", before=2000)["name"] == "lung pressure"


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("asprinn", "No concept is called 'asprinn'. Did you mean 'Aspirin'"),
        ("metformin", r"Metformin \(MESH:D008687\), but no document in this graph mentions it"),
        ("MESH:D008687", "no document in this graph mentions it"),
        ("((*", r"No concept is called '\(\(\*'. Try another name"),
        (" ", "empty"),
    ],
)
def test_an_unknown_term_is_explained(snapshot, term, message):
    with pytest.raises(LitbridgeError, match=message):
        resolve(snapshot, term)


def test_suggestions_complete_a_word(snapshot):
    assert [found["name"] for found in suggest(snapshot, "punc")] == ["lumbar puncture"]


def test_no_text_suggests_the_most_mentioned(snapshot):
    assert suggest(snapshot, "", top=1) == [
        {
            "id": "TEST:lumbar puncture",
            "name": "lumbar puncture",
            "type": "procedure",
            "documents": 2,
            "synonym": None,
        }
    ]


def test_suggestions_forgive_a_typo_in_half_a_name(snapshot):
    assert suggest(snapshot, "lumbr p")[0]["name"] == "lumbar puncture"


def test_a_much_mentioned_concept_beats_a_slightly_nearer_spelling_but_not_the_name(tmp_path):
    common = (paper(str(n), "[parkinson disease].") for n in range(20))
    snapshot = graph(tmp_path, paper("rare", "[parkin]."), *common)
    assert suggest(snapshot, "parkinsn")[0]["name"] == "parkinson disease"
    assert suggest(snapshot, "parkin")[0]["name"] == "parkin"


@pytest.mark.parametrize(
    ("stumps", "names"), [(1, ["raynaud disease", "raynaud"]), (3, ["raynaud", "raynaud disease"])]
)
def test_a_stump_that_no_vocabulary_has_follows_the_commoner_name(tmp_path, stumps, names):
    stump = Concept("litbridge:disease/raynaud", "raynaud", "disease")
    texts = ["[raynaud]."] * stumps + ["[raynaud disease]."] * 2
    snapshot = graph(tmp_path, *(paper(str(n), t, concepts=[stump]) for n, t in enumerate(texts)))
    assert [found["name"] for found in suggest(snapshot, "Raynaud's")] == names
    assert resolve(snapshot, "raynaud")["name"] == names[0]


def known(*ids):
    return [default_lexicon().concept(id) for id in ids]


@pytest.fixture(scope="module")
def eponyms(tmp_path_factory):
    diseases = known("MESH:D006816", "MESH:D010300", "MESH:D002526", "MESH:D008171")
    concepts = [*diseases, *known("NCBIGene:3064", "NCBIGene:1760", "MONDO:0008056")]
    early = paper("early", "[HTT], [DMPK].", concepts=concepts, year=1990)
    texts = "[HTT], [DMPK].", "[DM1].", " ".join(f"[{each.name}]" for each in diseases)
    later = (paper(str(n), text, concepts=concepts, year=2000) for n, text in enumerate(texts))
    return graph(tmp_path_factory.mktemp("graph"), early, *later)


@pytest.mark.parametrize(
    ("term", "name"),
    [
        ("huntington", "Huntington Disease"),  # though a commoner gene has the doubtful alias
        ("Huntington's", "Huntington Disease"),
        ("huntingtin", "HTT"),
        ("parkinson", "Parkinson Disease"),  # which is no name by itself
        ("DM1", "myotonic dystrophy type 1"),  # which is what the texts call so
    ],
)
def test_a_short_name_means_what_people_mean_by_it(eponyms, term, name):
    assert resolve(eponyms, term)["name"] == suggest(eponyms, term)[0]["name"] == name


@pytest.mark.parametrize("term", ["cerebellar", "lung"])
def test_a_part_of_the_body_is_not_short_for_its_diseases(eponyms, term):
    with pytest.raises(LitbridgeError):
        resolve(eponyms, term)


@pytest.mark.parametrize(("term", "name"), [("huntington", "HTT"), ("DM1", "DMPK")])
def test_later_documents_do_not_settle_a_short_name(eponyms, term, name):
    assert resolve(eponyms, term, before=2000)["name"] == name


def test_a_number_is_no_stump_of_a_longer_one(tmp_path):
    rare = Concept("litbridge:disease/sca4", "SCA4", "disease")
    papers = paper("1", "[SCA4], [SCA48].", concepts=[rare]), paper("2", "[SCA48].")
    assert suggest(graph(tmp_path, *papers), "sca4")[0]["name"] == "SCA4"


@pytest.mark.parametrize("term", ["tap", "lp", "odd cell"])
def test_the_first_suggestion_for_a_name_is_what_it_resolves_to(snapshot, term):
    assert suggest(snapshot, term)[0]["id"] == resolve(snapshot, term)["id"]


def test_a_suggestion_says_which_synonym_matched(snapshot):
    assert suggest(snapshot, "acetylsalicilic")[0]["synonym"] == "acetylsalicylic acid"


def test_the_vocabulary_is_suggested_only_if_asked(snapshot):
    assert suggest(snapshot, "metformin") == []
    [found] = suggest(snapshot, "metformin", vocabulary=True)
    assert (found["id"], found["documents"]) == ("MESH:D008687", 0)


def written(path, *usages):
    """A graph in which `count` papers of a year write `text` for a concept, listed so or not."""
    papers = []
    for text, id, count, *year in usages:
        meant = default_lexicon().concept(id) or Concept(id, text.lower(), "disease")
        for _ in range(count):
            one = paper(str(len(papers)), f"[{text}].", year=year[0] if year else 1990)
            papers.append(replace(one, entities=(replace(one.entities[0], concept=meant),)))
    return graph(path, *papers)


COPD, COVID, PARKINSON, DIALYSIS = "MESH:D029424", "MESH:D000086382", "MESH:D010300", "MESH:D010530"
FLU, MAGNESIUM, MYASTHENIA, ALZHEIMER = (
    "MESH:D007251",
    "MESH:D008274",
    "MESH:D009157",
    "MESH:D000544",
)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    return written(
        tmp_path_factory.mktemp("graph"),
        ("PD", PARKINSON, 3, 2000),
        ("PD", DIALYSIS, 1),
        ("PD", "litbridge:disease/pd", 1, 2000),
        ("EPA", "MESH:D015118", 2, 2000),
        ("TIMP1", "NCBIGene:7076", 3, 2000),
        ("COLD", COPD, 1),
        ("Mg", MAGNESIUM, 3),
        ("MG", MYASTHENIA, 1),
        ("flu", FLU, 1),
        ("FLU", "MESH:C024352", 7),
        ("TB", "MESH:D014376", 1),
        ("TB", "MESH:D001663", 2),
        ("COVID", "litbridge:disease/covid", 1),
        ("COVID-19", COVID, 20, 2000),
        ("Alzheimer's disease", ALZHEIMER, 1),
        ("Zorbia", "litbridge:disease/zorbia", 3),
        ("Zorbia", COVID, 1),
    )


@pytest.mark.parametrize(
    ("term", "id"),
    [
        ("PD", PARKINSON),
        ("pd", PARKINSON),
        ("EPA", "MESH:D015118"),  # and not the commoner gene that has the alias
        ("COLD", COPD),
        ("Mg", MAGNESIUM),
        ("MG", MYASTHENIA),
        ("flu", FLU),
        ("TB", "MESH:D014376"),  # the listed sense, against a thin majority
        ("covid", COVID),
        ("alzheimer", ALZHEIMER),
        ("zorbia", "litbridge:disease/zorbia"),  # one stray link takes no name away
        ("litbridge:disease/pd", "litbridge:disease/pd"),
    ],
)
def test_a_term_means_what_the_texts_mean_by_it(texts, term, id):
    assert resolve(texts, term)["id"] == id


def test_a_plain_word_is_no_rare_acronym(texts):
    with pytest.raises(LitbridgeError, match=f"No concept is called 'cold'. For .* give {COPD}"):
        resolve(texts, "cold")


@pytest.mark.parametrize(("term", "id"), [("PD", DIALYSIS), ("covid", "litbridge:disease/covid")])
def test_later_texts_do_not_say_what_a_term_means(texts, term, id):
    assert resolve(texts, term, before=2000)["id"] == id


def test_a_word_of_a_concepts_name_is_more_than_its_acronym(tmp_path):
    assert resolve(written(tmp_path, ("influenza", FLU, 1)), "flu")["id"] == FLU


CEREBELLAR, MADE_UP = "MESH:D002526", "litbridge:disease/"


@pytest.mark.parametrize(
    ("term", "early", "late"),
    [
        ("magnesium", ("magnesium", "MESH:D008275", 2), ("magnesium", MAGNESIUM, 1)),
        ("cerebellar", ("ataxia", CEREBELLAR, 2), ("cerebellar", f"{MADE_UP}cerebellar", 1)),
        ("cerebellar", ("ataxia", CEREBELLAR, 1), ("cerebellar's disease", CEREBELLAR, 1)),
        ("cold", ("COLD", COPD, 1), ("cold", COPD, 1)),
        ("covid", ("COVID-19", COVID, 20), ("COVID", f"{MADE_UP}covid", 1)),
        ("EPA", ("icosapent", "MESH:D015118", 1), ("EPA", "MESH:D015118", 1)),
    ],
)
def test_a_cut_off_resolves_as_a_graph_that_never_held_the_later_papers(
    tmp_path, term, early, late
):
    def meant(snapshot):
        """A concept that only later papers mention gives no results, just as none does."""
        return {meanings(snapshot, [term], 2000).get(term)} & {early[1]}

    whole, cut = written(tmp_path / "whole", early, (*late, 2000)), written(tmp_path / "cut", early)
    assert meant(whole) == meant(cut)


def test_a_concept_of_later_papers_alone_still_has_its_name(texts):
    assert resolve(texts, "TIMP1", before=2000)["id"] == "NCBIGene:7076"
    assert resolve(texts, "parkinson", before=2000)["id"] == PARKINSON


def test_an_abbreviation_follows_its_relinked_mentions(tmp_path):
    written(tmp_path, ("ZQD", DIALYSIS, 2))
    corrected = Graph(tmp_path)
    corrected.relink(DIALYSIS, PARKINSON)
    assert (
        corrected.resolve("ZQD")["id"] == corrected.resolve("ZQD", before=2000)["id"] == PARKINSON
    )
