"""A reader for each format of documents. `signatures` tells the formats apart."""
