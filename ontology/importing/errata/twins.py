"""Recognise a sheet that the book has already, though retold in other words when its logic was written."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.importing.errata.entries import Entry
from rulewright.ontology.importing.errata.erratum import Reading
from rulewright.ontology.importing.errata.targets import Target
from rulewright.ontology.importing.inline import fold
from rulewright.ontology.model.book import Clause, Sheet
from rulewright.ontology.rulebook import Rulebook

_ALIKE = 0.3


def without_twins(entries: Sequence[Entry], rulebook: Rulebook, date: datetime.date | None) -> list[Entry]:
    """Mark as already applied the errata that one of the book's sheets retells.

    Like wording alone proves nothing, since a later erratum often differs from an earlier by one figure. So the sheet
    must have the same date; or else every erratum must lack a target, and have an entry of its kind on its page.
    """
    for sheet in rulebook.book.sheets:
        dated = date is not None and sheet.date == date
        twins = [_twin(entry, sheet, rulebook, dated) for entry in entries]
        found = sum(map(bool, twins))
        if found > 1 and (found * 2 > len(twins) if dated else all(twins)):
            return [
                _retold(entry, twin, rulebook) if twin else entry for entry, twin in zip(entries, twins, strict=True)
            ]
    return list(entries)


def _twin(entry: Entry, sheet: Sheet, rulebook: Rulebook, dated: bool) -> Clause | None:
    pool: Sequence[Clause] = sheet.entries
    if not dated:
        pages = set(re.findall(r"(?i)\b(?:page|pg|p)\W{0,2}(\d+)", entry.named or ""))
        pool = [
            each
            for each in pool
            if entry.reading.status == "open"
            and pages & set(re.findall(r"\d+", each.page or ""))
            and entry.reading.kind in (own.kind for own in each.amendments)
        ]
    wanted = _stems(" ".join([entry.title, *(block.words for block in entry.body)]))
    scores = []
    for at, each in enumerate(pool):
        told = _stems(f"{each.title} {each.text}")
        same_target = entry.reading.target and entry.reading.target.number == _target(each, rulebook)
        scores.append((len(wanted & told) / max(1, min(len(wanted), len(told))) + _ALIKE / 2 * bool(same_target), at))
    score, at = max(scores, default=(0, 0))
    return pool[at] if score >= _ALIKE else None


def _retold(entry: Entry, twin: Clause, rulebook: Rulebook) -> Entry:
    number = _target(twin, rulebook)
    why = f"the book's entry [{twin.id}] tells this erratum in other words"
    target = Target(number, number) if number else None
    return replace(
        entry,
        reading=Reading(entry.reading.kind, "already-applied", (), target, why, entry.reading.suggestion),
        is_new_clause=False,
    )


def _target(entry: Clause, rulebook: Rulebook) -> str | None:
    own = (each for each in rulebook.changes if each.entry == entry.id and each.amendment.kind != "renames")
    return next((each.amendment.target for each in own if each.outcome != "no-target"), None)


def _stems(text: str) -> set[str]:
    return {word[:5] for word in fold(text).split() if len(word) > 3}
