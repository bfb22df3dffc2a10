from threading import Event
from types import SimpleNamespace

import pytest

from kg import progress
from litbridge import LitbridgeError
from ui.explorer import waiting
from ui.explorer.jobs import Job


def test_a_question_shows_the_progress_of_the_index_that_it_waits_for():
    shown, seen = [], Event()

    def show(html):
        shown.append(html)
        if "Indexing words" in html:
            seen.set()

    place = SimpleNamespace(html=show, empty=lambda: shown.append(""))
    index = Job(lambda: (progress.report("indexing words", 1, 4), seen.wait(60)))
    with waiting.shown_in(place):
        assert waiting.wait(Job(lambda: index.join() or "the answer")) == "the answer"
    indexing = next(html for html in shown if "Indexing words" in html)
    assert ("25%" in indexing, shown[-1]) == (True, "")


def test_a_failure_reaches_whoever_waits():
    def fail():
        raise LitbridgeError("No such concept.")

    (job := Job(fail)).join()
    with waiting.shown_in(None), pytest.raises(LitbridgeError, match="No such concept"):
        waiting.wait(job)
