"""The explorer in Chromium, from a click until its answer is drawn. Most clicks are on a hub."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, Error, Page

from bench.figures import Figure
from litbridge import Graph
from tests.ui.explorer.driving import chromium, enter, laptop, place, press, serving, visit
from ui.explorer.views.cypher import EXAMPLES

_FIRST_PAGE, _CLICK, _GIVE_UP = 3, 1, 90  # seconds
_CONTENT = "(parts) => [...document.querySelectorAll(parts)].map((it) => it.outerHTML).join()"
_ANSWERED = f"""([parts, before]) => {{
    if (!document.querySelector("[data-test-script-state=notRunning]")) return false;
    const now = ({_CONTENT})(parts), problem = document.querySelector(".lb [role=alert]");
    return problem ? {{ problem: problem.innerText }} : now && now !== before && {{}};
}}"""
_DRAWN = "(canvas) => canvas._cyreg.cy.nodes().map((node) => node.id())"
_TEXT = "Aspirin inhibits cyclooxygenase 2 and may prevent colorectal cancer. " * 15


def measure(graph: Path) -> Iterator[Figure]:
    with chromium() as browser:
        with _opened(browser, graph, "derived") as (page, site):
            yield _first_page(page, site, "first page, with no index yet")
        Graph(graph).commonest()  # What the first page derives, if no earlier part has.
        with _opened(browser, graph) as (page, site):
            yield _first_page(page, site, "first page")
            hub = page.locator(".chips .concept").first.inner_text()
            for journey in (_searching, _neighbours, _hypotheses, _correcting, _others):
                yield from journey(page, hub)
            other = page.context.new_page()
            yield _timed(other, "a second tab", ".tiles", lambda: other.goto(site), _FIRST_PAGE)


def _searching(page: Page, hub: str) -> Iterator[Figure]:
    def search(words: str) -> Callable[[], None]:
        return lambda: enter(page, "Search", words)

    yield _timed(page, "Search page", ".empty", lambda: visit(page, "Search"))
    yield _timed(page, "first search (once)", ".hit", search("patients"), None)
    # Once this has an answer, nothing is left to prepare in the background.
    yield _timed(page, "first ranking (once)", "tr.row", _view(page, "hypotheses", a=hub), None)
    yield _timed(page, "back to the search", ".hit", page.go_back)
    yield _timed(page, "search for a hub and words", ".hit", search(f"{hub} effects in cells"))
    yield _timed(page, "open a result", "article", page.locator(".hit [role=button]").nth(1).click)
    yield _timed(page, "tick a result", ".toolbar", page.locator(".hit input").first.click)


def _neighbours(page: Page, hub: str) -> Iterator[Figure]:
    def expand() -> None:
        page.mouse.click(*place(page, page.locator(".canvas").evaluate(_DRAWN)[1]))

    def tab(name: str) -> Callable[[], None]:
        return page.get_by_role("tab", name=name).click

    box, options = page.get_by_label("Concept", exact=True), "[role=option]"
    yield _timed(page, "Neighbourhood page", ".empty", lambda: visit(page, "Neighbourhood"))
    yield _timed(page, "type-ahead, with a typo", options, lambda: box.fill(hub[:2] + hub[3:]))
    yield _timed(page, "a hub's neighbourhood", ".quote", lambda: enter(page, "Concept", hub))
    yield _timed(page, "expand its best neighbour", ".chip", expand)
    yield _timed(page, "its layers", ".layers", tab("Layers"))
    yield _timed(page, "its list", ".scroll .row", tab("List"))
    yield _timed(page, "an edge's sentences", ".quote", page.locator("div.row").nth(3).click)
    yield _timed(page, "a filter", "div.row", _option(page, "Neighbour's type", "disease"))
    yield _timed(page, "reject a sentence", ".quote", lambda: press(page, "Reject"))


def _hypotheses(page: Page, hub: str) -> Iterator[Figure]:
    rows, title = page.locator("tr.row"), ".st-key-hypothesis h2"
    yield _timed(page, "the ranking after it", "tr.row", _view(page, "hypotheses", a=hub))
    yield _timed(page, "another hypothesis", title, rows.nth(1).click)
    yield _timed(page, "a star", ".star", page.locator("tr .star").first.click)
    yield _timed(page, "a target's type", "tr.row", _option(page, "Target's type", "drug"))
    target = rows.first.locator(".concept").first.inner_text()
    yield _timed(page, "paths between two", "th", lambda: enter(page, "To (C)", target))
    yield _timed(
        page, "ranking from a rarer concept", title, _view(page, "hypotheses", a=target, c="")
    )
    yield _timed(page, "back to the hub's ranking", title, _view(page, "hypotheses", a=hub))
    cut_off = page.get_by_role("slider").last
    yield _timed(
        page,
        "a new cut-off year (once)",
        "tr.row, .notice",
        lambda: cut_off.press("PageDown"),
        None,
    )


def _correcting(page: Page, hub: str) -> Iterator[Figure]:
    marks = "article .text mark"
    ranking = _view(page, "hypotheses", a=hub, period="")
    yield _timed(page, "search for a hub", marks, _view(page, "search", q=hub, document=""))
    yield _timed(page, "a name's card", ".chosen", page.locator(marks).first.click)
    yield _timed(page, "drop the name there", marks, lambda: press(page, "Drop the name"))
    yield _timed(page, "the ranking after that", "tr.row", ranking)
    yield _timed(page, "Corrections page", ".narrow", lambda: visit(page, "Corrections"))
    yield _timed(page, "undo", ".narrow", lambda: press(page, "Undo"))


def _others(page: Page, hub: str) -> Iterator[Figure]:
    def annotate(text: str) -> None:
        page.get_by_label("Text", exact=True).fill(text)
        press(page, "Annotate")

    yield _timed(page, "Cypher page (once)", "td", lambda: visit(page, "Cypher"), None)
    for title in list(EXAMPLES)[1:]:
        yield _timed(
            page,
            f"Cypher: {title}",
            ".st-key-query textarea",
            _option(page, "Worked queries", title),
        )
    yield _timed(page, "Annotate page", ".st-key-text", lambda: visit(page, "Annotate"))
    yield _timed(page, "first text (once)", "article", lambda: annotate(hub), None)
    yield _timed(page, "annotate an abstract", "article", lambda: annotate(_TEXT))
    yield _timed(page, "Overview page", ".tiles", lambda: visit(page, "Overview"))


def _first_page(page: Page, site: str, name: str) -> Figure:
    """From opening the address of a server that has just started, in a browser with no cache."""
    return _timed(page, name, ".tiles", lambda: page.goto(site, wait_until="commit"), _FIRST_PAGE)


def _timed(
    page: Page, name: str, parts: str, act: Callable[[], object], most: float | None = _CLICK
) -> Figure:
    """The time until the elements that `parts` selects have changed, and the page is complete."""
    before = page.evaluate(_CONTENT, parts)
    start, cpu = time.perf_counter(), _cpu()
    try:
        act()
        answer = page.wait_for_function(_ANSWERED, arg=[parts, before], polling=20).json_value()
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    except Error as error:
        answer = {"problem": error.message.splitlines()[0]}
    seconds = time.perf_counter() - start
    if answer:
        return Figure(name, None, "s", answer["problem"])
    server, browser = (now - then for now, then in zip(_cpu(), cpu, strict=True))
    return Figure(name, seconds, "s", f"CPU: server {server:.2f} s, browser {browser:.2f} s", most)


def _option(page: Page, label: str, name: str) -> Callable[[], None]:
    """Open a list now, and return the click on one of its options."""
    page.get_by_role("combobox", name=label).click()
    return page.get_by_role("option", name=name).first.click


def _view(page: Page, name: str, **parts: str) -> Callable[[], object]:
    """What a link from one page to another does."""
    action = {"name": "view", "arguments": {"page": name, **parts}}
    return lambda: page.evaluate("(action) => perform(action)", action)


def _cpu() -> tuple[float, float]:
    """That of the server, and that of the browser with its driver."""
    server = browser = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            times = process.cpu_times()
            if any("explore" in each.cmdline() for each in (process, *process.parents())):
                server += sum(times[:4])  # With the children that have ended.
            else:
                browser += sum(times[:2])
    return server, browser


@contextmanager
def _opened(browser: Browser, graph: Path, *left_out: str) -> Iterator[tuple[Page, str]]:
    """A new window, and a new server on a copy of the graph."""
    with TemporaryDirectory(prefix="litbridge-bench-") as scratch, laptop(browser) as window:
        copy = Path(scratch, "graph")
        shutil.copytree(graph, copy, ignore=shutil.ignore_patterns(*left_out))
        window.set_default_timeout(1000 * _GIVE_UP)
        page = window.new_page()
        with serving(copy) as site:
            yield page, site
