"""A witness that the solver found, as the lines of a situation."""

from fractions import Fraction

from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.lift import lift_event, lift_fact
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.smt.driver.rolled_witness import unrolled, with_rolls_stated
from rulewright.reasoner.smt.driver.witness import Witness


def witness_lines(program: Program, witness: Witness, *, rolled: bool = True) -> tuple[str, ...]:
    """If `rolled`, they state each number that the dice give."""
    witness = with_rolls_stated(program, witness) if rolled else unrolled(witness)
    vocabulary, scenario = program.vocabulary, witness.scenario_in(program)
    say = _Decimals(vocabulary)
    events = (f"then {say.effect(lift_event(vocabulary, step.event))}" for step in scenario.steps if step.event)
    return (*(say.statement(lift_fact(vocabulary, fact)) for fact, _ in scenario.facts), *events)


def decimal(number: Fraction | int) -> str:
    """4000.5 for 8001/2, but 1/3 as it is."""
    if number.denominator == 1 or 10**6 % number.denominator:
        return str(number)
    whole, millionths = divmod(abs(int(number * 10**6)), 10**6)
    return f"{'-' * (number < 0)}{whole}.{millionths:06}".rstrip("0")


class _Decimals(Phrasebook):
    def sum(self, value: s.Expression, within: int = 0) -> str:
        if isinstance(value, s.Constant) and "." in (text := decimal(value.value)):
            return text
        return super().sum(value, within)
