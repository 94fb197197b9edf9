"""House rulings: single lines of the language, and the sheet that they make."""

import json
from collections.abc import Sequence

from rulewright.queries.opening import OpenBook

SHEET_NAME = "house-rulings.md"


def house_sheet(book: OpenBook, lines: Sequence[str]) -> str:
    """A sheet that `--with` reads, with an entry for each line."""
    entries = [f"## [H{n}] House ruling\n```rules\n{line}\n```\n" for n, line in enumerate(lines, 1)]
    return "\n".join([f"---\ntitle: {json.dumps('House rulings')}\n---", *entries])


def with_house_lines(book: OpenBook, lines: Sequence[str]) -> OpenBook:
    return book.with_house_rules(house_sheet(book, lines), SHEET_NAME) if lines else book
