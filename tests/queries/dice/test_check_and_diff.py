from fractions import Fraction

import pytest

from rulewright.queries import check, diff, open_files
from tests.reasoner.chance.dicing import diced
from tests.writing import clause, says, sheet

NERVE = "rule nerve: the roll of a Unit is 2D6"
SHAKEN = "rule shaken: if the roll of a Unit is at most {} then the Unit is Shaken"
HIT = "rule hit: the hits of a Unit is the successes of (the shots of the Unit) D6 needing {}+"


def found(opened, *kinds):
    findings = check(opened, bound=2).findings
    assert [each.message for each in findings if each.kind == "unknown"] == []
    return [each for each in findings if each.kind in kinds]


@pytest.mark.parametrize(
    "logic",
    [
        f"{NERVE}\n{SHAKEN.format(6)}\nrule steady: if the roll of a Unit is at least 6 then the Unit is not Shaken",
        f"{NERVE}\nrule steady: the roll of a Guard is 3D6",
        f"{NERVE}\nrule steady: the roll of a Guard is 7",
        "rule nerve: if a Unit is a Guard and D6 is 6 then the Unit is Shaken\nrule steady: a Guard is not Shaken",
        "rule nerve: when a Unit rallies and 2D6 is 2 then the Unit becomes Shaken\nrule steady: when a Guard rallies then the Guard stops being Shaken",
        f"{HIT.format(4)}\nrule nerve: 1s are re-rolled for the hits of a Guard\nrule steady: no dice are re-rolled for the hits of a Lancer",
        f"{HIT.format(4)}\nrule nerve: a natural 6 always succeeds for the hits of a Guard\nrule steady: a natural 6 always fails for the hits of a Lancer",
        f"{HIT.format(4)}\nrule nerve: a natural 6 adds D3 to the hits of a Guard\nrule steady: a natural 6 adds nothing to the hits of a Lancer",
    ],
)
def test_a_contradiction_that_some_roll_brings_about_is_found_and_replays(logic):
    opened = diced(logic)
    [finding] = found(opened, "contradiction")
    assert "steady" in finding.rules
    assert says(opened, finding.question, *finding.situation) == "conflict"


@pytest.mark.parametrize(
    ("dice", "most"),
    [
        ("2D6", 12),
        ("D6 + 3", 9),
        ("the highest 2 of 3D6", 12),
        ("the successes of 4D6 needing 5+", 4),
        ("the failures of 4D6 needing 1+", 0),
    ],
)
def test_only_what_the_dice_can_show_is_searched(dice, most):
    def findings(least):
        logic = f"rule roll: the roll of a Unit is {dice}\nrule high: if the roll of a Unit is more than {least} then the Unit is Shaken"
        return {
            each.kind
            for each in found(diced(logic, "rule guards: a Guard is not Shaken"), "contradiction", "dead-rule")
        }

    assert (findings(most - 1), findings(most)) == ({"contradiction"}, {"dead-rule"})


@pytest.mark.parametrize(("last", "details"), [("4-5", [("nothing fits a roll of 6",)]), ("4-6", [])])
def test_a_table_that_stops_short_of_a_roll_is_reported(last, details):
    logic = """
    number: the roll of a Unit
    number: the loss of a Unit
    table: Harm
    rule roll: the roll of a Unit is D6
    rule loss: the loss of a Unit is the Loss in Harm for the roll of the Unit
    """
    opened = open_files({"rules.md": clause(1, logic, f"| Die | Loss |\n|---|---|\n| 1-3 | 1 |\n| {last} | 2 |\n")})
    assert [each.details for each in found(opened, "table-gap")] == details


def test_two_rules_with_the_same_dice_agree():
    assert found(diced(NERVE, "rule again: the roll of a Guard is 2D6"), "contradiction") == []


@pytest.mark.parametrize(
    ("old", "new", "about", "before", "after"),
    [
        (SHAKEN.format(6), SHAKEN.format(7), "the chance that Blue is Shaken", "5/12", "7/12"),
        (
            "rule b: the bonus of a Unit is D6",
            "rule b: the bonus of a Unit is D8",
            "the average of the bonus of Blue",
            "7/2",
            "9/2",
        ),
        (
            "rule b: the bonus of a Unit is 2D2",
            "rule b: the bonus of a Unit is D3 + 1",
            "the chance that the bonus of Blue is 3",
            "1/2",
            "1/3",
        ),
        ("", "rule again: 1s are re-rolled for the roll of a Guard", "the average of the roll of Blue", "7", "47/6"),
        (
            "rule test: when a Unit rallies and D6 is 1 then the Unit becomes Shaken",
            "rule test: when a Unit rallies and D6 is at most 2 then the Unit becomes Shaken",
            "the chance that Blue is Shaken",
            "1/6",
            "1/3",
        ),
    ],
)
def test_diff_says_how_an_erratum_moved_the_odds(old, new, about, before, after):
    opened = diced(NERVE, old, mended=sheet(clause("E1", f"replaces [4]\n{new}")))
    comparison = diff(opened.in_edition("none"), opened, bound=1)
    assert comparison.unknown == ()
    assert {(each.sort, each.question, each.before, each.after, each.entries) for each in comparison.changes} == {
        ("odds move", about, before, after, ("E1",))
    }


def test_a_new_target_moves_the_odds_of_a_pool():
    opened = diced(HIT.format(4), mended=sheet(clause("E1", f"replaces [3]\n{HIT.format(3)}")))
    [change] = diff(opened.in_edition("none"), opened, bound=1).changes
    assert (change.sort, Fraction(change.after) / Fraction(change.before)) == ("odds move", Fraction(4, 3))


def test_a_change_to_what_one_roll_means_shows_even_if_the_odds_stay():
    old, new = (f"rule shaken: if the roll of a Unit is {each} then the Unit is Shaken" for each in (2, 12))
    opened = diced(NERVE, old, mended=sheet(clause("E1", f"replaces [4]\n{new}")))
    changes = diff(opened.in_edition("none"), opened, bound=1).changes
    assert {(each.situation[-1], each.after) for each in changes} == {
        ("the roll of Blue is 2", "no"),
        ("the roll of Blue is 12", "yes"),
    }


def test_a_change_to_a_pool_of_rolled_size_is_shown_with_a_number_of_dice_that_can_be_rolled():
    hit = "rule hit: the hits of a Unit is the successes of (2 rolls of the shots of the Unit) D6 needing {}+"
    opened = diced(hit.format(4), mended=sheet(clause("E1", f"replaces [3]\n{hit.format(3)}")))
    comparison = diff(opened.in_edition("none"), opened, bound=1)
    [change] = comparison.changes
    assert (Fraction(change.after) / Fraction(change.before), comparison.unknown) == (Fraction(4, 3), ())
