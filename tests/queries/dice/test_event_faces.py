from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulewright.queries import ask, ruling
from rulewright.queries.play.chain_links import chain_link
from rulewright.queries.play.edit_situation import with_dice
from rulewright.queries.wording.verdict_style import look_of
from tests.reasoner.chance.dicing import diced, spread
from tests.writing import answer, refusal, says

TEST = "rule test: when a Unit rallies and D6 is at most 2 then the Unit becomes Shaken"
LOSSES = "the losses of a Unit starts at 0"
BLAST = f"{LOSSES}\nrule blast: when a Unit rallies then the losses of the Unit goes up by D3"
CHAIN = "rule on: when a Unit (one) bursts through a Unit (other) and D6 is at least 4 then the other rallies"


@pytest.mark.parametrize("ending", [" (the die shows 2)", ", and the dice show 2.", " (die showed 2) # at last"])
def test_a_stated_die_settles_the_event(ending):
    found = answer(diced(TEST), "is red Shaken?", f"then red rallies{ending}")
    assert (found.verdict, found.by, found.chances, found.missing) == ("yes", ("test",), (), ())


def test_a_die_that_fails_leaves_no_chance_and_no_warning():
    given = ["then red rallies (the die shows 3)"]
    found = answer(diced(TEST), "is red Shaken?", *given)
    assert (found.verdict, found.chances) == ("no", ())
    assert says(diced(TEST), "the chance that red is Shaken", *given) == "0"
    assert ruling(diced(TEST), given).warnings == ()


def test_an_unrolled_die_says_how_to_give_it():
    assert "(the die shows 4)" in answer(diced(TEST), "is red Shaken?", "then red rallies").notes[-1]
    assert "(the die shows 4)" in ruling(diced(TEST), "then red rallies").warnings[0]


def test_an_answer_that_waits_for_a_die_does_not_look_like_silence():
    assert look_of(answer(diced(TEST), "is red Shaken?", "then red rallies")) == "depends"


def test_a_step_with_an_unrolled_die_claims_nothing_until_it_is_given():
    book, given = diced(TEST), ("red is a Unit", "then red rallies. # at last")
    waiting = chain_link(book, given, 1)
    assert (waiting.idle, waiting.averted, [each.id for each in waiting.unrolled]) == (None, (), ["3"])
    given = with_dice(book, given, 1, "5")
    assert given[1] == "then red rallies (the die shows 5) # at last"
    rolled = chain_link(book, given, 1)
    assert (rolled.step.in_words, rolled.unrolled) == ("red rallies (rolled 5)", ())
    assert rolled.averted[0].effect == "red does not become Shaken"
    assert "cannot read" in str(refusal(with_dice, book, given, 1, "five"))


def test_every_fall_adds_up_to_the_odds():
    rule = "rule hurt: when a Unit rallies and D3 + 1 is more than D4 then the losses of the Unit goes up by D2"
    book, found = diced(f"{LOSSES}\n{rule}"), Counter()
    for mine, theirs, damage in product((1, 2, 3), (1, 2, 3, 4), (1, 2)):
        faces = f"{mine}, {theirs}" + f", {damage}" * (mine + 1 > theirs)
        found[says(book, "the losses of red", f"then red rallies (the dice show {faces})")] += Fraction(1, 24)
    assert found == spread(book, "the losses of red", "then red rallies")


def test_each_event_has_its_own_dice_and_others_stay_to_chance():
    book, three = diced(BLAST), "then red rallies (the die shows 3)"
    assert says(book, "the losses of red", three, "then red rallies (the die shows 1)") == "4"
    assert set(spread(book, "the losses of red", "then red rallies", three)) == {"4", "5", "6"}


def test_a_die_keeps_its_event_however_long_an_unrolled_chain_before_it_is():
    given = "then blue bursts through red", "then red rallies (the die shows 3)"
    sixth = Fraction(1, 6)
    assert spread(diced(BLAST, CHAIN), "the losses of red", *given) == {"3": 3 * sixth} | dict.fromkeys("456", sixth)


def test_the_dice_of_an_event_that_is_set_off_come_last():
    book = diced(BLAST, CHAIN)
    assert says(book, "the losses of red", "then blue bursts through red (the dice show 5, 2)") == "2"
    assert says(book, "the losses of red", "then blue bursts through red (the die shows 3)") == "0"
    too_few = refusal(says, book, "the losses of red", "then blue bursts through red (the die shows 5)")
    assert "are too few: a D3 is also rolled (rules on, blast)" in str(too_few)


def test_several_units_roll_in_the_order_that_they_were_named():
    book = diced("rule calm: when the turn ends and a Unit is Shaken and D6 is 6 then the Unit stops being Shaken")
    given = ["red is Shaken", "grey is a Unit", "blue is Shaken", "then the turn ends (the dice show 1, 6)"]
    assert [each.verdict for each in ask(book, ["is red Shaken?", "is blue Shaken?"], given)] == ["yes", "no"]


def test_one_die_decides_between_a_rule_and_its_otherwise():
    book = diced(f"{TEST}, otherwise the Unit becomes Disordered")
    assert says(book, "is red Disordered?", "then red rallies (the die shows 5)") == "yes"


def test_an_events_dice_may_hang_on_a_numbers_dice():
    rules = "rule hit: the hits of a Unit is D3", BLAST.replace("by D3", "by (the hits of the Unit) D6")
    given = "red is a Unit", "the dice for the hits of red show 2", "then red rallies (the dice show 6, 5)"
    assert says(diced(*rules), "the losses of red", *given) == "11"
    assert "until the numbers" in str(refusal(answer, diced(*rules), "the losses of red", given[-1]))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("then red rallies (the dice show 1, 2)", 'the dice for "red rallies" are 1 in number, not 2 (rule test)'),
        ("then red rallies (the die shows 7)", "cannot show 7 where a die has 1 to 6"),
        ("then the turn ends (the die shows 1)", "no rule rolls dice of its own at that event"),
        ("then now red is Shaken (the die shows 1)", "belong to no one event"),
        ("red is Shaken (the die shows 1)", "belong to no one event"),
    ],
)
def test_dice_that_do_not_fit_are_refused_at_their_line(line, message):
    [mistake] = refusal(answer, diced(TEST), "is red Shaken?", "red is a Unit", line).diagnostics
    assert message in mistake.message and (mistake.code, mistake.place.line) == ("bad-roll", 2)


@pytest.mark.parametrize(("total", "verdict"), [(2, "yes"), (6, "yes"), (7, "no"), (12, "no")])
def test_a_total_stands_for_the_dice_of_one_roll(total, verdict):
    book = diced("rule test: when a Unit rallies and 2D6 is less than 7 then the Unit becomes Shaken")
    assert says(book, "is red Shaken?", f"then red rallies (the dice total {total})") == verdict


@pytest.mark.parametrize(
    ("rule", "total", "message"),
    [
        ("2D6 is less than 7", "13", "cannot total 13, only 2 to 12"),
        ("2D6 is less than 7", "3, 4", "cannot be given as one total"),
        ("the highest of 2D6 is 6", "7", "cannot be given as one total"),
        ("D6 is more than D6", "5", "are too few"),
    ],
)
def test_a_total_that_hides_what_is_read_is_refused(rule, total, message):
    book = diced(f"rule test: when a Unit rallies and {rule} then the Unit becomes Shaken")
    assert message in str(refusal(answer, book, "is red Shaken?", f"then red rallies (the dice total {total})"))
