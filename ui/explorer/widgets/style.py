"""The pages' stylesheet. One in `st.html` would come late, and move buttons from under a click."""

import streamlit as st

from ui.explorer import markup

_component = st.components.v2.component(
    "style", html="<i></i>", css=markup.stylesheet("content", "app"), isolate_styles=False
)


def apply() -> None:
    _component(key="style")
