"""What the manual names exists, and what exists is in the manual."""

import re

import pytest
from typer.main import get_command

from litbridge import Graph
from tests.docs.pages import PAGES, ROOT
from ui.cli import app

CLI = get_command(app)
README = PAGES[ROOT / "README.md"]
MANUAL = "\n".join(page.text for page in PAGES.values())

each_page = pytest.mark.parametrize("page", PAGES.values(), ids=repr)


def flags(text):
    return set(re.findall(r"--[a-z][\w-]*", text))


def subcommands(command):
    return getattr(command, "commands", {})


def options(command):
    """Its own, and its subcommands'."""
    own = {name for parameter in command.params for name in parameter.opts}
    return own.union(["--help"], *map(options, subcommands(command).values()))


def target(page, link):
    return (page.path.parent / name).resolve() if (name := link.partition("#")[0]) else page.path


@each_page
def test_links_lead_somewhere(page):
    def is_sound(link):
        path, anchor = target(page, link), link.partition("#")[2]
        return anchor in PAGES[path].anchors() if anchor else path.exists()

    assert [link for link in page.links() if not is_sound(link)] == []


@each_page
def test_named_files_exist(page):
    ours = re.compile(r"(\.ci|bench|docs|extract|kg|litbridge|loaders|tests|ui)/[\w./-]*")
    assert [s for s in page.spans() if ours.fullmatch(s) and not (ROOT / s).exists()] == []


@each_page
def test_named_options_exist(page):
    bench = flags((ROOT / "bench/__main__.py").read_text("utf-8"))

    def unknown(span):
        command, words = CLI, span.removeprefix("litbridge ").split()
        while words and words[0] in subcommands(command):
            command = subcommands(command)[words.pop(0)]
        is_ours = command is not CLI or span.startswith(("litbridge ", "--"))
        return is_ours and flags(span) - options(command) - bench

    assert list(filter(unknown, page.spans())) == []


def test_the_readme_leads_to_every_page():
    assert PAGES.keys() - {target(README, link) for link in README.links()} == {README.path}


def test_every_command_is_listed():
    listed = {span.split()[0] for span in PAGES[ROOT / "docs/commands.md"].spans()}
    assert subcommands(CLI).keys() - listed == set()


def test_every_method_is_named():
    methods = [name for name in dir(Graph) if not name.startswith("_")]
    assert [name for name in methods if not re.search(rf"[`.]{name}\(", MANUAL)] == []


def test_ci_runs_the_readme_s_test_command():
    (command,) = (block.code.strip() for block in README.blocks() if "pytest" in block.code)
    assert command in (ROOT / ".ci/run").read_text("utf-8")
