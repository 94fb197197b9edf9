"""Ruling: a situation, and what the rules say of it. On a phone: the verdict, then the table, then the details."""

import streamlit as st

from rulewright.queries import Answer
from rulewright.queries.play.presets import starts
from rulewright.queries.wording.verdict_style import term_asked
from rulewright.ui.app.charts.situation_picture import picture
from rulewright.ui.app.components import answer_card
from rulewright.ui.app.components.cards import mistakes_shown
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.play import (
    controls,
    edition_comparison,
    house_ruling_form,
    question_panel,
    ruling_details,
    situation_editor,
)
from rulewright.ui.app.play.composer import Composer
from rulewright.ui.app.state import session
from rulewright.ui.app.state.memo import answer_to, ruling_on, scene_of

_CONFLICTS_OFFERED = 3

book, link = session.book(), session.link()
fault = situation_editor.fault(book)
answer: Answer | None = None
with st.container(key="ruling"):
    top, table, rest = (st.container(key=f"ruling-{area}") for area in ("top", "table", "rest"))

with top:
    if not book.rulebook.rules:
        draw(tag("p.lead", "This book has text but no rules to reason with yet. You can read and search it."))
    question_panel.question_field(book, can_pick=not fault)
    if link.ask and not fault:
        with mistakes_shown():
            answer = answer_to(book, link.ask, link.given)
    if answer:
        answer_card.show_answer(answer, term_asked(book, link.given, link.ask))
        if answer.verdict == "conflict":
            for conflict in ruling_on(book, link.given).conflicts:
                if set(conflict.rules) <= set(answer.by):
                    house_ruling_form.settle(book, conflict, with_text=False)
                    break
        question_panel.next_fact(book, answer)
    elif link.given and not fault:
        ruling_details.summary(ruling_on(book, link.given))
    elif not link.given:
        situation_editor.examples(starts(book))
    if (answer or link.given) and not fault:
        below = {"modifiers": ruling_on(book, link.given).modifiers, "proof": answer and answer.explanation.proof}
        jumps = [tag("a", f"{name.capitalize()} ↓", href=f"#{name}") for name in below if below[name]]
        draw(tag("p.jumps", *jumps) if jumps else None)
        edition_comparison.comparison(book)

with table:
    situation_editor.heading("The table" if link.given or link.ask or not starts(book) else "Or set up your own")
    if fault:
        situation_editor.typing(book, fault)
    else:
        draw(picture(scene_of(book, link.given)))
        steps = [each.event for each in ruling_on(book, link.given).timeline if not each.chained]
        if steps:
            draw(tag("p.quiet", f"As it stands after: {'…; ' * (len(steps) > 6)}{'; '.join(steps[-6:])}."))
            session.page_link("turns", "Go through it turn by turn →")
        with st.expander("Add or change", expanded=not link.ask), st.container(key="editor"):
            by_tapping, by_typing = st.tabs(["Tap", "Type"], default="Type" if st.session_state.get("typist") else None)
            with by_tapping:
                Composer(book, "fact").show()
                situation_editor.sentences()
            with by_typing:
                situation_editor.typing(book)
        situation_editor.sharing()

with rest:
    ruled = None if fault else ruling_on(book, link.given)
    for conflict in ruled.conflicts[:_CONFLICTS_OFFERED] if ruled else ():
        if not (answer and answer.verdict == "conflict" and set(conflict.rules) <= set(answer.by)):
            with st.container(border=True, gap="xsmall"):
                house_ruling_form.settle(book, conflict, with_text=True)
    if ruled and link.given:
        ruling_details.details(book, ruled)
    if answer and answer.explanation.proof:
        draw(tag("h2", "Proof", id="proof"), answer_card.proof_diagram(answer.explanation))
controls.scroll_if_asked()
