import pytest

from rulewright.queries import ask, open_files
from rulewright.queries.wording.suggestions import in_words

RULES = """## [1] Ships
```rules
Wrecked is a state
Cloud is a kind of Terrain
Blind is a modifier
Edge is a modifier
number: the hull of a Unit
number: the crew of a Unit
relation: a Unit fires at a Thing
relation: a Thing is in a Terrain
relation: a Unit flanks a Unit
event: a Unit is hit
event: a Unit sinks
rule hit:
  when a Unit is hit
  then the hull of the Unit goes down by 1
  and the crew of the Unit goes down by 1
rule sink:
  when a Unit is hit
  and the hull of the Unit is at most 1
  then the Unit sinks
rule wreck:
  when a Unit sinks
  then the Unit becomes Wrecked
rule blind:
  if a Unit fires at a Thing
  and the Thing is in a Cloud
  then the Unit gets Blind
rule edge:
  if a Unit (one) flanks a Unit (other)
  and the other is Wrecked
  then the one gets Edge against the other
```
"""


def answer(question, given):
    return ask(open_files({"rules.md": RULES}), question, given)[0]


@pytest.mark.parametrize(("question", "missing"), [("the crew of Ada", ()), ("is Ada Wrecked?", ("the hull of Ada",))])
def test_a_number_is_missing_only_if_the_event_that_it_decides_could_reach_the_answer(question, missing):
    assert answer(question, "the crew of Ada is 5\nthen Ada is hit\nthen Wren is hit").missing == missing


def test_a_stranger_is_suggested_once_and_nothing_is_related_to_itself():
    [facts] = answer("does Ada get Blind?", "Ada is a Unit").to_check
    assert in_words(facts) == "Ada fires at something and that thing is in a Cloud"
    assert answer("does Ada get Blind?", facts).verdict == "yes"


def test_a_piece_that_has_a_stranger_s_name_keeps_it():
    assert in_words(["other unit is Wrecked"], ["other unit"]) == "other unit is Wrecked"


def test_why_not_finds_the_opponent_of_a_directed_modifier():
    assert answer("does Ada get Edge?", "Ada flanks Wren").why_not == (
        "[1] Ships: this clause would give it if Wren is Wrecked.",
    )
