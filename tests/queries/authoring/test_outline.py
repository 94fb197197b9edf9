"""Clauses are added, split, deleted, moved and found, and what is typed into one stays in it."""

import random

import pytest

from rulewright.ontology.language.parser.markdown import read_document
from rulewright.queries.authoring.drafts import draft_of_files
from rulewright.queries.authoring.finding import find_parts
from rulewright.queries.authoring.guide import blank_draft, completions, starter_draft
from rulewright.queries.authoring.outline import moved, one_step, split_at_headings, with_clause, with_deleted
from rulewright.queries.authoring.review import review
from rulewright.queries.authoring.titles import retitled
from rulewright.queries.loading.starter import starter_files
from tests.queries.authoring.test_drafts import typed

CHAPTERS = {
    "1.md": "# [1] A\n## [1.1] B\n## [1.2] C\n# [2] D\n<p>No blank line follows.</p>",
    "2.md": "[3] E\n===\n",
    "errata/e.md": "## [E1] F\n",
}


def key(draft, title):
    return next(each.key for each in draft.parts if title in each.title)


def ids(draft):
    return " ".join(each.id for each in review(draft).book.book.all_clauses)


@pytest.mark.parametrize("text", ["Above.\n---\nBelow.", "A\n===\n---", "Above.\n## Inner\nBelow.", "---\nA: b\n---"])
def test_no_line_of_a_text_starts_a_clause(text):
    book = review(typed(starter_draft(), "Movement", "prose", text)).book
    assert [each.id for each in book.book.clauses] == ["1", "2", "3", "4"]
    assert book.rulebook.clause_of["free-movement"] == "2"


def test_dashes_are_a_divider():
    assert (
        review(typed(starter_draft(), "Movement", "prose", "A.\n---\nB.")).book.book.clauses[1].text == "A.\n\n---\nB."
    )


def test_whatever_is_typed_the_other_clauses_stand():
    pieces = ["Words", "", "---", "===", "-", "# H", "#[9] H", " ## H", "```", "~~~", "<!--", "-->", "<pre>", "> # Q"]
    pieces += ["- item", "  ---", "    code", "| a |", "|---|", "<div>", "\u00a0---", "\u200b# H", "- ```", "<?"]
    chance = random.Random(1)
    for _ in range(400):
        text, label = "\n".join(chance.choices(pieces, k=chance.randint(1, 6))), chance.choice(["prose", "rules"])
        passages = read_document(typed(starter_draft(), "Movement", label, text).files["rules.md"], "").passages
        assert [(each.id, len(each.fences)) for each in passages if each.id != "2"] == [("1", 1), ("3", 2), ("4", 2)], (
            text
        )
        assert label == "rules" or len(passages[1].fences) == 2, text


def test_pasted_headings_become_clauses_on_request():
    draft = typed(
        starter_draft(), "Movement", "prose", "Own.\n### [2.1] Roads\nFast.\n---\nDry.\n### [2.2] Fords\nSlow."
    )
    part = draft.part(key(draft, "Movement"))
    split = split_at_headings(draft, part.key, part.of("prose")[0].key)
    assert ids(split) == "1 2 2.1 2.2 3 4"
    assert [(each.text, bool(each.rules)) for each in review(split).book.book.clauses[1:3]] == [
        ("Own.", True),
        ("Fast.\n\n---\nDry.", False),
    ]


def test_a_deleted_clause_comes_back_after_other_edits():
    start = starter_draft()
    gone = with_deleted(start, key(start, "Charges"))
    assert ids(gone) == "1 2 4"
    back = with_deleted(typed(gone, "Morale", "prose", "New."), key(start, "Charges"), False)
    assert back.files == typed(start, "Morale", "prose", "New.").files


@pytest.mark.parametrize(
    ("title", "down", "order"),
    [
        ("[1.2]", False, "1 1.2 1.1 2 3 E1"),
        ("[1.2]", True, "1 1.1 2 1.2 3 E1"),
        ("[1] A", True, "2 1 1.1 1.2 3 E1"),
        ("[2] D", False, "2 1 1.1 1.2 3 E1"),
        ("[3] E", False, "1 1.1 1.2 2 3 E1"),
        ("[1] A", False, None),
        ("[3] E", True, None),
        ("[E1]", False, None),
    ],
)
def test_a_clause_moves_with_its_subclauses_and_stays_out_of_the_errata(title, down, order):
    draft = draft_of_files("x", CHAPTERS)
    after = one_step(draft, key(draft, title), down)
    assert (None if after is None else ids(moved(draft, key(draft, title), after))) == order


def test_a_blank_book_opens_and_numbers_its_next_clause():
    draft, _ = with_clause(blank_draft(), key(blank_draft(), "[1]"))
    assert ids(draft) == "1 2"
    assert ids(with_clause(draft, key(draft, "[1]"))[0]) == "1 new-clause 2"


@pytest.mark.parametrize(
    "opening", ["", "Preface.\n", "---\nauthor: Me\n---\n", "---\nTitle: >\n  Old\nauthor: Me\n---\n"]
)
@pytest.mark.parametrize("title", ["Pike and Shot", 'Ligny: "1815" #2', "戦"])
def test_a_title_is_set_whatever_the_file_began_with(opening, title):
    book = review(retitled(draft_of_files("x", {"x.md": f"{opening}## [1] One\n"}), title)).book.book
    assert (book.title, book.about, book.preface) == (
        title,
        (("author", "Me"),) * ("Me" in opening),
        opening[:8] * ("Pre" in opening),
    )


@pytest.mark.parametrize(
    ("words", "first"), [("rallied", "[4] Morale"), ("2", "[2] Movement"), ("Wods", "[3] Charges")]
)
def test_search_finds_other_forms_of_a_word_a_number_and_a_line_with_a_mistake(words, first):
    draft = typed(starter_draft(), "Charges", "rules", "rule r: a Unit may not enter a Wods")
    reviewed = review(draft)
    assert draft.part(next(iter(find_parts(draft, reviewed.book, reviewed.part_of, words)))).title == first


def test_the_terms_of_a_book_with_a_mistake_are_still_offered():
    book = review(typed(starter_draft(), "Charges", "rules", "nonsense")).book
    assert {("Shaken", "state"), ("is in", "relation"), ("horse", "Cavalry"), ("rally", "rule")} <= {*completions(book)}


def test_a_mistake_that_names_another_place_names_its_clause():
    [mistake] = review(typed(starter_draft(), "Charges", "heading", "[2] Charges")).mistakes
    assert mistake.diagnostic.message == "the id [2] is taken already, at [2] Movement"


def test_the_erratum_that_overrides_a_clause_is_known():
    draft = draft_of_files("x", starter_files())
    assert review(draft).superseded == {key(draft, "[3]"): key(draft, "[E1]")}
