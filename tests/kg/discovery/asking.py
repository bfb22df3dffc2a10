"""Short ways to write a few papers, ask about them and read the answer."""

import random

from litbridge import Graph
from tests.kg.ask.papers import graph as written
from tests.kg.ask.papers import paper


def graph(path, *papers):
    written(path, *papers)
    return Graph(path)


def papers(*texts, **fields):
    return [paper(str(number), text, **fields) for number, text in enumerate(texts)]


def targets(rows):
    return [row["concept"]["name"] for row in rows]


def bridges(rows):
    return [" ".join(concept["name"] for concept in row["path"][1:-1]) for row in rows]


def quoted(step, side="evidence"):
    return [(item["document"], item["sentence"]) for item in step[side]]


def random_papers(count=120):
    """Four overlapping topics."""
    chance = random.Random(0)
    for number in range(count):
        x, y, z = chance.sample(range(number % 4 * 12, number % 4 * 12 + 24), 3)
        verb = chance.choice(["and", "<INHIBITS>", "<STIMULATES>", "<!CAUSES>"])
        year = chance.choice([1990, 1995, 2000, 2005, None])
        yield paper(str(number), f"[G{x}] {verb} [G{y}].", f"Also [G{z}].", year=year)
