"""Markdown within a paragraph: writing emphasis and tables, and reading the words back out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.ontology.importer.scripts import RAISED, with_fractions

_MARKUP = re.compile(
    r"\\([!-/:-@\[-`{-~])|(\*{1,3}(?=[^\s*])|(?<=[^\s*])\*{1,3}|(?<!\w)_{1,3}(?=[^\s_])|(?<=[^\s_])_{1,3}(?!\w))"
)
_SPECIAL = re.compile(r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])|&(?=#?\w{1,30};)|(?<=\])\(|~(?=~)")
_UNSEEN = re.compile(
    "\x1b\\[[\\d;]{0,20}m|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_FIGURE = re.compile(r"[-+−–×x]?\d*[dD]?\d[\d.,/½¼¾–+-]*(?: ?(?:[\"”″%]|[a-zA-Z]{1,6}\.?))?")
_DICE = re.compile(r"\d*[dD]\d+")
_CELL = re.compile(r"(?!$)((?:\\.?|[^|\\])*)(?:\||$)")
_LIGATURES = re.compile("[\ufb00-\ufb06]")


@dataclass(frozen=True)
class Run:
    """Literal text in one style."""

    text: str
    bold: bool = False
    italic: bool = False


def clean(text: str) -> str:
    """Text with ordinary spaces and letters, and nothing invisible but tabs, newlines, form feeds and soft hyphens."""
    text = _SPACES.sub(" ", _UNSEEN.sub("", re.sub("[\x0b\x85\u2028\u2029]|\r\n?", "\n", text)))
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", with_fractions(text).replace("\u2010", "-").replace("\u2011", "-"))


def escape(text: str) -> str:
    """Literal text as Markdown."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def from_runs(runs: Iterable[Run]) -> str:
    """Styled text as Markdown."""
    groups: list[tuple[str, list[str]]] = []
    for run in runs:
        mark = "*" * (2 * run.bold + run.italic) if any(map(str.isalnum, run.text)) else None
        if groups and (mark == groups[-1][0] or (mark is None and _style_fits(run, groups[-1][0]))):
            groups[-1][1].append(run.text)
        else:
            groups.append((mark or "", [run.text]))
    texts = [escape(clean("".join(parts))) for _, parts in groups]
    written = []
    for at, ((mark, _), text) in enumerate(zip(groups, texts, strict=True)):
        before, after = texts[at - 1][-1:] if at else "", texts[at + 1][:1] if at + 1 < len(texts) else ""
        # Markdown cannot open or close emphasis in every place within a word, and would show the stars.
        if mark and not (text[:1].strip() and before.isalnum()) and not (text[-1:].strip() and after.isalnum()):
            core = text.strip()
            text = text.replace(core, f"{mark}{core}{mark}", 1)
        written.append(text)
    return "".join(written).strip()


def _style_fits(run: Run, mark: str) -> bool:
    return not run.text.strip() or mark == "*" * (2 * run.bold + run.italic)


def plain(markdown: str) -> str:
    """The text without emphasis or escapes."""
    return _MARKUP.sub(lambda found: found[1] or "", markdown)


def after(markdown: str, count: int) -> str:
    """What follows the first `count` characters of the plain text, with any open emphasis opened again."""
    opened: list[str] = []
    at = 0
    for found in _MARKUP.finditer(markdown):
        if found.start() - at > count or (found.start() - at == count and not (found[2] and opened)):
            break
        count -= found.start() - at + bool(found[1])
        at = found.end()
        if found[2]:
            opened = opened[:-1] if opened and opened[-1] == found[2] else [*opened, found[2]]
    rest = markdown[at + count :].lstrip()
    return "".join(opened) + rest if rest.strip("*_") else ""


def fold(text: str) -> str:
    """Only the words, for comparing: letter case, punctuation, markup and footnote marks do not count."""
    return " ".join(re.findall(rf"[^\W_{RAISED}]+", text.casefold()))


def table(rows: Sequence[Sequence[str]], *, headed: bool = False) -> str:
    """A Markdown table, whose header is empty if the first row is like the others. The cells are Markdown.

    `headed`: the source marks the first row as a header. A ruled line under it, given as an empty row, does so too.
    """
    headed = headed or (len(rows) > 1 and not rows[1])
    full = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    full = [row for row in full if any(row)]
    if not full:
        return ""
    # Only the header must be full: padding every row would let one wide row blow a long table up.
    width = max(map(len, full))
    if not headed and _is_headless(full):
        full.insert(0, [])
    head = full[0] + [""] * (width - len(full[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * width, *full[1:]))


def cells(row: str) -> list[str]:
    """The cells of a Markdown table's row, as Markdown. A bar that is escaped is a part of its cell."""
    return [each.strip() for each in _CELL.findall(row.strip().removeprefix("|"))]


def tables(text: str) -> list[list[list[str]]]:
    """The cells of each Markdown table in a text, row by row. The header is first, without the line under it."""
    found = (list(map(cells, each[0].splitlines())) for each in re.finditer(r"(?m)(?:^\|.*\n?)+", text))
    return [[head, *(row for row in rows if "".join(row).strip("-:"))] for head, *rows in found]


def _is_headless(rows: Sequence[Sequence[str]]) -> bool:
    """Whether some column has figures or sentences from its top down, and none has a name above such cells."""

    def kind(cell: str) -> str:
        return "figure" if _FIGURE.fullmatch(cell) else "sentence" if " " in cell and cell.endswith(".") else ""

    first, *rest = rows
    if not rest or not all(first) or all(each.startswith("*") for each in first):
        return False
    below = [
        {kind(plain(row[at])) for row in rest if row[at:] and plain(row[at]).strip("-–— ")} for at in range(len(first))
    ]
    alike = [
        kinds == {kind(plain(top))} for top, kinds in zip(first, below, strict=True) if len(kinds) == 1 and any(kinds)
    ]
    # `D6` heads the rolls below it, and is not one of them.
    dice = [bool(_DICE.fullmatch(plain(row[0]))) for row in rows]
    if dice[0] and not any(dice[1:]):
        return False
    # Figures that rise from column to column are a scale, such as ranges or odds.
    scale = [[int(each) for each in re.findall(r"\d{1,9}", top)] for top in first[1:]]
    rising = len(scale) > 1 and all(scale) and all(a < b for a, b in pairwise(scale))
    return bool(alike) and all(alike) and not rising and not any(re.search(r"\d:\d", top) for top in first)
