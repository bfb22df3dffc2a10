import pytest

from kg.errors import LitbridgeError
from kg.vocabulary import default_lexicon
from loaders.services.wording import concept_named, query_for


def parts(term):
    lexicon = default_lexicon()
    return set(query_for(concept_named(term, lexicon), lexicon).split(" OR "))


@pytest.mark.parametrize(
    ("term", "wanted", "unwanted"),
    [
        ("crohn disease", ['"crohn disease"[mh]', '"crohn\'s disease"[tiab]'], ['"cd"[tiab]']),
        ("MESH:D001241", ['"aspirin"[tiab]', '"acetylsalicylic acid"[tiab]'], []),
        ("bile acids", ['"bile acid"[tiab]', '"bile acids"[tiab]'], []),
        ("NCBIGene:5978", ['"re1 silencing transcription factor"[tiab]'], ['"rest"[tiab]']),
        ("TP53", ['"tp53"[tiab]', '"p53"[tiab]'], []),
    ],
)
def test_a_concept_is_searched_by_its_unambiguous_names(term, wanted, unwanted):
    assert parts(term) & {*wanted, *unwanted} == set(wanted)


def test_a_name_never_becomes_syntax():
    assert parts('zork") OR (all[sb] *1') == {'"zork or all sb 1"[tiab]'}
    with pytest.raises(LitbridgeError, match="no word"):
        parts('"*"')
