"""Annotations as one HTML page, which runs no script and fetches nothing."""

import html
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import pairwise

from litbridge.annotation import Json
from litbridge.formats.text import markup_safe

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>litbridge annotations</title>
<style>
{}</style></head><body>"""


def write(annotations: Iterable[Json]) -> Iterator[str]:
    yield _HEAD.format((files(__package__) / "page.css").read_text("utf-8"))
    yield from map(_article, annotations)
    yield "</body></html>"


def _article(annotation: Json) -> str:
    """The text, broken after each sentence that states something to show what it states."""
    text = annotation["text"]
    items = {item["id"]: item for item in (*annotation["entities"], *annotation["events"])}
    breaks = [start for start, _ in annotation["sentences"][1:]] + [len(text)]
    findings: dict[int, list[str]] = defaultdict(list)

    def note(place: int, finding: str) -> None:
        findings[breaks[bisect_right(breaks, place)]].append(f"<li>{finding}</li>")

    for relation in annotation["relations"]:
        subject, object = items[relation["subject"]], items[relation["object"]]
        verb = _verb(relation["predicate"], relation)
        note(subject["start"], f"{_entity(subject)} {verb} {_entity(object)}{_score(relation)}")
    inner = {argument["ref"] for event in annotation["events"] for argument in event["arguments"]}
    for event in annotation["events"]:
        if event["id"] not in inner:
            note(event["trigger"][0], _event(event, items, text))

    body = ""
    for start, end, covering in pieces(annotation, findings):
        body += _mark(text[start:end], covering) if covering else _escape(text[start:end])
        if end in findings:
            body += f'</p>\n<ul class="findings">{"".join(findings[end])}</ul>\n<p>'
    title = "" if text.startswith(annotation["title"]) else annotation["title"]
    heading = " · ".join(
        str(fact) for fact in (annotation["id"], annotation["year"], title) if fact
    )
    types = sorted({entity["type"] for entity in annotation["entities"]})
    legend = " ".join(f'<mark class="{t}">{t.replace("_", " ")}</mark>' for t in types)
    return (
        f'<article><h2>{_escape(heading)}</h2>\n<div class="legend">{legend}</div>\n'
        f"<p>{body}</p></article>"
    )


def pieces(annotation: Json, breaks: Iterable[int] = ()) -> Iterator[tuple[int, int, list[Json]]]:
    """The text's spans between `breaks` and the ends of entities, which overlap as tags cannot.

    Each comes with the entities that cover it, shortest first.
    """
    text = annotation["text"]
    starting = defaultdict(list)
    for entity in annotation["entities"]:
        starting[entity["start"]].append(entity)
    cuts = {0, len(text), *breaks, *starting, *(e["end"] for e in annotation["entities"])}
    covering: list[Json] = []
    for start, end in pairwise(sorted(cuts)):
        covering = [entity for entity in (*covering, *starting[start]) if entity["end"] > start]
        yield start, end, sorted(covering, key=lambda entity: entity["end"] - entity["start"])


def _mark(text: str, entities: list[Json]) -> str:
    """The shortest entity gives the colour, and the tooltip names them all."""
    shortest = entities[0]
    style = shortest["type"] + (" denied" if shortest["negated"] else "")
    tooltip = "\n".join(
        f"{e['name']} ({e['type']}, {e['concept']}{', denied' if e['negated'] else ''})"
        for e in entities
    )
    return f'<mark class="{style}" title="{_escape(tooltip)}">{_escape(text)}</mark>'


def _entity(entity: Json) -> str:
    return _mark(entity["text"], [entity])


def _event(event: Json, items: dict[str, Json], text: str) -> str:
    def filler(item: Json) -> str:
        return _event(item, items, text) if "trigger" in item else _entity(item)

    arguments = "".join(
        f"<li><small>{argument['role']}</small> {filler(items[argument['ref']])}</li>"
        for argument in event["arguments"]
    )
    trigger = _escape(text[slice(*event["trigger"])])
    return f"{_verb(event['type'], event)} <q>{trigger}</q>{_score(event)}<ul>{arguments}</ul>"


def _verb(name: str, statement: Json) -> str:
    flags = "".join(f"<em>{flag}</em> " for flag in ("negated", "hedged") if statement[flag])
    return f"{flags}<b>{name}</b>"


def _score(statement: Json) -> str:
    return f' <small title="confidence">{statement["confidence"]:.2f}</small>'


def _escape(text: str) -> str:
    return html.escape(markup_safe(text))
