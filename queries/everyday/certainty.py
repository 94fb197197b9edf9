"""Whether a reading is safe to reply from. Each test is one way in which a fluent reading can be wrong."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.accounting import ignored, is_mere_description
from rulewright.queries.everyday.hearing import Hearing, has_word
from rulewright.queries.everyday.linking import symbols_of, term_of
from rulewright.queries.everyday.misreadings import misreadings
from rulewright.queries.everyday.parse_state import PLACES
from rulewright.queries.everyday.sentences import words_of
from rulewright.queries.everyday.sketch import Said
from rulewright.queries.everyday.supposing import guesses
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.rulings.results import Answer


class Candidate:
    """A trial, with what it makes of the player's words."""

    def __init__(self, hearing: Hearing, trial: Trial) -> None:
        self._hearing, self.trial = hearing, trial
        self.sketch, self.answer, self.reply = trial.sketch, trial.answer, trial.reply

    @cached_property
    def ignored(self) -> list[int]:
        return ignored(self._hearing, self.trial)

    @cached_property
    def unexplained(self) -> list[int]:
        """The ignored words that could matter even if the rules make no exception."""
        return [at for at in self.ignored if not is_mere_description(self._hearing, at)]

    @cached_property
    def guesses(self) -> list[Said]:
        return guesses(self._hearing, self.trial)

    @cached_property
    def used(self) -> set[Said]:
        """The player's facts on which the answer rests."""
        return {fact for fact in self.sketch.facts if self.trial.rests_on(fact) and not self._hearing.is_general(fact)}

    @cached_property
    def idle(self) -> list[Said]:
        """Those of the others that tell of the situation."""
        described = {fact.thing for fact in self.used if isinstance(fact, s.Is)}
        bystanders = set(free_things(tuple(self.used))) - set(free_things(self.sketch.goal))
        return [
            fact
            for fact in self.sketch.facts
            if fact not in self.used
            and not (isinstance(fact, s.Is) and fact.thing in bystanders)
            and not (
                isinstance(fact, s.Related) and fact.relation in PLACES and fact.things == free_things(self.sketch.goal)
            )
            and self._hearing.is_particular(fact, self._is_number and getattr(fact, "thing", "") not in described)
        ]

    @property
    def is_found(self) -> bool:
        """Whether the answer rests on a clause that the index found."""
        clauses, found = self._hearing.rulebook.every_clause, self._hearing.found
        parents = (clauses[id].parent for id in self.answer.clauses if id in clauses)
        return any(each.id in found for each in self.answer.explanation.relied_on) or any(
            each in found[:1] for each in parents
        )

    @property
    def is_of_two_names(self) -> bool:
        """Whether it asks only if one of the book's names for a kind means the same as another."""
        return self._hearing.is_of_two_names and self.sketch.facts == (self.sketch.goal,) and not self.sketch.assumed

    @property
    def is_circular(self) -> bool:
        """Whether it states what is asked, or states as done what it asks leave to do."""
        goal = self.sketch.goal
        own = self._hearing.labels(term_of(goal))[:1], free_things(goal)
        done = (each for each in self.sketch.facts if isinstance(each, s.Related) and isinstance(goal, s.Acts))
        has_ended = self.answer.verdict == "no" and any(isinstance(each, s.Happens) for each in self.sketch.facts)
        events = (each for each in self.sketch.facts if isinstance(each, s.Happens) and isinstance(goal, s.Acts))
        if any((self._hearing.labels(each.event)[:1], each.arguments) == own for each in events):
            return True
        return (goal in self.sketch.facts and not has_ended) or own in (
            (self._hearing.labels(each.relation)[:1], each.things) for each in done
        )

    @property
    def _is_number(self) -> bool:
        return isinstance(self.sketch.goal, s.NumberOf | s.ModifierTotal)

    def doubts(self) -> Iterator[str]:
        """The reasons not to reply that a quick answer shows."""
        sketch, answer = self.sketch, self.answer
        if self.is_of_two_names:
            return
        if self._hearing.utterance.sort == "open":
            yield "it asks for more than yes, no or a number"
        if self.unexplained:
            yield "a word is not accounted for"
        yield from misreadings(self._hearing, self.trial)
        if answer.explanation.doubts or answer.upstream_conflicts or answer.warnings:
            yield "the ruling is open to argument"
        is_state = isinstance(sketch.goal, s.Is | s.Related)
        exact = not sketch.unused and not sketch.assumed
        becoming = any(any(self._hearing.utterance.phrases_at(at, f.CHANGES)) for at in range(len(self._hearing.words)))
        if (
            self.is_circular
            or not (answer.explanation.relied_on or self.trial.refuted)
            or (
                answer.verdict == "no"
                and not (answer.by or (exact and not becoming) or isinstance(sketch.goal, s.Acts))
            )
        ):
            yield "the answer only repeats the question"
        elif not (self.is_found or self.trial.refuted) and (not exact or (is_state and not self.used)):
            yield "the deciding clause is not about what was asked"
        sides = [sketch.referents[int(thing)].side for thing in free_things(sketch.goal)]
        is_to_troops = all(
            self._hearing.vocabulary.is_unit(sketch.referents[int(thing)].kinds) for thing in free_things(sketch.goal)
        )
        if isinstance(sketch.goal, s.Acts) and is_to_troops and sides[1:] and sides[0] and sides[0] == sides[1]:
            yield "it is done to the player's own side"
        placed = free_things((sketch.goal, *self.used, *(each for each in sketch.facts if not isinstance(each, s.Is))))
        placed += free_things(sketch.assumed) if self._is_number else ()
        if any(isinstance(each, s.Is) and each.thing not in placed for each in sketch.facts):
            yield "something that the player named has no part in it"
        rules = self._hearing.rulebook.rules
        said = self._hearing.symbols_at(range(len(self._hearing.words)))
        doing = self.idle or any(isinstance(each, s.Happens) for each in sketch.facts)
        if isinstance(sketch.goal, s.NumberOf) and doing and not self._hearing.is_named(sketch.goal.number, said):
            yield "another number may be meant"
        if answer.value == "0" and any(rules[name].starting for name in answer.by if name in rules):
            yield "the number has not been given, and only starts at 0"
        if sketch.strained and (self.idle or not any(isinstance(each, s.Related | s.Happens) for each in self.used)):
            yield "a pronoun may mean something else"
        if self.guesses or (
            self.idle and any(not self._hearing.is_general(each) for each in sketch.assumed) and answer.verdict == "yes"
        ):
            yield "it supposes something"
        described = any(self._hearing.is_particular(each, kinds_too=True) for each in sketch.facts)
        if sketch.assumed and answer.assumed and answer.verdict == "yes" and described and not self.used:
            yield "it supposes a case for an assumed rule, which says nothing of such troops"
        if not self._is_number and self._has_open_exception():
            yield "there is an exception for such a case"
        if sketch.sign is not None and (answer.verdict != "yes" or self.idle or not (self.used or sketch.assumed)):
            yield "another modifier may be meant"

    def doubts_after_search(self, full: Answer) -> Iterator[str]:
        """The reasons not to reply that only the search for unstated facts shows."""
        if self.is_of_two_names:
            return
        if self.ignored and (full.depends_on or full.to_check or full.verdict != "no" or not full.searched_fully):
            yield "an ignored word might name an exception"
        if self.idle and self._might_matter(full):
            yield "something that the player said had no effect, and might have with one more fact"
        open_points = [(number,) for number in full.missing] if self._is_number else list(full.depends_on)
        denied = {term_of(fact) for fact in self.sketch.facts if not getattr(fact, "positive", True)}
        if any(
            self._has_term([line], term)
            for term in denied
            for lines in (*open_points, *full.to_check)
            for line in lines
        ):
            open_points = [each for each in full.to_check if not any(self._has_term(each, term) for term in denied)]
        # Of units on the table, the answer is on what the table says, as that of `ask` is.
        if self.trial.given and any(all(self._is_left_open(line, full) for line in lines) for lines in open_points):
            yield "the clause itself names a condition that the player has left open"

    def _has_open_exception(self) -> bool:
        """Whether a rule that would override this ruling is about the very states that the player describes."""
        rulebook, used = self._hearing.rulebook, {step.rule for step in self.answer.explanation.proof}
        case = {term_of(fact) for fact in self.used if self._hearing.is_particular(fact)}

        def states_of(rule: Rule) -> set[str]:
            stated = {each.kind for each in rule.conditions if isinstance(each, s.Is)}
            return stated.union(*(thing.kinds for thing in rule.things))

        return bool(case) and any(
            winner not in used
            and any(loser in used for loser, _ in losers)
            and case <= states_of(rulebook.rules[winner])
            for winner, losers in rulebook.overridden_by.items()
        )

    def _might_matter(self, full: Answer) -> bool:
        if not full.searched_fully:
            return True
        if not (self._is_number or full.depends_on):
            return False
        return not all(map(self._is_provided_for, self.idle))

    def _is_provided_for(self, fact: Said) -> bool:
        """Whether the book can be trusted to mean that the fact makes no difference."""
        hearing, goal = self._hearing, self.sketch.goal
        in_sequence = any(
            word.plain in ("after", "before", "and", "then") for word in hearing.words[hearing.utterance.start :]
        )
        if isinstance(goal, s.Acts) and self.answer.verdict == "yes" and in_sequence:
            return False
        if any(hearing.is_particular(each) for each in self.used) and not self._is_number:
            return True
        relied_on = [each.id for each in self.answer.explanation.relied_on]
        ids = [id for id in hearing.found[:3] if id in relied_on or not self._is_number]
        clauses = [hearing.rulebook.every_clause[id] for id in ids]
        texts = [symbols_of(each.text) for each in clauses if each.rules]
        return any(hearing.is_named(term_of(fact), text) and hearing.is_named(term_of(goal), text) for text in texts)

    def _has_term(self, lines: Sequence[str], term: str) -> bool:
        spoken = {word.stem for word in words_of(" . ".join(lines))}
        return any(all(word & spoken for word in label) for label in self._hearing.labels(term)[:1])

    def _is_left_open(self, line: str, full: Answer) -> bool:
        """Whether the deciding clause's text speaks of this fact, and the player does not."""
        hearing, vocabulary = self._hearing, self._hearing.vocabulary
        said = {term_of(each) for each in self.sketch.facts}
        prose = hearing.prose(full, deciding_only=True)
        reading = symbols_of(" . ".join((*self.trial.given, self.trial.question)))
        spoken = {word.stem for word in words_of(line)}
        strangers = [kind for kind in vocabulary.states if f"another {kind} " in line]
        if any(
            not any(has_word(word, prose) for label in hearing.labels(each) for word in label) for each in strangers
        ):
            return False
        for sort, term in hearing.linker.names:
            if sort not in ("kind", "relation", "number") or term in said:
                continue
            if sort == "kind" and (vocabulary.is_unit([term]) and hearing.is_general(s.Is("", term))):
                continue
            labels = hearing.labels(term)
            if labels and all(word & spoken for word in labels[0]):
                # By the words of a name (for a kind, by any) that the reading does not have already.
                named = [[has_word(word, prose) for word in label if not word & reading] for label in labels]
                if any(any(each) and (all(each) or sort == "kind") for each in named):
                    return True
        return False
