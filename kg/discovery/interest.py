"""What makes a link worth a researcher's time, beyond its being likely.

Foresight alone favours the dull: it is safe to say that a drug will be tried in mice.
"""

import numpy as np

from kg.discovery.arrays import Flags, Floats, flags, kept
from kg.discovery.literature import Literature
from kg.discovery.outlook import Outlook

_VERTEBRATES = ("MESH:D014714",)
_TECHNIQUES = ("MESH:D008919", "MESH:D003933")  # of investigation, and of diagnosis
_TREATMENTS = ("MESH:D013812", "MESH:D013514")  # therapeutics, and surgery
# Routes and schedules of dosing, dosage forms, patient care, and cultured cells.
_ARRANGEMENTS = ("MESH:D004333", "MESH:D004334", "MESH:D004304", "MESH:D005791", "MESH:D002478")
# What is left of the score of a study's subject or method, and of a place in the body.
_IF_MEANS, _IF_PLACE = 0.5, 0.65
# The powers by which it rises with specificity, and falls with what is known of narrower concepts.
_SPECIFIC, _KNOWN = 0.3, 0.1


def interest(outlook: Outlook) -> Floats:
    """The factor of each target's score."""
    literature, start = outlook.literature, outlook.start
    factors = literature.specificity**_SPECIFIC / (1 + _known_of_kinds(outlook)) ** _KNOWN
    # Someone who starts from an organ or a test is asking about such things.
    if (as_setting := _as_setting(literature))[start] == 1:
        factors *= as_setting
    return np.asarray(factors)


@kept
def settings(literature: Literature) -> Flags:
    """The concepts that say in whom, where or how a study was done."""
    return literature.is_setting | _methods(literature)


@kept
def _as_setting(literature: Literature) -> Floats:
    """A microbe may be the answer, so of the species only vertebrates are held down."""
    subjects = literature.under(*_VERTEBRATES) | literature.of_type(("population",))
    places = literature.of_type(("tissue", "body_part"))
    return np.select([subjects | _methods(literature), places], [_IF_MEANS, _IF_PLACE], 1)


def _known_of_kinds(outlook: Outlook) -> Floats:
    """Co-mentions of each target with the start's descendants, and of its own with the start."""
    literature, hierarchy = outlook.literature, outlook.literature.hierarchy
    known = hierarchy.above.T @ outlook.shared
    if len(kinds := hierarchy.below(outlook.start)):
        documents = flags(literature.documents.height, literature.held_by[kinds].indices)
        known += literature.held_by @ documents.astype(np.float32)
    return np.asarray(known)


@kept
def _methods(literature: Literature) -> Flags:
    techniques = literature.under(*_TECHNIQUES) & literature.of_type(("procedure",))
    return (techniques & ~literature.under(*_TREATMENTS)) | literature.under(*_ARRANGEMENTS)
