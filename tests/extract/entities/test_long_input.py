"""Work that grew with the square of the text would not finish these."""

import pytest

LAST = " Imatinib inhibits {ABL1|gene}."


@pytest.mark.parametrize(
    "start",
    [
        "It was the same as it had been before and so we let it be there as it is. " * 16_300,
        "No fever" + " " * 100_000 + "was seen.",
        "The mutation " + "ACGT" * 75_000 + " was seen.",
        "(" * 50_000 + ")" * 50_000 + ".",
    ],
    ids=["1.2 million characters", "spaces", "one word", "brackets"],
)
def test_the_last_sentence_is_found_at_its_offsets(recognise, start):
    found = [(written, entity.start - len(start)) for written, entity in recognise(start + LAST)]
    assert found[-2:] == [("Imatinib", 1), ("ABL1", 19)]
