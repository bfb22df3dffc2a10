import pytest


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("She had {asthma|disease} and no history of {diabetes|disease}.", ["diabetes"]),
        ("No {fever|disease}, {cough|disease} or {rash|disease}.", ["fever", "cough", "rash"]),
        ("There was no {fever|disease} but some {cough|disease}.", ["fever"]),
        ("There was no {fever|disease}. Later {cough|disease} began.", ["fever"]),
        ("Without {diabetes|disease}, {obesity|disease} is harmless.", ["diabetes"]),
        ("I had no {pain|disease}, {nausea|disease} and {insomnia|disease}.", ["pain"]),
        ("She denies {pain|disease}, {nausea|disease}.", ["pain", "nausea"]),
        ("Then {sepsis|disease} was ruled out.", ["sepsis"]),
        ("They had never received {aspirin|chemical}.", ["aspirin"]),
        ("No {magnesium deficiency|disease} was seen.", ["magnesium deficiency", "magnesium"]),
        ("Non-{diabetic|disease} rats were {seizure|disease}-free.", ["diabetic", "seizure"]),
        ("We saw {non-small cell lung cancer|disease}.", []),
        ("We saw a non-fatal {stroke|disease}.", []),
        ("It did not inhibit {PTGS2|gene} or prevent {stroke|disease}.", []),
        ("It had no effect on {stroke|disease}.", []),
        ("No drug prevented {stroke|disease}.", []),
        ("It acts without causing {hypotension|disease}.", []),
        ("Those with or without {diabetes|disease} joined.", []),
        ("It folds in the absence of {calcium|chemical}.", []),
        ("We saw {migraine without aura|disease} and {epilepsy|disease}.", []),
        ("The NO donors and {hypoxia|disease} act alike.", []),
        ("The effect of {stroke|disease} was not observed.", []),
    ],
)
def test_what_is_denied(recognise, text, denied):
    assert [written for written, entity in recognise(text) if entity.negated] == denied
