import re

import pytest
from playwright.sync_api import expect

from tests.ui.explorer.driving import PATIENCE, chromium, laptop


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=1000 * PATIENCE)
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A tab whose window must raise no error, and ask nothing of any other host."""
    window = laptop(browser)
    faults = []
    window.on("weberror", lambda error: faults.append(error.error))
    window.route(
        re.compile(r"^https?://(?!127\.0\.0\.1:)"),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield window.new_page()
    window.close()
    assert faults == []
