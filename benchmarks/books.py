"""Seeded books and situations, as plain data that the product and each peer write in their own language.

A book of n rules has n/25 kinds of unit (8 or more), n/50 of terrain (4 or more), n/10 states in three layers and n/8
modifiers. About a fifth of its rules give states, half give modifiers, a quarter deny them, and one in twenty-five adds
up a sum. Most rules join two units, and many a terrain too. Nearly every denial overrides its modifier's grants.
"""

import random
from dataclasses import dataclass, replace

RELATIONS = ("charges", "supports", "faces", "flanks")


@dataclass(frozen=True)
class Rule:
    """About a unit of the kinds `first`, perhaps in `relation` to another of the kinds `second`.

    `terrain` is that of the last unit named. `unless` is a state that the first unit must lack, and `at_least` a number
    of its own with a threshold. `says` is `state`, `gets`, `denied` or `sum`, of the state, modifier or number `term`;
    a sum totals the strength of the units in `relation` to the first.
    """

    name: str
    says: str
    term: str
    first: tuple[str, ...]
    relation: str | None = None
    second: tuple[str, ...] = ()
    terrain: str | None = None
    unless: str | None = None
    at_least: tuple[str, int] | None = None
    overrides: tuple[str, ...] = ()


@dataclass(frozen=True)
class Book:
    """`parents` has each kind of unit, terrain and state. Only the states in `stated` are ever given."""

    parents: dict[str, str]
    units: tuple[str, ...]
    terrains: tuple[str, ...]
    states: tuple[str, ...]
    stated: tuple[str, ...]
    modifiers: dict[str, int]
    rules: tuple[Rule, ...]

    def above(self, kind: str) -> list[str]:
        """The kind and all that it is a kind of."""
        return [kind, *self.above(self.parents[kind])] if kind in self.parents else [kind]


@dataclass(frozen=True)
class Situation:
    kinds: tuple[tuple[str, str], ...]
    links: tuple[tuple[str, str, str], ...]
    strengths: dict[str, int]


def make_book(size: int, seed: int = 1, *, exceptions: bool = True) -> Book:
    """Without `exceptions` there is no denial, negation or number: that is all that OWL rules and SPARQL can run."""
    chance = random.Random(seed)
    parents: dict[str, str] = {}

    def tree(root: str, stem: str, count: int) -> tuple[str, ...]:
        names = tuple(f"{stem}{n}" for n in range(count))
        parents.update({name: root if n < 3 else names[(n - 3) // 3] for n, name in enumerate(names)})
        return names

    units, terrains = tree("Unit", "Troop", max(8, size // 25)), tree("Terrain", "Ground", max(4, size // 50))
    states = tuple(f"State{n}" for n in range(max(6, size // 10)))
    parents |= dict.fromkeys(states, "Unit")
    layers = [states[n::3] for n in range(3)]
    modifiers = {f"Bonus{n}": chance.choice((-2, -1, 1, 2)) for n in range(max(4, size // 8))}
    sums = [f"support{n}" for n in range(size // 25 if exceptions else 0)]

    def rule(number: int, says: str, term: str, readable: tuple[str, ...]) -> Rule:
        def kinds() -> tuple[str, ...]:
            wide = units[: chance.choice((3, 9, len(units)))]
            return (chance.choice(wide), *([chance.choice(readable)] if chance.random() < 0.35 else []))

        made = Rule(f"r{number}", says, term, kinds())
        if chance.random() < 0.65:
            made = replace(made, relation=chance.choice(RELATIONS), second=kinds())
        if chance.random() < 0.4:
            made = replace(made, terrain=chance.choice(terrains))
        if exceptions and chance.random() < 0.2:
            made = replace(made, unless=chance.choice([state for state in readable if state not in made.first]))
        if exceptions and chance.random() < 0.15:
            made = replace(made, at_least=(chance.choice(["strength", *sums]), chance.randint(2, 9)))
        return made

    rules = [
        Rule(f"r{n}", "sum", name, (chance.choice(units),), chance.choice(RELATIONS)) for n, name in enumerate(sums)
    ]
    while len(rules) < len(sums) + size // 5:
        layer = chance.choice((1, 2))
        rules.append(rule(len(rules), "state", chance.choice(layers[layer]), sum(layers[:layer], ())))
    while len(rules) < size - (size // 4 if exceptions else 0):
        rules.append(rule(len(rules), "gets", chance.choice(list(modifiers)), states))
    grants = [each for each in rules if each.says == "gets"]
    while len(rules) < size:
        term = chance.choice(grants).term
        beaten = tuple(each.name for each in grants if each.term == term and chance.random() < 0.95)
        rules.append(replace(rule(len(rules), "denied", term, states), overrides=beaten))
    return Book(parents, units, terrains, states, layers[0], modifiers, tuple(rules))


def make_situation(book: Book, units: int, seed: int = 1) -> Situation:
    """Each unit has a kind, a strength, a place and two links to others; half of them have a state."""
    chance = random.Random(seed)
    names = [f"u{n}" for n in range(units)]
    places = [f"t{n}" for n in range(max(2, units // 2))]
    kinds = [(name, chance.choice(book.units)) for name in names] + [
        (name, chance.choice(book.terrains)) for name in places
    ]
    kinds += [(name, chance.choice(book.stated)) for name in names if chance.random() < 0.5]
    links = [(name, "is in", chance.choice(places)) for name in names]
    for name in names * 2:
        links.append((name, chance.choice(RELATIONS), chance.choice([other for other in names if other != name])))
    return Situation(tuple(kinds), tuple(dict.fromkeys(links)), {name: chance.randint(1, 9) for name in names})


def markdown(book: Book) -> str:
    lines = [
        f"{kind} is a state" if kind in book.states else f"{kind} is a kind of {parent}"
        for kind, parent in book.parents.items()
    ]
    lines += [f"{name} is a modifier worth {value:+} to melee" for name, value in book.modifiers.items()]
    lines += [
        "relation: a Unit is in a Terrain (at most one)",
        *(f"relation: a Unit {name} a Unit" for name in RELATIONS),
    ]
    lines += [
        f"number: the {name} of a Unit"
        for name in ("strength", *(rule.term for rule in book.rules if rule.says == "sum"))
    ]
    clauses = [("Terms", lines), *((f"Rule {rule.name}", _rule_lines(rule)) for rule in book.rules)]
    return "".join(
        f"## [{n}] {title}\n```rules\n" + "\n".join(body) + "\n```\n" for n, (title, body) in enumerate(clauses)
    )


def given(situation: Situation) -> list[str]:
    lines = [f"{name} is {kind}" for name, kind in situation.kinds] + [" ".join(link) for link in situation.links]
    return lines + [f"the strength of {name} is {value}" for name, value in situation.strengths.items()]


def _rule_lines(rule: Rule) -> list[str]:
    head = f"rule {rule.name}" + (f" overrides {', '.join(rule.overrides)}" if rule.overrides else "") + ":"
    if rule.says == "sum":
        total = f"total(the strength of a Unit (other) where the other {rule.relation} the first)"
        return [f"{head} the {rule.term} of a {rule.first[0]} (first) is {total}"]
    first, second = (" ".join(kinds[::-1]) for kinds in (rule.first, rule.second))
    conditions = [
        f"a {first} (first) {rule.relation} a {second} (second)" if rule.relation else f"a Unit (first) is a {first}"
    ]
    conditions += [f"the {'second' if rule.relation else 'first'} is in a {rule.terrain}"] if rule.terrain else []
    conditions += [f"the first is not {rule.unless}"] if rule.unless else []
    conditions += [f"the {rule.at_least[0]} of the first is at least {rule.at_least[1]}"] if rule.at_least else []
    verb = {"state": "is", "gets": "gets", "denied": "does not get"}[rule.says]
    return [
        head,
        *(f"  {'and' if n else 'if'} {text}" for n, text in enumerate(conditions)),
        f"  then the first {verb} {rule.term}",
    ]
