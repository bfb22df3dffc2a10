"""The commands that add to the lexicon, look into it, and compile it."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from litbridge import Graph
from ui.cli.options import AsJson, Corpora, GraphFolder
from ui.cli.output import counted, emit, write

vocab = Typer(help="Add vocabularies to a graph, and see how names are linked.")

_SHOWN = 12


@vocab.command()
def add(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files or folders.")],
    type: Annotated[
        str | None, Option(metavar="TYPE", help="The entity type of terms that state none.")
    ] = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Add UMLS, MeSH, OBO, HGNC, gene_info, DrugBank, HMDB, KEGG or an id-name-type table."""
    emit(Graph(graph).add_vocabulary(paths, type=type), as_json, _change)


@vocab.command("list")
def list_(graph: GraphFolder = None, as_json: AsJson = False) -> None:
    """List the vocabularies that were added to the graph."""
    emit(Graph(graph).vocabularies(), as_json, _vocabularies)


@vocab.command()
def remove(
    name: Annotated[str, Argument(metavar="NAME", help="As `vocab list` shows it.")],
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Take an added vocabulary out of the graph."""
    emit(Graph(graph).remove_vocabulary(name), as_json, _change)


@vocab.command()
def lookup(
    term: Annotated[str, Argument(metavar="TERM", help="A name, synonym or CURIE.")],
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Explain how a name is linked, and what else it may stand for."""
    emit(Graph(graph).lookup(term), as_json, _senses)


@vocab.command()
def compile(
    sources: Annotated[
        Path, Argument(metavar="SOURCES", help="The folder that holds the source vocabularies.")
    ],
    out: Annotated[Path, Argument(metavar="OUT", help="The folder to write the lexicon to.")],
    as_json: AsJson = False,
) -> None:
    """Compile the lexicon, and count its concepts by type."""
    from litbridge.lexicon import compile_lexicon
    from ui.cli import views

    emit(compile_lexicon(sources, out), as_json, views.facts)


@vocab.command()
def count(
    data: Corpora,
    out: Annotated[Path, Argument(metavar="OUT", help="The file to write the counts to.")],
    as_json: AsJson = False,
) -> None:
    """Count which concept each name stands for in the training corpora."""
    from litbridge.lexicon.name_counts import count_names
    from ui.cli import views

    emit(count_names(data, out), as_json, views.facts)


def _vocabularies(found: list[dict[str, Any]]) -> None:
    from ui.cli.layout import table

    keys = ("name", "format", "terms", "new", "merged", "untyped")
    headers = ("Vocabulary", "Format", "Terms", "New", "Merged", "Left out, of no type")
    table(headers, ([vocabulary[key] for key in keys] for vocabulary in found))


def _change(change: dict[str, Any]) -> None:
    from ui.cli.layout import paragraph

    if "vocabularies" in change:
        _vocabularies(change["vocabularies"])
    if documents := change["documents"]:
        paragraph(f"To extract again, {counted(len(documents), 'document')}: {_some(documents)}")
        write("`litbridge build --refresh` does that.")
    else:
        write("No document needs extracting again.")


def _senses(found: list[dict[str, Any]]) -> None:
    from ui.cli.layout import paragraph

    for number, concept in enumerate(found):
        if number:
            paragraph()
        paragraph((concept["name"], "bold"), f" {concept['id']} ({concept['type']})")
        paragraph(concept["explanation"], indent=2)
        for key in ("semantic_types", "parents", "xrefs", "synonyms"):
            if concept[key]:
                paragraph((f"{key.replace('_', ' ')}: ", "dim"), _some(concept[key]), indent=2)


def _some(values: list[str]) -> str:
    return "; ".join(values[:_SHOWN]) + "; ..." * (len(values) > _SHOWN)
