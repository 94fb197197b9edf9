"""A cache on disk, which only ever saves time: whatever is wrong with it, the value is worked out afresh."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from rulewright.ontology.errors import InputError
from rulewright.ontology.storage.files import write_file
from rulewright.queries.loading.serialize import FormatError, dumps, loads
from rulewright.reasoner.gc_pause import no_collecting

T = TypeVar("T")
_KEPT_FILES = 400
_KEPT_BYTES = 2**30


def cached(key_parts: Iterable[str | bytes], compute: Callable[[], T]) -> T:
    """The value of `compute`, which must depend on nothing but the key's parts and this program's code."""
    parts = list(key_parts)
    value: T | None = recall(parts)
    if value is None:
        value = compute()
        store(parts, value)
    return value


def recall(key_parts: Iterable[str | bytes]) -> Any:
    """What was stored under the key, or None."""
    path = _path(key_parts)
    # The seal covers the key too, so a damaged or misplaced file is never read.
    with suppress(OSError, FormatError):
        seal, _, payload = path.read_bytes().partition(b"\n") if path else (b"", b"", b"")
        if path and seal == digest([path.stem, payload]).encode():
            with no_collecting():
                return loads(payload)
    return None


def store(key_parts: Iterable[str | bytes], value: object) -> None:
    """A value that `serialize` cannot write is not kept."""
    if path := _path(key_parts):
        with suppress(OSError, InputError, FormatError), no_collecting():
            payload = dumps(value)
            write_file(path, digest([path.stem, payload]).encode() + b"\n" + payload, overwrite=True)
            _prune(path.parent)


def digest(parts: Iterable[str | bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        whole.update(len(data).to_bytes(8, "big"))
        whole.update(data)
    return whole.hexdigest()


def _path(key_parts: Iterable[str | bytes]) -> Path | None:
    folder = cache_folder()
    return folder and folder / f"{digest([_code_version(), *key_parts])}.data"


def cache_folder() -> Path | None:
    """None if there is no folder that only this user can write to: whoever writes the cache decides the rulings."""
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
    home = Path(__file__).parents[2]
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
    """The oldest go first. Pickles that an earlier release left here are never read, but count towards the limits."""
    files = [(path.stat(), path) for suffix in (".data", ".pickle") for path in folder.glob("?" * 64 + suffix)]
    size = 0
    for count, (status, path) in enumerate(sorted(files, key=lambda each: -each[0].st_mtime)):
        size += status.st_size
        if count and (count >= _KEPT_FILES or size > _KEPT_BYTES):
            path.unlink(missing_ok=True)
