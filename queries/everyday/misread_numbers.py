"""Readings that may have taken one number for another, or a modifier's worth for a number."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.quantities import SIGNS, is_measure
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.trials import Trial


def misread_numbers(hearing: Hearing, trial: Trial) -> Iterator[str]:
    if _asks_a_modifiers_range(hearing, trial):
        yield "it asks how far a modifier reaches, and not what it is worth"
    if _asks_how_far_they_must(hearing, trial):
        yield "the most that they may is not the least that they must"
    if _takes_no_harm_for_nothing_left(hearing, trial):
        yield "to have no damage is not to have nothing left"
    if _gives_its_figure_to_another_number(hearing, trial):
        yield "what the player gave of this number is read as another"
    if enters_other_ground(hearing, trial):
        yield "the cost is of entering something else"
    if _gives_another_range(hearing, trial):
        yield "the book has a range for something else"
    if _answers_with_another_number(hearing, trial):
        yield "the number that is asked for is read as one that is given"


def _asks_a_modifiers_range(hearing: Hearing, trial: Trial) -> bool:
    """Only one to movement is itself a length. The word may be in its name, as in "the long range penalty"."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    if not (isinstance(goal, s.Gets) and utterance.asks_a_number):
        return False
    info = hearing.vocabulary.modifiers.get(goal.modifier)
    if info and "#move" in symbols_of(" ".join(filter(None, info.purposes))):
        return False
    opening = [word.plain for word in hearing.words[utterance.start : utterance.start + 2]]
    # Nor is it a count of the things that the modifier is named after.
    counted = (sense.term for links in hearing.links[utterance.start + 2 :][:1] for _, sense in links)
    is_counted = opening == ["how", "many"] and not is_measure(hearing.words, utterance.start + 2)
    numbers = (each.pattern for each in hearing.vocabulary.of_sort("number"))
    noun = hearing.symbols_at(range(len(hearing.words))[utterance.start + 2 :][:1]) - {
        "#dice",
        "#cost",
        "dice",
        "point",
    }
    is_counted = (
        is_counted and goal.modifier not in counted and not any(hearing.is_named(each, noun) for each in numbers)
    )
    is_of_an_amount = opening[0] != "how" or opening == ["how", "much"] or is_counted
    asked = hearing.symbols_at(range(utterance.start, utterance.end))
    # "The height of a wall" is no modifier, though the book may have one called Height.
    ends = (end for links in hearing.links for end, sense in links if sense.term == goal.modifier)
    is_a_property = any(word.plain == "of" for end in ends for word in hearing.words[end : end + 1])
    is_a_property = (
        is_a_property and symbols_of(goal.modifier).isdisjoint(SIGNS) and "#cover" not in symbols_of(goal.modifier)
    )
    return (
        is_a_property
        or not is_of_an_amount
        or bool(asked & {"#distance", "#duration", "radius"} - symbols_of(goal.modifier))
    )


def _asks_how_far_they_must(hearing: Hearing, trial: Trial) -> bool:
    utterance = hearing.utterance
    is_bound = any(any(utterance.phrases_at(at, f.MUST)) for at in range(utterance.start, utterance.end))
    return is_bound and isinstance(trial.sketch.goal, s.NumberOf) and "#move" in symbols_of(trial.sketch.goal.number)


def _takes_no_harm_for_nothing_left(hearing: Hearing, trial: Trial) -> bool:
    """Where wounds are counted down, "no wounds" may mean all of them or none."""
    words, harm = hearing.words, {"#damage", "#losses", "wound"}
    nothing = (each for each in trial.sketch.facts if getattr(each, "right", None) == s.Constant(Fraction(0)))
    steps = (it for each in nothing for rule in hearing.linker.rules_on(term_of(each)) for it in rule.conclusions)
    if not any(isinstance(each, s.Adjust) and each.direction == "down" for each in steps):
        return False
    phrases = (range(len(words))[at + 1 : at + 3] for at, word in enumerate(words) if word.plain == "no")
    return any(
        hearing.symbols_at(each) & harm and not {"left", "remain"} & hearing.symbols_at(each) for each in phrases
    )


def _gives_its_figure_to_another_number(hearing: Hearing, trial: Trial) -> bool:
    goal, words = trial.sketch.goal, hearing.words
    if not isinstance(goal, s.NumberOf) or goal.number in map(term_of, trial.sketch.facts):
        return False
    told = (
        {each.stem for each in words[at + 1 : at + 3]} for at in range(hearing.utterance.start) if words[at].is_number
    )
    given = [term_of(each) for each in trial.sketch.facts if isinstance(each, s.Compare)]
    return any(
        hearing.is_named(goal.number, it) and not any(hearing.is_named(each, it) for each in given) for it in told
    )


def enters_other_ground(hearing: Hearing, trial: Trial) -> bool:
    goal, words = trial.sketch.goal, hearing.words
    if not (isinstance(goal, s.NumberOf) and "#enter" in symbols_of(goal.number)):
        return False
    own = {kind for each in goal.things for kind in trial.sketch.referents[int(each)].kinds}
    nouns = (at + 2 for at in range(len(words) - 2) if words[at].stem == "enter" and words[at + 1].plain in f.ARTICLES)
    named = ({sense.term for _, sense in hearing.links[at] if sense.sort == "kind"} for at in nouns)
    return any(each and own.isdisjoint(each) for each in named)


def _gives_another_range(hearing: Hearing, trial: Trial) -> bool:
    """With no more said, a range is that of shooting, and so no spotting range."""
    goal = trial.sketch.goal
    if not isinstance(goal, s.NumberOf) or hearing.is_named(goal.number, hearing.said):
        return False
    name = symbols_of(goal.number)
    return "rang" in name & hearing.said and not name & {"#shoot", "#weapon", "#maximum"}


def _answers_with_another_number(hearing: Hearing, trial: Trial) -> bool:
    """In "what speed has a 3 hull ship?", the 3 is no speed."""
    utterance = hearing.utterance
    after = hearing.symbols_at(range(max(utterance.spent, default=0) + 1, len(hearing.words))[:1])
    given = (term_of(each) for each in trial.sketch.facts if isinstance(each, s.Compare))
    is_own = any(word & after for label in hearing.labels(term_of(trial.sketch.goal)) for word in label)
    return utterance.sort == "number" and not is_own and any(hearing.is_named(each, after) for each in given)
