"""Rules that make an exception to another, or extend it, built from the two rules' own parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.printer.book_printer import rule_lines
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, rewrite, substitute, walk
from rulewright.ontology.model.vocabulary import Vocabulary

# The rules that some lines stand for, if they read.
Read = Callable[[Sequence[str]], Sequence[Rule]]

_OPPOSED = ({"may", "may not"}, {"must", "may not"}, {"must", "need not"})


def clashes(vocabulary: Vocabulary, one: s.Conclusion, other: s.Conclusion) -> bool:
    """Whether two conclusions could not both hold, if they were of the same things. A ban is opposed to its event."""
    match one, other:
        case s.Is(), s.Is() if one.positive != other.positive:
            held, denied = (one, other) if one.positive else (other, one)
            return denied.kind in vocabulary.ancestors[held.kind]
        case s.Is(), s.Is():
            return one.positive and bool(vocabulary.exclusion(one.kind, other.kind))
        case s.Related(), s.Related():
            return one.relation == other.relation and one.positive != other.positive
        case s.Gets(), s.Gets():
            shared = set(vocabulary.members(one.modifier)) & set(vocabulary.members(other.modifier))
            return bool(shared) and (one.positive != other.positive or one.worth != other.worth)
        case s.Acts(), s.Acts():
            return one.action == other.action and {one.mode, other.mode} in _OPPOSED
        case s.Acts(), s.Happens():
            return "not" in one.mode and stems(one.action) == stems(other.event)
        case s.Compare(left=s.NumberOf(number)), s.Compare(left=s.NumberOf(same)) | s.Adjust(s.NumberOf(same)):
            return number == same
        case s.DiceRule(), s.DiceRule():
            return one.number.number == other.number.number and one.positive != other.positive
    return False


def rivals_of(vocabulary: Vocabulary, rules: Sequence[Rule], own: Rule) -> list[Rule]:
    """Those that can conclude the opposite, and do not override it."""
    return [
        rule
        for rule in rules
        if (rule.trigger is None) == (own.trigger is None)
        and own.name not in (rule.name, *rule.overrides)
        and not rule.starting
        if any(clashes(vocabulary, one, other) for one in own.conclusions for other in rule.conclusions)
    ]


def subject_of(said: s.Conclusion) -> str:
    """The first thing that a conclusion names, if it names any."""
    return next(iter(free_things(said)), "")


def switching_off(own: Rule, subject: str, usual: Rule, thing: str) -> Rule:
    """The rule by which `usual` does not apply wherever its `thing` is such as the `subject` of `own`."""
    shared = {thing, *free_things(usual.trigger)}
    bare = Rule(own.name, tuple(each for each in usual.things if each.name in shared), (), (), usual.trigger)
    return replace(narrowed_to(own, subject, bare, thing), conclusions=(s.SwitchOff(usual.name),))


def exception_at_an_event(own: Rule, mine: s.Conclusion, usual: Rule, theirs: s.Conclusion) -> Rule | None:
    """The rule by which a standing conclusion, `mine`, holds against the effect of a `when` rule. Others stay."""
    subject, thing = subject_of(mine), subject_of(theirs)
    if not subject or not thing:
        return None
    if not usual.conclusions[1:]:
        return switching_off(own, subject, usual, thing)
    if not isinstance(mine, s.Is):
        return None
    said = (substitute(mine, {subject: thing}),)
    return replace(narrowed_to(own, subject, usual, thing), conclusions=said, overrides=(usual.name,))


def narrowed_to(own: Rule, subject: str, usual: Rule, thing: str) -> Rule:
    """`usual`, only where its `thing` meets all that `own` asks of its `subject`."""
    taken = {each.name for each in walk(usual) if isinstance(each, s.Variable)} | {thing}
    spare = (name for n in count(1) if (name := f"other {n}".removesuffix(" 1")) not in taken)
    mine = [each for each in walk(own) if isinstance(each, s.Variable) and each.name != subject]
    names = {each.name: next(spare) for each in mine} | {subject: thing}

    def renamed(node: object) -> object:
        if isinstance(node, s.Aggregate):
            return replace(node, over=tuple(names.get(each, each) for each in node.over))
        return s.Variable(names[node.name], node.kinds, True) if isinstance(node, s.Variable) else node

    had = next(each.kinds for each in usual.things if each.name == thing)
    kinds = [s.Is(thing, kind) for each in own.things if each.name == subject for kind in each.kinds if kind not in had]
    others = tuple(each for each in own.things if each.name in set(free_things(own.conditions)) - {subject})
    things, conditions = rewrite(substitute((others, own.conditions), names), renamed)
    return replace(usual, things=(*usual.things, *things), conditions=(*kinds, *usual.conditions, *conditions))


def counting_as(own: Rule, subject: str, usual: Rule, kind: str, root: str) -> Iterator[Rule]:
    """For each thing that `usual` wants to be of a kind, a copy that takes the `subject` of `own` in its stead."""
    for thing in usual.things:
        test = s.Is(thing.name, kind)
        if kind in thing.kinds or test in usual.conditions:
            wider = s.Variable(
                thing.name if thing.labelled else "counted",
                (*(each for each in thing.kinds if each != kind), root),
                True,
            )
            wider = replace(wider, kinds=tuple(dict.fromkeys(wider.kinds)))
            things = tuple(wider if each is thing else each for each in usual.things)
            copy = replace(usual, conditions=tuple(each for each in usual.conditions if each != test))
            yield narrowed_to(
                own, subject, replace(substitute(copy, {thing.name: wider.name}), things=things), wider.name
            )


def affected(rule: Rule, said: Sequence[s.Conclusion]) -> str:
    """The one thing of a rule that these conclusions are about, if there is just one."""
    subjects = {subject_of(each) for each in said} & {each.name for each in rule.things}
    return subjects.pop() if len(subjects) == 1 else ""


def in_one_line(rule: Rule, vocabulary: Vocabulary) -> str:
    return " ".join(line.strip() for line in rule_lines(rule, vocabulary))
