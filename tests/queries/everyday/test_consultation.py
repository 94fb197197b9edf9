import json
from functools import cache
from pathlib import Path

import pytest

from rulewright.queries import InputError, ask, consult, open_book
from tests.queries.text.books import prose_book

opened = cache(open_book)
TUNING = json.loads((Path(__file__).parents[3] / "benchmarks/cases/questions-tuning.json").read_text(encoding="utf-8"))


@pytest.fixture(params=["as set up", "words alone"])
def either_index(request, monkeypatch, tmp_path):
    if request.param == "words alone":
        monkeypatch.setenv("RULEWRIGHT_MODEL", str(tmp_path))
    return request.param


@pytest.mark.parametrize(
    ("book", "text", "reply"),
    [
        ("wor", "can my knights ride into a house?", "no"),
        ("wor", "is cavalry banned from entering houses?", "yes"),
        ("wor", "can't my foot go into the building?", "yes"),
        ("wor", "do my archers in a house get cover?", "yes"),
        ("wor", "Sam says my company in the town is isolated. Is she right?", "no"),
        ("wor", "may a Mounted Company enter a Dwelling?", "no"),
        ("wrg6", "my routers rallied. are they still disordered?", "no"),
        ("wrg6", "my routers rallied. are they still shaken?", "yes"),
        ("wrg6", "my routers didn't rally. are they disordered?", "yes"),
        ("wrg6", "Do routers hit in the back count their shields?", "no"),
        ("wrg6", "can impetous pursuers halt short?", "no"),
        ("austerlitz", "can a unit be attacked twice?", "no"),
        ("strategos", "how far does a wagon move on a road?", "9"),
        ("strategos", "how much does a level 3 wizard cost?", "120"),
    ],
)
def test_a_sure_reply_comes_from_a_reading_that_ask_agrees_with(either_index, book, text, reply):
    found = consult(opened(book), text)
    [reading] = found.readings
    assert (found.reply, reading.unused) == (reply, ())
    assert ask(opened(book), reading.question, reading.given) == [reading.answer]
    assert found.clauses


@pytest.mark.parametrize(
    ("book", "text"),
    [
        ("wor", "can dismounted knights enter a house?"),
        ("wor", "can cavalry not enter a house?"),
        ("wor", "can my knights charge out of the village?"),
        ("wor", "can guns deploy next to a house?"),
        ("wor", "My archers are in a house. Can they shoot?"),
        ("wor", "do archers shooting at a house get cover?"),
        ("wor", "my archers were in the house. do they get cover?"),
        ("wor", "His billmen attack my archers who defend a house. Do my archers get shock?"),
        ("wrg6", "can routers test to rally?"),
        ("wrg6", "must routers burst through friends?"),
        ("wrg6", "my routers will rally. are they disordered?"),
        ("wrg6", "are shaken troops routing?"),
        ("wrg6", "routers hit my spearmen in the back. are my spearmen shieldless?"),
        ("austerlitz", "can a unit attack twice?"),
        ("austerlitz", "can I attack a retreated unit?"),
        ("strategos", "how many metres can cavalry charge?"),
        ("strategos", "how much do 3 heavy cavalry cost?"),
        ("strategos", "is a hero with under 160 FP a super-hero?"),
        ("strategos", "can infantry enter a steep slope?"),
    ],
)
def test_a_question_that_is_only_like_one_that_the_rules_answer_gets_no_reply(either_index, book, text):
    assert consult(opened(book), text).reply is None


def test_the_tuning_set_gets_no_wrong_reply_and_enough_right_ones(either_index):
    """Each index is given a different quarter of it, to save time. `benchmarks.everyday` scores the whole."""
    cases = TUNING[2 * (either_index == "words alone") :: 4]
    replies = [(case, consult(opened(case["book"]), case["text"], case.get("given", ())).reply) for case in cases]
    assert [case["text"] for case, reply in replies if reply not in (None, case["reply"])] == []
    assert sum(reply is not None for _, reply in replies) >= 0.4 * sum(case["reply"] is not None for case in cases)


def test_an_ignored_word_is_named():
    reading = consult(opened("wor"), "can dismounted knights enter a house?").readings[0]
    assert (reading.unused, reading.answer.clauses) == (("dismounted",), ("no-mounted",))


def test_a_lone_term_gets_readings_from_the_rules_that_say_what_they_suppose():
    readings = consult(opened("wor"), "shock").readings
    assert readings and all("Shock" in each.question and each.assumed for each in readings)


def test_words_refer_to_the_table():
    book, given = opened("wor"), ["Percy assaults Neville", "Neville defends farm"]
    for text in ("does the attacker get shock?", "would Percy still get shock?"):
        found = consult(book, text, given)
        assert (found.reply, found.readings[0].given, found.readings[0].question) == ("no", (), "Percy gets Shock")
    assert consult(book, "do they get cover?", ["Neville defends farm"]).reply == "yes"
    assert consult(book, "can my horse go into the farm?", ["Percy is Mounted", "farm is a Dwelling"]).reply == "no"


def test_a_pronoun_that_fits_two_units_gets_no_reply():
    found = consult(opened("wor"), "do they get cover?", ["Percy assaults Neville", "Neville defends farm"])
    assert found.reply is None
    assert "Neville gets Cover" in [each.question for each in found.readings]


def test_a_book_with_no_logic_gets_its_clauses_cut_to_the_point():
    long = "Nothing is said here. " * 40 + "Cavalry never enter woods. " + "Nor is anything here. " * 40
    found = consult(prose_book(("1", "Rain", "Muskets misfire."), ("2", "Ground", long)), "can horse use the woods?")
    assert (found.reply, found.readings, found.clauses[0].number) == (None, (), "2")
    assert found.clauses[0].excerpt.startswith("… Cavalry never enter woods.")


@pytest.mark.parametrize(
    "text", ["?", "1/0 FP", "not not not", "騎兵は森に入れない", "can they " * 200, "\ud800 \x00 ²", '"']
)
def test_any_text_gets_an_answer(text):
    assert consult(opened("strategos"), text).reply is None


@pytest.mark.parametrize(("text", "words"), [(" ", "empty"), ("a" * 2001, "2,000 characters")])
def test_an_empty_or_huge_question_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        consult(opened("wor"), text)


@pytest.mark.parametrize(("worth", "reply"), [("+2", "2"), ("x2", None)])
def test_a_total_that_multiplies_is_not_replied_as_its_sum(tmp_path, worth, reply):
    rules = f"Lancer is a kind of Unit\nShock is a modifier worth {worth} to melee\nrule shock: a Lancer gets Shock"
    (tmp_path / "book.md").write_text(f"## [1] Shock\n```rules\n{rules}\n```\n", encoding="utf-8")
    assert consult(open_book(tmp_path / "book.md"), "the melee total of al", ["al is a Lancer"]).reply == reply


def test_a_reading_on_offer_names_the_fact_that_its_ruling_does_not_rest_on():
    found = consult(opened("grimdark"), "Does my unit get cover in a forest against a Blast weapon?")
    assert found.reply is None
    assert found.readings[0].idle == ("weapon is Blast",)
    assert "Its ruling does not rest on “the weapon is Blast”." in found.readings[0].caveats


def test_troops_that_are_only_described_are_named_in_the_players_words():
    [reading] = consult(opened("grimdark"), "how far can fast units charge").readings
    assert reading.in_words == "The fast units are Fast. What is the charge move of the fast units?"


def test_a_question_with_no_word_of_any_clause_is_still_read(monkeypatch, tmp_path):
    monkeypatch.setenv("RULEWRIGHT_MODEL", str(tmp_path))
    found = consult(open_book("strategos"), "Does rain affect bowstrings?")
    assert (found.reply, found.clauses) == (None, ())
