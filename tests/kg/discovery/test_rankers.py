import json
import math
import random
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import hypergeom

from kg.discovery import RANKERS
from kg.discovery.baselines import chance_of_overlap
from kg.discovery.interest import interest
from kg.discovery.links import Links
from kg.discovery.model import shipped
from kg.discovery.outlook import Outlook
from kg.discovery.shelf import literature_before
from kg.errors import LitbridgeError
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask.papers import concept
from tests.kg.discovery.asking import graph, papers, random_papers, targets

# A1 is in 2 documents, B1 in 3, B2 in 2 and C1 in 3.
WEAKEST = min(1 / 4, 2 / 4), min(1 / 3, 1 / 4)


@pytest.mark.parametrize(
    ("ranker", "score"),
    [
        ("jaccard", sum(WEAKEST)),
        ("amw", sum(WEAKEST) / 2),
        ("ltc", 2),
        ("adamic-adar", 1 / math.log(3) + 1 / math.log(2)),
        ("popularity", 3),
    ],
)
def test_formulas(tmp_path, ranker, score):
    texts = "[A1] [B1]", "[A1] [B2]", "[B1] [C1]", "[B1] [C1] [D1]", "[B2] [C1]"
    rows = graph(tmp_path, *papers(*texts)).discover("A1", ranker=ranker)
    (row,) = (row for row in rows if row["concept"]["name"] == "C1")
    assert (row["score"], row["bridge_count"]) == (pytest.approx(score, rel=1e-5), 2)


def test_skim_scores_a_target_by_its_step_from_a_significant_bridge(tmp_path):
    # Of 1,000 documents, B1 is in 20, C1 in 50 and both in 10. Weak is no significant bridge.
    texts = ["[A1] [B1]"] * 10 + ["[B1] [C1]"] * 10 + ["[C1]"] * 40 + ["[A1] [Weak]"]
    texts += ["[Weak] [D1]"] * 30 + ["Nothing."] * 909
    rows = graph(tmp_path, *papers(*texts)).discover("A1", ranker="fisher")
    scores = {row["concept"]["name"]: row["score"] for row in rows}
    assert scores == {"C1": pytest.approx(0.7758, abs=1e-4), "D1": 0}


def test_every_ranker_ranks_the_same_candidates(tangle):
    ranked = [targets(tangle.discover("G3", top=0, ranker=ranker)) for ranker in RANKERS]
    assert len({frozenset(names) for names in ranked}) == 1
    assert len({tuple(names) for names in ranked}) > 5


def test_a_filter_changes_no_score(tangle):
    rows = tangle.discover("G3")
    assert tangle.discover("G3", candidates=targets(rows)[3:5]) == rows[3:5]


@pytest.fixture(scope="module")
def topics(tmp_path_factory):
    chance = random.Random(0)
    texts = ["[A1] [X0] [X1] [Hub]", "[A1] [X3] [X2]"]
    texts += ["[Like] [X0] [X2] [Hub]", "[Unlike] [Y0] [Y1] [Hub]"] * 3
    for topic in "XYZ" * 19:
        texts.append(" ".join(f"[{topic}{n}]" for n in chance.sample(range(8), 3)) + " [Hub]")
    return graph(tmp_path_factory.mktemp("topics"), *papers(*texts))


@pytest.mark.parametrize("ranker", ["learned", "relatedness"])
def test_concepts_that_keep_the_same_company_rank_higher(topics, ranker):
    rows = {row["concept"]["name"]: row for row in topics.discover("A1", ranker=ranker, top=0)}
    assert rows["Like"]["relatedness"] > 0.5 > rows["Unlike"]["relatedness"]
    assert rows["Like"]["score"] > 2 * rows["Unlike"]["score"]


def test_the_learned_ranker_gives_reasons(topics):
    assert any("A1" in reason for reason in topics.discover("A1")[0]["reasons"])
    assert topics.discover("A1", ranker="ltc")[0]["reasons"] == []


def test_the_vocabulary_relates_what_few_papers_cannot(tmp_path):
    siblings = [concept(name, parents=("TEST:Family",)) for name in ("A1", "Sibling")]
    found = papers("[A1] [B1]", "[B1] [Sibling]", "[B1] [Stranger]", concepts=siblings)
    rows = graph(tmp_path, *found).discover("A1", ranker="relatedness")
    assert targets(rows) == ["Sibling", "Stranger"]
    assert rows[0]["relatedness"] > rows[1]["relatedness"] + 0.05


def test_weights_can_come_from_a_file(tangle, tmp_path):
    (file := tmp_path / "own.json").write_text(shipped().as_json())
    assert tangle.discover("G3", ranker=str(file)) == tangle.discover("G3")
    file.write_text('{"network": 1}')
    with pytest.raises(LitbridgeError, match="holds no ranker"):
        tangle.discover("G3", ranker=str(file))


@pytest.mark.parametrize("ranker", RANKERS)
def test_before_equals_a_graph_without_later_or_undated_papers(tangle, tmp_path, ranker):
    earlier = [found for found in random_papers() if (found.document.year or 9999) < 2000]
    past = graph(tmp_path, *reversed(earlier))
    for goal in (None, "G30"):
        options = {"top": 50, "hops": 3, "ranker": ranker}
        expected = past.discover("G14", goal, **options)
        assert expected
        assert tangle.discover("G14", goal, before=2000, **options) == expected


def test_other_processes_agree_and_a_cached_one_needs_no_gensim(tangle, tmp_path):
    graph(tmp_path, *random_papers())
    script = (
        "import json, sys, litbridge;"
        "found = litbridge.Graph(sys.argv[1]).discover('G3');"
        "print(json.dumps([found, 'gensim' in sys.modules]))"
    )
    for fits in (True, False):
        printed = subprocess.check_output([sys.executable, "-c", script, tmp_path])
        assert json.loads(printed) == [tangle.discover("G3"), fits]


def interests(path, start, *texts, concepts):
    graph(path, *papers(*texts, *["Nothing."] * 100, concepts=concepts))
    literature = literature_before(Workspace(path).snapshot(), None)
    outlook = Outlook(Links(literature), literature.number(f"TEST:{start}"), literature.linked)
    return dict(zip(literature.concepts["name"], interest(outlook), strict=True))


@pytest.mark.parametrize(("start", "left"), [("A1", 0.5), ("Scan", 1)])
def test_a_method_is_held_down_unless_the_start_is_one(tmp_path, start, left):
    under = {"Assay": "MESH:D008919", "Scan": "MESH:D003933", "Cure": "MESH:D013812"}
    under["Route"] = "MESH:D004333"
    kinds = [concept(name, "procedure", parents=(id,)) for name, id in under.items()]
    texts = "[A1] [Scan] [B1]", "[B1] [Assay] [Route] [Cure]"
    factors = interests(tmp_path, start, *texts, concepts=kinds)
    assert factors["Assay"] == factors["Route"] == pytest.approx(left * factors["Cure"])


def test_what_is_known_of_a_narrower_concept_is_held_down_and_said(tmp_path):
    kinds = [concept("Kind", parents=("TEST:A1",)), concept("Part", parents=("TEST:Whole",))]
    texts = "[A1] [B1] [Part]", "[B1] [Known] [New] [Whole]", "[Kind] [Known]"
    factors = interests(tmp_path, "A1", *texts, concepts=kinds)
    assert factors["Known"] == factors["Whole"] < factors["New"]
    reasons = {row["concept"]["name"]: row["reasons"] for row in Graph(tmp_path).discover("A1")}
    assert reasons["Known"][0] == "it is already linked with Kind, a kind of A1"


@pytest.mark.parametrize("total", [1, 7, 300, 200_000])
def test_the_chance_of_an_overlap_is_the_hypergeometric_tail(total):
    chance = np.random.default_rng(0)
    sizes = np.ceil(total ** chance.random((2, 300))).astype(int)
    x, y = np.where(chance.random((2, 300)) < 0.2, total + 1 - sizes, sizes)
    shared = np.ceil(np.minimum(x, y) * chance.random(300) ** 3).astype(int)
    expected = hypergeom.sf(shared - 1, total, x, y)
    assert chance_of_overlap(shared, x, y, total) == pytest.approx(expected, rel=1e-6, abs=1e-300)
