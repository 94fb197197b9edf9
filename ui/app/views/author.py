"""Author: edit a book a clause at a time, and see at once what the edit does."""

import streamlit as st

from rulewright.queries.pages.authoring import part_numbered, retitled
from rulewright.ui.app.components import clause_editor, draft_files, import_report
from rulewright.ui.app.components.cards import notice, show_error
from rulewright.ui.app.components.drafted import show_drafted
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.editor import arranging, boxes, history, navigator, saving
from rulewright.ui.app.editor.trials import show_trials
from rulewright.ui.app.play import controls
from rulewright.ui.app.state import draft_store
from rulewright.ui.app.state.bench import Bench


def top(bench: Bench) -> None:
    title = boxes.box(bench, "title", "Changed the title", lambda draft: draft.title, retitled)
    with st.container(key="draft-top", horizontal=True, vertical_alignment="bottom"):
        st.text_input("Title", title.sent, key=title.key, on_change=title.take_typing, max_chars=300)
        saving.ways_out(bench)
        history.show_history(bench)
    with st.container(key="draft-notices"):
        draw(tag("p.quiet", f"{navigator.progress(bench)}. {saving.standing(bench)}"))
        if bench.trouble:
            draw(notice(tag("b", "This draft is only in memory. "), "Save or download it before you stop the app."))
            show_error(bench.trouble, places=True)
        saving.offer_changes_on_disk(bench)
        if bench.report:
            import_report.show_report(bench, bench.report)


def work(bench: Bench) -> None:
    top(bench)
    show_drafted(bench)
    part = navigator.choose_clause(bench)
    with st.container(key="clause-boxes"):
        if part.deleted:
            arranging.show_deleted(bench, part)
            slots = clause_editor.Slots()
        else:
            slots = clause_editor.edit(bench, part)
            arranging.buttons(bench, part)
    # The results stand above what follows, but are filled in last: they may take a while.
    results = st.container(key="trials")
    clause_editor.guide(bench)
    with st.expander("Add errata, or open another book", key=f"another-{st.session_state.get('uploads')}-{bench.key}"):
        draft_files.ways_in(bench)
        history.offer_drafts(bench)
    boxes.watch_typing(bench)
    controls.scroll_if_asked()
    with results:
        show_trials(bench, slots)


def follow_edit_link(bench: Bench | None, number: str) -> None:
    bench = bench or draft_files.edit_current()
    review = bench.review
    part = review.part_of.get(number, part_numbered(review.book, review.part_of, number) if review.book else None)
    if part is not None:
        bench.go_to(part)
    else:
        st.toast("The draft has no clause with that number.")
    st.query_params.pop("clause", None)
    st.rerun()


boxes.catch_up()
opened = draft_store.current()
if asked := st.query_params.get("clause"):
    follow_edit_link(opened, asked)
if opened:
    work(opened)
else:
    draw(
        tag("h2", "Write or amend a book"),
        tag("p", "Put each clause's logic beside its text, and see mistakes and contradictions as you go."),
    )
    if st.query_params.get("draft"):
        draw(notice("This link's draft is not among yours on this server."))
    show_drafted(None)
    history.offer_drafts(None)
    draft_files.ways_in(None)
    controls.scroll_if_asked()
