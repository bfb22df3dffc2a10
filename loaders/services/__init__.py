"""PubMed and ClinicalTrials.gov: searching, downloading, and keeping a graph up to date."""
