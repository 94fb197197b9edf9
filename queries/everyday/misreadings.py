"""Readings in which every word has a part, and yet one of them is taken in a sense that the player may not mean."""

from collections.abc import Iterator

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.sketch import is_a, term_of
from rulewright.queries.everyday.supposing import is_the_occasion
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stems


def misreadings(hearing: Hearing, trial: Trial) -> Iterator[str]:
    if _stretches_a_noun(hearing, trial) and (trial.answer.verdict == "yes" or _loose_phrases(hearing) > 1):
        yield "the book has its own meaning for a word"
    if _drops_a_condition(hearing, trial):
        yield "a condition has no part in it"
    if _drops_the_time(hearing, trial):
        yield "the book has other rules on when it may be done"
    if _drops_the_purpose(hearing, trial):
        yield "the modifier may be to something else"
    asked = [word.plain for word in hearing.words[hearing.utterance.start : hearing.utterance.end]]
    is_denied = any(not getattr(each, "positive", True) for each in trial.sketch.facts)
    is_banned = getattr(trial.sketch.goal, "mode", "") == "may" and trial.answer.verdict == "no"
    if "without" in asked and not (trial.sketch.leave or is_denied or (is_banned and not trial.sketch.unused)):
        yield "what they go without has no part in it"
    if _has_another_purpose(hearing, trial):
        yield "what it would be done for is read as a fact"
    if _bans_only_some_ways(hearing, trial):
        yield "there may be another place to do it"
    if _takes_an_attempt_for_the_deed(hearing, trial):
        yield "a test may have been failed"
    if _rides_on_foot(hearing, trial):
        yield "those who ride may be mounted"
    if _answers_leave_with_a_modifier(hearing, trial):
        yield "it asks what they may do, and not what they get"
    is_leave = isinstance(trial.sketch.goal, s.Acts) and trial.answer.verdict == "yes"
    if (
        is_leave
        and _loose_phrases(hearing)
        and hearing.is_named(term_of(trial.sketch.goal), {"#enter"}, or_alias=False)
    ):
        yield "to move on ground, or through it, is more than to enter it"
    if asked[:1] in (["is"], ["are"]) and "just" in asked and isinstance(trial.sketch.goal, s.Is):
        yield "it may ask if that is all that they are"
    if _asks_something_else_of_a_state(hearing, trial):
        yield "it asks what they can do or what they have, and not what they are"
    if _is_told_what_is_asked(hearing, trial):
        yield "the state that is asked about is read as one that is given"
    if _loose_phrases(hearing) and any(_is_a_sort_of_troops(hearing, each) for each in trial.sketch.assumed):
        yield "a word is taken in a sense that it has only for certain troops"
    if _takes_ground_for_its_modifier(hearing, trial):
        yield "the ground that gives the modifier is no part of it"
    told = (each for each in trial.sketch.facts if not hearing.is_general(each))
    if hearing.utterance.start and "still" in asked and trial.answer.verdict == "yes" and not any(told):
        yield "whatever has happened has no part in it"
    if _supplies_the_occasion(hearing, trial):
        yield "it supposes the very occasion on which the rule allows it"


def _stretches_a_noun(hearing: Hearing, trial: Trial) -> bool:
    """Whether a word that is the book's own name for one kind is read as another."""
    kinds = {kind for each in trial.sketch.referents for kind in each.kinds}
    for links in hearing.links:
        for end in {each.end for each in links}:
            senses = [it for stop, it in links if stop == end and it.sort == "kind" and not it.narrower]
            own = {each.term for each in senses if not each.cost}
            if own and own.isdisjoint(kinds) and any(each.term in kinds for each in senses):
                return True
    return False


def _loose_phrases(hearing: Hearing) -> int:
    """How many runs of words are only what a player may mean by some concept."""
    said, words = [word.stem for word in hearing.words], thesaurus()
    hidden = {tuple(stems(label)) for labels in words.hidden.values() for label in labels}
    moved = ["move" if each in f.GOING else each for each in said]
    return len({at for run in (said, moved) for at, end, _ in words.found_in(run) if tuple(run[at:end]) in hidden})


def _drops_a_condition(hearing: Hearing, trial: Trial) -> bool:
    """Whether all that follows "after" or "if" is passed over. Its words may be the clause's, and still matter."""
    words = hearing.words
    terms = {term_of(each) for each in (*trial.sketch.facts, *trial.sketch.assumed)}
    spans = (range(at + 1, end) for at, links in enumerate(hearing.links) for end, it in links if it.term in terms)
    in_a_name = {n for span in spans for n in span}
    for at in (n for n, word in enumerate(words) if word.plain in f.SUBORDINATORS - {"as"} and n not in in_a_name):
        end = next((n for n in range(at, len(words)) if words[n].plain in f.STOPS | {","}), len(words))
        slight = f.PRONOUNS | f.DETERMINERS | f.BE
        weighty = [n for n in range(at + 1, end) if words[n].plain not in slight]
        if words[at].plain == "after":
            is_told = any(words[n].is_number or any(it.term in terms for _, it in hearing.links[n]) for n in weighty)
            if not (is_told or any(hearing.is_named(each, hearing.symbols_at(weighty)) for each in terms)):
                return True
        elif weighty and set(weighty) <= set(trial.sketch.unused) and not trial.sketch.assumed:
            return True
    return False


def _drops_the_time(hearing: Hearing, trial: Trial) -> bool:
    """That a unit may do a thing does not say that it may do so now, if the book has an action for that."""
    goal = trial.sketch.goal
    if not (isinstance(goal, s.Acts) and goal.mode == "may" and trial.answer.verdict == "yes"):
        return False
    is_timed = any(each.pattern.startswith(f"{goal.action} this ") for each in hearing.vocabulary.of_sort("action"))
    return is_timed and any(any(hearing.utterance.phrases_at(at, f.AT_ONCE)) for at in range(len(hearing.words)))


def _drops_the_purpose(hearing: Hearing, trial: Trial) -> bool:
    """Whether the player asks for any modifier to something that the book has no modifiers to."""
    goal, words = trial.sketch.goal, hearing.words
    if not isinstance(goal, s.Gets) or trial.sketch.sign is None or goal.purpose:
        return False
    generic = {"#modifier", "#bonus", "#penalty"}
    return any(word.plain == "to" and generic & hearing.symbols_at([at]) for at, word in enumerate(words[1:]))


def _has_another_purpose(hearing: Hearing, trial: Trial) -> bool:
    """To pay "to leave" is not to pay to enter, while leaving."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    if isinstance(goal, s.NumberOf):
        ways = {"#enter", "#leave"}
        own, said = ways & symbols_of(goal.number), ways & hearing.symbols_at(range(utterance.start, utterance.end))
        return bool(own and said - own)
    _, _, purpose = term_of(goal).partition(" to ")
    if not (isinstance(goal, s.Acts) and purpose):
        return False
    named = [
        at for at in range(utterance.start, utterance.end) if any(it.term == goal.action for _, it in hearing.links[at])
    ]
    after = [
        at + 1 for at in range(min(named, default=utterance.end), utterance.end - 1) if hearing.words[at].plain == "to"
    ]
    told = {term_of(each) for each in trial.sketch.facts}
    is_told = any(sense.term in told and sense.sort != "kind" for at in after for _, sense in hearing.links[at])
    return is_told and not hearing.is_named(purpose, hearing.said)


def _bans_only_some_ways(hearing: Hearing, trial: Trial) -> bool:
    """If "all the fords are held", to ask "can I cross?" is not to ask about the fords."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    if not (isinstance(goal, s.Acts) and trial.answer.verdict == "no" and len(goal.things) > 1):
        return False
    asked = range(utterance.start, utterance.end)
    is_named = any(hearing.words[at].plain in ("there", "it", "them", "one") for at in asked)
    kinds = trial.sketch.referents[int(goal.things[1])].kinds
    is_named = is_named or any(sense.term in kinds for at in asked for _, sense in hearing.links[at])
    return not is_named and any(word.plain in ("all", "every", "both") for word in hearing.words[: utterance.start])


def _takes_an_attempt_for_the_deed(hearing: Hearing, trial: Trial) -> bool:
    """ "A rally test" has the word of the event, inside that of the action which may bring it about."""
    events = {each.event for each in trial.sketch.facts if isinstance(each, s.Happens)}
    spans = [(range(at, end), sense) for at, links in enumerate(hearing.links) for end, sense in links]
    attempts = [span for span, sense in spans if sense.sort == "action" and len(span) > 1]
    return any(
        all(any({*span} < {*attempt} for attempt in attempts) for span, sense in spans if sense.term == event)
        for event in events & {sense.term for _, sense in spans}
    )


def _asks_something_else_of_a_state(hearing: Hearing, trial: Trial) -> bool:
    goal, utterance = trial.sketch.goal, hearing.utterance
    if not isinstance(goal, s.Is) or trial.sketch.inverted:
        return False
    asked = range(utterance.start, utterance.end)
    plain = [hearing.words[at].plain for at in asked]
    if "be" in plain or any(any(utterance.phrases_at(at, f.BECOMES)) for at in asked):
        return False
    return plain[0] in ("can", "could", "may") or (goal.kind not in hearing.vocabulary.states and "have" in plain)


def _rides_on_foot(hearing: Hearing, trial: Trial) -> bool:
    """Whether the book has a state for being mounted that could decide it, and the reading leaves that out."""
    states = hearing.vocabulary.states & hearing.linker.slice_of(term_of(trial.sketch.goal))
    mounted = {each for each in states if "#cavalry" in symbols_of(each)}
    is_riding = any(word.plain in ("ride", "rides", "riding", "rode") for word in hearing.words)
    return is_riding and bool(mounted - set(map(term_of, trial.sketch.facts)))


def _answers_leave_with_a_modifier(hearing: Hearing, trial: Trial) -> bool:
    """ "Can they assault in the dark?" is not about the modifier for darkness."""
    utterance = hearing.utterance
    asked = range(utterance.start, utterance.end)
    if not isinstance(trial.sketch.goal, s.Gets) or hearing.words[utterance.start].plain not in ("can", "may", "could"):
        return False
    modifiers = (at for at in asked if any(sense.sort == "modifier" for _, sense in hearing.links[at]))
    before = range(utterance.start, next(modifiers, utterance.end))
    is_got = any(any(utterance.phrases_at(at, f.GETS)) for at in before)
    return not is_got and any(sense.sort == "action" for at in before for _, sense in hearing.links[at])


def _is_told_what_is_asked(hearing: Hearing, trial: Trial) -> bool:
    """A question such as "are the pursuers of routers shaken?" asks about its last word."""
    goal, utterance = trial.sketch.goal, hearing.utterance
    asked = [at for at in range(utterance.start, utterance.end) if hearing.words[at].plain not in f.STOPS]
    if not (isinstance(goal, s.Is) and asked and hearing.words[asked[0]].plain in f.BE):
        return False
    if any(hearing.words[at].plain in f.SUBORDINATORS | {"from"} for at in asked):
        return False
    last = {sense.term for _, sense in hearing.links[asked[-1]] if sense.term in hearing.vocabulary.states}
    return goal.kind not in last and not last.isdisjoint(map(term_of, trial.sketch.facts))


def _is_a_sort_of_troops(hearing: Hearing, fact: object) -> bool:
    vocabulary = hearing.vocabulary
    is_lasting = isinstance(fact, s.Is) and fact.kind not in vocabulary.states and not hearing.is_general(fact)
    return isinstance(fact, s.Is) and is_lasting and vocabulary.is_unit([fact.kind])


def _takes_ground_for_its_modifier(hearing: Hearing, trial: Trial) -> bool:
    """Some terrain gives a modifier of its own name, so to ask about that is to say that it is there."""
    goal, facts = trial.sketch.goal, trial.sketch.facts
    is_ground = isinstance(goal, s.Gets) and goal.modifier in hearing.vocabulary.descendants[a.TERRAIN]
    is_there = any(is_a(hearing.vocabulary, each, term_of(goal)) for each in trial.sketch.referents)
    starts = (at for at, links in enumerate(hearing.links) for _, sense in links if sense.term == term_of(goal))
    is_a_noun = any(hearing.words[at - 1].plain in f.ARTICLES for at in starts)
    return is_ground and is_a_noun and not is_there and bool(facts) and trial.answer.verdict == "no"


def _supplies_the_occasion(hearing: Hearing, trial: Trial) -> bool:
    """ "Can they charge?" is not a yes because there is one kind of target, never mentioned, that they could charge."""
    sketch = trial.sketch
    if not isinstance(sketch.goal, s.Acts) or trial.answer.verdict != "yes":
        return False
    unmentioned = {each for each in sketch.goal.things[1:] if sketch.referents[int(each)].implied}
    # A charge that is declared is made, and whoever may be attacked is an enemy within reach.
    asked = symbols_of(sketch.goal.action)
    links = [each for each in sketch.assumed if isinstance(each, s.Related)]
    links = [
        each for each in links if not (hearing.is_named(each.relation, asked) or is_the_occasion(hearing, trial, each))
    ]
    # So is whoever must be, if the question is only what the rule is for troops in some state.
    states = [each for each in sketch.facts if hearing.is_particular(each)]
    is_of_a_state = not hearing.utterance.start and all(isinstance(it, s.Is) and trial.rests_on(it) for it in states)
    is_a_duty = sketch.goal.mode == "must" and not (states and is_of_a_state)
    links = [each for each in links if is_a_duty or not hearing.vocabulary.is_detail(each)]
    supposed = free_things(tuple(links))
    return not (unmentioned - set(free_things(sketch.facts))).isdisjoint(supposed)
