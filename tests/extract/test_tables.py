"""A user's own rules, in the folder that LITBRIDGE_RULES names."""

import subprocess
import sys
from pathlib import Path

import pytest

from extract.events import triggers
from extract.grammar import carriers, constructions, cues, frames
from extract.relations import predicates
from extract.tables import fingerprint, load
from kg.errors import LitbridgeError


@pytest.fixture
def add(tmp_path, monkeypatch):
    def write(name, text):
        (tmp_path / f"{name}.toml").write_text(text)
        monkeypatch.setenv("LITBRIDGE_RULES", str(tmp_path))

    return write


def test_a_new_cue_meaning_and_construction_reach_the_claims(add):
    add("cues", '[decrease]\nverbs = "clobber"\n[escort]\nverbs = "escort"')
    add("predicates", '[meanings]\nescort = ["gene CARRIES_OUT gene"]')
    add(
        "patterns",
        '[constructions.near]\nmeaning = "adjoin"\npaths = [">prep:near >pobj"]\nreliability = 0.9',
    )
    # The rules are read on import, so they need a process of their own.
    script = (
        "import runpy, sys; claims = runpy.run_path(sys.argv[1])['claims']; "
        "print(*(claim for tree in sys.argv[2:] for claim in claims(tree)), sep='; ')"
    )
    trees = [
        "[nsubj imatinib] clobbered/VBD [dobj ABL1]",
        "[nsubj MDM2] escorts [dobj TP53]",
        "platelets/NNS [prep near [pobj liver]]",
    ]
    reader = Path(__file__).parent / "grammar" / "test_patterns.py"
    told = subprocess.check_output([sys.executable, "-c", script, reader, *trees], text=True)
    assert told == "imatinib INHIBITS ABL1; MDM2 CARRIES_OUT TP53; platelets ADJACENT_TO liver\n"


def test_words_and_rows_add_to_ours_and_numbers_replace_ours(add):
    before = fingerprint()
    add("patterns", '[words]\nlight = "wield"\n[patterns.active]\nreliability = 0')
    add("predicates", '[meanings]\nbind = ["cell INTERACTS_WITH cell"]')
    assert {"wield", "exert"} <= {*load("grammar/patterns")["words"]["light"].split()}
    assert "active" not in [p.name for p in load("grammar/patterns", frames._patterns)]
    first, *others = load("relations/predicates")["meanings"]["bind"]
    assert first == "cell INTERACTS_WITH cell" and others
    assert fingerprint() != before


NEW = '[constructions.new]\nmeaning = "is"\nreliability = 1\n'


@pytest.mark.parametrize(
    ("name", "build", "text", "complaint"),
    [
        ("grammar/cues", cues._by_spelling, "[decrease", "Expected"),
        ("grammar/cues", cues._by_spelling, '[lessen]\nverbs = "zap"', "'lessen' is unknown"),
        ("grammar/cues", cues._by_spelling, '[decrease]\nverb = "zap"', "'verb' is unknown"),
        ("grammar/cues", cues._by_spelling, '[decrease]\nverbs = ["zap"]', "should be text"),
        ("grammar/patterns", frames._patterns, "[patterns.active]\nreliability = 7", "0 to 1"),
        ("grammar/patterns", constructions._by_opening, NEW + 'paths = [">of"]', "no step"),
        ("grammar/patterns", constructions._by_opening, NEW + 'paths = [">conj:@x"]', "'x' is"),
        ("grammar/patterns", constructions._by_opening, NEW, "paths"),
        ("events/triggers", triggers._listed, 'Zapping = "zap"', "'Zapping' is unknown"),
        ("grammar/phrases", carriers._nouns, "[nouns.loss]\npolarity = 2", "1, -1 or 0"),
        ("relations/predicates", predicates._table, '[meanings]\nis = ["a IS b"]', "PREDICATE"),
        ("relations/predicates", predicates._table, '[meanings]\nis = ["a ISA b"]', "'a' is"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_file(add, tmp_path, name, build, text, complaint):
    add(name.partition("/")[2], text)
    with pytest.raises(LitbridgeError, match=complaint) as raised:
        load(name, build)
    assert str(tmp_path) in str(raised.value) and "\n" not in str(raised.value)


def test_a_misnamed_file_or_folder_is_not_passed_over(add, monkeypatch):
    add("cue", "")
    with pytest.raises(LitbridgeError, match=r"cues\.toml"):
        fingerprint()
    monkeypatch.setenv("LITBRIDGE_RULES", "nowhere")
    with pytest.raises(LitbridgeError, match="nowhere"):
        fingerprint()
