"""Pointing a message at the words that are at fault. The reader often stops at a word that is sound."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.english import PREPOSITIONS, word_set
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import label

_SMALL = PREPOSITIONS | word_set(
    "a an the it its they their no not all any both only never more less than instead half twice up next is has have "
    "get gets may must can"
)


def with_blame(lexicon: Lexicon, mistake: Diagnostic) -> Diagnostic:
    """It goes by the fix if there is one, and never calls a word unknown that the book or the grammar has."""
    if mistake.code not in ("unknown-term", "unreadable") or not mistake.span:
        return mistake
    source, (start, end) = mistake.source, mistake.span
    if not mistake.corrected and (named := _first_undeclared(mistake)):
        return replace(mistake, code="unknown-term", message=f'unknown term "{named[0]}"', span=named.span())
    unknown = mistake.message.startswith("unknown term")
    if unknown and not _is_sound(lexicon, source[start:end]):
        return mistake
    term = re.match(r"(relation|action|event|number): (.+)", "".join(mistake.declarations[:1]))
    if term and not mistake.corrected:
        return replace(mistake, message=f'the book has no {term[1]} "{term[2]}"')
    if not unknown:
        return mistake
    if changed := _changed(source, mistake.corrected or source):
        return replace(
            mistake, code="unreadable", message=f'cannot read "{source[slice(*changed)]}" here', span=changed
        )
    rest = re.match(r"[^,#]*[^,#\s]|", source[start:])
    words = rest[0] if rest else ""
    return replace(mistake, code="unreadable", message=f'cannot read "{words}" here', span=(start, start + len(words)))


def _first_undeclared(mistake: Diagnostic) -> re.Match[str] | None:
    names = (re.match(r"(.+) is a (?:state|kind of|modifier)", each) for each in mistake.declarations)
    found = (re.search(rf"\b{re.escape(name[1])}(?:e?s)?\b(?!.*:)", mistake.source) for name in names if name)
    return min(filter(None, found), key=re.Match.start, default=None)


def _is_sound(lexicon: Lexicon, words: str) -> bool:
    names = [*lexicon.kinds.spellings, *lexicon.plurals.spellings, *lexicon.modifiers.spellings]
    names += [label(pattern) for _, pattern in lexicon.vocabulary.signatures]
    known = {word for name in names for word in name.casefold().split()} | _SMALL | lexicon.forms["relation"].keys()
    return all(word in known or word.endswith("'s") or not word[0].isalpha() for word in words.casefold().split())


def _changed(written: str, fixed: str) -> tuple[int, int] | None:
    """The first run of words that a fix does away with."""
    head = re.match(r"\s*rule [^:]*:|", written)
    words = list(re.compile(r"[^\s,]+").finditer(written, head.end() if head else 0))
    matcher = SequenceMatcher(None, [each[0] for each in words], re.findall(r"[^\s,]+", fixed), autojunk=False)
    runs = ((start, end) for tag, start, end, _, _ in matcher.get_opcodes() if tag in ("replace", "delete"))
    return next(((words[start].start(), words[end - 1].end()) for start, end in runs), None)
