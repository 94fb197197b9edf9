"""Formulas over facts that are not yet chosen. Equal formulas are one node, and constants fold away as they are built.

A literal is a node's number, negated for `not`; a term is the number of a node that stands for an exact number.
"""

import math
import operator
import time
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Final, NamedTuple, TypeAlias

from rulewright.reasoner.compiler.ir import Number
from rulewright.reasoner.engine.eval_expressions import COMPARISONS

Lit: TypeAlias = int
Term: TypeAlias = int
TRUE: Final = 1
FALSE: Final = -1

# A term with no more possible values than this is multiplied case by case, which keeps the problem linear.
_FEW = 48
_NUMERIC: Final = frozenset({"real", "constant", "ite", "+", "-", "*", "/", "floor"})
_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


OUT_OF_TIME: Final = "it ran out of time"


class GaveUp(Exception):
    """The search could neither find a witness nor show that there is none. The argument says why."""


class Value(NamedTuple):
    """A number that may be missing. `term` means nothing unless it is `known`."""

    known: Lit
    term: Term


class Circuit:
    def __init__(self) -> None:
        self.nodes: list[tuple[str, tuple[int, ...]]] = [("", ()), ("true", ())]
        self.possible: dict[Term, frozenset[Fraction]] = {}
        self._numbers: dict[tuple[str, tuple[int, ...]], int] = {}
        self._constants: dict[Number, Term] = {}
        self._texts: dict[int, str] = {TRUE: "(define-fun n1 () Bool true)"}
        self._laws: dict[int, list[Lit]] = {}
        self._waiting: dict[int, tuple[Callable[[], Lit], int]] = {}
        # The latest loop that each node depends on directly, and the rank of each of a loop's variables.
        self._loop: dict[int, int] = {}
        self._ranks: dict[int, Term] = {}
        self.deadline, self._ticks = math.inf, 0
        self.zero, self.one = self.constant(0), self.constant(1)
        self.missing = Value(FALSE, self.zero)

    def tick(self) -> None:
        """Every loop that builds formulas comes by here, so that none outlasts the deadline."""
        self._ticks += 1
        if not self._ticks % 4096 and time.monotonic() > self.deadline:
            raise GaveUp(OUT_OF_TIME)

    def variable(self, sort: str = "bool") -> int:
        self.nodes.append((sort, ()))
        return len(self.nodes) - 1

    def one_of(self, values: Iterable[int]) -> Term:
        """A variable that takes one of these values."""
        term, choices = self.variable("real"), list(values)
        self._laws[term] = [self.any([self.compare("=", term, self.constant(each)) for each in choices])]
        self.possible[term] = frozenset(map(Fraction, choices))
        return term

    def later(self, define: Callable[[], Lit], loop: int = 0) -> Lit:
        """A literal that is defined only once a problem needs it.

        Those of one `loop` may be defined by each other, positively, and take the least solution: none supports itself.
        Loops are numbered so that each comes after any that it depends on.
        """
        node = self.variable()
        self._waiting[node] = define, loop
        if loop:
            self._loop[node], self._ranks[node] = loop, self.variable("real")
        return node

    def all(self, lits: Iterable[Lit]) -> Lit:
        """It reads no further than the first that is false."""
        self.tick()
        found = set()
        for lit in lits:
            if lit == FALSE or -lit in found:
                return FALSE
            if lit != TRUE:
                found.add(lit)
        if len(found) < 2:
            return found.pop() if found else TRUE
        return self._node("and", tuple(sorted(found)))

    def any(self, lits: Iterable[Lit]) -> Lit:
        return -self.all(map(operator.neg, lits))

    def both(self, *lits: Lit) -> Lit:
        return self.all(lits)

    def either(self, *lits: Lit) -> Lit:
        return self.any(lits)

    def same(self, one: Lit, other: Lit) -> Lit:
        return self.both(self.either(-one, other), self.either(one, -other))

    def at_most_one(self, lits: Sequence[Lit]) -> Lit:
        if len(lits) < 3:
            return -self.all(lits) if len(lits) == 2 else TRUE
        return self._node("(_ at-most 1)", tuple(sorted(lits)))

    def constant(self, number: Number) -> Term:
        if number not in self._constants:
            term = self._constants[number] = self.variable("constant")
            self.possible[term] = frozenset([Fraction(number)])
            self._texts[term] = f"(define-fun n{term} () Real {numeral(number)})"
        return self._constants[number]

    def choose(self, condition: Lit, then: Term, otherwise: Term) -> Term:
        if abs(condition) == TRUE or then == otherwise:
            return then if condition == TRUE else otherwise
        term = self._node("ite", (condition, then, otherwise))
        if then in self.possible and otherwise in self.possible:
            self._limit(term, self.possible[then] | self.possible[otherwise])
        return term

    def first(self, values: Iterable[Value]) -> Value:
        """The first that is known."""
        found = [each for each in values if each.known != FALSE]
        if not found:
            return self.missing
        term = found[-1].term
        for each in reversed(found[:-1]):
            term = self.choose(each.known, each.term, term)
        return Value(self.any(each.known for each in found), term)

    def work(self, sign: str, left: Term, right: Term) -> Term:
        """`+`, `-`, `*` or `/`. What a division by zero gives is left open."""
        lefts, rights = self.possible.get(left, frozenset()), self.possible.get(right, frozenset())
        if right == (self.zero if sign in "+-" else self.one):
            return left
        if left == (self.zero if sign == "+" else self.one if sign == "*" else None):
            return right
        if self.zero in (left, right) and sign in "*/":
            return self.zero
        if len(lefts) == len(rights) == 1:
            return self.constant(_OPERATORS[sign](min(lefts), min(rights)))
        if sign == "*" and lefts and (not rights or len(lefts) < len(rights)):
            return self.work(sign, right, left)
        if sign in "*/" and len(rights) > 1:
            cases = ((self.constant(each)) for each in sorted(rights))
            return self.first(Value(self.compare("=", right, each), self.work(sign, left, each)) for each in cases).term
        term = self._node(sign, (left, right))
        if lefts and rights and term not in self.possible:
            self._limit(term, frozenset(_OPERATORS[sign](one, other) for one in lefts for other in rights))
        return term

    def floor(self, term: Term) -> Term:
        values = frozenset(Fraction(math.floor(each)) for each in self.possible.get(term, ()))
        if len(values) == 1:
            return self.constant(min(values))
        whole = self._node("floor", (term,))
        self._limit(whole, values)
        return whole

    def is_whole(self, term: Term) -> Lit:
        whole = term in self.possible and all(each.denominator == 1 for each in self.possible[term])
        return TRUE if whole else self._node("is_int", (term,))

    def compare(self, sign: str, left: Term, right: Term) -> Lit:
        if left == right:
            return TRUE if sign in ("=", "<=", ">=") else FALSE
        if left in self.possible and right in self.possible:
            test = COMPARISONS[sign]
            outcomes = {test(one, other) for one in self.possible[left] for other in self.possible[right]}
            if len(outcomes) == 1:
                return TRUE if outcomes.pop() else FALSE
        if sign in ("=", "!="):
            lit = self._node("=", (min(left, right), max(left, right)))
        else:
            lit = self._node("<=", (left, right) if sign in ("<=", ">") else (right, left))
        return lit if sign in ("=", "<=", ">=") else -lit

    def cone(self, lits: Iterable[Lit], seen: set[int]) -> list[Lit]:
        """Add to `seen` every node that the literals depend on. Returns the laws of the new variables."""
        laws: list[Lit] = []
        waiting, nodes = list(lits), self.nodes
        while waiting:
            node = abs(waiting.pop())
            if node in seen:
                continue
            seen.add(node)
            if arguments := nodes[node][1]:
                waiting += arguments
                continue
            if node in self._waiting:
                self._define(node)
            if node in self._laws:
                laws += self._laws[node]
                waiting += self._laws[node]
        return laws

    def script(self, nodes: Iterable[int], asserted: Iterable[Lit]) -> str:
        """SMT-LIB. `nodes` must hold all that they and the asserted literals depend on."""
        texts = self._texts
        definitions = [texts.get(node) or self._text(node) for node in sorted(nodes)]
        return "".join([*definitions, *(f"(assert {name(lit)})" for lit in asserted)])

    def _node(self, operation: str, arguments: tuple[int, ...]) -> int:
        key = operation, arguments
        node = self._numbers.get(key)
        if node is None:
            node = self._numbers[key] = len(self.nodes)
            self.nodes.append(key)
            if self._loop and (loop := max([self._loop.get(abs(each), 0) for each in arguments])):
                self._loop[node] = loop
        return node

    def _limit(self, term: Term, values: frozenset[Fraction]) -> None:
        if 0 < len(values) <= _FEW:
            self.possible[term] = values

    def _define(self, node: int) -> None:
        define, loop = self._waiting.pop(node)
        body = define()
        founded = self._founded(body, node, loop) if loop else body
        self._laws[node] = [self.either(node, -body), self.either(-node, founded)]

    def _founded(self, body: Lit, node: int, loop: int) -> Lit:
        """The body, with each variable of the loop counting only if it ranks below `node`."""
        inside, waiting = set(), [abs(body)]
        while waiting:
            each = waiting.pop()
            if each not in inside and self._loop.get(each) == loop:
                inside.add(each)
                waiting += map(abs, self.nodes[each][1])
        copies: dict[int, int] = {}

        def copy(lit: Lit) -> Lit:
            return copies.get(lit, lit) if lit > 0 else -copies.get(-lit, -lit)

        for each in sorted(inside):
            operation, arguments = self.nodes[each]
            if not arguments:
                copies[each] = self.both(each, self.compare("<", self._ranks[each], self._ranks[node]))
            elif operation == "and":
                copies[each] = self.all(map(copy, arguments))
            else:
                copies[each] = self._node(operation, tuple(map(copy, arguments)))
        return copy(body)

    def _text(self, node: int) -> str:
        operation, arguments = self.nodes[node]
        sort, operands = "Real" if operation in _NUMERIC else "Bool", " ".join(map(name, arguments))
        if not arguments:
            text = f"(declare-const n{node} {sort})"
        elif operation == "floor":
            text = f"(define-fun n{node} () Real (to_real (to_int {operands})))"
        else:
            text = f"(define-fun n{node} () {sort} ({operation} {operands}))"
        self._texts[node] = text
        return text


def name(lit: Lit) -> str:
    """A literal or term in SMT-LIB."""
    return f"n{lit}" if lit > 0 else f"(not n{-lit})"


def numeral(number: Number) -> str:
    size = f"{abs(number.numerator)}.0"
    text = size if number.denominator == 1 else f"(/ {size} {number.denominator}.0)"
    return text if number >= 0 else f"(- {text})"
