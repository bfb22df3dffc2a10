"""The scoring of events and of negated and hedged sentences."""

from litbridge.evaluation import evaluate

TEXT = (
    "IL-4 strongly increased the expression of GATA3 (HDR). mTORC2 phosphorylates AKT1 on Ser473."
)
MARKS = {
    "Protein": ["IL-4", "GATA3", "HDR", "mTORC2", "AKT1"],
    "Positive_regulation": ["strongly increased"],
    "Gene_expression": ["expression"],
    "Phosphorylation": ["phosphorylates"],
    "Entity": ["Ser473"],
}


def figures(folder, name):
    return {s["measure"]: (s["precision"], s["recall"]) for s in evaluate(folder, [name])}


def test_events_match_by_loose_triggers_and_equivalent_names(tmp_path):
    marks = [(label, name) for label, names in MARKS.items() for name in names]
    lines = [
        f"T{number}\t{label} {TEXT.index(name)} {TEXT.index(name) + len(name)}\t{name}"
        for number, (label, name) in enumerate(marks, 1)
    ]
    lines += [
        "*\tEquiv T2 T3",
        "E1\tGene_expression:T7 Theme:T3",
        "E2\tPositive_regulation:T6 Theme:E1 Cause:T1",
        "E3\tPhosphorylation:T8 Theme:T5 Cause:T4 Site:T9",
        # The same but for its site, which only the second measure tells apart.
        "E4\tPhosphorylation:T8 Theme:T5 Cause:T4 Site:T1",
    ]
    folder = tmp_path / "relations/ge13/dev.brat"
    folder.mkdir(parents=True)
    (folder / "1.txt").write_text(TEXT)
    (folder / "1.ann").write_text("\n".join(lines))
    assert figures(tmp_path, "ge13") == {
        "events": (100.0, 100.0),
        "events with all arguments": (100.0, 75.0),
    }


def test_aims_and_prefixes_count_only_in_the_wider_measures(tmp_path):
    rows = [
        ("sentence_id", "text", "type"),
        ("1", "Aspirin may not inhibit EGFR.", "negation"),
        ("1", "Aspirin may not inhibit EGFR.", "speculation"),
        ("2", "We studied the effect of aspirin.", ""),
        ("3", "EGFR was unaffected by aspirin.", ""),
        ("4", "Aspirin inhibits PTGS1.", "negation"),
    ]
    folder = tmp_path / "entities/bioscope-abstracts"
    folder.mkdir(parents=True)
    (folder / "all.tsv").write_text("\n".join(map("\t".join, rows)))
    assert figures(tmp_path, "bioscope") == {
        "negated sentences": (100.0, 50.0),
        "negated sentences, with prefixes": (50.0, 50.0),
        "hedged sentences": (100.0, 100.0),
        "hedged sentences, with aims": (50.0, 100.0),
    }
