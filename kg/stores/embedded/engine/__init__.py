"""Runs a parsed query. Its rows flow through the clauses in frames, a column at a time."""

from itertools import islice

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.clauses import run
from kg.stores.embedded.language.parser import parse
from kg.stores.results import Json
from kg.stores.tables import Tables


def answer(tables: Tables, cypher: str, params: Json, limit: int | None) -> list[Json]:
    try:
        return list(islice(run(tables, parse(cypher, params), limit), limit))
    except RecursionError:
        raise LitbridgeError(
            "The query is nested too deeply: use IN for a long list of values."
        ) from None
    except MemoryError:
        raise LitbridgeError("The query needs more memory than there is: narrow it.") from None
    except (ArithmeticError, TypeError, ValueError) as error:
        raise LitbridgeError(f"The query failed: {' '.join(str(error).split())}.") from None
