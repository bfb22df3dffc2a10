"""From no graph to a graph, in Chromium, with the real extractor."""

import pytest
from playwright.sync_api import expect

from litbridge import Graph
from tests.loaders.services.mock import services  # noqa: F401
from tests.ui.explorer.driving import enter, press, serving, visit

pytestmark = pytest.mark.browser

SENTENCE = "Aspirin inhibits cyclooxygenase 2."


def test_the_example_then_a_file_then_pubmed(page, tmp_path, services):  # noqa: F811
    services.papers = [{"id": "PMID:1", "year": 2001, "title": "Magnesium prevents migraine."}]
    totals = page.locator(".tiles")
    with serving(tmp_path / "new") as site:
        page.goto(f"{site}/search")
        press(page, "Add documents")
        press(page, "Try the example")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_text("These texts are synthetic")).to_be_visible()
        assert Graph(tmp_path / "new").is_empty()

        page.get_by_text("Add documents", exact=True).click()
        upload = {"name": "mine.txt", "mimeType": "text/plain", "buffer": SENTENCE.encode()}
        page.locator("input[type=file]").set_input_files(upload)
        press(page, "Read the files")
        expect(totals).to_contain_text("1 document")
        page.get_by_text("Add documents", exact=True).click()
        enter(page, "PubMed query", "magnesium")
        press(page, "Fetch the papers")
        expect(totals).to_contain_text("2 documents")

        visit(page, "Annotate")
        page.get_by_label("Text", exact=True).fill(SENTENCE)
        press(page, "Annotate")
        expect(page.locator(".relation")).to_contain_text("Aspirin inhibits PTGS2")
