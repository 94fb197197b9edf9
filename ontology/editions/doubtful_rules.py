"""Rules that read, but seldom do what was meant: in their dice, their switches, or the change they wait for."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.fixes.across_rules.rule_surgery import (
    clashes,
    exception_at_an_event,
    in_one_line,
    subject_of,
)
from rulewright.ontology.language.parser.rules.changes import CHECKED
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING, Sort, label
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import free_things, terms_of, walk


def dice_never_rolled_again(rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    """Each rule that gives a number bare dice for good, though an event reads that number, with its message."""
    rules = rulebook.rules.values()
    giving: dict[str, list[Rule]] = {}
    for rule in (each for each in rules if not each.trigger):
        for said in rule.conclusions:
            if isinstance(said, s.Compare) and isinstance(said.left, s.NumberOf):
                giving.setdefault(said.left.number, []).append(rule)
    readers = {number: rule.name for rule in reversed(list(rules)) if rule.trigger for number in _read_by(rule)}
    for number in (waiting := list(readers)):
        for further in {each for rule in giving.get(number, ()) for each in _read_by(rule)} - readers.keys():
            readers[further] = readers[number]
            waiting.append(further)
    for number in (each for each in giving if each in readers):
        for rule in (each for each in giving[number] if not each.conditions and _has_a_plain_roll(each)):
            yield (
                rule.name,
                (
                    f"the {label(number)} is rolled once and then stands, so rule {readers[number]} reads the same "
                    'roll at every event: for a fresh one, put the dice in that rule, as in "let the roll be D6"'
                ),
            )


def doubtful_rule(rulebook: Rulebook, rule: Rule, text: str) -> Iterator[str]:
    yield from _one_roll_for_all(rulebook, rule, text)
    yield from _switched_off_for_all(rulebook, rule)
    yield from _beaten_by_an_event(rulebook, rule)
    yield from _out_of_place(rulebook, rule)
    yield from _only_with_the_doer(rule, text)
    named = re.fullmatch(r"(.+?),? (?:over-?r?ides?|overrules|overriding|replaces|supersedes|beats) (.+)", rule.name)
    if named and named[2] in rulebook.rules and not rule.overrides:
        yield f'all those words are its name: to override {named[2]}, write "rule {named[1]} overrides {named[2]}:"'
    if rule.name.endswith("-spent") and (
        each := re.search(r"\b(?:each|every) ([A-Z]\w+) (?:only )?(?:once|twice) ", text.partition(" may ")[2])
    ):
        yield (
            f'the limit is on whoever acts, and not on each {each[1]}: to mean that, write "a {each[1]}"; or else '
            f"give the {each[1]} a state at the event, and forbid the action for it"
        )
    checks = rule.trigger and rule.trigger.event.startswith(CHECKED)
    if checks and not any(rule.trigger in each.conclusions for each in rulebook.rules.values()):
        for said in (each for each in rule.conclusions if isinstance(each, s.Happens)):
            yield f'no "when" rule can bring this change about, so the players must state "{label(said.event)}"'


def _read_by(rule: Rule) -> set[str]:
    values = (each.right if isinstance(each, s.Compare) else getattr(each, "amount", each) for each in rule.conclusions)
    return {each.number for each in walk((*rule.conditions, *values)) if isinstance(each, s.NumberOf)}


def _has_a_plain_roll(rule: Rule) -> bool:
    """A pool of dice is rolled again when its size or its target changes."""
    dice = (each for each in walk(rule.conclusions) if isinstance(each, s.Dice))
    return not rule.starting and any(each.reading == "total" and isinstance(each.count, s.Constant) for each in dice)


def _one_roll_for_all(rulebook: Rulebook, rule: Rule, text: str) -> Iterator[str]:
    """In `a Burning Unit loses 1 if D6 is 6`, no condition names the Unit, so the die is not its own."""
    if re.search(r"(?i)\w (?:if|unless) .*\b\d*D\d", text.strip()) and any(
        isinstance(each, s.Dice) for each in walk(rule.conditions)
    ):
        subjects = set(free_things(rule.conclusions[0])[:1]) - set(free_things((rule.trigger, *rule.conditions)))
        for thing in (
            each for each in rule.things if each.name in subjects and rulebook.vocabulary.is_unit(each.kinds)
        ):
            kind = thing.kinds[-1]
            yield (
                f"one roll decides for every {kind}: to mean that, put the dice before the conclusion; "
                f'for a roll each, write "and there is a {kind}" before them, and then "the {kind}"'
            )


def _switched_off_for_all(rulebook: Rulebook, rule: Rule) -> Iterator[str]:
    """Two rules are matched on the things that they name alike, which may not take in the one that is affected."""
    own, root = {each.name for each in rule.things}, rulebook.vocabulary.root
    for switch in (each for each in rule.conclusions if isinstance(each, s.SwitchOff) and not each.everywhere):
        if not (usual := rulebook.rules.get(switch.rule)) or not usual.trigger or usual.trigger != rule.trigger:
            continue
        affected = {name for each in usual.conclusions for name in free_things(each)[:1]} - own
        spare = {
            root(each.kinds[-1]): each
            for each in rule.things
            if each.name not in {*free_things(rule.trigger), *(one.name for one in usual.things)}
        }
        for thing in (each for each in usual.things if each.name in affected and each.labelled):
            if mine := spare.get(root(thing.kinds[-1])):
                yield (
                    f"{usual.name} is switched off for every {thing.name}: to spare only the {mine.name}, "
                    f'label it "({thing.name})"; or else write "does not apply at all"'
                )


def _beaten_by_an_event(rulebook: Rulebook, rule: Rule) -> Iterator[str]:
    """What an event leaves is a fact, and a fact beats `Undead are never Poisoned`."""
    denials = [each for each in rule.conclusions if isinstance(each, s.Is) and not each.positive and not rule.trigger]
    events = [each for each in rulebook.rules.values() if each.trigger] if denials else []
    for denial, usual in ((each, one) for each in denials for one in events):
        name = f"{rule.name}-over-{usual.name}"
        for given in (each for each in usual.conclusions if clashes(rulebook.vocabulary, denial, each)):
            if _is_spared(rulebook, rule, denial.thing, usual, subject_of(given)):
                continue
            if exception := exception_at_an_event(rule, denial, usual, given):
                line = in_one_line(replace(exception, name=name), rulebook.vocabulary)
                yield f'"not {denial.kind}" loses to the event in rule {usual.name}: to prevent that, add "{line}"'


def _out_of_place(rulebook: Rulebook, rule: Rule) -> Iterator[str]:
    """A condition that needs a piece of Terrain or a Weapon to be a Unit too, or the like, is hardly ever met."""
    vocabulary = rulebook.vocabulary
    variables = (each for each in walk((rule.things, rule.conditions)) if isinstance(each, s.Variable) and each.kinds)
    kinds = {each.name: each.kinds[-1] for each in variables}
    for test in dict.fromkeys(each for each in walk(rule.conditions) if isinstance(each, s.Related | s.NumberOf)):
        pattern = test.relation if isinstance(test, s.Related) else test.number
        places = vocabulary.signatures["relation" if isinstance(test, s.Related) else "number", pattern].kinds
        for thing, place in zip(test.things, places, strict=False):
            kind = kinds.get(thing, THING)
            is_loose = kind == THING or kind in vocabulary.states or kind in vocabulary.words.abilities
            if not is_loose and vocabulary.root(place) not in (THING, vocabulary.root(kind)):
                declared = pattern.replace("_", "{}").format(*map(with_article, places))
                yield (
                    f"it is met only if the {kind} is also {with_article(place)}, since the book declares "
                    f'"{declared}": turn the condition round, or use a term that is declared for it'
                )
                break


def _only_with_the_doer(rule: Rule, text: str) -> Iterator[str]:
    """In `nobody may shoot at a Unit that is fighting`, the fight is read as with whoever would shoot."""
    verb = re.search(r"\b(?:who|that) (?:is|are) (\w+ing)\s*$", text)
    bans = (each for each in rule.conclusions if isinstance(each, s.Acts) and each.mode == "may not")
    parties = [{*each.things} for each in bans]
    links = (each for each in rule.conditions if isinstance(each, s.Related) and {*each.things} in parties)
    if verb and any(verb[1] in each.relation for each in links):
        yield f'it bans only the one that they are {verb[1]}: to mean anybody, write "{verb[1]} a Unit (other)"'


def _is_spared(rulebook: Rulebook, rule: Rule, thing: str, usual: Rule, affected: str) -> bool:
    """Whether the event cannot befall such a thing, or the book has reckoned with the rule's terms there."""
    vocabulary = rulebook.vocabulary

    def kinds(rule: Rule, name: str) -> set[str]:
        tested = (each for each in rule.conditions if isinstance(each, s.Is) and each.thing == name and each.positive)
        return {kind for each in rule.things if each.name == name for kind in each.kinds} | {e.kind for e in tested}

    def terms(rule: Rule) -> set[tuple[Sort, str]]:
        return {each for node in walk((rule.things, rule.conditions)) for each in terms_of(node, vocabulary)}

    if any(vocabulary.exclusion(one, other) for one in kinds(rule, thing) for other in kinds(usual, affected)):
        return True
    wanted = terms(rule) - {("kind", kind) for each in kinds(usual, affected) for kind in vocabulary.ancestors[each]}
    exceptions = (
        each
        for each in rulebook.rules.values()
        if usual.name in (*each.overrides, *(one.rule for one in each.conclusions if isinstance(one, s.SwitchOff)))
    )
    unless = replace(usual, things=(), conditions=tuple(e for e in usual.conditions if isinstance(e, s.Absent)))
    return any(wanted <= terms(each) for each in (*exceptions, *[unless] * bool(unless.conditions and wanted)))
