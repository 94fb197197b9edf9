import pytest

from rulewright.queries import open_files
from tests.writing import TERMS, answer, book, clause, refusal, says, sheet

GIVES = "rule r: a Guard gets Shock"
DENIES = "rule r: a Guard does not get Shock"
ASKED = "does a Guard get Shock?"


def sections(opened):
    return [(each.number, each.clause.id) for each in opened.rulebook.sections]


def test_entries_apply_by_date_whatever_their_files_are_called():
    opened = book(
        GIVES,
        a=sheet(clause("late", f"replaces [2]\n{GIVES}"), date="1982-01-01"),
        b=sheet(clause("early", f"replaces [2]\n{DENIES}"), date="1981-01-01"),
    )
    assert answer(opened, ASKED).clauses == ("late",)
    assert says(opened.in_edition(as_of="1 June 1981"), ASKED) == "no"
    assert [opened.in_edition(each).edition for each in ("all", "none", "b")] == [
        "all errata",
        "first printing",
        "errata early",
    ]


def test_two_replacements_on_one_date_are_an_error_only_together():
    entries = sheet(clause("A", f"replaces [2]\n{GIVES}"), clause("B", f"replaces [2]\n{DENIES}"), date="1981-01-01")
    assert "[A] and [B] both replace [2]" in str(refusal(book, GIVES, one=entries))
    assert says(book(GIVES, one=entries, errata="B"), ASKED) == "no"


def test_an_entry_comes_after_its_target_and_stands_in_for_it():
    entries = sheet(clause("B", f"replaces [A]\n{DENIES}"), clause("A", f"replaces [2]\n{GIVES}"))
    assert [says(book(GIVES, one=entries, errata=each), ASKED) for each in ("all", "B")] == ["no", "no"]
    assert "circle" in str(refusal(book, one=sheet(clause("A", "replaces [B]"), clause("B", "replaces [A]"))))


def test_a_removal_takes_subclauses_replacements_and_clarifications_and_restores_nothing():
    text = clause(1, TERMS) + clause(2) + clause("2.1", GIVES, level=3) + clause(3)
    first = sheet(
        clause("A", f"replaces [2.1]\n{DENIES}"),
        clause("B", "clarifies [2]\nrule b: a Guard gets Dread"),
        date="1981-01-01",
    )
    opened = open_files({"r.md": text, "errata/a.md": first, "errata/b.md": sheet(clause("C", "removes [2]"))})
    assert sections(opened) == [("1", "1"), ("3", "3")]
    assert [says(opened, each) for each in (ASKED, "a Guard gets Dread")] == ["silent", "silent"]
    assert sections(opened.in_edition("a")) == [("1", "1"), ("2", "2"), ("B", "B"), ("2.1", "A"), ("3", "3")]


def test_a_number_nests_whatever_its_headings_level():
    text = "".join(map(clause, ("2", "2.1", "2.1.1", "20", "3.0", "3.1", "4")))
    opened = open_files({"r.md": text, "errata/a.md": clause("A", "removes [2]\nremoves [3.0]")})
    assert sections(opened) == [("20", "20"), ("4", "4")]


def test_a_replacement_inherits_overrides_and_they_do_not_reach_through_a_removed_rule():
    chain = (GIVES, "rule mid overrides r: a Lancer gets Dread", "rule top overrides mid: a Guard does not get Shock")
    opened = book(*chain, one=sheet(clause("A", f"replaces [2]\n{GIVES}"), clause("B", "removes [3]")))
    assert [says(opened.in_edition(each), ASKED) for each in ("none", "A", "B")] == ["no", "no", "conflict"]


def test_a_term_out_of_force_keeps_only_its_built_in_kind():
    opened = book("Hussar is a kind of Cavalry", one=sheet(clause("A", "removes [2]")))
    assert [says(opened, f"x is a {kind}", "x is a Hussar") for kind in ("Unit", "Cavalry")] == ["yes", "no"]


@pytest.mark.parametrize(
    ("rename", "question", "given"),
    [
        ("Woods to Forest", "x gets Shock", "x is in a Forest"),
        ("Woods to Forest", "x gets Shock", "x is in a Woods"),
        ("Woods to Marsh", "x gets Shock", "x is in a Marsh"),
        ("Shock to Impact", "x gets Impact", "x is in a Woods"),
        ('"is in" to "stands in"', "x gets Shock", "x stands in a Woods"),
    ],
)
def test_a_renamed_term_answers_to_both_names(rename, question, given):
    text = clause(1, TERMS.replace("nothing is both Woods and Marsh", "")) + clause(
        2, "rule r:\n if a Unit is in a Woods\n then the Unit gets Shock"
    )
    assert says(open_files({"r.md": text, "errata/a.md": clause("A", f"renames {rename}")}), question, given) == "yes"


def test_a_rename_changes_prose_even_in_a_book_with_no_logic():
    opened = open_files(
        {
            "r.md": clause(1, text="Hills slow you. Climb a hill, uphill."),
            "errata/a.md": clause("A", "renames hill to knoll"),
        }
    )
    assert opened.rulebook.clauses["1"].text == "Knolls slow you. Climb a knoll, uphill."


def test_references_follow_a_renumbering():
    first = sheet(clause("A", "renumbers [2] as [9]"), date="1981-01-01")
    opened = book(GIVES, a=first, b=sheet(clause("B", "removes [9]")))
    assert answer(opened.in_edition("a"), ASKED).clauses == ("9",)
    assert says(opened, ASKED) == "silent"


@pytest.mark.parametrize(
    ("line", "text", "outcome"),
    [
        (
            'replaces "TWO\u00a0hexes" with "three hexes" in [1]',
            "Move three hexes at any time.\n\nThen stop.",
            "applied",
        ),
        ('removes "at any time" from [1]', "Move two *hexes.\n\nThen stop.".replace("*", ""), "applied"),
        ('replaces "stop" with "Then stop" in [1]', None, "already-applied"),
        ('replaces "five" with "six" in [1]', None, "no-target"),
        ("replaces paragraph 2 of [1]", "Move two hexes at any time.\n\nNew words.", "applied"),
        ("removes paragraph 1 of [1]", "Then stop.", "applied"),
        ("removes paragraph 3 of [1]", None, "no-target"),
    ],
)
def test_an_entry_can_amend_part_of_a_clause(line, text, outcome):
    old = "Move two hexes at any time.\n\nThen stop."
    rulebook = open_files(
        {"r.md": clause(1, TERMS + GIVES, old), "errata/a.md": clause("A", line, "New words.")}
    ).rulebook
    assert (rulebook.clauses["1"].text, rulebook.changes[0].outcome, list(rulebook.rules)) == (
        text or old,
        outcome,
        ["r"],
    )


def test_an_amended_cell_changes_the_look_up():
    table = clause(
        2,
        "table: Moves\nrule r: the move of a Unit is the Move in Moves for the Unit",
        "| Who | Move |\n|-|-|\n| Guard | 40 |\n",
    )
    opened = open_files(
        {"r.md": clause(1, TERMS) + table, "errata/a.md": clause("A", 'replaces "40" with "50" in [2]')}
    )
    assert [says(opened.in_edition(each), "the move of a Guard") for each in ("none", "all")] == ["40", "50"]


def test_a_switch_off_can_use_a_new_name():
    later = clause("A", "renames Guard to Elite") + clause(
        "B", "rule off:\n if an Elite is Shaken\n then r does not apply"
    )
    assert [says(book(GIVES, one=later), f"a {each} gets Shock") for each in ("Guard", "Shaken Guard")] == [
        "yes",
        "silent",
    ]


def test_a_new_numbered_case_outlives_the_case_before_it():
    opened = open_files(
        {"r.md": clause("4.2"), "errata/a.md": clause("4.3", "adds to [4.2]") + clause("e", "removes [4.2]")}
    )
    assert sections(opened) == [("4.3", "4.3")]


def test_house_rules_settle_a_conflict_and_supply_a_value():
    opened = book(GIVES, "rule no: a Guard does not get Shock\nrule dread: a Guard gets Dread", errata="none")
    house = opened.with_house_rules(clause("H1", "r overrides no\nDread is a modifier worth -2 to melee"))
    assert [says(opened, ASKED), says(opened, "the melee total of a Guard")] == ["conflict", "silent"]
    assert [says(house, ASKED), says(house, "the melee total of a Guard")] == ["yes", "0"]
    assert "H1" in [each.id for each in answer(house, ASKED).explanation.relied_on if each.house]


def test_an_assumption_can_be_switched_off():
    opened = book(f"assumed\n{GIVES}")
    assert (answer(opened, ASKED).assumed, says(opened.in_edition(without=["2"]), ASKED)) == (("2",), "silent")
    assert "no clause [7]" in str(refusal(opened.in_edition, without=["7"]))
