"""Replaces files whole, or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from kg.errors import LitbridgeError
from kg.workspace.disk import writing_to


@contextmanager
def replacing(out: Path) -> Iterator[Callable[[Path], BinaryIO]]:
    """Opens a draft of `out`, or of files in it. They move into place when all are complete."""
    drafts: list[tuple[BinaryIO, Path]] = []
    with writing_to(out), ExitStack() as stack:

        def draft_of(path: Path) -> BinaryIO:
            if path.exists() and not path.is_file():
                raise LitbridgeError(f"Cannot write to {path}: it is not an ordinary file.")
            target = Path(os.path.realpath(path))  # A link stays, and leads to the new file.
            if not target.parent.exists():
                target.parent.mkdir(parents=True)
            folder = stack.enter_context(
                TemporaryDirectory(prefix=".litbridge-", dir=target.parent)
            )
            file = stack.enter_context(Path(folder, "draft").open("wb"))
            drafts.append((file, target))
            return file

        yield draft_of
        for draft, target in drafts:
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            if target.exists():
                shutil.copymode(target, draft.name)
        for draft, target in drafts:
            Path(draft.name).replace(target)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A draft that becomes this folder when it is complete. Nothing is replaced."""
    with writing_to(path):
        if path.exists() and any(path.iterdir()):
            raise LitbridgeError(
                f"Cannot write to {path}: it holds files. Name a new or empty folder."
            )
        path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".litbridge-", dir=path) as draft:
            yield Path(draft)
            for file in list(Path(draft).iterdir()):
                file.rename(path / file.name)
