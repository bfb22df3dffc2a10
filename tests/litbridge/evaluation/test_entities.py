"""The scoring itself. The dictionary alone finds the entities, so no weights sway the figures."""

import pytest

from kg.errors import LitbridgeError
from litbridge.evaluation import evaluate

TEXT = "Aspirin and ibuprofen caused asthma and zorbitis."


def write(folder, name, *lines):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text("\n".join(lines) + "\n", "utf-8")


def pubtator(number, text, *marks):
    yield f"{number}|t|{text}"
    for name, *labels in marks:
        start = text.index(name)
        yield "\t".join(map(str, (number, start, start + len(name), name, *labels)))


def figures(folder, name, **options):
    scores = evaluate(folder, [name], mode="dictionary", **options)
    return {s["measure"]: (s["precision"], s["recall"], s["gold"]) for s in scores}


def test_spans_and_ids_are_scored_apart(tmp_path):
    marks = [("Aspirin", "Chemical", "D001241"), ("asthma", "Disease", "D003371")]
    first = pubtator(1, TEXT, *marks, ("zorbitis", "Disease", "-1"))
    second = pubtator(2, "Zorbitis.", ("Zorbitis", "Disease", "D003371"))
    write(tmp_path, "entities/bc5cdr/test.pubtator", *first, *second)
    assert figures(tmp_path, "bc5cdr", limit=1) == {
        "spans": (66.7, 66.7, 3),
        "chemical spans": (50.0, 100.0, 1),
        "disease spans": (100.0, 50.0, 2),
        "MeSH ids": (33.3, 50.0, 2),
    }


def test_an_alternative_span_finds_its_gene(tmp_path):
    text = "Mutant BRCA1 binds TP53."
    write(tmp_path, "entities/bc2gm/dev.pubtator", *pubtator(1, text, ("Mutant BRCA1", "GENE")))
    others = pubtator(1, text, ("BRCA1", "ALTGENE"))
    write(tmp_path, "entities/bc2gm-alternatives/dev.pubtator", *others)
    assert figures(tmp_path, "bc2gm", split="dev") == {"spans": (50.0, 100.0, 1)}


def test_anatomy_is_scored_whatever_its_type(tmp_path):
    marks = [("melanoma", "Cancer"), ("liver", "Cell")]
    write(
        tmp_path, "entities/anatem/test.pubtator", *pubtator(1, "melanoma, liver, asthma", *marks)
    )
    assert figures(tmp_path, "anatem") == {"spans": (100.0, 100.0, 2)}


def test_jnlpba_labels_fold_onto_genes_and_cells(tmp_path):
    marks = pubtator(1, "BRCA1 in macrophages", ("BRCA1", "DNA"), ("macrophages", "cell_type"))
    write(tmp_path, "entities/jnlpba/train.pubtator", *marks)
    assert figures(tmp_path, "jnlpba", split="dev")["spans"] == (100.0, 100.0, 2)


def test_craft_ids_match_through_cross_references(tmp_path):
    marks = [("Aspirin", "CHEBI", "CHEBI:15365"), ("asthma", "MONDO", "MONDO:0005148")]
    write(tmp_path, "entities/craft/test.pubtator", *pubtator(1, TEXT, *marks))
    write(tmp_path, "entities/craft/test.conllu", "")
    scores = figures(tmp_path, "craft-concepts")
    assert scores["CHEBI ids"] == scores["CHEBI spans"] == (50.0, 100.0, 1)
    assert (scores["MONDO spans"], scores["MONDO ids"]) == ((100.0, 100.0, 1), (0.0, 0.0, 1))


def test_a_drug_must_be_found_and_typed(tmp_path):
    names = ["drug", "Aspirin", "Aspirin", "Ethanol", "Zorbin", "Rituximab"]
    write(tmp_path, "reference/pharmacotherapydb_indications.tsv", *names)
    assert figures(tmp_path, "drugs")["found and typed"][1:] == (50.0, 4)


def test_a_corpus_without_splits_is_halved_by_id(tmp_path):
    rows = ["1\tfish oil (FO)\tFO\tfish oil", "2\tlead (Pb)\tPb\tlead", "4\tNone here.\t\t"]
    write(tmp_path, "entities/ab3p/all.tsv", "doc_id\ttext\tshort_form\tlong_form", *rows)
    assert figures(tmp_path, "ab3p", split="dev") == {"pairs, tuning half": (0.0, 0.0, 1)}
    assert figures(tmp_path, "ab3p") == {
        "pairs, all": (100.0, 50.0, 2),
        "pairs, held-out half": (100.0, 100.0, 1),
    }


def test_denial_is_scored_on_given_mentions(tmp_path):
    rows = ["2\tNo cough.\t3\t8\tNegated", "4\tCough resolved.\t0\t5\tNegated"]
    write(tmp_path, "relations/negex-context/all.tsv", "id\tsentence\tstart\tend\tlabel", *rows)
    scores = figures(tmp_path, "negex-context", split="dev")
    assert scores == {"denied mentions, tuning half": (100.0, 50.0, 2)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"names": ["bc6"]}, "No benchmark is named 'bc6'"),
        ({"split": "train"}, "dev or test"),
        ({"limit": 0}, "at least 1"),
        ({"names": ["biored"]}, "no file named test"),
        ({"names": ["bc5cdr"]}, "Cannot read .*test.pubtator"),
    ],
)
def test_a_mistake_is_named(tmp_path, options, message):
    write(tmp_path, "entities/bc5cdr/test.pubtator", "1|t|Text", "1\t0\tfour")
    with pytest.raises(LitbridgeError, match=message):
        evaluate(tmp_path, **options)
