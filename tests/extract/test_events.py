import pytest


def outermost(annotation):
    text = annotation.document.text
    told = {entity.id: text[entity.start : entity.end] for entity in annotation.entities}
    for event in annotation.events:
        arguments = ", ".join(sorted(f"{role}={told[ref]}" for role, ref in event.arguments))
        told[event.id] = f"{'not ' * event.negated}{event.type}({arguments})"
    held = {ref for event in annotation.events for _, ref in event.arguments}
    return {told[event.id] for event in annotation.events if event.id not in held}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "IL-4 increased the expression of GATA3.",
            {"Positive_regulation(Cause=IL-4, Theme=Gene_expression(Theme=GATA3))"},
        ),
        (
            "Curcumin blocks TNF-induced apoptosis.",
            {
                "Negative_regulation(Cause=Curcumin, "
                "Theme=Positive_regulation(Cause=TNF, Theme=Cell_death()))"
            },
        ),
        (
            "AKT1 phosphorylates and inhibits GSK3B, so GSK3B substrates accumulate.",
            {
                "Phosphorylation(Cause=AKT1, Theme=GSK3B)",
                "Negative_regulation(Cause=AKT1, Theme=GSK3B)",
            },
        ),
        (
            "STAT3 is phosphorylated in response to IL-6.",
            {"Phosphorylation(Cause=IL-6, Theme=STAT3)"},
        ),
        (
            "Rapamycin failed to induce apoptosis.",
            {"not Positive_regulation(Cause=Rapamycin, Theme=Cell_death())"},
        ),
        (
            "GRB2 binds to EGFR and SOS1.",
            {"Binding(Theme=EGFR, Theme=GRB2)", "Binding(Theme=GRB2, Theme=SOS1)"},
        ),
        ("Metformin improved hyperglycemia.", {"Regulation(Cause=Metformin, Theme=hyperglycemia)"}),
        ("The patients were seen twice.", set()),
    ],
)
def test_events(annotate, sentence, expected):
    assert outermost(annotate(sentence)) == expected


def test_a_hedged_event_is_not_negated(annotate):
    event = annotate("IL-4 may increase the expression of GATA3.").events[-1]
    assert (event.type, event.hedged, event.negated) == ("Positive_regulation", True, False)
