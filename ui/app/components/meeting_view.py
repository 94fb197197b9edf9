"""Map's view of two terms together."""

import streamlit as st

from rulewright.queries import OpenBook
from rulewright.queries.pages.rule_map import meetings, topics
from rulewright.queries.pages.wording import clause_of_rule
from rulewright.ui.app.charts.situation_picture import show_situation
from rulewright.ui.app.components.answer_card import banner, clauses
from rulewright.ui.app.components.cards import cited
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

_SORTS = ("kind", "state", "modifier", "action", "relation", "event")
_AT_ONCE = 6


def show_meetings(book: OpenBook) -> None:
    terms = {each.id: each.name for each in topics(book) if each.sort in _SORTS and each.in_force}
    with st.container(horizontal=True, wrap=False):
        one, other = _chosen("one", "One thing", terms), _chosen("other", "And another", terms)
    if not one or not other:
        draw(tag("p.quiet", "Choose two things, such as a kind of unit and a kind of terrain, to see where they meet."))
        return
    key = f"meetings-{one}-{other}"
    most = st.session_state.get(key, _AT_ONCE)
    with st.spinner("Setting up the tables…"):
        met = in_worker(meetings, Lane.LONG)(book, one, other, most)
    if not met.found and not met.unshown:
        draw(tag("p", f"No rule bears on both {terms[one]} and {terms[other]}."))
    for number, each in enumerate(met.found):
        with st.container(border=True):
            draw(tag("h3", each.asked))
            table, words = st.columns(2)
            with table:
                show_situation(book, each.situation)
            with words:
                verdict = tag("p", "No: nothing on this table makes it so.") if each.answer.untold else None
                draw(verdict or banner(each.answer), *clauses(each.answer.explanation))
                if st.button("Take this to Ruling →", f"meeting-{number}", type="tertiary"):
                    session.open_in_ruling(each.situation, each.question)
    if others := dict.fromkeys(filter(None, (clause_of_rule(book, each) for each in met.unshown))):
        draw(tag("p.quiet", "No table with both was found for a rule of:"), *(tag("p", cited(each)) for each in others))
    if met.more:
        st.button("Show more", on_click=st.session_state.update, args=({key: most + _AT_ONCE},))


def _chosen(parameter: str, label: str, terms: dict[str, str]) -> str | None:
    key, named = f"meeting-{parameter}", st.query_params.get(parameter, "")
    st.session_state[key] = named if named in terms else None
    return st.selectbox(
        label,
        list(terms),
        index=None,
        format_func=terms.__getitem__,
        key=key,
        on_change=lambda: st.query_params.update({parameter: st.session_state[key] or ""}),
    )
