"""Whether a reading is safe to reply from, given the unstated facts that would change its answer."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.asides import could_name_an_exception
from rulewright.queries.everyday.candidates import Candidate
from rulewright.queries.everyday.hearing import Hearing, has_word
from rulewright.queries.everyday.parse_state import PLACES
from rulewright.queries.everyday.sentences import words_of
from rulewright.queries.everyday.sketch import Said, is_another_sort, is_any_unit, term_of
from rulewright.queries.everyday.slot_filling import rules_granting
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.rulings.results import Answer


def doubts_after_search(it: Candidate, full: Answer) -> Iterator[str]:
    """`full` is its answer, with the search for those facts."""
    hearing = it.hearing
    if it.is_of_two_names:
        return
    if it.ignored and could_name_an_exception(hearing, it.trial, it.asides.values(), full):
        yield "an ignored word might name an exception"
    if _names_troops_that_the_book_lacks(hearing) and could_name_an_exception(hearing, it.trial, ["name"], full):
        yield "the book may have these troops under another name, and an exception for them"
    if it.idle and _might_matter(it, full):
        yield "something that the player said had no effect, and might have with one more fact"
    if _falls_back(it, full) if it.is_number else _lacks_a_number(it, full):
        yield "the clause itself tests a number that the player has not given"
    states = (term_of(each) for each in it.idle if isinstance(each, s.Is))
    if full.verdict == "no" and any(_has_term(hearing, lines, term) for term in states for lines in full.depends_on):
        yield "it hangs on whether the other party is so too"
    if it.is_number and _is_used_only_at_some_values(it):
        yield "the number may not come into the case that the player gave"
    if _hangs_on_a_bystander(it, full):
        yield "somebody else that the player spoke of could make an exception"
    asked = [word.plain for word in hearing.words[hearing.utterance.start : hearing.utterance.end]]
    is_of_all = "ever" in asked or any(word == "all" and before != "at" for before, word in pairwise(asked))
    if is_of_all and not it.is_number and (full.depends_on or _may_come_about(it)):
        yield "it asks about every case, and there are exceptions"
    points = [(number,) for number in full.missing] if it.is_number else list(full.depends_on)
    denied = {term_of(fact) for fact in it.sketch.facts if not getattr(fact, "positive", True)}
    if any(
        _has_term(hearing, [line], term) for term in denied for lines in (*points, *full.to_check) for line in lines
    ):
        points = [each for each in full.to_check if not any(_has_term(hearing, each, term) for term in denied)]
    if _is_of_the_ordinary_case(it, points):
        return
    # Of units on the table, the answer is on what the table says, as that of `ask` is.
    if it.trial.given and any(all(_is_left_open(it, line, full) for line in lines) for lines in points):
        yield "the clause itself names a condition that the player has left open"


def _is_of_the_ordinary_case(it: Candidate, points: Sequence[Sequence[str]]) -> bool:
    """ "Can infantry form square?" is of those with nothing the matter, and a worth is of those who get it."""
    hearing, goal = it.hearing, it.sketch.goal
    if it.answer.verdict != "yes" or it.sketch.inverted:
        return False
    if isinstance(goal, s.Gets) and hearing.utterance.sort == "number":
        return not (it.ignored or hearing.utterance.start)
    # Something has befallen those who are Shaken, whereas troops may well be in Line as a matter of course.
    own = (each for each in hearing.vocabulary.states if hearing.vocabulary.is_unit([each]))
    states = tuple(f" {each}" for each in own if _is_a_participle(each) and each.casefold() not in f.UNAFFECTED)
    is_leave = isinstance(goal, s.Acts) and goal.mode == "may"
    is_bare = (is_leave or isinstance(goal, s.Gets)) and not (it.ignored or it.idle or it.sketch.assumed)
    return is_bare and all(any(line.endswith(states) for line in lines) for lines in points)


def _is_a_participle(state: str) -> bool:
    first = words_of(state)[0]
    return first.form == "past" or first.plain.endswith(("own", "orn"))


def _names_troops_that_the_book_lacks(hearing: Hearing) -> bool:
    """All that is known of a catapult, in a book of Trebuchets, is that it is a unit."""
    within = {n for at, links in enumerate(hearing.links) for end, _ in links for n in range(at + 1, end)}
    starts = (links for at, links in enumerate(hearing.links) if at not in within)
    kinds = ([sense for _, sense in links if sense.sort == "kind"] for links in starts)
    return any(some and all(it.narrower and is_any_unit(hearing.vocabulary, it.term) for it in some) for some in kinds)


def _lacks_a_number(it: Candidate, full: Answer) -> bool:
    """Whether it is a no only until the number is known, as of "bows reach 18 inches, and nothing else may shoot"."""
    hearing = it.hearing
    others = hearing.linker.rules_on(term_of(it.sketch.goal))
    exceptions = (rule for rule in others if hearing.is_an_exception_to(rule, full))
    tests = (each for rule in exceptions for each in rule.conditions if isinstance(each, s.Compare))
    tested = {term_of(side) for each in tests for side in (each.left, each.right)}
    return full.verdict == "no" and any(_has_term(hearing, full.missing, term) for term in tested - {""})


def _falls_back(it: Candidate, full: Answer) -> bool:
    """Whether it is a clause's last case, as of "3+ up to 40cm, otherwise 5+", only for want of the distance."""
    rules = (it.hearing.rulebook.rules.get(name) for name in full.by)
    absent = tuple(each for rule in rules if rule for each in rule.conditions if isinstance(each, s.Absent))
    bounds = (each for each in walk(absent) if isinstance(each, s.Compare) and each.operator[0] in "<>")
    tested = {term_of(each) for each in bounds if isinstance(each.right, s.Constant)}
    return bool(full.missing) and ("" in tested or any(_has_term(it.hearing, full.missing, term) for term in tested))


def _is_used_only_at_some_values(it: Candidate) -> bool:
    """Whether a rule that draws on the number tests another, which the player gave to no effect."""
    goal, idle = term_of(it.sketch.goal), {term_of(each) for each in it.idle if isinstance(each, s.Compare)}
    rules = it.hearing.rulebook.rules.values() if idle else ()
    sums = ((rule, getattr(each, "right", None)) for rule in rules for each in rule.conclusions)
    users = (rule for rule, amount in sums if goal in map(term_of, walk(amount)))
    return any(not idle.isdisjoint(map(term_of, rule.conditions)) for rule in users)


def _hangs_on_a_bystander(it: Candidate, full: Answer) -> bool:
    """Whether the best clause is an exception that one more fact about a friend of theirs would bring in."""
    sketch, rulebook = it.sketch, it.hearing.rulebook
    best = (rule for id in it.hearing.found[:1] for rule in rulebook.every_clause[id].rules)
    is_an_exception = any(it.hearing.is_an_exception_to(rule, full) for rule in best)
    return (
        is_an_exception and not sketch.friends <= {*free_things(sketch.goal)} and bool(full.depends_on or full.to_check)
    )


def _may_come_about(it: Candidate) -> bool:
    """Whether it is banned on some condition, while another rule allows it."""
    goal, rules = term_of(it.sketch.goal), it.hearing.rulebook.rules
    is_conditional = any(rules[name].conditions for name in it.answer.by if name in rules)
    is_banned = it.answer.verdict == "no" and getattr(it.sketch.goal, "mode", "") == "may"
    return is_banned and is_conditional and bool(rules_granting(it.hearing.linker, goal))


def _might_matter(it: Candidate, full: Answer) -> bool:
    lacking = symbols_of(" . ".join(full.missing))
    told = (term_of(each) for each in it.idle if not isinstance(each, s.Compare))
    if it.is_number and all(_is_only_a_sort_of_troops(it, each) for each in it.idle):
        return False
    if not full.searched_fully or any(it.hearing.is_named(each, lacking, or_alias=False) for each in told):
        return True
    return bool(it.is_number or full.depends_on) and not all(_is_provided_for(it, each) for each in it.idle)


def _is_only_a_sort_of_troops(it: Candidate, fact: Said) -> bool:
    """Whether it says what troops are, of which the player gave a number that the answer is worked out from."""
    numbers = tuple(each for each in it.used if isinstance(each, s.Compare))
    return (
        isinstance(fact, s.Is) and fact.kind not in it.hearing.vocabulary.states and fact.thing in free_things(numbers)
    )


def _is_provided_for(it: Candidate, fact: Said) -> bool:
    """Whether the book can be trusted to mean that the fact makes no difference."""
    hearing, goal, clauses = it.hearing, it.sketch.goal, it.hearing.rulebook.every_clause
    asked = {word.plain for word in hearing.words[hearing.utterance.start :]}
    if isinstance(goal, s.Acts) and it.answer.verdict == "yes" and asked & {"after", "before", "and", "then"}:
        return False
    if isinstance(fact, s.Related) and fact.relation in PLACES and _has_parts(it, fact.object):
        return False
    bystanders = set(free_things(fact)) - set(free_things((goal, *it.used)))
    is_leave = isinstance(goal, s.Acts) and goal.mode == "may" and it.answer.verdict == "yes"
    if (
        is_leave
        and isinstance(fact, s.Related)
        and any(hearing.vocabulary.is_unit(it.sketch.referents[int(each)].kinds) for each in bystanders)
    ):
        return False
    if any(map(hearing.is_particular, it.used)) and (not it.is_number or (isinstance(fact, s.Related) and bystanders)):
        return True
    numbers = [each for each in it.used if isinstance(each, s.Compare)]
    if isinstance(fact, s.Is):
        chapters = (clauses[each] for id in it.answer.clauses if (each := clauses[id].parent))
        is_the_subject = any(hearing.is_named(fact.kind, symbols_of(each.title)) for each in chapters)
        if is_the_subject or _is_only_a_sort_of_troops(it, fact):
            return True
    elif isinstance(fact, s.Related) and numbers and hearing.is_named(fact.relation, hearing.prose(it.answer, True)):
        return True
    elif numbers and isinstance(fact, s.Compare) and term_of(fact) not in hearing.linker.slice_of(term_of(goal)):
        # The sum is of the player's other numbers, and never draws on this one.
        return it.is_number and hearing.best_clause in it.answer.clauses
    elif term_of(fact) in map(term_of, numbers) and any(step.beat for step in it.answer.explanation.proof):
        # An exception may leave this one out of the sum.
        return {*free_things(fact)} <= {*free_things(tuple(it.used))}
    relied_on = [each.id for each in it.answer.explanation.relied_on]
    near = [clauses[id] for id in hearing.found[:3] if id in relied_on or not it.is_number]
    texts = [symbols_of(each.text) for each in near if each.rules]
    return any(hearing.is_named(term_of(fact), text) and hearing.is_named(term_of(goal), text) for text in texts)


def _has_parts(it: Candidate, ground: str) -> bool:
    """To be in a fort does not say whether one is on its wall or in its yard."""
    relations = it.hearing.vocabulary.of_sort("relation")
    wholes = {each.kinds[-1] for each in relations if "part" in symbols_of(each.pattern)} - {*a.BUILT_IN}
    return not wholes.isdisjoint(it.sketch.referents[int(ground)].kinds)


def _has_term(hearing: Hearing, lines: Sequence[str], term: str) -> bool:
    spoken = {word.stem for word in words_of(" . ".join(lines))}
    return any(all(word & spoken for word in label) for label in hearing.labels(term)[:1])


def _is_left_open(it: Candidate, line: str, full: Answer) -> bool:
    """Whether the deciding clause's text speaks of this fact, and the player does not."""
    hearing, vocabulary, trial = it.hearing, it.hearing.vocabulary, it.trial
    prose = hearing.prose(trial.before) if trial.contrast and trial.before else hearing.prose(full, deciding_only=True)
    # The clause may name what the player told of, just to say that it will not do.
    told = (term_of(each) for each in it.idle if not isinstance(each, s.Related))
    if (full.verdict == "no" and any(hearing.is_named(each, prose) for each in told)) or _puts_another_there(it, line):
        return False
    if _makes_it_another_sort(it, line):
        return False
    # Those who are asked if they become so are not so already.
    goal = it.sketch.goal
    if isinstance(goal, s.Is) and any(
        line.endswith(f" {kind}") for kind in vocabulary.ancestors[goal.kind] & vocabulary.states
    ):
        return False
    strangers = [kind for kind in vocabulary.states if f"another {kind} " in line]
    if any(not any(has_word(word, prose) for label in hearing.labels(each) for word in label) for each in strangers):
        return False
    said = {term_of(each) for each in it.sketch.facts}
    said |= vocabulary.states if any(word.plain in f.UNAFFECTED for word in hearing.words) else set()
    reading = symbols_of(" . ".join((*trial.given, trial.question)))
    # What they would go "without" is not left open.
    without = next((at for at, word in enumerate(hearing.words) if word.plain == "without"), len(hearing.words))
    reading |= hearing.symbols_at(range(without, len(hearing.words)))
    for sort, term in hearing.linker.names:
        is_any_unit = sort == "kind" and vocabulary.is_unit([term]) and hearing.is_general(s.Is("", term))
        if (
            sort in ("kind", "relation", "number")
            and not (term in said or is_any_unit)
            and _has_term(hearing, [line], term)
        ):
            # By the words of a name (for a kind, by any) that the reading does not have already.
            named = [[has_word(word, prose) for word in label if not word & reading] for label in hearing.labels(term)]
            if any(any(each) and (all(each) or sort == "kind") for each in named):
                return True
    return False


def _makes_it_another_sort(it: Candidate, line: str) -> bool:
    """A ford is no river, nor a frigate a galley, though the book may never say so."""
    vocabulary = it.hearing.vocabulary
    _, said, rest = line.replace(" are ", " is ").rpartition(" is ")
    lexicon, name = it.hearing.book.lexicon, rest.removeprefix("an ").removeprefix("a ")
    kind = said and (lexicon.kinds.get(name) or lexicon.plurals.get(name))
    kinds = [kind] if kind and kind not in vocabulary.states else []
    named = (it.sketch.referents[int(n)] for n, name in it.trial.names.items() if line.startswith(f"{name} "))
    return any(is_another_sort(vocabulary, referent, kind) for referent in named for kind in kinds)


def _puts_another_there(it: Candidate, line: str) -> bool:
    """Whether it puts a unit on ground where the player has put only others."""
    names, sketch = it.trial.names, it.sketch
    links = [each.things for each in (*sketch.facts, *sketch.assumed) if isinstance(each, s.Related) and each.positive]
    root = it.hearing.vocabulary.root
    grounds = [things[1] for things in links if root(sketch.referents[int(things[1])].kinds[-1]) == a.TERRAIN]
    return any(
        line.startswith(f"{name} ") and line.endswith(f" {names[ground]}") and (thing, ground) not in links
        for thing, name in names.items()
        for ground in grounds
    )
