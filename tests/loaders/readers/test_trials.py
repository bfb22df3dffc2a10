import json

import pytest

from loaders.readers import trials

STUDY = {
    "protocolSection": {
        "identificationModule": {"nctId": "NCT00000001", "briefTitle": "A trial"},
        "statusModule": {
            "overallStatus": "ACTIVE_NOT_RECRUITING",
            "startDateStruct": {"date": "2013-05"},
        },
        "descriptionModule": {"briefSummary": "We test it."},
        "conditionsModule": {"conditions": ["Gout", "Pain"]},
        "designModule": {"phases": ["PHASE1", "PHASE2"]},
        "armsInterventionsModule": {"interventions": [{"name": "Aspirin"}]},
        "eligibilityModule": {"eligibilityCriteria": "Exclusion Criteria: asthma"},
    }
}


TRIAL = {
    "study": json.dumps(STUDY, indent=1),
    "list": json.dumps([STUDY]),
    "pages": json.dumps({"studies": [STUDY]}) + '\n{"studies": []}\n',
    "xml": "<clinical_study><id_info><nct_id>NCT00000001</nct_id></id_info><brief_title>A trial"
    "</brief_title><brief_summary><textblock> We test\n it.</textblock></brief_summary>"
    "<overall_status>Active, not recruiting</overall_status><start_date>May 2013</start_date>"
    "<phase>Phase 1/Phase 2</phase><condition>Gout</condition><condition>Pain</condition>"
    "<intervention><intervention_name>Aspirin</intervention_name></intervention></clinical_study>",
    "csv": "NCT Number,Study Title,Study Status,Brief Summary,Conditions,Interventions,Phases,"
    "Start Date\nNCT00000001,A trial,ACTIVE_NOT_RECRUITING,We test it.,Gout|Pain,DRUG: Aspirin,"
    "PHASE1|PHASE2,2013-05\n",
}


@pytest.mark.parametrize("export", TRIAL)
def test_every_export_of_a_trial_gives_the_same_document(read, export):
    (trial,) = read(TRIAL[export])
    assert (trial.id, trial.layer, trial.year) == ("CLINICALTRIALS:NCT00000001", "trials", 2013)
    assert (trial.phase, trial.status) == ("PHASE1/PHASE2", "ACTIVE_NOT_RECRUITING")
    assert trial.text == "A trial We test it."
    assert (trial.conditions, trial.interventions) == (("Gout", "Pain"), ("Aspirin",))
    assert trial.exclusions == (() if export in ("xml", "csv") else ("asthma",))


def test_a_trial_in_json_lines(read):
    (trial,) = read(
        '{"id": "NCT00000001", "title": "A", "abstract": "B", "phase": "Phase 2", '
        '"conditions": ["Gout"], "interventions": [{"type": "Drug", "name": "Aspirin"}], '
        '"eligibility": "Inclusion Criteria:\\n- gout\\nExclusion Criteria:\\n- asthma"}'
    )
    assert (trial.text, trial.layer, trial.phase) == ("A B", "trials", "PHASE2")
    listed = trial.conditions, trial.interventions, trial.exclusions
    assert listed == (("Gout",), ("Aspirin",), ("asthma",))


@pytest.mark.parametrize(
    "criteria",
    [
        "Inclusion Criteria:\n\n* gout\n\nExclusion Criteria:\n\n* tubal occlusion\n* bad asthma",
        "INCLUSION CRITERIA\r\ngout\r\nKey Exclusion Criteria\r\ntubal occlusion\r\nbad asthma",
        "  Non-inclusion criteria :\n\n    -  tubal occlusion\n\n    -  bad\n       asthma\n",
        "Exclusion: tubal occlusion\nInclusion criteria for B: gout\nExclusion: bad asthma",
    ],
)
def test_exclusion_criteria_however_they_are_headed(criteria):
    assert trials.exclusions(criteria) == ("tubal occlusion", "bad asthma")
