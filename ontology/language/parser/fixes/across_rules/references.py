"""Fixes for words that point outside their line: to another rule, to another rule's sum, or into a count."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.errors import Diagnostic, Edit, nearest
from rulewright.ontology.language.english import listed
from rulewright.ontology.language.parser.fixes.across_rules.rule_surgery import Read, rivals_of
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.word_forms import is_english
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import terms_of, walk

_HEAD = re.compile(r"(?i)\s*rule ([^:]+?)(?: overrides ([^:]+))?: *")
_LET = re.compile(r"(?i)\blet (?:the )?([a-z][\w -]*?) (?:be|=) ((?:(?! (?:and|then|unless|if) (?![^(]*\))).)+)")


def with_references_mended(
    lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str], read: Read
) -> Iterator[Repair]:
    if mistake.code == "unknown-rule":
        yield from _with_the_rule_meant(lexicon, book, mistake, lines, read)
    elif mistake.code == "out-of-scope":
        yield from _brought_in_first(book, mistake, lines)
    else:
        yield from _with_its_own_let(book, mistake, lines)


def _with_the_rule_meant(
    lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str], read: Read
) -> Iterator[Repair]:
    """The rule whose name has those words; or else those that the words describe, or that conclude the opposite."""
    start, end = mistake.span or (0, 0)
    text, head = mistake.source, _HEAD.match(lines[0])
    written, others = text[start:end], sorted(book.names - {head[1] if head else ""})
    if name := _by_its_name(written, others):
        yield Repair(text[:start] + name + text[end:], near=name)
        return
    described = _described(lexicon, book, written, others)
    if head and head[2] and text == lines[0] and start < head.end():
        known = [each for each in re.split(r", *| and ", head[2]) if each in book.names]
        for own in read([f"rule {head[1]}: {text[head.end() :]}", *lines[1:]])[-1:]:
            rivals = [each.name for each in rivals_of(lexicon.vocabulary, list(book.rules.values()), own)]
            rivals = [each for each in rivals if each not in known]
            # A rule that has mistakes of its own cannot show that it concludes the opposite.
            meant = [each for each in described if each in rivals or each not in book.rules] or rivals
            beaten = ", ".join((*known, *meant))
            note = f"{listed(meant)} can conclude the opposite" if meant else "no other rule concludes the opposite"
            line = f"{text[: head.end(1)]}{' overrides ' * bool(beaten)}{beaten}: {text[head.end() :]}"
            yield Repair(line.rstrip(), note=note)
            return
    if (winner := book.rules.get(text[:start].strip().removesuffix(" overrides"))) and not text[end:].strip():
        rivals = [each.name for each in rivals_of(lexicon.vocabulary, list(book.rules.values()), winner)]
        if meant := [each for each in described if each in rivals] or rivals:
            yield Repair(text[:start] + ", ".join(meant), note=f"{listed(meant)} can conclude the opposite")
    labels = set(re.findall(r"\(([\w -]+)\)", " ".join(lines)))
    alike = [
        each for each in described if each in book.rules and labels & {one.name for one in book.rules[each].things}
    ]
    if len(meant := alike or described) == 1:
        yield Repair(text[:start] + meant[0] + text[end:], note=f'"{written}" is taken to be the rule {meant[0]}')


def _stems(name: str) -> set[str]:
    return stems(name.replace("-", " ").replace("_", " ")) - stems("rule")


def _by_its_name(written: str, names: Sequence[str]) -> str | None:
    """The same words in any order or form, their initials, or a slip in spelling them."""

    def initials(name: str) -> str:
        words = re.findall(r"[^\W_]+", name.casefold())
        return "".join(each[0] for each in words) if words[1:] else name.casefold()

    digits, wanted = re.findall(r"\d+", written), _stems(written)
    names = [each for each in names if re.findall(r"\d+", each) == digits]
    same = [each for each in names if wanted and _stems(each) == wanted]
    short = [each for each in names if initials(each) == written.casefold() or initials(written) == each.casefold()]
    near = None if all(map(is_english, re.findall(r"[^\W_]+", written))) else nearest(written, names, 0.85)
    return next((each[0] for each in (same, short, [near]) if len(each) == 1), None)


def _described(lexicon: Lexicon, book: WrittenBook, written: str, names: Sequence[str]) -> list[str]:
    """The rules of the clause with that id or title; or else those with the words in their names or conclusions."""
    wanted = _stems(written)

    def concluded(rule: Rule) -> Iterator[str]:
        return (name for each in walk(rule.conclusions) for _, name in terms_of(each, lexicon.vocabulary))

    clauses = [(each.passage, [rule.name for rule in each.rules if rule.name in names]) for each in book.drafts]
    ways = (
        [name for passage, own in clauses if written.strip("[]") == passage.id for name in own],
        [name for passage, own in clauses if _stems(passage.title) == wanted for name in own],
        [each for each in names if wanted < _stems(each)],
        [each for each in names if each in book.rules and wanted in map(_stems, concluded(book.rules[each]))],
        [name for passage, own in clauses if wanted < _stems(passage.title) for name in own],
        [each for each in names if _stems(each) and _stems(each) < wanted],
        list(filter(None, [nearest(written, names, 0.74)])),
    )
    return next(filter(None, ways if wanted else ways[:1]), [])


def _brought_in_first(book: WrittenBook, mistake: Diagnostic, lines: Sequence[str]) -> Iterator[Repair]:
    """A thing that a count, a denial or an exception brought in becomes the rule's own, before its other conditions."""
    start, end = mistake.span or (0, 0)
    name = re.escape(mistake.source[start:end].partition(" ")[2])
    brought = re.compile(rf"\ban? (?:[A-Z][\w-]* )*(?:{name}\b(?! \()|[A-Z][\w-]* \({name}\))")
    at = lines.index(mistake.source)
    for n, text in enumerate(lines[: at + 1]):
        thing = brought.search(text, text.find(":") + 1, start if n == at else len(text))
        openings = list(re.finditer(r"(?i)\b(?:if|and|unless) ", text[: thing.start()])) if thing else []
        for opening in reversed(openings) if thing else ():
            assert thing
            excepting = opening[0].casefold() == "unless "
            joiner = "and " if n > 1 or re.search(r"\b(?:if|when) ", text[: opening.start()]) else "if "
            lead = f"{joiner}there is {thing[0]} unless " if excepting else f"{opening[0]}there is {thing[0]} and "
            line = text[: opening.start()] + lead + text[opening.end() : thing.start()]
            line += mistake.source[start:end] + text[thing.end() :]
            yield Repair(line) if n == at else Repair(mistake.source, elsewhere=(_edit(book, mistake, n, line),))


def _with_its_own_let(book: WrittenBook, mistake: Diagnostic, lines: Sequence[str]) -> Iterator[Repair]:
    """A let belongs to its rule, so the nearest one above of that name is copied. Its dice stay the same roll."""
    head, text = _HEAD.match(lines[0]), mistake.source
    above = (at for at in reversed(book.text) if at.file == mistake.place.file and at.line < mistake.place.line)
    lets = ((at, each) for at in above for each in _LET.finditer(book.text[at].partition("#")[0]))
    for place, let in lets if head else ():
        usual = _HEAD.match(next((each.text for each in book.lines_at(place)), ""))
        used = re.search(rf"\bthe {re.escape(let[1])}\b(?! of )", text)
        if not head or not usual or not used or re.search(rf"\blet the {re.escape(let[1])}\b", " ".join(lines)):
            continue
        copy, edits, note = f"let the {let[1]} be {let[2].strip(', ')}", tuple[Edit, ...](), ""
        for opening in list(re.finditer(r"(?i)\b(and|if|then|unless) |, ", text[: used.start()]))[::-1]:
            word = (opening[1] or "then").casefold().replace("if", "and")
            line = f"{text[: opening.start()]}{' ' * (not opening[1])}{copy} {word} {text[opening.end() :]}"
            if re.search(r"\b\d*D\d", let[2]) and _event_of(book, usual[1]) in " ".join(lines):
                name = next(
                    each
                    for n in range(2, len(book.names) + 3)
                    if (each := f"{usual[1]}-same-roll-{n}") not in book.names
                )
                line, edits = _renamed(book, mistake, line, head[1], name)
                note = f"under the name {name}, it reads the same roll as {usual[1]}"
            yield Repair(line, note=note, elsewhere=edits)
        return


def _event_of(book: WrittenBook, name: str) -> str:
    """The words after the subject of a rule's event. No line has those of a rule without one."""
    trigger = book.rules[name].trigger if name in book.rules else None
    return max(trigger.event.split("_"), key=len).strip() if isinstance(trigger, s.Happens) else "\n"


def _renamed(book: WrittenBook, mistake: Diagnostic, line: str, old: str, new: str) -> tuple[str, tuple[Edit, ...]]:
    """The mistake's line, and every other that names the rule."""
    old = re.escape(old)
    name = re.compile(rf"(^\s*rule |\boverrides (?:[^:]*, )?){old}(?=[:, ]|$)|\b{old}(?= does not ap)")

    def renamed(text: str) -> str:
        return name.sub(lambda found: (found[1] or "") + new, text)

    others = ((at, text) for at, text in book.text.items() if at != mistake.place and name.search(text))
    return renamed(line), tuple(Edit(at, text, renamed(text)) for at, text in others)


def _edit(book: WrittenBook, mistake: Diagnostic, at: int, text: str) -> Edit:
    line = book.lines_at(mistake.place)[at]
    return Edit(line.place, line.text, text)
