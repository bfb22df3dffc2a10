import pytest

from extract.entities.variants import normal_form


@pytest.mark.parametrize(
    ("form", "spellings"),
    [
        ("p.V600E", ["V600E", "p.Val600Glu", "p.(Val600Glu)", "valine 600 to glutamic acid"]),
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
        (None, ["3-bp deletion", "A to G"]),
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
