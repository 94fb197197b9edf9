"""Map: what a rule or term touches, the taxonomies, and the ways between states."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from rulewright.queries import InputError, OpenBook, interactions
from rulewright.queries.pages.rule_map import Interactions, rules_by_interest, taxonomies, topics
from rulewright.queries.pages.wording import clause_cited, drafts_notice, rule_in_words
from rulewright.ui.app.charts.neighbour_chart import link_sentence, neighbourhood, node_name, pages_of
from rulewright.ui.app.charts.taxonomy_chart import tree
from rulewright.ui.app.components.cards import clause_card, notice, show_error
from rulewright.ui.app.components.clickable import clickable
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.components.meeting_view import show_meetings
from rulewright.ui.app.components.state_view import show_states
from rulewright.ui.app.components.tabs import chosen_view
from rulewright.ui.app.play.controls import back_to_top, scroll_if_asked
from rulewright.ui.app.state import session

VIEWS = {"links": "Links", "kinds": "Kinds", "states": "States", "meet": "Two things"}
FEW_KINDS = 45
state = st.session_state


def centre_on(id: str | None) -> None:
    if id:
        left = [each for each in [state.get("map-at")] if each not in (id, None)]
        state["map-trail"] = [*state.get("map-trail", [])[-50:], *left]
        back_to_top()
        st.query_params.update(at=id, view="links", part="1")


def go_back() -> None:
    st.query_params.update(at=state["map-trail"].pop(), part="1")


def first_subject(book: OpenBook, known: list[str]) -> str:
    """A rule with an exception shows best what a map is for. Failing any rule, a kind will do, or else a clause."""
    rules = [f"rule:{each}" for each in rules_by_interest(book)]
    kinds = [link.target for each in taxonomies(book) for link in each.links]
    return [*rules, *kinds, *(id for id in known if id.startswith("clause:")), *known][0]


def links(book: OpenBook) -> None:
    nodes = {each.id: each for each in topics(book)}
    try:
        found = interactions(book, st.query_params.get("at") or first_subject(book, list(nodes)))
    except InputError as error:
        show_error(error)
        found = interactions(book, first_subject(book, list(nodes)))
    at = state["map-at"] = state["map-find"] = found.subject.id
    nodes[at] = found.subject
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        st.selectbox(
            "Find a rule, term or clause",
            list(nodes),
            format_func=lambda id: f"{node_name(nodes[id])} · {nodes[id].sort}",
            key="map-find",
            on_change=lambda: centre_on(state["map-find"]),
        )
        state["map-trail"] = [each for each in state.get("map-trail", []) if each in nodes]
        st.button("Back", on_click=go_back, disabled=not state["map-trail"])
    graph, about = st.columns([3, 2], gap="medium")
    with graph:
        pages, page = pages_of(found), 1
        if pages > 1:
            label = "There is too much for one picture. Show part"
            parts, key = range(1, pages + 1), f"map-part-{pages}"
            state[key] = page = next((each for each in parts if str(each) == st.query_params.get("part")), 1)
            st.pills(label, parts, required=True, key=key, on_change=lambda: st.query_params.update(part=state[key]))
        draw(tag("p.quiet", "Tap a box to put it in the middle." if found.links else "Nothing else touches this."))
        clickable(neighbourhood(found, page - 1), "map-graph", centre_on)
    with about:
        describe(book, found)


def describe(book: OpenBook, found: Interactions) -> None:
    subject = found.subject
    words = rule_in_words(book, subject.name) if subject.sort == "rule" else None
    citation = clause_cited(book, subject.clause) if subject.clause else None
    draw(
        tag("h2", node_name(subject)),
        tag("p", words) if words else None,
        clause_card(citation) if citation else None,
    )
    if citation and session.has_page("rulebook"):
        session.page_link("rulebook", "Read it in the Rulebook →", {"clause": citation.id})
    nodes = {each.id: each for each in found.nodes}
    if found.links:
        with st.expander(f"All {len(found.links)} links, in words" if found.links[1:] else "Its link, in words"):
            draw(tag("ul", *(tag("li", link_sentence(each, nodes)) for each in found.links)))
        near = dict.fromkeys(id for each in found.links for id in (each.source, each.target) if id != subject.id)
        key = f"map-near-{subject.id}"
        state[key] = None
        st.selectbox(
            "Go to a neighbour",
            list(near),
            None,
            format_func=lambda id: f"{node_name(nodes[id])} · {nodes[id].sort}",
            key=key,
            on_change=lambda: centre_on(state[key]),
        )


def kinds(book: OpenBook) -> None:
    found = taxonomies(book)
    if not found:
        draw(tag("p", "This book declares no kinds of unit or terrain yet."))
        return
    if found[1:] and sum(len(each.nodes) for each in found) > FEW_KINDS:
        titles = [each.title for each in found]
        named = st.query_params.get("tree", "")
        state["map-tree"] = chosen = named if named in titles else titles[0]
        st.pills(
            "Taxonomy",
            titles,
            key="map-tree",
            required=True,
            label_visibility="collapsed",
            on_change=lambda: st.query_params.update(tree=state["map-tree"]),
        )
        found = (found[titles.index(chosen)],)
    draw(tag("p.quiet", "Whatever holds of a kind holds of all beneath it. Tap one to see its rules."))
    trees = (tag("section", tag("h2", each.title), tree(each)) for each in found)
    clickable(tag("div.trees", *trees), "map-trees", centre_on)


view = chosen_view(VIEWS, "map-view", forget=("arrow",))
if drafts := drafts_notice(session.book()):
    draw(notice(drafts))
shows: dict[str, Callable[[OpenBook], None]] = {
    "links": links,
    "kinds": kinds,
    "meet": show_meetings,
    "states": partial(show_states, centre_on=centre_on),
}
shows[view](session.book())
scroll_if_asked()
