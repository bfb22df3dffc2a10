from itertools import chain

from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.stores import graphs
from ui.explorer.preparing import TOUCHING
from ui.explorer.views.cypher import EXAMPLES


def test_no_worked_query_needs_a_table_that_is_not_prepared(tmp_path):
    def built(queries):
        for query in queries:
            Graph(tmp_path).cypher(query, {"concept": "MESH:D001241"})
        return set(tmp_path.glob("derived/graph-*"))

    graphs.write(Workspace(tmp_path), graphs.annotations())
    assert built(chain(*TOUCHING)) == built(EXAMPLES.values())
