from tests.loaders.readers.conftest import sections


def test_jats_is_read_by_section_without_references(read):
    (article,) = read(
        """<pmc-articleset><article><front><article-meta>
        <article-id pub-id-type="pmid">7</article-id>
        <title-group><article-title><italic>BRCA1</italic> loss</article-title></title-group>
        <pub-date><year>2013</year></pub-date><pub-date><year>2012</year></pub-date>
        <abstract abstract-type="teaser"><p>Read on.</p></abstract>
        <abstract><sec><title>Aim:</title><p>To see.</p></sec></abstract></article-meta></front>
        <body><sec><title>Results</title><sec><title>Mice</title>
        <p>It binds TP53<xref ref-type="bibr">12</xref> [<xref ref-type="bibr">3</xref>,
        <xref ref-type="bibr">4</xref>].<fig><p>A figure</p></fig></p></sec></sec>
        </body><back><ref-list><ref>Another paper</ref></ref-list></back>
        </article></pmc-articleset>"""
    )
    assert (article.id, article.year) == ("PMID:7", 2012)
    assert article.text == "BRCA1 loss AIM: To see.\n\nIt binds TP53."
    assert sections(article)[:2] == [("AIM", "AIM: To see."), ("RESULTS", "It binds TP53.")]


def test_a_bioc_full_text_is_not_known_by_its_pmc_number(read):
    def passage(kind, section, text, more=""):
        infons = f'<infon key="type">{kind}</infon><infon key="section_type">{section}</infon>'
        return f"<passage>{infons}{more}<text>{text}</text></passage>"

    (article,) = read(
        "<collection><document><id>99</id>"
        + passage("front", "TITLE", "A", '<infon key="article-id_pmid">7</infon>')
        + passage("abstract", "ABSTRACT", "B.")
        + passage("paragraph", "RESULTS", "C.")
        + passage("ref", "REF", "Another paper")
        + "</document></collection>"
    )
    assert (article.id, article.text) == ("PMID:7", "A B.\n\nC.")
    assert sections(article)[0] == ("RESULTS", "C.")
