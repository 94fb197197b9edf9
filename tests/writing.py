"""Small books for tests, written in place."""

import textwrap

import pytest

from rulewright.queries import InputError, ask, open_files

TERMS = """
Infantry is a kind of Unit
Cavalry is a kind of Unit
Lancer is a kind of Cavalry
Guard is a kind of Unit
nothing is both Infantry and Cavalry
Cavalry is also called horse
Shaken is a state
Disordered is a state
Routed is a kind of Shaken, Disordered
Woods is a kind of Terrain
Marsh is a kind of Terrain
nothing is both Woods and Marsh
Terrain Benefit is a kind of Modifier
Shock is a modifier worth +2 to melee
Cover is a Terrain Benefit worth +1 to melee, -1 to shooting
Height is a Terrain Benefit worth +2 to melee
Dread is a modifier to melee
relation: a Unit is in a Terrain (at most one)
relation: a Unit charges a Unit
relation: a Unit is next to a Unit (symmetric)
number: the strength of a Unit
number: the move of a Unit
action: a Unit may enter a Terrain
action: a Unit may withdraw
event: a Unit bursts through a Unit
event: a Unit rallies
event: the turn ends
"""


def clause(id, logic="", text="", title="Clause", level=2):
    fence = f"```rules\n{textwrap.dedent(logic).strip()}\n```\n" if logic else ""
    return f"{'#' * level} [{id}] {title}\n{text}\n{fence}"


def sheet(*entries, date=None):
    return (f"---\ndate: {date}\n---\n" if date else "") + "".join(entries)


def book(*logics, errata="all", **sheets):
    """The common terms as clause 1, then each logic as clause 2, 3… Keywords are sheets by name."""
    text = clause(1, TERMS) + "".join(clause(n, logic) for n, logic in enumerate(logics, 2))
    return open_files({"rules.md": text} | {f"errata/{name}.md": each for name, each in sheets.items()}, errata=errata)


def answer(opened, question, *given):
    return ask(opened, question, given)[0]


def says(opened, question, *given):
    """The value, or else the verdict."""
    found = answer(opened, question, *given)
    return found.value or found.verdict


def refusal(function, *arguments, **keywords):
    with pytest.raises(InputError) as caught:
        function(*arguments, **keywords)
    return caught.value
