"""The manual's pages, taken apart."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


class Block(NamedTuple):
    language: str
    code: str
    place: str


class Page:
    def __init__(self, path):
        self.path = path
        self.text = path.read_text("utf-8")
        self._tokens = MarkdownIt().enable("table").parse(self.text)
        self._inline = [child for token in self._tokens for child in token.children or ()]

    def __repr__(self):
        return self.path.name

    def blocks(self):
        return [
            Block(token.info, token.content, f"{self}:{token.map[0] + 1}")
            for token in self._tokens
            if token.type in ("fence", "code_block")
        ]

    def spans(self):
        """What stands between backticks."""
        return [token.content for token in self._inline if token.type == "code_inline"]

    def links(self):
        targets = (token.attrGet("href") or token.attrGet("src") for token in self._inline)
        return [target for target in targets if target and "://" not in target]

    def anchors(self):
        """Those that GitHub gives to the headings."""
        return [
            re.sub(r"[^\w -]", "", self._tokens[n + 1].content.lower()).replace(" ", "-")
            for n, token in enumerate(self._tokens)
            if token.type == "heading_open"
        ]


PAGES = {path: Page(path) for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
