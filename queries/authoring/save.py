"""Saving a draft over the files that it came from, and over nothing else."""

import codecs
import os
from dataclasses import replace
from pathlib import Path

from rulewright.ontology.errors import Diagnostic, Place, raise_all, refuse
from rulewright.ontology.storage.book_files import bundled_books
from rulewright.ontology.storage.files import decode, read_bytes, write_file
from rulewright.queries.authoring.drafts import Draft

# The starter book is installed in here.
_QUERIES = Path(__file__).parent.parent
_INSTEAD = "download your draft instead"


def can_be_saved(draft: Draft) -> bool:
    """Whether it came from disk, and not from a book that is installed with the program."""
    if draft.home is None:
        return False
    home, shipped = draft.home.resolve(), [each.resolve() for each in (*bundled_books().values(), _QUERIES)]
    return not any(home.is_relative_to(each) or each.is_relative_to(home) for each in shipped)


def save_draft(draft: Draft) -> Draft:
    """Write each changed file whole, and return the draft as saved. If any of them changed on disk, none is written."""
    if draft.home is None or not can_be_saved(draft):
        raise refuse("not-yours", "this book has no files of your own to save into", hint=_INSTEAD)
    folder = draft.home if draft.home.is_dir() else draft.home.parent
    paths = {name: folder / name for name in draft.changed}
    present = {name: read_bytes(path) for name, path in paths.items() if path.is_file()}
    raise_all(
        Diagnostic("changed-on-disk", f"nothing was saved: {fault}", Place(str(path)), _INSTEAD)
        for name, path in paths.items()
        if (fault := _fault(draft, name, path, present.get(name)))
    )
    for name, path in paths.items():
        write_file(path, _encoded(draft.files[name], present.get(name, b"")), overwrite=name in present)
    return replace(draft, opened=draft.files)


def _fault(draft: Draft, name: str, path: Path, present: bytes | None) -> str | None:
    assert draft.home
    if not draft.home.is_dir() and path != draft.home:
        return "the book is a single file, which cannot have a sheet beside it"
    if draft.home.is_dir() and not Path(os.path.realpath(path)).is_relative_to(draft.home.resolve()):
        return "a link here leads out of the book"
    if present is None:
        return "this file was moved or deleted after you opened it" if name in draft.opened else None
    # A file that already says what the draft does was written by a save that was cut short.
    if decode(present, str(path)) in (draft.opened.get(name), draft.files[name]):
        return None
    return "this file was changed after you opened it" if name in draft.opened else "this file exists already"


def _encoded(text: str, old: bytes) -> bytes:
    """UTF-8, with the byte order mark and line ends that the file had."""
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    windows = b"\r\n" in old.replace(b"\0", b"")
    return mark + (text.replace("\n", "\r\n") if windows else text).encode(errors="replace")
