"""Changes that a sheet only reports: `cost raised from 85 to 90`, or a sentence with its old words struck out."""

import re
from collections import Counter
from collections.abc import Iterable

from rulewright.ontology.importer.errata import partial_edits, quote_search
from rulewright.ontology.importer.errata.targets import Target, stems

_FIGURE = r"(?:[-+−]?\d+(?:\.\d+)?|\d*D\d+)[+\"”″%]?(?: ?[A-Za-z]+)?"
_OLD, _NEW = rf"(?P<old>{_FIGURE})", rf"(?P<new>{_FIGURE})"
_REPORTS = (
    rf"(?:is |has been )?(?:increased|raised|reduced|decreased|lowered|changed|goes|drops|up|down) "
    rf"from {_OLD} to {_NEW}",
    rf"{_OLD} ?(?:→|->|=>|should (?:be|read)) ?{_NEW}",
    rf"(?:is )?now (?:\w+ )?{_NEW},? \(?(?:was|previously|formerly|(?:up|down) from) {_OLD}\)?",
    rf"(?:(?:is )?now |should (?:be|read) )?{_NEW},? \(?(?P<denied>and not|not|instead of|rather than) {_OLD}\)?",
)
_MEASURES = stems("range cost price points value speed move movement distance allowance rating score number limit")


def reported_figure(words: str, target: Target) -> tuple[str, str] | None:
    """The old figure and the new, if the old one's sentence is about all that the report names.

    `Guns are reduced from 6 to 3 in mud` is a rule. `Foot move 6, not 12` may only say which of two figures holds.
    """
    for pattern in _REPORTS:
        found = re.fullmatch(rf"(?i)(?P<subject>(?:[^.]|\.\d){{0,80}}?)(?<![\w.+−-]){pattern}\.?", words)
        if not found or re.search(r"(?i)\b(?:if|when|while|unless|against|during)\b", found["subject"]):
            continue
        old, new, text = found["old"], found["new"], target.text
        if old[-1].isalpha() != new[-1].isalpha():
            old, new = (re.sub(r" ?[A-Za-z]+$", "", each) for each in (old, new))
        sentences = (text[slice(*span)] for span in quote_search.sentences(text, (0, len(text))))
        own = next((each for each in sentences if quote_search.holds(each, old)), "")
        settles = found.groupdict().get("denied") and quote_search.holds(text, new)
        if own and not settles and stems(found["subject"]) <= stems(f"{target.title} {own}") | _MEASURES:
            return old, new
    return None


def struck_sentence(words: str, target: Target, struck: Iterable[str]) -> str:
    """The part of the clause that these words reword, if all that it loses is struck out in the sheet."""
    span = partial_edits.lookalike(target.text, words)
    old = target.text[slice(*span)] if span else ""
    lost = Counter(quote_search.tokens(old).split()) - Counter(quote_search.tokens(words).split())
    shown = {word for each in struck if quote_search.holds(old, each) for word in quote_search.tokens(each).split()}
    return old if lost and set(lost) <= shown else ""
