"""The engine's refusals, as errors with a place and a cause."""

from typing import assert_never

from rulewright.ontology import limits
from rulewright.ontology.errors import NOWHERE, Diagnostic, Place
from rulewright.ontology.language.english import listed
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import tables
from rulewright.ontology.model.axioms import label
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.wording.statements import step_text
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom, lift_fact, lift_value
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.instances import Failure, Given
from rulewright.reasoner.engine.rejections import DeniedChain, EndlessChain, FactsClash, Impossible, Problem, Unworkable

_MEND = "drop or mend one of them"


def diagnostic_of(program: Program, problem: Problem) -> Diagnostic:
    vocabulary = program.vocabulary

    def quoted(given: Given) -> str:
        return f'"{Phrasebook(vocabulary).statement(lift_fact(vocabulary, given.fact))}"'

    match problem:
        case FactsClash(given, earlier):
            where = f" ({earlier.place})" if earlier.place.file and earlier.place != given.place else ""
            together = f" together with {quoted(earlier)}{where}" * (earlier is not given)
            reason = _why_they_clash(program, problem)
            message = f"{quoted(given)} cannot be true{together}{': ' * bool(reason)}{reason}"
            return Diagnostic("facts-clash", message, given.place, _MEND)
        case DeniedChain(denial, link):
            chained = Phrasebook(vocabulary).anything(lift_atom(link))
            message = f'{quoted(denial)} cannot be true: by transitivity, "{chained}"'
            return Diagnostic("facts-clash", message, denial.place, _MEND)
        case Impossible(constraint, givens):
            facts = listed(list(dict.fromkeys(map(quoted, givens)))) or "this situation"
            impossible = Phrasebook(vocabulary).scope(vocabulary.impossibles[constraint].scope)
            clause, _ = program.constraints[constraint]
            message = f"{facts} cannot be: [{clause}] says that it is impossible that {impossible}"
            place = max((each.place for each in givens), key=lambda place: place.line, default=NOWHERE)
            return Diagnostic("impossible", message, place, "drop or mend one of the facts")
        case Unworkable(rule, individuals, failure):
            cause, who = _cause(vocabulary, failure), ", ".join(individuals)
            if rule is None:
                return Diagnostic("cannot-work-out", f"the question cannot be worked out: {cause}", Place("question"))
            message = f"rule {rule.name} cannot be worked out{f' for {who}' * bool(who)}: {cause}"
            hint = "check the numbers that you gave, or give the rule a condition for this case"
            return Diagnostic("cannot-work-out", message, rule.place, hint)
        case EndlessChain(step, rules):
            names = listed(
                [f"{name} ({place})" for name, place in sorted({each.name: each.place for each in rules}.items())]
            )
            message = f'"{step_text(vocabulary, step)}" sets off a chain of events that does not end, through {names}'
            hint = "give one of these rules a condition that the chain uses up"
            return Diagnostic("endless-chain", message, step.place, hint)
        case _:
            assert_never(problem)


def _cause(vocabulary: Vocabulary, failure: Failure) -> str:
    if failure.reason == "part of a die" and failure.key:
        return f"a roll needs a whole number, and no fewer than 0 dice, but this comes to {failure.key[1]}"
    if failure.node and failure.key:
        assert isinstance(failure.node.origin, s.Lookup)
        key = tables.keys_of(failure.node.origin)[failure.key[0]]
        assert not isinstance(key, str)
        value = lift_value(vocabulary, key, failure.key[1])
        words = "the value " * isinstance(value, s.Constant) + Phrasebook(vocabulary).sum(value)
        return f"{words} is outside the table {failure.node.table}"
    if failure.node:
        return f"rows of {failure.node.table} that both fit disagree: {' and '.join(failure.cases)}"
    return {
        "division by zero": "a division by zero",
        "too large": f"a number of over {limits.COMPUTED_DIGITS} digits",
        "rival dice": "two rules give different dice for each roll, and neither overrides the other",
        "part of a step": "a level moves by whole steps only",
    }[failure.reason]


def _why_they_clash(program: Program, clash: FactsClash) -> str:
    if clash.predicate.startswith("only:"):
        return f'"{label(clash.predicate[5:])}" allows at most one'
    if clash.predicate != "kind":
        return ""

    def kinds(atom: ir.Atom) -> list[str]:
        return [kind for name, kind in program.symbols.implied_kinds(atom) if (name,) == clash.about]

    one, other = clash.given.atom, clash.earlier.atom
    pairs = (program.vocabulary.exclusion(first, second) for first in kinds(one) for second in kinds(other))
    for pair in filter(None, pairs):
        return f"nothing is both {pair.first} and {pair.second}"
    for given, denial in ((kinds(one), other), (kinds(other), one)):
        if denial.sort == "kind" and not denial.positive and given and denial.symbol not in given:
            return f"{given[0]} is a kind of {denial.symbol}"
    return ""
