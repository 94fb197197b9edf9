import pytest

from rulewright.queries import ask, open_files

BOOK = """## [1] Shooting
```rules
Keep is a kind of Terrain
Blind is a state
action: a Unit may shoot at a Unit
rule blind:
  if a Unit (one) is Blind and a Unit (other) is not Blind
  then the one may not shoot at the other
```
"""


@pytest.mark.parametrize("question", ["may Red shoot at tower?", "may tower shoot at Red?"])
def test_a_no_that_only_the_kinds_give_says_that_no_rule_decides(question):
    [answer] = ask(open_files({"rules.md": BOOK}), question, ["Red is a Unit", "tower is a Keep"])
    assert (answer.verdict, answer.by, answer.provisional) == ("no", (), True)
    assert answer.warnings[0].startswith('no rule decides this. The logic has it only as "a Unit may shoot at a Unit"')


@pytest.mark.parametrize("fact", ["Red is Blind", "Red may not shoot at Blue"])
def test_a_no_from_a_rule_or_a_fact_has_no_such_warning(fact):
    [answer] = ask(open_files({"rules.md": BOOK}), "may Red shoot at Blue?", [fact, "Blue is a Unit"])
    assert (answer.verdict, answer.warnings) == ("no", ())
