"""Working out, from how a line uses a term that the book lacks, the declaration that it needs."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulewright.ontology.language.english import (
    FUNCTION_WORDS,
    PREPOSITIONS,
    base_form,
    is_plural,
    third_person,
    with_article,
    word_set,
)
from rulewright.ontology.language.parser.fixes.restating.own_words import WEATHER, stems
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
from rulewright.ontology.language.parser.loose.idioms import ROLES
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import Token

_OPENERS = ("if", "when", "then", "unless", "and", "or", ":", "where", "now", "longer")
_PLACES = (
    "in",
    "into",
    "inside",
    "on",
    "behind",
    "enter",
    "enters",
    "cross",
    "crosses",
    "across",
    "through",
    "occupies",
)
_GETTING = ("gets", "get", "gains", "receives", "suffers", "has", "have", "no")
# A declaration with one of these would make the line read, and leave those words with no meaning.
_SWALLOWED = re.compile(
    r"(?i)^(?:relation|action|event|number):.*\b(?:only|once|twice|otherwise|else|except|instead|counts? as|ignores?"
    r"|that|which|who|while|never|anything|nothing|is at least|is at most|(?:enemy|friendly) (?-i:[A-Z])\w+"
    r"|or|halved|doubled|may be (?:an? )?(?-i:[A-Z])\w*|not|buts?|and|until|unless|if|as long as|each other|both|immune"
    r"|at least|at most|more than|less than|its own|(?:is|becomes) an? (?-i:[A-Z])\w*|the is|at (?:in|on|the)|again"
    r"|always|automatically|(?:its|their|(?:the|an?) (?-i:[a-z])\w+) an?)\b"
    r"|^relation:.*\b(?:may|must|can|gets?|gives?|cancels?|impassable)\b|[,\"]"
)
_SIDES = {
    "enemy|enemies|hostile": "relation: a Unit is an enemy of a Unit (symmetric)",
    "friend|friends|friendly": "relation: a Unit is a friend of a Unit (symmetric)",
}
_NOUN = (
    r"(?!(?:is|are|and|or|of|by|to|left|total|multiplier|rounded|plus|minus|times|goes|becomes|then|than)\b)[a-z][\w-]*"
)
_VERBS = frozenset({"may", "must", "can", "cannot", "with", "without", "for", "against", "except", "than", *_GETTING})
_NOT_IN_A_STATE = frozenset({"the", "its", "their", "than", "least", "most", "half", "or", "not"})
_BEFORE_A_STATE = ("is", "are", "not", "or", "and", ",", "become", "becomes", "being", "longer", "be", "nor", "neither")
_WHOLES = word_set("Army Side Player Fleet Team Faction Force Gang Warband Posse")
_PAST = r"\b(that|which|who|it|he|they) (?:has |have )?(not )?(\w+ed)\b(?: this turn)?(?! an? )"
_HAVING = r"_ (?:carries|holds|wields|wears|is armed with|is equipped with) _"
_DECLARING = ("relation", "number", "action", "event")


class _Word(NamedTuple):
    """A word of the line or, with a `kind`, a whole mention of a thing."""

    text: str
    start: int
    end: int
    kind: str = ""


def missing_declarations(
    lexicon: Lexicon, line: Line, tokens: Sequence[Token], lines: Sequence[str], at: int
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each guess is the line, perhaps reworded, with what to declare. The mistake is at character `at`."""
    yield from _counters_and_pasts(lexicon, line)
    yield from ((line.text, (each,)) for each in _events(line))
    yield from _new_things(lexicon, line.text, lines)
    if names := undeclared_names(lexicon, line, tokens, lines):
        yield line.text, names
        return
    if tokens[0].key in _DECLARING:
        return
    words = _words(lexicon, line, tokens, lines)
    # In `starts Burning`, the state is no thing that a new term could have a place for.
    if any(
        lexicon.kinds.get(word.text) in lexicon.vocabulary.states and before.text not in _BEFORE_A_STATE
        for before, word in pairwise(words)
    ):
        return
    statements: list[tuple[str, list[_Word]]] = [("", [])]
    for word in words:
        if word.text.casefold() in _OPENERS:
            statements.append((word.text.casefold(), []))
        else:
            statements[-1][1].append(word)
    on_event = any(re.search(r"(?i)(^|:)\s*when\b", each) for each in lines)
    concluding = any(re.search(r"(?i)\bthen\b", each) for each in lines[: lines.index(line.text) + 1])
    # The statement that the mistake is in comes first.
    for opener, said in sorted((each for each in statements if each[1]), key=lambda each: each[1][-1].end < at):
        happens = opener == "when" or (on_event and concluding and opener in ("then", "and"))
        guesses = (*_implied(lexicon, said), *_patterns(lexicon, said, happens), *_between_things(said))
        yield from ((line.text, (each,)) for each in guesses if not _SWALLOWED.search(each) and _is_new(lexicon, each))
        yield from _as_state(line, said) if opener != "when" else ()


def undeclared_names(lexicon: Lexicon, line: Line, tokens: Sequence[Token], lines: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_names(lexicon, line, tokens, lines)))


def undeclared_terms(lexicon: Lexicon, text: str) -> Iterator[str]:
    """The sides, the distance and the numbers that some words plainly need, however the rest of them is read."""
    for words, each in _SIDES.items():
        if re.search(rf"\b(?:{words})\b", text) and each.split()[5] not in " ".join(lexicon.labels["relation"]):
            yield each
    if re.search(r"\bwithin \d", text) and not {"distance", "range"} & lexicon.forms["number"].keys():
        yield "number: the distance from a Thing to a Thing (symmetric)"
    tested = rf"(?:\b(?:its|their|whose)|'s) ({_NOUN}) (?:goes|is (?:at|more|less|between|halved|doubled|reduced|\d))"
    amount = r"(?:at least |more than |fewer than )?(?:D?\d+(?: or \w+)?|half its)"
    counted = rf"\b(?:has|have|with|loses?|gains?|spends?) {amount} ({_NOUN})"
    known = {word for each in lexicon.labels["number"] for word in each.casefold().split()}
    for found in re.findall(rf"{tested}|(?:{counted})(?= left\b| and | or |,|$| is | gets? | may | cannot )", text):
        if known.isdisjoint((name := "".join(found), f"{name}s")) and name not in ("level", "step", "die", "dice"):
            yield f"number: the {name} of a Unit"


def _is_new(lexicon: Lexicon, declaration: str) -> bool:
    """`is charging` and `may be charged` would be terms of their own, which no rule about `charges` touches."""
    found = re.match(r"(?:relation: an? \w+ is|action: an? \w+ may be) (\w+?)(?:ing|ed)\b", declaration)
    verbs = (found[1], f"{found[1]}e", found[1][:-1]) if found else ()
    return not any(verb in lexicon.forms[declaration.partition(":")[0]] for verb in verbs)


def _counters_and_pasts(lexicon: Lexicon, line: Line) -> Iterator[tuple[str, tuple[str, ...]]]:
    """`gains a Fire Marker` and `on turn 2` need a number, and `that has moved` a state."""
    counter = re.search(r"\b(?:\d|an?|no|more|fewer) ((?:[A-Z]\w+ )*(?i:marker|token|counter|point))s?\b", line.text)
    if counter and not lexicon.kinds.get(counter[1]):
        yield line.text, (f"number: the {counter[1]}s of a Unit",)
    if (
        (owner := re.search(r"\b(?:its|their) ([A-Z]\w+)", line.text))
        and (kind := lexicon.kinds.get(owner[1]))
        and all(kind not in each.kinds[1:] for each in lexicon.vocabulary.of_sort("relation"))
        and kind != a.UNIT
        and "belongs to" not in lexicon.labels["relation"]
    ):
        yield line.text, (f"relation: a Unit belongs to {with_article(kind)} (at most one)",)
    for purpose in re.findall(
        r"(?:\b(?:the|its|his|their)|'s) ((?:(?!the |its )[a-z-]+ ){1,2}?)(?:total|multiplier)\b", line.text
    ):
        if not lexicon.purposes.get(name := purpose.strip()):
            yield line.text, (f"{name.title()} Modifier is a modifier to {name}",)
    if period := re.search(r"(?i)\b(?:in|on|during) (turn|round) \d", line.text):
        yield line.text, (f"number: the {period[1].casefold()}",)
    if undone := re.search(r"\b(it|they|that) (?:did not|didn't) (\w+?)e?\b(?: this turn)?(?! an? | or )", line.text):
        state = f"{undone[2].title()}ed"
        said = f"{undone[1]} {'are' if undone[1] == 'they' else 'is'} not {state}"
        yield line.text.replace(undone[0], said), (f"{state} is a state",) * (not lexicon.kinds.get(state))
    if past := re.search(_PAST, line.text):
        verb = "are" if past[1] == "they" or is_plural(line.text[: past.start()].split()[-1]) else "is"
        said = f"{past[1]} {verb} {past[2] or ''}{past[3].title()}"
        yield line.text.replace(past[0], said), (f"{past[3].title()} is a state",) * (not lexicon.kinds.get(past[3]))


def _new_things(lexicon: Lexicon, text: str, lines: Sequence[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """No rule makes a thing. `a Scout carries a Rifle` means its own, and `it leaves a Wreck` is only an event."""
    owned = re.fullmatch(
        r"rule [^:]+: *(?:an? |every |each |all )?([\w ]+?) (carr(?:y|ies)|ha(?:s|ve)) an? ([A-Z][\w ]*)", text
    )
    if owned and len(lines) == 1 and (kind := lexicon.kinds.get(owned[1]) or lexicon.plurals.get(owned[1])):
        needed = [f"{owned[3]} is a kind of Thing"] * (not lexicon.kinds.get(owned[3]))
        needed += ["relation: a Unit carries a Thing"] * ("carries" not in lexicon.labels["relation"])
        yield f"every {kind} carries its own {owned[3]}", tuple(needed)
    made = re.search(r"(?:,|\bthen) (?:it|the \w+) (\w+s) (an? [A-Z]\w+)$", text)
    if made and re.search(r"\bwhen\b", " ".join(lines)) and not lexicon.kinds.get(made[2].split()[1]):
        making = re.fullmatch("leaves|drops|creates|places|spawns|lays|builds|makes|summons|raises|starts", made[1])
        yield from [(text, (f"event: a Unit {made[1]} {made[2].lower()}",))] * bool(making)


def _events(line: Line) -> Iterator[str]:
    """What `at the end of the turn` and `when a Unit rolls 5 or more for morale` need."""
    events = []
    if edge := re.search(
        r"(?i)\bat the (end|start|beginning) of (?:the|each|every|a) (\w+(?: phase)?)(?=,| then\b|\.?$)", line.text
    ):
        period = edge[2] if " " in edge[2] else edge[2].casefold()
        events.append(f"the {period} {'ends' if edge[1].casefold() == 'end' else 'starts'}")
    roll = r"(?i)\bwhen an? .+? rolls (?:an? )?\d+(?:\+| or (?:more|less))((?: (?:to|for) [a-z]+)?)(?=,| then\b|\.?$)"
    if rolled := re.search(roll, line.text):
        events.append(f"a Unit rolls a number{rolled[1]}")
    return (f"event: {each}" for each in events)


def _names(lexicon: Lexicon, line: Line, tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[str]:
    """A declaration for each run of capitalised words that is no name of the book's."""
    known = [lexicon.kinds, lexicon.plurals, lexicon.modifiers, lexicon.purposes, lexicon.tables, lexicon.scales]
    known += [*lexicon.levels.values(), *lexicon.words.values()]
    known += [Names(table.headings) for table in lexicon.vocabulary.tables.values()]
    patterns = {word for _, pattern in lexicon.vocabulary.signatures for word in pattern.split()}

    def is_new(at: int) -> bool:
        word = line.words(tokens[at : at + 1])
        plain = word in patterns or tokens[at].key in (*_OPENERS, "a", "the") or re.fullmatch(r'D\d+"?', word)
        opens = at > 0 and tokens[at - 1].key in (":", ",", "if", "when", "unless", "then", "no", "not")
        small = opens and tokens[at].key in FUNCTION_WORDS and line.text[tokens[at].end :][:1] != "-"
        label = word.endswith("'s") or any(f"({word})" in each for each in lines)
        return (
            word[0].isupper() and not (plain or small or label) and not any(each.longest(tokens, at) for each in known)
        )

    colon = next((n for n, token in enumerate(tokens) if token.key == ":"), 0)
    at = colon + 1
    while at < len(tokens):
        end = at
        while end < len(tokens) and (
            is_new(end) or (end > at and tokens[end].key == "-" and tokens[end].start == tokens[end - 1].end)
        ):
            end += 1
        if end > at:
            kind = lexicon.kinds.longest(tokens, end)
            before = [token.key for token in tokens[max(0, at - 3) : at]]
            if (kind and before[-1] in _GETTING) or (before[-1] in _GETTING and lexicon.modifiers.longest(tokens, end)):
                end = (kind or lexicon.modifiers.longest(tokens, end) or ("", end))[1]
            owner = _subject_before(lexicon, tokens[colon:at])
            yield from _declared(line.words(tokens[at:end]), before, tokens[end:], lexicon, owner)
            at = end
        else:
            at = max([at + 1, *(match[1] for each in known if (match := each.longest(tokens, at)))])


def _subject_before(lexicon: Lexicon, tokens: Sequence[Token]) -> str:
    """The widest kind of the thing that the last statement among these words opens with."""
    start = max((n for n, token in enumerate(tokens) if token.key in (*_OPENERS, ",")), default=0)
    named = (lexicon.kinds.longest(tokens, n) or lexicon.plurals.longest(tokens, n) for n in range(start, start + 3))
    return next((_widest(lexicon, each[0]) for each in named if each), a.UNIT)


def _declared(name: str, before: list[str], after: Sequence[Token], lexicon: Lexicon, owner: str) -> Iterator[str]:
    following = [token.key for token in after[:2]]
    owning = [token._replace(key=token.key.removesuffix("'s")) for token in after]
    if before[-1] in _GETTING:
        purpose = lexicon.purposes.longest(after, 1) if following[:1] == ["to"] else None
        yield f"{name} is a modifier" + (
            f" to {purpose[0] if purpose else following[1]}" if following[1:] and following[0] == "to" else ""
        )
    elif before[-2:] == ["it", "is"] and re.match(WEATHER, name.casefold()):
        yield f"{name} is a state of the game"
    elif before[-1] in ("cause", "causes", "inspire", "inspires") and not name.endswith("s"):
        return  # `causes Fear` is one state, and Fear is no thing.
    elif before[-1] == "the" and following[:1] in (["of"], ["in"]):
        return
    elif match := lexicon.kinds.longest(owning, 0) or lexicon.plurals.longest(after, 0):
        root = lexicon.vocabulary.root(match[0])
        yield f"{name} is a state" + f" of {with_article(match[0] if root == a.THING else root)}" * (root != a.UNIT)
    elif following[:1] in (["enemy"], ["enemies"], ["friend"], ["friends"]) or (
        (before[-1] in ("is", "not", "becomes", "being", "or") and not set(before) & set(_PLACES))
        or (before[-1] not in ("a", "the") and _sounds_like_a_state(name))
    ):
        yield f"{name} is a state" + f" of {with_article(owner)}" * (owner != a.UNIT and before[-1] != "a")
    else:
        # `Galleys` is the plural of its kind, but `a Woods` is not.
        plural = before[-1] not in ("a", "the") and re.search(r"[^s]s$", name)
        name = re.sub(r"(?<=[^aeiou])ie$", "y", re.sub(r"(?<=sh|ch|ss|ro|do)e$", "", name[:-1])) if plural else name
        if "during" in before[-2:] or (set(before[-2:]) & {"in", "at"} and re.match(WEATHER, name.casefold())):
            yield f"{name} is a state of the game"
        else:
            yield f"{name} is a kind of {a.THING if name in _WHOLES else _kind_after(lexicon, before)}"


def _sounds_like_a_state(name: str) -> bool:
    first, *rest = name.casefold().split()
    return first in PREPOSITIONS if rest else first.endswith("ed") and len(first) > 4


def _kind_after(lexicon: Lexicon, before: list[str]) -> str:
    """What a new thing must be, to stand after these words."""
    vocabulary, words = lexicon.vocabulary, before[: -1 if before[-1] in ("a", "the", "any") else None]
    pairs = [each for sort in ("relation", "action", "event") for each in vocabulary.of_sort(sort) if each.kinds[1:]]
    had = [each.kinds[1] for each in vocabulary.of_sort("relation") if re.fullmatch(_HAVING, each.pattern)]
    if before[-1] == "a" and words[-1:] in (["with"], ["without"], ["has"], ["have"]) and len(set(had)) == 1:
        return had[0]
    verb = stems(words[-1]) if words else set()
    wanted = {each.kinds[1] for each in pairs if verb and stems(each.pattern) == verb and not each.kinds[2:]}
    if len(wanted) == 1 and wanted <= vocabulary.ancestors.keys():
        return wanted.pop()
    if not verb.isdisjoint(stems("perform make execute attempt declare issue cast play use take give")):
        return a.THING
    return a.TERRAIN if set(before[-2:]) & set(_PLACES) else a.UNIT


def _words(lexicon: Lexicon, line: Line, tokens: Sequence[Token], lines: Sequence[str]) -> list[_Word]:
    labels = Names()
    for kinds, label in re.findall(r"\ban? ([^()]+?) \(([^()]+)\)", "\n".join(lines)):
        spelt = kinds.split()
        labels.add(
            label, next(filter(None, (lexicon.kinds.get(" ".join(spelt[n:])) for n in range(len(spelt)))), a.UNIT)
        )
    words, at = list[_Word](), 0
    while at < len(tokens):
        end = at + (tokens[at].key in ("a", "the", "every", "each", "all", "any"))
        kind, end = labels.longest(tokens, end) or ("", end)
        while match := lexicon.kinds.longest(tokens, end) or lexicon.plurals.longest(tokens, end):
            if end == at and not line.text[tokens[at].start].isupper():
                break
            kind, end = match
        if not kind and tokens[at].key in ("it", "they", "them"):
            kind, end = a.UNIT, at + 1
        if not kind and tokens[end:] and re.fullmatch(f"enemy|enemies|friends?|{ROLES}", tokens[end].key):
            kind, end = (
                a.UNIT,
                (lexicon.kinds.longest(tokens, end + 1) or lexicon.plurals.longest(tokens, end + 1) or ("", end + 1))[
                    1
                ],
            )
        if kind and tokens[end : end + 1] and tokens[end].key == "(" and (label := labels.longest(tokens, end + 1)):
            end = label[1] + 1
        end = min(end, len(tokens)) if kind else at + 1
        word = _Word(line.words(tokens[at:end]), tokens[at].start, tokens[end - 1].end, kind and _widest(lexicon, kind))
        if (
            words
            and not kind
            and not words[-1].kind
            and words[-1].end == word.start
            and "-" in (word.text, words[-1].text[-1])
        ):
            word = words.pop()._replace(end=word.end)
            word = word._replace(text=line.text[word.start : word.end])
        words += [word] if not words or words[-1].start != word.start else []
        at = end
    return words


def _widest(lexicon: Lexicon, kind: str) -> str:
    ancestors = lexicon.vocabulary.ancestors
    return min(sorted(ancestors[kind] - {a.THING}), key=lambda each: len(ancestors[each]), default=a.THING)


def _implied(lexicon: Lexicon, said: list[_Word]) -> Iterator[str]:
    """What `an enemy`, `within 6" of`, `its armour` and `has 3 wounds` need."""
    text = " ".join("<>" if word.kind else word.text for word in said)
    written = " ".join(word.text for word in said)
    yield from (each for words, each in _SIDES.items() if re.search(rf"(?i)\b(?:{words})\b", written))
    if (
        re.search(r'(?i)\bwithin\b|\d ?(?:"|cm|inches) (?:away )?from', text)
        and "distance" not in lexicon.forms["number"]
    ):
        yield "number: the distance from a Thing to a Thing (symmetric)"
    amount = r"(?:has|have|with|loses?|gains?) (?:\d+|no|more|fewer|at least \d+)(?: or \w+)?"
    names = rf"({_NOUN}(?: {_NOUN})?)"
    owned = rf"(?:\b(?:its|their|whose|{amount})|'s) {names}|\b(?:has|have|with) an? {names} of"
    for name in filter(None, (each for found in re.findall(owned, text) for each in found)):
        for each in dict.fromkeys((name.split()[0], name)):
            if each not in map(str.casefold, lexicon.labels["number"]):
                yield f"number: the {each} of a Unit"


def _between_things(said: list[_Word]) -> Iterator[str]:
    """The relations in `Units on a Hill`, `a Unit that sees a Gun`, `Units holding a Bridge`; and any action."""
    things = [n for n, word in enumerate(said) if word.kind]
    for first, second in pairwise(things):
        words = [word.text for word in said[first + 1 : second] if word.text not in ("that", "which", "who", "not")]
        words = words[words[:1] in (["does"], ["do"]) :]
        if not words or len(words) > 4 or not all(map(str.isalpha, words)) or not _VERBS.isdisjoint(words):
            continue
        verb, subject, other = words[0], said[first].kind, said[second].kind
        if verb in ("is", "are"):
            words[0] = "is"
        elif (
            verb in PREPOSITIONS
            or verb in ("adjacent", "next", "aboard")
            or (words[1:] == ["of"] and verb[-1] != "s")
            or verb.endswith(("ing", "ed"))
        ):
            words.insert(0, "is")
        elif not verb.endswith("s") or verb.endswith("ss"):
            words[0] = third_person(base_form(verb) if not verb.endswith("ss") else verb)
        yield f"relation: {with_article(subject)} {' '.join(words)} {with_article(other)}"
    for at, word in enumerate(said):
        if word.text in ("may", "must", "can", "cannot", "can't") and things and things[0] < at:
            rest = " ".join(with_article(each.kind) if each.kind else each.text for each in said[at + 1 :])
            act = re.split(r" (?:once|only|twice|when|while)\b", re.sub(r"^(?:not|never|only) ", "", rest))[0]
            yield f"action: {with_article(said[things[0]].kind)} may {act}"


def _patterns(lexicon: Lexicon, said: list[_Word], happens: bool) -> Iterator[str]:
    text = " ".join(with_article(word.kind) if word.kind else word.text for word in said)
    marked = " ".join(f"<{with_article(word.kind)}>" if word.kind else word.text for word in said)
    numbers = re.findall(
        r"\b(the (?:(?!the |is )[^\W\d][\w-]* )+?(?:of|from) <[^>]+>(?: (?:to|against|with|over|from|at) <[^>]+>)*)",
        marked,
    )
    for number in numbers:
        label = re.sub(r" (of|from) <.*", "", number)[4:]
        if label.casefold() not in map(str.casefold, lexicon.labels["number"]) and not label.endswith(
            (" total", " multiplier")
        ):
            yield "number: " + re.sub(r"[<>]", "", number)
    if whole := re.match(r"(the [^\W\d][\w -]*?) (?:is|becomes|goes|[<>=]) ", marked):
        yield f"number: {whole[1]}"
    for purpose in re.findall(r"\bgets? (\w[\w -]*?) to (\w[\w -]*?)(?: against| worth|$)", text):
        if (modifier := lexicon.modifiers.get(purpose[0])) and not lexicon.purposes.get(purpose[1]):
            yield f"{modifier} is a modifier to {purpose[1]}"
    things = sum(bool(word.kind) for word in said)
    if re.search(r"\b(gets?|becomes)\b|[<>=+*/]", text):
        return
    if action := re.fullmatch(r"(<[^>]+>) (?:may|must|can|cannot|can't|need)(?: not)? (.+)", marked):
        yield "action: " + re.sub(r"[<>]", "", f"{action[1]} may {action[2]}")
    elif happens and not numbers:
        yield "event: " + re.sub(r"a number \( [^)]* \)|\b\d+\b", "a number", text)
    elif (
        things > 1
        and said[0].kind
        and said[1].text not in PREPOSITIONS
        and not re.search(r"\d|\b(that|which|who|only)\b", text)
    ):
        if not said[1].kind and not said[1].text.endswith(("s", "ed", "n't", "do")):
            text = text.replace(
                f" {said[1].text} ", f" {'is' if said[1].text == 'are' else third_person(said[1].text)} ", 1
            )
        yield "relation: " + re.sub(
            r"\b(?:does not|doesn't) ([\w-]+)",
            lambda found: third_person(found[1]),
            re.sub(r"\b(is|has) not\b", r"\1", text),
        )


def _as_state(line: Line, said: list[_Word]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """`is hidden` and `has moved` say something of one thing, which only a state can."""
    subject, *rest = said
    if not subject.kind or any(word.kind or not word.text[0].isalpha() for word in rest) or len(rest) < 2:
        return
    verb, negative = rest[0].text.casefold(), rest[1].text.casefold() == "not"
    words = [word.text for word in rest[1 + negative :]]
    if verb in ("is", "has", "becomes") and words and _NOT_IN_A_STATE.isdisjoint(words):
        article = words[0].casefold() in ("a", "an") and len(words) > 1
        name = " ".join(word[0].upper() + word[1:] for word in words[article:])
        text = (
            line.text
            if verb != "has"
            else f"{line.text[: rest[0].start]}is {'not ' * negative}{name}{line.text[rest[-1].end :]}"
        )
        state = f"{name} is a state" + f" of {with_article(subject.kind)}" * (subject.kind != a.UNIT)
        yield text, (f"{name} is a kind of {subject.kind}" if article else state,)
