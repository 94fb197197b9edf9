import pytest

from rulewright.queries import open_files
from rulewright.queries.comparison.changed_rulings import changed_rulings
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from tests.writing import book, clause, sheet

FAST = "rule fast: a Cavalry gets Shock"
SHY = "rule shy{}: a Shaken Cavalry does not get Shock"


def changes(before, after):
    found = changed_rulings(before, after)
    assert not found.unknown
    for each in found.changes:
        answers = [outcomes(side, [each.question], each.situation)[0] for side in (before, after)]
        assert [answer.value or answer.verdict for answer in answers] == [each.before, each.after]
    return found.changes


def amended(logic, *entries):
    opened = book(logic, spring=sheet(*(clause(f"E{n}", each) for n, each in enumerate(entries, 1))))
    return changes(opened.in_edition("none"), opened)


@pytest.mark.parametrize(
    ("logic", "entry", "sort", "situation"),
    [
        (FAST, SHY.format(" overrides fast"), "flips", ("Blue is Cavalry", "Blue is Shaken")),
        (FAST, SHY.format(""), "begins to conflict", ("Blue is Cavalry", "Blue is Shaken")),
        (FAST, "removes [2]", "goes silent", ("Blue is Cavalry",)),
        (FAST, "rule guard: a Guard gets Shock", "newly decided", ("Blue is a Guard",)),
        (
            f"{FAST}\n{SHY.format('')}",
            "shy overrides fast",
            "conflict settled",
            ("Blue is Cavalry", "Blue is Shaken"),
        ),
        (FAST, "Guard is a kind of Cavalry", "newly decided", ("Blue is a Guard",)),
    ],
)
def test_each_sort_of_change(logic, entry, sort, situation):
    [change] = [each for each in amended(logic, entry) if each.topic == "Shock"]
    assert (change.sort, change.situation, change.question, change.entries) == (
        sort,
        situation,
        "Blue gets Shock",
        ("E1",),
    )


def test_a_modifiers_value():
    logic = "Zeal is a modifier worth +{} to melee\nrule zeal: a Guard gets Zeal"
    [change] = amended(logic.format(1), "replaces [2]\n" + logic.format(2))
    assert (change.question, change.before, change.after, change.entries) == (
        "the melee total of Blue",
        "1",
        "2",
        ("E1",),
    )


def test_stacking():
    [change] = amended(
        "rule both: a Guard gets Cover\nrule high: a Guard gets Height", "only the best Terrain Benefit counts"
    )
    assert (change.before, change.after) == ("3", "2")


def test_a_table_between_two_versions():
    def version(cell):
        logic = "number: the size of a Unit\nnumber: the dice of a Unit\ntable: Sizes\nrule dice: the dice of a Unit is the Count in Sizes for the size of the Unit"
        return open_files(
            {"rules.md": clause(1, logic, f"| Size | Count |\n|---|---|\n| 1-5 | 1 |\n| 6-9 | {cell} |\n")}
        )

    [change] = changes(version(2), version(3))
    assert (change.situation, change.before, change.after, change.clauses) == (
        ("the size of Blue is 6",),
        "2",
        "3",
        ("1",),
    )


def test_a_scale_with_another_level():
    def version(levels):
        logic = f"scale: Morale is {levels}\nnumber: the morale of a Unit (on the Morale scale)\nevent: a Unit is hit\n"
        return open_files(
            {"rules.md": clause(1, logic + "rule hit:\n when a Unit is hit\n then the morale of the Unit moves 1 down")}
        )

    [change] = changes(version("Eager, Steady, Broken"), version("Eager, Steady, Wavering, Broken"))
    assert (change.situation, change.before, change.after) == (
        ("the morale of Blue is Steady", "then Blue is hit"),
        "Broken",
        "Wavering",
    )


def test_an_event_and_its_chain():
    rally = "rule rally:\n when a Unit rallies\n then the Unit stops being Shaken"
    [change] = amended(rally, "rule roused:\n when the turn ends\n then a Guard rallies")
    assert change.situation == ("Blue is a Guard", "Blue is Shaken", "then the turn ends")
    assert (change.question, change.sort, change.rules) == ("Blue is Shaken", "flips", ("roused",))


def test_two_entries_on_one_topic_each_show():
    found = amended(FAST, "rule guard: a Guard gets Shock", "rule foot: an Infantry gets Shock")
    assert sorted(each.entries for each in found) == [("E1",), ("E2",)]


def test_one_opponent():
    charge = "rule charge:\n if a Unit (one) charges a Unit (other)\n then the one gets Shock against the other"
    trees = "rule trees overrides charge:\n if a Unit (one) charges a Guard (other)\n then the one does not get Shock against the other"
    assert "Blue gets Shock against Gold" in [each.question for each in amended(charge, trees)]


def test_a_renamed_term_is_the_same_term():
    cover = "rule cover:\n if a Unit is in a Woods\n then the Unit gets Cover"
    assert not amended(cover, "renames Woods to Forest")
    [change] = amended(
        cover, "renames Woods to Forest", "rule dread:\n if a Unit is in a Forest\n then the Unit gets Dread"
    )
    assert change.topic == "Dread"


def test_another_wording_of_the_same_logic_changes_nothing():
    assert not amended(
        FAST,
        "replaces [2]\nrule quick:\n if a Unit is Cavalry\n then the Unit gets Shock\nrule too: a Lancer gets Shock",
    )


def test_the_same_logic_takes_no_search(monkeypatch):
    monkeypatch.delattr(Searcher, "__enter__")
    assert not amended(FAST, "clarifies [2]")


def test_out_of_time_is_unknown():
    found = changed_rulings(book("rule dread: a Lancer gets Dread"), book(), seconds=0)
    assert "Dread: it ran out of time" in found.unknown
