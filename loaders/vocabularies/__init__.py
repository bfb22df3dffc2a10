"""Vocabularies that users add to a graph. A reader yields each term as a `Concept`."""
