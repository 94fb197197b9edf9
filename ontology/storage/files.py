"""Reading files as people save them, and writing them so that nothing is lost."""

import codecs
import os
import sys
from pathlib import Path

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, refuse

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    """The content of a file within the size limit."""
    try:
        with path.open("rb") as file:
            return _within_limit(file.read(limits.FILE_BYTES + 1), str(path))
    except OSError as error:
        raise _failure("read", path, error) from None


def read_text(path: Path) -> str:
    """The text of a file, or of standard input if the path is `-`."""
    if str(path) == "-":
        return decode(_within_limit(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "stdin"), "stdin")
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with every line end as a newline."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
    raise refuse("not-text", "this is not a text file in a known encoding", Place(name), "save it as UTF-8 text")


def write_file(path: Path, content: str | bytes, *, overwrite: bool = False) -> None:
    """Write a whole file or nothing: an interrupted save leaves the old file as it was."""
    if not overwrite and os.path.lexists(path):
        raise refuse("file-exists", "this file exists already", Place(str(path)), "choose another name, or add --force")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(6).hex()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _failure("write", path, error) from None


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    head = data[:2000]
    if head.count(0) * 4 > len(head):
        return ("utf-16-le",) if head[1::2].count(0) > head[::2].count(0) else ("utf-16-be",)
    return ("utf-8", "cp1252")


def _within_limit(data: bytes, name: str) -> bytes:
    if len(data) > limits.FILE_BYTES:
        raise refuse(
            "too-large", f"this file is over the limit of {limits.FILE_BYTES >> 20} MB", Place(name), "split it"
        )
    return data


def _failure(verb: str, path: Path, error: OSError) -> InputError:
    return refuse(
        f"cannot-{verb}", f"cannot {verb} this file: {(error.strerror or str(error)).lower()}", Place(str(path))
    )
