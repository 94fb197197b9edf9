"""Writing several files of a folder as one: after any interruption, a reader finds all of them old or all of them new.

Each new text is first written beside its file. A journal then names the files, and from that moment the save counts as
made: whoever next reads the folder finishes it.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.storage.files import read_bytes, write_file

JOURNAL = ".rulewright-saving"


def write_together(folder: Path, contents: Mapping[str, bytes]) -> None:
    """`contents` are by their names within the folder. If this raises InputError, no file has changed."""
    finish_writing(folder)
    targets = {name: Path(os.path.realpath(folder / name)) for name in contents}
    old = {name: _content(path) for name, path in targets.items()}
    try:
        for name, path in targets.items():
            write_file(_staged(path), contents[name], overwrite=True)
            if old[name] is not None:
                _staged(path).chmod(path.stat().st_mode)
        write_file(folder / JOURNAL, json.dumps({name: _digest(each) for name, each in old.items()}), overwrite=True)
        finish_writing(folder)
    except (InputError, OSError) as error:
        for path in (folder / JOURNAL, *map(_staged, targets.values())):
            with suppress(OSError):
                path.unlink()
        for name, path in targets.items():
            if (was := old[name]) != _content(path):
                path.unlink() if was is None else write_file(path, was, overwrite=True)
        cause = error.diagnostics[0].message if isinstance(error, InputError) else str(error.strerror).lower()
        raise refuse("cannot-write", f"nothing was saved: {cause}", Place(str(folder))) from None


def finish_writing(folder: Path) -> None:
    """Complete a save that was cut short, if there is one. A file that has been edited since keeps that edit."""
    journal = folder / JOURNAL
    if not journal.is_file() or journal.is_symlink():
        return
    try:
        for name, old in dict(json.loads(journal.read_bytes())).items():
            path = Path(os.path.realpath(folder / name))
            if path.is_relative_to(folder.resolve()) and not _staged(path).is_symlink():
                # Another reader may be finishing it too.
                with suppress(FileNotFoundError):
                    os.replace(_staged(path), path) if _digest(_content(path)) == old else _staged(path).unlink()
        journal.unlink(missing_ok=True)
    except FileNotFoundError:
        return
    except (OSError, ValueError, TypeError) as error:
        cause = str(error.strerror).lower() if isinstance(error, OSError) else "its journal is damaged"
        hint = "close any program that has these files open, or delete this file to take them as they are"
        raise refuse("cannot-write", f"a save cannot be finished: {cause}", Place(str(journal)), hint) from None


def _staged(path: Path) -> Path:
    return path.with_name(f".{path.name}.saving")


def _content(path: Path) -> bytes | None:
    return read_bytes(path) if path.is_file() else None


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()
