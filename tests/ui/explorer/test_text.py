"""Text from documents and users stays text."""

import csv

from lxml import html

from ui.explorer import downloads, markup

AWKWARD = "</p><script>x</script> \"' **$1** &amp;"


def test_no_cell_is_a_formula_and_numbers_stay_numbers():
    rows = [{"=a": "=1+1", "n": -1, "mixed": ["@x"]}, {"=a": " @b\n", "n": None, "mixed": "-2"}]
    assert list(csv.reader(downloads.csv(rows).removeprefix("\ufeff").splitlines())) == [
        ["'=a", "n", "mixed"],
        ["'=1+1", "-1", '["@x"]'],
        ["' @b ", "", "'-2"],
    ]


def test_a_document_shows_as_typed_even_where_names_overlap():
    def entity(id, start, end):
        place = {"start": start, "end": end, "text": AWKWARD[start:end]}
        return {"id": id, "type": "gene", "name": AWKWARD, "concept": AWKWARD, **place}

    entities = [entity("T1", 0, 12), entity("T2", 4, 25)]
    document = {"id": AWKWARD, "title": "", "text": AWKWARD, "entities": entities}
    document |= {"relations": [], "events": []}
    page = html.fromstring(markup.render("document", "article", document, [], [], [], stored=True))
    assert page.find(".//div/p").text_content() == AWKWARD
    assert page.find(".//script") is None
    assert {mark.get("role") for mark in page.iter("mark")} == {"button"}


def test_only_a_known_kind_of_id_is_a_link():
    assert markup.source("CLINICALTRIALS:NCT00000001").endswith("/NCT00000001")
    assert markup.source("PMID:1/../x") is markup.source("javascript:x") is None
