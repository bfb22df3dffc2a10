"""What every write to a workspace needs from the file system."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.errors import LitbridgeError


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def replace_durably(path: Path, content: bytes) -> None:
    """Readers see the old content or the new, never a part. One writer at a time."""
    write_durably(draft := draft_of(path), content)
    draft.replace(path)
    flush_folder(path.parent)


def draft_of(path: Path) -> Path:
    return path.with_name(f".litbridge-{path.stem}.draft")


def flush_folder(path: Path) -> None:
    """Make the names in a folder survive a power cut. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def writing_to(root: Path) -> Iterator[None]:
    """Report a full disk or a missing permission as something that the user can mend."""
    try:
        yield
    except OSError as error:
        raise LitbridgeError(f"Cannot write to {root}: {error.strerror or error}.") from error
