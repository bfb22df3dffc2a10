"""Neo4j's operators and functions, by the names that the parser gives them."""

import math
import operator
import random
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from kg.stores.embedded.language.regex import java_regex
from kg.stores.embedded.language.values import (
    NUMBER,
    Node,
    Path,
    Relationship,
    difference,
    equal,
    every,
    negation,
    some,
    type_name,
)

Function = Callable[..., Any]

STRING, INTEGER, BOOLEAN, LIST, MAP = (str,), (int,), (bool,), (list,), (dict,)
ELEMENT = (Node, Relationship)

_LONGEST_RANGE = 10_000_000

# Java's white space leaves out the spaces that do not break a line.
_SPACES = "".join(
    c for c in map(chr, range(0x3001)) if c.isspace() and c not in "\x85\xa0\u2007\u202f"
)

# The strings that toInteger and toFloat read.
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_INTEGER = re.compile(f"({_DECIMAL})")
_FLOAT = re.compile(rf"\s*(?:({_DECIMAL})[dDfF]?|NaN|[-+]?Infinity)\s*", re.ASCII)


def _typed(function: Function, *types: tuple[type, ...]) -> Function:
    """The function, made to check its arguments' types, and to give null if any is null."""

    def checked(*arguments: Any) -> Any:
        if None in arguments:
            return None
        for argument, allowed in zip(arguments, types, strict=False):
            if type(argument) not in allowed:
                raise TypeError(f"it cannot take this {type_name(argument)}")
        result = function(*arguments)
        if type(result) is int and not -(2**63) <= result < 2**63:
            raise OverflowError("integer overflow")
        return result

    return checked


def _real(name: str) -> Function:
    """NumPy's function, which like Java's gives NaN or infinity where Python's would raise."""

    def function(*numbers: float) -> float:
        import numpy as np

        with np.errstate(all="ignore"):
            return float(getattr(np, name)(*map(float, numbers)))

    return _typed(function, NUMBER, NUMBER)


def _ordering(test: Function) -> Function:
    return lambda a, b: None if (order := difference(a, b)) is None else test(order, 0)


def _of_strings(test: Function) -> Function:
    return lambda a, b: test(a, b) if isinstance(a, str) and isinstance(b, str) else None


def _add(a: Any, b: Any) -> Any:
    if isinstance(a, list) or isinstance(b, list):
        return (a if isinstance(a, list) else [a]) + (b if isinstance(b, list) else [b])
    if isinstance(a, str) or isinstance(b, str):
        return _to_string(a) + _to_string(b)
    return _plus(a, b)


def _divide(a: float, b: float) -> Any:
    if type(a) is type(b) is int:
        return abs(a) // abs(b) * (-1 if a * b < 0 else 1)
    return a / b if b else _real("divide")(a, b)


def _remainder(a: float, b: float) -> Any:
    return a - b * _divide(a, b) if type(a) is type(b) is int else _real("fmod")(a, b)


def _round(number: float, places: int = 0) -> float:
    """Ties go up, or with decimal places away from zero."""
    if not math.isfinite(number):
        return number
    if places == 0:
        return float(math.floor(Decimal(number) + Decimal("0.5")))
    unit = Decimal(1).scaleb(-_natural(places))
    return float(Decimal(repr(number)).quantize(unit, ROUND_HALF_UP, Context(prec=400))) + 0.0


def _natural(number: int) -> int:
    if number < 0:
        raise ValueError(f"{number} is negative")
    return number


def _to_string(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if type(value) not in STRING + NUMBER:
        raise TypeError(f"it cannot take this {type_name(value)}")
    if not isinstance(value, float) or value == 0 or 1e-3 <= abs(value) < 1e7:
        return str(value)
    # The rest as Java writes them: 1.0E7, NaN, Infinity.
    mantissa, _, exponent = f"{Decimal(repr(value)).normalize():E}".partition("E")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}E{int(exponent)}" if exponent else mantissa


def _to_boolean(value: Any) -> bool | None:
    if isinstance(value, str):
        return {"true": True, "false": False}.get(value.strip().lower())
    return bool(value)


def _converted(kind: type, value: Any) -> Any:
    if not isinstance(value, str):
        return kind(value)
    number = (_FLOAT if kind is float else _INTEGER).fullmatch(value)
    return kind(Decimal(number[1] or number[0])) if number else None


def _contained(value: Any, items: Any) -> bool | None:
    if items is None:
        return None
    if not isinstance(items, list):
        raise TypeError(f"expected a list but got {type_name(items)}")
    if isinstance(value, str):
        return value in items or (None if None in items else False)
    return some(equal(value, item) for item in items)


def _single(tests: list[bool | None]) -> bool | None:
    return None if None in tests and tests.count(True) < 2 else tests.count(True) == 1


def _item(subject: Any, index: Any) -> Any:
    if not isinstance(subject, list):
        return _typed(property_of, MAP + ELEMENT, STRING)(subject, index)
    if type(index) is not int:
        raise TypeError(f"a list cannot be indexed by this {type_name(index)}")
    return subject[index] if -len(subject) <= index < len(subject) else None


def _substring(text: str, start: int, length: int | None = None) -> str:
    return text[_natural(start) :][: None if length is None else _natural(length)]


def _range(first: int, last: int, step: int = 1) -> list[int]:
    numbers = range(first, last + (1 if step > 0 else -1), step)
    if len(numbers) > _LONGEST_RANGE:
        raise ValueError(f"a range may have {_LONGEST_RANGE:,} numbers at most")
    return list(numbers)


def property_of(owner: Any, name: str) -> Any:
    if not isinstance(owner, dict | Node | Relationship):
        raise TypeError(f"this {type_name(owner)} has no properties")
    return owner.get(name)


_plus = _typed(operator.add, NUMBER, NUMBER)

OPERATORS: dict[str, Function] = {
    "not": negation,
    "xor": _typed(operator.ne, BOOLEAN, BOOLEAN),
    "=": equal,
    "<>": lambda a, b: negation(equal(a, b)),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "is null": lambda value: value is None,
    "is not null": lambda value: value is not None,
    "in": _contained,
    "starts with": _of_strings(str.startswith),
    "ends with": _of_strings(str.endswith),
    "contains": _of_strings(operator.contains),
    "=~": _of_strings(lambda text, pattern: bool(java_regex(pattern).fullmatch(text))),
    "has label": _typed(lambda element, label: label in element.labels, ELEMENT),
    "+": _typed(_add),
    "-": _typed(operator.sub, NUMBER, NUMBER),
    "*": _typed(operator.mul, NUMBER, NUMBER),
    "/": _typed(_divide, NUMBER, NUMBER),
    "%": _typed(_remainder, NUMBER, NUMBER),
    "^": _real("power"),
    "|": _typed(operator.or_),
    "project": _typed(lambda subject, projected: projected),
    "[]": _typed(_item),
    "[..]": _typed(lambda items, start, end=None: items[start:end], LIST, INTEGER, INTEGER),
    "[,]": lambda *items: list(items),
    "{:}": lambda names, *values: dict(zip(names, values, strict=True)),
}

FUNCTIONS: dict[str, Function] = {
    "labels": _typed(lambda node: node.labels, (Node,)),
    "type": _typed(lambda relationship: relationship.labels[0], (Relationship,)),
    "properties": _typed(lambda it: it if isinstance(it, dict) else it.properties, MAP + ELEMENT),
    "startnode": _typed(lambda relationship: relationship.ends[0], (Relationship,)),
    "endnode": _typed(lambda relationship: relationship.ends[1], (Relationship,)),
    "nodes": _typed(lambda path: path.nodes, (Path,)),
    "relationships": _typed(lambda path: path.relationships, (Path,)),
    "length": _typed(lambda path: len(path.relationships), (Path,)),
    # Lists
    "all": _typed(every),
    "any": _typed(some),
    "none": _typed(lambda tests: negation(some(tests))),
    "single": _typed(_single),
    "size": _typed(len, LIST + STRING),
    "isempty": _typed(operator.not_, LIST + STRING + MAP),
    "head": _typed(lambda items: _item(items, 0), LIST),
    "last": _typed(lambda items: _item(items, -1), LIST),
    "tail": _typed(lambda items: items[1:], LIST),
    "reverse": _typed(lambda items: items[::-1], LIST + STRING),
    "range": _typed(_range, INTEGER, INTEGER, INTEGER),
    "coalesce": lambda *values: next((value for value in values if value is not None), None),
    "nullif": lambda a, b: None if equal(a, b) else a,
    # Strings
    "tolower": _typed(str.lower, STRING),
    "toupper": _typed(str.upper, STRING),
    "lower": _typed(str.lower, STRING),
    "upper": _typed(str.upper, STRING),
    "trim": _typed(lambda text: text.strip(_SPACES), STRING),
    "ltrim": _typed(lambda text: text.lstrip(_SPACES), STRING),
    "rtrim": _typed(lambda text: text.rstrip(_SPACES), STRING),
    "replace": _typed(str.replace, STRING, STRING, STRING),
    "split": _typed(lambda text, at: text.split(at) if at else list(text) or [""], STRING, STRING),
    "substring": _typed(_substring, STRING, INTEGER, INTEGER),
    "left": _typed(lambda text, length: _substring(text, 0, length), STRING, INTEGER),
    "right": _typed(lambda text, length: _substring(text[::-1], 0, length)[::-1], STRING, INTEGER),
    # Conversions
    "tostring": _typed(_to_string),
    "toboolean": _typed(_to_boolean, STRING + BOOLEAN + INTEGER),
    "tointeger": _typed(lambda value: _converted(int, value), NUMBER + STRING + BOOLEAN),
    "tofloat": _typed(lambda value: _converted(float, value), NUMBER + STRING),
    # Numbers
    "abs": _typed(abs, NUMBER),
    "sign": _typed(lambda number: (number > 0) - (number < 0), NUMBER),
    "round": _typed(_round, NUMBER, INTEGER),
    "rand": random.random,
    "pi": lambda: math.pi,
    "e": lambda: math.e,
    **{name: _real(name) for name in ("ceil", "floor", "sqrt", "exp", "log", "log10")},
}
