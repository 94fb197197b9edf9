from rulewright.queries import open_files, ruling, run_examples
from tests.writing import TERMS, answer, book, clause, says, sheet

SHOCK = "rule shock:\n if a Cavalry charges a Unit (foe)\n then the Cavalry gets Shock"
TREES = "rule trees overrides shock:\n if a Cavalry charges a Unit (foe)\n and the foe is in a Woods\n then the Cavalry does not get Shock"
CHARGE = ["x is a Lancer", "x charges y"]


def test_a_proof_goes_down_to_given_facts_and_has_the_rule_that_lost():
    explanation = answer(book(SHOCK, TREES), "x gets Shock", *CHARGE, "y is in copse", "copse is a Woods").explanation
    steps = explanation.proof
    [root] = (steps[index] for index in explanation.roots)
    assert (root.statement, root.rule, root.clause) == ("x does not get Shock", "trees", "3")
    assert {step.statement for step in steps if step.how == "given"} == {*CHARGE, "y is in copse", "copse is a Woods"}
    assert [(step.statement, step.note, step.relies_on) for step in steps if step.how == "vocabulary"] == [
        ("x is Cavalry", "every Lancer is Cavalry", ("1",))
    ]
    assert [(steps[index].rule, steps[index].how) for index in root.beat] == [("shock", "overridden")]


def test_not_told_is_worded_apart_from_no():
    untold, stated = (answer(book(), "is x Shaken?", given) for given in ("x is a Unit", "x is not Shaken"))
    assert (untold.verdict, untold.headline) == ("no", "Not on what you have told me: nothing says that x is Shaken.")
    assert (stated.verdict, stated.headline, stated.depends_on, stated.provisional) == (
        "no",
        "No: x is not Shaken.",
        (),
        False,
    )


def test_an_answer_names_the_facts_that_would_change_it_until_they_are_denied():
    opened = book(SHOCK, TREES)
    assert ("y is in a Woods",) in answer(opened, "x gets Shock", *CHARGE).to_check
    closed = answer(opened, "x gets Shock", *CHARGE, "y is not in a Woods")
    assert not [facts for facts in closed.depends_on if any(fact.startswith("y is in") for fact in facts)]
    for facts in closed.depends_on:
        assert says(opened, "x gets Shock", *facts, *CHARGE, "y is not in a Woods") == "no"


def test_a_derived_term_is_never_asked_for():
    opened = book(
        "Exempt is a state\nExempt is derived\nrule a: a Guard is Exempt\nrule b: an Exempt Unit may withdraw"
    )
    assert answer(opened, "may x withdraw?", "x is a Unit").depends_on == (("x is a Guard",),)


def test_three_facts_are_offered_where_no_fewer_would_do():
    opened = book("rule r: a Shaken Disordered Guard gets Dread\nRouted is derived")
    assert answer(opened, "x gets Dread", "x is a Unit").depends_on == (
        ("x is Disordered", "x is Shaken", "x is a Guard"),
    )


def test_a_number_is_missing_only_if_it_could_matter():
    opened = book(
        "rule r:\n if the strength of a Guard is at least 4\n then the Guard gets Dread",
        "rule s: a Shaken Unit gets Dread",
    )
    lacking = [
        answer(opened, "x gets Dread", *given).missing
        for given in (["x is a Guard"], ["x is a Unit"], ["x is a Shaken Guard"])
    ]
    assert lacking == [("the strength of x",), (), ()]
    assert answer(opened, "x gets Dread", "x is a Guard").headline.startswith("It depends")


def test_a_value_that_a_fact_would_change_is_provisional():
    found = answer(
        book("rule a: the move of a Unit is 6\nrule b overrides a: the move of a Guard is 4"),
        "the move of x",
        "x is a Unit",
    )
    assert (found.value, found.depends_on, found.to_check) == ("6", (), (("x is a Guard",),))


def test_why_not_names_the_closest_rule_and_what_it_lacks():
    opened = book(SHOCK, "rule far: a Shaken Disordered Guard gets Shock")
    assert answer(opened, "x gets Shock", "x charges y").why_not == (
        "[2] Clause: this clause would give it if x is Cavalry.",
    )


def test_why_not_names_the_erratum_that_removed_the_rule():
    found = answer(book(SHOCK, one=sheet(clause("E1", "removes [2]"))), "x gets Shock", *CHARGE)
    assert found.why_not == ("[2] Clause speaks to this, but erratum [E1] removed it.",)
    change = found.changed_by_errata
    assert (found.edition, change.before, change.after, [each.id for each in change.entries]) == (
        "all errata",
        "yes",
        "silent",
        ["E1"],
    )


def test_a_ruling_says_what_an_erratum_changed():
    opened = book(SHOCK, one=sheet(clause("E1", TREES)))
    assert not ruling(opened, CHARGE).changed_by_errata
    [change] = ruling(opened, [*CHARGE, "y is in a Woods"]).changed_by_errata
    assert (change.question, change.before, change.after, change.entries[0].id) == ("x gets Shock", "yes", "no", "E1")


def test_assumptions_count_wherever_the_answer_rests_on_them():
    no = "rule no: a Guard does not get Shock"
    axiom = book("assumed\nGuard is a kind of Cavalry", SHOCK)
    priority = book("rule yes: a Unit gets Shock", no, "assumed\nno overrides yes")
    beaten = book("assumed\nrule yes: a Unit gets Shock", f"{no}\nno overrides yes")
    assert [
        answer(each, "x gets Shock", "x is a Guard", "x charges y").assumed for each in (axiom, priority, beaten)
    ] == [("2",), ("4",), ()]


def test_a_silence_rests_on_the_assumption_that_blocks_a_rule():
    opened = book(
        "assumed\nrule a: a Guard is Shaken", "rule b:\n if a Cavalry is not Shaken\n then the Cavalry may withdraw"
    )
    assert [answer(opened, "x may withdraw", f"x is a {kinds}").assumed for kinds in ("Guard Cavalry", "Guard")] == [
        ("2",),
        (),
    ]


def test_a_doubt_goes_with_its_clause_or_its_point():
    opened = book(
        f"{SHOCK}\ndoubtful: which charge?", "doubtful whether a Unit may withdraw if the Unit is Shaken: perhaps # not"
    )

    def doubts(question, *given):
        return [note.text for note in answer(opened, question, *given).explanation.doubts]

    assert (doubts("x gets Shock", *CHARGE), doubts("y gets Shock", *CHARGE)) == (["which charge?"], [])
    assert (doubts("a Shaken Unit may withdraw"), doubts("a Unit may withdraw")) == (["perhaps # not"], [])


def test_a_doubt_about_one_kind_says_nothing_of_another():
    opened = book("doubtful whether a Guard is Infantry: they sometimes ride")
    asked = ("is x Infantry?", "x is not Infantry", "is x Cavalry?", "is x a Unit?")
    assert [len(answer(opened, each, "x is a Guard").explanation.doubts) for each in asked] == [1, 1, 0, 0]


def examples(*lines):
    return run_examples(open_files({"r.md": clause(1, TERMS + SHOCK) + "```example\n" + "\n".join(lines) + "\n```"}))


def test_an_example_that_is_wrong_on_purpose_fails():
    [result] = examples(
        *CHARGE, "does x get Shock? yes; by shock; cites [1]", "does y get Shock? yes", "x gets Shock? yes; assumed"
    )
    assert [failure.split(": ", 1)[1][:49] for failure in result.failures] == [
        "does y get Shock? should be yes, but is silent. T",
        'x gets Shock? should have "assumed", but has none',
    ]


def test_an_example_compares_numbers_by_value_and_must_ask_something():
    assert examples("the move of x is 1/2", "the move of x? 0.5")[0].failures == ()
    assert "asks nothing" in examples("x is a Unit")[0].failures[0]
    assert "did you mean Shaken?" in examples("x is Shakn", "is x Shaken? yes")[0].failures[0]
