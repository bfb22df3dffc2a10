"""Times `litbridge build` on one core beside one bert-base pass over the same abstracts.

pip install ".[train]" transformers
python bench/speed.py PAPERS.jsonl [ABSTRACTS]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer
from xopen import xopen

from extract.sentences import find_sentences
from extract.tokens import find_words

BERT = "google-bert/bert-base-uncased"
# The baseline is slow, so it reads only the first of the abstracts.
BERT_ABSTRACTS = 40


def build_rate(records):
    with tempfile.TemporaryDirectory() as folder:
        papers = Path(folder, "papers.jsonl")
        papers.write_text("".join(json.dumps(record) + "\n" for record in records))
        command = ["build", papers, "--graph", Path(folder, "graph"), "--workers", "1"]
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "ui.cli", *command], check=True, capture_output=True)
        return len(records) / (time.perf_counter() - start)


def bert_rate(records):
    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT)
    sentences = []
    for text in (f"{record['title']} {record['abstract']}" for record in records):
        words = find_words(text)
        sentences += [
            text[words[s[0]].start : words[s[-1]].end] for s in find_sentences(text, words)
        ]
    sentences.sort(key=len)
    start = time.perf_counter()
    with torch.inference_mode():
        for at in range(0, len(sentences), 16):
            batch = sentences[at : at + 16]
            model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))
    return len(records) / (time.perf_counter() - start)


def main(path, count="500"):
    with xopen(path) as lines:
        records = [record for record in map(json.loads, lines) if record.get("abstract")]
    records = random.Random(0).sample(records, int(count))
    ours, theirs = build_rate(records), bert_rate(records[:BERT_ABSTRACTS])
    print(f"build {ours:.1f}, bert-base {theirs:.2f} abstracts a second: {ours / theirs:.1f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
