"""Reading a book from its Markdown files. Every independent mistake is reported in one run."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeVar

from rulewright.ontology import limits
from rulewright.ontology.errors import Diagnostic, InputError, Place, raise_all, refuse
from rulewright.ontology.language.parser.dates import read_date
from rulewright.ontology.language.parser.declarations.reader import Declarations
from rulewright.ontology.language.parser.declarations.word_scales import with_word_scales, word_scales
from rulewright.ontology.language.parser.fences import Draft, sort_lines
from rulewright.ontology.language.parser.fixes.first_causes import with_advice
from rulewright.ontology.language.parser.fixes.idle_modifiers import Aimed, idle_modifiers
from rulewright.ontology.language.parser.fixes.trials import Trials, Tried
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexer import find
from rulewright.ontology.language.parser.lexicon import Lexicon, Names
from rulewright.ontology.language.parser.markdown import Document, Fence, Passage, read_document
from rulewright.ontology.language.parser.paraphrase.rereading import Paraphrases, paraphrased
from rulewright.ontology.language.parser.rules.cases import further_cases
from rulewright.ontology.language.parser.rules.earlier_readings import EarlierReadings
from rulewright.ontology.language.parser.rules.expansion import Expansion
from rulewright.ontology.language.parser.rules.reader import RuleReader
from rulewright.ontology.language.parser.rules.watchers import with_watchers
from rulewright.ontology.model.axioms import Axiom, Disjoint, Impossible, Signature
from rulewright.ontology.model.book import Book, Clause, Doubt, Rule, Sheet
from rulewright.ontology.model.tokens import Token
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.storage.book_files import book_files, is_sheet, natural_order

S = TypeVar("S")
T = TypeVar("T")
LANGUAGE = "1"


def read_markdown_book(path: Path) -> Book:
    """The book in a file, or in a folder with its sheets."""
    folder = path if path.is_dir() else path.parent
    return parse_book(book_files(path), folder=folder.as_posix(), title=path.resolve().stem)


class Parsed(NamedTuple):
    """If there are `mistakes`, the book lacks whatever has them, and may not hold together.

    `paraphrased` has the words that a line was read as, where those are not its own.
    """

    book: Book
    mistakes: list[Diagnostic]
    earlier: EarlierReadings
    paraphrased: Mapping[Place, str]


class BookRefused(InputError):
    """Its `reading` lets a caller go on to what is sound in the book, without working out every fix again."""

    reading: Parsed | None = None


def in_reading_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (is_sheet(name), natural_order(name)))


def parse_book(files: Mapping[str, str], *, folder: str = "", title: str = "") -> Book:
    """`files` maps each name to its text; those under `errata/` are sheets. Places name them as within `folder`."""
    places = {name: (PurePosixPath(folder) / name).as_posix() for name in in_reading_order(files)}
    parsed = parse_documents([(name, read_document(files[name], file)) for name, file in places.items()], title)
    try:
        raise_all(parsed.mistakes, BookRefused)
    except BookRefused as refusal:
        refusal.reading = parsed
        raise
    return parsed.book


def parse_documents(
    documents: Sequence[tuple[str, Document]],
    title: str,
    absent: Sequence[str] = (),
    *,
    advise: bool = True,
    earlier: EarlierReadings | None = None,
) -> Parsed:
    """Each document is under its file's name. Rules may name the `absent` ones, as if they were there."""
    reader = _Reader(Book("", ()), absent, advise=advise, earlier=earlier)
    read = reader.clauses([(document, is_sheet(name)) for name, document in documents])
    front: dict[str, str] = {}
    clauses: list[Clause] = []
    prefaces: list[str] = []
    sheets: list[Sheet] = []
    for (name, document), found in zip(documents, read, strict=True):
        if is_sheet(name):
            sheets.append(reader.sheet(name, document, found, [sheet.id for sheet in sheets]))
        else:
            front = {key: value for key, (value, _) in document.front.items()} | front
            prefaces += [_preface(document)] if _preface(document) else []
            clauses += found
    title = front.get("title") or title or (PurePosixPath(documents[0][0]).stem if documents else "")
    about = tuple(sorted((key, value) for key, value in front.items() if key not in ("title", "language")))
    return reader.parsed(Book(title, tuple(clauses), tuple(sheets), about, "\n\n".join(prefaces)))


def with_sheet(book: Book, name: str, text: str) -> Book:
    """The book with a house sheet, read in the book's own terms."""
    parsed = parse_sheet(book, name, read_document(text, name))
    raise_all(parsed.mistakes)
    return parsed.book


def parse_sheet(
    book: Book, name: str, document: Document, absent: Sequence[str] = (), *, advise: bool = True
) -> Parsed:
    reader = _Reader(book, absent, advise=advise)
    [entries] = reader.clauses([(document, True)])
    sheet = reader.sheet(name, document, entries, [sheet.id for sheet in book.sheets])
    return reader.parsed(replace(book, sheets=(*book.sheets, replace(sheet, house=True))))


def slug(title: str) -> str:
    return re.sub(r"[\s!-/:-@\[-`{-~’“”–—]+", "-", title.casefold().replace("'", "").replace("’", "")).strip("-")


class _Terms(NamedTuple):
    """What a reading of the logic found declared, and the `most` places that it gave a term."""

    lexicon: Lexicon
    axioms: list[Axiom]
    rules: Names
    most: int
    aimed: list[Aimed]


class _Reader:
    """Reads documents that add to `book`."""

    def __init__(
        self, book: Book, absent: Sequence[str] = (), *, advise: bool = True, earlier: EarlierReadings | None = None
    ) -> None:
        self.book, self._absent, self._advising = book, absent, advise
        self.earlier = earlier or EarlierReadings()
        self.mistakes: list[Diagnostic] = []
        self._paraphrases = Paraphrases()
        self._scanned: dict[str, list[Token]] = {}
        self._ids = {clause.id.casefold(): clause.place for clause in book.all_clauses}

    def parsed(self, book: Book) -> Parsed:
        mistakes = list(map(self._paraphrases.as_written, self.mistakes))
        return Parsed(book, mistakes, self.earlier, self._paraphrases.lines)

    def clauses(self, documents: Sequence[tuple[Document, bool]]) -> list[tuple[Clause, ...]]:
        """The clauses of each document, which is a sheet or not."""
        grouped = [self._drafts(document, in_sheet) for document, in_sheet in documents]
        for drafts in grouped:
            self._name(drafts)
        drafts = [draft for group in grouped for draft in group]
        if sum(len(draft.rules) for draft in drafts) > limits.RULES:
            raise refuse(
                "too-many-rules", f"a book has at most {limits.RULES:,} rules", Place(drafts[0].passage.place.file)
            )
        read = self._paraphrasing(grouped, [in_sheet for _, in_sheet in documents], self._with_most_places)
        if self._advising and (self.mistakes or self._last.aimed):
            rules = [rule for clause in (*self.book.all_clauses, *chain(*read)) for rule in clause.rules]
            written, aimed = WrittenBook([draft for group in grouped for draft in group], rules), self._last.aimed
            if self.mistakes:
                self._advise(written)
            mended = {line for each in self.mistakes for line in (each.place, *each.declarations)}
            idle = idle_modifiers(aimed, rules, written)
            self.mistakes += (each for each in idle if mended.isdisjoint((each.place, *each.declarations)))
        entries = {each.id for (_, in_sheet), group in zip(documents, read, strict=True) for each in group if in_sheet}
        watched = iter(
            with_watchers(self._last.lexicon.vocabulary, list(self.book.all_clauses), [*chain(*read)], entries)
        )
        return [tuple(islice(watched, len(group))) for group in read]

    def _with_most_places(self, grouped: list[list[Draft]]) -> list[tuple[Clause, ...]]:
        earlier = list(self.mistakes)
        read, narrowed = self._logic(grouped, 2, tentative=True)
        if narrowed and (self.mistakes != earlier or not _relies_on_two_places(read, narrowed)):
            self.mistakes = earlier
            read, _ = self._logic(grouped, 3)
        return read

    def _paraphrasing(
        self,
        grouped: list[list[Draft]],
        in_sheets: Sequence[bool],
        read: Callable[[list[list[Draft]]], list[tuple[Clause, ...]]],
    ) -> list[tuple[Clause, ...]]:
        """Read until no line with a mistake has a paraphrase left. The drafts are replaced by those that were read."""
        in_headings = list(self.mistakes)
        while True:
            self.mistakes = [*in_headings, *(each for group in grouped for draft in group for each in draft.mistakes)]
            clauses, drafts = read(grouped), list(chain(*grouped))
            terms = self._last
            if not self.mistakes or not self._paraphrases.add(
                drafts, self.mistakes, terms.lexicon, terms.rules.spellings
            ):
                return clauses
            for group, in_sheet in zip(grouped, in_sheets, strict=True):
                anew = (self._sorted(paraphrased(each.passage, self._paraphrases.lines), in_sheet) for each in group)
                group[:] = [replace(new, id=old.id, parent=old.parent) for new, old in zip(anew, group, strict=True)]

    def _sorted(self, passage: Passage, in_sheet: bool) -> Draft:
        mistakes: list[Diagnostic] = []
        return replace(sort_lines(passage, in_sheet, mistakes, self._scanned), mistakes=mistakes)

    def _advise(self, written: WrittenBook) -> None:
        """Guesses are tried against a book that has this one's declarations and rule names, and nothing else."""
        lexicon, axioms, names, most, _ = self._last
        stubs = tuple(Rule(name, (), (), ()) for name in names.spellings)
        declared = tuple(each for each in axioms if not isinstance(each, Disjoint))
        book = Book("", (Clause("", "", axioms=declared, rules=stubs),))

        def trial(lines: Sequence[str]) -> Tried:
            reader, place = _Reader(book), Place("", -1)
            passage = Passage(None, "", 2, place, fences=[Fence("rules", list(lines), place)])
            drafts = [[reader._sorted(passage, False)]]
            [[clause]] = reader._paraphrasing(drafts, [False], lambda drafts: reader._logic(drafts, most)[0])
            known, added = (
                lexicon.vocabulary.signatures,
                (each for each in clause.axioms if isinstance(each, Signature)),
            )
            if any(known.get((each.sort, each.pattern), each).kinds != each.kinds for each in added):
                reader.mistakes.append(Diagnostic("declared-twice", "", Place("", len(lines))))
            return Tried(reader.parsed(book).mistakes, reader._last.lexicon, clause.rules, reader._last.aimed)

        self.mistakes = with_advice(self.mistakes, written, Trials(lexicon, trial))

    def _logic(
        self, grouped: list[list[Draft]], most: int, *, tentative: bool = False
    ) -> tuple[list[tuple[Clause, ...]], list[Signature]]:
        """The clauses, read with at `most` so many places to a term, and the terms that could have had more.

        If there are such terms, a `tentative` reading ends at its first mistake.
        """
        sound = len(self.mistakes)
        drafts = [draft for group in grouped for draft in group]
        known = [axiom for clause in self.book.all_clauses for axiom in clause.axioms]
        written = [rule.name for clause in self.book.all_clauses for rule in clause.rules]
        taken = {name.casefold() for name in (*written, *(rule.name for draft in drafts for rule in draft.rules))}
        declared = Declarations(drafts, known, self.mistakes, taken, most)
        scales = word_scales([*known, *chain(*declared.axioms.values())])

        def in_its_terms() -> tuple[list[Axiom], Expansion]:
            axioms = [*known, *chain(*declared.axioms.values())]
            vocabulary = Vocabulary((("", each) for each in (*axioms, *scales.values())), declared.terms.bare_axioms())
            names = Names([*written, *declared.unread, *self._absent])
            for rule in chain(*declared.rules.values()):
                names.add(rule.name)
            return axioms, Expansion(RuleReader(Lexicon(vocabulary), names), self.earlier)

        axioms, expansion = in_its_terms()
        if expansion.give_changes_events(declared.rules, declared.axioms):
            axioms, expansion = in_its_terms()
        rules = expansion.reader
        lexicon, names = rules.lexicon, rules.rule_names
        for draft in drafts:
            declared.rules[draft.id] = [each for rule in declared.rules[draft.id] for each in expansion.cases(rule)]
        rules.cases = further_cases(
            [
                *((rule.name, rule.place) for clause in self.book.all_clauses for rule in clause.rules),
                *((names.add(rule.name), rule.line.place) for each in declared.rules.values() for rule in each),
            ]
        )
        self._last = _Terms(lexicon, axioms, names, most, declared.aimed)

        def wanted(_: Draft) -> bool:
            return not (tentative and declared.narrowed and self.mistakes[sound:])

        read = (tuple(self._clause(draft, declared, expansion) for draft in filter(wanted, group)) for group in grouped)
        return with_word_scales(read, scales), declared.narrowed

    def sheet(self, name: str, document: Document, entries: tuple[Clause, ...], taken: list[str]) -> Sheet:
        stem = id = PurePosixPath(name.replace("\\", "/")).stem
        while id in taken:
            id += "+"
        written = document.front.get("date")
        dates = self._each(lambda date: read_date(*date), [written] if written and written[0] else [])
        title = document.front["title"][0] if "title" in document.front else stem
        return Sheet(id, title, entries, next(iter(dates), None), _preface(document))

    def _drafts(self, document: Document, in_sheet: bool) -> list[Draft]:
        self.mistakes += document.mistakes
        version, place = document.front.get("language", (LANGUAGE, Place()))
        if version != LANGUAGE and version[:1].isdigit():
            raise refuse(
                "newer-language",
                f"this file is in language {version}",
                place,
                f"this release reads language {LANGUAGE}: upgrade it",
            )
        opening = document.opening
        passages = list(document.passages)
        if opening.fences:
            passages.insert(0, replace(opening, title=PurePosixPath(opening.place.file).stem, level=6))
        drafts = [self._sorted(passage, in_sheet) for passage in passages]
        for passage in passages:
            if passage.id is not None and passage.id.casefold() in self._ids:
                message = f"the id [{passage.id}] is taken already, at {self._ids[passage.id.casefold()]}"
                self.mistakes.append(Diagnostic("id-twice", message, passage.place, "give one of them another id"))
            elif passage.id is not None:
                self._ids[passage.id.casefold()] = passage.place
        return drafts

    def _name(self, drafts: list[Draft]) -> None:
        """Give each draft its parent and id. A slug that is taken gets its parent's id in front, then a number."""
        above: list[Draft] = []
        for draft in drafts:
            while above and above[-1].passage.level >= draft.passage.level:
                above.pop()
            draft.parent = above[-1].id if above else None
            stem = draft.id = draft.passage.id or slug(draft.passage.title) or "untitled"
            if draft.passage.id is None:
                if stem in self._ids and draft.parent:
                    stem = draft.id = f"{draft.parent}-{stem}"
                count = 1
                while draft.id.casefold() in self._ids:
                    count += 1
                    draft.id = f"{stem}-{count}"
                self._ids[draft.id.casefold()] = draft.passage.place
            above.append(draft)

    def _clause(self, draft: Draft, declared: Declarations, expansion: Expansion) -> Clause:
        rules = expansion.reader
        impossibles = self._each(lambda each: rules.impossible(each.line, each.tokens), draft.impossibles)
        priorities = self._each(
            lambda each: rules.priorities(each.line, each.tokens, find(each.tokens, "overrides") or 0), draft.priorities
        )
        doubts = self._each(
            lambda each: Doubt(each.note, rules.doubted(each.line, each.tokens) if each.tokens else None), draft.doubts
        )
        passage = draft.passage
        return Clause(
            id=draft.id,
            title=passage.title,
            text=passage.text,
            level=passage.level,
            parent=draft.parent,
            page=", ".join(draft.pages) or None,
            assumed=draft.assumed,
            drafted=draft.drafted,
            displaced=tuple(draft.displaced),
            axioms=(*declared.axioms[draft.id], *impossibles),
            rules=tuple(self._each(expansion.rule, declared.rules[draft.id])),
            priorities=tuple(priority for line in priorities for priority in line),
            amendments=tuple(draft.amendments),
            doubts=tuple(doubts),
            acceptances=tuple(draft.acceptances),
            examples=tuple(draft.examples),
            place=passage.place,
        )

    def _each(self, read: Callable[[S], T], items: Sequence[S]) -> list[T]:
        """What can be read of the items; the rest become mistakes."""
        found = []
        for item in items:
            try:
                found.append(read(item))
            except InputError as error:
                self.mistakes += error.diagnostics
        return found


def _relies_on_two_places(read: list[tuple[Clause, ...]], narrowed: list[Signature]) -> bool:
    """In language 1 as first released, `a Hex` in `a Unit shares a Hex with a Unit` was only words.

    A book that reads that way, has rules for such a term and gives no starting value goes on meaning what it meant.
    """
    clauses = [clause for group in read for clause in group]
    if any(rule.starting for clause in clauses for rule in clause.rules):
        return False
    patterns = {each.pattern for each in narrowed}
    impossibles = [each for clause in clauses for each in clause.axioms if isinstance(each, Impossible)]
    nodes = walk((*impossibles, *(clause.rules for clause in clauses)))
    return any(getattr(node, sort, None) in patterns for node in nodes for sort in ("relation", "action", "number"))


def _preface(document: Document) -> str:
    """Prose before the first heading, unless it has logic and so is a clause."""
    return "" if document.opening.fences else document.opening.text
