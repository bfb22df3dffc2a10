from dataclasses import replace
from itertools import pairwise

import pytest

from kg.vocabulary import default_lexicon
from tests.kg.ask.papers import concept, paper
from tests.kg.discovery.asking import bridges, graph, papers, quoted, targets


def test_a_claim_outweighs_a_sentence_and_a_sentence_a_document(tmp_path):
    found = [
        paper(end, f"[{end}] <CAUSES> [Stated] near [Near].", "[Far], [Far].")
        for end in ("A1", "C1")
    ]
    rows = graph(tmp_path, *found).discover("A1", "C1")
    assert bridges(rows) == ["Stated", "Near", "Far"]


def test_a_generic_bridge_is_ranked_low_but_kept(tmp_path):
    # The two bridges are mentioned alike, but many documents mention something below one of them.
    concepts = [concept("Kind", parents=("TEST:Broad",))]
    texts = "[A1] [Broad] [Narrow]", "[C1] [Broad] [Narrow]", *["[Kind]"] * 20
    rows = graph(tmp_path, *papers(*texts, concepts=concepts)).discover("A1", "C1")
    assert bridges(rows) == ["Narrow", "Broad"]
    assert rows[0]["score"] > rows[1]["score"] > 0


def test_a_bridge_of_a_monotonous_type_is_ranked_low(tmp_path):
    texts = "[A1] [Beast] [Gene]", "[C1] [Beast] [Gene]"
    found = papers(*texts, concepts=[concept("Beast", "species")])
    assert bridges(graph(tmp_path, *found).discover("A1", "C1")) == ["Gene", "Beast"]


def test_a_setting_is_less_of_a_bridge_than_a_process(tmp_path):
    kinds = [concept("liver", "body_part"), concept("lysis", "biological_process")]
    rows = papers("[A] [liver] [lysis]", "[C] [liver] [lysis]", concepts=kinds)
    first, second = graph(tmp_path, *rows).discover("A", "C")
    assert first["path"][1]["name"] == "lysis"
    assert first["score"] > second["score"]


def test_a_bridge_that_is_said_in_passing_is_ranked_low(tmp_path):
    found = [paper(end, "On [Topic].", f"With [{end}].", "And [Aside].") for end in ("A1", "C1")]
    rows = graph(tmp_path, *found).discover("A1", "C1")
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
    found = graph(tmp_path, first, paper("y", "[B1] <CAUSES> [C1]."), paper("z", "[A1]"))
    assert found.discover("A1") == found.discover("A1", "C1") == []


def test_a_denied_link_is_not_new(tmp_path):
    found = graph(tmp_path, *papers("[A1] [B1]", "[B1] [C1]", "[A1] <!CAUSES> [C1]"))
    assert found.discover("A1") == []
    assert bridges(found.discover("A1", "C1")) == ["B1"]


def test_a_step_has_its_claim_and_direction(tmp_path):
    texts = (
        "[B1] <INHIBITS> [A1].",
        "[B1] <INHIBITS> [A1]!",
        "[A1] <CAUSES> [B1].",
        "[B1] <?CAUSES> [C1].",
    )
    (row,) = graph(tmp_path, *papers(*texts, year=1999)).discover("A1", "C1")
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
    found = graph(tmp_path, apart, *papers("[A1] <CAUSES> [B1].", "[B1] [C1]"))
    (row,) = found.discover("A1", "C1")
    assert quoted(row["steps"][0]) == [("0", "A1 causes B1.")]


def test_a_co_mention_quotes_its_closest_sentences(tmp_path):
    found = graph(
        tmp_path,
        paper("1", "On [A1].", "Filler.", "Then [B1]."),
        paper("2", "On [A1] 😀.", "Here β [A1] meets [B1]."),
        paper("3", "[A1] <!CAUSES> [B1]."),
        paper("4", "A bare title.", "An abstract.", headings=["B1", "C1"]),
    )
    first, second = found.discover("A1", "C1")[0]["steps"]
    assert first["predicate"] is None
    assert quoted(first) == [("2", "Here β A1 meets B1."), ("1", "On A1."), ("1", "Then B1.")]
    assert quoted(second) == [("4", "A bare title.")]


def test_a_direct_link_comes_first(tmp_path):
    texts = "[A1] [C1]", *["[A1] [B1]", "[B1] [C1]"] * 3
    rows = graph(tmp_path, *papers(*texts)).discover("A1", "C1")
    assert bridges(rows) == ["", "B1"]
    assert quoted(rows[0]["steps"][0]) == [("0", "A1 C1")]


def test_hops_bounds_the_bridges(tmp_path):
    found = graph(tmp_path, *papers("[A1] [B1]", "[B1] [B2]", "[B2] [B3]", "[B3] [C1]"))
    assert found.discover("A1", "C1", hops=2) == []
    assert bridges(found.discover("A1", "C1", hops=3)) == ["B1 B2 B3"]
    assert bridges(found.discover("A1", "B3", hops=3)) == ["B1 B2"]
    assert sorted(targets(found.discover("A1", hops=3))) == ["B2", "B3", "C1"]
    assert bridges(found.discover("A1", "B1", hops=0)) == [""]
    assert found.discover("A1", "B2", hops=0) == []


@pytest.mark.parametrize("ranker", ["learned", "jaccard"])
def test_paths_are_simple_distinct_sorted_and_quoted(tangle, ranker):
    rows = tangle.discover("G14", "G30", hops=3, top=0, ranker=ranker)
    assert {len(row["path"]) for row in rows} == {3, 4, 5}
    assert len(set(bridges(rows))) == len(rows)
    assert all(x["score"] >= y["score"] for x, y in pairwise(rows))
    for row in rows:
        names = [concept["name"] for concept in row["path"]]
        assert len(set(names)) == len(names)
        for pair, step in zip(pairwise(names), row["steps"], strict=True):
            assert all(name in str(quoted(step)) for name in pair)


def test_one_paper_gives_only_its_own_link(tmp_path):
    found = graph(tmp_path, paper("1", "[A1] [C1]"))
    assert found.discover("A1") == []
    assert bridges(found.discover("A1", "C1", hops=3)) == [""]


def test_confidence_grows_with_papers_and_not_with_sentences(tmp_path):
    found = graph(
        tmp_path,
        *papers("[A1] <CAUSES> [Twice].", "[A1] <CAUSES> [Twice]!", "[A1] <?CAUSES> [Hedged]."),
        paper("x", "[A1] <CAUSES> [Once].", "Again, [A1] <CAUSES> [Once].", "[A1] [Bare]"),
        paper("y", "[Once] <CAUSES> [C1]."),
    )
    ends = "Twice", "Once", "Hedged", "Bare"
    sure = [found.discover("A1", end, hops=0)[0]["confidence"] for end in ends]
    assert sure == pytest.approx([0.96, 0.8, 0.4, 0.1])
    assert found.discover("A1", "C1")[0]["confidence"] == pytest.approx(0.8 * 0.8)


def test_contradictions_stand_beside_the_support_and_lower_its_confidence(tmp_path):
    texts = ["[A1] <INHIBITS> [B1]."] * 2 + ["[A1] <STIMULATES> [B1].", "[A1] <!INHIBITS> [!B1]."]
    # Neither of these is against it.
    texts += ["[A1] <!STIMULATES> [B1].", "[B1] <STIMULATES> [A1]."]
    (step,) = graph(tmp_path, *papers(*texts)).discover("A1", "B1")[0]["steps"]
    assert [(q["document"], q["predicate"], q["negated"]) for q in step["against"]] == [
        ("2", "STIMULATES", False),
        ("3", "INHIBITS", True),
    ]
    assert not {"2", "3"} & {quote["document"] for quote in step["evidence"]}
    assert step["confidence"] == pytest.approx(0.96 * 2 / 4)


def test_a_step_says_which_layers_it_comes_from(tmp_path):
    posts = papers("[A1] [B1]", "[A1] [B1]!", layer="social")
    others = paper("x", "[A1] [B1]"), paper("NCT1", "[B1] [C1]", layer="trials")
    (row,) = graph(tmp_path, *posts, *others).discover("A1", "C1")
    assert [step["layers"] for step in row["steps"]] == [
        {"articles": 1, "social": 2},
        {"trials": 1},
    ]


def test_a_list_of_names_is_quoted_last(tmp_path):
    texts = "We typed [A1], [B1], [X1], [X2], [X3].", "[A1] is found in cells that lack [B1]."
    (row,) = graph(tmp_path, *papers(*texts)).discover("A1", "B1", hops=0)
    assert [document for document, _ in quoted(row["steps"][0])] == ["1", "0"]


def signed(text, sign):
    found = paper(text, text, concepts=KINDS)
    return replace(found, relations=(replace(found.relations[0], sign=sign),))


KINDS = [concept("oil", "drug"), concept("flow", "biological_process")]
KINDS += [concept("ache", "disease"), concept("itch", "disease")]
LOWERS = "[oil] <DISRUPTS> [flow]", -1


@pytest.mark.parametrize(
    ("first", "second", "sentence", "effect", "causal"),
    [
        (
            LOWERS,
            ("[flow] <ASSOCIATED_WITH> [ache]", 1),
            "oil lowers flow; flow is raised in ache; so oil may relieve it",
            "decrease",
            False,
        ),
        (
            LOWERS,
            ("[ache] <DISRUPTS> [flow]", -1),
            "oil lowers flow; flow is lowered in ache; so oil may cause or worsen it",
            "increase",
            False,
        ),
        (
            ("[oil] <?AUGMENTS> [flow]", 1),
            ("[flow] <CAUSES> [ache]", 1),
            "oil perhaps raises flow; flow causes ache; so oil may cause or worsen it",
            "increase",
            True,
        ),
        (
            ("[oil] <AUGMENTS> [flow]", 1),
            ("[flow] <TREATS> [ache]", -1),
            "oil raises flow; flow treats ache; so oil may relieve it",
            "decrease",
            True,
        ),
        (LOWERS, ("[flow] <TREATS> [ache]", -1), None, None, None),
        (("[oil] <CAUSES> [itch]", 1), ("[itch] <COMPLICATES> [ache]", 1), None, None, None),
        (LOWERS, ("[flow] <ASSOCIATED_WITH> [ache]", 0), None, None, None),
        (("[flow] <INHIBITS> [oil]", -1), ("[flow] <CAUSES> [ache]", 1), None, None, None),
        (("[oil] <ASSOCIATED_WITH> [flow]", 1), ("[flow] <CAUSES> [ache]", 1), None, None, None),
    ],
)
def test_mechanisms_read_alike_from_either_end(tmp_path, first, second, sentence, effect, causal):
    found = graph(tmp_path, signed(*first), signed(*second))
    for question in (("oil", "ache"), ("ache", "oil"), ("oil",), ("ache",)):
        said = found.discover(*question)[0]["mechanism"] or {}
        assert [said.get(key) for key in ("sentence", "effect", "causal")] == [
            sentence,
            effect,
            causal,
        ]


def test_a_mechanism_reads_well_with_plural_and_inverted_names(tmp_path):
    kinds = [concept("oils", "drug"), concept("aches", "disease")]
    kinds.append(concept("lipids, free", "metabolite", synonyms=("lipids",)))
    first = paper("1", "[oils] <DISRUPTS> [lipids]", concepts=kinds)
    second = paper("2", "[aches] <AUGMENTS> [lipids]", concepts=kinds)
    (row,) = graph(tmp_path, first, second).discover("oils", "aches")
    said = "oils lower free lipids; free lipids are raised in aches; so oils may relieve them"
    assert row["mechanism"]["sentence"] == said


def test_less_of_a_faulty_gene_may_be_no_better(tmp_path):
    kinds = [*KINDS, concept("palsy", "disease", parents=("MESH:D030342",))]
    texts = "[oil] <INHIBITS> [B1]", "[B1] <CAUSES> [palsy]", "[B1] <CAUSES> [ache]"
    rows = graph(tmp_path, *papers(*texts, concepts=kinds)).discover("oil")
    said = {row["concept"]["name"]: row["mechanism"] for row in rows}
    assert said["ache"]["sentence"].endswith("may relieve it")
    assert said["palsy"]["sentence"].endswith("it, if the gene's fault is a gain of function")
    assert said["palsy"]["confidence"] == said["ache"]["confidence"] / 2


def test_nothing_follows_through_death_a_broad_class_or_from_an_ancestor(tmp_path):
    members = [concept(f"M{n}", parents=("TEST:Class",)) for n in range(100)]
    kinds = [*members, concept("C1", parents=("TEST:Parent",))]
    kinds.append(default_lexicon().concept("MESH:D003643"))
    texts = [" ".join(f"[{member.name}]" for member in members)]
    for bridge in ("Death", "Class", "Parent", "Plain"):
        texts += [f"[A1] <INHIBITS> [{bridge}]", f"[{bridge}] <STIMULATES> [C1]"]
    rows = graph(tmp_path, *papers(*texts, concepts=kinds)).discover("A1", "C1")
    assert len(rows) == 4
    assert bridges([row for row in rows if row["mechanism"]]) == ["Plain"]


def test_signs_compose_along_a_longer_path(tmp_path):
    texts = "[A1] <INHIBITS> [B1]", "[B1] <INHIBITS> [B2]", "[B2] <STIMULATES> [C1]"
    found = graph(tmp_path, *papers(*texts))
    assert bridges(found.discover("A1", "C1", hops=2, effect="increase")) == ["B1 B2"]
    assert found.discover("A1", "C1", hops=2, effect="decrease") == []
    assert sorted(targets(found.discover("A1", hops=2, effect="increase"))) == ["B2", "C1"]


def test_a_target_shows_the_effect_that_most_of_its_paths_have(tmp_path):
    texts = ["[A1] <STIMULATES> [B0]", "[B0] <STIMULATES> [C1]"] * 5
    texts += [
        text for b in "12" for text in (f"[A1] <INHIBITS> [B{b}]", f"[B{b}] <STIMULATES> [C1]")
    ]
    (row,) = graph(tmp_path, *papers(*texts)).discover("A1")
    assert (row["bridges"][0]["name"], row["mechanism"]["effect"]) == ("B0", "decrease")
    assert row["mechanism"]["sentence"].endswith("but another path suggests the opposite")
