"""Every page's examples run from top to bottom, in a folder of their own.

That folder holds the `inputs` and, as `litbridge-graph`, the demo's graph. PubMed is a mock that
has the demo's texts. A block's language says what is done with it: see `Reader`.
"""

import io
import json
import os
import re
import shutil
import sysconfig
import tomllib
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from litbridge import Graph, demo
from tests.docs import inputs, shell
from tests.docs.pages import PAGES
from tests.loaders.services.mock import services  # noqa: F401

BEGIN_WITH_NO_GRAPH = {"README.md", "tutorial.md"}
PARAMETERS = {"name": "Fish Oils"}


class Reader:
    """Has a method for each language."""

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self._variables = {}
        self._printed = ""

    def follow(self, block):
        try:
            getattr(self, block.language or "picture")(block.code)
        except Exception as error:
            error.add_note(f"in the example at {block.place}")
            raise

    def sh(self, code):
        self._printed = shell.run(code, self._monkeypatch)

    def python(self, code):
        with redirect_stdout(io.StringIO()) as printed:
            exec(code, self._variables)
        self._printed = printed.getvalue()

    def cypher(self, code):
        assert Graph().cypher(code, PARAMETERS), "it finds nothing"

    def text(self, code):
        """The block before printed these lines. `…` is anything, and decimals may differ."""
        printed = [steady(line) for line in self._printed.splitlines()]
        for line in filter(None, map(steady, code.splitlines())):
            pattern = ".*".join(re.escape(part.strip()) for part in line.split("…"))
            found = any(re.fullmatch(pattern, other) for other in printed)
            assert found, f"{line!r} is not in the output:\n{self._printed}"

    def json(self, code):
        json.loads(code)

    def toml(self, code):
        """A comment such as `# rules/cues.toml` begins a file, which later examples may use."""
        first, *files = re.split(r"(?m)^# (\S+\.toml)$", code)
        tomllib.loads(first)
        for name, content in zip(files[::2], files[1::2], strict=True):
            tomllib.loads(content)
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(content, "utf-8")

    def picture(self, code):
        """With no language, it must not be an example."""
        assert not re.search(r"(?m)^\W*(litbridge [a-z]|import |python |pip |MATCH )", code)


def steady(line):
    """Scores move with the processor, and a table's padding with its cells."""
    return re.sub(r"\d+\.\d+(e-\d+)?", "0.0", " ".join(line.split()))


@pytest.fixture(scope="module")
def demo_graph(tmp_path_factory):
    demo.build(folder := tmp_path_factory.mktemp("demo"))
    return folder


@pytest.fixture
def reader(services, monkeypatch, tmp_path):  # noqa: F811
    texts = list(map(json.loads, demo.ABSTRACTS.read_text("utf-8").splitlines()))
    for layer, held, form in (
        ("articles", services.papers, "PMID:{}"),
        ("trials", services.trials, "NCT{:08}"),
    ):
        held += [t | {"id": form.format(n)} for n, t in enumerate(texts, 1) if t["layer"] == layer]
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    inputs.write()
    return Reader(monkeypatch)


@pytest.mark.parametrize("page", [page for page in PAGES.values() if page.blocks()], ids=repr)
def test_a_page_s_examples_work(page, reader, request):
    if page.path.name not in BEGIN_WITH_NO_GRAPH:
        shutil.copytree(request.getfixturevalue("demo_graph"), "litbridge-graph")
    for block in page.blocks():
        reader.follow(block)


@pytest.mark.parametrize(
    ("language", "code", "complaint"),
    [
        ("sh", "litbridge status", "litbridge status"),
        ("sh", "echo a | litbridge --no-such-option", "no-such-option"),
        ("sh", "litbridge train DATA --no-such-option", "no-such-option"),
        ("sh", 'pip install ".[absent]"', "absent"),
        ("sh", "unheard-of program", "neither run nor checked"),
        ("sh", "echo 'unclosed", "bash cannot read"),
        ("text", "never printed", "not in the output"),
        ("picture", "$ litbridge status", "litbridge status"),
    ],
)
def test_a_wrong_example_fails(language, code, complaint, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Exception, match=complaint):
        getattr(Reader(monkeypatch), language)(code)
