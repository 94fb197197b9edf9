"""What shows only when the errata of one sheet are taken together."""

from collections.abc import Container, Sequence
from dataclasses import replace

from rulewright.ontology.importer.errata.erratum import Reading
from rulewright.ontology.importer.errata.targets import Targets


def reconsidered(readings: Sequence[Reading], targets: Targets, ids: Container[str]) -> list[Reading]:
    """`ids` are those of the book and of the sheet."""
    moves = [each for reading in readings for each in reading.amendments if each.kind == "renumbers"]
    olds, news = {each.target for each in moves}, {each.new or "" for each in moves}
    # A book that has some of a sheet's changes in it, and lacks what the sheet removes, has had that too.
    reprinted = any(each.status == "already-applied" for each in readings)
    found = []
    for reading in readings:
        named = {each.target for each in reading.amendments if each.kind != "renames"}
        if reading.absent and reprinted:
            why = "the book lacks what it removes, and has had others of the sheet"
            reading = Reading("removes", "already-applied", why=why)
        elif reading.status == "open":
            reading = (
                held(reading, reading.why) if named & (news | olds) or any(each in ids for each in named) else reading
            )
        elif reading.kind == "renumbers" and reading.status == "applied":
            for each in reading.amendments:
                if each.new not in olds and targets.numbered(each.target) and targets.numbered(each.new or ""):
                    reading = held(reading, f"the book has both [{each.target}] and [{each.new}]")
        elif both := named & olds & news:
            reading = held(reading, f"the sheet gives the number {min(both)} to another clause, and may mean either")
        found.append(reading)
    return found


def held(reading: Reading, why: str) -> Reading:
    """The reading left open, with targets that lead nowhere."""
    amendments = tuple(
        replace(
            each,
            target=f"{each.target.rstrip('?')}?",
            new=f"{(each.new or '').rstrip('?')}?" if each.kind == "renumbers" else each.new,
        )
        for each in reading.amendments
    )
    return replace(reading, status="open", amendments=amendments, target=None, why=why)
