"""What a player is shown of a reading and its ruling, and of names that the parser made up."""

from functools import cache

import pytest

from rulewright.ontology.language.english import is_plural
from rulewright.queries import ask, consult, open_book, ruling
from rulewright.queries.play.edit_situation import with_articles
from rulewright.queries.play.scenes import scene
from rulewright.queries.wording.descriptions import Descriptions, descriptions_of
from rulewright.queries.wording.suggestions import in_words
from rulewright.ui.console.terminal import fields_of
from rulewright.ui.console.text_output import answer_lines, ruling_lines
from tests.writing import answer, book

opened = cache(open_book)
ONCE = "rule pull: a Unit may withdraw once per turn"


def shown(found):
    return "\n".join(answer_lines(found))


def test_a_reading_and_its_ruling_have_articles_and_its_lines_do_not():
    wor = opened("wor")
    [reading] = consult(wor, "can my knights ride into a house?").readings
    assert reading.in_words == "The knights are Mounted, and the house is a Dwelling. May the knights enter the house?"
    assert reading.answer_in_words(wor).headline == "No: the knights may not enter the house."
    assert "because the knights are Mounted" in shown(reading.answer_in_words(wor))
    assert ask(wor, reading.question, reading.given) == [reading.answer]
    assert "descriptions" not in fields_of(reading) and "plain_terms" not in fields_of(reading.answer)


def test_a_name_on_the_table_stays_bare():
    wor = opened("wor")
    reading = consult(wor, "can percy ride into a house?", ["percy is Mounted"]).readings[0]
    assert reading.in_words == "The house is a Dwelling. May percy enter the house?"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("that unit routs; that unit flees", "a unit routs; the unit flees"),
        ("my unit hits other unit; other unit flees", "your unit hits another unit; the other unit flees"),
        ("other unit hits that unit; other unit flees", "one unit hits another unit; the first unit flees"),
        ("my unit sees that unit and third unit", "your unit sees a second unit and a third unit"),
        ("hex is next to other hex; other hex is wired", "the hex is next to another hex; the other hex is wired"),
        ("enemy is an enemy of Blue", "the enemy is an enemy of Blue"),
        ("archers target target", "the archers target the target"),
        ("archers may not target Blue", "the archers may not target Blue"),
        ("overwatch goes on overwatch", "the overwatch goes on overwatch"),
        ("[hex] The last hex: hex gets the “hex” modifier", "[hex] The last hex: the hex gets the “hex” modifier"),
        ("other unit hits other unit 2", "a unit hits other unit 2"),
    ],
)
def test_only_a_made_up_name_is_described(text, words):
    units = ["my unit", "that unit", "other unit", "third unit", "enemy", "archers", "target", "overwatch"]
    called = descriptions_of([text], [*units, "hex", "other hex"], ["Blue"], units).called
    assert Descriptions(called, ("_ goes on overwatch",))(text, introducing=True) == words


def test_a_tapped_reading_keeps_its_articles_unless_they_would_mean_another_piece():
    called = descriptions_of(["scouts enter woods"], ["scouts", "woods"], [], ["scouts"])
    reading = ["scouts are in woods"], "scouts may enter woods", called
    assert with_articles(book(), [], *reading) == (("the scouts are in the woods",), "the scouts may enter the woods")
    beside = with_articles(book(), ["copse is a Woods"], *reading)
    assert beside == (("the scouts are in woods",), "the scouts may enter woods")


def test_strangers_are_told_apart_only_if_there_are_two():
    assert in_words(["x charges other unit 2", "other unit 2 is Shaken"]) == (
        "x charges another unit and that unit is Shaken"
    )
    assert in_words(["x is Shaken", "other thing is a Thing"]) == "x is Shaken"


@pytest.mark.parametrize("number", ["the paces lost by _", "the spells per turn of _"])
def test_a_number_agrees_with_its_own_noun(number):
    assert is_plural(number)


def test_an_answer_by_kind_gives_the_books_reason_and_no_truism():
    assert shown(answer(book(), "is a Lancer Cavalry?")).splitlines()[1:] == ["  Every Lancer is Cavalry [1]."]
    lines = shown(answer(book(), "is red Infantry?", "red is a Lancer"))
    assert "You told me that red is a Lancer." in lines and "Nothing is both" in lines


def test_a_limit_is_shown_in_the_books_words():
    limited, used = book(ONCE), ["then red withdraws"]
    texts = [
        shown(answer(limited, "may red withdraw?", *used)),
        shown(answer(limited, "may red withdraw?", "red is a Unit")),
        shown(answer(limited, "is red Done With Pull?", *used)),
        "\n".join(ruling_lines(ruling(limited, used))),
    ]
    for text in texts:
        assert "red is out of chances to withdraw this turn" in text
        assert "Done With" not in text and "pull-" not in text and "rule pull" not in text
    assert answer(limited, "may red withdraw?", *used).by == ("pull-spent",)


def test_a_ban_that_begins_is_said_once():
    lines = "\n".join(ruling_lines(ruling(book(ONCE), ["then red withdraws"])))
    assert "now red may not withdraw" in lines and "may no longer" not in lines


def test_the_picture_shows_a_limit_in_the_books_words():
    [red] = scene(book(ONCE), ["then red withdraws"]).pieces
    assert red.states == ("out of chances to withdraw this turn",)


def test_each_use_of_several_has_its_phrase():
    twice = book("rule pull: a Unit may withdraw twice per game")
    assert "red is past the first chance to withdraw" in "\n".join(ruling_lines(ruling(twice, ["then red withdraws"])))


def test_a_rule_that_only_allows_is_named_as_it_was_written():
    only = book("rule pull: only Cavalry may withdraw", "rule guards: a Guard may withdraw")
    assert "-otherwise" not in shown(answer(only, "may red withdraw?", "red is Cavalry"))
    once = book("rule pull: only Cavalry may withdraw once per turn")
    assert "rule pull" not in shown(answer(once, "may red withdraw?", "red is Cavalry", "then red withdraws"))
    assert "rules guards and pull disagree" in "\n".join(ruling_lines(ruling(only, ["red is a Guard"])))
