"""What a search looks for."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.program_index import Term
from rulewright.reasoner.smt.driver.witness import Witness
from rulewright.reasoner.smt.encoding.encode_defeat import DefeatEncoding
from rulewright.reasoner.smt.encoding.encode_timeline import Earlier, Play
from rulewright.reasoner.smt.encoding.formula import Lit
from rulewright.reasoner.smt.encoding.guards import Guard, GuardSort

T = TypeVar("T")
Shown = Callable[[Witness, Sequence[Timeline]], T | None]
Loose = frozenset[Term]
STRICT: Loose = frozenset()


@dataclass(frozen=True)
class Goal(Generic[T]):
    """`formula` says what the situation must bring about in each program, and `shown` reads that off its replay.

    The situation's last event is one of `events`, where None stands for no event, and the `earlier` ones lead up to
    it. With `whole`, its numbers are 1, 2, 3… `tolerated` guards may be broken, and so may all of the `excused` sorts.
    `loose` derived terms may be given, and in `midgame` facts may stand against rules. With `rules`, a replay
    evaluates only them and what could object.

    It is `about` some rules of each program. Failing all else, a sum may fail that those do not depend on.
    """

    formula: Callable[[Sequence[Play]], Lit]
    shown: Shown[T]
    events: tuple[str | None, ...] = (None,)
    smallest: bool = True
    whole: bool = False
    tolerated: Collection[Guard] = ()
    loose: Loose = STRICT
    rules: Sequence[NormalRule] = ()
    earlier: Earlier = ()
    midgame: bool = False
    excused: Collection[GuardSort] = ()
    about: Sequence[Sequence[NormalRule]] = ()


def replayed(witness: Witness, timelines: Sequence[Timeline]) -> bool:
    """For a goal that asks only whether there is a witness."""
    return True


def at_moment(formula: Callable[[DefeatEncoding], Lit], triggered: bool, moment: int, plays: Sequence[Play]) -> Lit:
    """Of the effects of that step or, for standing rules, of the database after it, if it is the last."""
    [unfolding] = plays
    circuit = unfolding.circuit
    if triggered:
        return circuit.any(circuit.both(happens, formula(contest)) for happens, contest in unfolding.step(moment))
    return circuit.both(formula(unfolding.db(moment).contest), -unfolding.goes_on(moment))
