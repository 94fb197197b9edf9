"""Ruling: a situation, and what the rules say of it."""

import streamlit as st

from rulewright.queries import ask, ruling
from rulewright.ui.app import visit
from rulewright.ui.app.links import lines_in
from rulewright.ui.app.parts import mistakes_shown
from rulewright.ui.speech import answer_lines, ruling_lines

book, link = visit.book(), visit.link()
given = lines_in([st.text_area("The situation, a sentence a line", "\n".join(link.given))])
question = st.text_input("Your question", link.ask)
visit.update(given=given, ask=question)
with mistakes_shown():
    st.text("\n".join(answer_lines(ask(book, question, given)[0]) if question else ruling_lines(ruling(book, given))))
