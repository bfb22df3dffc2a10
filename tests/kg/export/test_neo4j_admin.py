"""The import files, loaded by Neo4j's own tool into a server of their own."""

import os
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import neo4j
import pandas as pd
import pytest

from kg.records import Argument
from kg.stores.frames import project
from kg.stores.layout import NODES
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask.papers import graph, paper
from tests.kg.stores.graphs import annotations
from tests.kg.workspace import samples
from tests.ports import reserved


@contextmanager
def loaded(files, home, port):
    """The address of a server that holds the files. Its jars are those that .ci/neo4j fetched."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    java = [
        "java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        f"{max(cache.glob('litbridge/neo4j-*/lib'))}/*",
    ]
    address = f"127.0.0.1:{port}"
    home.mkdir()
    (home / "neo4j.conf").write_text(
        f"server.bolt.listen_address={address}\nserver.http.enabled=false\n"
        "server.memory.pagecache.size=64m\ndb.tx_log.preallocate=false\n"
        "dbms.security.auth_enabled=false\ndbms.usage_report.enabled=false\n"
    )
    environment = os.environ | {"NEO4J_HOME": str(home), "NEO4J_CONF": str(home)}
    admin = [*java, "org.neo4j.cli.AdminTool", "database", "import", "full", "neo4j"]
    subprocess.run([*admin, "@import.args"], cwd=files, env=environment, check=True)
    folders = f"--home-dir={home}", f"--config-dir={home}"
    start = [*java, "org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode"]
    with subprocess.Popen(start, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Started." in line for line in server.stdout)
            yield f"bolt://{address}"
        finally:
            server.kill()


@pytest.mark.neo4j
def test_the_server_holds_what_sync_would_write_and_sync_carries_on(tmp_path, monkeypatch):
    snapshot = graph(tmp_path / "g", *annotations())
    summary = Graph(tmp_path / "g").export("neo4j", tmp_path / "files")
    with (
        reserved() as port,
        loaded(tmp_path / "files", tmp_path / "home", port) as uri,
        neo4j.GraphDatabase.driver(uri) as driver,
    ):

        def values(query):
            return [record[0] for record in driver.execute_query(query).records]

        for label, rows in project(snapshot).nodes.items():
            held = values(f"MATCH (n:{label}) RETURN n")
            wanted = {row["id"]: row for row in rows.collect().to_dicts()}
            assert held
            for node in held:
                if "\\n" not in repr(wanted[node["id"]]):  # A line break becomes a space.
                    # neo4j-admin stores no empty list.
                    stated = {k: v for k, v in wanted[node["id"]].items() if v not in (None, [])}
                    assert {name: node[name] for name in NODES[label] if name in node} == stated
        assert values("MATCH (:Claim {negated: true})-[:STATED_IN]->(d) RETURN d.id")
        assert (
            "known"
            in values(
                "MATCH (:Drug {name: 'Aspirin'})-[r:INHIBITS]->({name: 'PTGS2'}) RETURN r.documents"
            )[0]
        )
        monkeypatch.setenv("NEO4J_PASSWORD", "unused")
        Graph(tmp_path / "g").sync(uri)
        assert values("MATCH (n) RETURN count(n)") == [summary["nodes"]]
        assert values("MATCH ()-[r]->() RETURN count(r)") == [summary["relationships"]]


def test_a_neighbourhood_has_no_loose_end(tmp_path):
    first = paper("a", "[A] <INHIBITS> [B].", "[B] <CAUSES> [C].")
    graph(tmp_path / "g", first, paper("b", "[C] <CAUSES> [D]."))
    Graph(tmp_path / "g").export("neo4j", tmp_path / "files", around="A")
    tables = {path.stem: pd.read_csv(path) for path in tmp_path.glob("files/*.csv")}
    assert tables["Concept"]["name:string"].tolist() == ["A", "B", "C"]
    assert (len(tables["Claim"]), len(tables["Document-MENTIONS-Concept"])) == (1, 3)
    assert "Concept-INHIBITS-Concept" in tables and "Concept-CAUSES-Concept" not in tables


def test_the_roles_of_one_concept_in_an_event_come_in_a_fixed_order(tmp_path):
    roles = ["Theme", "Site", "Cause", "AtLoc"]
    annotation = samples.paper("PMID:1")
    event = replace(annotation.events[1], arguments=tuple(Argument(r, "T1") for r in roles))
    with Workspace(tmp_path / "graph").writer() as writer:
        writer.add([replace(annotation, events=(event,))], samples.VERSIONS)
    Graph(tmp_path / "graph").export("neo4j", tmp_path)
    assert list(pd.read_csv(tmp_path / "Event-ARGUMENT-Concept.csv")["role:string"]) == roles[::-1]
