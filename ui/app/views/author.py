"""Author: edit a book a clause at a time, and see at once what the edit does."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rulewright.queries import InputError, OpenBook
from rulewright.queries.pages.authoring import Part, contradictions, run_example, worked_examples
from rulewright.queries.pages.books import weigh_files
from rulewright.queries.pages.wording import counted
from rulewright.ui.app.components import clause_editor, draft_files, import_report
from rulewright.ui.app.components.cards import badge, notice, show_error
from rulewright.ui.app.components.findings_list import checked, show_finding
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.state import book_registry, draft_store, session
from rulewright.ui.app.state.draft_store import Bench
from rulewright.ui.app.workers.calls import in_worker

LISTED = 8


def go_to(bench: Bench, part: int) -> None:
    bench.part = part


def add_clause(bench: Bench) -> None:
    draft, bench.part = bench.draft.with_clause(bench.part)
    draft_store.change(bench, draft)


def jump(bench: Bench, part: int, words: str, key: str) -> None:
    if part != bench.part:
        label = plain(f"{words} {bench.draft.part(part).title} →")
        st.button(label, key, on_click=go_to, args=(bench, part), type="tertiary", wrap=True)


def choose_clause(bench: Bench) -> Part:
    review, parts = bench.review, {each.key: each for each in bench.draft.parts}
    clauses = [key for key, part in parts.items() if not part.is_opening and not part.emptied]
    faulty = {each.spot.part for each in review.mistakes if each.spot}
    groups = {
        "All": [key for key, part in parts.items() if not part.is_opening or part.fields[0].text or not key],
        "No logic": [key for key in clauses if key not in review.with_logic],
        "Need a look": [key for key in parts if key in review.looks or key in faulty],
    }
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        count = f"{len(review.with_logic):,} of {counted(len(clauses), 'clause')} have logic"
        draw(tag("h2", bench.title), tag("p.quiet", count))
        draft_files.ways_out(bench)

    def narrowed() -> None:
        wanted = groups[st.session_state["clause-group"]]
        bench.part = wanted[0] if wanted and bench.part not in wanted else bench.part

    def label(key: int) -> str:
        marks = {"mistake": key in faulty, "needs a look": key in review.looks, "logic": key in review.with_logic}
        return " · ".join([parts[key].title, *[mark for mark, holds in marks.items() if holds][:1]])

    # Counts and marks change as the author types, so the widgets are told their value on every run.
    group = st.session_state["clause-group"] = st.session_state.get("clause-group") or "All"
    st.pills(
        "Clauses",
        list(groups),
        format_func=lambda each: each if each == "All" else f"{each} ({len(groups[each])})",
        key="clause-group",
        required=True,
        on_change=narrowed,
        label_visibility="collapsed",
    )
    wanted = {*groups[group], bench.part}
    keys, name = [key for key in parts if key in wanted], f"clause-{bench.key}"
    at, st.session_state[name] = keys.index(bench.part), bench.part
    with st.container(horizontal=True, wrap=False):
        st.button("‹", on_click=go_to, args=(bench, keys[at - 1]), disabled=not at)
        st.selectbox(
            "Clause",
            keys,
            format_func=label,
            key=name,
            on_change=lambda: go_to(bench, st.session_state[name] if st.session_state[name] in parts else bench.part),
            label_visibility="collapsed",
        )
        st.button("›", on_click=go_to, args=(bench, keys[(at + 1) % len(keys)]), disabled=not keys[at + 1 :])
    return parts[bench.part]


def show_mistakes(bench: Bench) -> None:
    mistakes = bench.review.mistakes
    draw(tag("p", badge("no", counted(len(mistakes), "mistake")), " Nothing can be tried until all are mended."))
    if loose := [each.diagnostic for each in mistakes if each.spot is None]:
        show_error(InputError(*loose), places=True)
    for part in list(dict.fromkeys(each.spot.part for each in mistakes if each.spot))[:LISTED]:
        jump(bench, part, "Mend", f"mend-{part}")


def try_examples(bench: Bench, book: OpenBook, boxes: dict[int, DeltaGenerator]) -> None:
    """This clause's are run first."""
    examples, results, slot = worked_examples(book), bench.results, st.empty()
    spots = [bench.draft.spot(each.place) for each in examples]
    fields = [spot.field if spot else -1 for spot in spots]
    for done, n in enumerate(sorted(range(len(examples)), key=lambda n: fields[n] not in boxes)):
        if n not in results:
            slot.progress(done / len(examples), f"Running the examples: {done} of {len(examples)}")
            results[n] = in_worker(run_example)(book, examples[n])
        if fields[n] in boxes:
            failures = [each.partition(": ")[2] for each in results[n].failures]
            with boxes[fields[n]]:
                mark = badge("no", "Fails") if failures else badge("yes", "Passes")
                draw(tag("p", mark), *(tag("p.failure", each) for each in failures))
    failed = [n for n in range(len(examples)) if results[n].failures]
    with slot.container():
        if examples:
            tally = f"{len(examples) - len(failed)} of {counted(len(examples), 'example')} pass"
            draw(tag("p", badge("no" if failed else "yes", tally)))
        for n in failed[:LISTED]:
            if spot := spots[n]:
                jump(bench, spot.part, f"“{examples[n].title}” fails, in", f"failed-{n}")


def new_contradictions(bench: Bench, book: OpenBook) -> None:
    report = checked(book)
    now, before, sure = contradictions(report.findings), {}, True
    if bench.first == bench.draft.files:
        before = now
    elif now:
        try:
            earlier = checked(book_registry.visitors_book(in_worker(weigh_files)(bench.first)))
            before, sure = contradictions(earlier.findings), earlier.complete
        except InputError:
            sure = False
    new = [finding for rules, finding in now.items() if rules not in before]
    if new:
        mark = badge("conflict", counted(len(new), "new contradiction" if sure else "contradiction"))
    else:
        mark = badge("yes", "No new contradiction") if report.exhaustive else badge("depends", "Not fully checked")
    draw(tag("p", mark), tag("p.quiet", f"The whole book, with all errata. {report.summary}"))
    if draft_store.is_in_use(bench):
        for number, finding in enumerate(new[:LISTED]):
            show_finding(book, finding, f"new-{number}", "all")
        if report.findings:
            session.page_link("contradictions", "See every finding →", errata="all")


def work(bench: Bench) -> None:
    if bench.review.book and not draft_store.is_in_use(bench):
        draw(notice(f"This is your draft. The other pages are showing {session.book().title}."))
        with st.container(horizontal=True):
            st.button("Show my draft there", on_click=draft_store.publish, args=(bench,))
            st.button("Edit that book instead", on_click=draft_files.edit_current)
    if bench.report:
        import_report.show_report(bench, bench.report)
    part = choose_clause(bench)
    boxes = clause_editor.edit(bench, part)
    with st.container(horizontal=True):
        st.button("Check", type="primary")
        if not part.is_opening:
            st.button("Add an example", on_click=lambda: draft_store.change(bench, bench.draft.with_example(part.key)))
        st.button("Add a clause", on_click=add_clause, args=(bench,))
    # The results stand above what follows, but are filled in last: they may take a while.
    results = st.container()
    clause_editor.guide(bench)
    with st.expander("Add errata, or open another book", key=f"another-{st.session_state.get('uploads')}-{bench.key}"):
        draft_files.ways_in(bench)
    with results:
        if book := bench.review.book:
            try_examples(bench, book, boxes)
            new_contradictions(bench, book)
        else:
            show_mistakes(bench)


if opened := draft_store.current():
    work(opened)
else:
    draw(
        tag("h2", "Write or amend a book"),
        tag("p", "Put each clause's logic beside its text, and see mistakes and contradictions as you go."),
    )
    if st.query_params.get("draft"):
        draw(notice("This link's draft is no longer on the server. Upload the copy that you downloaded."))
    draft_files.ways_in(None)
