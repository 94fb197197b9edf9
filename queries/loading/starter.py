"""A small working book to start from."""

import os
from pathlib import Path

from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.storage.book_files import MARKDOWN, book_files
from rulewright.ontology.storage.journal import write_together


def starter_files() -> dict[str, str]:
    """The text of each file, by its name within the book."""
    return dict(sorted(book_files(Path(__file__).with_name("starter_book")).items(), reverse=True))


def new_book(folder: str | os.PathLike[str]) -> list[Path]:
    """Write the starter into a folder, and return its files."""
    home = Path(folder)
    refuse_a_used_folder(home)
    files = starter_files()
    write_together(home, {name: text.encode() for name, text in files.items()})
    return [home / name for name in files]


def refuse_a_used_folder(home: Path) -> None:
    """Any Markdown there would be read as part of a new book."""
    if os.path.lexists(home) and not os.path.isdir(home):
        raise refuse("file-exists", "this exists already, and is no folder", Place(str(home)), "choose another name")
    for parent, folders, names in os.walk(home):
        folders[:] = [name for name in folders if not name.startswith(".")]
        taken = sorted(name for name in (*names, *folders) if name.casefold().endswith(MARKDOWN))
        taken += [name for name in names if name == "errata" and Path(parent) == home]
        if taken:
            message = f"this folder already holds {Path(parent, taken[0]).relative_to(home).as_posix()}"
            raise refuse("file-exists", message, Place(str(home)), "choose a new or empty folder")
