"""What all tests share: a clean environment, skips that give their reason, seeded Hypothesis.

Tests marked `neo4j` empty the database at LITBRIDGE_TEST_NEO4J_URI, and reach no other.
With LITBRIDGE_TEST_NO_SKIP set, as in CI, a skipped test is a failed one.
"""

import importlib.util
import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# Each marker's requirement: whether it is met, and how to meet it.
REQUIREMENTS = {
    "neo4j": (
        lambda: os.environ.get("LITBRIDGE_TEST_NEO4J_URI"),
        'needs a Neo4j server that it may empty: eval "$(.ci/neo4j start)"',
    ),
    "browser": (lambda: shutil.which("chromium"), "needs chromium on PATH"),
    "train": (
        lambda: all(map(importlib.util.find_spec, ("onnx", "safetensors", "torch"))),
        'needs the train extra: pip install -e ".[train]"',
    ),
}


def pytest_configure():
    # Before collection, so that no fixture or child process sees the developer's own settings.
    for name in list(os.environ):
        if name.startswith("NEO4J_") or name == "LITBRIDGE_GRAPH":
            del os.environ[name]


def pytest_collection_modifyitems(items):
    share_out(items)
    for marker, (is_met, reason) in REQUIREMENTS.items():
        if not is_met():
            for item in items:
                if item.get_closest_marker(marker):
                    item.add_marker(pytest.mark.skip(reason=reason))


def share_out(items):
    """Under `-n`, a file stays in one process, with its fixtures. So do all that use the database.

    Those and the browser's take longest, so they go first.
    """
    database, browser = (
        {item.path for item in items if item.get_closest_marker(marker)}
        for marker in ("neo4j", "browser")
    )
    items.sort(key=lambda item: (item.path not in database, item.path not in browser))
    for item in items:
        group = "neo4j" if item.path in database else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


def forbid_skip(report):
    if report.skipped and os.environ.get("LITBRIDGE_TEST_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"skipped while LITBRIDGE_TEST_NO_SKIP is set: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skip((yield))


@pytest.fixture(scope="session")
def neo4j_admin():
    """A driver for the test server, with no guard on what it may do."""
    import neo4j

    login = "neo4j", os.environ["LITBRIDGE_TEST_NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(os.environ["LITBRIDGE_TEST_NEO4J_URI"], auth=login) as driver:
        yield driver


@pytest.fixture
def neo4j_environment(neo4j_admin, monkeypatch):
    """Empties the test server, and points NEO4J_URI and NEO4J_PASSWORD at it."""
    neo4j_admin.execute_query("MATCH (n) DETACH DELETE n")
    monkeypatch.setenv("NEO4J_URI", os.environ["LITBRIDGE_TEST_NEO4J_URI"])
    monkeypatch.setenv("NEO4J_PASSWORD", os.environ["LITBRIDGE_TEST_NEO4J_PASSWORD"])
