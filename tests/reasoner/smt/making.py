"""Seeded random books: tiny ones whose situations can all be listed, and rich ones that use the whole language."""

import random
from fractions import Fraction
from itertools import product

from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.errors import InputError
from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.rulebook import Edition
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.wording.warnings import step_warnings, table_warnings
from rulewright.reasoner.compiler.lower_inputs import lower_fact, lowering_of
from rulewright.reasoner.compiler.pipeline import compile_program
from rulewright.reasoner.engine.timeline import play
from rulewright.reasoner.smt.driver.witness import Witness

NAMES = ("Blue", "Gold", "Green")
TABLE = "| Size | Worth |\n|---|---|\n| up to 1 | 2 |\n| over 1 up to 3 | 1/2 |\n| 4+ | - |\n\n"
TABLE += "| Troops | 0-1 | 2+ |\n|---|---|---|\n| Horse | 1 | 3 |\n| Shaken | 1 | 2 |\n"


def compiled(terms, rules):
    text = f"## [1] Terms\n{TABLE}\n```rules\n" + "\n".join([*terms, *rules]) + "\n```\n"
    return compile_program(read_edition(parse_book({"rules.md": text}), Edition()))


class Maker:
    """Each part is a template on the two units X and Y. Rules that the book would refuse are left out."""

    def __init__(self, seed, rich):
        self.chance = chance = random.Random(seed)
        option = chance.choice(["", "(symmetric)", "(transitive)", "(at most one)", "(symmetric, at most one)"])
        self.terms = [
            "Shaken is a state",
            "Routed is a kind of Shaken",
            "Marked is a state",
            "Marked is derived",
            f"relation: a Unit faces a Unit {option}",
            "Shock is a modifier worth +2 to melee",
            "action: a Unit may rally",
        ]
        kinds = ["Shaken", "Routed", "Marked"]
        self.conditions = [
            "X faces Y",
            "Y faces X",
            "X does not face Y",
            "X gets Shock",
            "X does not get Shock",
            "X may rally",
        ]
        self.conclusions = ["X faces Y", "X does not face Y", *(f"X {verb} Shock" for verb in ("gets", "does not get"))]
        self.conclusions += [f"X {mode} rally" for mode in ("may", "may not", "must", "need not")]
        self.effects, self.triggers = [], []
        features = (
            {"kinds", "numbers", "scale", "events", "modifiers", "terrain"}
            if rich
            else {["kinds", "numbers", "scale", "events"][seed % 4]}
        )
        for feature in sorted(features):
            getattr(self, f"_{feature}")(kinds, rich)
        for kind in kinds:
            self.conditions += [f"{who} is {no}{kind}" for who in "XY" for no in ("", "not ")]
            self.conclusions += [f"X is {kind}", f"Y is {kind}", f"X is not {kind}"]
            self.effects += [f"X becomes {kind}", f"Y becomes {kind}", f"X stops being {kind}"]
        self.conditions.append("X is Routed or X faces Y")
        self.rules = []

    def _kinds(self, kinds, rich):
        kinds.append("Horse")
        self.terms += [
            "Horse is a kind of Unit",
            self.chance.choice(
                [
                    "nothing is both Horse and Routed",
                    "nothing is both Horse and Marked",
                    "impossible: a Horse faces a Shaken Unit",
                ]
            ),
        ]

    def _numbers(self, kinds, rich):
        self.terms += ["number: the size of a Unit", "number: the pace of a Unit", "the pace is derived"]
        sums = ["the size of X", "the size of Y + 1", "count(a Unit (third) where the third faces X)", "1", "2"]
        sums += [
            f"{how}(the size of a Unit (third) where the third is Shaken)" for how in ("total", "least", "greatest")
        ]
        if rich:
            self.terms += ["table: Sizes", "table: Troops"]
            sums += [
                "the size of X / the size of Y",
                "floor(the size of X / 2)",
                "ceil(the size of Y * 2/3)",
                "min(the size of X, 2)",
            ]
            sums += ["the Worth in Sizes for the size of X", "the entry in Troops for X under the size of Y"]
            sums += [
                "the melee total of X",
                "the melee multiplier of X against Y",
                "max(the size of X, the size of Y) * the size of X",
            ]
            self.conclusions += [
                f"X gets Support worth {each}" for each in ("1", "the size of Y", "x the size of X", "0 - 3")
            ]
            self.effects += [
                "the size of X goes up by 1",
                "the size of Y goes down by the size of X",
                "the size of X becomes the pace of Y",
            ]
        self.conditions += [
            f"{each} is {how} 1" for each in (*sums[:3], *sums[5:], "the pace of X") for how in ("more than", "at most")
        ]
        self.conclusions += [f"the pace of X is {each}" for each in sums] + ["the size of X is 1"]

    def _scale(self, kinds, rich):
        self.terms += ["scale: Morale is Eager, Steady", "number: the morale of a Unit (on the Morale scale)"]
        self.conditions += ["the morale of X is Eager", "the morale of X is worse than the morale of Y"]
        self.conclusions += ["the morale of X is Eager", "the morale of X is Steady"] * 2
        self.effects += ["the morale of X moves 1 down", "the morale of Y becomes Eager"]

    def _events(self, kinds, rich):
        self.terms += ["event: a Unit hits a Unit", "event: a Unit rests (does rally)"]
        self.triggers += ["X hits Y", "X hits Y", "X rests"]
        self.effects += ["now X faces Y", "no longer X faces Y", "Y rests"]
        if rich:
            self.terms.append("event: a Unit rolls a number")
            self.triggers += ["X rolls 2", "X rolls a number (roll)\n and the roll is at least the size of X"]

    def _modifiers(self, kinds, rich):
        self.terms += [
            "Benefit is a kind of Modifier",
            "Cover is a Benefit worth +1 to melee, -1 to shooting",
            "Support is a Benefit to melee",
        ]
        self.terms += [
            "Slope is a modifier worth x2/3 to melee",
            f"only the {self.chance.choice(['best', 'highest', 'lowest'])} Benefit counts",
        ]
        self.conditions += ["X gets a Benefit", "X gets Cover against Y", "X gets no Benefit to melee"]
        self.conclusions += [
            "X gets Cover",
            "X gets Cover against Y",
            "X gets Support",
            "X gets Slope",
            "X gets no Benefit to melee",
            "X does not get Cover against Y",
        ] * 2

    def _terrain(self, kinds, rich):
        self.terms += ["Woods is a kind of Terrain", "relation: a Unit is in a Terrain (at most one)"]
        self.conditions += ["X is in a Woods", "X is not in a Woods"]

    def rule(self, name):
        chance, triggered = self.chance, bool(self.triggers) and self.chance.random() < 0.5
        peers = [each.split()[1].rstrip(":") for each in self.rules if (" when " in each) == triggered]
        lines = [f"when {chance.choice(self.triggers)}"] if triggered else []
        lines += [
            f"{'and' if lines or n else 'if'} {each}"
            for n, each in enumerate(chance.sample(self.conditions, chance.randint(not triggered, 2)))
        ]
        lines += [f"unless {chance.choice(self.conditions)}"] if chance.random() < 0.15 else []
        said = chance.sample(self.effects if triggered else self.conclusions, chance.choice((1, 1, 2)))
        said = [f"{chance.choice(peers)} does not apply"] if peers and chance.random() < 0.1 else said
        text = "\n ".join([*lines, "then " + "\n and ".join(said)])
        for letter, label in (("X", "first"), ("Y", "second")):
            text = text.replace(letter, f"a Unit ({label})", 1).replace(letter, f"the {label}")
        beaten = [each for each in peers if chance.random() < 0.2]
        return f"rule {name}{' overrides ' * bool(beaten)}{', '.join(beaten)}:\n {text}"

    def grow(self, count):
        """The program, with up to this many rules more."""
        program, goal = compiled(self.terms, self.rules), len(self.rules) + count
        for n in range(3 * count):
            if len(self.rules) < goal:
                rule = self.rule(f"r{goal}x{n}")
                try:
                    program = compiled(self.terms, [*self.rules, rule])
                except InputError:
                    continue
                self.rules.append(rule)
        return program


def options(program, size, numbers=(0, 1, 2)):
    """For each thing that a witness might say, the ways to say it; and the events."""
    vocabulary, names, found = program.vocabulary, NAMES[:size], []
    for kind in vocabulary.kinds:
        unused = kind == "Thing" or (kind == "Terrain" and "Woods" not in vocabulary.kinds)
        found += [[s.Is(name, kind)] for name in names if ("kind", kind) not in vocabulary.derived and not unused]
    events = []
    for (sort, pattern), signature in vocabulary.signatures.items():
        values = (
            [s.Level(signature.scale, each) for each in vocabulary.scales[signature.scale]]
            if signature.scale
            else [s.Constant(Fraction(each)) for each in numbers]
        )
        for places in product(*(values if kind == "number" else names for kind in signature.kinds)):
            if len(set(places)) < len(places):
                continue
            if sort == "relation":
                found.append([s.Related(pattern, *places)])
            elif sort == "number" and (sort, pattern) not in vocabulary.derived:
                found.append([s.Compare("=", s.NumberOf(pattern, places), each) for each in values])
            elif sort == "event":
                events.append(s.Happens(pattern, places))
    return found, events


def witness_of(program, names, facts, *events):
    lowering = lowering_of(program)
    return Witness(
        names,
        tuple(each for fact in facts for each in lower_fact(lowering, fact)),
        tuple(lowering.event(each) for each in events if each),
    )


def every_witness(program, bound, most_events=1):
    """Each situation of a tiny book, in which everything is a Unit, and nothing is paired with itself."""
    for size in range(1, bound + 1):
        ways, events = options(program, size)
        for chosen in product(
            *([None, *each] for each in ways if not (isinstance(each[0], s.Is) and each[0].kind == "Unit"))
        ):
            facts = tuple(filter(None, chosen))
            for played in (each for n in range(most_events + 1) for each in product(events, repeat=n)):
                named = set(free_things((facts, played)))
                yield witness_of(
                    program,
                    NAMES[:size],
                    (*facts, *(s.Is(name, "Unit") for name in NAMES[:size] if name not in named)),
                    *played,
                )


def clean_timeline(program, witness):
    """None if its first table is warned of, an event is, or anything raises an error."""
    try:
        timeline = play(program, witness.scenario_in(program), whole=True)
    except InputError:
        return None
    amiss = any(
        moment.db.unworkable() or moment.db.breaches or any(step_warnings(moment)) for moment in timeline.moments
    )
    return None if amiss or any(table_warnings(timeline.moments[0].db)) else timeline
