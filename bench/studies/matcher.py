"""Times the paths of patterns.toml under spaCy's DependencyMatcher and under our own walk.

    python bench/studies/matcher.py PAPERS.jsonl 100

The matcher gets the easier job: only the steps up and down, from nouns and verbs alone, with no
guards, no order of preference and no slot inside a slot.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc
from xopen import xopen

from extract.grammar.constructions import constructions_of
from extract.grammar.frames import frames_of
from extract.grammar.paths import steps
from extract.pipeline import Extractor
from extract.tables import Table, load


def compiled(path: str, tags: list[str]) -> list[dict[str, Any]]:
    nodes: list[dict[str, Any]] = [{"RIGHT_ID": "0", "RIGHT_ATTRS": {"POS": one_of(tags)}}]
    for step in steps(path):
        if step.direction in ("<", ">") and not step.guard:
            attributes = {"LOWER": one_of(sorted(step.words))} if step.words else {}
            # The label belongs to the lower of the two words.
            lower = attributes if step.direction == ">" else nodes[-1]["RIGHT_ATTRS"]
            lower["DEP"] = one_of(list(step.labels))
            link = {"LEFT_ID": nodes[-1]["RIGHT_ID"], "REL_OP": step.direction}
            nodes.append({**link, "RIGHT_ID": str(len(nodes)), "RIGHT_ATTRS": attributes})
    return nodes


def one_of(values: list[str]) -> str | dict[str, list[str]]:
    return values[0] if len(values) == 1 else {"IN": values}


def patterns() -> Iterator[list[dict[str, Any]]]:
    table: Table = load("grammar/patterns")
    for construction in table["constructions"].values():
        yield from (compiled(path, ["NOUN"]) for path in construction["paths"])
    for routes in table["slots"].values():
        yield from (compiled(path, ["VERB"]) for paths in routes.values() for path in paths)


def walked(doc: Doc) -> None:
    for word in doc:
        list(frames_of(word))
        list(constructions_of(word) if word.pos_ == "NOUN" else ())


def timed(name: str, job: Callable[[Any], Any], items: list[Any]) -> list[Any]:
    start = time.process_time()
    results = [job(item) for item in items]
    print(f"{name}: {(time.process_time() - start) * 1000 / len(items):.1f} ms an abstract")
    return results


def main(papers: str, count: str) -> None:
    with xopen(papers, encoding="utf-8") as lines:
        abstracts = filter(None, (json.loads(line)["abstract"] for line in lines))
        texts = list(islice(abstracts, int(count)))
    nlp = Extractor().nlp
    docs = timed("whole extraction", nlp, texts)
    matcher = DependencyMatcher(nlp.vocab)
    matcher.add("paths", [pattern for pattern in patterns() if len(pattern) > 1])
    timed("DependencyMatcher", matcher, docs)
    timed("walking", walked, docs)


if __name__ == "__main__":
    main(*sys.argv[1:])
