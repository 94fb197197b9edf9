"""A question in the player's own words: the reply if it is sure, or else readings to tap; and the nearest clauses."""

import streamlit as st

from rulewright.queries import Consultation, Diagnostic, InputError, OpenBook, Reading, consult
from rulewright.queries.pages.play import as_a_question, with_articles, with_lines
from rulewright.queries.pages.wording import grounds_replied, verdict_replied
from rulewright.ui.app.components import answer_card
from rulewright.ui.app.components.cards import badge, show_error
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import controls
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

_CLAUSES_SHOWN = 3


def show(book: OpenBook, mistake: InputError) -> None:
    """`mistake` is why the question is not in the book's own language. It is shown if it suggests a correction."""
    link, place = session.link(), st.empty()

    def waiting() -> None:
        with place:
            draw(tag("p.lead", "Looking it up…"))

    try:
        found = in_worker(consult, if_slow=waiting)(book, link.ask, link.given)
    except InputError as error:
        with place:
            show_error(error)
        return
    with place.container(key="consultation", gap="xsmall"):
        if found.reply:
            _reply(book, found)
        else:
            if _is_a_slip(mistake.diagnostics[0], found) or not (found.readings or found.clauses):
                show_error(mistake)
            _readings(book, found)
        controls.show_mistake("reading")
        _clauses(found)


def _is_a_slip(mistake: Diagnostic, found: Consultation) -> bool:
    """A word that is not the book's is no mistake if the first reading makes sense of it."""
    if not mistake.hint.startswith("did you mean"):
        return False
    if mistake.code != "unknown-term" or not found.readings:
        return True
    return any(f'"{word}"'.casefold() in mistake.message.casefold() for word in found.readings[0].unused)


def _reply(book: OpenBook, found: Consultation) -> None:
    [reading] = found.readings
    answer = reading.answer_in_words(book)
    draw(
        answer_card.banner(answer, verdict=verdict_replied(book, found.reply or "", answer)),
        tag("p", " ".join([found.understood, *reading.caveats])),
        *answer_card.clauses(grounds_replied(answer), large=True),
    )
    if answer.verdict in ("yes", "no"):
        _offer(book, reading, "Put this on the table, to check for exceptions", "reading-sure")


def _readings(book: OpenBook, found: Consultation) -> None:
    if found.readings:
        words = " Tap the one that you mean." if len(found.readings) > 1 else " Tap this if it is what you mean."
        draw(tag("p.lead", badge("depends", "Not sure"), words))
    elif found.clauses:
        draw(tag("p.lead", "I have no ruling on that, so read the clauses."))
    for number, reading in enumerate(found.readings):
        _offer(book, reading, reading.in_words, f"reading-{number}")
        draw(tag("p.quiet", " ".join(reading.caveats)) if reading.caveats else None)


def _offer(book: OpenBook, reading: Reading, label: str, key: str) -> None:
    def take() -> None:
        before = session.link().given
        reword = in_worker(with_articles, Lane.VERDICT)
        lines, question = reword(book, before, reading.given, reading.question, reading.descriptions)
        given = in_worker(with_lines, Lane.VERDICT)(book, before, lines)
        session.update(given=given, ask=in_worker(as_a_question, Lane.VERDICT)(book, question, given))
        controls.back_to_top()

    # The key holds the question, so that a second tap cannot take a reading that was never seen.
    st.button(plain(label), f"{key}-{session.link().ask}", on_click=controls.guarded("reading", take), width="stretch")


def _clauses(found: Consultation) -> None:
    cited = found.readings[0].answer.clauses if found.reply else ()
    others = found.clauses[bool(cited) :][:_CLAUSES_SHOWN]
    cards = [
        tag(
            "figure.clause",
            tag("div.prose", *(tag("p", line) for line in each.excerpt.splitlines())),
            tag("figcaption", tag("span.cited", tag("span", tag("b", f"[{each.number}]"), f" {each.title}"))),
        )
        for each in others
    ]
    if cited and cards:
        draw(tag("details.more", tag("summary", "Other clauses near the question"), *cards))
    elif cards:
        draw(tag("p.quiet", "The nearest clauses"), *cards)
    draw(tag("p.quiet", found.note) if found.note else None)
