"""Saving a draft over the files that it came from, or into a new folder, and over nothing else."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from platformdirs import user_documents_path

from rulewright.ontology.errors import Diagnostic, Place, raise_all, refuse
from rulewright.ontology.language.parser.book_parser import slug
from rulewright.ontology.storage.book_files import bundled_books
from rulewright.ontology.storage.files import decode, encode_like, read_bytes, write_file
from rulewright.ontology.storage.journal import finish_writing, write_together
from rulewright.queries.authoring.drafts import Draft
from rulewright.queries.loading.starter import refuse_a_used_folder

# The starter book is installed in here.
_QUERIES = Path(__file__).parent.parent
_INSTEAD = "save your draft in another folder, or download it"


def can_be_saved(draft: Draft) -> bool:
    """Whether it came from disk, and not from a book that is installed with the program."""
    if draft.home is None:
        return False
    home, shipped = (
        Path(os.path.realpath(draft.home)),
        [each.resolve() for each in (*bundled_books().values(), _QUERIES)],
    )
    return not any(home.is_relative_to(each) or each.is_relative_to(home) for each in shipped)


def save_draft(draft: Draft) -> Draft:
    """Write all of the changed files or none, and return the draft as saved. None may have changed on disk."""
    if draft.home is None or not can_be_saved(draft):
        raise refuse("not-yours", "this book has no files of your own to save into", hint=_INSTEAD)
    folder = draft.home if draft.home.is_dir() else draft.home.parent
    finish_writing(folder)
    paths = {name: folder / name for name in draft.changed}
    present = {name: read_bytes(path) for name, path in paths.items() if path.is_file()}
    raise_all(
        Diagnostic("changed-on-disk", f"nothing was saved: {fault}", Place(str(path)), _INSTEAD)
        for name, path in paths.items()
        if (fault := _fault(draft, name, path, present.get(name)))
    )
    contents = {name: encode_like(draft.files[name], present.get(name, b"")) for name in paths}
    if draft.home.is_dir():
        write_together(folder, contents)
    elif contents:
        write_file(draft.home, contents[draft.home.name], overwrite=True)
    return replace(draft, opened=draft.files)


def save_in_folder(draft: Draft, typed: str) -> Draft:
    """Write the whole book into a folder that has none, and return the draft with that folder as its home.

    The folder is as the user typed or pasted it. Unless it is a full path, it is within their home folder.
    """
    if not (typed := typed.strip().strip("\"'“”").strip()) or "\0" in typed:
        raise refuse("no-folder", "name a folder to save the book in")
    folder = Path.home() / os.path.expanduser(typed)
    if not can_be_saved(replace(draft, home=folder)):
        raise refuse("not-yours", "the program is installed here", Place(str(folder)), "choose a new or empty folder")
    refuse_a_used_folder(folder)
    write_together(folder, {name: encode_like(text, b"") for name, text in draft.files.items()})
    return replace(draft, opened=draft.files, home=folder.resolve(), owl=None)


def folder_for(draft: Draft) -> Path:
    """A folder to offer, which does not exist yet."""
    stem = slug(draft.title)[:60] or "rulebook"
    folders = (user_documents_path() / "Rulewright" / f"{stem}{f'-{n}' * (n > 1)}" for n in count(1))
    return next(each for each in folders if not os.path.lexists(each))


def _fault(draft: Draft, name: str, path: Path, present: bytes | None) -> str | None:
    assert draft.home
    if not os.path.lexists(draft.home):
        return "the book was moved or deleted after you opened it"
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
