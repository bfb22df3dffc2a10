import pytest

from tests.loaders.readers.conftest import sections

MEDLINE = """
PMID- 900001
DP  - 2002 Sep
TI  - Aspirin and
      pain.
AB  - METHODS: We dosed mice. RESULTS: Pain
      fell.
LID - 10.1000/x [doi]
PT  - Retracted Publication
JT  - Journal of Examples
MH  - *Aspirin/adverse effects/*therapeutic use
MH  - Pain, Postoperative

TI  - No id.

PMC - PMC1
PMID- 900002
TI  - Second.
AB  -
OAB - Publisher: Abstract available from the publisher.
PMID- 900003
BTI - A book
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_medline(read, newline):
    first, nameless, second, book = read(MEDLINE.replace("\n", newline))
    assert (first.id, first.year, first.title) == ("PMID:900001", 2002, "Aspirin and pain.")
    assert (first.doi, first.journal, first.retracted) == ("10.1000/x", "Journal of Examples", True)
    assert sections(first)[1] == ("RESULTS", "RESULTS: Pain fell.")
    assert [heading.name for heading in first.headings] == ["Aspirin", "Pain, Postoperative"]
    assert nameless.source.endswith("line 14")
    assert (second.id, second.text, book.text) == ("PMID:900002", "Second.", "A book")


def test_medline_through_a_word_processor(read):
    assert read("PMID- 1\nTI\xa0\xa0–\xa0A\nAB  – B\0\n")[0].text == "A B\0"
