"""Parses queries and patterns. The grammar has only clauses that read the graph."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kg.errors import LitbridgeError
from kg.stores.embedded.language.expression_parser import ExpressionParser
from kg.stores.embedded.language.syntax import (
    Call,
    Clause,
    Expression,
    Hop,
    Item,
    Match,
    Pattern,
    Property,
    Query,
    Select,
    SortKey,
    Subquery,
    Unwind,
    Variable,
    call,
    unsupported,
)
from kg.stores.embedded.language.tokens import UnexpectedToken
from kg.stores.results import READ_ONLY

_NOT_READING = "CREATE MERGE INSERT SET REMOVE DELETE DETACH FOREACH DROP ALTER LOAD COPY"

Conditions = list[Expression]


def parse(text: str, parameters: Mapping[str, Any]) -> Query:
    return _Parser(text, parameters).query()


class _Parser(ExpressionParser):
    def query(self) -> Query:
        parts, unions = [self._single_query()], set()
        while union := self.accept_any("UNION ALL", "UNION"):
            unions.add(union)
            parts.append(self._single_query())
        if len(unions) > 1:
            raise LitbridgeError("A query cannot mix UNION and UNION ALL.")
        self.accept(";")
        if self.peek().kind != "end":
            raise self.unexpected("the end of the query")
        return Query(tuple(parts), distinct="union" in unions)

    def subquery(self) -> Expression | None:
        if kind := self.accept_any("EXISTS {", "COUNT {", "COLLECT {"):
            bare = self.at("(") or self.at("=", ahead=1)
            clauses: list[Clause] = [self._match()] if bare else self._clauses()
            if any(isinstance(clause, Select) for clause in clauses):
                raise unsupported("WITH inside a subquery", "use OPTIONAL MATCH and WITH outside")
            if kind == "collect {" or self.at("RETURN"):
                clauses.append(self._return())
            self.expect("}")
            return Subquery(kind.removesuffix(" {"), tuple(clauses))
        start = self.position
        listed = self.accept("[")
        if match := self._lone_pattern(named=listed):
            if not listed:
                return Subquery("exists", (match,))
            self.open_comprehensions += 1
            match = replace(match, conditions=(*match.conditions, *self._where()))
            self.open_comprehensions -= 1
            self.expect("|")
            result = Select((Item(self.expression(), ""),))
            self.expect("]")
            return Subquery("collect", (match, result))
        self.position = start
        return None

    def _lone_pattern(self, *, named: bool) -> Match | None:
        """A pattern within an expression, where a bracket may just as well open a sum."""
        if not self.at("(") and not (named and self.at("=", "(", ahead=1)):
            return None
        conditions: Conditions = []
        try:
            pattern = self._pattern(conditions)
        except UnexpectedToken:
            return None
        return Match((pattern,), tuple(conditions)) if pattern.hops else None

    def _single_query(self) -> tuple[Clause, ...]:
        return *self._clauses(), self._return()

    def _clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        while keyword := self.accept_any("MATCH", "OPTIONAL MATCH", "UNWIND", "WITH"):
            if keyword == "with":
                clauses.append(replace(self._select(), conditions=self._where()))
            elif keyword == "unwind":
                items = self.expression()
                self.expect("AS")
                clauses.append(Unwind(items, self.variable()))
            else:
                clauses.append(replace(self._match(), optional=keyword != "match"))
        return clauses

    def _return(self) -> Select:
        if self.accept_any(*_NOT_READING.split()):
            raise LitbridgeError(READ_ONLY)
        if self.accept_any("CALL {", "CALL ("):
            raise unsupported("CALL subqueries", "use COLLECT { ... }, COUNT { ... } or WITH")
        if self.accept_any("CALL", "SHOW"):
            raise unsupported("procedures or SHOW", "try MATCH (n) RETURN DISTINCT labels(n)")
        if self.at("(", "("):
            raise unsupported(
                "quantified groups", "repeat one relationship, as in -[:BROADER*1..3]->"
            )
        if not self.accept("RETURN"):
            raise self.unexpected("MATCH, WITH, UNWIND or RETURN")
        return self._select()

    def _select(self) -> Select:
        distinct, star = self.accept("DISTINCT"), self.accept("*")
        return Select(
            self.separated(self._item) if not star or self.accept(",") else (),
            star=star,
            distinct=distinct,
            order=self.separated(self._sort_key) if self.accept("ORDER", "BY") else (),
            skip=self.expression() if self.accept_any("SKIP", "OFFSET") else None,
            limit=self.expression() if self.accept("LIMIT") else None,
        )

    def _item(self) -> Item:
        start = self.position
        expression = self.expression()
        match expression:
            case Variable(name) | Call("project", (Variable(name), _)):
                pass
            case _:
                name = self.text_since(start)
        return Item(expression, self.name() if self.accept("AS") else name)

    def _sort_key(self) -> SortKey:
        expression = self.expression()
        direction = self.accept_any("ASC", "ASCENDING", "DESC", "DESCENDING")
        return SortKey(expression, descending=direction in ("desc", "descending"))

    def _where(self) -> tuple[Expression, ...]:
        return _conjuncts(self.expression()) if self.accept("WHERE") else ()

    def _match(self) -> Match:
        conditions: Conditions = []
        patterns = self.separated(lambda: self._pattern(conditions))
        return Match(patterns, (*conditions, *self._where()))

    def _pattern(self, conditions: Conditions) -> Pattern:
        variable = None
        if self.at("=", ahead=1):
            variable = self.variable()
            self.take()
        if self.accept_any("SHORTEST", "ALL", "ANY"):
            raise unsupported("path selectors", "use shortestPath(...) or allShortestPaths(...)")
        if shortest := self.accept_any("SHORTESTPATH", "ALLSHORTESTPATHS"):
            self.expect("(")
        first = self._node(conditions)
        hops: list[Hop] = []
        while self.at("-") or self.at("<", "-"):
            hops.append(self._hop(hops[-1].right if hops else first, conditions))
        if shortest:
            self.expect(")")
        return Pattern(variable, first, tuple(hops), shortest)

    def _node(self, conditions: Conditions) -> Variable:
        self.expect("(")
        variable = self._element(conditions)
        conditions += self._constraints(variable)
        self.expect(")")
        return variable

    def _hop(self, left: Variable, conditions: Conditions) -> Hop:
        leftward = self.accept("<")
        self.expect("-")
        own: Conditions = []
        variable, lengths = Variable("", self.position), None
        if self.accept("["):
            variable = self._element(own)
            if self.accept("*"):
                lengths = self._lengths("..", fewest=1)
            own += self._constraints(variable)
            self.expect("]")
        self.expect("-")
        direction = self.accept(">") - leftward
        if quantifier := self.accept_any("+", "*"):
            lengths = int(quantifier == "+"), None
        elif self.accept("{"):
            lengths = self._lengths(",", fewest=0)
            self.expect("}")
        return Hop(left, variable, self._node(conditions), direction, tuple(own), lengths)

    def _lengths(self, separator: str, *, fewest: int) -> tuple[int, int | None]:
        low = self.integer()
        return fewest if low is None else low, self.integer() if self.accept(separator) else low

    def _element(self, conditions: Conditions) -> Variable:
        named = self.at_name() and not self.at("WHERE")
        variable = self.variable() if named else Variable("", self.position)
        if self.accept(":"):
            conditions.append(self.labels(variable))
        return variable

    def _constraints(self, variable: Variable) -> Conditions:
        entries = self.separated(self.entry, "}") if self.accept("{") else ()
        equalities = (call("=", Property(variable, key), value) for key, value in entries)
        return [*equalities, *self._where()]


def _conjuncts(condition: Expression) -> tuple[Expression, ...]:
    if isinstance(condition, Call) and condition.name == "and":
        return tuple(part for side in condition.arguments for part in _conjuncts(side))
    return (condition,)
