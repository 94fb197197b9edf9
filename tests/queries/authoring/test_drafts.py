"""Editing one field changes those lines of one file, and no others."""

import difflib
from dataclasses import replace

import pytest

from rulewright.queries import open_book, open_files
from rulewright.queries.authoring.drafts import Draft, draft_of_book, draft_of_files
from rulewright.queries.authoring.outline import with_clause
from rulewright.queries.authoring.review import review
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.loading.starter import starter_files
from rulewright.queries.rdf.export_owl import export_owl
from rulewright.queries.rulings.worked_examples import worked_examples

ODD = """---
title: Odd
---
A preface.\t

Setext title
============
#[1]   Tight   ##
First prose.
~~~~ Rules
Woods is a kind of Terrain   # a comment
~~~~


Prose between fences.

> ```rules
> Shaken is a state
> ```
```text
# not a heading
```
## [2] Bare
Only prose.

## [3] Empty
## [4] Last
No final newline"""


def typed(draft: Draft, title: str, label: str, text: str, nth: int = 0) -> Draft:
    part = next(each for each in draft.parts if title in each.title)
    return draft.typed(part.of(label)[nth].key, text)


def difference(before: str, after: str) -> list[str]:
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


@pytest.fixture
def odd() -> Draft:
    return draft_of_files("odd", {"odd.md": ODD})


@pytest.fixture
def starter() -> Draft:
    return draft_of_files("mine", starter_files())


@pytest.mark.parametrize("name", book_names())
def test_the_fields_of_a_bundled_book_join_up_to_its_files(name):
    draft = draft_of_book(open_book(name))
    assert Draft(name, draft.parts, {}).files == draft.opened


@pytest.mark.parametrize(
    ("title", "label", "nth", "text", "changes"),
    [
        ("Tight", "prose", 1, "Other words.", ["- Prose between fences.", "+ Other words."]),
        (
            "Tight",
            "rules",
            0,
            "Hill is a kind of Terrain",
            ["- Woods is a kind of Terrain   # a comment", "+ Hill is a kind of Terrain"],
        ),
        ("Bare", "heading", 0, "[2] Clothed", ["- ## [2] Bare", "+ ## [2] Clothed"]),
        ("Bare", "rules", 0, "page 3", ["+ ```rules", "+ page 3", "+ ```", "+ "]),
        ("Empty", "prose", 0, "Words.", ["+ Words.", "+ "]),
        ("Setext", "heading", 0, "Plain", ["- Setext title", "- ============", "+ # Plain"]),
    ],
)
def test_an_edit_changes_only_its_own_lines(odd, title, label, nth, text, changes):
    edited = typed(odd, title, label, text, nth)
    assert sorted(difference(ODD, edited.files["odd.md"])) == sorted(changes)
    assert not review(edited).mistakes


def test_typing_the_old_text_back_leaves_nothing_changed(odd):
    assert odd.changed == []
    there = typed(odd, "Last", "prose", "Something else")
    assert there.changed == ["odd.md"]
    assert typed(there, "Last", "prose", "No final newline").files == {"odd.md": ODD}


def test_a_clause_with_every_box_emptied_is_left_out(odd):
    draft = typed(typed(odd, "Bare", "prose", ""), "Bare", "heading", "")
    assert sorted(difference(ODD, draft.files["odd.md"])) == ["- ", "- ## [2] Bare", "- Only prose."]


def test_a_mistake_is_placed_in_its_field_and_the_text_is_kept(starter):
    text = "page 1\nrule r: a Cavalry may not enter a Wods"
    draft = typed(typed(starter, "Terms", "prose", "One.\n\nTwo.\n\nThree."), "Movement", "rules", text)
    [mistake] = review(draft).mistakes
    [field] = draft.part(mistake.spot.part).of("rules")
    assert (field.key, field.text, mistake.spot.line) == (mistake.spot.field, text, 2)
    assert "Woods" in mistake.diagnostic.hint


@pytest.mark.parametrize(
    ("label", "text", "code"),
    [
        ("rules", "page 1\n```", "fence-in-fence"),
        ("prose", "```\ncode", "open-block"),
        ("prose", "<!-- note", "open-block"),
    ],
)
def test_typing_cannot_swallow_the_clauses_below(odd, label, text, code):
    draft = typed(odd, "Bare", label, text)
    assert [each.diagnostic.code for each in review(draft).mistakes] == [code]
    assert [each.title for each in draft.parts] == [each.title for each in odd.parts]


@pytest.mark.parametrize("text", ["## [1] One\n", "## [1] One\nOld.\n", "## [1] One\nOld.\n\n## [3] Three\n"])
def test_typing_doubles_no_blank_line_and_a_mistake_keeps_its_line(text):
    draft = typed(draft_of_files("new", {"rules.md": text}), "One", "prose", "Words.")
    draft = typed(draft, "One", "rules", "Shaken is a state\nrule r: a Unit is Shakn")
    draft = typed(with_clause(draft, draft.parts[1].key)[0], "New clause", "prose", "More words.")
    assert "Words.\n\n```rules\n" in draft.files["rules.md"]
    assert "\n\n\n" not in draft.files["rules.md"]
    assert [each.spot.line for each in review(draft).mistakes] == [2]


def test_a_new_clause_and_its_example_are_read(starter):
    draft, key = with_clause(starter, next(each.key for each in starter.parts if "Movement" in each.title))
    draft = typed(draft.with_example(key), "New clause", "heading", "[2.1] Hills")
    draft = typed(draft, "Hills", "rules", "rule up overrides free-movement: a Shaken Unit may not enter a Hill")
    draft = typed(draft, "Hills", "example", "may a Shaken Unit enter a Hill? yes")
    reviewed = review(draft)
    assert list(reviewed.part_of)[:4] == ["1", "2", "2.1", "3"]
    [example] = [each for each in worked_examples(reviewed.book) if each.clause == "2.1"]
    assert draft.spot(example.place).field == draft.part(key).of("example")[0].key
    assert not [line for line in difference(starter.files["rules.md"], draft.files["rules.md"]) if line[0] == "-"]


def test_logic_needs_a_look_when_only_its_text_changes(starter):
    assert review(starter).looks == {}
    reworded = typed(starter, "Movement", "prose", "Nothing moves.")
    assert [reworded.part(key).title for key in review(reworded).looks] == ["[2] Movement"]
    amended = starter.with_sheet("errata/second.md", '## [E2] Rally\n```rules\nreplaces "-1" with "-2" in [4]\n```\n')
    assert [amended.part(key).title for key in review(amended).looks] == ["[E2] Rally"]


def test_logic_that_was_written_and_saved_needs_a_look_when_its_text_changes_later(starter):
    written = typed(typed(starter, "Morale", "prose", "All waver."), "Morale", "rules", "Wavering is a modifier")
    saved = replace(written, opened=written.files)
    assert review(written).looks == review(saved).looks == {}
    reworded = typed(saved, "Morale", "prose", "None waver.")
    assert [reworded.part(key).title for key in review(reworded).looks] == ["[4] Morale"]


def test_an_owl_book_becomes_markdown_with_the_same_rules_and_errata():
    book = open_files(starter_files())
    again = review(draft_of_book(open_files({"mine.ttl": export_owl(book, "turtle")}))).book
    assert (again.rulebook.rules, again.rulebook.entries) == (book.rulebook.rules, ("E1",))
