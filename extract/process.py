"""Settings that speed extraction up, but that a library may not impose on its caller's process."""

import gc
import sys
from importlib import import_module


def dedicate() -> None:
    """Call this first in a process that is there to extract."""
    # Extraction leaves few cycles, so the collector's frequent passes would find little.
    gc.set_threshold(50_000)
    if "torch" not in sys.modules:
        # spaCy imports PyTorch wherever it is installed, which costs seconds and 350 MB.
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("spacy")
        finally:
            del sys.modules["torch"]
