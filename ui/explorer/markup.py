"""Puts text on a page as it was typed. Streamlit's own text elements would read it as Markdown."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby

import streamlit as st

from kg.ask.results import Evidence

_SOURCES = {
    re.compile(r"PMID:(\d+)"): "https://pubmed.ncbi.nlm.nih.gov/{}/",
    re.compile(r"(?:CLINICALTRIALS:)?(NCT\d{8})"): "https://clinicaltrials.gov/study/{}",
}


def label(text: str) -> str:
    """The text, escaped for a button or another label that can only be Markdown."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def words(name: str) -> str:
    """A predicate or type as it reads in a sentence."""
    return name.lower().replace("_", " ")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def note(text: str) -> None:
    st.html(f'<div class="lb-muted">{escape(text)}</div>')


def notice(text: str) -> None:
    st.html(f'<div class="lb-notice" role="status">{escape(text)}</div>')


def problem(text: str) -> None:
    st.html(f'<div class="lb-notice" role="alert">{escape(text)}</div>')


def statement(
    subject: str, verb: str, object: str, facts: str, evidence: Sequence[Evidence]
) -> None:
    """A link between two concepts, above the sentences that it rests on."""
    quotes = (_quote(list(items)) for _, items in groupby(evidence, lambda item: item["document"]))
    st.html(
        f'<div class="lb-statement">{escape(subject)} '
        f'<span class="lb-predicate">{escape(verb)}</span> {escape(object)}</div>'
        f'<div class="lb-muted">{escape(facts)}</div>{"".join(quotes)}'
    )


def _quote(items: Sequence[Evidence]) -> str:
    first = items[0]
    standing = "suggests it" if first["hedged"] else "states it" if first["claim"] else "names both"
    details = (first["year"], first["layer"], standing)
    source = [_link(first["document"]), *(escape(str(detail)) for detail in details if detail)]
    text = escape(" … ".join(item["sentence"] for item in items))
    return (
        f'<figure class="lb-quote"><blockquote>{text}</blockquote>'
        f'<figcaption class="lb-muted">{" · ".join(source)}</figcaption></figure>'
    )


def _link(document: str) -> str:
    for pattern, address in _SOURCES.items():
        if match := pattern.fullmatch(document):
            return f'<a href="{address.format(match[1])}" target="_blank">{escape(document)}</a>'
    return escape(document)
