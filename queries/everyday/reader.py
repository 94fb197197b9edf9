"""From a player's words to readings, best first, and the reply if there is a sure one."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

from rulewright.ontology.model.book import Rule
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.certainty import Judge
from rulewright.queries.everyday.linking import Linker, symbols_of, term_of
from rulewright.queries.everyday.parsing import parse
from rulewright.queries.everyday.sentences import Utterance
from rulewright.queries.everyday.sketch import Sketch
from rulewright.queries.everyday.slot_filling import SlotFiller
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, trial_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.retrieval.words import SLIGHT
from rulewright.queries.rulings.answer_questions import ask

# A parse this near the best in cost may give the reply. One this much further off can still contradict it.
_LEADING, _RIVAL = 0.3, 0.9
_MOST_PARSES, _MOST_RULES, _MOST_READINGS = 10, 8, 3
_FROM_THE_RULES = math.inf
_FRAMING = f.FILLERS | f.MAY | f.MUST | f.GETS | f.TAGS | {(word,) for word in f.LIGHT_PREPOSITIONS}
_LINKERS: "WeakKeyDictionary[OpenBook, Linker]" = WeakKeyDictionary()


class Reader:
    """`found` are the ids of the clauses that the index ranks highest. `doubts` are why there is no `sure` reading."""

    def __init__(self, book: OpenBook, table: Table, utterance: Utterance, found: Sequence[str]) -> None:
        if book not in _LINKERS:
            _LINKERS[book] = Linker(book.rulebook)
        self._book, self._table, self._utterance, self._found = book, table, utterance, found
        self._linker = _LINKERS[book]
        self._judge, self._filler = Judge(book, self._linker, utterance, found), SlotFiller(book.rulebook, self._linker)
        self._sketches = parse(self._linker, table, utterance)
        self._lowest = min((each.cost for each in self._sketches), default=0)
        near = [each for each in self._sketches if each.goal and each.cost <= self._lowest + _RIVAL]
        self._trials = self._tried(near[:_MOST_PARSES])
        if not any(each.reply for each in self._trials if self._leads(each)):
            self._trials += self._completed(near[:3])
        self.doubts: list[str] = []
        self.sure = self._sure()

    def readings(self) -> list[Trial]:
        """The sure one alone; or else the likeliest, and then what the best clauses' rules could be asked."""
        if self.sure:
            return [self.sure]
        deciding = sorted((each for each in self._trials if each.reply), key=self._rank)
        deciding = [
            each for each in deciding if each.answer.by and (self._judge.is_found(each) or not self.unused(each))
        ]
        undecided = [each for each in self._trials if self._leads(each) and not each.reply and not each.answer.by][:1]
        exact = [each for each in undecided if not self._judge.unused(each) and not each.sketch.assumed]
        faithful = [each for each in deciding if not self._judge.unused(each) and not each.sketch.assumed]
        offered = list(_unlike(faithful, exact, deciding))
        if len(offered) < _MOST_READINGS:
            others = [(len(self.unused(each)), each) for each in self._from_the_rules()]
            fewest = min((count for count, _ in others), default=0)
            offered = list(_unlike(offered, (each for count, each in others if count == fewest)))
        return offered[:_MOST_READINGS]

    def unused(self, trial: Trial) -> tuple[str, ...]:
        """As the player typed them."""
        words = [self._utterance.words[at] for at in self._judge.unused(trial)]
        if trial.sketch.cost == _FROM_THE_RULES:
            reading = symbols_of(" . ".join((*trial.given, trial.question)))
            words = [each for each in words if not reading & symbols_of(each.plain) and (each.plain,) not in _FRAMING]
        kept = (each for each in words if each.plain not in SLIGHT - f.PREPOSITIONS)
        return tuple(dict.fromkeys(each.typed for each in kept if each.typed[-1].isalnum()))

    def _sure(self) -> Trial | None:
        leading = sorted((each for each in self._trials if self._leads(each) and each.reply), key=self._rank)
        if not leading:
            self.doubts.append("no reading is decided by the rules")
            return None
        best = leading[0]
        self.doubts += self._judge.doubts(best)
        if any(self._contradicts(each, best) for each in self._trials):
            self.doubts.append("another reading has another answer")
        if self.doubts:
            return None
        [full] = ask(self._book, best.question, [*self._table.lines, *best.given])
        self.doubts += self._judge.doubts_after_search(best, full)
        return None if self.doubts else replace(best, answer=full)

    def _contradicts(self, other: Trial, best: Trial) -> bool:
        if other.reply == best.reply or len(self._judge.unused(other)) > len(self._judge.unused(best)):
            return False
        if other.reply is None:
            # "They" could be either of two units on the table, so the reply must hold of both.
            theirs, own = _individuals(other), _individuals(best)
            return self._leads(other) and len(theirs) == len(own) and theirs != own and not other.sketch.assumed
        if other.question == best.question and {*other.given} < {*best.given}:
            return False
        guesses, ours = (len(self._judge.unsupported(each.sketch)) for each in (other, best))
        if other.sketch.assumed and not ours:
            return not guesses and _facts_used(other) >= _facts_used(best)
        as_likely = not self._judge.guesses(other.sketch) and _facts_used(other) >= _facts_used(best)
        return not guesses or as_likely

    def _leads(self, trial: Trial) -> bool:
        return trial.sketch.cost <= self._lowest + _LEADING

    def _rank(self, trial: Trial) -> tuple[bool, int, bool, int, int, float]:
        sketch, judge = trial.sketch, self._judge
        unused, guesses = len(judge.unused(trial)), len(judge.unsupported(sketch))
        return not self._leads(trial), unused, not judge.is_found(trial), -_facts_used(trial), guesses, sketch.cost

    def _tried(self, sketches: Iterable[Sketch]) -> list[Trial]:
        return [trial for each in sketches if (trial := trial_of(self._book, self._table, each))]

    def _completed(self, sketches: Sequence[Sketch]) -> list[Trial]:
        rulebook = self._book.rulebook
        found: list[Sketch] = []
        for sketch in sketches:
            names = self._linker.concluding.get(term_of(sketch.goal), [])
            names = sorted(names, key=lambda name: rulebook.clause_of[name] not in self._found)[:_MOST_RULES]
            found += [each for name in names for each in self._filler.completions(sketch, rulebook.rules[name])]
        return self._tried(dict.fromkeys(each for each in found if each.assumed))

    def _from_the_rules(self) -> Iterator[Trial]:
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


def _facts_used(trial: Trial) -> int:
    return sum(map(trial.rests_on, trial.sketch.facts))


def _individuals(trial: Trial) -> list[str]:
    return [each.noun for each in trial.sketch.referents if each.on_table]


def _unlike(*trials: Iterable[Trial]) -> Iterator[Trial]:
    """One reading for each way in which the rules answer."""
    seen = set()
    for each in (each for some in trials for each in some):
        key = term_of(each.sketch.goal), each.answer.verdict, each.answer.by, *_individuals(each)
        if key not in seen:
            seen.add(key)
            yield each
