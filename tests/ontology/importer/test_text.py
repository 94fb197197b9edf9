import random
import re
import textwrap

import pytest

from rulewright.ontology.importer.structure import clause_numbers
from rulewright.ontology.importer.structure.cross_references import Linker
from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.queries.authoring.imports import import_book
from tests.ontology.importer.making import book_of, clauses_of, imported, left_out

CASES = """\
HEDGEROW

[4.0] MOVEMENT

GENERAL RULE:

Units move one at a time – never in stacks.

[4.1] FORDS

[4.11] A unit that wades a ford stops on the far bank, and may not
shoot until its next turn (see Case 4.12). The café at the cross-
ing gives no cover. A crossing takes 2.5 inches of movement.

[4.12] Guns may not use a “deep” ford.

[4.2] WOODS

[4.21] Trees halve movement.
"""


def test_the_case_system_nests_by_decimal_places():
    found = clauses_of(CASES)
    assert {id: each.parent for id, each in found.items()} == {
        "4.0": None, "4.1": "4.0", "4.11": "4.1", "4.12": "4.1", "4.2": "4.0", "4.21": "4.2",
    }  # fmt: skip
    assert found["4.0"].text == "**GENERAL RULE:**\n\nUnits move one at a time – never in stacks."
    assert found["4.11"].text == (
        "A unit that wades a ford stops on the far bank, and may not shoot until its next turn (see Case [4.12]). "
        "The café at the crossing gives no cover. A crossing takes 2.5 inches of movement."
    )
    assert book_of(CASES).title == "HEDGEROW"


@pytest.mark.parametrize(
    "saved",
    [
        CASES.replace("\n", "\r\n").encode(),
        CASES.replace("\n", "\r").encode(),
        CASES.encode("utf-8-sig"),
        CASES.encode("utf-16"),
        CASES.encode("utf-16-le"),
        CASES.encode("cp1252"),
        CASES.replace("] ", "]\t").encode(),
        CASES.replace(" ", "\xa0").encode(),
        CASES.replace("\n", "  \n").encode(),
        CASES.replace("\n\n", "\n").encode(),
        CASES.replace("\n", "\n\n").encode(),
        CASES.replace("é", "e\u0301").encode(),
        textwrap.indent(CASES, "    ").encode(),
    ],
)
def test_a_file_imports_alike_however_it_was_saved(saved):
    assert imported(saved).files == imported(CASES).files


def test_lettered_subrules_and_their_contents():
    result = imported("""
        Skirmish Comprehensive Rules

        Contents

        1. Basics
        100. General
        101. Dice
        2. Gear
        200. General
        Glossary

        1. Basics

        100. General

        100.1. These rules are for two players.

        100.1a A duel has one hero a side. See rule 101, “Dice.”

        100.9. Ties go to the defender.

        100.10. Nothing else counts.

        100.11. See 100.1a.

        101. Dice

        101.1. Roll openly.

        2. Gear

        200. General

        200.1. Gear is carried.

        Glossary

        Duel
        A game of two heroes. See rule 100.1a.
    """)
    found = {each.id: each for each in parse_book(result.files).clauses}
    assert {id: each.parent for id, each in found.items() if id != "duel"} == {
        "1": None, "100": "1", "100.1": "100", "100.1a": "100.1", "100.9": "100", "100.10": "100", "100.11": "100",
        "101": "1", "101.1": "101", "2": None, "200": "2", "200.1": "200", "glossary": None,
    }  # fmt: skip
    assert found["100.1a"].text == "A duel has one hero a side. See rule [101], “Dice.”"
    assert found["duel"].text == "A game of two heroes. See rule [100.1a]."
    assert len(left_out(result, "contents")) == 7


def test_contents_with_leaders_need_no_heading_but_a_price_list_stays():
    found = clauses_of("""
        1.0 Setup ........ 2
        2.0 Points ....... 3
        3.0 Victory ...... 4

        1.0 Setup

        Lay out the table.

        2.0 Points

        Pikes ........ 4
        Bows ......... 6
        Knights ...... 9

        3.0 Victory

        Hold the bridge.
    """)
    assert list(found) == ["1.0", "2.0", "3.0"]
    assert re.findall(r"\w+", found["2.0"].text) == ["Pikes", "4", "Bows", "6", "Knights", "9"]


def test_plain_headings_and_chapters():
    found = clauses_of("""
        I

        OF TOY SOLDIERS

        They are made of tin.

        THE FLOOR

        Any floor will do. You will need:

        Two Rulers

        Some String

        Ten Dice

        (1) The elder player lays out the country.

        Moving the guns

        A gun needs four men.

        II

        OF BATTLES (Page 12 & 14)

        They are loud.
    """)
    assert [(id, each.parent) for id, each in found.items()] == [
        ("of-toy-soldiers", None), ("the-floor", "of-toy-soldiers"), ("moving-the-guns", "the-floor"),
        ("of-battles", None),
    ]  # fmt: skip
    assert found["of-battles"].page == "12, 14"


def test_paragraphs_counted_through_a_book_are_clauses_but_a_list_is_not():
    counted = "MARCHING\n\n1. Foot march a mile.\n\n2. Horse march two.\n\nFIGHTING\n\n3. Odds decide, as in rule 2.\n"
    assert list(clauses_of(counted)) == ["marching", "1", "2", "fighting", "3"]
    assert clauses_of(counted)["3"].text == "Odds decide, as in rule [2]."
    assert list(clauses_of(counted.replace("3. Odds", "1. Odds"))) == ["marching", "fighting"]


def test_a_number_that_starts_a_wrapped_line_opens_nothing():
    found = clauses_of("""
        3.1 A unit that is caught in the open must test at once, as set out in
        3.3. If it fails the test then it falls back by a distance of at most
        2.5 Inches towards its own table edge, and then turns about.
        3.2 Guns never test.
        3.3 Roll two dice.
    """)
    assert list(found) == ["3.1", "3.2", "3.3"]


def test_repeated_and_damaged_numbers_are_reported():
    result = imported(
        "[2.1] Foot walk.\n\n[2.2] Horse ride.\n\n12.31 Guns roll.\n\n[2.4] Boats row.\n\n[2.4] Carts creak.\n"
    )
    assert result.clauses == ("2.1", "2.2", "2.3", "2.4", "2.4-2")
    assert sorted(note.kind for note in result.notes) == ["damaged-number", "duplicate-number"]


@pytest.mark.parametrize(
    ("printed", "reading"),
    [("111.01", "11.0"), ("19321", "9.32"), ("[8.1l]", "8.11"), ("[4,2]", "4.2"), ("l2.O", "12.0")],
)
def test_readings_of_a_damaged_number(printed, reading):
    assert clause_numbers.readings(printed)[0] == reading


@pytest.mark.parametrize("page_end", ["\n\n{n}\n\f", "\n\n- {n} -\n\n", "\n\nPage {n} of 9\n\n"])
def test_page_breaks_and_running_heads(page_end):
    pages = [
        "1.1 Foot move six inches.\n\n1.2 Horse move twelve inches, unless they have charged in the pre-",
        "vious turn.\n\n1.3 Guns do not move.",
        "1.4 Boats drift.\n\n1.5 Carts follow roads.",
    ]
    result = imported("".join(f"Hedgerow Rules\n\n{page}{page_end.format(n=n)}" for n, page in enumerate(pages, 7)))
    found = parse_book(result.files).clauses
    assert [each.page for each in found] == ["7", "7", "8", "9", "9"]
    assert found[1].text == "Horse move twelve inches, unless they have charged in the previous turn."
    assert left_out(result, "running-head").count("Hedgerow Rules") == 3


def test_the_document_says_which_hyphens_are_real():
    found = clauses_of("""
        1.1 Each game-turn has a phase for hand-to-hand combat, and in every game-
        turn a unit may fight once. Units that are locked together in hand-to-
        hand combat with an Anglo-
        Norman host are non-
        moving, and may not with-
        draw.
    """)
    assert found["1.1"].text.endswith(
        "game-turn a unit may fight once. Units that are locked together in hand-to-hand combat with an "
        "Anglo-Norman host are non-moving, and may not withdraw."
    )


def test_a_table_set_with_spaces():
    found = clauses_of("""
        1.1 Ranges are these.

        Weapon     Short   Long
        ------     -----   ----
        Bow        6       12
        Hand gun   4       8

        1.2   Guns are slow.
        1.3   Horse are quick.
    """)
    assert found["1.1"].text.split("\n")[2:] == [
        "| Weapon | Short | Long |", "| --- | --- | --- |", "| Bow | 6 | 12 |", "| Hand gun | 4 | 8 |",
    ]  # fmt: skip
    assert list(found) == ["1.1", "1.2", "1.3"]


TRAPS = [
    "# of hits is halved.",
    "```rules",
    "~~~ rules",
    "```",
    "<!-- open",
    "<script>",
    "[x]: gone",
    "> # no",
    "- # no",
    "1. ```rules",
]


@pytest.mark.parametrize("trap", TRAPS)
def test_prose_stays_prose(trap):
    book = book_of(f"1.1 Count the hits.\n\n{trap}\n\nThen remove that many figures.\n---\n\n1.2 Roll again.\n")
    assert [(each.id, each.has_logic) for each in book.clauses] == [("1.1", False), ("1.2", False)]
    assert trap in book.clauses[0].text.replace("\\", "")


def test_no_word_is_lost_from_a_jumble():
    shapes = [
        "{n}.1 {W} is {w}.",
        "{W} {W}",
        "{U}",
        "- {w} {w}",
        "({n}) {W} and",
        "{w}   {w}   {w}",
        "# {w}",
        "{W}:",
        "",
        "",
    ]
    for seed in range(60):
        chance = random.Random(seed)

        def word(_, chance=chance):
            letters = "q" + "".join(chance.choices("bcdfghjk", k=7))
            return {"W": letters.title(), "U": letters.upper(), "w": letters, "n": str(chance.randint(1, 9))}[_[1]]

        source = re.sub(r"\{(\w)\}", word, "\n".join(["Start here.", *chance.choices(shapes, k=30)]))
        result = imported(source, chance.choice(["a.txt", "a.md"]))
        kept = " ".join([*result.files.values(), *(note.text for note in result.notes)])
        assert set(re.findall(r"(?i)q\w{7}", source)) <= set(re.findall(r"(?i)q\w{7}", kept)), seed


@pytest.mark.parametrize(
    ("prose", "linked"),
    [
        ("see 4.2 and 4.3.", "see [4.2] and [4.3]."),
        ("Cases 4.2, 9.9 or 4.3", "Cases [4.2], [9.9] or [4.3]"),
        ("the Woods (4.2) [See 4.3]", "the Woods ([4.2]) (See [4.3])"),
        ("as in [4.2]", "as in [4.2]"),
        ('4.2" guns move 4.3 inches, or 4.2 on a road', None),
        ("in 4.2 hours it costs $4.3", None),
        ("see http://example.org/4.2", None),
    ],
)
def test_references(prose, linked):
    assert Linker(["4.2", "4.3"]).link(prose) == (linked or prose)


def test_markdown_chapters_with_page_marks():
    first = "# 1.0 SETUP\n\n<!-- page 003 -->\n\n[1.1] Lay out the [map](map.md) between the two players, facing north-"
    first += "\n\n<!-- page 004 -->\n\nwards.\n\n---\n[Next →](b.md)\n"
    second = "# 2.0 PLAY\n\nTake turns.\n\n<!-- page 005 -->\n\n## Notes\n\n```rules\nno logic here\n```\n\n"
    second += "## Notes\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
    result = import_book([("a.md", first.encode()), ("b.md", second.encode())])
    found = {each.id: each for each in parse_book(result.files).clauses}
    assert {id: each.page for id, each in found.items()} == {
        "1.0": None,
        "1.1": "3",
        "2.0": "4",
        "notes": "5",
        "notes-2": "5",
    }
    assert found["1.1"].text == "Lay out the map between the two players, facing northwards."
    assert "no logic here" in found["notes"].text
    assert found["notes-2"].text.endswith("| 1 | 2 |")
    assert left_out(result, "navigation") == ["[Next →](b.md)"]


def test_a_book_in_the_language_keeps_its_logic():
    source = "## [1] Terms\n```rules\nShaken is a state\n```\n"
    assert imported(source, "own.md").files == {"own.md": source}


def test_prose_with_no_headings_is_one_clause():
    result = imported("Each side sets up in turn, and then they fight until one runs away.", "garden war.txt")
    assert result.clauses == ("garden-war",)
    assert [note.kind for note in result.notes] == ["no-clauses"]


def test_headings_in_other_scripts():
    assert list(clauses_of("# Движение\n\nПехота идёт.\n\n# 戦闘\n\n騎兵は速い。\n", "a.md")) == ["движение", "戦闘"]


@pytest.mark.parametrize(
    ("source", "ids"),
    [
        (
            "A. FOOT\n1. MEN\n1.1 They walk.\n1.2 They run.\nB. LAND\n1. MUD\n1.1 It is slow.\n",
            "a-foot A1 A1.1 A1.2 b-land B1 B1.1",
        ),
        (
            "MOVING: Foot walk.\n\nNOTE: Slowly.\n\nSHOOTING: Bows shoot.\n\nCLOSE COMBAT. Throw a die.\n",
            "moving shooting close-combat",
        ),
        ("Rule 1: The Field\nIt is flat.\nRule 2 - Armies\nEach has ten units.\n", "1 2"),
        ("- **2.1** Take turns.\n- **2.2** Shake hands.\n", "2.1 2.2"),
        ("3.1 Throw dice.\n\n3.2 d6 rolls decide.\n\n3.3 Ties stand.\n", "3.1 3.2 3.3"),
        ("**Movement**\n\nUnits move.\n\n**Combat**\n\nUnits fight.\n", "movement combat"),
        ("Movement\n========\nUnits move.\n\nRoads\n-----\nThey are quick.\n", "movement roads"),
        ("== Movement ==\nUnits move.\n\n=== Roads ===\nThey are quick.\n", "movement roads"),
        ("# Movement\nUnits move.\n\n# Combat\nUnits fight.\n", "movement combat"),
        ("1.1 Foot walk, as the chart shows for each of the kinds of ground (see Charts)\n1.2 Horse ride\n", "1.1 1.2"),
        (
            "1.0 MOVING\n1.1 Foot move two hexes in each turn.\n1.2 Replace the unit with a remnant when it is hit.\n"
            "2.0 COMBAT\n2.1 Throw a die.\n3.0 ERRATA\n[1.1] (correction) 'two' should read 'three'.\n",
            "1.0 1.1 1.2 2.0 2.1",
        ),
    ],
)
def test_other_ways_to_mark_a_clause(source, ids):
    assert imported(source).clauses == tuple(ids.split())
