"""Two editions side by side on one table: "which printing do you have?"."""

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from rulewright.queries import OpenBook
from rulewright.queries.pages.books import entries_in_force, printings
from rulewright.queries.pages.play import Said, differences, full_answer, printing_to_compare
from rulewright.ui.app.components import answer_card
from rulewright.ui.app.components.cards import badge, mistakes_shown
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker

PARAMETER = "compare"


def offer(book: OpenBook) -> DeltaGenerator | None:
    """Draws the button or, if it has been tapped, returns the place for `show`."""
    usual = printing_to_compare(book)
    if usual and st.query_params.get(PARAMETER):
        return st.container()
    if usual:
        st.button("Which printing do you have? Compare", "compare", on_click=_compare, args=(usual,), width="stretch")
    return None


def show(book: OpenBook) -> None:
    other = st.query_params[PARAMETER]
    with st.container(border=True, key="comparison", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            draw(tag("h2", "Which printing do you have?"))
            st.button("Close", "close-comparison", on_click=_compare, args=(None,), type="tertiary")
        with mistakes_shown():
            _side_by_side(book, other)
        in_force = entries_in_force(book)
        more = [each for each in printings(book) if each.errata != other and each.entries != in_force]
        if more:
            draw(tag("p.quiet.group", "Compare with another"))
            controls.chips("printings", [(each.name, each.errata) for each in more], _compare, 4)


def _compare(errata: str | None) -> None:
    if errata:
        st.query_params[PARAMETER] = errata
    else:
        st.query_params.pop(PARAMETER, None)


def _take(errata: str) -> None:
    _compare(None)
    session.update(errata=errata)
    controls.back_to_top()


def _side_by_side(book: OpenBook, errata: str) -> None:
    link, other = session.link(), session.book(errata)
    names = [each.edition.partition(" + ")[0] for each in (book, other)]
    rows = [tag("div.pair", *(tag("h3", name[0].upper() + name[1:]) for name in names))]
    if link.ask:
        answers = [in_worker(full_answer)(each, link.ask, link.given) for each in (book, other)]
        sides = (tag("div", answer_card.banner(each), *answer_card.clauses(each.explanation)) for each in answers)
        rows.append(tag("div.pair", *sides))
    found = in_worker(differences)(book, other, link.given)
    for each in found[:30]:
        rows += [tag("p.point", each.point), tag("div.pair", _cell(each.one), _cell(each.other))]
    rest = f"And {len(found) - 30} more." if found[30:] else f"The two rulings agree{' on all else' * bool(found)}."
    draw(*rows, tag("p.quiet", rest))
    st.button(plain(f"Play by {names[1]}"), "take-printing", on_click=_take, args=(errata,), width="stretch")


def _cell(said: Said) -> Markup:
    untold = said.verdict == "no" and not said.citations
    return tag(
        "p.marks",
        badge("silent", "No rule says so") if untold else badge(said.verdict),
        tag("b", said.detail) if said.detail else None,
        badge("assumed") if said.assumed else None,
        tag("span.quiet", ", ".join(f"[{each.id}]" for each in said.citations)),
    )
