"""What an entry changes, for a reader of the report, where its line of the language does not show that."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rulewright.ontology.editions.text_edits import amend_text, phrase_pattern
from rulewright.ontology.importer.errata import figures
from rulewright.ontology.importer.errata.erratum import Entry
from rulewright.ontology.importer.inline_markup import plain, tables
from rulewright.ontology.importer.quoting import in_quotes

_AROUND = 3

Row = tuple[str, ...]


def details(entry: Entry) -> tuple[str, ...]:
    """Each row or cell of a table that it changes, and each lone figure with the words round it."""
    reading, found = entry.reading, list[str]()
    if reading.status != "applied" or not reading.target:
        return ()
    old = reading.target.text
    for each in reading.amendments:
        if each.target != reading.target.id or not (each.phrase or each.paragraph):
            continue
        new, _ = amend_text(old, each, "\n\n".join(block.text for block in entry.body))
        if rows := list(_changed_rows(_rows(old), _rows(new))):
            found += rows
        elif each.phrase and each.new and figures.is_figure(each.phrase):
            found += _in_context(old, each.phrase, each.new)
    return tuple(found)


def _rows(text: str) -> list[tuple[Row, Row]]:
    """Each row of each table, after that table's headings."""
    printed = ([tuple(map(plain, row)) for row in table] for table in tables(text))
    return [(rows[0], row) for rows in printed for row in rows if any(row)]


def _changed_rows(before: Sequence[tuple[Row, Row]], after: Sequence[tuple[Row, Row]]) -> Iterator[str]:
    matcher = SequenceMatcher(None, [row for _, row in before], [row for _, row in after], False)
    for tag, start, end, first, last in matcher.get_opcodes():
        old, new = before[start:end], after[first:last]
        if tag == "equal":
            continue
        if [(row[0], len(row)) for _, row in old] != [(row[0], len(row)) for _, row in new]:
            yield from (f"row removed: {' | '.join(row)}" for _, row in old)
            yield from (f"row added: {' | '.join(row)}" for _, row in new)
            continue
        for (heads, was), (_, now) in zip(old, new, strict=True):
            for at in (at for at, cell in enumerate(was) if cell != now[at]):
                column = "".join(f", column {head}" for head in heads[at : at + 1] if head)
                yield f"row {was[0]}{column}: {in_quotes(was[at])} becomes {in_quotes(now[at])}"


def _in_context(text: str, old: str, new: str) -> Iterator[str]:
    for line in map(plain, text.split("\n")):
        if found := phrase_pattern(old).search(line):
            before, after = line[: found.start()].split(" "), line[found.end() :].split(" ")
            lead = "… " * (len(before) > _AROUND + 1) + " ".join(before[-_AROUND - 1 :])
            rest = " ".join(after[: _AROUND + 1]) + " …" * (len(after) > _AROUND + 1)
            yield f"now: {lead}{plain(new)}{rest}"
