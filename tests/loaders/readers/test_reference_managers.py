def test_another_databases_number_is_no_pubmed_id(read):
    (document,) = read("TY  - JOUR\nTI  - A\nDB  - Embase\nDB  - Medline\nAN  - 7\nER  - \n")
    assert document.id.startswith("TEXT:")


def test_bibtex_survives_repeated_keys_and_broken_entries(read):
    a, b, broken, c = read(
        '@book{k,title={A}}\n@book{k,title="B"}\n@book{x,title={\n@book{y,title={C}}'
    )
    assert (a.text, b.text, c.text, broken.reason) == ("A", "B", "C", "is not valid BibTeX")


def test_ris_through_a_word_processor(read):
    (document,) = read("TY  – JOUR\nTI\xa0\xa0-\xa0A\nAB  – B – C\nER  –\n")
    assert (document.title, document.text) == ("A", "A B – C")
