from kg.schema import PREDICATES, with_narrower

SEMMEDDB_ADDITIONS = """
ADMINISTERED_TO AUGMENTS COEXISTS_WITH COMPARED_WITH CONVERTS_TO HIGHER_THAN INHIBITS LOWER_THAN
PREDISPOSES SAME_AS STIMULATES""".split()


def test_the_54_relations_and_semmeddbs_additions_are_in_one_hierarchy():
    assert len(PREDICATES) == len({*PREDICATES}) == 54 + len(SEMMEDDB_ADDITIONS)
    assert {*SEMMEDDB_ADDITIONS} < with_narrower("ASSOCIATED_WITH") == {*PREDICATES} - {"ISA"}


def test_a_wide_predicate_finds_the_narrow_ones():
    assert {"AFFECTS", "TREATS", "INHIBITS"} <= with_narrower("AFFECTS")
    assert with_narrower("TREATS") == {"TREATS"}
