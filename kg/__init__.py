"""The knowledge graph: records, vocabulary, workspace, stores, search and discovery."""
