"""The explorer: Streamlit pages over `litbridge.Graph`."""

from ui.explorer.server import serve

__all__ = ["serve"]
