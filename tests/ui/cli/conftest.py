import json
from typing import NamedTuple

import pytest

from ui.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    # Or else a slow machine would add lines to stderr.
    monkeypatch.setattr("ui.cli.progress.SECONDS_BETWEEN_LINES", float("inf"))

    def run(*arguments):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        return Run(end.value.code or 0, *capsys.readouterr())

    return run
