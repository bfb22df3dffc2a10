import os
from functools import partial

import pytest

from kg.stores import embedded, neo4j
from kg.workspace import Workspace
from tests.kg.stores import graphs


@pytest.fixture(scope="session")
def snapshot(tmp_path_factory):
    return graphs.write(Workspace(tmp_path_factory.mktemp("graph")), graphs.annotations())


@pytest.fixture(scope="module")
def server(snapshot, neo4j_admin):
    """The settings of the test server, which holds the snapshot and nothing else."""
    neo4j_admin.execute_query("MATCH (n) DETACH DELETE n")
    settings = neo4j.Neo4jSettings(
        os.environ["LITBRIDGE_TEST_NEO4J_URI"], password=os.environ["LITBRIDGE_TEST_NEO4J_PASSWORD"]
    )
    neo4j.sync(snapshot, settings)
    return settings


@pytest.fixture(params=["embedded", pytest.param("neo4j", marks=pytest.mark.neo4j)])
def cypher(request, snapshot):
    """The query function of each store in turn."""
    if request.param == "embedded":
        return partial(embedded.query, snapshot)
    return partial(neo4j.query, request.getfixturevalue("server"))
