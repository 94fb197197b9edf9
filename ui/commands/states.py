"""`rulewright states`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from rulewright.queries.rule_graph.state_arrows import SECONDS, StateDiagram, states
from rulewright.queries.rulings.drafted_logic import drafted_in_force, drafts_notice
from rulewright.ui.console import options
from rulewright.ui.console.terminal import fields_of, say_json, say_lines


def command(
    book: options.Book,
    proof: Annotated[bool, typer.Option("--proof", help="Print the situation that shows each arrow.")] = False,
    seconds: Annotated[float, typer.Option("--seconds", min=1, help="The time allowed for the search.")] = SECONDS,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """List the ways into and out of each state, with their conditions and clauses.

    Example: rulewright states wrg6
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    diagram = states(opened, seconds)
    if as_json:
        about = {"book": opened.title, "edition": opened.edition, "left_out": opened.left_out}
        say_json(about | {"drafted": drafted_in_force(opened)} | fields_of(diagram))
    else:
        notice = drafts_notice(opened)
        say_lines([f"{opened.title}, {opened.edition}", *_lines(diagram, proof), *["", notice] * bool(notice)])


def _lines(diagram: StateDiagram, proof: bool) -> Iterator[str]:
    touched = dict.fromkeys(each.state for each in diagram.arrows)
    for state in touched:
        yield from ("", state + "".join(f" (counts as {above})" for each, above in diagram.kinds_of if each == state))
        for arrow in (each for each in diagram.arrows if each.state == state):
            cited = " ".join(f"[{each}]" for each in arrow.clauses) + " (assumed)" * arrow.assumed
            but = "".join(f"; but see [{each}]" for each in arrow.exceptions)
            yield f"  {arrow.change}: {arrow.label}  {cited}{but}"
            if proof:
                yield from (f"    before: {'; '.join(arrow.before)}", f"    after: {'; '.join(arrow.after)}")
    if idle := [each for each in diagram.states if each not in touched]:
        yield from ("", f"No way into or out of these was found: {', '.join(idle)}.")
    elif not touched:
        yield "This edition declares no states."
    if diagram.unsettled:
        yield f"Arrows may be missing: the search gave up on {', '.join(f'[{each}]' for each in diagram.unsettled)}."
