"""The read-back: a rule in plain English, and the tables that show it."""

import json

import pytest

from rulewright.queries import InputError, ask, books, open_book, open_files
from rulewright.queries.authoring.read_back import read_back
from rulewright.queries.learning.natural import is_natural
from rulewright.ui.cli import main

TERMS = """\
## [1] Terms
```rules
Cavalry is a kind of Unit
Lancer is a kind of Cavalry
Shaken is a state
Routed is a kind of Shaken
Woods is a kind of Terrain
Benefit is a kind of Modifier
Cover is a Benefit worth -1 to shooting, +1 to melee
Wall is a Benefit worth -2 to shooting
only the best Benefit counts
Shock is a modifier worth +2 to melee
relation: a Unit is in a Terrain
relation: a Unit charges a Unit
relation: a Cavalry tramples a Unit
action: a Unit may enter a Terrain
number: the strength of a Unit
number: the nerve of a Unit
event: a Unit breaks
event: a Unit rolls a number
rule shock:
  if a Unit (attacker) charges a Unit (defender)
  then the attacker gets Shock
```
"""


def text_with(rule, more=""):
    return f"{TERMS}## [2] Tried\n```rules\nrule tried{rule}\n{more}\n```\n"


def read(rule, more="", tables=False):
    book = open_files({"rules.md": text_with(rule, more)})
    return book, read_back(book, "2", tables=tables).rules[0]


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        (": Units in Woods get Cover", "For every Unit: if the Unit is in some Woods, then the Unit gets Cover."),
        (": a Lancer may not enter a Woods", "For every Lancer: the Lancer may not enter any Woods."),
        (": a Lancer may enter a Woods", "For every Lancer: the Lancer may enter every Woods."),
        (": a Lancer gets no Benefit to melee", "For every Lancer: the Lancer does not get Cover to melee."),
        (": a Lancer gets +3 to melee", "worth 3 to melee."),
        (": the strength of a Lancer is 4½", "the strength of the Lancer is 4½."),
        (": a Lancer gets no Benefit", "For every Lancer: the Lancer does not get Cover or Wall."),
        (
            ":\nif a Unit (one) is Shaken\nunless a Unit (foe) charges the one and the foe is not Routed\nthen the one gets Wall",
            "if the first Unit is Shaken, and nothing shows that (some other Unit (the foe) charges the first Unit"
            " and nothing shows that the foe is Routed), then",
        ),
        (
            ":\nif a Lancer is Shaken\nunless a Cavalry (foe) is not Shaken\nthen the Lancer gets Wall",
            "nothing shows that (there is some other Cavalry unit (the foe) and nothing shows that the foe is Shaken)",
        ),
        (
            ":\nif a Lancer is Shaken\nthen a Cavalry gets Wall",
            "For every Cavalry unit: if some other Lancer is Shaken, then the Cavalry unit gets Wall.",
        ),
        (
            ":\nwhen a Unit (router) breaks\nand a Unit (foe) charges the router\nthen the strength of the router goes down by 1",
            "Each time any Unit (the router) breaks, for every other Unit (the foe): if the foe charges the router,",
        ),
        (
            ":\nif a Unit is Shaken\nlet the roll be D6\nand the roll is at least 2\nand D6 is 1\nthen the Unit gets Wall",
            "the roll is at least 2, and D6 is 1, then the Unit gets Wall. Here the roll means D6.",
        ),
        (":\nwhen a Unit rolls a number (roll)\nand the roll is 1\nthen the Unit breaks", "rolls a number (the roll)"),
        (
            ":\nif a Unit (troops) charges a Unit (foe)\nthen the troops gets Wall",
            "if the “troops” Unit charges some other Unit (the foe), then the “troops” Unit gets Wall.",
        ),
        (":\nif the nerve of a Unit is 4+\nthen the Unit gets Wall\nrule n: the nerve of a Unit is D6", "at least 4"),
        (
            ":\nif a Unit is Shaken or Cavalry or Routed\nthen the Unit gets Wall",
            "if the Unit is Shaken, Cavalry or Routed, then",
        ),
        (
            ":\nif a Lancer is a Unit\nthen the Lancer gets Wall",
            "For every Lancer: the Lancer gets Wall.",
        ),
        (
            ":\nif a Lancer is Shaken\nthen the Lancer gets Wall\nand a Cavalry may not enter a Woods",
            "; and no other Cavalry unit may enter any Woods.",
        ),
    ],
)
def test_every_and_some_are_spelt_out(rule, says):
    assert says in read(rule)[1].says


def test_a_declaration_says_what_there_is_only_one_of():
    book, _ = read(": a Lancer gets Wall", "relation: a Unit holds a Terrain (at most one)")
    assert read_back(book, "2", tables=False).declares[0].endswith("A Unit holds only one piece of Terrain at a time.")


def test_a_noun_keeps_its_article_though_the_next_cell_of_a_table_names_a_kind():
    table = "| Drill | Cavalry |\n|---|---|\n| Drill | Cavalry |\n"
    book = open_files({"rules.md": f"{TERMS}## [2] Kit\n{table}\n```rules\nDrill is a kind of Unit\n```\n"})
    assert read_back(book, "2", tables=False).declares == ("Every Drill is a Unit.",)


def test_two_wordings_of_one_rule_read_back_alike():
    assert read(": Units in Woods get Cover")[1] == read(":\nif a Unit is in a Woods\nthen it has Cover")[1]


def test_an_exception_is_named_in_the_rule_that_never_mentions_it():
    book, tried = read(" overrides shock: a Shaken Unit does not get Shock")
    assert read_back(book, "1", tables=False).rules[0].says.endswith("unless overridden by “tried” in [2].")
    assert "Where they disagree, it overrides “shock” in [1]." in tried.defaults


@pytest.mark.parametrize(
    ("rule", "default"),
    [
        (": a Cavalry gets Wall", "“Cavalry” also covers Lancer."),
        (": a Cavalry gets Wall", "Wall does not stack with another Benefit"),
        (": a Cavalry gets Cover", "Cover is worth −1 to shooting and +1 to melee."),
        (": a Cavalry is Routed", "Whatever is Routed is also Shaken."),
        (":\nif a Unit is not Shaken\nthen the Unit gets Wall", "what nobody states and no rule concludes"),
        (":\nif the strength of a Unit is 0\nthen the Unit gets Wall", "gives the strength, it is not taken as 0"),
        (":\nif a Unit (x) charges a Unit (y)\nthen the x tramples the y", "It follows that the x is Cavalry"),
        (": the nerve of a Lancer is count(a Unit where the Unit is Shaken)", "a count or sum is 0"),
        (": the nerve of a Lancer is least(the strength of a Unit where the Unit is Shaken)", "no least or greatest"),
        (": the nerve of a Unit is the melee total of the Unit", "and is 0 if none does"),
        (": the nerve of a Unit is 2D6", "There is one roll for the nerve"),
        (": a Shaken Unit does not get Shock", "Nothing ranks it against “shock” in [1]"),
        (" overrides shock: a Shaken Unit gets Wall", "no conclusion of theirs can clash with its own"),
    ],
)
def test_what_goes_without_saying_is_said(rule, default):
    assert default in " ".join(read(rule)[1].defaults)
    assert default not in " ".join(read(": a Lancer may enter a Woods")[1].defaults)


@pytest.mark.parametrize(
    ("rule", "change", "answers"),
    [
        (": Units in Woods get Wall", "without “Blue is in Ashby”", ("yes", "silent")),
        (":\nif the strength of a Unit is at least 5\nthen it gets Wall", "of Blue is 4” in place", ("yes", "silent")),
        (":\nif a Cavalry is not Shaken\nthen it gets Wall", "with “Blue is Shaken”", ("yes", "silent")),
        (": a Lancer may not enter a Woods", "in place of", ("no", "silent")),
        (":\nwhen a Unit rolls 3 or less\nthen it becomes Shaken", "rolls 4” in place", ("yes", "no")),
        (": the nerve of a Lancer is 2D6", "in place of", ("7", "silent")),
    ],
)
def test_the_two_tables_are_one_step_apart_and_ask_confirms_both(rule, change, answers):
    book, tried = read(rule, tables=True)
    fires, fails = tried.fires, tried.just_fails
    assert change in fails.change
    assert max(len(set(fires.situation) - set(fails.situation)), len(set(fails.situation) - set(fires.situation))) == 1
    for table, expected, by in zip((fires, fails), answers, (("tried",), ()), strict=True):
        [answer] = ask(book, table.question, table.situation, quick=True)
        assert (table.answer, answer.value or answer.verdict, answer.by) == (expected, expected, by)
        assert is_natural(book, table.situation, table.question)


@pytest.mark.parametrize(
    ("rule", "throws", "answers"),
    [
        ("and D6 is at most 2 then it becomes Shaken", ("shows 2", "shows 3"), ("yes", "no")),
        ("and D6 + its melee total is at least 5 then it stops being Shaken", ("shows 5", "shows 4"), ("no", "yes")),
        ("and 2D6 is at most 3 then it becomes Routed", ("show 2, 1", "show 2, 2"), ("yes", "no")),
        ("and D6 is 1 then its strength goes down by D3", ("show 1, 1", "shows 2"), ("5", "6")),
        ("and D10 is more than its nerve then it becomes Shaken", ("shows", "shows"), ("yes", "no")),
        ("and D6 is at least 2 and D6 is 6 then it becomes Shaken", ("show 6, 6", "show 6, 5"), ("yes", "no")),
    ],
)
def test_a_rule_that_tests_a_die_has_a_throw_that_fires_it_and_one_that_just_fails(rule, throws, answers):
    book, tried = read(f": when a Unit breaks {rule}", tables=True)
    assert tried.fires.situation[:-1] == tried.just_fails.situation[:-1]
    for table, throw, expected in zip((tried.fires, tried.just_fails), throws, answers, strict=True):
        [answer] = ask(book, table.question, table.situation, quick=True)
        assert throw in table.situation[-1]
        assert table.answer == (answer.value or answer.verdict) == expected


def test_a_rule_that_only_sets_off_an_event_has_tables_too():
    tried = read(":\nwhen a Unit rolls 1\nthen the Unit breaks", tables=True)[1]
    assert (tried.fires.situation[-1], tried.just_fails.situation[-1]) == ("then Blue rolls 1", "then Blue rolls 2")


def test_a_rule_that_cannot_fire_is_given_no_table():
    tried = read(":\nif a Routed Unit is not Shaken\nthen the Unit gets Wall", tables=True)[1]
    assert (tried.fires, tried.just_fails) == (None, None)
    assert "No small table" in tried.no_table


@pytest.mark.parametrize("name", [each.name for each in books()])
def test_every_bundled_rule_is_read_back_with_no_word_of_the_compiler(name):
    book = open_book(name)
    found = [rule for id in book.rulebook.clauses for rule in read_back(book, id, tables=False).rules]
    assert {each.rule for each in found} == set(book.rulebook.rules)
    assert [text for each in found for text in (each.says, *each.defaults) if "#" in text or " _" in text] == []


def test_show_puts_it_under_the_clause_in_text_and_in_json(tmp_path, capsys):
    (tmp_path / "book.md").write_text(text_with(": Units in Woods get Wall"))

    def show(*flags):
        with pytest.raises(SystemExit):
            main(["show", str(tmp_path / "book.md"), "2", *flags])
        return capsys.readouterr().out

    [rule] = json.loads(show("--read-back", "--json"))["read_back"][0]["rules"]
    printed = show("--read-back")
    assert all(each in printed for each in (rule["says"], rule["just_fails"]["change"], *rule["fires"]["situation"]))
    assert "Read-back" not in show()
    with pytest.raises(InputError, match="no clause"):
        read_back(open_book(tmp_path / "book.md"), "9")
