"""An erratum that adds, strikes or gives again one row of a clause's table, or corrects one cell."""

import re
from collections.abc import Sequence

from rulewright.ontology.editions.text_edits import paragraphs
from rulewright.ontology.importer.blocks import Block
from rulewright.ontology.importer.errata.erratum import Reading
from rulewright.ontology.importer.errata.instructions import without_remarks
from rulewright.ontology.importer.errata.targets import Target, stems
from rulewright.ontology.importer.inline_markup import cells, escape, fold, plain
from rulewright.ontology.model.book import Amendment

_ROW = r"(?:row|line|entry|item|profile|result)"
_NAMED = (
    rf"the (?:(?P<name>[^:.]{{1,40}}?) {_ROW}|{_ROW} for (?:the )?(?P<own>[^:.]{{1,40}}?))(?: (?:of|in|from) the \w+)?"
)
_STRIKING = re.compile(rf"(?i)(?:delete|remove|strike|cut|drop|ignore) {_NAMED}\.?")
_GIVING = re.compile(
    rf"(?i)(?:(?:change|replace|amend) )?{_NAMED} (?:to read|to|with|should read|should be|now reads)"
    r"(?: the following)?:? (?P<cells>.+)"
)
_ADDING = re.compile(
    r"(?i)(?:(?:add|insert) (?:an? |this |the following )?(?:new )?|new )(?:row|line)(?: to the \w+)?: (?P<cells>.+)"
)
_VALUE = r"[\"“‘']?(?P<%s>[-+−]?\w{1,12}(?:[-/]\w{1,3})?)[\"”’']?"
_CELL = re.compile(
    rf"(?P<said>.{{5,200}}) (?:is|should (?:be|read)|reads|costs)(?: now)?(?: an?)? {_VALUE % 'new'}(?: [A-Z]Ps?)?"
    rf"(?:,(?: and)? not| \((?:not|was)|,? instead of|,? rather than)(?: an?)? {_VALUE % 'old'}\)?\.?"
)
_CELL_FROM = re.compile(
    rf"(?P<said>.{{5,200}}?)(?: (?:is changed|changes|goes))? from {_VALUE % 'old'} to {_VALUE % 'new'}\.?"
)
_BETWEEN = r" ?[|;] ?|, | / | [-–—] |: "
_OF_TABLES = stems("result roll die dice column row line cell entry value table chart cost enter unit hex under odds")


def row_change(body: Sequence[Block], target: Target, label: str) -> Reading | None:
    """The clause's one table as the erratum leaves it. `label` is what its head names within the clause."""
    words = " ".join(each.words for each in without_remarks(body))
    if row := re.sub(rf"(?i)^(?:{_ROW}|roll(?: of)?) | {_ROW}$", "", label):
        words = re.sub(
            r"^(?:Change to(?: read)?|Replace with|Should read)(?=:)", lambda _: f"Change the {row} row to", words
        )
        words = re.sub(rf"(?<=^\w{{6}} )this {_ROW}(?=\.?$)", lambda _: f"the {row} row", words)
    tables = [(at, each) for at, each in enumerate(paragraphs(target.text), 1) if each.startswith("|")]
    found = next(
        filter(None, (each.fullmatch(words) for each in (_CELL, _CELL_FROM, _STRIKING, _GIVING, _ADDING))), None
    )
    if len(tables) != 1 or not found:
        return None
    nth, lines = tables[0][0], tables[0][1].split("\n")
    new = _with_cell(lines, found, target.title) if "said" in found.groupdict() else _changed(lines, found)
    if new == lines[:-1]:
        # A paragraph that starts with its new text counts as changed already.
        return Reading("removes", "applied", (Amendment("removes", target.id, phrase=lines[-1]),), target)
    table = (Block("\n".join(new), body[0].place, "table"),)
    change = Amendment("replaces", target.id, paragraph=nth)
    return Reading("replaces", "applied", (change,), target, text=table) if new else None


def _changed(lines: list[str], found: re.Match[str]) -> list[str]:
    heads = cells(lines[0])
    if found.re is _ADDING:
        row = _row(found["cells"], heads, "", cells(lines[-1]))
        return [*lines, row] if row else []
    name = fold(found["name"] or found["own"]).removesuffix("s")
    # In a table of die rolls, a result's name starts its second cell.
    names = [[fold(re.split(r"[.:] ", cell)[0]).removesuffix("s") for cell in cells(line)[:2]] for line in lines]
    named = [
        at for at, own in enumerate(names) if at > 1 and (own[0] == name or (own[1:] == [name] and name[0].isalpha()))
    ]
    if len(named) != 1:
        return []
    at = named[0]
    new = [] if found.re is _STRIKING else [_row(found["cells"], heads, cells(lines[at])[0], cells(lines[at]))]
    return [*lines[:at], *new, *lines[at + 1 :]] if all(new) else []


def _with_cell(lines: list[str], found: re.Match[str], title: str) -> list[str]:
    """The table with a new value in the one cell that has the old, if the sheet names only its row and column."""
    rows = list(map(cells, lines))
    said = _as_typed(found["said"])
    figures = set(re.findall(r"(?<![\w.])[-+<>]?\d+(?:[-:/]\d+)?[-+]?", said))

    def is_named(head: str) -> bool:
        return bool(stems(head) and stems(head) <= stems(said)) or _as_typed(plain(head)) in figures

    fitting = [
        (at, column)
        for at, row in enumerate(rows[2:], 2)
        for column, (head, cell) in enumerate(zip(rows[0], row, strict=False))
        if column and _as_typed(plain(cell)) == _as_typed(found["old"]) and is_named(row[0]) and is_named(head)
    ]
    if len(fitting) != 1 or re.search(r"(?i)\b(?:not|no|if)\b", said):
        return []
    at, column = fitting[0]
    if stems(said) - _OF_TABLES - stems(f"{title} {rows[0][0]} {rows[0][column]} {rows[at][0]}"):
        return []
    rows[at][column] = found["new"]
    return [*lines[:at], f"| {' | '.join(rows[at])} |", *lines[at + 1 :]]


def _as_typed(words: str) -> str:
    """One spelling for each sign: `≥8` and `8 or more` are `8+`, and `≤1` and `1 or less` are `1-`."""
    words = re.sub(r"≥ ?(\d+)|(\d+) or (?:more|higher)", r"\1\2+", re.sub("[–−]", "-", words))
    return re.sub(r"≤ ?(\d+)|(\d+) or (?:less|lower)", r"\1\2-", words)


def _row(words: str, heads: list[str], name: str, like: list[str]) -> str:
    """The row, if these words fill each column once. A cell may repeat its heading, and the `name` be left out.

    A full stop that is not within quotation marks may be the sheet's own, so it stays only if the row `like` has one.
    """
    stops = plain(like[-1]).endswith(".") or bool(re.search(r"\.[\"”’']\.?$", words))
    words = words.strip("\"“”‘’'|. ")
    # The name may have a mark in it that would part two cells.
    rest = re.sub(rf"(?i)^{re.escape(plain(name))}(?:{_BETWEEN}| (?=[-+−]?\d))", "", words) if name else words
    own = (
        [rest + "." * (" " in rest and (stops or ". " in rest))]
        if len(heads) == 2 and name
        else re.split(_BETWEEN, rest)
    )
    if len(own) < len(heads) - 1:
        own = re.split(r" (?=[-+−]?\d)", rest)
    kept = [name] * (bool(name) and (rest != words or len(own) < len(heads)))
    if len(kept + own) != len(heads):
        return ""
    own = [re.sub(rf"(?i)^{re.escape(head)} ", "", cell) for head, cell in zip(heads[len(kept) :], own, strict=True)]
    misplaced = any(fold(cell).startswith(f"{fold(head)} ") for cell in own[not kept :] for head in heads)
    written = [*kept, *(escape(each).replace("|", r"\|") for each in own)]
    return "" if misplaced else f"| {' | '.join(written)} |"
