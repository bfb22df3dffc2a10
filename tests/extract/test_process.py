import subprocess
import sys

import pytest

SCRIPT = """
import sys
from extract.process import dedicate
dedicate()
print("spacy" in sys.modules, "torch" in sys.modules)
"""


@pytest.mark.train
def test_a_dedicated_process_has_spacy_without_pytorch():
    ran = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["True", "False"]
