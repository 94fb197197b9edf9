import pytest

from rulewright.ontology.errors import Place
from rulewright.queries import open_files
from rulewright.queries.loading.inputs import question_in, situation_in
from rulewright.queries.rulings.playing import play, put
from rulewright.reasoner.abduction.needed_inputs import OneKindOf, needed_inputs

RULES = """## [1] Power
| Arm | Factor |
|---|---|
| Foot | 1 |
| Horse | 2 |

```rules
Foot is a kind of Unit
Horse is a kind of Unit
table: Factors
Edge is a modifier worth +1 to melee
number: the size of a Unit
number: the luck of a Unit
number: the fame of a Unit
number: the power of a Unit
action: a Unit may boast
event: a Unit is hit
rule edge:
  if the luck of a Unit is at least 1
  then the Unit gets Edge
rule power:
  if a Unit (u) is a Unit
  then the power of the u is the size of the u * the Factor in Factors for the u + the melee total of the u
rule mighty:
  if the power of a Unit is at least 9
  then the Unit may boast
rule famous:
  if the fame of a Unit is at least 9
  then the Unit may boast
rule hit:
  when a Unit is hit
  then the size of the Unit goes down by 1
```
"""
ARM = OneKindOf("x", ("Foot", "Horse"))


@pytest.mark.parametrize(
    ("question", "given", "ways"),
    [
        ("the power of x", "x is a Unit", [{"the size of _", ARM}]),
        ("the power of x", "x is Foot\nthen x is hit", [{"the size of _"}]),
        ("the power of x", "x is Foot\nthe size of x is 2", []),
        ("may x boast?", "x is a Unit", [{"the fame of _"}, {"the size of _", ARM}]),
        ("may x boast?", "x is Foot\nthe fame of x is 1", [{"the size of _"}]),
    ],
)
def test_only_what_a_sum_cannot_do_without_is_needed(question, given, ways):
    book = open_files({"rules.md": RULES})
    timeline = play(book.program, situation_in(book, given))
    found = needed_inputs(*put(timeline, question_in(book, timeline, question, Place()))[:2])
    assert [{getattr(each, "symbol", each) for each in way} for way in found] == ways
