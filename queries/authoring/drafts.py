"""A book as it is being edited. What was typed is kept word for word, whether or not the book still loads."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path, PurePosixPath

from rulewright.ontology.errors import Place
from rulewright.ontology.language.parser.book_parser import slug
from rulewright.ontology.language.parser.markdown import read_document
from rulewright.ontology.language.printer.book_printer import document
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.storage.book_files import is_sheet, natural_order
from rulewright.queries.authoring.clause_fields import Field, Part, blank, parts_of
from rulewright.queries.loading.pipeline import OpenBook


@dataclass(frozen=True)
class Spot:
    """A line of a field, counted from 1."""

    part: int
    field: int
    line: int


@dataclass(frozen=True)
class Draft:
    """`opened` has the files as they were opened or last saved. `home` is the file or folder that they came from.

    `owl` is the name and content of the ontology that they were written out from, if any.
    """

    name: str
    parts: tuple[Part, ...]
    opened: Mapping[str, str]
    home: Path | None = None
    owl: tuple[str, bytes] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A worker is sent the draft alone, and not what has been worked out from it."""
        return Draft, (self.name, self.parts, self.opened, self.home, self.owl)

    @cached_property
    def files(self) -> dict[str, str]:
        """A file of which no field was edited is the very text that was opened."""
        lines: dict[str, list[str]] = {part.file: [] for part in self.parts}
        for part, _, written, _ in self._laid_out():
            lines[part.file] += written
        files = {name: "".join(f"{line}\n" for line in each) for name, each in lines.items()}
        return {name: self.opened[name] if self._as_opened(name, text) else text for name, text in files.items()}

    @property
    def changed(self) -> list[str]:
        """The files that differ from those opened."""
        return [name for name, text in self.files.items() if text != self.opened.get(name)]

    @property
    def for_play(self) -> Mapping[str, str | bytes]:
        """What to open. An ontology says more than its Markdown, so it stands until the first edit."""
        return dict([self.owl]) if self.owl and not self.changed else self.files

    @cached_property
    def title_page(self) -> Part:
        """The opening that gives the book's title, or else the first."""
        openings = (each for each in self.parts if each.is_opening and not is_sheet(each.file))
        return next((each for each in openings if _title_in(each)), self.parts[0])

    @cached_property
    def title(self) -> str:
        return _title_in(self.title_page) or self.name

    @cached_property
    def by_key(self) -> dict[int, Part]:
        return {each.key: each for each in self.parts}

    def part(self, key: int) -> Part:
        return self.by_key[key]

    def text_of(self, field: int) -> str:
        return next((each.text for part in self.parts for each in part.fields if each.key == field), "")

    def typed(self, field: int, text: str) -> "Draft":
        """The draft with this text in a field."""
        text = re.sub(r"\r\n?", "\n", text)

        def with_text(part: Part) -> Part:
            if all(each.key != field for each in part.fields):
                return part
            return replace(part, fields=tuple(replace(f, text=text) if f.key == field else f for f in part.fields))

        return replace(self, parts=tuple(map(with_text, self.parts)))

    def with_example(self, key: int) -> "Draft":
        """The draft with an empty example at the end of a clause."""
        host = self.part(key)
        at = len(host.fields) - (host.fields[-1].label == "prose" and not host.fields[-1].text)
        at = max(at, 1 + max(n for n, each in enumerate(host.fields) if each.label == "rules"))
        fields = (*host.fields[:at], blank(next(self.new_keys()), "example"), *host.fields[at:])
        return replace(self, parts=tuple(replace(host, fields=fields) if each is host else each for each in self.parts))

    def with_sheet(self, name: str, text: str) -> "Draft":
        """The draft with one more errata sheet, under a name that `sheet_name` gave."""
        return replace(self, parts=(*self.parts, *parts_of(name, text, self.new_keys())))

    def without_file(self, name: str) -> "Draft":
        return replace(self, parts=tuple(each for each in self.parts if each.file != name))

    def sheet_name(self, wanted: str) -> str:
        """A name in `errata/` that no file of the draft has."""
        stem, taken = slug(PurePosixPath(wanted).stem)[:60] or "errata", {name.casefold() for name in self.files}
        names = (f"errata/{stem}{f'-{n}' * (n > 1)}.md" for n in count(1))
        return next(name for name in names if name not in taken)

    def spot(self, place: Place) -> Spot | None:
        """Where a line of a file is edited."""
        spots = self._spots.get(place.file)
        return spots[min(max(place.line, 1), len(spots)) - 1] if spots else None

    def download(self) -> tuple[str, bytes]:
        """A file's name and content: the one Markdown file, or else a zip of the book's folder."""
        if len(self.files) == 1:
            [(name, text)] = self.files.items()
            return PurePosixPath(name).name, text.encode(errors="replace")
        folder, packed = slug(self.name) or "book", io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in self.files.items():
                archive.writestr(f"{folder}/{name}", text.encode(errors="replace"))
        return f"{folder}.zip", packed.getvalue()

    @cached_property
    def _spots(self) -> dict[str, list[Spot]]:
        spots: dict[str, list[Spot]] = {}
        for part, field, written, above in self._laid_out():
            numbers = (max(1, n + 1 - above) for n in range(len(written)))
            spots.setdefault(part.file, []).extend(Spot(part.key, field.key, line) for line in numbers)
        return spots

    def _laid_out(self) -> Iterator[tuple[Part, Field, tuple[str, ...], int]]:
        """Each field with its lines, and how many stand above its text. A new text adds no blank line to another."""
        spaced: dict[str, bool] = {}
        for part in (each for each in self.parts if not each.gone):
            for field in part.fields:
                written = field.written()
                spare = int(field.edited and spaced.get(part.file, False) and written[:1] == ("",))
                yield part, field, written[spare:], len(field.before) - spare
                if written:
                    spaced[part.file] = not written[-1].strip()

    def _as_opened(self, name: str, text: str) -> bool:
        return name in self.opened and text in (self.opened[name], f"{self.opened[name]}\n")

    def new_keys(self) -> Iterator[int]:
        return count(1 + max(each.key for part in self.parts for each in part.fields))


def _title_in(opening: Part) -> str:
    front = read_document(opening.fields[0].text, opening.file).front
    return front["title"][0] if "title" in front else ""


def draft_of_files(name: str, files: Mapping[str, str], home: Path | None = None) -> Draft:
    keys = count()
    names = sorted(files, key=lambda each: (is_sheet(each), natural_order(each)))
    return Draft(name, tuple(part for each in names for part in parts_of(each, files[each], keys)), dict(files), home)


def draft_of_book(book: OpenBook, home: Path | None = None) -> Draft:
    """The book's own files, without house rules. An OWL book is written out as Markdown, and so has no `home`."""
    if book.source.owl is None:
        return draft_of_files(book.source.name, dict(book.source.files), home)
    whole = book.book
    vocabulary = Vocabulary((each.id, axiom) for each in whole.all_clauses for axiom in each.axioms)
    files = {"book.md": document({"title": whole.title, **dict(whole.about)}, whole.preface, whole.clauses, vocabulary)}
    for sheet in whole.sheets:
        if not sheet.house:
            front = {"title": sheet.title} | ({"date": sheet.date.isoformat()} if sheet.date else {})
            name = re.sub(r"^\.|[/\\:]", "-", sheet.id)
            files[f"errata/{name}.md"] = document(front, sheet.preface, sheet.entries, vocabulary)
    origin = PurePosixPath(book.source.name)
    return replace(draft_of_files(origin.stem, files), owl=(origin.name, book.source.owl))
