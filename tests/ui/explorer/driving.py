"""A real server, and what a user does to its pages. `bench/explorer.py` does the same."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Locator, Page, sync_playwright

from tests.ports import reserved

# Seconds. Every wait is for a condition, so only a failure takes this long.
PATIENCE = 180
_IDLE = "[data-test-script-state=notRunning]"


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "ui.cli", "explore", f"--graph={folder}"]
    with reserved() as port, subprocess.Popen([*command, f"--port={port}"]) as server:
        try:
            while not answers(port):
                assert server.poll() is None, "The explorer did not start."
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def answers(port: int) -> bool:
    """A connection is not enough: the explorer first listens for a moment, to try the port."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as probe:
        try:
            probe.request("GET", "/_stcore/health")
            return probe.getresponse().status == 200
        except ConnectionError:
            return False


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def laptop(browser: Browser) -> BrowserContext:
    window = browser.new_context(viewport={"width": 1366, "height": 768})
    window.set_default_timeout(1000 * PATIENCE)
    return window


def finish(page: Page) -> None:
    """Wait for the rest of a page of which a part has come. Until then, the rest is the old one."""
    page.wait_for_selector(_IDLE, state="attached")


def place(page: Page, id: str) -> list[float]:
    """Where a node or an edge of the picture is on the page, once the page is finished."""
    script = """([canvas, id, idle]) => {
        const found = canvas._cyreg?.cy.getElementById(id);
        if (!found?.length || !document.querySelector(idle)) return null;
        const { x, y } = found.isNode() ? found.renderedPosition() : found.renderedMidpoint();
        const box = canvas.getBoundingClientRect();
        return [box.x + x, box.y + y];
    }"""
    found = page.wait_for_function(script, arg=[page.wait_for_selector(".canvas"), id, _IDLE])
    return list(found.json_value())


def enter(page: Page, label: str, text: str) -> None:
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.click()


def at_once(*targets: Locator) -> None:
    """Click them all before the server can answer."""
    elements = [target.element_handle() for target in targets]
    targets[0].page.evaluate("(elements) => elements.forEach((each) => each.click())", elements)


def visit(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).click()


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()


def download(page: Page, name: str) -> str:
    finish(page)  # Each run has its own file.
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text("utf-8-sig")
