"""Odds: pick an attacker, a target and a weapon, and see what the dice may bring, and by which clauses."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.odds import (
    Attack,
    Change,
    Odds,
    Setup,
    attacks,
    choices,
    has_dice,
    odds,
    table_of,
    telling,
    units_on,
)
from rulewright.queries.pages.play import is_step, starts, with_lines
from rulewright.ui.app.components.cards import mistakes_shown, sentence
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import army_lists, controls, odds_panel, situation_editor
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

ROLLED, THEN, WITH, WITHOUT = "rolled", "then", "with", "without"

book, link = session.book(), session.link()


def forget(*names: str) -> None:
    for name in names:
        st.query_params.pop(name, None)


def pick(name: str, label: str, options: Sequence[str], words: Callable[[str], str] | None = None) -> str:
    """A choice that the address keeps. Rolls belong to one attack, so only a new outcome keeps them."""

    def keep() -> None:
        st.query_params[name] = st.session_state[f"pick-{name}"]
        if name != "attacker":
            keep_the_pair()
        forget(*(ROLLED, THEN, WITH, WITHOUT) * (name != "outcome"))

    chosen = next((each for each in options if each == st.query_params.get(name)), options[0])
    st.selectbox(
        label, options, key=controls.following(f"pick-{name}", chosen), on_change=keep, format_func=words or unquoted
    )
    return chosen


def keep_the_pair() -> None:
    """Who is offered first hangs on the lists, which the address does not hold."""
    for name in ("attacker", "target"):
        st.query_params[name] = st.session_state[f"pick-{name}"]


def unquoted(words: str) -> str:
    return words.replace('"', "")


def compare(change: Change) -> None:
    keep_the_pair()
    forget(WITH, WITHOUT)
    st.query_params[WITH if change.added else WITHOUT] = change.line


def tell(line: str) -> None:
    session.update(given=in_worker(with_lines)(book, session.link().given, [line]))


def roll(setup: Setup, line: str) -> None:
    in_worker(table_of)(book, replace(setup, rolls=(*setup.rolls, line)))
    st.query_params[ROLLED] = [*setup.rolls, line]
    keep_the_pair()


def follow() -> None:
    st.query_params[THEN] = st.session_state["sequels"]
    forget("outcome")
    keep_the_pair()


def chosen_attack(units: list[str]) -> Attack | None:
    with st.container(horizontal=True, wrap=False):
        attacker = pick("attacker", "Attacker", units)
        friends = army_lists.side_of(attacker)
        others = sorted((each for each in units if each != attacker), key=lambda each: each.strip('"') in friends)
        target = pick("target", "Target", others)
    ways = {each.line: each for each in in_worker(attacks)(book, link.given, attacker, target)}
    if not ways:
        draw(tag("p", f"Nothing that {unquoted(attacker)} can do to {unquoted(target)} rolls any dice on this table."))
        return None
    lines = sorted(ways, key=lambda line: line not in link.given)
    return ways[pick("attack", "Attack", lines, lambda line: in_short(ways[line]))]


def in_short(attack: Attack) -> str:
    """The attacker is named above, and a phone has no room to name it twice more."""
    name, words = (
        unquoted(attack.attacker),
        unquoted(attack.line).removeprefix("then ").removeprefix(unquoted(attack.attacker)),
    )
    if attack.weapon:
        weapon = unquoted(attack.weapon)
        words = words.replace(weapon, weapon.removeprefix(name).removeprefix("'s").lstrip("' "), 1)
    return words.strip()


def before_events(setup: Setup) -> Odds:
    """The attack's own rolls are over once an event has followed it."""
    setup = replace(setup, sequels=())
    question = next(iter(in_worker(choices)(book, setup).outcomes), "0")
    return in_worker(odds)(book, question, in_worker(table_of)(book, setup))


def table_with(setup: Setup, change: Change) -> Sequence[str] | None:
    """None if the change is possible, but the dice that were rolled do not fit it."""
    try:
        return in_worker(table_of)(book, setup, change)
    except InputError:
        in_worker(table_of)(book, replace(setup, rolls=()), change)
        return None


def show_odds(attack: Attack) -> None:
    setup = Setup(link.given, attack, tuple(st.query_params.get_all(ROLLED)), tuple(st.query_params.get_all(THEN)))
    if setup.rolls or setup.sequels:
        try:
            in_worker(table_of)(book, setup)
        except InputError:  # The table has changed under them.
            st.button("Start this attack again", on_click=forget, args=(ROLLED, THEN))
    table, offered = in_worker(table_of)(book, setup), in_worker(choices)(book, setup)
    if offered.sequels:
        st.session_state["sequels"] = list(setup.sequels)
        st.multiselect(
            "And then",
            offered.sequels,
            key="sequels",
            on_change=follow,
            format_func=lambda line: unquoted(line).removeprefix("then "),
            placeholder="Nothing more",
        )
    if not offered.outcomes:
        draw(tag("p", "No number or state of these two hangs on the dice."))
        return
    question = pick("outcome", "Outcome", offered.outcomes)
    columns = {"As it stands": (now := in_worker(odds)(book, question, table))}
    if line := st.query_params.get(WITH) or st.query_params.get(WITHOUT):
        change = Change(line, WITH in st.query_params)
        with mistakes_shown():
            heading = f"If {unquoted(line)}" if change.added else f"Without “{unquoted(line)}”"
            if (changed := table_with(setup, change)) is None:
                draw(tag("p.quiet", f"{heading}, other dice would have been rolled, so there is nothing to compare."))
            else:
                columns[heading] = in_worker(odds)(book, question, changed)
    odds_panel.result(columns)
    for number in dict.fromkeys(each for column in columns.values() for each in column.missing):
        draw(tag("p.group", f"Give {unquoted(number)}."))
        controls.number_field(f"give-{number}", number, "Use it", book, partial(give, number))
    if not now.missing:
        what_if = st.container()
        rolled = (tag("p", tag("b", "Rolled: "), sentence(unquoted(each))) for each in setup.rolls)
        draw(tag("h2", "Roll by roll"), *rolled)
        if setup.rolls:
            st.button("Roll again", on_click=forget, args=(ROLLED,))
        odds_panel.chain(shown := before_events(setup) if setup.sequels else now, partial(roll, setup))
        if setup.sequels or is_step(attack.line):
            odds_panel.aftermath(now, shown)
        session.page_link("ruling", "See it as a ruling →", given=table, ask=question)
        with what_if:  # Last, since each change is tried.
            comparisons(setup, question, offered.changes)


def give(number: str, value: object) -> None:
    tell(f"{'then now ' * any(map(is_step, session.link().given))}{number} is {value}")
    keep_the_pair()


def comparisons(setup: Setup, question: str, changes: Sequence[Change]) -> None:
    def typed(line: str) -> None:
        in_worker(table_of)(book, setup, Change(line.strip()))
        compare(Change(line.strip()))

    draw(tag("h2", "What if…"))
    if st.query_params.get(WITH) or st.query_params.get(WITHOUT):
        st.button("Stop comparing", on_click=forget, args=(WITH, WITHOUT))
    with suppress(InputError):  # Past the server's limit on time, they are offered untried.
        changes = in_worker(telling)(book, replace(setup, rolls=()), question, changes)
    options = [(f"{'' if each.added else 'without: '}{unquoted(each.line)}", each) for each in changes]
    controls.chips("changes", options, compare, 3)
    controls.value_field("change", "Another change", "Compare", typed, "Or type a change")


units = situation_editor.attempt(lambda: in_worker(units_on, Lane.VERDICT)(book, link.given))
set_up = not isinstance(units, InputError) and len(units) > 1
with st.expander(
    plain(f"The table: {len(units)} units" if isinstance(units, list) and units else "The table"),
    not set_up or army_lists.awaits_another(),
):
    army_lists.loader(book)
    situation_editor.typing(book, units if isinstance(units, InputError) else None)
    situation_editor.undo_button(("given",))
army_lists.loaded(book)
if not has_dice(book):
    draw(tag("p", "No rule of this book rolls dice, so there are no odds to show here."))
elif set_up and isinstance(units, list):
    with mistakes_shown():
        if chosen := chosen_attack(units):
            show_odds(chosen)
else:
    draw(tag("p", "Load two army lists, or name two units in the table's sentences."))
    offered = in_worker(starts, Lane.VERDICT)(book)
    situation_editor.examples([each for each in offered if not any(map(is_step, each.given))])
