"""Learn's two exercises: a rule with facts to switch, and a quiz to predict and reveal."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from rulewright.queries import OpenBook
from rulewright.queries.pages.learning import Lesson, Marking, Pair, Setup, answer_in, mark, setup_for
from rulewright.queries.pages.wording import clause_of_rule, look_of, rule_in_words, rules_in_words
from rulewright.ui.app.charts.situation_picture import show_situation
from rulewright.ui.app.components.answer_card import banner, caveats, clauses
from rulewright.ui.app.components.cards import badge, cited, clause_card, mistakes_shown
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

_CHOICES = {"yes": "Yes", "no": "No", "silent": "The rules don't say"}
_MARKS = {"right": ("yes", "Right"), "wrong": ("no", "Not quite"), "arguable": ("depends", "Arguable, so not wrong")}


def show_step(book: OpenBook, lesson: Lesson, number: int, key: str) -> None:
    step, exceptions = lesson.steps[number], len(lesson.steps) - 1
    citation = clause_of_rule(book, step.rule)
    assert citation
    kicker = f"Exception {number} of {exceptions}" if number else "The normal rule" if exceptions else "The rule"
    beaten = clause_of_rule(book, step.excepts) if step.excepts else None
    words = rule_in_words(book, step.rule)
    alone = len(rules_in_words(book, citation.id) or ()) == 1 and citation.text.strip()
    left, right = st.columns(2, gap="medium")
    with left:
        draw(
            tag("p.kicker", kicker),
            clause_card(citation, large=True),
            tag("p.quiet", "It is an exception to ", cited(beaten)) if beaten and beaten != citation else None,
            tag("details.more", tag("summary", "Exactly when"), tag("p", words)) if alone else None,
            None if alone else tag("p", tag("b", "This part of it: "), words),
        )
        with st.spinner("Setting up the table…"):
            setup = in_worker(setup_for)(book, step)
        if setup is None:
            draw(tag("p.quiet", "No small situation was found that shows this rule on its own."))
            return
        heading = st.container()
        situation = setup.situation(_switched_on(setup, key))
    with right:
        verdict = _try_out(book, setup, situation)
    # On a phone the full verdict is below the picture, so it is repeated in sight of the switches.
    with heading:
        hint = "Switch a fact, and watch the answer." if setup.facts or setup.extras else None
        draw(tag("h2", f"{setup.asked} ", verdict), tag("p.quiet", hint))


def _switched_on(setup: Setup, key: str) -> list[str]:
    switches = (*setup.facts, *setup.extras)
    with st.container(key="switches"):
        return [each for each in switches if st.toggle(plain(each), each in setup.facts, f"{key}-{each}", wrap=True)]


def _try_out(book: OpenBook, setup: Setup, situation: tuple[str, ...]) -> Markup:
    """Returns the verdict as a badge."""
    with mistakes_shown():
        show_situation(book, situation)
        answer = in_worker(answer_in, Lane.VERDICT)(book, situation, setup.question)
        deciding = dict.fromkeys(each.citation for each in answer.explanation.reasons if not each.lost_to)
        draw(
            banner(answer),
            *(tag("p.quiet", "By ", cited(each)) for each in deciding if each),
            *caveats([answer.explanation]),
        )
        if st.button("Take this to Ruling →", type="tertiary"):
            session.open_in_ruling(situation, setup.question)
        words = answer.value or _CHOICES.get(answer.verdict)
        return badge(look_of(answer), words and words + ", assumed" * bool(answer.assumed))
    return badge("depends", "These cannot all be so")


def show_pair(book: OpenBook, pair: Pair, guess: str | None, on_guess: Callable[[str], None]) -> Marking | None:
    """The first situation with its answer; then the second, whose answer is shown only after a guess."""
    first, second = st.columns(2, gap="medium")
    with first:
        known = badge(pair.known if pair.known in _CHOICES else "yes", _CHOICES.get(pair.known, pair.known))
        draw(tag("p.change.known", f"To begin with: {pair.asked} ", known))
        show_situation(book, pair.before)
    with second:
        instead = f" (before, {pair.dropped})" if pair.dropped else ""
        draw(tag("p.change", "One thing changes: ", tag("b", pair.added.removeprefix("then ")), instead, "."))
        show_situation(book, pair.after)
    draw(tag("h2", pair.asked))
    if guess is None:
        with st.container(horizontal=True):
            for each in pair.choices:
                label = plain(_CHOICES.get(each, each))
                st.button(label, f"guess-{each}", on_click=on_guess, args=(each,), width="stretch")
        return None
    marking = in_worker(mark)(book, pair, guess)
    explanation = marking.answer.explanation
    deciding = {each.citation for each in explanation.reasons if not each.lost_to}
    draw(
        tag("p.outcome", badge(*_MARKS[marking.mark])),
        tag("p", f"You said: {_CHOICES.get(guess, guess)}. {marking.why}"),
        banner(marking.answer),
        tag("p.kicker", "The clause that you missed") if marking.missed else None,
        *clauses(explanation),
        *(
            clause_card(each, None if each in explanation.relied_on else tag("p.quiet", "It does not apply here."))
            for each in marking.missed
            if each not in deciding
        ),
        *(tag("p.quiet", each) for each in marking.answer.why_not[:2]),
        *caveats([explanation]),
    )
    return marking
