"""Working out, from how a line uses a term that the book lacks, the declaration that it needs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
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
    if names := tuple(dict.fromkeys(_names(lexicon, line, tokens))):
        yield line.text, names
        return
    if tokens[0].key in _DECLARING:
        return
    words = _words(lexicon, line, tokens, lines)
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
        yield from ((line.text, (each,)) for each in _patterns(lexicon, said, happens))
        yield from _as_state(line, said) if opener != "when" else ()


def _names(lexicon: Lexicon, line: Line, tokens: Sequence[Token]) -> Iterator[str]:
    """A declaration for each run of capitalised words that is no name of the book's."""
    known = [lexicon.kinds, lexicon.plurals, lexicon.modifiers, lexicon.purposes, lexicon.tables, lexicon.scales]
    known += [*lexicon.levels.values(), *lexicon.words.values()]
    known += [Names(table.headings) for table in lexicon.vocabulary.tables.values()]
    patterns = {word for _, pattern in lexicon.vocabulary.signatures for word in pattern.split()}

    def is_new(at: int) -> bool:
        word = line.words(tokens[at : at + 1])
        plain = word in patterns or tokens[at].key in (*_OPENERS, "a", "the") or re.fullmatch(r"D\d+", word)
        return word[0].isupper() and not plain and not any(each.longest(tokens, at) for each in known)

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
            yield from _declared(line.words(tokens[at:end]), before, tokens[end:], lexicon)
            at = end
        else:
            at = max([at + 1, *(match[1] for each in known if (match := each.longest(tokens, at)))])


def _declared(name: str, before: list[str], after: Sequence[Token], lexicon: Lexicon) -> Iterator[str]:
    following = [token.key for token in after[:2]]
    if before[-1] in _GETTING:
        purpose = lexicon.purposes.longest(after, 1) if following[:1] == ["to"] else None
        yield f"{name} is a modifier" + (
            f" to {purpose[0] if purpose else following[1]}" if following[1:] and following[0] == "to" else ""
        )
    elif before[-1] == "the" and following[:1] in (["of"], ["in"]):
        return
    elif match := lexicon.kinds.longest(after, 0):
        root = lexicon.vocabulary.root(match[0])
        yield f"{name} is a state" + f" of {with_article(match[0] if root == a.THING else root)}" * (root != a.UNIT)
    elif before[-1] in ("is", "not", "becomes", "being", "or") and not set(before) & set(_PLACES):
        yield f"{name} is a state"
    else:
        yield f"{name} is a kind of {a.TERRAIN if set(before[-2:]) & set(_PLACES) else a.UNIT}"


def _words(lexicon: Lexicon, line: Line, tokens: Sequence[Token], lines: Sequence[str]) -> list[_Word]:
    labels = Names()
    for kinds, label in re.findall(r"\ban? ([^()]+?) \(([^()]+)\)", "\n".join(lines)):
        spelt = kinds.split()
        labels.add(
            label, next(filter(None, (lexicon.kinds.get(" ".join(spelt[n:])) for n in range(len(spelt)))), a.UNIT)
        )
    words, at = list[_Word](), 0
    while at < len(tokens):
        end = at + (tokens[at].key in ("a", "the", "every", "each"))
        kind, end = labels.longest(tokens, end) or ("", end)
        while end > at and (match := lexicon.kinds.longest(tokens, end)):
            kind, end = match
        if not kind and tokens[at].key in ("it", "they", "them"):
            kind, end = a.UNIT, at + 1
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
    elif things > 1 and said[0].kind and not re.search(r"\d|\b(that|which|who|only)\b", text):
        yield "relation: " + re.sub(
            r"\b(?:does not|doesn't) ([\w-]+)", _third_person, re.sub(r"\b(is|has) not\b", r"\1", text)
        )


def _third_person(found: re.Match[str]) -> str:
    verb = found[1]
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return "has" if verb == "have" else verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")


def _as_state(line: Line, said: list[_Word]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """`is hidden` and `has moved` say something of one thing, which only a state can."""
    subject, *rest = said
    if not subject.kind or any(word.kind or not word.text[0].isalpha() for word in rest) or len(rest) < 2:
        return
    verb, negative = rest[0].text.casefold(), rest[1].text.casefold() == "not"
    words = [word.text for word in rest[1 + negative :]]
    if verb in ("is", "has", "becomes") and words:
        article = words[0].casefold() in ("a", "an") and len(words) > 1
        name = " ".join(word[0].upper() + word[1:] for word in words[article:])
        text = (
            line.text
            if verb != "has"
            else f"{line.text[: rest[0].start]}is {'not ' * negative}{name}{line.text[rest[-1].end :]}"
        )
        state = f"{name} is a state" + f" of {with_article(subject.kind)}" * (subject.kind != a.UNIT)
        yield text, (f"{name} is a kind of {subject.kind}" if article else state,)
