"""Logic that was typed into a clause's prose, where it is only text."""

import re
from collections.abc import Iterator

from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.checks.findings import Finding

_FENCE = re.compile(r"[>\s]*(```|~~~)")
# In small letters, as logic is typed: a book's own "Rule four:" and "Action: a unit may…" are prose.
_LOGIC = re.compile(
    r"\s*(?:rule [^\W\d][\w-]*(?: overrides [^:]+)?:|(?:relation|action|event|number): (?:an?|the) |scale: \w+ is )"
)


def typed_logic(prose: str) -> int | None:
    """The first line, from 0, that is written as logic and stands in no fence."""
    fenced = False
    for number, line in enumerate(prose.split("\n")):
        fenced ^= bool(_FENCE.match(line))
        if not fenced and _LOGIC.match(line):
            return number
    return None


def unfenced_findings(rulebook: Rulebook) -> Iterator[Finding]:
    for clause in rulebook.clauses.values():
        if (number := typed_logic(clause.text)) is not None:
            yield Finding(
                "unfenced-logic",
                "warning",
                f"the text of [{rulebook.numbers.get(clause.id, clause.id)}] has a line that looks like logic",
                clauses=(clause.id,),
                subjects=(clause.id,),
                details=(clause.text.split("\n")[number].strip(),),
                remedy="move it into a rules fence, since no ruling uses it where it stands",
            )
