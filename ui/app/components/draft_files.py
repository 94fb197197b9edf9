"""The ways into and out of a draft: open, start, upload, download and save."""

from typing import NoReturn

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rulewright.queries.pages.authoring import (
    OWL_REMARK,
    Upload,
    can_be_saved,
    draft_of_book,
    draft_of_files,
    save_draft,
    starter_files,
    upload_book,
    upload_sheet,
)
from rulewright.queries.pages.books import is_ontology
from rulewright.ui.app.components.cards import mistakes_shown, notice
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.state import draft_store, session
from rulewright.ui.app.state.draft_store import Bench
from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane


def edit_current() -> None:
    book = session.book()
    draft = draft_of_book(book, session.book_path())
    draft_store.start(draft, Upload(draft, remarks=(OWL_REMARK,)) if is_ontology(book) else None)


def ways_in(bench: Bench | None) -> None:
    with st.container(horizontal=True):
        if not (bench and draft_store.is_in_use(bench)):
            st.button(plain(f"Edit {session.book().title}"), "edit-current", on_click=edit_current, type="primary")
        st.button(
            "Start a new book", on_click=lambda: draft_store.start(draft_of_files("my-rulebook", starter_files()))
        )
        for each in draft_store.set_aside():
            st.button(plain(f"Back to {each.title}"), f"resume-{each.key}", on_click=draft_store.resume, args=(each,))
    round_ = st.session_state.get("uploads", 0)
    if st.session_state.pop("too-much-uploaded", False):
        draw(notice(f"Those files are together over the limit of {limits.UPLOAD_BYTES // limits.MB} MB."))
    uploaded = st.file_uploader(
        "Or upload a book or an errata sheet: PDF, Word, HTML, text, Markdown, OWL or a zip",
        accept_multiple_files=True,
        key=f"upload-{round_}",
    )
    if not uploaded:
        return
    if sum(each.size for each in uploaded) > limits.UPLOAD_BYTES:
        st.session_state["too-much-uploaded"] = True
        _empty_the_box()
    with st.container(horizontal=True):
        as_book = st.button("Open as a book", type="primary")
        as_sheet = st.button(plain(f"Add as errata to {bench.title if bench else session.book().title}"), "as-sheet")
    files, slot = [(each.name, each.getvalue()) for each in uploaded], st.empty()

    def progress(doing: str, done: int, total: int) -> None:
        slot.progress(min(1, done / max(1, total)), plain(doing))

    if as_book or as_sheet:
        with mistakes_shown(places=True):
            try:
                draft = bench.draft if bench else draft_of_book(session.book(), session.book_path())
                if as_book:
                    upload = in_worker(upload_book, Lane.LONG, seconds=limits.IMPORT_SECONDS, progress=progress)(files)
                else:
                    amend = in_worker(upload_sheet, Lane.LONG, seconds=limits.IMPORT_SECONDS, progress=progress)
                    upload = amend(draft, files)
            finally:
                slot.empty()
            if as_book:
                draft_store.start(upload.draft, upload)
            else:
                _amend(bench or Bench(draft, draft.files, 0), upload)
            _empty_the_box()


def _empty_the_box() -> NoReturn:
    """Streamlit would otherwise hold every file that was ever in it, for as long as the tab is open."""
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_session_files(run.session_id)
    st.rerun()


def _amend(bench: Bench, upload: Upload) -> None:
    added = upload.draft.parts[len(bench.draft.parts) :]
    bench.draft, bench.report = upload.draft, upload
    bench.part = next((each for each in added if not each.is_opening), added[0]).key
    draft_store.resume(bench)


def ways_out(bench: Bench) -> None:
    """Opening the menu sends whatever was being typed, so that it is in the file."""
    saveable = not session.is_shared() and can_be_saved(bench.draft)
    with st.popover("Save or download" if saveable else "Download", key="way-out", on_change="rerun") as menu:
        if not menu.open:
            return
        if bench.review.mistakes:
            draw(notice("It has mistakes, so it will not open for play until they are mended."))
        name, data = bench.draft.download()
        st.download_button(plain(f"Download {name}"), data, name, on_click="ignore", type="primary", width="stretch")
        if not saveable:
            draw(tag("p.quiet", "A draft is kept only while this server runs. Download it to keep it."))
            return
        changed = bench.draft.changed
        if changed and st.button(plain(f"Save over {', '.join(changed)}"), "save", width="stretch"):
            with mistakes_shown(places=True):
                bench.draft = save_draft(bench.draft)
                st.rerun()
        draw(tag("p.quiet", f"{'In' if changed else 'All is saved, in'} {bench.draft.home}"))
