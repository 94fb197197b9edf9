"""The ways to mend a line, which are tried in turn, from those that change it least."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulewright.ontology.errors import Diagnostic, Edit, InputError
from rulewright.ontology.language.english import listed, with_article
from rulewright.ontology.language.parser.binding.antecedents import OTHER_THAN_WHAT
from rulewright.ontology.language.parser.fixes.across_rules.exemptions import among_rules
from rulewright.ontology.language.parser.fixes.across_rules.losses import with_its_causes
from rulewright.ontology.language.parser.fixes.across_rules.references import with_references_mended
from rulewright.ontology.language.parser.fixes.fidelity import (
    betrays,
    drops_a_cause,
    is_absurd,
    is_no_term,
    loses_its_event,
    makes_a_purpose_of_a_kind,
    makes_it_last,
)
from rulewright.ontology.language.parser.fixes.guesses.absent_things import with_its_things
from rulewright.ontology.language.parser.fixes.guesses.assumptions import with_an_assumption
from rulewright.ontology.language.parser.fixes.guesses.book_words import reworded
from rulewright.ontology.language.parser.fixes.guesses.counts import less_its_subject
from rulewright.ontology.language.parser.fixes.guesses.heads import with_its_head
from rulewright.ontology.language.parser.fixes.guesses.past_events import with_a_memory
from rulewright.ontology.language.parser.fixes.guesses.pronouns import (
    antecedents,
    with_both_labelled,
    with_each_label,
    with_thing_named,
)
from rulewright.ontology.language.parser.fixes.guesses.recasting import one_by_one
from rulewright.ontology.language.parser.fixes.guesses.search import guessed, only_needed
from rulewright.ontology.language.parser.fixes.guesses.term_search import likely_terms
from rulewright.ontology.language.parser.fixes.hints import with_edits, with_fix
from rulewright.ontology.language.parser.fixes.one_line import joined, spread
from rulewright.ontology.language.parser.fixes.restating.first_aid import with_first_aid
from rulewright.ontology.language.parser.fixes.restating.outline import EFFECT
from rulewright.ontology.language.parser.fixes.restating.part_by_part import restated
from rulewright.ontology.language.parser.fixes.stray_lines import STRAY, in_order, with_keywords
from rulewright.ontology.language.parser.fixes.trials import Case, Trials
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.loose.descriptions import EITHER_THING
from rulewright.ontology.language.parser.loose.effects import WHICH_WAY
from rulewright.ontology.language.parser.rules.inline_modifiers import IN_THE_PURPOSE
from rulewright.ontology.language.parser.rules.part_reader import WHOLE_OR_LAST

_Way = Callable[[Trials], Diagnostic | None]

# The trials for each way to mend a line, and how many mistakes in a row one line may be mended of.
FEW, _MANY, IN_A_ROW = 25, 80, 3
_MOMENT = re.compile(r"(\s*rule [^:]+:)(.*?),? [Aa]t the (end|start) of (turn|round) (\d+)(.*)")
_WORDING = (
    "shared-description",
    "unknown-term",
    "unreadable",
    "unknown-thing",
    "which-thing",
    "effect-without-event",
    "no-conclusion",
    "not-an-effect",
    "no-rule",
    "no-such-thing",
    "no-tie",
    "vague-conclusion",
    "wrong-kind",
)


class Mending:
    """One mistake. Its fix is `rebuilt` if that was made from the parts of rules, and not from its words."""

    def __init__(
        self, trials: Trials, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str], depth: int
    ) -> None:
        self._trials, self._book, self._depth, self._guess = trials, book, depth, mistake.corrected
        at = lines.index(mistake.source)
        others = frozenset(each.place.line for each in trials.of(lines).mistakes) - {at}
        self.case, self.rebuilt = Case(replace(mistake, corrected=""), lines, at, others), False

    def fix(self) -> Diagnostic | None:
        mistake = self.case.mistake
        if mistake.message == OTHER_THAN_WHAT:  # Only the other rules can tell.
            return self._among_rules(self._trials)
        if mistake.code == "unknown-rule":  # The nearest spelling may be any rule at all.
            return self._laid_out_anew(self._trials.at_most(FEW)) or self._by_reference(self._trials.at_most(FEW))
        if mistake.code == STRAY:
            return self._laid_out_anew(self._trials.at_most(_MANY))
        ways: list[_Way] = [
            self._laid_out_anew,
            self._by_reference,
            self._with_a_subject,
            self._among_rules,
            partial(self._in_one_line, whole=False),
            self._without_itself,
            self._by_naming,
            self._by_one_of_its_labels,
            self._for_all_or_the_last,
            self._by_remembering,
            self._at_a_change,
            self._in_the_books_words,
            self._by_declaring,
            self._at_its_moment,
            partial(guessed, case=self.case, first=self._guess),
            self._on_an_assumption,
            self._in_steps,
        ]
        for way in ways:
            if found := self._faithful(way(self._trials.at_most(FEW))):
                return found
        wording = mistake.code in _WORDING or mistake.message in (IN_THE_PURPOSE, EITHER_THING)
        if wording or re.search(" until |, or ", mistake.source):
            ways = [partial(self._in_parts, bold=False), self._as_two_rules, partial(self._in_parts, bold=True)]
            for way in (*ways, self._with_if_for_when, self._by_its_conclusion):
                if found := self._faithful(way(self._trials.at_most(_MANY))):
                    return found
        return self._in_one_line(self._trials.at_most(_MANY), whole=True)

    def _in_one_line(self, trials: Trials, *, whole: bool) -> Diagnostic | None:
        """Many a fix has to see or change all of a rule. Unless `whole`, only those among rules are looked for."""
        mistake, lines, at, others = self.case
        if not lines[1:] or others or self._depth < IN_A_ROW:
            return None
        text = joined(lines)
        for first in [each for each in trials.of([text]).mistakes if each.source == text][:1]:
            mending = Mending(trials, self._book, replace(first, place=mistake.place), [text], self._depth)
            if not (found := mending.fix() if whole else mending._among_rules(trials)):
                return None
            mended = spread(lines, at, found.corrected) if found.corrected else lines
            if trials.of(mended, found.declarations).mistakes:
                return None
            return self._rewritten(mended, found)
        return None

    def _laid_out_anew(self, trials: Trials) -> Diagnostic | None:
        """With its head, its keywords and the order of its lines put right. One other mistake is then mended too."""
        mistake, lines, at, _ = self.case
        if self._depth < IN_A_ROW:
            return None
        layouts = [
            *((each, "") for each in with_its_head(lines)),
            *((each, "") for each in with_keywords(lines)),
            *(in_order(lines, at, self._book.prose_at(mistake.place)) if mistake.code == "misplaced-line" else ()),
            *with_its_things(self._trials.lexicon, self._book, mistake, lines),
        ]
        for mended, note in layouts:
            tried = trials.of(mended)
            if not tried.mistakes and not is_absurd(tried.lexicon, tried.rules):
                return self._rewritten(mended, replace(mistake, hint=note))
        for mended, note in (
            layouts[:1] if mistake.code == STRAY or (layouts and layouts[0][0][at] != lines[at]) else ()
        ):
            left = trials.of(mended).mistakes
            if (
                left
                and all(each.source in lines[1:] and each.code in _WORDING for each in left)
                and mistake.source not in mended
            ):
                return self._rewritten(mended, replace(mistake, hint=note))  # They are mistakes of their own.
            if not left or left[0].source not in mended:
                continue
            further = Mending(trials, self._book, replace(left[0], place=mistake.place), mended, 2).fix()
            if further:
                mended[mended.index(further.source)] = further.corrected or further.source
                further = replace(further, hint=f"{further.hint}; {note}")
                return None if trials.of(mended, further.declarations).mistakes else self._rewritten(mended, further)
        return None

    def _rewritten(self, mended: Sequence[str], found: Diagnostic) -> Diagnostic | None:
        """The fix that makes these the rule's lines, with all else that a fix of them has `found`."""
        mistake, lines, at, _ = self.case
        places = [each.place for each in self._book.lines_at(mistake.place)]
        if len(places) != len(lines):
            return None
        self.rebuilt = True
        if not mended[at]:  # A fix leaves its own line in place, so a neighbour moves to it.
            above = [at - 1] * (at > 0 and mended[at - 1] != lines[at - 1])
            later = next(n for n in (*above, *range(at, len(lines)), *range(at, -1, -1)) if mended[n])
            mended = [mended[later] if n == at else "" if n == later else each for n, each in enumerate(mended)]
        changed = (n for n in range(len(lines)) if n != at and mended[n] != lines[n])
        edits = (*(Edit(places[n], self._book.text[places[n]], mended[n]) for n in changed), *found.elsewhere)
        return with_edits(with_fix(mistake, mended[at], found.declarations, *_notes_of(found)), self._book, *edits)

    def _faithful(self, found: Diagnostic | None) -> Diagnostic | None:
        """What no fix may do, whichever way it was found."""
        if not found:
            return None
        lexicon, fix = self._trials.lexicon, "\n".join((found.corrected, *found.declarations))
        hollow = any(is_no_term(lexicon, each) for each in found.declarations)
        rule, mended = (" ".join(self.case.with_line(each)) for each in (found.source, found.corrected or found.source))
        hollow |= "when " not in mended and bool(re.search(rf"\bwhen .*\bthen .*{EFFECT}", rule))
        return (
            None
            if hollow or makes_a_purpose_of_a_kind(lexicon, found.source, fix) or makes_it_last(rule, mended)
            else found
        )

    def _for_all_or_the_last(self, trials: Trials) -> Diagnostic | None:
        """A condition after several conclusions is for them all after a comma, and for the last after `, and`."""
        mistake = self.case.mistake
        if mistake.message != WHOLE_OR_LAST or not mistake.span:
            return None
        last = f"{mistake.source[: mistake.span[0]]},{mistake.source[mistake.span[0] :]}"
        readings = [each for each in (self._guess, last) if not self.case.left_in(trials.of(self.case.with_line(each)))]
        if not readings:
            return None
        found = _with_readings(with_fix(mistake, readings[0]), readings)
        notes = {self._guess: "for them all", last: "for the last alone"}
        return replace(found, hint="; or ".join(f'{notes[each]}, write "{each.strip()}"' for each in readings))

    def _by_reference(self, trials: Trials) -> Diagnostic | None:
        mistake, lines, _, _ = self.case
        places = [each.place for each in self._book.lines_at(mistake.place)]
        for repair in with_references_mended(trials.lexicon, self._book, mistake, lines, trials.rules_of):
            edits = {each.place: each.corrected for each in repair.elsewhere}
            mended = [edits.get(at, each) for at, each in zip(places, self.case.with_line(repair.line), strict=False)]
            left = self.case.left_in(trials.of(mended))
            found = None if left else with_fix(mistake, repair.line, (), repair.note)
            if left and not edits and left[0].source == repair.line:
                found = self._further(trials, repair.line)
            if found:
                self.rebuilt = True
                hint = f"did you mean {repair.near}?" if repair.near and not left else found.hint
                return with_edits(replace(found, hint=hint), self._book, *repair.elsewhere)
        return None

    def _among_rules(self, trials: Trials) -> Diagnostic | None:
        mistake, lines, _, _ = self.case
        for repair in among_rules(trials.lexicon, self._book, mistake, lines, trials.rules_of):
            if not trials.of(self.case.with_line(repair.line), repair.declarations).mistakes:
                self.rebuilt = True
                return with_fix(mistake, repair.line, repair.declarations, repair.note)
            if mistake.message == WHICH_WAY and (further := self._further(trials, repair.line)):
                return replace(further, hint=f"{further.hint}; {repair.note}")
        return None

    def _without_itself(self, trials: Trials) -> Diagnostic | None:
        repair = less_its_subject(self.case, trials)
        return self._settled(trials, repair.line) if repair else None

    def _in_the_books_words(self, trials: Trials) -> Diagnostic | None:
        mistake, lines, _, _ = self.case
        wanting = mistake.code in ("unknown-term", "unreadable", "bad-dice") and not trials.as_spelt
        for repair in reworded(trials.lexicon, self._book, mistake, lines) if wanting else ():
            tried = trials.of(self.case.with_line(repair.line))
            if not self.case.left_in(tried) and not is_absurd(tried.lexicon, tried.rules):
                self.rebuilt = True
                return with_fix(mistake, repair.line, (), repair.note)
            unclear = [each.code for each in self.case.left_in(tried)] == ["which-thing"] and not repair.note
            if unclear and (further := self._further(trials, repair.line)):
                self.rebuilt = True
                return further
        return None

    def _at_a_change(self, trials: Trials) -> Diagnostic | None:
        repair = with_its_causes(trials, self._book, self.case.mistake)
        if not repair or not (found := self._settled(trials, repair.line, repair.declarations)):
            return None
        self.rebuilt = True
        return with_edits(replace(found, hint=f"{found.hint}; {repair.note}"), self._book, *repair.elsewhere)

    def _by_remembering(self, trials: Trials) -> Diagnostic | None:
        mistake = self.case.mistake
        repair = mistake.code in _WORDING and with_a_memory(trials.lexicon, mistake.source, self._book.text.values())
        found = self._settled(trials, repair.line, repair.declarations) if repair else None
        return replace(found, hint=f"{found.hint}; {repair.note}") if found and repair and repair.note else found

    def _with_if_for_when(self, trials: Trials) -> Diagnostic | None:
        """`an Army wins when the day is 10` has no event, and nothing that only an event can do."""
        mistake, lines, _, _ = self.case
        rule = " ".join(lines)
        if "this event" not in mistake.message or re.search(rf"{EFFECT}|\b(?:now|takes?|suffers?)\b", rule):
            return None
        line = re.sub(r"(?<=[a-z\d] )when(?= (?:\S+ ){1,5}(?:is|are|has|have) )", "if", mistake.source)
        return self._settled(trials, line) if line != mistake.source else None

    def _by_its_conclusion(self, trials: Trials) -> Diagnostic | None:
        """Mend what comes before a last `if` as a rule of its own, and put the conditions back as they were."""
        mistake, lines, _, _ = self.case
        found = re.fullmatch(r"(\s*rule [^:]+: (?:(?!\b(?:if|when|only)\b).)+?)( if .+)", mistake.source)
        alone = self._further(trials, found[1]) if found and not lines[1:] else None
        if not found or not alone or re.search(r"\b(?:if|when|unless)\b", alone.corrected):
            return None
        if any(each.startswith("rule ") for each in alone.declarations):  # They would lack the conditions.
            return None
        whole = self._settled(trials, (alone.corrected or found[1]) + found[2], alone.declarations)
        return whole and replace(whole, hint="; ".join((whole.hint, *_notes_of(alone))))

    def _settled(self, trials: Trials, line: str, additions: Sequence[str] = ()) -> Diagnostic | None:
        """The fix that gives this line, with whatever else that needs."""
        tried = trials.of(self.case.with_line(line), additions)
        if self.case.left_in(tried):
            return self._further(trials, line, additions)
        return None if is_absurd(tried.lexicon, tried.rules) else with_fix(self.case.mistake, line, additions)

    def _by_declaring(self, trials: Trials) -> Diagnostic | None:
        mistake, lines, _, _ = self.case
        if mistake.code not in ("unknown-term", "unreadable") or not self._book.is_in_a_rule(mistake.place):
            return None
        for terms in likely_terms(trials.lexicon, self._book, mistake.source, lines):
            tried = None if trials.spent else trials.of(lines, terms)
            sound = tried and not self.case.left_in(tried) and not is_absurd(tried.lexicon, tried.rules)
            if tried and sound and not loses_its_event(" ".join(lines), tried.rules):
                needed = only_needed(trials, self.case, mistake.source, terms)
                hint = "declare it: " + listed([f'"{each}"' for each in needed])
                return replace(mistake, hint=hint, declarations=needed)
        return None

    def _at_its_moment(self, trials: Trials) -> Diagnostic | None:
        """`at the end of turn 6`, wherever it stands, is an event and a condition that the rule opens with."""
        mistake, lines, _, _ = self.case
        found = _MOMENT.fullmatch(mistake.source) if len(lines) == 1 and mistake.code in _WORDING else None
        if not found or re.search(r"(?i)\bwhen", mistake.source):
            return None
        head, before, edge, period, count, after = found.groups()
        event = f"the {period} {'ends' if edge == 'end' else 'starts'}"
        line = f"{head} when {event} and the {period} is {count}, {f'{before}{after}'.strip(', ')}"
        if self.case.left_in(trials.of([line])):
            return self._further(trials, line)
        return with_fix(mistake, line)

    def _by_naming(self, trials: Trials) -> Diagnostic | None:
        mistake = self.case.mistake
        readings = list(self._readings(trials, mistake)) if mistake.code == "which-thing" else []
        start, end = mistake.span or (0, 0)
        if mistake.code == "which-thing" and mistake.source[start:end] == "they":
            both = f"{mistake.source[:start]}both{mistake.source[end:]}"
            readings[:0] = [both] * (not self.case.left_in(trials.of(self.case.with_line(both))))
        return _with_readings(with_fix(mistake, readings[0]), readings) if readings else self._by_labelling(trials)

    def _by_one_of_its_labels(self, trials: Trials) -> Diagnostic | None:
        mistake, lines, _, _ = self.case
        named = with_each_label(trials.lexicon, mistake.source, lines) if mistake.code in _WORDING else ()
        readings = [each for each in named if not self.case.left_in(trials.of(self.case.with_line(each)))]
        return _with_readings(with_fix(mistake, readings[0]), readings) if readings else None

    def _by_labelling(self, trials: Trials) -> Diagnostic | None:
        """Two things that an earlier line brought in alike get labels there."""
        mistake, lines, at, _ = self.case
        labelled = (
            with_both_labelled(trials.lexicon, mistake, lines, at)
            if mistake.code == "which-thing" and self._depth > 1
            else None
        )
        if not labelled or not (
            left := [each for each in trials.of(labelled).mistakes if each.source == mistake.source]
        ):
            return None
        found = Mending(trials, self._book, replace(left[0], place=mistake.place), labelled, 1)._by_naming(trials)
        whole = found and self._rewritten([*labelled[:at], found.corrected, *labelled[at + 1 :]], found)
        return whole and found and _with_readings(whole, found.readings)

    def _readings(self, trials: Trials, mistake: Diagnostic, likeliest: str = "") -> Iterator[str]:
        """The whole line for each thing that `it` or `within` might mean."""
        for line, name in sorted(self._named(mistake), key=lambda each: each[1] != likeliest):
            if trials.spent:
                return
            tried = trials.of(self.case.with_line(line))
            # A mistake further down may have been hidden by this one.
            if not (left := [each for each in self.case.left_in(tried) if each.place.line <= self.case.at]):
                yield from [line] * (not is_absurd(tried.lexicon, tried.rules))
            elif left[0].code == "which-thing" and left[0].source == line:
                # A further doubt is likeliest to be of the same thing.
                yield from filter(None, [next(self._readings(trials, left[0], name), None)])

    def _named(self, mistake: Diagnostic) -> Iterator[tuple[str, str]]:
        start, end = mistake.span or (0, 0)
        for text, name in antecedents(self._trials.lexicon, mistake, self.case.with_line(mistake.source), self.case.at):
            shift = len(text) - len(mistake.source)
            if line := with_thing_named(text, start + shift, end + shift, name):
                yield line, name

    def _on_an_assumption(self, trials: Trials) -> Diagnostic | None:
        """Where the plain wording still has an `it` to settle, or is only a step to one that reads."""
        mistake, lines, _, _ = self.case
        for repair in (
            with_an_assumption(trials.lexicon, mistake.source, " ".join(lines)) if mistake.code in _WORDING else ()
        ):
            left = self.case.left_in(trials.of(self.case.with_line(repair.line)))
            partway = left and not repair.declarations and (left[0].code == "which-thing" or not repair.note)
            if partway and (further := self._further(trials, repair.line)):
                return replace(further, hint="; ".join(filter(None, (further.hint, repair.note))))
        return None

    def _with_a_subject(self, trials: Trials) -> Diagnostic | None:
        """`event: Dynamite explodes` has no place for a thing, so no rule can say which."""
        mistake, lines, _, _ = self.case
        for event in trials.lexicon.vocabulary.of_sort("event") if mistake.code == "unknown-thing" else ():
            said, words = with_article(event.pattern), rf"(\bwhen |event: *){re.escape(event.pattern)}\b"
            if (
                not event.kinds
                and trials.lexicon.kinds.get(event.pattern.split()[0])
                and re.search(words, " ".join(lines))
            ):
                if trials.of([re.sub(words, rf"\1{said}", each) for each in lines], [f"event: {said}"]).mistakes:
                    continue
                self.rebuilt, texts = True, self._book.text.items()
                edits = [
                    Edit(at, text, re.sub(words, rf"\1{said}", text)) for at, text in texts if re.search(words, text)
                ]
                own = next((each for each in edits if each.place == mistake.place), None)
                found = with_fix(
                    mistake, own.corrected if own else mistake.source, (), f'"{event.pattern}" is about no one thing'
                )
                return with_edits(found, self._book, *(each for each in edits if each is not own)) if own else None
        return None

    def _in_steps(self, trials: Trials) -> Diagnostic | None:
        """Where it is plain how to settle a doubt, but the line has more wrong with it."""
        mistake = self.case.mistake
        start, line = (mistake.span or (0, 0))[0], self._guess
        if "would leave out" in mistake.message:
            line = mistake.source[:start] + re.sub(r"^\w+", r"\g<0> other", mistake.source[start:])
        elif mistake.code == "which-thing" and not line:
            line = next((each for each, _ in self._named(mistake)), "")
        found = self._further(trials, line) if line else None
        return found and replace(found, hint=f"{mistake.hint}; here, {found.hint}")

    def _further(self, trials: Trials, line: str, additions: Sequence[str] = ()) -> Diagnostic | None:
        """The fix of a line that one step has left with some other mistake."""
        lines, mistake = self.case.with_line(line), self.case.mistake
        left = [each for each in trials.of(lines, additions).mistakes if each.source == line]
        wider = self._trials.assuming(additions) if left and self._depth > 1 else None
        found = (
            wider and Mending(wider, self._book, replace(left[0], place=mistake.place), lines, self._depth - 1).fix()
        )
        if not found:
            return None
        mended = with_fix(mistake, found.corrected or line, (*additions, *found.declarations), *_notes_of(found))
        return _with_readings(mended, found.readings)

    def _as_two_rules(self, trials: Trials) -> Diagnostic | None:
        for repair in one_by_one(self.case.mistake.source, self.case.lines):
            tried = None if trials.spent else trials.of(self.case.with_line(repair.line), repair.declarations)
            if tried and not tried.mistakes and not is_absurd(tried.lexicon, tried.rules):
                return with_fix(self.case.mistake, repair.line, repair.declarations, repair.note)
        return None

    def _in_parts(self, trials: Trials, *, bold: bool) -> Diagnostic | None:
        mistake, lines, at, others = self.case

        def reads(rule: Sequence[str], additions: Sequence[str]) -> bool:
            if trials.spent:
                return False
            mistakes, lexicon, rules, _ = trials.of(rule, additions)
            # The lines after this one are the rule's own only when the whole rule is tried.
            known = {n for n in others if n < len(rule) and rule[n] == lines[n]}
            sound = all(each.place.line in known or _is_only_unclear(each, at) for each in mistakes)
            return sound and not is_absurd(lexicon, rules)

        try:
            text, declared = with_first_aid(trials.lexicon, Line(mistake.source, mistake.place), lines)
        except InputError:
            return None
        wider = trials.of(declared).lexicon if declared else trials.lexicon
        found = restated(wider, self.case.with_line(text), at, declared, reads, bold)
        if not found or (found.line.split() == mistake.source.split() and not found.additions):
            return None
        if betrays(trials.lexicon, mistake.source, found.line, found.additions):
            return None
        if drops_a_cause(mistake.source, "\n".join((found.line, *found.additions)), self._book.rules.values()):
            return None
        if self.case.left_in(trials.of(self.case.with_line(found.line), found.additions)):
            further = self._further(trials, found.line, found.additions)
            return further and replace(further, hint="; ".join((further.hint, *found.notes)))
        if mistake.code != "not-an-effect" and (span := _span_of(found.culprit, mistake.source)):
            words = mistake.source[slice(*span)]
            mistake = replace(mistake, code="unreadable", message=f'cannot read "{words}" here', span=span)
        return with_fix(mistake, found.line, only_needed(trials, self.case, found.line, found.additions), *found.notes)


def _notes_of(fix: Diagnostic) -> list[str]:
    """What its hint says besides the lines to write."""
    told = r'(?:here, |or )?(?:write |add |declare it|did you)|or "|"[^"]*"$'
    return [each for each in fix.hint.split("; ") if not re.match(told, each)]


def _with_readings(mistake: Diagnostic, readings: Sequence[str]) -> Diagnostic:
    others = [f'"{each.strip()}"' for each in readings[1:]]
    return replace(mistake, hint="; or ".join((mistake.hint, *others)), readings=tuple(readings)) if others else mistake


def _span_of(words: str, line: str) -> tuple[int, int] | None:
    """Where the words stand in the line, less any verb that was supplied or respelt."""
    for each in (words, words.partition(" ")[2]):
        if each and (found := re.search(rf"(?<![\w-]){re.escape(each)}(?![\w-])(?!.*:)", line)):
            return found.span()
    return None


def _is_only_unclear(mistake: Diagnostic, at: int) -> bool:
    """Whether a line reads, and only wants one of its things named, or its conclusions set apart."""
    doubts = "leave out|more than one|whose side|limit the other"
    return mistake.place.line == at and bool(re.search(doubts, mistake.message))
