"""Other tools' graphs as claims: a reader for each, and the run that links and stores them."""
