"""A clause's read-back on the page: what its logic says, and the tables that show each rule."""

from collections.abc import Iterator

import streamlit as st
from markupsafe import Markup

from rulewright.queries import OpenBook
from rulewright.queries.pages.read_back import ReadBack, RuleReadBack, Table, read_back
from rulewright.ui.app.components.cards import folded, mistakes_shown, notice
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.workers.calls import in_worker

_DECLARATIONS, _DEFAULTS, _RULES = 4, 2, 6


def show_read_back(book: OpenBook, clause: str, key: str = "read-back") -> None:
    """`clause` is an id in the book. The words come at once. The tables take a search, so they wait for a switch."""
    with mistakes_shown():
        found = read_back(book, clause, tables=False)
        if found.rules and st.toggle("Show where it fires, and just fails", key=key):
            with st.spinner("Setting up the tables…"):
                found = in_worker(read_back)(book, clause)
        draw(*_parts(found))


def _parts(found: ReadBack) -> Iterator[Markup]:
    if found.note:
        yield notice(found.note) if found.left_out else tag("p.quiet", found.note)
    yield from folded([tag("p", each) for each in found.declares], _DECLARATIONS, "declarations")
    yield from folded([_rule(each) for each in found.rules], _RULES, "rules")


def _rule(rule: RuleReadBack) -> Markup:
    return tag(
        "div.clause.read-back",
        tag("p", tag("b", f"{rule.rule}: "), rule.says),
        *folded([tag("p.quiet", each) for each in rule.defaults], _DEFAULTS, "things that go without saying"),
        tag("div.tables", _table("It fires", rule.fires), _table("It just fails", rule.just_fails))
        if rule.fires
        else None,
        tag("p.quiet", rule.no_table) if rule.no_table else None,
    )


def _table(heading: str, table: Table | None) -> Markup | None:
    if table is None:
        return None
    return tag(
        "div",
        tag("p", tag("b", heading), f", {table.change}" if table.change else None),
        tag("ul", *(tag("li", line) for line in table.situation)),
        tag("p", f"{table.question} ", tag("b", table.outcome)) if table.question else None,
    )
