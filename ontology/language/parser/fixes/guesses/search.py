"""Mending a line by a few small guesses in a row: a name respelt, a slip undone, a term declared."""

import re
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.language.english import FUNCTION_WORDS, listed
from rulewright.ontology.language.parser.fixes.fidelity import betrays, is_absurd, loses_its_event
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.guesses.slips import repairs
from rulewright.ontology.language.parser.fixes.restating.own_words import SHOWN, STATED, is_hollow
from rulewright.ontology.language.parser.fixes.trials import Case, Trials
from rulewright.ontology.language.parser.lexicon import Lexicon

_STEPS = 4
# Beside a fix, their own hints say nothing more.
_VAGUE = ("unknown-term", "unreadable", "bad-option", "bad-declaration", "bad-worth", "no-rule")
_IGNORES = r"(?i)\bignores?\b|affected by\b"


def guessed(trials: Trials, case: Case, first: str) -> Diagnostic | None:
    """`first` is the reader's own guess, if it has one."""
    mistake = case.mistake
    repair = _search(trials, case, trials.lexicon, replace(mistake, corrected=first), (), _STEPS)
    if repair is None:
        return None
    needed = only_needed(trials, case, repair.line, repair.declarations)
    corrected = repair.line if repair.line != mistake.source else ""
    declarations = listed([f'"{each}"' for each in needed])
    hints = [("add " if declarations.startswith('"rule ') else "declare it: ") + declarations] * bool(declarations)
    hints += [f"did you mean {repair.near}?" if repair.near else f'write "{corrected.strip()}"'] * bool(corrected)
    hint = ", and ".join(hints)
    told = mistake.code in _VAGUE or mistake.hint == hint
    if mistake.hint and not (told or repair.near or repair.note):
        hint = f"{mistake.hint}; here, {hint}"
    if re.search(_IGNORES, mistake.source) and not re.search(rf"{_IGNORES}|\(target\)", repair.line):
        hint += ", if the modifier is its own; if it is its target's, conclude that the target does not get it"
    if re.search(r"(?i)\bonly\b(?! one)", mistake.source) and not re.search(r"(?i)\b(?:only|cannot|no)\b", repair.line):
        hint += "; nothing else gets it unless a rule says so"
    hint = "; ".join(filter(None, (hint, repair.note, *map(_caveat, needed))))
    return replace(mistake, hint=hint, corrected=corrected, declarations=needed)


def only_needed(trials: Trials, case: Case, line: str, declarations: tuple[str, ...]) -> tuple[str, ...]:
    """Without any term that an early guess declared, and that the book turns out to have."""
    for each in [
        each for each in declarations if re.match("relation:|number:", each) and not line.startswith("scale:")
    ]:
        rest = tuple(other for other in declarations if other != each)
        declarations = declarations if case.left_in(trials.of(case.with_line(line), rest)) else rest
    return declarations


def _search(
    trials: Trials, case: Case, lexicon: Lexicon, mistake: Diagnostic, declared: tuple[str, ...], steps: int
) -> Repair | None:
    """A guess that mends the line at once comes before one that only gets the reader further along it."""
    further = []
    for repair in dict.fromkeys(repairs(lexicon, mistake, case.with_line(mistake.source))):
        if trials.spent:
            break
        if repair.near and any(each not in re.findall(r"\w+", repair.line) for each in trials.as_spelt):
            continue
        if _makes_a_name_of_its_opening(mistake.source, repair.line):
            continue
        hollow = not repair.note and any(is_hollow(trials.lexicon, each) for each in repair.declarations)
        if hollow or any(each in declared for each in repair.declarations):
            continue
        more = (*declared, *repair.declarations)
        tried = trials.of(case.with_line(repair.line), more)
        left = case.left_in(tried)
        own = [each for each in left if each.place.line == case.at]
        # A mistake further down may have been hidden by this one.
        if any(not case.at <= each.place.line <= len(case.lines) for each in left):
            continue
        if not own and not any(each.code in ("not-an-effect", "effect-without-event") for each in left):
            # Of two readings, the reader's own plainer wording may well differ in a sign or a denial.
            kept = (
                repair.reworded
                or repair.line == mistake.corrected
                or not betrays(trials.lexicon, case.mistake.source, repair.line, more)
            )
            sound = not is_absurd(tried.lexicon, tried.rules) and not loses_its_event(" ".join(case.lines), tried.rules)
            if kept and sound:
                return repair._replace(declarations=more)
        elif own and steps > 1 and (repair.declarations or _is_further(own[0], mistake)):
            state = (tried.lexicon, replace(own[0], place=Place(), source=repair.line), more)
            # A name that is nearly right is put right, sooner than declared.
            if not repair.near:
                further.append((repair.note, state))
            elif (found := _search(trials, case, *state, steps - 1)) and not any(
                f" {repair.near}" in each for each in found.declarations if ":" in each and repair.near.islower()
            ):
                return found._replace(near="")
    for note, state in further:
        if found := _search(trials, case, *state, steps - 1):
            return found._replace(near="", note=found.note or note)
    return None


def _makes_a_name_of_its_opening(written: str, line: str) -> bool:
    """`No Hussars are Guards` declares no kind `No Hussar`."""
    new = re.match(r"\s*(?!an? |the )(\w+) [^:]*\b(?:is a kind|are kinds) of ", line, re.IGNORECASE)
    return bool(new and new[1].casefold() in FUNCTION_WORDS and not re.search(r"\b(?:kind|type|sort)s? of", written))


def _is_further(new: Diagnostic, old: Diagnostic) -> bool:
    return new.span is not None and old.span is not None and (new.span[0] > old.span[1] or new.code != old.code)


def _caveat(declaration: str) -> str:
    """A term of several words can look as if the reasoner understood them."""
    found = re.fullmatch(r"(action|relation|event): an? \w+ (?:may )?(.+)", declaration)
    if (
        not found
        or "(" in declaration
        or (len(re.sub(r"\ban? [A-Z]\w*|^is ", "", found[2]).split()) < 3 and "roll" not in found[2])
    ):
        return ""
    return (SHOWN if found[1] == "action" else STATED).format(found[2])
