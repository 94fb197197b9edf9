"""What can be tapped next: the pieces to add, what can be said or asked of each, and what can fill a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import count
from operator import or_

from rulewright.ontology.language.english import capitalized, with_article
from rulewright.ontology.language.parser.grammar.primitives import NEVER_IN_A_NAME, NOT_INSIDE_A_NAME
from rulewright.ontology.language.printer.statement_printer import term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.scenes import kinds_held, only_denied
from rulewright.queries.play.sentence_builder import BLANK, Sentence, Use, lines_for, worded
from rulewright.queries.play.term_frequency import usage
from rulewright.queries.rulings.playing import play, situation_of
from rulewright.queries.wording.plain_english import PlainEnglish, is_unnamed
from rulewright.queries.wording.questions import inverted
from rulewright.queries.wording.statements import changed_text, plainly, stated

# A new unit goes by the colour of its counter.
COLOURS = ("Red", "Blue", "Purple", "Green", "Brown", "Grey")
_NOT_IN_A_NAME = NEVER_IN_A_NAME | NOT_INSIDE_A_NAME | {"a", "an", "the", "and", "or", "now"}


class Taps:
    """The choices for one situation and one use. Each list has the likeliest first."""

    def __init__(self, book: OpenBook, given: Sequence[str], use: Use) -> None:
        self.book, self.use, self.vocabulary = book, use, book.rulebook.vocabulary
        timeline = play(book.program, situation_in(book, given))
        self._board = timeline.moments[0].db if use == "fact" else timeline.db
        self.pieces = [name for name in self._board.names if name not in only_denied(situation_of(timeline))]
        self._kinds = {name: set(kinds_held(self._board, name)) | {a.THING} for name in self.pieces}
        self._usage = usage(book)
        self._rank = self._usage.asked if use == "question" else self._usage.told
        if use == "question" and not self.pieces:
            self._kinds = {self._any(kind): set(self.vocabulary.ancestors[kind]) for kind in self._under(a.UNIT)}
            self.pieces = list(self._kinds)

    def newcomers(self, root: str) -> list[Sentence]:
        """A new piece of each kind of Unit, of Terrain, or of neither (Thing)."""
        kinds = [kind for kind in self._under(root) if self.vocabulary.root(kind) == root and kind != a.THING]
        return [Sentence("fact", "kind", kind, (a.THING,), (self._name(kind, ()),), words=kind) for kind in kinds]

    def about(self, piece: str | None) -> list[Sentence]:
        """Sentences that start with a piece or, for None, with no piece."""
        found = [*self._patterns(piece), *(self._of_kinds(piece) if piece else ())]
        found += self._of_modifiers(piece) if piece and self.use == "question" else ()
        found += self._endings(piece) if piece and self.use == "step" else ()
        found.sort(
            key=lambda each: (
                self.use == "question" and (each.sort, each.term) in self.vocabulary.details,
                self._strains(piece, each),
                each.sort == "modifier" and is_unnamed(each.term),
                -self._rank[each.term],
            )
        )
        return [replace(each, words=self._short(each, piece)) for each in found]

    def fillers(self, sentence: Sentence) -> list[Sentence]:
        """The sentence with each thing or level that can stand in its next place. Nothing for a number."""
        wanted = sentence.wants
        if wanted is None or wanted == a.NUMBER:
            return []

        def filled(value: str, words: str, *new: tuple[str, str]) -> Sentence:
            return replace(sentence, filled=(*sentence.filled, value), new=(*sentence.new, *new), words=words)

        if wanted in self.vocabulary.scales and wanted not in self.vocabulary.parents:
            return [filled(term(level), level) for level in self.vocabulary.scales[wanted]]
        present = [name for name in self.pieces if name not in sentence.filled and not name.startswith(("a ", "an "))]
        found = [filled(name, name) for name in present if self._could_be(name, wanted)]
        for kind in dict.fromkeys([*[wanted] * (wanted != a.THING), *self._under(wanted)]):
            noun = PlainEnglish(self.vocabulary).noun([kind])
            if self.use == "question":
                found.append(filled(self._any(kind), with_article(noun)))
            elif kind != a.THING:
                name = self._name(kind, sentence.filled)
                found.append(filled(name, f"a new {noun}", (name, kind)))
        return found

    def settled(self, sentence: Sentence) -> Sentence:
        """With every place filled that leaves no choice."""
        while len(options := self.fillers(sentence)) == 1:
            sentence = options[0]
        return sentence

    def worded(self, sentence: Sentence) -> str:
        words = worded(self.vocabulary, sentence)
        return capitalized(words) if self.use == "question" else words

    def lines(self, sentence: Sentence) -> list[str]:
        return lines_for(self.vocabulary, sentence)

    def _any(self, kind: str) -> str:
        """`an Archer`, `a Cavalry Unit`."""
        needs_noun = self.vocabulary.is_unit([kind]) and PlainEnglish(self.vocabulary).takes_no_article(kind)
        return with_article(term(kind) + f" {a.UNIT}" * needs_noun)

    def _under(self, root: str) -> list[str]:
        vocabulary = self.vocabulary
        kinds = [kind for kind in vocabulary.kinds if root in vocabulary.ancestors[kind] and self._can_be_told(kind)]
        lasting = [kind for kind in kinds if kind not in vocabulary.states]
        return sorted(lasting, key=lambda kind: (kind in a.BUILT_IN, -self._usage.told[kind]))

    def _can_be_told(self, kind: str) -> bool:
        shapes = self.book.program.symbols
        return ("kind", kind) not in self.vocabulary.derived and not shapes.above[kind] & shapes.excluded[kind]

    def _allows(self, piece: str, kind: str) -> bool:
        shapes = self.book.program.symbols
        lasting = self._kinds[piece] - self.vocabulary.states
        return not shapes.above[kind] & reduce(or_, (shapes.excluded[each] for each in lasting), 0)

    def _could_be(self, piece: str, kind: str) -> bool:
        """A unit may turn out to be of any kind that nothing rules out. Other things keep to their own line."""
        held = self._kinds[piece]
        open_to_it = held <= self.vocabulary.ancestors[kind] or (a.UNIT in held and self.vocabulary.is_unit([kind]))
        return kind in held or (open_to_it and self._allows(piece, kind))

    def _strains(self, piece: str | None, sentence: Sentence) -> bool:
        """Whether the sentence would make the piece something that it was not said to be."""
        return piece is not None and sentence.places[0] not in self._kinds[piece]

    def _patterns(self, piece: str | None) -> Iterator[Sentence]:
        sorts = {"fact": "relation number", "step": "event relation number", "question": "action relation number"}
        for (sort, pattern), signature in self.vocabulary.signatures.items():
            first = next((kind for kind in signature.kinds[:1] if kind in self.vocabulary.parents), None)
            fits = first is None if piece is None else first is not None and self._could_be(piece, first)
            useful = (
                pattern in self._usage.concluded
                if self.use == "question"
                else (sort, pattern) not in self.vocabulary.derived
            )
            if fits and useful and sort in sorts[self.use].split():
                value = [signature.scale or a.NUMBER] * (sort == "number" and self.use != "question")
                sentence = Sentence(self.use, sort, pattern, (*signature.kinds, *value), (piece,) if piece else ())
                if sort == "action":
                    yield from (replace(sentence, mode=mode) for mode in self._usage.modes[pattern])
                else:
                    yield sentence

    def _of_kinds(self, piece: str) -> Iterator[Sentence]:
        held = self._kinds[piece]
        root = next((root for root in a.BUILT_IN[1:] if root in held), None)
        for kind in self.vocabulary.kinds:
            if kind in a.BUILT_IN or root not in (None, self.vocabulary.root(kind)) or not self._allows(piece, kind):
                continue
            fresh = kind not in held and self._can_be_told(kind)
            useful = {
                "fact": fresh,
                "step": fresh and kind in self.vocabulary.states,
                "question": kind in self._usage.concluded,
            }
            if useful[self.use]:
                yield Sentence(self.use, "kind", kind, (a.THING,), (piece,))

    def _of_modifiers(self, piece: str) -> Iterator[Sentence]:
        if a.UNIT in self._kinds[piece]:
            yield from (Sentence("question", "modifier", m, (a.UNIT,), (piece,)) for m in self.vocabulary.modifiers)
            yield from (Sentence("question", "total", to, (a.UNIT,), (piece,)) for to in self.vocabulary.purposes)

    def _endings(self, piece: str) -> Iterator[Sentence]:
        for told in dict.fromkeys(stated(self._board, each) for each in self._board.givens):
            if isinstance(told, s.Is) and told.positive and told.thing == piece and told.kind in self.vocabulary.states:
                yield Sentence("step", "kind", told.kind, (a.THING,), (piece,), mode="ends")
            elif isinstance(told, s.Related) and told.positive and told.subject == piece:
                yield Sentence(
                    "step", "relation", told.relation, (a.THING,) * len(told.things), told.things, mode="ends"
                )

    def _short(self, sentence: Sentence, piece: str | None) -> str:
        """Its words where the piece goes without saying."""
        if sentence.sort == "number" and self.use != "question":
            return f"{a.label(sentence.term).removeprefix('the ')} {BLANK}"
        if sentence.sort == "modifier" and piece:
            return f"{capitalized(inverted(PlainEnglish(self.vocabulary), s.Gets(piece, sentence.term)))}?"
        if self.use == "question" or piece is None:
            return self.worded(sentence)
        words, things = self.worded(sentence), sentence.filled
        if sentence.mode == "ends":
            ending = s.Is(piece, sentence.term) if sentence.sort == "kind" else s.Related.of(sentence.term, things)
            words = changed_text(self.vocabulary, ending, ends=True)
        return plainly(self.vocabulary, words.removeprefix(f"{piece} "))

    def _name(self, kind: str, also_taken: Sequence[str]) -> str:
        terms = [*self.vocabulary.parents, *(level for levels in self.vocabulary.scales.values() for level in levels)]
        taken = {name.casefold() for name in (*self._board.names, *also_taken, *terms)}
        taken |= {each.alias.casefold() for each in self.vocabulary.aliases}
        is_unit = self.vocabulary.is_unit([kind])
        plain = re.fullmatch(r"[^\W\d_]+(?: [^\W\d_]+)?", kind) and _NOT_IN_A_NAME.isdisjoint(kind.casefold().split())
        stem = kind if plain and not is_unit else self.vocabulary.root(kind).lower()
        names = (name for group in (COLOURS * is_unit, (f"{stem} {n}" for n in count(1))) for name in group)
        return next(name for name in names if name.casefold() not in taken)
