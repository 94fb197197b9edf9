"""A fix keeps what its line said, or says what it does not keep; and a message blames the words at fault."""

import pytest

from rulewright.ontology.language.parser.fixes.fidelity import betrays
from tests.ontology.language.test_restating import mended, written
from tests.writing import answer, book, refusal


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("Guards get +1 to melee for 2 turns", "Guards get +1 to melee"),
        ("Guards get -1 to melee", "Guards get +1 to melee"),
        ("Shaken Guards get Dread", "Guards get Dread"),
        ("Guards never get Dread", "Guards get Dread"),
        ("Guards get Dread", "Guards do not get Dread"),
        ("Guards get Dread unless Shaken", "Guards get Dread if Shaken"),
        ("Guards get Dread if Shaken", "Guards get Dread unless Shaken"),
    ],
)
def test_a_fix_that_says_something_else_is_not_offered(typed, fix):
    lexicon = book().lexicon
    assert betrays(lexicon, f"rule r: {typed}", f"rule r: {fix}", ())
    assert not betrays(lexicon, f"rule r: {typed}", f"rule r: {typed}", ())


@pytest.mark.parametrize(
    "rule",
    ["Cavalry in Woods and Infantry get Cover", "Guards get +1 to melee Woods", "a Guard gets Shock if it is able to"],
)
def test_a_fix_that_could_never_apply_is_not_offered(rule):
    assert not any(each.corrected or each.declarations for each in written(f"rule r: {rule}")[1])


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("Routed Units may only withdraw", 'does not keep "withdraw"'),
        ("a Routed Unit is next to a Wreck", "means every Wreck"),
        ("when a Unit is hit, there is a Wreck", "no rule makes a new thing"),
        ("a Unit behind a Woods gets Cover", 'the book has no relation "a Unit is behind a Terrain"'),
    ],
)
def test_the_message_says_what_is_wrong_and_what_the_fix_does(rule, words):
    [mistake] = written(f"rule r: {rule}")[1]
    assert words in str(mistake)


@pytest.mark.parametrize(
    ("logic", "sound", "more"),
    [
        ("rule r: a Guard may charge no more than 1 Unit", ["x is a Guard", "x charges y"], "x charges z"),
        ("rule r: no more than one Unit may be in a Woods", ["w is a Woods", "x is in w"], "y is in w"),
    ],
)
def test_a_limit_that_no_rule_can_conclude_is_mended_as_an_impossible_table(logic, sound, more):
    opened = mended(logic)
    assert not answer(opened, "x gets Shock", *sound).warnings
    assert "impossible" in str(refusal(answer, opened, "x gets Shock", *sound, more))
