"""A line that does not read is mended part by part, and the book then rules as its writer meant."""

import re

import pytest

from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.queries import check, open_files
from tests.ontology.language.test_advice import followed
from tests.writing import TERMS, answer, book, clause, refusal, says

MORE = "event: a Unit is hit\nnumber: the distance from a Unit to a Unit (symmetric)\n"


def written(logic):
    files = {"rules.md": clause(1, TERMS + MORE) + clause(2, logic)}
    return files, refusal(parse_book, files).diagnostics


def mended(logic):
    files, mistakes = written(logic)
    for n, mistake in enumerate(mistakes):
        assert mistake.corrected or mistake.declarations, str(mistake)
        files = followed(files, mistake)
        if added := files.pop("zz-added.md", ""):
            files |= {f"added{n}.md": added.replace("[added]", f"[added{n}]")}
    return open_files(files)


# A rule, a question, a table where the answer is yes, and one where it is not.
RULINGS = [
    ("Guards and Lancers in Woods get Cover", "x gets Cover", "x is a Guard; x is in a Woods", "x is a Guard"),
    ("when a Unit bursts through a Routed Unit, that Unit becomes Infantry", "y is Infantry", "y is Routed; then x bursts through y", "x is Routed; then y bursts through x"),
    ("a Guard may not both withdraw and rally", "x may not rally", "x is a Guard; x is Chose To Withdraw", "x is a Guard; x is Chose To Rally"),
    ("a Unit stays Shaken until it rallies", "x is Shaken", "x is Shaken; then x is hit", "x is Shaken; then x rallies"),
    ("Shaken Units lose 1 strength each turn", "the strength of x is 2", "x is Shaken; the strength of x is 3; then the turn ends", "x is Shaken; the strength of x is 3"),
    ("when a Unit leaves a Woods, it stops being Shaken", "x is Shaken", "x is Shaken; then y leaves a Woods", "x is Shaken; then x leaves a Woods"),
    ("Guards are -1 to be hit", "the hit total of x against y is -1", "x is a Unit; y is a Guard", "x is a Guard; y is a Unit"),
    ("a Unit with no strength left rallies", "x must rally", "the strength of x is 0", "the strength of x is 1"),
    ("a Unit gets Shock if its move is at least its strength but not more than 6", "x gets Shock", "the move of x is 5; the strength of x is 4", "the move of x is 7; the strength of x is 4"),
    ("the move of a Shaken Unit is never more than 3", "the capped move of x is 3", "x is Shaken; the move of x is 6", "the move of x is 6"),
    ("a Unit's strength cannot fall below 1", "the capped strength of x is 1", "the strength of x is 0", "the strength of x is 2"),
    ("a Guard may withdraw instead of entering", "may guard withdraw?", "guard is a Guard", "guard is a Guard; guard is Chose To Enter"),
    ("a Guard costs 20", "the cost of x is 20", "x is a Guard", "x is a Lancer"),
    ("a Guard carries a Rifle", "x carries a Rifle", "x is a Guard", "x is a Lancer"),
    ("a Woods is Full if more than 1 Unit is in it", "w is Full", "w is a Woods; x is in w; y is in w", "w is a Woods; x is in w"),
    ("a Unit that is not Infantry or is Routed may withdraw", "may x withdraw?", "x is Infantry; x is Routed", "x is Infantry"),
    ("a Gaurd charging downhill gets Shok", "guard gets Shock", "guard charges y; guard is Downhill", "guard is Downhill"),
    ("a Pinned Unit out of ammunition must surrender", "x must surrender", "x is Pinned; x is Out Of Ammunition", "x is Pinned"),
    ("a Cavalry that charges an Infantry in square gets Dread", "cavalry gets Dread", "cavalry charges infantry; infantry is In Square", "cavalry charges infantry; cavalry is In Square"),
    ("a Unit charging a Unit in the flank or rear gets Shock", "x gets Shock", "x charges y in the rear", "x charges y"),
    ("Guards may withdraw at night", "may guard withdraw?", "guard is a Guard; a Night is Night", "guard is a Guard"),
    ("only Cavalry may withdraw unless they are Shaken", "x may not withdraw", "x is Shaken Cavalry", "x is Cavalry"),
    ("Shaken Units move at half speed", "the modified move of x is 3", "x is Shaken; the move of x is 6", "the move of x is 6"),
    ("when a Unit is hit, it gets Shock until the end of the turn", "x gets Shock", "then x is hit", "then x is hit; then the turn ends"),
    ("when a Unit is hit by a Guard, it becomes Shaken", "x is Shaken", "guard is a Guard; then x is hit by guard", "then x is hit"),
    ("a Unit gets Dread if it has lost half its strength", "x gets Dread", "the strength of x is 3; the full strength of x is 6", "the strength of x is 4; the full strength of x is 6"),
    ("when a Guard or Lancer is hit, it runs Disordered", "x is Disordered", "x is a Lancer; then x is hit", "x is Infantry; then x is hit"),
    ("Routed Units may do nothing except withdraw", "x may not enter a Woods", "x is Routed", "x is Shaken"),
    ("Shaken Units must head for the nearest Woods", "x must head for copse", "x is Shaken; copse is a Woods; copse is nearest to x", "x is Shaken; copse is a Woods"),
    ("\n if a Unit (x) charges a Unit (y)\n and the x's move is between 3 and 6\n then the x strikes first", "p is Striking First", "p charges q; the move of p is 3", "p charges q; the move of p is 2"),
    ("when a Unit is hit, it shakes off Disordered", "x is Disordered", "x is Disordered", "x is Disordered; then x is hit"),
    ("when a Unit is hit, it burns 2 strength", "the strength of x is 1", "the strength of x is 3; then x is hit", "the strength of x is 3"),
    ("a Unit outnumbered two to one gets Dread", "x gets Dread", "x is Outnumbered Two To One", "x is a Unit"),
    ("\n if a Unit (x) charges a Unit (y)\n and the x has twice as good a position as the y\n then the x gets Shock", "p gets Shock", "p charges q; p has twice as good a position as q", "p charges q; p has twice as good a position as z"),
    ("a Guard may not withdraw under heavy fire", "x may not withdraw", "x is a Guard; x is Under Heavy Fire", "x is a Guard"),
    ("Guards get +1 to melee for each flag captured", "the melee total of x is 2", "x is a Guard; the count of each flag captured for x is 2", "x is a Guard; the count of each flag captured for x is 1"),
    ("when a Unit is hit, its passengers become Shaken", "y is Shaken", "y is the passenger of x; then x is hit", "y is the passenger of z; then x is hit"),
    ("a Unit gets +1 to melee if the target is Shaken", "the melee total of x against y is 1", "x is a Unit; y is Shaken", "x is Shaken; y is a Unit"),
    ("Woods give Cover to Infantry", "x gets Cover", "x is Infantry; x is in a Woods", "x is Cavalry; x is in a Woods"),
    ("when a Unit is hit, it becomes Shaken and its move becomes 2, or 3 if it is a Guard", "the move of x is 3", "x is a Guard; then x is hit", "then x is hit"),
    ("when a Unit is hit, it may not withdraw until it rallies", "x may not withdraw", "then x is hit", "then x is hit; then x rallies"),
    ("a Unit is Routed only if it is Infantry", "x is not Routed", "x is Cavalry", "x is Infantry; x is Routed"),
    ("Infantry in a Lancer get Cover", "x gets Cover", "x is Infantry; y is a Lancer; x is on y", "x is Infantry; y is a Lancer"),
    ("when a Guard is hit, all Guards lose 1 strength", "the strength of x is 2", "x is a Guard; the strength of x is 3; then x is hit", "x is a Guard; the strength of x is 3"),
    ("when a Guard bursts through a Unit, the casualty loses 1 strength", "the strength of y is 2", "x is a Guard; the strength of y is 3; then x bursts through y", "y is a Guard; the strength of y is 3; then y bursts through x"),
    ("a Unit gets +1 to melee if it is Shaken, +2 if Routed and +3 if Infantry", "the melee total of x is 3", "x is Infantry", "x is Shaken"),
    ("a Guard adds its move to melee rolls", "the melee total of x is 3", "x is a Guard; the move of x is 3", "x is a Lancer; the move of x is 3"),
    ("rallying costs 2 strength", "the strength of x is 1", "the strength of x is 3; then x rallies", "the strength of x is 3"),
    ("Units other than Guards may withdraw in Woods", "x may withdraw", "x is in a Woods", "x is a Guard; x is in a Woods"),
    ("Routed Units can take no actions", "x may not withdraw", "x is Routed", "x is Shaken"),
    ("a stationary Guard gets Shock", "x gets Shock", "x is a Stationary Guard", "x is a Guard"),
    ("Dancers get Shock", "x gets Shock", "x is a Dancer", "x is a Lancer"),
    ("during a Storm, Guards may not withdraw", "x may not withdraw", "x is a Guard; there is a Storm", "x is a Guard"),
    ("when a Unit bursts through a Unit, they become Shaken", "y is Shaken", "then x bursts through y", "y is a Unit"),
    ("the move of a Unit is its pursuit total", "the move of x is 0", "x is a Unit", "x is a Unit; the move of x is 2"),
]  # fmt: skip


@pytest.mark.parametrize(("rule", "question", "holds", "fails"), RULINGS)
def test_the_mended_book_rules_as_the_line_meant(rule, question, holds, fails):
    opened = mended(f"rule r: {rule}")
    assert answer(opened, question, *holds.split("; ")).verdict == "yes"
    assert answer(opened, question, *fails.split("; ")).verdict != "yes"


@pytest.mark.parametrize(
    ("logic", "words"),
    [
        ("rule r: a Unit out of ammunition gets Dread", 'players must then state "Out Of Ammunition", and no number'),
        ("rule r: Guards strike first", "only reported to the players, and no number"),
        ("rule r: when a Unit is hit, it becomes Shaken on a 4+", "the die is taken to be a D6"),
        ("rule r: when a Pinned Unit rallies, it stops being Shaken", 'unknown term "Pinned"'),
        ("every Unit is Foot or Horse Guard", "may still be stated with no such kind"),
    ],
)
def test_a_fix_says_what_it_leaves_to_the_players(logic, words):
    [mistake] = written(logic)[1]
    assert words in str(mistake)
    mended(logic)


@pytest.mark.parametrize(
    "rule",
    [
        "Guards ignore the first 2 wounds",
        "Guards roll an extra die",
        "when a Unit is hit, it loses strength as the Guards see fit",
        "a Unit gets Cover if it is not both Shaken and is Routed",
        "Guards get double Shock",
        "Guards count as 2 Units",
        "Routed Units lose all bonuses",
        "a Guard gets Shock if it has enough strength",
        "a Guard gets Shock if its move is within 1 of the best",
    ],
)
def test_words_that_bear_on_the_books_terms_are_not_made_a_term(rule):
    assert not any(each.corrected or each.declarations for each in written(f"rule r: {rule}")[1])


def test_each_reading_of_a_pronoun_is_a_whole_line():
    [mistake] = written("rule r: if a Unit charges a Unit and it is Shaken, it gets Dread")[1]
    lines = re.findall(r'"(rule r: .*?)"', mistake.hint)
    dreading = [
        [
            name
            for name in "xy"
            if answer(book(line), f"{name} gets Dread", "x charges y", "x is Shaken", "y is Shaken").verdict == "yes"
        ]
        for line in lines
    ]
    assert (dreading, mistake.corrected) == ([["x"], ["y"]], lines[0])


def test_the_unit_is_not_an_object_that_went_unsaid():
    actions = "action: a Unit may ram a Unit\naction: a Unit may board a Unit\n"
    opened = book(actions + "rule r: a Shaken Unit may not be rammed and a Unit (boarder) may not board the Unit")
    assert answer(opened, "may x board y?", "x is a Unit", "y is Shaken").verdict == "no"


def test_a_modifier_to_a_number_that_no_rule_totals_is_a_finding_with_a_fix():
    logic = "Zeal is a modifier worth +1 to strength\nrule r: Guards get Zeal"
    table = ("x is a Guard", "the strength of x is 3")
    assert "leaves the strength as it is" in " ".join(answer(book(logic), "the strength of x", *table).warnings)
    [finding] = [
        each for each in check(book(logic)).findings if "strength total" in each.message and each.kind == "two-readings"
    ]
    joined = book(logic, "\n".join(re.findall(r'"(.+?)"', finding.remedy)))
    found = answer(joined, "the modified strength of x is 4", *table)
    assert (found.verdict, list(found.warnings)) == ("yes", [])


@pytest.mark.parametrize("faces", ["3-4", "between 3 and 4"])
def test_faces_in_the_middle_of_a_die_are_mended_as_one_roll(faces):
    opened = mended(f"rule r: when a Unit is hit and D6 is {faces}, it becomes Shaken")
    assert says(opened, "the chance that x is Shaken?", "then x is hit") == "1/3"


def test_a_roll_after_the_last_conclusion_is_for_that_one_and_the_same_things():
    opened = mended("rule r: when the turn ends, a Unit in a Marsh loses 1 strength and becomes Shaken on a 6")
    table = "x is in a Marsh", "the strength of x is 3", "y is a Unit", "then the turn ends"
    asked = "the strength of x", "the chance that x is Shaken", "the chance that y is Shaken"
    assert [says(opened, each, *table) for each in asked] == ["2", "1/6", "0"]
