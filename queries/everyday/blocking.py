"""When silence is a no: every rule that could say yes is kept from applying by something that the player told of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, substitute, terms_of, walk
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.sketch import Said, Sketch, can_be, is_another_sort, term_of
from rulewright.queries.everyday.slot_filling import SlotFiller, grants, kinds_tested, rules_granting
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, trial_of
from rulewright.queries.rulings.results import Answer

_MOST_RULES, _MOST_FACTS = 6, 6
# A number that falls short of a rule's test, or exceeds it, would meet it at one of these.
_EXTREMES = (1, 0, 99)


def blocked(hearing: Hearing, table: Table, trial: Trial) -> Trial | None:
    """The trial, refuted by the fact that keeps a rule of one of the best clauses from saying yes."""
    sketch, rules = trial.sketch, _granting(hearing, trial.sketch)
    is_alone = not any(each.on_table for each in sketch.referents)
    if not (0 < len(rules) <= _MOST_RULES and len(sketch.facts) <= _MOST_FACTS and is_alone):
        return None
    clause_of, found = hearing.rulebook.clause_of, None
    for rule in sorted(rules, key=lambda each: clause_of[each.name] not in hearing.found[:3]):
        is_best = clause_of[rule.name] in hearing.found[:3]
        if not (is_best or found):
            return None
        if not is_best and _needs_more_to_happen(hearing, sketch, rule):
            continue
        obstacles = list(_obstacles(hearing, table, sketch, rule))
        if not (obstacles or _is_for_others(hearing, sketch, rule)):
            return None
        for fact, applying in obstacles if not found else ():
            if _is_telling(hearing, sketch, rule, fact):
                found = replace(trial, refuted=True, contrast=fact, before=applying, unmet=clause_of[rule.name])
    return found


def _granting(hearing: Hearing, sketch: Sketch) -> list[Rule]:
    goal, vocabulary = sketch.goal, hearing.vocabulary
    match goal:
        case s.Gets(modifier=modifier):
            terms = [modifier, *vocabulary.members(modifier)]
        case s.Is(kind=kind) if kind in vocabulary.states:
            terms = sorted(vocabulary.descendants[kind])
        case s.Acts(action=action):
            terms = [action]
        case _:
            return []
    rules = {rule.name: rule for term in terms for rule in rules_granting(hearing.linker, term)}
    is_a_duty = isinstance(goal, s.Acts) and goal.mode == "must"
    binding = (it for it in rules.values() if any(getattr(each, "mode", "") == "must" for each in it.conclusions))
    return list(binding if is_a_duty else rules.values())


def _obstacles(hearing: Hearing, table: Table, sketch: Sketch, rule: Rule) -> Iterator[tuple[Said, Answer | None]]:
    """Each fact with which the rule cannot apply, whatever else is so, and any yes that it gives without that fact."""
    granted = _granted(hearing, sketch, rule)
    needed = substitute(rule.conditions, dict(zip(free_things(granted), free_things(sketch.goal), strict=False)))
    goal = replace(sketch.goal, modifier=term_of(granted)) if isinstance(sketch.goal, s.Gets) else sketch.goal
    for fact in (each for each in sketch.facts if not hearing.is_general(each)):
        applying = next(_cases_without(hearing, table, sketch._replace(goal=goal), rule, fact), None)
        if not applying:
            yield from [(fact, None)] if not getattr(fact, "positive", True) and _turned(fact) in needed else ()
            continue
        case = applying.sketch
        if _recasts_the_doer(hearing, sketch, case, fact):
            continue
        pairs = zip(sketch.referents, case.referents, strict=False)
        own = (told if told.noun else told._replace(kinds=filled.kinds) for told, filled in pairs)
        referents = (*own, *case.referents[len(sketch.referents) :])
        assumed = tuple(each for each in case.assumed if each != _turned(fact))
        told = trial_of(hearing.book, table, case._replace(referents=referents, facts=sketch.facts, assumed=assumed))
        if not (told and (told.answer.verdict == "yes" or told.answer.missing or told.answer.chances)):
            yield fact, applying.answer


def _recasts_the_doer(hearing: Hearing, sketch: Sketch, case: Sketch, fact: Said) -> bool:
    """How far archers may shoot says nothing of scouts, though the book may never say that they are no archers."""
    doer = free_things(sketch.goal)[:1] if getattr(sketch.goal, "mode", "") == "may" else ()

    def sorts(facts: Sequence[Said]) -> bool:
        kinds = (each for each in facts if isinstance(each, s.Is) and each.positive and each != fact)
        lasting = (
            each for each in kinds if each.kind not in hearing.vocabulary.states and not hearing.is_general(each)
        )
        return any(each.thing in doer for each in lasting)

    return sorts(sketch.facts) and sorts(case.assumed)


def _cases_without(hearing: Hearing, table: Table, sketch: Sketch, rule: Rule, fact: Said) -> Iterator[Trial]:
    filler = SlotFiller(hearing.linker, numbers=True)
    cases = (case for other in _otherwise(sketch, fact) for case in islice(filler.completions(other, rule), 2))
    trials = filter(None, (trial_of(hearing.book, table, each) for each in cases))
    return (each for each in trials if each.answer.verdict == "yes" and _is_by(each, rule))


def _granted(hearing: Hearing, sketch: Sketch, rule: Rule) -> s.Conclusion:
    return next(each for each in rule.conclusions if grants(each) and _is_on(hearing, sketch, each))


def _is_on(hearing: Hearing, sketch: Sketch, conclusion: s.Conclusion) -> bool:
    asked, term = term_of(sketch.goal), term_of(conclusion)
    families = getattr(hearing.vocabulary.modifiers.get(term), "families", ())
    return asked in (term, *families, *hearing.vocabulary.ancestors.get(term, ()))


def _is_by(trial: Trial, rule: Rule) -> bool:
    return any(step.rule == rule.name for step in trial.answer.explanation.proof)


def _turned(fact: Said) -> Said | None:
    return replace(fact, positive=not fact.positive) if isinstance(fact, s.Is | s.Related) else None


def _otherwise(sketch: Sketch, fact: Said) -> Iterator[Sketch]:
    """The sketch with another number in its place, or without it."""
    rest = tuple(each for each in sketch.facts if each != fact)
    if isinstance(fact, s.Compare) and isinstance(fact.right, s.Constant):
        for value in _EXTREMES:
            yield sketch._replace(facts=(*rest, replace(fact, right=s.Constant(Fraction(value)))))
    elif isinstance(fact, s.Is) and fact.positive:
        # A name such as "regulars" would say what they are.
        one = sketch.referents[int(fact.thing)]
        bare = one._replace(noun="", kinds=tuple(each for each in one.kinds if each != fact.kind) or one.kinds)
        yield sketch._replace(facts=rest, referents=tuple(bare if it is one else it for it in sketch.referents))
    elif not isinstance(fact, s.Happens):
        yield sketch._replace(facts=rest)


def _is_telling(hearing: Hearing, sketch: Sketch, rule: Rule, fact: Said) -> bool:
    """Whether the rule itself turns on it. That it is for some troops, or on some ground, says nothing of others.

    A modifier with no name is its own rule's alone. Leave for those in one formation is none for another.
    """
    vocabulary, goal = hearing.vocabulary, sketch.goal
    if getattr(_granted(hearing, sketch, rule), "mode", "") != getattr(goal, "mode", ""):
        # Those who need not do a thing may still do it.
        return False
    if not getattr(fact, "positive", True):
        # The rest of a book may well allow what an excerpt allows in one case.
        is_an_excerpt = "excerpt" in dict(hearing.rulebook.book.about).get("covers", "").casefold()
        return not (
            sketch.inverted or isinstance(goal, s.Gets) or (is_an_excerpt and getattr(goal, "mode", "") == "may")
        )
    if isinstance(fact, s.Compare) or (isinstance(goal, s.Gets) and goal.modifier.islower()):
        return True
    absent = tuple(each for each in rule.conditions if isinstance(each, s.Absent))
    excepted = {name for node in walk(absent) for _, name in terms_of(node, vocabulary)}
    above = vocabulary.ancestors.get(term_of(fact), {term_of(fact)})
    is_excepted = any(each in excepted and each not in a.BUILT_IN for each in above - kinds_tested(rule))
    is_the_doers = getattr(goal, "mode", "") == "may" and free_things(fact) == free_things(goal)[:1]
    return is_excepted or (is_the_doers and term_of(fact).startswith("In "))


def _is_for_others(hearing: Hearing, sketch: Sketch, rule: Rule) -> bool:
    """Whether those who are asked about are not of the kind that it is for."""
    kinds = {each.name: each.kinds for each in rule.things}
    pairs = zip(free_things(_granted(hearing, sketch, rule)), free_things(sketch.goal), strict=False)
    needs = [(sketch.referents[int(n)], kind) for name, n in pairs for kind in kinds.get(name, ())]
    return any(not can_be(hearing.vocabulary, *each) or is_another_sort(hearing.vocabulary, *each) for each in needs)


def _needs_more_to_happen(hearing: Hearing, sketch: Sketch, rule: Rule) -> bool:
    """Whether it waits for an event, or for a state, that the player has not told of."""
    told = set(map(term_of, sketch.facts))
    needed = kinds_tested(rule) & hearing.vocabulary.states | {term_of(rule.trigger)} - {""}
    return not needed <= told
