"""The files that the manual's examples take a reader to have."""

import gzip
import json
import shutil
from pathlib import Path

import pandas as pd

from tests.docs.pages import ROOT

PAPER = {"id": "PMID:1", "year": 1999, "title": "A trial.", "abstract": "Aspirin inhibits PTGS1."}
TEXTS = {
    "papers.jsonl": json.dumps(PAPER),
    "pubmed-export.txt": "PMID- 1\nDP  - 1999\nTI  - Aspirin inhibits PTGS1.\n",
    "updates/later.txt": "PMID- 2\nDP  - 2001\nTI  - Imatinib inhibits ABL1.\n",
    "genes.txt": "GPX4\nTP53\nMTOR\n",
    "PREDICATION.csv.gz": "1,1,1,INHIBITS,C0004057,Aspirin,phsu,1,5742,PTGS1,gngm,1,,,\n",
    "SENTENCE.csv.gz": "1,1,ti,1,21,Aspirin inhibits PTGS1.,44,,\n",
    "CITATIONS.csv.gz": "1,0000-0000,1999 Mar,1999-3-15,1999\n",
}
REVIEWS = {"Side effects": ["Sertraline gave me nausea."], "Posted": ["2020-05-01"]}


def write():
    """Into the current folder."""
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    for name, text in TEXTS.items():
        Path(name).parent.mkdir(exist_ok=True)
        content = text.encode()
        Path(name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    pd.DataFrame(REVIEWS).to_excel("reviews.xlsx", index=False)
