"""Changes of wording that a sheet only reports: `no longer`, or a sentence with its old words struck out."""

import re
from collections import Counter
from collections.abc import Iterable

from rulewright.ontology.importer.errata import partial_edits, quote_search
from rulewright.ontology.importer.errata.targets import Target, stems

_DENIED = re.compile(
    r"(?i)(?:, |\()(?:and )?(?:not|instead of|rather than) (?P<old>[^,.;()]{2,40}?)(?: as \w+)?\)?\.?$"
)
_ENDED = re.compile(
    r"(?i)^(?:(?!\b(?:that|which|who|if|when|once|until|unless)\b)[^.]){0,80}\bno longer (?P<old>[^.]+)"
)


def swapped_word(words: str, target: Target) -> tuple[str, str] | None:
    """The old words and the new in `Halves are rounded up, not down`, if all the rest is in the clause's sentence."""
    found = re.fullmatch(r"([^.,;]{0,100}?\b(\w+)) (\w+), not (\w+)\.?", words)
    if not found or quote_search.holds(target.text, f"{found[2]} {found[3]}"):
        return None
    old, text = f"{found[2]} {found[4]}", target.text
    sentences = (text[slice(*span)] for span in quote_search.sentences(text, (0, len(text))))
    own = next((each for each in sentences if quote_search.holds(each, old)), "")
    return (old, f"{found[2]} {found[3]}") if own and stems(found[1]) <= stems(f"{target.title} {own}") else None


def withdrawn(words: str, target: Target, *, corrects: bool) -> str:
    """The words that an erratum takes back, if the clause has them. `corrects`: the sheet calls it a correction."""
    if (ended := _ENDED.match(words)) and stems(ended["old"]) & stems(target.text):
        return ended["old"]
    denied = _DENIED.search(words[-200:])
    telling = denied and (corrects or len(denied["old"].split()) > 2)
    return denied["old"] if denied and telling and quote_search.holds(target.text, denied["old"]) else ""


def rewords_a_sentence(words: str, target: Target) -> bool:
    """Whether these words are like one sentence of the clause, and more so than like all of it."""
    text = target.text
    spans = quote_search.sentences(text, (0, len(text)))[:200]
    best = max(partial_edits.likeness(text[slice(*span)], words) for span in spans)
    return max(0.6, partial_edits.likeness(text, words)) < best < 1 and not partial_edits.lookalike(text, words)


def struck_sentence(words: str, target: Target, struck: Iterable[str]) -> str:
    """The part of the clause that these words reword, if all that it loses is struck out in the sheet."""
    span = partial_edits.lookalike(target.text, words)
    old = target.text[slice(*span)] if span else ""
    lost = Counter(quote_search.tokens(old).split()) - Counter(quote_search.tokens(words).split())
    shown = {word for each in struck if quote_search.holds(old, each) for word in quote_search.tokens(each).split()}
    return old if lost and set(lost) <= shown else ""
