"""Which of the player's words a reading ignores."""

from fractions import Fraction

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.asides import is_before_a_noun
from rulewright.queries.everyday.hearing import Hearing, has_word
from rulewright.queries.everyday.sentences import counts_cells
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.everyday.trials import Trial
from rulewright.queries.everyday.voice import is_done_to_another, is_suffered
from rulewright.queries.retrieval.clause_index import index_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stem, stems

_SLIGHT = f.LIGHT_PREPOSITIONS | f.DETERMINERS - f.QUALIFIERS | {"is", "are", ",", "and"}
_DIRECTIONS = frozenset({"outside", "above", "below", "behind"})


def ignored(hearing: Hearing, trial: Trial) -> list[int]:
    """The words that the parser passed over, less those that the reading or its clauses have anyway."""
    sketch, words, rules = trial.sketch, hearing.words, hearing.rulebook.rules
    if not sketch.unused:
        return []
    goal = term_of(sketch.goal)
    terms = {goal, *map(term_of, (*sketch.facts, *sketch.assumed))} - {""}
    unnamed = (sketch.referents[int(thing)] for thing in free_things(sketch.goal)[1:])
    terms |= {kind for each in unnamed if each.implied for kind in each.kinds if not hearing.vocabulary.is_unit([kind])}
    own = {symbol for term in terms for label in hearing.labels(term)[:1] for word in label for symbol in word}
    if isinstance(sketch.goal, s.Gets) and goal in hearing.vocabulary.modifiers:
        own |= symbols_of(" ".join(filter(None, hearing.vocabulary.modifiers[goal].purposes)))
    proved = symbols_of(" . ".join(each.statement for each in trial.answer.explanation.proof if each.how != "untold"))
    proved -= symbols_of(" . ".join(trial.names.values()))
    prose = hearing.prose(trial.answer) | _declaring(hearing, sketch.goal)
    waived = _waived(hearing, trial)
    prose |= waived
    in_reading: set[int] = set()
    of_weight: set[int] = set()
    for start, links in enumerate(hearing.links):
        for end, sense in links:
            if sense.denied or sense.sort == "opposite":
                of_weight.update(range(start, end))
            elif (
                sense.term in terms
                or (sense.sort != "role" and hearing.is_named(sense.term, own | proved))
                or (sense.sort != "kind" and hearing.is_named(sense.term, waived))
            ):
                in_reading.update(range(start, end))
            elif words[start].plain not in f.PREPOSITIONS and _could_decide(hearing, sense.sort, sense.term, goal):
                of_weight.update(range(start, end))
    echoed: set[int] = set()
    for start, arcs in enumerate(hearing.symbols):
        for end, symbol, steps in arcs:
            if not steps and symbol in own:
                in_reading.update(range(start, end))
            elif not steps and symbol in prose:
                echoed.update(range(start, end))

    def is_excused(at: int) -> bool:
        word, after = words[at].plain, range(len(words))[at + 2 : at + 3]
        if word in _DIRECTIONS and at and words[at - 1].plain == "from" and _is_quoted(hearing, trial, f"from {word}"):
            return True
        if word == "up" and at and any(it.term in terms & hearing.vocabulary.states for _, it in hearing.links[at - 1]):
            return words[at - 1].form == "past" and not hearing.names_a_thing(at + 2)
        if word in ("max", "maximum") and isinstance(sketch.goal, s.NumberOf) and own & {"#move", "#distance"}:
            # A move or a range is itself the most that one may.
            return not any("#maximum" in symbols_of(each.pattern) for each in hearing.vocabulary.of_sort("number"))
        if any(is_done_to_another(words, at, each) for each in terms):
            return False
        if (
            word == "with"
            and at
            and any(
                it.sort == "relation" and "with" not in it.term and it.term in terms for _, it in hearing.links[at - 1]
            )
        ):
            # To charge with somebody is not to charge them.
            return False
        if is_suffered(words, at) and is_read_as_their_deed(hearing, trial, at):
            return False
        if word in f.NEGATIONS or (word in f.QUALIFIERS and at not in in_reading):
            return False
        is_asked = hearing.utterance.start <= at < hearing.utterance.end
        if word == "can" and goal.startswith("_ can ") and at == hearing.utterance.start:
            return True
        asks_more = word in ("and", "or") or (word in ("can", "must") and isinstance(sketch.goal, s.Is | s.Related))
        if (is_asked and asks_more) or _names_other_troops(hearing, trial, at):
            return False
        if words[at].is_number:
            # The player may quote the clause, as in "do I pay the 3?", but "2 knights" is a count.
            is_a_length = is_usual_measure(hearing, min(at + 1, len(words) - 1))
            is_quoted = (at and words[at - 1].plain == "the") or (is_a_length and "#pay" in own)
            is_waived = "#pay" in own and trial.answer.verdict == "no" and getattr(sketch.goal, "mode", "") == "must"
            return bool(is_quoted) and (at in echoed or is_waived)
        if word in f.SPEAKER and at and words[at - 1].plain in f.SUBORDINATORS:
            return True
        if word in f.OBJECTS and at and words[at - 1].form == "past":
            return False
        if word in _SLIGHT or at in in_reading or is_usual_measure(hearing, at) or _is_of_the_roll(hearing, at, own):
            return True
        is_said_of_one = at and words[at - 1].plain in f.BE | {"perfectly", "still"}
        if word in f.UNAFFECTED and (is_before_a_noun(hearing, at) or is_said_of_one) and at not in of_weight:
            return not any(isinstance(each, s.Is) and each.kind in hearing.vocabulary.states for each in sketch.assumed)
        if words[at].stem in f.GOING and "#move" in own and isinstance(sketch.goal, s.NumberOf) and "#rout" in own:
            return True
        is_going = stem(f.IRREGULAR.get(word, word)) in f.GOING and "#move" in prose and not is_asked
        if is_going and at + 1 in echoed and words[at + 1].plain in f.PARTICLES and at not in of_weight:
            return True
        if words[at].stem in f.GOING | {"climb"} and "#enter" in own and isinstance(sketch.goal, s.NumberOf):
            return True
        if word == "from" and isinstance(sketch.goal, s.Is) and is_asked and at + 2 < len(words):
            # "Are they disordered from the rout?" gives the cause.
            cause = at + 1 + (words[at + 1].plain in f.ARTICLES)
            return cause in in_reading or (cause not in sketch.unused and words[cause].form == "ing")
        if "#boundary" in hearing.symbols_at([at]) and any(
            "#boundary" in symbols for term in terms for label in hearing.labels(term) for symbols in label
        ):
            return True
        if word == "by" and isinstance(sketch.goal, s.NumberOf) and "#turn" in hearing.symbols_at(after):
            return True
        is_a_remainder = word == "left" and isinstance(sketch.goal, s.NumberOf) and at + 1 == hearing.utterance.end
        if is_a_remainder and any(isinstance(each, s.Happens) and trial.rests_on(each) for each in sketch.facts):
            return True
        numbers = (term_of(each) for each in sketch.facts if isinstance(each, s.Compare))
        if word == "left" and not is_asked and any(hearing.symbols_at([at - 1]) & symbols_of(it) for it in numbers):
            return True
        if isinstance(sketch.goal, s.NumberOf) and _is_at_the_start(hearing, at):
            return not any(
                isinstance(each, s.Happens) and "start" not in symbols_of(each.event) for each in sketch.facts
            )
        if word in ("took", "taken", "suffered") and _counts_harm(hearing, trial, at + 1):
            return True
        if "#target" in own and at in echoed and [each.plain for each in words[max(at - 2, 0) : at]] == ["need", "to"]:
            return True
        if word == "total" and isinstance(sketch.goal, s.NumberOf) and is_asked:
            return any(
                isinstance(node, s.Aggregate) for name in trial.answer.by for node in walk(rules[name].conclusions)
            )
        if "rang" in own and "#shoot" in hearing.symbols_at([at]):
            return True
        return at not in of_weight and (at in echoed or _is_foreign_name(hearing, at) or _is_defined(hearing, at))

    return [at for at in sorted(sketch.unused) if not is_excused(at)]


def is_read_as_their_deed(hearing: Hearing, trial: Trial, at: int) -> bool:
    """Whether the reading has those who are asked about do what the word names."""
    terms = {sense.term for _, sense in hearing.links[at] if not sense.term.startswith("_ is ")}
    deeds = (each for each in (*trial.sketch.facts, *trial.sketch.assumed) if term_of(each) in terms)
    deeds = (each for each in deeds if isinstance(each, s.Related | s.Happens))
    return any(free_things(each)[:1] == free_things(trial.sketch.goal)[:1] for each in deeds)


def _is_at_the_start(hearing: Hearing, at: int) -> bool:
    """What troops "start with" is what they have while nothing has happened, unless the book has a number for that."""
    word = hearing.words[at - (hearing.words[at].plain == "with")]
    numbers = (each.pattern for each in hearing.vocabulary.of_sort("number"))
    return word.stem in stems("start begin original initial") and not any(
        word.stem in symbols_of(each) for each in numbers
    )


def _counts_harm(hearing: Hearing, trial: Trial, at: int) -> bool:
    """To have taken 3 wounds is to have 3, if they are counted up from none."""
    given = (term_of(each) for each in trial.sketch.facts if isinstance(each, s.Compare))
    harm = [each for each in given if symbols_of(each) & {"#damage", "#losses"}]
    starts = (rule.conclusions[0] for each in harm for rule in hearing.linker.rules_on(each) if rule.starting)
    is_from_none = any(getattr(each, "right", None) == s.Constant(Fraction(0)) for each in starts)
    is_further = any(word.plain in f.AGAIN | {"more", "another"} for word in hearing.words)
    return is_from_none and not is_further and any(word.is_number for word in hearing.words[at : at + 1])


def _waived(hearing: Hearing, trial: Trial) -> frozenset[str]:
    """The titles of the clauses whose duty the answer lifts, whichever of them would have called for it."""
    goal, rulebook = trial.sketch.goal, hearing.rulebook
    if not (isinstance(goal, s.Acts) and goal.mode == "must" and trial.answer.verdict == "no"):
        return frozenset()
    lifted = (loser for name in trial.answer.by for loser in hearing.beaten_by(name))
    return symbols_of(" . ".join(rulebook.every_clause[rulebook.clause_of[each]].title for each in lifted))


def _is_quoted(hearing: Hearing, trial: Trial, phrase: str) -> bool:
    clauses = hearing.rulebook.every_clause
    return any(phrase in " ".join(clauses[id].text.split()) for id in trial.answer.clauses if id in clauses)


def _names_other_troops(hearing: Hearing, trial: Trial, at: int) -> bool:
    """Whoever follows "at" or a verb is somebody, even if they are of a kind that the reading has already."""
    words = hearing.words
    before = at - 1 - (at > 1 and words[at - 1].plain in f.DETERMINERS)
    kinds = [sense.term for _, sense in hearing.links[at] if sense.sort == "kind" and words[at].form == "base"]
    is_troops = hearing.vocabulary.is_unit(kinds) or not {"#unit", "#enemy"}.isdisjoint(hearing.symbols_at([at]))
    is_apart = before >= 0 and (words[before].plain in f.PREPOSITIONS - {"of"} or before in trial.sketch.unused)
    verbs = (end for links in hearing.links[:at] for end, sense in links if sense.sort == "action")
    is_an_object = before + 1 in verbs and words[before].form == "base" and not hearing.names_a_thing(before)
    is_apart = is_apart or (is_an_object and hearing.vocabulary.states.isdisjoint(kinds))
    return is_troops and is_apart and at + 1 < len(words) and words[at + 1].plain not in f.STOPS | {","}


def _could_decide(hearing: Hearing, sort: str, term: str, goal: str) -> bool:
    if sort in ("role", "tail") or term in a.BUILT_IN:
        return False
    if sort in ("kind", "quality", "level", "action"):
        return True
    return term in hearing.linker.slice_of(goal)


def _declaring(hearing: Hearing, goal: object) -> frozenset[str]:
    """The prose of the clause that says what a number is."""
    if not isinstance(goal, s.NumberOf):
        return frozenset()
    clause = hearing.vocabulary.source.get(hearing.vocabulary.signatures["number", goal.number])
    return hearing.prose_of(clause) if clause in hearing.rulebook.every_clause else frozenset()


def _is_foreign_name(hearing: Hearing, at: int) -> bool:
    """Such as an army's, which the book never mentions: "my French infantry"."""
    word = hearing.words[at]
    is_new = word.stem not in index_of(hearing.book).postings.columns
    follows_a_kind = any(end == at and it.sort == "kind" for links in hearing.links[:at] for end, it in links)
    return at > 0 and word.typed.istitle() and is_new and (follows_a_kind or is_before_a_noun(hearing, at))


def _is_defined(hearing: Hearing, at: int) -> bool:
    """A noun that the book lacks, whose kind the player gives: "my bikes are Fast"."""
    words, vocabulary = hearing.words, hearing.vocabulary
    if not 0 < at < hearing.utterance.start - 2 or words[at - 1].plain not in f.MINE | f.THEIRS:
        return False
    links = hearing.links[at + 2 + (words[at + 2].plain in f.ARTICLES)]
    return (
        words[at + 1].plain in ("is", "are")
        and any(sense.sort == "kind" and sense.term not in vocabulary.states for _, sense in links)
        and words[at].stem not in index_of(hearing.book).postings.columns
        and not any(word.plain in f.SPEAKER for word in words)
    )


def is_usual_measure(hearing: Hearing, at: int) -> bool:
    if counts_cells(hearing.words, at):
        return hearing.usual_measure is None
    meant = thesaurus().concepts.get((hearing.words[at].stem,), ())
    return any(each in thesaurus().collections["measures"] and each == hearing.usual_measure for each in meant)


def _is_of_the_roll(hearing: Hearing, at: int, own: set[str]) -> bool:
    """Dice are rolled, and a target is what a test needs to pass."""
    is_rolled = has_word({"#target", "#dice", "#test"}, own)
    return is_rolled and (hearing.words[at].stem == "pass" or has_word({"#test", "#dice"}, hearing.symbols_at([at])))
