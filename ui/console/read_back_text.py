"""A read-back as lines of text, to stand under its clause."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.queries.authoring.read_back import ReadBack


def read_back_lines(found: "ReadBack") -> Iterator[str]:
    """Nothing for a clause with no logic in force: what is left out of one is among its notes already."""
    if found.declares or found.rules:
        yield from ("", "  Read-back:", *(f"    {each}" for each in found.declares))
    for rule in found.rules:
        yield from (f"    {rule.rule}: {rule.says}", *(f"      - {each}" for each in rule.defaults))
        for heading, table in (("It fires", rule.fires), ("It just fails", rule.just_fails)):
            if table:
                yield f"      {heading}{f', {table.change}' * bool(table.change)}:"
                yield from (f"        {line}" for line in table.situation)
                yield from [f"        {table.question} {table.outcome}"] * bool(table.question)
        yield from [f"      {rule.no_table}"] * bool(rule.no_table)
