"""Changing a situation's lines, and keeping it a situation that can be read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from rulewright.ontology.errors import InputError, Place, nearest, refuse
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.playing import play
from rulewright.queries.wording.descriptions import Descriptions
from rulewright.queries.wording.figures import dice_shown

_ALIKE = 0.65
_UNCOMMENTED = re.compile(r'(?:"[^"]*"|[^#])*')


@dataclass(frozen=True)
class Misspelling:
    """`mended` is the line with the name that may be `meant` in place of the one `typed`."""

    typed: str
    meant: str
    mended: str


def is_step(line: str) -> bool:
    return line.casefold().split()[:1] == ["then"]


def with_lines(book: OpenBook, given: Sequence[str], lines: Sequence[str]) -> tuple[str, ...]:
    """Facts go before the first step, and take the place of those that they correct. Steps go last.

    Raises InputError if the result is not a possible situation.
    """
    try:
        merged = _merged(book, given, lines)
    except InputError as error:
        if error.diagnostics[0].code != "which-individual":
            raise
        merged = _merged(book, *_named(book, given, lines))
    play(book.program, situation_in(book, merged))
    return merged


def with_articles(
    book: OpenBook, given: Sequence[str], lines: Sequence[str], question: str, called: Descriptions
) -> tuple[tuple[str, ...], str]:
    """A reading's lines and question with `the knights` for `knights`, unless that would mean some other piece."""

    def meaning(*said: str) -> object:
        table = [*given, *said[:-1]]
        [answer] = ask(book, said[-1], table, quick=True)
        return len(situation_in(book, table).individuals), answer.verdict, answer.value, answer.by

    kept, meant = (*lines, question), meaning(*lines, question)
    for name in (name for name, _, later in called.called if later == f"the {name}"):
        reworded = tuple(map(replace(called, called=((name, f"the {name}", f"the {name}"),)), kept))
        with suppress(InputError):
            kept = reworded if meaning(*reworded) == meant else kept
    return kept[:-1], kept[-1]


def without_piece(book: OpenBook, given: Sequence[str], piece: str) -> tuple[str, ...]:
    """Without every line that speaks of a piece. A named piece that only those lines spoke of stays on the table."""
    vocabulary, before, left = book.rulebook.vocabulary, situation_in(book, given), _without(book, given, piece)
    gone = {*before.individuals} - {piece, *before.unnamed, *situation_in(book, left).individuals}
    said = [*(each.statement for each in before.facts), *(each.what for each in before.steps)]
    kinds = {
        each.thing: s.Is(each.thing, vocabulary.root(each.kind) if each.kind in vocabulary.states else each.kind)
        for what in said
        for each in kinds_implied(vocabulary, what)
        if each.thing in gone
    }
    return (*map(Phrasebook(vocabulary).statement, kinds.values()), *left)


def asks_about(book: OpenBook, given: Sequence[str], question: str, piece: str) -> bool:
    """False for a question that cannot be read, so that its words are not lost."""
    try:
        asked = question_in(book, play(book.program, situation_in(book, given)), question, Place()).asked
    except InputError:
        return False
    return piece in free_things(asked)


def misspelling(book: OpenBook, given: Sequence[str], line: str) -> Misspelling | None:
    """The first name that a line would bring to the table, and that is much like one that is there already."""
    before, after = (situation_in(book, lines) for lines in (given, with_lines(book, given, [line])))
    known = [name for name in before.individuals if name not in before.unnamed]
    for name in (name for name in after.individuals if name not in (*known, *after.unnamed)):
        # `company B` and `2nd Foot` are told from their fellows on purpose.
        meant = nearest(name, [each for each in known if _marks(each) == _marks(name)], _ALIKE)
        if meant:
            parts = re.split(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", " ".join(line.split()))
            return Misspelling(name, meant, meant.join(parts))
    return None


def _marks(name: str) -> list[str]:
    return re.findall(r"\d+|\b(?:\w|[ivx]+)\b", name.casefold())


def _without(book: OpenBook, given: Sequence[str], piece: str) -> tuple[str, ...]:
    while True:
        situation = situation_in(book, given)
        said = [(each.statement, each.place) for each in situation.facts]
        numbers = {
            place.line
            for what, place in (*said, *((each.what, each.place) for each in situation.steps))
            if piece in free_things(what)
        }
        given = tuple(line for number, line in enumerate(given, 1) if number not in numbers)
        # A fact that is stated twice is read once, so its second line shows only now.
        if not numbers or piece in situation.unnamed:
            return given


def with_dice(book: OpenBook, given: Sequence[str], step: int, typed: str) -> tuple[str, ...]:
    """With what the dice showed at the end of a step's line. Raises InputError if they do not fit the event."""
    if not re.fullmatch(r"\s*\d{1,9}(?:[ ,]+\d{1,9})*\s*", typed):
        raise refuse("bad-roll", f'cannot read "{typed[:40]}" as dice', Place(), "give a number for each die: 4, 2")
    faces, at = re.findall(r"\d+", typed), situation_in(book, given).steps[step - 1].place.line - 1
    said = _UNCOMMENTED.findall(given[at])[0]
    lines = (
        *given[:at],
        f"{said.rstrip('. ')} {dice_shown(faces)} {given[at][len(said) :]}".rstrip(),
        *given[at + 1 :],
    )
    play(book.program, situation_in(book, lines))
    return lines


def without_last_step(given: Sequence[str]) -> tuple[str, ...]:
    last = max((n for n, line in enumerate(given) if is_step(line)), default=None)
    return tuple(line for n, line in enumerate(given) if n != last)


def _merged(book: OpenBook, given: Sequence[str], lines: Sequence[str]) -> tuple[str, ...]:
    cut = next((n for n, line in enumerate(given) if is_step(line)), len(given))
    new = [line for line in lines if not is_step(line) and line not in given[:cut]]
    merged = [*given[:cut], *new, *given[cut:], *filter(is_step, lines)]
    facts = situation_in(book, merged).facts
    stated = [each.statement for each in facts if cut < each.place.line <= cut + len(new)]
    corrected = {
        each.place.line
        for each in facts
        if each.place.line <= cut and any(_corrects(book.rulebook.vocabulary, one, each.statement) for one in stated)
    }
    return tuple(line for number, line in enumerate(merged, 1) if number not in corrected)


def _corrects(vocabulary: Vocabulary, new: s.Statement, old: s.Statement) -> bool:
    if isinstance(new, s.Compare) and isinstance(old, s.Compare) and isinstance(new.left, s.NumberOf):
        mirrored = s.NumberOf(new.left.number, new.left.things[::-1])
        return old.left in (new.left, *[mirrored] * vocabulary.signatures["number", new.left.number].symmetric)
    if isinstance(new, s.Related) and isinstance(old, s.Related) and new.positive and old.positive:
        only = vocabulary.signatures["relation", new.relation].at_most_one
        return only and (new.relation, new.subject) == (old.relation, old.subject)
    if isinstance(new, s.Is) and isinstance(old, s.Is) and new.positive and old.positive and new.thing == old.thing:
        return {new.kind, old.kind} <= vocabulary.states and bool(vocabulary.exclusion(new.kind, old.kind))
    return new != old and s.affirmed(new) == s.affirmed(old)


def _named(book: OpenBook, given: Sequence[str], lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """Both, with a name for each `the KIND`, which a second of its kind would leave in doubt."""
    situation, say = situation_in(book, given), Phrasebook(book.rulebook.vocabulary)
    taken = " ".join([*given, *lines]).casefold()
    names = {
        name: next(new for n in count(1) if (new := term(f"{name[4:]} {n}")).casefold() not in taken)
        for name in situation.unnamed
        if name.startswith("the ")
    }
    if not names:
        return list(given), list(lines)
    facts = [say.statement(substitute(each.statement, names)) for each in situation.facts]
    pattern = re.compile(rf"(?i)\b(?:the|an?) ({'|'.join(re.escape(name[4:]) for name in names)})\b")
    folded = {name[4:].casefold(): new for name, new in names.items()}

    def renamed(line: str, articles: tuple[str, ...]) -> str:
        return pattern.sub(lambda m: folded[m[1].casefold()] if m[0].lower().startswith(articles) else m[0], line)

    steps = [renamed(line, ("the", "a")) for line in given if is_step(line)]
    return [*facts, *steps], [renamed(line, ("the",)) for line in lines]
