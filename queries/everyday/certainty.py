"""Whether a reading is safe to reply from. Each test is one way in which a fluent reading can be wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, terms_of, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Link, Linker, symbols_in, symbols_of, term_of
from rulewright.queries.everyday.sentences import Utterance, Word, words_of
from rulewright.queries.everyday.sketch import Said, Sketch
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.retrieval.clause_index import index_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.rulings.results import Answer

_STEM_BEGINNING = 4


class Judge:
    """`found` are the ids of the clauses that the index ranks highest for the question."""

    def __init__(self, book: OpenBook, linker: Linker, utterance: Utterance, found: Sequence[str]) -> None:
        self._book, self._vocabulary, self._linker = book, book.rulebook.vocabulary, linker
        self._utterance, self._words, self._found = utterance, utterance.words, found

    def unused(self, trial: Trial) -> list[int]:
        """The words that the reading ignores. One that only echoes the deciding clause's own text is not ignored."""
        if not trial.sketch.unused:
            return []
        prose = self._prose(trial.answer)
        echoed = {
            at
            for start, arcs in enumerate(self._symbols)
            for end, symbol, steps in arcs
            if not steps and symbol in prose
            for at in range(start, end)
        }
        terms = {
            at
            for start, links in enumerate(self._links)
            for end, sense in links
            if sense.sort in ("kind", "level", "modifier", "relation", "action", "event")
            and sense.term not in a.BUILT_IN
            and not self._is_in(trial.sketch, sense.term)
            and self._words[start].plain not in f.PREPOSITIONS
            for at in range(start, end)
        }

        def is_excused(at: int) -> bool:
            word = self._words[at]
            if word.plain in f.QUALIFIERS or at in terms:
                return False
            is_name = at > 0 and self._words[at - 1].plain not in f.STOPS and self._is_foreign_name(word)
            slight = word.plain in f.LIGHT_PREPOSITIONS | f.ARTICLES | {","}
            return at in echoed or slight or is_name or self._is_usual_measure(word)

        return [at for at in sorted(trial.sketch.unused) if not is_excused(at)]

    def doubts(self, trial: Trial) -> Iterator[str]:
        """The reasons not to reply that a quick answer shows."""
        sketch, answer = trial.sketch, trial.answer
        if trial.reply is None:
            yield "the rules do not decide it"
        if self._utterance.sort == "open":
            yield "it asks for more than yes, no or a number"
        if self.unused(trial):
            yield "a word is not accounted for"
        if answer.explanation.doubts or answer.upstream_conflicts or answer.warnings:
            yield "the ruling is open to argument"
        if (
            sketch.goal in sketch.facts
            or not answer.explanation.relied_on
            or (answer.verdict == "no" and not answer.by and not isinstance(sketch.goal, s.Acts))
        ):
            yield "the answer only repeats the question"
        elif not self.is_found(trial) and (
            sketch.unused or sketch.assumed or isinstance(sketch.goal, s.Is | s.Related)
        ):
            yield "the deciding clause is not about what was asked"
        sides = [sketch.referents[int(thing)].side for thing in free_things(sketch.goal)]
        if isinstance(sketch.goal, s.Acts) and sides[1:] and sides[0] and sides[0] == sides[1]:
            yield "it is done to the player's own side"
        if not isinstance(sketch.goal, s.NumberOf) and self._has_open_exception(trial):
            yield "there is an exception for such a case"
        if sketch.assumed and not self._goes_without_saying(trial):
            yield "it assumes something"

    def doubts_after_search(self, trial: Trial, full: Answer) -> Iterator[str]:
        """The reasons not to reply that only the search for unstated facts shows."""
        is_number = isinstance(trial.sketch.goal, s.NumberOf)
        idle = [
            fact for fact in trial.sketch.facts if self._is_particular(fact, is_number) and not trial.rests_on(fact)
        ]
        if idle and (is_number or full.depends_on or not full.searched_fully):
            yield "something that the player said had no effect, and might have with one more fact"
        prose = self._prose(full, deciding_only=True)
        open_points = [*(() if is_number else full.depends_on), *((number,) for number in full.missing)]
        # Of units on the table, the answer is on what the table says, as that of `ask` is.
        if trial.given and any(self._names_all(lines, prose, trial) for lines in open_points):
            yield "the clause itself names a condition that the player has left open"

    def is_found(self, trial: Trial) -> bool:
        """Whether the answer rests on a clause that the index found."""
        return any(each.id in self._found for each in trial.answer.explanation.relied_on)

    def _is_foreign_name(self, word: Word) -> bool:
        """Such as an army's, which the book never mentions."""
        return word.typed.istitle() and word.stem not in index_of(self._book).postings.columns

    def unsupported(self, sketch: Sketch) -> list[Said]:
        """The assumptions that none of the player's words hints at."""
        return [
            fact for fact in sketch.assumed if not self._is_hinted_at(fact, sketch.goal) and not self._is_general(fact)
        ]

    def guesses(self, sketch: Sketch) -> list[Said]:
        """Those of them that are more than details, such as that an attacker is next to its target."""
        return [fact for fact in self.unsupported(sketch) if not self._vocabulary.is_detail(fact)]

    def _goes_without_saying(self, trial: Trial) -> bool:
        """Only relations may be assumed, and only to reach a rule that is about something that the player did say."""
        sketch = trial.sketch
        if any(each.on_table for each in sketch.referents):
            return False
        for fact in sketch.assumed:
            sides = [sketch.referents[int(thing)].side for thing in free_things(fact)]
            if not self._is_general(fact) and (not isinstance(fact, s.Related) or (sides[0] and len(set(sides)) == 1)):
                return False
        used = [fact for fact in sketch.facts if trial.rests_on(fact) and self._is_particular(fact, True)]
        guesses = [fact for fact in self.guesses(sketch) if fact not in sketch.background or len(used) < 2]
        return not guesses and any(self._is_particular(fact, not self.unsupported(sketch)) for fact in used)

    def _is_general(self, fact: Said) -> bool:
        """Whether it says only that something is a unit, or is ground, in the book's word for that."""
        if not isinstance(fact, s.Is):
            return False
        vocabulary = self._vocabulary
        root = vocabulary.root(fact.kind)
        lasting = vocabulary.descendants[root] - vocabulary.states - {root}
        return fact.kind in a.BUILT_IN or (len(lasting) > 1 and lasting <= vocabulary.descendants[fact.kind])

    def _is_any_unit(self, kind: str) -> bool:
        return self._vocabulary.is_unit([kind]) and self._is_general(s.Is("", kind))

    def _is_particular(self, fact: Said, kinds_too: bool) -> bool:
        """Whether it tells of the situation, rather than of what sort of troops are in it."""
        if isinstance(fact, s.Is):
            return fact.positive and not self._is_general(fact) and (kinds_too or fact.kind in self._vocabulary.states)
        return getattr(fact, "positive", True)

    def _is_hinted_at(self, fact: Said, goal: object) -> bool:
        """By the words of its own name, or of another name if the question itself has those."""
        first, *others = self._linker.names.get(("relation", term_of(fact)), [term_of(fact)])
        verbs = {symbol for word in self._linker.label_symbols(a.label(term_of(goal))) for symbol in word}
        return any(
            label and all(any(_is_akin(symbol, each) for symbol in word for each in said) for word in label)
            for name, said in ((first, self._said), *((name, verbs) for name in others))
            for label in [self._linker.label_symbols(a.label(name))]
        )

    def _has_open_exception(self, trial: Trial) -> bool:
        """Whether a rule that would override this ruling is about the very case that the player describes."""
        rulebook, used = self._book.rulebook, {step.rule for step in trial.answer.explanation.proof}
        case = {term_of(fact) for fact in trial.sketch.facts if self._is_particular(fact, False)}
        return bool(case) and any(
            winner not in used
            and any(loser in used for loser, _ in losers)
            and case <= {term for node in walk(rulebook.rules[winner]) for _, term in terms_of(node, self._vocabulary)}
            for winner, losers in rulebook.overridden_by.items()
        )

    def _is_in(self, sketch: Sketch, term: str) -> bool:
        """Whether the reading has a term with the same words, as `charges` has with `may charge`."""
        words = self._linker.label_symbols(a.label(term))
        used = [
            self._linker.label_symbols(a.label(term_of(each))) for each in (sketch.goal, *sketch.facts, *sketch.assumed)
        ]
        return any(all(word in label for word in words) for label in used)

    def _names_all(self, lines: Sequence[str], prose: frozenset[str], trial: Trial) -> bool:
        """Whether the prose speaks of each of these facts, and the player of none."""
        said = {term_of(each) for each in trial.sketch.facts}

        def is_named(line: str) -> bool:
            spoken = {word.stem for word in words_of(line)}
            return any(
                sort in ("kind", "relation", "number")
                and term not in said
                and not (sort == "kind" and (term not in self._vocabulary.ancestors or self._is_any_unit(term)))
                and (label := self._linker.label_symbols(a.label(term)))
                and all(word & spoken for word in label)
                and any(self._is_named_in(prose, name, trial, sort == "number") for name in names)
                for (sort, term), names in self._linker.names.items()
            )

        return all(map(is_named, lines))

    def _is_named_in(self, prose: frozenset[str], name: str, trial: Trial, in_full: bool) -> bool:
        """By one or all of the words that the reading does not have already."""
        reading = symbols_of(" . ".join((*trial.given, trial.question)))
        label = [word for word in self._linker.label_symbols(a.label(name)) if not word & reading]
        named = [any(_is_akin(symbol, each) for symbol in word for each in prose) for word in label]
        return any(named) and (all(named) or not in_full)

    def _prose(self, answer: Answer, deciding_only: bool = False) -> frozenset[str]:
        clauses = self._book.rulebook.every_clause
        relied_on = [each.id for each in answer.explanation.relied_on if each.id in self._found and not deciding_only]
        own = [clauses[id] for id in (*answer.clauses, *relied_on) if id in clauses]
        texts = [f"{each.title} . {each.text}" for each in own]
        texts += [clauses[each.parent].title for each in own if each.parent in clauses and not deciding_only]
        return symbols_of(" . ".join(texts))

    def _is_usual_measure(self, word: Word) -> bool:
        """Whether it is the unit of length that the book's text uses most."""
        measures = thesaurus().collections["measures"]
        meant = [concept for concept in thesaurus().concepts.get((word.stem,), ()) if concept in measures]
        if not meant:
            return False
        words = words_of(" ".join(clause.text for clause in self._book.rulebook.clauses.values())[:200_000])
        counts = Counter(each for _, _, each in thesaurus().found_in([w.stem for w in words]) if each in measures)
        return any(concept in meant for concept, _ in counts.most_common(1))

    @cached_property
    def _symbols(self) -> list[list[tuple[int, str, int]]]:
        return symbols_in(self._words)

    @cached_property
    def _links(self) -> list[list[Link]]:
        return self._linker.links(self._words)

    @cached_property
    def _said(self) -> set[str]:
        return {symbol for arcs in self._symbols for _, symbol, steps in arcs if not steps}


def _is_akin(symbol: str, said: str) -> bool:
    """`pursuers` hints at `pursues`."""
    return symbol == said or (len(symbol) >= _STEM_BEGINNING and said.startswith(symbol))
