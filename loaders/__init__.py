"""Readers of input formats, and the run that feeds their documents to a workspace."""
