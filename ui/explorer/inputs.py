"""The inputs that pages share. Each keeps its value in the address, so a view can be bookmarked."""

from collections.abc import Sequence

import streamlit as st

from kg.ask.results import Concept
from kg.errors import LitbridgeError
from ui.explorer import markup, session

_OFFERED = 10


def term(label: str, key: str, placeholder: str) -> str:
    return st.text_input(label, key=key, placeholder=placeholder, bind="query-params").strip()


def choice(label: str, key: str, options: Sequence[str]) -> str | None:
    return st.selectbox(
        label, options, None, markup.words, key=key, placeholder="Any", bind="query-params"
    )


def before() -> int | None:
    return st.number_input(
        "Before",
        min_value=1000,
        max_value=9999,
        value=None,
        key="before",
        placeholder="Any year",
        help="As if only documents from earlier years existed",
        bind="query-params",
    )


def concept(text: str, key: str, year: int | None) -> Concept | None:
    """The concept that the input `key` names. Failing that, buttons for the likeliest ones."""
    graph = session.graph()
    offers = graph.suggest(text, top=_OFFERED)
    if text:
        try:
            return graph.resolve(text, before=year)
        except LitbridgeError as error:
            markup.notice(str(error))
    elif offers:
        markup.notice("Type a name, synonym or identifier, or start from a much mentioned concept.")
    else:
        markup.notice("This graph has no concepts yet. Add papers with: litbridge build FILE")
    with st.container(horizontal=True):
        for offer in offers:
            st.button(
                f"{markup.label(offer['name'])} :gray[{offer['documents']:,}]",
                key=f"offer-{key}-{offer['id']}",
                on_click=go_to,
                args=(key, offer),
            )
    return None


def go_to(key: str, concept: Concept) -> None:
    """Fill the input `key` with a concept's name, or with its id if the name means another."""
    try:
        named = session.graph().resolve(concept["name"], before=st.session_state.get("before"))[
            "id"
        ]
    except LitbridgeError:
        named = None
    st.session_state[key] = concept["name"] if named == concept["id"] else concept["id"]
