import pytest

from rulewright.queries import ask, open_book
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.play.presets import starts
from rulewright.ui.app.components.cards import LOOKS
from tests.ui.app.driving import in_link, label_of, open_page, sound, tap, words

ASSAULT = ["Red assaults Blue", "Blue defends farm"]
CLASH = {"errata": "p46", "given": ["Blue defends farm", "Blue is in contact with Red", "Blue counter-attacks Red"]}


def test_five_taps_give_a_cited_ruling_on_an_assault():
    app = open_page(book="wor")
    for label in ("Foot", "assaults …", "a new Company", "defends …"):
        tap(app, label)
    assert in_link(app, "given") == ["Red is Foot", "Red assaults Blue", "Blue defends Dwelling 1"]
    assert "Denied Shock to melee against Blue [p46]" in words(app)
    assert "Applies Cover to shooting" in words(app)
    tap(app, next(label_of(each) for each in app.button if "no Shock" in each.label))
    assert words(app).startswith("✕ No")
    assert "p. 46 ✎ Erratum" in words(app)


@pytest.mark.parametrize("name", book_names())
def test_an_example_is_one_tap(name):
    first = starts(open_book(name))[0]
    app = tap(open_page(book=name), first.title)
    [asked] = in_link(app, "ask")
    assert in_link(app, "given") == list(first.given)
    assert asked.startswith(("Do ", "Are ", "What is ", "What are "))
    assert len({each.question for each in ask(open_book(name), [asked, first.question], first.given, quick=True)}) == 1
    assert words(app)[0] in {sign for sign, _ in LOOKS.values()}


def test_no_two_looks_share_a_sign_or_a_word():
    assert len({part for pair in LOOKS.values() for part in pair}) == 2 * len(LOOKS)


def test_a_question_can_be_picked():
    app = open_page(book="wor", given=["Red is Mounted", "farm is a Dwelling"])
    for label in ("Pick one", "May Red enter …?", "farm"):
        tap(app, label)
    assert "Red may not enter farm" in words(app)


def test_a_player_is_not_shown_the_workings_of_a_loosely_written_book(host, tmp_path):
    book = tmp_path / "rules.md"
    book.write_text(
        "## [1] Armour\n```rules\nShaken is a state\nnumber: the armour of a Unit\nrule plate: the armour of a Unit is 5\n"
        "rule dented: a Shaken Unit gets -1 to armour rolls\n```\n"
    )
    host(book=book)
    app = tap(open_page(given=["Red is a Unit"]), "Pick one")
    assert "Some of this book’s logic has two readings (1)" in words(app)
    asked = [label_of(each) for each in app.button if " Red" in label_of(each)]
    assert asked[:2] == ["What is the armour total of Red?", "Does Red get the “dented” modifier?"]


def test_a_bad_sentence_is_kept_and_its_mistake_shown():
    app = open_page(book="wor")
    sound(app.text_area("sentences").set_value("Red assaults Blue\nBlue is in a Dweling").run())
    assert app.text_area("sentences").value == "Red assaults Blue\nBlue is in a Dweling"
    assert "Did you mean Dwelling?" in words(app)
    assert "Modifiers" not in words(app)


def test_a_bad_question_is_kept_and_its_mistake_shown():
    app = open_page(book="wor", given=ASSAULT)
    sound(app.text_input("question").set_value("does Red get Shok?").run())
    assert app.text_input("question").value == "does Red get Shok?"
    assert "Did you mean Shock?" in words(app)


def test_a_bad_number_is_kept_and_its_mistake_shown():
    app = tap(open_page(book="wor", given=["Red is Foot"]), "move …")
    app.text_input("number-fact").set_value("six")
    assert '"six" is not a number' in words(tap(app, "OK"))
    assert app.text_input("number-fact").value == "six"
    app.text_input("number-fact").set_value("6")
    assert in_link(tap(app, "OK"), "given")[-1] == "the move of Red is 6"


@pytest.mark.parametrize(
    ("reply", "added", "passed"),
    [("Yes", ["y is Shaken"], []), ("No", ["y is not Shaken"], []), ("Don’t know", [], ["y is Shaken"])],
)
def test_one_fact_is_asked_at_a_time(tmp_path, host, reply, added, passed):
    (tmp_path / "b.md").write_text(
        "## [1] A\n```rules\nShaken is a state\nHorse is a kind of Unit\nShock is a modifier\n"
        "rule a: a Horse gets Shock\nrule b overrides a: a Shaken Unit does not get Shock\n```\n"
    )
    host(book=tmp_path)
    app = open_page(given=["y is Horse"], ask="does y get Shock?")
    assert "Is y Shaken?" in words(app)
    tap(app, reply)
    assert (in_link(app, "given")[1:], in_link(app, "unknown")) == (added, passed)
    assert "Is y Shaken?" not in words(app)
    assert words(app).startswith("✕ No" if reply == "Yes" else "✓ Yes")


def test_undo_brings_back_what_was_cleared():
    app = tap(open_page(book="wor", given=ASSAULT), "Start again")
    assert in_link(app, "given") == []
    assert in_link(tap(app, "↶ Undo"), "given") == ASSAULT


def test_one_tap_compares_two_printings_and_another_takes_one():
    app = open_page(book="wor", given=CLASH["given"], ask="does Blue get In Town?")
    assert "✓ Yes" not in words(app)
    assert "✓ Yes" in words(tap(app, "Which printing do you have? Compare"))
    assert words(tap(app, "Play by first printing")).startswith("✓ Yes")


def test_a_conflict_is_settled_in_a_tap_and_marked():
    app = open_page(book="wor", ask="does Blue get In Town?", **CLASH)
    assert words(app).startswith("≠ Conflict")
    tap(app, "[in-town] wins: Blue gets In Town against Red")
    assert in_link(app, "house") == ["in-town overrides no-terrain-benefit"]
    assert "✓ Yes ⌂ House rule Blue gets In Town" in words(app)
    assert in_link(tap(app, "Start again"), "house") == ["in-town overrides no-terrain-benefit"]


def test_a_book_with_no_logic_says_so(tmp_path, host):
    (tmp_path / "b.md").write_text("## [1] Moving\nSlowly.\n")
    host(book=tmp_path)
    assert "no rules to reason with" in words(open_page())
    assert "Set up a table" in words(open_page("turns"))
    assert "None on your table" in words(open_page("house"))


def test_a_total_of_multipliers_is_shown_as_one():
    given = ["Red is Cavalry", "Blue is Infantry", "Blue is in Line", "Red charges Blue"]
    assert words(open_page(book="strategos", given=given, ask="the melee total of Blue")).startswith("✓ x2")


@pytest.mark.parametrize(("question", "stays"), [("is Blue Disordered?", True), ("is Red Disordered?", False)])
def test_a_question_leaves_only_with_a_piece_that_it_names(question, stays):
    app = open_page(book="wrg6", given=["Red pursues Blue"], ask=question)
    app.session_state["adding-True"] = True
    app.run().session_state["adding-True"] = True
    tap(app, "Take Red off the table")
    assert (in_link(app, "given"), in_link(app, "ask")) == (["Blue is a Unit"], [question] * stays)


def test_a_ban_reads_as_no_in_the_summary_and_in_its_verdict():
    app = open_page(book="wor", given=["Red is Mounted", "farm is a Dwelling"])
    ban = next(label_of(each) for each in app.button if "Red may not enter farm" in label_of(each))
    assert ban.startswith("✕")
    assert words(tap(app, ban)).startswith("✕ No")


@pytest.mark.parametrize(
    ("book", "given", "question", "opening"),
    [
        ("wor", ["knights is Mounted"], "may knights enter a Dwelling?", "✕ No Knights may not enter"),
        ("strategos", ["pikes is Infantry"], "the move of pikes", '✓ 6" On what you have told me, the move'),
        ("austerlitz", [], "the stacking limit", "? Depends The stacking limit is not given."),
    ],
)
def test_the_verdict_is_said_once_and_a_figure_keeps_its_unit(book, given, question, opening):
    assert words(open_page(book=book, given=given, ask=question)).startswith(opening)
