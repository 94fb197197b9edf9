from rulewright.queries.learning.lesson_witnesses import Showing, override_at_work, rule_at_work
from tests.writing import book, refusal

LOGIC = """
    rule fast: a Cavalry gets Shock
    rule shy overrides fast: a Shaken Unit does not get Shock
    rule pace: the move of a Cavalry is the strength of the Cavalry + 2
    rule tame:
      if a Cavalry is Guard
      then fast does not apply
    rule burst:
      when a Unit (router) bursts through a Unit (friend)
      then the friend becomes Shaken
    rule centaur: an Infantry Cavalry gets Dread
"""


def test_a_rule_at_work():
    opened = book(LOGIC)
    assert rule_at_work(opened, "fast") == Showing(("Blue is Cavalry",), "Blue gets Shock", "yes")
    assert rule_at_work(opened, "pace") == Showing(
        ("Blue is Cavalry", "the strength of Blue is 1"), "the move of Blue", "3"
    )
    assert rule_at_work(opened, "burst") == Showing(("then Blue bursts through Gold",), "Gold is Shaken", "yes")
    assert rule_at_work(opened, "centaur") is None
    assert "did you mean fast" in str(refusal(rule_at_work, opened, "fats"))


def test_an_override_or_a_switch_at_work():
    opened = book(LOGIC)
    assert override_at_work(opened, "shy", "fast") == Showing(
        ("Blue is Cavalry", "Blue is Shaken"), "Blue gets Shock", "no"
    )
    switched = Showing(("Blue is Cavalry", "Blue is a Guard"), "Blue gets Shock", "silent")
    assert override_at_work(opened, "tame", "fast") == rule_at_work(opened, "tame") == switched
    assert override_at_work(opened, "fast", "shy") is None
