"""The search against the evaluator on every situation of small random books. SEARCH_SEEDS=500 tries more of them."""

import math
import os

import pytest

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.traversal import substitute
from rulewright.queries.rulings.playing import put
from rulewright.reasoner.smt.analyses.contradictions import Clash, Contradiction, Striking, attacking_rules
from rulewright.reasoner.smt.analyses.dead_rules import Dead, Death
from rulewright.reasoner.smt.analyses.difference_questions import comparisons
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import defeat_tables
from rulewright.reasoner.smt.driver.scheduler import run
from rulewright.reasoner.smt.driver.tasks import Unknown
from tests.reasoner.smt.making import Maker, clean_timeline, every_witness

SEEDS = range(int(os.environ.get("SEARCH_SEEDS", "8")))
BOUND = 2


def size_of(witness):
    return len(witness.events), len(witness.individuals), len(witness.facts)


@pytest.mark.parametrize("seed", SEEDS)
def test_contradictions_dead_rules_and_overrides(seed):
    program = Maker(seed, rich=False).grow(8)
    smallest, alive, striking = {}, set(), set()
    for witness in every_witness(program, BOUND):
        timeline = clean_timeline(program, witness)
        for moment, ledger in enumerate(defeat_tables(timeline) if timeline else ()):
            alive |= {each.rule.name for status in ("held", "conflict") for each in ledger.with_status(status)}
            striking |= {
                (by.rule.name, each.rule.name) for each in ledger.with_status("struck") for by in ledger.defeaters(each)
            }
            for one in ledger.with_status("conflict"):
                for other in ledger.opponents(one):
                    pair = tuple(sorted((one.rule.name, other.rule.name)))
                    size = (moment > 1, *size_of(witness))
                    smallest[pair] = min(smallest.get(pair, size), size)
    tasks = [
        *map(Contradiction, attacking_rules(program, ranked=False)),
        *map(Striking, attacking_rules(program, ranked=True)),
    ]
    with Searcher([program], BOUND) as searcher:
        results = run(searcher, [*tasks, *(Dead((name,)) for name in program.rulebook.rules)], math.inf)
    unknown = {task.rules for task, each in results.items() if isinstance(each, Unknown)}
    assert not unknown or searcher.index.slicer.raisers
    clashes = {task.rules: each for task, each in results.items() if isinstance(each, Clash)}
    dead = {task.rules[0] for task, each in results.items() if isinstance(each, Death)}
    # Only three values of a number are listed, so there the search may find more. What it finds has been replayed.
    smallest = {pair: size for pair, size in smallest.items() if pair not in unknown}
    assert clashes.keys() >= smallest.keys() and not dead & alive
    if seed % 4 != 1:
        assert clashes.keys() == smallest.keys() and dead == {
            name for name in program.rulebook.rules if name not in alive and (name,) not in unknown
        }
    assert striking <= {task.rules for task, each in results.items() if each is True} | unknown
    for pair, size in smallest.items():
        found = clashes[pair]
        assert clean_timeline(program, found.witness)
        assert size_of(found.witness) <= size[1:] or size[0] or found.witness.events, pair


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_changed_rulings(seed):
    maker = Maker(seed, rich=False)
    programs = [maker.grow(5), maker.grow(2)][:: 1 if seed % 3 else -1]
    points = [
        s.Is("Blue", "Routed"),
        s.Is("Blue", "Marked"),
        s.Related("_ faces _", "Blue", "Gold"),
        s.Gets("Blue", "Shock"),
        s.Acts("may", "_ rally", ("Blue",)),
    ]
    points += [s.NumberOf(each.pattern, ("Blue",)) for each in programs[0].vocabulary.of_sort("number")]
    turns = set()
    for witness in every_witness(programs[0], BOUND):
        timelines = [clean_timeline(each, witness) for each in programs]
        for point in points if all(timelines) and len(witness.individuals) == 2 else ():
            old, new = (put(each, Question(point)).judgement for each in timelines)
            if (old.verdict, old.value) != (new.verdict, new.value):
                turns.add(
                    (
                        substitute(point, {"Blue": "0", "Gold": "1"}),
                        None if witness.events else (old.verdict, new.verdict),
                    )
                )
    with Searcher(programs, BOUND) as searcher:
        results = run(searcher, list(comparisons(searcher)), math.inf)
    assert not [each for each in results.values() if each.unknown]
    found = {
        (task.probe.origin, turn)
        for task, shifts in results.items()
        for each in shifts.found
        for turn in (each.turn, None)
    }
    assert found >= turns
