"""Putting a sketch to the reasoner, as lines of the book's own language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, substitute
from rulewright.queries.everyday.dice_thrown import dice_at, totals_of
from rulewright.queries.everyday.sketch import Said, Sketch, Wording, term_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.results import Answer
from rulewright.queries.wording.figures import without_unit
from rulewright.queries.wording.questions import question_sentence
from rulewright.reasoner.engine.eval_expressions import COMPARISONS

_WORD = re.compile(r"\d+|[^\W\d]{3,}|\bmy\b")


def number_replied(answer: Answer) -> str | None:
    """Without its unit. A total that also multiplies, or that differs by opponent, has no one number to reply with."""
    is_one = not answer.figure or answer.figure.lstrip("+").replace("−", "-") == answer.value
    return answer.value and without_unit(answer.value) if is_one else None


@dataclass(frozen=True)
class Trial:
    """`given` are the lines that the sketch adds to the table, and `lines` has each of its facts as it is worded.

    `question` is the goal as a statement, and `asking` as a person would ask it. It is `refuted` if only a number can
    make the goal true, and the player gave one that falls short, or if it was true `before` the last event. If the
    player asked about the rule itself, such as for its limit, the reply is the `finding`, and the sketch is a case of
    that rule. With a `contrast`, `before` is the yes that there would be if that fact were the other way. `idle` are
    the player's facts that make no difference. The `unmet` clause is one whose rule the `contrast` keeps off.
    """

    sketch: Sketch
    lines: dict[Said, str]
    given: tuple[str, ...]
    question: str
    asking: str
    answer: Answer
    names: dict[str, str]
    refuted: bool = False
    before: Answer | None = None
    finding: str | None = None
    contrast: Said | None = None
    idle: tuple[Said, ...] = ()
    unmet: str | None = None

    @property
    def reply(self) -> str | None:
        """What the rules say to the question as the player put it. That nobody has mentioned a fact is not a no."""
        answer = self.answer
        if self.finding:
            return self.finding
        if self.refuted and answer.verdict == "silent":
            return "yes" if self.sketch.inverted else "no"
        if answer.verdict not in ("yes", "no") or (answer.untold and not self.refuted):
            return None
        if isinstance(self.sketch.goal, s.ModifierTotal):
            return answer.value
        if isinstance(self.sketch.goal, s.NumberOf | s.Lookup):
            return number_replied(answer)
        return "yes" if (answer.verdict == "yes") != self.sketch.inverted else "no"

    def rests_on(self, fact: Said) -> bool:
        steps = (self.before or self.answer).explanation.proof
        if fact == self.contrast:
            return True
        if isinstance(fact, s.Is | s.Happens):
            is_last = bool(self.before) and self.given[-1].partition(" (the di")[0] == f"then {self.lines[fact]}"
            return is_last or any(step.statement == self.lines[fact] for step in steps)
        # The proof may turn a symmetric fact round, or add a unit of length.
        words = sorted(_WORD.findall(self.lines[fact]))
        own = {
            n for n, step in enumerate(steps) if step.how != "rule" and sorted(_WORD.findall(step.statement)) == words
        }
        # It may also cite a fact only to show that its subject is a unit.
        users = [step.how for n, step in enumerate(steps) if n not in own and not own.isdisjoint(step.premises)]
        return bool(own) and set(users) != {"vocabulary"}


def trial_of(book: OpenBook, table: Table, sketch: Sketch) -> Trial | None:
    """None if the book cannot have such a table."""
    assert sketch.goal
    vocabulary, word = book.rulebook.vocabulary, Wording(book, sketch, table.names)
    facts = list(dict.fromkeys((*sketch.facts, *sketch.assumed)))
    lines = {fact: word(fact) for fact in facts}
    kinds = [fact for fact in facts if isinstance(fact, s.Is) and fact.positive]
    # That archers are a unit goes without saying, and so does that an attacker is one.
    idle = [
        one for one in kinds for other in kinds
        if one.thing == other.thing and one != other and one.kind in vocabulary.ancestors[other.kind]
    ]  # fmt: skip
    implied = {each for fact in facts if isinstance(fact, s.Related) for each in kinds_implied(vocabulary, fact)}
    facts = [fact for fact in facts if fact not in idle and not (fact in implied and fact in sketch.assumed)]
    for thing in free_things(sketch.goal):
        referent = sketch.referents[int(thing)]
        if not referent.on_table and thing not in free_things(tuple(facts)):
            kind = max(referent.kinds, key=lambda each: len(vocabulary.ancestors[each]))
            facts.insert(0, s.Is(thing, a.UNIT if kind == a.THING else kind))
    facts.sort(key=lambda fact: isinstance(fact, s.Happens))
    given = tuple("then " * (table.has_steps or isinstance(fact, s.Happens)) + word(fact) for fact in facts)
    if sketch.roll is not None and not any(has_a_number(each) for each in facts):
        thrown = thrown_at(book, facts)
        if not thrown or sketch.roll not in totals_of(thrown[1]):
            return None
        at, shown = facts.index(thrown[0]), "die shows" if totals_of(thrown[1])[0] == 1 else "dice total"
        given = (*given[:at], f"{given[at]} (the {shown} {sketch.roll})", *given[at + 1 :])
    question = word(sketch.goal)
    answer = table.answer(question, given)
    if answer is None:
        return None
    # The player's word for a thing may be too like a term's to serve as its name.
    doubted = [
        thing for thing, name in word.names.items() if any(each.startswith(f'"{name}"') for each in answer.warnings)
    ]
    plain = [
        each._replace(noun="") if str(n) in doubted and not each.on_table else each
        for n, each in enumerate(sketch.referents)
    ]
    if tuple(plain) != sketch.referents:
        return trial_of(book, table, sketch._replace(referents=tuple(plain)))
    if sketch.leave and (leave := table.answer(word(sketch.leave), given)) and leave.verdict not in ("yes", "silent"):
        return None
    asking = question_sentence(vocabulary, substitute(sketch.goal, word.names))
    before = _before_lapsing(table, question, given) if answer.untold else None
    refuted = answer.untold and (bool(before) or _falls_short(book, sketch))
    return Trial(sketch, lines, given, question, asking, answer, word.names, refuted, before)


def thrown_at(book: OpenBook, facts: Sequence[Said]) -> tuple[s.Happens, s.Dice] | None:
    """The last of the events at which the rules roll, and its dice."""
    events = (each for each in reversed(facts) if isinstance(each, s.Happens))
    return next(((each, dice) for each in events if (dice := dice_at(book.rulebook, each.event))), None)


def has_a_number(fact: Said) -> bool:
    return isinstance(fact, s.Happens) and any(isinstance(each, s.Constant) for each in fact.arguments)


def _before_lapsing(table: Table, question: str, given: tuple[str, ...]) -> Answer | None:
    before = table.answer(question, given[:-1]) if given and given[-1].startswith("then ") else None
    return before if before and before.verdict == "yes" else None


def _falls_short(book: OpenBook, sketch: Sketch) -> bool:
    """Whether each rule that could make the goal true tests a number of its unit, and the player's number fails."""
    if not isinstance(sketch.goal, s.Is):
        return False
    kinds, own = book.rulebook.vocabulary.descendants[sketch.goal.kind], (sketch.goal.thing,)
    given = {
        term_of(each): each.right.value
        for each in sketch.facts
        if isinstance(each, s.Compare) and isinstance(each.right, s.Constant) and free_things(each) == own
    }

    def fails(test: object, about: object) -> bool:
        if not (isinstance(test, s.Compare) and isinstance(test.right, s.Constant) and term_of(test) in given):
            return False
        holds = COMPARISONS[test.operator](given[term_of(test)], test.right.value)
        return not holds and free_things(test) == free_things(about)

    ways = [
        (rule, each) for rule in book.rulebook.rules.values() for each in rule.conclusions if term_of(each) in kinds
    ]
    ways = [(rule, each) for rule, each in ways if getattr(each, "positive", True)]
    return bool(ways) and all(any(fails(test, each) for test in rule.conditions) for rule, each in ways)
