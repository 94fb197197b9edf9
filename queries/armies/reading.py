"""Reading an army list of any sort, told apart by what is in it and not by its file's name."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.storage.files import decode
from rulewright.queries.armies.army_forge import UNIT_LINE, read_json, read_shared_text
from rulewright.queries.armies.battlescribe import read_battlescribe
from rulewright.queries.armies.model import ROSTER_BYTES, ROSTER_UNITS, Roster, RosterUnit
from rulewright.queries.armies.spreadsheet import read_csv, read_workbook

# What copying brings along: a terminal's colours, NULs, and the fence of a chat message.
_PASTED = re.compile(r"\x1b\[[0-9;]*m|\x00|^```\w*(?=\r?$)", re.MULTILINE)


def read_roster(content: bytes | str, name: str) -> Roster:
    data = content.encode() if isinstance(content, str) else content
    _within_limit(len(data), name)
    found = _unzipped(data, name) if data[:2] == b"PK" and data[2:3] < b" " else _plain(content, name)
    if not found.units:
        raise refuse("bad-roster", "this list has no units", Place(name))
    if len(found.units) > ROSTER_UNITS:
        raise refuse("too-big", f"this list has over {ROSTER_UNITS:,} units", Place(name), "split it")
    return replace(found, units=tuple(numbered(found.units)), notes=tuple(dict.fromkeys(found.notes)))


def numbered(units: Iterable[RosterUnit]) -> Iterator[RosterUnit]:
    """Units of one name get a number each: `Riflemen 1`, `Riflemen 2`."""
    units = list(units)
    counts, last = Counter(each.name.casefold() for each in units), Counter[str]()
    for unit in units:
        name, folded = unit.name or "Unit", unit.name.casefold()
        while counts[folded] > 1 and (name.casefold() in counts or name == "Unit"):
            last[folded] += 1
            name = f"{unit.name or 'Unit'} {last[folded]}"
        yield replace(unit, name=name)


def _within_limit(size: int, name: str) -> None:
    if size > ROSTER_BYTES:
        raise refuse("too-big", f"an army list may have {ROSTER_BYTES // 2**20} MB at most, unpacked", Place(name))


def _plain(content: bytes | str, name: str) -> Roster:
    text = (content if isinstance(content, str) else decode(content, name)).lstrip("\ufeff")
    text = _PASTED.sub("", text)
    start = text.lstrip()[:1]
    if start == "<":
        return read_battlescribe(text.lstrip(), name)
    if start == "{":
        return read_json(text, name)
    if any(UNIT_LINE.fullmatch(" ".join(line[:2000].split())) for line in text.splitlines()):
        return read_shared_text(text, name)
    return read_csv(text, name)


def _unzipped(data: bytes, name: str) -> Roster:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename]
            _within_limit(sum(each.file_size for each in members), name)
            if "xl/workbook.xml" in archive.namelist():
                return read_workbook(data, name)
            rosters = [each for each in members if each.filename.casefold().endswith(".ros")] or members
            if len(rosters) != 1:
                raise refuse("bad-roster", f"this archive holds {len(rosters)} files, not one roster", Place(name))
            inner = archive.read(rosters[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError):
        raise refuse(
            "bad-roster", "this archive is damaged, or needs a password", Place(name), "save it again"
        ) from None
    return read_battlescribe(inner, name)
