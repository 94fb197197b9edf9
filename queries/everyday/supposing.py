"""Which of the facts that a reading supposes go without saying."""

from dataclasses import replace

from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing, has_word
from rulewright.queries.everyday.parse_state import PLACES
from rulewright.queries.everyday.sketch import Said, term_of
from rulewright.queries.everyday.slot_filling import kinds_tested, rules_granting
from rulewright.queries.everyday.symbols import label_symbols
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stems


def guesses(hearing: Hearing, trial: Trial) -> list[Said]:
    """The supposed facts that the player may well not have meant."""
    sketch = trial.sketch
    assumed = [fact for fact in sketch.assumed if not (isinstance(fact, s.Is) and hearing.is_general(fact))]
    links = (each for each in (*sketch.facts, *sketch.assumed) if isinstance(each, s.Related))
    implied = {fact for each in links for fact in kinds_implied(hearing.vocabulary, each)}
    implied -= {each for each in implied if _is_anothers_name(hearing, trial, each)}
    assumed = [fact for fact in assumed if fact not in implied and not _is_a_word_for_any_unit(hearing, trial, fact)]
    if not assumed or any(each.on_table for each in sketch.referents):
        return assumed
    if _asks_a_fixed_worth(hearing, trial):
        return []
    used = [fact for fact in sketch.facts if trial.rests_on(fact)]
    said = [fact for fact in assumed if _is_hinted_at(hearing, trial, fact) or _places(hearing, trial, fact)]
    # A rule is only reached on other facts if it is about something that the player did say.
    particular = sum(hearing.is_particular(fact) for fact in used) + len(said)
    of_a_kind = sum(hearing.is_particular(fact, kinds_too=True) for fact in used) + len(said)

    def goes_without_saying(fact: Said) -> bool:
        sides = [sketch.referents[int(thing)].side for thing in free_things(fact)]
        if isinstance(fact, s.Is) and _is_anothers_name(hearing, trial, fact):
            return False
        if _is_what_was_rolled_for(hearing, trial, fact):
            return True
        if is_the_occasion(hearing, trial, fact) or _gives_the_number_a_meaning(hearing, trial, fact):
            return True
        if isinstance(fact, s.Related) and sides[0] and len(set(sides)) == 1:
            return hearing.is_named(fact.relation, {"#friend", "friend"})
        if isinstance(fact, s.Related) and _is_gainsaid(hearing, trial, fact):
            return False
        if fact not in said and _is_a_fork(hearing, trial, fact):
            return False
        if _is_brought_about(hearing, trial, fact) or _goes_with_what_was_told(hearing, trial, fact, used):
            return True
        if fact in said or (of_a_kind and _is_presupposed(hearing, trial, fact)):
            return True
        if isinstance(fact, s.Related):
            return bool(particular) and (
                _only_joins(hearing, trial, fact)
                or hearing.vocabulary.is_detail(fact)
                or (fact in sketch.background and (of_a_kind > 1 or trial.answer.verdict == "no"))
            )
        return _is_scaffolding(hearing, trial, fact, used)

    return [fact for fact in assumed if not goes_without_saying(fact)]


def _is_what_was_rolled_for(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """Whether the player has made a roll, and the best clauses decide what is asked by a roll at this event."""
    sketch = trial.sketch
    if sketch.roll is None or not isinstance(fact, s.Happens) or not _is_best(hearing, trial):
        return False
    told = (each for each in sketch.facts if hearing.is_particular(each, kinds_too=True) and trial.rests_on(each))
    is_hinted = any(word & hearing.said for label in hearing.labels(fact.event) for word in label[-1:]) or any(told)
    return is_hinted and sum(isinstance(each, s.Happens) for each in sketch.assumed) == 1


def _is_a_fork(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """Whether it brings in a unit to make a state so, where the book has another outcome for when there is none."""
    sketch, rules = trial.sketch, hearing.rulebook.rules
    if not (isinstance(sketch.goal, s.Is) and fact in sketch.background and trial.answer.verdict == "yes"):
        return False
    needed = {kind for name in trial.answer.by for kind in kinds_tested(rules[name])}
    kinds = {kind for kind in needed if ("kind", kind) in hearing.vocabulary.details}
    absences = (each for rule in rules.values() for each in rule.conditions if isinstance(each, s.Absent))
    denied = (term_of(each) for absence in absences for each in absence.scope.conditions)
    return not kinds.isdisjoint(denied) and any(sketch.referents[int(each)].implied for each in free_things(fact))


def _is_anothers_name(hearing: Hearing, trial: Trial, fact: s.Is) -> bool:
    """One who speaks of a shot and a return shot does not mean that both are return shots."""
    named = (each for each in trial.sketch.facts if isinstance(each, s.Is) and each.kind == fact.kind)
    is_named = bool(trial.sketch.referents[int(fact.thing)].noun) and not hearing.is_general(fact)
    return is_named and any(each.thing != fact.thing for each in named)


def _is_a_word_for_any_unit(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """In a game of Regiments, Generals and Wagons, "my men" are a Regiment. "My carts" or "my tumbrils" need not be."""
    if not (isinstance(fact, s.Is) and fact.positive and a.UNIT in hearing.vocabulary.parents[fact.kind]):
        return False
    is_called = trial.sketch.referents[int(fact.thing)].called is not None
    is_narrower = any(sense.narrower for links in hearing.links for _, sense in links)
    return not (is_called or is_narrower) and "unit" in thesaurus().concepts.get(tuple(stems(term_of(fact))), ())


def is_the_occasion(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """Whether no rule speaks of the action without it, and the player has told of the rest of the rule's case."""
    goal, rules = trial.sketch.goal, hearing.rulebook.rules
    if not (isinstance(goal, s.Acts) and isinstance(fact, s.Related) and fact.subject == goal.things[0]):
        return False
    needed = [set(map(term_of, rule.conditions)) for rule in hearing.linker.rules_on(goal.action)]
    told = {term_of(each) for each in trial.sketch.facts if isinstance(each, s.Related) and each.things == fact.things}
    deciding = {term_of(each) for name in trial.answer.by for each in walk(rules[name].conditions)}
    return all(fact.relation in each for each in needed) and bool(told & deciding)


def _gives_the_number_a_meaning(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """Whoever asks for a number means a case in which there is one, and no rule gives this one without the fact."""
    goal, facts = trial.sketch.goal, trial.sketch.facts
    if not (isinstance(goal, s.NumberOf) and free_things(fact)[:1] == goal.things[:1] and _is_best(hearing, trial)):
        return False
    is_described = any(
        isinstance(each, s.Is) and each.kind not in hearing.vocabulary.states and not hearing.is_general(each)
        for each in facts
        if free_things(each) == goal.things[:1]
    )
    # Troops that the book lacks are not whichever ones it has.
    is_described = is_described or any(sense.narrower for links in hearing.links for _, sense in links)
    needed = ({*map(term_of, rule.conditions), *kinds_tested(rule)} for rule in hearing.linker.rules_on(goal.number))
    is_open = isinstance(fact, s.Related) or (isinstance(fact, s.Is) and not is_described)
    return is_open and all(term_of(fact) in each for each in needed)


def _goes_with_what_was_told(hearing: Hearing, trial: Trial, fact: Said, used: list[Said]) -> bool:
    """Whether the player told of something that the book never speaks of without it, or that only happens with it."""
    if not _is_best(hearing, trial):
        return False
    told = [each for each in used if hearing.is_particular(each)]
    if isinstance(fact, s.Is):
        steps = (trial.before or trial.answer).explanation.proof
        deciding = [rule for step in steps if (rule := hearing.rulebook.rules.get(step.rule or ""))]
        events = {each.event for each in told if isinstance(each, s.Happens) and each.arguments == (fact.thing,)}
        for rule in (each for each in deciding if each.trigger and each.trigger.event in events):
            if fact.kind in hearing.vocabulary.states and [fact.kind in each.kinds for each in rule.things] == [True]:
                return True
    for each in told:
        # It is a part of the only way in which what the player told of comes about.
        ways = [rule for rule in rules_granting(hearing.linker, term_of(each)) if not rule.trigger]
        is_derived = ("kind", term_of(each)) in hearing.vocabulary.derived
        if isinstance(fact, s.Is) and is_derived and len(ways) == 1 and fact.kind in kinds_tested(ways[0]):
            return True
    if isinstance(fact, s.Is) and isinstance(goal := trial.sketch.goal, s.Acts) and fact.thing == goal.things[0]:
        # Only one sort of troops lands in a Landing Zone.
        grounds = [each for each in trial.sketch.facts if isinstance(each, s.Is) and each.thing in goal.things[1:]]
        grounds = [each for each in grounds if label_symbols(each.kind)[0] & label_symbols(goal.action)[0]]
        is_needed = all(fact.kind in kinds_tested(rule) for rule in hearing.linker.rules_on(goal.action))
        if is_needed and any(fact.kind in hearing.linker.habits.company.get(each.kind, ()) for each in grounds):
            return True
    is_doing = isinstance(fact, s.Is) and any(each.doer == fact.kind for each in hearing.linker.habits.pairings)
    company = hearing.linker.habits.company
    if not (isinstance(fact, s.Related) or is_doing):
        return False
    numbers = [each for each in trial.sketch.facts if isinstance(each, s.Compare)]
    if len(numbers) > 1 and all(each in used for each in numbers) and isinstance(fact, s.Related):
        return True
    return any(term_of(fact) in company.get(term_of(each), ()) for each in told if term_of(each) != term_of(fact))


def _is_best(hearing: Hearing, trial: Trial) -> bool:
    return any(each.id in hearing.found[:3] for each in (trial.before or trial.answer).explanation.relied_on)


def _asks_a_fixed_worth(hearing: Hearing, trial: Trial) -> bool:
    """A modifier that the player names is worth what the book declares, however one comes by it.

    So is a number to which every rule gives the same value.
    """
    goal = trial.sketch.goal
    if isinstance(goal, s.NumberOf):
        rules = hearing.linker.rules_on(goal.number)
        values = {
            getattr(each, "right", None) for rule in rules for each in rule.conclusions if term_of(each) == goal.number
        }
        is_derived = ("number", goal.number) in hearing.vocabulary.derived
        return is_derived and len(values) == 1 and isinstance(values.pop(), s.Constant)
    info = hearing.vocabulary.modifiers.get(goal.modifier) if isinstance(goal, s.Gets) else None
    told = [each for each in trial.sketch.facts if hearing.is_particular(each, kinds_too=True)]
    # "The penalty for being in a ford" names one as well, if only the sort of troops is left to suppose.
    is_described = bool(told) and all(map(trial.rests_on, told)) and hearing.best_clause in trial.answer.clauses
    sorted_out = {each.thing for each in told if isinstance(each, s.Is) and each.kind not in hearing.vocabulary.states}
    is_described = is_described and all(
        isinstance(each, s.Is) and each.kind not in hearing.vocabulary.states and each.thing not in sorted_out
        for each in trial.sketch.assumed
    )
    # Cavalry are not asked about as if they were infantry, though the book may never say that they cannot be.
    sorts = (each for each in trial.sketch.assumed if isinstance(each, s.Is) and not hearing.is_general(each))
    is_recast = any(each.thing in sorted_out and each.kind not in hearing.vocabulary.states for each in sorts)
    is_named = (trial.sketch.sign is None and not is_recast) or is_described
    is_asked = hearing.utterance.sort == "number" and is_named and trial.answer.verdict == "yes"
    worths = hearing.linker.worths.get(term_of(goal), {None})
    is_fixed = bool(info and info.worths and all(info.worths.values())) or (len(worths) == 1 and None not in worths)
    return is_asked and is_fixed


def _is_hinted_at(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """By words that have no other part in the reading, or by the name of the very thing that is asked."""
    sketch, vocabulary = trial.sketch, hearing.vocabulary
    asked = {symbol for label in hearing.labels(term_of(sketch.goal))[:1] for word in label for symbol in word}
    if isinstance(fact, s.Related) and hearing.is_named(fact.relation, asked):
        # To declare a charge is to be charging, but one may ask about attacking without having attacked.
        return len(hearing.labels(term_of(sketch.goal))[0]) > min(map(len, hearing.labels(fact.relation)))
    aliases = {symbol for label in hearing.labels(term_of(sketch.goal))[1:] for word in label for symbol in word}
    if (
        isinstance(fact, s.Is)
        and isinstance(sketch.goal, s.Acts)
        and hearing.is_named(fact.kind, aliases & hearing.said)
    ):
        return fact.thing == sketch.goal.things[0] and fact.kind in vocabulary.states
    if isinstance(fact, s.Is) and isinstance(sketch.goal, s.Acts) and fact.thing in sketch.goal.things[1:]:
        # Those who ask if something keeps them from landing in a zone mean a Landing Zone.
        told = (each for each in sketch.facts if fact.thing in free_things(each) and trial.rests_on(each))
        name = label_symbols(fact.kind)
        if len(name) == 2 and name[0] & asked and any(isinstance(each, s.Related) for each in told):
            return True
    # Those who are called pursuers pursue.
    states = [
        each
        for each in sketch.facts
        if isinstance(each, s.Is) and each.positive and each.thing in free_things(fact)[:1]
    ]
    doing = {symbol for each in states for label in hearing.labels(each.kind) for word in label for symbol in word}
    if isinstance(fact, s.Related) and hearing.is_named(fact.relation, doing, or_alias=False):
        return True
    deeds = [each for each in sketch.facts if isinstance(each, s.Related) and each.positive]
    if isinstance(fact, s.Is) and any(
        each.subject == fact.thing and stems(each.relation) == stems(fact.kind) for each in deeds
    ):
        return True
    if isinstance(fact, s.Related):
        # So do those who are called chargers charge. And to shoot out is to shoot from inside.
        noun = sketch.referents[int(fact.subject)]
        if (
            not noun.implied
            and (fact.relation, 0) in hearing.linker.roles.get(noun.noun, ())
            and stems(noun.noun)[0].startswith(stems(fact.relation)[0])
        ):
            return True
        is_out = any(hearing.words[at].plain == "out" and hearing.links[at - 1] for at in sketch.unused if at)
        if is_out and fact.relation == PLACES[0] and fact.subject in free_things(sketch.goal)[:1]:
            return True
    # Of two units, a loose word could be meant of either.
    units = [each for each in sketch.referents if not each.implied and vocabulary.is_unit(each.kinds)]
    symmetric = isinstance(fact, s.Related) and vocabulary.signatures["relation", fact.relation].symmetric
    # A noun that was passed over has some part in the sentence that was not understood.
    nouns = {at + 1 for at, word in enumerate(hearing.words) if word.plain in f.DETERMINERS - f.QUALIFIERS}
    nouns = nouns if all(len(label) < 2 for label in hearing.labels(term_of(fact))[:1]) else set()
    nouns |= {at + 1 for at, word in enumerate(hearing.words) if word.plain in f.TOWARDS | {"to"}}
    nouns |= {at for at, word in enumerate(hearing.words[1:]) if word.plain in ("a", "an")}
    words = [at for at in sketch.unused if hearing.words[at].plain not in f.PREPOSITIONS and at not in nouns]
    loose = hearing.symbols_at(at for at in words if hearing.words[at].form != "past" or symmetric)
    if symmetric:
        loose |= hearing.said & {"#enemy", "#friend"}
    return (len(units) < 2 or symmetric) and not isinstance(fact, s.Compare) and hearing.is_named(term_of(fact), loose)


def _places(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """In "do woods give cover?", the woods can only be where the unit is."""
    sketch, vocabulary = trial.sketch, hearing.vocabulary
    if not isinstance(fact, s.Related) or fact.relation not in PLACES:
        return False
    ground = sketch.referents[int(fact.object)]
    # So it is in "do they get cover from woods?".
    from_it = {"from"} if isinstance(sketch.goal, s.Gets) and sketch.sign is None else set()
    others = [each for each in (sketch.goal, *sketch.facts) if not isinstance(each, s.Is)]
    units = [each for each in sketch.referents if not each.implied and vocabulary.is_unit(each.kinds)]
    return (
        not ground.implied
        and len(units) < 2
        and all(hearing.words[at].plain in f.DETERMINERS | from_it for at in sketch.unused)
        and fact.object not in free_things(tuple(others))
        and fact.subject in free_things(sketch.goal)[:1]
        and not any(word.plain in f.PREPOSITIONS - {"for", "of", *from_it} for word in hearing.words)
    )


def _is_brought_about(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """Whether an event that the player told of makes it so anyway."""
    # It is supposed from the start, so it must not be there when an earlier event comes.
    events = [each for each in trial.sketch.facts if isinstance(each, s.Happens)][-1:]
    rules = hearing.linker.rules_on(term_of(fact))
    return any(
        fact in substitute(rule.conclusions, dict(zip(free_things(rule.trigger), free_things(event), strict=False)))
        for rule in rules
        for event in events
        if rule.trigger and rule.trigger.event == event.event and not rule.conditions
    )


def _is_presupposed(hearing: Hearing, trial: Trial, fact: Said) -> bool:
    """Whether the answer is no, and every rule that says yes needs this too: without it, the answer is no better."""
    if trial.answer.verdict != "no" or not isinstance(fact, s.Related | s.Is):
        return False
    if isinstance(fact, s.Is) and isinstance(trial.sketch.goal, s.Acts) and fact.thing == trial.sketch.goal.things[0]:
        # Of other troops the rules may be silent, which is no ban. So the question must be about such troops.
        is_the_topic = any(hearing.is_named(fact.kind, hearing.prose_of(id)) for id in hearing.found[:1])
        if not (is_the_topic or fact.kind in hearing.vocabulary.states):
            return False
    granting = rules_granting(hearing.linker, term_of(trial.sketch.goal))
    needed = ({*map(term_of, rule.conditions), *(kind for it in rule.things for kind in it.kinds)} for rule in granting)
    return bool(granting) and all(term_of(fact) in each for each in needed)


def _is_gainsaid(hearing: Hearing, trial: Trial, fact: s.Related) -> bool:
    """The player told it the other way round, did something else there, or spoke of a unit that may be a friend."""
    sketch = trial.sketch
    if fact.relation in PLACES and not sketch.referents[int(fact.object)].implied:
        verbs = (sense.sort for at in sketch.unused for _, sense in hearing.links[at] if sense.term not in PLACES)
        if not {"relation", "action"}.isdisjoint(verbs) and fact.subject in free_things(sketch.goal):
            return True
    if hearing.is_general(fact):
        return "#friend" in hearing.said or ("#enemy" not in hearing.said and _is_of_anybodys_unit(trial, fact))
    return replace(fact, subject=fact.object, object=fact.subject) in trial.sketch.facts


def _is_of_anybodys_unit(trial: Trial, fact: s.Related) -> bool:
    """Whether a ban rests on the side of one that the player only said is there."""
    sketch = trial.sketch
    placed = {each.subject for each in sketch.facts if isinstance(each, s.Related) and each.relation in PLACES}
    others = (sketch.referents[int(each)] for each in placed.intersection(fact.things) - {*free_things(sketch.goal)})
    is_bare = any(each.kinds == (a.UNIT,) and not (each.side or each.implied) for each in others)
    return is_bare and trial.answer.verdict == "no"


def _only_joins(hearing: Hearing, trial: Trial, fact: s.Related) -> bool:
    """A link that the best clause's logic needs and its text passes over.

    It is between two things that the player named, or else the player asked for a number by the whole of its name.
    """
    named = not any(trial.sketch.referents[int(thing)].implied for thing in fact.things) and fact.relation not in PLACES
    if isinstance(goal := trial.sketch.goal, s.NumberOf):
        said, name = hearing.said, label_symbols(goal.number)
        told = [each for each in trial.sketch.facts if hearing.is_particular(each, kinds_too=True)]
        about = [each for each in told if not isinstance(each, s.Is) or each.thing in goal.things]
        is_whole = len(name) > 1 and all(word & said for word in name)
        named = named or (is_whole and all(map(trial.rests_on, about)))
    prose = hearing.prose(trial.answer, deciding_only=True)
    words = [word for label in hearing.labels(fact.relation) for word in label]
    is_best = not set(trial.answer.clauses).isdisjoint(hearing.found[:2])
    whole = all(hearing.words[at].plain in f.DETERMINERS or not hearing.links[at] for at in trial.sketch.unused)
    if not (named and is_best and whole):
        return False
    return bool(words) and not any(has_word(word, prose) for word in words)


def _is_scaffolding(hearing: Hearing, trial: Trial, fact: Said, used: list[Said]) -> bool:
    """A further kind for a piece of ground that the player described, which the clause's own text never asks for."""
    if not isinstance(fact, s.Is) or hearing.vocabulary.root(fact.kind) != a.TERRAIN:
        return False
    described = any(isinstance(each, s.Is) and each.thing == fact.thing for each in used)
    prose = hearing.prose(trial.answer, deciding_only=True)
    return described and not any(has_word(label[0], prose) for label in hearing.labels(fact.kind))
