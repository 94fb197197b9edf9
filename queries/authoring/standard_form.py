"""`format`: writing each rule that is worded informally in the standard form. Every other line stays as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.language.parser.book_parser import in_reading_order, parse_book, parse_documents
from rulewright.ontology.language.parser.fences import sort_lines
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
from rulewright.ontology.language.parser.markdown import read_document
from rulewright.ontology.language.parser.rules.drafts import RuleDraft
from rulewright.ontology.language.parser.rules.reader import RuleReader
from rulewright.ontology.language.parser.rules.starting_values import read_rule
from rulewright.ontology.language.printer.book_printer import axiom_line, rule_lines
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Book, Clause, Rule
from rulewright.ontology.model.printed_numbers import UNITS
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.storage.book_files import bundled_books
from rulewright.queries.authoring.drafts import Draft, draft_of_files
from rulewright.queries.loading.pipeline import OpenBook


def formatted(book: OpenBook, origin: str = "") -> Draft:
    """The book's files in the standard form, unsaved. `origin` is the name or path that it was opened by."""
    if book.source.owl is not None:
        raise refuse("not-markdown", "only a Markdown book can be formatted", hint="export it as .md")
    files = dict(book.source.files)
    home = Path(origin) if origin and origin.casefold() not in bundled_books() else None
    before = parse_book(files)
    formatter = _Formatter(before)
    written = {name: formatter.file(name, text) for name, text in _as_read(files).items()}
    if written != files and _logic(parse_book(written)) != _logic(before):
        raise refuse("cannot-format", "the standard form would not say the same, so nothing is changed")
    return replace(draft_of_files(book.source.name, written, home), opened=files)


def _as_read(files: dict[str, str]) -> dict[str, str]:
    """With each line that was read in other words written in those."""
    documents = [(name, read_document(files[name], name)) for name in in_reading_order(files)]
    lines = {name: text.split("\n") for name, text in files.items()}
    for place, said in parse_documents(documents, "", advise=False).paraphrased.items():
        written = lines[place.file][place.line - 1]
        margin = written[: len(written) - len(written.lstrip("> \t"))]
        lines[place.file][place.line - 1] = margin + said.strip() + "\r" * written.endswith("\r")
    return {name: "\n".join(each) for name, each in lines.items()}


def _logic(book: Book) -> list[object]:
    return [(each.text, list(map(_meaning, each.rules)), set(each.axioms)) for each in book.all_clauses]


def _meaning(rule: Rule) -> Rule:
    """The order of a rule's things says nothing, nor does a condition that a thing is of its own kind."""
    idle = {s.Is(thing.name, kind) for thing in rule.things for kind in thing.kinds}
    conditions = tuple(each for each in rule.conditions if each not in idle)
    return replace(rule, things=tuple(sorted(rule.things, key=lambda thing: thing.name)), conditions=conditions)


class _Formatter:
    def __init__(self, book: Book) -> None:
        self._vocabulary = Vocabulary((each.id, axiom) for each in book.all_clauses for axiom in each.axioms)
        self._rules = {rule.place: (clause, rule) for clause in book.all_clauses for rule in clause.rules}
        # A line such as `… once per turn` stands for several rules, and stays as it is.
        self._counts = Counter(rule.place for clause in book.all_clauses for rule in clause.rules)
        lexicon = Lexicon(self._vocabulary)
        lexicon.informal = False
        self._reader = RuleReader(Lexicon(self._vocabulary), Names(rule.name for _, rule in self._rules.values()))
        self._strict = RuleReader(lexicon, Names(rule.name for clause in book.all_clauses for rule in clause.rules))

    def file(self, name: str, text: str) -> str:
        lines = text.split("\n")
        passages = (document := read_document(text, PurePosixPath(name).as_posix())).passages
        drafts = [rule for each in (document.opening, *passages) for rule in sort_lines(each, True, [], {}).rules]
        for draft in reversed(drafts):
            clause, rule = self._rules[draft.line.place]
            if self._counts[rule.place] == 1 and not self._is_standard(draft, rule) and self._reads_back(rule):
                first, last = rule.place.line - 1, draft.parts[-1].line.place.line
                indent = re.match(r"[\s>]*", lines[first])
                new = [*_comments(lines[first:last]), *self._lines(clause, rule, draft)]
                lines[first:last] = [(indent[0] if indent else "") + each for each in new]
        return "\n".join(lines)

    def _is_standard(self, draft: RuleDraft, rule: Rule) -> bool:
        pairs = (pair for part in draft.parts for pair in zip(part.tokens, part.tokens[1:], strict=False))
        if any(one.number is not None and other.key in UNITS and other.key != "in" for one, other in pairs):
            return False
        try:
            return read_rule(self._strict, draft) == rule
        except InputError:
            return False

    def _reads_back(self, rule: Rule) -> bool:
        head, *lines = (Line.of(each, rule.place) for each in rule_lines(rule, self._vocabulary))
        try:
            draft = RuleDraft.open(head, head.tokens())
            for line in lines:
                draft.add(line, line.tokens())
            return _meaning(read_rule(self._reader, draft)) == _meaning(rule)
        except InputError:
            return False

    def _lines(self, clause: Clause, rule: Rule, draft: RuleDraft) -> list[str]:
        """`gets +1 to melee` has declared a modifier, which now needs a line."""
        given = {each.modifier for each in rule.conclusions if isinstance(each, s.Gets) and each.worth}
        written = " ".join(part.line.words(part.tokens) for part in draft.parts)
        own = [
            each
            for each in clause.axioms
            if isinstance(each, a.ModifierOf)
            and each.modifier in given
            and re.fullmatch(rf"(?i){re.escape(rule.name)}( modifier)*", each.modifier)
            and not re.search(rf'(?i)\b(?:gets?|has|have) "?{re.escape(each.modifier)}\b', written)
        ]
        lines = rule_lines(rule, self._vocabulary)
        if rule.starting and len(lines) == 1 and draft.line.tokens()[0].key != "rule":
            return [draft.line.text.strip()]  # Its words are its name.
        return [*(axiom_line(each, self._vocabulary) for each in own), *lines]


def _comments(lines: list[str]) -> Iterator[str]:
    for text in lines:
        tokens = (line := Line.of(text.lstrip("> \t"), Place())).tokens()
        if "#" in (rest := line.text[tokens[-1].end if tokens else 0 :]):
            yield rest[rest.index("#") :]
