import os
from functools import partial

import pytest

from kg.stores import embedded
from kg.stores.neo4j import Neo4jSettings, reading, writing
from kg.workspace import Workspace
from tests.kg.stores import graphs


@pytest.fixture(scope="session")
def snapshot(tmp_path_factory):
    return graphs.write(Workspace(tmp_path_factory.mktemp("graph")), graphs.annotations())


@pytest.fixture(scope="module")
def server(snapshot, neo4j_admin):
    """The settings of the test server, which holds the snapshot and nothing else."""
    neo4j_admin.execute_query("MATCH (n) DETACH DELETE n")
    settings = Neo4jSettings(
        os.environ["LITBRIDGE_TEST_NEO4J_URI"], password=os.environ["LITBRIDGE_TEST_NEO4J_PASSWORD"]
    )
    writing.sync(snapshot, settings)
    return settings


@pytest.fixture
def settings(neo4j_environment):
    """Those of the test server, which is empty."""
    return Neo4jSettings.resolve(None)


@pytest.fixture(params=["embedded", pytest.param("neo4j", marks=pytest.mark.neo4j)])
def cypher(request, snapshot):
    """The query function of each store in turn."""
    if request.param == "embedded":
        return partial(embedded.query, snapshot)
    return partial(reading.query, request.getfixturevalue("server"))
