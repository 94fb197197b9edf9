"""Plain phrases for the states that the parser makes up, such as `Done With Cast` for "may cast once per turn"."""

import re
from collections.abc import Collection, Iterable

from rulewright.ontology.language import english
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import walk

_LIMIT = re.compile(r"(?:Done With|Past Use ([1-5]) Of) (.+)")
_CHOICE = re.compile(r"Chose To (.+)")
_TURNING = re.compile(r"the (\w+) (?:ends|starts|begins)")


def plain_phrases(states: Iterable[str], rules: Collection[Rule], prose: Collection[str]) -> dict[str, str]:
    """Each can follow "is": `out of chances to cast this turn`. A name that the prose uses is the book's own."""
    phrases = {}
    for state in sorted(states):
        limit, choice = _LIMIT.fullmatch(state), _CHOICE.fullmatch(state)
        if not (limit or choice) or any(state.casefold() in text.casefold() for text in prose):
            continue
        if choice:
            phrases[state] = f"set to {choice[1].lower()}"
        elif limit and (deed := _forbidden_by(f"Done With {limit[2]}", rules)):
            how = f"past the {english.ORDINALS[int(limit[1]) - 1]} chance" if limit[1] else "out of chances"
            phrases[state] = f"{how} to {deed}{_period(state, rules)}"
    return phrases


def _forbidden_by(state: str, rules: Iterable[Rule]) -> str | None:
    """The action, up to its object: `kick sand` for `_ kick sand at _`."""
    for rule in rules:
        bans = [each for each in rule.conclusions if isinstance(each, s.Acts) and each.mode == "may not"]
        if bans and state in _kinds_named((rule.things, rule.conditions)):
            verb, has_object, _ = bans[0].action.removeprefix("_ ").partition(" _")
            words = verb.split(" ")
            return " ".join(words[:-1] if has_object and words[1:] and words[-1] in english.PREPOSITIONS else words)
    return None


def _kinds_named(part: object) -> set[str]:
    nodes = list(walk(part))
    described = (kind for each in nodes if isinstance(each, s.Variable) for kind in each.kinds)
    return {*described, *(each.kind for each in nodes if isinstance(each, s.Is))}


def _period(state: str, rules: Iterable[Rule]) -> str:
    """` this turn`, if the turn's end takes the state away."""
    for rule in rules:
        ends = any(isinstance(each, s.Is) and each.kind == state and not each.positive for each in rule.conclusions)
        if ends and rule.trigger and (turning := _TURNING.fullmatch(rule.trigger.event)):
            return f" this {turning[1]}"
    return ""
