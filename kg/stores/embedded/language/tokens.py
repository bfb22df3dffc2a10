"""Splits a query into tokens, and steps through them."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from kg.errors import LitbridgeError

T = TypeVar("T")

_TOKEN = re.compile(
    r"""(?P<space>  \s+ | //[^\n]* | /\*.*?\*/ )
      | (?P<number> (?: \d*\.\d+ | 0 | [1-9]\d* ) (?: [eE][-+]?\d+ )? (?!\w) )
      | (?P<word>   \w+ )
      | (?P<quoted> (?: `[^`]*` )+ )
      | (?P<string> '(?: [^'\\] | \\. )*' | "(?: [^"\\] | \\. )*" )
      | (?P<symbol> <> | <= | >= | =~ | \.\. | . )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\[tbnrf"'\\]""")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class UnexpectedToken(LitbridgeError):
    """The query does not go on as the grammar allows."""


def unquoted(string: str) -> str:
    """The value of a string token. As in Neo4j, a backslash that escapes nothing stays."""
    return _ESCAPE.sub(
        lambda escape: "'" if escape[0] == r"\'" else json.loads(f'"{escape[0]}"'), string[1:-1]
    )


class Tokens:
    """A cursor. Keywords are given in upper case, and match in any."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [
            Token(str(match.lastgroup), match[0], *match.span())
            for match in _TOKEN.finditer(text)
            if match.lastgroup != "space"
        ]
        self.position = 0

    def peek(self, ahead: int = 0) -> Token:
        if self.position + ahead < len(self._tokens):
            return self._tokens[self.position + ahead]
        return Token("end", "", len(self._text), len(self._text))

    def take(self) -> Token:
        self.position += 1
        return self.peek(-1)

    def at(self, *texts: str, ahead: int = 0) -> bool:
        """Whether these keywords and symbols come next, in this order."""
        return all(self.peek(i).text.upper() == text for i, text in enumerate(texts, ahead))

    def accept(self, *texts: str) -> bool:
        if found := self.at(*texts):
            self.position += len(texts)
        return found

    def accept_any(self, *phrases: str) -> str | None:
        """Takes the first of the phrases that comes next, and gives it in lower case."""
        return next((phrase.lower() for phrase in phrases if self.accept(*phrase.split())), None)

    def expect(self, *texts: str) -> None:
        for text in texts:
            if not self.accept(text):
                raise self.unexpected(f"'{text}'")

    def at_name(self) -> bool:
        token = self.peek()
        return token.kind == "quoted" or (token.kind == "word" and token.text.isidentifier())

    def name(self) -> str:
        if not self.at_name():
            raise self.unexpected("a name")
        token = self.take()
        return token.text[1:-1].replace("``", "`") if token.kind == "quoted" else token.text

    def integer(self) -> int | None:
        return int(self.take().text) if self.peek().text.isdecimal() else None

    def separated(self, item: Callable[[], T], closer: str | None = None) -> tuple[T, ...]:
        """Items between commas: one or more, or any number if `closer` ends them."""
        items = [] if closer and self.at(closer) else [item()]
        while self.accept(","):
            items.append(item())
        if closer:
            self.expect(closer)
        return tuple(items)

    def text_since(self, position: int) -> str:
        return self._text[self._tokens[position].start : self.peek(-1).end]

    def unexpected(self, wanted: str) -> UnexpectedToken:
        token = self.peek()
        before = self._text[: token.start].split("\n")
        found = repr(token.text[:40]) if token.text else "the end of the query"
        return UnexpectedToken(
            f"Expected {wanted} but found {found} "
            f"(line {len(before)}, column {len(before[-1]) + 1})."
        )
