"""What a click can do. A template names an action with its arguments: `act("undo", id=…)`.

The browser itself performs `view`, which changes parts of the address and perhaps its `page`, and
`toggle`, which adds a `value` to a `part` or takes it out. The others are performed here.
"""

from pathlib import Path
from typing import Any

import streamlit as st

from litbridge import Graph
from ui.explorer import address, markup, session

Action = dict[str, Any]

_CORRECTIONS = ("reject", "relink", "drop")

_component = st.components.v2.component(
    "actions", js=Path(__file__).with_suffix(".js").read_text("utf-8")
)


def action(name: str, /, **arguments: Any) -> Action:
    return {"name": name, "arguments": arguments}


def perform() -> dict[str, Any] | None:
    """Perform the clicks that have come since the last run, and return the news of them.

    A correction, or a failure, is news until the next click.
    """
    tab, graph, here = session.tab(), session.graph(), address.whole()
    queue = _component(key="actions", data={"tab": tab.id}, on_queue_change=lambda: None).queue
    # Nothing in this loop calls Streamlit, so no later click can interrupt it.
    for each in queue or ():
        # The browser sends old actions again, even to the session that follows a lost one.
        if each["tab"] == tab.id and each["time"] > tab.performed:
            tab.performed, tab.news = each["time"], {}
            try:
                tab.news[here] = _perform(tab, graph, each["name"], each["arguments"])
            except Exception as error:
                tab.news[here] = {"problem": markup.explained(error)}
    tab.news = {here: tab.news.get(here)}
    return tab.news[here]


def _perform(
    tab: session.Tab, graph: Graph, name: str, arguments: dict[str, Any]
) -> dict[str, Any] | None:
    if name in _CORRECTIONS:
        return {"correction": getattr(graph, name)(**arguments)}
    if name in ("undo", "mark"):
        getattr(graph, name)(**arguments)
    elif name == "catch up":
        tab.catch_up()
    return None
