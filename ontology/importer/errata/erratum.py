"""An erratum as the sheet has it, and what it comes to against a book."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rulewright.ontology.importer.blocks import Block
from rulewright.ontology.importer.errata.instructions import Instruction
from rulewright.ontology.importer.errata.locators import Locator
from rulewright.ontology.importer.errata.targets import Target
from rulewright.ontology.importer.structure import line_features
from rulewright.ontology.model.book import Amendment, AmendmentKind

Status: TypeAlias = Literal["applied", "already-applied", "open"]


@dataclass(frozen=True)
class Reading:
    """`text` is set where the entry's text must be the new wording alone. `absent`: what it removes is not there."""

    kind: AmendmentKind
    status: Status
    amendments: tuple[Amendment, ...] = ()
    target: Target | None = None
    why: str = ""
    suggestion: str | None = None
    text: tuple[Block, ...] | None = None
    absent: bool = False


@dataclass(frozen=True)
class Erratum:
    """`title` is the heading of the new text, if the sheet gives it one."""

    kind: AmendmentKind
    locator: Locator
    instruction: Instruction
    body: tuple[Block, ...]
    title: str = ""

    @property
    def words(self) -> str:
        return _words(self.body)

    @property
    def rest(self) -> str:
        """Its words, unless they are an instruction."""
        return "" if self.instruction.says else self.words

    @property
    def old(self) -> str:
        return _words(self.instruction.old)

    @property
    def new(self) -> str:
        return _words(self.instruction.new)


def _words(blocks: Sequence[Block]) -> str:
    return " ".join(
        line_features.BULLET.sub("", block.words, 1) if line_features.BULLET.match(block.words) else block.words
        for block in blocks
    )
