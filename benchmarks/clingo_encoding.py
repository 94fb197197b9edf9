"""The seeded books for clingo: one predicate a term, and each override compiled into the rule that it strikes."""

from collections.abc import Iterable

import clingo

from benchmarks.books import Book, Rule, Situation

# Each modifier that a rule decides: (unit, modifier) -> yes, no or conflict.
Verdicts = dict[tuple[str, str], str]

_VERDICTS = """
yes(M,U) :- given(M,U), not denied(M,U).
no(M,U) :- denied(M,U), not given(M,U).
conflict(M,U) :- given(M,U), denied(M,U).
#show yes/2. #show no/2. #show conflict/2.
"""


def atom(term: str) -> str:
    return term.lower().replace(" ", "_")


def body(rule: Rule) -> str:
    """The rule's conditions, on a first unit U."""
    parts = [f"{atom(kind)}(U)" for kind in rule.first]
    if rule.relation:
        parts += [f"{rule.relation}(U,V)", "U != V", *(f"{atom(kind)}(V)" for kind in rule.second)]
    parts += [f"is_in({'V' if rule.relation else 'U'},T)", f"{atom(rule.terrain)}(T)"] if rule.terrain else []
    parts += [f"not {atom(rule.unless)}(U)"] if rule.unless else []
    parts += [f"{rule.at_least[0]}(U,N)", f"N >= {rule.at_least[1]}"] if rule.at_least else []
    return ", ".join(parts)


def encode(book: Book, rules: Iterable[Rule]) -> str:
    rules = list(rules)
    strikers: dict[str, list[str]] = {}
    for rule in rules:
        for beaten in rule.overrides:
            strikers.setdefault(beaten, []).append(rule.name)
    lines = [
        f"{atom(parent)}(X) :- {atom(kind)}(X)." for kind, parent in book.parents.items() if parent in book.parents
    ]
    for rule in rules:
        term = atom(rule.term)
        if rule.says == "sum":
            total = f"#sum {{ N,V : {rule.relation}(V,U), strength(V,N) }}"
            lines.append(f"{term}(U,S) :- {atom(rule.first[0])}(U), S = {total}.")
        elif rule.says == "state":
            lines.append(f"{term}(U) :- {body(rule)}.")
        elif rule.says == "denied":
            lines += [f"{rule.name}(U) :- {body(rule)}.", f"denied({term},U) :- {rule.name}(U)."]
        else:
            unstruck = "".join(f", not {name}(U)" for name in strikers.get(rule.name, ()))
            lines.append(f"given({term},U) :- {body(rule)}{unstruck}.")
    return "\n".join(lines) + _VERDICTS


def facts(situation: Situation) -> str:
    lines = [f"{atom(kind)}({name})." for name, kind in situation.kinds]
    lines += [f"{atom(relation)}({subject},{other})." for subject, relation, other in situation.links]
    return "\n".join(lines + [f"strength({name},{value})." for name, value in situation.strengths.items()])


def can_fire(book: Book, situation: Situation) -> list[Rule]:
    """The rules whose every kind, relation and number is on the table, or comes from such a rule."""
    present = {above for _, kind in situation.kinds for above in book.above(kind)}
    present |= {relation for _, relation, _ in situation.links} | {"strength"}
    chosen: dict[str, Rule] = {}
    while more := [rule for rule in book.rules if rule.name not in chosen and _needs(rule) <= present]:
        chosen |= {rule.name: rule for rule in more}
        present |= {rule.term for rule in more}
    return list(chosen.values())


def solve(program: str) -> list[clingo.Symbol]:
    control = clingo.Control(["--warn=none"])
    control.add(program)
    control.ground()
    found: list[clingo.Symbol] = []
    control.solve(on_model=lambda model: found.extend(model.symbols(shown=True)))
    return found


def verdicts(symbols: Iterable[clingo.Symbol]) -> Verdicts:
    return {(each.arguments[1].name, each.arguments[0].name.capitalize()): each.name for each in symbols}


def _needs(rule: Rule) -> set[str]:
    if rule.says == "sum":
        return set(rule.first)
    optional = (rule.relation, rule.terrain, rule.at_least[0] if rule.at_least else None)
    return {*rule.first, *rule.second, *filter(None, optional)}
