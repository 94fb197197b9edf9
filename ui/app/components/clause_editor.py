"""One clause of a draft: its prose beside its logic, with each mistake under its own box."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rulewright.queries import Diagnostic, InputError
from rulewright.queries.pages.authoring import Field, Part, declared_words, has_fix, specimens, with_fix
from rulewright.queries.pages.wording import rules_in_words
from rulewright.ui.app.components.cards import notice, sentence, show_error
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.state import draft_store
from rulewright.ui.app.state.draft_store import Bench

_LABELS = {
    "opening": "The title, and any text before the first clause",
    "prose": "Text, for players",
    "rules": "Logic, for the umpire",
    "example": "Example: a situation, then questions with their answers",
}
_PLACEHOLDERS = {"rules": "None yet. See “How to write logic”.", "example": "Facts, a line each\nA question? yes"}


def edit(bench: Bench, part: Part) -> dict[int, DeltaGenerator]:
    """Returns the place under each example's box, by the field's key, where its result is to go."""
    if part.is_opening:
        _box(bench, part.fields[0])
        return {}
    _box(bench, part.fields[0])
    if look := bench.review.looks.get(part.key):
        draw(notice(tag("b", "Needs a look. "), sentence(look)))
    left, right = st.columns(2)
    with left:
        prose = part.of("prose")
        for field in [each for each in prose if each.original or each.text] or prose[:1]:
            _box(bench, field)
    with right:
        for field in part.of("rules"):
            _box(bench, field)
        _read_back(bench, part)
    slots = {}
    for field in part.of("example"):
        _box(bench, field)
        slots[field.key] = st.container()
    return slots


def guide(bench: Bench) -> None:
    with st.expander("How to write logic", key="guide", on_change="rerun") as opened:
        if opened.open:
            draw(tag("p", "Write one statement a line, and declare each word before a rule uses it."))
            for title, text in specimens():
                draw(tag("h3", title))
                st.code(text, None, wrap_lines=True)
            if bench.review.book and (words := declared_words(bench.review.book)):
                draw(
                    tag("h3", "This book's words"),
                    *(tag("p", tag("b", f"{sort}: "), "; ".join(names)) for sort, names in words.items()),
                )


def _box(bench: Bench, field: Field) -> None:
    key = f"field-{bench.key}-{field.key}"

    def typed() -> None:
        draft_store.change(bench, bench.draft.typed(field.key, st.session_state[key]))

    # A tap that follows the typing closely can cut the callback short, and Streamlit does not call it again.
    if st.session_state.setdefault(key, field.text).splitlines() != field.text.splitlines():
        typed()
        st.rerun()
    if field.label == "heading":
        st.text_input("Heading, with its number in brackets", key=key, on_change=typed)
    else:
        with st.container(key=f"{'text' if field.label == 'prose' else 'code'}-{field.key}"):
            hint = _PLACEHOLDERS.get(field.label)
            st.text_area(_LABELS[field.label], key=key, height="content", on_change=typed, placeholder=hint)
    mistakes = [
        replace(each.diagnostic, message=f"line {each.spot.line}: {each.diagnostic.message}")
        for each in bench.review.mistakes
        if each.spot and each.spot.field == field.key
    ]
    if mistakes:
        show_error(InputError(*mistakes))
    own = (each for each in bench.review.mistakes if each.spot and each.spot.field == field.key)
    fixable = {each.spot.line: each.diagnostic for each in own if each.spot and has_fix(each.diagnostic)}
    for line, mistake in fixable.items():

        def mend(line: int = line, mistake: Diagnostic = mistake) -> None:
            st.session_state[key] = with_fix(field.text, line, mistake)
            typed()

        st.button(f"Fix line {line} this way", key=f"fix-{key}-{line}", on_click=mend)


def _read_back(bench: Bench, part: Part) -> None:
    """Each rule in the umpire's words, so that the author can hold it against the text."""
    book, part_of = bench.review.book, bench.review.part_of
    if book is None:
        return
    read = [rules_in_words(book, id) for id, key in part_of.items() if key == part.key]
    if None in read:
        draw(notice("An erratum has replaced or removed this clause, so it counts only in earlier editions."))
    lines = [tag("li", words) for rules in read for words in rules or ()]
    if lines:
        draw(tag("p.quiet", "The umpire reads this as:"), tag("ul.quiet", *lines))
