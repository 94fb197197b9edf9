"""A ruling on the page: each unit's modifiers with their totals, those denied and why, and all else that follows."""

import re
from collections.abc import Iterator

import streamlit as st
from markupsafe import Markup

from rulewright.queries import InputError, OpenBook
from rulewright.queries.pages.play import Conclusion, ModifierGroup, Summary, summary
from rulewright.queries.pages.wording import Explanation, as_printed
from rulewright.ui.app.components import answer_card
from rulewright.ui.app.components.cards import LOOKS, badge, cited, folded, notice, sentence
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls, house_ruling_form, question_panel, situation_editor
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane
from rulewright.ui.console.text_output import erratum_line, total_line

_STATUS = {"applies": "Applies", "denied": "Denied", "conflict": "Conflict", "suppressed": "Does not count"}
_CONCLUSIONS_SHOWN, _MOST_CONCLUSIONS = 6, 200


def summarised(book: OpenBook, *, glanced: bool) -> Summary | InputError:
    """As much of the ruling as the visitor has opened, or else why there is none."""
    state, work = st.session_state, in_worker(summary, Lane.VERDICT if glanced else Lane.PAGE)
    conclusions = _MOST_CONCLUSIONS if state.get("more-conclusions") else _CONCLUSIONS_SHOWN
    unit = st.query_params.get("unit")
    return situation_editor.attempt(lambda: work(book, session.link().given, unit, conclusions, glanced))


def glances(ruled: Summary) -> None:
    """The ruling at a glance, for when no question is asked. Each line is a tap away from its own verdict."""
    with st.container(key="summary", gap=None):
        for n, each in enumerate(ruled.glances):
            label, key = plain(f"{LOOKS[each.look][0]} {each.words}"), f"glance-{each.look}-{n}"
            st.button(label, key, on_click=question_panel.put, args=(each.question,), type="tertiary", wrap=True)
        if ruled.glances:
            words = "There is more below. " * ruled.more + "Tap a line for its ruling."
        else:
            words = "No modifier applies so far." if ruled.conclusions else "No rule applies to what you have told me."
        draw(tag("p.quiet", words))
    # These are for whoever keeps the book. Any that touches a question is shown with its answer.
    readings = [each for each in ruled.outline.warnings if re.match(r"\[[^]]+\] has two readings: ", each)]
    draw(*(notice(sentence(each)) for each in ruled.outline.warnings if each not in readings))
    if readings:
        heading = tag("summary", f"Some of this book’s logic has two readings ({len(readings)})")
        draw(tag("details.more", heading, *(notice(sentence(each)) for each in readings)))


def details(book: OpenBook, ruled: Summary) -> None:
    whole = ruled.outline
    if whole.units:
        draw(tag("h2", "Modifiers", id="modifiers"))
    if len(whole.units) > len(ruled.shown):
        state, key = st.session_state, controls.following("unit-choice", next(iter(ruled.shown)))
        st.selectbox("Of which unit?", whole.units, key=key, on_change=lambda: st.query_params.update(unit=state[key]))
    for unit, purposes in ruled.shown.items():
        with st.container(border=True, gap="xsmall"):
            draw(tag("h3", unit))
            for purpose in purposes:
                for group in purpose.groups:
                    _group(book, group)
                draw(*(tag("p.total", total_line(each)) for each in purpose.totals))
    if ruled.conclusions:
        _conclusions(ruled)
    changes = [
        tag("p.quiet", badge("erratum", "Changed"), " ", erratum_line(each, with_question=True))
        for each in whole.changed_by_errata
    ]
    closing = (
        f"{book.title}, {whole.edition}. This is on what you have told me: a question shows what else could matter."
    )
    draw(*folded(changes, 3, "changes"), tag("p.quiet", closing))


def _conclusions(ruled: Summary) -> None:
    rows, count = [_conclusion(each) for each in ruled.conclusions], ruled.outline.conclusion_count
    draw(tag("h2", "What else follows"), tag("div.rows", *rows[:_CONCLUSIONS_SHOWN]))
    if count > _CONCLUSIONS_SHOWN:
        label = f"{count - _CONCLUSIONS_SHOWN:,} more"
        with st.expander(label, key="more-conclusions", on_change="rerun", type="compact") as opened:
            if opened.open:
                rest = tag("p.quiet", "There are more: ask about any of them.") if count > len(rows) else None
                draw(tag("div.rows", *rows[_CONCLUSIONS_SHOWN:], rest))


def _group(book: OpenBook, group: ModifierGroup) -> None:
    first = group.modifiers[0]
    draw(_modifiers(group))
    with st.container(horizontal=True, key=f"acts-{first.question.encode().hex()}"):
        for each in group.modifiers:
            words, question = plain(f"Ruling on {each.modifier}"), f"{each.question}?"
            st.button(words, question, on_click=question_panel.put, args=(question,), type="tertiary")
        if group.gap:
            with st.popover("Agree a value", type="tertiary"):
                house_ruling_form.supply(book, group.gap, first.question)


def _modifiers(group: ModifierGroup) -> Markup:
    first = group.modifiers[0]
    names = Markup(", ").join(tag("s" if first.status == "denied" else "b", each.modifier) for each in group.modifiers)
    worth = tag("b.worth", as_printed(first.worth)) if first.worth else tag("span.quiet", "no value given")
    head = badge(group.look, _STATUS[first.status]), tag("span.what", names, group.scope)
    return tag(
        "div.modifier",
        tag("p.head", *head, worth if first.status == "applies" else None),
        tag("p.quiet", f"Of its family only {first.suppressed_by} counts.") if first.suppressed_by else None,
        *_why(first.explanation),
        *answer_card.caveats([each.explanation for each in group.modifiers]),
    )


def _why(explanation: Explanation) -> Iterator[Markup]:
    standing = {each.citation: each for each in explanation.reasons if not each.lost_to}
    for citation, reason in list(standing.items())[:4]:
        yield answer_card.unfolding(cited(citation), citation) if citation else tag("p.quiet", "You told me so.")
        if grounds := answer_card.grounds(reason, reason.outcome == "conflict"):
            yield tag("p.quiet", grounds)
    yield from answer_card.losers(explanation)


def _conclusion(conclusion: Conclusion) -> Markup:
    explanation = conclusion.explanation
    marks = [badge("assumed")] * any(each.assumed for each in explanation.relied_on)
    marks += [badge("house")] * any(each.house for each in explanation.relied_on)
    marks += [badge("depends", "Arguable")] * bool(explanation.doubts)
    line = tag("summary", as_printed(conclusion.in_words), *(Markup(" ") + mark for mark in marks))
    return tag("details.more.row", line, *answer_card.clauses(explanation), *answer_card.caveats([explanation]))
