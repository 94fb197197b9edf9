"""The mistakes to report, each with its advice: one for a line, and none that only follows from another."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, Place
from rulewright.ontology.language.english import PREPOSITIONS, word_set
from rulewright.ontology.language.parser.fixes.advice import advised
from rulewright.ontology.language.parser.fixes.one_line import joined
from rulewright.ontology.language.parser.fixes.stray_lines import STRAY, is_stray
from rulewright.ontology.language.parser.fixes.trials import Trials
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import TERRAIN

_WANTING = ("unknown-term", "unreadable", "unknown-rule")
_MAY_FOLLOW = (*_WANTING, "which-thing", "unknown-thing", "no-such-thing", "no-tie")
_OF_A_BROKEN_RULE = ("no-conclusion", "no-rule", "not-a-family")
_CLASH = "state-of-terrain"
_SMALL = PREPOSITIONS | word_set("a an the i ha it unit terrain may rule")


def with_advice(mistakes: Sequence[Diagnostic], book: WrittenBook, trials: Trials) -> list[Diagnostic]:
    """Declarations come first, kinds before all, and the other lines are then judged as if those had been mended."""
    mistakes = _with_rules_apart(_with_clashes_blamed(mistakes, book, trials.lexicon), book, trials)
    found: dict[Diagnostic, Diagnostic] = {}
    settled: set[Place] = set()
    unread: list[set[str]] = []
    declared: dict[str, tuple[str, ...]] = {}
    mended_lines: dict[tuple[str, str], str] = {}  # Each under its rule's first line, and its own words.
    for mistake in sorted(
        dict.fromkeys(mistakes), key=lambda each: (book.is_in_a_rule(each.place), ":" in each.source)
    ):
        written, in_a_rule = book.text.get(mistake.place), book.is_in_a_rule(mistake.place)
        if mistake.code == _CLASH or not mistake.source or written is None or (written != mistake.source and in_a_rule):
            found[mistake] = mistake
            continue
        lines = [each.text for each in book.lines_at(mistake.place)] if written == mistake.source else [mistake.source]
        # A later line of a rule is judged as if its earlier ones had been mended.
        as_written, lines = (
            lines,
            [each if each == mistake.source else mended_lines.get((lines[0], each), each) for each in lines],
        )
        own = trials.assuming(terms) if (terms := declared.get(as_written[0] if lines else "")) else None
        left = None if mistake.place in settled else _remaining(own or trials, mistake, lines, lines != as_written)
        if left is None or any(_lacks(left, words) for words in unread):
            continue
        told = advised(trials, book, left, lines)
        fixed = bool(told.corrected or told.declarations)
        if fixed:  # A fix mends the whole of its line.
            found = {other: each for other, each in found.items() if other.place != mistake.place}
        if fixed or mistake.code in _WANTING:
            settled.add(mistake.place)
        if in_a_rule and lines[1:] and not told.corrected:  # The rule's later lines may lack only the same terms.
            declared[as_written[0]] = (*declared.get(as_written[0], ()), *told.declarations)
        elif in_a_rule and lines[1:] and not told.declarations and not told.elsewhere:
            mended_lines[as_written[0], mistake.source] = told.corrected
        if not in_a_rule:
            mended = [told.corrected or lines[0], *lines[1:], "assumed", *told.declarations]
            if mended[0].lstrip().startswith("rule "):  # Later trials are judged by their own rules alone.
                mended = ["assumed"]
                mended += (each for each in told.declarations if not re.match(r"rule |.* overrides ", each))
            wider = trials.assuming(mended) if fixed else None
            trials, unread = wider or trials, unread if wider else [*unread, _words(written)]
        # A declaration that was put into standard words is shown as it was written.
        found[mistake] = told if written == mistake.source else replace(told, source=written, span=(0, len(written)))
    return [found[each] for each in dict.fromkeys(mistakes) if each in found]


def _with_clashes_blamed(mistakes: Sequence[Diagnostic], book: WrittenBook, lexicon: Lexicon) -> Sequence[Diagnostic]:
    """After `Woods is a state`, rules about Woods may no longer read. The fault is that line's, and not theirs."""
    for place, text in book.text.items():
        state = re.fullmatch(r"(?i)\s*(.+) is a state\.?\s*", text)
        kind = lexicon.kinds.get(state[1]) if state else None
        if kind and TERRAIN in lexicon.vocabulary.ancestors[kind]:
            others = [each for each in mistakes if not _words(kind) <= _words(each.source)]
            message, hint = f"{kind} is Terrain, so it cannot be a state of a Unit too", "rename this, or delete it"
            if len(others) < len(mistakes):
                mistakes = [*others, Diagnostic(_CLASH, message, place, hint, text, (0, len(text)))]
    return mistakes


def _with_rules_apart(mistakes: Sequence[Diagnostic], book: WrittenBook, trials: Trials) -> Sequence[Diagnostic]:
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


def _remaining(trials: Trials, mistake: Diagnostic, lines: Sequence[str], mended: bool) -> Diagnostic | None:
    """What is still wrong with its line, given the mended declarations, and any `mended` line above it."""
    if not (trials.assumed or mended) or trials.spent or mistake.source not in lines or mistake.code not in _MAY_FOLLOW:
        return mistake
    own = (each for each in trials.of(lines).mistakes if each.place.line == lines.index(mistake.source))
    return next((replace(each, place=mistake.place) for each in own), None)


def _lacks(mistake: Diagnostic, declared: set[str]) -> bool:
    """Whether the name that it does not know is among the words of a declaration that does not read."""
    name = _words(mistake.source[slice(*mistake.span)]) if mistake.span else set()
    return mistake.code in ("unknown-term", "unknown-rule") and bool(name - _SMALL) and name - _SMALL <= declared


def _words(text: str) -> set[str]:
    return {each.removesuffix("s") for each in re.findall(r"[\w-]+", text.casefold())}
