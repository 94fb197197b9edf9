import json

import pytest

from rulewright.queries import ask, consult, export, odds, open_book, open_files, ruling
from rulewright.queries.rulings.drafted_logic import drafts_notice
from tests.commanding import run

TERMS = """
Cavalry is a kind of Unit
Infantry is a kind of Unit
Lancer is a kind of Unit
Shaken is a state
Woods is a kind of Terrain
Shock is a modifier worth +2 to melee
Dread is a modifier worth -1 to melee
Cover is a modifier worth +1 to shooting
relation: a Unit is in a Terrain
relation: a Unit charges a Unit
number: the hits of a Unit
event: a Unit panics
rule shock: if a Cavalry charges a Unit then the Cavalry gets Shock
rule dread: a Shaken Unit gets Dread
rule cover: if a Unit is in a Woods then the Unit gets Cover
"""
CHARGE = ["lancers is Cavalry", "lancers charges militia", "militia is in a Woods"]
EXCEPTION = (
    "rule going overrides shock: if a Unit (a) charges a Unit (d) and the d is in a Woods then the a does not get Shock"
)
SAYS = "rests on drafted logic, which no person has accepted yet, in [2]"


def text(logic, mark="drafted", more=""):
    return f"## [1] Terms\nCavalry that charge get Shock.\n```rules\n{TERMS}{more}\n```\n## [2] More\nWords.\n```rules\n{mark}\n{logic}\n```\n"


def book(*arguments, **keywords):
    return open_files({"rules.md": text(*arguments, **keywords)})


@pytest.mark.parametrize(
    ("logic", "more", "question", "given", "verdict"),
    [
        ("rule fear: a Cavalry gets Dread", "", "lancers gets Dread", CHARGE, "yes"),
        (EXCEPTION, "", "lancers gets Shock", CHARGE, "no"),
        ("rule off: shock does not apply at all", "", "lancers gets Shock", CHARGE, "silent"),
        ("rule fear: an Infantry gets Dread", "", "lancers gets Dread", CHARGE, "silent"),
        ("rule nerves: a Cavalry is Shaken", "", "lancers gets Dread", CHARGE, "yes"),
        ("rule fear: a Cavalry gets Dread", "", "the melee total of lancers", CHARGE, "yes"),
        ("Lancer is a kind of Cavalry", "", "x gets Shock", ["x is a Lancer", "x charges y"], "yes"),
        ("Hussar is a kind of Unit", "", "x gets Shock", ["x is a Hussar", "x charges y"], "silent"),
        ("Hussar is a kind of Unit", "", "does a Hussar get Dread?", [], "silent"),
        ("nothing is both Cavalry and Infantry", "", "lancers is Infantry", CHARGE, "no"),
        ("relation: a Unit charges a Unit (symmetric)", "", "militia charges lancers", CHARGE, "yes"),
        ("never overrides shock", "rule never: a Unit does not get Shock", "lancers gets Shock", CHARGE, "no"),
        (
            "m overrides n",
            "rule never overrides m: a Unit does not get Shock\nrule m: a Lancer gets Cover\nrule n overrides shock: a Lancer gets Cover",
            "lancers gets Shock",
            CHARGE,
            "no",
        ),
        ("rule p: when a Unit panics then the Unit becomes Shaken", "", "x gets Dread", ["then x panics"], "yes"),
        ("rule h: the hits of a Cavalry is D6", "", "the average of the hits of lancers", CHARGE, "yes"),
    ],
)
def test_an_answer_says_so_however_the_draft_bears_on_it(logic, more, question, given, verdict):
    [answer] = ask(book(logic, more=more), question, given)
    assert (answer.verdict, answer.drafted, answer.provisional) == (verdict, ("2",), True)
    assert SAYS in answer.headline
    [accepted] = ask(book(logic, "", more), question, given)
    assert (accepted.verdict, accepted.drafted, "drafted" in accepted.headline) == (verdict, (), False)


@pytest.mark.parametrize("logic", [EXCEPTION, "Hussar is a kind of Cavalry", "Woods is a kind of Terrain"])
def test_an_answer_that_it_cannot_bear_on_is_not_marked(logic):
    [answer] = ask(book(logic), "militia gets Cover", CHARGE)
    assert (answer.verdict, answer.drafted) == ("yes", ())


def test_logic_that_a_draft_took_away_marks_the_answers_on_its_terms():
    opened = book("", "drafted: replaces logic on Dread, charges")
    assert [each.drafted for each in ask(opened, ["x gets Dread", "x gets Shock", "x gets Cover"], "x is Cavalry")] == [
        ("2",),
        ("2",),
        (),
    ]
    assert ruling(opened, "x is Cavalry").drafted == ("2",)


def test_a_ruling_is_marked_only_if_the_draft_applies():
    found = ruling(book(EXCEPTION), CHARGE)
    assert found.drafted == ("2",) and SAYS in found.warnings[0]
    assert ruling(book(EXCEPTION), CHARGE[:2]).drafted == ()


def test_odds_and_consult_say_so():
    found = odds(book("rule h: the hits of a Cavalry is D6"), "the hits of lancers", CHARGE)
    assert (found.value, found.drafted) == ("7/2", ("2",)) and SAYS in found.warnings[0]
    said = consult(book(EXCEPTION), "does lancers get Shock?", CHARGE)
    assert (said.reply, said.drafted) == ("no", ("2",))


def test_the_commands_say_so(tmp_path):
    (path := tmp_path / "rules.md").write_text(text(EXCEPTION))
    given = [part for line in CHARGE for part in ("--given", line)]
    for command in (
        ["ask", path, "lancers gets Shock"],
        ["ruling", path],
        ["consult", path, "does lancers get Shock?"],
    ):
        assert SAYS in run(*command, *given).out
        printed = json.loads(run(*command, *given, "--json").out)
        assert printed.get("answers", [printed])[0]["drafted"] == ["2"]
    assert "[2] More (drafted" in run("show", path).out


@pytest.mark.parametrize("command", [["states"], ["interactions", "Shaken"], ["interactions", "Shaken", "Dread"]])
@pytest.mark.parametrize(("mark", "drafted"), [("drafted", ["2"]), ("", [])])
def test_views_of_the_whole_book_say_so(tmp_path, command, mark, drafted):
    (path := tmp_path / "rules.md").write_text(text("rule p: when a Unit panics, it becomes Shaken", mark))
    arguments = [command[0], path, *command[1:]]
    assert ("no person has accepted yet, in [2]." in run(*arguments).out) == bool(drafted)
    assert json.loads(run(*arguments, "--json").out)["drafted"] == drafted


def test_a_notice_of_many_drafts_is_short():
    drafts = "".join(f"## [{n}] C\n```rules\ndrafted\nKind{n} is a kind of Unit\n```\n" for n in range(1, 41))
    assert drafts_notice(open_files({"rules.md": drafts})).endswith("[11], [12] and 28 more clauses.")


@pytest.mark.parametrize("name", ["book.ttl", "book.owl", "book.md"])
def test_the_mark_survives_export(name):
    opened = book(EXCEPTION, 'drafted: replaces logic on Dread, "is in"')
    clause = open_files({name: export(opened, name)}).rulebook.clauses["2"]
    assert (clause.drafted, clause.displaced) == (True, ("Dread", "is in"))


def test_the_mark_of_an_entry_with_no_place_in_the_text_survives_export():
    sheet = "## [E1] Names\n```rules\nrenames Dread to Fear\ndrafted\nLancer is a kind of Cavalry\n```\n"
    exported = export(open_files({"rules.md": text("", ""), "errata/one.md": sheet}), "book.md")
    [answer] = ask(open_files({"book.md": exported}), "x is Cavalry", "x is a Lancer")
    assert (answer.verdict, answer.drafted) == ("yes", ("other-names",))


def test_the_mark_survives_format_and_shows_in_html(tmp_path):
    (path := tmp_path / "rules.md").write_text(text("rule fear: Shaken Units get Shock"))
    assert run("format", path, "--write").status == 0
    assert "a Shaken Unit gets Shock" in path.read_text() and open_book(path).rulebook.clauses["2"].drafted
    assert b"drafted: no person has accepted" in export(open_book(path), "book.html")


def test_a_term_called_drafted_means_what_it_meant():
    opened = book("Drafted is a state\nrule levy: a Drafted Unit gets Dread", "")
    [answer] = ask(opened, "x gets Dread", "x is Drafted")
    assert (answer.verdict, answer.drafted) == ("yes", ())
