"""The state diagram: each state between the arrows into it and out of it.

A narrow screen shows the arrows of the chosen state alone, under a row of the others.
"""

from markupsafe import Markup

from rulewright.queries.pages.rule_map import Arrow, StateDiagram
from rulewright.ui.app.components.markup import tag


def drawn_arrows(diagram: StateDiagram) -> dict[int, Arrow]:
    """By their number. One that only follows from another state's is left to the dashed arrow from that state."""
    return {n: each for n, each in enumerate(diagram.arrows, 1) if not each.through}


def state_chart(diagram: StateDiagram, chosen: str | None) -> Markup:
    rows: dict[str, dict[int, Arrow]] = {}
    for number, arrow in drawn_arrows(diagram).items():
        rows.setdefault(arrow.state, {})[number] = arrow
    chosen = chosen if chosen in rows else next(iter(rows), None)

    def row(state: str) -> Markup:
        above = [tag("small", f"counts as {other}") for each, other in diagram.kinds_of if each == state]
        ins, outs = (
            tag(f"div.{change}", *(_arrow(n, each) for n, each in rows[state].items() if each.change == change))
            for change in ("begins", "ends")
        )
        node = tag("button.node", tag("b", state), *above, type="button", data_pick=f"kind:{state}")
        return tag("div.state" + ".chosen" * (state == chosen), ins, node, outs)

    chips = (
        tag("button.node", each, type="button", data_pick=f"show:{each}", aria_pressed=str(each == chosen).lower())
        for each in rows
    )
    return tag("div.states", tag("div.chips", *chips), tag("div.rows", *map(row, rows)))


def _arrow(number: int, arrow: Arrow) -> Markup:
    event, comma, rest = arrow.label.partition(", ") if arrow.event else ("", "", arrow.label)
    notes = ["assumed"] * arrow.assumed + ["has exceptions"] * bool(arrow.exceptions)
    return tag(
        "button.arrow" + ".standing" * (not arrow.event),
        tag("b", event) if event else None,
        comma + rest,
        tag("small", f" ({'; '.join(notes)})") if notes else None,
        type="button",
        data_pick=f"arrow:{number}",
        aria_label=f"{arrow.state} {arrow.change}: {arrow.label}",
    )
