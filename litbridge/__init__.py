"""From biomedical text to a knowledge graph and ranked hypotheses."""

from kg.errors import LitbridgeError
from litbridge.annotation import annotate
from litbridge.graph import Graph

__all__ = ["Graph", "LitbridgeError", "annotate"]
