"""The sorts of figure that a rule can state, which of them a question asks for, and each rule's own figures."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from rulewright.ontology.language.english import word_set
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import walk
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.quantities import SIGNS, is_measure
from rulewright.queries.everyday.rolls import die_test
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.slot_filling import grants

Sort = Literal["furthest", "nearest", "roll", "total", "down", "up", "worth", "value"]
RANGES = frozenset({"range", "radius", "reach"})
NEEDING = frozenset({"need", "needs", "needed", "must", "have", "has"})
_EXTENTS = frozenset({"close", "far", "long", "near"})
_WORTH = frozenset({"add", "adds", "worth", "give", "gives"})
_LOSING = frozenset({"lose", "loses", "cost", "costs", "pay", "spend", "use", "remove", "removes", "shed"})
_GAINING = word_set("gain gains regain recover restore back take takes suffer score get give add worth")
_ROLL = frozenset({"roll", "throw", "score", "number", "die", "dice", "d6"})
# The words that may frame a question for each.
FRAMING: dict[Sort, frozenset[str]] = {
    "nearest": RANGES | {"min", "minimum"},
    "furthest": RANGES | NEEDING | {"far", "close", "max", "maximum", "away"},
    "roll": NEEDING | _ROLL | {"pass"},
    "total": NEEDING | _ROLL | {"total", "lowest"},
    "down": _LOSING | {"take"},
    "up": _GAINING,
    "worth": _WORTH | {"against", "target"},
    "value": frozenset({"need", "needs", "value", "start", "starts", "starting", "base"}),
}
# The test that states each, in a rule that grants and in one that denies: "within 8" allows as much as "not beyond 8".
_OPERATORS = {("furthest", True): "<=", ("furthest", False): ">", ("nearest", True): ">=", ("nearest", False): "<"}


class Figure(NamedTuple):
    """The `value` is None if it has to be worked out."""

    sort: Sort
    rule: Rule
    conclusion: s.Conclusion
    value: Fraction | None


def sorts_asked(hearing: Hearing) -> list[Sort]:
    """Those that the question could be for. They are tried in this order."""
    words, utterance = hearing.words, hearing.utterance
    plain = {word.plain for word in words[utterance.start : utterance.end]}
    if not utterance.asks_a_number:
        return []
    if plain & {"min", "minimum"}:
        return ["nearest"] if plain & RANGES else []
    if not hearing.symbols_at(range(utterance.start, utterance.end)).isdisjoint(SIGNS):
        opening = [word.plain for word in words[utterance.start : utterance.start + 2]]
        if opening == ["how", "close"] and plain & NEEDING:
            return ["furthest"]
        return [] if opening[-1] in _EXTENTS else ["worth"]
    # "How close can it be?" and "how far must it be?" ask for the other end.
    is_far = bool(plain & {"far", "close"}) and ("close" in plain) == bool(plain & NEEDING)
    is_needed = bool(plain & {"need", "needs", "needed", "lowest"})
    is_needed = is_needed or ("what", "roll") in pairwise(word.plain for word in words)
    is_of_how_much = words[utterance.start].plain == "how"
    is_a_length = is_far or is_measure(words, utterance.start + 2)
    is_a_price = bool(plain & {"for", "to"}) and not is_a_length and is_of_how_much and not has_a_direction(hearing)
    asked: dict[Sort, object] = {
        "furthest": is_far or plain & RANGES,
        "total": is_needed and "total" in plain,
        "roll": is_needed and "total" not in plain and not is_of_how_much,
        "down": is_a_price or (plain & (_LOSING | {"take"}) and (is_of_how_much or plain & {"cost", "costs"})),
        "up": (plain & _GAINING or is_a_price) and not plain & _LOSING and is_of_how_much,
        "worth": plain & _WORTH and not is_a_length,
        "value": not (
            (is_needed and is_of_how_much)
            or plain & (_WORTH | {"lowest", "gain", "regain", "restore"})
            or plain & (_LOSING - {"cost", "costs"})
        ),
    }
    return [sort for sort, is_asked in asked.items() if is_asked]


def has_a_direction(hearing: Hearing) -> bool:
    """Whether the question says that the figure is gained, or that it is lost."""
    return any(
        each.plain in _GAINING | _LOSING for each in hearing.words[hearing.utterance.start : hearing.utterance.end]
    )


def figures_of(hearing: Hearing, rule: Rule, sort: Sort) -> Iterator[Figure]:
    first = rule.conclusions[0]
    for each in rule.conclusions:
        if isinstance(each, s.Adjust) and each.direction == sort:
            # "Up to a limit" leaves the step as it is.
            is_capped = isinstance(each.amount, s.Arithmetic) and each.amount.operator == "min"
            steps = [*map(_constant, getattr(each.amount, "operands", ()))]
            is_capped = is_capped and term_of(each) in map(term_of, walk(each.amount))
            yield Figure(sort, rule, each, steps[0] if is_capped else _constant(each.amount))
        elif isinstance(each, s.Compare) and sort == "value":
            yield Figure(sort, rule, each, _constant(each.right))
        elif isinstance(each, s.Gets) and each.positive and sort == "worth":
            yield from (Figure(sort, rule, each, value) for value in _worths(hearing, each))
    if sort in ("roll", "total") and rule.trigger:
        test = die_test(rule) if sort == "roll" else _total_test(rule)
        # To pass is to avoid what befalls those who roll less.
        is_passed = grants(first) and any(word.plain == "pass" for word in hearing.words)
        if test and test.operator in (("<",) if is_passed and test.operator == "<" else (">=", "=")):
            yield Figure(sort, rule, first, _constant(test.right))
    elif sort in ("furthest", "nearest") and isinstance(first, s.Is | s.Related | s.Acts | s.Gets | s.Adjust):
        for apart in (each for each in rule.conditions if term_of(each) == hearing.linker.habits.distance):
            if isinstance(apart, s.Compare) and apart.operator == _OPERATORS[sort, grants(first)]:
                yield Figure(sort, rule, first, _constant(apart.right))


def _constant(amount: s.Expression) -> Fraction | None:
    return amount.value if isinstance(amount, s.Constant) else None


def _worths(hearing: Hearing, granted: s.Gets) -> set[Fraction | None]:
    if granted.worth:
        return {_constant(granted.worth) if granted.operation == "add" else None}
    info = hearing.vocabulary.modifiers.get(granted.modifier)
    worths = [each for purpose, each in (info.worths if info else {}).items() if granted.purpose in (None, purpose)]
    return {each.amount if each and each.operation == "add" else None for each in worths} or {None}


def _total_test(rule: Rule) -> s.Compare | None:
    """The least that a sum must come to, in a rule that tests nothing else."""
    tests = [each for each in rule.conditions if isinstance(each, s.Compare)]
    is_a_sum = any(isinstance(node, s.Arithmetic | s.NumberOf) for node in walk(tuple(tests)))
    is_of_one_sum = len({each.left for each in tests}) == 1
    return next((each for each in tests if each.operator == ">="), None) if is_a_sum and is_of_one_sum else None
