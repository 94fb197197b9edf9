import json
import re

import pytest
from typer.testing import CliRunner

from rulewright.queries import ask, open_book, open_files, roster
from rulewright.queries.armies.unit_sheets import unit_sheets
from rulewright.ui.cli import build

RULES = """## [1] Terms
```rules
Weapon is a kind of Thing
Piercing is a kind of Weapon
Strider is a kind of Unit
Hero is a kind of Unit
number: the quality of a Unit
number: the models of a Unit
number: the tough of a Unit
number: the attacks of a Weapon
number: the count of a Weapon
number: the volley of a Unit
number: the health of a Unit
relation: a Unit carries a Weapon
action: a Unit may wade
action: a Unit may lead
```
## [2] Wading
Striders may wade.
```rules
rule wade: a Strider may wade
```
## [3] Volleys
Add up the attacks.
```rules
rule volley: the volley of a Unit is total(the count of a Weapon * the attacks of the Weapon where the Unit carries the Weapon)
rule lead:
  if the quality of a Unit is at most 3
  then the Unit may lead
```
## [4] Tough
Each model takes that many wounds.
```rules
rule health: the health of a Unit is the models of the Unit * the tough of the Unit
```
"""
LIST = """++ Bog <b>Raiders</b> [GF 500pts] ++
2x Waders [5] Q4 D5 | 90pts | Strider
5x Dart Gun (18", A2, AP(1)), 5x Knife (A1)

Chief "Is Not" <script> [1] Q3 D4 | 70pts | Hero, Tough(3)
Club (A3)
"""


@pytest.fixture(scope="module")
def book():
    return open_files({"rules.md": RULES})


def test_its_units_can_be_asked_about(book):
    given = roster(LIST.encode(), book).given
    chief = r'"Chief \"Is Not\" <script>"'
    questions = ["may Waders 2 wade?", "the volley of Waders 1", f"the health of {chief}", f"may {chief} lead?"]
    answers = ask(book, questions, given, quick=True)
    assert [each.value or each.verdict for each in answers] == ["yes", "15", "3", "yes"]
    assert answers[0].warnings == ()


def test_what_no_rule_reads_is_unknown_even_if_it_is_declared(book):
    assert roster(LIST.encode(), book).unknown == ("AP", "Cost", "Defense", "Hero", "Range")
    assert roster(LIST.encode()).unknown == ()


def test_a_value_that_the_book_cannot_read_is_named_and_left_out(book):
    found = roster(b"Unit,Quality\nScouts,Good", book)
    assert found.unknown == ("Quality (the book cannot read Good as one)",)
    assert found.given == ('"Scouts" is a Unit', 'the models of "Scouts" is 1')


def test_the_sheet_has_each_units_own_rules_and_keeps_names_as_text(book):
    page = unit_sheets(roster(LIST.encode(), book), book)
    _, waders, _, chief = page.split("<section>")
    assert "Striders may wade." in waders and "that many wounds" not in waders
    assert "that many wounds" in chief and "Striders may wade." not in chief
    assert "no logic for: Defense, Cost, Hero" in chief
    assert "<script>" not in page and "<b>Raiders" not in page and "&lt;script&gt;" in page


def test_the_command_line_puts_two_lists_on_one_table(tmp_path):
    (tmp_path / "rules.md").write_text(RULES)
    (tmp_path / "list.txt").write_text(LIST)
    rules, army = str(tmp_path / "rules.md"), str(tmp_path / "list.txt")

    def run(*arguments):
        return json.loads(
            CliRunner().invoke(build(list(arguments)), [*arguments, "--json"], catch_exceptions=False).output
        )

    [answer] = run("ask", rules, "may Waders 2 B wade?", "--roster", army, "--roster", army, "--quick")["answers"]
    assert answer["verdict"] == "yes"
    assert f"{army}: the book has no logic for AP, Cost, Defense, Hero, Range" in answer["warnings"]
    assert "Waders 1 may wade" in [each["statement"] for each in run("ruling", rules, "--roster", army)["conclusions"]]


def test_the_sheet_prints_a_keywords_own_clause_first_even_if_it_has_no_logic():
    grimdark = open_book("grimdark")
    chief = unit_sheets(roster(LIST.encode(), grimdark), grimdark).split("<section>")[-1]
    assert re.findall(r"<dt>\[([\w-]+)\]", chief) == ["hero", "tough"]
    assert "See also [deadly]" in chief


def test_a_lists_weapons_fall_with_its_models():
    grimdark = open_book("grimdark")
    given = [
        *roster(LIST.encode(), grimdark).given,
        "Waders 1 shoots at Waders 2",
        "the distance from Waders 1 to Waders 2 is 9",
    ]
    dice = [
        ask(
            grimdark,
            "the attack dice of Waders 1 Dart Gun",
            [*given, f"the earlier wounds of Waders 1 is {lost}"],
            quick=True,
        )[0].value
        for lost in (0, 2)
    ]
    assert dice == ["10", "6"]


def test_a_keyword_that_is_named_like_a_number_of_the_profile_is_left_out(book):
    army = roster(b"Chief [1] Q3+ D4+ | 70pts | Laurels(Quality(1))\nClub (A3)", book)
    assert "Quality(1) (a second value for quality)" in army.unknown
    assert ask(book, ["the quality of Chief"], army.given)[0].value == "3+"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('Unit,Quality\nWaders,"1,200"', "1200"),
        ('Unit,Quality\nWaders,"12,5"', "12.5"),
        ("Unit;Quality\nWaders;12,5", "12.5"),
        ("Unit;Quality\nWaders;0,125", "0.125"),
        ("Unit;Quality\nWaders;1,200,000", "1200000"),
        ("Unit\tQuality\nWaders\t1,200.5", "1200.5"),
    ],
)
def test_a_number_with_a_comma_gives_what_the_clean_list_does(typed, clean):
    book = open_files({"rules.md": RULES})
    assert roster(typed.encode(), book) == roster(f"Unit,Quality\nWaders,{clean}".encode(), book)
    assert f'the quality of "Waders" is {clean}' in roster(typed.encode(), book).given


@pytest.mark.parametrize("typed", ["Unit;Quality\nWaders;1,200", 'Unit,Quality\nWaders,"1,200"\nReeds,"2,5"'])
def test_a_comma_that_could_mean_either_is_named_as_the_cause(typed):
    army = roster(typed.encode(), open_files({"rules.md": RULES}))
    assert army.unknown == ("Quality (1,200 could be 1200 or 1.2: write it without the comma)",)
    assert not any(line.startswith('the quality of "Waders"') for line in army.given)


def test_a_keywords_value_may_have_a_decimal_comma():
    army = roster(b"Unit;Rules\nWaders;Tough(2,5)", open_files({"rules.md": RULES}))
    assert 'the tough of "Waders" is 2.5' in army.given
