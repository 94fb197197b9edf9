"""Turn by turn: add events one at a time, step back and forth through them, and undo the last."""

from collections import Counter

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.play import (
    Outline,
    Step,
    chain_link,
    is_step,
    misspelling,
    outline,
    scene,
    starts,
    with_dice,
    without_last_step,
)
from rulewright.queries.pages.wording import Citation, drafted_sentence
from rulewright.ui.app.charts.situation_picture import picture
from rulewright.ui.app.components.cards import badge, clause_card, notice
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls, house_ruling_form, situation_editor
from rulewright.ui.app.play.composer import Composer, tell
from rulewright.ui.app.play.step_card import to_settle, what_changed, why_it_happened
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

STEP, LINK = "step", "link"
_LINKS_LISTED = 30

book, link = session.book(), session.link()


def look_at(step: int | None, within: int | None = None) -> None:
    """A step, and a link `within` its chain. None is the last, whichever that comes to be."""
    for name, value in ((STEP, step), (LINK, within)):
        if value is None:
            st.query_params.pop(name, None)
        else:
            st.query_params[name] = str(value)
    controls.back_to_top()


def happen(lines: list[str]) -> None:
    tell(lines)
    look_at(None, 1)


def typed(text: str) -> None:
    line = text.strip() if is_step(text) else f"then {text.strip()}"
    if slip := in_worker(misspelling, Lane.VERDICT)(book, session.link().given, line):
        raise controls.Queried(
            f"There is no {slip.typed} on the table. Did you mean {slip.meant}?",
            (f"Yes, {slip.meant}", lambda: typed(slip.mended)),
            (f"No, {slip.typed} is new", lambda: happen([line])),
        )
    happen([line])


def take_back() -> None:
    session.update(given=without_last_step(session.link().given))
    look_at(None)


def show_step(ruled: Outline) -> None:
    """A place is a step and one of its links. Each event has one, after that of the start."""
    chains = Counter(each.number for each in ruled.timeline)
    places = [(0, 1), *((step, n + 1) for step, links in chains.items() for n in range(links))]
    step = next((n for n in range(len(chains)) if str(n) == st.query_params.get(STEP)), len(chains))
    links = chains[step] or 1
    at = places.index((step, next((n for n in range(1, links) if str(n) == st.query_params.get(LINK)), links)))
    if chains:
        with st.container(key="stepper", horizontal=True, wrap=False, vertical_alignment="center"):
            st.button("‹ Back", on_click=look_at, args=places[at - 1], disabled=at == 0)
            counts = [f"Link {places[at][1]} of {links}"] * (links > 1)
            counts += [f"Step {step} of {len(chains)}" if step else "The start"] * (links == 1 or len(chains) > 1)
            draw(tag("p.centred", tag("b", counts[0]), *(tag("span.quiet.why", each) for each in counts[1:])))
            st.button("Next ›", on_click=look_at, args=places[(at + 1) % len(places)], disabled=not places[at + 1 :])
    now, before = (in_worker(scene)(book, link.given, *places[n]) for n in (at, max(at - 1, 0)))
    table = picture(now, [each.name for each in now.pieces if each not in before.pieces])
    if at == 0:
        draw(table)
        return
    explained = in_worker(chain_link)(book, link.given, at)
    conflicts = to_settle(explained, ruled.conflicts)
    draw(tag("h2", explained.step.in_words), *why_it_happened(explained), table)
    if explained.unrolled:
        ask_for_dice(step, explained.unrolled)
    for conflict in conflicts:
        with st.container(border=True, gap="xsmall"):
            house_ruling_form.settle(book, conflict, with_text=True)
    draw(*what_changed(explained, conflicts))
    if links > 1:
        show_chain([each for each in ruled.timeline if each.number == step], places[at][1])


def ask_for_dice(step: int, clauses: tuple[Citation, ...]) -> None:
    def give(text: str) -> None:
        session.update(given=in_worker(with_dice, Lane.VERDICT)(book, session.link().given, step, text))

    with st.container(border=True, gap="xsmall"):
        draw(tag("p", badge("depends"), " What this does hangs on the dice."), *map(clause_card, clauses))
        controls.value_field("dice", "What the dice showed", "OK", give, "Each die, such as 4, 2")


def show_chain(events: list[Step], current: int) -> None:
    draw(tag("p.quiet.group", "The whole chain. Tap a link to go to it."))
    with st.container(key="chain", gap=None):
        for n, each in list(enumerate(events, 1))[max(0, current - _LINKS_LISTED // 2) :][:_LINKS_LISTED]:
            words = plain(f"{n}. {each.in_words} " + " ".join(f"[{clause.id}]" for clause in each.set_off_by))
            label = f"**{words}**" if n == current else words
            st.button(label, f"link-{n}", on_click=look_at, args=(each.number, n), type="tertiary", wrap=True)


ruled = situation_editor.attempt(lambda: in_worker(outline, Lane.VERDICT)(book, link.given))
if isinstance(ruled, InputError):
    situation_editor.heading("The table", ("given",))
    situation_editor.typing(book, ruled)
else:
    steps = ruled.steps
    shown, next_step = st.columns(2, gap="medium")
    with shown:
        if link.given:
            show_step(ruled)
            if ruled.drafted:
                draw(notice(drafted_sentence(ruled.drafted)))
        else:
            situation_editor.examples(
                [each for each in in_worker(starts, Lane.VERDICT)(book) if any(map(is_step, each.given))],
                lambda: look_at(1, 1),
            )
    with next_step:
        situation_editor.heading("What happens next?" if link.given else "Set up a table", ("given",))
        with st.container(border=True, key="editor"):
            Composer(book, "step", happen).show()
            if link.given:
                controls.value_field("event", "What happens", "Add", typed, "Or type what happens")
        if steps:
            draw(tag("h2", "So far"))
            with st.container(key="told", gap=None):
                for number, event in list(steps.items())[-50:]:
                    words = plain(f"{number}. {event}")
                    st.button(words, f"step-{number}", on_click=look_at, args=(number, 1), type="tertiary", wrap=True)
            st.button("Take back the last step", on_click=take_back)
        if link.given:
            session.page_link("ruling", "Get a ruling on the table as it now stands →")
controls.scroll_if_asked()
