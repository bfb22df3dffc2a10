"""Works out how much of each node and relationship a query reads, so that no more is fetched."""

from collections.abc import Iterable

from kg.stores.embedded.language.syntax import (
    Aggregate,
    Call,
    Hop,
    Pattern,
    Property,
    Select,
    SortKey,
    Syntax,
    Variable,
)

# For each variable that is read at all, the names of its properties, or these two marks. With
# an empty set, only its labels or type are read.
Reads = dict[Variable, set[str]]
IDENTITY = "id"
WHOLE = "*"

_LABELS_ONLY = {"has label", "labels", "type", "is null", "is not null", "project"}


def reads(trees: Iterable[Syntax], variables: Iterable[Variable]) -> Reads:
    """What the trees read of the variables. A tree that is a bare variable is only compared."""
    candidates = set(variables)
    found: Reads = {}

    def use(tree: Syntax, *marks: str) -> None:
        if not isinstance(tree, Variable):
            visit(tree)
        elif tree in candidates:
            found.setdefault(tree, set()).update(marks)

    def use_children(tree: Syntax, *marks: str) -> None:
        for child in tree.children():
            use(child, *marks)

    def visit(tree: Syntax) -> None:
        match tree:
            case Property(subject, name):
                use(subject, name)
            case Call(name) if name in _LABELS_ONLY:
                use_children(tree)
            case Aggregate("count", distinct=False):
                use_children(tree)
            case Call("=" | "<>") | Aggregate("count") | SortKey() | Pattern(variable=None):
                use_children(tree, IDENTITY)
            case Hop():
                # After no hops at all, one end stands in for the other.
                mark = WHOLE if tree.lengths and tree.lengths[0] == 0 else IDENTITY
                for part in (tree.left, tree.right, *tree.conditions):
                    use(part, mark)
            case Pattern():
                use_children(tree, WHOLE)
                for hop in tree.hops:
                    use(hop.variable, WHOLE)
            case Select():
                visit_select(tree)
            case _:
                use_children(tree, WHOLE)

    def visit_select(select: Select) -> None:
        for variable in candidates if select.star else ():
            if variable.name:
                use(variable, WHOLE)
        marks = [IDENTITY] if select.distinct or select.aggregates else []
        for column in select.columns:
            passed_on = not select.final and column.expression == Variable(column.name)
            use(column.expression, *(marks if passed_on else [WHOLE]))
        for part in (*select.order, *select.conditions):
            use(part)

    for tree in trees:
        use(tree, IDENTITY)
    return found
