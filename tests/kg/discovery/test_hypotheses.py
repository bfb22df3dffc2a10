import pytest

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import default_lexicon
from loaders.services.saved import Saved, Search
from tests.kg.ask.papers import concept, paper
from tests.kg.discovery.asking import bridges, graph, papers, quoted, targets
from tests.loaders.services.mock import services  # noqa: F401


def test_candidates_are_linked_new_and_no_kin_or_synonym(tmp_path):
    lexicon = default_lexicon()
    # Fish oils lie under lipids through a concept that the graph lacks, and over cod liver oil.
    kin = [lexicon.concept(id) for id in ("MESH:D005395", "MESH:D008055", "MESH:D003060")]
    concepts = [concept("Twin", synonyms=("fish oil",)), *kin, concept("ache", "disease")]
    concepts.append(Concept("litbridge:cell/odd", "odd", "cell"))
    far = "[B1] [Lipids] [Cod Liver Oil] [Twin] [odd] [Seen] [C1] [ache]"
    found = graph(
        tmp_path, *papers("[Fish Oils] [B1] [Seen]", far, "[C1] [Far]", concepts=concepts)
    )
    assert sorted(targets(found.discover("fish oil"))) == ["C1", "ache"]
    assert targets(found.discover("fish oil", type="disease")) == ["ache"]
    assert sorted(targets(found.discover("fish oil", hops=2))) == ["C1", "Far", "ache"]


@pytest.mark.parametrize("start", ["Zinc", "Zinc cation"])
def test_an_element_and_its_ion_are_not_new_to_each_other(tmp_path, start):
    texts = "[Zinc] [B1]", "[Zinc cation] [B1]", "[Zinc finger] [B1]"
    assert targets(graph(tmp_path, *papers(*texts)).discover(start)) == ["Zinc finger"]


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    return graph(
        tmp_path_factory.mktemp("known"),
        *papers("[A1] [B1]", "[B1] [New] [Passing] [Stated] [Tried] [Denied] [Aside]", year=1990),
        paper("p", "On [A1].", "And [Passing].", year=1995),
        paper("s", "[A1] <CAUSES> [Stated].", year=1996),
        paper("d", "[A1] <!CAUSES> [Denied].", year=1996),
        paper("NCT1", "[Tried] for [A1].", "We note [Aside].", year=1997, layer="trials"),
        paper("r", "[A1] <CAUSES> [New].", year=1998, retracted=True),
    )


@pytest.mark.parametrize(
    ("novelty", "new"),
    [
        ("unmentioned", "New"),
        ("unstated", "Aside B1 New Passing Tried"),
        ("untried", "B1 Denied New Passing Stated"),
        ("any", "Aside B1 Denied New Passing Stated Tried"),
    ],
)
def test_novelty(known, novelty, new):
    assert sorted(targets(known.discover("A1", novelty=novelty))) == new.split()


def test_a_row_shows_its_direct_papers_and_trials(known):
    rows = {row["concept"]["name"]: row["direct"] for row in known.discover("A1", novelty="any")}
    assert list(rows["Passing"].values()) == [1, 0, 1995, ["p"], []]
    assert list(rows["Tried"].values()) == [0, 1, 1997, ["NCT1"], ["NCT1"]]
    assert (rows["Aside"]["trials"], rows["Aside"]["tested_by"]) == (1, [])
    assert list(rows["New"].values()) == [0, 0, None, [], []]


def test_only_the_cut_off_makes_an_old_link_new(known):
    assert targets(known.discover("A1", layer="articles", documents=["0", "1"])) == ["New"]
    assert "Tried" in targets(known.discover("A1", before=1997))


def test_closed_discovery_says_since_when_the_ends_are_linked(known):
    assert known.discover("A1", "Tried").notes == [
        "A1 and Tried are already linked by 1 trial, since 1997. It is tested by NCT1."
    ]
    assert known.discover("A1", "New").notes == []


def test_candidates_that_are_left_out_are_named(known, tmp_path):
    (file := tmp_path / "list.txt").write_text("\ufeff# mine\nnew\t0.01\r\n\nStated\nzebra\n")
    rows = known.discover("A1", candidates=file)
    assert targets(rows) == ["New"]
    assert [note.split(": ")[1] for note in rows.notes[:2]] == ["zebra.", "Stated."]
    assert known.discover("A1", candidates=[]) == []


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    kinds = {"concepts": [concept("Bp", "biological_process")]}
    return graph(
        tmp_path_factory.mktemp("varied"),
        paper("1", "[A1] <INHIBITS> [Bg] in kidneys.", year=1990),
        paper("2", "[A1] <INHIBITS> [Bg].", year=2000),
        paper("3", "[Bg] <STIMULATES> [Cg] in kidneys.", year=1990),
        paper("4", "[Bg] <STIMULATES> [Cg].", year=1991),
        paper("5", "[A1] [Bp].", year=2000, layer="social", **kinds),
        paper("6", "[Bp] [Cp].", year=2001, layer="social", publication_types=("Review",), **kinds),
    )


@pytest.mark.parametrize("ranker", ["learned", "jaccard"])
@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({}, "gp"),
        ({"via": "gene"}, "g"),
        ({"via": ["gene", "biological_process"]}, "gp"),
        ({"predicate": "affects"}, "g"),
        ({"predicate": "INHIBITS"}, ""),
        ({"effect": "decrease"}, "g"),
        ({"effect": "increase"}, ""),
        ({"layer": "social"}, "p"),
        ({"since": 2000}, "p"),
        ({"before": 2001}, "g"),
        ({"exclude": ["Bg"]}, "p"),
        ({"reviews": False}, "g"),
        ({"min_support": 2}, "g"),
        ({"within": "kidney"}, "g"),
        ({"documents": ["5", "6"]}, "p"),
        ({"documents": []}, ""),
    ],
)
def test_filters(varied, ranker, options, left):
    rows = varied.discover("A1", ranker=ranker, **options)
    assert sorted(targets(rows)) == [f"C{kind}" for kind in left]
    for kind in "gp":
        paths = varied.discover("A1", f"C{kind}", ranker=ranker, **options)
        assert bridges(paths) == [f"B{kind}"] * (kind in left)


def test_a_concept_can_stand_with_its_descendants(tmp_path):
    oil, cod = map(default_lexicon().concept, ("MESH:D005395", "MESH:D003060"))
    texts = "[Cod Liver Oil] <INHIBITS> [B1] [Seen]", "[B1] [C1] [Seen]"
    found = graph(tmp_path, *papers(*texts, concepts=[cod]))
    assert targets(found.discover("fish oil", descendants=True)) == ["C1"]
    path = found.discover("fish oil", "C1", descendants=True, exclude="Seen")[0]
    assert path["path"][0]["id"] == path["steps"][0]["subject"] == oil.id
    assert quoted(path["steps"][0]) == [("0", "Cod Liver Oil inhibits B1 Seen")]
    assert found.discover("C1", exclude="fish oil", descendants=True) == []
    with pytest.raises(LitbridgeError, match="descendants in common"):
        found.discover("fish oil", "cod liver oil", descendants=True)


def test_a_graph_about_one_concept_says_how_to_widen_it(tmp_path):
    found = graph(tmp_path, *papers("[A1] [B1]", "[A1] [B1] [C1]"))
    rows = found.discover("a1")
    assert rows == []
    assert "nothing else to discover" in rows.notes[0] and "--around a1`" in rows.notes[0]

    Saved(searches=[Search(service="pubmed", query="b", concept="B1", topic="A1")]).write(tmp_path)
    (note,) = found.discover("a1").notes
    assert "higher --bridges" in note and "--around" not in note


def test_a_narrow_choice_of_documents_is_not_blamed_on_the_graph(varied):
    (note,) = varied.discover("A1", documents=["1", "2"]).notes
    assert note.endswith("Choose some that do not mention it as well.")


def test_nothing_is_found_before_the_first_paper(tangle):
    rows = tangle.discover("G3", before=1900)
    assert rows == tangle.discover("G3", "G30", before=1900) == []
    assert rows.notes == ["None of the 0 documents in use mentions G3."]


def test_pubmed_is_asked_only_on_request(services, known):  # noqa: F811
    assert known.discover("A1")[0]["pubmed"] is None
    assert known.discover("A1", check_pubmed=True)[0]["pubmed"] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hops": 4}, "up to 3"),
        ({"hops": 0}, "needs a bridge"),
        ({"ranker": "best"}, "jaccard"),
        ({"novelty": "fresh"}, "untried"),
        ({"effect": "up"}, "increase"),
        ({"layer": "posts"}, "articles"),
        ({"min_support": 0}, "1 or more"),
        ({"since": 2000, "before": 2000}, "No year"),
        ({"c": "g3"}, "both G3"),
        ({"c": "G4", "candidates": ["G5"]}, "not both"),
    ],
)
def test_a_bad_question_is_refused(tangle, options, message):
    with pytest.raises(LitbridgeError, match=message):
        tangle.discover("G3", **options)
