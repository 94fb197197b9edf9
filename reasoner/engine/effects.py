"""What one event does: its rules' effects, settled among themselves, and the given facts that they leave."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.errors import Diagnostic, InputError, Place
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import (
    KIND,
    MISSING,
    GroundAtom,
    GroundLiteral,
    Number,
    Value,
    clash,
    entails,
    exact,
    fixed_value,
)
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import Binding, DefeatTable, Given, RuleInstance
from rulewright.reasoner.engine.evaluator import apply
from rulewright.reasoner.engine.facts import given_of
from rulewright.reasoner.provenance.premises import named


def effects_of(program: Program, board: Database, event: s.Happens) -> DefeatTable:
    ledger, known = DefeatTable(), len(board.faults)
    for head in program.triggered.get(event.event, ()):
        row = triggered_row(program.vocabulary, board, head, event)
        board.matching = head.rule
        if row is not None and (rows := program.matcher.finder(head.scope, tuple(row))(board, row)):
            apply(program, board, ledger, head, rows)
    board.matching, board.work = None, 0
    faults = [fault[:3] for fault in board.faults[known:]]
    del board.faults[known:]
    for instances in ledger.instances.values():
        faults += [
            (each.head.rule, each.row, each.fault) for each in instances if ledger.settle(each) == "held" and each.fault
        ]
    if faults:
        raise InputError(*dict.fromkeys(fault_diagnostic(board, *fault) for fault in faults))
    return ledger


def fault_diagnostic(board: Database, rule: Rule, row: Binding, problem: str) -> Diagnostic:
    who = ", ".join(dict.fromkeys(named(board, row).values()))
    message = f"rule {rule.name} cannot be worked out{f' for {who}' * bool(who)}: {problem}"
    return Diagnostic(
        "cannot-work-out",
        message,
        rule.place,
        "check the numbers that you gave, or give the rule a condition for this case",
    )


def triggered_row(vocabulary: Vocabulary, board: Database, head: NormalRule, event: s.Happens) -> Binding | None:
    """The things and values that an event gives a head; None if its `when` line asks for others."""
    assert head.rule.trigger
    row: Binding = {}
    for wanted, given in zip(head.rule.trigger.arguments, event.arguments, strict=True):
        if isinstance(wanted, str) and isinstance(given, str):
            if row.setdefault(wanted, board.position[given]) != board.position[given]:
                return None
        elif isinstance(wanted, s.EventValue):
            number = fixed_value(vocabulary, given)  # type: ignore[arg-type]
            row[f"={wanted.name}"] = number  # type: ignore[assignment]
        elif wanted != given:
            return None
    return row


def literal(vocabulary: Vocabulary, like: s.Expression, number: Number) -> s.Constant | s.Level:
    """A worked-out value as it would be written: a level, if `like` is on a scale."""
    scale = vocabulary.scale_of(like)
    return vocabulary.level(scale, int(number)) if scale else s.Constant(Fraction(number))


def made_by(
    program: Program, board: Database, ledger: DefeatTable, place: Place, moment: int
) -> tuple[list[Given], list[Given]]:
    """The facts that the landed effects give, and the denials that stand for the facts that they take away."""
    grouped: dict[tuple[GroundAtom, int, int], list[RuleInstance]] = {}
    for instance in ledger.with_status("held"):
        if instance.claims:
            cell, yes, no, _ = instance.claims[0]
            alike = [claim[0] for claim in instance.claims if claim[0][0] == cell[0] != KIND]
            grouped.setdefault((min(alike, default=cell), yes, no), []).append(instance)
    made: list[Given] = []
    ended: list[Given] = []
    for instances in grouped.values():
        effect = substitute(instances[0].head.conclusion, named(board, instances[0].row))
        if isinstance(effect, s.Is | s.Related):
            given = given_of(board.shapes, effect, board.position, place, moment, tuple(instances))
            (made if effect.positive else ended).append(given)
            continue
        number = effect.number if isinstance(effect, s.Adjust) else effect.left  # type: ignore[union-attr]
        value = _new_value(program.vocabulary, board, number, instances)
        statement = s.Compare("=", number, s.UNKNOWN if value is None else literal(program.vocabulary, number, value))
        shapes, places = board.shapes.of(statement), instances[0].claims[0][0][1]
        own: Value = MISSING if value is None else value
        made.append(Given(statement, shapes, places, own, place, moment, tuple(instances)))
    return made, ended


def changed(
    board: Database, made: Sequence[Given], ended: Sequence[Given]
) -> tuple[list[Given], list[tuple[Given, Given]]]:
    """The givens afterwards, and each one that went with what put an end to it."""
    changes = DefeatTable()
    for each in (*made, *ended):
        changes.enter(each)
    kept, dropped = [], []
    for old in board.givens:
        new = next((new for new in _touching(changes, old) if _replaces(old, new, new in ended)), None)
        if new is None:
            kept.append(old)
        else:
            dropped.append((old, new))
    givens = [*made, *kept]
    for old, _ in dropped:
        givens += _lasting_kinds(board, old, changes, givens)
    return givens, [(old, new) for old, new in dropped if old.statement != new.statement]


def _touching(changes: DefeatTable, old: Given) -> Iterator[Given]:
    return (new for claim in old.claims for _, new in changes.at(claim[0]) if isinstance(new, Given))


def _replaces(old: Given, new: Given, takes_away: bool) -> bool:
    """Taking a fact away removes that very fact; a new fact removes its double, and all that clash with it."""
    if takes_away and isinstance(new.statement, s.Is):
        return old.statement == replace(new.statement, positive=True)
    pairs = [(mine, theirs) for mine in old.claims for theirs in new.claims if mine[0] == theirs[0]]
    return old.statement == new.statement or any(clash(*pair, to_strike=True) for pair in pairs)


def _lasting_kinds(board: Database, old: Given, changes: DefeatTable, givens: list[Given]) -> Iterator[Given]:
    """The kinds, other than states, that a fact implied: a unit is still a Unit when it stops being Shaken."""
    vocabulary = board.shapes.vocabulary
    for implied in kinds_implied(vocabulary, old.statement):
        kinds = sorted(
            vocabulary.ancestors[implied.kind] - vocabulary.states,
            key=lambda kind: (-len(vocabulary.ancestors[kind]), kind),
        )
        cell = (KIND, (board.position[implied.thing],))
        known: list[GroundLiteral] = [claim for given in givens for claim in given.claims if claim[0] == cell]
        for kind in kinds:
            fact = given_of(board.shapes, s.Is(implied.thing, kind), board.position, old.place, old.moment, old.causes)
            if not changes.foes(fact.claims) and not any(entails(claim, fact.claims[0]) for claim in known):
                known += fact.claims
                yield fact


def _new_value(
    vocabulary: Vocabulary, board: Database, number: s.Expression, instances: list[RuleInstance]
) -> Number | None:
    values = [each.value for each in instances if isinstance(each.value, int | Fraction)]
    if isinstance(instances[0].head.conclusion, s.Compare):
        return next(iter(values), None)
    value = board.values.get(instances[0].claims[0][0])
    if value is None or len(values) < len(instances):
        return None
    for instance, amount in zip(instances, values, strict=True):
        value += amount if getattr(instance.head.conclusion, "direction", "") == "up" else -amount
    scale = vocabulary.scale_of(number)
    if scale and value.denominator != 1:
        raise InputError(
            fault_diagnostic(board, instances[0].head.rule, instances[0].row, "a level moves by whole steps only")
        )
    return max(0, min(value, len(vocabulary.scales[scale]) - 1)) if scale else exact(value)
