"""SemRep's output, full-fielded or default. A sentence comes before its relations."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from kg import schema
from loaders.graphs.statements import End, Item, Paper, Sentence, Statement, predicate_of, umls_ends
from loaders.papers import pubmed_id
from loaders.records import NOT_UTF8, Skipped, is_utf8, one_line, text_id

SOURCE = "semrep"
SIGNATURE = re.compile(
    r"^(SE\|.*\|(text|entity|relation)\||\S+\.(ti|ab|tx)\.\d+[\s|])", re.MULTILINE
)

# Both give an id, a sentence's part and number, and then what the line holds.
_FULL = re.compile(r"SE\|([^|]*)\|[^|]*\|(\w*)\|(\d+)\|(text|relation)\|(?:\d+\|\d+\|)?(.*)")
_DEFAULT = re.compile(r"(\S+?)\.(ti|ab|tx)\.(\d+)(?:\|(relation)\||\s)(.*)")


def read(lines: Iterable[str], name: str) -> Iterator[Item]:
    sentence = ""
    for number, line in enumerate(lines, 1):
        line, where = line.strip("\r\n"), f"{name}, line {number}"
        if not (match := _FULL.match(line) or _DEFAULT.match(line)):
            continue
        if not is_utf8(line):
            yield Skipped(where, NOT_UTF8)
            continue
        own_id, part, count, kind, content = match.groups()
        if kind != "relation":
            sentence = one_line(content)
        # Plain text has the id 00000000, and nothing tells where one text ends and the next begins.
        named = own_id.strip("0")
        document = (pubmed_id(own_id) or own_id) if named else text_id(sentence)
        place = f"{part}.{count}" if named else ""
        if kind == "relation":
            yield from _statements(content.split("|"), document, place, where)
        else:
            yield Sentence(SOURCE, document, place, sentence)
            if place == "ti.1":
                yield Paper(document, title=sentence)


def _statements(fields: list[str], document: str, place: str, where: str) -> Iterator[Item]:
    if len(fields) not in (13, 33):
        yield Skipped(where, "is a relation with the wrong number of fields")
        return
    full = len(fields) == 33
    cue = fields[14 if full else 6]
    subjects, objects = _ends(fields[:6]), _ends(fields[20:26] if full else fields[7:])
    if not (known := predicate_of(cue)):
        yield Skipped(where, f"has the unknown predicate {cue!r:.40}")
    elif not (subjects and objects):
        yield Skipped(where, "has a damaged CUI")
    else:
        predicate, negated = known[0], known[1] or (full and fields[15] == "negation")
        stance = cue, schema.sign(predicate), negated
        for subject, object in product(subjects, objects):
            yield Statement(SOURCE, document, place, subject, predicate, object, *stance)


def _ends(fields: list[str]) -> list[End]:
    cui, name, _, semantic_type, genes, symbols = fields
    ids, names = genes.split(","), symbols.split(",")
    return list(umls_ends([cui, *ids] if cui else ids, [name] if cui else names, semantic_type))
