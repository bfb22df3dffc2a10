"""Saves the note that was typed in any panel.

A click elsewhere both ends a note and reruns the page. Streamlit may then drop a trigger, and it
drops all that belongs to a page that was left. So a note travels as state, outside the page.
"""

from pathlib import Path

import streamlit as st

from ui.explorer import actions

_component = st.components.v2.component(
    "notes", js=Path(__file__).with_suffix(".js").read_text("utf-8")
)


def keep() -> None:
    _component(key="notes", on_note_change=_save)


def _save() -> None:
    # The browser may send old state again, which must not undo what another tab has written since.
    if (note := st.session_state.notes.note) and note != st.session_state.get("saved note"):
        st.session_state["saved note"] = note
        actions.perform(note)
