"""The graph that a tab shows. Streamlit hands a script the server's arguments in `sys.argv`."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st

from litbridge import Graph, LitbridgeError

_PIN_SECONDS = 3600
_WAIT = "Working. The first question about a graph, or about a year, takes longest."
_preparing = Lock()
_prepared: set[str] = set()

# Until someone asks for it, an example from another day must not stand in for a missing graph.
example_is_wanted = Event()

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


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
    pinned, since = st.session_state.get("pin", (None, 0))
    if pinned is None or pinned.is_empty() or time.monotonic() > since + _PIN_SECONDS:
        pinned = _latest().pinned()
        st.session_state.pin = pinned, time.monotonic()
    return cast(Graph, pinned)


def is_behind() -> bool:
    return not graph().is_empty() and graph().version() != _latest().version()


def catch_up() -> None:
    st.session_state.pop("pin", None)


def cached(
    method: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """The answer of a method that asks `graph()`, shared by all tabs until the graph changes."""
    # A bound method's `repr` holds that of its object.
    question = repr((graph().version(), method, args, kwargs))
    return cast(Answer, _answer(question, lambda: method(*args, **kwargs)))


def prepare() -> None:
    """Make the graph's indexes in the background, so that they are ready before the next click."""

    def ask(graph: Graph) -> None:
        with _preparing, suppress(LitbridgeError):
            for concept in graph.suggest("", top=1):
                graph.search(concept["name"], top=1)
                graph.discover(concept["id"], top=1)

    if not (graph().is_empty() or _preparing.locked() or graph().version() in _prepared):
        _prepared.add(graph().version())
        Thread(target=ask, args=[graph()], daemon=True).start()


def _latest() -> Graph:
    return example() if example_is_wanted.is_set() and served().is_empty() else served()


@st.cache_resource(max_entries=200, show_spinner=_WAIT, show_time=True)
def _answer(question: str, _ask: Callable[[], Any]) -> Any:
    return _ask()
