"""What a click can do. A template names one of these with its arguments: `act("undo", id=…)`."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ui.explorer import address, markup, session


def perform(action: dict[str, Any]) -> None:
    """The outcome of a correction, or a failure, stays in sight until the next click."""
    st.session_state.news = None
    try:
        _ACTIONS[action["name"]](**action["arguments"])
    except Exception as error:
        st.session_state.news = {"problem": markup.explained(error)}


def _toggle(part: str, value: str) -> None:
    held = address.get_all(part)
    changed = [each for each in held if each != value] if value in held else [*held, value]
    address.change(**{part: changed})


def _correct(method: str) -> Callable[..., None]:
    def correct(**arguments: Any) -> None:
        st.session_state.news = {"correction": getattr(session.graph(), method)(**arguments)}
        address.change(name=None)

    return correct


_ACTIONS: dict[str, Callable[..., object]] = {
    "view": address.change,
    "toggle": _toggle,
    "fill": lambda **widgets: st.session_state.update(widgets),
    "go": address.go,
    "reject": _correct("reject"),
    "relink": _correct("relink"),
    "drop": _correct("drop"),
    "undo": lambda id: session.graph().undo(id),
    "mark": lambda **arguments: session.graph().mark(**arguments),
    "catch up": session.catch_up,
}
