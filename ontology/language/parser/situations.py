"""Reading a situation: facts about individuals, then events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from rulewright.ontology import limits
from rulewright.ontology.errors import Diagnostic, InputError, Place, raise_all, refuse
from rulewright.ontology.language import individuals
from rulewright.ontology.language.parser.lexer import Line, Token, starts
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
from rulewright.ontology.language.parser.primitives import Mention, Reading
from rulewright.ontology.language.parser.statements import Conclusions, Grammar
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Fact, Situation, Step
from rulewright.ontology.model.traversal import free_things, substitute, walk


@dataclass
class _Said:
    """One line. Its things are still keys of `mentions`, until `names` gives the individual of each."""

    line: Line
    nodes: tuple[s.Statement | s.Happens, ...]
    mentions: dict[str, Mention]
    names: dict[str, str]
    later: bool = False
    retract: bool = False


def read_situation(lexicon: Lexicon, lines: Sequence[tuple[Place, str]]) -> Situation:
    mistakes: list[Diagnostic] = []
    said: list[_Said] = []
    if len(lines) > limits.FACTS:
        raise refuse("too-many-facts", f"a situation has at most {limits.FACTS:,} lines", lines[limits.FACTS][0])
    after_event = False
    for place, text in lines:
        line = Line.of(text, place)
        try:
            tokens = line.tokens()
            later = starts(tokens, "then")
            after_event |= later
            said += [_read_line(lexicon, line, tokens[later:], later, after_event)] if tokens else []
        except InputError as error:
            mistakes += error.diagnostics
    cast_list = _Cast(lexicon, said, mistakes)
    raise_all(mistakes)
    steps = [
        Step(substitute(node, each.names), each.retract, each.line.place)
        for each in said
        if each.later
        for node in each.nodes
    ]
    if len(steps) > limits.EVENTS:
        raise refuse("too-many-events", f"a situation has at most {limits.EVENTS:,} events", steps[limits.EVENTS].place)
    if len(cast_list.order) > limits.INDIVIDUALS:
        raise refuse(
            "too-many-individuals",
            f"a situation has at most {limits.INDIVIDUALS:,} individuals",
            Place(lines[0][0].file),
        )
    facts = [
        Fact(cast(s.Statement, substitute(node, each.names)), each.line.place)
        for each in said
        if not each.later
        for node in each.nodes
    ]
    facts = list(dict.fromkeys([*cast_list.kinds, *facts]))
    typed = {fact.statement.thing for fact in facts if isinstance(fact.statement, s.Is) and fact.statement.positive}
    warnings = individuals.doubts_about(cast_list.named, lexicon, typed)
    named = set(cast_list.named)
    unnamed = tuple(name for name in cast_list.order if name not in named)
    unique = {mention.kinds[0] for each in said for mention in each.mentions.values() if mention.how == "back"}
    return Situation(
        tuple(cast_list.order), tuple(facts), tuple(steps), tuple(warnings), unnamed, tuple(sorted(unique))
    )


def _read_line(lexicon: Lexicon, line: Line, tokens: Sequence[Token], later: bool, after_event: bool) -> _Said:
    grammar = Grammar(lexicon, line, tokens, individuals=Names())
    facts = [Reading[Conclusions](*each) for each in grammar.statements(0)] if not later else []
    steps = list(grammar.effect(0)) if later or not grammar.whole(facts) else []
    if not later and grammar.whole(steps):
        raise line.error("event-without-then", "this is an event, or a change", hint='start the line with "then"')
    if later and not grammar.whole(steps):
        failure = grammar.failure("event")
        if grammar.whole(grammar.statements(0)):
            raise line.error(
                "fact-as-event",
                "this is a fact, not an event",
                hint='write "then now …" for a fact that holds from here on',
            )
        if failure.diagnostics[0].code != "unreadable":
            raise failure
        raise InputError(
            replace(failure.diagnostics[0], code="unknown-event", message=f'unknown event "{line.words(tokens)}"')
        )
    nodes = tuple(_plain(line, node) for node in grammar.choose(steps if later else facts, "statement"))
    if after_event and not later:
        hint = 'move it above the first event, or write "then now …" if it holds only from here on'
        raise line.error("fact-after-event", f'a plain fact cannot follow an event: "{line.words(tokens)}"', hint=hint)
    negative = isinstance(nodes[0], s.Is | s.Related) and not nodes[0].positive
    retract = later and negative and not starts(tokens, "now")
    if retract:
        nodes = tuple(replace(cast(s.Is, node), positive=True) for node in nodes)
    return _Said(line, nodes, {key: grammar.mentions[key] for key in sorted(free_things(nodes))}, {}, later, retract)


def _plain(line: Line, node: object) -> s.Statement | s.Happens:
    """A fact says one definite thing, and gives a number as a number."""
    definite = isinstance(node, s.Statement | s.Happens)
    if isinstance(node, s.Compare):
        definite = node.operator == "=" and isinstance(node.left, s.NumberOf)
    values = (
        [node.right] if isinstance(node, s.Compare) else [getattr(node, "worth", None), *getattr(node, "arguments", ())]
    )
    if not definite or any(not isinstance(value, str | s.Constant | s.Level | None) for value in values):
        if any(
            isinstance(each, s.Arithmetic) and each.operator == "/" and each.operands[1] == s.Constant(Fraction(0))
            for each in walk(node)
        ):
            raise line.error("division-by-zero", "this divides by zero")
        raise line.error(
            "vague-fact", "a fact has to be definite", hint='give one kind, or a plain number: "the … of X is 4"'
        )
    return cast(s.Statement | s.Happens, node)


class _Cast:
    """Gives every mention its individual. `kinds` are the facts that mentions state in passing."""

    def __init__(self, lexicon: Lexicon, said: list[_Said], mistakes: list[Diagnostic]) -> None:
        self.lexicon, self.said = lexicon, said
        self.kinds: list[Fact] = []
        self._names = Names()
        self._unnamed: dict[str, int] = {}
        for each, key, mention in self._mentions("name"):
            written = individuals.bare(each.line, mention.tokens)
            each.names[key] = self._names.add(written, individuals.spelling(lexicon, each.line, mention.tokens))
            if kind := lexicon.kinds.get(written):
                self.kinds.append(Fact(s.Is(each.names[key], kind), each.line.place))
        self.named = list(self._names.declared.values())
        for each, key, mention in self._mentions("new"):
            each.names[key] = self._new(each, mention)
        for each, key, mention in self._mentions("back"):
            try:
                each.names[key] = self._only(each, mention)
            except InputError as error:
                mistakes += error.diagnostics
        for each in said:
            for node in each.nodes:
                if isinstance(node, s.Gets) and node.positive and node.modifier not in lexicon.vocabulary.modifiers:
                    mistakes += each.line.error(
                        "vague-fact", f"{node.modifier} is a family", hint="name one of its modifiers"
                    ).diagnostics
        self._shorten()
        self.order = list(dict.fromkeys(each.names[key] for each in said for key in each.mentions if key in each.names))

    def _mentions(self, how: str) -> Iterator[tuple[_Said, str, Mention]]:
        return (
            (each, key, mention) for each in self.said for key, mention in each.mentions.items() if mention.how == how
        )

    def _new(self, said: _Said, mention: Mention) -> str:
        kind = mention.kinds[-1]
        self._unnamed[kind] = self._unnamed.get(kind, 0) + 1
        name = f"unnamed {kind} {self._unnamed[kind]}"
        name = self._names.add(name)
        self.kinds += [Fact(s.Is(name, each), said.line.place) for each in mention.kinds]
        return name

    def _of_kind(self, kind: str) -> list[str]:
        vocabulary = self.lexicon.vocabulary
        known = [fact.statement for fact in self.kinds if isinstance(fact.statement, s.Is)]
        for each in self.said:
            implied = [fact for node in each.nodes for fact in individuals.kinds_implied(vocabulary, node)]
            known += [s.Is(each.names[fact.thing], fact.kind) for fact in implied if fact.thing in each.names]
        return list(dict.fromkeys(fact.thing for fact in known if kind in vocabulary.ancestors[fact.kind]))

    def _only(self, said: _Said, mention: Mention) -> str:
        """`the Woods`: the only one or, if there is none, a new one."""
        found = self._of_kind(mention.kinds[0])
        if len(found) > 1:
            message = f'"{said.line.words(mention.tokens)}" could be {" or ".join(found[:4])}'
            raise said.line.error("which-individual", message, mention.tokens, "give it a name")
        return found[0] if found else self._new(said, mention)

    def _shorten(self) -> None:
        """An unnamed individual that is the only one of its kind goes by `the KIND`."""
        short = {
            f"unnamed {kind} 1": f"the {kind}"
            for kind, count in self._unnamed.items()
            if count == 1 and len(self._of_kind(kind)) == 1 and f"unnamed {kind} 1" not in self.named
        }
        if short:
            self.kinds = [Fact(substitute(fact.statement, short), fact.place) for fact in self.kinds]
            for each in self.said:
                each.names = {key: short.get(name, name) for key, name in each.names.items()}
