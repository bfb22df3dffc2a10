"""Real runs, on a BERT small enough to train in seconds."""

import shutil
from collections import Counter
from itertools import islice

import pytest

from extract.dictionary import Dictionary
from extract.encoder import SHIPPED_WEIGHTS
from extract.encoder.inputs import Splitter
from extract.encoder.labels import KINDS
from extract.pipeline import Extractor
from kg.errors import LitbridgeError
from kg.records import Document
from kg.vocabulary import default_lexicon
from litbridge.training import train
from litbridge.training.batches import batches
from litbridge.training.examples import make_examples
from litbridge.training.recipe import Recipe

pytestmark = pytest.mark.train

RECIPE = """
unlabelled = ["papers.jsonl"]
held_out_ids = ["test-ids.txt"]
[corpora.names]
files = ["names.pubtator"]
share = 3
kinds = { disease = ["Disease"] }
[corpora.trees]
files = ["trees.conllu"]
share = 1
[corpora.events]
files = ["events"]
share = 1
question = "role"
kinds = { gene = ["Protein"] }
events = ["Binding"]
own_style = ["gene"]
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "recipe.toml").write_text(RECIPE)
    (folder / "names.pubtator").write_text("1|t|We saw a zorbo today.\n1\t9\t14\tzorbo\tDisease\n")
    (folder / "trees.conllu").write_text(
        "1\tMice\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tran\t_\tVERB\tVBD\t_\t0\troot\t_\t_\n"
    )
    (folder / "papers.jsonl").write_text(
        '{"id": "PMID:7", "text": "Quuxamide lowers blarg in the liver of fed rats."}\n'
        '{"id": "PMID:8", "text": "Heldoutine is for testing."}\n'
    )
    (folder / "test-ids.txt").write_text("8\n")
    (folder / "events").mkdir()
    (folder / "events/1.txt").write_text("GRB2 binds EGFR.")
    (folder / "events/1.ann").write_text(
        "T1\tProtein 0 4\tGRB2\nT2\tProtein 11 15\tEGFR\nT3\tBinding 5 10\tbinds\n"
        "E1\tBinding:T3 Theme:T1 Theme2:T2\n"
    )
    return folder


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    import torch
    from safetensors.torch import save_file

    torch.manual_seed(0)
    weights = {
        f"embeddings.{name}_embeddings.weight": torch.randn(rows, 64) * 0.05
        for name, rows in {"word": 28000, "token_type": 2, "position": 512}.items()
    }
    layer = "encoder.layer.0."
    dense = ["self.query", "self.key", "self.value", "output.dense"]
    for name in (*(f"attention.{each}" for each in dense), "intermediate.dense", "output.dense"):
        weights[f"{layer}{name}.weight"] = torch.randn(64, 64) * 0.05
        weights[f"{layer}{name}.bias"] = torch.zeros(64)
    for name in ("embeddings.", f"{layer}attention.output.", f"{layer}output."):
        weights[f"{name}LayerNorm.weight"] = torch.ones(64)
        weights[f"{name}LayerNorm.bias"] = torch.zeros(64)
    folder = tmp_path_factory.mktemp("bert")
    save_file(weights, folder / "model.safetensors")
    shutil.copy(SHIPPED_WEIGHTS / "tokenizer.json", folder)
    return folder


def run(data, base, out, pieces=150_000, **options):
    return train(data, out, base=base, recipe=data / "recipe.toml", pieces=pieces, **options)


@pytest.fixture(scope="module")
def trained(data, bert, tmp_path_factory):
    return run(data, bert, tmp_path_factory.mktemp("out"), units=48)


@pytest.fixture(scope="module")
def corpora(data):
    recipe = Recipe(data / "recipe.toml", data)
    tools = Splitter(SHIPPED_WEIGHTS / "tokenizer.json"), Dictionary(default_lexicon())
    return [make_examples(corpus, recipe.records(corpus), *tools) for corpus in recipe.corpora]


def test_the_exported_weights_know_what_they_were_taught(trained):
    extractor = Extractor(trained, entities="model")
    entities = extractor.annotate(Document("1", "We saw a zorbo today.")).entities
    assert (9, 14, "disease") in [(e.start, e.end, e.concept.type) for e in entities]
    assert [token.dep_ for token in extractor.nlp("Mice ran")] == ["nsubj", "ROOT"]
    [event] = extractor.annotate(Document("2", "GRB2 binds EGFR.")).events
    assert (event.type, len(event.arguments)) == ("Binding", 2)


def test_training_goes_on_from_exported_weights(trained):
    import torch

    from litbridge.training.weights import load

    _, (objective, *_) = torch.load(trained.parent / "checkpoint.pt")
    assert len(objective["network.reader.body.layers.0.up.bias"]) == 48
    for name, weight in load(trained).state_dict().items():
        exact = objective[f"network.{name}"]
        assert torch.allclose(weight, exact, atol=exact.abs().max() / 50), name


def test_the_shipped_weights_open_for_training():
    from litbridge.training.weights import load

    assert len(load(SHIPPED_WEIGHTS).reader.body.layers) == 6


def test_a_resumed_run_equals_an_unbroken_one(data, bert, tmp_path, monkeypatch):
    monkeypatch.setattr("litbridge.training.descent._CHECKPOINT_SECONDS", 0)

    def losses(out, until):
        seen = []

        def progress(stage, done, total, latest):
            seen.append(latest)
            if done >= until:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            run(data, bert, tmp_path / out, progress=progress)
        return seen

    assert losses("broken", 1000) + losses("broken", 2500) == losses("whole", 2500)


def test_a_checkpoint_of_another_run_is_refused(data, bert, trained):
    with pytest.raises(LitbridgeError, match="other settings"):
        run(data, bert, trained.parent, units=48, seed=1)


def test_a_kind_that_a_corpus_does_not_mark_is_unknown(corpora):
    from litbridge.training.objective import _tags

    tags = _tags(corpora[0][0])
    assert tags[:, KINDS.index("disease")].tolist() == [0, 0, 0, 1, 0, 0]
    assert set(tags[:, KINDS.index("gene")]) == {-1}


def test_each_corpus_gets_its_share(corpora):
    pieces = Counter()
    for example in (each for batch in islice(batches(corpora, 500, 0), 16) for each in batch):
        pieces[example.corpus.name] += len(example.sentence.pieces)
    assert pieces["names"] / pieces.total() == pytest.approx(3 / 5, abs=0.01)


def test_adaptation_learns_the_texts_words_and_leaves_a_bert(data, bert, tmp_path):
    from tokenizers import Tokenizer

    from litbridge.training.adaptation import adapt
    from litbridge.training.weights import load

    seen = []
    recipe = Recipe(data / "recipe.toml", data)
    adapted = adapt(recipe, bert, tmp_path, 40_000, 0, lambda *report: seen.append(report[3]))
    assert seen[-1]["masked words"] < 0.9 * seen[0]["masked words"]
    vocabulary = Tokenizer.from_file(str(adapted / "tokenizer.json")).get_vocab()
    assert {"quuxamide", "zorbo"} <= vocabulary.keys()
    assert "heldoutine" not in vocabulary
    assert load(adapted).reader.body.pieces.num_embeddings == len(vocabulary)


def test_a_saved_bert_loads_as_it_was(bert, tmp_path):
    from litbridge.training.weights import load, save_bert

    body = load(bert).reader.body
    save_bert(body, tmp_path)
    again = load(tmp_path).reader.body.state_dict()
    assert all(weight.equal(again[name]) for name, weight in body.state_dict().items())


def test_masking_hides_the_paired_names_and_their_spans(corpora):
    example = corpora[2][0]
    masked = example.masked(-1)
    assert (masked.sentence.pieces[example.sentence.words] == -1).tolist() == [1, 1, 1, 0]
    assert (masked.spans, masked.pairs) == (None, example.pairs)
