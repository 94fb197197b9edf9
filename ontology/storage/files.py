"""Reading files as people save them, and writing them so that nothing is lost."""

import os
import sys
from pathlib import Path

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, refuse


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
    """Text in whatever encoding chardet finds, with every line end as a newline."""
    import chardet

    # Among DOS, Mac, KOI8 and Thai code pages too, an English text with one ½ or × in it would be misread.
    found = chardet.detect(
        data.rstrip(b"\x1a"),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=("koi8-r", "koi8-u", "cp874", "tis-620"),
        max_bytes=limits.FILE_BYTES,
        prefer_superset=True,
    )
    try:
        text = data.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):
        raise refuse(
            "not-text", "this is not a text file in a known encoding", Place(name), "save it as UTF-8 text"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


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
