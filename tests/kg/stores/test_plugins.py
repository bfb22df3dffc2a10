import pytest

from kg.errors import LitbridgeError
from kg.stores.neo4j.reading import refuse_plugins

INSTALLED = ["apoc.text.join", "apoc.cypher.runFirstColumnSingle"]


@pytest.mark.parametrize(
    "name", ["apoc.text", "APOC . text", "`apoc`.text", "apoc/* */.text", r"\u0061poc.text"]
)
def test_a_plugins_function_is_refused_however_it_is_written(name):
    with pytest.raises(LitbridgeError, match="cannot call apoc"):
        refuse_plugins(f"RETURN {name}.join(['a'], '')", INSTALLED)


def test_a_gene_of_that_name_is_no_plugin():
    query = "MATCH (g) WHERE g.name STARTS WITH 'APOC' OR g.name = 'APOC3' RETURN g"
    assert refuse_plugins(query, INSTALLED) is None
