"""What the encoder's heads can say. Weights hold to this order, so a change means retraining."""

ENTITY_KINDS = (
    "gene disease chemical cell cellular_component tissue body_part molecular_function "
    "biological_process variant species procedure population"
).split()

REGULATIONS = {"Positive_regulation": 1, "Negative_regulation": -1, "Regulation": 0}
MODIFICATIONS = (
    "Phosphorylation Dephosphorylation Acetylation Deacetylation Ubiquitination Deubiquitination "
    "Methylation Demethylation Glycosylation Deglycosylation Hydroxylation DNA_methylation "
    "DNA_demethylation"
).split()
EVENT_KINDS = [
    *REGULATIONS,
    *MODIFICATIONS,
    *(
        "Gene_expression Transcription Translation Protein_catabolism Protein_processing "
        "Protein_modification Binding Dissociation Localization Conversion Pathway Mutation "
        "Metabolism Synthesis Glycolysis Cell_proliferation Cell_death Cell_differentiation "
        "Cell_transformation Blood_vessel_development Development Growth Death Breakdown "
        "Remodeling Carcinogenesis Metastasis Infection Planned_process"
    ).split(),
]

# Each kind is tagged on its own, so spans can nest and a corpus can leave a kind unknown.
# A site is a residue, domain or promoter that an event names.
KINDS = [*ENTITY_KINDS, "site", *EVENT_KINDS]
OUTSIDE, BEGIN, INSIDE = range(3)

TAGS = (
    "NOUN/NN NOUN/NNS PROPN/NNP PROPN/NNPS ADJ/JJ ADJ/JJR ADJ/JJS ADJ/AFX ADP/IN ADP/RP ADV/RB "
    "ADV/RBR ADV/RBS ADV/WRB CCONJ/CC DET/DT DET/PDT DET/PRP$ DET/WDT DET/WP$ NUM/CD PART/POS "
    "PART/TO PRON/EX PRON/PRP PRON/WP SYM/SYM VERB/MD VERB/VB VERB/VBD VERB/VBG VERB/VBN VERB/VBP "
    "VERB/VBZ X/FW X/LS PUNCT/, PUNCT/. PUNCT/: PUNCT/HYPH PUNCT/-LRB- PUNCT/-RRB- PUNCT/'' "
    "PUNCT/``"
).split()

DEPENDENCIES = (
    "root acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
    "csubj csubjpass dative dep det dobj expl mark meta neg nmod npadvmod nsubj nsubjpass nummod "
    "oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp"
).split()

MODALITIES = ("Negation", "Speculation")

# Corpora disagree on what counts as a relation, so each family has its own question about an
# ordered pair of spans. The first answer to each is that there is none.
QUESTIONS = {
    question: ["none", *answers.split()]
    for question, answers in {
        "role": "Theme Cause Site CSite AtLoc FromLoc ToLoc Instrument Participant Product",
        "chemical_gene": "INHIBITOR ACTIVATOR AGONIST ANTAGONIST DIRECT-REGULATOR SUBSTRATE "
        "INDIRECT-UPREGULATOR INDIRECT-DOWNREGULATOR PRODUCT-OF PART-OF SUBSTRATE_PRODUCT-OF "
        "AGONIST-ACTIVATOR AGONIST-INHIBITOR",
        "interaction": "interacts",
        "adverse_effect": "causes",
        "association": "associated",
        "correlation": "Association Positive_Correlation Negative_Correlation Bind Cotreatment "
        "Comparison Drug_Interaction Conversion",
        "predication": "ADMINISTERED_TO AFFECTS ASSOCIATED_WITH AUGMENTS CAUSES COEXISTS_WITH "
        "COMPARED_WITH COMPLICATES DIAGNOSES DISRUPTS INHIBITS INTERACTS_WITH ISA LOCATION_OF "
        "MANIFESTATION_OF PART_OF PRECEDES PREDISPOSES PREVENTS PROCESS_OF PRODUCES STIMULATES "
        "TREATS USES",
    }.items()
}
ANSWERS = [(question, answer) for question, answers in QUESTIONS.items() for answer in answers]
