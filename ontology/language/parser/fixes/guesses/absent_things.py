"""`the attacker` and `the target` in a rule that never brings them in. The book's other rules show how to."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.binding.roles import ACTED_ON, doer_of
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import PatternSort

_ALSO_DONE_BY = (("firer", "shoots"), ("shooter", "fires"), ("attacker", "fights"))
_DEEDS: tuple[tuple[PatternSort, str], ...] = (("relation", "if"), ("event", "when"))
_THING = r"an? (?:[A-Z][\w-]* )+\(([\w -]+)\)"
_OPENING = re.compile(rf"(?i)\b(if|when) ((?-i:{_THING} [a-z ]+ {_THING}))")


def with_its_things(
    lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str]
) -> Iterator[tuple[list[str], str]]:
    """The rule opened as others are that have those labels, the nearest above it first."""
    rule = " ".join(lines)
    first = next((n for n, each in enumerate(lines) if each.partition(":")[2].strip() or n), 0)
    if mistake.code != "unknown-thing" or re.search(r"\(\w+\)|\ban? Unit\b", rule):
        return
    openings = [(at, each) for at, text in book.text.items() for each in _OPENING.finditer(text)]
    wanted = {label for _, each in openings for label in each.groups()[2:] if re.search(rf"\bthe {label}\b", rule)}
    openings.sort(key=lambda each: (each[0].line > mistake.place.line, abs(each[0].line - mistake.place.line)))
    said = re.match(r"(?i)(\s*(?:rule [^:]*: *)?)(if |when |then )?(.*)", lines[first])
    fitting = (each for _, each in openings if wanted and wanted <= set(each.groups()[2:]))
    usual = ((each[1], each[2]) for each in fitting if _is_of_a_kind(lexicon, each[2]))
    for word, things in dict.fromkeys((*usual, *_by_their_deed(lexicon, rule))):
        if said and (said[2] or "").casefold() != "when ":
            joiner = "and" if (said[2] or "").casefold() == "if " else "then"
            line = f"{said[1]}{word} {things} {joiner} {said[3]}"
            yield [*lines[:first], line, *lines[first + 1 :]], "each rule has to bring in its own things"


def _by_their_deed(lexicon: Lexicon, rule: str) -> Iterator[tuple[str, str]]:
    """`the attacker` is whoever attacks, and `the defender` whoever that is done to."""
    roles = set(re.findall(r"\bthe ([a-z]+)\b", rule))
    done_to = next(iter(roles.intersection(ACTED_ON)), "target")
    for sort, word in _DEEDS:
        for deed in (
            each for each in lexicon.vocabulary.of_sort(sort) if len(each.kinds) == each.pattern.count("_") == 2
        ):
            verb = deed.pattern.split()[1]
            for doer in (each for each in roles if doer_of(each, verb) or (each, verb) in _ALSO_DONE_BY):
                things = (
                    f"{with_article(kind)} ({name})" for kind, name in zip(deed.kinds, (doer, done_to), strict=True)
                )
                yield word, deed.pattern.replace("_", "{}").format(*things)


def _is_of_a_kind(lexicon: Lexicon, things: str) -> bool:
    """Whether both are of one kind and in no state, so that the words limit the rule to no special case."""
    kinds = set(re.findall(r"\ban? ((?:[A-Z][\w-]* )+)\(", things))
    kind = lexicon.kinds.get(kinds.pop().strip()) if len(kinds) == 1 else None
    return bool(kind) and any(each.kinds == (kind, kind) for each in lexicon.vocabulary.signatures.values())
