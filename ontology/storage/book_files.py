"""Finding the files of a book, and the bundled books."""

import os
import re
import tomllib
from pathlib import Path

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.storage.files import read_text

MARKDOWN = (".md", ".markdown")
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


def book_files(path: Path) -> dict[str, str]:
    """The text of each Markdown file, by its name within the book. Nothing outside the folder is read."""
    if not path.is_dir():
        return {path.name: read_text(path)}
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
