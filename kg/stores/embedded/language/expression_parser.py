"""Parses expressions. Shorthands become plain calls, so that the tree has few kinds of node."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from kg.errors import LitbridgeError
from kg.stores.embedded.language.aggregates import AGGREGATES
from kg.stores.embedded.language.syntax import (
    Aggregate,
    Comprehension,
    Expression,
    Property,
    Reduce,
    Variable,
    call,
    literal,
    unsupported,
)
from kg.stores.embedded.language.tokens import Tokens, unquoted

_NULL = literal(None)


class ExpressionParser(Tokens, ABC):
    """Recursive descent, from the loosest operator to the tightest."""

    def __init__(self, text: str, parameters: Mapping[str, Any]) -> None:
        super().__init__(text)
        self._parameters = parameters
        # Within a comprehension's brackets, `|` may end a label rather than offer another.
        self.open_comprehensions = 0

    @abstractmethod
    def subquery(self) -> Expression | None:
        """The expression that comes next, if it is made of patterns or clauses."""

    def expression(self) -> Expression:
        return self._chain(lambda: self._chain(self._conjunction, "XOR"), "OR")

    def variable(self) -> Variable:
        return Variable(self.name())

    def entry(self) -> tuple[str, Expression]:
        key = self.name()
        self.expect(":")
        return key, self.expression()

    def labels(self, subject: Expression, *, alternatives: bool = True) -> Expression:
        """What follows a colon, as a condition on the node or relationship."""

        def term() -> Expression:
            if self.accept("!"):
                return call("not", term())
            if self.accept("("):
                return self._closed(self.labels(subject), ")")
            return call("has label", subject, literal(self.name()))

        condition = term()
        while self.accept_any("&", ":"):
            condition = call("and", condition, term())
        if alternatives and self.accept("|"):
            self.accept(":")
            return call("or", condition, self.labels(subject))
        return condition

    def _chain(self, operand: Callable[[], Expression], *operators: str) -> Expression:
        left = operand()
        while operator := self.accept_any(*operators):
            left = call(operator, left, operand())
        return left

    def _closed(self, expression: Expression, closer: str) -> Expression:
        self.expect(closer)
        return expression

    def _conjunction(self) -> Expression:
        return self._chain(self._negation, "AND")

    def _negation(self) -> Expression:
        return call("not", self._negation()) if self.accept("NOT") else self._comparison()

    def _comparison(self) -> Expression:
        left, tests = self._test(), []
        if self.at("!", "="):
            raise self.unexpected("'<>'")
        while operator := self.accept_any("=", "<>", "<", "<=", ">", ">="):
            right = self._test()
            tests.append(call(operator, left, right))
            left = right
        return reduce(lambda a, b: call("and", a, b), tests) if tests else left

    def _test(self) -> Expression:
        left = self._sum()
        if operator := self.accept_any("STARTS WITH", "ENDS WITH", "CONTAINS", "IN", "=~"):
            return call(operator, left, self._sum())
        if operator := self.accept_any("IS NULL", "IS NOT NULL"):
            return call(operator, left)
        return left

    def _sum(self) -> Expression:
        return self._chain(lambda: self._chain(self._power, "*", "/", "%"), "+", "-")

    def _power(self) -> Expression:
        return self._chain(self._signed, "^")

    def _signed(self) -> Expression:
        if sign := self.accept_any("-", "+"):
            if self.peek().kind == "number":
                return self._number(sign)
            return call(sign, literal(0), self._signed())
        value = self.subquery() or self._atom()
        while True:
            if self.accept("."):
                value = Property(value, self.name())
                if self.at("("):
                    raise unsupported("functions with a dot in their name")
            elif self.accept("["):
                value = self._closed(self._subscript(value), "]")
            elif self.accept(":"):
                return self.labels(value, alternatives=not self.open_comprehensions)
            else:
                return value

    def _subscript(self, subject: Expression) -> Expression:
        start = literal(0) if self.at("..") else self.expression()
        if not self.accept(".."):
            return call("[]", subject, start)
        return call("[..]", subject, start, *([] if self.at("]") else [self.expression()]))

    def _atom(self) -> Expression:
        if self.peek().kind == "number":
            return self._number()
        if self.peek().kind == "string":
            return literal(unquoted(self.take().text))
        if constant := self.accept_any("TRUE", "FALSE", "NULL"):
            return literal(json.loads(constant))
        if self.accept("$"):
            return self._parameter()
        if self.accept("("):
            return self._closed(self.expression(), ")")
        if self.accept("["):
            if self.at_name() and self.at("IN", ahead=1):
                return self._closed(self._comprehension(), "]")
            return call("[,]", *self.separated(self.expression, "]"))
        if self.accept("{"):
            return _map(self.separated(self.entry, "}"))
        if self.accept("CASE"):
            return self._closed(self._case(), "END")
        if not self.at_name():
            raise self.unexpected("an expression")
        variable = self.variable()
        if self.accept("("):
            return self._function(variable.name.lower())
        return self._map_projection(variable) if self.accept("{") else variable

    def _number(self, sign: str = "") -> Expression:
        digits = self.take().text
        return literal((int if digits.isdecimal() else float)(sign + digits))

    def _parameter(self) -> Expression:
        name = self.take().text if self.peek().kind == "number" else self.name()
        if name not in self._parameters:
            raise LitbridgeError(f"The query uses the parameter {name!r}, which was not given.")
        return literal(self._parameters[name])

    def _comprehension(self, *, has_result: bool = True) -> Comprehension:
        variable = self.variable()
        self.expect("IN")
        self.open_comprehensions += has_result
        items = self.expression()
        condition = self.expression() if self.accept("WHERE") else literal(True)
        self.open_comprehensions -= has_result
        result = self.expression() if has_result and self.accept("|") else variable
        return Comprehension(variable, items, condition, result)

    def _case(self) -> Expression:
        subject = None if self.at("WHEN") else self.expression()
        branches = []
        while self.accept("WHEN"):
            test = self.expression()
            self.expect("THEN")
            branches += [call("=", subject, test) if subject else test, self.expression()]
        return call("when then", *branches, self.expression() if self.accept("ELSE") else _NULL)

    def _function(self, name: str) -> Expression:
        if name in ("any", "all", "none", "single"):
            each = self._comprehension(has_result=False)
            tests = Comprehension(each.variable, each.items, literal(True), each.condition)
            return self._closed(call(name, tests), ")")
        if name == "reduce":
            total = self.variable()
            self.expect("=")
            initial = self._closed(self.expression(), ",")
            each = self._comprehension()
            return self._closed(Reduce(total, initial, each.variable, each.items, each.result), ")")
        if name == "count" and self.accept("*", ")"):
            return Aggregate(name, (literal(1),), distinct=False)
        if name in ("count", "min", "max", *AGGREGATES):
            distinct = self.accept("DISTINCT")
            arguments = self.separated(self.expression, ")")
            if len(arguments) != (wanted := 1 + name.startswith("percentile")):
                raise LitbridgeError(f"{name}() takes {('one argument', 'two')[wanted - 1]}.")
            return Aggregate(name, arguments, distinct)
        if name == "exists" and (pattern := self.subquery()):
            return self._closed(pattern, ")")
        return call(name, *self.separated(self.expression, ")"))

    def _map_projection(self, subject: Variable) -> Expression:
        def entry() -> tuple[str, Expression] | None:
            if self.accept(".", "*"):
                return None
            if self.at(":", ahead=1):
                return self.entry()
            own = self.accept(".")
            key = self.name()
            return key, Property(subject, key) if own else Variable(key)

        entries = self.separated(entry, "}")
        projected = _map(tuple(filter(None, entries)))
        if None in entries:
            projected = call("|", call("properties", subject), projected)
        return call("project", subject, projected)


def _map(entries: tuple[tuple[str, Expression], ...]) -> Expression:
    return call("{:}", literal([key for key, _ in entries]), *(value for _, value in entries))
