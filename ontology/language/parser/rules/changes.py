"""A change in place of an event: `when a Unit becomes Shaken`, `when its strength reaches 0`.

Such a rule waits for an event of its own, such as `is newly shaken`. Two more rules set that off: one for each watched
thing of which the test now holds, and one that ends the watch. `watchers` has the rules that start it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.rules.drafts import RuleDraft, spoken
from rulewright.ontology.language.patterns import compiled
from rulewright.ontology.language.printer.statement_printer import quoted
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import Token, key_of, keys

CHECKED, WATCHED = "the table is checked for ", "Watched For "
_END = r"(?= (?:,|and|if|unless|or) |$)"
_VALUE = r"(?P<value>\d+|(?:twice |half )?its [a-z]+(?: [a-z]+)??)"
# The words for passing a value, the test that then holds, and the words of its event.
_PASSING = (
    (r"(?:drops?|falls?|goes|go|is reduced) (?:below|under)|(?:is|becomes?) less than", "less than", "drop below"),
    (r"(?:rises?|goes|go) (?:above|over)|exceeds?|(?:is|becomes?) more than", "more than", "rise above"),
    (
        r"(?:drops?|falls?|goes down|go down|is reduced) to|is at most|(?:reach(?:es)?|hits?|is|becomes?)(?= 0)",
        "at most",
        "drop to",
    ),
    (r"(?:rises?|goes up|go up|climbs?) to|is at least|(?:reach(?:es)?|equals?)(?= [a-z])", "at least", "rise to"),
)
_HAVING = (
    (r"(?:at least (?=\d)|(?=\d+ or more))(?P<value>\d+)(?: or more)?", "at least", "rise to"),
    (r"(?:at most (?=\d)|(?=\d+ or (?:less|fewer)))(?P<value>\d+)(?: or less| or fewer)?", "at most", "drop to"),
    (r"more than (?P<value>\d+)", "more than", "rise above"),
    (r"(?:less|fewer) than (?P<value>\d+)", "less than", "drop below"),
)
_RUNNING_OUT = r"(?:loses its last|runs out of|has no|is reduced to 0) {}(?: left)?"


class _Awaited(NamedTuple):
    """The words of the event after its subject, the kind of that, the test, and the name of what is watched for."""

    event: str
    kind: str
    test: str
    name: str


class Change(NamedTuple):
    """The `rule` with an event for its change, the rules that set that off, and the terms of them all."""

    rule: RuleDraft
    further: list[RuleDraft]
    axioms: list[a.Axiom]
    is_plain: bool  # Whether its verb can only be of a change, as `is` and `has` need not be.


def change_in(lexicon: Lexicon, draft: RuleDraft) -> Change | None:
    for n, part in enumerate(draft.parts):
        opened = [at + 1 for at, token in enumerate(part.tokens) if token.key in ("when", "whenever")]
        for start in [0] if part.keyword == "when" else opened[:1] * (not n):
            tokens = part.tokens[start:]
            if found := _of_a_state(lexicon, tokens) or _of_a_number(lexicon, tokens):
                words, awaited = found
                parts = [*draft.parts[:n], replace(part, tokens=[*part.tokens[:start], *words]), *draft.parts[n + 1 :]]
                verbs = {each.key for each in tokens if each not in words}
                change = Change(replace(draft, parts=parts), [], [], verbs.isdisjoint(("is", "has")))
                for count, each in enumerate(awaited, 1):
                    if ("event", f"_ {each.event}") not in lexicon.vocabulary.signatures or _is_watched(lexicon, each):
                        _watch(lexicon, change, each, f"{draft.name}-change{f'-{count}' * (count > 1)}")
                return change
    return None


def _is_watched(lexicon: Lexicon, awaited: _Awaited) -> bool:
    """A book that declares the event itself has its own way to set it off."""
    return ("event", f"{CHECKED}{awaited.name}") in lexicon.vocabulary.signatures


def _watch(lexicon: Lexicon, change: Change, awaited: _Awaited, name: str) -> None:
    root, check = lexicon.vocabulary.root(awaited.kind), f"{CHECKED}{awaited.name}"
    state = f"{WATCHED}{awaited.name.title()}"
    change.axioms.extend(
        (
            a.Signature("event", f"_ {awaited.event}", (awaited.kind,)),
            a.Signature("event", check, ()),
            a.State(state, root),
            a.Detail("kind", state),
        )
    )
    first, second = (f"when {check} and a {quoted(kind)} (changed) is {quoted(state)}" for kind in (awaited.kind, root))
    texts = (
        f"{first} and {awaited.test} then the changed {awaited.event}",
        f"{second} then the changed stops being {quoted(state)}",
    )
    for suffix, text in zip(("", "-checked"), texts, strict=True):
        line = Line(text, change.rule.line.place)
        change.further.append(RuleDraft(f"{name}{suffix}", line))
        change.further[-1].add(line, line.tokens())


def _of_a_state(lexicon: Lexicon, tokens: Sequence[Token]) -> tuple[list[Token], list[_Awaited]] | None:
    """`becomes Shaken or Routed`, `is Destroyed`, `stops being Hidden`; and the same of a level."""
    text = _text(tokens)
    for verb in re.finditer(r"(?<= )(?:(stops? being|is no longer)|becomes?|is)(?= )", text.partition(" , ")[0]):
        at, end = text.count(" ", 0, verb.start()), text.count(" ", 0, verb.end()) + 1
        found: list[_Awaited] = []
        if {"and", "that", "which", "who", "whose"} & set(keys(tokens[:at])):
            return None
        while state := next(_states(lexicon, tokens, end + bool(found), bool(verb[1])), None):
            found, end = [*found, state[0]], state[1]
            if keys(tokens[end : end + 1]) != ("or",):
                break
        if found and keys(tokens[end : end + 1]) in ((), (",",), ("and",), ("if",), ("or",)):
            events = spoken(tokens[at], " or ".join(each.event for each in found))
            return [*tokens[:at], *events, *tokens[end:]], found
    return None


def _states(lexicon: Lexicon, tokens: Sequence[Token], at: int, ending: bool) -> Iterator[tuple[_Awaited, int]]:
    vocabulary, named = lexicon.vocabulary, list[tuple[str, int, str]]()
    state, end = lexicon.kinds.longest(tokens, at) or ("", 0)
    if state in vocabulary.states:
        lasting = sorted(vocabulary.ancestors[state] - vocabulary.states)
        named.append((state, end, max(lasting, key=lambda each: len(vocabulary.ancestors[each]))))
    for number in lexicon.sole_numbers:
        if level := lexicon.levels[number.scale or ""].longest(tokens, at):
            named.append((*level, number.kinds[0]))
    for name, end, kind in named:
        words, test = name.casefold(), f"the changed is {'not ' * ending}{quoted(name)}"
        yield (
            _Awaited(
                f"ceases being {words}" if ending else f"is newly {words}",
                kind,
                test,
                f"{'the end of ' * ending}{words}",
            ),
            end,
        )


def _of_a_number(lexicon: Lexicon, tokens: Sequence[Token]) -> tuple[list[Token], list[_Awaited]] | None:
    text = _text(tokens)
    for number in lexicon.vocabulary.of_sort("number"):
        name = " ".join(key_of(a.label(number.pattern)))
        if number.scale or not number.pattern.endswith(" of _") or number.kinds[1:] or name[:-1] not in text:
            continue
        noun = re.escape(name.removesuffix("s")) + "s?"
        owners = (
            rf"(?P<who>[^,]+?'s?) {noun}",
            rf"(?P<who>its|their|his|her) {noun}",
            rf"the {noun} of (?P<who>[^,]+?)",
        )
        wordings = [
            (rf"{owner} (?:{verbs}) {_VALUE}(?: or less)?", *rest) for owner in owners for verbs, *rest in _PASSING
        ]
        wordings.append((rf"(?P<who>[^,]+?) {_RUNNING_OUT.format(noun)}(?P<value>)", "at most", "drop to"))
        wordings += [(rf"(?P<who>[^,]+?) has {amount} {noun}(?: left)?", *rest) for amount, *rest in _HAVING]
        for wording, test, verb in wordings:
            if (found := compiled(wording + _END).match(text)) and " and " not in found["who"]:
                start, end = text.count(" ", 0, found.start("who")), text.count(" ", 0, found.end("who")) + 1
                value, (*before, last) = found["value"] or "0", tokens[start:end]
                last = last._replace(key=re.sub(r"'s?$|^(?:its|their|his|her)$", "", last.key) or "it")
                limit = re.sub(r"its (.+)", r"the \1 of the changed", value)
                said = f"the {name} of the changed is {test} {limit}"
                awaited = _Awaited(f"has its {name} {verb} {value}", number.kinds[0], said, f"{name} {test} {value}")
                rest = tokens[found[0].count(" ") + 1 :]
                return [*before, last, *spoken(last._replace(start=last.end), awaited.event), *rest], [awaited]
    return None


def _text(tokens: Sequence[Token]) -> str:
    return " ".join(token.key.replace(" ", "") for token in tokens)
