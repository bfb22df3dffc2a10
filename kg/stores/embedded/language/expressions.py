"""Turns an expression into a function of a row."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any

from kg.errors import LitbridgeError
from kg.stores.embedded.language.functions import FUNCTIONS, OPERATORS, Function, property_of
from kg.stores.embedded.language.syntax import (
    Aggregate,
    Call,
    Comprehension,
    Expression,
    Literal,
    Property,
    Reduce,
    Variable,
    unsupported,
)
from kg.stores.embedded.language.values import every, some, truth, type_name

# A row keeps each value in a slot, and a scope says which expression is in which slot.
Row = dict[object, Any]
Scope = Mapping[Expression, object]
Evaluator = Callable[[Row], Any]

_INSTEAD = {
    "id": "use the id property, or compare the nodes themselves, as in a <> b",
    "elementid": "use the id property",
    "exists": "write n.property IS NOT NULL",
    "keys": "use properties(n)",
    "shortestpath": "write MATCH p = shortestPath(...)",
    "label": "use labels(n) or type(r)",
}


def with_variables(scope: Scope, variables: Iterable[Variable]) -> dict[Expression, object]:
    """The scope after these variables get new values, which hide what the old ones gave."""
    slots: dict[Expression, object] = {variable: slot(variable) for variable in variables}
    kept = {known: at for known, at in scope.items() if known.variables().isdisjoint(slots)}
    return kept | slots


def slot(variable: Variable) -> object:
    return variable.name if variable.position is None else variable.position


def evaluator(expression: Expression, scope: Scope) -> Evaluator:
    if expression in scope:
        return itemgetter(scope[expression])
    match expression:
        case Literal():
            constant = expression.value
            return lambda row: constant
        case Property(subject, name):
            owner = evaluator(subject, scope)
            return lambda row: None if (it := owner(row)) is None else property_of(it, name)
        case Call(name, arguments):
            return _call(name, [evaluator(argument, scope) for argument in arguments])
        case Comprehension():
            return _comprehension(expression, scope)
        case Reduce():
            return _reduce(expression, scope)
        case Variable(name):
            raise LitbridgeError(f"The variable {name!r} is not defined at this point.")
        case Aggregate(name):
            raise LitbridgeError(f"{name}() can stand only in a column of WITH or RETURN.")
    raise unsupported("subquery in this place", "compute it first, with UNWIND and WITH")


def _call(name: str, arguments: list[Evaluator]) -> Evaluator:
    if name in ("and", "or"):
        combine = every if name == "and" else some
        return lambda row: combine(argument(row) for argument in arguments)
    if name == "when then":
        branches = list(zip(arguments[:-1:2], arguments[1::2], strict=True))
        return lambda row: next((b for a, b in branches if truth(a(row))), arguments[-1])(row)
    function = OPERATORS.get(name) or FUNCTIONS.get(name)
    if function is None:
        raise unsupported(f"function {name!r}", _INSTEAD.get(name, "send the query to Neo4j"))
    return _applied(name, function, arguments)


def _applied(name: str, function: Function, arguments: list[Evaluator]) -> Evaluator:
    def apply(row: Row) -> Any:
        values = [argument(row) for argument in arguments]
        try:
            return function(*values)
        except (ArithmeticError, TypeError, ValueError) as error:
            raise LitbridgeError(f"The query failed at {name!r}: {error}.") from None

    return apply


def _each(row: Row, place: object, items: Any) -> Iterator[Row]:
    if not isinstance(items, list):
        raise TypeError(f"expected a list but got {type_name(items)}")
    return ({**row, place: item} for item in items)


def _locally(scope: Scope, *variables: Variable) -> Scope:
    """With new slots, since a column of the same name may still be read as its expression."""
    return with_variables(scope, variables) | {variable: object() for variable in variables}


def _comprehension(tree: Comprehension, scope: Scope) -> Evaluator:
    inner = _locally(scope, tree.variable)
    source, result = evaluator(tree.items, scope), evaluator(tree.result, inner)
    holds, place = evaluator(tree.condition, inner), inner[tree.variable]

    def evaluate(row: Row) -> list[Any] | None:
        if (items := source(row)) is None:
            return None
        return [result(each) for each in _each(row, place, items) if truth(holds(each))]

    return evaluate


def _reduce(tree: Reduce, scope: Scope) -> Evaluator:
    inner = _locally(scope, tree.total, tree.variable)
    initial, source = evaluator(tree.initial, scope), evaluator(tree.items, scope)
    step = evaluator(tree.step, inner)

    def evaluate(row: Row) -> Any:
        if (items := source(row)) is None:
            return None
        total = initial(row)
        for each in _each(row, inner[tree.variable], items):
            total = step({**each, inner[tree.total]: total})
        return total

    return evaluate
