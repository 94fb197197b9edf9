"""Errata for one row, cell, item or figure; entries that one clause alone can mean; and those that two can."""

import pytest

from rulewright.queries import import_errata, open_files
from tests.ontology.importer.making import amended, clauses_of, word
from tests.ontology.importer.test_placing import placed, text_of

BOOK = """\
## [war] War
### [arms] Arms
Each reaver may carry up to two arms.

| Arm | Cost | Traits |
| --- | --- | --- |
| Cutlass | 8 | Riposte |
| Sling | 4 | Quiet |
### [riposte] Riposte
Once per bout, the bearer may make a foe throw one die again.
### [quiet] Quiet
Shooting does not give the bearer away.
### [melee] Melee
| Die | 1:1 | 2:1 |
| --- | --- | --- |
| ≤1 | AR | EX |
| 2–7 | EX | D1 |
| 8+ | D1 | D1 |
### [wounds] Wounds
| Roll | Fate |
| --- | --- |
| 1–3 | Misses the next raid |
| 4–6 | He limps home. |
### [hide] Hide
A reaver in reeds may hide. He cannot be charged.
## [gear] Gear
### [rope] Rope
The bearer may scale any wall. Cost: 6 marks.
### [torch] Torch
It lights a cave.
### [pack] Pack
A pack holds:

- a blanket
- a flask
## [forces] Forces
### [eeler] Eeler
Speed 4, Nerve 5. Cost: 45 marks.

**Gaff:** This reaver may drag a foe into contact.

**Wade:** Water does not slow him.
### [raising] Raising a Band
You have 250 marks to spend. A band must have one chief.
### [relief] Relief
Royal barges enter at hex 0104 on Turn 4. Rebel barges appear in any port.
"""


def entry(sheet):
    (found,) = import_errata([("sheet.txt", sheet.encode())], open_files({"book.md": BOOK})).entries
    return found


def test_a_question_that_names_one_rule_and_fits_another_is_open_with_both():
    found = entry("Q: If I carry two Cutlasses, can I Riposte twice?\n\nA: No, but each may carry up to two arms.")
    assert (found.status, found.suggestions[:2]) == ("open", ("riposte", "arms"))


@pytest.mark.parametrize(
    ("question", "clause"),
    [
        ("Q: Can I use Riposte while raising a band?\n\nA: You have 250 marks to spend, and one chief.", "raising"),
        ("Q: Can a Quiet reaver in reeds hide?\n\nA: Yes, a reaver in reeds may hide.", "hide"),
    ],
)
def test_a_named_rule_is_no_rival_to_a_clause_that_is_named_too_or_speaks_of_it(question, clause):
    book = BOOK.replace("He cannot be charged.", "A Quiet one cannot be charged.")
    (found,) = amended(book, question)[0].entries
    assert f"clarifies [{clause}]" in found.changes


def test_a_question_goes_on_the_only_clause_with_the_ability_that_it_names():
    assert placed("Q: Does a reaver dragged by Gaff count as having been charged?\n\nA: No.", BOOK) == ["eeler"]


def test_what_players_have_asked_is_no_more_of_the_answer_before_it():
    sheet = "Q: When is the expansion out?\n\nA: In May.\n\nDesign Note: Players have asked whether a Torch can be put out. No."
    assert placed(sheet, BOOK) == [None, "torch"]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("Starting bands have 300 marks to spend instead of 250.", "raising"),
        ("Starting bands have 300 marks to spend instead of 200.", "open"),
        ("In a siege, starting bands have 300 marks to spend on ladders instead of 250.", "open"),
        ("Catapults shoot 300 paces instead of 250.", "open"),
    ],
)
def test_an_old_figure_places_a_change_only_if_the_words_agree(statement, expected):
    first, second = placed(f'Errata\n\n- Torch: Change "cave" to "mine".\n\n- {statement}', BOOK)
    assert (first, second or "open") == ("torch", expected)


def test_an_old_figure_that_two_clauses_have_places_nothing():
    sheet = 'Errata\n\n- Torch: Change "cave" to "mine".\n\n- Starting bands have 300 marks to spend instead of 250.'
    assert placed(sheet, BOOK.replace("Cost: 45", "Cost: 250")) == ["torch", "open"]
    assert "You have 300 marks" in text_of(sheet, "raising", BOOK)
    assert amended(BOOK, sheet)[0].entries[1].title == "Correction (Raising a Band)"


@pytest.mark.parametrize(
    ("statement", "changes"),
    [
        ("Royal barges arrive on Turn 3 (the Turn Track is correct).", True),
        ("Royal barges now arrive on Turn 3.", False),
        ("Royal barges leave on Turn 9.", False),
        ("Royal barges now leave on Turn 9.", False),
        ("Rebel barges arrive on Turn 3 (the Turn Track is correct).", False),
        ("Royal horse enter on Turn 3 (the Turn Track is correct).", False),
        ("Royal barges arrive on Turn 3 in fog (the Turn Track is correct).", False),
    ],
)
def test_a_corrected_figure_is_known_by_its_subject_and_its_name(statement, changes):
    found = entry(f"Page 4 – Relief\n\n{statement}")
    assert (found.resolved, found.changes == ('replaces "4" with "3" in [relief]',)) == ("relief", changes)
    assert changes or found.kind != "replaces"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Melee\n\nThe result for a roll of 8+ at 2:1 should be DE rather than D1.",
            'row 8+, column 2:1: "D1" becomes "DE"',
        ),
        ("Melee\n\nThe result for 1 or less at 1:1 is A1, not AR.", 'row ≤1, column 1:1: "AR" becomes "A1"'),
        ("Melee\n\nChange the result for 8+ at 1:1 from D1 to DR.", 'row 8+, column 1:1: "D1" becomes "DR"'),
        ("Arms table, Sling\n\nChange the Cost to 5.", 'row Sling, column Cost: "4" becomes "5"'),
        ("Arms table, Sling\n\nRemove this item.", "row removed: Sling | 4 | Quiet"),
        ("Arms\n\nRemove the Sling item.", "row removed: Sling | 4 | Quiet"),
        ("Arms\n\nAdd a row: Pike, 9, Long", "row added: Pike | 9 | Long"),
        ("Eeler\n\nNerve is now 6.", "now: Speed 4, Nerve 6. Cost: 45 marks."),
    ],
)
def test_the_report_names_the_cell_or_shows_the_figure_that_changes(sheet, expected):
    assert entry(f"Page 2 – {sheet}").details == (expected,)


@pytest.mark.parametrize("roll", ["8+ at 3:1", "8+", "2–7 at 1:1", "8+ at 2:1 in fog", "18+ at 2:1"])
def test_a_cell_that_is_not_plain_is_not_changed(roll):
    assert entry(f"Page 2 – Melee\n\nThe result for {roll} should be DE rather than D1.").kind == "amends"


@pytest.mark.parametrize(
    ("order", "row"),
    [
        ("1–3 result to ‘Loses an eye’.", "| 1–3 | Loses an eye |"),
        ("1–3 result to: Loses an eye.", "| 1–3 | Loses an eye |"),
        ("1–3 result to ‘He loses an eye.’", "| 1–3 | He loses an eye. |"),
        ("4–6 result to ‘He runs home’.", "| 4–6 | He runs home. |"),
    ],
)
def test_a_cell_ends_with_a_full_stop_only_if_that_is_quoted_or_it_had_one(order, row):
    assert row in text_of(f"Page 2 – Wounds\n\nChange the {order}", "wounds", BOOK)


@pytest.mark.parametrize(
    ("head", "change"),
    [
        ("Rope", "removes [rope]"),
        ("Eeler, Gaff", "removes paragraph 2 of [eeler]"),
        ("Pack", "amends [pack]"),
        ("Gear", "amends [gear]"),
    ],
)
def test_this_item_is_what_the_head_names_unless_that_has_several(head, change):
    assert entry(f"Page 2 – {head}\n\nRemove this item.").changes == (change,)


@pytest.mark.parametrize("denial", ["Do not change the result for 8+ at 1:1", "No result for 8+ at 1:1 changes"])
def test_a_change_that_is_denied_is_not_made(denial):
    assert entry(f"Page 2 – Melee\n\n{denial} from D1 to DR.").kind != "replaces"


def test_a_figure_with_the_same_name_is_offered_but_not_changed():
    result, _ = amended(BOOK, "Page 4 – Relief\n\nThe fleet is late, and comes on Turn 6.")
    assert result.entries[0].changes == ("amends [relief]",)
    assert result.choices["e-1"][0].becomes == "Royal barges enter at hex 0104 on Turn 6."


def test_a_notice_over_a_table_names_the_row():
    result, rulebook = amended(BOOK, "Page 2 – Arms table, Sling\n\nAdd the Riposte trait.")
    assert result.entries[0].words == rulebook.clauses["e-1"].text == "Sling: Add the Riposte trait."
    kept = [each.text for each in result.choices["e-1"] if each.kind == "amends"]
    assert kept == ["Sling: Add the Riposte trait."]


STYLES = (
    '<w:style w:type="table" w:styleId="Plain"/>'
    '<w:style w:type="table" w:styleId="Grid"><w:tblStylePr w:type="firstRow"/></w:style>'
)


@pytest.mark.parametrize(
    ("first", "table", "row", "headed"),
    [
        ("D6", "", "", True),
        ("0", "", "", False),
        ("0", "", "<w:tblHeader/>", True),
        ("0", "", '<w:tblHeader w:val="0"/>', False),
        ("0", '<w:tblStyle w:val="Grid"/><w:tblLook w:firstRow="1"/>', "", True),
        ("0", '<w:tblStyle w:val="Grid"/><w:tblLook w:val="04A0"/>', "", True),
        ("0", '<w:tblStyle w:val="Grid"/><w:tblLook w:val="0480"/>', "", False),
        ("0", '<w:tblStyle w:val="Plain"/><w:tblLook w:firstRow="1"/>', "", False),
    ],
)
def test_a_word_table_has_the_header_that_it_marks_or_that_names_its_die(first, table, row, headed):
    def cells(*texts):
        return "".join(f"<w:tc><w:p><w:r><w:t>{each}</w:t></w:r></w:p></w:tc>" for each in texts)

    rows = [f"<w:trPr>{row}</w:trPr>{cells(first, 'Find')}", cells("1–2", "Nothing"), cells("3–6", "Gold")]
    body = "<w:p><w:r><w:t>1.1 Roll when you search.</w:t></w:r></w:p>"
    body += f"<w:tbl><w:tblPr>{table}</w:tblPr>{''.join(f'<w:tr>{each}</w:tr>' for each in rows)}</w:tbl>"
    text = clauses_of(word(body, styles=STYLES), "rules.docx")["1.1"].text
    assert (f"| {first} | Find |\n| --- |" in text) == headed
