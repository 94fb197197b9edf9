"""When "nothing makes it so" is a real no: the player told of the very thing that keeps the rule from applying."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday.blocking import blocked
from rulewright.queries.everyday.dice_thrown import totals_of, with_roll
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.sentences import Word
from rulewright.queries.everyday.sketch import Said, Sketch, is_other_ground, sorts_of, term_of
from rulewright.queries.everyday.slot_filling import kinds_tested, rules_granting
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, thrown_at, trial_of
from rulewright.queries.retrieval.words import stems

_ANY_ROLL = range(1, 21)


def refuted_by_contrast(hearing: Hearing, table: Table, trial: Trial) -> Trial:
    """The trial, refuted if one of the best clauses would make its goal true were one of its facts the other way."""
    sketch, answer = trial.sketch, trial.answer
    if trial.reply or not (answer.untold or answer.verdict == "silent") or answer.chances:
        return trial
    if sketch.roll is not None:
        others = (each for each in _at_other_rolls(hearing, table, trial) if each.answer.verdict == "yes")
        other = next(others, None) if answer.untold and isinstance(sketch.goal, s.Is) else None
        is_sure = other and not _hangs_on_their_sort(hearing, sketch)
        return replace(trial, refuted=True, before=other.answer) if other and is_sure else trial
    if sketch.assumed or _only_rules_out_one_cause(hearing, sketch):
        return trial
    if _is_other_ground(hearing, trial):
        return replace(trial, refuted=True)
    return _with_its_opposite(hearing, table, trial) or blocked(hearing, table, trial) or trial


def _only_rules_out_one_cause(hearing: Hearing, sketch: Sketch) -> bool:
    """Those who are not routing may be shaken for another reason."""
    told = [
        each
        for each in sketch.facts
        if not (isinstance(each, s.Is) and each.positive and not hearing.is_particular(each))
    ]
    is_a_denial = bool(told) and all(isinstance(each, s.Is) and not each.positive for each in told)
    return is_a_denial and isinstance(sketch.goal, s.Is) and len(rules_granting(hearing.linker, sketch.goal.kind)) > 1


def _is_other_ground(hearing: Hearing, trial: Trial) -> bool:
    """Whether it asks if ground is in a class whose members the book lists, and no rule adds to them."""
    goal, vocabulary = trial.sketch.goal, hearing.vocabulary
    if not (isinstance(goal, s.Is) and len(trial.sketch.facts) == 1 and trial.answer.untold):
        return False
    is_listed = len(sorts_of(vocabulary, goal.kind)) > 1
    is_listed = is_listed and not any(hearing.linker.rules_on(each) for each in vocabulary.descendants[goal.kind])
    own = term_of(trial.sketch.facts[0])
    is_beside = vocabulary.parents.get(own) == vocabulary.parents[goal.kind]
    return is_listed and is_beside and is_other_ground(vocabulary, trial.sketch.referents[int(goal.thing)], goal.kind)


def hangs_on_the_roll(hearing: Hearing, table: Table, trial: Trial, purpose: Sequence[Word]) -> bool:
    """Whether the player's roll is for its last event, and another would have changed the answer."""
    event = [each.event for each in (*trial.sketch.facts, *trial.sketch.assumed) if isinstance(each, s.Happens)][-1]
    rules = (each for each in hearing.rulebook.rules.values() if term_of(each.trigger) == event)
    titles = (hearing.rulebook.every_clause[hearing.rulebook.clause_of[each.name]].title for each in rules)
    own = symbols_of(" . ".join((event, term_of(trial.sketch.goal), "test", *titles)))
    is_for_it = all(symbols_of(word.plain) & own - {"#shoot", "#attack"} for word in purpose)
    return is_for_it and any(
        each.answer.verdict != trial.answer.verdict for each in _at_other_rolls(hearing, table, trial)
    )


def _hangs_on_their_sort(hearing: Hearing, sketch: Sketch) -> bool:
    """Whether the player has not said what their troops are, and the event has an outcome of its own for some."""
    events = set(map(term_of, (*sketch.facts, *sketch.assumed)))
    rules = (each for each in rules_granting(hearing.linker, term_of(sketch.goal)) if term_of(each.trigger) in events)
    vocabulary, troops = hearing.vocabulary, sketch.referents[int(free_things(sketch.goal)[0])]
    sorts = {each for each in sorts_of(vocabulary, a.UNIT) if not hearing.is_general(s.Is("", each))}
    return sorts.isdisjoint(troops.kinds) and any(sorts & kinds_tested(each) for each in rules)


def _at_other_rolls(hearing: Hearing, table: Table, trial: Trial) -> Iterator[Trial]:
    """The same table at the highest roll and the lowest."""
    sketch, thrown = trial.sketch, thrown_at(hearing.book, (*trial.sketch.facts, *trial.sketch.assumed))
    totals = totals_of(thrown[1]) if thrown else _ANY_ROLL
    for roll in (totals[0], totals[-1]):
        assumed = tuple(with_roll(each, roll) if isinstance(each, s.Happens) else each for each in sketch.assumed)
        yield from filter(None, [trial_of(hearing.book, table, sketch._replace(assumed=assumed, roll=roll))])


def _with_its_opposite(hearing: Hearing, table: Table, trial: Trial) -> Trial | None:
    sketch = trial.sketch
    if not (trial.answer.untold and isinstance(sketch.goal, s.Is)):
        return None
    for fact in sketch.facts:
        for opposite in _opposites(hearing, fact):
            facts = tuple(each for told in sketch.facts for each in (opposite if told == fact else [told]))
            # A name such as "regulars" would say what they are.
            unnamed = tuple(each if each.on_table else each._replace(noun="") for each in sketch.referents)
            is_a_kind = isinstance(fact, s.Is) and fact.positive
            referents = unnamed if is_a_kind else sketch.referents
            needed = [it for each in opposite for it in _needed(hearing, each, sketch.goal)]
            other = trial_of(hearing.book, table, sketch._replace(facts=(*needed, *facts), referents=referents))
            if not other or other.answer.verdict != "yes" or sketch.goal in facts:
                continue
            if any(each.id in hearing.found[:2] for each in other.answer.explanation.relied_on):
                return replace(trial, refuted=True, before=other.answer, contrast=fact)
    return None


def _needed(hearing: Hearing, event: Said, goal: s.Is) -> list[Said]:
    """The state that a unit has to be in for its event to have this outcome."""
    if not isinstance(event, s.Happens) or event.arguments != (goal.thing,):
        return []
    rules = hearing.linker.rules_on(goal.kind)
    own = [rule for rule in rules if rule.trigger and rule.trigger.event == event.event and len(rule.things) == 1]
    return [s.Is(goal.thing, kind) for rule in own[:1] for kind in rule.things[0].kinds]


def _opposites(hearing: Hearing, fact: Said) -> Iterator[Sequence[Said]]:
    vocabulary = hearing.vocabulary
    if isinstance(fact, s.Is | s.Related) and not fact.positive:
        yield [replace(fact, positive=True)]
    elif isinstance(fact, s.Related) and not hearing.is_general(fact):
        yield []
    elif isinstance(fact, s.Is) and fact.kind not in vocabulary.states:
        others = [each for each in vocabulary.parents if vocabulary.parents[each] == vocabulary.parents[fact.kind]]
        others = [each for each in others if vocabulary.exclusion(each, fact.kind)]
        yield from [[replace(fact, kind=each)] for each in others if len(others) == 1]
    elif isinstance(fact, s.Happens):
        own = stems(fact.event)
        other = own[2:] if own[:2] == ["fail", "to"] else ["fail", "to", *own]
        yield from (
            [replace(fact, event=it.pattern)] for it in vocabulary.of_sort("event") if stems(it.pattern) == other
        )
