"""Each abstract's set of short and long forms, against Ab3P's."""

from itertools import groupby
from operator import itemgetter

from extract.abbreviations import find_abbreviations
from litbridge.evaluation.harness import Harness, Tallies


def ab3p(harness: Harness, tallies: Tallies) -> None:
    rows = (row for row in harness.rows("entities/ab3p") if harness.halves(row["doc_id"]))
    for own in harness.each(list(own) for _, own in groupby(rows, itemgetter("doc_id"))):
        number, text = own[0]["doc_id"], own[0]["text"]
        gold = {(row["short_form"], row["long_form"]) for row in own if row["short_form"]}
        found = {tuple(text[start:end] for start, end in pair) for pair in find_abbreviations(text)}
        for half in harness.halves(number):
            tallies[f"pairs, {half}"].add(found, gold)
