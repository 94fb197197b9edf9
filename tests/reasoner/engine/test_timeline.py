from rulewright.queries import ruling
from tests.writing import answer, book, refusal, says

BURST = "rule burst:\n when a Unit (router) bursts through a Unit (friend)\n then the friend becomes Shaken"
AGAIN = "rule again:\n when a Unit (router) bursts through a Shaken Unit (friend)\n then the friend becomes Routed"


def test_conditions_read_the_table_before_the_event():
    opened, event = book(BURST, AGAIN), "then x bursts through y"
    assert [says(opened, "y is Routed", *[event] * times) for times in (1, 2)] == ["no", "yes"]


def test_stopping_a_wider_state_leaves_the_narrower_and_says_why():
    found = answer(
        book("rule calm:\n when a Unit rallies\n then the Unit stops being Disordered"),
        "x is Disordered",
        "x is Routed",
        "then x rallies",
    )
    assert found.verdict == "yes"
    assert found.notes == (
        "By [2] Clause, x stops being Disordered. But it still is, for another reason: x is Routed.",
    )


def test_stopping_a_state_loses_the_states_that_it_implied_but_no_kind():
    opened = book("rule r:\n when the turn ends\n then a Routed Unit stops being Routed")
    given = ["x is Routed", "then the turn ends"]
    assert [says(opened, f"x is {each}", *given) for each in ("Shaken", "a Unit")] == ["no", "yes"]
    assert answer(opened, "x is Shaken", *given).by == ("r",)


def test_a_conflict_of_effects_is_the_verdict_and_later_lies_upstream():
    opened = book(
        BURST,
        "rule zeal:\n when a Unit bursts through a Guard\n then the Guard stops being Shaken",
        "rule d: a Shaken Unit gets Dread",
    )
    given = ["y is a Guard", "then x bursts through y"]
    assert (says(opened, "y is Shaken", *given), answer(opened, "y is Shaken", *given).by) == (
        "conflict",
        ("burst", "zeal"),
    )
    later = answer(opened, "y gets Dread", *given, "then the turn ends")
    assert (later.verdict, [(each.rules, each.event) for each in later.upstream_conflicts]) == (
        "silent",
        [(("burst", "zeal"), "x bursts through y")],
    )
    assert not answer(opened, "x gets Dread", *given).upstream_conflicts


LOSS = "rule {0}:\n when a Unit rallies\n then the strength of the Unit goes down by 1"


def test_losses_add_up_and_clash_with_a_setting():
    given = ["the strength of x is 6", "then x rallies"]
    assert says(book(LOSS.format("a"), LOSS.format("b")), "the strength of x", *given) == "4"
    found = ruling(
        book(LOSS.format("a"), "rule b:\n when a Unit rallies\n then the strength of the Unit becomes 9"), given
    )
    assert [(each.question, each.rules) for each in found.conflicts] == [("the strength of x", ("a", "b"))]


def test_a_loss_from_a_missing_number_is_missing():
    found = answer(book(LOSS.format("a")), "the strength of x", "then x rallies")
    assert (found.verdict, found.missing) == ("silent", ("the strength of x",))


def test_a_number_that_an_event_made_unknown_does_not_fall_back_on_its_default():
    opened = book(
        "rule default: the move of a Unit is 6",
        "rule r:\n when a Unit rallies\n then the move of the Unit becomes the strength of the Unit",
    )
    found = answer(opened, "the move of x", "then x rallies")
    assert (found.verdict, found.missing) == ("silent", ("the strength of x",))


def test_an_event_can_make_a_number_unknown():
    opened = book(
        "rule r:\n when the turn ends\n then the move of a Unit becomes unknown\n and the strength of the Unit becomes unknown"
    )
    found = answer(opened, "the move of x", "the move of x is 3", "then the turn ends")
    assert (found.verdict, found.missing, found.by) == ("silent", ("the move of x",), ("r",))


def test_a_level_moves_and_stops_at_the_end_of_its_scale():
    opened = book(
        "scale: Morale is Eager, Steady, Wavering\nnumber: the morale of a Unit (on the Morale scale)\nevent: a Unit rolls a number",
        "rule r:\n when a Unit rolls a number (roll)\n and the roll is less than 4\n then the morale of the Unit moves 1 down",
    )
    rolls = ([6], [1], [1, 6, 2, 3])
    assert [says(opened, "the morale of x", "x is Eager", *(f"then x rolls {n}" for n in each)) for each in rolls] == [
        "Eager",
        "Steady",
        "Wavering",
    ]


def test_facts_can_change_midway():
    given = [
        "x is in a Woods",
        "x is Routed",
        "then now x is in field",
        "then now x is not Shaken",
        "then no longer x is in field",
    ]
    assert [says(book(), each, *given) for each in ("x is in a Terrain", "x is Routed", "x is a Unit")] == [
        "no",
        "no",
        "yes",
    ]


def test_an_event_that_the_rules_forbid_still_happens_with_a_warning():
    opened = book(
        "event: a Unit retires (does withdraw)\nrule no: a Guard may not withdraw\nrule r:\n when a Unit retires\n then the Unit becomes Shaken"
    )
    found = answer(opened, "x is Shaken", "x is a Guard", "then x retires")
    assert (found.verdict, found.warnings) == ("yes", ('"x retires" was played, but x may not withdraw (rule no)',))
    assert not answer(opened, "x is Shaken", "then x retires").warnings


SPREAD = "rule spread:\n when a Unit (router) bursts through a Unit (friend)\n and a Unit (next) is next to the friend\n{0} then the friend bursts through the next"


def test_a_chain_runs_in_order_and_shows_in_the_timeline():
    found = ruling(book(BURST, SPREAD.format("")), ["b is next to c", "c is next to d", "then a bursts through b"])
    assert [(step.number, step.event, step.chained) for step in found.timeline] == [
        (1, "a bursts through b", False),
        (1, "b bursts through c", True),
        (1, "c bursts through d", True),
    ]
    assert [(each.what, each.statement, each.citations[0].id) for each in found.timeline[0].changes] == [
        ("begins", "b is Shaken", "2"),
        ("queued", "b bursts through c", "3"),
    ]


def test_an_endless_chain_names_its_rules():
    ring = ["b is next to c", "c is next to d", "d is next to b", "then a bursts through b"]
    error = refusal(ruling, book(BURST, SPREAD.format("")), ring)
    assert (error.diagnostics[0].code, "spread (rules.md:" in str(error), "burst (" in str(error)) == (
        "endless-chain",
        True,
        False,
    )
    assert says(book(BURST, SPREAD.format(" and the next is not Shaken\n")), "d is Shaken", *ring) == "yes"


def test_a_chain_that_never_repeats_is_bounded_too():
    opened = book(LOSS.format("a"), "rule again:\n when a Unit rallies\n then the Unit rallies")
    assert "again" in str(refusal(ruling, opened, ["the strength of x is 1", "then x rallies"]))
