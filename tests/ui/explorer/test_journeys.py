"""The explorer's main journeys, in Chromium against a real server."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask import papers
from tests.kg.ask.papers import concept, paper
from tests.kg.workspace import samples
from tests.ui.explorer.driving import at_once, choose, download, enter, place, press, serving, visit

pytestmark = pytest.mark.browser

AWKWARD = "<b>bold</b> <img src=x> **stars** $1 and $2 :smile: a -> b"
ODD_NAME = "=odd *it* <i>$x$</i>"
CONCEPTS = [concept("ache", "disease", synonyms=("soreness",)), concept(ODD_NAME, "disease")]
PAPERS = [
    paper("PMID:11", f"[Alpha] <INHIBITS> [Beta], {AWKWARD}", year=1990),
    paper("PMID:12", "[Alpha] <INHIBITS> [Beta].", year=1991),
    paper("PMID:13", "[Alpha] <STIMULATES> [Gamma].", year=1992),
    paper("PMID:14", "[Beta] <CAUSES> [ache].", concepts=CONCEPTS, year=1993),
    paper("PMID:15", "[Gamma] in [ache].", concepts=CONCEPTS, year=1994),
    paper("PMID:16", "[Beta] <!CAUSES> [ache].", concepts=CONCEPTS, year=1995),
    paper("PMID:17", f"[Gamma] <CAUSES> [{ODD_NAME}].", concepts=CONCEPTS, year=2010),
    paper("NCT00000001", "[Gamma] <PRODUCES> [Late].", year=2011, layer="trials"),
    samples.paper("PMID:18"),
    *(paper(f"hub{n}", f"[Hub] <CAUSES> [Spoke{n}].") for n in range(26)),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return Graph(papers.graph(tmp_path_factory.mktemp("graph"), *PAPERS).root)


@pytest.fixture(scope="module")
def site(graph):
    with serving(graph.path) as address:
        yield address


@pytest.fixture(autouse=True)
def uncorrected(graph):
    for name in ("corrections.json", "marks.json"):
        (graph.path / name).unlink(missing_ok=True)


def test_from_a_typo_to_sentences_and_on_to_a_neighbour(page, site):
    quotes = page.locator("blockquote")
    page.goto(site)
    expect(page.locator(".tiles")).to_contain_text(f"{len(PAPERS)} documents")
    visit(page, "Neighbourhood")
    choose(page, "Neighbour's type", "gene")
    page.get_by_label("Concept", exact=True).fill("alpah")
    page.get_by_role("option", name="Alpha").click()
    expect(quotes.first).to_have_text(f"Alpha inhibits Beta, {AWKWARD}")
    expect(quotes.first.locator("mark")).to_have_text(["Alpha", "Beta"])
    link = page.get_by_role("link", name="PMID:11")
    expect(link).to_have_attribute("href", "https://pubmed.ncbi.nlm.nih.gov/11/")

    x, y = place(page, "TEST:Beta")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40, y - 90, steps=5)
    page.mouse.up()
    page.mouse.click(*place(page, "TEST:Alpha STIMULATES TEST:Gamma"))
    expect(quotes).to_have_text(["Alpha stimulates Gamma."])
    assert place(page, "TEST:Beta") == pytest.approx([x - 40, y - 90], abs=20)

    page.mouse.click(*place(page, "TEST:Gamma"))
    page.mouse.click(*place(page, "TEST:Gamma PRODUCES TEST:Late"))
    trial = page.get_by_role("link", name="NCT00000001")
    expect(trial).to_have_attribute("href", "https://clinicaltrials.gov/study/NCT00000001")
    # The filter has held: Gamma's disease is not drawn.
    assert page.locator(".canvas").evaluate("canvas => canvas._cyreg.cy.nodes().length") == 4
    visit(page, "Corrections")
    expect(page.get_by_text("There are none yet")).to_be_visible()
    visit(page, "Neighbourhood")
    expect(trial).to_be_visible()
    page.reload()
    expect(trial).to_be_visible()

    press(page, "Gamma")
    page.get_by_role("tab", name="Layers").click()
    headings = ["articles 1 statement, 1 only here", "trials 1 statement, 1 only here"]
    expect(page.locator(".layers h3")).to_have_text(headings)
    page.get_by_role("tab", name="Picture").click()
    enter(page, "Concept", "hub")
    expect(page.get_by_text("the best 20 are shown, and 6 left out")).to_be_visible()


def test_search_read_and_correct_in_two_tabs_while_a_build_runs(page, site, graph):
    relations, names = page.locator(".relation"), page.locator("article .text mark")
    other = page.context.new_page()
    other.goto(f"{site}/corrections")
    page.goto(f"{site}/search?q=acetylsalicylic+acid")
    expect(names).to_have_text(["Aspirin", "PTGS1"])
    expect(page.locator(".pie")).to_contain_text("inhibits 1")
    expect(page.locator(".event .event")).to_contain_text("Gene expression")
    relations.get_by_text("inhibits", exact=True).click()
    expect(relations.locator("mark:visible")).to_have_text(["Aspirin", "PTGS1"])

    with Workspace(graph.path).writer() as writer:
        writer.add([samples.paper("PMID:19")], samples.VERSIONS)
        press(page, "Reject")
        expect(relations).to_have_count(0)
        expect(page.locator(".event .event")).to_have_count(0)
        expect(page.locator(".hit")).to_have_count(1)
        press(page, "Undo")
        press(page, "Show the latest")
        expect(page.locator(".hit")).to_have_count(2)
        writer.remove(["PMID:19"])

    names.last.click()
    page.get_by_label("Relink it to").fill("cyclooxygenase 2")
    page.get_by_role("option", name="PTGS2").click()
    expect(relations).to_contain_text("Aspirin inhibits PTGS2")
    other.reload()
    press(other, "Undo")
    expect(other.get_by_text("There are none yet")).to_be_visible()
    names.first.click()
    expect(relations).to_contain_text("Aspirin inhibits PTGS1")
    press(page, "Drop the name")
    expect(names).to_have_text(["PTGS1"])


def test_hypotheses_are_read_marked_and_downloaded(page, site):
    statements, targets = page.locator(".statement"), page.locator("tr.row b")
    page.goto(f"{site}/hypotheses?a=alpha&target_type=disease")
    expect(targets).to_have_count(2)
    targets.get_by_text("ache").click()
    expect(page.locator(".st-key-hypothesis h2")).to_have_text("Alpha → ache")
    page.mouse.click(*place(page, "TEST:Gamma"))
    expect(statements).to_have_text(["Alpha stimulates Gamma", "Gamma mentioned with ache"])
    page.mouse.click(*place(page, "TEST:Beta"))
    expect(page.locator(".mechanism")).to_contain_text("Alpha")
    expect(page.locator(".against blockquote")).to_have_text("Beta never causes ache.")

    press(page, "Star ache")
    expect(page.locator(".star[aria-pressed=true]")).to_have_count(2)
    page.get_by_label("Your note").fill("=1+1 <b>")
    page.get_by_label("Your note").blur()
    expect(page.locator(".badge", has_text="note")).to_be_visible()
    rows = csv.DictReader(download(page, "CSV").splitlines())
    assert {row["to"]: row["note"] for row in rows} == {"ache": "'=1+1 <b>", f"'{ODD_NAME}": ""}
    report = download(page, "Report")
    assert "https://pubmed.ncbi.nlm.nih.gov/14/" in report.partition("References")[2]
    assert "Filters: type: disease; novelty: unmentioned." in report
    assert not re.search("<script|<img|<button|<b>", report)

    press(page, "Dismiss")
    expect(targets).to_have_text([ODD_NAME])
    enter(page, "To (C)", "soreness")
    expect(targets).to_have_count(2)
    page.get_by_role("tab", name="From a list").click()
    page.get_by_label("Your list (A)").fill("Alpha\nBeta\nzzzzq")
    page.keyboard.press("Control+Enter")
    links = page.locator("tbody td:nth-child(4)")
    expect(links).to_have_text(["direct", "bridged", "not in this graph"])
    page.get_by_label("Your list (A)").fill("ache, Alpha,1,4-zzzzq")
    page.keyboard.press("Control+Enter")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(["ache", "Alpha", "1,4-zzzzq"])
    expect(page.locator(".st-key-hypothesis h2")).to_have_text("Alpha → ache")


def test_a_target_opens_at_its_conclusion_and_leads_to_all_its_paths(page, site):
    page.goto(f"{site}/hypotheses?a=alpha&row=TEST:ache")
    expect(page.locator(".statement")).to_have_text(["Alpha inhibits Beta", "Beta causes ache"])
    press(page, "All paths")
    expect(page.get_by_label("To (C)")).to_have_value("ache")
    expect(page.locator("tr.row b")).to_have_count(2)


def test_a_star_keeps_a_path_through_several_bridges(page, site, graph):
    graph.mark("Beta", "Late", starred=True)
    page.goto(f"{site}/hypotheses?mode=marked")
    expect(page.locator(".statement")).to_have_count(3)


def test_a_note_is_saved_whatever_is_clicked_next(page, site, graph):
    targets = page.locator("tr.row b")
    page.goto(f"{site}/hypotheses?a=alpha&target_type=disease&row=TEST:ache")
    page.get_by_label("Your note").fill("before a row")
    targets.get_by_text(ODD_NAME).click()
    expect(page.get_by_label("Your note")).to_have_value("")
    page.get_by_label("Your note").fill("before a page")
    visit(page, "Corrections")
    expect(page.get_by_text("There are none yet")).to_be_visible()
    notes = {mark["c"]["name"]: mark["note"] for mark in graph.marks()}
    assert notes == {"ache": "before a row", ODD_NAME: "before a page"}


def test_no_click_is_lost_in_a_hurry_and_none_loses_a_filter(page, site):
    page.goto(f"{site}/hypotheses?a=alpha&target_type=disease")
    stars = page.locator("tr .star")
    at_once(stars.first, stars.last, page.get_by_role("tab", name="Starred and noted"))
    expect(page.locator("th").nth(1)).to_have_text("From")
    expect(page.locator("tr .star[aria-pressed=true]")).to_have_count(2)
    page.go_back()
    expect(page.locator("th").nth(1)).to_have_text("Target")
    page.get_by_role("tab", name="From a list").click()
    expect(page.get_by_label("Your list (A)")).to_be_visible()
    page.get_by_role("tab", name="From a concept").click()
    expect(page.get_by_role("combobox", name="Target's type")).to_have_value("disease")


def test_a_page_is_styled_before_there_is_anything_to_click(page, site):
    page.route("**/Html.*.js", lambda _: None)  # Streamlit fetches this late, and here never.
    page.goto(f"{site}/hypotheses")
    assert page.locator(".chips").evaluate("chips => getComputedStyle(chips).display") == "flex"


def test_typing_outlasts_the_answer_to_a_click(page, site):
    box = page.get_by_label("Concept", exact=True)
    page.goto(f"{site}/neighbourhood")
    box.fill("gam")
    at_once(page.locator(".chips").get_by_role("button", name="Alpha"))
    expect(page.locator(".st-key-heading h2")).to_have_text("Alpha")
    expect(box).to_have_value("gam")
    box.blur()
    expect(box).to_have_value("Alpha")


def test_hypotheses_from_ticked_results(page, site):
    page.goto(f"{site}/search?q=Gamma")
    at_once(page.get_by_label("Tick PMID:13"), page.get_by_label("Tick PMID:15"))
    press(page, "2 ticked")
    page.locator(".chips").get_by_role("button", name="Alpha").click()
    expect(page.locator("tr.row b")).to_have_text(["ache"])


def test_cypher_reads_but_does_not_write(page, site):
    def run(query):
        page.get_by_label("Query", exact=True).fill(query)
        page.get_by_role("button", name="Run").click()

    page.goto(f"{site}/cypher?concept=Alpah")
    page.locator(".chips").get_by_role("button", name="Alpha").click()
    expect(page.locator("td").first).to_have_text("Alpha")
    run("RETURN {labels: 1, properties: {id: 0}} AS likeness")
    expect(page.locator("th")).to_have_text(["likeness"])
    choose(page, "Worked queries", "as a graph")
    assert place(page, "TEST:Alpha INHIBITS TEST:Beta")
    run("MATCH (d:Document), (c:Concept) RETURN d.title, -1 AS `=n`, sqrt(-1) AS nan")
    expect(page.get_by_text("The first 1,000 rows; there are more.")).to_be_visible()
    heading, first, *_ = csv.reader(download(page, "CSV").splitlines())
    assert (heading, first[1]) == (["d.title", "'=n", "nan"], "-1")
    assert json.loads(download(page, "JSON"))[0]["nan"] == "NaN"
    run("MATCH (c:Concept) DETACH DELETE c")
    expect(page.locator(".notice[role=alert]")).to_contain_text("read")
