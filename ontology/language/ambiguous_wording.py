"""Wording that the grammar reads one way, and a person may mean another. Each message gives both readings.

The syntax tree keeps no brackets or spellings, so these checks look at a statement's text as well as its tree.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import may_be
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING, label
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.tokens import plain
from rulewright.ontology.model.traversal import free_things, walk
from rulewright.ontology.model.vocabulary import Vocabulary

_THOUSANDS = re.compile(r"(?<![\w.])[1-9]\d{0,2}\.\d{3}(?!\w|\.\d)")
_HASH = re.compile(r"(?<=\w) ?#\d\w*")
_DASH = re.compile(r"(?<![\w.])(\d+)-(\d+)(?![\w.]\w)")
_BY_A_FRACTION = re.compile(r"/ +(\d+/\d+)")
_NUMERAL_BY_A_FRACTION = re.compile(r"(?<=\d) */ +(\d+/\d+)")
_AFTER_A_KEY = re.compile(
    r"[()]|(?<=\s)[-+*/x](?=[\s\d(])|(?<=\w)[+*](?=\s*[\w(])|\n|\b(?:is|and|or|then|where|unless)\b"
)
_BY_AMOUNT = re.compile(r"(?i)\b(?:at least|at most|more than|less than|least(?=\s*\()|greatest(?=\s*\()|moves\b)")
# Words for levels, from the low end to the high. The first ladder is of amounts, and the second of merit.
_LADDERS = tuple(
    {word: rung for rung, words in enumerate(ladder) for word in words.split()}
    for ladder in (
        (
            "none no nil zero unarmoured unarmored",
            "tiny minimal",
            "small little low light short slow few minor slight close near soft thin shallow early partial",
            "medium moderate middle average normal standard",
            "large big high heavy long fast many major great far hard thick deep late full severe",
            "huge massive giant extreme gigantic",
        ),
        (
            "worst terrible awful",
            "poor bad weak inferior raw green untrained inexperienced novice fail failure",
            "fair average normal ordinary regular trained steady",
            "good strong superior experienced seasoned veteran expert eager enthusiastic pass success",
            "best excellent elite exceptional",
        ),
    )
)


def doubtful_numerals(text: str) -> Iterator[str]:
    """`1.200`, and a `#2` that starts a comment."""
    if "." not in text and "#" not in text:
        return
    text = re.sub(r'"[^"]*"', '""', plain(text))
    for written in _THOUSANDS.findall(text.partition("#")[0]):
        whole, decimal = written.replace(".", ""), written.rstrip("0").rstrip(".")
        unmistakable = decimal if decimal != written else f"{written}0"
        yield f'"{written}" is read with a decimal point: write {unmistakable} to mean that, or else {whole}'
    if (match := _HASH.search(text)) and "#" not in text[: match.start()]:
        yield f'"{match[0].strip()}" starts a comment, and is not read: if it is part of a name, put that in quotes'


def doubtful_wording(vocabulary: Vocabulary, tree: object, text: str) -> Iterator[str]:
    """Of a rule or question. With no `text`, as in an OWL book, only what the tree shows is found."""
    yield from (
        doubtful_numerals(text)
        if "\n" not in text
        else (w for each in text.split("\n") for w in doubtful_numerals(each))
    )
    text, scales = re.sub(r"#.*", "", plain(text)), dict[str, str | None]()
    if match := _NUMERAL_BY_A_FRACTION.search(text):  # The reader has worked this out, so the tree does not show it.
        yield _by_a_fraction(match)
    for node in walk(tree):
        match node:
            case s.Arithmetic("+" | "-" | "*" | "/", (left, right)):
                yield from _arithmetic(vocabulary, node.operator, left, right, text)
            case s.Aggregate("count", None, _, s.Body((thing,), ())) if re.search(r"\b(?:per|for each)\b", text):
                yield from _bare_count(vocabulary, tree, thing)
            case s.Absent(s.Body(_, (first, _, *_))) if getattr(tree, "name", "").endswith("-else"):
                if not free_things(first) and not any(isinstance(each, s.Dice) for each in walk(first)):
                    yield (
                        '"otherwise" applies wherever any condition fails, even the first, which is of the whole game: '
                        "to keep that one in both cases, write two rules"
                    )
            case s.Compare("<" | "<=" | ">" | ">=", left, right) if scale := vocabulary.scale_of(left):
                scales[scale] = next(
                    (each.name for each in (right, left) if isinstance(each, s.Level)), scales.get(scale)
                )
            case s.Adjust(value, _, _) | s.Aggregate("least" | "greatest", value) if value:
                if (scale := vocabulary.scale_of(value)) and _direction(vocabulary.scales[scale]) < 0:
                    scales.setdefault(scale, None)
    for scale, level in scales.items():
        yield from _order(scale, vocabulary.scales[scale], level, text)


def doubtful_having(vocabulary: Vocabulary, rule: Rule) -> Iterator[str]:
    """In the standard form, `has a Weapon` is the book's own `has`, though that may be declared of a Radio.

    Nor is `the range` of a Unit that of its Weapon.
    """
    things = {each.name: each.kinds for each in rule.things if vocabulary.is_unit(each.kinds)}
    for number in (each for each in walk(rule.conditions) if isinstance(each, s.NumberOf) and len(each.things) == 1):
        [wanted], [name] = vocabulary.signatures["number", number.number].kinds, number.things
        if name in things and vocabulary.root(wanted) == THING and not may_be(vocabulary, things[name], wanted):
            yield (
                f"the {label(number.number)} is declared of {with_article(wanted)}, and is read here of the "
                f"{name.partition('#')[0]} itself: bring the {wanted} in, or declare the number for both kinds"
            )
    if has := vocabulary.signatures.get(("relation", "_ has _")):
        nodes, wanted = list(walk((rule.things, rule.conditions))), has.kinds[1]
        had = {each.object for each in nodes if isinstance(each, s.Related) and each.relation == has.pattern}
        for thing in (each for each in nodes if isinstance(each, s.Variable) and each.name in had):
            if not may_be(vocabulary, thing.kinds, wanted):
                yield (
                    f'"has {with_article(thing.kinds[-1])}" is read by the "has" that is declared of '
                    f"{with_article(wanted)}: name the relation that you mean, or declare this one for both kinds"
                )


def doubtful_reach(vocabulary: Vocabulary, rule: Rule, text: str) -> Iterator[str]:
    """Where no relation says whose a Gun is, `within the firer's Gun's range` is measured to the Gun itself."""
    found = re.search(r"\b(?:within|beyond) (?:half |twice )?(its|their|the [\w -]+?'s) ([A-Z][\w -]*)'s \w+", text)
    found = found or re.search(r"\b(?:within|in|beyond) (?:the )?range of (its|their|the [\w -]+?'s) ([A-Z]\w*)", text)
    if not found:
        return
    carried = {each.name for each in walk(rule.things) if isinstance(each, s.Variable) and found[2] in each.kinds}
    apart = (each for each in walk(rule.conditions) if isinstance(each, s.NumberOf) and len(each.things) == 2)
    if any(each.things[1] in carried for each in apart) and vocabulary.root(found[2]) == THING:
        owner = found[1].removesuffix("'s") if found[1].endswith("'s") else "the …"
        cure = f'add "{"of" if found[0].startswith("within") else "from"} {owner}"'
        if " range of " in found[0]:
            cure = f'write "within {found[1]} {found[2]}\'s range of {owner}"'
        yield f'"{found[0]}" is measured to the {found[2]} itself: to measure to whoever has it, {cure}'


def modified_number(number: str, kind: str) -> tuple[str, str]:
    """The lines that join a number and the modifiers to it in one sum."""
    name = f"the modified {number} of {with_article(kind)}"
    total = f"(its {number} + its {number} total) * its {number} multiplier"
    return f"number: {name}", f"rule modified-{number.replace(' ', '-')}: {name} is {total}"


def _bare_count(vocabulary: Vocabulary, tree: object, thing: s.Variable) -> Iterator[str]:
    """`an Army gains 1 point per Officer` counts the enemy's too."""
    own = {kind for each in walk(tree) if isinstance(each, s.Variable) and each != thing for kind in each.kinds}
    for tie in vocabulary.of_sort("relation"):
        if (
            tie.pattern == "_ belongs to _"
            and tie.kinds[1] in own
            and tie.kinds[0] in vocabulary.ancestors[thing.kinds[-1]]
        ):
            kind = thing.kinds[-1]
            yield (
                f'this counts every {kind} on the table: to mean that, write "count({with_article(kind)})"; '
                f'or else "for each {kind} that belongs to the {tie.kinds[1]}", or "that does not belong to" it'
            )


def _arithmetic(vocabulary: Vocabulary, sign: str, left: s.Expression, right: s.Expression, text: str) -> Iterator[str]:
    last = left
    while isinstance(last, s.Arithmetic) and len(last.operator) == 1:
        last = last.operands[-1]
    if isinstance(last, s.Lookup):
        key = last.keys[-1] if isinstance(last.column, str) else last.column
        if not isinstance(key, str) and not vocabulary.scale_of(key) and _runs_on(last.table, text):
            yield (
                f'"{sign}" after the look-up in {last.table} works on the value found, not on the key: to mean that, '
                f'write "(the … in {last.table} for KEY) {sign} …"; or else write "for (KEY {sign} …)"'
            )
    elif isinstance(last, s.Constant) and isinstance(right, s.Constant):
        if sign == "-" and (match := _DASH.search(text)):
            yield (
                f'"{match[0]}" is read as {match[1]} minus {match[2]}: put spaces round the sign to mean that; '
                f'write odds as {match[1]}:{match[2]}, and a range with "at least" and "at most"'
            )
        elif sign == "/" and (match := _BY_A_FRACTION.search(text)):
            yield _by_a_fraction(match)


def _by_a_fraction(match: re.Match[str]) -> str:
    return f'"{match[0].strip()}" divides by each number in turn: write "/ ({match[1]})" to divide by the fraction'


def _runs_on(table: str, text: str) -> bool:
    """Whether a sign follows some key of the table, with no bracket to show which it belongs to."""
    for start in re.finditer(rf"(?i)\b{re.escape(table)}\"?\s+for\b", text):
        depth = 0
        for mark in _AFTER_A_KEY.finditer(text, start.end()):
            depth += (mark[0] == "(") - (mark[0] == ")")
            if depth < 0 or (not depth and (mark[0] == "\n" or len(mark[0]) > 1)):
                break
            key = re.split(r"\bunder\b|,", text[start.end() : mark.start()])[-1].strip()
            if not depth and mark[0] not in "()" and key:
                if not key.startswith("("):
                    return True
                break
    return False


def _order(scale: str, levels: Sequence[str], level: str | None, text: str) -> Iterator[str]:
    """A scale is read best first, so `at least` is towards its first level, whichever way its words run."""
    by_amount = bool(_BY_AMOUNT.search(text))
    direction = _direction(levels) if by_amount else _direction(levels, _LADDERS[1:])
    # `at least Shaken` is as likely to mean "Shaken or worse".
    harm = bool(level and level != levels[0] and level.endswith(("ed", "en")) and _rung(level, _LADDERS[1]) is None)
    between_two = not level and not direction and by_amount and not re.search(r"(?i)\b(?:better|worse) than", text)
    if direction < 0 or between_two or (by_amount and level and (harm or not direction) and _by_amount(level, text)):
        taken = f"{levels[0]} counts as the highest and best level of {scale}, because it is listed first"
        if level and (words := _by_amount(level, text)):
            at, upward = levels.index(level), words in ("at least", "more than")
            taken_in = levels[: at + (words == "at least")] if upward else levels[at + (words == "less than") :]
            taken += f', so "{words} {level}" takes in {", ".join(taken_in) or "no level"}'
        other = "" if direction < 0 and not by_amount else ', or compare with "is better than" and "is worse than"'
        yield f"{taken}: if that is the wrong way round, list the scale from the other end{other}"


def _by_amount(level: str, text: str) -> str:
    """The words of amount, if any, by which the text compares something with a level."""
    match = re.search(rf"(?i)\b(at least|at most|more than|less than)\s+\"?{re.escape(level)}(?!\w)", text)
    return match[1].casefold() if match else ""


def _direction(levels: Sequence[str], ladders: Sequence[dict[str, int]] = _LADDERS) -> int:
    """Above 0 if the levels' words run from high to low, below 0 if from low to high, and 0 if they do not tell."""
    votes = 0
    digits = [int(match[0]) if (match := re.search(r"\d{1,9}", level)) else None for level in levels]
    for rungs in [[_rung(level, ladder) for level in levels] for ladder in ladders] + [digits] * (len(ladders) > 1):
        known = [rung for rung in rungs if rung is not None]
        votes += sum((one > other) - (one < other) for one, other in combinations(known[:30], 2))
    return votes or int(levels[-1].endswith(("ed", "en")) and not levels[0].endswith(("ed", "en")))


def _rung(level: str, ladder: dict[str, int]) -> int | None:
    return next((ladder[word] for word in level.casefold().split() if word in ladder), None)
