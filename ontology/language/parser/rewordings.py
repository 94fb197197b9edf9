"""Rules whose parts stand in another order: `… gets Cover if …`, `if …, …`, `Units in Woods get …`, `A and B get …`.

These are tried only where a rule does not read as it stands, and one is taken only if no other reads differently.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.parser.lexer import find, split, starts
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.rules import Part, RuleDraft
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.tokens import Token, keys

_MOST = 40
_PREPOSITIONS = ("in", "on", "within", "behind", "next", "adjacent", "near", "inside", "not")


def read_reworded(read: Callable[[RuleDraft], Rule], lexicon: Lexicon, draft: RuleDraft) -> Rule:
    try:
        return read(draft)
    except InputError:
        found: list[Rule] = []
        drafts = [draft.parts] * lexicon.informal
        for parts in drafts:
            drafts += [each for each in _rewordings(lexicon, parts) if each not in drafts][: _MOST - len(drafts)]
        for parts in drafts[1:]:
            with suppress(InputError):
                found.append(read(replace(draft, parts=parts)))
        if not found or any(each != found[0] for each in found):
            raise
        return found[0]


def _rewordings(lexicon: Lexicon, parts: list[Part]) -> Iterator[list[Part]]:
    concluding = next((n for n, part in enumerate(parts) if part.keyword in ("then", "first")), None)
    if concluding is None:
        for at in (n for n, token in enumerate(parts[-1].tokens if parts else ()) if token.key == ","):
            last = parts[-1]
            yield [*parts[:-1], replace(last, tokens=last.tokens[:at]), Part("then", last.line, last.tokens[at + 1 :])]
    elif concluding == 0 and parts[0].keyword == "then" and all(part.line == parts[0].line for part in parts):
        first, cut = parts[0], find(parts[0].tokens, "if")
        rest = [Part("if", first.line, first.tokens[cut + 1 :])] if cut else []
        if rest or [part.keyword for part in parts[1:]] == ["unless"]:
            yield [Part("first", first.line, first.tokens[:cut]), *rest, *parts[1:]]
    for n, part in enumerate(parts):
        is_conclusion = concluding is not None and n >= concluding
        if is_conclusion and part.keyword in ("then", "and") and parts[concluding or 0].keyword == "then":
            yield from ([*parts[:n], *each, *parts[n + 1 :]] for each in _for_each_subject(lexicon, part))
        alone = n == concluding == len(parts) - 1 and part.keyword == "then"
        for described, said in _relative_clauses(lexicon, part.tokens) if alone or not is_conclusion else ():
            # What describes the subject is a condition of the whole rule, so no other conclusion may share it.
            if alone and find(said, "and") is None and all(each.keyword != "unless" for each in parts):
                yield [*parts[:n], Part("and" if n else "if", part.line, described), replace(part, tokens=said)]
            elif not alone and part.keyword in ("if", "and") and find(part.tokens, "or") is None:
                yield [*parts[:n], replace(part, tokens=described), Part("and", part.line, said), *parts[n + 1 :]]


def _subject(lexicon: Lexicon, tokens: Sequence[Token]) -> tuple[int, int]:
    """Where the kinds of a new thing at the start of a statement start and end."""
    start = end = int(bool(tokens) and tokens[0].key in ("a", "any", "every", "each", "all"))
    while matches := [match[1] for names in (lexicon.kinds, lexicon.plurals) if (match := names.longest(tokens, end))]:
        end = max(matches)
    return start, end


def _for_each_subject(lexicon: Lexicon, part: Part) -> Iterator[list[Part]]:
    tokens, at = part.tokens, 0
    while (span := _subject(lexicon, tokens[at:]))[1] > span[0]:
        at += span[1]
        if not any(starts(tokens, word, at=at) for word in (",", "and", "or")):
            subjects = split(tokens[:at], ",", "and", "or")
            # In `Shaken Infantry and Cavalry`, the Cavalry might be Shaken too.
            named = (lexicon.kinds.declared, lexicon.plurals.declared)
            clear = (each[0].key == "a" or any(keys(each) in names for names in named) for each in subjects)
            if len(subjects) > 1 and all(clear):
                yield [Part("then", part.line, [*subject, *tokens[at:]]) for subject in subjects]
            return
        at += 1


def _relative_clauses(lexicon: Lexicon, tokens: Sequence[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """`a Unit that is in a Woods gets Cover`, cut at each place: `a Unit is in a Woods` and `the Unit gets Cover`."""
    start, end = _subject(lexicon, tokens)
    if end == start or end == len(tokens):
        return
    named = tokens[start:end]
    if starts(tokens, "(", at=end) and (close := find(tokens, ")", start=end)) and close + 1 < len(tokens):
        named, end = tokens[end + 1 : close], close + 1
    relative = tokens[end].key in ("that", "which", "who")
    if relative or tokens[end].key in _PREPOSITIONS:
        verb = [] if relative else [tokens[end]._replace(key="is")]
        subject = [tokens[0]._replace(key="a"), *tokens[1:end]] if start and tokens[0].key != "a" else tokens[:end]
        subject = tokens[start:end] if start and lexicon.plurals.longest(tokens, end - 1) else subject
        for cut in range(end + 2, len(tokens) - 1):
            yield (
                [*subject, *verb, *tokens[end + relative : cut]],
                [tokens[0]._replace(key="the"), *named, *tokens[cut:]],
            )
