"""Whether a reading is safe to reply from, by its quick answer. Each test is one way in which it can be wrong."""

from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.candidates import Candidate
from rulewright.queries.everyday.misread_numbers import misread_numbers
from rulewright.queries.everyday.misreadings import misreadings
from rulewright.queries.everyday.mistaken_owners import mistaken_owners
from rulewright.queries.everyday.parties import mix_ups
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.slot_filling import kinds_tested
from rulewright.queries.everyday.supposing import is_the_occasion
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.tenses import anachronisms

OPEN_TO_ARGUMENT = "the ruling is open to argument"


def doubts(it: Candidate) -> Iterator[str]:
    """The reasons not to reply."""
    hearing, sketch, answer = it.hearing, it.sketch, it.answer
    if it.is_of_two_names:
        return
    if hearing.utterance.sort == "open":
        yield "it asks for more than yes, no or a number"
    is_bare = all(map(hearing.is_general, sketch.facts)) and all(each.implied for each in sketch.referents)
    if it.is_number and is_bare and hearing.utterance.sort == "claim" and hearing.words[-1].plain != "?":
        yield "it only names something to look up"
    if it.unexplained:
        yield "a word is not accounted for"
    yield from misreadings(hearing, it.trial)
    yield from misread_numbers(hearing, it.trial)
    yield from mix_ups(hearing, it.trial)
    yield from mistaken_owners(hearing, it.trial)
    yield from anachronisms(hearing, it.trial)
    if not it.is_settled:
        yield OPEN_TO_ARGUMENT
    if _only_repeats(it):
        yield "the answer only repeats the question"
    elif not (it.is_found or it.trial.refuted) and not _is_word_for_word(it):
        yield "the deciding clause is not about what was asked"
    if _is_done_to_ones_own(it):
        yield "it is done to the player's own side"
    if it.unplaced or not sketch.friends <= {*free_things((sketch.goal, *sketch.facts, *sketch.assumed))}:
        yield "something that the player named has no part in it"
    doing = it.idle or any(isinstance(each, s.Happens) for each in sketch.facts)
    if isinstance(sketch.goal, s.NumberOf) and doing and not hearing.is_named(sketch.goal.number, hearing.said):
        yield "another number may be meant"
    asked = () if it.trial.refuted else hearing.words[hearing.utterance.start : hearing.utterance.end]
    if (
        any(isinstance(each, s.Compare) for each in it.idle)
        and any(word.is_number for word in asked)
        and not it.is_number
    ):
        yield "a number in the question has no part in the answer"
    rules = hearing.rulebook.rules
    if answer.value == "0" and any(rules[name].starting for name in answer.by if name in rules):
        yield "the number has not been given, and only starts at 0"
    if sketch.strained and not _ties_all_together(it):
        yield "a pronoun may mean something else"
    passed_over = any(map(hearing.is_particular, it.idle)) and answer.verdict == "yes"
    if it.guesses or (passed_over and not all(map(hearing.is_general, sketch.assumed))):
        yield "it supposes something"
    described = any(hearing.is_particular(each, kinds_too=True) for each in sketch.facts)
    if sketch.assumed and answer.assumed and answer.verdict == "yes" and described and not it.used:
        yield "it supposes a case for an assumed rule, which says nothing of such troops"
    if not it.is_number and _has_open_exception(it):
        yield "there is an exception for such a case"
    is_decided = answer.verdict == "yes" or it.trial.unmet == hearing.best_clause or _is_the_only_modifier(it)
    if sketch.sign is not None and (not is_decided or it.idle or not (it.used or sketch.assumed)):
        yield "another modifier may be meant"


def _is_the_only_modifier(it: Candidate) -> bool:
    """Whether the best clause denies it, and no other to the same purpose goes with all that the player told of."""
    hearing, goal = it.hearing, it.sketch.goal
    if not isinstance(goal, s.Gets) or it.sketch.assumed or hearing.best_clause not in it.answer.clauses:
        return False
    modifiers = hearing.vocabulary.modifiers
    earned = hearing.linker.earned({term_of(each) for each in it.sketch.facts})
    alike = [each for each in earned if goal.purpose in modifiers[each].purposes]
    return alike == [goal.modifier]


def _only_repeats(it: Candidate) -> bool:
    """That regulars are not elites does not say that they cannot become so."""
    answer, utterance = it.answer, it.hearing.utterance
    if it.is_circular or not (answer.explanation.relied_on or it.trial.refuted):
        return True
    is_explained = it.trial.contrast or (it.trial.refuted and it.sketch.roll is not None)
    if answer.verdict != "no" or answer.by or is_explained or isinstance(it.sketch.goal, s.Acts):
        return False
    becoming = any(any(utterance.phrases_at(at, f.CHANGES)) for at in range(len(utterance.words)))
    # "Do they rally?" asks of a change too.
    is_counted_as = any(any(utterance.phrases_at(at, f.BECOMES)) for at in range(utterance.start, utterance.end))
    is_a_verb = utterance.words[utterance.start].plain in f.DO and isinstance(it.sketch.goal, s.Is)
    becoming = becoming or (is_a_verb and not (is_counted_as or it.trial.refuted or it.sketch.inverted))
    if is_counted_as and answer.assumed:
        # A part may count as the whole, though the two kinds are assumed to differ.
        return True
    is_lasting = term_of(it.sketch.goal) not in it.hearing.vocabulary.states and not it.trial.refuted
    return bool(becoming or it.unexplained or it.sketch.assumed or (it.idle and is_lasting))


def _is_word_for_word(it: Candidate) -> bool:
    is_state = isinstance(it.sketch.goal, s.Is | s.Related)
    is_named = isinstance(it.sketch.goal, s.NumberOf) and it.hearing.is_named(it.sketch.goal.number, it.hearing.said)
    return not ((it.ignored if is_named else it.sketch.unused) or it.sketch.assumed or (is_state and not it.used))


def _is_done_to_ones_own(it: Candidate) -> bool:
    parties = [it.sketch.referents[int(thing)] for thing in free_things(it.sketch.goal)]
    if not isinstance(it.sketch.goal, s.Acts) or len(parties) < 2:
        return False
    friends = [it.sketch.referents[int(thing)] for thing in it.sketch.friends]
    sides = {"mine" if each in friends or "#friend" in symbols_of(each.noun) else each.side for each in parties}
    is_to_troops = all(it.hearing.vocabulary.is_unit(each.kinds) for each in parties)
    is_to_friends = "#friend" in it.hearing.prose(it.answer, deciding_only=True)
    return is_to_troops and sides in ({"mine"}, {"theirs"}) and not is_to_friends


def _ties_all_together(it: Candidate) -> bool:
    """Whether the answer gives a part to everybody that a pronoun could have meant instead."""
    named = {str(n) for n, each in enumerate(it.sketch.referents) if each.noun or each.side}
    positive = tuple(each for each in it.used if getattr(each, "positive", True))
    occasions = [each for each in it.sketch.assumed if is_the_occasion(it.hearing, it.trial, each)]
    is_linked = any(isinstance(each, s.Related | s.Happens) for each in (*it.used, *occasions))
    is_whole = named <= set(free_things((it.sketch.goal, *positive, *occasions)))
    return is_linked and is_whole and len(it.used) > 2 * len(it.idle)


def _has_open_exception(it: Candidate) -> bool:
    """Whether a rule that would override this ruling is about the very states that the player describes."""
    rulebook, used = it.hearing.rulebook, {step.rule for step in it.answer.explanation.proof}
    case = {term_of(fact) for fact in it.used if it.hearing.is_particular(fact)}

    return bool(case) and any(
        winner not in used
        and any(loser in used for loser, _ in losers)
        and case <= kinds_tested(rulebook.rules[winner])
        for winner, losers in rulebook.overridden_by.items()
    )
