"""The Cypher that lists, creates, updates and removes litbridge's own nodes and relationships.

A node is ours if it names a workspace. A relationship is ours if it has a digest, is of one of the
layout's links, and joins two of our nodes. No statement here changes anything else.

Those that write take a list for each column, which the driver sends far faster than as many maps.
"""

from collections.abc import Iterable
from typing import Any

import polars as pl

from kg.stores.layout import NODES, TYPE_LABELS
from kg.stores.neo4j.connection import DIGEST, WORKSPACE
from kg.stores.tables import LinkTable, NodeTable

# Marks a node that has left the workspace, and stays for the sake of a user's relationship.
REMOVED = "litbridge_removed"

# Unique only among our nodes, so that a user's node can have the same label and id.
CONSTRAINTS = [
    f"CREATE CONSTRAINT litbridge_{label.lower()} IF NOT EXISTS "
    f"FOR (n:{label}) REQUIRE (n.id, n.{WORKSPACE}) IS UNIQUE"
    for label in NODES
]
INDEXES = [
    *(
        f"CREATE INDEX litbridge_{label.lower()}_{name} IF NOT EXISTS FOR (n:{label}) ON n.{name}"
        for label, name in [*((label, "id") for label in NODES), ("Concept", "name")]
    ),
    "CREATE FULLTEXT INDEX litbridge_names IF NOT EXISTS "
    "FOR (n:Concept) ON EACH [n.name, n.synonyms]",
]

_EACH = "UNWIND range(0, $size - 1) AS i"


class NodeStatements:
    """`ours` binds `x` to each of our nodes, and `key` has the expressions that identify one."""

    def __init__(self, table: NodeTable) -> None:
        self._label, self._properties = table.label, [*table.properties]
        self._found = f"{_EACH} MATCH (x:{table.label}) WHERE elementId(x) = $element[i]"
        self.marked = self.ours = f"MATCH (x:{table.label}) WHERE x.{WORKSPACE} IS NOT NULL"
        self.key = {"id": "x.id"}
        # The column whose values need a statement each, since a label cannot be a parameter.
        self.kind = "type" if table.label == "Concept" else None

    def create(self, kind: str | None) -> str:
        labels = f"{self._label}:{TYPE_LABELS[kind]}" if kind else self._label
        return f"{_EACH} CREATE (:{labels} {{{_map(self._properties)}, {WORKSPACE}: $workspace}})"

    def update(self, kind: str | None) -> str:
        relabel = f", x:{':'.join(TYPE_LABELS.values())} SET x:{TYPE_LABELS[kind]}" if kind else ""
        values = f"{_map(self._properties)}, {WORKSPACE}: $workspace"
        return f"{self._found} REMOVE x.{REMOVED}{relabel} SET x += {{{values}}}"

    def remove(self) -> str:
        return (
            f"{self._found} SET x.{REMOVED} = true, x.{DIGEST} = 0, x.{WORKSPACE} = $workspace "
            "WITH x WHERE NOT (x)--() DELETE x"
        )


class LinkStatements:
    """As for nodes. `marked` is quicker than `ours`, but also finds a user's copies of them."""

    def __init__(self, table: LinkTable) -> None:
        self._start, self._end = (nodes.label for nodes in table.ends)
        self._properties = [*table.properties]
        types = "|".join(table.labels)
        self._found = f"{_EACH} MATCH ()-[x:{types}]->() WHERE elementId(x) = $element[i]"
        self.marked = (
            f"MATCH (a:{self._start})-[x:{types}]->(b:{self._end}) WHERE x.{DIGEST} IS NOT NULL"
        )
        self.ours = f"{self.marked} AND a.{WORKSPACE} IS NOT NULL AND b.{WORKSPACE} IS NOT NULL"
        self.key = {"start": "a.id", "type": "type(x)", "end": "b.id"}
        self.key |= {"role": "x.role"} if types == "ARGUMENT" else {}
        self.kind = "type"

    def create(self, kind: str | None) -> str:
        ends = f"{_nodes(self._start, 'starts')}, {_nodes(self._end, 'ends')}"
        return (
            f"WITH {ends} {_EACH} WITH i, starts[$start[i]] AS a, ends[$end[i]] AS b "
            f"CREATE (a)-[:{kind} {{{_map(self._properties)}}}]->(b)"
        )

    def update(self, kind: str | None) -> str:
        return f"{self._found} SET x += {{{_map(self._properties)}}}"

    def remove(self) -> str:
        return f"{self._found} DELETE x"


Statements = NodeStatements | LinkStatements


def statements_for(table: NodeTable | LinkTable) -> Statements:
    return NodeStatements(table) if isinstance(table, NodeTable) else LinkStatements(table)


def parameters(statement: str, rows: pl.DataFrame, workspace: str) -> dict[str, Any]:
    """What a statement that writes needs of these rows."""
    columns = {column.name: column for column in rows if f"${column.name}[" in statement}
    # Many relationships share a node, which is then sent and looked up only once.
    for end in columns.keys() & {"start", "end"}:
        columns[f"{end}s"], columns[end] = rows[end].unique().sort(), rows[end].rank("dense") - 1
    lists = {name: column.to_list() for name, column in columns.items()}
    return {**lists, "size": len(rows), "workspace": workspace}


def _nodes(label: str, ids: str) -> str:
    """With no hint, a plan made for an empty database may scan the label for every id."""
    return (
        f"COLLECT {{ UNWIND range(0, size(${ids}) - 1) AS j "
        f"OPTIONAL MATCH (n:{label} {{id: ${ids}[j], {WORKSPACE}: $workspace}}) "
        f"USING INDEX n:{label}(id, {WORKSPACE}) RETURN n ORDER BY j }} AS {ids}"
    )


def _map(properties: Iterable[str]) -> str:
    return ", ".join([*(f"{name}: ${name}[i]" for name in properties), f"{DIGEST}: $digest[i]"])
