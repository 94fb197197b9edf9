"""The slips of a first draft: each has a fix, and the mended book says what its writer meant."""

import pytest

from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.language.printer.book_printer import logic_lines
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries import check, open_files
from rulewright.queries.authoring.fixes import fixes_of
from tests.ontology.language.test_advice import followed
from tests.writing import TERMS, book, clause, refusal, says

MORE = """
Army is a kind of Thing
Weapon is a kind of Thing
Captive is a state
Sunk is a state
relation: a Unit belongs to an Army (at most one)
relation: a Unit is an enemy of a Unit (symmetric)
relation: a Unit is a friend of a Unit (symmetric)
relation: a Unit is allied with a Unit
relation: a Unit carries a Weapon
number: the hit points of a Unit
number: the range from a Unit to a Unit (symmetric)
number: the reach of a Weapon
event: a Unit fires at a Unit
event: a Unit is hit
event: a Unit tests morale
event: the turn starts
rule zoc: a Unit next to an enemy may not withdraw
rule woods-cover: a Unit in a Woods gets Cover
rule wound: when a Unit is hit, it loses 1 strength
"""


def files_with(logic, prose=""):
    return {"rules.md": clause(1, TERMS + MORE) + clause(2, logic, prose)}


def mended(logic, prose=""):
    """The book with the fix of its one mistake."""
    files = files_with(logic, prose)
    [mistake] = refusal(parse_book, files).diagnostics
    assert fixes_of(mistake)
    return followed(files, mistake)


def logic_of(files):
    read = parse_book(files)
    vocabulary = Vocabulary((each.id, axiom) for each in read.clauses for axiom in each.axioms)
    return sorted(line for each in read.clauses for line in logic_lines(each, vocabulary))


DECLARATIONS = [
    ("armour is a number", "number: the armour of a Unit"),
    ("relation: a Unit is flanked", "Flanked is a state"),
    ("a Unit is only one of Guard, Infantry or Lancer", "Guard, Infantry and Lancer exclude each other"),
    ("number: the armour of Units\nrule r: Guards have an armour of 3", "number: the armour of a Unit\nrule r: the armour of a Guard is 3"),
    ("scale: Drill is Crack, Raw\nrule r: Crack Units get Shock", "scale: Drill is Crack, Raw\nnumber: the drill of a Unit (on the Drill scale)\nrule r: Crack Units get Shock"),
    ("rule r: an Army with 3 fame is Famous\nFamous is a state of an Army", "rule r: an Army with 3 fame is Famous\nFamous is a state of an Army\nnumber: the fame of an Army"),
]  # fmt: skip
LAYOUTS = [
    ("rule r - Guards get Shock", "rule r: Guards get Shock"),
    ("rule r: Guards may withdraw (overrides zoc)", "rule r overrides zoc: Guards may withdraw"),
    ("rule r:\n  overrides zoc\n  if a Unit is Shaken\n  then it may withdraw", "rule r overrides zoc: if a Unit is Shaken then it may withdraw"),
    ("rule r:\n  if a Unit is Shaken\n  it gets Dread", "rule r: if a Unit is Shaken then it gets Dread"),
    ("rule r:\n  at the end of every turn\n  a Shaken Unit loses 1 strength", "rule r: when the turn ends then a Shaken Unit loses 1 strength"),
    ("rule r:\n  if a Unit is Shaken\n  unless it is a Guard\n  and it is in a Woods\n  then it gets Dread", "rule r: if a Unit is Shaken unless it is a Guard and it is in a Woods then it gets Dread"),
    ("rule r:\n  if a Unit is Shaken then\n  it gets Dread", "rule r: if a Unit is Shaken then it gets Dread"),
    ("rule r:\n  if a Unit is Shaken\n  and not in a Woods\n  then it gets Dread", "rule r: if a Unit is Shaken and it is not in a Woods then it gets Dread"),
    ("rule r: if a Unit [one] charges a Guard then the one gets Shock", "rule r: if a Unit (one) charges a Guard then the one gets Shock"),
    ("rule r: Guards get Shock  // always", "rule r: Guards get Shock"),
    ("rule r: Guards get Shock\nwhen a Unit rallies, it becomes Shaken", "rule r: Guards get Shock\nrule unit-rallies-it-becomes: when a Unit rallies, it becomes Shaken"),
]  # fmt: skip
REFERENCES = [
    ("rule r: Guards may withdraw\nr overrides pinning", "rule r: Guards may withdraw\nr overrides zoc"),
    ("rule r: if a Guard (leader) is next to a Lancer then the commander gets Shock", "rule r: if a Guard (leader) is next to a Lancer then the leader gets Shock"),
    ("rule r overrides zone-of-control: Guards may withdraw", "rule r overrides zoc: Guards may withdraw"),
    ("rule r overrides cover in woods: Guards do not get Cover", "rule r overrides woods-cover: Guards do not get Cover"),
    ("rule r: if a Unit is a Guard then Cover does not apply", "rule r: if a Unit is a Guard then woods-cover does not apply"),
    ("rule r:\n if 3 or more Units are in a Woods\n then a Guard may not enter the Woods", "rule r:\n if there is a Woods and 3 or more Units are in the Woods\n then a Guard may not enter the Woods"),
    ("rule r: if the target is Shaken then the charger gets Shock", "rule r: if a Unit (charger) charges a Unit (target) and the target is Shaken then the charger gets Shock"),
    ("rule r:\n if a Unit (one) charges a Unit (two)\n and the one is in a Woods\n and the two is not\n then the one gets Shock", "rule r: if a Unit (one) charges a Unit (two) and the one is in a Woods and the two is not in a Woods then the one gets Shock"),
]  # fmt: skip
WORDS = [
    ("rule r: when a Unit is hit then the strength goes down by 2", "rule r: when a Unit is hit then its strength goes down by 2"),
    ("rule r: when a Unit is hit, it loses 2 HP", "rule r: when a Unit is hit, it loses 2 hit points"),
    ("rule r: when a Unit is hit, it sinks", "rule r: when a Unit is hit, it becomes Sunk"),
    ("rule r: when a Unit is hit, it becomes Captured", "rule r: when a Unit is hit, it becomes Captive"),
    ("rule r: if the distance from a Guard to a Lancer is 1 then the Guard gets Shock", "rule r: if the range from a Guard to a Lancer is 1 then the Guard gets Shock"),
    ("rule r: a Guard next to 2 enemies gets Dread", "rule r: a Guard next to 2 or more enemies gets Dread"),
    ("rule r: if a Guard charges a Lancer and it is Raining then the Guard gets Dread", "Raining is a state of the game\nrule r: if a Guard charges a Lancer and it is Raining then the Guard gets Dread"),
]  # fmt: skip


ONE_MEANING = [
    ("Pinned is a Unit state", "Pinned is a state"),
    ("Fog is a game state", "Fog is a state of the game"),
    ("Dune is terrain", "Dune is a kind of Terrain"),
    ("Flank: +2 melee", "Flank is a modifier worth +2 to melee"),
    ("relation: Units support Units", "relation: a Unit supports a Unit"),
    ("relation: a Unit leads a Unit (only one)", "relation: a Unit leads a Unit (at most one)"),
    ("action: a Unit must retreat", "action: a Unit may retreat"),
    ("rule r:\n  when a Unit rallies\n  roll a D6\n  if the roll is 6\n  then it becomes Shaken", "rule r:\n when a Unit rallies\n let the roll be D6\n and the roll is 6\n then it becomes Shaken"),
    ("rule r: when a Unit is hit, it must take a morale test", "rule r: when a Unit is hit, it tests morale"),
    ("rule r: when a Unit is hit, it gains a Shaken token", "rule r: when a Unit is hit, it becomes Shaken"),
]  # fmt: skip


@pytest.mark.parametrize(("written", "meant"), ONE_MEANING)
def test_a_slip_with_one_meaning_needs_no_fix(written, meant):
    assert logic_of(files_with(written)) == logic_of(files_with(meant))


@pytest.mark.parametrize(("written", "meant"), [*DECLARATIONS, *LAYOUTS, *REFERENCES, *WORDS])
def test_the_fix_says_what_was_meant(written, meant):
    assert logic_of(mended(written)) == logic_of(files_with(meant))


@pytest.mark.parametrize(
    ("written", "prose", "meant"),
    [
        ("rule r: a Rattled Guard gets Dread", "Shaken guards feel dread.", "rule r: a Shaken Guard gets Dread"),
        ("rule r: a Rattled Guard gets Dread", "Rattled or shaken guards feel dread.", "Rattled is a state\nrule r: a Rattled Guard gets Dread"),
        ("Shelter is a modifier\nrule r: Guards get Refuge", "", "Shelter is a modifier\nrule r: Guards get Shelter"),
        ("rule r: when a Unit rallies and the roll is 8 or more, it is hit", "Roll 2D6.", "rule r: when a Unit rallies and 2D6 is 8 or more, it is hit"),
        ("rule r:\n if a Unit is Shaken\n unless it is a Guard\n and it is in a Woods\n then it gets Dread", "Shaken troops in woods feel dread, except guards.", "rule r: if a Unit is Shaken and it is in a Woods unless it is a Guard then it gets Dread"),
    ],
)  # fmt: skip
def test_the_clauses_prose_settles_a_doubt(written, prose, meant):
    assert logic_of(mended(written, prose)) == logic_of(files_with(meant))


def test_a_word_that_may_be_a_new_term_can_still_be_declared():
    [mistake] = refusal(parse_book, files_with("rule r: a Rattled Guard gets Dread", "Shaken guards.")).diagnostics
    assert [words for words, _ in fixes_of(mistake)] == ["Shaken", "Rattled is a state"]


def test_a_word_near_a_rules_name_does_not_name_it():
    rules = "rule impetus: Lancers get Shock\nrule hotheads: Guards must withdraw\n"
    assert "overrides hotheads" in mended(f"{rules}rule r overrides impetuous: Guards need not withdraw")["rules.md"]


def test_another_rules_let_is_copied_with_its_roll():
    rules = """
        rule win:
          when a Unit rallies
          let the roll be D6
          and the roll is at least 4
          then the Unit becomes Sunk
        rule lose:
          when a Unit rallies
          and the roll is at most 3
          then the Unit becomes Shaken
    """
    assert says(open_files(mended(rules)), "the chance that x is Sunk or x is Shaken", "then x rallies") == "1"


def test_faces_in_the_middle_are_of_one_roll():
    opened = open_files(mended("rule r: when a Unit rallies and D6 is 3 or 4 then it becomes Sunk"))
    assert says(opened, "the chance that x is Sunk", "then x rallies") == "1/3"


def test_a_loss_sets_off_the_rule_that_waits_for_it():
    opened = open_files(mended("rule r: when a Unit loses a strength, it becomes Shaken"))
    assert says(opened, "x is Shaken", "the strength of x is 3", "then x is hit") == "yes"


def test_each_other_one_leaves_the_subject_out():
    rule = "rule r: if a Unit (one) charges a Guard then the one gets +1 to melee for each other Unit that charges the Guard"
    table = "g is a Guard", "x charges g", "y charges g", "z charges g"
    assert says(open_files(mended(rule)), "the melee total of x", *table) == "2"


def test_an_exception_at_an_event_may_take_several_lines():
    rule = (
        "rule r overrides wound:\n when a Unit is hit\n and the Unit is a Guard\n then the Unit does not lose strength"
    )
    opened = open_files(mended(rule))
    table = "the strength of x is 3", "then x is hit"
    assert [says(opened, "the strength of x", f"x is a {kind}", *table) for kind in ("Guard", "Lancer")] == ["3", "2"]


def test_one_fix_adds_nothing_to_another():
    logic = "a Guard gets -1 to move\nrule r: a Hidden Unit gets Cover"
    assert refusal(parse_book, files_with(logic)).diagnostics[-1].declarations == ("Hidden is a state",)


def test_a_mistake_that_another_hides_is_listed_too():
    logic = "rule r:\n when a Unit fiers at a Unit\n then it becomes Shaken"
    assert [each.code for each in refusal(parse_book, files_with(logic)).diagnostics][1:] == ["which-thing"]


@pytest.mark.parametrize(
    ("rule", "question", "tables"),
    [
        ("when a Unit rallies and the Unit is next to 2 or more enemies then the Unit becomes Sunk", "x is Sunk", {"x is next to a; x is next to b; a is an enemy of x; b is an enemy of x; then x rallies": "yes"}),
        ("if a Unit (one) charges a Unit (two) and the two is an enemy then the one is Sunk", "x is Sunk", {"x charges y; y is an enemy of x": "yes", "x charges y; y is an enemy of z": "no"}),
        ("if a Unit (one) charges a Unit (two) and the two is not an enemy then the one is Sunk", "x is Sunk", {"x charges y; y is an enemy of x": "no", "x charges y; y is an enemy of z": "yes"}),
        ("if a Unit has no Guard within 6 then it is Sunk", "x is Sunk", {"g is a Guard; the range from x to g is 6": "no", "g is a Guard; the range from x to g is 7": "yes"}),
        ("a Unit may enter a Woods once per turn\nevent: a Unit enters a Terrain", "may x enter w?", {"w is a Woods; m is a Marsh; then x enters m": "yes", "w is a Woods; then x enters w": "no"}),
        ("Crack Units are Sunk\nscale: the crew of a Unit is Crack, Raw", "x is Sunk", {"the crew of x is Crack": "yes", "the crew of x is Raw": "no"}),
    ],
)  # fmt: skip
def test_a_loose_rule_loads_with_its_meaning(rule, question, tables):
    opened = book(MORE, f"rule r: {rule}")
    assert {each: says(opened, question, *each.split("; ")) for each in tables} == tables


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ("rule r replaces zoc: Guards get Shock", "all those words are its name"),
        ("rule r: if the reach of a Guard is 2 then the Guard gets Shock", "is declared of a Weapon"),
    ],
)
def test_a_rule_that_seldom_means_what_it_says_has_a_warning(rule, warning):
    assert any(warning in each.message for each in check(book(MORE, rule)).findings)
