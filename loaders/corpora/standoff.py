"""BioNLP (`.txt`, `.a1`, `.a2`) and brat (`.txt`, `.ann`) files, in a folder or a tar archive."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from loaders.corpora.labelled import Frame, Labelled, Link, Mark
from loaders.opening import opened

_ANNOTATIONS = (".a1", ".a2", ".ann")


def read_standoff(path: Path) -> Iterator[Labelled]:
    files = dict(_files(path))
    for name in sorted(name for name in files if name.suffix == ".txt"):
        notes = [files[other] for other in map(name.with_suffix, _ANNOTATIONS) if other in files]
        if not notes:
            continue
        record = Labelled(name.stem, files[name].decode())
        for line in b"\n".join(notes).decode().split("\n"):
            if "\t" in line:
                identifier, body, *_ = line.split("\t")
                _add_annotation(record, identifier, *body.split())
        yield record


def _files(path: Path) -> Iterator[tuple[Path, bytes]]:
    if path.is_dir():
        yield from ((file, file.read_bytes()) for file in path.rglob("*") if file.is_file())
        return
    with opened(path) as packed, tarfile.open(fileobj=packed.stream, mode="r|") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                yield Path(member.name), file.read()


def _add_annotation(record: Labelled, identifier: str, label: str, *fields: str) -> None:
    match identifier[0]:
        case "T":
            # A discontinuous span is taken whole.
            offsets = re.findall(r"\d+", " ".join(fields))
            record.marks[identifier] = Mark(int(offsets[0]), int(offsets[-1]), label)
        case "R":
            subject, object_ = (field.partition(":")[2] for field in fields)
            record.links.append(Link(subject, label, object_))
        case "E":
            roles = (field.partition(":") for field in fields)
            arguments = tuple((role.rstrip("0123456789"), ref) for role, _, ref in roles)
            record.frames[identifier] = Frame(label.partition(":")[2], arguments)
        case "A" | "M":
            record.attributes.add((label, fields[0]))
        case "*":
            record.equivalents.append(set(fields))
