"""Whether a given clinical condition is denied, against the NegEx and ConText test set."""

from kg.records import Document, GivenEntity
from litbridge.evaluation.harness import Harness, Tallies


def negex_context(harness: Harness, tallies: Tallies) -> None:
    rows = (row for row in harness.rows("relations/negex-context") if harness.halves(row["id"]))
    for row in harness.each(rows):
        condition = GivenEntity(int(row["start"]), int(row["end"]), "disease")
        annotation = harness.annotate(Document(row["id"], row["sentence"], entities=(condition,)))
        found = {"denied" for entity in annotation.entities if entity.negated}
        gold = {"denied"} if row["label"] == "Negated" else set()
        for half in harness.halves(row["id"]):
            tallies[f"denied mentions, {half}"].add(found, gold)
