"""Waiting for an answer, with its progress in sight. A click ends the wait, but not the work."""

import threading
import time
from typing import Any

import streamlit as st

from ui.explorer import jobs, markup
from ui.explorer.jobs import Job

_QUIETLY = 0.5  # seconds before any progress shows
_REDRAW = 0.2


def reserve() -> None:
    """One place on every page, so that showing progress moves no other element."""
    st.session_state.waiting = st.empty()


def wait(job: Job) -> Any:
    job.join(_QUIETLY)
    if job.is_alive():
        place = st.session_state.waiting
        while job.is_alive():
            seconds = time.monotonic() - job.started_at
            place.html(markup.render("notices", "waiting", *_busiest(job).progress, seconds))
            job.join(_REDRAW)
        place.empty()
    if job.error:
        raise job.error
    return job.answer


def _busiest(job: Job) -> Job:
    """The job that reported last: this one may be waiting for an index that another makes."""
    running = (each for each in threading.enumerate() if isinstance(each, Job))
    others = [each for each in running if each is not jobs.build]
    return max([job, *others], key=lambda each: each.reported_at)
