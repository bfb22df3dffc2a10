"""Each case is a sentence and its outermost events. "not" marks negation, and "maybe" hedging."""

import pytest

from extract.events.assembly import assemble
from extract.events.edges import Candidates, Edge
from extract.notes import notes_of
from kg.records import GivenEntity


def names(annotation):
    return {e.id: annotation.document.text[e.start : e.end] for e in annotation.entities}


def outermost(annotation):
    told = names(annotation)
    for event in annotation.events:
        arguments = ", ".join(sorted(f"{role}={told[ref]}" for role, ref in event.arguments))
        type_ = {"Positive_regulation": "Up", "Negative_regulation": "Down"}.get(event.type)
        marks = "maybe " * event.hedged + "not " * event.negated
        told[event.id] = f"{marks}{type_ or event.type}({arguments})"
    held = {ref for event in annotation.events for _, ref in event.arguments}
    return {told[event.id] for event in annotation.events if event.id not in held}


def cases(table):
    """Each sentence is followed by what it gives, indented."""
    rows = [row.split("\t") for row in table.replace("\n  ", "\t").strip().splitlines()]
    pairs = [(sentence, set(expected)) for sentence, *expected in rows]
    return pytest.mark.parametrize(("sentence", "expected"), pairs, ids=[p[0] for p in pairs])


@cases("""
IL-4 increased the expression of GATA3.
  Up(Cause=IL-4, Theme=Gene_expression(Theme=GATA3))
Curcumin blocks TNF-induced apoptosis.
  Down(Cause=Curcumin, Theme=Up(Cause=TNF, Theme=Cell_death()))
AKT1 phosphorylates and inhibits GSK3B, so GSK3B substrates accumulate.
  Phosphorylation(Cause=AKT1, Theme=GSK3B)
  Down(Cause=AKT1, Theme=GSK3B)
STAT3 is phosphorylated in response to IL-6.
  Phosphorylation(Cause=IL-6, Theme=STAT3)
GRB2 binds to EGFR and SOS1.
  Binding(Theme=EGFR, Theme=GRB2)
  Binding(Theme=GRB2, Theme=SOS1)
CDK2, CCNE1 and CDKN1B form a complex.
  Binding(Theme=CCNE1, Theme=CDK2, Theme=CDKN1B)
Nutlin-3 disrupts the interaction between MDM2 and p53.
  Down(Cause=Nutlin-3, Theme=Binding(Theme=MDM2, Theme=p53))
Erastin induces ferroptosis.
  Up(Cause=Erastin, Theme=Cell_death())
Angiogenesis was seen.
  Blood_vessel_development()
Metformin improved hyperglycemia.
  Regulation(Cause=Metformin, Theme=hyperglycemia)
The patients were seen twice.
""")
def test_themes_and_causes(annotate, sentence, expected):
    assert outermost(annotate(sentence)) == expected


@cases("""
Rapamycin failed to induce apoptosis.
  not Up(Cause=Rapamycin, Theme=Cell_death())
Rapamycin may induce apoptosis.
  maybe Up(Cause=Rapamycin, Theme=Cell_death())
We asked whether rapamycin induces apoptosis.
  maybe Up(Cause=rapamycin, Theme=Cell_death())
IL-4 increased the expression of GATA3 but not TBX21.
  Up(Cause=IL-4, Theme=Gene_expression(Theme=GATA3))
  not Up(Cause=IL-4, Theme=Gene_expression(Theme=TBX21))
""")
def test_a_cue_marks_the_outermost_event(annotate, sentence, expected):
    assert outermost(annotate(sentence)) == expected


def test_survival_is_never_told_as_death(annotate):
    text = "IGF-1 promotes the survival of neurons."
    assert all(e.negated for e in annotate(text).events if e.type == "Death")
    assert any(e.type == "Positive_regulation" and not e.negated for e in annotate(text).events)


@cases("""
mTORC2 phosphorylates AKT1 on Ser473.
  Phosphorylation(Cause=mTORC2, Site=Ser473, Theme=AKT1)
The SH2 domain of GRB2 binds EGFR.
  Binding(Site=SH2 domain, Theme=EGFR, Theme=GRB2)
Hypermethylation of the MLH1 promoter was found.
  DNA_methylation(Site=promoter, Theme=MLH1)
The kinase domain of RAF1 activates MEK1.
  Up(CSite=kinase domain, Cause=RAF1, Theme=MEK1)
RELA translocates from the cytoplasm to the nucleus.
  Localization(FromLoc=cytoplasm, Theme=RELA, ToLoc=nucleus)
Breast cancer often metastasizes to the lung.
  Metastasis(Theme=Breast cancer, ToLoc=lung)
""")
def test_sites_and_places(annotate, sentence, expected):
    assert outermost(annotate(sentence)) == expected


def test_a_site_is_an_entity_named_after_its_gene(annotate):
    entities = annotate("Hypermethylation of the MLH1 promoter was found in colon cancer.").entities
    assert ("MLH1 promoter", "gene") in {(e.concept.name, e.concept.type) for e in entities}
    assert [e.start for e in entities] == sorted(e.start for e in entities)
    assert len({e.id for e in entities}) == len(entities)


def test_no_site_is_added_to_given_entities(annotate):
    annotation = annotate(
        "The MLH1 promoter is hypermethylated.", entities=(GivenEntity(4, 8, "gene"),)
    )
    assert len(annotation.entities) == 1
    assert outermost(annotation) == {"DNA_methylation(Theme=MLH1)"}


def test_a_binding_can_cause_a_move(annotate):
    annotation = annotate(
        "The binding of I kappa B/MAD-3 to NF-kappa B p65 is sufficient to retarget "
        "NF-kappa B p65 from the nucleus to the cytoplasm."
    )
    # Whether a name is cut in two is the recogniser's choice.
    told = {
        event.replace("NF-kappa B ", "").replace("I kappa B/", "")
        for event in outermost(annotation)
    }
    assert {event.replace("I kappa B", "MAD-3") for event in told} == {
        "Up(Cause=Binding(Theme=MAD-3, Theme=p65), "
        "Theme=Localization(FromLoc=nucleus, Theme=p65, ToLoc=cytoplasm))"
    }


def test_regulations_nest_deeply_and_never_in_a_cycle(extractor):
    doc = extractor.nlp("Inhibition of the activation of the suppression of the induction of MYC.")
    [([sentence], reading)] = notes_of(doc).passages
    candidates = Candidates(sentence, reading)
    [gene] = [node for node in candidates.mentions if not node.kind]
    chain = [gene._replace(first=at, last=at, kind="Regulation") for at in (0, 3, 6, 9)]
    candidates.triggers = dict.fromkeys(chain, 0.7)
    edges = [
        Edge(outer, "Theme", inner, 0.9)
        for outer, inner in zip(chain, [*chain[1:], gene], strict=True)
    ]
    events = assemble(candidates, [*edges, Edge(chain[-1], "Cause", chain[0], 0.8)], reading)
    assert [event.trigger for event in events] == chain[::-1]
    assert [event.fillers("Theme") for event in events[1:]] == [[inner] for inner in events[:-1]]
    assert not events[0].fillers("Cause")


@cases("""
Dexamethasone blocks TNF-induced expression of IL-8.
  Dexamethasone INHIBITS IL-8 amount
  TNF STIMULATES IL-8 amount
Curcumin blocks TNF-induced apoptosis.
  Curcumin DISRUPTS apoptosis None
  TNF AUGMENTS apoptosis None
Insulin prevents FOXO1-mediated repression of PPARG.
  Insulin STIMULATES PPARG amount
  FOXO1 INHIBITS PPARG amount
MDM2 promotes the degradation of p53.
  MDM2 INHIBITS p53 amount
Knockdown of STAT3 reduced the activity of MMP9.
  STAT3 STIMULATES MMP9 activity
""")
def test_signs_multiply_down_the_nesting_into_one_claim_a_pair(annotate, sentence, expected):
    annotation = annotate(sentence)
    told, relations = names(annotation), annotation.relations
    found = [f"{told[r.subject]} {r.predicate} {told[r.object]} {r.aspect}" for r in relations]
    assert sorted(found) == sorted(expected)
    assert all(relation.event for relation in relations)
