import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.ui.explorer.driving import PATIENCE


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )


@pytest.fixture
def page(browser):
    """A tab whose window must raise no error, and ask nothing of any other host."""
    window = browser.new_context(viewport={"width": 1366, "height": 768})
    window.set_default_timeout(1000 * PATIENCE)
    faults = []
    window.on("weberror", lambda error: faults.append(error.error))
    window.route(
        re.compile(r"^https?://(?!127\.0\.0\.1:)"),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield window.new_page()
    window.close()
    assert faults == []
