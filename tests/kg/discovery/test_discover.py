import json
import math
import random
import subprocess
import sys
from itertools import pairwise

import pytest

from kg.discovery import RANKERS, discover
from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import default_lexicon
from tests.kg.ask.papers import concept, graph, paper


def papers(*texts, **fields):
    return [paper(str(number), text, **fields) for number, text in enumerate(texts)]


def targets(rows):
    return [row["concept"]["name"] for row in rows]


def bridges(rows):
    return [" ".join(concept["name"] for concept in row["path"][1:-1]) for row in rows]


def quoted(step):
    return [(item["document"], item["sentence"]) for item in step["evidence"]]


def random_papers():
    chance = random.Random(0)
    for number in range(120):
        x, y, z = chance.sample(range(number % 4 * 12, number % 4 * 12 + 24), 3)
        verb = chance.choice(["and", "<INHIBITS>", "<!CAUSES>"])
        year = chance.choice([1990, 1995, 2000, 2005, None])
        yield paper(str(number), f"[G{x}] {verb} [G{y}].", f"Also [G{z}].", year=year)


@pytest.fixture(scope="module")
def tangle(tmp_path_factory):
    return graph(tmp_path_factory.mktemp("graph"), *random_papers())


def test_candidates_are_linked_new_and_no_kin(tmp_path):
    lexicon = default_lexicon()
    # Fish oils lie under lipids through a concept that the graph lacks, and over cod liver oil.
    kin = [lexicon.concept(id) for id in ("MESH:D005395", "MESH:D008055", "MESH:D003060")]
    concepts = [*kin, Concept("litbridge:cell/odd", "odd", "cell"), concept("ache", "disease")]
    texts = "[Fish Oils] [B1] [Seen]", "[B1] [Lipids] [Cod Liver Oil] [odd] [Seen] [C1] [ache]"
    snapshot = graph(tmp_path, *papers(*texts, "[C1] [Far]", concepts=concepts))
    for ranker in RANKERS:
        assert sorted(targets(discover(snapshot, "fish oil", ranker=ranker))) == ["C1", "ache"]
    assert targets(discover(snapshot, "fish oil", type="disease")) == ["ache"]
    assert sorted(targets(discover(snapshot, "fish oil", hops=2))) == ["C1", "Far", "ache"]


# Out of 100 documents, A1 is in 2, B1 in 3, B2 in 2 and C1 in 3.
WEAKEST = min(1 / 4, 2 / 4), min(1 / 3, 1 / 4)
SURPRISE = -math.log10(1 - math.comb(97, 2) / math.comb(100, 2))


@pytest.mark.parametrize(
    ("ranker", "score"),
    [
        ("jaccard", (math.sqrt(1 / 4 * 2 / 4) + math.sqrt(1 / 3 * 1 / 4)) / 2),
        ("amw", sum(WEAKEST) / 2),
        ("ltc", 2),
        ("adamic-adar", 1 / math.log(3) + 1 / math.log(2)),
        ("popularity", 3),
        ("fisher", 2 * SURPRISE),
    ],
)
def test_formulas(tmp_path, ranker, score):
    texts = "[A1] [B1]", "[A1] [B2]", "[B1] [C1]", "[B1] [C1] [D1]", "[B2] [C1]"
    snapshot = graph(tmp_path, *papers(*texts, *["Nothing."] * 95))
    (row,) = (r for r in discover(snapshot, "A1", ranker=ranker) if r["concept"]["name"] == "C1")
    assert row["score"] == pytest.approx(score, rel=1e-5)
    assert row["bridge_count"] == 2


def test_a_claim_outweighs_a_sentence_and_a_sentence_a_document(tmp_path):
    found = [
        paper(end, f"[{end}] <CAUSES> [Stated] near [Near].", "[Far], [Far].")
        for end in ("A1", "C1")
    ]
    rows = discover(graph(tmp_path, *found), "A1", "C1")
    assert bridges(rows) == ["Stated", "Near", "Far"]
    assert [row["score"] / rows[2]["score"] for row in rows] == pytest.approx([4, 2, 1], rel=1e-4)


def test_a_generic_bridge_is_ranked_low_but_kept(tmp_path):
    # The two bridges are mentioned alike, but many documents mention something below one of them.
    concepts = [concept("Kind", parents=("TEST:Broad",))]
    texts = "[A1] [Broad] [Narrow]", "[C1] [Broad] [Narrow]", *["[Kind]"] * 20
    rows = discover(graph(tmp_path, *papers(*texts, concepts=concepts)), "A1", "C1")
    assert bridges(rows) == ["Narrow", "Broad"]
    assert rows[0]["score"] > 5 * rows[1]["score"] > 0


def test_a_bridge_of_a_monotonous_type_is_ranked_low(tmp_path):
    texts = "[A1] [Beast] [Gene]", "[C1] [Beast] [Gene]"
    found = papers(*texts, concepts=[concept("Beast", "species")])
    assert bridges(discover(graph(tmp_path, *found), "A1", "C1")) == ["Gene", "Beast"]


def test_a_setting_is_half_the_bridge_that_a_process_is(tmp_path):
    kinds = [concept("liver", "body_part"), concept("lysis", "biological_process")]
    rows = papers("[A] [liver] [lysis]", "[C] [liver] [lysis]", concepts=kinds)
    first, second = discover(graph(tmp_path, *rows), "A", "C")
    assert first["path"][1]["name"] == "lysis"
    assert first["score"] == pytest.approx(2 * second["score"], rel=0.01)


def test_a_bridge_that_is_said_in_passing_is_ranked_low(tmp_path):
    found = [paper(end, "On [Topic].", f"With [{end}].", "And [Aside].") for end in ("A1", "C1")]
    rows = discover(graph(tmp_path, *found), "A1", "C1")
    assert bridges(rows) == ["Topic", "Aside"]
    assert rows[0]["score"] > rows[1]["score"]


@pytest.mark.parametrize(
    "first",
    [
        paper("x", "[A1] <!CAUSES> [B1]."),
        paper("x", "[A1] but no [!B1]."),
        paper("x", "[A1] <CAUSES> [B1].", retracted=True),
    ],
)
def test_what_gives_no_support(tmp_path, first):
    snapshot = graph(tmp_path, first, paper("y", "[B1] <CAUSES> [C1]."), paper("z", "[A1]"))
    assert discover(snapshot, "A1") == discover(snapshot, "A1", "C1") == []


def test_a_denied_link_is_not_new(tmp_path):
    snapshot = graph(tmp_path, *papers("[A1] [B1]", "[B1] [C1]", "[A1] <!CAUSES> [C1]"))
    assert discover(snapshot, "A1") == []
    assert bridges(discover(snapshot, "A1", "C1")) == ["B1"]


def test_a_step_has_its_claim_and_direction(tmp_path):
    texts = (
        "[B1] <INHIBITS> [A1].",
        "[B1] <INHIBITS> [A1]!",
        "[A1] <CAUSES> [B1].",
        "[B1] <?CAUSES> [C1].",
    )
    (row,) = discover(graph(tmp_path, *papers(*texts, year=1999)), "A1", "C1")
    first, second = row["steps"]
    assert (first["subject"], first["predicate"], first["object"]) == (
        "TEST:B1",
        "INHIBITS",
        "TEST:A1",
    )
    assert (first["sign"], first["hedged"], first["documents"], first["first_year"]) == (
        -1,
        False,
        3,
        1999,
    )
    assert quoted(first) == [
        ("0", "B1 inhibits A1."),
        ("1", "B1 inhibits A1!"),
        ("2", "A1 causes B1."),
    ]
    assert [item["claim"] for item in first["evidence"]] == [True, True, False]
    assert (second["predicate"], second["hedged"]) == ("CAUSES", True)


def test_a_claim_is_not_backed_by_sentences_that_name_one_end(tmp_path):
    apart = paper("apart", "On [A1].", "On [B1].")
    snapshot = graph(tmp_path, apart, *papers("[A1] <CAUSES> [B1].", "[B1] [C1]"))
    (row,) = discover(snapshot, "A1", "C1")
    assert quoted(row["steps"][0]) == [("0", "A1 causes B1.")]


def test_a_co_mention_quotes_its_closest_sentences(tmp_path):
    snapshot = graph(
        tmp_path,
        paper("1", "On [A1].", "Filler.", "Then [B1]."),
        paper("2", "On [A1] 😀.", "Here β [A1] meets [B1]."),
        paper("3", "[A1] <!CAUSES> [B1]."),
        paper("4", "A bare title.", "An abstract.", headings=["B1", "C1"]),
    )
    first, second = discover(snapshot, "A1", "C1")[0]["steps"]
    assert first["predicate"] is None
    assert quoted(first) == [("2", "Here β A1 meets B1."), ("1", "On A1."), ("1", "Then B1.")]
    assert quoted(second) == [("4", "A bare title.")]


def test_a_direct_link_comes_first(tmp_path):
    texts = "[A1] [C1]", *["[A1] [B1]", "[B1] [C1]"] * 3
    rows = discover(graph(tmp_path, *papers(*texts)), "A1", "C1")
    assert bridges(rows) == ["", "B1"]
    assert quoted(rows[0]["steps"][0]) == [("0", "A1 C1")]


def test_hops_bounds_the_bridges(tmp_path):
    snapshot = graph(tmp_path, *papers("[A1] [B1]", "[B1] [B2]", "[B2] [B3]", "[B3] [C1]"))
    assert discover(snapshot, "A1", "C1", hops=2) == []
    assert bridges(discover(snapshot, "A1", "C1", hops=3)) == ["B1 B2 B3"]
    assert bridges(discover(snapshot, "A1", "B3", hops=3)) == ["B1 B2"]
    assert targets(discover(snapshot, "A1", hops=3)) == ["B2", "B3", "C1"]


@pytest.mark.parametrize("ranker", ["jaccard", "adamic-adar"])
def test_paths_are_simple_distinct_sorted_and_quoted(tangle, ranker):
    rows = discover(tangle, "G3", "G30", hops=3, top=0, ranker=ranker)
    assert {len(row["path"]) for row in rows} == {3, 4, 5}
    assert len(set(bridges(rows))) == len(rows)
    assert all(x["score"] >= y["score"] for x, y in pairwise(rows))
    for row in rows:
        names = [concept["name"] for concept in row["path"]]
        assert len(set(names)) == len(names)
        for pair, step in zip(pairwise(names), row["steps"], strict=True):
            assert all(name in str(quoted(step)) for name in pair)


@pytest.mark.parametrize("ranker", RANKERS)
def test_before_equals_a_graph_without_later_or_undated_papers(tangle, tmp_path, ranker):
    earlier = [found for found in random_papers() if (found.document.year or 9999) < 2000]
    snapshot = graph(tmp_path, *reversed(earlier))
    for goal in (None, "G30"):
        options = {"top": 50, "hops": 3, "ranker": ranker}
        expected = discover(snapshot, "G14", goal, **options)
        assert expected
        assert discover(tangle, "G14", goal, before=2000, **options) == expected


def test_nothing_is_found_before_the_first_paper(tangle):
    assert discover(tangle, "G3", before=1900) == discover(tangle, "G3", "G30", before=1900) == []


def test_one_paper_gives_only_its_own_link(tmp_path):
    snapshot = graph(tmp_path, paper("1", "[A1] [C1]"))
    assert discover(snapshot, "A1") == []
    assert bridges(discover(snapshot, "A1", "C1", hops=3)) == [""]


def test_concepts_that_keep_the_same_company_are_related(tmp_path):
    chance = random.Random(0)
    texts = ["[A1] [X0] [X1] [Hub]", "[Like] [X0] [X2] [Hub]", "[Unlike] [Y0] [Y1] [Hub]"]
    for topic in "XYZ" * 19:
        texts.append(" ".join(f"[{topic}{n}]" for n in chance.sample(range(8), 3)) + " [Hub]")
    rows = discover(graph(tmp_path, *papers(*texts)), "A1", ranker="relatedness", top=0)
    related = {row["concept"]["name"]: row["relatedness"] for row in rows}
    assert related["Like"] > 0.5 > related["Unlike"]


def test_other_processes_agree_and_a_cached_one_needs_no_gensim(tangle, tmp_path):
    graph(tmp_path, *random_papers())
    script = (
        "import json, pathlib, sys, kg.discovery, kg.workspace;"
        "snapshot = kg.workspace.Workspace(pathlib.Path(sys.argv[1])).snapshot();"
        "print(json.dumps([kg.discovery.discover(snapshot, 'G3'), 'gensim' in sys.modules]))"
    )
    for fits in (True, False):
        printed = subprocess.check_output([sys.executable, "-c", script, tmp_path])
        assert json.loads(printed) == [discover(tangle, "G3"), fits]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"hops": 4}, "from 1 to 3"), ({"ranker": "best"}, "jaccard"), ({"c": "g3"}, "both G3")],
)
def test_a_bad_question_is_refused(tangle, options, message):
    with pytest.raises(LitbridgeError, match=message):
        discover(tangle, "G3", **options)
