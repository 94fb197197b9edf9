"""The corners of the language that the random books do not reach."""

import pytest

from rulewright.queries import open_files, ruling
from tests.writing import TERMS, answer, book, clause, refusal, says


def test_two_units_of_a_rule_differ_but_a_total_counts_the_rules_own():
    opened = book(
        "rule pair:\n if a Unit (one) is in a Terrain\n and a Unit (other) is in the Terrain\n then the one gets Shock",
        "rule all:\n if a Unit (one) is in a Terrain\n then the move of the one is count(a Unit where the Unit is in the Terrain)",
    )
    assert [says(opened, each, "x is in t") for each in ("x gets Shock", "the move of x")] == ["silent", "1"]


def test_a_conclusion_does_not_wait_for_anothers_things():
    assert (
        says(
            book("rule r:\n if a Unit is Routed\n then the Unit gets Dread\n and the Unit may not enter a Woods"),
            "x gets Dread",
            "x is Routed",
        )
        == "yes"
    )


def test_a_side_of_an_or_does_not_wait_for_the_others_things():
    opened = book("rule r:\n if a Unit is Shaken or the Unit is in a Woods\n then the Unit gets Dread")
    assert [says(opened, "x gets Dread", each) for each in ("x is Shaken", "x is in a Woods", "x is in a Marsh")] == [
        "yes",
        "yes",
        "silent",
    ]


def test_only_the_clashing_conclusion_is_struck_with_all_that_it_implied():
    opened = book(
        "rule r:\n if a Unit is a Guard\n then the Unit is Routed\n and the Unit gets Dread",
        "rule firm overrides r: a Guard is not Shaken",
    )
    assert [says(opened, f"x {each}", "x is a Guard") for each in ("is Disordered", "gets Dread")] == ["no", "yes"]


def test_an_exception_to_a_familys_denial_leaves_the_other_members_denied():
    opened = book("rule none: a Unit gets no Terrain Benefit", "rule high overrides none: a Guard gets Height")
    assert [
        says(opened, f"a Guard gets {each}") for each in ("Height", "Cover", "a Terrain Benefit", "no Terrain Benefit")
    ] == ["yes", "no", "yes", "no"]


def test_a_modifier_lost_against_one_opponent_is_kept_against_another():
    opened = book(
        "rule shock: a Lancer gets Shock",
        "rule trees overrides shock:\n if a Lancer charges a Unit (foe)\n and the foe is in a Woods\n then the Lancer does not get Shock against the foe",
    )
    given = ["x is a Lancer", "x charges y", "x charges z", "y is in a Woods"]
    assert [says(opened, f"x gets Shock against {each}", *given) for each in "yz"] == ["no", "yes"]
    assert (
        answer(opened, "x gets Shock", *given).headline == "In part: x gets Shock, but x does not get Shock against y."
    )
    assert [(each.against, each.add) for each in ruling(opened, given).totals] == [(None, "2"), ("y", "0")]


def test_a_situation_can_name_an_opponent_that_no_rule_does():
    given = ["x does not get Shock against y", "x is a Guard", "z is a Unit"]
    assert [says(book("rule r: a Guard gets Shock"), f"x gets Shock against {each}", *given) for each in "yz"] == [
        "no",
        "yes",
    ]


@pytest.mark.parametrize(
    ("pick", "extra", "total", "suppressed"),
    [
        ("best", "", "2", ["Cover"]),
        ("lowest", "", "1", ["Height"]),
        ("best", "worth -3 to melee", None, []),
        ("highest", "to melee", None, []),
    ],
)
def test_stacking_never_guesses_the_best(pick, extra, total, suppressed):
    third = f"Ditch is a Terrain Benefit {extra}\nrule d: a Unit gets Ditch" if extra else ""
    found = ruling(
        book(f"only the {pick} Terrain Benefit counts\nrule r: a Unit gets Cover and the Unit gets Height\n{third}"),
        "x is a Unit",
    )
    assert [each.add for each in found.totals if each.to == "melee"] == [total]
    assert [each.modifier for each in found.modifiers if each.status == "suppressed"] == suppressed


def test_two_values_for_a_modifier_conflict_and_are_left_out_of_the_total():
    found = ruling(book("rule a: a Unit gets Dread worth 1\nrule b: a Guard gets Dread worth 2"), "x is a Guard")
    assert [(each.rules, each.question) for each in found.conflicts] == [(("a", "b"), "x gets Dread")]
    assert [(each.add, each.disputed) for each in found.totals] == [("0", ("Dread",))]


def test_a_missing_value_disputes_none_and_is_named():
    found = answer(
        book("rule a: the move of a Unit is 6\nrule b: the move of a Guard is the strength of the Guard"),
        "the move of x",
        "x is a Guard",
    )
    assert (found.value, found.missing, found.provisional) == ("6", ("the strength of x",), True)


def test_a_rule_can_ask_whether_a_number_is_known():
    opened = book(
        "rule a:\n if the move of a Unit is known\n then the Unit gets Shock\nrule b:\n if the move of a Unit is not known\n then the Unit gets Dread"
    )
    assert [(each.unit, each.modifier) for each in ruling(opened, ["the move of x is 0", "y is a Unit"]).modifiers] == [
        ("x", "Shock"),
        ("y", "Dread"),
    ]


def test_a_detail_is_left_out_of_a_ruling_but_can_be_asked_for():
    opened = book("the move is a detail\nrule r: the move of a Unit is 6")
    assert [len(ruling(opened, "x is a Unit", details=each).conclusions) for each in (False, True)] == [0, 1]
    assert says(opened, "the move of a Unit") == "6"


def test_a_transitive_relation_chains_and_its_denial_is_reported():
    opened = book(
        "relation: a Unit commands a Unit (transitive)\nrule r:\n if a Unit (one) charges a Unit (two)\n then the one commands the two"
    )
    assert says(opened, "a commands d", "a commands b", "b charges c", "c commands d") == "yes"
    assert "transitivity" in str(refusal(ruling, opened, ["a commands b", "b commands c", "a does not command c"]))
    found = ruling(opened, ["a commands b", "b charges c", "a does not command c"])
    assert ([each.rules for each in found.conflicts], len(found.warnings)) == ([("r",)], 1)


def test_a_transitive_relation_cannot_grow_without_limit():
    chain = [f"u{n} commands u{n + 1}" for n in range(500)]
    assert "over 100,000 links" in str(refusal(ruling, book("relation: a Unit commands a Unit (transitive)"), chain))


def test_conclusions_that_are_impossible_only_together_are_reported():
    opened = book(
        "impossible: a Shaken Unit is Disordered", "rule a: a Guard is Shaken\nrule b: a Lancer is Disordered"
    )
    found = answer(opened, "x is Shaken", "x is a Guard", "x is a Lancer")
    assert [each.rules for each in found.upstream_conflicts] == [("a", "b")]
    assert "[2] says is impossible" in found.warnings[0]


def test_a_rule_that_is_switched_off_strikes_nothing_and_the_switch_can_be_switched_off():
    opened = book(
        "rule base: a Unit gets Shock\nrule no overrides base: a Unit (u) does not get Shock",
        "rule off:\n if a Guard (u) is a Guard\n then no does not apply",
        "rule on:\n if a Unit (u) is Shaken\n then off does not apply",
    )
    given = ["x is a Unit", "y is a Guard", "z is a Shaken Guard"]
    assert [says(opened, f"{each} gets Shock", *given) for each in "xyz"] == ["no", "yes", "no"]


def test_a_long_chain_through_a_loop_has_its_whole_proof():
    opened = book("rule panic:\n if a Unit (one) charges a Shaken Unit (two)\n then the one is Shaken")
    found = answer(opened, "u300 is Shaken", "u0 is Shaken", *(f"u{n + 1} charges u{n}" for n in range(300)))
    assert (found.verdict, sum(step.how == "rule" for step in found.explanation.proof)) == ("yes", 300)


DIVIDES = "rule per: the move of a Unit is 12 / the strength of the Unit"


def test_a_division_by_zero_stops_only_the_answers_that_need_it():
    given = ["the strength of x is 0", "the strength of y is 5"]
    assert "rule per cannot be worked out for x: a division by zero" in str(
        refusal(answer, book(DIVIDES), "the move of x", *given)
    )
    assert "division by zero" in str(refusal(ruling, book(DIVIDES), given))
    assert says(book(DIVIDES), "the move of y", *given) == "12/5"


def test_another_condition_or_an_override_guards_a_division():
    guarded = "rule r:\n if 1 / the strength of a Unit is less than 1\n and the strength of the Unit is not 0\n then the Unit gets Shock"
    spent = "rule spent overrides per:\n if the strength of a Unit is 0\n then the move of the Unit is 0"
    assert [each.statement for each in ruling(book(guarded, DIVIDES, spent), "the strength of x is 0").conclusions] == [
        "the move of x is 0"
    ]


def test_numbers_cannot_grow_without_limit():
    names = [f"n{n}" for n in range(12)]
    logic = "\n".join(f"number: the {name}" for name in names) + "\nrule r0: the n0 is 999999\n"
    logic += "\n".join(f"rule r{n}: the n{n} is the n{n - 1} * the n{n - 1}" for n in range(1, 12))
    assert "over 1000 digits" in str(refusal(ruling, book(logic)))


TABLE = """
| Troops | Strength | under 3 | 3-5 | 7+ |
|---|---|---|---|---|
| Infantry | 1-4 | 1 | 2 | — |
| Infantry | 5 or more | 3 | 4 | 5 |
| Lancer, Guard | 1+ | 6" | ½ | x2/3 |
"""


@pytest.mark.parametrize(
    ("kind", "strength", "roll", "expected"),
    [
        ("Infantry", 4, 2.5, "1"),
        ("Infantry", 5, 3, "4"),
        ("Lancer", 9, 7, "2/3"),
        ("Infantry", 1, 9, "silent"),
        ("Cavalry", 1, 1, "silent"),
        ("Infantry", 1, 6, "the value 6 is outside the table Moves"),
        ("Infantry", 4.5, 1, "the value 9/2 is outside the table Moves"),
        ("Infantry Guard", 1, 1, "both fit disagree"),
    ],
)
def test_a_table_gives_a_cell_or_says_why_not(kind, strength, roll, expected):
    logic = "table: Moves\nnumber: the roll\nrule r: the move of a Unit is the entry in Moves for the Unit, the strength of the Unit under the roll"
    opened = open_files({"r.md": clause(1, TERMS) + clause(2, logic, TABLE)})
    given = [f"x is {kind}", f"the strength of x is {strength}", f"the roll is {roll}"]
    if " " in expected:
        assert expected in str(refusal(answer, opened, "the move of x", *given))
    else:
        assert says(opened, "the move of x", *given) == expected


def test_levels_compare_but_take_no_arithmetic():
    terms = "scale: Morale is Eager, Steady, Wavering\nnumber: the morale of a Unit (on the Morale scale)\n"
    questions = (
        "the morale of x",
        "the morale of x is better than Wavering",
        "the morale of x is at least Eager",
        "is x Steady?",
    )
    assert [says(book(terms), each, "x is Steady") for each in questions] == ["Steady", "yes", "no", "yes"]
    assert "not a level" in str(refusal(book, terms + "rule r: the move of a Unit is the morale of the Unit + 1"))
    assert "Eager, Steady, Wavering" in str(refusal(ruling, book(terms), "the morale of x is 2"))
