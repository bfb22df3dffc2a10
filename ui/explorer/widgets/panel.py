"""A template on the page. Unlike `st.html`, it keeps its scrolling and focus when it changes."""

from pathlib import Path
from typing import Any

import streamlit as st

from ui.explorer import markup

_component = st.components.v2.component(
    "panel",
    html='<div class="lb"></div>',
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    isolate_styles=False,
)


def show(key: str, template: str, macro: str, *args: Any, **kwargs: Any) -> None:
    _component(key=key, data={"html": markup.render(template, macro, *args, **kwargs)})
