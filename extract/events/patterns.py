"""The arguments that the dependency tree gives a trigger."""

from collections.abc import Collection, Iterator

from spacy.tokens import Token

from extract.encoder.labels import REGULATIONS
from extract.encoder.runtime import Node
from extract.events.roles import MODIFYING, MOVEMENTS
from extract.grammar.frames import Frame
from extract.grammar.paths import walk, with_later
from extract.grammar.phrases import phrases_of
from extract.notes import Sentence

# Phrases of these groups add nothing to their entity, as "loss of" would.
_PLAIN = {"amount", "activity", "extent", "form", "dose", "risk"}
_PLACES = {
    "FromLoc": [">prep:from >pobj", ">prep:of >pobj >prep:from >pobj"],
    "ToLoc": [
        f"{start}>prep:to|into >pobj"
        for start in ("", ">prep:from ", ">prep:from >pobj ", ">prep:of >pobj ")
    ],
}
_UNDERGOER = [">dobj", ">prep:of >pobj", ">nsubjpass", ">nsubj"]


class Patterns:
    def __init__(self, sentence: Sentence, triggers: Collection[Node]) -> None:
        self._sentence, self._triggers = sentence, triggers

    def roles(self, trigger: Node) -> dict[Node, str]:
        return {
            target: role
            for role, heads in self._ends(trigger)
            for head in heads
            for target in self._targets(head, trigger)
        }

    def heads_clause(self, trigger: Node) -> bool:
        """So does the "sufficient" of "is sufficient to", but not the "raised" of "raised A"."""
        word = self._sentence.head(trigger)
        verbal = word.pos_ == "VERB" or any(f.cue.part == "verbs" for f in self._frames(trigger))
        return bool(walk(word, [">xcomp", *(["!<amod", ">npadvmod"] if verbal else [])]))

    def _ends(self, trigger: Node) -> Iterator[tuple[str, list[Token]]]:
        word, frames = self._sentence.head(trigger), self._frames(trigger)
        if trigger.kind == "Binding":
            yield from (("Theme", [*frame.subjects, *frame.objects]) for frame in frames)
        elif trigger.kind in REGULATIONS or (trigger.kind in MODIFYING and frames):
            for frame in frames:
                if frame.meaning == "level":
                    yield "Theme", frame.subjects
                else:
                    yield from (("Cause", frame.subjects), ("Theme", frame.objects))
            # "A is sufficient to move B".
            if not frames and (outcome := walk(word, [">xcomp"])):
                yield from (("Cause", walk(word, ["subject"])), ("Theme", outcome))
        else:
            yield "Theme", walk(word, _UNDERGOER)
            if trigger.kind in MODIFYING:
                yield "Cause", walk(word, ["?>dobj subject", "by"])
            if trigger.kind in MOVEMENTS:
                yield from ((role, walk(word, paths)) for role, paths in _PLACES.items())

    def _frames(self, trigger: Node) -> list[Frame]:
        return [f for f in self._sentence.frames if trigger.first <= f.word.i <= trigger.last]

    def _targets(self, head: Token, trigger: Node) -> Iterator[Node]:
        """The events or entities that a phrase and its conjuncts are about."""
        cue = self._sentence.head(trigger)
        phrases = phrases_of(self._sentence, cue)
        for word in with_later(head):
            # "Blocks A-induced B" blocks the induction.
            induced = walk(word, [">amod ?>npadvmod"]) if cue.head != word else []
            events = self._triggered_by(induced, trigger) or self._triggered_by([word], trigger)
            outermost = [event for event in events if event.kind in REGULATIONS] or events
            yield from outermost or (
                referent.mention.node
                for referent in phrases.own(word)
                if referent.through <= _PLAIN
            )

    def _triggered_by(self, words: Collection[Token], outer: Node) -> list[Node]:
        inner = self._triggers if outer.kind in REGULATIONS else ()
        return [t for t in inner if t != outer and any(t.first <= w.i <= t.last for w in words)]
