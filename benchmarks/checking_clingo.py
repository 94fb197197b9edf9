"""The search for clingo: the same questions as `check` asks of a seeded book, over the same situations.

clingo's numbers are whole and bounded, so a given one is from 1 to 9, which covers every threshold in these books.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import clingo

from benchmarks.books import RELATIONS, Book, Rule
from benchmarks.clingo_encoding import atom, body

_SITUATIONS = """
thing(1..{bound}).
{{ given(unit,X); given(terrain,X) }} :- thing(X).
unit(X) :- given(unit,X).  terrain(X) :- given(terrain,X).
:- unit(X), terrain(X).
{{ is_in(X,T) : thing(T), T != X }} 1 :- thing(X).
unit(X) :- is_in(X,_).  terrain(T) :- is_in(_,T).  given(is_in,(X,T)) :- is_in(X,T).
used(X) :- unit(X).  used(X) :- terrain(X).
:- used(X), X > 1, not used(X-1).
"""
_SMALLEST = "#minimize { 1@2,X : used(X); 1@1,F,A : given(F,A) }. #show given/2. #show used/1."


@dataclass
class Found:
    """`contradictions` has, for each pair, the individuals and facts of a smallest witness."""

    contradictions: dict[tuple[str, ...], tuple[int, int]] = field(default_factory=dict)
    dead: set[str] = field(default_factory=set)
    idle: set[tuple[str, str]] = field(default_factory=set)


class Peer:
    def __init__(self, book: Book, bound: int) -> None:
        self.book, self.bound = book, bound
        self.by_name = {rule.name: rule for rule in book.rules}
        self.givers: dict[str, list[Rule]] = {}
        self.strikers: dict[str, list[Rule]] = {}
        for rule in book.rules:
            self.givers.setdefault(rule.term, []).append(rule)
            for name in rule.overrides:
                self.strikers.setdefault(name, []).append(rule)
        pairs = [
            (one, other)
            for one in book.rules
            if one.says == "denied"
            for other in self.givers[one.term]
            if other.says == "gets"
        ]
        self.unranked = [(one, other) for one, other in pairs if other.name not in one.overrides]
        self.ranked = [(one, other) for one, other in pairs if other.name in one.overrides]

    def one_grounding(self) -> Found:
        """The whole book once. Brave reasoning gives every verdict, and an assumption each witness."""
        goals = [
            f"clash({one.name},{other.name}) :- left_{one.name}(U), left_{other.name}(U)."
            for one, other in self.unranked
        ]
        goals += [f"meet({one.name},{other.name}) :- {one.name}(U), {other.name}(U)." for one, other in self.ranked]
        goals += [f"alive({rule.name}) :- left_{rule.name}(_)." for rule in self.book.rules]
        control = self._ground(
            self.book.rules, " ".join([*goals, _SMALLEST, "#show clash/2. #show meet/2. #show alive/1."])
        )
        options, last = control.configuration.solve, []
        options.enum_mode, options.opt_mode, options.models = "brave", "ignore", 0
        with control.solve(yield_=True) as models:
            for model in models:
                last = model.symbols(shown=True)
        possible = {(each.name, *map(str, each.arguments)) for each in last}
        options.enum_mode, options.opt_mode = "auto", "opt"
        found = Found(
            dead={rule.name for rule in self.book.rules if ("alive", rule.name) not in possible},
            idle={
                (one.name, other.name) for one, other in self.ranked if ("meet", one.name, other.name) not in possible
            },
        )
        for each in last:
            if each.name == "clash" and (size := _smallest(control, [(each, True)])):
                found.contradictions[tuple(sorted(map(str, each.arguments)))] = size
        return found

    def _ground(self, wanted: Iterable[Rule], goal: str) -> clingo.Control:
        control = clingo.Control(["--warn=none", "--opt-strategy=usc"])
        control.add(self._slice(wanted) + goal)
        control.ground()
        return control

    def _slice(self, wanted: Iterable[Rule]) -> str:
        """The rules, all that feed them, and a choice of each fact that they read."""
        rules, terms = list(dict.fromkeys(wanted)), dict[str, None]()
        for rule in rules:
            number = "strength" if rule.says == "sum" else rule.at_least[0] if rule.at_least else None
            for term in filter(
                None,
                (
                    *rule.first,
                    *rule.second,
                    rule.terrain,
                    rule.unless,
                    number,
                    rule.term if rule.says == "sum" else None,
                ),
            ):
                if term not in terms:
                    terms[term] = None
                    rules += [each for each in self.givers.get(term, ()) if each not in rules]
        names, lines = {rule.name for rule in rules}, [_SITUATIONS.format(bound=self.bound)]
        for relation in {rule.relation for rule in rules if rule.relation} or RELATIONS[:1]:
            lines.append(f"{{ {relation}(X,Y) }} :- thing(X), thing(Y). unit(X;Y) :- {relation}(X,Y).")
            lines.append(f"given({relation},(X,Y)) :- {relation}(X,Y).")
        for term in map(atom, (each for each in terms if each in self.book.parents)):
            lines.append(f"{{ given({term},X) }} :- thing(X). {term}(X) :- given({term},X).")
        kinds = {above for term in terms for above in self.book.above(term) if above in self.book.parents}
        lines += [f"{atom(self.book.parents[kind])}(X) :- {atom(kind)}(X)." for kind in sorted(kinds)]
        for number in (each for each in terms if each not in self.book.parents):
            lines.append(f"{{ said({number},X,1..9) }} 1 :- thing(X). {number}(X,N) :- said({number},X,N).")
            lines.append(f"given({number},X) :- said({number},X,_). unit(X) :- said({number},X,_).")
        for rule in rules:
            strikers = [each.name for each in self.strikers.get(rule.name, ()) if each.name in names]
            lines.append(_rule(rule, strikers))
        return "\n".join(lines)


def _rule(rule: Rule, strikers: list[str]) -> str:
    name, term = rule.name, atom(rule.term)
    if rule.says == "sum":
        # It is read only against thresholds, so each that it reaches is derived: that grounds far less than its value.
        # A total that needs a missing number is missing, and a given one that differs from it would raise a warning.
        total = f"#sum {{ N,V : {rule.relation}(V,U), strength(V,N) }}"
        return f"""
            left_{name}(U) :- {atom(rule.first[0])}(U).
            known_{name}(U) :- left_{name}(U), given(strength,V) : {rule.relation}(V,U).
            {term}(U,S) :- known_{name}(U), S = 1..9, {total} >= S.
            :- known_{name}(U), said({term},U,S), {total} != S.
        """
    unstruck = "".join(f", not {each}(U)" for each in strikers)
    concluded = f" {term}(U) :- {name}(U)." if rule.says == "state" else ""
    return f"{name}(U) :- {body(rule)}. left_{name}(U) :- {name}(U){unstruck}.{concluded}"


def _smallest(
    control: clingo.Control, assumptions: Iterable[tuple[clingo.Symbol, bool]] = ()
) -> tuple[int, int] | None:
    names: list[str] = []
    with control.solve(list(assumptions), yield_=True) as models:
        for model in models:
            names = [each.name for each in model.symbols(shown=True)]
    return (names.count("used"), names.count("given")) if names else None
