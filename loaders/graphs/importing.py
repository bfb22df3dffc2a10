"""The run that imports other graphs: read everything, then store it a batch at a time."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypedDict

import polars as pl

from kg.errors import LitbridgeError
from kg.workspace import Workspace
from kg.workspace.disk import writing_to
from kg.workspace.imported import Imported
from kg.workspace.tables import CLAIMS
from loaders.graphs import pubtator3, semmeddb, semrep
from loaders.graphs.spool import COLUMNS, Spool
from loaders.graphs.statements import Item
from loaders.opening import NoReader, opened, read_each
from loaders.readers.signatures import Format, recognise
from loaders.records import Skipped

CLAIMS_IN_SHARD = 100_000
_REPORT_EVERY = 5000
_TYPES: dict[str, Any] = {
    **CLAIMS,
    "negated": pl.Int8,
    "hedged": pl.Int8,
    "year": pl.Int32,
    "title": pl.String,
}


class Summary(TypedDict):
    """The files' `claims`, of which `added` are new. `skipped` counts rows by their reason."""

    claims: int
    added: int
    documents: int
    sources: list[str]
    skipped: list[dict[str, Any]]


def import_graphs(
    paths: Iterable[Path],
    workspace: Workspace,
    progress: Callable[[str, int], None] | None = None,
) -> Summary:
    """Nothing changes until every file has been read. `progress` gets a stage and a count."""
    items, report = read_each(paths, _read_file), progress or (lambda *_: None)
    summary = Summary(claims=0, added=0, documents=0, sources=[], skipped=[])
    with (
        workspace.writer() as writer,
        writing_to(workspace.path),
        TemporaryDirectory(prefix=".import-", dir=workspace.path) as folder,
    ):
        lexicon = workspace.snapshot().lexicon
        try:
            with closing(Spool(Path(folder, "spool"), lexicon)) as spool:
                summary["skipped"] = _fill(spool, items, report)
                for batch in spool.batches(CLAIMS_IN_SHARD):
                    source, rows = batch[0][0], _imported(batch, spool)
                    summary["added"] += writer.add_imported(source, rows, lexicon.version)
                    summary["claims"] += len(batch)
                    summary["documents"] += len(rows.documents)
                    summary["sources"] = sorted({*summary["sources"], source})
                    report("storing", summary["claims"])
        except sqlite3.OperationalError as error:  # As when the disk is full.
            raise OSError(error) from error
    if not summary["claims"]:
        why = "SemMedDB's SENTENCE and CITATIONS go in one command with its PREDICATION"
        if summary["skipped"]:
            why = "{source} {reason}".format(**summary["skipped"][0])
        raise LitbridgeError(f"These files hold no claim to import: {why}.")
    return summary


def _fill(
    spool: Spool, items: Iterable[Item], report: Callable[[str, int], None]
) -> list[dict[str, Any]]:
    """Returns the first row that was skipped for each reason, with the count of all such."""
    first: dict[str, Skipped] = {}
    counts: Counter[str] = Counter()
    for done, item in enumerate(items):
        if isinstance(item, Skipped):
            first.setdefault(item.reason, item)
            counts[item.reason] += 1
        else:
            spool.add(item)
        if done % _REPORT_EVERY == 0:
            report("reading", done)
    return [{**first[reason]._asdict(), "count": count} for reason, count in counts.most_common()]


def _imported(batch: list[tuple[Any, ...]], spool: Spool) -> Imported:
    rows = pl.DataFrame(batch, {name: _TYPES[name] for name in COLUMNS}, orient="row")
    rows = rows.with_columns(pl.col("sentence", "title").fill_null(""))
    ends = pl.concat([rows["subject"], rows["object"]]).unique()
    return Imported(
        rows.select("year", "title", id="document").unique("id"),
        rows.drop("year", "title"),
        [spool.concepts[id] for id in ends],
    )


def _read_file(path: Path, _named: bool) -> Iterator[Item]:
    with opened(path) as file:
        format, head = recognise(file.head), file.head.replace("\r", "\n")
        if file.is_empty:
            yield Skipped(file.name, "is empty")
        elif format == Format.BIOC_JSON:
            yield from pubtator3.read_json(file.json_values(), file.name)
        elif format == Format.BIOC_XML:
            yield from pubtator3.read_xml(file.stream, file.name)
        elif format == Format.PUBTATOR or pubtator3.TABLE.search(head):
            yield from pubtator3.read_lines(file.lines(), file.name)
        elif rows := semmeddb.read(file.lines(), file.head, file.name):
            yield from rows
        elif semrep.SIGNATURE.search(head):
            yield from semrep.read(file.lines(), file.name)
        else:
            raise NoReader(
                file.name,
                "not SemMedDB's CSV, SemRep's output or PubTator3's relations",
                "For documents, use `litbridge build`.",
            )
