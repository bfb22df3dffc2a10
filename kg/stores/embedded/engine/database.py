"""A read-only connection to Ladybug, whose scans can be filtered by Python functions."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, cast

import ladybug

from kg.stores.embedded.engine.elements import Element, Reader


class Database:
    def __init__(self, path: str) -> None:
        database = ladybug.Database(path, read_only=True)
        # One thread, so that rows with no stated order still come in the same one each time.
        self._connection = ladybug.Connection(database, num_threads=1)
        # The optimiser is known to give wrong rows.
        self._connection.execute("CALL enable_plan_optimizer=false")
        self._filters = count()
        self._failure: Exception | None = None

    def filter(self, reader: Reader, test: Callable[[Element], bool]) -> str:
        """A condition for WHERE that holds of the elements that pass the test."""

        def passes(*values: Any) -> bool:
            try:
                return test(reader.read(values))
            except Exception as error:
                # Ladybug would bury it in an error of its own.
                self._failure = error
                raise

        # Ladybug counts the parameters in the signature.
        passes.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [
                inspect.Parameter(f"column{i}", inspect.Parameter.POSITIONAL_ONLY)
                for i in range(len(reader.types))
            ]
        )
        name = f"passes{next(self._filters)}"
        self._connection.create_function(
            name, passes, list(reader.types), "BOOL", default_null_handling=False
        )
        return f"{name}({', '.join(reader.columns)})"

    def rows(self, statement: str) -> Iterator[list[Any]]:
        self._failure = None
        try:
            return cast(Iterator[list[Any]], self._connection.execute(statement))
        except RuntimeError as error:
            raise self._failure or error from None

    def rows_on_demand(self, statement: str) -> Iterator[list[Any]]:
        """Ladybug finds all rows before it gives one, so this asks for a few, and then for more."""
        given: Counter[str] = Counter()
        for limit in (2_000, 50_000, None):
            found: Counter[str] = Counter()
            for row in self.rows(f"{statement} LIMIT {limit}" if limit else statement):
                text = repr(row)
                if limit or text in given:
                    found[text] += 1
                    if found[text] <= given[text]:
                        continue
                yield row
            if limit and found.total() < limit:
                return
            given |= found
