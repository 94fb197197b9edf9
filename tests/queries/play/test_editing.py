import pytest

from rulewright.queries import InputError
from rulewright.queries.play.edit_situation import asks_about, misspelling, with_lines, without_last_step, without_piece
from rulewright.queries.play.scenes import scene
from tests.queries.play.small import small


def test_a_fact_goes_before_the_steps_and_a_step_after_them():
    given = ["x is Cavalry", "then x is hit"]
    assert with_lines(small(), given, ["y is Infantry", "then x is hit"]) == (
        "x is Cavalry",
        "y is Infantry",
        "then x is hit",
        "then x is hit",
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("the strength of x is 4", "the strength of x is 5"),
        ("the distance from x to y is 4", "the distance from y to x is 5"),
        ("x is in copse", "x is in field"),
        ("x is Steady", "x is Routed"),
        ("x is not Shaken", "x is Shaken"),
    ],
)
def test_a_correction_takes_the_old_line_s_place(old, new):
    assert with_lines(small(), [old, "z is Steady"], [new]) == ("z is Steady", new)


def test_what_cannot_be_is_refused():
    with pytest.raises(InputError, match="nothing is both"):
        with_lines(small(), ["x is Cavalry"], ["x is Infantry"])


def test_a_second_of_a_kind_gives_the_first_a_name():
    given = with_lines(small(), ["x is in a Woods", "y holds the Woods"], ["Woods 1 is a Woods", "z is in Woods 1"])
    grounds = {each.name: each.on for each in scene(small(), given).pieces}
    assert grounds["x"] == grounds["y"] != grounds["z"] == "Woods 1"


def test_a_piece_leaves_with_every_line_about_it():
    given = ["x charges y", "x charges y", "y is Cavalry", "then x is hit", "then y is hit"]
    assert without_piece(small(), given, "x") == ("y is Cavalry", "then y is hit")


def test_the_other_pieces_stay_when_one_leaves():
    left = without_piece(small(), ["x charges y", "x holds copse"], "x")
    assert [(each.name, each.sort) for each in scene(small(), left).pieces] == [("y", "unit"), ("copse", "terrain")]


@pytest.mark.parametrize(
    ("question", "about"),
    [("is Red Shaken?", True), ("is red Shaken?", True), ("is Red Guard Shaken?", False), ("is Red Shakn?", False)],
)
def test_a_question_is_about_a_piece_only_if_it_names_that_piece(question, about):
    assert asks_about(small(), ["Red charges Red Guard"], question, "Red") is about


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("gaurds", "guards"),
        ("guard", "guards"),
        ("Rde", "Red"),
        ("compny A", "company A"),
        ("Guards", None),
        ("Blue", None),
        ("company B", None),
        ("guards 2", None),
    ],
)
def test_a_new_name_much_like_an_old_one_is_a_misspelling(name, meant):
    found = misspelling(small(), ["guards charges Red", "company A is Steady"], f"then {name} is hit")
    assert (found and found.mended) == (meant and f"then {meant} is hit")


def test_only_a_step_is_taken_back():
    assert without_last_step(["x is Cavalry", "then x is hit", "Then y is hit"]) == ("x is Cavalry", "then x is hit")
    assert without_last_step(["x is Cavalry"]) == ("x is Cavalry",)
