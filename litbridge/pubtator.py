"""An annotation as PubTator text."""

import re

from litbridge.annotation import Json

# Each becomes one space, so that lines and fields hold together and no offset moves.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def as_pubtator(annotation: Json) -> str:
    """The format has no events and no flags, so a negated relation takes SemMedDB's `NEG_`."""
    key = annotation["id"].removeprefix("PMID:").replace("|", "_")
    title, text = annotation["title"], annotation["text"]
    if not (title and text.startswith(f"{title} ")):
        title = text
    entities = annotation["entities"]
    concepts = {entity["id"]: entity["concept"] for entity in entities}
    mentions = [(key, e["start"], e["end"], e["text"], e["type"], e["concept"]) for e in entities]
    relations = dict.fromkeys(
        (
            key,
            ("NEG_" if relation["negated"] else "") + relation["predicate"],
            concepts[relation["subject"]],
            concepts[relation["object"]],
        )
        for relation in annotation["relations"]
    )
    lines = [(f"{key}|t|{title}",), (f"{key}|a|{text[len(title) + 1 :]}",), *mentions, *relations]
    return "".join("\t".join(_CONTROL.sub(" ", str(f)) for f in line) + "\n" for line in lines)
