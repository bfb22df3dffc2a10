"""An annotation as PubTator text."""

from litbridge.annotation import Json
from litbridge.formats.text import label, line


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
        [
            *(
                (key, label(r), concepts[r["subject"]], concepts[r["object"]])
                for r in annotation["relations"]
            ),
            *(
                (key, label(c), c["subject"]["id"], c["object"]["id"])
                for c in annotation.get("imported", ())
            ),
        ]
    )
    lines = [(f"{key}|t|{title}",), (f"{key}|a|{text[len(title) + 1 :]}",), *mentions, *relations]
    return "".join(f"{line(*fields)}\n" for fields in lines)
