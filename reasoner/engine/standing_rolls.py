"""Which rolls outlast a step. One stands while its rule applies with the same number of dice and the same target."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.traversal import rolls_in
from rulewright.reasoner.engine.constraints import checked_model
from rulewright.reasoner.engine.instances import Fault, RollKey, Rolls
from rulewright.reasoner.engine.model import Model


class Due(NamedTuple):
    """The rolls that a table calls for, and the sites whose rolls cannot be listed, since a sum gathers them."""

    keys: set[RollKey]
    gathered: set[str]


def due_rolls(db: Model, sites: Container[str]) -> Due:
    """Of the standing rules, at these sites. A condition that has dice of its own is taken as met."""
    due = Due(set(), set())
    for rule in (db.program.rules[n] for n in db.program.rolling):
        if rule.trigger or not any(each in sites for each in rule.sites):
            continue
        body = db.plans.kept(rule.body, "without dice", partial(_without_dice, rule.body))
        rolls = [each for each in rolls_in(rule.body, rule.conclusion) if each.site in sites]
        for binding in db.matches(body, {}, ()):
            for roll in rolls:
                if not all(name in binding for name in roll.terms):
                    due.gathered.add(roll.site)
                    continue
                with suppress(Fault):
                    due.keys.update(filter(None, [db.roll_key(roll, binding)]))
    return due


def without_lapsed_rolls(db: Model) -> Model:
    """A roll that hung on a lapsed one lapses too. An event's own rolls stay, since no later event can read them."""
    while sites := {key[0] for key in db.rolls if not key[2]}:
        keys, gathered = due_rolls(db, sites)
        left = {key: made for key, made in db.rolls.items() if key[2] or key in keys or key[0] in gathered}
        if len(left) == len(db.rolls):
            break
        db = with_rolls(db, left)
    return db


def with_rolls(db: Model, rolls: Rolls) -> Model:
    return checked_model(db.program, db.names, db.givens, db, rolls)


def _without_dice(body: ir.Body) -> ir.Body:
    return replace(body, conditions=tuple(each for each in body.conditions if not rolls_in(each)))
