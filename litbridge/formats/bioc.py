"""Annotations as one BioC XML collection."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from litbridge.annotation import Json
from litbridge.formats.text import markup_safe

_STANCE = "type", "negated", "hedged", "confidence", "sign", "aspect", "section", "source"


def write(annotations: Iterable[Json]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">'
    yield "<collection><source>litbridge</source><date/><key/>"
    for annotation in annotations:
        indent(document := _document(annotation))
        # A parser would fold a bare CRLF into one character, and so move every later offset.
        yield markup_safe(tostring(document, "unicode")).replace("\r", "&#13;")
    yield "</collection>"


def _document(annotation: Json) -> Element:
    document = Element("document")
    SubElement(document, "id").text = annotation["id"]
    _infons(document, annotation, "title", "year", "layer")
    passage = SubElement(document, "passage")
    SubElement(passage, "offset").text = "0"
    SubElement(passage, "text").text = text = annotation["text"]

    def span(id: str, start: int, end: int, facts: Json, *keys: str) -> None:
        element = SubElement(passage, "annotation", id=id)
        _infons(element, facts, *keys)
        SubElement(element, "location", offset=str(start), length=str(end - start))
        SubElement(element, "text").text = text[start:end]

    def link(id: str, facts: Json, nodes: Iterable[tuple[str, str]]) -> None:
        element = SubElement(passage, "relation", id=id)
        _infons(element, facts, *_STANCE)
        for role, ref in nodes:
            SubElement(element, "node", refid=ref, role=role)

    for entity in annotation["entities"]:
        facts = entity | {"identifier": entity["concept"]}
        keys = "type", "identifier", "name", "negated"
        span(entity["id"], entity["start"], entity["end"], facts, *keys)
    for event in annotation["events"]:
        start, end = event["trigger"]
        span(f"{event['id']}.trigger", start, end, event, "type")
    for number, relation in enumerate(annotation["relations"], 1):
        ends = [("Subject", relation["subject"]), ("Object", relation["object"])]
        link(f"R{number}", relation | {"type": relation["predicate"]}, ends)
    for event in annotation["events"]:
        arguments = [(argument["role"], argument["ref"]) for argument in event["arguments"]]
        link(event["id"], event, [("Trigger", f"{event['id']}.trigger"), *arguments])
    # As in PubTator3, a claim with no place in the text names its ends in infons.
    for number, claim in enumerate(annotation.get("imported", ()), 1):
        roles = {
            role: f"{claim[end]['type']}|{claim[end]['id']}"
            for role, end in (("role1", "subject"), ("role2", "object"))
        }
        facts = claim | roles | {"type": claim["predicate"]}
        _infons(
            SubElement(document, "relation", id=f"I{number}"), facts, *_STANCE, *roles, "sentence"
        )
    return document


def _infons(parent: Element, facts: Json, *keys: str) -> None:
    for key in keys:
        if (value := facts.get(key)) not in (None, ""):
            spelled = str(value).lower() if isinstance(value, bool) else str(value)
            SubElement(parent, "infon", key=key).text = spelled
