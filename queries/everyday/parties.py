"""Readings that may have mistaken who is who."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, substitute, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.accounting import is_read_as_their_deed
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.parse_state import PLACES
from rulewright.queries.everyday.sketch import Sketch, is_a, term_of
from rulewright.queries.everyday.slot_filling import rules_granting
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.everyday.voice import is_suffered
from rulewright.queries.retrieval.thesaurus import thesaurus


def mix_ups(hearing: Hearing, trial: Trial) -> Iterator[str]:
    typed = {word.typed.casefold() for word in hearing.words}
    if typed & {"you", "your"} and typed & {"i", "we", "my", "our", "me", "us"}:
        yield "you and I may be two"
    if _places_the_wrong_party(hearing, trial):
        yield "a place may be the other party's"
    if _is_at_ones_own(hearing, trial):
        yield "it is done to the player's own side"
    if _takes_an_enemy_for_a_friend(hearing, trial):
        yield "the rule is about friends"
    if _ignores_a_role(hearing, trial):
        yield "somebody is named by a part that they do not play"
    if _leaves_the_speaker_out(trial):
        yield "what the player says of themselves may be of the troops that they ask about"
    if _makes_enemies_of_friends(hearing, trial):
        yield "they may be on the same side"
    if merges_troops_with_what_they_have(hearing):
        yield "troops are read as their crew, or as something else of theirs"
    if any(word.plain.endswith(("self", "selves")) for word in hearing.words) and _has_an_unnamed_object(trial):
        yield "it may be done to themselves"
    if _drops_an_owner(hearing):
        yield "some troops are a part of others"
    if _may_be_done_to_them(hearing, trial):
        yield "it may be done to them, and not by them"
    if _takes_a_bystander_for_the_target(hearing, trial):
        yield "those that they are measured from need not be the target"
    undergone = (
        at for at in range(1, len(hearing.words)) if hearing.words[at - 1].plain in f.SUBORDINATORS | {"being"}
    )
    if any(is_suffered(hearing.words, at) and is_read_as_their_deed(hearing, trial, at) for at in undergone):
        yield "what is done to them is read as done by them"
    if _gives_the_doer_its_objects_state(hearing, trial):
        yield "what is said of those that it is done to is read as said of the doer"
    if _supplies_the_doer(hearing, trial):
        yield "somebody else may have done it"


def said_of_both(hearing: Hearing, sketch: Sketch) -> Iterator[Sketch]:
    """If "we are both on the hill", then so is whichever other unit the reading brings in."""
    units = {str(n) for n, each in enumerate(sketch.referents) if hearing.vocabulary.is_unit(each.kinds)}
    told = [each for each in sketch.facts if len(units.intersection(free_things(each))) == 1]
    for other in sorted(units - {*free_things(tuple(told))}):
        if mirrored := tuple(substitute(each, dict.fromkeys(units, other)) for each in told):
            yield sketch._replace(facts=(*sketch.facts, *mirrored))


def against_each(hearing: Hearing, sketch: Sketch) -> Iterator[Sketch]:
    """A modifier that one has in general may be denied against the very unit that the player says is attacking."""
    goal = sketch.goal
    if isinstance(goal, s.Gets) and not goal.against:
        denials = (each for rule in hearing.linker.rules_on(goal.modifier) for each in rule.conclusions)
        is_at_stake = any(isinstance(each, s.Gets) and each.against and not each.positive for each in denials)
        deeds = (each for each in sketch.facts if isinstance(each, s.Related) and each.object == goal.thing)
        foes = {
            each.subject for each in deeds if symbols_of(each.relation) & {"#attack", "#charge", "#fight", "#shoot"}
        }
        yield from (sketch._replace(goal=replace(goal, against=each)) for each in sorted(foes) if is_at_stake)


def _makes_enemies_of_friends(hearing: Hearing, trial: Trial) -> bool:
    """Whether it supposes that two units are enemies, where both are "my" units, or only their nations are given."""
    sketch, nations = trial.sketch, {f"#{each}" for each in thesaurus().collections["nations"]}
    supposed = [each for each in sketch.assumed if term_of(each) == hearing.linker.habits.opposition]
    named = [it for at in range(len(hearing.words)) for it in hearing.symbols_at([at]) & nations]
    has_sides = any(sketch.referents[int(thing)].side for thing in free_things(tuple(supposed)))
    is_mine = any(hearing.words[at].plain in f.MINE for at in sketch.unused)
    return bool(supposed) and (is_mine or len({*named}) < len(named) or (len(named) > 1 and not has_sides))


def merges_troops_with_what_they_have(hearing: Hearing) -> bool:
    """A "tank crew" is no tank, and a "knight's horse" is no knight."""

    def is_a_sort(at: int) -> bool:
        kinds = [sense.term for _, sense in hearing.links[at] if sense.sort == "kind" and not sense.cost]
        return any(hearing.vocabulary.is_unit([each]) and each not in hearing.vocabulary.states for each in kinds)

    return any(
        is_a_sort(at)
        and (after.stem == "crew" or (word.owns and after.form == "base" and hearing.names_a_thing(at + 1)))
        and all(end == at + 1 for end, _ in hearing.links[at])
        for at, (word, after) in enumerate(pairwise(hearing.words))
    )


def _has_an_unnamed_object(trial: Trial) -> bool:
    return any(trial.sketch.referents[int(each)].implied for each in free_things(trial.sketch.goal)[1:])


def _may_be_done_to_them(hearing: Hearing, trial: Trial) -> bool:
    """Where a ship may launch a boat, "can boats launch?" does not ask if they may launch other boats."""
    goal = trial.sketch.goal
    if not (isinstance(goal, s.Acts) and trial.answer.verdict == "no" and _has_an_unnamed_object(trial)):
        return False
    doer = trial.sketch.referents[int(goal.things[0])]
    rules = rules_granting(hearing.linker, goal.action)
    objects = [(rule, each.things[-1]) for rule in rules for each in rule.conclusions if isinstance(each, s.Acts)]
    kinds = {kind for rule, name in objects for each in rule.things if each.name == name for kind in each.kinds}
    # A ban on just such troops is about them, whatever else may be done to them.
    banned = {kind for name in trial.answer.by for it in hearing.rulebook.rules[name].things[:1] for kind in it.kinds}
    named = kinds if banned.isdisjoint(doer.kinds[1:]) else set()
    return any(is_a(hearing.vocabulary, doer, each) and not hearing.is_general(s.Is("", each)) for each in named)


def _takes_a_bystander_for_the_target(hearing: Hearing, trial: Trial) -> bool:
    """In "my guns are 10 inches from the general. Can they fire?", nobody says that it would be at him."""
    sketch, goal, utterance = trial.sketch, trial.sketch.goal, hearing.utterance
    if not (isinstance(goal, s.Acts) and len(goal.things) > 1):
        return False
    links = [each for each in sketch.facts if {goal.things[0], goal.things[-1]} <= {*free_things(each)}]
    doer, target = (sketch.referents[int(goal.things[n])] for n in (0, -1))
    if not links or not all(isinstance(each, s.Compare) for each in links) or target.side == "theirs":
        return False
    asked = range(utterance.start, utterance.end)
    if target.implied:
        # "My ship is 3 hexes away" is from the speaker, who is then not that ship.
        return bool(doer.noun) and doer.side == "mine" and any(hearing.words[at].plain == "i" for at in asked)
    is_named = any(it.term in target.kinds for at in asked for _, it in hearing.links[at] if it.term not in doer.kinds)
    is_named = is_named or any(hearing.words[at].plain in f.OBJECTS | {"it"} for at in asked[2:])
    return hearing.vocabulary.is_unit(target.kinds) and target.noun not in ("", "target") and not is_named


def _gives_the_doer_its_objects_state(hearing: Hearing, trial: Trial) -> bool:
    """The book's action may take no object, though the player's does: "can I attack a shaken unit?"."""
    sketch, words = trial.sketch, hearing.words
    if not (isinstance(sketch.goal, s.Acts) and len(sketch.goal.things) == 1):
        return False
    ends = [end for links in hearing.links for end, sense in links if sense.term == sketch.goal.action]
    ends += [end + 1 for end in ends if any(each.plain in ("at", "on") for each in words[end : end + 1])]
    starts = [end + 1 for end in ends if any(each.plain in ("a", "an", "the", "his") for each in words[end : end + 1])]
    described = {sense.term for at in starts for links in hearing.links[at : at + 2] for _, sense in links}
    own = tuple(each for each in (*sketch.facts, *sketch.assumed) if free_things(each) == sketch.goal.things)
    told = {term_of(each) for each in own if not hearing.is_general(each)}
    return not described.isdisjoint(told | {each.name for each in walk(own) if isinstance(each, s.Level)})


def _drops_an_owner(hearing: Hearing) -> bool:
    """A convoy and "its damaged units" are not two strangers."""
    asked = range(hearing.utterance.start, hearing.utterance.end)
    owned = (
        at + 1 for at in asked if hearing.words[at].plain == "its" and hearing.linker.units_end(hearing.words[at:])
    )
    return any("#friend" not in hearing.symbols_at([at]) for at in owned)


def _supplies_the_doer(hearing: Hearing, trial: Trial) -> bool:
    """One who asks to enter "an occupied wood" is not the one who occupies it."""
    goal, words = trial.sketch.goal, hearing.words
    links = (each for each in trial.sketch.facts if isinstance(each, s.Related))
    own = {each.relation for each in links if each.subject in free_things(goal)[:1]}
    before_a_noun = (
        at for at in range(1, len(words)) if words[at - 1].plain in f.ARTICLES and words[at].form == "past"
    )
    return any(sense.term in own for at in before_a_noun for _, sense in hearing.links[at])


def _leaves_the_speaker_out(trial: Trial) -> bool:
    """ "We are in a wood. Can my guns fire?" may well be about one unit."""
    sketch = trial.sketch
    asked = free_things(sketch.goal)
    speakers = {str(n) for n, each in enumerate(sketch.referents) if each.pronoun == "i" and not each.noun} - {*asked}
    is_about_ones_own = any(sketch.referents[int(thing)].side == "mine" for thing in asked[:1])
    told = [each for each in sketch.facts if not speakers.isdisjoint(free_things(each)) and not isinstance(each, s.Is)]
    return is_about_ones_own and any(
        not trial.rests_on(each) and {*free_things(each)}.isdisjoint(asked) for each in told
    )


def _takes_an_enemy_for_a_friend(hearing: Hearing, trial: Trial) -> bool:
    goal, prose = trial.sketch.goal, hearing.prose(trial.answer, deciding_only=True)
    parties = [trial.sketch.referents[int(each)] for each in free_things(goal)]
    is_to_an_enemy = len(parties) == 2 and parties[1].side == "theirs" and parties[0].side != "theirs"
    return isinstance(goal, s.Acts) and is_to_an_enemy and "#friend" in prose and "#enemy" not in prose


def _is_at_ones_own(hearing: Hearing, trial: Trial) -> bool:
    goal, asked = trial.sketch.goal, range(hearing.utterance.start, hearing.utterance.end)
    objects = [trial.sketch.referents[int(each)] for each in free_things(goal)[1:]]
    is_to_troops = isinstance(goal, s.Acts) and any(hearing.vocabulary.is_unit(each.kinds) for each in objects)
    is_own = any(
        hearing.words[at].plain == "own" or "#friend" in hearing.symbols_at([at])
        for at in asked
        if any(sense.sort == "kind" for links in hearing.links[at + 1 : at + 2] for _, sense in links)
    )
    return is_to_troops and is_own and "#friend" not in hearing.prose(trial.answer)


def _places_the_wrong_party(hearing: Hearing, trial: Trial) -> bool:
    """To deploy outside a wood is not to deploy in it, and to shoot inside one says where the target is."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    asked = {word.plain for word in hearing.words[utterance.start : utterance.end]}
    links = [each for each in trial.sketch.facts if isinstance(each, s.Related)]
    places = [each for each in links if each.relation in PLACES]
    if not isinstance(goal, s.Acts):
        return False
    # "He is 9 inches away through a wood" is of the way to him.
    ways = {
        it.term for at, word in enumerate(hearing.words) if word.plain in f.PARTICLES for _, it in hearing.links[at]
    }
    if any(each.relation in ways and each.subject in goal.things[1:] and not trial.rests_on(each) for each in links):
        return True
    if "outside" in asked and any(not each.positive and each.things == goal.things for each in places):
        return True
    is_said_twice = any(each != other and each.things == other.things for each in places for other in links)
    return is_said_twice and "inside" in asked and len(goal.things) == 2


def _ignores_a_role(hearing: Hearing, trial: Trial) -> bool:
    """To call a unit the loser says nothing to the reasoner, unless the reading has it lose."""
    sketch, roles = trial.sketch, hearing.linker.roles
    links = [each for each in (*sketch.facts, *sketch.assumed) if isinstance(each, s.Related)]
    for thing in free_things(sketch.goal)[:1]:
        referent = sketch.referents[int(thing)]
        is_a_label = referent.noun in roles and not (referent.implied or referent.on_table)
        plays = {(each.relation, each.things.index(thing)) for each in links if thing in each.things}
        if (
            is_a_label
            and referent.noun.endswith("er")
            and len(referent.kinds) == 1
            and plays.isdisjoint(roles[referent.noun])
        ):
            return True
    return False
