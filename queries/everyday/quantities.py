"""Linking numbers and modifiers, whose names may be scattered: "the target for a level 4 save" has two numbers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, product
from typing import NamedTuple

from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.linking import Link, Linker
from rulewright.queries.everyday.parse_state import LESS_LIKELY, SLIGHTLY
from rulewright.queries.everyday.sentences import Utterance, Word, counts_cells
from rulewright.queries.everyday.symbols import label_symbols, symbols_in, symbols_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stems, weighty_stems

_MOST_CHOICES = 8
# How many words from a numeral the last word of its number's name may stand.
_NEAR = 5
_BETWEEN = f.BE | f.HAVE | {"of", "at", "a", "only", "exactly", "just", "now", "hit", "reached"}
_GETTING_ON = f.GOING - f.HURRYING | {"get"}
_BOUNDING = frozenset({"can", "could", "may", "must", "need", "limit", "up"})
_HEADS = frozenset({"men", "figures", "models"})
# A count up to this may be of units, and not of the men in one.
_MOST_UNITS = 4
# The sign of the worth that each of the thesaurus's words for a modifier expects.
SIGNS = {"#bonus": 1, "#penalty": -1, "#modifier": 0}
Places = dict[str, list[range]]


class Focus(NamedTuple):
    """The number or modifier that is asked about, and the positions of the words that say so.

    A modifier with a `sign` was not named: the player asked for a bonus (1), a penalty (-1) or either (0).
    """

    sort: str = ""
    term: str = ""
    words: frozenset[int] = frozenset()
    cost: float = 0.0
    sign: int | None = None


class Quantities(NamedTuple):
    """What is `asked` for, the number that each numeral gives, and the positions of their names' words."""

    asked: Focus
    given: dict[int, str]
    spent: frozenset[int]


def quantities_in(
    linker: Linker, utterance: Utterance, links: list[list[Link]], nearby: Sequence[str]
) -> list[Quantities]:
    """Each way to link them. `nearby` are the terms that the best clauses conclude."""
    words, places = utterance.words, _places(utterance.words)
    # In "the routers have no move left", the routers name the rout move, and are still wanted as a noun.
    agents = {n for n, word in enumerate(words) if word.plain.endswith(("er", "ers")) and len(word.stem) > 5}
    agents = {n for n in agents if any(sense.sort in ("kind", "role") for _, sense in links[n])}
    for n in agents:
        places.setdefault(words[n].stem.removesuffix("er"), []).append(range(n, n + 1))
    asked: list[Focus] = []
    if utterance.asks_a_number:
        asked = _numbers_asked(linker, utterance, links, places, nearby) or _counted(linker, utterance, places, nearby)
        asked += _as_adjusted(linker, asked)
    asked += _modifiers_asked(linker, utterance, links, places, nearby)
    if utterance.sort != "number" or not asked:
        asked.insert(0, Focus())
    worth = stated_worth(utterance)
    numerals = [n for n, word in enumerate(words) if (word.is_number or word.plain == "no") and n != worth][:4]
    checked = range(0) if utterance.asks_a_number else range(utterance.start, utterance.end)
    options = [_numbers_given(linker, words, places, at, checked, nearby) for at in numerals]
    is_changed = _tells_of_a_change(linker, utterance)

    def choices(goal: Focus) -> Iterator[tuple[Focus, ...]]:
        """No numeral gives the number that is asked for, unless something then changes it."""
        others = ([it for it in each if is_changed or not goal.term or it.term != goal.term] for each in options)
        return product([goal], *(each or [Focus()] for each in others))

    return [
        Quantities(
            goal,
            {at: each.term for at, each in zip(numerals, given, strict=False) if each.term},
            goal.words.union(*(each.words for each in given)) - agents,
        )
        for goal, *given in islice(chain.from_iterable(map(choices, asked)), _MOST_CHOICES)
    ]


def _places(words: Sequence[Word]) -> Places:
    places: Places = {}
    for start, arcs in enumerate(symbols_in(words)):
        for end, symbol, steps in arcs:
            if not steps:
                places.setdefault(symbol, []).append(range(start, end))
    return places


def _numbers_given(
    linker: Linker, words: Sequence[Word], places: Places, at: int, asked: range, nearby: Sequence[str]
) -> list[Focus]:
    """A number that the rules work out can be given too, but one in the question itself may be put up for checking."""
    is_a_price = at > 1 and words[at - 1].plain == "the" and "#pay" in symbols_of(words[at - 2].plain)
    is_of_dice = at > 0 and words[at - 1].stem == "roll" and any(each.plain == "dice" for each in words[at + 1 :][:1])
    if is_a_price or is_of_dice or (at and words[at - 1].plain == "had"):
        return [Focus()]
    beside = _neighbours(words, at)
    if at and words[at - 1].plain in ("at", "from") and is_measure(words, at + 1):
        places = {"#distance": [range(at - 1, at)]} | places
    elif at and is_measure(words, at + 1) and words[at - 1].stem in f.GOING | {"move"} and words[at - 1].form != "base":
        places = places | {"#distance": [range(at + 1, at + 2)]}
    near = [
        Focus("number", term, _closest(parts, at), SLIGHTLY * (("number", term) in linker.vocabulary.derived))
        for term, parts in _named(linker, places)
        if any(abs(n - at) <= _NEAR for n in _closest(parts[-1:], at))
    ]
    near = [each for each in near if each.words & beside and (not each.cost or at < asked.start or at >= asked.stop)]
    near = [each for each in near if all(abs(n - at) <= _NEAR for n in each.words)] or near
    # A word that stands nearer to another numeral is that one's.
    others = [n for n, word in enumerate(words) if word.is_number and n != at]
    theirs = {n for n in range(len(words)) if n not in beside and any(abs(n - it) < abs(n - at) for it in others)}
    near = [each for each in near if each.words.isdisjoint(theirs)] or near
    if any(word.plain in ("away", "off", "apart") for word in words[at + 2 : at + 3]):
        near = [each for each in near if each.term == linker.habits.distance] or near
    spelt = {word.stem for word in words}
    stated = [each for each in near if not each.cost]
    literal = [each for each in near if spelt.issuperset(weighty_stems(a.label(each.term)))]
    # The best clauses may have only one number of that sort: "their move" is their rout move.
    heads = ((term, label_symbols(a.label(term))[-1:]) for term in nearby if ("number", term) in linker.names)
    spans = [(term, span) for term, last in heads for head in last for it in head for span in places.get(it, ())]
    partly = [Focus("number", term, frozenset(span)) for term, span in dict.fromkeys(spans) if span[-1] in beside]
    tested = [term for term in nearby if ("number", term) in linker.names and term in linker.zeroed]
    if (
        words[at].plain == "0"
        and len(tested) == 1
        and not any(word.plain.isalpha() for word in words[at + 1 : at + 2] if word.plain != "and")
    ):
        # "They are at 0" is of the one number that the best clauses test for that.
        partly.append(Focus("number", tested[0]))
    found = _fullest(stated or literal or near)[:2] or _sizes(linker, words, at) or partly[:2]
    found = found or _heads(linker, words, at)
    # In "they take 3 damage", the number may be the event's.
    return [Focus(), *found] if _is_an_events(linker, words, at) or not found else found


def _is_an_events(linker: Linker, words: Sequence[Word], at: int) -> bool:
    verb = words[max(at - 1 - (at > 0 and words[at - 1].plain == "a"), 0) : at][:1]
    events = [sense.term for links in linker.links(verb) for _, sense in links if sense.sort == "event"]
    return any(a.NUMBER in linker.vocabulary.signatures["event", each].kinds for each in events)


def _tells_of_a_change(linker: Linker, utterance: Utterance) -> bool:
    told = utterance.words[: utterance.start]
    numerals = [at for at, word in enumerate(told) if word.is_number]
    later = linker.links(told[numerals[0] :]) if numerals else []
    is_adjusted = any(sense.term in linker.adjusting for links in later for _, sense in links)
    return is_adjusted or any(_is_an_events(linker, told, at) for at in numerals)


def _sizes(linker: Linker, words: Sequence[Word], at: int) -> list[Focus]:
    """In "a 3 inch ford", the number is the only one that a ford has."""
    links = linker.links(words[at + 2 : at + 4]) if is_measure(words, at + 1) else ()
    kinds = {
        (sense.term,)
        for some in links[:1]
        for _, sense in some
        if not linker.vocabulary.is_unit([sense.term] * (sense.sort == "kind"))
    }
    own = [each.pattern for each in linker.vocabulary.of_sort("number") if each.kinds in kinds]
    return [Focus("number", own[0], frozenset({at + 1}))] if len(own) == 1 else []


def _heads(linker: Linker, words: Sequence[Word], at: int) -> list[Focus]:
    """ "8 spearmen" are a unit of 8 men, where the book counts those."""
    numbers = (each for each in linker.vocabulary.of_sort("number") if len(each.kinds) == 1)
    counted = [each.pattern for each in numbers if a.label(each.pattern).casefold() in _HEADS]
    is_many = words[at].plain.isdecimal() and int(words[at].plain) > _MOST_UNITS
    return [Focus("number", counted[0])] if len(counted) == 1 and is_many and linker.units_end(words[at + 1 :]) else []


def _numbers_asked(
    linker: Linker, utterance: Utterance, links: list[list[Link]], places: Places, nearby: Sequence[str]
) -> list[Focus]:
    start, inside = utterance.start, set(range(utterance.start, utterance.end))
    places = places | {symbol: [*places.get(symbol, ()), span] for symbol, span in _implied(utterance)}
    is_paced = any(places.get(f"#{pace}") for pace in thesaurus().collections["paces"])
    if moving := [n for n in sorted(inside) if utterance.words[n].stem in _GETTING_ON and "far" in _opening(utterance)]:
        is_term = any(linker.links(utterance.words[moving[0] :][:1]))
        places.setdefault("#move", [range(start, start + 1) if is_term else range(moving[0], moving[0] + 1)])
    elif "#distance" in places and is_paced:
        places.setdefault("#move", places["#distance"])
    if "#move" in places and _opening(utterance) & {"far", "fast"}:
        places.setdefault("speed", places["#move"])
    # "How far can they charge" asks for a charge move, but "how far can they shoot" for no move at all.
    moves_told = all(span.start < start for span in places.get("#move", ()))
    further = {"#move": places["#distance"]} if "#distance" in places and moves_told else {}
    named = [*_named(linker, places), *(each for each in _named(linker, places | further) if len(each[1]) > 1)]
    known = linker.worked_out.union(linker.concluding if _tells_of_a_change(linker, utterance) else ())
    # In "they change formation. What do militia cost?", that noun is the event's, and no part of a formation cost.
    told = links[:start] if any(sense.sort == "kind" for at in inside for _, sense in links[at]) else []
    events = {n for at, some in enumerate(told) for end, it in some if it.sort == "event" for n in range(at + 1, end)}
    named = [
        (term, parts) for term, parts in named if all(any(it.start not in events for it in each) for each in parts)
    ]
    # What is needed "to hit" is not the number of hits.
    verbs = {n + 1 for n, word in enumerate(utterance.words) if word.plain == "to"}
    named = [(term, parts) for term, parts in named if parts[1:] or any(it.start not in verbs for it in parts[0])]
    named = [(term, [[it for it in each if it.start in inside] or each for each in parts]) for term, parts in named]
    whole = [Focus("number", term, _closest(parts, start)) for term, parts in named if term in known]
    # A word that is one number's own name is not taken for a synonym of another's.
    spelt = _named(linker, {word.stem: [range(n, n + 1)] for n, word in enumerate(utterance.words)})
    literal = {(term, _closest(parts, start)) for term, parts in spelt}
    taken = {words for _, words in literal}
    whole = [each for each in whole if is_paced or each.words not in taken or (each.term, each.words) in literal]
    whole = [each._replace(words=each.words - utterance.spent) for each in whole if each.words & inside]
    if whole and "far" in _opening(utterance) and not any(each.words for each in whole):
        # With no more said, "how far?" is how far they move.
        moves = _named(linker, {"#move": [range(start, start + 1)]})
        whole += [Focus("number", term, cost=SLIGHTLY) for term, _ in moves if term in linker.worked_out]
    whole = _fullest(list(dict.fromkeys(whole)))
    # The clause that was found may have the only number of that sort: "how long" is its recovery time.
    heads = [(term, label_symbols(a.label(term))[-1:]) for term in nearby if ("number", term) in linker.names]
    spans = [(term, [at for head in last for symbol in head for at in places.get(symbol, ())]) for term, last in heads]
    turns = frozenset([start + 2] * ("#turn" in _places(utterance.words[start + 2 : start + 3])))
    found = [(term, at) for term, at in spans if at and at[0].start in inside and at[0].start not in verbs]
    # The most that a number can be is not what it is.
    is_of_a_bound = any(utterance.words[n].plain in _BOUNDING for n in inside)
    found = [(term, at) for term, at in found if is_of_a_bound or not symbols_of(term) & {"#maximum", "#minimum"}]
    partly = [Focus("number", term, _closest([at], start) | turns, SLIGHTLY) for term, at in found]
    if not whole:
        return partly
    # So is "the FP of a 3 hit dice monster" the one that is worked out from hit dice.
    numerals = [n for n, word in enumerate(utterance.words) if word.is_number]
    given = {
        each.term for n in numerals for each in _numbers_given(linker, utterance.words, places, n, range(0), nearby)
    }
    is_from_given = given.isdisjoint(linker.slice_of(whole[0].term))
    worked_out = [each for each in partly if is_from_given and given & linker.slice_of(each.term) - {each.term}]
    # And "the points for a great deed" are those of a Deed.
    kinds = {sense.term for some in links for _, sense in some if sense.sort == "kind"}
    kinds = {each for kind in kinds for each in linker.vocabulary.ancestors[kind] if each not in a.BUILT_IN}
    owned = [each for each in (*whole, *partly) if kinds & {*linker.vocabulary.signatures["number", each.term].kinds}]
    return list(dict.fromkeys(whole + worked_out + (owned if {*owned}.isdisjoint(whole) else [])))


def _counted(linker: Linker, utterance: Utterance, places: Places, nearby: Sequence[str]) -> list[Focus]:
    """ "How many dice?" asks for the number that one of the best clauses counts in dice."""
    spans = {symbol: span for symbol, some in places.items() for span in some if span.start == utterance.start + 2}
    found = (
        Focus("number", term, frozenset(at for each in shared for at in spans[each]), SLIGHTLY)
        for term in nearby
        if (shared := spans.keys() & linker.habits.counted_in.get(term, ()))
    )
    return list(found)[:2] if "many" in _opening(utterance) else []


def _as_adjusted(linker: Linker, asked: Sequence[Focus]) -> list[Focus]:
    """To ask for a move is to ask for it with whatever slows it, though the book may have another name for that."""
    adjusted = linker.habits.adjusted
    found = (
        each._replace(term=adjusted[each.term], cost=each.cost + SLIGHTLY) for each in asked if each.term in adjusted
    )
    return [each for each in found if each.term not in {it.term for it in asked}]


def _implied(utterance: Utterance) -> Iterator[tuple[str, range]]:
    """The sort of number that the form of a question asks for, with the word that says so."""
    words, start, end = utterance.words, utterance.start, utterance.end
    opening, first = _opening(utterance), range(start, start + 1)
    plain = [word.plain for word in words[start:end]]
    if "many" in opening and is_measure(words, start + 2):
        yield "#distance", first
    if "fast" in opening:
        yield "#move", first
    if "long" in opening or ("many" in opening and "#turn" in _places(words[start + 2 : start + 3])):
        lasting = [n for n in range(start, end) if words[n].stem == "last"]
        yield "#duration", range(lasting[0], lasting[0] + 1) if lasting else first
    if ("much" in opening and plain[2:3] in (["is"], ["are"], ["for"])) or ("many" in opening and plain[3:4] == ["to"]):
        yield "#cost", first
    if plain[:1] == ["what"] and plain[1:2] in (["do"], ["does"]) and ("on" in plain or "roll" in plain):
        yield "#target", first


def _modifiers_asked(
    linker: Linker, utterance: Utterance, links: list[list[Link]], places: Places, nearby: Sequence[str]
) -> list[Focus]:
    """ "Do woods give cover?" names one. "Is there a penalty?" could be any that the best clauses give."""
    words, inside = utterance.words, range(utterance.start, utterance.end)
    if utterance.sort == "open" or any(words[n].plain in f.NEGATIONS and n not in utterance.spent for n in inside):
        return []
    end = next((n for n in inside if words[n].plain in f.SUBORDINATORS - {"as"}), inside.stop)
    generic = [(sign, at) for name, sign in SIGNS.items() for at in places.get(name, ()) if at.start in inside]
    if (stated := stated_worth(utterance)) is not None:
        generic.insert(0, ({"+": 1, "-": -1}.get(words[stated].plain[0], 0), range(stated, stated + 1)))
    sign, spent = (generic[0][0], frozenset(generic[0][1])) if generic else (0, frozenset[int]())
    spent |= _purpose_beside(linker, words, places, spent) if spent else frozenset()
    named = [
        Focus("modifier", term, spent.union(range(start, stop)), LESS_LIKELY / 2 + sense.cost)
        for start in range(inside.start, end)
        for stop, sense in links[start]
        if sense.sort == "modifier"
        # A family has no worth, so that is asked of one of its members.
        for term in (linker.vocabulary.members(sense.term)[:3] if utterance.sort == "number" else [sense.term])
    ]
    # A modifier that is called Advantage is not the only one that a player could call a bonus.
    spelt = {word.stem for word in words}
    named = [each for each in named if each.words != spent or spelt.issuperset(stems(each.term))]
    if named or not generic:
        return _fullest(named)
    told = {sense.term for some in links for _, sense in some if sense.sort in ("kind", "relation")}
    earned = linker.earned(told)
    likely = dict.fromkeys([*earned[:2], *(term for term in nearby if term in linker.vocabulary.modifiers), *earned])
    worth = None if stated is None else words[stated].plain.lstrip("+")
    modifiers = [term for term in likely if _could_be_worth(linker.worths[term], worth)]
    return [Focus("modifier", term, spent, LESS_LIKELY / 2, sign) for term in modifiers[:5]]


def _could_be_worth(worths: set[Fraction | None], stated: str | None) -> bool:
    return stated is None or not worths or any(each is None or str(each) == stated for each in worths)


def stated_worth(utterance: Utterance) -> int | None:
    """The position of the signed number by which "do I get the +1?" or "do I get 2:1?" names a modifier."""
    signed = [n for n in range(utterance.start, utterance.end) if utterance.words[n].plain[0] in "+-×"]
    return signed[0] if len(signed) == 1 and utterance.sort == "polar" else None


def _purpose_beside(linker: Linker, words: Sequence[Word], places: Places, beside: frozenset[int]) -> frozenset[int]:
    """The words "to hit" in "a penalty to hit" and "the to-hit penalty", which describe nobody."""
    labels = (label_symbols(each) for each in linker.vocabulary.purposes)
    spans = [span for label in labels if len(label) == 1 for symbol in label[0] for span in places.get(symbol, ())]
    first, last = min(beside), max(beside)
    if range(first - 1, first) in spans:
        return frozenset(range(first - 1 - (words[first - 2].plain == "to"), first))
    # In "what bonus do they get in melee?", it follows the verb.
    last = next((n for n in range(last, min(last + 6, len(words))) if words[n].plain in ("get", "gets")), last)
    is_after = range(last + 2, last + 3) in spans and words[last + 1].plain in ("to", "in", "on")
    return frozenset({last + 1, last + 2} if is_after else ())


def _named(linker: Linker, places: Places) -> Iterator[tuple[str, list[list[range]]]]:
    """Each name of a number that is all there, with the places of each of its words."""
    for signature in linker.vocabulary.of_sort("number"):
        for name in linker.names["number", signature.pattern]:
            label = label_symbols(a.label(name))
            parts = [[span for symbol in symbols for span in places.get(symbol, ())] for symbols in label]
            if parts and all(parts):
                yield signature.pattern, parts


def _fullest(found: Sequence[Focus]) -> list[Focus]:
    """Without any name that is only a part of another, and the longest first."""
    whole = [each for each in found if not any(each.words < other.words for other in found)]
    return sorted(whole, key=lambda each: -len(each.words))


def _closest(parts: list[list[range]], at: int) -> frozenset[int]:
    return frozenset(n for spans in parts for n in min(spans, key=lambda span: abs(span.start - at)))


def _neighbours(words: Sequence[Word], at: int) -> set[int]:
    """The word before a numeral, across `is` or `of`, and the two after it: `a move of 4`, `15 paces wide`."""
    if words[at].plain == "no":
        return {at + 1}
    before = at - 1
    while before > 0 and words[before].plain in _BETWEEN:
        before -= 1
    after = [n for n in (at + 1, at + 2) if n < len(words)]
    return {before, at - 1, *(after if after and words[at + 1].plain.isalpha() else ())}


def is_measure(words: Sequence[Word], at: int) -> bool:
    concepts = thesaurus().concepts.get((words[at].stem,), ()) if at < len(words) else ()
    return counts_cells(words, at) or any(each in thesaurus().collections["measures"] for each in concepts)


def _opening(utterance: Utterance) -> set[str]:
    """The words of "how far" and its like. To ask how many inches is to ask how far."""
    opening = {word.plain for word in utterance.words[utterance.start : utterance.start + 2]}
    return opening | {"far"} if "many" in opening and is_measure(utterance.words, utterance.start + 2) else opening
