import json

import pytest

from tests.commanding import run

ROWS = [
    ["Fen League", "", "", "", "", ""],
    ["Unit", "Models", "Qua", "Def", "Special Rules", "Weapons"],
    [
        "Archers",
        "10",
        "5+",
        "5+",
        "Stealth, Scout",
        "10x Bow (24in, A1, Bane), 10x Knife (A1), Horn (A2, AP(1), Rending)",
    ],
    ["Ogres", "3", "4+", "4+", "Tough(3), Regeneration", "3x Club (A3, AP(1))"],
]


def saved(folder, separator=";", rows=ROWS, around="{}"):
    (path := folder / "list.csv").write_text(around.format("\n".join(separator.join(row) for row in rows)))
    return path


@pytest.mark.parametrize(("separator", "around"), [(";", "{}"), ("\t", "{}"), ("|", "{}"), (";", "```csv\n{}\n```")])
def test_commas_in_cells_are_not_taken_for_the_separator(tmp_path, separator, around):
    found = json.loads(run("roster", saved(tmp_path, separator, around=around), "--book", "grimdark", "--json").out)
    assert (found["title"], found["unknown"], found["notes"]) == ("Fen League", ["Scout"], [])
    assert [(each["name"], each["models"], len(each["weapons"])) for each in found["units"]] == [
        ("Archers", 10, 3),
        ("Ogres", 3, 1),
    ]


def test_it_prints_each_unit_and_what_the_book_lacks(tmp_path):
    out = run("roster", saved(tmp_path), "--book", "grimdark").out
    assert "  Ogres, 3 models: Qua 4+, Def 4+, Tough(3), Regeneration\n    3 x Club: Attacks 3, AP(1)\n" in out
    assert out.endswith("has no logic for: Scout.\n")


def test_a_sheet_needs_its_book_and_overwrites_nothing_unasked(tmp_path):
    army, sheet = saved(tmp_path), tmp_path / "army.html"
    assert "needs its book" in run("roster", army, "--sheet", sheet).err
    sheet.write_text("mine")
    assert run("roster", army, "--book", "grimdark", "--sheet", sheet).status == 2
    assert sheet.read_text() == "mine"
    assert run("roster", army, "--book", "grimdark", "--sheet", sheet, "--force").status == 0
    assert "[stealth] Stealth" in sheet.read_text()


def test_nothing_is_guessed_in_silence(tmp_path):
    assert "taken to have one" in run("roster", saved(tmp_path, rows=[ROWS[1], ["Ogres", "", "4+"]])).out
    nameless = run("roster", saved(tmp_path, rows=[row[1:] for row in ROWS[1:]]))
    assert (nameless.status, nameless.out) == (2, "")
    assert '"10" is no name for a unit' in nameless.err
