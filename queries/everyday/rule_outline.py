"""One conclusion of one rule, as a player could speak of it: its terms, what sets its case apart, and its prose."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, terms_of, walk
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.sentences import words_of
from rulewright.queries.everyday.sketch import sorts_of, term_of
from rulewright.queries.everyday.slot_filling import grants, kinds_tested, rules_granting
from rulewright.queries.everyday.symbols import label_symbols, symbols_of

# The sorts of sense that can name a mark.
MARKING = ("kind", "level", "game state")
_SENTENCE_END = re.compile(r"(?<=[.;!?])\s+(?=\D)|\n(?=[-*\n])")
_EXCEPTION = re.compile(r"(?i)\b(?:except|unless|but|other than|no|not|never|ignor\w+|cannot)\b.*?(?=,(?! or)|$)", re.S)


def present(rule: Rule) -> tuple[s.Condition, ...]:
    """Its conditions, less those that only make an exception."""
    return tuple(each for each in rule.conditions if not isinstance(each, s.Absent))


class RuleOutline:
    """A mark is a kind, a state or a level that the rule asks for. `event` and `number` are empty if it has none.

    With a `figure`, the clause's sentences about its other figures do not count.
    """

    def __init__(self, hearing: Hearing, rule: Rule, conclusion: s.Conclusion, figure: Fraction | None = None) -> None:
        self.hearing, self.rule, self.conclusion, self._figure = hearing, rule, conclusion, figure
        self.clause = hearing.rulebook.every_clause[hearing.rulebook.clause_of[rule.name]]
        self.event, self.owner = term_of(rule.trigger), free_things(conclusion)[:1]
        self.number = term_of(conclusion) if isinstance(conclusion, s.Compare | s.Adjust) else ""
        self._action = (self.event and hearing.vocabulary.signatures["event", self.event].does) or ""
        self._modifier = hearing.vocabulary.modifiers.get(term_of(conclusion))
        self.terms = self.terms_in((rule.things, rule.trigger, present(rule), rule.conclusions))
        self.terms.update(self._modifier.families if self._modifier else ())
        self.marks = self.marks_in((rule.things, present(rule)))

    def terms_in(self, nodes: object) -> set[str]:
        found = {name for node in walk(nodes) for _, name in terms_of(node, self.hearing.vocabulary)}
        return found | {node.name for node in walk(nodes) if isinstance(node, s.Level)}

    def marks_in(self, nodes: object) -> set[str]:
        return {mark for _, mark in self.marked(nodes)}

    def marked(self, nodes: object) -> Iterator[tuple[str, str]]:
        """Each mark, after the thing that has it."""
        for node in walk(nodes):
            if isinstance(node, s.Compare) and isinstance(node.right, s.Level) and free_things(node):
                yield free_things(node)[0], node.right.name
            elif isinstance(node, s.Variable | s.Is):
                thing, kinds = (node.thing, (node.kind,)) if isinstance(node, s.Is) else (node.name, node.kinds)
                yield from ((thing, each) for each in kinds if not self.hearing.is_general(s.Is("", each)))

    @cached_property
    def purposes(self) -> list[str]:
        if not isinstance(self.conclusion, s.Gets):
            return []
        own = self.conclusion.purpose
        return list(filter(None, self._modifier.purposes if self._modifier and not own else [own]))

    @property
    def is_incoming(self) -> bool:
        """Whether it is a modifier that troops have to what is done to them."""
        return any("incoming" in each for each in self.purposes)

    @cached_property
    def alike(self) -> list[Rule]:
        """The rules that give a modifier to the same purpose."""
        modifiers = self.hearing.vocabulary.modifiers
        named = (name for name, info in modifiers.items() if {*info.purposes} & {*self.purposes})
        return [rule for name in named for rule in rules_granting(self.hearing.linker, name)]

    @cached_property
    def tested_on_the_point(self) -> set[str]:
        """What this rule asks about, and any other that could change its figure."""
        hearing, outcome = self.hearing, term_of(self.conclusion)
        adjusted = hearing.linker.habits.adjusted.get(outcome)
        behind = hearing.linker.slice_of(adjusted) if adjusted else {outcome}
        others = [rule for term in behind for rule in hearing.linker.rules_on(term)]
        winners = (name for name in hearing.rulebook.overridden_by if self.rule.name in hearing.beaten_by(name))
        others += [hearing.rulebook.rules[name] for name in winners]
        bans = (each for each in hearing.linker.rules_on(self._action) if not any(map(grants, each.conclusions)))
        return self.terms_in((*others, *self.alike, self.rule.conditions)).union(*map(kinds_tested, bans))

    @cached_property
    def allowed(self) -> set[str]:
        """The marks of those who may do what its event does. It is empty if anybody may."""
        ways = [
            self.marks_in((each.things, present(each))) for each in rules_granting(self.hearing.linker, self._action)
        ]
        sorts = [each & sorts_of(self.hearing.vocabulary, a.UNIT) for each in ways]
        return set().union(*sorts) if all(sorts) else set()

    @cached_property
    def names(self) -> set[str]:
        """The symbols of its terms and purposes."""
        labels = [label for term in self.terms for label in self.hearing.labels(term)]
        return {symbol for label in (*labels, *map(label_symbols, self.purposes)) for word in label for symbol in word}

    @cached_property
    def heading(self) -> frozenset[str]:
        """The symbols of its clause's title and its own name."""
        return symbols_of(f"{self.clause.title} . {self.rule.name}")

    @cached_property
    def text(self) -> str:
        """The sentences that could be about this conclusion, each without its exceptions."""
        prose = "\n".join(line for line in self.clause.text.splitlines() if not line.startswith("|"))
        if self._figure is None:
            return prose
        found = [_EXCEPTION.sub("", each) or each for each in _SENTENCE_END.split(prose)]
        figures = [{word.plain.lstrip("+-") for word in words_of(each) if word.is_number} for each in found]
        own = str(abs(self._figure))
        is_stated = any(own in each for each in figures)
        pairs = zip(found, figures, strict=True)
        return " . ".join(sentence for sentence, each in pairs if own in each or not (each and is_stated))

    @cached_property
    def prose(self) -> frozenset[str]:
        return self.heading | symbols_of(self.text.replace("each", "each per"))
