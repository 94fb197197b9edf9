"""Two editions side by side: the redline of the text, and the rulings that changed."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rulewright.queries import Comparison, OpenBook, consolidated, diff
from rulewright.queries.pages.books import entry_choices, errata_of, printings, scope_of
from rulewright.queries.pages.reading import DIFF_SECONDS, RulingChange
from rulewright.ui.app.charts.situation_picture import show_situation
from rulewright.ui.app.components.cards import LOOKS, badge, mistakes_shown, notice, sentence
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.reader.clause_view import more_button, part, set_parameters, show, shown_so_far
from rulewright.ui.app.state import session
from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

_REDLINES, _RULINGS = 20, 6


def show_changes(book: OpenBook) -> None:
    entries = entry_choices(book)
    if not entries:
        draw(tag("p", "This book has no errata, so it has only one edition."))
        return
    names = {each.errata: each.name for each in printings(book)}
    names |= {each.id: f"Only [{each.id}] {each.title}" for each in entries if len(entries) > 1}
    here = errata_of(book)
    defaults = {"from": "none", "to": "all" if here == "none" else here}
    with st.container(key="rulebook-editions", horizontal=True, wrap=False):
        start, end = (_edition_chooser(name, default, names) for name, default in defaults.items())
    with mistakes_shown():
        before, after = session.book(start), session.book(end)
        scope = f"{scope_of(book)}-{start}-{end}"
        words = in_worker(diff)(before, after, rulings=False)
        draw(tag("p", words.text_summary))
        conflicts = st.container()
        left, right = st.columns(2, gap="large") if words.has_logic else (st.container(), None)
        with left:
            shown = words.redlines[: shown_so_far(f"redlines-{scope}", _REDLINES)]
            key = tag(
                "p.where", tag("del", "Struck words"), " were removed, and ", tag("ins", "underlined words"), " added."
            )
            text = consolidated(after)
            show(text, "rulebook-redline", tag("h2", "The text"), key if shown else None, part(text, "redline", shown))
            more_button(f"redlines-{scope}", _REDLINES, len(words.redlines))
        if right:
            with right:
                draw(tag("h2", "The rulings"))
                _show_rulings(_compared(before, after), start, end, scope, conflicts)


def _edition_chooser(name: str, default: str, names: dict[str, str]) -> str:
    """Any list of entries and sheets can be typed in."""
    key, chosen = f"rulebook-{name}", st.query_params.get(name, "").strip() or default
    st.session_state[key] = chosen
    st.selectbox(
        name.capitalize(),
        list(dict.fromkeys([*names, chosen])),
        format_func=lambda each: names.get(each, f"Errata {each}"),
        key=key,
        accept_new_options=True,
        on_change=lambda: set_parameters(**{name: st.session_state[key] or ""}),
    )
    return chosen


def _compared(before: OpenBook, after: OpenBook) -> Comparison:
    slot = st.empty()
    seconds = DIFF_SECONDS + limits.JOB_SECONDS
    work = in_worker(diff, Lane.LONG, seconds=seconds, progress=lambda _, done, total: _progress(slot, done, total))
    if not work.is_ready(before, after):
        slot.progress(0, "Looking for rulings that changed…")
    try:
        return work(before, after)
    finally:
        slot.empty()


def _progress(slot: DeltaGenerator, done: int, total: int) -> None:
    slot.progress(min(1, done / max(1, total)), f"Looking for rulings that changed: {done:,} of {total:,}")


def _show_rulings(found: Comparison, start: str, end: str, scope: str, conflicts: DeltaGenerator) -> None:
    """New conflicts go in their own place, ahead of everything else."""
    draw(notice(found.rulings_summary) if found.unknown or found.unsearched else tag("p.quiet", found.rulings_summary))
    for number, group in enumerate(found.groups):
        key = f"rulings-{scope}-{number}"
        title = f"{'New conflicts: ' * group.conflicts}{group.cause} ({len(group.changes)})"
        with (conflicts if group.conflicts else st).expander(plain(title), expanded=group.conflicts or not number):
            for n, change in enumerate(group.changes[: shown_so_far(key, _RULINGS)]):
                _show_change(change, f"change-{number}-{n}", start, end)
            more_button(key, _RULINGS, len(group.changes))
    if found.unsearched:
        with st.expander(f"What was not searched ({len(found.unsearched)})", expanded=not found.groups):
            draw(tag("ul.quiet", *(tag("li", line) for line in found.unsearched)))
    if found.unknown:
        with st.expander("Where the search did not finish"):
            draw(tag("ul.quiet", *(tag("li", line) for line in found.unknown)))


def _show_change(change: RulingChange, key: str, start: str, end: str) -> None:
    before, after = (badge(each) if each in LOOKS else tag("b", each) for each in (change.before, change.after))
    with st.container(key=key, gap="xsmall"):
        draw(
            tag("p", tag("b", sentence(f"{change.question}?"))),
            tag("p", before, " → ", after, " ", tag("span.quiet", change.sort)),
            tag("p.quiet", f"Given: {'; '.join(change.situation)}.") if change.situation else None,
        )
        if change.after == "conflict":
            show_situation(session.book(end), change.situation)
        with st.container(horizontal=True):
            for label, errata in (("Why it was", start), ("Why it is now", end)):
                if st.button(label, f"why-{key}-{label}"):
                    session.open_in_ruling(change.situation, change.question, errata)
