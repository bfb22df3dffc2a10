"""A port for a server that a test starts."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def reserved() -> Iterator[int]:
    """Nothing listens on it, and the system gives it only to a server that asks for its number."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("", 0))  # On BSD, holding the server's own address would shut it out.
        yield holder.getsockname()[1]
