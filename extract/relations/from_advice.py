"""Drug interactions that a sentence tells by warning against two drugs given together, or by
saying what then happens. Such sentences take too many shapes for paths, so lists are read in a row.
"""

import re
from collections.abc import Iterator, Set
from itertools import pairwise, product

from spacy.tokens import Span, Token

from extract.grammar.modality import is_hedged, is_negated
from extract.grammar.phrases import Referent
from extract.notes import Mention, Sentence
from extract.relations.predicates import state
from extract.relations.proposals import Proposal
from extract.tables import Table, load, share
from kg.schema import COMPOUNDS


def _wordings(table: Table) -> dict[str, re.Pattern[str]]:
    return {
        name: re.compile(rf"\b(?:{'|'.join(filter(None, lines.splitlines()))})\b", re.IGNORECASE)
        for name, lines in table["interactions"]["wordings"].items()
    }


_AND = ("and", "plus", "+")
_WORDINGS = load("grammar/patterns", _wordings)
_RELIABILITY = load(
    "grammar/patterns",
    lambda table: {k: share(v) for k, v in table["interactions"]["reliability"].items()},
)


def propose(sentence: Sentence) -> Iterator[Proposal]:
    compounds = [m for m in sentence.mentions if m.type in COMPOUNDS]
    if len(compounds) < 2 or all(mention.type != "drug" for mention in compounds):
        return
    text = sentence.tokens.text
    found = {name: match for name, words in _WORDINGS.items() if (match := words.search(text))}
    if "aim" in found:
        return
    if cue := found.get("warning"):
        name, negated, hedged = "warning", "reassurance" in found, False
    elif cue := found.get("outcome") or (found.get("harm") if "together" in found else None):
        verb = _verb_of(cue, sentence.tokens)
        name, hedged = "coadministration", is_hedged(verb)
        negated = "reassurance" in found or is_negated(verb)
    else:
        return
    for one, other in _pairs(compounds, sentence.tokens, found.keys()):
        if _RELIABILITY[name] and (statement := state(Referent(one), "combine", Referent(other))):
            source = f"pattern:{name}"
            yield Proposal(statement, negated, hedged, _RELIABILITY[name], cue[0].lower(), source)


def _verb_of(match: re.Match[str], words: Span) -> Token:
    word = next(w for w in words if w.idx + len(w) >= words.start_char + match.end())
    return next((w for w in (word, *word.ancestors) if w.pos_ == "VERB"), words.root)


def _pairs(drugs: list[Mention], words: Span, found: Set[str]) -> list[tuple[Mention, Mention]]:
    """The two lists of drugs on either side of the words that bring them together."""
    drugs = sorted((drug for drug in drugs if not drug.entity.nested), key=lambda m: m.node[:2])
    gaps = [words.doc[one.node.last + 1 : other.node.first] for one, other in pairwise(drugs)]
    breaks = [place for place, gap in enumerate(gaps, 1) if not _continues_list(gap)]
    linked = [place for place in breaks if _WORDINGS["link"].search(gaps[place - 1].text)]
    # In "concomitant use of A and B", one list holds both.
    first_list = gaps[: breaks[0] - 1] if breaks else gaps
    halves = [place for place, gap in enumerate(first_list, 1) if gap[:1].text in _AND]
    is_joint = "together" in found or found >= {"link", "warning"}
    if not (cuts := linked or (halves or breaks if is_joint else [])):
        return []
    cut = cuts[0]
    start = max((place for place in breaks if place < cut), default=0)
    end = min((place for place in breaks if place > cut), default=len(drugs))
    return [*product(drugs[start:cut], drugs[cut:end])]


def _continues_list(gap: Span) -> bool:
    """Whether only commas, doses and the like lie between two drugs."""
    return all(
        word.pos_ not in ("VERB", "ADP") or word.lower_ in ("as", "including", "like", "containing")
        for word in gap
    )
