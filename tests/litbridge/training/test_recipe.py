import tomllib

import pytest

from kg.errors import LitbridgeError
from litbridge.training.questions import judge_pairs
from litbridge.training.recipe import SHIPPED_RECIPE, Corpus, Recipe, source_of
from loaders.corpora import Labelled, Link, Mark


@pytest.mark.parametrize(
    ("identifier", "source"),
    [
        ("1606_T0076", "1606"),
        ("AIMed.d140_PMID-8242750", "8242750"),
        ("PMC-2222968-13-Results", "PMC2222968"),
        ("PMC1285065_sec-02", "PMC1285065"),
    ],
)
def test_a_part_is_traced_to_its_document(identifier, source):
    assert source_of(identifier) == source


def test_held_out_documents_and_sentences_are_dropped(tmp_path):
    (tmp_path / "a.pubtator").write_text("1_x|t|One\n\n2|t|Two\n\n3|t|Three\n")
    (tmp_path / "ids.txt").write_text("1\n")
    (tmp_path / "gold.tsv").write_text("sentence\nThree\n")
    (tmp_path / "recipe.toml").write_text(
        'held_out_ids = ["ids.txt"]\nheld_out_sentences = ["gold.tsv"]\n'
        '[corpora.a]\nfiles = ["a.pubtator"]\nshare = 1\n'
    )
    recipe = Recipe(tmp_path / "recipe.toml", tmp_path)
    assert [record.text for record in recipe.records(recipe.corpora[0])] == ["Two"]


def test_the_shipped_recipe_reads_no_test_split_and_no_restricted_corpus():
    corpora = tomllib.loads(SHIPPED_RECIPE.read_text())["corpora"].values()
    for file in (file for corpus in corpora for file in corpus["files"]):
        task, corpus, split = file.split("/")
        # The dev splits of the relation corpora are what `evaluate` scores.
        assert split.startswith(("train.", "all.")) or f"{task}/{split[:4]}" == "entities/dev."
        assert not corpus.startswith(("ge11", "ddi13", "pgxcorpus", "bioscope", "semrep-gold"))


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(LitbridgeError, match=r"test-ids\.txt, which does not exist"):
        Recipe(SHIPPED_RECIPE, tmp_path)


def test_a_pair_that_the_corpus_does_not_judge_stays_unknown():
    corpus = Corpus("c", [], 1, question="adverse_effect", between=[["Drug", "Effect"]])
    marks = {"a": Mark(0, 1, "Drug"), "b": Mark(2, 3, "Effect"), "c": Mark(4, 5, "Effect")}
    record = Labelled("1", "a b c", marks=marks, links=[Link("a", "causes", "b")])
    assert judge_pairs(corpus, record, marks) == {("a", "b"): {"causes"}, ("a", "c"): {"none"}}


def test_a_predicate_judged_wrong_leaves_every_other_answer_open():
    marks = {"a": Mark(0, 1, ""), "b": Mark(2, 3, "")}
    record = Labelled("1", "a b", marks=marks, links=[Link("a", "TREATS:0", "b")])
    [answers] = judge_pairs(Corpus("c", [], 1, question="predication"), record, marks).values()
    assert {"none", "CAUSES"} <= answers and "TREATS" not in answers


def test_a_corpus_needs_a_share(tmp_path):
    (path := tmp_path / "recipe.toml").write_text("[corpora.a]\nfiles = []\nshare = 0\n")
    with pytest.raises(LitbridgeError, match="a needs a share above 0"):
        Recipe(path, tmp_path)
