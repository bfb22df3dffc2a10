"""Relations. Where the published split is called dev, `--split dev` reads the training split."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from extract.relations.heads import CHEMICAL_GENE
from kg.records import Annotation, Document, GivenEntity, Relation, Span
from kg.schema import PREDICATES, SYMMETRIC, with_narrower
from litbridge.evaluation.harness import Harness, Tallies
from litbridge.training.recipe import in_reserved_fifth
from loaders.corpora import Labelled, read_corpus

_DRUGPROT_TYPES = {"CHEMICAL": "chemical", "GENE": "gene", "GENE-Y": "gene", "GENE-N": "gene"}
_DRUGPROT = {label: predicate.removeprefix("<") for label, predicate in CHEMICAL_GENE.items()}


def with_entities(harness: Harness, record: Labelled, types: Mapping[str, str]) -> Annotation:
    """Annotate a record, giving it those of its marks that have a type here."""
    given = [
        GivenEntity(mark.start, mark.end, types[mark.label])
        for mark in record.marks.values()
        if mark.label in types
    ]
    return harness.annotate(Document(record.id, record.text, entities=tuple(given)))


def semrep_gold(harness: Harness, tallies: Tallies) -> None:
    """From raw text: the predicate and negation must agree, and both spans overlap."""
    if harness.split == "dev":
        return
    gold: dict[str, set[tuple[Span, str, Span]]] = defaultdict(set)
    for row in read_corpus(harness.file("relations/semrep-gold", "dev.tsv")):
        gold[row.id] |= {*_links(row)}
    for record in harness.each(read_corpus(harness.file("relations/semrep-gold", "dev-sentences"))):
        found: set[tuple[Span, str, Span]] = set()
        for subject, relation, object_ in _placed(
            harness.annotate(Document(record.id, record.text))
        ):
            label = "NEG_" * relation.negated + relation.predicate
            orders = [(subject, object_), *[(object_, subject)] * (relation.predicate in SYMMETRIC)]
            agreeing = (
                link
                for link in sorted(gold[record.id])
                for first, second in orders
                if link[1].upper() == label
                and _overlap(link[0], first)
                and _overlap(link[2], second)
            )
            found.add(next(agreeing, (subject, label, object_)))
        tallies["predications"].add(found, gold[record.id])


def aimed(harness: Harness, tallies: Tallies) -> None:
    _interactions(harness, tallies, "relations/aimed", "gene", PREDICATES)


def bioinfer(harness: Harness, tallies: Tallies) -> None:
    _interactions(harness, tallies, "relations/bioinfer", "gene", PREDICATES)


def ddi13(harness: Harness, tallies: Tallies) -> None:
    _interactions(harness, tallies, "relations/ddi13", "drug", with_narrower("AFFECTS"))


def _interactions(
    harness: Harness, tallies: Tallies, corpus: str, type_: str, predicates: Collection[str]
) -> None:
    """Entities given: a pair of mentions with an affirmed predicate, in either direction."""
    split = "train" if harness.split == "dev" else "test"
    for record in harness.each(read_corpus(harness.file(corpus, split))):
        annotation = with_entities(harness, record, {m.label: type_ for m in record.marks.values()})
        found = {
            frozenset((s, o))
            for s, relation, o in _placed(annotation)
            if relation.predicate in predicates and not relation.negated
        }
        tallies["interactions"].add(found, {frozenset((s, o)) for s, _, o in _links(record)})


def gad(harness: Harness, tallies: Tallies) -> None:
    """Any relation between the two masked names. GAD counts a denied association as one."""
    records = read_corpus(harness.file("relations/gad", "all"))
    tested = harness.split == "test"
    for record in harness.each(r for r in records if in_reserved_fifth(r.text) == tested):
        ends = {"gene": record.marks["subject"], "disease": record.marks["object"]}
        given = tuple(GivenEntity(mark.start, mark.end, type_) for type_, mark in ends.items())
        found = harness.annotate(Document(record.id, record.text, entities=given)).relations
        gold = {"related" for link in record.links if link.label == "1"}
        tallies["associations"].add({"related" for _ in found}, gold)


def drugprot(harness: Harness, tallies: Tallies) -> None:
    """Entities given, and the corpus's 13 types folded onto five predicates."""
    split = "train" if harness.split == "dev" else "dev"
    for record in harness.each(read_corpus(harness.file("relations/drugprot", split))):
        types = {Span(m.start, m.end): _DRUGPROT_TYPES[m.label] for m in record.marks.values()}
        found = set()
        for subject, relation, object_ in _placed(with_entities(harness, record, _DRUGPROT_TYPES)):
            if relation.predicate in ("PRODUCES", *SYMMETRIC) and types[subject] == "gene":
                subject, object_ = object_, subject
            wanted = relation.predicate in _DRUGPROT.values() and not relation.negated
            if wanted and (types[subject], types[object_]) == ("chemical", "gene"):
                found.add((subject, relation.predicate, object_))
        gold = {(s, _DRUGPROT[label], o) for s, label, o in _links(record)}
        tallies["relations"].add(found, gold)


def _links(record: Labelled) -> Iterator[tuple[Span, str, Span]]:
    for subject, label, object_ in record.links:
        yield Span(*record.marks[subject][:2]), label, Span(*record.marks[object_][:2])


def _placed(annotation: Annotation) -> Iterator[tuple[Span, Relation, Span]]:
    places = {entity.id: Span(entity.start, entity.end) for entity in annotation.entities}
    for relation in annotation.relations:
        yield places[relation.subject], relation, places[relation.object]


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
