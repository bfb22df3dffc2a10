from loaders import files


def pdf(tmp_path, *pages):
    """Each page is its lines. One that starts with `#` is in large type."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        stream = "BT 20 TL 50 750 Td"
        for line in lines:
            stream += f" /F {16 if line.startswith('#') else 10} Tf ({line.lstrip('#')}) '"
        page = f"/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{font}"
        objects.append(f"<</Type/Page{page}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream) + 3}>>stream\n{stream} ET\nendstream")
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    (tmp_path / "a.pdf").write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF")
    return list(files.read([tmp_path / "a.pdf"]))


def test_an_article_by_section_without_furniture_or_references(tmp_path):
    (article,) = pdf(
        tmp_path,
        [
            *("Gut Letters 1", "Volume 2010, doi:10.1000/x", "#Research Article"),
            *("#Aspirin in the", "#treatment of gout", "Ann Roe, Bo Li", "It was tried in gout."),
            *("1. Introduction", "Aspirin inhib-", "its IL-", "6 in mice [1, 2]."),
        ],
        ["Gut Letters 2", "Results", "Pain fell.", "References", "1. Other. doi:10.1000/y"],
    )
    assert (article.id, article.year) == ("DOI:10.1000/x", 2010)
    assert article.text == (
        "Aspirin in the treatment of gout It was tried in gout.\n\n"
        "Aspirin inhibits IL-6 in mice.\n\nPain fell."
    )
    assert [section.label for section in article.sections] == ["INTRODUCTION", "RESULTS", "BODY"]


def test_a_cited_doi_is_not_the_articles_own(tmp_path):
    (letter,) = pdf(tmp_path, ["#A reply to Roe", "Their paper (doi:10.1000/y) is wrong."])
    assert letter.id.startswith("TEXT:")


def test_a_scan_is_named(tmp_path):
    assert "OCR" in pdf(tmp_path, [])[0].reason
