import pytest

from rulewright.queries import InputError, open_files
from rulewright.queries.text.consolidated_text import consolidated
from tests.queries.text.books import saltmarsh
from tests.writing import clause, sheet


def test_entries_stand_where_they_belong():
    text = consolidated(saltmarsh())
    assert [(each.number, each.id, each.beside) for each in text.clauses] == [
        ("1", "1", None),
        ("2", "2", None),
        ("S4", "S4", "2"),
        ("4", "S1", None),
        ("6", "5", None),
    ]
    assert text.at["4"].page == "9"
    assert text.at["5"].text == "A unit that flees is routed at once."
    assert list(text.credit) == ["author", "licence", "covers"]


def test_references_follow_renumberings_and_replacements_but_code_is_left_alone():
    text = consolidated(saltmarsh())
    assert text.at["2"].text.endswith("see [3.1], [4], [6] and [9.9]. Write `[5]` on the counter.")
    assert [(each.written, each.number, each.status) for each in text.at["2"].references] == [
        ("3.1", "3.1", "out-of-force"),
        ("4", "4", "in-force"),
        ("5", "6", "in-force"),
        ("9.9", "9.9", "missing"),
    ]
    assert text.at["S4"].text.endswith("one from [4].")
    assert [each.number for each in text.referring_to(text.at["4"])] == ["2", "S4"]


def test_a_text_uses_the_numbers_of_its_own_day():
    rules = clause(1, text="See [2].", title="One") + clause(2, title="Two") + clause(3, title="Three")
    swap = sheet(clause("E1", "renumbers [2] as [3]"), clause("E2", "renumbers [3] as [2]"), date="2000-01-01")
    later = sheet(clause("L1", text="See [2]."), date="2001-01-01")
    text = consolidated(open_files({"rules.md": rules, "errata/a.md": swap, "errata/b.md": later}))
    assert (text.at["1"].text, text.at["1"].references[0].place) == ("See [3].", "2")
    assert (text.at["L1"].text, text.at["L1"].references[0].place) == ("See [2].", "3")
    found = text.find("2")
    assert (found.clause.title, found.note) == ("Three", "The first printing's [2] is now [3].")


@pytest.mark.parametrize(
    ("errata", "name", "number", "status", "note"),
    [
        ("all", "[2]", "2", "in-force", None),
        ("all", "6", "6", "in-force", None),
        ("all", "5", "6", "in-force", "[5] is now [6]."),
        ("all", "s1", "4", "in-force", "[S1] has taken the place of [4]."),
        ("all", "3.1", "3.1", "removed", "[3.1] was removed by [S2] (Spring errata), and is not in force."),
        ("all", "A2", "A2", "amends-only", "[A2] is an entry that amends the book, and has no text of its own in it."),
        ("none", "S1", "S1", "not-in-edition", "[S1] is not in force in this edition (first printing)."),
    ],
)
def test_a_clause_is_found_whatever_became_of_it(errata, name, number, status, note):
    found = consolidated(saltmarsh(errata)).find(name)
    assert (found.clause.number, found.clause.status, found.note) == (number, status, note)


def test_a_replaced_entry_says_what_took_its_place():
    entries = sheet(clause("E1", "replaces [1]", "Second."), clause("E2", "replaces [E1]", "Third."))
    text = consolidated(open_files({"rules.md": clause(1, text="First."), "errata/a.md": entries}))
    found = text.find("E1")
    assert (found.clause.text, found.note) == ("Second.", "[E1] was replaced by [E2] (a); see [1].")
    assert (text.at["1"].first_text, text.at["1"].text) == ("First.", "Third.")


def test_history_has_the_edition_s_entries_and_then_those_that_it_lacks():
    assert [each.label for each in consolidated(saltmarsh("spring")).at["5"].history] == [
        "[S3] renumbers [5] as [6] (Spring errata, 1990-04-01)",
        "[A2] replaces “after two turns” with “at once” in [6] (Autumn errata, 1990-10-01) (not in this edition)",
    ]


def test_a_clause_comes_with_its_subclauses_and_clarifications():
    first, latest = consolidated(saltmarsh("none")), consolidated(saltmarsh())
    assert [each.number for each in first.within(first.at["3"])] == ["3.1"]
    assert [each.number for each in latest.within(latest.at["2"])] == ["S4"]


def test_a_number_that_is_nowhere_is_refused_with_the_nearest():
    text = consolidated(saltmarsh("none"))
    text.refuse_unknown_number("9.9")
    with pytest.raises(InputError, match=r"no clause \[3.11\]; did you mean 3.1"):
        text.refuse_unknown_number("3.11")
