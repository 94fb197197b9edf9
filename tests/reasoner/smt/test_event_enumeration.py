"""The search against the evaluator on every situation of up to two events, in random books where events matter."""

import math
import os
import random

import pytest

from rulewright.reasoner.compiler.probes import probes
from rulewright.reasoner.smt.analyses.contradictions import Clash, Contradiction, Uncovered, attacking_rules
from rulewright.reasoner.smt.analyses.dead_rules import Dead, Death
from rulewright.reasoner.smt.analyses.difference_questions import comparisons
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import about, defeat_tables, judged
from rulewright.reasoner.smt.driver.scheduler import run
from tests.reasoner.smt.making import Maker, clean_timeline, every_witness

SEEDS = range(int(os.environ.get("SEARCH_SEEDS", "8")))


class EventfulMaker(Maker):
    """Most of what its rules read can come only from events, and a Guard's morale starts from a rule."""

    def __init__(self, seed):
        self.chance, states = random.Random(seed), ["Marked", "Inspired"]
        self.terms = [
            *(line for state in states for line in (f"{state} is a state", f"{state} is derived")),
            "Guard is a kind of Unit",
            "nothing is both Marked and Guard" * (seed % 3 == 1),
            "scale: Morale is Eager, Steady, Broken",
            "number: the morale of a Unit (on the Morale scale)",
            "the morale is derived",
            "action: a Unit may rally",
            "event: a Unit hits a Unit",
            "event: a Unit rests" + " (does rally)" * (seed % 2),
        ]
        self.rules = ["rule start: the morale of a Guard is Eager"]
        self._effects = [f"{who} {how} {state}" for who in "XY" for state in states for how in ("becomes",) * 2]
        self._effects += [f"X stops being {state}" for state in states]
        self._effects += ["the morale of X moves 1 down", "the morale of Y moves 1 down", "Y rests"]
        self._conditions = [f"X is {no}{kind}" for kind in (*states, "Guard") for no in ("", "", "not ")]
        self._conditions += ["Y is Marked", "the morale of X is Steady", "the morale of X is Broken"]

    def rule(self, name):
        chance, triggered = self.chance, len(self.rules) % 2
        conditions = chance.sample(self._conditions, chance.randint(0, 1) if triggered else chance.randint(1, 2))
        if triggered:
            trigger = chance.choice(["X hits Y", "X rests"])
            effects = [each for each in self._effects if each != "Y rests" or "hits" in trigger]
            text = "\n and ".join([f"when {trigger}", *conditions]) + f"\n then {chance.choice(effects)}"
        else:
            said = chance.choice(
                ["X may rally", "X must rally", *["X may not rally"] * 2, "X need not rally", "X is not Marked"]
            )
            text = "if " + "\n and ".join(conditions) + f"\n then {said}"
        for letter, label in (("X", "first"), ("Y", "second")):
            text = text.replace(letter, f"a Unit ({label})", 1).replace(letter, f"the {label}")
        return f"rule {name}:\n {text}"


def listed_in_full(program, events):
    """The fewest events in which each pair of rules clashes, and the rules that ever stand."""
    fewest, alive = {}, set()
    for witness in every_witness(program, 2, events):
        timeline = clean_timeline(program, witness)
        for table in defeat_tables(timeline) if timeline else ():
            alive |= {each.rule.name for status in ("held", "conflict") for each in table.with_status(status)}
            for one in table.with_status("conflict"):
                for pair in (tuple(sorted((one.rule.name, other.rule.name))) for other in table.opponents(one)):
                    fewest[pair] = min(fewest.get(pair, events), len(witness.events))
    return fewest, alive


@pytest.mark.parametrize("seed", SEEDS)
def test_contradictions_and_dead_rules(seed):
    program = EventfulMaker(seed).grow(12)
    tasks = [*map(Contradiction, attacking_rules(program, ranked=False))]
    with Searcher([program], 2, events=2) as searcher:
        results = run(searcher, [*tasks, *(Dead((name,)) for name in program.rulebook.rules)], math.inf)
    fewest, alive = listed_in_full(program, 2)
    assert {task.rules: len(each.witness.events) for task, each in results.items() if isinstance(each, Clash)} == fewest
    dead = {task.rules[0] for task, each in results.items() if isinstance(each, Death)}
    assert dead == program.rulebook.rules.keys() - alive
    named = {task.rules for task, each in results.items() if isinstance(each, Clash | Uncovered)}
    assert listed_in_full(program, 3)[0].keys() <= named


@pytest.mark.parametrize("seed", SEEDS)
def test_changed_rulings(seed):
    maker = EventfulMaker(seed)
    programs = [maker.grow(8), maker.grow(1 + seed % 2)][:: 1 if seed % 3 else -1]
    with Searcher(programs, 2, events=2) as searcher:
        results = run(searcher, list(comparisons(searcher)), math.inf)
    assert not [each for each in results.values() if each.unknown]
    found = {(task.probe, each.turn) for task, shifts in results.items() for each in shifts.found}
    turns, asked = set(), list(probes(programs))
    for witness in every_witness(programs[0], 2, 2):
        timelines = [clean_timeline(each, witness) for each in programs]
        for probe in asked if all(timelines) else ():
            old, new = (
                judged(each, about(point, {"0": "Blue"})) for each, point in zip(timelines, probe.sides, strict=True)
            )
            if (old.verdict, old.value) != (new.verdict, new.value):
                turns.add((probe, (old.verdict, new.verdict)))
    assert found <= turns
    for probe, turn in turns:
        plainer = [other for each, other in found if each in probe.steady]
        as_grave = any(other[1] == "conflict" or turn[1] != "conflict" for other in plainer)
        assert (probe, turn) in found or as_grave, (probe.origin, turn, maker.rules)
