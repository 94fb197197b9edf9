"""Reading what is sound in a book with mistakes.

Lines with mistakes are blanked, and the book is read again. Whatever needed them then fails in its turn, and is blanked
too. So no line is ever half read, and every place stays as it is in the file.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from rulewright.ontology.errors import Diagnostic, Edit, InputError, Place
from rulewright.ontology.language.parser.book_parser import Parsed, in_reading_order, parse_documents, parse_sheet
from rulewright.ontology.language.parser.fences import sort_lines
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.markdown import Document, Fence, Passage, read_document
from rulewright.ontology.language.parser.paraphrase.rereading import paraphrased
from rulewright.ontology.language.parser.rules.drafts import KEYWORDS
from rulewright.ontology.language.parser.rules.earlier_readings import EarlierReadings
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Book, Clause, Rule
from rulewright.ontology.model.left_out import LeftOut

_READINGS = 40
_CONTINUES = re.compile(rf"\s*(?:(?:{'|'.join(KEYWORDS)}|let)\b|#|$)", re.IGNORECASE)
# Mistakes that a sound line has once a declaration is gone, though only a later pass finds them.
_FOR_WANT_OF_A_TERM = ("unknown-term", "wrong-purpose")


@dataclass
class _Gap:
    """What has been taken from one passage."""

    passage: Passage
    rules: dict[str, None] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    erased: list[str] = field(default_factory=list)  # The lines of its rules that have mistakes.
    mistakes: list[Diagnostic] = field(default_factory=list)
    knock_on: list[Diagnostic] = field(default_factory=list)


class Salvage:
    """`book` gives what is sound so far. A later pass hands its own mistakes to `drop`, and asks again.

    `first` is the reading for which these files were refused, if the caller has it.
    """

    def __init__(
        self,
        files: Mapping[str, str],
        folder: str,
        title: str,
        house: Sequence[tuple[str, str]],
        first: Parsed | None = None,
    ) -> None:
        self._title, self._readings = title, 0
        self._gaps: dict[Place, _Gap] = {}
        self._ids: dict[Place, str] = {}
        self._seen: set[int] = set()  # the house sheets that have been read once, and -1 for the book itself
        self._idle: list[Rule] = []
        self._paraphrased: dict[Place, str] = {}
        self._documents: dict[str, Document] = {}
        self._own = [
            (name, self._read(files[name], (PurePosixPath(folder) / name).as_posix()))
            for name in in_reading_order(files)
        ]
        self._house = [(name, self._read(text, name)) for name, text in house]
        # A file whose Markdown is at fault is read in another way here.
        self._first = None if self._gaps else first
        self._earlier = first.earlier if first else EarlierReadings()

    @property
    def mistakes(self) -> list[Diagnostic]:
        """Those that are the author's, and do not just follow from what was left out."""
        return [each for gap in self._gaps.values() for each in gap.mistakes]

    def left_out(self) -> tuple[LeftOut, ...]:
        """In reading order, once the last book has been taken."""
        order = {file: n for n, file in enumerate(self._documents)}
        for rule in self._idle:
            gap = self._gap(rule.place)
            gap.rules[rule.name] = None
            gap.knock_on.append(Diagnostic("unknown-rule", f"the rule that {rule.name} switches off", rule.place))
        return tuple(
            LeftOut(
                self._ids.get(place, ""),
                gap.passage.title if place in self._ids else PurePosixPath(place.file).name,
                tuple(gap.rules),
                tuple(gap.lines),
                tuple(sorted(dict.fromkeys(gap.mistakes), key=lambda each: each.place.line)),
                tuple(dict.fromkeys(gap.knock_on)),
            )
            for place, gap in sorted(self._gaps.items(), key=lambda each: (order[each[0].file], each[0].line))
        )

    def book(self) -> Book:
        """Raises InputError for a mistake that leaving something out cannot mend."""
        while True:
            absent = [name for gap in self._gaps.values() for name in gap.rules]
            read = self._first or parse_documents(
                self._own, self._title, absent, advise=-1 not in self._seen, earlier=self._earlier
            )
            at, self._first = -1, None
            self._paraphrased.update(read.paraphrased)
            for n, (name, document) in enumerate(self._house):
                if not read.mistakes:
                    self._seen.add(at)
                    read, at = parse_sheet(read.book, name, document, absent, advise=n not in self._seen), n
                    self._paraphrased.update(read.paraphrased)
            first = at not in self._seen
            self._seen.add(at)
            self._ids |= {each.place: each.id for each in read.book.all_clauses}
            if not read.mistakes:
                book, self._idle = _without_references_to(read.book, set(absent))
                return book
            self._drop(read.mistakes, knock_on=not first, lacking=at >= 0)

    def drop(self, mistakes: Sequence[Diagnostic], advised: Mapping[Diagnostic, Diagnostic]) -> None:
        """Those that have a fix are reported as they are `advised`."""
        self._drop(mistakes, knock_on=False, lacking=True)
        for gap in self._gaps.values():
            gap.mistakes = list(dict.fromkeys(advised.get(each, each) for each in gap.mistakes))

    def written(self, book: Book) -> WrittenBook:
        """The lines that the last book was read from."""
        passages = (each for document in self._documents.values() for each in (document.opening, *document.passages))
        drafts = [sort_lines(each, True, [], {}) for each in passages]
        return WrittenBook(drafts, (rule for clause in book.all_clauses for rule in clause.rules))

    def with_fix(self, mistake: Diagnostic) -> Book | None:
        """The last book with a fix made, if it then reads. Added lines have places below line 0."""
        documents = deepcopy(self._documents)
        own = Edit(mistake.place, mistake.source, mistake.corrected or mistake.source)
        for edit in (*mistake.elsewhere, own):
            passage = _passage_at(documents[edit.place.file], edit.place)
            _write(passage, edit.place.line, edit.corrected)
        added = "\n".join(mistake.declarations).split("\n")
        passage.fences.append(Fence("rules", added, Place(own.place.file, -len(added) - 1)))
        absent = [name for gap in self._gaps.values() for name in gap.rules]
        own_files = [(name, documents[each.opening.place.file]) for name, each in self._own]
        read = parse_documents(own_files, self._title, absent, advise=False, earlier=self._earlier)
        for name, _ in self._house:
            read = read if read.mistakes else parse_sheet(read.book, name, documents[name], absent, advise=False)
        return None if read.mistakes else _without_references_to(read.book, set(absent))[0]

    def widen(self) -> bool:
        """Leave out the other rules of each clause that has lost something, since a clause's rules qualify each other.

        Until then they stay, so that their own mistakes are found. False if there were none.
        """
        taken = [self._blank_rules(gap) for place, gap in self._gaps.items() if place in self._ids]
        return any(taken)

    def _drop(self, mistakes: Sequence[Diagnostic], *, knock_on: bool, lacking: bool) -> None:
        """If `lacking`, an unknown term may be one whose declaration is left out."""
        self._readings += 1
        if self._readings > _READINGS or any(each.place.file not in self._documents for each in mistakes):
            raise InputError(*mistakes)
        lost = _words(" ".join(line for gap in self._gaps.values() for line in gap.lines) * lacking)
        changed = False
        for mistake in mistakes:
            gap = self._gap(mistake.place)
            follows = knock_on or (mistake.code in _FOR_WANT_OF_A_TERM and _words(_term_of(mistake)) <= lost)
            follows |= self._wants_lost_dice(mistake)
            (gap.knock_on if follows else gap.mistakes).append(mistake)
            changed |= self._blank(gap, mistake)
        if not changed:
            raise InputError(*mistakes)

    def _wants_lost_dice(self, mistake: Diagnostic) -> bool:
        """Whether the rule that rolls a number may be one that is left out."""
        number = re.search(r"the dice of the (.+?), but", mistake.message) if mistake.code == "not-rolled" else None
        lost = (
            " ".join(gap.erased)
            for gap in self._gaps.values()
            if not any(each.code == "not-rolled" for each in gap.mistakes)
        )
        return number is not None and any(
            number[1] in text and re.search(r"(?i)\b\d*D\d|\bdi(?:c?e)\b", text) for text in lost
        )

    def _read(self, text: str, file: str) -> Document:
        """A fence that is never closed would swallow the clauses below, so its lines are read as prose."""
        lines, mistakes = re.split(r"\r\n?|\n", text), []
        document = read_document(text, file)
        for _ in range(_READINGS):
            unclosed = [each for each in document.mistakes if each.code == "open-fence"]
            if not unclosed:
                break
            mistakes += unclosed
            for at in (each.place.line - 1 for each in unclosed):
                lines[at] = ""
                while (at := at + 1) < len(lines) and lines[at].strip() and not re.match(r"#+ *\[|##", lines[at]):
                    lines[at] = re.sub(r"^\s*#.*", "", lines[at])
            document = read_document("\n".join(lines), file)
        self._documents[file] = document
        for mistake in (*mistakes, *document.mistakes):
            self._gap(mistake.place).mistakes.append(mistake)
        document.mistakes = []
        return document

    def _gap(self, place: Place) -> _Gap:
        passage = _passage_at(self._documents[place.file], place)
        return self._gaps.setdefault(passage.place, _Gap(passage))

    def _blank(self, gap: _Gap, mistake: Diagnostic) -> bool:
        """As little as mends it: a key of the front matter, an id, a rule, a line, or else all the clause's logic."""
        front, at = self._documents[mistake.place.file].front, mistake.place.line
        if keys := [key for key, (_, place) in front.items() if place == mistake.place]:
            gap.lines.append(f"{keys[0]}: {front.pop(keys[0])[0]}")
            return True
        if mistake.code == "id-twice":
            gap.passage.id = None
            return True
        lines = _logic(gap.passage)
        if at not in lines:
            rules = self._blank_rules(gap)
            return self._take(gap, [n for n, text in _logic(gap.passage).items() if not _is_only_a_mark(text)]) or rules
        for name, numbers in _rules(gap.passage, self._paraphrased):
            if at in numbers:
                gap.rules[name] = None
                gap.erased += (lines[each] for each in numbers)
                _erase(gap.passage, numbers)
                break
        else:
            self._take(gap, [at])
        while (at := at + 1) in lines and _CONTINUES.match(lines[at]):
            _erase(gap.passage, [at])
        return bool(lines[mistake.place.line].strip())

    def _blank_rules(self, gap: _Gap) -> bool:
        rules = list(_rules(gap.passage, self._paraphrased))
        for name, numbers in rules:
            gap.rules[name] = None
            _erase(gap.passage, numbers)
        priorities = sort_lines(paraphrased(gap.passage, self._paraphrased), True, [], {}).priorities
        return self._take(gap, [each.line.place.line for each in priorities]) or bool(rules)

    def _take(self, gap: _Gap, numbers: Sequence[int]) -> bool:
        lines = _logic(gap.passage)
        taken = [lines[n].strip() for n in numbers if lines[n].strip()]
        gap.lines += taken
        _erase(gap.passage, numbers)
        return bool(taken)


def _passage_at(document: Document, place: Place) -> Passage:
    at = bisect_right(document.passages, place.line, key=lambda each: each.place.line)
    return document.passages[at - 1] if at else document.opening


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _term_of(mistake: Diagnostic) -> str:
    return mistake.source[slice(*mistake.span)] if mistake.span else mistake.message.partition(" is not ")[0]


def _logic(passage: Passage) -> dict[int, str]:
    """The lines of its `rules` fences, by their numbers in the file."""
    fences = (each for each in passage.fences if each.label == "rules")
    return {n: text for each in fences for n, text in enumerate(each.lines, each.place.line + 1)}


def _rules(passage: Passage, said: Mapping[Place, str]) -> Iterator[tuple[str, set[int]]]:
    """As they were read. A line that its paraphrase left empty goes with the rule above it."""
    for rule in sort_lines(paraphrased(passage, said), True, [], {}).rules:
        numbers = {rule.line.place.line, *(part.line.place.line for part in rule.parts)}
        for at in sorted(_logic(passage)):
            if at - 1 in numbers and not said.get(Place(passage.place.file, at), "_").partition("#")[0].strip():
                numbers.add(at)
        yield rule.name, numbers


def _is_only_a_mark(line: str) -> bool:
    return bool(re.fullmatch(r"(?i)\s*(?:assumed|drafted|pages?:? \d.*|#.*)\s*", line))


def _erase(passage: Passage, numbers: Iterable[int]) -> None:
    for number in numbers:
        _write(passage, number, "")


def _write(passage: Passage, number: int, text: str) -> None:
    for fence in passage.fences:
        if 0 <= (at := number - fence.place.line - 1) < len(fence.lines):
            fence.lines[at] = text


def _without_references_to(book: Book, absent: set[str]) -> tuple[Book, list[Rule]]:
    """A sound rule that overrides a left-out one stays. Those that do nothing but switch one off go, and are given."""
    absent = absent - {rule.name for clause in book.all_clauses for rule in clause.rules}
    if not absent:
        return book, []

    def pruned(rule: Rule) -> Rule:
        kept = (each for each in rule.conclusions if not (isinstance(each, s.SwitchOff) and each.rule in absent))
        return replace(
            rule, conclusions=tuple(kept), overrides=tuple(each for each in rule.overrides if each not in absent)
        )

    rules = [rule for clause in book.all_clauses for rule in clause.rules]
    while idle := {rule.name for rule in rules if not pruned(rule).conclusions} - absent:
        absent |= idle

    def clause(each: Clause) -> Clause:
        return replace(
            each,
            rules=tuple(pruned(rule) for rule in each.rules if rule.name not in absent),
            priorities=tuple(one for one in each.priorities if absent.isdisjoint((one.winner, one.loser))),
        )

    sheets = tuple(replace(sheet, entries=tuple(map(clause, sheet.entries))) for sheet in book.sheets)
    gone = [rule for rule in rules if rule.name in absent]
    return replace(book, clauses=tuple(map(clause, book.clauses)), sheets=sheets), gone
