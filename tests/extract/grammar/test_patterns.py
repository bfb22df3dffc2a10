"""The rules on trees written out by hand, so that no weights are involved.

`[label ... word ...]` is a word with its dependants, and `word/TAG` gives a tag where the label's
usual one is wrong. Each case gives the source that its claims must name, the tree, and all claims.
"""

import re
from types import SimpleNamespace

import pytest
from spacy.attrs import LOWER
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extract.encoder.runtime import Node
from extract.grammar.frames import frames_of
from extract.notes import Mention, Sentence
from extract.relations import from_advice, from_constructions, from_heads, from_patterns
from extract.relations.predicates import Statement
from extract.tables import load
from kg.records import Concept, Entity
from kg.vocabulary import default_lexicon

NAMES = {
    "drug": "aspirin warfarin imatinib gefitinib statins salicylates",
    "gene": "ABL1 EGFR MYC PTEN TP53 MDM2",
    "metabolite": "glucose lactate",
    "disease": "gout stroke arthritis hepatitis nausea",
    "biological_process": "apoptosis",
    "body_part": "liver",
    "cell": "platelets",
    "species": "rat mice rats",
    "population": "patients",
    "procedure": "surgery chemotherapy ultrasound",
}
TYPES = {name: type_ for type_, names in NAMES.items() for name in names.split()}
PARENTS = {"gout": ("arthritis",)}
TAGS = {
    "IN": "prep agent mark",
    "DT": "det",
    "JJ": "amod acomp",
    "RB": "advmod neg",
    "CC": "cc",
    "MD": "aux",
    "VBZ": "ROOT auxpass relcl",
    "VB": "xcomp advcl",
    "VBG": "pcomp csubj",
    "VBN": "acl",
    "HYPH": "punct",
}
USUAL_TAGS = {label: tag for tag, labels in TAGS.items() for label in labels.split()}
PARTS = {"NN": "NOUN", "VB": "VERB", "MD": "VERB", "IN": "ADP", "JJ": "ADJ", "RB": "ADV"}
PARTS |= {"DT": "DET", "WD": "DET", "CC": "CCONJ", "HY": "PUNCT", "PR": "PRON", "TO": "PART"}


def sentence_of(tree, antecedent=None):
    words, open_phrases = [], []
    for piece in re.findall(r"\[\w+|\]|[^\s\]]+", f"[ROOT {tree}]"):
        if piece.startswith("["):
            open_phrases.append({"label": piece[1:], "above": (open_phrases or [None])[-1]})
        elif piece == "]":
            open_phrases.pop()
        else:
            phrase, (text, _, tag) = open_phrases[-1], piece.partition("/")
            tag = tag or USUAL_TAGS.get(phrase["label"], "NN")
            phrase.update(text=text, tag=tag, place=len(words))
            words.append(phrase)
    doc = Doc(
        Vocab(lex_attr_getters={LOWER: str.lower}),
        words=[word["text"] for word in words],
        tags=[word["tag"] for word in words],
        pos=[PARTS[word["tag"][:2]] for word in words],
        deps=[word["label"] for word in words],
        heads=[(word["above"] or word)["place"] for word in words],
    )
    mentions = [
        Mention(Entity(name, 0, 0, concept), Node(word.i, word.i))
        for word in doc
        if (name := antecedent if word.text == "it" else word.text) in TYPES
        for concept in [Concept(name, name, TYPES[name], parents=PARENTS.get(name, ()))]
    ]
    return Sentence(doc[:], mentions, [frame for word in doc for frame in frames_of(word)])


def propose(sentence):
    yield from from_patterns.propose(sentence)
    yield from from_constructions.propose(sentence, default_lexicon())
    yield from from_advice.propose(sentence)


def claims(tree, antecedent=None):
    told = {}
    for proposal in propose(sentence_of(tree, antecedent)):
        subject, predicate, object_, *_ = proposal.statement
        modality = "maybe " * proposal.hedged + "not " * proposal.negated
        claim = f"{subject.entity.id} {modality}{predicate} {object_.entity.id}"
        told.setdefault(claim, []).append(proposal)
    return told


def rows(table):
    joined = re.sub(r"\n +", " ", table.strip())
    return [[cell.strip() for cell in line.split("|")] for line in joined.splitlines()]


CASES = rows("""
active | [nsubj imatinib] inhibits [dobj ABL1] | imatinib INHIBITS ABL1
passive | [nsubjpass ABL1] [auxpass is] inhibited/VBN [agent by [pobj imatinib]]
    | imatinib INHIBITS ABL1
hyphenated | [amod [npadvmod aspirin] [punct -] induced/VBN] hepatitis/NN | aspirin CAUSES hepatitis
instrument | [nsubjpass gout] [auxpass was] treated/VBN [prep with [pobj aspirin]]
    | aspirin TREATS gout
aftermath | [nsubjpass MYC] [auxpass was] reduced/VBN [prep after [pobj imatinib]]
    | imatinib INHIBITS MYC
intransitive | [nsubj glucose] fell/VBD [prep after [pobj aspirin]] | aspirin INHIBITS glucose
indirect | [nsubjpass TP53] [auxpass is] phosphorylated/VBN
    [prep in [pobj response [prep to [pobj MYC]]]] | MYC AFFECTS TP53
prepositional | [nsubj hepatitis] results [prep from [pobj aspirin]] | aspirin CAUSES hepatitis
contact | [nsubj MDM2] associates [prep with [pobj TP53]]
    | MDM2 INTERACTS_WITH TP53; MDM2 ASSOCIATED_WITH TP53
ditransitive | [nsubj we/PRP] linked/VBD [dobj PTEN] [prep to [pobj gout]]
    | PTEN ASSOCIATED_WITH gout
retained_object | [nsubjpass rats] [auxpass were] given/VBN [dobj aspirin]
    | aspirin ADMINISTERED_TO rats
on_behalf | [nsubj aspirin] protects [dobj them/PRP] [prep against [pobj stroke]]
    | aspirin PREVENTS stroke
prepositional_passive | [nsubjpass gout] [auxpass is] associated/VBN [prep with [pobj PTEN]]
    | PTEN ASSOCIATED_WITH gout
remedy_for | [nsubjpass aspirin] [auxpass was] given/VBN [prep for [pobj gout]]
    | aspirin TREATS gout
adjective | [nsubj aspirin] is [acomp toxic [prep to [pobj platelets]]] | aspirin DISRUPTS platelets
nominalisation | inactivation/NN [prep of [pobj EGFR]] [prep by [pobj gefitinib]]
    | gefitinib INHIBITS EGFR
nominal_agent | [compound glucose] stimulation/NN [prep of [pobj MYC]] | glucose STIMULATES MYC
nominal_means | prevention/NN [prep of [pobj stroke]] [prep with [pobj warfarin]]
    | warfarin PREVENTS stroke
nominal_prepositional | [nsubj aspirin] has [dobj [amod inhibitory] effects [prep on [pobj MYC]]]
    | aspirin INHIBITS MYC
between | interaction/NN [prep between [pobj MDM2 [cc and] [conj TP53]]] | MDM2 INTERACTS_WITH TP53
reciprocal | [nmod MDM2] [punct -] [compound TP53] complex/NN | MDM2 INTERACTS_WITH TP53
reciprocal_verb | [nsubj MDM2 [cc and] [conj TP53]] interact | MDM2 INTERACTS_WITH TP53
actor | [det the] [compound EGFR] inhibitor/NN [appos gefitinib] | gefitinib INHIBITS EGFR
actor_prepositional | [nsubj gout] is [attr [det a] [compound risk] factor [prep for [pobj stroke]]]
    | gout PREDISPOSES stroke
level | [nsubjpass lactate] [auxpass is] raised/VBN [prep in [pobj gout]]
    | lactate ASSOCIATED_WITH gout
level_adjective | [nsubj lactate] is [acomp lower] [prep in [pobj gout]]
    | lactate ASSOCIATED_WITH gout
level_verb | [nsubj lactate] rose/VBD [prep in [pobj gout]] | lactate ASSOCIATED_WITH gout
relative_clause | imatinib/NN [relcl [nsubj which/WDT] inhibits [dobj ABL1]]
    | imatinib INHIBITS ABL1
verb_list | [nsubj MYC] activates [dobj EGFR [punct ,] [relcl inhibits [dobj apoptosis]]]
    | MYC STIMULATES EGFR; MYC DISRUPTS apoptosis
relative_clause | [nsubj MYC] activates [dobj EGFR [relcl [dep that/WDT] inhibits [dobj apoptosis]]]
    | MYC STIMULATES EGFR; EGFR DISRUPTS apoptosis
participle | hepatitis/NN [acl caused [agent by [pobj aspirin]]] | aspirin CAUSES hepatitis
gerund | [nsubj imatinib] works [prep by [pcomp inhibiting [dobj ABL1]]] | imatinib INHIBITS ABL1
control | [nsubj aspirin] failed/VBD [xcomp [aux to/TO] induce [dobj apoptosis]]
    | aspirin not AUGMENTS apoptosis
purpose | [nsubj we/PRP] used/VBD [dobj imatinib] [advcl [aux to/TO] block [dobj ABL1]]
    | imatinib INHIBITS ABL1
adverbial | [nsubj aspirin] builds [advcl causing/VBG [dobj nausea]] | aspirin CAUSES nausea
mechanism | [nsubj aspirin] works [prep through [pobj activation [prep of [pobj TP53]]]]
    | aspirin STIMULATES TP53
coordination | [nsubj imatinib] inhibits [dobj ABL1 [cc and] [conj EGFR]]
    | imatinib INHIBITS ABL1; imatinib INHIBITS EGFR
coordination | [nsubj MDM2] ubiquitinates [cc and] [conj inhibits/VBZ [dobj TP53]]
    | MDM2 INTERACTS_WITH TP53; MDM2 INHIBITS TP53
example | [nsubj drugs/NNS [prep [amod such] as [pobj imatinib]]] inhibit [dobj ABL1]
    | imatinib INHIBITS ABL1
but_not | [nsubj imatinib] inhibits [dobj ABL1 [cc but] [neg not] [conj EGFR]]
    | imatinib INHIBITS ABL1; imatinib not INHIBITS EGFR
respectively | [nsubj imatinib [cc and] [conj gefitinib]] inhibit [dobj ABL1 [cc and] [conj EGFR]]
    [advmod respectively] | imatinib INHIBITS ABL1; gefitinib INHIBITS EGFR
respectively | [nsubj PTEN [cc and] [conj EGFR]] lower [cc and] [conj raise/VBP [dobj MYC]]
    [advmod respectively] | PTEN INHIBITS MYC; EGFR STIMULATES MYC
loss_of_function | [nsubj [compound PTEN] deficiency] activates [dobj MYC] | PTEN INHIBITS MYC
loss_of_function | [nsubj [compound PTEN] knockout] reduced/VBD [dobj MYC] | PTEN STIMULATES MYC
loss_of_function | [nsubj inhibition [prep of [pobj EGFR]]] reduced/VBD [dobj MYC]
    | EGFR STIMULATES MYC
loss_of_function | [csubj silencing [dobj EGFR]] induces [dobj apoptosis] | EGFR DISRUPTS apoptosis
loss_of_function | [nsubjpass MYC] [auxpass was] raised/VBN
    [prep in [pobj [amod [npadvmod PTEN] [punct -] deficient] animals]] | PTEN INHIBITS MYC
patients_with | [nsubjpass patients [prep with [pobj gout]]] [auxpass were] treated/VBN
    [prep with [pobj aspirin]]
    | aspirin TREATS gout; aspirin TREATS patients; gout PROCESS_OF patients
within | levels/NNS [prep of [pobj glucose]] [prep in [pobj liver]] | liver LOCATION_OF glucose
within | gout/NN [cc and] [conj stroke [prep in [pobj most [prep of [pobj patients]]]]]
    | gout PROCESS_OF patients; stroke PROCESS_OF patients
clause_setting | [nsubj cold] induced/VBD [dobj apoptosis] [prep in [pobj liver]]
    | liver LOCATION_OF apoptosis
remedy_in | ultrasound/NN [prep in [pobj hepatitis]] | ultrasound DIAGNOSES hepatitis
remedy_for | surgery/NN [prep for [pobj arthritis]] | surgery TREATS arthritis
therapy_in | [compound glucose] therapy/NN [prep in [pobj stroke]] | glucose TREATS stroke
finding_in | [compound PTEN] mutations/NNS [prep in [pobj gout]] | PTEN ASSOCIATED_WITH gout
comorbidity | nausea/NN [prep in [pobj hepatitis]] | nausea COEXISTS_WITH hepatitis
belonging | platelets/NNS [prep from [pobj rats]] | platelets PART_OF rats
surface | EGFR/NN [prep on [pobj platelets]] | platelets LOCATION_OF EGFR
noun_compound | [compound rat] liver/NN | liver PART_OF rat
noun_compound | [compound liver] [compound glucose] levels/NNS | liver LOCATION_OF glucose
compound_chain | [compound rat] [compound liver] microsomes/NNS | liver PART_OF rat
having | patients/NNS [prep with [pobj gout]] | gout PROCESS_OF patients
on_treatment | patients/NNS [prep on [pobj warfarin]] | warfarin ADMINISTERED_TO patients
lacking | patients/NNS [prep without [pobj gout]] | gout not PROCESS_OF patients
using | chemotherapy/NN [prep with [pobj imatinib]] | chemotherapy USES imatinib
after | chemotherapy/NN [prep after [pobj surgery]] | surgery PRECEDES chemotherapy
before | chemotherapy/NN [prep before [pobj surgery]] | chemotherapy PRECEDES surgery
sequence | [nsubjpass ultrasound] [auxpass was] performed/VBN [prep after [pobj surgery]]
    | surgery PRECEDES ultrasound
due_to | hepatitis/NN [prep due [pcomp to/IN] [pobj aspirin]] | aspirin CAUSES hepatitis
catalysis | [nsubj MYC] converts [dobj glucose] [prep to [pobj lactate]]
    | MYC PRODUCES lactate; MYC INTERACTS_WITH glucose; glucose CONVERTS_TO lactate
adverse_event | [nsubj she/PRP] developed/VBD [dobj hepatitis]
    [prep during [pobj [compound aspirin] therapy]] | aspirin CAUSES hepatitis
adverse_effects | [nsubj events/NNS [acl reported [prep with [pobj aspirin]]]] included/VBD
    [dobj nausea] | aspirin CAUSES nausea
copula | [nsubj gout] is [attr [det a] form [prep of [pobj arthritis]]] | gout ISA arthritis
apposition | gout/NN [appos [det an] arthritis] | gout ISA arthritis
class_and_name | [det the] salicylates/NN [appos aspirin] | aspirin ISA salicylates
such_as | salicylates/NNS [prep [amod such] as [pobj aspirin]] | aspirin ISA salicylates
and_other | aspirin/NN [cc and] [conj [amod other] salicylates] | aspirin ISA salicylates
copula | [nsubj stroke] is [neg not] [attr [det an] arthritis] | stroke not ISA arthritis
kind_beside | arthritis/NN [parataxis gout] | gout ISA arthritis
comparison | aspirin/NN [prep versus [pobj warfarin]] | aspirin COMPARED_WITH warfarin
superiority | [nsubj warfarin] was [acomp [advmod more] effective [prep than [pobj aspirin]]]
    | warfarin HIGHER_THAN aspirin; warfarin COMPARED_WITH aspirin
inferiority | [nsubj aspirin] was [acomp [advmod less] effective [prep than [pobj warfarin]]]
    | aspirin LOWER_THAN warfarin; aspirin COMPARED_WITH warfarin
parity | [nsubj aspirin] was [acomp [advmod as] effective [prep as [pobj warfarin]]]
    | aspirin SAME_AS warfarin
warning | [nsubjpass warfarin] [aux should] [neg not] [auxpass be] used/VBN
    [prep with [pobj aspirin [cc or] [conj statins]]]
    | warfarin INTERACTS_WITH aspirin; warfarin INTERACTS_WITH statins
coadministration | [nsubj [amod concomitant] use [prep of [pobj warfarin [cc and] [conj aspirin]]]]
    [aux may] cause/VB [dobj bleeding] | warfarin maybe INTERACTS_WITH aspirin
coadministration | [nsubj coadministration [prep of [pobj warfarin [cc and] [conj aspirin]]]]
    [aux did] [neg not] alter/VB [dobj clearance] | warfarin not INTERACTS_WITH aspirin
""")


@pytest.mark.parametrize(("name", "tree", "expected"), CASES, ids=[case[0] for case in CASES])
def test_a_pattern_makes_its_claims_and_is_named_in_their_source(name, tree, expected):
    told = claims(tree)
    assert {*told} == {*expected.split("; ")}
    sources = [proposal.source for proposals in told.values() for proposal in proposals]
    assert any(name in re.split("[:+]", source) for source in sources), sources


def test_every_pattern_has_a_case():
    table = load("grammar/patterns")
    names = {*table["patterns"], *table["constructions"], *table["interactions"]["reliability"]}
    assert names <= {case[0] for case in CASES}


@pytest.mark.parametrize(
    ("tree", "claim", "sign", "aspect"),
    rows("""
[nsubj aspirin] reduces [dobj gout] | aspirin TREATS gout | -1 |
[nsubj aspirin] reduces [dobj risk [prep of [pobj gout]]] | aspirin PREVENTS gout | -1 |
[nsubj aspirin] reduces [dobj apoptosis] | aspirin DISRUPTS apoptosis | -1 |
[nsubj aspirin] reduces [dobj MYC] | aspirin INHIBITS MYC | -1 |
[nsubj aspirin] reduces [dobj [compound MYC] activity] | aspirin INHIBITS MYC | -1 | activity
[nsubj aspirin] reduces [dobj [compound MYC] expression] | aspirin INHIBITS MYC | -1 | amount
[nsubj aspirin] reduces [dobj activation [prep of [pobj MYC]]]
    | aspirin INHIBITS MYC | -1 | activity
[nsubj aspirin] upregulates [dobj MYC] | aspirin STIMULATES MYC | 1 | amount
[nsubj aspirin] reduces [dobj [compound warfarin] clearance]
    | aspirin STIMULATES warfarin | 1 | amount
[nsubj PTEN] [advmod negatively] regulates [dobj MYC] | PTEN INHIBITS MYC | -1 |
[nsubj PTEN] mediates [dobj degradation [prep of [pobj MYC]]] | PTEN INHIBITS MYC | -1 | amount
[nsubj PTEN] correlates [advmod inversely] [prep with [pobj MYC]] | PTEN ASSOCIATED_WITH MYC | -1 |
[nsubj [compound PTEN] mutations] cause [dobj gout] | PTEN CAUSES gout | 0 |
[nsubj [compound PTEN] deficiency] causes [dobj gout] | PTEN ASSOCIATED_WITH gout | -1 |
[nsubj glucose] correlates [prep with [pobj risk [prep of [pobj gout]]]]
    | glucose ASSOCIATED_WITH gout | 0 |
[nsubj glucose] correlates [prep with [pobj [amod higher] risk [prep of [pobj gout]]]]
    | glucose PREDISPOSES gout | 1 |
[nsubj those [acl receiving/VBG [dobj aspirin]]] developed/VBD [dobj nausea]
    | aspirin CAUSES nausea | 1 |
[nsubj ultrasound] showed/VBD [dobj hepatitis] | ultrasound DIAGNOSES hepatitis | 0 |
"""),
)
def test_types_and_phrases_choose_the_predicate_sign_and_aspect(tree, claim, sign, aspect):
    [(told, [proposal, *_])] = claims(tree).items()
    statement = proposal.statement
    assert (told, statement.sign, statement.aspect) == (claim, int(sign), aspect or None)


@pytest.mark.parametrize(
    "tree",
    [
        "[nsubj liver] inhibits [dobj patients]",
        "[nsubj ultrasound] reduces [dobj gout]",
        "[nsubj surgery] showed/VBD [dobj hepatitis]",
        "[nsubj we/PRP] studied/VBD [dobj aspirin [cc and] [conj gout]]",
        "gout/NN [prep in [pobj arthritis]]",
        "[nsubj it/PRP] [aux did] [neg not] alter/VB [dobj apoptosis] [prep in [pobj patients]]",
        "stroke/NN [parataxis gout]",
        "[nsubjpass aspirin] [auxpass was] combined/VBN [prep with [pobj warfarin]]",
        "[compound [compound EGFR] inhibitor] nausea/NN",
    ],
)
def test_what_states_nothing_or_is_impossible_is_vetoed(tree):
    assert not claims(tree)


def test_a_pronoun_that_stands_for_a_name_is_an_end():
    assert {*claims("[nsubj it/PRP] inhibits [dobj ABL1]", "imatinib")} == {
        "imatinib INHIBITS ABL1"
    }


def test_an_unsure_route_lowers_the_confidence():
    [[plain]] = claims("[nsubj EGFR] raises [dobj MYC]").values()
    [[flipped]] = claims("[nsubj [compound EGFR] loss] lowers [dobj MYC]").values()
    assert plain.statement[1] == flipped.statement[1]
    assert 0.5 < flipped.confidence < plain.confidence < 1


@pytest.mark.parametrize(
    ("curie", "expected"),
    [("litbridge:disease/x", {"PROCESS_OF", "LOCATION_OF"}), ("MESH:X", {"PROCESS_OF"})],
)
def test_any_word_of_a_name_takes_a_modifier_and_only_an_unlisted_name_has_parts(curie, expected):
    sentence = sentence_of("[compound [compound rat] liver] swelling/NN")
    swelling = Entity("T", 0, 0, Concept(curie, "liver swelling", "disease"))
    sentence.mentions.append(Mention(swelling, Node(1, 2)))
    assert {proposal.statement.predicate for proposal in propose(sentence)} == expected


def test_only_the_whole_word_and_parts_two_lists_of_drugs():
    told = claims(
        "[nsubj [amod concomitant] use [prep of [pobj warfarin [appos [compound androgen] aspirin] "
        "[cc and] [conj statins]]]] [aux may] cause/VB [dobj bleeding]"
    )
    assert {claim for claim in told if "INTERACTS_WITH" in claim} == {
        "warfarin maybe INTERACTS_WITH statins",
        "aspirin maybe INTERACTS_WITH statins",
    }


@pytest.mark.parametrize(
    ("tree", "denied"),
    rows("""
patients/NNS [acl [neg not] treated [prep with [pobj aspirin]]] |
[nsubjpass gout] [auxpass was] [neg not] pretreated/VBN [prep with [pobj aspirin]] |
[nsubj those [prep with [pobj gout]]] [aux did] [neg not] receive/VB [dobj aspirin] |
[nsubj patients] [aux did] [neg not] undergo/VB [dobj surgery] |
[nsubjpass gout] [auxpass was] [neg not] [advmod successfully] treated/VBN
    [prep with [pobj aspirin]] | aspirin not TREATS gout
[nsubjpass gout] [auxpass was] [neg not] cured/VBN [prep with [pobj aspirin]]
    | aspirin not TREATS gout
"""),
)
def test_a_treatment_that_was_not_given_has_not_failed(tree, denied):
    assert "".join(claim for claim in claims(tree) if "TREATS" in claim) == denied


@pytest.mark.parametrize(
    ("verb", "is_kept"), [("improves", False), ("raises", True), ("restores", True)]
)
def test_a_head_gives_no_sign_to_a_level_that_improves(verb, is_kept):
    sentence = sentence_of(f"[nsubj aspirin] {verb} [dobj glucose]")
    drug, level = sentence.mentions
    answers = [("predication", Statement(drug, "STIMULATES", level, 1))]
    verdicts = SimpleNamespace(likely=lambda: answers)
    assert bool([*from_heads.propose(sentence, verdicts)]) == is_kept
