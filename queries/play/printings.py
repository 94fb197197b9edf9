"""The editions that a player is likely to have, and how two of them differ on one table."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.ontology.errors import InputError
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite, cite_rule
from rulewright.queries.rulings.full_ruling import Ruling, ruling
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.rulings.results import Verdict


@dataclass(frozen=True)
class Printing:
    """`errata` is as for `in_edition`; `entries` are the ids that it stands for."""

    name: str
    errata: str
    entries: frozenset[str]


@dataclass(frozen=True)
class Said:
    """What one edition says on a point. `detail` is a value, or what else sets it apart."""

    verdict: Verdict
    detail: str | None
    citations: tuple[Citation, ...]
    assumed: bool = False


@dataclass(frozen=True)
class Difference:
    point: str
    one: Said
    other: Said


def printings(book: OpenBook) -> list[Printing]:
    """The first printing, then the book as it stood after each sheet. The last has all the errata."""
    sheets = [sheet for sheet in book.book.sheets if sheet.entries and not sheet.house]
    sheets.sort(key=lambda sheet: sheet.date or datetime.date.max)
    found = [Printing("First printing", "none", frozenset())]
    for count, sheet in enumerate(sheets, 1):
        entries = found[-1].entries | {entry.id for entry in sheet.entries}
        if count == len(sheets):
            found.append(Printing("All errata", "all", entries))
        else:
            name = f"Up to {sheet.title}" + (f" ({sheet.date})" if sheet.date else "")
            found.append(Printing(name, ",".join(each.id for each in sheets[:count]), entries))
    return found


def entry_choices(book: OpenBook) -> list[Citation]:
    """Every entry that an edition may have or lack. House rules are always in force, so they are not among them."""
    return [cite(book.rulebook, entry.id) for sheet in book.book.sheets if not sheet.house for entry in sheet.entries]


def printing_to_compare(book: OpenBook) -> str | None:
    """The first printing; or, for one who has that, all the errata. None if the book has no errata."""
    every = printings(book)[-1].entries
    return None if not every else "all" if every.isdisjoint(book.rulebook.entries) else "none"


def differences(one: OpenBook, other: OpenBook, given: Sequence[str]) -> list[Difference]:
    """Each point of either edition's ruling on which the two differ."""
    rulings = [ruling(book, given) for book in (one, other)]
    ones, others = (_points(each) for each in rulings)
    found = []
    for point in (point for point in ones | others if ones.get(point) != others.get(point)):
        here, there = (_said(book, each, point, given) for book, each in zip((one, other), rulings, strict=True))
        if (here.verdict, here.detail) != (there.verdict, there.detail):
            found.append(Difference(point, here, there))
    return found


def _points(ruled: Ruling) -> dict[str, object]:
    return {
        **{each.denial_of or each.statement: each.statement for each in ruled.conclusions},
        **{each.question: "conflict" for each in ruled.conflicts},
        **{each.question: (each.status, each.worth) for each in ruled.modifiers},
    }


def _said(book: OpenBook, ruled: Ruling, point: str, given: Sequence[str]) -> Said:
    try:
        [outcome] = outcomes(book, [point], given)
    except InputError:
        return Said("silent", "no such term", ())
    mine = [each for each in ruled.modifiers if point == each.question or point.startswith(f"{each.question} against ")]
    worth = next((each.worth for each in mine if each.status == "applies"), None)
    detail = "does not count" if any(each.status == "suppressed" for each in mine) else worth or outcome.value
    explanations = [each.explanation for each in mine]
    explanations += [each.explanation for each in ruled.conclusions if point in (each.statement, each.denial_of)]
    citations = tuple(dict.fromkeys(cite_rule(book.rulebook, rule) for rule in outcome.by))
    assumed = any(each.assumed for each in (*citations, *(one for each in explanations for one in each.relied_on)))
    return Said(outcome.verdict, detail, citations, assumed)
