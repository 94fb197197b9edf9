"""A cache on disk, which only ever saves time: whatever is wrong with it, the value is worked out afresh."""

import gc
import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from rulewright.ontology.errors import InputError
from rulewright.ontology.files import write_file

T = TypeVar("T")
_KEPT_FILES = 400
_KEPT_BYTES = 2**30


def cached(key_parts: Iterable[str | bytes], compute: Callable[[], T]) -> T:
    """The value of `compute`, which must depend on nothing but the key's parts and this program's code."""
    key = digest([_code_version(), *key_parts])
    folder = _folder()
    if folder is None:
        return compute()
    path = folder / f"{key}.pickle"
    # The seal covers the key too, so a damaged or misplaced file is never unpickled.
    with suppress(Exception):
        stored = path.read_bytes()
        if stored[:64] == digest([key, stored[64:]]).encode():
            found: T = _unpickled(stored[64:])
            return found
    value = compute()
    with suppress(OSError, InputError, RecursionError):
        payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        write_file(path, digest([key, payload]).encode() + payload, overwrite=True)
        _prune(folder)
    return value


def digest(parts: Iterable[str | bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        whole.update(len(data).to_bytes(8, "big"))
        whole.update(data)
    return whole.hexdigest()


def _unpickled(payload: bytes) -> Any:
    """Nothing is garbage while a book is loaded, and looking for any takes longer than the loading."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return pickle.loads(payload)
    finally:
        if collecting:
            gc.enable()


def _folder() -> Path | None:
    """None if there is no folder that only this user can write to: a pickle must come from no one else."""
    folder = Path(os.environ.get("RULEWRIGHT_CACHE") or user_cache_path("rulewright"))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except OSError:
        return None
    shared = sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o002)
    return None if shared else folder


@cache
def _code_version() -> str:
    """Changes whenever the code behind a cached value does."""
    home = Path(__file__).parent.parent
    found = [sys.version]
    for layer in ("ontology", "reasoner", "queries"):
        for folder, folders, names in os.walk(home / layer):
            folders[:] = sorted(name for name in folders if name != "__pycache__")
            statuses = [
                (name, os.stat(os.path.join(folder, name)))
                for name in sorted(names)
                if name.endswith((".py", ".ttl", ".rq"))
            ]
            found += [f"{name} {status.st_size} {status.st_mtime_ns}" for name, status in statuses]
    return digest(found)


def _prune(folder: Path) -> None:
    files = [(path.stat(), path) for path in folder.glob("?" * 64 + ".pickle")]
    size = 0
    for count, (status, path) in enumerate(sorted(files, key=lambda each: -each[0].st_mtime)):
        size += status.st_size
        if count and (count >= _KEPT_FILES or size > _KEPT_BYTES):
            path.unlink(missing_ok=True)
