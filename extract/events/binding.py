"""Which of a binding's themes bind each other."""

from collections.abc import Sequence
from itertools import product

from spacy.tokens import Span

from extract.grammar.paths import walk
from extract.grammar.phrases import JOINERS
from extract.notes import Mention

# Words for a whole that all its members make together.
_WHOLES = ("complex", "complexes", "trimer", "heterotrimer", "assembly")
_JOINTS = ({"to", "with"}, JOINERS)


def partners(trigger: Span, themes: Sequence[Mention]) -> list[Sequence[Mention]]:
    """Themes pair across the trigger, or else across a preposition or a dash."""
    word = trigger.root
    whole = any(each.lower_ in _WHOLES for each in (*trigger, *word.rights))
    themes = sorted(themes, key=lambda theme: theme.node.first)
    between = word.doc[themes[0].node.last + 1 : themes[-1].node.first]
    free = [token for token in between if not any(theme.covers(token.i) for theme in themes)]
    joints = [token for words in _JOINTS for token in free if token.lower_ in words]
    for joint in (word, *([] if whole else joints)):
        left = [theme for theme in themes if theme.node.first < joint.i]
        if 0 < len(left) < len(themes):
            return list(product(left, themes[len(left) :]))
    # "A and B interact" is mutual, but in "A and B bind DNA" each binds something else.
    others = walk(word, [">prep:to|with >pobj", *([] if whole else [">dobj", "<compound|amod"])])
    mutual = (whole or len(themes) == 2) and not others
    return [themes] if mutual else [[theme] for theme in themes]
