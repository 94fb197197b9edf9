import pytest

from rulewright.queries import InputError, ask, export, open_files

BOOK = """## [1] Attrition
| Morale | Holds | Loss |
|---|---|---|
| 0-49% | 30% | 12.5% |
| 50% or more | 85 % | — |

```rules
table: Attrition
Steady is a state
number: the morale of a Unit
number: the strength of a Unit
number: the losses of a Unit
number: the nerve of a Unit
rule nerve: the nerve of a Unit is (the Holds in Attrition for the morale of the Unit) + 10%
rule steady: if D% is at most the nerve of a Unit then the Unit is Steady
rule losses: the losses of a Unit is (the Loss in Attrition for the morale of the Unit)% of the strength of the Unit
```
## [2] Units
| Unit | Cohesion |
|---|---|
| Levy | 35% |

```rules
profiles: Unit
```
"""
GIVEN = ["mob is a Levy", "the morale of mob is 40%", "the strength of mob is 80"]
ANSWERS = {
    "the nerve of mob": "40%",
    "the chance that mob is Steady": "2/5",
    "the losses of mob": "10",
    "the Cohesion of mob": "35%",
    "2 * the Cohesion of mob": "70%",
    "25% of the strength of mob + 1": "21",
    "100 * the losses of mob / the strength of mob is at least 12.5%": "yes",
}


def answers(book):
    return [each.value or each.verdict for each in ask(book, ANSWERS, GIVEN, quick=True)]


@pytest.mark.parametrize("form", ["md", "ttl"])
def test_percentages_read_and_show_as_printed_and_survive_an_export(form):
    book = open_files({"rules.md": BOOK})
    assert answers(book) == list(ANSWERS.values())
    assert answers(open_files({f"rules.{form}": export(book, f"rules.{form}")})) == list(ANSWERS.values())


@pytest.mark.parametrize(
    "logic",
    [
        "rule x: if the strength of a Unit * the nerve of the Unit is 3 then the Unit is Steady",
        "rule x: if the losses of a Unit / the strength of the Unit is less than 25% then the Unit is Steady",
    ],
)
def test_a_percentage_that_could_mean_a_fraction_is_refused(logic):
    with pytest.raises(InputError, match="percentage"):
        open_files({"rules.md": f"{BOOK}## [3] More\n```rules\n{logic}\n```\n"})
