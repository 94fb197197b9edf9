"""What the person who started the server chose. It is the same for every visitor."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.queries import Roster


@dataclass(frozen=True)
class Hosting:
    """`book` is the command's BOOK, and the three after it are its edition. `shared` means that others can connect.

    `armies` are on the table of a visitor who comes with none.
    """

    book: str | None = None
    errata: str = "all"
    house: tuple[Path, ...] = ()
    without: tuple[str, ...] = ()
    shared: bool = False
    armies: tuple["Roster", ...] = ()


current = Hosting()
