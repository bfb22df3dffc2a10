"""The view, kept in the page's address. Streamlit does the same for its own widgets."""

from collections.abc import Sequence

import streamlit as st

Value = str | Sequence[str] | None


def get(name: str) -> str:
    return next(iter(get_all(name)), "")


def get_all(name: str) -> list[str]:
    values = _view(st.session_state.page)[name] = st.query_params.get_all(name)
    return values


def number(name: str, least: int) -> int:
    """How many of something to show."""
    given = get(name)
    return max(int(given[:6]), least) if given.isdecimal() else least


def whole() -> str:
    """A text that changes with the page and with any part of its view."""
    return repr(
        (st.context.url, [(n, st.query_params.get_all(n)) for n in sorted(st.query_params)])
    )


def change(**values: Value) -> None:
    """Set these parts of the address, and take out those that are empty."""
    st.query_params.update({name: value for name, value in values.items() if value})
    for name, value in values.items():
        if not value:
            st.query_params.pop(name, None)


def enter(page: str) -> None:
    """A page that is opened again, with nothing in its address, shows what it last showed."""
    is_new = st.session_state.get("page") != page
    st.session_state.page = page
    if is_new and not any(name in st.query_params for name in _view(page)):
        change(**_view(page))


def _view(page: str) -> dict[str, Value]:
    view: dict[str, Value] = st.session_state.setdefault(f"view of {page}", {})
    return view
