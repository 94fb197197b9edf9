"""The mistakes to report, each with its advice: one for a line, and none that only follows from another."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.language.english import PREPOSITIONS, word_set
from rulewright.ontology.language.parser.fixes.advice import advised
from rulewright.ontology.language.parser.fixes.trials import Trials
from rulewright.ontology.language.parser.fixes.true_places import (
    CLASH,
    declared_twice,
    misdeclared,
    with_clashes_blamed,
    with_rules_apart,
    words_of,
)
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexer import Line

_WANTING = ("unknown-term", "unreadable", "unknown-rule")
_MAY_FOLLOW = (*_WANTING, "which-thing", "unknown-thing", "no-such-thing", "no-tie", "misplaced-line", "out-of-scope")
_SMALL = PREPOSITIONS | word_set("a an the i ha it unit terrain may rule")


def with_advice(mistakes: Sequence[Diagnostic], book: WrittenBook, trials: Trials) -> list[Diagnostic]:
    """Declarations come first, kinds before all, and the other lines are then judged as if those had been mended."""
    mistakes = with_rules_apart(with_clashes_blamed(mistakes, book, trials.lexicon), book, trials)
    found: dict[Diagnostic, Diagnostic] = {}
    unread: list[set[str]] = []
    by_rule: dict[Sequence[Line], list[Diagnostic]] = {}
    for mistake in sorted(dict.fromkeys(mistakes), key=lambda each: ":" in each.source):
        written = book.text.get(mistake.place)
        if mistake.code == CLASH or not mistake.source or written is None:
            found[mistake] = mistake
        elif book.is_in_a_rule(mistake.place):
            by_rule.setdefault(book.lines_at(mistake.place), []).append(mistake)
        elif not any(
            each.place == mistake.place and (_is_fixed(each) or each.code in _WANTING) for each in found.values()
        ):
            lines = (
                [each.text for each in book.lines_at(mistake.place)] if written == mistake.source else [mistake.source]
            )
            if (left := _remaining(trials, mistake, lines, False)) and not any(_lacks(left, each) for each in unread):
                told = advised(trials, book, left, lines)
                wider = trials.assuming(_terms_of(told, lines)) if _is_fixed(told) else None
                trials, unread = wider or trials, unread if wider else [*unread, words_of(written)]
                # A declaration that was put into standard words is shown as it was written.
                shown = told if written == mistake.source else replace(told, source=written, span=(0, len(written)))
                found[mistake] = shown
    blamed = list(declared_twice(book, trials.lexicon))
    if blamed:
        by_rule = {rule: own for rule, own in by_rule.items() if not all(map(_wants_a_tie, own))}
    for cause in misdeclared(book, trials, by_rule):
        blamed.append(cause)
        trials = trials.assuming([cause.corrected, *cause.declarations]) or trials
    for rule, own in by_rule.items():
        found |= _of_a_rule(sorted(own, key=lambda each: each.place.line), rule, book, trials, unread)
    listed = (found[each] for each in dict.fromkeys((*mistakes, *found)) if each in found)
    return [*blamed, *(each for each in listed if not _is_tied(each, mistakes))]


def _is_fixed(mistake: Diagnostic) -> bool:
    return bool(mistake.corrected or mistake.declarations)


def _terms_of(fix: Diagnostic, lines: Sequence[str]) -> list[str]:
    """What later trials are to assume. They are judged by their own rules, so it has none."""
    mended = [fix.corrected or lines[0], *lines[1:]]
    if mended[0].lstrip().startswith("rule "):
        return ["assumed", *(each for each in fix.declarations if not re.match(r"rule |.* overrides ", each))]
    return [*mended, "assumed", *fix.declarations]


def _of_a_rule(
    mistakes: Sequence[Diagnostic], rule: Sequence[Line], book: WrittenBook, trials: Trials, unread: list[set[str]]
) -> dict[Diagnostic, Diagnostic]:
    """Each line is judged as if the earlier ones had been mended. One with no fix goes if the others' mend it."""
    texts, found, settled = {each.place: each.text for each in rule}, dict[Diagnostic, Diagnostic](), set[Place]()
    mended = False
    for mistake in (waiting := list(mistakes)):
        if book.text[mistake.place] != mistake.source:
            found[mistake] = mistake
            continue
        lines = list(texts.values())
        left = None if mistake.place in settled else _remaining(trials, mistake, lines, mended)
        if left is None or any(_lacks(left, words) for words in unread):
            continue
        told = advised(trials, book, left, lines)
        if _is_fixed(told):  # A fix mends the whole of its line.
            found = {other: each for other, each in found.items() if other.place != mistake.place}
            edits = {each.place: each.corrected for each in told.elsewhere if each.place in texts}
            texts |= {mistake.place: told.corrected or mistake.source, **edits}
            terms = [each for each in told.declarations if not re.match(r"rule |.* overrides ", each)]
            trials, mended = (trials.assuming(terms) if terms else None) or trials, True
            settled.update(edits)
            waiting += _uncovered(trials, texts, {*settled, mistake.place, *(each.place for each in waiting)})
        if _is_fixed(told) or mistake.code in _WANTING:
            settled.add(mistake.place)
        found[mistake] = told
    if mended and not trials.spent and not trials.of(list(texts.values())).mistakes:
        return {mistake: told for mistake, told in found.items() if _is_fixed(told)}
    return found


def _uncovered(trials: Trials, texts: Mapping[Place, str], known: set[Place]) -> list[Diagnostic]:
    """The mistakes in a rule's other lines that only show once one of them is mended."""
    places, left = list(texts), () if trials.spent else trials.of(list(texts.values())).mistakes
    own = (replace(each, place=places[each.place.line]) for each in left if 0 <= each.place.line < len(places))
    return [each for each in own if each.place not in known][:1]


def _remaining(trials: Trials, mistake: Diagnostic, lines: Sequence[str], mended: bool) -> Diagnostic | None:
    """What is still wrong with its line, given the mended declarations, and any `mended` line above it."""
    if not (trials.assumed or mended) or trials.spent or mistake.source not in lines or mistake.code not in _MAY_FOLLOW:
        return mistake
    own = (each for each in trials.of(lines).mistakes if each.place.line == lines.index(mistake.source))
    return next((replace(each, place=mistake.place) for each in own), None)


def _wants_a_tie(mistake: Diagnostic) -> bool:
    return mistake.code == "no-tie" or bool(re.search(r"\b(?:its|their) [A-Z]", mistake.source))


def _is_tied(mistake: Diagnostic, mistakes: Sequence[Diagnostic]) -> bool:
    """Whether the relation that it wants is declared, and has a kind that the book has yet to declare."""
    kinds = re.findall(r"\ban? ([A-Z][\w -]*?)(?= is |$)", mistake.message) if mistake.code == "no-tie" else []
    lines = (each.source for each in mistakes if each.source.startswith("relation:"))
    return bool(kinds) and any(all(kind in each for kind in kinds) for each in lines)


def _lacks(mistake: Diagnostic, declared: set[str]) -> bool:
    """Whether the name that it does not know is among the words of a declaration that does not read."""
    name = words_of(mistake.source[slice(*mistake.span)]) if mistake.span else set()
    return mistake.code in ("unknown-term", "unknown-rule") and bool(name - _SMALL) and name - _SMALL <= declared
