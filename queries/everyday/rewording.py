"""Turns of phrase, rewritten as the plain question that they stand for. Each word keeps its typed spelling."""

from collections.abc import Callable, Sequence

from rulewright.ontology.model import axioms as a
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.idioms import without_idioms
from rulewright.queries.everyday.linking import Linker
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.retrieval.words import is_english, stem

Words = tuple[Word, ...]
_INTO = frozenset({"in", "into", "inside", "on", "onto"})


def reworded(words: Words, linker: Linker) -> Words:
    words, units_end = (
        _state_for_noun(without_idioms(_as_the_book_spells(words, linker), linker.symbols), linker),
        linker.units_end,
    )
    for at in reversed(range(1, len(words) - 1)):
        is_a_part = not {"#boundary", "#middle"}.isdisjoint(symbols_of(words[at + 1].plain))
        words = _owner_last(words, at, linker) if words[at].owns or is_a_part else words
    for at in range(len(words)):
        words = _modal_first(words, at) if at < len(words) and words[at].plain in ("is", "are") else words
    for at in range(1, len(words)):
        words = _causative(words, at, units_end) if at < len(words) and _is_causative(words, at, linker) else words
    for at in range(2, len(words)):
        words = _ordered(words, at, units_end) if at < len(words) and words[at].plain in f.ORDERING else words
    for at in range(3, len(words) - 1):
        words = _by_means_of(words, at, units_end) if at < len(words) - 1 and words[at].plain == "with" else words
    for at in range(1, len(words) - 1):
        # "Go straight into" still has the phrase "go into".
        if words[at].plain in ("straight", "right") and words[at + 1].plain in f.PARTICLES - {"away"} | _INTO:
            words = (*words[: at - 1], words[at], words[at - 1], *words[at + 1 :])
    return words


def _as(word: Word, plain: str) -> Word:
    return Word(word.typed, plain, stem(plain))


def _as_the_book_spells(words: Words, linker: Linker) -> Words:
    """A number's initials, such as MP, stand for its name, and two words may be one of the book's."""
    found: list[Word] = []
    for word in words:
        initials = word.typed.casefold()
        names = linker.by_initials.get(initials) or linker.by_initials.get(initials.removesuffix("s"), [])
        joined = found[-1].plain + word.plain if found and f.CLOSED.isdisjoint((found[-1].plain, word.plain)) else ""
        is_a_word = not symbols_of(word.plain).isdisjoint(linker.symbols)
        if len(names) == 1 and not is_a_word and (word.typed[:2].isupper() or not is_english(initials)):
            found += [each._replace(typed=word.typed) for each in words_of(names[0])]
        elif (
            joined.isalpha()
            and stem(joined) in linker.symbols
            and not any(it.end == 2 for it in linker.links([found[-1], word])[0])
        ):
            found[-1] = Word(f"{found[-1].typed} {word.typed}", joined, stem(joined))
        else:
            found.append(word)
    return tuple(found)


def _is_causative(words: Words, at: int, linker: Linker) -> bool:
    """Any deed that takes no object is done by the troops, in "can I activate my horse?"."""
    if words[at].plain in f.CAUSATIVES:
        return True
    is_of_ones_own = any(each.plain in f.MINE | {"it", "them"} for each in words[at + 1 : at + 2])
    senses = (
        [it for _, it in linker.links(words[at : at + 1])[0] if it.sort in ("action", "relation")]
        if is_of_ones_own
        else []
    )
    return bool(senses) and all(it.sort == "action" and it.term.count("_") == 1 for it in senses)


def _state_for_noun(words: Words, linker: Linker) -> Words:
    """ "Is it a massacre?" asks if they are massacred."""
    end = len(words) - (bool(words) and words[-1].plain == "?")
    opening = [word.plain for word in words[max(end - 4, 0) : end - 1]]
    if opening not in (["is", "it", "a"], ["is", "that", "a"]):
        return words
    noun = words[end - 1]
    if not any(sense.sort == "state" and sense.term.endswith("ed") for _, sense in linker.links([noun])[0]):
        return words
    participle = _as(noun, f"{noun.plain.removesuffix('e')}ed")
    return (*words[: end - 4], *words_of("are they"), participle, *words[end:])


def _owner_last(words: Words, at: int, linker: Linker) -> Words:
    """ "The wood's edge" is "the edge of the wood"."""
    kinds = (sense.term for _, sense in linker.links(words[at : at + 1])[0] if sense.sort == "kind")
    is_ground = any(linker.vocabulary.root(each) == a.TERRAIN for each in kinds)
    part = words[at + 1]
    is_a_noun = part.plain.isalpha() and part.form == "base" and part.plain not in f.CLOSED
    if not (is_ground and is_a_noun and words[at - 1].plain in f.DETERMINERS):
        return words
    return (*words[: at - 1], *words_of("the"), part, *words_of("of"), *words[at - 1 : at + 1], *words[at + 2 :])


def _modal_first(words: Words, at: int) -> Words:
    """ "Is it legal for guns to fire", "is firing legal" and "are guns allowed in woods" all begin with "can"."""
    plain = [word.plain for word in words]
    end = next((n for n in range(at, len(words)) if plain[n] in f.STOPS), len(words))
    said = next((n for n in range(at + 2, end) if plain[n] in f.PERMITTED | f.REQUIRED), None)
    if said is None or (at and plain[at - 1] not in f.STOPS | f.COORDINATORS) or "not" in plain[at:said]:
        return words
    before, modal = words[:at], _as(words[said], "can" if plain[said] in f.PERMITTED else "must")
    speaker, following = _as(words[at], "i"), plain[said + 1] if said + 1 < end else ""
    if plain[at + 1] == "it" and said == at + 2 and following in ("to", "for") and "to" in plain[said:end]:
        to = plain.index("to", said)
        return (*before, modal, *(words[said + 2 : to] or [speaker]), *words[to + 1 :])
    has_an_object = following == "against" and said == at + 2
    if words[at + 1].form == "ing" and (not following or following in f.SUBORDINATORS or has_an_object):
        verb = words[at + 1]._replace(plain=words[at + 1].stem)
        return (*before, modal, speaker, verb, *words[at + 2 : said], *words[said + 1 + has_an_object :])
    if plain[said] in ("allowed", "permitted") and following in _INTO:
        return (*before, modal, *words[at + 1 : said], _as(words[said], "move"), *words[said + 1 :])
    return words


def _by_means_of(words: Words, at: int, units_end: Callable[[Sequence[Word]], int]) -> Words:
    """ "Can I charge them with my horse" is "can my horse charge them"."""
    end = at + 1 + units_end(words[at + 1 :])
    start = next((n + 1 for n in reversed(range(at)) if words[n].plain in f.STOPS | f.SUBORDINATORS), 0)
    subject = next((n for n in range(start, at - 1) if words[n].plain in ("i", "we", "you")), None)
    is_own = words[at + 1].plain in f.MINE and not any(word.plain in f.BE for word in words[start:at])
    if subject is None or end == at + 1 or not is_own:
        return words
    return (*words[:subject], *words[at + 1 : end], *words[subject + 1 : at], *words[end:])


def _ordered(words: Words, at: int, units_end: Callable[[Sequence[Word]], int]) -> Words:
    """ "Can I order my horse to charge" and "can I make my horse charge" ask if they can charge."""
    end = at + 1 + units_end(words[at + 1 :])
    verb = end + (end < len(words) and words[end].plain == "to")
    asks_leave = words[at - 2].plain in ("can", "could", "may") and words[at - 1].plain in f.SPEAKER
    if not asks_leave or end == at + 1 or verb == len(words) or words[at + 1].plain not in f.MINE | {"the"}:
        return words
    is_verb = words[verb].form == "base" and words[verb].plain not in f.STOPS | f.PREPOSITIONS | f.PARTICLES
    return (*words[: at - 1], *words[at + 1 : end], *words[verb:]) if is_verb else words


def _causative(words: Words, at: int, units_end: Callable[[Sequence[Word]], int]) -> Words:
    """ "Can I set up my guns in a wood" is "can my guns set up in a wood", and "I pushed him back" is of him."""
    helpers = {word for phrase in f.MAY | f.MUST for word in phrase} | {"still", "just", "not", "forbidden"}
    subject = next((n for n in reversed(range(at)) if words[n].plain not in helpers), 0)
    start = at + 1 + (at + 1 < len(words) and words[at + 1].plain in ("up", "on", "back"))
    is_his = words[subject].plain == "he" and any(word.plain == "his" for word in words[start : start + 1])
    if words[subject].plain not in ("i", "we", "you") and not is_his:
        return words
    end = start + units_end(words[start:])
    following = words[end].plain if end < len(words) else "."
    # One also charges or rushes the enemy, so those troops must be the speaker's own.
    is_own = end > start and (is_his or words[start].plain in f.MINE or words[at].plain in ("bring", "brought"))
    is_own = is_own or (words[at].plain not in f.CAUSATIVES | f.DONE_TO_OTHERS) or words[at].plain == "rally"
    if end == start or not (is_own or (following in f.PARTICLES | _INTO and words[at].plain not in f.DONE_TO_OTHERS)):
        return words
    if words[at].plain in ("take", "bring") and start == at + 1 and following in f.PARTICLES | {"into", "onto"}:
        words = (*words[:at], _as(words[at], "move"), *words[start:])
    elif words[at].plain == "take":
        return words
    return (*words[:subject], *words[start:end], *words[subject + 1 : start], *words[end:])
