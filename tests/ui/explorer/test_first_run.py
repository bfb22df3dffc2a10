"""From no graph to a graph, in Chromium, with the real extractor.

What the model finds changes with its weights, so these rest on counts, names and MeSH headings.
"""

from threading import Event

import pytest
from playwright.sync_api import expect

from litbridge import Graph
from tests.loaders.services.mock import services  # noqa: F401
from tests.ui.explorer.driving import PATIENCE, enter, finish, press, serving, visit

pytestmark = pytest.mark.browser

SENTENCE = "Aspirin inhibits cyclooxygenase 2."
UNREADABLE = {"name": "odd.bin", "buffer": bytes(range(256))}
HEADINGS = [["Asthma", "Histamine"]] * 3 + [["Histamine", "Quercetin"]] * 3 + [["Magnesium"]]


def unfold(page):
    """The chips come last, and push the expander down. Enter needs its form's button."""
    expect(page.locator(".st-key-starts .chips")).to_be_visible()
    finish(page)
    page.get_by_text("Add documents", exact=True).click()
    for name in ("Fetch the papers", "Build around it"):
        expect(page.get_by_role("button", name=name)).to_be_enabled()


def test_the_example_keeps_its_stars_apart_from_the_users_files(page, tmp_path):
    with serving(tmp_path / "new") as site:
        page.goto(f"{site}/search")
        press(page, "Add documents")
        press(page, "Try the example")
        expect(page.get_by_text("These texts are synthetic")).to_be_visible()
        page.goto(f"{site}/hypotheses?a=fish+oil&c=Raynaud+disease")
        press(page, "Star Raynaud Disease")
        expect(page.locator(".star[aria-pressed=true]")).to_be_visible()
        assert Graph(tmp_path / "new").is_empty()

        visit(page, "Overview")
        unfold(page)
        upload = {"name": "mine.txt", "mimeType": "text/plain", "buffer": SENTENCE.encode()}
        page.locator("input[type=file]").set_input_files([upload, upload | UNREADABLE])
        press(page, "Read the files")
        problem = page.locator(".notice[role=alert]")
        expect(problem).to_contain_text("Cannot read odd.bin")
        expect(problem).to_be_in_viewport(ratio=1)
        finish(page)
        page.get_by_role("button", name="Remove odd.bin").click()
        expect(page.get_by_test_id("stFileUploader")).not_to_contain_text("odd.bin")
        press(page, "Read the files")
        expect(page.get_by_text("1 document added")).to_be_visible()
        expect(page.locator(".tiles")).to_contain_text("1 document")

        visit(page, "Annotate")
        page.get_by_label("Text", exact=True).fill(SENTENCE)
        press(page, "Annotate")
        expect(page.locator("article mark").first).to_have_text("Aspirin")
        expect(page.locator(".relation blockquote").first).to_have_text(SENTENCE)
    assert [mark["starred"] for mark in Graph(tmp_path / "litbridge-demo").marks()] == [True]
    assert Graph(tmp_path / "new").marks() == []


def test_a_build_around_a_topic_is_stopped_and_goes_on(page, tmp_path, services):  # noqa: F811
    services.papers = [
        {"id": f"PMID:{number}", "year": 2001, "title": f"Report {number}.", "mesh": mesh}
        for number, mesh in enumerate(HEADINGS, 1)
    ]
    held, stopped, totals = Event(), Event(), page.locator(".tiles")

    def hold_the_bridges(name, fields):
        if " NOT " in fields.get("term", ""):
            held.set()
            stopped.wait()

    services.fault = hold_the_bridges
    with serving(tmp_path / "new") as site:
        page.goto(site)
        page.get_by_label("Topic", exact=True).fill("asthma")
        press(page, "Build around it")
        assert held.wait(PATIENCE)
        expect(totals).to_be_visible()
        expect(page.get_by_role("progressbar")).to_be_visible()
        press(page, "Stop")
        expect(page.get_by_text("Stopping.")).to_be_visible()
        stopped.set()
        expect(page.locator(".notice[role=alert]")).to_contain_text("The build was stopped")
        expect(totals).to_contain_text("3 documents")
        assert services.fetched() == [1, 2, 3]

        unfold(page)
        enter(page, "Topic", "asthma")
        expect(page.get_by_text("It followed Histamine")).to_be_visible()
        expect(totals).to_contain_text("6 documents")
        assert services.fetched() == [4, 5, 6]

        unfold(page)
        enter(page, "PubMed query", "magnesium")
        expect(totals).to_contain_text("7 documents")
