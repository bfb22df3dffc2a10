"""Each query from the command line, start-up included, about the graph's greatest hub."""

from collections.abc import Iterator
from pathlib import Path

from bench.costs import litbridge, median
from bench.figures import Figure, rounded
from bench.subjects import Subject, subjects

TIMES = 3

CYPHER = {
    "a concept's edges": """MATCH (:Concept {id: $id})-[r]->(b:Concept) WHERE r.support > 0
        RETURN type(r), b.name, r.support ORDER BY r.support DESC, b.name LIMIT 20""",
    "its co-mentions": """MATCH (:Concept {id: $id})<-[:MENTIONS]-(d)-[:MENTIONS]->(b)
        RETURN b.name, count(d) AS documents ORDER BY documents DESC, b.name LIMIT 20""",
    "a scan of all claims": """MATCH (k:Claim) WHERE NOT k.negated
        RETURN k.predicate, count(*) AS claims ORDER BY claims DESC""",
}


def queries(subject: Subject, graph: Path) -> dict[str, list[object]]:
    """The arguments of each command."""
    commands: dict[str, list[object]] = {
        "status": ["status"],
        "discover A": ["discover", subject.id],
        "discover A C": ["discover", subject.id, subject.partner],
        "discover A C --hops 3": ["discover", subject.id, subject.partner, "--hops", 3],
        "neighbours": ["neighbours", subject.id],
        "search": ["search", subject.name],
    }
    for name, query in CYPHER.items():
        commands[f"cypher: {name}"] = ["cypher", query, "--param", f"id={subject.id}"]
    return {name: [*arguments, "--graph", graph] for name, arguments in commands.items()}


def measure(graph: Path) -> Iterator[Figure]:
    """The first run of a command derives what it needs and no earlier one has derived."""
    for name, arguments in queries(subjects(graph)[0], graph).items():
        first = litbridge(*arguments)
        later = median([litbridge(*arguments) for _ in range(TIMES)])
        cold = f"first run {rounded(first.seconds)} s, {first.megabytes:,.0f} MB"
        yield (first if first.failure else later).figure(name, cold, at_most=1.5)
