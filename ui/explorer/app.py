"""The script that Streamlit runs at every click. A page is a function in `views`, listed here."""

from importlib import import_module
from pathlib import Path

import streamlit as st

from ui.explorer import actions, address, markup, preparing, session, waiting
from ui.explorer.widgets import panel, style

ICONS = {
    "overview": "dashboard",
    "search": "search",
    "neighbourhood": "hub",
    "hypotheses": "route",
    "cypher": "terminal",
    "annotate": "ink_highlighter",
    "corrections": "rule",
}


def page(name: str) -> st.Page:
    def show() -> None:
        address.enter(name)
        view = import_module(f"ui.explorer.views.{name}")
        if session.graph().is_empty() and not getattr(view, "NEEDS_NO_GRAPH", False):
            panel.show("empty", "notices", "no_graph")
        else:
            view.show()

    icon = f":material/{ICONS[name]}:"
    return st.Page(show, title=name.title(), icon=icon, url_path=name, default=name == "overview")


# An emoji or a Material icon would make the browser fetch the tab's icon from another site.
st.set_page_config("litbridge", page_icon=Path(__file__).with_name("icon.svg"), layout="wide")
st.logo(Path(__file__).with_name("icon.svg"))
style.apply()
current = st.navigation(list(map(page, ICONS)), position="top")
with waiting.shown_in(st.empty()), markup.guarded():
    with st.container(key="news"):
        panel.show("bulletin", "notices", "news", actions.perform(), session.is_behind())
    current.run()
    if not session.graph().is_empty():
        preparing.indexes(session.graph())
