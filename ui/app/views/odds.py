"""Odds: pick an attacker, a target and a weapon, and see what the dice may bring, and by which clauses."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from rulewright.queries import InputError
from rulewright.queries.pages.odds import Attack, Change, attacks, choices, has_dice, odds, units_on
from rulewright.queries.pages.play import is_step, starts, with_lines
from rulewright.ui.app.components.cards import mistakes_shown, sentence
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import army_lists, controls, odds_panel, situation_editor
from rulewright.ui.app.state import session
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane

ROLLED, WITH, WITHOUT = "rolled", "with", "without"

book, link = session.book(), session.link()


def forget(*names: str) -> None:
    for name in names:
        st.query_params.pop(name, None)


def pick(name: str, label: str, options: Sequence[str]) -> str:
    """A choice that the address keeps. Rolls belong to one attack, so only a new outcome keeps them."""

    def keep() -> None:
        st.query_params[name] = st.session_state[f"pick-{name}"]
        forget(*(ROLLED, WITH, WITHOUT) * (name != "outcome"))

    chosen = next((each for each in options if each == st.query_params.get(name)), options[0])
    st.selectbox(label, options, key=controls.following(f"pick-{name}", chosen), on_change=keep, format_func=unquoted)
    return chosen


def unquoted(words: str) -> str:
    return words.replace('"', "")


def compare(change: Change) -> None:
    forget(WITH, WITHOUT)
    st.query_params[WITH if change.added else WITHOUT] = change.line


def tell(line: str) -> None:
    session.update(given=in_worker(with_lines)(book, session.link().given, [line]))


def roll(line: str) -> None:
    st.query_params[ROLLED] = [*st.query_params.get_all(ROLLED), line]


def stated(given: Sequence[str], *lines: str) -> tuple[str, ...]:
    """After any events, a statement holds from then on."""
    late = any(map(is_step, given))
    return in_worker(with_lines)(book, given, [f"then now {each}" if late else each for each in lines])


def chosen_attack(units: list[str]) -> Attack | None:
    with st.container(horizontal=True, wrap=False):
        attacker = pick("attacker", "Attacker", units)
        target = pick("target", "Target", [each for each in units if each != attacker])
    ways = {each.line: each for each in in_worker(attacks)(book, link.given, attacker, target)}
    if not ways:
        draw(tag("p", f"Nothing that {unquoted(attacker)} can do to {unquoted(target)} rolls any dice on this table."))
        return None
    return ways[pick("attack", "Attack", sorted(ways, key=lambda line: line not in link.given))]


def show_odds(attack: Attack) -> None:
    rolls = st.query_params.get_all(ROLLED)
    unrolled = link.given if attack.line in link.given else stated(link.given, attack.line)
    table, offered = stated(unrolled, *rolls), in_worker(choices)(book, unrolled, attack)
    if not offered.outcomes:
        draw(tag("p", "No number or state of these two hangs on the dice."))
        return
    question = pick("outcome", "Outcome", offered.outcomes)
    columns = {"As it stands": (now := in_worker(odds)(book, question, table))}
    with mistakes_shown():
        if line := st.query_params.get(WITH):
            columns[f"If {unquoted(line)}"] = in_worker(odds)(book, question, stated(table, line))
        elif line := st.query_params.get(WITHOUT):
            columns[f"Without “{unquoted(line)}”"] = in_worker(odds)(book, question, [x for x in table if x != line])
    odds_panel.result(columns)
    for number in dict.fromkeys(each for column in columns.values() for each in column.missing):
        draw(tag("p.group", f"Give {unquoted(number)}."))
        controls.number_field(f"give-{number}", number, "Use it", book, partial(give, number))
    if not now.missing:
        comparisons(offered.changes, table)
        draw(tag("h2", "Roll by roll"), *(tag("p", tag("b", "Rolled: "), sentence(unquoted(each))) for each in rolls))
        if rolls:
            st.button("Roll again", on_click=forget, args=(ROLLED,))
        odds_panel.chain(book, now, roll)
        session.page_link("ruling", "See it as a ruling →", given=table, ask=question)


def give(number: str, value: object) -> None:
    tell(f"{'then now ' * any(map(is_step, session.link().given))}{number} is {value}")


def comparisons(changes: Sequence[Change], table: Sequence[str]) -> None:
    def typed(line: str) -> None:
        stated(table, line)
        compare(Change(line.strip()))

    draw(tag("h2", "What if…"))
    if st.query_params.get(WITH) or st.query_params.get(WITHOUT):
        st.button("Stop comparing", on_click=forget, args=(WITH, WITHOUT))
    options = [(f"{'' if each.added else 'without: '}{unquoted(each.line)}", each) for each in changes]
    controls.chips("changes", options, compare, 3)
    controls.value_field("change", "Another change", "Compare", typed, "Or type a change")


units = situation_editor.attempt(lambda: in_worker(units_on, Lane.VERDICT)(book, link.given))
set_up = not isinstance(units, InputError) and len(units) > 1
with st.expander(
    plain(f"The table: {len(units)} units" if isinstance(units, list) and units else "The table"), not set_up
):
    army_lists.loader(book)
    situation_editor.typing(book, units if isinstance(units, InputError) else None)
    situation_editor.undo_button(("given",))
army_lists.loaded(book)
if not has_dice(book):
    draw(tag("p", "No rule of this book rolls dice for an attack, so there are no odds to show here."))
elif set_up and isinstance(units, list):
    with mistakes_shown():
        if chosen := chosen_attack(units):
            show_odds(chosen)
else:
    draw(tag("p", "Load two army lists, or name two units in the table's sentences."))
    offered = in_worker(starts, Lane.VERDICT)(book)
    situation_editor.examples([each for each in offered if not any(map(is_step, each.given))])
