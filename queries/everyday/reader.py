"""From a player's words to readings, best first, and the reply if there is a sure one."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter
from weakref import WeakKeyDictionary

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.candidates import Candidate
from rulewright.queries.everyday.certainty import OPEN_TO_ARGUMENT, doubts
from rulewright.queries.everyday.contrasts import refuted_by_contrast
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.linking import Linker
from rulewright.queries.everyday.open_points import doubts_after_search
from rulewright.queries.everyday.parsing import parse
from rulewright.queries.everyday.parties import against_each, said_of_both
from rulewright.queries.everyday.quantities import SIGNS, stated_worth
from rulewright.queries.everyday.rewording import reworded
from rulewright.queries.everyday.sentences import Word, ends_in_a_tag, utterance_of
from rulewright.queries.everyday.sketch import Sketch, term_of
from rulewright.queries.everyday.slot_filling import SlotFiller
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, trial_of
from rulewright.queries.everyday.two_names import equated
from rulewright.queries.everyday.worths import could_be_worth, is_worth, sign_of, worth_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.retrieval.clause_index import index_of
from rulewright.queries.retrieval.words import SLIGHT
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.results import Answer

# A parse this near the best in cost may give the reply. One this much further off can still contradict it.
_LEADING, _RIVAL, _SLIGHTLY = 0.3, 0.9, 0.12
_MOST_PARSES, _MOST_COMPLETED, _MOST_RULES, _MOST_READINGS = 28, 8, 8, 3
_FROM_THE_RULES = math.inf
_BOTH_WAYS = 'to "so they cannot?", some people say yes and some no, and mean the same'
_FRAMING = f.FILLERS | f.MAY | f.MUST | f.GETS | f.TAGS | {(word,) for word in f.LIGHT_PREPOSITIONS}
_LINKERS: "WeakKeyDictionary[OpenBook, Linker]" = WeakKeyDictionary()


class Reader:
    """`found` are the ids of the clauses that the index ranks highest. `doubts` are why there is no `sure` reading.

    A `roll` is one that the player told of, in words that have been taken out.
    """

    def __init__(
        self, book: OpenBook, table: Table, words: tuple[Word, ...], found: Sequence[str], roll: int | None = None
    ) -> None:
        if book not in _LINKERS:
            _LINKERS[book] = Linker(book.rulebook)
        self._book, self._table, self._found, self._linker = book, table, found, _LINKERS[book]
        self._typed_words = words
        words = reworded(words, self._linker)
        self._utterance = utterance = utterance_of(equated(self._linker, words) or words)
        self._hearing = self.hearing = Hearing(book, self._linker, utterance, found)
        self._filler = SlotFiller(self._linker)
        nearby = self._nearby()
        self._hearing.link_a_bare_test(nearby)
        sketches = parse(self._linker, table, utterance, self._hearing.links, nearby)
        self._sketches = sketches if roll is None else [each._replace(roll=roll) for each in sketches]
        self._lowest = min((each.cost for each in self._sketches), default=0)
        near = [each for each in self._sketches if each.goal and each.cost <= self._lowest + _RIVAL]
        near = [it for each in _varied(near)[:_MOST_PARSES] for it in (each, *self._filler.entailments(each))]
        self._coherent: list[Candidate] = []
        self._trials = self._tried(near)
        if near and near[0].cost == self._lowest:
            # The likeliest parses may all be of tables that cannot be.
            whole = (each.sketch for each in self._trials if not each.unexplained)
            self._lowest = min((each.cost for each in whole), default=self._lowest)
        if not any(each.reply and self._leads(each) and not (each.sketch.unused or each.idle) for each in self._trials):
            completed = self._completed(near[:_MOST_COMPLETED])
            completed = completed if roll is None else [self._contrasted(each) for each in completed]
            self._trials = [self._contrasted(each) for each in self._trials] + completed
        if not any(self._leads(each) and each.reply and not each.guesses for each in self._trials):
            self._coherent = [each for each in self._trials if each.is_coherent]
        self.doubts: list[str] = []
        self.rivals: list[Candidate] = []
        self._meant: Candidate | None = None
        self.sure = self._sure()

    def readings(self) -> list[tuple[Trial, tuple[str, ...]]]:
        """Each with the words that it ignores: the one that is surely meant, even if its ruling is open. Or else
        the likeliest, and then those that the best clauses' rules could be asked.
        """
        if meant := self.sure or self._meant:
            return [(meant.trial, self._typed(meant))]
        deciding = sorted((each for each in self._trials if each.reply), key=self._rank)
        deciding = [each for each in deciding if each.answer.by and (each.is_found or not self._typed(each))]
        undecided = [each for each in self._trials if self._leads(each) and not each.reply and not each.answer.by][:1]
        exact = [each for each in undecided if not each.ignored and not each.sketch.assumed and each.sketch.facts]
        faithful = [each for each in deciding if not each.ignored and not each.sketch.assumed]
        offered = list(_unlike(faithful, exact, deciding))
        known = index_of(self._book).postings.columns
        if len(offered) < _MOST_READINGS and (
            any(self._hearing.links) or any(each.stem in known for each in self._utterance.words)
        ):
            others = [(len(self._typed(each)), each) for each in self._from_the_rules()]
            fewest = min((count for count, _ in others), default=0)
            offered = list(_unlike(offered, (each for count, each in others if count == fewest)))
        return [(replace(each.trial, idle=each.in_vain), self._typed(each)) for each in offered[:_MOST_READINGS]]

    def _typed(self, candidate: Candidate) -> tuple[str, ...]:
        """The words that it ignores, as the player typed them."""
        words, trial = [self._utterance.words[at] for at in candidate.ignored], candidate.trial
        if trial.sketch.cost == _FROM_THE_RULES:
            # A term that only its clause's text echoes is still no part of such a reading.
            terms = (at for at in trial.sketch.unused if self._hearing.links[at])
            words = [self._utterance.words[at] for at in sorted({*candidate.ignored, *terms})]
            reading = symbols_of(" . ".join((*trial.given, trial.question)))
            words = [each for each in words if not reading & symbols_of(each.plain) and (each.plain,) not in _FRAMING]
        kept = (each for each in words if each.plain not in SLIGHT - f.PREPOSITIONS)
        return tuple(dict.fromkeys(each.typed for each in kept if each.typed[-1].isalnum()))

    def _sure(self) -> Candidate | None:
        leading = sorted((each for each in self._trials if self._leads(each) and each.reply), key=self._rank)
        if not leading:
            self.doubts.append("no reading is decided by the rules")
            return None
        best = first = leading[0]
        self.doubts += doubts(first)
        # Parses that are just as likely, and agree, may tell the same story in a sounder way.
        alike = (each for each in leading[1:] if each.sketch.cost <= first.sketch.cost + _SLIGHTLY)
        alike = (each for each in alike if (each.trial.question, each.reply) == (first.trial.question, first.reply))
        if self.doubts and first.is_settled and (sound := next((it for it in alike if not any(doubts(it))), None)):
            best, self.doubts = sound, []
        self.rivals = [each for each in self._trials if self._contradicts(each, best)]
        is_of_both = any(word.plain in ("both", "either") for word in self._typed_words[:-2])
        variants = [*said_of_both(self._hearing, best.sketch)] * is_of_both
        variants += against_each(self._hearing, best.sketch)
        self.rivals += [each for each in self._tried(variants) if each.reply != best.reply]
        if self._utterance.is_a_bare_denial and not (best.is_number or ends_in_a_tag(self._typed_words)):
            self.doubts.append(_BOTH_WAYS)
        if self.rivals:
            self.doubts.append("another reading has another answer")
        if self.doubts:
            self._meant = best if {*self.doubts} <= {OPEN_TO_ARGUMENT, _BOTH_WAYS} else None
            return None
        trial, is_modifier = best.trial, isinstance(best.sketch.goal, s.Gets)
        # "Flank bonus?" may ask how much it is, or only if there is one.
        is_varied = len(self._linker.worths.get(term_of(best.sketch.goal), ())) > 1
        is_terse = self._utterance.asks_a_number and (is_varied or not self._hearing.said.isdisjoint(SIGNS))
        asks_worth = self._utterance.sort == "number" or (is_terse and trial.answer.verdict == "yes")
        sign = sign_of(self._book, trial)
        stated = stated_worth(self._utterance)
        if is_modifier and trial.unmet and not asks_worth:
            worth = None if stated is None else self._utterance.words[stated].plain
            if not could_be_worth(self._linker.worths[term_of(trial.sketch.goal)], worth, best.sketch.sign):
                self.doubts.append("another modifier may be meant")
                return None
        elif is_modifier and (asks_worth or stated is not None or best.sketch.sign not in (None, 0, sign)):
            total = worth_of(self._book, self._table, trial) if trial.answer.verdict == "yes" else None
            if total is None or (stated is not None and not is_worth(total, self._utterance.words[stated].plain)):
                self.doubts.append("the modifier has no one worth")
                return None
            trial = total if asks_worth else trial
        full = self._asked(best.trial.question, trial.given)
        assert full
        self.doubts += doubts_after_search(best, full)
        if self.doubts:
            if full.to_check and not (best.ignored or best.idle or best.sketch.assumed or best.trial.refuted):
                self._meant, best.trial = best, replace(best.trial, answer=full)
            return None
        is_the_same = trial.question == best.trial.question
        best.trial = replace(trial, answer=full if is_the_same else self._asked(trial.question, trial.given) or full)
        return best

    def _asked(self, question: str, given: Sequence[str]) -> Answer | None:
        try:
            return ask(self._book, question, [*self._table.lines, *given])[0]
        except InputError:
            return None

    def _contradicts(self, other: Candidate, best: Candidate) -> bool:
        if other is best or len(other.unexplained) > len(best.unexplained):
            return False
        if best.trial.unmet and other.reply not in (None, best.reply) and not (other.sketch.assumed or other.idle):
            return len(other.ignored) <= len(best.ignored)
        if len(other.ignored) > len(best.ignored) and other.idle and not best.idle:
            return False
        if {*best.sketch.unused} < {*other.sketch.unused} and not self._leads(other) and not best.idle:
            return False
        if other.answer.warnings and not (best.answer.warnings or best.idle or self._leads(other)):
            return False
        if other.reply is None:
            # "They" could be either of two units on the table, so the reply must hold of both.
            theirs, own = _individuals(other), _individuals(best)
            is_another = (len(theirs) == len(own) and theirs != own) or _is_of_the_other_party(other, best)
            return self._leads(other) and is_another and not other.sketch.assumed
        another_modifier = best.sketch.sign is not None and term_of(other.sketch.goal) != term_of(best.sketch.goal)
        if another_modifier:
            return other.reply == "yes" and not other.guesses and len(other.used) >= len(best.used)
        if other.reply == best.reply:
            return False
        if other.sketch.strained and not (best.sketch.strained or best.idle) and len(best.used) >= len(other.used):
            return False
        if other.trial.question == best.trial.question and {*other.trial.given} < {*best.trial.given}:
            return False
        is_worse = other.sketch.cost > best.sketch.cost + _SLIGHTLY or term_of(other.sketch.goal) != term_of(
            best.sketch.goal
        )
        asked = self._utterance.words[self._utterance.start : self._utterance.end]
        if (
            best.is_number
            and not self._leads(other)
            and other.sketch.facts == best.sketch.facts
            and any(word.plain in f.PRONOUNS | f.MINE for word in asked)
        ):
            # The player has said whose number it is.
            return False
        if other.is_circular or (other.idle and not best.idle and (is_worse or len(other.idle) > 2)):
            return False
        if other.sketch.facts == best.sketch.facts and not other.used.isdisjoint(best.idle) and len(other.guesses) < 2:
            return True
        is_completed = other.sketch.facts == best.sketch.facts and self._hearing.best_clause in {
            each.id for each in best.answer.explanation.relied_on
        }
        told = sum(map(self._hearing.is_particular, best.used))
        if other.idle and not (other.used or best.guesses) and told > (0 if is_completed else 2):
            return False
        if other.guesses:
            is_nearer = self._hearing.best_clause in {*other.answer.clauses} - {*best.answer.clauses}
            return bool(best.sketch.assumed) and len(other.used) + is_nearer > len(best.used)
        fuller = len(other.used) >= len(best.used)
        return fuller or (self._leads(other) and not other.sketch.assumed)

    def _leads(self, candidate: Candidate) -> bool:
        """If the likeliest parses come to nothing, so does one in which all that the player said has a part."""
        return candidate.sketch.cost <= self._lowest + _LEADING or candidate in self._coherent

    def _rank(self, each: Candidate) -> tuple[float, ...]:
        fit = (
            len(each.unexplained),
            each.is_circular and not any(word.plain == "still" for word in self._utterance.words),
            bool(each.guesses),
            len(each.ignored),
            each.sketch.strained,
            len(each.idle),
            not each.is_found,
            -len(each.used),
        )
        return not self._leads(each), *fit, len(each.guesses), len(each.sketch.assumed), each.sketch.cost

    def _tried(self, sketches: Iterable[Sketch]) -> list[Candidate]:
        trials = (trial_of(self._book, self._table, each) for each in sketches)
        return [Candidate(self._hearing, self._table, each) for each in trials if each]

    def _contrasted(self, candidate: Candidate) -> Candidate:
        if not self._leads(candidate):
            return candidate
        trial = refuted_by_contrast(self._hearing, self._table, candidate.trial)
        return Candidate(self._hearing, self._table, trial)

    def _nearby(self) -> list[str]:
        """The terms that the best clauses' rules conclude or compare, or that are looked up in their tables."""
        rulebook = self._book.rulebook
        clauses = [rulebook.every_clause[id] for id in self._found[:3]]
        concluded = [term_of(each) for clause in clauses for rule in clause.rules for each in rule.conclusions]
        tests = (each for clause in clauses for rule in clause.rules for each in rule.conditions)
        concluded += [term_of(each) for each in tests if isinstance(each, s.Compare)]
        tables = [getattr(axiom, "name", "") for clause in clauses for axiom in clause.axioms]
        return list(
            dict.fromkeys([*concluded, *(term for each in tables for term in self._linker.looked_up.get(each, ()))])
        )

    def _completed(self, sketches: Sequence[Sketch]) -> list[Candidate]:
        rulebook = self._book.rulebook
        found: list[Sketch] = []
        for sketch in sketches:
            rules = self._linker.rules_on(term_of(sketch.goal))
            rules = sorted(rules, key=lambda rule: rulebook.clause_of[rule.name] not in self._found)[:_MOST_RULES]
            asks_worth = isinstance(sketch.goal, s.Gets) and self._utterance.sort == "number"
            filler = SlotFiller(self._linker, numbers=asks_worth)
            found += [each for rule in rules for each in filler.completions(sketch, rule)]
        return self._tried(dict.fromkeys(each for each in found if each.assumed))

    def _from_the_rules(self) -> Iterator[Candidate]:
        """The player's things and facts, put to each rule of the best clauses."""
        if not self._sketches:
            return
        best = self._sketches[0]
        words, spent = self._utterance.words, self._utterance.spent
        asked = range(self._utterance.start, self._utterance.end) if best.goal else ()
        unused = {at for at in asked if at not in spent and not self._table.named_at(words, at)}
        said = Sketch(best.referents, best.facts, None, tuple({*best.unused, *unused}), cost=_FROM_THE_RULES)
        rules: list[Rule] = [rule for id in self._found[:3] for rule in self._book.rulebook.every_clause[id].rules[:2]]
        for rule in rules:
            completions = islice(self._filler.completions(said, rule), 1)
            yield from (each for each in self._tried(completions) if each.answer.by or each.answer.missing)


def _varied(sketches: Sequence[Sketch]) -> list[Sketch]:
    """So that many ways to tell one story do not crowd out another question about it."""
    seen: Counter[object] = Counter()
    turns = []
    for each in sketches:
        asked = term_of(each.goal), *(each.referents[int(thing)].noun for thing in free_things(each.goal))
        seen[asked] += 1
        turns.append((seen[asked] - 1) // 2)
    return [each for _, each in sorted(zip(turns, sketches, strict=True), key=itemgetter(0))]


def _individuals(candidate: Candidate) -> list[str]:
    return [each.noun for each in candidate.sketch.referents if each.on_table]


def _is_of_the_other_party(other: Candidate, best: Candidate) -> bool:
    """Whether it is just as likely, and differs only in which of two "they" is taken for."""
    one, two = other.sketch, best.sketch
    is_alike = (
        one.goal == two.goal
        and one.cost <= two.cost
        and sorted(map(term_of, one.facts)) == sorted(map(term_of, two.facts))
    )
    said_of = [{n for n, each in enumerate(it.referents) if each.pronoun == "they"} for it in (one, two)]
    return is_alike and all(said_of) and said_of[0] != said_of[1] and {*one.facts} != {*two.facts}


def _unlike(*candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """One reading for each way in which the rules answer."""
    seen = set()
    for each in (each for some in candidates for each in some):
        key = term_of(each.sketch.goal), each.answer.verdict, each.answer.by, *_individuals(each)
        if key not in seen:
            seen.add(key)
            yield each
