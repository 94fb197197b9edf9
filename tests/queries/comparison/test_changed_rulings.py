import pytest

from rulewright.queries import diff, open_book, open_files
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


def compared(logic, *entries, **options):
    opened = book(logic, spring=sheet(*(clause(f"E{n}", each) for n, each in enumerate(entries, 1))))
    return diff(opened.in_edition("none"), opened, **options)


def test_a_duty_that_changes_behind_a_permission_shows_and_its_conflict_comes_first():
    found = compared(
        FAST,
        "rule option: a Guard may withdraw",
        "rule no-duty: a Guard need not withdraw",
        "rule duty: a Shaken Guard must withdraw",
        SHY.format(" overrides fast"),
    )
    first, *rest = found.changes
    assert (first.sort, first.question, first.entries) == ("begins to conflict", "Blue must withdraw", ("E3", "E2"))
    assert ("Blue must withdraw", "no", ("E2",)) in [(each.question, each.after, each.entries) for each in rest]
    assert not found.unsearched and found.rulings_summary.endswith("with 1 new conflict.")


def test_each_rule_that_a_new_one_clashes_with_shows():
    found = amended(f"{FAST}\nrule foot: an Infantry gets Shock", "rule shy: a Shaken Unit does not get Shock")
    assert [each.after_by for each in found if each.after == "conflict"] == [("fast", "shy"), ("foot", "shy")]


def test_two_entries_that_switch_one_rule_off_each_show():
    off = "rule off-{0}:\n if a Cavalry is {0}\n then fast does not apply"
    found = compared(FAST, off.format("Guard"), off.format("Shaken"))
    assert sorted(each.entries for each in found.changes) == [("E1",), ("E2",)] and not found.unsearched


def test_a_conflict_that_takes_two_events():
    logic = """
        Angry is a state
        Angry is derived
        Calm is a state
        Calm is derived
        rule goad:
          when the turn ends
          then a Guard becomes Angry
        rule angry: an Angry Unit may not withdraw
        rule calm: a Calm Unit may withdraw
    """
    first = compared(logic, "rule soothe:\n when a Unit rallies\n then the Unit becomes Calm").changes[0]
    assert (first.sort, first.entries) == ("begins to conflict", ("E1",))
    assert sorted(first.situation) == ["Blue is a Guard", "then Blue rallies", "then the turn ends"]


def test_a_change_after_an_event_has_changed_a_starting_value():
    logic = "the move is derived\nrule pace: the move of a Guard is 4\nrule bold: a Guard may withdraw\n"
    logic += "rule tire:\n when a Unit rallies\n then the move of the Unit goes down by 1"
    slow = "rule slow:\n if the move of a Unit is {}\n then the Unit may not withdraw"
    [change] = amended(logic, slow.format(3))
    assert (change.after, change.situation) == ("conflict", ("Blue is a Guard", "then Blue rallies"))
    beyond = compared(logic, slow.format(1))
    assert not beyond.changes and "withdraw: more may change after over two events" in beyond.unsearched
    assert compared(logic, slow.format(1), events=3).changes


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("rule crowd:\n if count(a Guard) is at least 4\n then a Cavalry gets Dread", "no situation within the limits"),
        ("impossible: a Cavalry is in a Woods", "which situations are refused"),
    ],
)
def test_an_entry_with_no_situation_is_named_and_the_summary_is_no_clean_bill(entry, why):
    found = compared(FAST, entry)
    [line] = found.unsearched
    assert line.startswith("[E1]") and why in line
    assert "not everything was searched" in found.rulings_summary


def test_a_term_that_only_one_version_has_is_named():
    found = diff(book(FAST), book(FAST, "Camel is a kind of Cavalry\nrule smelly: a Camel gets Dread"))
    assert "Camel: known only to the later side, so not searched" in found.unsearched


def test_every_entry_of_a_bundled_book_that_edits_logic_is_accounted_for():
    opened = open_book("austerlitz")
    found = diff(opened.in_edition("none"), opened, seconds=600)
    assert found.changes[0].after_by == ("demoralized-attack", "no-duty")
    shown = {each.entries[0] for each in found.changes if len(each.entries) == 1}
    named = {line[1:].partition("]")[0] for line in found.unsearched}
    assert "no-duty" in shown
    assert {id for id in opened.rulebook.entries if opened.rulebook.every_clause[id].rules} <= shown | named
