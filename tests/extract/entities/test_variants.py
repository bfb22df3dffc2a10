import pytest

from extract.entities.variants import normal_form


@pytest.mark.parametrize(
    ("form", "spellings"),
    [
        ("p.V600E", ["V600E", "p.Val600Glu", "p.(Val600Glu)", "valine 600 to glutamic acid"]),
        ("p.R229G", ["arginine by glycine at codon 229", "glycine for arginine at position 229"]),
        ("p.D12H", ["aspartic acid (Asp) to histidine (His) substitution at amino acid 12"]),
        ("p.W111*", ["W111X", "p.Trp111Ter", "Trp111stop"]),
        ("p.F508del", ["F508del", "ΔF508", "p.Phe508del"]),
        ("p.R58fs", ["R58fs", "p.Arg58GlyfsTer12"]),
        ("c.35G>A", ["c.35G>A", "35 G-->A", "c.G35A", "35G/A", "G to A at nucleotide 35"]),
        ("c.-308G>A", ["−308 G→A", "G-308A"]),
        ("c.30delG", ["30delG", "c.30delG"]),
        ("m.3243A>G", ["m.3243 A>G"]),
        ("rs334", ["rs334", "RS 334"]),
        ("CAG_repeat", ["CAG repeats", "(CAG)n repeat", "CAG trinucleotide repeat expansion"]),
        ("C677T", ["C677T"]),
        (None, ["3-bp deletion", "A to G", "G to C at codon 12"]),
    ],
)
def test_spellings_have_one_normal_form(form, spellings):
    assert {normal_form(spelling) for spelling in spellings} == {form}


def variants(found):
    return [entity.concept for _, entity in found if entity.concept.type == "variant"]


def test_a_variant_is_tied_to_its_gene(recognise):
    text = "{KRAS|gene} {G12D|variant} and p.Gly12Asp in {NRAS|gene} differ."
    assert [(c.name, c.parents) for c in variants(recognise(text))] == [
        ("KRAS p.G12D", ("NCBIGene:3845",)),
        ("NRAS p.G12D", ("NCBIGene:4893",)),
    ]


def test_a_later_mention_keeps_the_gene(recognise):
    text = "{BRAF|gene} {V600E|variant} is common. {V600E|variant} activates {MAPK1|gene}."
    assert {c.id for c in variants(recognise(text))} == {"litbridge:variant/BRAF_p.V600E"}


def test_an_unclear_gene_is_not_guessed(recognise):
    text = "{KRAS|gene} and {NRAS|gene} were read. We saw c.35G>A and rs121913529."
    found = [concept.id for concept in variants(recognise(text))]
    assert found == ["litbridge:variant/c.35G>A", "DBSNP:rs121913529"]


def test_a_gene_tagged_with_its_variant_is_split(links):
    assert links("Tumours bear {BRAFV600E|gene}.")[-2:] == [
        ("BRAF", "NCBIGene:673"),
        ("V600E", "litbridge:variant/BRAF_p.V600E"),
    ]


@pytest.mark.parametrize(
    "written",
    [
        "V600E",
        "-308G/A",
        "1100delC",
        "Cys 23 Ser",
        "p.Arg58fs",
        "44-bp deletion",
        "G-->C substitution at position 135",
        "alanine for proline at amino acid 12",
    ],
)
def test_an_untagged_variant_is_found_by_its_form(recognise, written):
    found = recognise(f"We saw the {written} mutation.")
    assert [w for w, entity in found if entity.concept.type == "variant"] == [written]


def test_a_form_after_a_symbol_is_a_variant(recognise):
    assert [c.name for c in variants(recognise("We saw {KRAS|gene} G12D."))] == ["KRAS p.G12D"]


def test_a_form_alone_does_not_make_a_variant(recognise):
    assert variants(recognise("Room A113C was at -20 C.")) == []
    assert variants(recognise("Mutant T47D cells grew.")) == []


def test_a_pattern_mends_the_encoders_span(recognise):
    found = recognise("Of the -{924 A/G|variant} alleles, -924G is rarer.")
    assert [written for written, _ in found] == ["-924 A/G", "-924G"]


def test_a_description_with_no_gene_is_no_node(recognise):
    [(_, alone)] = recognise("We saw a {3-bp deletion|variant}.")
    assert alone.generic
    assert not any(e.generic for _, e in recognise("{CFTR|gene} had a {3-bp deletion|variant}."))
