"""The script that Streamlit runs at every click. A page is a function in `views`, listed here."""

import logging
from pathlib import Path

import streamlit as st

from kg.errors import LitbridgeError
from ui.explorer import markup
from ui.explorer.views import cypher, hypotheses, neighbourhood

PAGES = [
    st.Page(neighbourhood.show, title="Neighbourhood", icon=":material/hub:", default=True),
    st.Page(hypotheses.show, title="Hypotheses", icon=":material/route:", url_path="hypotheses"),
    st.Page(cypher.show, title="Cypher", icon=":material/terminal:", url_path="cypher"),
]

# An emoji or a Material icon would make the browser fetch the tab's icon from another site.
st.set_page_config("litbridge", page_icon=Path(__file__).with_name("icon.svg"), layout="wide")
st.logo(Path(__file__).with_name("icon.svg"))
st.html(Path(__file__).with_name("style.css"))
try:
    st.navigation(PAGES, position="top").run()
except LitbridgeError as error:
    markup.problem(str(error))
except Exception:
    logging.getLogger("litbridge").exception("A page of the explorer failed")
    markup.problem("This page failed. Reload it; the terminal that serves it has the details.")
