"""The graph that a tab shows. Streamlit hands a script the server's arguments in `sys.argv`."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, ParamSpec, TypeVar, cast
from uuid import uuid4

import streamlit as st

from litbridge import Graph
from ui.explorer import waiting
from ui.explorer.jobs import Job

_PIN_SECONDS = 3600

# Until someone asks for it, an example from another day must not stand in for a missing graph.
example_is_wanted = Event()

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


@dataclass
class Tab:
    """`performed` is the time of its last action, and `news` what came of that, by address."""

    id: str = field(default_factory=lambda: uuid4().hex)
    performed: float = 0
    news: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    graph: Graph | None = None
    pinned_at: float = 0

    def catch_up(self) -> None:
        self.graph = None


def tab() -> Tab:
    return cast(Tab, st.session_state.setdefault("tab", Tab()))


def served() -> Graph:
    return Graph(sys.argv[1])


def neo4j() -> str | None:
    return sys.argv[2] or os.environ.get("NEO4J_URI")


def example() -> Graph:
    """It lies beside the served graph, so that synthetic text never joins a real one."""
    return Graph(served().path.resolve().parent / "litbridge-demo")


def is_example(graph: Graph) -> bool:
    return graph.path.resolve() == example().path


def graph() -> Graph:
    """Pinned to its documents, so that a running build changes no ranking under the reader."""
    it = tab()
    if not it.graph or it.graph.is_empty() or time.monotonic() > it.pinned_at + _PIN_SECONDS:
        it.graph, it.pinned_at = _latest().pinned(), time.monotonic()
    return it.graph


def version() -> str | None:
    return None if graph().is_empty() else graph().version()


def is_behind() -> bool:
    return not graph().is_empty() and graph().version() != _latest().version()


def cached(
    method: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """The answer of a method that asks `graph()`, shared by all tabs until the graph changes."""
    # A bound method's `repr` holds that of its object.
    question = repr((version(), method, args, kwargs))
    try:
        return cast(Answer, waiting.wait(_asked(question, lambda: method(*args, **kwargs))))
    except Exception:
        _asked.clear(question, method)  # A full disk, say, may be mended by the next click.
        raise


def _latest() -> Graph:
    return example() if example_is_wanted.is_set() and served().is_empty() else served()


@st.cache_resource(max_entries=200, show_spinner=False)
def _asked(question: str, _ask: Callable[..., Any]) -> Job:
    return Job(_ask)
