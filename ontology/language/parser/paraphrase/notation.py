"""Rules written as a programmer writes code: `hp -= 1`, `u.heat`, `distance(a, b)`, `not (…)`, `else if`."""

import re
from collections.abc import Iterator
from functools import partial

from rulewright.ontology.language.parser.binding.possession import BELONGING
from rulewright.ontology.language.parser.paraphrase.rewriting import Rewrite, Wording
from rulewright.ontology.model.axioms import label

_INSIDE = r"(?:[^(),\n]|\([^()\n]*\))+"  # One argument, which may have a label.
_END = r"(?=,| and | then | unless |\s*$)"
_COMPARISONS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "!=": "not"}
_OPPOSITES = {"at least": "less than", "at most": "more than", "more than": "at most", "less than": "at least"}
_NOT_EVEN = {"at most": "less than", "less than": "at most"}
_OPERATORS: tuple[Rewrite, ...] = (
    (r" *&& *", " and "),
    (r" *\|\| *", " or "),
    (r" *\+= *", " goes up by "),
    (r" *-= *", " goes down by "),
    (r" *:= *", " is "),
    (r"(?<! is)(?<! are)(?<! not) (>=|<=|!=|>|<) ", lambda found: f" is {_COMPARISONS[found[1]]} "),
    (r"(?<! is) ==? ", " is "),
    (rf"abs\(({_INSIDE}?) - ((?:(?! [-+] )[^(),\n]|\([^()\n]*\))+)\)", r"the difference between \1 and \2"),
    (r"there exists", "there is"),
    (r"there (?:is not|isn't|are not|aren't) (?:an?|any)", "there is no"),
    (r"\A\s*\n\s*(?:given|for) (an? <kind>[^\n]*?)[:,]?\n(\s*)(?:if|and)", r"\n\2if there is \1\n\2and"),
    (r"(?<=and )roll (?:an? )?(\d*D\d+)(?= is | \+)", r"\1"),
    (
        r"(\d+) is (at most|less than) ((?:the <number> of (?:the )?\w+|its <number>)) is (at most|less than)",
        lambda found: f"{found[3]} is {_OPPOSITES[_NOT_EVEN[found[2]]]} {found[1]} and {found[3]} is {found[4]}",
    ),
    (r"(?:is )?in (\d+) ?\.\. ?(\d+)", r"is between \1 and \2"),
    (
        r"(in|de)crement ((?:the <number>(?: of (?:the )?\w+)?|(?:its|(?:the )?\w+'s) <number>))(?: by (\w+))?",
        lambda found: f"{found[2]} goes {'up' if found[1] == 'in' else 'down'} by {found[3] or 1}",
    ),
    (r"set ((?:the )?\w+) to (<state>)", r"\1 becomes \2"),
    (r"(?:clear|unset|remove) (<state>) on ((?:the )?\w+)", r"\2 stops being \1"),
    (r"(there is an? [\w -]+?(?: \([\w -]+\))?) such that", r"\1 and"),
    (r"(is(?: not)?) \((<kind>(?:(?:,| or) <kind>)* or <kind>)\)", r"\1 \2"),
    (r"then for (?:each|every) (<kind>(?: <kind>)*(?: \([\w -]+\))?)[,:]", r"and there is a \1 then"),
)


def in_words(wording: Wording, text: str) -> str:
    text = _with_lets_in_words(wording, _with_labels_bracketed(wording, text))
    labels = "|".join(map(re.escape, re.findall(r"(?<=\w )\(([a-z][\w -]*)\)", text))) or "(?!)"
    who = rf"(?:the )?(?:{labels})"
    rewrites: tuple[Rewrite, ...] = (
        (rf"({labels})\.(<owned>)", r"the \2 of the \1"),
        (rf"(?:the )?(<number>)\(({_INSIDE})(?:, *({_INSIDE}))?\)", partial(_called, wording)),
        *_OPERATORS,
        (rf"(?:(?<=if )|(?<=and ))not \(({_INSIDE})\){_END}", _denied),
        (rf"(?:(?<=if )|(?<=and ))(?:not|it (?:is not|isn't) the case that) ((?:{who}|it) is [^,\n]+?){_END}", _denied),
        # Two labelled things are never the same.
        (rf"(?:^ *| )and ({who}) is (?:not|different from) (?!\1\b){who}{_END}", ""),
        *_memberships(wording, who),
    )
    return _as_one_list(wording.rewritten(text, rewrites))


def _with_labels_bracketed(wording: Wording, text: str) -> str:
    """`a Unit u`, and `a Unit A`, whose label would be an article."""
    lettered = wording.pattern(r"(an?|another) ((?:<kind> )*<kind>) (?-i:([b-zA-Z]\d?|a\d))(?![.\w]| \d)")
    for found in list(lettered.finditer(text)):
        if not wording.is_taken(found[3]) or found[3] == "A":
            name = "one" if found[3] == "A" else found[3].lower()
            text = text.replace(found[0], f"{found[1]} {found[2]} ({name})", 1)
            text = re.sub(r"(?<=\w )A\b(?! [A-Z][a-z])", "the one", text) if found[3] == "A" else text
    return text


def _with_lets_in_words(wording: Wording, text: str) -> str:
    """`let roll = 2D6`, and then `roll` with no article."""
    for name in re.findall(r"(?i)\blet (?!the )([a-z][\w ]*?) (?:be|=) ", text):
        if not wording.is_taken(name):
            text = re.sub(rf"(?<!the )(?<!re-)\b{re.escape(name)}\b(?! of| an? )", f"the {name}", text)
    return re.sub(r"(?i)\b(let the [a-z][\w ]*?) (?:=|equals?) ", r"\1 be ", text)


def _called(wording: Wording, found: re.Match[str]) -> str:
    things = [each.strip() for each in found.groups()[1:] if each]
    numbers = wording.vocabulary.of_sort("number")
    for number in (each for each in numbers if label(each.pattern).casefold() == found[1].casefold()):
        if len(number.kinds) == len(things) and not re.search(r"^\d|^x$|^d\d", things[0], re.IGNORECASE):
            return number.pattern.replace("_", "{}").format(*things)
    return found[0]


def _denied(found: re.Match[str]) -> str:
    """Of one plain statement with `is`."""
    said = re.fullmatch(rf"((?:(?! is ).)+ is) (?:({'|'.join(_OPPOSITES)}) )?((?:(?! is ).)+)", found[1])
    if not said or re.search(r"\b(?:and|or|not|no|an? [A-Z]\w* .*\bis)\b", found[1]):
        return found[0]
    return f"{said[1]} {_OPPOSITES.get(said[2], 'not')} {said[3]}"


def _memberships(wording: Wording, who: str) -> Iterator[Rewrite]:
    """`the Team of x is the Team of y`."""
    for tie in wording.vocabulary.of_sort("relation"):
        if tie.at_most_one and label(tie.pattern) in BELONGING and not tie.kinds[2:]:
            whole, verb = re.escape(tie.kinds[1]), label(tie.pattern)
            for test, meant in (("is", "the same {} as"), ("is not", "a different {} from")):
                said = rf"the {whole} of ({who}) {test} the {whole} of ({who})"
                yield said, rf"\1 {verb} {meant.format(tie.kinds[1])} \2"


def _as_one_list(text: str) -> str:
    """`if A then N is 1 else if B then N is 2 else N is 3` is `N is 1 if A, 2 if B, otherwise 3`."""
    *tested, last = re.split(r",? else ", " ".join(text.split()))
    cases = [re.fullmatch(r"if ([^,]+) then (the [^,]+? of (?:the )?(\w+)) is ([^,]+)", each) for each in tested]
    first = cases[0] if cases[1:] else None
    if not first or not all(each and each[2] == first[2] for each in cases) or not last.startswith(f"{first[2]} is "):
        return text
    thing = re.search(rf"\ban? [A-Z][\w -]*? \({first[3]}\)", first[1])
    if not thing:
        return text
    number = first[2].removesuffix(first[3]).removesuffix("the ") + thing[0]
    values = ", ".join(f"{each[4]} if {each[1].replace(thing[0], f'the {first[3]}')}" for each in cases if each)
    return f" {number} is {values}, otherwise {last.removeprefix(f'{first[2]} is ')}" + "\n" * text.count("\n")
