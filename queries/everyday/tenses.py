"""Readings that may have mistaken when a thing was so. A reading is always of the table as it is now."""

from collections.abc import Iterator
from itertools import pairwise

from rulewright.ontology.model import ast as s
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.parse_state import PLACES
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.slot_filling import rules_granting
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.retrieval.words import stems

_WAS = frozenset({"was", "were"})
_CHANGING = frozenset(stems("lose lost spend spent use drop shed burn burnt pay paid regain recover add heal"))
_PRICING = frozenset(stems("cost gain give"))
_REMAINING = frozenset({"left", "remaining", "now", "after", "have", "has"})
_CEASING = frozenset({"stop", "ceas", "finish", "quit"})


def anachronisms(hearing: Hearing, trial: Trial) -> Iterator[str]:
    utterance, words = hearing.utterance, hearing.words
    opening = [word.plain for word in words[utterance.start : max(utterance.spent, default=utterance.start) + 2]]
    is_an_outcome = isinstance(trial.sketch.goal, s.Compare) and any(
        isinstance(each, s.Happens) for each in trial.sketch.facts
    )
    if (opening[0] in _WAS | {"did"} and not is_an_outcome) or (
        utterance.sort == "number" and opening[-1] in _WAS | f.HAVE | {"did"}
    ):
        yield "it asks about the past"
    asked = {word.plain for word in words[utterance.start : utterance.end]}
    is_a_time = "#duration" in symbols_of(term_of(trial.sketch.goal))
    if is_a_time and asked & {"been", "left", "remaining", "more"}:
        yield "it asks about a part of the time"
    totals = {str(getattr(each.right, "value", "")) for each in trial.sketch.facts if isinstance(each, s.Compare)}
    for word, after in pairwise(word for word in words if word.plain not in ("another", "just", "only")):
        if word.stem in _CEASING and after.form == "ing" and after.plain != "being" and not trial.sketch.inverted:
            yield "what has stopped is read as going on"
        if after.is_number and (word.stem in ("gain", "receiv") or (word.stem in _CHANGING and after.plain in totals)):
            yield "a change is read as a total"
    if any(_is_over(hearing, trial, at) for at, word in enumerate(words) if word.plain in _WAS):
        yield "what was so is read as being so"
    events = {each.event for each in trial.sketch.facts if isinstance(each, s.Happens)}
    for at in (at for at, links in enumerate(hearing.links) if any(sense.term in events for _, sense in links)):
        before = [word.plain for word in words[:at]]
        if "while" in before[-2:] or (words[at].form == "ing" and before[-1:] in (["is"], ["are"])):
            yield "what is going on is read as done"
        is_told = not utterance.start <= at < utterance.end
        if (
            is_told
            and any(word in ("after", "since", "having") for word in before[1:][-2:])
            and _is_of_two(hearing, at)
        ):
            yield "events are not told in their order"
    if _puts_an_outcome_first(hearing, trial) or _puts_a_later_number_first(hearing, trial):
        yield "what an event brought about is read as so before it"
    if _gives_what_is_left_for_the_change(hearing, trial):
        yield "it may ask how much is gained or lost, and not how much there then is"
    if _is_the_other_sides_turn(hearing):
        yield "it is the other side's turn"
    if _takes_after_for_during(hearing, trial):
        yield "what is over is read as going on"


def _is_over(hearing: Hearing, trial: Trial, at: int) -> bool:
    """ "Were beaten" tells of something that was done to them, but "were resting" of a state that may have ended."""
    told = {term_of(each) for each in trial.sketch.facts if not isinstance(each, s.Happens) and trial.rests_on(each)}
    after = next((n for n in range(at + 1, len(hearing.words)) if (hearing.words[n].plain,) not in f.FILLERS), None)
    if after is None:
        return False
    is_done_to_them = hearing.words[after].stem in hearing.linker.transitive and hearing.words[after].form != "ing"
    names_a_fact = hearing.words[after].is_number or any(sense.term in told for _, sense in hearing.links[after])
    # It may also tell how things stood when an event came.
    is_before = any(isinstance(each, s.Happens) for each in trial.sketch.facts)
    return names_a_fact and not (is_done_to_them or is_before or hearing.words[after].plain in f.UNCHANGED)


def _puts_an_outcome_first(hearing: Hearing, trial: Trial) -> bool:
    """In "my prisoners gave up", they were no prisoners until then, if nothing else makes them so."""
    facts = trial.sketch.facts
    for state in (each for each in facts if isinstance(each, s.Is) and each.positive and trial.rests_on(each)):
        causes = {way.trigger and way.trigger.event for way in rules_granting(hearing.linker, state.kind)}
        told = {each.event for each in facts if isinstance(each, s.Happens) and state.thing in each.arguments}
        if causes and causes <= told:
            return True
    return False


def _puts_a_later_number_first(hearing: Hearing, trial: Trial) -> bool:
    """In "they were hit for 2 strength" or "were hit, and have 2", that is not what they had before the hit."""
    facts = trial.sketch.facts
    events = {each.event for each in facts if isinstance(each, s.Happens)}
    for given in (each for each in facts if isinstance(each, s.Compare) and isinstance(each.right, s.Constant)):
        changing = {term_of(rule.trigger) for rule in hearing.linker.rules_on(term_of(given))} & events
        told = (at for at, links in enumerate(hearing.links) if any(sense.term in changing for _, sense in links))
        numeral = str(getattr(given.right, "value", ""))
        earlier = [word.plain for word in hearing.words[: next(told, len(hearing.words))]]
        if changing and numeral not in earlier and any(word.plain == numeral for word in hearing.words):
            return True
    return False


def _gives_what_is_left_for_the_change(hearing: Hearing, trial: Trial) -> bool:
    """ "How much fuel for a jump?" is not how much is left after one."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    events = {each.event for each in (*trial.sketch.facts, *trial.sketch.assumed) if isinstance(each, s.Happens)}
    rules = (each for each in hearing.linker.rules_on(term_of(goal)) if term_of(each.trigger) in events)
    steps = (each for rule in rules for each in rule.conclusions if term_of(each) == term_of(goal))
    if not (isinstance(goal, s.NumberOf) and any(isinstance(each, s.Adjust) for each in steps)):
        return False
    asked = hearing.words[utterance.start : utterance.end]
    is_of_what_is = any(word.plain in _REMAINING for word in asked) or asked[0].plain == "what"
    return not is_of_what_is or any(word.stem in _CHANGING | _PRICING - {*stems(goal.number)} for word in asked)


def _is_the_other_sides_turn(hearing: Hearing) -> bool:
    """The rules are read as they stand in the turn of whoever acts."""
    words = hearing.words
    spans = (at for at, word in enumerate(words) if word.plain == "phase" or "#turn" in hearing.symbols_at([at]))
    return any(
        (words[n].plain in ("his", "her") or "#enemy" in hearing.symbols_at([n])) and not hearing.names_a_thing(n + 1)
        for at in spans
        for n in range(max(at - 2, 0), at)
        if words[at].form == "base" and (n == at - 1 or words[at].plain == "phase")
    )


def _is_of_two(hearing: Hearing, at: int) -> bool:
    """Whether another event is told of before this one."""
    return any(sense.sort == "event" for links in hearing.links[:at] for _, sense in links)


def _takes_after_for_during(hearing: Hearing, trial: Trial) -> bool:
    """After a fight they are no longer fighting, and "after attacking" does not say who was attacked."""
    words, told = hearing.words, {term_of(each) for each in trial.sketch.facts if not isinstance(each, s.Happens)}
    for at in (n for n, word in enumerate(words) if word.plain == "after"):
        for n in range(
            at + 1, next((n for n in range(at, len(words)) if words[n].plain in f.STOPS | {","}), len(words))
        ):
            senses = [sense for _, sense in hearing.links[n] if sense.term in told]
            is_going_on = any(it.sort == "relation" and it.term not in PLACES and not it.form for it in senses)
            is_an_outcome = "#beat" in hearing.symbols_at([n])
            if not is_an_outcome and (is_going_on or (senses and words[n].stem in hearing.linker.transitive)):
                return True
    return False
