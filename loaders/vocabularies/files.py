"""Which vocabulary a file holds, told from how it begins."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import cast
from zipfile import ZipFile

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary.adding import Source
from kg.vocabulary.catalogue import UMLS
from loaders.opening import NoReader, Opened, opened, read_each
from loaders.readers import delimited, workbook
from loaders.readers.delimited import MOST_ROWS_ABOVE
from loaders.vocabularies import genes, mesh, obo, substances, tables, umls

Reader = Callable[[Opened], Iterable[Concept]]

_ADVICE = (
    "litbridge reads UMLS (MRCONSO and MRSTY), MeSH, OBO, HGNC, gene_info, DrugBank's vocabulary, "
    "HMDB, KEGG lists, and a table with the columns id, name and type."
)
_MRCONSO = re.compile(r"C\w\d+\|[A-Z]{3}\|(?:[^|\n]*\|){15}")
_MRSTY = re.compile(r"C\w\d+\|T\d{3}\|")
_GENE_INFO = re.compile(r'"?#(Format: )?tax_id\s+GeneID|\d+\t\d+\t(?:[^\t\n]*\t){11}')
_ZIP = "PK\x03\x04"
_SIGNATURES: tuple[tuple[str, str, Reader], ...] = (
    (r"(?=<).*?<DescriptorRecord[ >]", "MeSH", lambda file: mesh.read_descriptors(file.stream)),
    (r"(?=<).*?<SupplementalRecord[ >]", "MeSH", lambda file: mesh.read_supplement(file.stream)),
    (r"\*NEWRECORD\s+RECTYPE = D", "MeSH", lambda file: mesh.read_ascii(file.lines())),
    (r"(?=<).*?<metabolite[^>]*>\s*<version", "HMDB", lambda f: substances.read_hmdb(f.stream)),
    (r"(?=<).*?<hmdb[^>]*>\s*<metabolite", "HMDB", lambda file: substances.read_hmdb(file.stream)),
    (r'\{.*?"graphs"\s*:', "OBO", lambda file: obo.read_json(file.json_values())),
    (r"format-version:|(.*?[\r\n])?\[Term]", "OBO", lambda file: obo.read_text(file.lines())),
    (substances.KEGG_ROW.pattern, "KEGG", lambda file: substances.read_kegg(file.lines())),
)


def sources(paths: Iterable[Path]) -> list[Source]:
    """The vocabularies in these files and folders. Their terms are read on demand."""
    paths = list(paths)
    files = [path for path in read_each(paths, lambda path, _: [path]) if isinstance(path, Path)]
    found: dict[Path, Source] = {}
    for path in files:
        if not path.is_file():
            raise LitbridgeError(f"Cannot read {path}: a vocabulary must be a file, not a pipe.")
        if source := _source(path, files):
            found[source.path.resolve()] = source
        elif path in paths:
            raise NoReader(str(path), "no vocabulary that litbridge knows", _ADVICE)
    if not found:
        raise LitbridgeError(f"Found no vocabulary. {_ADVICE}")
    return list(found.values())


def _source(path: Path, given: list[Path]) -> Source | None:
    def source(format_: str, read: Reader) -> Source:
        return Source(path, format_, _terms(path, read))

    head = _head(path)
    if _MRCONSO.match(head):
        return _umls(path, _partner(path, given, "MRSTY", _MRSTY))
    if _MRSTY.match(head):
        return _umls(_partner(path, given, "MRCONSO", _MRCONSO), path)
    if _GENE_INFO.match(head):
        return Source(path, "gene_info", _gene_info(path))
    if head.startswith(_ZIP):
        return _sheet(path)
    for signature, format_, read in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return source(format_, read)
    with _unpacked(path) as file:
        table = tables.delimited_layout(file.head)
    if not table:
        return None
    layout, delimiter = table

    def read_table(file: Opened) -> Iterator[Concept]:
        rows = (row for _, row in delimited.rows(file.lines(), delimiter))
        return tables.read(rows, layout, _stem(path))

    return source(layout.format, read_table)


def _sheet(path: Path) -> Source | None:
    """A workbook's first sheet that is a vocabulary."""
    with opened(path) as file:
        if not workbook.is_workbook(path):
            return None
        sheets = workbook.sheets(file.whole_bytes())
        layouts = ((n, tables.layout(list(islice(rows, MOST_ROWS_ABOVE)))) for n, rows in sheets)
        name, layout = next((found for found in layouts if found[1]), ("", None))
    if not layout:
        return None

    def read(file: Opened) -> Iterator[Concept]:
        return tables.read(dict(workbook.sheets(file.whole_bytes()))[name], layout, _stem(path))

    return Source(path, layout.format, _terms(path, read))


def _umls(names: Path, types: Path) -> Source:
    def read(file: Opened) -> Iterator[Concept]:
        with _unpacked(types) as mrsty:
            return umls.read(file.lines(), umls.read_types(mrsty.lines()))

    return Source(names, UMLS, _terms(names, read))


def _partner(path: Path, given: list[Path], name: str, signature: re.Pattern[str]) -> Path:
    """UMLS's other file: among those given, or else beside this one."""
    beside = sorted(other for other in path.parent.iterdir() if name in other.name.upper())
    for other in (*sorted(given, key=lambda other: other.parent != path.parent), *beside):
        if other.is_file() and signature.match(_head(other)):
            return other
    raise LitbridgeError(f"{path} is half of UMLS. Add it together with {name}.RRF.")


def _gene_info(path: Path) -> Iterator[Concept]:
    """Of a file for all species, with its tens of millions of genes, the human ones."""
    with _unpacked(path) as file:
        only_human = genes.has_human(file.lines())
    yield from _terms(path, lambda file: genes.read_gene_info(file.lines(), only_human=only_human))


def _terms(path: Path, read: Reader) -> Iterator[Concept]:
    with _unpacked(path) as file:
        yield from read(file)


def _head(path: Path) -> str:
    with _unpacked(path) as file:
        return file.head.lstrip()


def _stem(path: Path) -> str:
    return path.name.partition(".")[0] or "table"


@contextmanager
def _unpacked(path: Path) -> Iterator[Opened]:
    """The file, or the one file in it: HMDB and DrugBank are downloaded as zip archives."""
    with opened(path) as file:
        if not file.head.startswith(_ZIP):
            yield file
            return
        with ZipFile(path) as archive:
            members = [m for m in archive.namelist() if not re.search("^__MACOSX/|/$", m)]
            if len(members) != 1:
                yield file
                return
            with archive.open(members[0]) as member:
                yield Opened(file.name, "", io.BufferedReader(cast(io.RawIOBase, member)))
