"""Giving a mistake its fix, with any second fix and with notes of what it takes for granted."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, nearest
from rulewright.ontology.language.english import listed
from rulewright.ontology.language.parser.fixes.blame import with_blame
from rulewright.ontology.language.parser.fixes.fidelity import (
    caveats,
    is_absurd,
)
from rulewright.ontology.language.parser.fixes.fitting import refitted
from rulewright.ontology.language.parser.fixes.guesses.synonyms import other_names
from rulewright.ontology.language.parser.fixes.hints import with_bans_prevailing, with_edits
from rulewright.ontology.language.parser.fixes.idle_modifiers import with_its_numbers_modified
from rulewright.ontology.language.parser.fixes.mending import FEW, IN_A_ROW, Mending
from rulewright.ontology.language.parser.fixes.no_fix import without_a_fix
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.fixes.trials import Case, Trials
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.word_forms import is_english


def advised(trials: Trials, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str]) -> Diagnostic:
    """`lines` are those of its rule, or its own line alone."""
    if mistake.source not in lines or trials.spent:
        return with_blame(trials.lexicon, replace(mistake, corrected=""))
    mending = Mending(trials, book, mistake, lines, IN_A_ROW)
    found = mending.fix() or without_a_fix(trials.at_most(FEW), mending.case)
    if (found.corrected or found.declarations) and not found.hint.startswith("did you mean") and not mending.rebuilt:
        line = found.corrected or found.source
        found = _for_its_own_kinds(trials, mending.case.with_line(line), found)
        _, _, rules, aimed = trials.of(mending.case.with_line(line), found.declarations)
        found = with_its_numbers_modified(with_bans_prevailing(found, rules, book), aimed, book)
        notes = dict.fromkeys(caveats(found.source, line, found.declarations, rules) if rules else ())
        found = with_edits(replace(found, hint="; ".join((found.hint, *notes))), book)
    if (words := _english_words_respelt(found)) and not trials.as_spelt and not mending.rebuilt:
        other = advised(replace(trials, as_spelt=words), book, replace(mistake, corrected=""), lines)
        if stems(" ".join(words)) <= stems(" ".join(other.declarations)) and not _english_words_respelt(other):
            meant = listed([f'"{each}"' for each in sorted(words)])
            hint = f"{found.hint}{' Or,' if found.hint.endswith('?') else '; or,'} to keep {meant}, {other.hint}"
            found = replace(found, hint=hint, alternative=other)
    return with_blame(trials.lexicon, _by_another_name(trials, book, mending.case, found))


def _for_its_own_kinds(trials: Trials, lines: Sequence[str], found: Diagnostic) -> Diagnostic:
    tried = trials.of(lines, found.declarations)
    changes = refitted(found.declarations, tried)
    declarations, hint = tuple(changes.get(each, each) for each in found.declarations), found.hint
    if not changes or len(trials.of(lines, declarations).mistakes) > len(tried.mistakes):
        return found
    for old, new in changes.items():
        hint = hint.replace(f'"{old}"', f'"{new}"')
    return replace(found, hint=hint, declarations=declarations)


def _by_another_name(trials: Trials, book: WrittenBook, case: Case, found: Diagnostic) -> Diagnostic:
    """If just one of the book's own terms would do for an unknown word, to declare that comes second."""
    fitting = []
    for repair in other_names(trials.lexicon, book, found, case.lines):
        tried = None if trials.spent else trials.of(case.with_line(repair.line))
        fitting += [repair] * bool(tried and not case.left_in(tried) and not is_absurd(tried.lexicon, tried.rules))
    if len(fitting) != 1 or trials.as_spelt:
        return found
    other = with_blame(trials.lexicon, found)
    whole = f' Then write "{fitting[0].line.strip()}".' * bool(found.corrected)
    hint = f"did you mean {fitting[0].near}{fitting[0].note}?{whole} Or, for a new term, {other.hint}"
    return replace(other, hint=hint, corrected=fitting[0].line, declarations=(), alternative=other)


def _english_words_respelt(mistake: Diagnostic) -> frozenset[str]:
    """Such a word may be no slip, but a term that the book lacks."""
    old, new = (set(re.findall(r"[^\W\d]{3,}(?!.*:)", each)) for each in (mistake.source, mistake.corrected))
    near = {word: nearest(word, new - old) for word in old - new}
    return frozenset(word for word, other in near.items() if other and stems(word) != stems(other) and is_english(word))
