import pytest

from rulewright.queries.pages.odds import odds
from tests.reasoner.chance.enumeration import Game, SeededBook, enumerated
from tests.writing import book


def chances(opened, question, given):
    found = odds(opened, question, given)
    return {each.outcome: each.chance for each in found.chances}


def worded(found):
    return {
        {True: "yes", False: "no"}[key] if type(key) is bool else str(key): str(each) for key, each in found.items()
    }


@pytest.mark.parametrize("seed", range(1, 40))
def test_chances_are_those_of_rolling_every_die(seed):
    seeded = SeededBook(seed)
    opened = book(seeded.logic())
    for question, read in {
        "the third of red": lambda game: game.number(2, "red"),
        "the second of blue - the first of blue": lambda game: game.number(1, "blue") - game.number(0, "blue"),
        "the second of red is more than the first of blue": lambda game: game.number(1, "red") > game.number(0, "blue"),
        "blue is Shaken": lambda game: game.is_a("Shaken", "blue"),
    }.items():
        expected = enumerated(lambda die, read=read: read(Game(seeded, die)))
        assert chances(opened, question, seeded.facts()) == worded(expected), question


@pytest.mark.parametrize("seed", range(1, 15))
def test_chances_through_events_are_those_of_rolling_every_die(seed):
    seeded = SeededBook(seed)
    given = [*seeded.facts(), *(f"then {unit} bursts through {other}" for unit, other in seeded.events)]

    def read(die):
        game = seeded.after_events(die)
        return game.strength["red"] + 10 * game.number(0, "blue")

    assert chances(book(seeded.logic()), "the bruises of red + 10 * the first of blue", given) == worded(
        enumerated(read)
    )
