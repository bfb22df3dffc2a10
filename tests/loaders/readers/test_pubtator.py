def test_pubtator_text(read):
    documents = read("7|t|A\n7|a|B | C\n7\t0\t1\tA\tGene\t1\n\nd2|t|D\nd2|a|\n")
    assert [(d.id, d.text) for d in documents] == [("PMID:7", "A B | C"), ("d2", "D")]
