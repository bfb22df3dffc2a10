"""The explorer's main journeys, in Chromium against a real server."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.kg.ask.papers import concept, graph, paper

pytestmark = pytest.mark.browser

PATIENCE = 90_000
AWKWARD = "<b>bold</b> <img src=x> **stars** $1 and $2 :smile: a -> b"
ODD_NAME = "*odd* <i>$x$</i>"
CONCEPTS = [concept("ache", "disease")]
PAPERS = [
    paper("PMID:11", f"[Alpha] <INHIBITS> [Beta], {AWKWARD}", year=1990),
    paper("PMID:12", "[Alpha] <INHIBITS> [Beta].", year=1991),
    paper("PMID:13", "[Alpha] <STIMULATES> [Gamma].", year=1992),
    paper("PMID:14", "[Beta] <CAUSES> [ache].", concepts=CONCEPTS, year=1993),
    paper("PMID:15", "[Gamma] in [ache].", concepts=CONCEPTS, year=1994),
    paper("PMID:16", "[Gamma] <PRODUCES> [Late].", year=2010),
    paper("PMID:17", f"[{ODD_NAME}] <CAUSES> [Hub].", year=2011),
    *(paper(f"hub{n}", f"[Hub] <CAUSES> [Spoke{n}].") for n in range(29)),
]


@contextmanager
def serving(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    script = "import sys, ui.explorer; ui.explorer.serve(sys.argv[1], int(sys.argv[2]), None)"
    with subprocess.Popen([sys.executable, "-c", script, folder, str(port)]) as server:
        try:
            while not listening(port):
                assert server.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    graph(folder, *PAPERS)
    with serving(folder) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A page that must raise no error, and ask nothing of any other host."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.route(
        lambda url: urlsplit(url).hostname != "127.0.0.1",
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield page
    page.close()
    assert faults == []


def place(page, id):
    """Where a node or an edge of the picture is on the page, once it has been drawn."""
    script = """([canvas, id]) => {
        const found = canvas._cyreg?.cy.getElementById(id);
        if (!found?.length) return null;
        const { x, y } = found.isNode() ? found.renderedPosition() : found.renderedMidpoint();
        const box = canvas.getBoundingClientRect();
        return [box.x + x, box.y + y];
    }"""
    return page.wait_for_function(script, arg=[page.wait_for_selector(".canvas"), id]).json_value()


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_from_a_typo_to_sentences_and_on_to_a_neighbour(page, site):
    page.goto(site)
    enter(page, "Before", "2000")
    enter(page, "Concept", "alpah")
    expect(page.get_by_text("No concept is called 'alpah'")).to_be_visible()
    page.get_by_role("button", name="Alpha").click()
    expect(page.locator("blockquote").first).to_have_text(f"Alpha inhibits Beta, {AWKWARD}")
    link = page.get_by_role("link", name="PMID:11")
    expect(link).to_have_attribute("href", "https://pubmed.ncbi.nlm.nih.gov/11/")
    expect(link).to_have_attribute("target", "_blank")

    x, y = place(page, "TEST:Beta")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40, y - 90, steps=5)
    page.mouse.up()
    page.mouse.click(*place(page, "TEST:Alpha STIMULATES TEST:Gamma"))
    expect(page.locator("blockquote")).to_have_text(["Alpha stimulates Gamma."])
    assert place(page, "TEST:Beta") == pytest.approx([x - 40, y - 90], abs=20)

    page.mouse.click(*place(page, "TEST:Gamma"))
    # Its second neighbour is from 2010, so the filter has held.
    expect(page.get_by_text("Gamma (TEST:Gamma) has 1 neighbour.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Gamma (TEST:Gamma) has 1 neighbour.")).to_be_visible()

    page.get_by_role("link", name="Cypher").click()
    expect(page.get_by_role("button", name="Run")).to_be_visible()
    page.get_by_role("link", name="Neighbourhood").click()
    expect(page.get_by_text("Gamma (TEST:Gamma) has 1 neighbour.")).to_be_visible()


def test_a_hub_and_an_odd_name(page, site):
    page.goto(f"{site}/?concept=hub")
    expect(page.get_by_text("6 left out")).to_be_visible()
    enter(page, "Concept", "od")
    page.get_by_role("button", name=ODD_NAME).click()
    expect(page.locator(".lb-statement")).to_have_text(f"{ODD_NAME} causes Hub")
    enter(page, "Before", "1900")
    expect(page.get_by_text("passes these filters. Clear one")).to_be_visible()


def test_open_then_closed_discovery(page, site):
    statements = page.locator(".lb-statement")
    page.goto(f"{site}/hypotheses?a=alpha&type=disease")
    expect(statements).to_have_text(["Alpha inhibits Beta", "Beta causes ache"])
    page.mouse.click(*place(page, "TEST:Gamma"))
    expect(statements).to_have_text(["Alpha stimulates Gamma", "Gamma mentioned with ache"])

    page.goto(f"{site}/hypotheses?a=ache&c=alpha")
    expect(statements).to_have_text(["Beta causes ache", "Alpha inhibits Beta"])
    page.locator(".dvn-scroller").click(position={"x": 15, "y": 35 * 2.5})
    expect(statements).to_have_text(["ache mentioned with Gamma", "Alpha stimulates Gamma"])
    enter(page, "To (C)", "hub")
    expect(page.get_by_text("No path leads from ache to Hub")).to_be_visible()


def test_cypher_reads_but_does_not_write(page, site):
    def run(query):
        page.get_by_label("Query").fill(query)
        page.get_by_role("button", name="Run").click()

    page.goto(f"{site}/cypher")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("25 rows")).to_be_visible()
    run("MATCH (d:Document), (c:Concept) RETURN d, c.synonyms")
    expect(page.get_by_text("The first 1,000 rows; there are more.")).to_be_visible()
    run("MATCH (c:Concept) DETACH DELETE c")
    expect(page.locator(".lb-notice[role=alert]")).to_contain_text("read")


def test_a_missing_graph_is_explained(page, tmp_path):
    with serving(tmp_path / "absent") as address:
        page.goto(address)
        expect(page.locator(".lb-notice[role=alert]")).to_contain_text("litbridge build")
