"""Wordings that load, and could do so with another meaning than their writer's."""

import pytest

from rulewright.ontology.language.parser.fixes.fidelity import betrays
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.queries import check, export, open_files
from rulewright.queries.authoring.read_back import read_back
from rulewright.ui.cli import main
from tests.ontology.language.test_advice import followed
from tests.writing import TERMS, answer, book, clause, refusal, says

MORE = """
Up, Down, Moved and Charged are states
relation: a Terrain is adjacent to a Terrain (symmetric)
action: a Unit may attack a Unit
action: a Unit may charge a Unit
event: a Unit fights a Unit
Army, Radio and Weapon are kinds of Thing
Night Vision is a keyword
relation: a Unit belongs to an Army (at most one)
relation: a Unit has a Radio
relation: a Unit is armed with a Weapon
number: the points of an Army
number: the turn
event: a Unit tests
"""


def both(rule):
    opened = book(MORE, f"rule r: {rule}")
    return opened, open_files({"rules.md": export(opened, "rules.md").decode()})


@pytest.mark.parametrize(
    ("rule", "table", "up"),
    [
        ("when a Unit tests and D6 is 3+ then it becomes Up otherwise it becomes Down", "then x tests", "2/3"),
        ("if a Unit is Shaken and D6 is 3+ then it is Up otherwise it is Down", "x is Shaken", "2/3"),
        ("a Guard is Up unless D6 is 1, otherwise it is Down", "x is a Guard", "5/6"),
        ("when a Unit tests and D6 is 4+ and D6 is 4+ then it becomes Up otherwise it becomes Down", "then x tests", "1/4"),
        ("when a Unit tests and 2D6 + its move is at least 8 or it is a Guard then it is Up otherwise it is Down", "the move of x is 1; then x tests", "7/12"),
        ("\n when a Unit tests\n let the roll be D6\n and the roll is 3-4\n then the Unit becomes Up\n otherwise the Unit becomes Down", "then x tests", "1/3"),
        ("when a Unit (one) tests and the one charges a Guard and D6 is 3+ then the one becomes Up otherwise the one becomes Down", "x charges y; y is a Guard; then x tests", "2/3"),
        ("when a Unit tests, it becomes Down, or Up if D6 is 6", "then x tests", "1/6"),
    ],
)  # fmt: skip
def test_one_roll_decides_between_two_cases(rule, table, up):
    asked = ("x is Up", "x is Up and x is Down", "x is Up or x is Down")
    for each in both(rule):
        assert [says(each, f"the chance that {one}", *table.split("; ")) for one in asked] == [up, "0", "1"]


def test_the_read_back_says_that_the_roll_is_shared():
    opened = book(MORE, "rule r: when a Unit tests and D6 is 4+ then it becomes Up otherwise it becomes Down")
    assert repr(read_back(opened, "3")).count("reads the same roll as r,") == 1


def test_other_rules_roll_apart():
    rules = "rule r: when a Unit tests and D6 is 4+, it becomes Up\nrule r-2: when a Unit tests and D6 is 4+, it becomes Down"
    assert says(book(MORE, rules), "the chance that x is Up and x is Down", "then x tests") == "1/4"


SPAN = {f"the move of x is {n}": each for n, each in ((-2, "no"), (7, "no"), (8, "yes"), (10, "yes"), (11, "no"))}
RULINGS = [
    ("if the move of a Unit is 8-10 then the Unit is Up", "x is Up", SPAN),
    ("a Unit whose move is 8–10 is Up", "x is Up", SPAN),
    ("a Unit with a move of 8-10 is Up", "x is Up", SPAN),
    ("a Unit is Up if its move is not 8-10", "x is Up", {"the move of x is 9": "no", "the move of x is 11": "yes"}),
    ("a Unit is Up if its move is 1-3 or 6", "x is Up", {"the move of x is 2": "yes", "the move of x is 4": "no", "the move of x is 6": "yes"}),
    ("a Unit is Up if its move is 8 - 10", "x is Up", {"the move of x is -2": "yes", "the move of x is 9": "no"}),
    ("a Guard without a Weapon is Up", "x is Up", {"x is a Guard": "yes", "x is a Guard; x is armed with w": "no"}),
    ("a Guard with a Weapon is Up", "x is Up", {"x is a Guard; x has w": "no", "x is a Guard; x is armed with w": "yes"}),
    ("a Guard with a Radio is Up", "x is Up", {"x is a Guard; x has w": "yes", "x is a Guard; x is armed with w": "no"}),
    ("a Guard without Night Vision is Up", "x is Up", {"x is a Guard": "yes", "x is a Guard; x is Night Vision": "no"}),
    ("if a Guard has no Night Vision then the Guard is Up", "x is Up", {"x is a Guard": "yes", "x is a Guard; x is Night Vision": "no"}),
    ("if a Guard has Night Vision then the Guard is Up", "x is Up", {"x is a Guard": "no", "x is a Guard; x is Night Vision": "yes"}),
    ("\n if the turn is at least 5\n then the move of a Guard is 1 if it is Shaken, otherwise 2", "the move of x", {"x is a Guard; the turn is 4": "silent", "x is a Guard; the turn is 5": "2"}),
    ("\n when the turn ends\n and the turn is 10\n and a Guard is Shaken\n then the Guard becomes Up\n otherwise every Army gains 1 point", "the points of x", {f"the points of x is 0; the turn is {n}; then the turn ends": each for n, each in ((9, "0"), (10, "1"))}),
    ("the points of an Army is 2 per Guard", "the points of red", {"x is a Guard; x belongs to red; y is a Guard; y belongs to blue": "2"}),
    ("the points of an Army is 2 for each Guard", "the points of red", {"x is a Guard; x belongs to red; y is a Guard": "2"}),
    ("the points of an Army is count(a Guard)", "the points of red", {"x is a Guard; x belongs to red; y is a Guard": "2"}),
    ("Guards that have not yet Moved are Up", "x is Up", {"x is a Guard": "yes", "x is a Moved Guard": "no"}),
    ("a Guard charged by a Lancer is Up", "x is Up", {"x is a Guard; y is a Lancer; y charges x": "yes", "x is a Charged Guard": "no"}),
    ("a Guard may attack an adjacent Lancer", "may x attack y?", {"x is a Guard; y is a Lancer; x is next to y": "yes", "x is a Guard; y is a Lancer": "silent"}),
    ("a Guard may not attack other Units", "may x attack y?", {"x is a Guard; y is a Unit": "no", "x is a Lancer; y is a Unit": "silent"}),
    ("a Guard gets a bonus to melee equal to its move", "the melee total of x", {"x is a Guard; the move of x is 3": "3"}),
    ("a Guard gets a penalty to melee equal to its move", "the melee total of x", {"x is a Guard; the move of x is 3": "-3"}),
    ("when a Unit (one) bursts through a Unit (two), the two loses 2 move for each of the one's strength", "the move of y", {"the move of y is 9; the strength of x is 3; then x bursts through y": "3"}),
    ("a Guard may withdraw twice per game", "may x withdraw?", {"x is a Guard; then x withdraws": "yes", "x is a Guard; then x withdraws; then the turn ends; then x withdraws": "no"}),
    ("a Guard may withdraw three times per turn", "may x withdraw?", {f"x is a Guard{'; then x withdraws' * n}{end}": each for n, end, each in ((2, "", "yes"), (3, "", "no"), (3, "; then the turn ends; then x withdraws", "yes"))}),
    ("a Guard may withdraw if its move is twice a Lancer's move", "may x withdraw?", {"x is a Guard; the move of x is 4; y is a Lancer; the move of y is 2": "yes"}),
    ("a Guard never charges", "may x charge y?", {"x is a Guard; y is a Unit": "no"}),
]  # fmt: skip


@pytest.mark.parametrize(("rule", "question", "answers"), RULINGS)
def test_it_rules_as_meant(rule, question, answers):
    for each in both(rule):
        assert {table: says(each, question, *table.split("; ")) for table in answers} == answers


def test_a_span_of_a_sum_with_dice_is_refused():
    assert "name the roll first" in str(refusal(both, "a Unit is Up if D6 + its move is 4-6"))


def test_a_possessive_does_not_go_by_another_kinds_relation():
    terms = "Ship and Spy are kinds of Unit\nFlagship is a kind of Ship\nrelation: a Spy is aboard a Ship (at most one)"
    assert "not clear how" in str(refusal(book, terms, "rule r: a Ship is Shaken if her Flagship is Routed"))
    opened = book(terms, "rule r: a Spy is Shaken if her Flagship is Routed")
    assert says(opened, "x is Shaken", "x is aboard y", "y is a Routed Flagship") == "yes"


def test_the_standard_has_keeps_its_meaning_and_show_warns_of_it(tmp_path, capsys):
    rule = "rule r: if a Unit has a Weapon then the Unit is Up"
    opened = book(MORE, rule)
    assert says(opened, "x is Up", "x has w", "w is a Weapon") == "yes"
    assert any("declared of a Radio" in each.message for each in check(opened).findings)
    (tmp_path / "rules.md").write_text(clause(1, TERMS + MORE) + clause(2, rule))
    for id, warned in (("1", False), ("2", True)):
        with pytest.raises(SystemExit):
            main(["show", str(tmp_path), id])
        assert ("Warning: [2] has two readings" in capsys.readouterr().out) == warned


@pytest.mark.parametrize(
    ("logic", "question", "answers"),
    [
        ("rule r: a Guard is Up if every other Guard is Down or Moved", "x is Up", {"x is a Guard; y is a Moved Guard": "yes", "x is a Guard; y is a Down Guard; z is a Guard": "no"}),
        ("rule r: when a Unit fights a Unit, the Unit with the lower move becomes Down", "x is Down", {f"the move of x is {n}; the move of y is 2; then {event}": each for event in ("x fights y", "y fights x") for n, each in ((1, "yes"), (2, "no"), (3, "no"))}),
        ("rule a: a Unit may attack a Unit\nrule r: a Guard may withdraw instead of attacking", "may x attack y?", {"x is a Guard; y is a Unit": "yes", "x is a Guard; x is Chose To Withdraw; y is a Unit": "no"}),
    ],
)  # fmt: skip
def test_its_fix_rules_as_meant(logic, question, answers):
    files = {"rules.md": clause(1, TERMS + MORE) + clause(2, logic)}
    [mistake] = refusal(open_files, files).diagnostics
    opened = open_files(followed(files, mistake))
    assert {table: says(opened, question, *table.split("; ")) for table in answers} == answers


@pytest.mark.parametrize(
    ("term", "nonsense"),
    [("With Yet Moved is a state", True), ("relation: a Unit is by a Unit", True), ("Moved Uphill is a state", False)],
)
def test_a_fix_declares_no_nonsense(term, nonsense):
    assert betrays(Lexicon(book(MORE).rulebook.vocabulary), "", "", [term]) == nonsense


def test_a_re_roll_of_real_dice_is_not_made_a_mere_permission():
    rules = "rule m: the move of a Unit is 2D6\nrule r: failures are re-rolled for the move of a Guard"
    [mistake] = refusal(book, rules).diagnostics
    assert (mistake.code, mistake.corrected, mistake.declarations) == ("not-rolled", "", ())


def test_the_dice_of_a_roll_bring_in_its_individual():
    opened = book("rule r: the move of a Unit is the successes of 2 D6 needing 5+")
    assert says(opened, "the move of u", "the dice for the move of u show 6, 4") == "1"


def test_a_numeral_divided_by_a_fraction_gets_one_warning():
    assert [len(answer(book(), each).warnings) for each in ("6 / 1/2", "6 / (1/2)")] == [1, 0]


def warnings_of(*logic):
    return [each for each in check(book(MORE, *logic)).findings if "loses to the event" in each.message]


@pytest.mark.parametrize("effects", ["it becomes Down", "it becomes Down and Moved"])
def test_never_warns_of_the_event_that_beats_it_and_gives_the_exception(effects):
    rules = f"rule fall: when a Unit tests, {effects}\nrule r: Guards are never Down"
    [found] = warnings_of(rules)
    exception = found.remedy.split('"')[1]
    assert not warnings_of(rules, exception)
    mended = book(MORE, rules, exception)
    assert [says(mended, "x is Down", f"x is a {kind}", "then x tests") for kind in ("Guard", "Lancer")] == [
        "no",
        "yes",
    ]


@pytest.mark.parametrize(
    "event", ["a Cavalry tests, it becomes Down", "a Unit tests, it becomes Down unless it is Infantry"]
)
def test_never_is_not_warned_of_where_the_event_spares_it(event):
    assert not warnings_of(f"rule fall: when {event}\nrule r: Infantry are never Down")


ZONES = """Zone is a kind of Terrain
Hut is a kind of Terrain
relation: a Unit camps in a Zone
number: the reach from a Unit to a Zone
relation: a Unit is duelling a Unit (symmetric)
action: a Unit may pelt a Thing"""


@pytest.mark.parametrize(
    ("doubtful", "warning", "mended"),
    [
        (
            "if the reach from a Zone to a Unit is at most 3 then the Unit may pelt the Zone",
            'only if the Zone is also a Unit, since the book declares "the reach from a Unit to a Zone"',
            "if the reach from a Unit to a Zone is at most 3 then the Unit may pelt the Zone",
        ),
        (
            "if a Hut camps in a Zone and a Unit camps in the Zone then the Unit may pelt the Hut",
            "only if the Hut is also a Unit",
            "if a Unit camps in a Zone then the Unit may pelt the Zone",
        ),
        (
            "nobody may pelt a Unit that is duelling",
            'to mean anybody, write "duelling a Unit (other)"',
            "nobody may pelt a Unit that is duelling a Unit (other)",
        ),
    ],
)
def test_a_condition_on_the_wrong_thing_is_warned_of(doubtful, warning, mended):
    def warned(rule):
        return [f"{each.message}: {each.remedy}" for each in check(book(ZONES, f"rule r: {rule}")).findings]

    assert any(warning in each for each in warned(doubtful))
    assert not any("only if the" in each or "to mean anybody" in each for each in warned(mended))
