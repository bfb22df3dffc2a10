"""A box that offers concepts while their name is typed."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from kg.ask.results import Concept, Suggestion
from kg.errors import LitbridgeError
from ui.explorer import address, markup, session, waiting
from ui.explorer.actions import Action, action
from ui.explorer.widgets import panel

_OFFERS = 8
_STARTS = 12

_component = st.components.v2.component(
    "typeahead",
    html="""<div class="lb lb-typeahead"><label><span></span>
    <input role="combobox" aria-expanded="false" autocomplete="off" spellcheck="false"></label>
    <div role="listbox" hidden></div></div>""",
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    isolate_styles=False,
)


def concept(label: str, name: str, placeholder: str, clears: list[str]) -> Concept | None:
    """The concept under `name` in the address. Choosing another `clears` other parts of it."""
    term = address.get(name)
    found = known(term) if term else None
    choose = action("view", **dict.fromkeys(clears))
    box(label, name, placeholder, choose, shown=found["name"] if found else term)
    return found


def known(term: str) -> Concept | None:
    try:
        return session.cached(session.graph().resolve, term)
    except LitbridgeError:
        return None


def offer(name: str, hint: str, documents: list[str] | None = None) -> None:
    """In place of a concept that is missing: why, and some to choose from."""
    graph, term = session.graph(), address.get(name)
    offers: Sequence[Suggestion]
    if not term:
        offers = session.cached(graph.commonest, documents, top=_STARTS)
    else:
        offers = session.cached(graph.suggest, term, top=_STARTS)
        hint = f"This graph has no concept called “{term}”. "
        hint += "Is it one of these?" if offers else "Try another name, or add papers about it."
    panel.show(f"offers of {name}", "notices", "offers", hint, name, offers)


@st.fragment
def box(
    label: str,
    name: str,
    placeholder: str,
    choose: Action,
    *,
    shown: str = "",
    vocabulary: bool = False,
) -> None:
    """A choice performs `choose`, with the id or the typed text as its argument `name`."""
    key = f"typeahead {name}"
    # A fragment cannot draw outside itself.
    with waiting.shown_in(st.empty()), markup.guarded():
        typed = st.session_state.get(key, {}).get("typed") or ""
        suggest = session.graph().suggest
        offers = session.cached(suggest, typed, top=_OFFERS, vocabulary=vocabulary) if typed else []
        _component(
            key=key,
            data={"label": label, "placeholder": placeholder, "shown": shown, "typed": typed}
            | {"options": markup.render("notices", "options", offers)}
            | {"action": choose, "argument": name},
            on_typed_change=lambda: None,
        )
