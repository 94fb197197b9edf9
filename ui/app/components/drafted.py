"""Logic that an assistant drafted: each clause's prose beside what its logic says, to accept or reject."""

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.authoring import Draft, can_be_saved, draft_of_book, save_draft
from rulewright.queries.pages.drafted import (
    DraftedClause,
    book_with,
    drafted_clauses,
    may_have_drafts,
    settled,
    up_to_date,
)
from rulewright.queries.pages.wording import counted
from rulewright.ui.app.components.cards import clause_card, mistakes_shown, show_error
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.components.read_back_view import show_read_back
from rulewright.ui.app.play import controls
from rulewright.ui.app.state import authors, book_registry, session
from rulewright.ui.app.state.bench import Bench
from rulewright.ui.app.workers.calls import in_worker

_CHOICE, _REFUSAL = "drafted-choice", "drafted-refusal"


def show_drafted(bench: Bench | None) -> None:
    """Those of the bench's book or, with no bench, of the host's own book on disk. Nothing, if there are none."""
    with st.container(key="drafted"), mistakes_shown(places=True):
        if refusal := st.session_state.pop(_REFUSAL, None):
            show_error(refusal)
        draft = _draft(bench)
        clauses = in_worker(drafted_clauses)(draft.files) if draft and may_have_drafts(draft.files) else []
        if draft and clauses:
            # A label that held the count would close the box whenever that fell.
            with st.expander(
                "Drafted logic to review", bench is None, key=f"drafted-{bool(bench)}", on_change="rerun"
            ) as box:
                if box.open:
                    draw(tag("p.quiet", f"{counted(len(clauses), 'clause')} left."))
                    _review(bench, draft, _chosen(clauses))


def _draft(bench: Bench | None) -> Draft | None:
    if bench:
        return up_to_date(bench.draft)
    home = session.book_path() if authors.is_host() else None
    draft = home and draft_of_book(session.book(), home.resolve())
    return draft if draft and can_be_saved(draft) else None


def _chosen(clauses: list[DraftedClause]) -> DraftedClause:
    """Once a clause is settled, it is the next one."""
    by_id, state = {each.id: each for each in clauses}, st.session_state
    if state.get(_CHOICE) not in by_id:
        state[_CHOICE] = clauses[state.get("drafted-at", 0) % len(clauses)].id
    if len(clauses) > 1:
        labels = {each.id: f"[{each.citation.id}] {each.citation.title}" for each in clauses}
        st.selectbox("Drafted clause", by_id, format_func=labels.__getitem__, key=_CHOICE, label_visibility="collapsed")
    state["drafted-at"] = list(by_id).index(state[_CHOICE])
    return by_id[state[_CHOICE]]


def _review(bench: Bench | None, draft: Draft, clause: DraftedClause) -> None:
    draw(clause_card(clause.citation), tag("p.kicker", "What its logic says"))
    if clause.mistakes:
        show_error(InputError(*clause.mistakes))
    else:
        book = book_registry.visitors_book(in_worker(book_with)(draft.files, clause.id))
        show_read_back(book, clause.id, "drafted-tables")
    draw(
        tag("p.kicker", "The logic"),
        tag("pre.logic", clause.logic) if clause.logic else tag("p", "The draft has none."),
        tag("p.kicker", "What it replaces, which accepting discards") if clause.replaced else None,
        tag("pre.logic", clause.replaced) if clause.replaced else None,
    )
    with st.container(horizontal=True):
        # The keys hold the version, so that a tap can settle only what was on the page.
        for word, accept in (("Accept", True), ("Reject", False)):
            st.button(
                word,
                f"drafted-{word}-{clause.id}-{clause.version}",
                on_click=_settle,
                args=(bench, clause, accept),
                type="primary" if accept else "secondary",
                disabled=accept and bool(clause.mistakes),
            )
    where = "Either is saved at once." if _saves(draft) else "Either changes your draft, which you then save."
    draw(tag("p.quiet", f"Accept it only if it says what the text does. {where}"))


def _saves(draft: Draft) -> bool:
    return authors.is_host() and can_be_saved(draft) and not draft.changed


def _settle(bench: Bench | None, clause: DraftedClause, accept: bool) -> None:
    done = f"{'Accepted' if accept else 'Rejected'} the draft of [{clause.citation.id}]"
    controls.back_to_top()
    try:
        if before := _draft(bench):
            after = in_worker(settled)(before, clause.id, clause.version, accept)
            after = save_draft(after) if _saves(before) else after
            if bench:
                bench.change(after, done)
            st.toast(plain(f"{done}."))
    except InputError as error:
        st.session_state[_REFUSAL] = error
