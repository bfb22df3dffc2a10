"""Progress for a query, which is slow only when it must first derive an index."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from kg.progress import Listener, reporting


@contextmanager
def waiting() -> Iterator[None]:
    """The bar, and the import that it needs, come with the first word of slow work."""
    with ExitStack() as stack:

        @cache
        def bar() -> Listener:
            from ui.cli.progress import progress_bar

            return stack.enter_context(progress_bar())

        with reporting(lambda stage, done, total: bar()(stage, done, total)):
            yield
