"""For one rule, a table where it fires and one where it just fails. The engine has played both."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, islice

from rulewright.ontology.errors import NOWHERE, InputError
from rulewright.ontology.language.english import capitalized
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.queries.authoring.throws import Throw, nearest_throws, sides_rolled
from rulewright.queries.dice.answers import cited_measure
from rulewright.queries.learning.lesson_witnesses import obvious_case
from rulewright.queries.learning.lessons import Step
from rulewright.queries.learning.natural import is_natural
from rulewright.queries.learning.scenarios import natural_setups
from rulewright.queries.learning.trial_questions import answer_in
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.outcomes import printed_value
from rulewright.queries.rulings.playing import play, put
from rulewright.queries.rulings.worked_examples import worked_examples
from rulewright.queries.wording.figures import as_printed, dice_shown
from rulewright.queries.wording.questions import question_sentence
from rulewright.queries.wording.warnings import warnings_of
from rulewright.queries.wording.witnesses import witness_lines
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.replay import defeat_tables

_STARTS, _CHANGES, _EXAMPLE_LINES, _ROUNDS, _PLENTY = 3, 80, 30, 4, 6
Lines = tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """The lines of a situation, with a question that shows the rule and the engine's answer, if there is one to ask.

    Where the rule just fails, `change` says how the table differs from the one where it fires, and the answer is the
    same `otherwise` if something else gives it there.
    """

    situation: Lines
    question: str
    answer: str
    change: str = ""
    otherwise: bool = False

    @property
    def outcome(self) -> str:
        words = {"silent": "The rules are silent", "conflict": "The rules conflict"}.get(self.answer, self.answer)
        return f"{capitalized(as_printed(words))}{', but not by this rule' * self.otherwise}."


@dataclass(frozen=True)
class _Played:
    table: Table
    firings: frozenset[tuple[tuple[str, str], ...]]
    decides: bool


def rule_tables(book: OpenBook, rule: str) -> tuple[Table | None, Table | None]:
    """Either is None if no small, natural one was found."""
    key = ["rule tables", book.source.key, repr(book.rulebook.edition), rule]
    return cached(key, lambda: _tables(book, rule))


def _tables(book: OpenBook, rule: str) -> tuple[Table | None, Table | None]:
    """The first pair whose answers differ, or else the best that was seen."""
    if thrown := _by_a_throw(book, rule):
        return thrown
    found: list[tuple[Table, Table | None]] = []
    for start, asked in _starts(book, rule):
        if not asked and any(miss and table.answer != "silent" for table, miss in found):
            break
        lines, question = _with_a_value(book, rule, _without_repeats(book, start), asked)
        fires = _played(book, rule, lines, question)
        if not fires or not fires.firings or not is_natural(book, lines, question):
            continue
        fails = _near_miss(book, rule, fires)
        found.append((fires.table, fails))
        if (fails and (fails.answer != fires.table.answer or not question)) or not book.rulebook.rules[rule].conditions:
            return found[-1]
    return min(found, key=lambda each: (each[1] is None, each[0].answer == "silent")) if found else (None, None)


def _by_a_throw(book: OpenBook, rule: str) -> tuple[Table, Table | None] | None:
    """For a rule that rolls at its event. Where the dice decide, the two tables differ only in what they show."""
    sides = sides_rolled(book.rulebook.rules[rule])
    start = _without_repeats(book, _own_conditions(book, rule)) if sides else ()
    if not start or not is_step(start[-1]):
        return None

    def thrown(lines: Lines, throw: Throw) -> Lines:
        return (*lines[:-1], f"{lines[-1]} {dice_shown(throw)}")

    def outcome(throw: Throw) -> bool | None:
        played = _played(book, rule, thrown(start, throw), "")
        return bool(played.firings) if played else None

    hit, miss = nearest_throws(sides, outcome)
    if not hit or not (plain := _played(book, rule, thrown(start, hit), "")):
        return None
    for earlier, question in _effects(book, rule, dict(min(plain.firings))):
        lines = tuple(dict.fromkeys((*start[:-1], *earlier, start[-1])))
        fires = _played(book, rule, thrown(lines, hit), question)
        if not fires or not fires.firings or fires.table.answer == "silent":
            continue
        if not is_natural(book, fires.table.situation, question):
            continue
        fails = _played(book, rule, thrown(lines, miss), question) if miss else None
        if not fails or fails.firings:
            return fires.table, _near_miss(book, rule, fires)
        change = f"with “{fails.table.situation[-1]}” in place of “{fires.table.situation[-1]}”"
        same = bool(question) and fails.table.answer == fires.table.answer
        return fires.table, replace(fails.table, change=change, otherwise=same)
    return None


def _effects(book: OpenBook, rule: str, binding: dict[str, str]) -> Iterator[tuple[Lines, str]]:
    """Questions that would show its effects, each with what has to be so before the event. Last, no question."""
    vocabulary = book.rulebook.vocabulary
    say = Phrasebook(vocabulary)
    for effect in (each for each in book.rulebook.rules[rule].conclusions if set(free_things(each)) <= set(binding)):
        effect = substitute(effect, binding)
        if isinstance(effect, s.Is | s.Related):
            state = replace(effect, positive=True)
            yield (say.statement(state),) * (not effect.positive), question_sentence(vocabulary, state)
        elif number := next((each for each in walk(effect) if isinstance(each, s.NumberOf)), None):
            question = question_sentence(vocabulary, number)
            yield from (((), question), ((f"{say.sum(number)} is {_PLENTY}",), question))
    yield (), ""


def _own_conditions(book: OpenBook, rule: str) -> Lines:
    with Searcher([book.program], 4) as searcher:
        found = searcher.guess(searcher.index.rules_of[rule][:1]) and searcher.trail.witnesses[-1]
    return witness_lines(book.program, found) if found else ()


def _without_repeats(book: OpenBook, lines: Lines) -> Lines:
    """Less each kind that a narrower one implies. States stay, so that taking one away leaves the piece itself."""
    vocabulary = book.rulebook.vocabulary
    kinds = {line: node for line, node in _said(book, lines).items() if isinstance(node, s.Is) and node.positive}
    implied = {
        s.Is(each.thing, above)
        for line, each in kinds.items()
        if each.kind not in vocabulary.states and not is_step(line)
        for above in vocabulary.ancestors[each.kind] - {each.kind}
    }
    return tuple(line for line in lines if kinds.get(line) not in implied)


def _with_a_value(book: OpenBook, rule: str, lines: Lines, question: str) -> tuple[Lines, str]:
    """With the numbers that the answer lacks. A number that hangs on dice is not stated, but asked for its average."""
    with suppress(InputError):
        asked = question and _asked(book, lines, question)
        if not isinstance(asked, s.NumberOf):
            return lines, question
        own = {line for line, node in _said(book, lines).items() if isinstance(node, s.Compare) and node.left == asked}
        rolls = _rolls(book, rule)
        more = tuple(line for line in lines if not (rolls and line in own))
        average = f"What is the average of {Phrasebook(book.rulebook.vocabulary).sum(asked)}?"
        values = count(2)
        for _ in range(_ROUNDS):
            missing = answer_in(book, more, average if book.program.rolling else question).missing
            for number in missing[::-1]:
                tries = (tuple(sorted((*more, f"{number} is {n}"), key=is_step)) for n in (next(values), 1))
                more = next((each for each in tries if _fires(book, rule, each)), more)
            if not missing:
                break
        for text in (question, average):
            if (played := _played(book, rule, more, text)) and played.firings and played.table.answer != "silent":
                return more, text
    return lines, question


def _rolls(book: OpenBook, rule: str) -> bool:
    return any(each.name == rule and each.rolls for each in book.program.rules)


def _asked(book: OpenBook, lines: Lines, question: str) -> s.Statement | s.Expression:
    return question_in(book, play(book.program, situation_in(book, lines)), question, NOWHERE).asked


def _starts(book: OpenBook, rule: str) -> Iterator[tuple[Lines, str]]:
    """Those that teach it. Then, with nothing to ask, its own conditions, and a worked example cut down."""
    written = book.rulebook.rules[rule]
    # A lesson states the roll, and so has no need of the rule that makes it.
    if _rolls(book, rule) and (case := obvious_case(book, rule)):
        yield case.situation, question_sentence(book.rulebook.vocabulary, _asked(book, case.situation, case.question))
    if not all(isinstance(each, s.Happens) for each in written.conclusions):
        losers = [each.rule for each in written.conclusions if isinstance(each, s.SwitchOff)]
        for loser in [None, *(each for each in losers[:1] if each in book.rulebook.rules)][::-1]:
            for setup in islice(natural_setups(book, Step(rule, loser)), _STARTS):
                yield setup.situation(setup.facts), setup.asked
    if own := _own_conditions(book, rule):
        yield own, ""
    if lines := _examples(book).get(rule):
        for line in lines[::-1]:
            fewer = tuple(each for each in lines if each != line)
            lines = fewer if _fires(book, rule, fewer) else lines
        yield lines, ""


def _examples(book: OpenBook) -> dict[str, Lines]:
    """For each rule that fires in a worked example, the shortest such situation."""

    def shortest() -> dict[str, Lines]:
        found: dict[str, Lines] = {}
        asked = (each for example in worked_examples(book) for each in example.expectations)
        for lines in sorted(dict.fromkeys(tuple(line.text for line in each.given) for each in asked), key=len):
            with suppress(InputError):
                if len(lines) <= _EXAMPLE_LINES:
                    tables = defeat_tables(play(book.program, situation_in(book, lines), whole=True))
                    found = {each.rule.name: lines for table in tables for each in table.with_status("held")} | found
        return found

    return cached(["firing examples", book.source.key, repr(book.rulebook.edition)], shortest)


def _played(book: OpenBook, rule: str, lines: Lines, text: str) -> _Played | None:
    """None if the table is refused, or raises a warning."""
    try:
        timeline = play(book.program, situation_in(book, lines), whole=True)
        question = question_in(book, timeline, text, NOWHERE) if text else None
        answer, by = _answered(book, timeline, question) if question else ("", ())
    except InputError:
        return None
    if any(warnings_of(timeline)):
        return None
    parts = [each for each in timeline.program.rules if each.name == rule and not each.copies_general]
    instances: list[RuleInstance] = [
        each for table in defeat_tables(timeline) for part in parts for each in table.instances_of(part)
    ]
    firings = frozenset(tuple(timeline.db.named(each.binding).items()) for each in instances if each.status == "held")
    return _Played(Table(lines, text, answer), firings, rule in by)


def _fires(book: OpenBook, rule: str, lines: Lines) -> bool:
    played = _played(book, rule, lines, "")
    return bool(played and played.firings)


def _answered(book: OpenBook, timeline: Timeline, question: Question) -> tuple[str, tuple[str, ...]]:
    """The value or else the verdict, and the rules that give it."""
    judged = put(timeline, question)
    if question.measure:
        verdict, value, by = cited_measure(judged, question)
        return value or verdict, by
    return printed_value(book, question, judged.judgement) or judged.judgement.verdict, judged.judgement.rules


def _near_miss(book: OpenBook, rule: str, fires: _Played) -> Table | None:
    """The first change after which the answer differs; failing that, the first that stops the rule all the same."""
    fallback = None
    for lines, change in islice(_changes(book, rule, fires), _CHANGES):
        found = _played(book, rule, lines, fires.table.question)
        if not found or found.decides or found.table.answer == "conflict":
            continue
        differs = found.table.answer != fires.table.answer
        # It may go on firing for bystanders, once it no longer decides the question.
        stopped = not found.firings or (fires.decides and not fires.firings <= found.firings)
        if stopped and is_natural(book, lines, fires.table.question):
            if differs or not fires.table.question:
                return replace(found.table, change=change)
            fallback = fallback or replace(found.table, change=change, otherwise=found.table.answer != "silent")
    return fallback


def _changes(book: OpenBook, rule: str, fires: _Played) -> Iterator[tuple[Lines, str]]:
    """Tables one step away, the most telling first: a number, an `unless`, a fact, a kind, then an exception."""
    lines, vocabulary = fires.table.situation, book.rulebook.vocabulary
    say, said = Phrasebook(vocabulary), _said(book, lines)

    def swapped(line: str, new: str) -> tuple[Lines, str]:
        return tuple(new if each == line else each for each in lines), f"with “{new}” in place of “{line}”"

    def added(new: str) -> tuple[Lines, str]:
        return tuple(sorted((*lines, new), key=is_step)), f"with “{new}”"

    written = book.rulebook.rules[rule]
    numbers = walk((written.trigger, written.conditions, tuple(said.values())))
    limits = [each.value for each in numbers if isinstance(each, s.Constant)]
    if any(isinstance(each, s.Compare | s.Constant | s.Level) for each in walk((written.trigger, written.conditions))):
        nudges = [(size, line, new) for line, node in said.items() for size, new in _nudged(book, node, limits)]
        for _, line, new in sorted(nudges, key=lambda each: each[0])[: _CHANGES // 2]:
            yield swapped(line, f"then {say.effect(new)}" if isinstance(new, s.Happens) else say.anything(new))
    yield from map(added, _barring(book, rule, dict(min(fires.firings))))
    for line, node in reversed(said.items()):
        if not isinstance(node, s.Happens) and not (isinstance(node, s.Is) and node.kind not in vocabulary.states):
            yield tuple(each for each in lines if each != line), f"without “{line}”"
    for line, node in said.items():
        if isinstance(node, s.Is) and node.positive:
            wider = sorted(vocabulary.ancestors[node.kind] - {node.kind, THING})
            for kind in sorted(wider, key=lambda each: -len(vocabulary.ancestors[each])):
                yield swapped(line, say.statement(replace(node, kind=kind)))
    yield from map(added, _exceptions(book, fires.table))
    for line in (each for each in reversed(lines) if is_step(each)):
        yield tuple(each for each in lines if each != line), f"without “{line}”"


def _said(book: OpenBook, lines: Lines) -> dict[str, object]:
    """What each line says, for those that say one thing."""
    found: dict[str, object] = {}
    for line in lines:
        with suppress(InputError):
            situation = situation_in(book, [line])
            nodes = [*(each.what for each in situation.steps), *(each.statement for each in situation.facts)]
            found |= {line: nodes[0]} if nodes else {}
    return found


def _nudged(book: OpenBook, node: object, limits: list[Fraction]) -> Iterator[tuple[Fraction, object]]:
    """The statement or event with a number moved to or just past a limit, and how far it moved."""
    vocabulary = book.rulebook.vocabulary
    values = [node.right] if isinstance(node, s.Compare) else node.arguments if isinstance(node, s.Happens) else []
    for at, value in enumerate(values):
        others: list[tuple[Fraction, s.Expression]] = []
        if isinstance(value, s.Constant):
            near = {each + step for each in (value.value, *limits) for step in (-1, 0, 1)} - {value.value}
            others = [
                (abs(each - value.value) + Fraction(each == 0, 2), replace(value, value=each))
                for each in sorted(near)
                if each >= 0
            ]
        elif isinstance(value, s.Level):
            levels = vocabulary.scales[value.scale]
            others = [
                (Fraction(abs(n - levels.index(value.name))), replace(value, name=name))
                for n, name in enumerate(levels)
                if name != value.name
            ]
        for size, other in others:
            if isinstance(node, s.Happens):
                yield size, replace(node, arguments=(*node.arguments[:at], other, *node.arguments[at + 1 :]))
            elif isinstance(node, s.Compare):
                yield size, replace(node, right=other)


def _barring(book: OpenBook, rule: str, binding: dict[str, str]) -> Iterator[str]:
    """Facts that the rule's own `not` and `unless` lines name."""
    vocabulary = book.rulebook.vocabulary
    for condition in book.rulebook.rules[rule].conditions:
        match condition:
            case s.Absent(s.Body(things, [s.Is(kind=term) | s.Related(relation=term) as fact])):
                if not {("kind", term), ("relation", term)} & vocabulary.derived:
                    unlabelled = [replace(each, labelled=False) for each in things]
                    yield Phrasebook(vocabulary, unlabelled).statement(substitute(fact, binding))


def _exceptions(book: OpenBook, table: Table) -> Iterator[str]:
    """Single unstated facts that would change the answer."""
    with suppress(InputError):
        for answer in ask(book, [table.question] if table.question else [], table.situation):
            yield from (each[0] for each in (*answer.to_check, *answer.depends_on) if len(each) == 1)
