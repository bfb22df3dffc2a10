import pytest

from loaders.records import inline_sections, year_in


@pytest.mark.parametrize(
    ("date", "year"),
    [("1998 Dec-1999 Jan", 1998), ("Winter 2001", 2001), ("31/12/1998", 1998), ("20180330", 2018)],
)
def test_years(date, year):
    assert year_in(date) == year


@pytest.mark.parametrize(
    ("abstract", "labels"),
    [
        ("BACKGROUND AND AIMS: One. RESULTS: Two.", ["BACKGROUND AND AIMS", "RESULTS"]),
        ("Methods: One. TNF: a cytokine. Our results show: nothing.", ["METHODS"]),
    ],
)
def test_inline_labels(abstract, labels):
    assert [section.label for section in inline_sections(abstract, abstract)] == labels
