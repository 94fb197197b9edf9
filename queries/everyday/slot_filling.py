"""Reading from the rules' side: a rule's conditions are slots, filled by what the player said or else assumed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.dice_thrown import with_roll
from rulewright.queries.everyday.linking import Linker
from rulewright.queries.everyday.sketch import Referent, Said, Sketch, can_be, is_a, is_another_sort, term_of

Binding = dict[str, str]
_MOST_TRIED, _DEEPEST = 60, 2


class SlotFiller:
    """With `numbers`, a number that a rule tests is supposed to be just enough. Otherwise the answer asks for it."""

    def __init__(self, linker: Linker, numbers: bool = False) -> None:
        self._numbers = numbers
        self._vocabulary, self._linker = linker.vocabulary, linker

    def completions(self, sketch: Sketch, rule: Rule) -> Iterator[Sketch]:
        """The sketch with the fewest assumptions that make the rule speak on its goal, or on any if it has none."""
        for conclusion in rule.conclusions:
            goal = question_of(conclusion)
            if goal is None or (sketch.goal and term_of(sketch.goal) != term_of(goal)):
                continue
            if sketch.goal is None and self._vocabulary.is_detail(goal) and not isinstance(goal, s.Acts | s.NumberOf):
                continue
            whole = conclusion if getattr(sketch.goal, "against", None) else goal
            binding = dict(zip(free_things(whole), free_things(sketch.goal), strict=False)) if sketch.goal else {}
            found = [
                each._replace(goal=sketch.goal or substitute(goal, bound))
                for each, bound in islice(self._applying(sketch, rule, goal, binding, 0), _MOST_TRIED)
            ]
            found.sort(key=lambda each: (len(each.assumed), len(each.referents)))
            # A rule with an "or" has more than one way to be met.
            ways = {frozenset(map(term_of, each.assumed)): each for each in reversed(found)}
            yield from [each for each in found if each in ways.values() and len(each.assumed) == len(found[0].assumed)][
                :2
            ]

    def entailments(self, sketch: Sketch) -> Iterator[Sketch]:
        """The sketch with what must be so for a state that the player gave, and that only one rule brings about."""
        for fact in sketch.facts:
            rules = self._linker.rules_on(term_of(fact))
            is_derived = isinstance(fact, s.Is) and fact.positive and ("kind", fact.kind) in self._vocabulary.derived
            if is_derived and sum(not rule.trigger for rule in rules) == 1:
                rest = sketch._replace(facts=tuple(each for each in sketch.facts if each != fact))
                found = [
                    each
                    for each in islice(self._derived(rest, fact, 0), _MOST_TRIED)
                    if not any(isinstance(it, s.Happens) for it in each.assumed)
                ]
                for each in sorted(found, key=lambda each: (len(each.referents), len(each.assumed)))[:1]:
                    yield each._replace(facts=(*each.assumed, *each.facts), assumed=(), background=())

    def _applying(
        self, sketch: Sketch, rule: Rule, about: object, binding: Binding, depth: int
    ) -> Iterator[tuple[Sketch, Binding]]:
        things = {node.name: node for node in walk((rule.things, rule.conditions)) if isinstance(node, s.Variable)}
        kinds = [s.Is(name, kind) for name in free_things(about) if name in things for kind in things[name].kinds]
        trigger = rule.trigger
        if trigger and sketch.roll is not None:
            trigger = with_roll(trigger, sketch.roll)
        return self._filling(sketch, things, [*filter(None, [trigger]), *rule.conditions, *kinds], binding, depth)

    def _filling(
        self, sketch: Sketch, things: dict[str, s.Variable], slots: Sequence[object], binding: Binding, depth: int
    ) -> Iterator[tuple[Sketch, Binding]]:
        if not slots:
            yield sketch, binding
            return
        slot, *rest = slots
        if self._numbers and isinstance(slot, s.Compare) and term_of(slot) not in map(term_of, sketch.facts):
            slot = just_met(slot)
        if isinstance(slot, s.AnyOf):
            for scope in slot.scopes:
                yield from islice(self._filling(sketch, things, [*scope.conditions, *rest], binding, depth), 12)
        elif (
            isinstance(slot, s.Acts) and slot.mode == "may" and depth < _DEEPEST and isinstance(sketch.goal, s.NumberOf)
        ):
            for each, bound in self._bound(sketch, things, free_things(slot), binding):
                for more in islice(self._derived(each, substitute(slot, bound), depth + 1), 12):
                    yield from self._filling(more, things, rest, bound, depth)
        elif self._is_worked_out(sketch, slot) and depth < _DEEPEST:
            assert isinstance(slot, s.Compare)
            for each, bound in self._bound(sketch, things, free_things(slot), binding):
                for more in list(islice(self._derived(each, substitute(slot, bound), depth + 1), 4)) or [each]:
                    yield from self._filling(more, things, rest, bound, depth)
        elif _can_be_stated(slot):
            assert isinstance(slot, Said)
            for each, bound in self._bound(sketch, things, free_things(slot), binding):
                for more in self._holding(each, substitute(slot, bound), depth):
                    yield from self._filling(more, things, rest, bound, depth)
        else:
            yield from self._filling(sketch, things, rest, binding, depth)

    def _is_worked_out(self, sketch: Sketch, slot: object) -> bool:
        """Whether it tests a number that rules may work out from one that the player gave for each side."""
        given = [term_of(each) for each in sketch.facts if isinstance(each, s.Compare)]
        is_a_test = isinstance(slot, s.Compare) and slot.operator != "=" and isinstance(sketch.goal, s.NumberOf)
        twice = {each for each in given if given.count(each) > 1}
        return is_a_test and term_of(slot) not in given and not twice.isdisjoint(self._linker.slice_of(term_of(slot)))

    def _bound(
        self, sketch: Sketch, things: dict[str, s.Variable], names: Sequence[str], binding: Binding
    ) -> Iterator[tuple[Sketch, Binding]]:
        """Each choice of referents for the names, of the kinds that the rule gives them."""
        if not names:
            yield sketch, binding
            return
        kinds = things[names[0]].kinds if names[0] in things else (a.THING,)
        free = [str(n) for n in range(len(sketch.referents) + 1) if str(n) not in binding.values()]
        for thing in [binding[names[0]]] if names[0] in binding else free:
            each = sketch
            if int(thing) == len(sketch.referents):
                label = names[0].partition("#")[0] * (names[0] in things and things[names[0]].labelled)
                noun = label if label in self._linker.roles and label not in f.QUALIFIERS | f.PRONOUNS else ""
                new = Referent((self._vocabulary.root(kinds[0]),), noun, implied=True)
                each = sketch._replace(referents=(*sketch.referents, new))
            for more in self._of_kinds(each, thing, kinds):
                yield from self._bound(more, things, names[1:], binding | {names[0]: thing})

    def _of_kinds(self, sketch: Sketch, thing: str, kinds: Sequence[str]) -> Iterator[Sketch]:
        if not kinds:
            yield sketch
            return
        for each in self._holding(sketch, s.Is(thing, kinds[0]), _DEEPEST - 1):
            yield from self._of_kinds(each, thing, kinds[1:])

    def _holding(self, sketch: Sketch, fact: Said, depth: int) -> Iterator[Sketch]:
        vocabulary, known = self._vocabulary, (*sketch.facts, *sketch.assumed)
        if isinstance(fact, s.Is):
            index = int(fact.thing)
            referent = sketch.referents[index]
            if is_a(vocabulary, referent, fact.kind):
                yield sketch
                return
            if not can_be(vocabulary, referent, fact.kind) or is_another_sort(vocabulary, referent, fact.kind):
                return
            referent = referent._replace(kinds=(*referent.kinds, fact.kind))
            sketch = sketch._replace(referents=(*sketch.referents[:index], referent, *sketch.referents[index + 1 :]))
        if isinstance(fact, s.Is | s.Related) and replace(fact, positive=False) in known:
            return
        denied = (each for each in sketch.facts if isinstance(each, s.Related) and not each.positive)
        for denial in (each for each in denied if each.relation == term_of(fact)):
            # "Nobody touches them" leaves no room for somebody else who does.
            parties = {thing: sketch.referents[int(thing)] for thing in denial.things}
            named = {thing for thing, each in parties.items() if not (each.implied or each.pronoun == "none")}
            if len(named) <= 1 and named <= {*free_things(fact)}:
                return
        if sketch.roll is not None and self._is_rolled_for(fact) and fact not in known and depth < _DEEPEST:
            # The roll may be at an earlier event, which sets this one off.
            yield from islice(self._derived(sketch, fact, depth + 1), 12)
        elif fact in known or (isinstance(fact, s.Related) and self._reversed(fact) in known):
            yield sketch
        elif not any((sort, term_of(fact)) in vocabulary.derived for sort in ("kind", "relation", "number")):
            yield sketch._replace(assumed=(*sketch.assumed, fact))
        elif depth < _DEEPEST:
            for each in islice(self._derived(sketch, fact, depth + 1), 12):
                new = each.assumed[len(sketch.assumed) :] * vocabulary.is_detail(fact)
                yield each._replace(background=(*each.background, *new))

    def _derived(self, sketch: Sketch, fact: Said, depth: int) -> Iterator[Sketch]:
        for rule in self._linker.rules_on(term_of(fact))[:3]:
            for conclusion in rule.conclusions:
                allows = getattr(conclusion, "positive", True) and getattr(conclusion, "mode", "may") == "may"
                if term_of(conclusion) == term_of(fact) and allows:
                    binding = dict(zip(free_things(conclusion), free_things(fact), strict=False))
                    yield from (each for each, _ in self._applying(sketch, rule, (), binding, depth))

    def _is_rolled_for(self, fact: Said) -> bool:
        setting_it_off = self._linker.rules_on(term_of(fact)) if isinstance(fact, s.Happens) else ()
        return any(isinstance(node, s.Dice | s.EventValue) for node in walk(tuple(setting_it_off)))

    def _reversed(self, fact: s.Related) -> s.Related | None:
        symmetric = self._vocabulary.signatures["relation", fact.relation].symmetric
        return replace(fact, subject=fact.object, object=fact.subject) if symmetric else None


def question_of(conclusion: s.Conclusion) -> s.Statement | s.NumberOf | None:
    """What a player would ask, to be told this."""
    match conclusion:
        case s.Is() | s.Related():
            return s.affirmed(conclusion)
        case s.Gets(thing, modifier):
            return s.Gets(thing, modifier)
        case s.Acts(mode):
            return replace(conclusion, mode="may" if mode.startswith("may") else "must")
        case s.Compare(_, s.NumberOf() as number, _):
            return number
    return None


def grants(conclusion: s.Conclusion) -> bool:
    return (
        conclusion.mode in ("may", "must") if isinstance(conclusion, s.Acts) else getattr(conclusion, "positive", True)
    )


def rules_granting(linker: Linker, term: str) -> list[Rule]:
    return [
        rule for rule in linker.rules_on(term) if any(term_of(it) == term and grants(it) for it in rule.conclusions)
    ]


def kinds_tested(rule: Rule) -> set[str]:
    stated = {each.kind for each in rule.conditions if isinstance(each, s.Is) and each.positive}
    return stated.union(*(each.kinds for each in rule.things))


def just_met(test: s.Compare) -> s.Compare:
    if not isinstance(test.right, s.Constant):
        return test
    step = {">": 1, "!=": 1, "<": -1}.get(test.operator, 0)
    return s.Compare("=", test.left, replace(test.right, value=test.right.value + step))


def _can_be_stated(slot: object) -> bool:
    """Any other condition is left open, and the answer asks for what it lacks."""
    if isinstance(slot, s.Compare):
        return (
            slot.operator == "=" and isinstance(slot.left, s.NumberOf) and isinstance(slot.right, s.Constant | s.Level)
        )
    if isinstance(slot, s.Happens):
        return all(isinstance(each, str | s.Constant) for each in slot.arguments)
    return isinstance(slot, s.Is | s.Related)
