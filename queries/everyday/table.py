"""The individuals of the player's situation, as things that a question may refer to."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from rulewright.ontology.errors import InputError
from rulewright.ontology.model import ast as s
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.everyday.sketch import Referent
from rulewright.queries.loading.inputs import Line, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.playing import play
from rulewright.queries.rulings.results import Answer


class Table:
    """`playing` has the individuals that stand in each place of each relation."""

    def __init__(self, book: OpenBook, lines: Sequence[Line]) -> None:
        self.lines, self._book = lines, book
        situation = situation_in(book, lines)
        self.timeline = play(book.program, situation)
        self._db = self.timeline.db
        self.names: tuple[str, ...] = self._db.names
        self.has_steps = bool(situation.steps)
        self.playing: dict[tuple[str, int], list[str]] = defaultdict(list)
        for each in (*(fact.statement for fact in situation.facts), *(step.what for step in situation.steps)):
            if isinstance(each, s.Related) and each.positive:
                self.playing[each.relation, 0].append(each.subject)
                self.playing[each.relation, 1].append(each.object)
        self._spelt = {_spelling(words_of(name)): name for name in self.names}
        self._referents: dict[str, Referent] = {}
        self._answers: dict[tuple[str, tuple[str, ...]], Answer | None] = {}

    def answer(self, question: str, given: tuple[str, ...]) -> Answer | None:
        """The quick answer with these lines added, or None if the book cannot have such a table."""
        if (question, given) not in self._answers:
            self._answers[question, given] = None
            with suppress(InputError):
                [self._answers[question, given]] = ask(self._book, question, [*self.lines, *given], quick=True)
        return self._answers[question, given]

    def of_kind(self, kind: str) -> Sequence[str]:
        return self._db.of_kind(kind) if self.names else ()

    def referent(self, name: str) -> Referent:
        if name not in self._referents:
            vocabulary = self._book.rulebook.vocabulary
            kinds = [kind for kind in vocabulary.kinds if kind not in vocabulary.states and name in self.of_kind(kind)]
            self._referents[name] = Referent(tuple(kinds), name, on_table=True)
        return self._referents[name]

    def named_at(self, words: Sequence[Word], at: int) -> tuple[int, str] | None:
        """The end of the longest name that begins here, and the name."""
        for end in range(min(len(words), at + 8), at, -1) if self.names else ():
            if name := self._spelt.get(tuple(word.typed.casefold() for word in words[at:end])):
                return end, name
        return None


def _spelling(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.typed.casefold() for word in words[len(words) > 1 and words[0].plain == "the" :])
