"""What the server was started with. Streamlit hands a script its arguments in `sys.argv`."""

import sys

from litbridge import Graph


def graph() -> Graph:
    return Graph(sys.argv[1])


def neo4j() -> str | None:
    return sys.argv[2] or None
