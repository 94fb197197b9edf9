"""Text that a reader never sees is not kept in silence, and text under two columns comes after both."""

import pytest

from tests.ontology.importer.making import clauses_of, column, imported, left_out, pdf, text, word
from tests.ontology.importer.test_fidelity import paragraph, run

RULE = "1.1 A company moves six inches."
LEFT = "1.1 A company on a road moves three more\ninches than it does in the open fields.\n1.2 A company that enters a ford must halt\nand may not go on until the next turn"
RIGHT = "unless it is led by a guide from the village.\n1.3 One company a turn may cross any of\nthe stone bridges that span the river."
COLUMNS = column(60, 100, LEFT) + column(320, 100, RIGHT)
HALTS = "A company that enters a ford must halt and may not go on until the next turn unless it is led by a guide from the village."


def doubts(content, name):
    return [(note.kind, note.clause) for note in imported(content, name).notes if note.source]


def page(before="", after=""):
    return pdf([f"{text(60, 100, RULE)} q {before} {text(60, 112, 'Ask the editor.')} Q {after}"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pdf", page("1 g")),
        ("a.pdf", page("3 Tr")),
        ("a.pdf", page(after="1 g 55 676 100 13 re f")),
        ("a.docx", word(paragraph(run(RULE), run(" Ask the editor.", '<w:color w:val="FFFFFF"/>')))),
        ("a.html", f"<p>{RULE} <span style='color:#fff'>Ask the editor.</span>"),
        ("a.html", f"<p>{RULE}<div hidden><p>Ask the editor.</div>"),
    ],
    ids=["white", "invisible", "covered", "word", "html", "folded"],
)
def test_text_that_may_not_show_is_a_doubtful_place(name, content):
    assert doubts(content, name) == [("hidden", "1.1")]


def test_white_text_on_a_dark_ground_is_no_doubt():
    assert doubts(page("0 g 55 676 100 13 re f 1 g"), "a.pdf") == []
    assert doubts(f"<p style='background:navy'>{RULE} <b style='color:white'>Always.</b>", "a.html") == []


@pytest.mark.parametrize("attribute", ["hidden", "class=gone", "style='font-size:0'", "style='visibility: hidden'"])
def test_hidden_words_within_a_line_are_left_out_and_reported(attribute):
    source = f"<style>.gone{{display:none}}</style><p>1.1 A rope costs 5<span {attribute}>0</span> coins."
    assert clauses_of(source, "a.html")["1.1"].text == "A rope costs 5 coins."
    assert left_out(imported(source, "a.html"), "hidden") == ["0"]


def test_words_that_are_hidden_only_in_print_stay():
    source = "<style>@media print{.web{display:none}}</style><p>1.1 A rope costs <span class=web>5</span> coins."
    assert clauses_of(source, "a.html")["1.1"].text == "A rope costs 5 coins."


def test_digits_that_a_style_stacks_are_a_fraction_or_else_a_doubt():
    source = "<p>1.1 Guns move 2<span class={}><span>1</span><span>2</span></span> inches."
    assert clauses_of(source.format("fraction"), "a.html")["1.1"].text == "Guns move 2½ inches."
    assert doubts(source.format("x"), "a.html")
    assert doubts("<p>1.1 Guns move 6<span class=x>1</span> inches.", "a.html") == [("joined", "1.1")]


def test_a_short_line_under_two_columns_follows_both():
    clauses = clauses_of(pdf([COLUMNS + text(60, 165, "1.4 Carts never wade.")]), "a.pdf")
    assert (list(clauses), clauses["1.2"].text) == (["1.1", "1.2", "1.3", "1.4"], HALTS)


def test_a_table_with_no_lines_under_two_columns_stays_whole():
    rows = [("Troops", "Open", "Road"), ("Foot", "6", "9"), ("Horse", "12", "18")]
    table = "".join(text(60 + 140 * x, 170 + 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
    clauses = clauses_of(pdf([COLUMNS + table]), "a.pdf")
    assert clauses["1.2"].text == HALTS
    assert clauses["1.3"].text.endswith("| Foot | 6 | 9 |\n| Horse | 12 | 18 |")


def test_a_short_heading_parts_two_pairs_of_columns():
    below = column(60, 190, LEFT.replace("1.", "2.")) + column(320, 190, RIGHT.replace("1.", "2."))
    clauses = clauses_of(pdf([COLUMNS + text(60, 170, "2.0 Winter", 14, True) + below]), "a.pdf")
    assert list(clauses) == ["1.1", "1.2", "1.3", "2.0", "2.1", "2.2", "2.3"]


def test_plain_text_under_two_columns_follows_both():
    lines = [
        f"{left:50}{right}".rstrip() for left, right in zip(LEFT.split("\n"), [*RIGHT.split("\n"), ""], strict=True)
    ]
    clauses = clauses_of("\n".join([*lines, "", "1.4 Carts never wade."]))
    assert (list(clauses), clauses["1.2"].text) == (["1.1", "1.2", "1.3", "1.4"], HALTS)
