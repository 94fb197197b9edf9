"""Small books that invite a misreading. Each gets the right answer, or a warning or refusal that names the doubt."""

import tomllib
from pathlib import Path

import pytest

from rulewright.queries import InputError, ask, open_book, open_files, ruling
from rulewright.queries.checks.acceptances import with_acceptances
from rulewright.queries.checks.structural import structural_findings
from rulewright.queries.rulings.worked_examples import worked_examples
from rulewright.reasoner.abduction import missing_inputs
from rulewright.ui.console.text_output import total_line
from tests.writing import answer, book, clause, refusal, says, sheet

CASES = [
    pytest.param(path.parent, sort, case, id=f"{path.parent.name}-{sort}-{n}")
    for path in sorted(Path(__file__).with_name("misreads").glob("*/cases.toml"))
    for sort, cases in tomllib.loads(path.read_text("utf-8")).items()
    for n, case in enumerate(cases)
]


def warned(opened, question, *given):
    return " | ".join(answer(opened, question, *given).warnings)


def readings(opened):
    return [each for each in structural_findings(opened) if each.kind == "two-readings"]


@pytest.mark.parametrize(("folder", "sort", "case"), CASES)
def test_a_case(folder, sort, case):
    house = [folder / case["with"]] if "with" in case else []
    opened, given = (
        open_book(case.get("book", folder), errata=case.get("errata", "all"), house=house),
        case.get("given", []),
    )
    if sort == "flag":
        assert any(case["about"] in each.message for each in readings(opened))
    elif sort == "ask":
        assert {question: says(opened, question, *given) for question in case["expect"]} == case["expect"]
    else:
        try:
            found = answer(opened, case["question"], *given)
        except InputError:
            assert case.get("may_refuse")
        else:
            assert found.warnings or (found.value or found.verdict) == case["right"]


@pytest.mark.parametrize("name", ["wor", "wrg6", "austerlitz", "strategos"])
def test_a_bundled_book_has_one_reading_and_its_examples_get_no_warning(name):
    opened = open_book(name)
    assert readings(opened) == []
    for example in worked_examples(opened):
        edition = opened.in_edition(example.errata) if example.errata else opened
        for each in (each for each in example.expectations if "warns" not in each.details):
            [found] = ask(edition, each.question, each.given, quick=True)
            assert [warning for warning in found.warnings if "nearly the kind" not in warning] == []


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("x charges y in a Woods", '"x charges y" and "y is in a Woods"'),
        ("x charges y (Shaken)", '"y is Shaken"'),
        ("x never charges y", '"x does not charge y"'),
        ("x no longer charges y", '"x does not charge y"'),
        ("x will charge y", '"x charge y"'),
        ("x has charged y", '"x charges y"'),
        ("x rallied", '"then x rallies"'),
    ],
)
def test_a_plain_slip_is_refused_with_the_line_that_was_meant(line, meant):
    assert meant in refusal(ruling, book(), line).diagnostics[0].hint


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["x charges pikes from behind"], '"from behind" says nothing'),
        (["x charges Shaken pikes"], "does not make it Shaken"),
        (["x charges 1st Cavalry"], "does not make it Cavalry"),
        (["x charges 1st Cavalry", "1st Cavalry is Shaken"], "does not make it Cavalry"),
        (["x charges pikes", "every Unit is Shaken"], '"every" says nothing'),
        (["x charges pikes", "they are Shaken"], "stands for nothing else"),
        (["x charges pikes", "enemy pikes is Shaken"], "two different things"),
        (["x charges pikes", "x bravely charges pikes"], "two different things"),
        (["x charges into pikes"], 'write "x charges pikes"'),
        (["x charges orcs", "orc is Shaken"], "nearly alike"),
        (["x charges 1st Foot", "First Foot is Shaken"], "nearly alike"),
        (["x is in hex-12", "y is in Hex12"], "nearly alike"),
        (["x charges pikes", "then x bursts through pikes x2"], '"x2" says nothing'),
        (["then x bursts through pikes 3 times"], '"3 times" says nothing'),
        (["x charges pikes", "Turn 2: x is Shaken"], '"Turn 2:" says nothing'),
        (["x charges pikes", "turn 2 pikes is Shaken"], '"turn 2" says nothing'),
        (["x charges pikes 2 hexes away", "pikes is Shaken"], '"2 hexes away" says nothing'),
        (["x charges pikes", "bows/pikes are Shaken"], "if you meant several"),
        (["x is in marshes"], 'add "marshes is Marsh"'),
        (["x charges lancers", "lancers is Shaken"], 'add "lancers is Lancer"'),
        (["x charges levy #2"], "starts a comment"),
        (["the move of x is 2.500"], "write 2.5 to mean that, or else 2500"),
    ],
)
def test_a_name_or_number_that_may_be_a_slip_gets_a_warning(lines, words):
    assert words in warned(book(), "is x Shaken?", *lines)


@pytest.mark.parametrize(
    "lines",
    [
        ["x charges Duke of York", "King in the North is Infantry", "men at arms charges x"],
        ['x charges "archers in a Woods"', "Will charges x", "tin can is Infantry"],
        ["x charges Old Guard", "Old Guard is a Guard", "Red 1 charges Red 2", "company A charges company B"],
        ['x charges "pikes x2"', 'x charges "lancers"', "guards is a Guard", "1/95th charges Squad 2 Alpha"],
        ["the move of x is 0.125 # 1.200 in the old book", "x is in hex 1-12", "y is in hex 11-2"],
    ],
)
def test_ordinary_names_get_none(lines):
    assert warned(book(), "is x Shaken?", *lines) == ""


@pytest.mark.parametrize("marks", [("• ", "• "), ("- ", "* "), ("1. ", "2. "), ("a) ", "(b) "), ("> - [x] ", "")])
def test_a_pasted_list_is_read_without_its_marks(marks):
    found = answer(book(), "is y Shaken?", marks[0] + "x charges y!", marks[1] + "**y** is Shaken")
    assert (found.verdict, found.warnings) == ("yes", ())


def test_one_word_of_a_terrain_gets_a_warning_until_it_is_given_a_kind():
    opened = book("Fog Bank is a kind of Terrain")
    assert 'add "the fog is Fog Bank"' in warned(opened, "is x Shaken?", "x is in the fog")
    assert warned(opened, "is x Shaken?", "x is in the fog", "the fog is Fog Bank") == ""


@pytest.mark.parametrize(
    ("owner", "name"), [("levy's", "levy"), ("pikes'", "pikes"), ("the Old Foot’s", "Old Foot"), ("the Lancer's", "x")]
)
def test_a_number_may_follow_its_owner_in_facts_and_questions(owner, name):
    opened = book("scale: Morale is Eager, Wavering\nnumber: the morale of a Unit (on the Morale scale)")
    given = ("x is a Lancer", f"{owner} strength is 4", f"{owner} morale is Eager")
    assert says(opened, f"the strength of {name}", *given) == says(opened, f"{owner} strength", *given) == "4"
    assert says(opened, f"the morale of {name}", *given) == "Eager"


def test_a_number_that_belongs_to_a_name_stays():
    assert says(book(), "is 2. Kompanie Shaken?", "1. Kompanie charges 2. Kompanie", "2. Kompanie is Shaken") == "yes"


def with_table(rule):
    table = "| Score | Loss |\n|---|---|\n| up to 3 | 0 |\n| over 3 | 1 |\n"
    logic = f"number: the die\nnumber: the hurt\nnumber: the other\ntable: Fire\nrule r: the hurt is {rule}"
    return open_files({"rules.md": clause(1, logic, table)})


@pytest.mark.parametrize(
    ("written", "doubtful"),
    [
        ("the Loss in Fire for the die * 2", True),
        ("1 + the Loss in Fire for the die - 1", True),
        ("(the Loss in Fire for the die) + 1", False),
        ("the Loss in Fire for (the die + 1)", False),
        ("1 + the Loss in Fire for the die", False),
        ("the die * 1.500", True),
        ("max(the die, 2-1)", True),
        ("the die / 1/2", True),
        ("the die / (1/2) + 2 - 1", False),
    ],
)
def test_a_sum_with_two_readings_warns_in_rules_and_questions_and_only_where_it_is_used(written, doubtful):
    opened = with_table(written)
    assert bool(readings(opened)) == bool(warned(opened, "the hurt", "the die is 2")) == doubtful
    assert bool(warned(with_table("1"), written, "the die is 2")) == doubtful
    assert warned(opened, "the other", "the die is 2") == ""


@pytest.mark.parametrize(
    ("levels", "comparison", "doubtful"),
    [
        ("Green, Regular, Veteran", "at least Regular", True),
        ("Poor, Fair, Good", "better than Fair", True),
        ("Private, Sergeant, Captain", "at least Sergeant", True),
        ("Eager, Steady, Rattled, Broken", "at least Rattled", True),
        ("Eager, Steady, Rattled, Broken", "at least Steady", False),
        ("Huge, Large, Small", "at least Large", False),
        ("Captain, Sergeant, Private", "better than Sergeant", False),
    ],
)
def test_a_comparison_on_a_scale_that_may_run_the_other_way(levels, comparison, doubtful):
    terms = f"scale: Grade is {levels}\nnumber: the grade of a Unit (on the Grade scale)"
    opened = book(f"{terms}\nrule r:\nif the grade of a Unit is {comparison}\nthen the Unit gets Shock")
    assert bool(warned(opened, "does x get Shock?", "x is Infantry")) == doubtful


@pytest.mark.parametrize(
    ("logic", "words"),
    [
        ("rule r:\nif a Unit is in a Woods\nthen a Unit gets Cover", "not the one in the conditions"),
        ("action: a Unit may attack a Unit\nrule r: a Guard must attack a Cavalry", "every Cavalry"),
        ("action: a Unit may make a Cavalry charge", "its cavalry charge"),
        ("Pike is a modifier worth +1 to melee when charged", 'write "to melee"'),
        ("Pike is a modifier worth +1 to meelee", 'write "to melee"'),
        ("action: a Unit may use a terrain bonus", "its terrain bonus"),
        ("Gold is a modifier worth +1.000 to melee", "or else 1000"),
        ("impossible: the move of a Unit is more than 1.200", "or else 1200"),
        ("rule r:\nwhen a Unit (one) rallies\nthen the one bursts through a Unit (other)", "every Unit"),
        ("scale: Wind is Calm, Breeze and Gale", "one level"),
        ("Mud is a modifier worth x1/2 to melee\nrule r: the move of a Unit is the melee total of the Unit", "Mud"),
    ],
)
def test_check_reports_a_second_reading(logic, words):
    [finding] = readings(book(logic))
    assert words in f"{finding.message}: {finding.remedy}"


def test_an_accepted_reading_warns_no_more():
    logic = "rule r:\nif a Unit is in a Woods\nthen a Unit gets Cover"
    opened = book(logic)
    [finding] = with_acceptances(readings(opened), opened.rulebook)
    assert "two readings" in warned(opened, "does x get Cover?", "x is in a Woods")
    assert warned(book(f"{logic}\n{finding.acceptance}"), "does x get Cover?", "x is in a Woods") == ""


SHOCK = "rule s:\nif a Unit (one) charges a Unit (other)\nthen the one gets Shock against the other"


def test_a_total_names_the_opponent_that_it_leaves_out():
    opened = book(SHOCK, "rule c: a Guard gets Cover")
    assert 'write "the melee total of x against y"' in warned(opened, "the melee total of x", "x charges y")
    assert warned(opened, "the melee total of x against y", "x charges y") == ""
    totals = [total_line(each) for each in ruling(opened, ["x charges y", "x is a Guard"]).totals if each.to == "melee"]
    assert sorted(totals) == ["Total to melee against anyone but y: +1", "Total to melee against y: +3"]


def test_a_rule_that_fails_for_want_of_an_opponent_s_modifier_says_so():
    opened = book(SHOCK, "rule bold:\nif the melee total of a Unit is at least 2\nthen the Unit may withdraw")
    assert "leaves out Shock against y" in warned(opened, "may x withdraw?", "x charges y")


def test_a_ruling_names_what_its_sums_leave_out():
    opened = book(SHOCK, "rule m: the move of a Unit is the melee total of the Unit")
    assert "leaves out Shock against y" in ruling(opened, "x charges y").warnings[0]


def test_a_modifier_with_no_purpose_is_in_a_ruling_s_totals():
    opened = book("Luck is a modifier worth +3\nrule l: a Guard gets Luck\nrule s: a Guard gets Shock")
    assert [each.add for each in ruling(opened, "x is a Guard").totals if each.to == "melee"] == ["5"]


@pytest.mark.parametrize(
    ("modifier", "worths", "total", "words"),
    [("Height", (1, 3), "3", ""), ("Height", (-1, 3), "silent", ""), ("Shock", (1, 3), "0", "conflict")],
)
def test_two_values_of_one_modifier(modifier, worths, total, words):
    rules = (f"rule r{n}: a Guard gets {modifier} worth {worth}" for n, worth in enumerate(worths))
    opened = book("only the best Terrain Benefit counts", *rules)
    assert says(opened, "the melee total of x", "x is a Guard") == total
    assert bool(warned(opened, "the melee total of x", "x is a Guard")) == bool(words)


def test_a_supplied_value_that_hides_the_declared_one_is_named():
    opened = book("rule one: a Guard gets Shock", "rule two: a Guard gets Shock worth 1")
    assert "counts Shock once" in warned(opened, "the melee total of x", "x is a Guard")


def test_a_count_warns_only_while_a_number_that_it_needs_is_missing():
    question, given = "count(a Cavalry where the move of the Cavalry is at least 3)", ["x is Cavalry", "y is Infantry"]
    assert "without the move of x," in warned(book(), question, *given)
    assert warned(book(), question, *given, "the move of x is 1") == ""


def test_a_table_too_large_to_trace_still_names_the_nearest_missing_numbers(monkeypatch):
    monkeypatch.setattr(missing_inputs, "_WORK", 0)
    found = answer(book("rule r:\nif the move of a Unit is 3\nthen the Unit is Shaken"), "is x Shaken?", "x is a Guard")
    assert (found.missing, found.searched_fully) == (("the move of x",), False)


@pytest.mark.parametrize("name", ["errata/spring.md.txt", "errata/spring.docx", "more.md.txt"])
def test_a_file_that_is_not_read_is_named(tmp_path, name):
    (tmp_path / "errata").mkdir()
    (tmp_path / "rules.md").write_text(clause(1, "Shaken is a state"))
    (tmp_path / "notes.txt").write_text("")
    assert warned(open_book(tmp_path), "is a Unit Shaken?") == ""
    (tmp_path / name).write_text("")
    assert name in warned(open_book(tmp_path), "is a Unit Shaken?")
    assert "unread-file" in [each.kind for each in structural_findings(open_book(tmp_path))]


def test_sheets_beside_a_book_of_one_file_are_named(tmp_path):
    (tmp_path / "errata").mkdir()
    (tmp_path / "rules.md").write_text(clause(1, "Shaken is a state"))
    (tmp_path / "errata" / "spring.md").write_text(clause("S1"))
    assert "open the folder" in warned(open_book(tmp_path / "rules.md"), "is a Unit Shaken?")


@pytest.mark.parametrize("line", ['removes "at once" from [2]', "replaces paragraph 1 of [2]", "replaces [2]"])
def test_an_erratum_with_no_logic_warns_only_the_answers_that_its_clause_bears_on(line):
    text = clause(1, "Shaken is a state\nTired is a state") + clause(
        2, "rule r: a Unit is Shaken", "They shake at once."
    )
    opened = open_files({"rules.md": text, "errata/e.md": sheet(clause("E1", line, "New words."))})
    assert "erratum [E1]" in warned(opened, "is a Unit Shaken?")
    assert warned(opened, "is a Unit Tired?") == ""


@pytest.mark.parametrize(("entry", "words"), [(("removes [9]",), "not in the book"), (("", "No Shock."), "no logic")])
def test_a_house_rule_that_does_nothing_says_so(entry, words):
    opened = book().with_house_rules(clause("H1", *entry))
    assert words in warned(opened, "is a Unit Shaken?")
    assert words in ruling(opened).warnings[0]


def test_only_an_answer_that_hangs_on_the_order_of_events_says_so():
    opened = open_book(Path(__file__).with_name("misreads") / "name-order")
    given = ["archers stands behind levy", "billmen stands behind levy", "archers steadies billmen", "then levy breaks"]
    assert "in another the answer would be no" in warned(opened, "is billmen Routed?", *given)
    assert warned(opened, "is archers Routed?", *given) == ""
    assert "alphabetical order" in ruling(opened, given).warnings[0]


def test_a_question_about_a_new_individual_points_to_one_on_the_table():
    assert "x is Shaken" in warned(book(), "is a Cavalry Shaken?", "x is Cavalry", "x is Shaken")
    assert warned(book(), "is a Cavalry Shaken?", "x is Cavalry") == ""


def test_a_mutual_relation_that_counts_one_way_is_named():
    opened = book(
        "relation: a Unit is beside a Unit\nrule r:\nif a Unit (one) is beside a Guard\nthen the one gets Shock"
    )
    assert "(symmetric)" in warned(opened, "does x get Shock?", "y is a Guard", "y is beside x")
    assert warned(opened, "does x get Shock?", "y is a Guard", "x is beside y") == ""


def test_a_number_that_events_take_past_zero_is_named():
    wear = "rule wear:\nwhen a Unit rallies\nthen the strength of the Unit goes down by 2"
    opened = book(wear, "rule spent:\nif the strength of a Unit is 0\nthen the Unit is Shaken")
    assert "is at most 0" in warned(opened, "is x Shaken?", "the strength of x is 1", "then x rallies")
    assert warned(opened, "is x Shaken?", "the strength of x is 2", "then x rallies") == ""
