"""What users add to a graph: corrections of it, and marks on its hypotheses."""

from kg.curation.correcting import corrections, reject, relink, undo
from kg.curation.marking import mark, marks, starred

__all__ = ["corrections", "mark", "marks", "reject", "relink", "starred", "undo"]
