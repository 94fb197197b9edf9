"""A value or a test that changes with the case: `is 6, plus 2 if …, halved if …` and `is 4+, or 3+ if …`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from rulewright.ontology.language.parser.lexer import find, split, starts
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.rules.cases import (
    CONDITIONAL,
    as_a_condition,
    has_dice,
    start_of_case,
    with_value,
)
from rulewright.ontology.language.parser.rules.drafts import OTHERWISE, Part, RuleDraft, spoken, with_a_then
from rulewright.ontology.model.tokens import Token, keys

_MOST, _TWO = 3, Fraction(2)
_STEPS = {"plus": "+", "minus": "-", "+": "+", "-": "-", "halved": "/", "doubled": "*"}
_BOUND = r"(?:(?:at least|at most|more than|less than) )?\d+(?: \+| or (?:more|less|higher|lower))?"
_THRESHOLDS = re.compile(
    rf"(?<= is )(?P<usual>{_BOUND})(?: ,)? or (?P<special>{_BOUND})(?= (?:if|when|while|for|in|at) )"
)


def by_adjustments(lexicon: Lexicon, draft: RuleDraft) -> list[RuleDraft]:
    """A rule for each choice of the adjustments, which are made from left to right."""
    *earlier, part = with_a_then(draft).parts
    tokens, rounding = _without_rounding(part.tokens)
    part = replace(part, tokens=tokens)
    items = [each[starts(each, "and") :] for each in split(tokens, ",")]
    first = next((n for n, each in enumerate(items) if n and each and each[0].key in _STEPS), 0)
    if (
        not first
        or part.keyword != "then"
        or len(items) - first > _MOST
        or any(each.keyword == "then" for each in earlier)
    ):
        return []
    usual, steps = part.tokens[: part.tokens.index(items[first - 1][-1]) + 1], []
    for item in items[first:]:
        cut = start_of_case(item, 1)
        if not cut or item[0].key not in _STEPS or (cut == 1) != (_STEPS[item[0].key] in "/*"):
            return []
        amount = item[1:cut] or [item[0]._replace(key="2", number=_TWO)]
        steps.append((spoken(item[0], _STEPS[item[0].key]), amount, as_a_condition(lexicon, item[cut:])))
    if not {*CONDITIONAL, "and"}.isdisjoint(keys(usual)) or has_dice(*(test for _, _, test in steps)):
        return []
    if not (verb := find(usual, "is") or find(usual, "becomes")):
        return _as_further_changes(lexicon, draft, earlier, replace(part, tokens=usual), steps)
    if has_dice(*(each.tokens for each in earlier)) or "needing" in keys(usual):
        return []
    found = []
    for n, taken in enumerate(product((False, True), repeat=len(steps))):
        value, tests = usual[verb + 1 :], list[Token]()
        for sign, amount, test in (each for each, chosen in zip(steps, taken, strict=True) if chosen):
            value = _bracketed([*_bracketed(value), *sign, *amount])
            value = [*spoken(value[0], rounding), *value] if sign[0].key == "/" else value
            tests += [*spoken(test[0], "and" if tests else "if"), *_bracketed(test)]
        others = [Part("unless", part.line, each[2]) for each, chosen in zip(steps, taken, strict=True) if not chosen]
        parts = [*earlier, replace(part, tokens=[*usual[: verb + 1], *value, *tests]), *others]
        found.append(replace(draft, name=f"{draft.name}-{n + 1}" if n else draft.name, parts=parts))
    return found


def _without_rounding(tokens: Sequence[Token]) -> tuple[Sequence[Token], str]:
    """Less the last words of `halved, rounding up,` or `halved (rounded down)`, and the function that those name."""
    at = find(tokens, "halved")
    said = re.match(r"(?:[,(] )?round(?:ed|ing)? (up|down)(?: [,)])?", " ".join(keys(tokens[at + 1 :]))) if at else None
    if not at or not said:
        return tokens, ""
    return [*tokens[: at + 1], *tokens[at + 2 + said[0].count(" ") :]], "ceil" if said[1] == "up" else "floor"


def _as_further_changes(
    lexicon: Lexicon,
    draft: RuleDraft,
    earlier: Sequence[Part],
    usual: Part,
    steps: Sequence[tuple[Sequence[Token], ...]],
) -> list[RuleDraft]:
    """`loses 1 hull, plus 1 if …`. Changes to a number add up, so each takes one more rule."""
    if not any(each.keyword == "when" for each in earlier) or {"loses", "gains", "goes"}.isdisjoint(keys(usual.tokens)):
        return []
    found = [replace(draft, parts=[*earlier, usual])]
    for n, (sign, amount, test) in enumerate(steps, 2):
        if sign[0].key != "+" or not (said := _with_amount(lexicon, usual, amount)):
            return []
        said = replace(said, tokens=[*said.tokens, *spoken(test[0], "if"), *test])
        suffix = "same-roll" if has_dice(*(each.tokens for each in earlier)) else "part"
        found.append(replace(draft, name=f"{draft.name}-{suffix}-{n}", parts=[*earlier, said]))
    return found


def _with_amount(lexicon: Lexicon, change: Part, amount: Sequence[Token]) -> Part | None:
    """In place of the whole of its own. After `for each`, the further amount might be for each too."""
    if not {"for", "per"}.isdisjoint(keys(change.tokens)):
        return None
    if by := find(change.tokens, "up", "by") or find(change.tokens, "down", "by"):
        return replace(change, tokens=[*change.tokens[: by + 2], *amount])
    summed = not {*_STEPS, "*", "/", "times", "half", "twice"}.isdisjoint(keys(change.tokens))
    return None if summed else with_value(lexicon, change, amount)


def by_thresholds(lexicon: Lexicon, draft: RuleDraft) -> list[RuleDraft]:
    """The usual test, and the one for a special case. No thing meets both cases, so they may as well roll apart."""
    if any(token.key in OTHERWISE for part in draft.parts for token in part.tokens):
        return []
    for at, part in enumerate(draft.parts):
        text = " ".join(keys(part.tokens))
        if (found := _THRESHOLDS.search(text)) and _is_in_a_condition(draft.parts[: at + 1], text[: found.start()]):
            # `is 6, or 5 if …` might mean either face.
            bare = found["special"].isdigit()
            if bare and found["usual"].isdigit():
                return []
            start, cut, special, opening = (
                text.count(" ", 0, each)
                for each in (found.start(), found.end("usual") + 1, found.start("special"), found.end() + 1)
            )
            tokens, end = part.tokens, find(part.tokens, ",", start=opening) or len(part.tokens)
            test = as_a_condition(lexicon, tokens[opening:end])
            if not test or "and" in keys(test) or has_dice(test):
                return []
            bound = tokens[special:opening]
            bound = [bound[0] if each.number is not None else each for each in tokens[start:cut]] if bare else bound
            wordings = tokens[:cut], [*tokens[:start], *bound, *spoken(test[0], "and"), *_bracketed(test)]
            usual, other = (
                replace(
                    draft,
                    parts=[*draft.parts[:at], replace(part, tokens=[*each, *tokens[end:]]), *draft.parts[at + 1 :]],
                    apiece=True,
                )
                for each in wordings
            )
            parts = with_a_then(usual).parts
            then = next((n for n, each in enumerate(parts) if each.keyword == "then"), len(parts))
            then += then < len(parts) and "if" in keys(parts[then].tokens)
            parts = [*parts[:then], Part("unless", part.line, test), *parts[then:]]
            return [replace(usual, parts=parts), replace(other, name=f"{draft.name}-2")]
    return []


def _is_in_a_condition(parts: Sequence[Part], before: str) -> bool:
    if parts[-1].keyword == "unless":
        return False
    concluding = any(each.keyword == "then" for each in parts) or " , " in before
    return not concluding or " if " in before


def _bracketed(tokens: Sequence[Token]) -> list[Token]:
    return [*spoken(tokens[0], "("), *tokens, *spoken(tokens[-1]._replace(start=tokens[-1].end), ")")] if tokens else []
