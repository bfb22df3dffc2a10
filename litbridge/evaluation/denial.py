"""Whether a given clinical condition is denied, against the NegEx and ConText test set."""

from kg.records import Document, GivenEntity
from litbridge.evaluation.trial import Tallies, Trial


def negex_context(trial: Trial, tallies: Tallies) -> None:
    rows = (row for row in trial.rows("relations/negex-context") if trial.halves(row["id"]))
    for row in trial.each(rows):
        condition = GivenEntity(int(row["start"]), int(row["end"]), "disease")
        annotation = trial.annotate(Document(row["id"], row["sentence"], entities=(condition,)))
        found = {"denied" for entity in annotation.entities if entity.negated}
        gold = {"denied"} if row["label"] == "Negated" else set()
        for half in trial.halves(row["id"]):
            tallies[f"denied mentions, {half}"].add(found, gold)
