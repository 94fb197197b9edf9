import io

import docx
import pytest

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError
from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.queries.authoring.imports import import_book
from tests.ontology.importer.making import WORD, clauses_of, column, imported, left_out, pdf, text, word, zipped


def test_html_with_real_headings():
    result = imported(
        """<!doctype html><title>Hedgerow</title><style>.term {font-weight: bold}</style>
        <nav><a href="#m">Movement</a></nav>
        <h1>Hedgerow</h1><h2 id=m>1 Movement</h2>
        <p>A <span class=term>Column</span> moves 2*3*4 &lt;b&gt;inches<del> or less</del>.
        <h3>1.1 Roads</h3><ul><li>Foot add one<ul><li>or two</ul><li>Horse add <a href="#x">three</a></ul>
        <ol type=a start=2><li>Halt.<li>Turn.</ol>
        <table><caption>Speeds in inches.</caption><tr><th>Arm<th>Road<th>Field
        <tr><td>Foot<td colspan=2>6<tr><td>A|B<td>1<td>2</table>
        <table><tr><td><h2>Night</h2><p>Nobody moves; see 1.1.</td><td><p>Nobody shoots.</td></table>
        <script>alert(1)</script>""",
        "page.html",
    )
    book = parse_book(result.files)
    found = {each.id: each for each in book.clauses}
    assert (book.title, list(found)) == ("Hedgerow", ["1", "1.1", "night"])
    assert found["1"].text == r"A **Column** moves 2\*3\*4 \<b>inches."
    assert found["1.1"].text == (
        "- Foot add one\n  - or two\n- Horse add three\n\nb. Halt.\n\nc. Turn.\n\nSpeeds in inches.\n\n"
        "| Arm | Road | Field |\n| --- | --- | --- |\n| Foot | 6 | 6 |\n| A\\|B | 1 | 2 |"
    )
    assert found["night"].text == "Nobody moves; see [1.1].\n\nNobody shoots."
    assert left_out(result, "struck-out") == ["or less"]
    assert "alert(1)" in left_out(result, "code")


def test_html_that_sets_its_cases_in_a_table_or_with_breaks():
    table = "<table><tr><td>1.1<td>Foot move six inches.<tr><td>1.2<td>Horse move twelve inches.</table>"
    breaks = "<b>1.1</b> Foot move six inches.<br><b>1.2</b> Horse move twelve inches.<br>"
    for source in (table, breaks):
        assert {id: each.text for id, each in clauses_of(source, "a.htm").items()} == {
            "1.1": "Foot move six inches.",
            "1.2": "Horse move twelve inches.",
        }


def test_html_in_its_declared_encoding_and_with_tags_never_closed():
    source = '<meta charset="windows-1251"><h1>Ход</h1>' + "<font>" * 400 + "<p>Пехота идёт."
    assert clauses_of(source.encode("cp1251"), "a.html")["ход"].text == "Пехота идёт."


def test_html_made_from_a_pdf():
    lines = [
        (50, 60, "<b>1.1</b> A unit that enters a marsh must stop, and may"),
        (50, 75, "not move again until it has passed a test of its mo-"),
        (50, 90, "rale against the highest number on the two dice that"),
        (330, 60, "its owner throws at the start of the next turn."),
        (330, 80, "<b>1.2 Guns:</b> They never enter a marsh at all."),
    ]
    page = "".join(f'<p style="top:{top}pt;left:{left}pt">{words}</p>' for left, top, words in lines)
    found = clauses_of(f"<style>p{{position:absolute}}</style><div>{page}</div>", "a.html")
    assert found["1.1"].text.endswith(
        "morale against the highest number on the two dice that its owner throws at the start of the next turn."
    )
    assert (found["1.2"].title, found["1.2"].text) == ("Guns", "They never enter a marsh at all.")


def test_a_word_file_as_an_editor_saves_it():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Draft three"
    document.add_heading("Hedgerow", 0)
    document.add_heading("Movement", 1)
    paragraph = document.add_paragraph("A ")
    paragraph.add_run("Column").bold = True
    paragraph.add_run(" is quick.")
    document.add_heading("Roads", 2)
    document.add_paragraph("Foot add one.", "List Bullet")
    document.add_paragraph("Halt.", "List Number")
    document.add_paragraph("Turn.", "List Number")
    table = document.add_table(2, 2)
    for at, words in enumerate(["Arm", "Speed", "Foot", "6"]):
        table.cell(*divmod(at, 2)).text = words
    document.save(file := io.BytesIO())
    result = imported(file.getvalue(), "rules.docx")
    book = parse_book(result.files)
    assert book.title == "Hedgerow"
    assert [(each.id, each.parent, each.text) for each in book.clauses] == [
        ("movement", None, "A **Column** is quick."),
        (
            "roads",
            "movement",
            "- Foot add one.\n\n1. Halt.\n\n2. Turn.\n\n| Arm | Speed |\n| --- | --- |\n| Foot | 6 |",
        ),
    ]
    assert left_out(result, "running-head") == ["Draft three"]


def test_word_works_out_automatic_numbers_and_keeps_notes_and_insertions():
    def paragraph(words, style="", depth=None, more=""):
        listed = "" if depth is None else f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="5"/></w:numPr>'
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{listed}</w:pPr><w:r>{words}</w:r>{more}</w:p>'

    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (style, pattern) in enumerate([("decimal", "%1.0"), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")])
    )
    changes = "<w:del><w:r><w:delText> six</w:delText></w:r></w:del><w:ins><w:r><w:t> eight.</w:t></w:r></w:ins>"
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('<w:t>Mind the mud.</w:t>')}</w:txbxContent></w:pict></w:r>"
    file = word(
        paragraph("<w:t>Movement 1</w:t>", "Verzeichnis1")
        + paragraph("<w:t>Movement</w:t>", "Titre1")
        + paragraph("<w:t>Foot move</w:t>", depth=1, more=changes)
        + paragraph('<w:t>Less in woods.</w:t><w:footnoteReference w:id="2"/>', depth=2)
        + paragraph("<w:t>Horse move twelve.</w:t>", depth=1, more=box)
        + paragraph("<w:lastRenderedPageBreak/><w:t>Combat</w:t>", "Titre1")
        + paragraph("<w:t>Throw a die.</w:t>", depth=1),
        styles='<w:style w:styleId="Titre1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="5"/></w:numPr>'
        '</w:pPr></w:style><w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>',
        numbering=f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="5"><w:abstractNumId w:val="0"/></w:num>',
        footnotes=f'<w:footnote w:id="2">{paragraph("<w:t>Orchards too.</w:t>")}</w:footnote>',
    )
    assert [(id, each.title, each.page, each.text) for id, each in clauses_of(file, "a.docx").items()] == [
        ("1.0", "Movement", "1", ""),
        ("1.1", "", "1", "Foot move eight.\n\n(a) Less in woods.¹\n\n¹ Orchards too."),
        ("1.2", "", "1", "Horse move twelve.\n\nMind the mud."),
        ("2.0", "Combat", "2", ""),
        ("2.1", "", "2", "Throw a die."),
    ]


def margins(number):
    return text(250, 30, "Hedgerow, second edition", 8) + text(300, 760, str(number), 8)


def test_a_pdf_in_two_columns():
    left = """
        !1.0 Movement

        1.1 A unit that enters a marsh must stop at once,
        and may not move again until it has passed a test
        of its morale.

        1.2 A unit on a road adds three inches to its move,
        provided that it starts and ends the turn in a col-
    """
    right = """
        umn of march.

        !2.0 Combat

        2.1 Each side throws one die for each full rank that
        it has in contact with the enemy, and adds one for
    """
    last = "the higher ground (see 1.2).\n\n2.2 The loser falls back."
    result = imported(
        pdf([margins(11) + column(320, 80, right) + column(60, 80, left), margins(12) + column(60, 80, last)]), "a.pdf"
    )
    found = {each.id: each for each in parse_book(result.files).clauses}
    assert {id: each.page for id, each in found.items()} == dict.fromkeys(["1.0", "1.1", "1.2", "2.0", "2.1"], "11") | {
        "2.2": "12"
    }
    assert found["1.2"].text.endswith("ends the turn in a column of march.")
    assert found["2.1"].text.endswith("adds one for the higher ground (see [1.2]).")
    assert sorted(left_out(result, "running-head")) == [
        "11",
        "12",
        "Hedgerow, second edition",
        "Hedgerow, second edition",
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_in_a_pdf(ruled):
    rows = [["Arm", "Road", "Field"], ["Foot", "8", "6"], ["Horse", "14", "12"]]
    cells = "".join(
        text(65 + 80 * x, 134 + 20 * y, words) + f"{60 + 80 * x} {652 - 20 * y} 80 20 re S\n" * ruled
        for y, row in enumerate(rows)
        for x, words in enumerate(row)
    )
    found = clauses_of(pdf([column(60, 80, "!Speeds\n\nThey are in inches.") + cells]), "a.pdf")
    assert found["speeds"].text.endswith(
        "| Arm | Road | Field |\n| --- | --- | --- |\n| Foot | 8 | 6 |\n| Horse | 14 | 12 |"
    )


def test_a_page_with_no_text_is_reported():
    result = imported(pdf([column(60, 80, "1.1 Foot move six inches."), "0 0 9 9 re f"]), "a.pdf")
    assert "page 2" in next(note.message for note in result.notes if note.kind == "no-text")


LAUGHS = (
    '<!DOCTYPE d [<!ENTITY a "ha">'
    + "".join(f'<!ENTITY {chr(98 + n)} "{f"&{chr(97 + n)};" * 10}">' for n in range(12))
    + "]>"
)
REFUSED = {
    "scan.pdf": (lambda: pdf(["0 0 9 9 re f"]), "looks like a scan"),
    "cut.pdf": (lambda: pdf([text(9, 9, "Foot")])[:60], "damaged"),
    "bomb.pdf": (lambda: pdf([" " * (limits.MARKUP_BYTES + 1)]), "unpacked"),
    "words.pdf": (lambda: b"Foot move.", "not a .pdf"),
    "bomb.docx": (lambda: word(" " * limits.MARKUP_BYTES), "unpacked"),
    "tags.docx": (lambda: word("<w:p/>" * limits.MARKUP_TAGS), "tags"),
    "deep.docx": (lambda: word("<w:sdt>" * 3000 + "</w:sdt>" * 3000), "within each other"),
    "laughs.docx": (lambda: zipped({"word/document.xml": f"{LAUGHS}<w:document {WORD}>&m;</w:document>"}), "entities"),
    "laughs.html": (lambda: f"{LAUGHS}<html><body>&m;</body></html>".encode(), "entities"),
    "deep.html": (lambda: b"<div>" * 3000 + b"Foot", "within each other"),
    "cut.docx": (lambda: word("<w:p/>")[:50], "damaged"),
    "rules.odt": (lambda: zipped({"content.xml": "<a/>"}), "not a Word file"),
    "rules.doc": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "old Word file"),
    "rules.rtf": (lambda: rb"{\rtf1 Foot}", "RTF"),
    "empty.txt": (lambda: b" \n", "no text"),
    "empty.html": (lambda: b"", "no text"),
    "long.txt": (lambda: b"a" * (limits.IMPORTED_CHARACTERS + 1), "characters"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(name):
    make, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause) as refusal:
        imported(make(), name)
    assert str(refusal.value).startswith(name)


def test_every_bad_file_is_named_at_once():
    with pytest.raises(InputError) as refusal:
        import_book([("a.docx", b"x"), ("b.txt", b"1.1 Foot move."), ("c.pdf", b"x")])
    assert [each.place.file for each in refusal.value.diagnostics] == ["a.docx", "c.pdf"]


def test_progress_counts_the_pages():
    steps = []
    import_book(
        [("a.pdf", pdf([text(60, 80, f"1.{n} Unit {n} moves.") for n in (1, 2, 3)]))],
        progress=lambda *step: steps.append(step),
    )
    assert ("Reading a.pdf", 2, 3) in steps
