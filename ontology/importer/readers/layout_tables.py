"""Tables in Word and HTML, which are used both for figures and to lay text out."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.errors import Place
from rulewright.ontology.importer import inline_markup
from rulewright.ontology.importer.blocks import Block
from rulewright.ontology.importer.structure import clause_numbers


def table_blocks(rows: Sequence[Sequence[Sequence[Block]]], place: Place) -> list[Block]:
    """A table, from the blocks in each cell. If it only lays the page out, the blocks themselves."""
    filled = [cells for row in rows if (cells := [cell for cell in row if cell])]
    blocks = [block for row in filled for cell in row for block in cell]
    numbered = [row for row in filled if len(row) > 1 and _is_case(row)]
    if numbered and len(numbered) * 2 >= len(filled):
        return [block for row in filled for block in _as_case(row)]
    laid_out = any(block.kind != "paragraph" for block in blocks) or any(
        len(cell) > 5 for row in filled for cell in row
    )
    if laid_out or len(filled) < 2 or all(len(row) < 2 for row in filled):
        return blocks
    texts = [[" ".join(block.text for block in cell) for cell in row] for row in rows]
    return [Block(inline_markup.table(texts), place, "table", blocks[0].page)]


def _is_case(row: Sequence[Sequence[Block]]) -> bool:
    """Whether the row is a case number beside its text."""
    words = row[0][0].words
    number = clause_numbers.opening(words)
    return bool(number and number.dotted and number.end == len(words) and len(row[-1][0].words.split()) > 2)


def _as_case(row: Sequence[Sequence[Block]]) -> list[Block]:
    blocks = [block for cell in row for block in cell]
    if (
        len(blocks) > 1
        and len(row[0]) == 1
        and clause_numbers.opening(blocks[0].words)
        and blocks[1].kind == "paragraph"
    ):
        return [replace(blocks[1], text=f"{blocks[0].text} {blocks[1].text}"), *blocks[2:]]
    return blocks
