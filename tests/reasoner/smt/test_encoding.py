"""The formulas against the evaluator, on random situations of random books that use the whole language."""

import os
from fractions import Fraction
from itertools import product

import pytest

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, substitute
from rulewright.queries.wording.witnesses import witness_lines
from rulewright.reasoner.compiler.lower_inputs import lower_asked, lowering_of
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.replay import judged
from rulewright.reasoner.smt.driver.z3_solver import Solver
from rulewright.reasoner.smt.encoding.encode_timeline import STEPS, Play, World, event_with
from rulewright.reasoner.smt.encoding.encode_verdict import verdict
from rulewright.reasoner.smt.encoding.fact_variables import Terms
from rulewright.reasoner.smt.encoding.formula import FALSE, TRUE
from rulewright.reasoner.smt.encoding.guards import Guard, broken
from tests.reasoner.smt.making import NAMES, Maker, clean_timeline, options, witness_of

POINTS = [
    *(s.Is("0", kind) for kind in ("Shaken", "Routed", "Marked", "Horse")),
    s.Related("_ faces _", "0", "1"),
    *(s.Gets("0", name) for name in ("Shock", "Cover", "Support")),
    s.Gets("0", "Cover", purpose="melee", against="1"),
    *(s.Acts(mode, "_ rally", ("0",)) for mode in ("may", "must")),
    *(s.NumberOf(f"the {name} of _", ("0",)) for name in ("size", "pace", "morale")),
    s.ModifierTotal("add", "melee", "0"),
    s.ModifierTotal("multiply", "melee", "0", "1"),
]


def situation(program, chance):
    ways, events = options(program, 3, (0, 1, Fraction(3, 2), 2, 4))
    woods = chance.random() < 0.25
    facts = [s.Is(name, "Woods" if woods and name == NAMES[2] else "Unit") for name in NAMES]
    for each in ways:
        if isinstance(each[0], s.Is) and each[0].kind in ("Terrain", "Woods", "Unit"):
            continue
        placed = isinstance(each[0], s.Related) and each[0].relation == "_ is in _"
        fits = placed == (woods and NAMES[2] in free_things(each[0])) and not (
            placed and (each[0].subject == NAMES[2] or not woods)
        )
        if fits and chance.random() < (0.6 if len(each) > 1 or placed else 0.2):
            facts.append(chance.choice(each))
    return witness_of(program, NAMES, tuple(facts), chance.choice(events) if chance.random() < 0.6 else None)


def guards_on(name, moment):
    return Guard("lost", name), Guard("fault", name, moment), Guard("rule", name, moment)


def pinned(world, program, witness):
    """The literals of the witness's facts, and that its numbers have their values."""
    facts, circuit, lits, equal = world.facts, world.circuit, set(), []
    for atom, value in witness.facts:
        lits.add(lit := facts.given(atom.sort, atom.symbol, tuple(map(NAMES.index, atom.terms))))
        if value is not None:
            equal.append(circuit.compare("=", facts.values[lit][0], circuit.constant(value)))
    return lits, equal


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEARCH_SEEDS", "8"))))
def test_every_verdict_is_the_evaluators(seed):
    maker = Maker(seed, rich=True)
    program = maker.grow(14)
    plans, solver, compared = ProgramIndex(program), Solver(), 0
    lowering = lowering_of(program)
    lowered = {point: lower_asked(lowering, point) for point in POINTS}
    for _ in range(200):
        witness = situation(program, maker.chance)
        timeline = clean_timeline(program, witness)
        if timeline is None or len(timeline.moments) > STEPS + 1 or compared == 8:
            continue
        compared += 1
        world, last = World(Terms([plans]), 3), len(timeline.moments) - 1
        circuit, board, event = world.circuit, world.dbs[0], None
        for stated in witness.events:
            places = [NAMES.index(each) for each in stated.arguments if isinstance(each, str)]
            terms = [circuit.constant(each.value) for each in stated.arguments if not isinstance(each, str)]
            event = event_with(board, stated.symbol, places, terms)
        unfolding = Play(board, [(TRUE, event)] if event else [])
        wrong = {"the chain goes on": unfolding.goes_on(last)}
        wrong |= {each: broken(each, unfolding) for name in plans.rules_of for each in guards_on(name, last)}
        for point, (x, y) in product(POINTS, ((0, 1), (1, 2), (2, 0))):
            asked = substitute(point, {"0": NAMES[x], "1": NAMES[y]})
            real = judged(timeline, lower_asked(lowering, asked))
            ours = verdict(unfolding, last, lowered[point], {"0": x, "1": y})
            if real.value is not None:
                wrong[asked] = circuit.either(
                    -ours.yes, circuit.compare("!=", ours.value, circuit.constant(real.value))
                )
            else:
                wrong[asked] = ours.yes if isinstance(point, s.ModifierTotal) else -getattr(ours, real.verdict)
        given, equal = pinned(world, program, witness)
        cone, suspects = (
            set(),
            {circuit.later(lambda lit=lit: lit): each for each, lit in wrong.items() if lit != FALSE},
        )
        laws = circuit.cone([*suspects, *given, *equal], cone)
        lits, closing = world.facts.close(cone, smallest=False)
        asserted = [*equal, *(lit if lit in given else -lit for lit in lits)]
        laws += circuit.cone([*asserted, circuit.any(suspects), TRUE], cone)
        with solver.problem(circuit.script(cone, [*asserted, *laws]) + closing):
            assert solver.check()
            differs = solver.check(circuit.script([], [circuit.any(suspects)]))
            assert not differs, (
                [suspects[lit] for lit in solver.chosen([*suspects])],
                witness_lines(program, witness),
                maker.rules,
            )
    solver.close()
    if not compared:
        pytest.skip("every situation that was tried raises a warning in this book")
