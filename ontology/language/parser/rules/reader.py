"""Reading rules, and the other lines that hold statements about things: `impossible` and `doubtful whether`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from rulewright.ontology.errors import Diagnostic, InputError, did_you_mean, raise_all
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.binding.once_only import once_only
from rulewright.ontology.language.parser.binding.scopes import narrowed
from rulewright.ontology.language.parser.grammar.primitives import Mention
from rulewright.ontology.language.parser.lexer import Line, find, split
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
from rulewright.ontology.language.parser.loose.idioms import in_plain_words
from rulewright.ontology.language.parser.rules.drafts import Part, RuleDraft
from rulewright.ontology.language.parser.rules.part_reader import PartReader
from rulewright.ontology.language.parser.rules.spans import with_spans
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import TERRAIN, Impossible, label
from rulewright.ontology.model.book import Priority, Rule
from rulewright.ontology.model.tokens import Token, keys


class RuleReader:
    """Reads the rules of a book, whose terms are in `lexicon` and whose rules are in `rule_names`.

    To override a rule, or to switch it off, is to do so to its further `cases` too.
    """

    def __init__(self, lexicon: Lexicon, rule_names: Names) -> None:
        self.lexicon, self.rule_names = lexicon, rule_names
        self.cases: dict[str, list[str]] = {}
        # A book repeats its conditions and conclusions. Each is parsed once, and then bound anew in every rule.
        self.parsed: dict[object, tuple[Any, dict[str, Mention]]] = {}
        # A rule that does not read is tried in many wordings, and most of its parts are the same in them all.
        self.unparsed: dict[object, tuple[Diagnostic, ...]] = {}

    def rule(self, draft: RuleDraft) -> Rule:
        reading = PartReader(self, draft.parts, draft=draft)
        if draft.otherwise is not None and not reading.mistakes:
            reading.turn_about(draft.line, draft.otherwise)
        overrides = self.overridden(draft, reading.mistakes)
        if not any(part.keyword in ("then", "first") for part in draft.parts):
            missing = draft.line.error(
                "no-conclusion", f"rule {draft.name} concludes nothing", hint='add a "then" line'
            )
            reading.mistakes += missing.diagnostics
        raise_all(reading.mistakes)
        reading.binder.check_others((reading.trigger, *reading.conditions), reading.conclusions)
        if draft.apiece:
            reading.roll_for_each_subject()
        conclusions, trigger = tuple(reading.conclusions), reading.trigger
        if draft.loose:
            _check_places(self.lexicon, draft, reading.scope())
        lines = [part.line for part in (*draft.times, *draft.parts)]
        scope = with_spans(narrowed(reading.scope(), (conclusions, trigger)), lines)
        if draft.loose:
            scope = reading.binder.with_anyone_counted(scope, (conclusions, trigger))
        if trigger and draft.loose:
            trailing = any(part.keyword == "first" for part in draft.parts)
            incidental = [each.name for each in scope.things if trailing or each.name in reading.binder.only_describing]
            scope = once_only(self.lexicon.vocabulary, scope, (trigger, *conclusions), incidental)
        whoever = reading.binder.open_places(scope, trigger, conclusions)
        if draft.loose or reading.binder.needs_labels or whoever:
            scope, conclusions, trigger = reading.binder.labelled((scope, conclusions, trigger), whoever)
        name = self.rule_names.get(draft.name) or draft.name
        rule = Rule(name, scope.things, scope.conditions, conclusions, trigger, overrides, draft.line.place)
        return _forbidding(rule, *draft.spent) if draft.spent else rule

    def overridden(self, draft: RuleDraft, mistakes: list[Diagnostic]) -> tuple[str, ...]:
        """The rules that its head names, with their further cases."""
        name, found = self.rule_names.get(draft.name) or draft.name, []
        for tokens in draft.overrides:
            try:
                found += self._listed(draft.line, tokens, "and")
            except InputError as error:
                mistakes += error.diagnostics
        further = (cases for one in found if name not in (cases := self.cases.get(one, ())))
        return (*found, *(each for cases in further for each in cases if each not in found))

    def priorities(self, line: Line, tokens: Sequence[Token], at: int) -> list[Priority]:
        winners = self._listed(line, tokens[:at], ",", "and")
        losers = [name for each in split(tokens[at + 1 :], ",") or [[]] for name in self._listed(line, each, "and")]
        return [
            Priority(one, other, line.place)
            for winner, loser in product(winners, losers)
            for one, other in product(self.in_full(winner), self.in_full(loser))
            if one != other or winner in losers
        ]

    def _listed(self, line: Line, tokens: Sequence[Token], *separators: str) -> list[str]:
        """One rule's name may have a separator in it."""
        listed = [tokens] if keys(tokens) in self.rule_names.declared else split(tokens, *separators)
        return [self.rule_name(line, each) for each in listed or [tokens]]

    def in_full(self, name: str) -> list[str]:
        return [name, *self.cases.get(name, ())]

    def impossible(self, line: Line, tokens: Sequence[Token]) -> Impossible:
        reading = PartReader(self, [Part("if", line, tokens)])
        for eliding in (False, True) if reading.mistakes and self.lexicon.informal else ():
            plain = Part("if", line, in_plain_words(self.lexicon, reading.labels, tokens))
            loosely = PartReader(self, [plain], draft=RuleDraft("", line, loose=True, eliding=eliding))
            if not loosely.mistakes:
                return Impossible(loosely.binder.labelled(with_spans(narrowed(loosely.scope()), [line])))
            if loosely.mistakes[0].code == "two-readings":
                break
        raise_all(reading.mistakes)
        return Impossible(with_spans(narrowed(reading.scope()), [line]))

    def doubted(self, line: Line, tokens: Sequence[Token]) -> Rule:
        """`STATEMENT if CONDITIONS`, as a rule with no name. The statement comes first, so it brings in the things."""
        cut = find(tokens, "if")
        parts = [Part("then", line, tokens[:cut]), *([Part("if", line, tokens[cut + 1 :])] if cut else [])]
        reading = PartReader(self, parts, ordered=False)
        raise_all(reading.mistakes)
        scope = narrowed(reading.scope(), tuple(reading.conclusions))
        return Rule("", scope.things, scope.conditions, tuple(reading.conclusions), place=line.place)

    def rule_name(self, line: Line, tokens: Sequence[Token]) -> str:
        name = self.rule_names.declared.get(keys(tokens))
        if name is None:
            written = line.words(tokens)
            hint = did_you_mean(written, self.rule_names.spellings, "no rule of the book has that name")
            raise line.error("unknown-rule", f'unknown rule "{written}"', tokens, hint)
        return name


def _check_places(lexicon: Lexicon, draft: RuleDraft, scope: s.Body) -> None:
    """`a Unit in a Truck` would never hold, where only Terrain can be what a thing is in."""
    vocabulary, units = (
        lexicon.vocabulary,
        {each.name: each for each in scope.things if lexicon.vocabulary.is_unit(each.kinds)},
    )
    for said in (each for each in scope.conditions if isinstance(each, s.Related) and each.object in units):
        if vocabulary.root(vocabulary.signatures["relation", said.relation].kinds[1]) == TERRAIN:
            kind = units[said.object].kinds[-1]
            line = next((each.line for each in draft.parts if kind in each.line.text), draft.line)
            message = f'"{label(said.relation)}" is said of Terrain, and {with_article(kind)} is a Unit'
            raise line.error("wrong-kind", message, hint="declare a relation between the two Units")


def _forbidding(rule: Rule, state: str, action: str) -> Rule:
    bans = [replace(each, mode="may not") for each in rule.conclusions if isinstance(each, s.Acts)]
    bans = [each for each in bans if each.action == action]
    doers = {each.things[0] for each in bans}
    things = (replace(each, kinds=(state, *each.kinds)) if each.name in doers else each for each in rule.things)
    return replace(rule, things=tuple(things), conclusions=tuple(bans))
