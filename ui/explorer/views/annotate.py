"""What is extracted from a pasted text. Nothing is stored."""

import streamlit as st

import litbridge
from ui.explorer import markup, preparing, session
from ui.explorer.widgets import document

NEEDS_NO_GRAPH = True

_LONGEST = 20_000
_SAMPLE = (
    "Curcumin blocks TNF-induced expression of IL-6 in macrophages. Aspirin inhibits "
    "cyclooxygenase 2 and may prevent colorectal cancer, but it did not reduce migraine."
)


def show() -> None:
    folder = None if session.graph().is_empty() else session.graph().path  # For its vocabularies.
    preparing.extractor(folder)
    editor, reading = st.columns([2, 3], gap="medium")
    with editor:
        text = st.text_area(
            "Text", key="text", height=380, placeholder="Paste an abstract", persist_state="session"
        )
        with st.container(horizontal=True):
            st.button("Annotate", type="primary")
            st.button("Use a sample", on_click=lambda: st.session_state.update(text=_SAMPLE))
    with reading, markup.guarded():
        if not text.strip():
            markup.notice("Paste a text and press Annotate. It is not added to the graph.")
        elif len(text) > _LONGEST:
            markup.problem(
                f"This page reads up to {_LONGEST:,} characters, and the text has {len(text):,}. "
                "Paste a part, or add it as a file on the Overview."
            )
        else:
            annotation = session.cached(litbridge.annotate, text, workers=1, graph=folder)
            document.show(annotation, stored=False)
