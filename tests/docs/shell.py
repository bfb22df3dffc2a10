"""Runs a page's shell commands. One that cannot run is checked as far as it can be."""

import io
import os
import re
import shlex
import subprocess
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from itertools import dropwhile, groupby, takewhile
from pathlib import Path
from unittest.mock import patch

import pytest
from typer.main import get_command

from bench import __main__ as bench
from tests.docs.pages import ROOT
from ui.cli import app, main

# A command runs if it has only these programs. Any other must have its reason below.
PROGRAMS = {"litbridge", "cat", "echo", "export", "head", "mkdir", "printf"}
CANNOT_RUN = {
    "installs or downloads": r"\b(pip|apt-get|git clone|hf download)\b|\.venv/bin/activate",
    "serves, or needs a server": r"litbridge (explore|sync)|--neo4j|NEO4J_|neo4j-admin|"
    r"LITBRIDGE_USER|docker|dask|--scheduler",
    "needs corpora or large graphs": r"\bDATA\b|vocab compile|train-ranker|"
    r"evaluate (discovery|relatedness)|\bbench\b",
    "runs the tests": r"pytest|\.ci/",
}


def run(script, monkeypatch):
    """What the script prints, to either stream."""
    printed = ""
    for command in commands(script):
        words = split(command)
        calls = simple_commands(words)
        if re.search("|".join(CANNOT_RUN.values()), " ".join(words)):
            for call in calls:
                check(call)
            continue
        assert {call[0] for call in calls} <= PROGRAMS, f"neither run nor checked: {command}"
        if words[0] == "export":
            for assignment in words[1:]:
                monkeypatch.setenv(*assignment.split("=", 1))
        elif calls == [words] and words[0] == "litbridge":
            printed += in_this_process(words)
        else:
            printed += in_bash(command)
    return printed


def commands(script):
    """Lines, joined until bash finds them complete."""
    command = ""
    for line in script.replace("\\\n", "").splitlines(keepends=True):
        command += line
        if not subprocess.run(["bash", "-nc", command], capture_output=True).stderr:
            if split(command):
                yield command
            command = ""
    assert not command, f"bash cannot read {command}"


def split(command):
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    return list(lexer)


def simple_commands(words):
    """Each program with its arguments, less the variables before it and any redirection."""
    calls = []
    for joins, group in groupby(words, {"|", "&&", "&", ";", "(", ")"}.__contains__):
        call = list(dropwhile(re.compile(r"\w+=").match, group))
        if call and not joins:
            calls.append(list(takewhile(lambda word: not re.fullmatch("[<>&]+", word), call)))
    return calls


def in_this_process(words):
    """Far quicker than bash, since the model is loaded once."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed), pytest.raises(SystemExit) as end:
        main(words[1:])
    assert not end.value.code, f"{shlex.join(words)}\n{printed.getvalue()}"
    return printed.getvalue()


def in_bash(command):
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], capture_output=True)
    printed = (done.stdout + done.stderr).decode()
    assert not done.returncode, f"{command}{printed}"
    return printed


def check(call):
    """Our programs' arguments must parse, and the extras and scripts that are named must exist."""
    if Path(call[0]).name == "litbridge":
        idle(get_command(app)).main(call[1:], standalone_mode=False)
    if call[1:3] == ["-m", "bench"]:
        with patch("sys.argv", call[2:]), patch.dict(os.environ, NEO4J_URI="never used"):
            bench.parse()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for extras in re.findall(r"(?:\.|litbridge)\[(.+?)\]", " ".join(call)):
        assert set(extras.split(",")) <= project["optional-dependencies"].keys(), extras
    for script in re.findall(r"(?:bench|\.ci)/[\w./]+", " ".join(call)):
        assert (ROOT / script).exists(), script


def idle(command):
    """The command, made to do nothing once it has read its arguments."""
    command.callback = None
    for subcommand in getattr(command, "commands", {}).values():
        idle(subcommand)
    return command
