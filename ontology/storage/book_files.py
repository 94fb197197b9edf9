"""Finding the files of a book, and the bundled books."""

import os
import re
import tomllib
from pathlib import Path

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.storage.files import read_text
from rulewright.ontology.storage.journal import finish_writing

MARKDOWN = (".md", ".markdown")
_COULD_BE_TEXT = re.compile(r"^[^.]+$|\.(txt|text|mdown|mkd|mdx|rtf|docx?|odt|pdf|html?|pages|sheet)$")
_BUNDLED = Path(__file__).parent.parent / "books"


def bundled_books() -> dict[str, Path]:
    """In the order of `books/index.toml`."""
    names = tomllib.loads((_BUNDLED / "index.toml").read_text(encoding="utf-8"))["books"]
    return {name: _BUNDLED / name for name in names if any((_BUNDLED / name).glob("*.md"))}


def is_sheet(name: str) -> bool:
    return name.casefold().startswith("errata/")


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key by which `2` comes before `10`."""
    return [
        (len(digits.lstrip("0")), digits.lstrip("0") + words)
        for digits, words in re.findall(r"(\d*)(\D*)", name.casefold())
    ]


def unread_files(path: Path) -> tuple[str, ...]:
    """Files that look meant for the book but are no part of it, by their names within its folder.

    They are Markdown under a further suffix, anything else in `errata/`, and the sheets beside a book of one file.
    """
    home = path if path.is_dir() else path.parent
    found: list[str] = []
    for folder, folders, names in os.walk(home):
        within = Path(folder).relative_to(home)
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__MACOSX")) and (path == home or is_sheet(f"{(within / name).as_posix()}/"))
        ]
        stems = {name.casefold().partition(".")[0] for name in names if name.casefold().endswith(MARKDOWN)}
        for name in (each for each in names if not each.startswith((".", "~$"))):
            full, folded = (within / name).as_posix(), name.casefold()
            if path != home:
                meant = is_sheet(full) and folded.endswith(MARKDOWN)
            elif folded.endswith(MARKDOWN) or not _COULD_BE_TEXT.search(folded):
                meant = False
            else:
                meant = ".md." in folded or ".markdown." in folded
                meant |= is_sheet(full) and folded.partition(".")[0] not in stems
            found += [full] * meant
    return tuple(sorted(found))


def book_files(path: Path) -> dict[str, str]:
    """The text of each Markdown file, by its name within the book. Nothing outside the folder is read."""
    if not path.is_dir():
        return {path.name: read_text(path)}
    finish_writing(path)
    files: dict[str, str] = {}
    home, size = path.resolve(), 0
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found = [name for name in names if name.casefold().endswith(MARKDOWN) and not name.startswith((".", "~$"))]
        for each in (Path(folder, name) for name in [*found, *folders]):
            if not Path(os.path.realpath(each)).is_relative_to(home):
                raise refuse("link-outside", "this link leads out of the book", Place(str(each)), "copy the file in")
            if each.is_file():
                text = files[each.relative_to(path).as_posix()] = read_text(each)
                size += len(text)
            if size > limits.FILE_BYTES:
                raise refuse(
                    "too-large", f"this book is over the limit of {limits.FILE_BYTES >> 20} MB", Place(str(path))
                )
    if all(map(is_sheet, files)):
        raise refuse(
            "no-book",
            "this folder has no Markdown file of rules",
            Place(str(path)),
            "start one with: rulewright new FOLDER",
        )
    return files
