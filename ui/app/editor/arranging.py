"""The buttons under a clause, which add to the draft, move the clause and delete it."""

import streamlit as st

from rulewright.queries.pages.authoring import Part, moved, one_step, places_for, with_clause, with_deleted
from rulewright.ui.app.components.cards import notice
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.state.bench import Bench


def buttons(bench: Bench, part: Part) -> None:
    def add_clause() -> None:
        draft, key = with_clause(bench.draft, part.key)
        bench.change(draft, f"Added a clause after {part.title}")
        bench.go_to(key)

    def add_example() -> None:
        bench.change(bench.draft.with_example(part.key), f"Added an example to {part.title}")

    with st.container(key="clause-buttons", horizontal=True):
        st.button("Check", type="primary")
        if not part.is_opening:
            st.button("Add an example", on_click=add_example)
        st.button("Add a clause", on_click=add_clause)
        if not part.is_opening:
            with st.popover("Move", key="move", on_change="rerun") as menu:
                if menu.open:
                    _moves(bench, part)
            st.button("Delete", on_click=delete, args=(bench, part))


def delete(bench: Bench, part: Part, deleted: bool = True) -> None:
    bench.change(
        with_deleted(bench.draft, part.key, deleted), f"{'Deleted' if deleted else 'Brought back'} {part.title}"
    )


def show_deleted(bench: Bench, part: Part) -> None:
    draw(notice(tag("b", f"{part.title} is deleted. "), "It stays under Deleted for as long as you keep this draft."))
    st.button("Bring it back", on_click=delete, args=(bench, part, False), type="primary")


def _moves(bench: Bench, part: Part) -> None:
    def move(after: int | None) -> None:
        if after is not None:
            bench.change(moved(bench.draft, part.key, after), f"Moved {part.title}")
        st.session_state["move-after"] = None

    places = {each.key: each.title for each in places_for(bench.draft, part.key)}
    before = [each for each in bench.draft.parts[: bench.draft.parts.index(part)] if not each.gone][-1]
    draw(tag("p", f"It now follows {before.title}."), tag("p.quiet", "Its subclauses go with it. No number changes."))
    with st.container(horizontal=True):
        for label, down in (("↑ Up", False), ("↓ Down", True)):
            after = one_step(bench.draft, part.key, down)
            st.button(label, on_click=move, args=(after,), disabled=after is None)
    st.selectbox(
        "Or put it after",
        list(places),
        None,
        places.__getitem__,
        key="move-after",
        on_change=lambda: move(st.session_state["move-after"]),
    )
