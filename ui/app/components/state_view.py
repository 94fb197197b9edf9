"""Map's state diagram, and an arrow of it played on the table."""

from collections.abc import Callable

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.queries.pages.play import scene
from rulewright.queries.pages.rule_map import Arrow, is_state, states
from rulewright.queries.pages.wording import clause_numbered
from rulewright.ui.app.charts.situation_picture import picture
from rulewright.ui.app.charts.state_chart import drawn_arrows, state_chart
from rulewright.ui.app.components.cards import clause_card
from rulewright.ui.app.components.clickable import clickable
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.play.controls import back_to_top
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane


def show_states(book: OpenBook, centre_on: Callable[[str], None]) -> None:
    with st.spinner("Playing each way into and out of a state…"):
        diagram = in_worker(states, Lane.LONG, seconds=90)(book)
    arrows = {str(n): each for n, each in drawn_arrows(diagram).items()}
    if arrow := arrows.get(st.query_params.get("arrow", "")):
        _play(book, arrow)
        return

    def picked(value: str) -> None:
        sort, _, name = value.partition(":")
        if sort == "arrow":
            st.query_params["arrow"] = name
            back_to_top()
        elif sort == "show":
            st.query_params["state"] = name
        elif is_state(book, name):
            centre_on(value)

    if arrows:
        clickable(state_chart(diagram, st.query_params.get("state")), "map-states", picked)
    else:
        draw(tag("p", "No rule of this edition moves a unit into a state or out of one."))
    idle = [each for each in diagram.states if all(arrow.state != each for arrow in diagram.arrows)]
    notes = [
        arrows and "Tap an arrow to play it. A solid one is an event; a dashed one lasts while its conditions hold.",
        idle and f"No way into or out of these was found: {', '.join(idle)}.",
        diagram.unsettled and f"Arrows may be missing: the search gave up on [{'], ['.join(diagram.unsettled)}].",
    ]
    draw(*(tag("p.quiet", each) for each in notes if each))


def _play(book: OpenBook, arrow: Arrow) -> None:
    st.button("‹ Back to the diagram", on_click=_leave_arrow)
    before, after = (in_worker(scene)(book, each) for each in (arrow.before, arrow.after))
    added = [each.removeprefix("then ") for each in arrow.after if each not in arrow.before]
    gone = [each for each in arrow.before if each not in arrow.after]
    changed = [each.name for each in after.pieces if each not in before.pieces]
    result = f"{'Now' if arrow.change == 'begins' else 'It is no longer so that'} {arrow.question}."
    draw(
        tag("h2", f"{arrow.state} {arrow.change}: {arrow.label}"),
        tag(
            "div.before-after",
            tag("div", tag("p.change.known", tag("b", "Before")), picture(before)),
            tag("div", tag("p.change", tag("b", "; ".join(added or gone)), f". {result}"), picture(after, changed)),
        ),
        *(clause_card(clause_numbered(book, each)) for each in arrow.clauses),
        tag("p.kicker", "Exceptions") if arrow.exceptions else None,
        *(clause_card(clause_numbered(book, each)) for each in arrow.exceptions),
    )
    if st.button("Take this to Ruling →", type="tertiary"):
        session.open_in_ruling(arrow.after, arrow.question)


def _leave_arrow() -> None:
    st.query_params.pop("arrow", None)
