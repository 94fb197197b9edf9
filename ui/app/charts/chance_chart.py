"""Distributions as rows of bars: one outcome to a row, and one column to each distribution, on a common scale."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from markupsafe import Markup

from rulewright.queries.pages.odds import Chance, percent
from rulewright.ui.app.components.markup import tag

_RARE = Fraction(1, 1000)
_ALWAYS_SHOWN = 12


def chance_chart(columns: Mapping[str, Sequence[Chance]]) -> Markup:
    """`columns` go by their headings. In a long list, the rarest outcomes share the last row."""
    tables = [{each.outcome: Fraction(each.chance) for each in chances} for chances in columns.values()]
    outcomes = sorted({outcome: None for table in tables for outcome in table}, key=_rank)
    rows = {outcome: [table.get(outcome, Fraction()) for table in tables] for outcome in outcomes}
    rare = [outcome for outcome, chances in rows.items() if max(chances) < _RARE and outcome != "conflict"]
    if len(rows) > _ALWAYS_SHOWN and len(rare) > 1:
        rows["other"] = [sum(each, Fraction()) for each in zip(*map(rows.pop, rare), strict=True)]
    most = max(chance for chances in rows.values() for chance in chances)
    head = tag("tr", tag("td"), *(tag("th", heading, scope="col") for heading in columns))
    body = (
        tag("tr", tag("th", outcome, scope="row"), *(_bar(each, most) for each in chances))
        for outcome, chances in rows.items()
    )
    return tag("table.chances", tag("thead", head) if len(columns) > 1 else None, tag("tbody", *body))


def _bar(chance: Fraction, most: Fraction) -> Markup:
    bar = tag("span.bar", style=f"width: {float(chance / most) * 100:.1f}%")
    return tag("td", tag("span.track", bar, tag("span.figure", percent(chance))))


def _rank(outcome: str) -> tuple[bool, Fraction]:
    """Numbers in order, and then levels and verdicts as they came."""
    try:
        return False, Fraction(outcome.rstrip('+"cm'))
    except ValueError:
        return True, Fraction()
