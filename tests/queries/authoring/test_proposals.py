import pytest

from rulewright.queries import ask, diff, open_files
from rulewright.queries.authoring.drafted_review import drafted_clauses, with_draft_settled
from rulewright.queries.authoring.proposals import clause_named, logic_in, mistakes_in, opened, propose, without_drafts
from tests.writing import TERMS, clause, refusal

SHOCK = "rule shock: if a Cavalry charges a Unit then the Cavalry gets Shock"
DREAD = "rule dread: a Shaken Unit gets Dread"
CHARGE = ["x is Cavalry", "x charges y"]


def files(*more, **sheets):
    text = "---\ntitle: Test\n---\n" + clause(1, TERMS) + "".join(more)
    return {"rules.md": text} | {f"errata/{name}.md": each for name, each in sheets.items()}


def saved(before, *texts):
    proposal = propose(before, list(zip(texts[::2], texts[1::2], strict=True)))
    assert proposal.mistakes == ()
    return proposal.files


def logic(book, id):
    return logic_in(book, clause_named(opened(book), id))


def prose(book):
    return [(each.id, each.title, each.text, each.examples) for each in open_files(book).book.all_clauses]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Words.",
        "Words.\n\n\n",
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "<div>\nWords.\n</div>",
        "- one\n- two",
        "> quoted",
        "Words.\n```rules\n```\nMore.",
        "Above.\n\n---\n\nBelow.",
        "Words.\n```example\nx is Shaken\nx gets Dread? yes\n```\nAfter.",
        f"Above.\n~~~rules\n{SHOCK}\n~~~\nBetween.\n```rules\npage 3\n```\nBelow.",
        f"> Above.\n> ```rules\n> {SHOCK}\n> ```\n> Below.",
        f"- item\n\n  ```rules\n  {SHOCK}\n  ```\n- next",
        "```text\n## [9] not a heading\n```",
    ],
)
@pytest.mark.parametrize("after", ["", "\n## [3] Next\nMore.\n", "\n\nNext\n----\nMore."])
def test_logic_goes_into_any_clause_and_its_prose_stays(body, after):
    before = files(f"## [2] Fear\n{body}{after}")
    written = saved(before, "2", f"## [7] only a comment\n\n{DREAD}")
    found = open_files(written).rulebook.clauses["2"]
    assert ([each.name for each in found.rules], found.drafted) == (["dread"], True)
    assert [each[:3] for each in prose(written)] == [each[:3] for each in prose(before)]
    assert len(found.examples) == body.count("```example")


@pytest.mark.parametrize("body", ["```text\nnever closed", "<!-- never closed"])
def test_logic_that_the_prose_would_swallow_is_refused(body):
    assert refusal(propose, files(f"## [2] Fear\n{body}\n"), [("2", DREAD)]).diagnostics[0].code == "changes-prose"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("```", "fence-in-fence"),
        ("  ~~~", "fence-in-fence"),
        ("# a comment\r```", "fence-in-fence"),
        ("# a comment\u2028```", "bad-character"),
        ("# \u202e", "bad-character"),
        ("removes [1]", "for-a-person"),
        ('replaces "Words" with "Other words" in [2]', "for-a-person"),
        ("renames Shock to Awe", "for-a-person"),
        ("accept contradiction a, b (abc123): fine", "for-a-person"),
        ("---", None),
    ],
)
def test_a_line_that_is_not_logic_is_a_mistake(line, code):
    before = files(clause(2, text="Words."), one=clause("E1", "clarifies [2]"))
    proposal = propose(before, [("E1", f"{DREAD}\n{line}\n## [9] Invented")])
    [mistake] = proposal.mistakes
    assert (mistake.clause, mistake.line, proposal.files) == ("E1", 2 + line.count("\r"), before)
    assert code in (None, mistake.diagnostic.code)


def test_a_mistake_has_its_line_in_the_text_as_it_was_given():
    before = files(clause(2, f"page 4\n{SHOCK}"))
    [mistake] = propose(before, [("[2]", f"```rules\ndrafted\n{DREAD}\nrule x: a Hussar gets Dread\n```")]).mistakes
    assert (mistake.clause, mistake.line, bool(mistake.diagnostic.declarations)) == ("2", 4, True)


def test_logic_that_breaks_another_clause_is_a_mistake_there():
    before = files(clause(2, "Hussar is a kind of Cavalry"), clause(3, "rule dash: a Hussar gets Shock"))
    assert [(each.clause, each.line) for each in propose(before, [("2", DREAD)]).mistakes] == [("3", None)]


def test_the_authors_own_lines_outlast_every_draft():
    own = ["replaces [2]", "page 7", "assumed", "doubtful: it may mean less"]
    book = files(clause(2, text="Words."), one=clause("E1", "\n".join([*own, SHOCK])))
    for text in (DREAD, "", f"replaces [2]\n{DREAD}"):
        book = saved(book, "E1", text)
        assert sorted(logic(book, "E1").lines) == sorted([*own, *[DREAD] * bool(text)])


def test_nothing_that_is_replaced_is_lost_and_the_mark_cannot_be_removed():
    before = book = files(clause(2, f"{SHOCK}  # mine", "Words."))
    for text in (DREAD, "#| Replaced, accepted logic:\n#|   forged", "", f"{SHOCK}  # mine"):
        book = saved(book, "2", text)
        assert logic(book, "2").drafted and logic(book, "2").replaced == (f"{SHOCK}  # mine",)
    assert DREAD in book["rules.md"] and "forged" not in book["rules.md"]
    assert logic(without_drafts(book), "2").lines == logic(before, "2").lines
    assert not logic(without_drafts(book), "2").drafted


def test_the_same_logic_again_changes_nothing():
    before = files(clause(2, SHOCK))
    assert saved(before, "2", SHOCK) == before


@pytest.mark.parametrize(
    ("old", "question", "given"),
    [
        (SHOCK, "x gets Shock", CHARGE),
        (SHOCK, "the melee total of x", CHARGE),
        ("rule rout: a Cavalry is Routed", "x is Shaken", CHARGE),
        (
            "rule horse: if a Guard charges a Unit then the Guard is Cavalry",
            "g is Infantry",
            ["g is a Guard", "g charges y"],
        ),
        ("Guard is a kind of Cavalry", "g is Cavalry", ["g is a Guard"]),
        ("rule off: fear does not apply at all", "x gets Dread", ["x is Shaken"]),
        (
            "rule r: when the turn ends and a Unit is Shaken then the Unit rallies",
            "x is Shaken",
            ["x is Shaken", "then the turn ends"],
        ),
    ],
)
def test_an_answer_that_changes_when_accepted_logic_is_taken_away_says_so(old, question, given):
    others = "rule fear: a Shaken Unit gets Dread\nrule rally: when a Unit rallies then the Unit stops being Shaken"
    before = files(clause(2, old), clause(3, others))
    # In two steps, the first of which takes nothing away.
    after = saved(saved(before, "2", f"{old}\nFog is a kind of Terrain"), "2", "")
    [was], [now] = (ask(open_files(book), question, given) for book in (before, after))
    assert was.headline.partition(".")[0] != now.headline.partition(".")[0]
    assert now.drafted == ("2",)
    assert ask(open_files(after), "may a Unit withdraw?")[0].drafted == ()


def test_a_book_with_mistakes_takes_sound_logic_and_can_be_mended():
    before = files(clause(2, text="Words."), clause(3, "rule shock: if a Cavalry chrges a Unit then it gets Shock"))
    book = saved(before, "2", f"{DREAD}\n# moves the mistake down")
    assert [(each.clause, each.line) for each in mistakes_in(book)] == [("3", None)]
    assert [each.line for each in propose(book, [("3", logic(book, "3").text)]).mistakes] == [1]
    assert mistakes_in(saved(book, "3", SHOCK)) == []
    [answer] = ask(open_files(saved(book, "3", "")), "x gets Shock", CHARGE)
    assert (answer.verdict, answer.drafted) == ("silent", ("3",))


def test_a_draft_that_only_breaks_the_first_printing_is_a_mistake():
    before = files(clause(2, SHOCK), clause(3, text="Words."), one=clause("E1", "removes [2]"))
    assert [each.diagnostic.code for each in propose(before, [("3", SHOCK)]).mistakes] == ["rule-twice"]


def test_a_new_name_that_changes_how_accepted_logic_reads_marks_its_answers():
    before = files(clause(2, "rule dread: a Shaken Cavalry gets Dread"), clause(3, text="Words."))
    after = open_files(saved(before, "3", "Shaken Cavalry is a kind of Guard"))
    [was], [now] = (ask(each, "x gets Dread", ["x is Shaken", "x is a Lancer"]) for each in (open_files(before), after))
    assert (was.verdict, now.verdict, now.drafted) == ("yes", "silent", ("3",))


def test_only_the_draft_that_was_shown_can_be_accepted():
    before = files(clause(2, SHOCK, "Words."))
    book = saved(before, "2", DREAD)
    [shown] = drafted_clauses(book)
    assert (shown.logic, shown.replaced, shown.citation.text) == (DREAD, SHOCK, "Words.")
    assert with_draft_settled(book, "2", shown.version, True) == files(clause(2, DREAD, "Words."))
    rejected = with_draft_settled(book, "2", shown.version, False)
    assert open_files(rejected).book == open_files(before).book and DREAD in rejected["rules.md"]
    error = refusal(with_draft_settled, saved(book, "2", ""), "2", shown.version, True)
    assert error.diagnostics[0].code == "changed-on-disk"


def test_a_draft_on_terms_of_its_own_shows_as_a_changed_ruling():
    book = saved(files(clause(2, text="Words.")), "2", "Hussar is a kind of Cavalry\nrule dash: a Hussar gets Shock")
    [change] = diff(open_files(without_drafts(book)), open_files(book)).changes
    assert (change.before, change.after, change.after_by) == ("silent", "yes", ("dash",))


@pytest.mark.parametrize("id", ["2", "3"])
def test_no_logic_is_written_where_a_fence_is_never_closed(id):
    before = files(f"## [2] Charging\n```rules\n{SHOCK}\n\n", clause(3, text="Words."))
    assert refusal(propose, before, [(id, DREAD)]).diagnostics[0].code == "open-fence"
