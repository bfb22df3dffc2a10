"""The Cypher that lists, creates, updates and removes litbridge's own nodes and relationships.

A node is ours if it names a workspace. A relationship is ours if it has a digest, is of one of the
layout's links, and joins two of our nodes. No statement here matches anything else.
"""

from dataclasses import dataclass

from kg.stores.layout import NODES, RELATIONSHIPS, TYPE_LABELS, Link
from kg.stores.neo4j.connection import DIGEST, WORKSPACE

# Marks a node that has left the workspace, and stays for the sake of a user's relationship.
REMOVED = "litbridge_removed"

SCHEMA = [
    # Unique only among our nodes, so that a user's node can have the same label and id.
    *(
        f"CREATE CONSTRAINT litbridge_{label.lower()} IF NOT EXISTS "
        f"FOR (n:{label}) REQUIRE (n.id, n.{WORKSPACE}) IS UNIQUE"
        for label in NODES
    ),
    *(
        f"CREATE INDEX litbridge_{label.lower()}_{name} IF NOT EXISTS FOR (n:{label}) ON n.{name}"
        for label, name in [*((label, "id") for label in NODES), ("Concept", "name")]
    ),
    "CREATE FULLTEXT INDEX litbridge_names IF NOT EXISTS "
    "FOR (n:Concept) ON EACH [n.name, n.synonyms]",
]


@dataclass(frozen=True)
class Table:
    """The statements for one label or link. Those that write take `$rows` and `$workspace`."""

    # Binds `x` to each of our elements.
    match: str
    # The columns that identify an element, and the expressions that give them.
    key: dict[str, str]
    create: str
    update: str
    remove: str


def node_table(label: str) -> Table:
    found = f"MATCH (x:{label}) WHERE elementId(x) = row.element"
    values = _assignments(list(NODES[label])) + f", x.{WORKSPACE} = $workspace"
    relabel = ""
    if label == "Concept":
        relabel = "".join(
            f" FOREACH (_ IN CASE x.type WHEN '{name}' THEN [1] ELSE [] END | SET x:{type_label})"
            for name, type_label in TYPE_LABELS.items()
        )
    unlabel = "".join(f", x:{name}" for name in TYPE_LABELS.values() if relabel)
    return Table(
        match=f"MATCH (x:{label}) WHERE x.{WORKSPACE} IS NOT NULL",
        key={"id": "x.id"},
        create=f"MERGE (x:{label} {{id: row.id, {WORKSPACE}: $workspace}}) SET {values}{relabel}",
        update=f"{found} REMOVE x.{REMOVED}{unlabel} SET {values}{relabel}",
        remove=f"{found} SET x.{REMOVED} = true, x.{DIGEST} = 0, x.{WORKSPACE} = $workspace "
        "WITH x WHERE NOT (x)--() DELETE x",
    )


def relationship_table(link: Link) -> Table:
    found = f"MATCH ()-[x:{link.type}]->() WHERE elementId(x) = row.element"
    values = _assignments(list(RELATIONSHIPS[link]))
    role = {"role": "x.role"} if link.type == "ARGUMENT" else {}
    return Table(
        match=f"MATCH (a:{link.start})-[x:{link.type}]->(b:{link.end}) "
        f"WHERE x.{DIGEST} IS NOT NULL AND a.{WORKSPACE} IS NOT NULL "
        f"AND b.{WORKSPACE} IS NOT NULL",
        key={"start": "a.id", "end": "b.id", **role},
        create=f"MATCH (a:{link.start} {{id: row.start, {WORKSPACE}: $workspace}}) "
        f"MATCH (b:{link.end} {{id: row.end, {WORKSPACE}: $workspace}}) "
        f"CREATE (a)-[x:{link.type}]->(b) SET {values}",
        update=f"{found} SET {values}",
        remove=f"{found} DELETE x",
    )


def _assignments(properties: list[str]) -> str:
    """Sets ours one by one, which leaves any property that a user has added."""
    return ", ".join(
        [*(f"x.{name} = row.{name}" for name in properties), f"x.{DIGEST} = row.digest"]
    )
