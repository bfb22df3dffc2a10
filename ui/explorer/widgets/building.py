"""Starting a build, and watching it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from litbridge import Graph, LitbridgeError
from ui.explorer import jobs, markup, session
from ui.explorer.widgets import panel

_LAYERS = ["articles", "trials", "social"]
_ONLINE = "This sends your words to PubMed."


def offer(example: bool) -> None:
    """A card for each source of documents."""
    graph = session.served()
    cards = iter(st.columns(4 if example else 3, border=True))
    if example:
        with next(cards):
            _title("The example", "Sixty synthetic abstracts on fish oil and Raynaud disease.")
            _button(st.button, "Try the example", partial(_build_example, session.example()))
    with next(cards):
        _title("Your files", "PubMed exports, RIS, BibTeX, tables, PDF, trials or text.")
        files = st.file_uploader(
            "Files", accept_multiple_files=True, key="uploads", label_visibility="collapsed"
        )
        hint = "As the file says"
        st.selectbox("Layer", _LAYERS, None, key="into", placeholder=hint, accept_new_options=True)
        build = partial(_build_files, graph)
        _button(st.button, "Read the files", build, bool(files), files="uploads", layer="into")
    submit = st.form_submit_button
    with next(cards), st.form("by query", border=False):
        _title("A PubMed query", f"The papers that a search finds. {_ONLINE}")
        hint = "migraine AND magnesium"
        st.text_input("PubMed query", key="pubmed", placeholder=hint, required=True)
        st.number_input("Most papers", 1, value=2000, step=500, key="most")
        _button(submit, "Fetch the papers", graph.build, pubmed="pubmed", limit="most")
    with next(cards), st.form("by topic", border=False):
        _title("Around a topic", f"Its papers, then those on what they lead to. {_ONLINE}")
        st.text_input("Topic", key="topic", placeholder="Raynaud disease", required=True)
        st.number_input("Most papers a search", 1, value=500, step=100, key="most of each")
        _button(submit, "Build around it", graph.build, around="topic", limit="most of each")


def watch() -> None:
    """The progress of the running build, or the outcome of one that this tab has watched."""
    job = jobs.build
    if job and job.is_alive():
        st.session_state.watched = job
        _progress(job, session.graph().is_empty())
        _into_sight(job, "started")
    elif job and job == st.session_state.get("watched"):
        # A short build can end before its progress is ever drawn.
        if job != st.session_state.get("ended"):
            if not job.error:
                st.session_state.built = job.name
            session.tab().catch_up()
            st.session_state.ended = job  # Last, since a click can end the script at any of these.
            st.rerun()
        if job.error:
            markup.problem(markup.explained(job.error))
        elif job.answer:
            panel.show("outcome", "overview", "outcome", job.answer)
        _into_sight(job, "ended")


def _into_sight(job: jobs.Job, moment: str) -> None:
    """The buttons lie at the foot of the page, and the news at its head. A script runs if new."""
    scroll = "document.querySelector('.st-key-build').scrollIntoView(false)"
    st.html(f"<script>{scroll} // {job.name} {moment}</script>", unsafe_allow_javascript=True)


@st.fragment(run_every=1)
def _progress(job: jobs.Job, was_empty: bool) -> None:
    if not job.is_alive() or was_empty != session.graph().is_empty():
        st.rerun()
    stage, done, total = job.progress
    count = f": {done:,} of {total:,}" if total else f": {done:,} so far" if done else ""
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        text = f"{stage.capitalize()}{count}. You can browse meanwhile."
        st.progress(min(done / total, 1.0) if total else 0.0, "Stopping." if job.stopping else text)
        st.button("Stop", disabled=job.stopping, on_click=job.stop)


def _title(title: str, about: str) -> None:
    st.markdown(f"**{title}**")
    markup.note(about)


def _button(
    draw: Callable[..., bool],
    label: str,
    build: Callable[..., Any],
    is_ready: bool = True,
    **widgets: str,
) -> None:
    """`widgets` has, for each argument of `build`, the key of the widget that gives it."""

    # A callback, since the next click would end the script before it came to this button.
    def start() -> None:
        entered = {name: st.session_state[key] for name, key in widgets.items()}
        with markup.guarded():
            st.session_state.watched = jobs.start_build(partial(build, **entered))

    draw(label, type="primary", disabled=jobs.is_building() or not is_ready, on_click=start)


def _build_example(graph: Graph, progress: Callable[..., None]) -> None:
    from litbridge import demo

    demo.build(graph.path, progress)
    session.example_is_wanted.set()


def _build_files(
    graph: Graph, files: list[UploadedFile], layer: str | None, progress: Callable[..., None]
) -> Any:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, str(n), Path(file.name).name) for n, file in enumerate(files)]
        for path, file in zip(paths, files, strict=True):
            path.parent.mkdir()
            path.write_bytes(file.getvalue())
        # Messages name each file as the user knows it.
        copies = re.compile(re.escape(folder) + r"\W\d+\W")
        try:
            summary = graph.build(paths, layer=layer, progress=progress)
        except LitbridgeError as error:
            raise LitbridgeError(copies.sub("", str(error))) from error
        for skipped in summary["skipped"]:
            skipped["source"] = copies.sub("", skipped["source"])
        return summary
