import pytest

from loaders import files


@pytest.fixture
def read(tmp_path):
    """The records in a text, through the one call that recognises its format."""

    def read(content, **options):
        (tmp_path / "input").write_bytes(content.encode(errors="surrogateescape"))
        return list(files.read([tmp_path / "input"], **options))

    return read


def sections(document):
    return [(label, document.text[start:end]) for label, start, end in document.sections]
