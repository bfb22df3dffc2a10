import pytest


def test_plain_text_may_begin_with_inline_markup(read):
    assert read("<i>BRCA1</i> is lost.")[0].text == "<i>BRCA1</i> is lost."


@pytest.mark.parametrize(
    "text", ["Aspirin works.\r\nβ\n", "[Translated title]. Text.", "<5% died."]
)
def test_plain_text_is_one_unchanged_document(read, text):
    assert [document.text for document in read(text)] == [text]
