import random

import pytest

from rulewright.queries.comparison.redlines import redlines
from rulewright.queries.comparison.word_diff import compare, shortened
from rulewright.queries.text.consolidated_text import consolidated
from tests.queries.text.books import prose_book, saltmarsh
from tests.writing import book

MOVE = "Foot move four inches in the open and half of that in woods."
FIRE = "Bows shoot twelve inches, but never into a melee."
RALLY = "A shaken unit rallies on a roll of five or six."


def between(before, after):
    return redlines(consolidated(before), consolidated(after))


def marked(spans):
    return "".join(
        each.gap + {"same": "{}", "removed": "[-{}]", "added": "[+{}]"}[each.kind].format(each.words) for each in spans
    )


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Move two hexes.", "Move three hexes.", "Move [-two] [+three] hexes."),
        ("It costs -1 or 2.5.", "It costs +1 or 2.75.", "It costs [--1] [++1] or [-2.5] [+2.75]."),
        ("It may not move.", "It may move.", "It may [-not] move."),
        ('A "fresh" unit', "A “fresh”\nunit", "A “fresh”\nunit"),
        (
            "Guns keep the high ground",
            "Every unit leaves the marsh quickly",
            "[-Guns keep the high ground][+Every unit leaves the marsh quickly]",
        ),
    ],
)
def test_words_are_compared(old, new, shown):
    assert marked(compare(old, new)) == shown


def test_long_unchanged_stretches_are_cut():
    same = " ".join(map(str, range(50)))
    assert marked(shortened(compare(f"{same} a", f"{same} b"), 2)) == "… 48 49 [-a] [+b]"


def test_editions_differ_by_their_entries():
    lines = between(saltmarsh("none"), saltmarsh("spring"))
    assert [(each.label, each.summary) for each in lines] == [
        ("[2] Charging", "same wording"),
        ("[3] Creeks", "removed by [S2]"),
        ("[3.1] Mud", "removed by [S2]"),
        ("[S4] Flank charges", "added"),
        ("[4] Dunes", "changed by [S1]"),
        ("[6] Flight", "renumbered from [5] by [S3]"),
    ]
    assert lines[0].followed == (("5", "6"),)
    assert marked(lines[4].text) == "[-Troops][+Foot] on a dune stand higher."
    assert "if a [-Unit] [+Foot] is in a Dune" in marked(lines[4].logic)


def test_an_insertion_renumbers_what_follows_and_changes_nothing_else():
    old = prose_book((1, "Moving", f"{MOVE} See [2] and [3]."), (2, "Firing", FIRE), (3, "Rallying", RALLY))
    new = prose_book(
        (1, "Moving", f"{MOVE} See [3] and [4]."),
        (2, "Weather", "Rain falls on a six."),
        (3, "Firing", FIRE),
        (4, "Rallying", RALLY.replace("five", "four")),
    )
    assert [(each.kind, each.old, each.new) for each in between(old, new)] == [
        ("references", "1", "1"),
        ("added", None, "2"),
        ("renumbered", "2", "3"),
        ("changed", "3", "4"),
    ]


def test_a_reference_that_did_not_follow_is_pointed_out_and_one_that_was_redirected_is_a_change():
    old = prose_book((1, "Moving", "See [2]."), (2, "Firing", FIRE), (3, "Rallying", f"{RALLY} See [1]."))
    new = prose_book((1, "Moving", "See [2]."), (2, "Rallying", f"{RALLY} See [3]."), (3, "Firing", FIRE))
    lines = {each.new: each for each in between(old, new)}
    assert lines["1"].notes == ["It still refers to [2], but that clause is now [3]."]
    assert marked(lines["2"].text).endswith("See [-[1]] [+[3]].")


def test_a_clause_that_keeps_its_number_is_rewritten_and_not_replaced():
    [line] = between(prose_book((1, "", MOVE), (2, "", FIRE)), prose_book((1, "", MOVE), (2, "", RALLY)))
    assert (line.kind, line.old, line.new) == ("changed", "2", "2")


def test_layout_and_order_are_no_change():
    assert not between(prose_book((1, "A", "Move *four*\ninches.")), prose_book((1, "A", "Move four inches.")))
    one, other = "rule a: a Guard gets Dread", "rule b: a Lancer gets Shock"
    assert not between(book(f"{one}\n{other}"), book(f"page 3\n{other}\n{one.replace(': ', ':   ')}."))


@pytest.mark.parametrize("seed", range(3))
def test_known_edits_of_a_random_book_are_recovered(seed):
    dice = random.Random(seed)
    words = [f"w{n}" for n in range(150)]
    old = [(f"{n}", dice.choice(["", "General"]), " ".join(dice.choices(words, k=25))) for n in range(1, 121)]
    new, expected = [], set()
    for number, title, text in old:
        fate = dice.choices(["same", "changed", "removed", "followed"], [6, 2, 1, 1])[0]
        if fate == "removed":
            expected.add(("removed", number, None))
            continue
        now = f"{len(new) + 201}"
        new.append((now, title, f"{text} unless it rains" if fate == "changed" else text))
        expected.add(("changed" if fate == "changed" else "renumbered", number, now))
        if fate == "followed":
            new.append((f"{len(new) + 201}", "", " ".join(dice.choices(words, k=25))))
            expected.add(("added", None, new[-1][0]))
    assert {(each.kind, each.old, each.new) for each in between(prose_book(*old), prose_book(*new))} == expected
