"""Mistakes that show on one line and lie on another: in a declaration, or where a rule was cut off or ran on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.parser.binding.possession import BELONGING
from rulewright.ontology.language.parser.fixes.across_rules.whole_book import LateRepairs
from rulewright.ontology.language.parser.fixes.guesses.declaration_forms import in_standard_form
from rulewright.ontology.language.parser.fixes.hints import with_fix
from rulewright.ontology.language.parser.fixes.one_line import joined
from rulewright.ontology.language.parser.fixes.stray_lines import STRAY, is_stray
from rulewright.ontology.language.parser.fixes.trials import Trials
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import TERRAIN, Signature, label
from rulewright.ontology.model.book import Book, Clause

_OF_A_BROKEN_RULE = ("no-conclusion", "no-rule", "not-a-family")
CLASH = "state-of-terrain"


def with_clashes_blamed(mistakes: Sequence[Diagnostic], book: WrittenBook, lexicon: Lexicon) -> Sequence[Diagnostic]:
    """After `Woods is a state`, rules about Woods may no longer read. The fault is that line's, and not theirs."""
    for place, text in book.text.items():
        state = re.fullmatch(r"(?i)\s*(.+) is a state\.?\s*", text)
        kind = lexicon.kinds.get(state[1]) if state else None
        if kind and TERRAIN in lexicon.vocabulary.ancestors[kind]:
            others = [each for each in mistakes if not words_of(kind) <= words_of(each.source)]
            message, hint = f"{kind} is Terrain, so it cannot be a state of a Unit too", "rename this, or delete it"
            if len(others) < len(mistakes):
                mistakes = [*others, Diagnostic(CLASH, message, place, hint, text, (0, len(text)))]
    return mistakes


def with_rules_apart(mistakes: Sequence[Diagnostic], book: WrittenBook, trials: Trials) -> Sequence[Diagnostic]:
    """A rule that lacks its head runs on from the one above it. That is the one mistake, if the first then reads."""
    for lines in dict.fromkeys(tuple(book.lines_at(each.place)) for each in mistakes):
        texts, places = [each.text for each in lines], {each.place for each in lines}
        strays = [each for each in lines[1:] if is_stray(each.text)]
        broken = any(each.place in places and each.code in _OF_A_BROKEN_RULE for each in mistakes)
        broken |= any(each.place in places and each.message == "cannot read this line" for each in mistakes)
        if strays and broken and book.is_in_a_rule(lines[0].place):
            hint = 'start it with "if", "and", "unless" or "then"'
            error = strays[0].error(STRAY, "this line is cut off from its rule", hint=hint)
            mistakes = [*(each for each in mistakes if each.place not in places), *error.diagnostics]
            continue
        for n, line in enumerate(lines):
            opens = n and re.match(r"(?i)\s*(?:when|if)\b", line.text) and re.search(r",|\bthen\b", joined(texts[n:]))
            if opens and not trials.spent and trials.rules_of(texts[:n]):
                book.part_at(line.place)
                error = line.error("no-rule", "this starts a rule, but has no head", hint='start with "rule NAME:"')
                mistakes = [*(each for each in mistakes if each.place not in places), *error.diagnostics]
                break
    return mistakes


def declared_twice(book: WrittenBook, lexicon: Lexicon) -> Iterator[Diagnostic]:
    """With `belongs to` declared for two kinds, `its Army` may not read. The fault is in the declarations."""
    axioms = tuple(lexicon.vocabulary.source)
    ties = [each for each in axioms if isinstance(each, Signature) and label(each.pattern) in BELONGING]
    for name in {
        label(each.pattern)
        for each in ties
        if each.kinds != lexicon.vocabulary.signatures[each.sort, each.pattern].kinds
    }:
        mistake = Diagnostic("declared-twice", f'the relation "{name}" is declared in two different ways')
        yield from LateRepairs(Book("", (Clause("", "", axioms=axioms),)), book).of(mistake)


def misdeclared(
    book: WrittenBook, trials: Trials, by_rule: Mapping[Sequence[Line], Sequence[Diagnostic]]
) -> Iterator[Diagnostic]:
    """`number: the armour of Units` reads, but as a number of the whole game. It is at fault if a rule needs more."""
    for place, text in book.text.items() if by_rule else ():
        if not re.match(r"\s*(?:relation|number|event):", text) or "'s " in text or trials.spent:
            continue
        for repair in islice(in_standard_form(trials.lexicon, text), 1):
            users = ([each.text for each in rule] for rule in by_rule)
            new = [repair.line, *repair.declarations]
            if not trials.of([text]).mistakes and any(
                not trials.spent and len(trials.of(each, new).mistakes) < len(trials.of(each).mistakes)
                for each in users
            ):
                [mistake] = (
                    Line(text, place)
                    .error("bad-declaration", "this declares another term than the rules use")
                    .diagnostics
                )
                yield with_fix(mistake, repair.line, repair.declarations, repair.note)


def words_of(text: str) -> set[str]:
    return {each.removesuffix("s") for each in re.findall(r"[\w-]+", text.casefold())}
