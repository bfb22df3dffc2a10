"""A read-only connection to Ladybug, whose scans can be filtered by Python functions."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from inspect import Parameter, Signature
from typing import Any, cast

import ladybug

from kg.stores.embedded.engine.elements import Filter, Reader
from kg.stores.embedded.tables import Table


class Database:
    def __init__(self, path: str) -> None:
        database = ladybug.Database(path, read_only=True)
        # One thread, so that rows with no stated order still come in the same one each time.
        self._connection = ladybug.Connection(database, num_threads=1)
        # The optimiser is known to give wrong rows.
        self._connection.execute("CALL enable_plan_optimizer=false")
        self._functions: dict[tuple[Filter, Table], str] = {}
        self._failure: Exception | None = None

    def condition(self, test: Filter, table: Table, alias: str) -> str:
        """For WHERE: that the table's element of this alias passes the filter."""
        reader = Reader(table, test.wanted)
        if (test, table) not in self._functions:
            self._functions[test, table] = name = f"passes{len(self._functions)}"
            self._connection.create_function(
                name,
                self._function(test, reader),
                [*reader.types],
                "BOOL",
                default_null_handling=False,
            )
        return f"{self._functions[test, table]}({', '.join(reader.columns(alias))})"

    def _function(self, test: Filter, reader: Reader) -> Callable[..., bool]:
        def passes(*values: Any) -> bool:
            try:
                return test.passes(reader.read(values))
            except Exception as error:
                # Ladybug would bury it in an error of its own.
                self._failure = error
                raise

        function: Any = passes if reader.has_lists else lru_cache(2**16)(passes)
        # Ladybug counts the parameters in the signature.
        function.__signature__ = Signature(
            [Parameter(f"column{i}", Parameter.POSITIONAL_ONLY) for i in range(len(reader.types))]
        )
        return cast(Callable[..., bool], function)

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
