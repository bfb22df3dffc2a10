"""Annotations as one brat standoff file, for the documents' texts with a newline after each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from litbridge.annotation import Json
from litbridge.formats.text import label, line

# brat wants a span that crosses lines in one fragment for each.
_FRAGMENT = re.compile(r"[^\r\n]+")
_ATTRIBUTES = {"negated": "Negation", "hedged": "Speculation"}


def write(annotations: Iterable[Json]) -> Iterator[str]:
    offset = 0
    used: Counter[str] = Counter()
    for annotation in annotations:
        if lines := list(_lines(annotation, offset, used)):
            yield "\n".join(lines)
        offset += len(annotation["text"]) + 1


def note_types(annotation: Json, types: dict[str, set[str]]) -> None:
    """Gather the names that an annotation uses, for `configuration`."""
    types["entities"].update(entity["type"] for entity in annotation["entities"])
    types["relations"].update(map(label, annotation["relations"]))
    for event in annotation["events"]:
        types["events"].add(event["type"])
        types["roles"].update(argument["role"] for argument in event["arguments"])


def configuration(types: dict[str, set[str]]) -> str:
    """An annotation.conf, without which brat reports every type as an error."""
    roles = ", ".join(f"{role}*:<ANY>" for role in sorted(types["roles"]))
    lines = [
        "[entities]",
        *sorted(types["entities"]),
        "[relations]",
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        *(f"{name}\tArg1:<ENTITY>, Arg2:<ENTITY>" for name in sorted(types["relations"])),
        "[events]",
        *(f"{name}\t{roles}" for name in sorted(types["events"])),
        "[attributes]",
        *(f"{name}\tArg:<ANY>" for name in _ATTRIBUTES.values()),
        "Aspect\tArg:<ANY>, Value:activity|amount",
    ]
    return "".join(f"{entry}\n" for entry in lines)


def _lines(annotation: Json, offset: int, used: Counter[str]) -> Iterator[str]:
    text, entities, events = annotation["text"], annotation["entities"], annotation["events"]

    def new(kind: str) -> str:
        used[kind] += 1
        return f"{kind}{used[kind]}"

    def span(id: str, type: str, start: int, end: int) -> str:
        parts = [part.span() for part in _FRAGMENT.finditer(text, start, end)] or [(start, end)]
        places = ";".join(f"{offset + a} {offset + b}" for a, b in parts)
        return line(id, f"{type} {places}", " ".join(text[a:b] for a, b in parts))

    def remarks(id: str, item: Json) -> Iterator[str]:
        for flag, attribute in _ATTRIBUTES.items():
            if item.get(flag):
                yield line(new("A"), f"{attribute} {id}")
        if item.get("aspect"):
            yield line(new("A"), f"Aspect {id} {item['aspect']}")
        yield line(new("#"), f"AnnotatorNotes {id}", annotation["id"])

    ids = {e["id"]: new("T") for e in entities} | {e["id"]: new("E") for e in events}
    for entity in entities:
        id, concept = ids[entity["id"]], re.sub(r"\s", "_", entity["concept"])
        yield span(id, entity["type"], entity["start"], entity["end"])
        yield line(new("N"), f"Reference {id} {concept}", entity["name"])
        yield from remarks(id, entity)
    triggers: dict[tuple[str, int, int], str] = {}
    for event in events:
        if (trigger := (event["type"], *event["trigger"])) not in triggers:
            triggers[trigger] = new("T")
            yield span(triggers[trigger], *trigger)
        arguments = [f"{role}:{ids[ref]}" for role, ref in _numbered(event["arguments"])]
        yield line(ids[event["id"]], " ".join([f"{event['type']}:{triggers[trigger]}", *arguments]))
        yield from remarks(ids[event["id"]], event)
    for relation in annotation["relations"]:
        # Readers tend to overlook a relation's attributes, so its type also says that it is denied.
        id, type = new("R"), label(relation)
        yield line(id, f"{type} Arg1:{ids[relation['subject']]} Arg2:{ids[relation['object']]}")
        yield from remarks(id, relation)


def _numbered(arguments: Iterable[Json]) -> Iterator[tuple[str, str]]:
    """A role that is filled again is `Theme2`."""
    seen: Counter[str] = Counter()
    for argument in arguments:
        seen[role := argument["role"]] += 1
        yield f"{role}{seen[role] if seen[role] > 1 else ''}", argument["ref"]
