"""Waiting for an answer, with its progress in sight. A click ends the wait, but not the work."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from ui.explorer import jobs, markup
from ui.explorer.jobs import Job

_REDRAW = 0.2  # seconds
_place: ContextVar[DeltaGenerator] = ContextVar("place")


@contextmanager
def shown_in(place: DeltaGenerator) -> Iterator[None]:
    """A place that is always there, so that progress moves no other element."""
    token = _place.set(place)
    try:
        yield
    finally:
        _place.reset(token)


def wait(job: Job) -> Any:
    place, is_shown = _place.get(), False
    job.join(_REDRAW)
    while job.is_alive():
        seconds, is_shown = time.monotonic() - job.started_at, True
        # Drawn also while it is still hidden, since Streamlit lets a click in only at such calls.
        place.html(markup.render("notices", "waiting", *_busiest(job).progress, seconds))
        job.join(_REDRAW)
    if is_shown:
        place.empty()
    if job.error:
        raise job.error
    return job.answer


def _busiest(job: Job) -> Job:
    """The job that reported last: this one may be waiting for an index that another makes."""
    running = (each for each in threading.enumerate() if isinstance(each, Job))
    others = [each for each in running if each is not jobs.build]
    return max([job, *others], key=lambda each: each.reported_at)
