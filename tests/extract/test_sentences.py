import pytest

from extract.sentences import MOST_WORDS, find_sentences
from extract.tokens import find_words


def split(text, breaks=()):
    words = find_words(text)
    found = find_sentences(text, words, breaks)
    return [text[words[each[0]].start : words[each[-1]].end] for each in found]


@pytest.mark.parametrize(
    "marked",
    [
        "Sample et al. [2016] found that aspirin inhibits PTGS1.",
        "Mice given E. coli i.v. developed sepsis (Fig. 2). | Meropenem prevented it.",
        "Levels rose by 0.5 mg. | p53 did not. | β-catenin fell.",
        "It was shown by Sample et al. | The rest is new.",
        "Drugs (e.g. Aspirin) beat placebo (12 vs. 30).",
        "They lacked vitamin D. | Rickets followed.",
        "It recurs.12,13 | Surgery helps.",
        "Does it work? | Yes!",
        "my hands are cold. | nothing helps",
        "A line that\nwraps.",
        "Methods\n\n| We counted.",
        "Methods\n| We counted" + " and counted" * 12 + ".",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert split(marked.replace("| ", "")) == [part.strip() for part in marked.split("|")]


def test_a_title_needs_no_full_stop():
    assert split("Fish oil We gave it.", breaks=[8]) == ["Fish oil", "We gave it."]


def test_an_endless_sentence_is_cut_after_commas():
    parts = split("red green blue, " * 200)
    assert all(part.endswith(",") and len(find_words(part)) <= MOST_WORDS for part in parts)


def test_words_are_cut_as_in_the_treebank():
    text = "Raynaud's doesn't alter IL-1β (P<0.05), e.g. in 10,000 cells."
    words = [text[start:end] for start, end in find_words(text)]
    assert " ".join(words) == (
        "Raynaud 's does n't alter IL - 1β ( P < 0.05 ) , e.g. in 10,000 cells ."
    )
