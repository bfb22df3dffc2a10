"""HTML from the templates, which escape every value.

Text from documents or users must go through here: Streamlit's own text elements read Markdown.
"""

import json
import logging
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from kg.errors import LitbridgeError
from litbridge.formats.page import pieces
from ui.explorer import palette

_TEMPLATES = Path(__file__).with_name("templates")
_SOURCES = {
    re.compile(r"PMID:(\d+)"): "https://pubmed.ncbi.nlm.nih.gov/{}/",
    re.compile(r"(?:CLINICALTRIALS:)?(NCT\d{8})"): "https://clinicaltrials.gov/study/{}",
}


def render(template: str, macro: str, *args: Any, live: bool = True, **kwargs: Any) -> str:
    """A macro of a template. A page that is not `live` has nothing to click but its links."""
    module = _environment(live).get_template(f"{template}.html").module
    return str(getattr(module, macro)(*args, **kwargs))


@cache
def stylesheet(*names: str) -> str:
    return "\n".join((_TEMPLATES / f"{name}.css").read_text("utf-8") for name in names)


def note(text: str) -> None:
    st.html(render("notices", "note", text))


def notice(text: str) -> None:
    st.html(render("notices", "notice", text))


def problem(text: str) -> None:
    st.html(render("notices", "notice", text, "alert"))


@contextmanager
def guarded() -> Iterator[None]:
    """Show a failure as one line."""
    try:
        yield
    except Exception as error:
        problem(explained(error))


def explained(error: Exception) -> str:
    if isinstance(error, LitbridgeError):
        return str(error)
    logging.getLogger("litbridge").error("The explorer failed", exc_info=error)
    return "That failed. Reload the page; the terminal that serves it has the details."


def words(name: str) -> str:
    """A predicate or type as it reads in a sentence."""
    return "is a" if name == "ISA" else name.lower().replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def score(value: float) -> str:
    return "< 0.0001" if 0 < value < 0.0001 else f"{value:.3g}" if value < 100 else f"{value:,.0f}"


def source(document: str) -> str | None:
    """Where the document is published, if its id says."""
    matches = ((pattern.fullmatch(document), address) for pattern, address in _SOURCES.items())
    return next((address.format(match[1]) for match, address in matches if match), None)


def _split(sentence: str, spellings: Mapping[str, str], concepts: Container[str]) -> list[str]:
    """The sentence in pieces, of which every second is a name of one of the concepts."""
    names = [name for name, concept in spellings.items() if concept in concepts]
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.split(rf"(?<!\w)({longest_first})(?!\w)", sentence) if names else [sentence]


def _act(name: str, /, **arguments: Any) -> Markup:
    """The attribute that makes an element perform one of `actions` when it is clicked."""
    return Markup('data-action="{}"').format(json.dumps({"name": name, "arguments": arguments}))


@cache
def _environment(live: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(words=words, counted=counted, score=score, number="{:,}".format)
    environment.globals.update(live=live, act=_act, source=source, split=_split, pieces=pieces)
    environment.globals.update(look=palette.look, series=palette.SERIES)
    return environment
