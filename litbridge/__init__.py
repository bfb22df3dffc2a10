"""From biomedical text to a knowledge graph and ranked hypotheses."""
