"""What follows when the signs of a path's steps are multiplied, and how to say it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from kg import schema
from kg.ask.results import Concept
from kg.discovery.arrays import Flags, kept
from kg.discovery.edges import Edge, Edges
from kg.discovery.grammar import agreeing, is_plural, spoken
from kg.discovery.literature import Literature
from kg.discovery.results import Mechanism

EFFECTS = ("increase", "decrease")

_ACTIONS = schema.with_narrower("AFFECTS") | schema.with_narrower("BRINGS_ABOUT")
# What an association or a proviso leaves of a conclusion's confidence.
_IF_UNSURE = 0.5
_CLASS = 100  # descendants in the graph, with which a concept is a class of things
_INBORN_DISEASES = "MESH:D030342"
# Nothing acts by way of death, which is an outcome, or of a dosage form or a nanostructure.
_INERT = ("MESH:D003643", "MESH:D004304", "MESH:D049329", "CHEBI:50795")
_VERBS = {
    "TREATS": "treat",
    "PREVENTS": "prevent",
    "CAUSES": "cause",
    "PREDISPOSES": "predispose to",
    "PRODUCES": "produce",
}
# By the object's type: for more of it, and for less.
_CHANGES = {"disease": ("worsen", "relieve"), "gene": ("stimulate", "inhibit")}
_OTHER_CHANGES = ("raise", "lower")

Concepts = dict[int, Concept]


def mechanism(literature: Literature, edges: Edges, route: Sequence[int]) -> Mechanism | None:
    """The effect of one end on the other, if every step has a sign and they make a chain."""
    steps = []
    for pair in pairwise(route):
        if not ((edge := edges.between(*pair)) and edge.sign):
            return None
        steps.append(edge)
    if _equivocates(literature, route) or _inert(literature)[list(route[1:-1])].any():
        return None
    concepts = {number: literature.concept(number) for number in route}
    readings = [(route, steps), (route[::-1], steps[::-1])]
    # What acts on a disease matters more than what the disease acts on.
    for way, chain in sorted(readings, key=lambda r: concepts[r[0][0]]["type"] == "disease"):
        if _is_chain(way, chain, concepts):
            inborn = any(_is_inborn_fault(literature, edge, concepts) for edge in chain[1:])
            return _conclusion(chain, concepts, concepts[way[0]], concepts[way[-1]], inborn)
    return None


def prevailing(mechanisms: Sequence[Mechanism]) -> Mechanism | None:
    """The first of those with the effect that has most confidence behind it: paths may disagree."""

    def backing(chosen: Mechanism) -> float:
        return sum(m["confidence"] for m in mechanisms if m["effect"] == chosen["effect"])

    best = max(mechanisms, key=backing, default=None)
    if best and any(other["effect"] != best["effect"] for other in mechanisms):
        return {**best, "sentence": f"{best['sentence']}; but another path suggests the opposite"}
    return best


def _equivocates(literature: Literature, route: Sequence[int]) -> bool:
    """Two claims about "tumours" may be about different ones, or about the next concept itself."""
    kin_of, below = literature.hierarchy.kin_of, literature.hierarchy.below
    is_kin = any(y in kin_of(x) for x, y in pairwise(route))
    return is_kin or any(len(below(bridge)) >= _CLASS for bridge in route[1:-1])


def _is_chain(way: Sequence[int], chain: Sequence[Edge], concepts: Concepts) -> bool:
    """The first concept acts on the second, and each further step carries that change on."""
    first, *rest = chain
    if first.predicate not in _ACTIONS or first.subject != way[0]:
        return False
    if any(_is_complication(edge, concepts) for edge in chain):
        return False
    change = first.sign
    for edge, changed in zip(rest, way[1:], strict=False):
        if edge.subject != changed and not _is_association(edge, concepts):
            return False
        # Aspirin treats a headache, but no headache comes from a lack of aspirin.
        if edge.predicate == "TREATS" and change < 0:
            return False
        change *= edge.sign
    return True


def _is_association(edge: Edge, concepts: Concepts) -> bool:
    """What a disease is said to do to something else is only a sign of the disease."""
    subject, object_ = (concepts[end]["type"] for end in (edge.subject, edge.object))
    return edge.predicate not in _ACTIONS or subject == "disease" != object_


def _is_complication(edge: Edge, concepts: Concepts) -> bool:
    """A stroke that complicates an illness follows from it, more often than it makes it worse."""
    return edge.predicate == "COMPLICATES" and concepts[edge.subject]["type"] == "disease"


def _is_inborn_fault(literature: Literature, edge: Edge, concepts: Concepts) -> bool:
    """A gene causes such a disease by being faulty, so less of it may be no better."""
    is_gene = concepts[edge.subject]["type"] == "gene"
    causes = is_gene and edge.predicate in ("CAUSES", "PREDISPOSES")
    return causes and bool(_inborn(literature)[edge.object])


@kept
def _inborn(literature: Literature) -> Flags:
    return literature.under(_INBORN_DISEASES)


@kept
def _inert(literature: Literature) -> Flags:
    return literature.under(*_INERT)


def _conclusion(
    chain: Sequence[Edge], concepts: Concepts, actor: Concept, target: Concept, inborn: bool
) -> Mechanism:
    first, *rest = chain
    links = [(first, True), *((edge, not _is_association(edge, concepts)) for edge in rest)]
    sign = math.prod(edge.sign for edge in chain)
    clauses = [(_action if acts else _association)(edge, concepts) for edge, acts in links]
    if rest:
        is_disease = target["type"] == "disease"
        verbs = ("cause or worsen", "relieve") if is_disease else _OTHER_CHANGES
        pronoun, named = "them" if is_plural(target["name"]) else "it", spoken(target["name"])
        named = pronoun if is_disease and clauses[-1].endswith(named) else named
        proviso = ", if the gene's fault is a gain of function" * inborn
        clauses.append(f"so {spoken(actor['name'])} may {verbs[sign < 0]} {named}{proviso}")
    # A risk factor need not be a cause.
    associations = sum(not acts or edge.predicate == "PREDISPOSES" for edge, acts in links)
    doubt = _IF_UNSURE ** (associations + inborn)
    return Mechanism(
        sentence="; ".join(clauses),
        effect=EFFECTS[sign < 0],
        causal=not associations,
        confidence=round(math.prod(edge.confidence for edge in chain) * doubt, 4),
    )


def _action(edge: Edge, concepts: Concepts) -> str:
    subject, object_ = concepts[edge.subject], concepts[edge.object]
    verb = _CHANGES.get(object_["type"], _OTHER_CHANGES)[edge.sign < 0]
    if edge.sign == schema.sign(edge.predicate):
        verb = _VERBS.get(edge.predicate, verb)
    verb = agreeing(verb, subject["name"])
    return f"{spoken(subject['name'])} {'perhaps ' * edge.hedged}{verb} {spoken(object_['name'])}"


def _association(edge: Edge, concepts: Concepts) -> str:
    ends = concepts[edge.subject], concepts[edge.object]
    measured, other = sorted(ends, key=lambda end: end["type"] == "disease")
    if other["type"] == "disease" != measured["type"]:
        link = ("raised in", "lowered in")[edge.sign < 0]
    else:
        link = ("associated with more", "associated with less")[edge.sign < 0]
    verb = "are" if is_plural(measured["name"]) else "is"
    first, second = spoken(measured["name"]), spoken(other["name"])
    return f"{first} {verb} {'perhaps ' * edge.hedged}{link} {second}"
