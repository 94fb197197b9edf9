"""A situation's timeline: what changed at each step, and which clause did it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import Literal, TypeAlias

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.queries.rulings.citations import Citation, cite_rule
from rulewright.queries.rulings.playing import situation_of
from rulewright.queries.rulings.results import Conflict
from rulewright.queries.wording.plain_english import PlainEnglish
from rulewright.queries.wording.statements import changed_text, said, spoken, step_text
from rulewright.queries.wording.warnings import conflict_of, step_warnings
from rulewright.reasoner.abduction.missing_inputs import doubts_of
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom, lift_fact, lift_value
from rulewright.reasoner.compiler.lower_inputs import lower_question
from rulewright.reasoner.compiler.scenario import Fact
from rulewright.reasoner.engine.instances import Given, RuleInstance
from rulewright.reasoner.engine.judge import Decision, decide, instances_behind, rule_names
from rulewright.reasoner.engine.model import Model
from rulewright.reasoner.engine.premises import supports
from rulewright.reasoner.engine.timeline import Moment, Timeline
from rulewright.reasoner.provenance.proofs import atom_of

_TRACED = 12


@dataclass(frozen=True)
class Change:
    """A statement that `begins` or `ends`, an event that is `queued`, or an effect that was `prevented`.

    A number that changes begins, with what it `was`. No rules means that it was stated, or only followed from another.
    A statement that `denies` is a ban, or the like. `in_words` is the change itself, for a player to read.
    It is not sure if it `hangs_on` numbers that the step has left unknown, as an unrolled die does.
    """

    statement: str
    what: Literal["begins", "ends", "queued", "prevented"]
    rules: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()
    was: str | None = None
    denies: bool = False
    in_words: str = ""
    hangs_on: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """`number` counts the situation's own steps. An event that another set off is `chained`, and shares its number.

    It was `set_off_by` those clauses. `conflicts` are those among its effects, and those that first stand after it.
    `event` is in the book's language, and `in_words` is for a player to read.
    """

    number: int
    event: str
    chained: bool
    changes: tuple[Change, ...]
    conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]
    set_off_by: tuple[Citation, ...] = ()
    in_words: str = ""

    @property
    def changes_shown(self) -> list[Change]:
        """That a permission ends goes without saying beside the ban that begins."""
        bans = (each.statement for each in self.changes if each.what == "begins" and each.denies)
        lost = {each.replace(" may not ", " may ", 1) for each in bans}
        return [each for each in self.changes if not (each.what == "ends" and each.statement in lost)]


_Caused: TypeAlias = tuple[Change, list[RuleInstance]]


def steps_of(timeline: Timeline, details: bool = False) -> Iterator[Step]:
    return (step_at(timeline, index, details)[0] for index in range(1, len(timeline.moments)))


def step_at(timeline: Timeline, index: int, details: bool = False) -> tuple[Step, dict[Change, list[RuleInstance]]]:
    """The step that leads to a moment, and the instances of rules behind each of its changes."""
    vocabulary, before, moment = timeline.program.vocabulary, timeline.moments[index - 1], timeline.moments[index]
    assert moment.step
    what, plainly = step_text(vocabulary, moment.step), PlainEnglish(vocabulary)
    event = what if moment.event else f"{'no longer' if moment.step.retract else 'now'} {what}"
    so_far = Timeline(timeline.program, timeline.scenario, timeline.moments[: index + 1])
    changes = [*_differences(so_far, before.db, moment.db, details), *_prevented(so_far, moment)]
    for later in takewhile(lambda each: each.stated == moment.stated, islice(timeline.moments, index + 1, None)):
        if later.step and later.raised_at == index:
            queued, words = step_text(vocabulary, later.step), step_text(vocabulary, later.step, plainly)
            changes.append(_change(timeline, queued, "queued", list(later.raised_by), in_words=words))
    behind = dict(changes)
    step = Step(
        moment.stated,
        event,
        bool(moment.raised_by),
        tuple(behind),
        tuple(dict.fromkeys(_conflicts(timeline, index))),
        tuple(step_warnings(moment)),
        _citations(timeline, moment.raised_by),
        step_text(vocabulary, moment.step, plainly) + _dice_shown(timeline, moment)
        if moment.event
        else changed_text(vocabulary, moment.step.origin, ends=moment.step.retract),
    )
    return step, behind


def _dice_shown(timeline: Timeline, moment: Moment) -> str:
    if not (moment.step and moment.step.rolls):
        return ""
    return f" (rolled {', '.join(map(str, situation_of(timeline).steps[moment.stated - 1].faces))})"


def _conflicts(timeline: Timeline, index: int) -> Iterator[Conflict]:
    before, moment = timeline.moments[index - 1], timeline.moments[index]
    yield from (conflict_of(timeline, index, each) for each in moment.effects.with_status("conflict"))
    if moment.db is not before.db and (standing := list(moment.db.with_status("conflict"))):
        old = {(each.rule, *each.literals[:1]) for each in before.db.with_status("conflict")}
        new = {key: each for each in standing if (key := (each.rule, *each.literals[:1])) not in old}
        yield from (conflict_of(timeline, index, each) for each in new.values() if not each.rule.copies_general)


def _citations(timeline: Timeline, instances: Iterable[RuleInstance]) -> tuple[Citation, ...]:
    return tuple(dict.fromkeys(cite_rule(timeline.program.rulebook, rule) for rule in rule_names(instances)))


def _change(
    timeline: Timeline,
    statement: str,
    what: Literal["begins", "ends", "queued", "prevented"],
    instances: list[RuleInstance],
    was: str | None = None,
    denies: bool = False,
    in_words: str = "",
) -> _Caused:
    rules, citations = rule_names(instances), _citations(timeline, instances)
    return Change(statement, what, rules, citations, was, denies, in_words or f"{what}: {statement}"), instances


def _held(db: Model) -> Iterator[ir.Atom]:
    """What a model says in so many words, and every state that follows from it."""
    vocabulary = db.symbols.vocabulary
    concluding = (each for each in db.with_status("held") if each.literals and not each.rule.copies_general)
    for atom in dict.fromkeys([*(given.atom for given in db.givens), *(atom_of(db, each) for each in concluding)]):
        if atom.positive or atom.sort in ("may", "must"):
            yield atom
        if atom.positive and atom.sort == "kind":
            yield from (
                ir.kind_atom(kind, atom.terms[0])
                for kind in sorted(vocabulary.ancestors[atom.symbol] & vocabulary.states)
            )


def _differences(timeline: Timeline, before: Model, after: Model, details: bool) -> Iterator[_Caused]:
    """What is now in dispute has not ended: it is among the step's conflicts."""
    vocabulary = timeline.program.vocabulary
    lost = _left_unknown(after, len(timeline.moments) - 1)
    for atom in dict.fromkeys([*_held(after), *_held(before)]) if before is not after else ():
        cell = after.literal_of(atom).cell
        old, new = (db.values.get(cell) if atom.sort == "number" else _holds(db, atom) for db in (before, after))
        if old == new or (vocabulary.is_detail(point := lift_atom(atom)) and not details):
            continue
        decision = decide(timeline, atom)
        if decision.verdict == "conflict":
            continue
        if isinstance(point, s.NumberOf):
            was = None if old is None or new is None else spoken(vocabulary, lift_value(vocabulary, point, old))
            fact, ends = lift_fact(vocabulary, Fact(atom, old if new is None else new)), new is None
        else:
            was, fact, ends = None, point, not new
        statement, words = spoken(vocabulary, fact), changed_text(vocabulary, fact, ends=ends)
        behind = _behind(timeline, decision)
        change, _ = _change(timeline, statement, "ends" if ends else "begins", behind, was, not atom.positive, words)
        if atom in lost and isinstance(fact, s.Compare):
            say = PlainEnglish(vocabulary)
            now = f"{say.sum(fact.left)} {say.is_or_are(fact.left)} now unknown"
            change = replace(change, in_words=f"{now} (was {say.sum(fact.right)})", hangs_on=(say.sum(fact.left),))
        elif lost and not any(each.rule.trigger for each in behind) and (wanted := _wanted(timeline, atom, lost)):
            topic = "whether " * (atom.sort != "number") + spoken(vocabulary, atom.signed(True))
            change = replace(change, in_words=f"{topic}: this now hangs on {listed(wanted)}", hangs_on=wanted)
        yield change, behind


def _left_unknown(after: Model, now: int) -> set[ir.Atom]:
    """The numbers that the last event has changed, but to no known value."""
    facts = (each for each in after.givens if each.causes and each.moment == now and each.atom.sort == "number")
    return {each.atom for each in facts if after.values.get(after.literal_of(each.atom).cell) is None}


def _wanted(timeline: Timeline, atom: ir.Atom, unknown: set[ir.Atom]) -> tuple[str, ...]:
    """Those that it hangs on. Among too many to trace, it is taken to hang on those of its own subject."""
    if len(unknown) > _TRACED:
        found = [each for each in unknown if each.terms[:1] == atom.terms[:1]]
    else:
        query = lower_question(timeline.program, Question(lift_atom(atom)), timeline.scenario.origin)
        found = [each for each in doubts_of(timeline, query).missing if each in unknown]
    return tuple(sorted(spoken(timeline.program.vocabulary, each) for each in found))


def _holds(db: Model, atom: ir.Atom) -> bool:
    if atom.sort == "kind":
        return bool(db.having(atom.predicate) >> db.position[atom.terms[0]] & 1)
    return bool(supports(db, atom))


def _behind(timeline: Timeline, decision: Decision) -> list[RuleInstance]:
    last = len(timeline.moments) - 1
    by = [(each, at) for each, at in decision.by if at == last and (not isinstance(each, Given) or each.moment == last)]
    return [each for each, _ in instances_behind(by)]


def _prevented(timeline: Timeline, moment: Moment) -> Iterator[_Caused]:
    for instances in moment.effects.instances.values():
        for each in instances:
            if each.status in ("struck", "off"):
                yield _change(timeline, said(moment.db, each), "prevented", moment.effects.victors(each))
