"""A trial, with what it makes of the player's words: which it ignores, and which facts it uses or guesses."""

from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, substitute, terms_of, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.accounting import ignored
from rulewright.queries.everyday.asides import Aside, aside_at
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.parse_state import PLACES
from rulewright.queries.everyday.sketch import Said, term_of
from rulewright.queries.everyday.supposing import guesses
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, has_a_number, trial_of
from rulewright.queries.retrieval.words import stem
from rulewright.queries.rulings.book_doubts import rules_doubted


class Candidate:
    def __init__(self, hearing: Hearing, table: Table, trial: Trial) -> None:
        self.hearing, self._table, self.trial = hearing, table, trial
        self.sketch, self.answer, self.reply = trial.sketch, trial.answer, trial.reply

    @cached_property
    def ignored(self) -> list[int]:
        return ignored(self.hearing, self.trial)

    @cached_property
    def unexplained(self) -> list[int]:
        """The ignored words that could matter even if the rules make no exception."""
        return [at for at, aside in self.asides.items() if not aside]

    @cached_property
    def asides(self) -> dict[int, Aside | None]:
        return {at: aside_at(self.hearing, self.trial, at) for at in self.ignored}

    @cached_property
    def guesses(self) -> list[Said]:
        return guesses(self.hearing, self.trial)

    @cached_property
    def used(self) -> set[Said]:
        """The player's facts on which the answer rests."""
        told = (fact for fact in self.sketch.facts if not self.hearing.is_general(fact))
        tests = (self.trial.rests_on, self._keeps_an_exception_off, self._keeps_a_condition_from_holding)
        return {fact for fact in told if any(test(fact) for test in tests)}

    def _keeps_a_condition_from_holding(self, fact: Said) -> bool:
        """Of "may rest only if not Burning", the proof of the ban does not cite the fire. Without it there is none."""
        rules = (self.hearing.rulebook.rules.get(name) for name in self.answer.by)
        absent = (each for rule in rules if rule for each in rule.conditions if isinstance(each, s.Absent))
        if term_of(fact) not in map(term_of, walk(tuple(absent))) or not getattr(fact, "positive", True):
            return False
        rest = self.sketch._replace(facts=tuple(each for each in self.sketch.facts if each != fact))
        other = trial_of(self.hearing.book, self._table, rest)
        return bool(other and other.reply != self.reply)

    def _keeps_an_exception_off(self, fact: Said) -> bool:
        """Whether it gives the number that an exception to the deciding rule tests, of those who are asked about."""
        goal = self.sketch.goal
        if not (isinstance(fact, s.Compare) and isinstance(goal, s.Acts)):
            return False
        units = {each for each in free_things(fact) if self._is_troops(each)}
        if units and units <= {*goal.things} and term_of(fact) in self._tested_in_vain:
            return True
        for rule in self._exceptions:
            [about, *_] = (each for each in rule.conclusions if term_of(each) == goal.action)
            tests = substitute(rule.conditions, dict(zip(free_things(about), goal.things, strict=False)))
            if any(term_of(each) == term_of(fact) and {*free_things(each)} == {*free_things(fact)} for each in tests):
                return True
        return False

    def _is_troops(self, thing: str) -> bool:
        return self.hearing.vocabulary.is_unit(self.sketch.referents[int(thing)].kinds)

    @cached_property
    def _tested_in_vain(self) -> set[str]:
        """The numbers behind what a deciding rule needs not to be so, and those to which an exception compares one."""
        linker, rules = self.hearing.linker, self.hearing.rulebook.rules
        tests = [each for name in self.answer.by if name in rules for each in rules[name].conditions]
        denied = (it for each in tests if isinstance(each, s.Absent) for it in each.scope.conditions)
        denied_too = (each for each in tests if not getattr(each, "positive", True))
        found = {term for each in (*denied, *denied_too) for term in linker.slice_of(term_of(each))}
        compared = (each for rule in self._exceptions for each in rule.conditions if isinstance(each, s.Compare))
        return found | {term_of(each.right) for each in compared}

    @cached_property
    def _exceptions(self) -> list[Rule]:
        others = self.hearing.linker.rules_on(term_of(self.sketch.goal))
        return [each for each in others if self.hearing.is_an_exception_to(each, self.answer)]

    @cached_property
    def idle(self) -> list[Said]:
        """Those of the others that tell of the situation."""
        described = {fact.thing for fact in self.used if isinstance(fact, s.Is)}
        bystanders = set(free_things(tuple(self.used))) - set(free_things(self.sketch.goal))
        return [
            fact
            for fact in self.sketch.facts
            if fact not in self.used
            and not self._follows(fact)
            and not self._only_names_the_number(fact)
            and not (isinstance(fact, s.Happens) and not fact.arguments)
            and not (isinstance(fact, s.Is) and fact.thing in bystanders)
            and not (
                isinstance(fact, s.Related) and fact.relation in PLACES and fact.things == free_things(self.sketch.goal)
            )
            and self.hearing.is_particular(fact, self.is_number and getattr(fact, "thing", "") not in described)
        ]

    @cached_property
    def unplaced(self) -> list[Said]:
        """What is said of those that have no part in the question, or in any other fact."""
        sketch = self.sketch
        others = (each for each in sketch.facts if not isinstance(each, s.Is) and getattr(each, "positive", True))
        placed = {*free_things((sketch.goal, *self.used, *others, *sketch.assumed * self.is_number))}
        # That one thing does not attack another places it only beside something that has a part.
        denials = [free_things(each) for each in sketch.facts if isinstance(each, s.Related) and not each.positive]
        placed.update(thing for things in denials if not placed.isdisjoint(things) for thing in things)
        told = (each for each in sketch.facts if term_of(each) not in self.hearing.vocabulary.game_states)
        loose = (each for each in told if free_things(each) and placed.isdisjoint(free_things(each)))
        named = {str(n) for n, each in enumerate(sketch.referents) if not each.implied}
        return [each for each in loose if isinstance(each, s.Is) or not named.isdisjoint(free_things(each))]

    @property
    def in_vain(self) -> tuple[Said, ...]:
        """What the player said, and a decided answer takes no notice of."""
        told = (each for each in (*self.idle, *self.unplaced) if not self.hearing.is_general(each))
        return tuple(dict.fromkeys(told)) if self.reply else ()

    def _only_names_the_number(self, fact: Said) -> bool:
        """ "How far can they shoot?" asks for their range, and tells of no shot."""
        is_at_nobody = isinstance(fact, s.Related) and self.sketch.referents[int(fact.object)].implied
        is_a_range = self.is_number and stem("range") in symbols_of(term_of(self.sketch.goal))
        return is_a_range and is_at_nobody and "#shoot" in symbols_of(term_of(fact))

    def _follows(self, fact: Said) -> bool:
        """Whether a rule concludes it from one of the facts that are used, as it would in any case."""
        rules = self.hearing.linker.rules_on(term_of(fact))
        tested = {term_of(rule.conditions[0]) for rule in rules if len(rule.conditions) == 1 and not rule.trigger}
        same = (each for each in self.used if {*free_things(each)} == {*free_things(fact)})
        return isinstance(fact, s.Related) and any(term_of(each) in tested for each in same)

    @property
    def is_settled(self) -> bool:
        """Whether its ruling is beyond argument."""
        # What the player says has happened is not in doubt because they left out what allowed it.
        told = tuple(
            f'"{self.trial.lines[each]}" was played' for each in self.sketch.facts if isinstance(each, s.Happens)
        )
        warnings = (each for each in self.answer.warnings if not each.startswith(told) and self._could_bear_on_it(each))
        return not (self.answer.explanation.doubts or self.answer.upstream_conflicts or any(warnings))

    def _could_bear_on_it(self, warning: str) -> bool:
        """A ban that has no exception stands, however a rule behind the permission that it overrides is read."""
        hearing, rules = self.hearing, self.hearing.rulebook.rules
        doubted = rules_doubted(hearing.book).get(warning)
        if not (doubted and self.answer.by):
            return True
        proved = {step.rule for step in self.answer.explanation.proof if step.rule in rules}
        exceptions = {name for name in rules if not proved.isdisjoint(hearing.beaten_by(name))}
        deciding = [rules[name] for name in proved | exceptions if name]
        tested = {name for node in walk(tuple(deciding)) for _, name in terms_of(node, hearing.vocabulary)}
        behind = {term for each in tested - {term_of(self.sketch.goal)} for term in hearing.linker.slice_of(each)}
        concluded = {term_of(each) for name in doubted for each in rules[name].conclusions}
        is_summed = any(isinstance(node, s.ModifierTotal) for node in walk(tuple(deciding)))
        return is_summed or not ((proved | exceptions).isdisjoint(doubted) and behind.isdisjoint(concluded))

    @property
    def is_coherent(self) -> bool:
        """Whether the answer rests on several things that the player said, and on all of them."""
        told = sum(map(self.hearing.is_particular, self.used))
        is_loose = self.idle or self.guesses or self.unexplained or not isinstance(self.sketch.goal, s.Is | s.Acts)
        return bool(self.reply) and told > 1 and not is_loose and self.is_found

    @property
    def is_found(self) -> bool:
        """Whether the answer rests on a clause that the index found."""
        clauses, found = self.hearing.rulebook.every_clause, self.hearing.found
        parents = (clauses[id].parent for id in self.answer.clauses if id in clauses)
        return any(each.id in found for each in self.answer.explanation.relied_on) or any(
            each in found[:1] for each in parents
        )

    @property
    def is_of_two_names(self) -> bool:
        """Whether it asks only if one of the book's names for a kind means the same as another."""
        return self.hearing.is_of_two_names and self.sketch.facts == (self.sketch.goal,) and not self.sketch.assumed

    @property
    def is_circular(self) -> bool:
        """Whether it states what is asked, or states as done what it asks leave to do."""
        goal = self.sketch.goal
        own = self.hearing.labels(term_of(goal))[:1], free_things(goal)
        is_refused_again = self.answer.verdict == "no" and any(word.plain in f.AGAIN for word in self.hearing.words)
        asks_leave = isinstance(goal, s.Acts) and not is_refused_again
        done = (each for each in self.sketch.facts if isinstance(each, s.Related) and asks_leave)
        has_ended = self.answer.verdict == "no" and any(isinstance(each, s.Happens) for each in self.sketch.facts)
        # A roll that might have ended it, and did not, is news too.
        ending = {term_of(rule.trigger) for rule in self.hearing.linker.rules_on(term_of(goal))}
        rolled = (each for each in self.sketch.facts if self.sketch.roll is not None or has_a_number(each))
        has_ended = has_ended or any(isinstance(each, s.Happens) and each.event in ending for each in rolled)
        events = (each for each in self.sketch.facts if isinstance(each, s.Happens) and asks_leave)
        if any((self.hearing.labels(each.event)[:1], each.arguments) == own for each in events):
            return True
        is_done = any(word.plain == "already" for word in self.hearing.words)
        return (goal in self.sketch.facts and not has_ended) or any(
            self.hearing.labels(each.relation)[:1] == own[0]
            and (each.things == own[1] or (is_done and each.subject == own[1][0]))
            for each in done
        )

    @property
    def is_number(self) -> bool:
        return isinstance(self.sketch.goal, s.NumberOf | s.ModifierTotal)
