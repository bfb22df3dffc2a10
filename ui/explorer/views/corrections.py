"""Every correction, to read or undo."""

from ui.explorer import session
from ui.explorer.widgets import panel


def show() -> None:
    panel.show("corrections", "notices", "corrections", session.graph().corrections())
