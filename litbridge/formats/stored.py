"""A stored graph's documents as annotated text: BioC, PubTator and brat."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any

from kg.export.annotations import annotations
from kg.export.files import new_folder, replacing
from kg.export.selection import Selection
from litbridge.annotation import Json
from litbridge.formats import WRITERS, brat


def write_file(format: str, selection: Selection, out: Path) -> dict[str, Any]:
    counts = Counter(documents=0, claims=0)

    def counted() -> Iterator[Json]:
        for annotation in annotations(selection):
            counts.update(documents=1, claims=len(annotation["relations"] + annotation["imported"]))
            yield annotation

    with replacing(out) as draft_of:
        draft_of(out).writelines(f"{piece}\n".encode() for piece in WRITERS[format](counted()))
    return {"files": [str(out)], **counts}


def write_brat(selection: Selection, out: Path) -> dict[str, Any]:
    """A .txt and an .ann for each document. People edit these, so none is ever replaced."""
    counts = Counter(documents=0, claims=0)
    types: dict[str, set[str]] = defaultdict(set)
    with new_folder(out) as folder:
        for annotation in annotations(selection):
            name = _file_name(annotation["id"])
            standoff = "".join(f"{piece}\n" for piece in brat.write([annotation]))
            (folder / f"{name}.txt").write_bytes(annotation["text"].encode())
            (folder / f"{name}.ann").write_bytes(standoff.encode())
            counts.update(documents=1, claims=len(annotation["relations"]))
            if annotation["imported"]:
                counts.update(left_out=len(annotation["imported"]))
            brat.note_types(annotation, types)
        (folder / "annotation.conf").write_bytes(brat.configuration(types).encode())
    return {"files": [str(out)], **counts}


def _file_name(id: str) -> str:
    """Safe on any system, and different for each id even where letter case does not count."""
    if re.fullmatch(r"PMID:\d{1,12}", id):
        return id.replace(":", "-")
    readable = re.sub(r"[^A-Za-z0-9]+", "-", id).strip("-")[:60]
    return f"{readable}_{blake2b(id.encode(), digest_size=6).hexdigest()}"
