"""The baseline: prints the seconds of one bert-base pass over a graph's sentences, on one thread.

The sentences are sorted by length and batched. Only evenly spaced batches are run, and their time
is scaled by word pieces. Loading the model and tokenising are not counted.
"""

import sys
import time

import polars as pl
import torch
from transformers import AutoModel, AutoTokenizer

from kg.workspace import Workspace

MODEL = "google-bert/bert-base-uncased"
BATCH = 16
# One batch in so many is run.
EVERY = 60


def sentences(graph: str) -> list[str]:
    spans = Workspace(graph).snapshot().documents.select("text", "sentences")
    text = pl.col("text").str.slice(pl.col("start"), pl.col("end") - pl.col("start"))
    return spans.explode("sentences").unnest("sentences").select(text).collect()["text"].to_list()


def seconds(texts: list[str]) -> float:
    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    pieces = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
    batches = [pieces[at : at + BATCH] for at in range(0, len(pieces), BATCH)]
    sample = batches[min(EVERY, len(batches)) // 2 :: EVERY]
    inputs = [tokenizer.pad({"input_ids": batch}, return_tensors="pt") for batch in sample]
    with torch.inference_mode():
        model(**inputs[0])  # The first pass pages the weights in.
        start = time.process_time()
        for batch in inputs:
            model(**batch)
    sampled = sum(len(sentence) for batch in sample for sentence in batch)
    return (time.process_time() - start) * sum(map(len, pieces)) / sampled


if __name__ == "__main__":
    print(seconds(sentences(sys.argv[1])))
