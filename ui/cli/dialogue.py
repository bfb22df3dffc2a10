"""What a build shows and asks while it runs. Without a terminal, it asks nothing."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, redirect_stdout

from loaders.ingest import Progress
from loaders.services.bridges import Bridge
from loaders.services.fetching import Outcome
from loaders.services.searching import Dialogue
from ui.cli.layout import table
from ui.cli.output import counted, plain, say
from ui.cli.progress import progress_bar

_HOW_TO_EDIT = (
    "Press Enter to fetch those marked +. Or first type changes, with ; between them: "
    "-3 drops a term, and a number or any name adds one."
)


class Terminal(Dialogue):
    def __init__(self, *, yes: bool, as_json: bool) -> None:
        self._yes = yes
        self._can_ask = not yes and bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
        self._page = sys.stderr if as_json else sys.stdout
        self._bar = ExitStack()
        self._show: Callable[[str, int, int | None], None] | None = None
        self._said: set[str] = set()

    def progress(self, progress: Progress) -> None:
        self._show = self._show or self._bar.enter_context(progress_bar())
        self._show(*progress)

    def close(self) -> None:
        """Take the progress bar away, until there is more progress."""
        self._bar.close()
        self._show = None

    def counted(self, searches: Sequence[Outcome]) -> None:
        self.close()
        for search in searches:
            found, taken = search["found"], search["taken"]
            cut = f"; taking {taken:,}" if taken < found else ""
            say(f"{search['service']} has {counted(found, 'record')} for {search['label']}{cut}.")
            for warning in self.unsaid([search]):
                say(warning)

    def unsaid(self, searches: Iterable[Outcome]) -> list[str]:
        """The searches' warnings that have not been given out before."""
        warnings = (f"{s['label']}: {warning}" for s in searches for warning in s["warnings"])
        new = [warning for warning in warnings if warning not in self._said]
        self._said.update(new)
        return new

    def confirm(self, question: str) -> bool:
        self.close()
        return self._yes or (self._can_ask and _ask(f"{question} [y/N]").lower() in ("y", "yes"))

    def choose(self, listed: Sequence[Bridge]) -> Sequence[str]:
        self.close()
        if not listed:
            say("These papers suggest no B term. Name your own with --via.")
            return []
        with redirect_stdout(self._page):
            table(
                ("#", "", "B term", "Type", "With the topic", "Elsewhere in PubMed"),
                (
                    (n, "+" * b["chosen"], b["name"], b["type"], b["shared"], b["papers"])
                    for n, b in enumerate(listed, 1)
                ),
            )
        if not self._can_ask:
            say("To choose other B terms than those marked +, run this again with --via for each.")
            return super().choose(listed)
        say(_HOW_TO_EDIT)
        while True:
            try:
                return _edited(listed, _ask("Changes:"))
            except LookupError as error:
                say(f"The list has no {error}.")


def _ask(question: str) -> str:
    print(plain(question), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _edited(listed: Sequence[Bridge], answer: str) -> list[str]:
    chosen = [bridge["id"] for bridge in listed if bridge["chosen"]]
    ids = {key: b["id"] for n, b in enumerate(listed, 1) for key in (str(n), b["name"].lower())}
    for part in answer.split(";"):
        numbers_only = re.fullmatch(r"[-+\d\s,]*", part)
        for change in re.findall(r"-?\d+", part) if numbers_only else [part.strip()]:
            term = change.lstrip("+- ")
            if change.startswith("-"):
                dropped = ids[term.lower()]
                chosen = [other for other in chosen if other != dropped]
            else:
                chosen.append(ids[term] if numbers_only else ids.get(term.lower(), term))
    return chosen
