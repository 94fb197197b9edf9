"""Finding the terms with which a line reads just as it was written.

Each phrase that could be a term is declared in turn, and the reader is the judge. No word of the line changes, so
nothing is lost from it.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from rulewright.ontology.language.english import (
    FUNCTION_WORDS,
    base_form,
    participle_bases,
    present_participle,
    third_person,
    with_article,
    word_set,
)
from rulewright.ontology.language.parser.fixes.guesses.missing_declarations import undeclared_terms
from rulewright.ontology.language.parser.fixes.restating.own_words import is_hollow
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.loose.idioms import ROLES
from rulewright.ontology.language.printer.book_printer import signature_words
from rulewright.ontology.language.word_forms import is_english
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a

_NO_NAME = FUNCTION_WORDS | word_set(
    "is are has have had was be do does may must can cannot get gets gains loses becomes become goes drops rises stops "
    "equal equals exceeds beats reaches than more less fewer least half twice plus minus times left remaining total "
    "multiplier rounded rounding down level levels inches inch hex hexes die dice extra additional enemy enemies "
    "friend friends friendly number same higher lower away starts start one two three per"
)
_TIMES = r"(?i).*(?:weather|season|phase|time|wind|light|visibility|sea state)"
_OWNED = r"\b(?:its|their|his|her|whose|\w+'s|higher|lower|same)"
_COUNTED = (
    r"\b(?:has|have|with|loses?|gains?|spends?|and|or)(?: at least| at most| more than| fewer than| less than)?"
    r"(?: (?:(?P<one>1)|\d*D?\d+)(?: or (?:more|less|fewer))?| no| more| fewer| less"
    r"| an?(?=(?: [a-z]+){1,2} of \d)|(?=(?: [a-z]+){1,2} (?:\d|equal to)))"
)
_ROLLED = r"(?:(?:an? )?\d+(?:\+|-\d+| to \d+| or (?:an? )?\w+)?|(?:under|over|less than|more than) (?:\d+|its \w+))"


def likely_terms(lexicon: Lexicon, book: WrittenBook, text: str, lines: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Sets of declarations for one of a rule's `lines`. Those of the game's times, sides and distances are in all."""
    text = re.sub(r"(?i)^\s*rule [^:]*:|#.*", "", text)
    rule = " ".join(lines)
    sure = tuple(
        dict.fromkeys((*_of_the_game(lexicon, book, text), *_scales(lexicon, book, text), *_of_measures(lexicon, text)))
    )
    numbers = list(_numbers(lexicon, text, rule))
    others = (
        *_on_a_bare_scale(lexicon, text, rule),
        *_in_another_part(lexicon, book, text),
        *_rolls(lexicon, text),
        *_listed_actions(lexicon, text, rule),
    )
    guesses = [(), *((each,) for each in others), *((each,) for names in numbers for each in names)]
    guesses += [tuple(names[0] for names in numbers)] * (len(numbers) > 1)
    guesses += [(each, *(names[0] for names in numbers)) for each in others]
    return (each for each in dict.fromkeys((*sure, *guess) for guess in guesses) if each)


def _of_the_game(lexicon: Lexicon, book: WrittenBook, text: str) -> Iterator[str]:
    """The turn, its end and its phases are terms like any other."""
    signatures = {(sort, pattern.casefold()) for sort, pattern in lexicon.vocabulary.signatures}
    for period in re.findall(r"(?i)\b(?:in|on|of|during|from|after|before) (turn|round)s? \d", text):
        yield from [f"number: the {period.casefold()}"] * (("number", f"the {period.casefold()}") not in signatures)
    edges = re.findall(r"(?i)\bat the (end|start|beginning) of (?:the |each |every )?(turn|round|phase|game)\b", text)
    for edge, period in ((edge.casefold(), period.casefold()) for edge, period in edges):
        verbs = ("ends",) if edge == "end" else ("starts", "begins")
        if all(("event", f"the {period} {verb}") not in signatures for verb in verbs):
            yield f"event: the {period} {verbs[0]}"
    measured = {each.scale for each in lexicon.vocabulary.of_sort("number")}
    for phase in re.findall(r"\b(?:[Ii]n|[Dd]uring|[Oo]utside|phase is)(?: not)?(?: the)? ([A-Z]\w+ Phase)\b", text)[
        :1
    ]:
        scale = next((scale for scale, levels in lexicon.levels.items() if levels.get(phase)), "")
        phases = dict.fromkeys(
            re.findall(r"\b(?!The )[A-Z]\w+ Phase\b", f"{book.prose} {' '.join(book.text.values())}")
        )
        if not scale and not lexicon.kinds.get(phase) and not lexicon.scales.get("Phase"):
            scale = "Phase"
            yield f"scale: Phase is {', '.join([*phases, 'Other Phase'][: max(2, len(phases))])}"
        yield from [f"number: the phase (on the {scale} scale)"] * bool(scale and scale not in measured)


def _scales(lexicon: Lexicon, book: WrittenBook, text: str) -> Iterator[str]:
    """`the weather is Rain`, where the levels are all that the book's lines say it is."""
    level = r"[A-Z][\w-]*(?: [A-Z][\w-]*)*"
    for name, first in re.findall(rf"\bthe (?!phase)([a-z]+) is (?:not )?({level})", text):
        labelled = any(f"({name})" in each for each in book.text.values()) or re.fullmatch(ROLES, name)
        if labelled or name in (*lexicon.labels["number"], "game", "battle") or lexicon.kinds.get(first):
            continue
        if not (scale := next((scale for scale, levels in lexicon.levels.items() if levels.get(first)), "")):
            said = rf"\bthe {name} (?:is|becomes) (?:not )?({level}(?: or {level})*)"
            lists = (each for line in book.text.values() for each in re.findall(said, line))
            levels, scale = list(dict.fromkeys(one for each in lists for one in each.split(" or "))), name.title()
            yield f"scale: {scale} is {', '.join([*levels, f'Other {scale}'])}"
        yield f"number: the {name} (on the {scale} scale)"


def _on_a_bare_scale(lexicon: Lexicon, text: str, rule: str) -> Iterator[str]:
    """A scale's levels say nothing until some number is on it: the game's, if the line opens with one."""
    measured = {each.scale for each in lexicon.vocabulary.of_sort("number")}
    for scale, levels in lexicon.levels.items():
        level = "|".join(map(re.escape, levels.spellings))
        if scale not in measured and re.search(rf"\b(?:{level})\b", text):
            own = f" of {with_article(_kinds_in(lexicon, rule.partition(':')[2])[0])}"
            timely = re.search(rf"(?:^ *[Ii]n|[Dd]uring|\b[Aa]t|\bit is) (?:the )?(?:{level})\b", text)
            for owner in ("", own) if timely or re.fullmatch(_TIMES, scale) else (own, ""):
                yield f"number: the {scale.casefold()}{owner} (on the {scale} scale)"


def _of_measures(lexicon: Lexicon, text: str) -> Iterator[str]:
    near = "within 1" * bool(
        re.search(r'\bthe distance between them\b|\d(?:"|cm| inches| hexes) (?:away|from)\b', text)
    )
    return (each for each in undeclared_terms(lexicon, f"{text} {near}") if not each.endswith(" of a Unit"))


def _in_another_part(lexicon: Lexicon, book: WrittenBook, text: str) -> Iterator[str]:
    """What is allowed, what is going on and what happens are three terms, though they have one verb."""
    words, signatures = set(re.findall(r"[a-z]+", text)), lexicon.vocabulary.signatures
    passive = {base for word in words for base in participle_bases(word)}
    concluded = {
        each.relation for rule in book.rules.values() for each in rule.conclusions if isinstance(each, s.Related)
    }
    for (sort, pattern), signature in signatures.items():
        said = re.fullmatch(r"(an? (?:[A-Z][\w-]* )+)(?:may )?([a-z]+)(.*)", signature_words(signature))
        if sort == "number" or not said or said[2] in ("is", "can", "has") or a.NUMBER in signature.kinds:
            continue
        base = said[2] if sort == "action" else base_form(said[2])
        verb, rest = third_person(base), pattern.split(" ", 2)[2:]
        if words.isdisjoint((base, verb, present_participle(base))) and base not in passive:
            continue
        doing, allowed = " ".join(("_", verb, *rest)), " ".join(("_", base, *rest))
        known = {each for each in ("relation", "event") if (each, doing) in signatures}
        # What rules conclude is denied by `cannot`, and needs no action.
        if (
            ("action", allowed) not in signatures
            and doing not in concluded
            and re.search(r"\b(?:may|must|can|cannot|never)\b", text)
        ):
            yield f"action: {said[1]}may {base}{said[3]}"
        if sort == "action" and not known and re.search(rf"(?i)\bwhen(?:ever)?\b[^,]*\b{base[:-1]}", text):
            yield f"event: {said[1]}{verb}{said[3]} (does {a.label(pattern)})"
        # A rule that has `if` before the event would then be read as one with no event.
        elif "relation" not in known and signature.kinds[1:] and not book.has_if_before(doing):
            yield f"relation: {said[1]}{verb}{said[3]}"


def _rolls(lexicon: Lexicon, text: str) -> Iterator[str]:
    """`rolls 1-3 for a critical` is one event, whatever the number."""
    purpose = r"((?: (?:to|for)(?: [a-z]+)+?)?)(?=,| then\b| and\b| if\b|\.?$)"
    if rolled := re.search(rf"(?i:when(?:ever)?) (.+?) rolls {_ROLLED}{purpose}", text):
        yield f"event: {with_article(_kinds_in(lexicon, rolled[1])[-1])} rolls a number{rolled[2]}"


def _listed_actions(lexicon: Lexicon, text: str, rule: str) -> Iterator[str]:
    """The one verb that the book lacks in `may not climb, turn or fire`."""
    for verbs in re.findall(r"\b(?:may(?: not| neither)?|cannot|must) ([a-z]+(?:(?:,| or| nor| and) [a-z]+)+)\b", text):
        new = [each for each in re.findall(r"\w+", verbs) if each not in (*_NO_NAME, "nor", *lexicon.forms["action"])]
        if len(new) == 1 and _is_new(lexicon, new[0], lexicon.labels["action"]):
            yield f"action: {with_article(_kinds_in(lexicon, rule.partition(':')[2])[0])} may {new[0]}"


def _numbers(lexicon: Lexicon, text: str, rule: str) -> Iterator[list[str]]:
    """For each name after `its`, an amount or the like, the numbers that it might be."""
    for cue in re.finditer(
        rf"(?:{_OWNED}|{_COUNTED}|\bthe(?=(?: [a-z]+){{1,2}} of (?:an?|the|every) )) (?=[a-z])", text
    ):
        words = re.match(r"[a-z]+(?: [a-z]+){0,2}", text[cue.end() :])
        run = words[0].split() if words else []
        run = run[: next((n for n, word in enumerate(run) if word in _NO_NAME or re.fullmatch(ROLES, word)), len(run))]
        after = text[cue.end() + len(" ".join(run)) :]
        if not run or re.match(r" (?:total|multiplier)\b", after):
            continue
        if cue["one"] and not run[-1].endswith("s") and is_english(plural := third_person(run[-1])):
            run[-1] = plural
        name = " ".join(run)
        owner = _owner(lexicon, text[: cue.end()], after, rule)
        level = re.match(r"(?: of (?:the|an?) [\w ]+?)? (?:is|becomes)(?: not)? ([A-Z][\w ]*)", after)
        scales = [
            scale for scale, levels in lexicon.levels.items() if level and _opens_with(level[1], levels.spellings)
        ]
        number = f"number: the {name} of {with_article(owner)}"
        if _is_new(lexicon, name, lexicon.labels["number"]) and not is_hollow(lexicon, number):
            yield [f"{number} (on the {scale} scale)" for scale in scales] or [number]


def _opens_with(text: str, names: Sequence[str]) -> bool:
    return any(f"{text} ".startswith(f"{name} ") for name in names)


def _owner(lexicon: Lexicon, before: str, after: str, rule: str) -> str:
    """The kind after `of`; or that of the possessive, or of the last thing before it."""
    named = re.match(r" of (?:the|an?|every) ((?:[A-Z][\w-]* ?)+|\w+)", after)
    words = named[1] if named else before
    label = re.search(r"\b([a-z]+)(?:'s (?:\S+ )?| )?$", words)
    labelled = label and re.search(rf"((?:[A-Z][\w-]* )+)\({label[1]}\)", rule)
    if not named and re.search(r"\b(?:its|their|his|her|it \w+(?: \S+)?) $", before):
        return _kinds_in(lexicon, rule.partition(":")[2])[0]
    return _kinds_in(lexicon, labelled[1] if labelled else words)[-1]


def _kinds_in(lexicon: Lexicon, text: str) -> list[str]:
    """The widest kind, short of Thing, of each thing that the words name. With none, they are of a Unit."""
    above = lexicon.vocabulary.ancestors
    named = (lexicon.kinds.get(each) or lexicon.plurals.get(each) for each in re.findall(r"\b[A-Z][\w-]*", text))
    lines = (sorted(above[kind] - {a.THING}) for kind in named if kind and kind != a.THING)
    return [min(line, key=lambda each: len(above[each])) for line in lines] or [a.UNIT]


def _is_new(lexicon: Lexicon, name: str, known: Sequence[str]) -> bool:
    """A name that is nearly one of the book's, or is no English, is likelier to be a slip."""
    terms = [each.casefold() for each in (*known, *lexicon.kinds.spellings, *lexicon.modifiers.spellings)]
    inside = any(f"{name} ".startswith((f"{each} ", f"{each.removesuffix('s')} ")) for each in terms)
    return not inside and all(map(is_english, name.split())) and not get_close_matches(name, terms, 1, 0.8)
