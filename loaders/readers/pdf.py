"""An article's PDF: its title, and its text by section, without page furniture or references."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import dropwhile, groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from extract.pipeline import MOST_CHARACTERS
from kg.records import Document
from loaders.papers import paper
from loaders.records import Skipped, one_line, year_in

_MOST_PAGES = 5000

_LEFT_OUT = (
    r"references(?: and notes| cited)?|bibliography|literature cited|acknowledge?ments?|funding"
    r"|competing interests?|conflicts? of interests?|author(?:s?['’]s?)? (?:contributions|details)"
)
_HEADING = re.compile(
    r"(?:[\dIVX]+\.? )?(abstract|summary|introduction|background|conclusions?|discussion"
    r"|(?:(?:materials?|patients|subjects) and |online )?methods|results(?: and discussion)?"
    rf"|case (?:report|presentation)|{_LEFT_OUT})[.:]?",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"©|Copyright\b|\*? ?Correspondence\b|Received:? \d|https?://\S+$"
    r"|.*(?:Creative Commons|permits unrestricted use|provided the original work)"
)
_KIND = re.compile(
    r"\A\s*(?:\w+ )?(?:article|report|review|paper|research) *[\r\n]+", re.IGNORECASE
)
_DOI = re.compile(r"(?:doi:? ?|doi\.org/)(10\.\d{4,9}/[^\s()]+(?:\(\w+\)\S+)?)", re.IGNORECASE)
_DATED = re.compile(r"(?:©|Copyright|Published\b|Volume\b|\bVol\.).{0,40}")
_CITED = re.compile(r" ?\[\d+(?:[,–-] ?\d+)*\]")
# PDFium joins a word that a hyphen breaks over two lines, and marks the place.
_BREAK = re.compile(r"\b(\w*)[\x02\ufffe](\w*)")
_LIGATURES = str.maketrans(dict(zip("ﬀﬁﬂﬃﬄ", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)))


def read(content: bytes, name: str) -> Iterator[Document | Skipped]:
    with closing(pdfium.PdfDocument(content)) as pdf:
        pages = list(_pages(pdf))
        if not any(pages):
            yield Skipped(name, "is a PDF with no text, perhaps a scan; run OCR on it first")
            return
        stated = pdf.get_metadata_dict()
        largest = _largest_text(pdf[0].get_textpage())
    front = "\n".join(line for label, line in _labelled(pages[0]) if not _is_left_out(label))
    # The file's own title may be a logo's or a file's name, so the first page must bear it out.
    title = stated["Title"]
    if len(title.split()) < 3 or _letters(title) not in _letters(front):
        title = largest
    # Where a page has several DOIs, or one in brackets, it may be citing other papers.
    dois = {doi.rstrip(".,;") for doi in _DOI.findall(re.sub(r"\s\([^()]*\)", "", front))}
    own = _DOI.findall(stated["Subject"]) or (list(dois) if len(dois) == 1 else [""])
    parts = _sections(_after_front_matter(_without_furniture(pages), title))
    years = filter(None, map(year_in, [*_DATED.findall(front), _DOI.sub("", stated["Subject"])]))
    opens = parts and (parts[0][0] in ("ABSTRACT", "SUMMARY") or (parts[1:] and not parts[0][0]))
    yield paper(
        name,
        title=title,
        abstract=parts.pop(0)[1] if opens else "",
        body=parts,
        doi=own[0],
        date=str(next(years, "")),
    )


def _pages(pdf: pdfium.PdfDocument) -> Iterator[list[str]]:
    if len(pdf) > _MOST_PAGES:
        raise ValueError(f"it has more than {_MOST_PAGES:,} pages; split it")
    length = 0
    for page in pdf:
        text = page.get_textpage().get_text_bounded().translate(_LIGATURES)
        page.close()
        if (length := length + len(text)) > MOST_CHARACTERS:
            raise ValueError(f"it has more than {MOST_CHARACTERS:,} characters; split it")
        yield [one_line(line) for line in text.splitlines() if line.strip()]


def _largest_text(page: pdfium.PdfTextPage) -> str:
    """The first run of three or more words in the largest type that has one."""
    matrix = raw.FS_MATRIX()
    sized, size = [], 0
    for index in range(min(page.count_chars(), 3000)):
        letter = chr(raw.FPDFText_GetUnicode(page, index))
        if not letter.isspace() and raw.FPDFText_GetMatrix(page, index, matrix):
            size = round(raw.FPDFText_GetFontSize(page, index) * abs(matrix.d))
        sized.append((size, letter))
    runs = [(s, "".join(letter for _, letter in run)) for s, run in groupby(sized, lambda x: x[0])]
    titles = [(s, text) for s, text in runs if len(text.split()) >= 3 and len(text) < 400]
    title = max(titles, key=lambda run: run[0], default=(0, ""))[1]
    return one_line(_BREAK.sub(r"\1\2", _KIND.sub("", title)).translate(_LIGATURES))


def _without_furniture(pages: list[list[str]]) -> list[str]:
    """The lines, less notices, and less what recurs at the top or foot of pages."""
    edges = Counter(key for page in pages for key in set(map(_letters, page[:3] + page[-3:])))
    return [
        line
        for page in pages
        for place, line in enumerate(page)
        if not _NOTICE.match(line)
        and (3 <= place < len(page) - 3 or edges[_letters(line)] < max(2, len(pages) / 3))
    ]


def _after_front_matter(lines: list[str], title: str) -> list[str]:
    """From the abstract's heading on, or failing that from the first prose below the title."""
    for place, line in enumerate(lines[:60]):
        if heading := re.match(r"(?:Abstract|ABSTRACT)(?:$|[.:—]? ?(?=[A-Z]))", line):
            return ["Abstract", line[heading.end() :], *lines[place + 1 :]]
    seen, wanted = "", _letters(title)
    for place, line in enumerate(lines[:30] if wanted else ()):
        if (seen := seen + _letters(line)).endswith(wanted):
            return list(dropwhile(_is_byline, lines[place + 1 :]))
    return lines


def _is_byline(line: str) -> bool:
    """Authors and their addresses have few words in lower case, and prose has many."""
    words = line.split()
    return 3 * sum(map(str.islower, words)) < len(words) and not _HEADING.fullmatch(line)


def _labelled(lines: list[str]) -> Iterator[tuple[str, str]]:
    label = ""
    for line in lines:
        if not line.islower() and (heading := _HEADING.fullmatch(line)):
            label = heading[1].upper()
        else:
            yield label, line


def _sections(lines: list[str]) -> list[tuple[str, str]]:
    compounds = set(re.findall(r"\b(?=(\w+-\w+))", " ".join(lines).lower()))

    def mended(word: re.Match[str]) -> str:
        hyphened = f"{word[1]}-{word[2]}"
        plain = word[1][1:].islower() and word[2].isalpha() and word[2].islower()
        return word[1] + word[2] if plain and hyphened.lower() not in compounds else hyphened

    return [
        (label, _CITED.sub("", _BREAK.sub(mended, " ".join(line for _, line in group))))
        for label, group in groupby(_labelled(lines), key=lambda line: line[0])
        if not _is_left_out(label)
    ]


def _is_left_out(label: str) -> bool:
    return bool(re.fullmatch(_LEFT_OUT, label, re.IGNORECASE))


def _letters(text: str) -> str:
    return re.sub(r"[\W\d]", "", text.lower())
