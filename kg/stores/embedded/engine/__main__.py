"""The process that answers one query: a request on stdin, and rows or an error on stdout."""

import json
import sys
from itertools import islice

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.clauses import run
from kg.stores.embedded.engine.database import Database
from kg.stores.embedded.language.parser import parse
from kg.stores.results import Json


def answer(database: Database, cypher: str, params: Json, limit: int | None) -> Json:
    try:
        query = parse(cypher, params)
        return {"rows": list(islice(run(database, query), limit))}
    except LitbridgeError as error:
        return {"error": str(error)}
    except RecursionError:
        return {"error": "The query is nested too deeply: use IN for a long list of values."}
    except (RuntimeError, TypeError, ValueError) as error:
        return {"error": f"The query failed: {' '.join(str(error).split())}."}


if __name__ == "__main__":
    request = json.load(sys.stdin)
    print(json.dumps(answer(Database(request.pop("path")), **request)))
