"""A word in brackets is negated [-], hedged [?], both [-?], excluded [x] or plain []."""

import re

import pytest

from extract.grammar.modality import is_excluded, is_hedged, is_negated

MARK = re.compile(r"(\w+)\[([-?x]*)\]")

NEGATION = """
Aspirin did not inhibit[-] EGFR.
Aspirin failed to bind[-] or inhibit[-] EGFR.
Aspirin was unable to block[-] TNF-induced[] apoptosis.
Aspirin was not sufficient to induce[-] apoptosis.
Aspirin no longer inhibited[-] PTGS1.
Neither aspirin nor ibuprofen inhibited[-] EGFR.
Aspirin inhibited[-] neither EGFR nor MTOR.
None of the drugs inhibited[-] EGFR.
Aspirin had little or no effect[-] on EGFR.
No association[-] between APOE and dementia was found.
There was no evidence that aspirin causes[-] asthma.
Aspirin is not effective in the treatment[-] of migraine.
EGFR was unaffected[-] by aspirin.
The lack of inhibition[-] of EGFR by aspirin was surprising.
Aspirin inhibited[] PTGS1 without affecting[-] PTGS2.
Aspirin did not inhibit[-] EGFR but activated[] MTOR.
Aspirin did not inhibit[-] EGFR, nor did it activate[-] MTOR.
Aspirin, which does not bind[-] EGFR, inhibits[] PTGS1.
Although aspirin did not bind[-] EGFR, it inhibited[] PTGS1.
Aspirin, but not ibuprofen[x], inhibited[] EGFR.
Aspirin inhibited[] PTGS1[] rather than PTGS2[x].
"""
NO_NEGATION = """
Aspirin not only inhibits[] EGFR but also activates[] MTOR.
Aspirin never failed to inhibit[] PTGS1.
Aspirin did not completely inhibit[] PTGS1.
It is not surprising that aspirin inhibits[] PTGS1.
NO activates[] guanylate cyclase.
Heart failure[] increases[] BNP.
Lack[] of insulin[] causes[] hyperglycemia.
"""
HEDGING = """
Rapamycin may induce[?] apoptosis.
We asked whether rapamycin induces[?] apoptosis.
Does aspirin prevent[?] stroke?
It is not known whether aspirin causes[?] asthma.
We cannot exclude that aspirin causes[?] asthma.
It is possible that aspirin inhibits[?] EGFR.
Aspirin is thought to inhibit[?] EGFR.
Aspirin does not appear to inhibit[-?] EGFR.
Aspirin is a potential treatment[?] for migraine.
Aspirin inhibits[] PTGS1, suggesting that it prevents[?] stroke.
Inhibition[] of EGFR by gefitinib may cause[?] rash.
Aspirin may bind[?] EGFR, and warfarin inhibits[] VKORC1.
To determine whether aspirin prevents[?] stroke, we treated[] rats.
The aim of this study was to assess the effect[?] of aspirin on stroke.
Effects[?] of caffeine on asthma.
"""
NO_HEDGING = """
We determined that aspirin inhibits[] PTGS1.
We examined rats and found that aspirin prevents[] stroke.
APOE determines[] cholesterol levels[].
The mechanism by which aspirin inhibits[] PTGS1 is unknown.
In May, aspirin prevented[] stroke.
"""


@pytest.mark.parametrize(
    "case", [line for line in (NEGATION + NO_NEGATION + HEDGING + NO_HEDGING).splitlines() if line]
)
def test_a_cue_reaches_only_its_scope(extractor, case):
    words = {word.text: word for word in extractor.nlp(MARK.sub(r"\1", case))}

    def marks(word):
        return "-" * is_negated(word) + "?" * is_hedged(word) + "x" * is_excluded(word)

    assert MARK.sub(lambda found: f"{found[1]}[{marks(words[found[1]])}]", case) == case
