"""Which entries an edition has, in what order they apply, and what the edition is called."""

import datetime

from rulewright.ontology.errors import Diagnostic, Place, did_you_mean, raise_all, refuse
from rulewright.ontology.model.book import Book, Clause, Sheet
from rulewright.ontology.model.rulebook import Edition

_WITHIN_A_DAY = {"renumbers": 0, "removes": 2}


def chosen_entries(book: Book, edition: Edition) -> list[tuple[Sheet, Clause]]:
    """By date, undated and house sheets last, and each entry after its target. On one day, removals come last."""
    wanted = _wanted(book, edition.errata)
    chosen = {
        entry.id.casefold(): (sheet, entry)
        for sheet in book.sheets
        for entry in sheet.entries
        if entry.id not in edition.without and (sheet.house or (entry.id in wanted and _in_time(sheet, edition)))
    }

    def rank(key: str) -> tuple[bool, datetime.date, int]:
        sheet, entry = chosen[key]
        whole = [each.kind for each in entry.amendments if each.is_whole]
        return (
            sheet.house,
            sheet.date or datetime.date.max,
            min((_WITHIN_A_DAY.get(kind, 1) for kind in whole), default=1),
        )

    ordered: dict[str, None] = {}
    for key in sorted(chosen, key=rank):
        waiting = [key]
        while waiting:
            entry = chosen[waiting[-1]][1]
            targets = [each.target.casefold() for each in entry.amendments if each.kind != "renames"]
            first = next((target for target in targets if target in chosen and target not in ordered), None)
            if first in waiting:
                circle = " and ".join(f"[{chosen[each][1].id}]" for each in waiting[waiting.index(first) :])
                raise refuse(
                    "entry-circle", f"entries that amend each other in a circle: {circle}", entry.place, "mend a target"
                )
            if first is None:
                ordered[waiting.pop()] = None
            else:
                waiting.append(first)
    return [chosen[key] for key in ordered]


def edition_name(book: Book, edition: Edition, chosen: list[tuple[Sheet, Clause]]) -> str:
    official = [entry.id for sheet, entry in chosen if not sheet.house]
    if not official:
        name = "first printing" if any(not sheet.house for sheet in book.sheets) else "as written"
    elif edition.errata.strip().casefold() == "all":
        name = f"errata up to {edition.as_of}" if edition.as_of else "all errata"
    else:
        name = f"errata {', '.join(official) if len(official) <= 4 else edition.errata}"
    name += "".join(f" + house rules ({sheet.title})" for sheet in book.sheets if sheet.house)
    return name + (f", without {', '.join(edition.without)}" if edition.without else "")


def _in_time(sheet: Sheet, edition: Edition) -> bool:
    return edition.as_of is None or (sheet.date is not None and sheet.date <= edition.as_of)


def _wanted(book: Book, errata: str) -> set[str]:
    names = {sheet.id: sheet.entries for sheet in book.sheets} | {entry.id: (entry,) for entry in book.entries}
    folded = {name.casefold(): entries for name, entries in names.items()} | {"all": book.entries, "none": ()}
    ids = [errata.strip()] if errata.strip().casefold() in folded else [id.strip() for id in errata.split(",")]
    known = ", ".join(["all", "none", *list(names)[:12]])
    raise_all(
        Diagnostic(
            "unknown-entry",
            f'the book has no entry or sheet "{id}"',
            Place("--errata"),
            did_you_mean(id, names, f"choose from: {known}"),
        )
        for id in ids
        if id.casefold() not in folded
    )
    return {entry.id for id in ids for entry in names.get(id, folded[id.casefold()])}
