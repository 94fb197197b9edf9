"""Whether the player's words, though they are all one rule's, give its parts to the wrong parties."""

from collections import defaultdict
from itertools import pairwise

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.parties import merges_troops_with_what_they_have
from rulewright.queries.everyday.quantities import SIGNS
from rulewright.queries.everyday.rule_outline import MARKING, RuleOutline, present
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.voice import is_done_to_another, is_suffered
from rulewright.queries.retrieval.words import stems

_TO_ANOTHER = frozenset(stems("target defender enemy he him cause inflict deal remove"))
_RECEIVING = frozenset(stems("get gain lose take suffer pay add need"))
_PLACING = frozenset({"in", "on", "from", "behind", "inside"})
_BEFORE_A_PASSIVE = f.BE | {"when", "if", "get"}


def mistake_a_party(it: RuleOutline) -> bool:
    hearing, conclusion = it.hearing, it.conclusion
    if any(_turns_a_deed_round(it, at) for at in range(len(hearing.words))):
        return True
    # In "how much does the prize gain?", the rule's own word for somebody else is the subject.
    others = {each.name for each in it.rule.things if each.labelled}.difference(it.owner)
    if any(word.plain in others and after.stem in _RECEIVING for word, after in pairwise(hearing.words)):
        return True
    if isinstance(conclusion, s.Gets | s.Compare) and merges_troops_with_what_they_have(hearing):
        return True
    return isinstance(conclusion, s.Gets | s.Acts | s.Compare) and _swaps_a_mark(it)


def _turns_a_deed_round(it: RuleOutline, at: int) -> bool:
    """What one gets for charging is not what one gets when charged, or against a charge."""
    hearing, words = it.hearing, it.hearing.words
    before = words[at - 1].plain if at else ""
    if is_done_to_another(words, at, it.event):
        return True
    mutual = {each.pattern for each in hearing.vocabulary.of_sort("relation") if each.symmetric}
    terms = {sense.term for _, sense in hearing.links[at] if not sense.term.startswith("_ is ")} - mutual
    named = (free_things(each) for each in (it.rule.trigger, *present(it.rule)) if term_of(each) in terms)
    deeds = [things for things in named if {*it.owner} & {*things}]
    if not deeds or it.is_incoming:
        return False
    is_theirs = any(things[:1] == it.owner for things in deeds)
    is_a_participle = before in f.ARTICLES and any(len(each) > 1 for each in deeds)
    is_passive = words[at].form == "past" and (before in _BEFORE_A_PASSIVE or is_a_participle)
    is_passive = is_passive or (words[at].form == "base" and before in f.BE)
    is_anothers = any(word.plain == "against" for word in words[max(at - 2, 0) : at])
    if is_passive or is_anothers or is_suffered(words, at) or any(each.plain == "by" for each in words[at + 1 :][:1]):
        return is_theirs
    # What a deed does to somebody else is asked of as "how many wounds does a shot cause?".
    is_of_another = isinstance(it.conclusion, s.Is) or any(word.stem in _TO_ANOTHER for word in words)
    return not is_theirs and (isinstance(it.conclusion, s.Gets) or not is_of_another)


def _swaps_a_mark(it: RuleOutline) -> bool:
    """The bonus of a square against horse is not that of horse against a square."""
    hearing, words, is_the_owners = it.hearing, it.hearing.words, _whose_marks(it)
    target = next((at for at in range(len(words)) if _opens_a_target(hearing, at)), len(words))
    is_personal = any(word.plain in f.SPEAKER | f.MINE for word in words[: hearing.utterance.start])
    senses = ((at, sense) for at, links in enumerate(hearing.links) for _, sense in links if sense.sort in MARKING)
    for at, sense in senses:
        above = hearing.vocabulary.ancestors.get(sense.term, {sense.term})
        sides = {side for mark in above for side in is_the_owners.get(mark, ())}
        is_of_the_target = at > target or any(each.stem in ("target", "defend") for each in words[at + 1 : at + 3])
        is_troops = sense.sort == "level" or (sense.sort == "kind" and hearing.vocabulary.is_unit([sense.term]))
        is_placed = any(word.plain in _PLACING for word in words[max(at - 2, 0) : at])
        if it.is_incoming:
            is_swapped = sides == {True} and not is_of_the_target and "#shoot" in hearing.symbols_at(range(at))
        elif sides == {True}:
            is_swapped = at > target
        else:
            is_swapped = sides == {False} and not is_of_the_target and (is_troops or is_personal or is_placed)
        if is_swapped:
            return True
    return False


def _whose_marks(it: RuleOutline) -> dict[str, set[bool]]:
    """For each mark, whether it is of those that the conclusion is about, or of somebody else."""
    nodes, vocabulary = (it.rule.things, present(it.rule)), it.hearing.vocabulary
    units = {each.name for each in walk(nodes) if isinstance(each, s.Variable) and vocabulary.is_unit(each.kinds)}
    links = (each for each in walk(nodes) if isinstance(each, s.Related))
    holders = {each.object: each.subject for each in links if each.object not in units}
    found: dict[str, set[bool]] = defaultdict(set)
    for thing, mark in it.marked(nodes):
        if holders.get(thing, thing) in units:
            found[mark].add(holders.get(thing, thing) in it.owner)
    return found


def _opens_a_target(hearing: Hearing, at: int) -> bool:
    """Whether what follows this word is about the other party."""
    words, symbols, before = hearing.words, hearing.symbols_at([at]), hearing.symbols_at(range(at)[-1:])
    word = words[at].plain
    is_close_to = word == "to" and any(each.plain == "close" for each in words[:at])
    if is_close_to or word in ("against", "target", "he", "him", "near") or "#enemy" in symbols:
        return True
    if (word == "at" and before & {*SIGNS, "#shoot"}) or (word == "to" and "#distance" in before):
        return True
    following = at + 1 + any(each.plain in f.DETERMINERS for each in words[at + 1 : at + 2])
    kinds = [it.term for links in hearing.links[following : following + 1] for _, it in links if it.sort == "kind"]
    has_an_object = hearing.vocabulary.is_unit(kinds) if kinds else hearing.names_a_thing(following)
    is_a_deed = words[at].form == "ing" or words[at - 1].plain in ("to", "i", "we", "you")
    return is_a_deed and has_an_object and bool(symbols & {"#shoot", "#attack", "#charge", "#fight"})
