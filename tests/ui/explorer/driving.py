"""A real server, and what a user does to its pages."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager

# Seconds. Every wait is for a condition, so only a failure takes this long.
PATIENCE = 180


@contextmanager
def serving(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "ui.cli", "explore", "--graph", folder, "--port", str(port)]
    with subprocess.Popen(command) as server:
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


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def visit(page, name):
    page.get_by_role("link", name=name).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text("utf-8-sig")
