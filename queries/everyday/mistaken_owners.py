"""Readings that may have mistaken whose modifier or number it is."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.quantities import SIGNS
from rulewright.queries.everyday.sketch import is_a, term_of
from rulewright.queries.everyday.slot_filling import kinds_tested
from rulewright.queries.everyday.trials import Trial


def mistaken_owners(hearing: Hearing, trial: Trial) -> Iterator[str]:
    if _mistakes_the_giver(hearing, trial):
        yield "troops that give a modifier are read as getting it"
    if _gives_it_to_another(hearing, trial):
        yield "the modifier is asked of somebody else"
    if _takes_a_number_from_the_other_side(hearing, trial):
        yield "a number may be the other side's"
    if _turns_a_threat_round(hearing, trial):
        yield "what is done against a unit is read as done by it"
    if _gives_a_number_to_nobody(trial):
        yield "a number may be somebody else's"
    if _is_against_the_speaker(hearing, trial):
        yield "a modifier against the player is read as theirs"
    if _takes_the_target_for_the_owner(hearing, trial):
        yield "those that it is against are read as having it"
    if _misses_an_exception_for_the_opponent(hearing, trial):
        yield "there is an exception against such troops"


def _mistakes_the_giver(hearing: Hearing, trial: Trial) -> bool:
    """Troops may give cover, count as it or be it. Those that one has cover from do not have it."""
    goal, words, utterance = trial.sketch.goal, hearing.words, hearing.utterance
    if not isinstance(goal, s.Gets):
        return False
    asked = range(utterance.start, utterance.end)
    troops = [
        at
        for at in asked
        if any(sense.sort == "kind" and hearing.vocabulary.is_unit([sense.term]) for _, sense in hearing.links[at])
    ]
    modifiers = [at for at in asked if any(sense.term == goal.modifier for _, sense in hearing.links[at])]
    is_also_a_kind = goal.modifier in hearing.vocabulary.parents and not hearing.vocabulary.is_family(goal.modifier)
    is_said_to_be = not is_also_a_kind and any(words[at - 1].plain == "as" or at - 1 in troops for at in modifiers)
    return any(
        (is_said_to_be and trial.answer.verdict == "no")
        or any(word.plain in f.GIVES for word in words[at + 1 : at + 2])
        or words[at - 1].plain == "from"
        for at in troops
    )


def _gives_it_to_another(hearing: Hearing, trial: Trial) -> bool:
    """In "do charged pikes get a bonus?", the pikes stand before the verb."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    if not isinstance(goal, s.Gets):
        return False
    verbs = [at for at in range(utterance.start + 1, utterance.end) if hearing.words[at].plain in ("get", "gets")]
    kinds = [sense.term for at in verbs[:1] for _, sense in hearing.links[at - 1] if sense.sort == "kind"]
    owner = trial.sketch.referents[int(goal.thing)]
    is_unnamed = not (owner.noun or owner.pronoun == "i")
    return (
        hearing.vocabulary.is_unit(kinds) and is_unnamed and not all(is_a(hearing.vocabulary, owner, k) for k in kinds)
    )


def _takes_a_number_from_the_other_side(hearing: Hearing, trial: Trial) -> bool:
    """In "my bonus against 40 points", the points are somebody else's, and the bonus is not."""
    goal, words = trial.sketch.goal, hearing.words
    if not isinstance(goal, s.NumberOf) or not goal.things:
        return False
    is_mine = any(word.plain in f.MINE for word in words[hearing.utterance.start : hearing.utterance.start + 3])
    if is_mine and trial.sketch.referents[int(goal.things[0])].side == "theirs":
        return True
    own = [
        each for each in trial.sketch.facts if isinstance(each, s.Compare) and free_things(each)[:1] == goal.things[:1]
    ]
    after = (words[at + 1 : at + 3] for at, word in enumerate(words) if word.plain == "against")
    return bool(own) and any(
        not run or any(it.is_number or it.plain in f.SPEAKER | f.STOPS for it in run) for run in after
    )


def _turns_a_threat_round(hearing: Hearing, trial: Trial) -> bool:
    """In "do I get cover against a charge?", it is somebody else who charges."""
    sketch, words = trial.sketch, hearing.words
    subject = getattr(sketch.goal, "thing", None)
    done = {term_of(each) for each in sketch.facts if isinstance(each, s.Related) and each.subject == subject}
    after = [at + 1 for at, word in enumerate(words[:-1]) if word.plain == "against"]
    nouns = [at + (words[at].plain in f.DETERMINERS and at + 1 < len(words)) for at in after]
    return any(sense.sort == "relation" and sense.term in done for at in nouns for _, sense in hearing.links[at])


def _gives_a_number_to_nobody(trial: Trial) -> bool:
    """Whether a number's owner is a unit that the player neither speaks of nor asks about."""
    sketch = trial.sketch
    owners = {thing for each in sketch.facts if isinstance(each, s.Compare) for thing in free_things(each)[:1]}
    told = free_things((sketch.goal, *(each for each in sketch.facts if not isinstance(each, s.Compare))))
    return any(
        not (each.noun or each.side or each.pronoun) for each in (sketch.referents[int(n)] for n in owners - {*told})
    )


def _is_against_the_speaker(hearing: Hearing, trial: Trial) -> bool:
    goal, words = trial.sketch.goal, hearing.words[hearing.utterance.start : hearing.utterance.end]
    is_mine = isinstance(goal, s.Gets) and trial.sketch.referents[int(goal.thing)].side == "mine"
    return is_mine and any(one.plain == "against" and other.plain in ("me", "us") for one, other in pairwise(words))


def _takes_the_target_for_the_owner(hearing: Hearing, trial: Trial) -> bool:
    """What follows "against", "the penalty at" or "needed to hit" describes the other party."""
    sketch, goal, words = trial.sketch, trial.sketch.goal, hearing.words
    if not isinstance(goal, s.Gets | s.NumberOf) or " against _" in term_of(goal) or not free_things(goal):
        return False
    asked = range(hearing.utterance.start + 1, hearing.utterance.end)
    start = next((at + 1 for at in asked if _comes_before_a_target(hearing, at)), asked.stop)
    phrase = takewhile(lambda at: words[at].plain not in f.SUBORDINATORS | {",", "for", "my"}, range(start, asked.stop))
    told = {sense.term for at in phrase for _, sense in hearing.links[at] if sense.sort in ("kind", "level")}
    units = {str(n) for n, each in enumerate(sketch.referents) if hearing.vocabulary.is_unit(each.kinds)}

    def said_of(things: set[str]) -> set[str]:
        known = (*sketch.facts, *sketch.assumed)
        links = (each for each in known if isinstance(each, s.Related) and each.subject in things)
        things = things | {each.object for each in links if each.object not in units}
        facts = [each for each in known if {*free_things(each)} <= things and not hearing.is_general(each)]
        return {term_of(each) for each in facts} | {
            each.name for each in walk(tuple(facts)) if isinstance(each, s.Level)
        }

    owner = {free_things(goal)[0]}
    return bool(told & said_of(owner) - said_of(units - owner))


def _comes_before_a_target(hearing: Hearing, at: int) -> bool:
    word, before = hearing.words[at].plain, hearing.words[at - 1].plain
    is_at = word == "at" and bool(hearing.symbols_at([at - 1]) & {*SIGNS, "#shoot"})
    is_at = is_at or (
        word == "to" and "#distance" in hearing.symbols_at([at - 1]) and hearing.words[at - 1].plain != "far"
    )
    is_a_verb = before == "to" and bool(hearing.symbols_at([at]) & {"#shoot", "#attack"})
    is_doing = before == "for" and hearing.words[at].form == "ing" and hearing.symbols_at([at]) & {"#fight", "#attack"}
    is_a_verb = is_a_verb or bool(is_doing and any(each.plain in f.ARTICLES for each in hearing.words[at + 1 : at + 2]))
    has_an_object = any(not (each.is_number or each.plain in f.PREPOSITIONS) for each in hearing.words[at + 1 : at + 2])
    return has_an_object and (word == "against" or is_at or is_a_verb)


def _misses_an_exception_for_the_opponent(hearing: Hearing, trial: Trial) -> bool:
    """ "Do they get cover against mortars?" means when mortars shoot at them, which the reading does not say."""
    goal = trial.sketch.goal
    if not (isinstance(goal, s.Gets) and goal.against and trial.answer.verdict == "yes"):
        return False
    ancestors = hearing.vocabulary.ancestors
    kinds = {it for each in trial.sketch.referents[int(goal.against)].kinds for it in ancestors[each]}
    kinds = {each for each in kinds if not hearing.is_general(s.Is("", each))}
    others = (each for each in hearing.linker.rules_on(goal.modifier) if hearing.is_an_exception_to(each, trial.answer))
    return any(kinds & kinds_tested(each) for each in others)
