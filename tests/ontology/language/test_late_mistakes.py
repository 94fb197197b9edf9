"""A mistake that shows only once the whole book is read comes with a fix too, and the book then rules as was meant."""

import re

import pytest

from rulewright.queries import check, open_files
from tests.ontology.language.test_advice import followed
from tests.writing import TERMS, answer, book, clause, refusal, says


def written(*logics):
    files = {"rules.md": clause(1, TERMS) + "".join(clause(n, each) for n, each in enumerate(logics, 2))}
    return files, refusal(open_files, files).diagnostics


def mended(*logics):
    files, [mistake] = written(*logics)
    assert mistake.corrected or mistake.declarations, str(mistake)
    return open_files(followed(files, mistake))


@pytest.mark.parametrize(
    ("one", "other", "both"),
    [
        ("relation: a Lancer sees a Unit", "relation: a Cavalry sees a Woods", ("Cavalry", "Thing")),
        ("number: the crew of a Guard", "number: the crew of a Lancer", ("Unit",)),
        ("action: a Guard may dig", "action: a Unit may dig", ("Unit",)),
    ],
)
def test_two_declarations_of_one_term_become_one_that_covers_both(one, other, both):
    clauses = mended(one, other).book.clauses
    assert [each.axioms[0].kinds for each in clauses[1:]] == [both, both]


def test_an_option_is_never_stretched_over_more_kinds():
    [mistake] = written("relation: a Unit is in a Guard")[1]
    assert mistake.hint.startswith('keep "relation: a Unit is in a Terrain (at most one)" or')
    assert not mistake.corrected


JOLT = "rule jolt: when a Unit rallies, it becomes Shaken"
BOTH = f"{JOLT} and loses 1 strength"
MIRE = "rule mire: Units in a Marsh are Shaken"
COVER = "rule cover: Infantry in Woods get Cover"
ROUT = "event: a Unit routs\nrule flee: when a Shaken Unit rallies, it routs\nrule run: when a Unit routs, it is Routed"
SLOW = "rule slow: a Unit whose move is at most 3 gets Dread"
# Other logic, the mistaken logic, a question, a table where the answer is yes, and one where it is not.
RULINGS = [
    (JOLT, "rule r overrides jolt: Guards are never Shaken", "x is Shaken", "x is a Lancer; then x rallies", "x is a Guard; then x rallies"),
    (BOTH, "rule r overrides jolt: Guards are never Shaken", "the strength of x is 2", "x is a Guard; the strength of x is 3; then x rallies", "x is a Guard; the strength of x is 3"),
    (BOTH, "rule r overrides jolt: Guards are never Shaken", "x is Shaken", "the strength of x is 3; then x rallies", "x is a Guard; the strength of x is 3; then x rallies"),
    (JOLT, "rule r:\n if a Guard is in a Woods\n then jolt does not apply", "x is Shaken", "x is a Guard; then x rallies", "x is a Guard; x is in a Woods; then x rallies"),
    (MIRE, "rule r overrides mire: when a Unit rallies, it stops being Shaken", "x is Shaken", "x is in a Marsh", "x is in a Marsh; then x rallies"),
    (COVER, "rule r: if a Guard is Shaken then cover does not apply", "x gets Cover", "x is Infantry; x is a Guard; x is in a Woods", "x is Infantry; x is a Shaken Guard; x is in a Woods"),
    (COVER, "rule r overrides trees: Guards do not get Cover", "x does not get Cover", "x is Infantry; x is a Guard; x is in a Woods", "x is Infantry; x is in a Woods"),
    ("", "rule r: Guards get Dread, except against Units in a Marsh", "x gets Dread against y", "x is a Guard; y is in a Woods", "x is a Guard; y is in a Marsh"),
    (COVER, "rule cover: Guards get Cover", "x gets Cover", "x is a Guard", "x is a Lancer"),
    ("number: the hits of a Unit", "rule r: Guards re-roll 1s to hit", "x may re-roll 1s for its hits", "x is a Guard", "x is a Lancer"),
    (SLOW, "rule r: the move of a Shaken Unit is its move - 2", "x gets Dread", "x is Shaken; the move of x is 5", "the move of x is 5"),
    (SLOW, "rule r: Shaken Units get -2 to move", "x gets Dread", "x is Shaken; the move of x is 5", "the move of x is 5"),
    (SLOW, "rule r: Shaken Units move at half speed", "x gets Dread", "x is Shaken; the move of x is 6", "the move of x is 6"),
    ("", "rule r: a Unit whose move is 4+ gets Dread", "x gets Dread", "the move of x is 5", "the move of x is 3"),
    ("", "rule r: a Unit that is not Shaken and is in a Marsh is Shaken", "x is Shaken", "x is in a Marsh", "x is in a Woods"),
    (ROUT, "rule r: Guards never rout", "x is Routed", "x is Shaken; then x rallies", "x is a Shaken Guard; then x rallies"),
    (MIRE, "rule r: Guards ignore Marshes", "x is Shaken", "x is in a Marsh", "x is a Guard; x is in a Marsh"),
    (f"{COVER}\nrule d: Infantry get Dread", "rule r: Lancers count as Infantry for Cover", "x gets Cover", "x is a Lancer; x is in a Woods", "x is Cavalry; x is in a Woods"),
    (f"{COVER}\nrule d: Infantry get Dread", "rule r: Lancers count as Infantry for Cover", "x gets Dread", "x is Infantry", "x is a Lancer"),
    ("", "rule g: Guards get Shock\nrule r: all other Units get Dread", "x gets Dread", "x is a Lancer", "x is a Guard"),
    ("", "rule g: Guards in Woods move 2\nrule r: all other Units move 6", "the move of x is 2", "x is a Guard; x is in a Woods", "x is a Guard"),
    ("number: the wounds of a Unit\nthe wounds of a Unit starts at 0", "rule r: when a Unit rallies, it takes 1 wound", "the wounds of x is 1", "then x rallies", "x is a Unit"),
    (JOLT, "rule r overrides jolt: when a Guard rallies, it becomes Disordered instead", "x is Shaken", "then x rallies", "x is a Guard; then x rallies"),
    (JOLT, "rule r overrides jolt: when a Guard rallies, it does not become Shaken", "x is Shaken", "x is a Shaken Guard; then x rallies", "x is a Guard; then x rallies"),
    (JOLT, "rule r: when a Guard rallies, nothing happens", "x is Shaken", "then x rallies", "x is a Guard; then x rallies"),
    (ROUT, "rule r: when a Shaken Guard rallies, it does not rout", "x is Routed", "x is Shaken; then x rallies", "x is a Shaken Guard; then x rallies"),
    (COVER, "rule r: Guards ignore Cover", "x does not get Cover against y", "x is Infantry; x is in a Woods; y is a Guard", "x is Infantry; x is a Guard; x is in a Woods; y is a Lancer"),
    ("rule d: Units in a Marsh get Dread", "rule r: Guards ignore Dread", "x does not get Dread", "x is a Guard; x is in a Marsh", "x is in a Marsh"),
    ("Gear is a kind of Thing\nrelation: a Unit carries a Gear", "rule r: a Unit with a Pike gets Shock", "x gets Shock", "x carries a Pike", "x is a Unit"),
    ("", "rule r: the move of a Unit is 6 plus 2 if it is a Guard", "the move of x is 6", "x is a Lancer", "x is a Guard"),
    ("", "Hussar is a kind of Cavalry, also called rider", "x is a Hussar", "x is a rider", "x is Cavalry"),
    ("", "rule r: Units start with 20 strength, or 10 if they are a Guard", "the strength of x is 10", "x is a Guard", "x is a Lancer"),
    ("action: a Unit may move", "rule r: a Guard cannot be moved", "x may not move", "x is a Guard", "x is a Lancer"),
    ("action: a Guard may dig\nrule w overrides r: Shaken Guards may not dig", "rule r: Infantry may dig", "x may dig", "x is an Infantry Guard", "x is a Shaken Infantry Guard"),
    (JOLT, "rule r: when a Guard rallies, it becomes Disordered and jolt does not apply", "x is Shaken", "then x rallies", "x is a Guard; then x rallies"),
    ("action: a Unit may punch a Unit\naction: a Unit may kick a Unit", "rule r: a Guard may punch or kick an adjacent Lancer", "x may punch y", "x is a Guard; y is a Lancer; x is next to y", "x is a Guard; y is a Lancer"),
]  # fmt: skip


@pytest.mark.parametrize(("other", "logic", "question", "holds", "fails"), RULINGS)
def test_the_mended_book_rules_as_the_line_meant(other, logic, question, holds, fails):
    opened = mended(other, logic)
    assert answer(opened, question, *holds.split("; ")).verdict == "yes"
    assert answer(opened, question, *fails.split("; ")).verdict != "yes"


@pytest.mark.parametrize(
    ("old", "new", "question", "given", "said"),
    [
        ("rule s: Guards move 12\nrule t: Lancers move 9", "Guards move 10", "the move of x?", "x is a Guard", "10"),
        ("rule s: Guards move 12\nrule t: Lancers move 9", "Guards move 10", "the move of x?", "x is a Lancer", "9"),
        ("rule s: Guards get +2 to melee", "Guards get +1 to melee", "the melee total of x?", "x is a Guard", "1"),
        ("rule t: Units move 6\nrule s overrides t: Guards move 12", "Guards move 10", "the move of x?", "x is a Guard", "10"),
        ("rule s: Guards move 12\nrule t: Shaken Units move 2\nt overrides s", "Guards move 10", "the move of x?", "x is a Shaken Guard", "2"),
        ("rule s: when a Guard rallies, it gains 2 strength", "when a Guard rallies, it gains 1 strength", "the strength of x?", "x is a Guard; the strength of x is 3; then x rallies", "4"),
    ],
)  # fmt: skip
def test_an_erratums_rule_with_an_old_name_takes_the_old_rules_place(old, new, question, given, said):
    entry = clause("E1", f'replaces "old" with "new" in [2]\nrule s: {new}')
    files = {"rules.md": clause(1, TERMS) + clause(2, old, "The old way."), "errata/e.md": entry}
    [mistake] = refusal(open_files, files).diagnostics
    files["errata/e.md"] = entry.replace(mistake.source, "\n".join((*mistake.declarations, mistake.corrected)))
    opened = open_files(files)
    assert says(opened, question, *given.split("; ")) == said
    assert not [each for each in check(opened).findings if "s" in each.rules and each.severity != "note"]


def test_a_re_roll_with_no_dice_also_says_how_to_roll_them():
    logic = "number: the hits of a Unit\nrule r: Guards re-roll 1s to hit"
    roll = re.findall('"(.+?)"', written(logic)[1][0].hint)[-1]
    assert says(book(f"{logic}\nrule roll: {roll}"), "the average of the hits of x?", "x is a Guard") == "7/12"


@pytest.mark.parametrize(
    "logic",
    [
        "rule r: Guards get +1 to move rolls",
        "rule r: Guards get +1 to move\nrule s: a Unit's strength is its move total",
    ],
)
def test_a_modifier_that_is_for_a_roll_or_in_a_sum_is_no_mistake(logic):
    assert says(book(logic), "the move total of x?", "x is a Guard") == "1"


@pytest.mark.parametrize(
    ("cause", "others"),
    [
        ("Hussar is a Cavalry", "relation: a Hussar chases a Unit\nrule r: Hussars get Shock"),
        ("event: a Unit dives (does enter)", "rule r: when a Guard dives, it becomes Shaken"),
        ("scale: Nerve is Bold", "number: the nerve of a Unit (on the Nerve scale)"),
        ("number: the hits of a Unit\nrule s: the hits of a Unit is 3D6 or so", "rule r: Guards re-roll 1s to hit"),
    ],
)
def test_what_only_follows_from_a_mistake_is_not_reported_as_another(cause, others):
    files, [mistake] = written(cause, others)
    assert mistake.source == cause.split("\n")[-1]
    assert [bool(each.knock_on) for each in open_files(files, lenient=True).left_out] == [False, True]


def test_a_line_with_a_mistake_of_its_own_is_still_reported():
    mistakes = written("Hussar is a Cavalry", "rule r: Hussars get Shok")[1]
    assert [each.corrected for each in mistakes] == ["Hussar is a kind of Cavalry", "rule r: Hussars get Shock"]


def test_a_share_of_a_whole_is_two_counts():
    terms = "Army is a kind of Thing\nBeaten is a state of an Army\nrelation: a Unit belongs to an Army (at most one)"
    opened = book(terms, "rule r: an Army is Beaten if half of its Units are Routed")
    given = ["x belongs to red", "y belongs to red", "x is Routed"]
    assert answer(opened, "is red Beaten?", *given).verdict == "yes"
    assert answer(opened, "is red Beaten?", *given, "z belongs to red").verdict == "no"


def test_in_an_army_is_the_one_relation_to_it_in_a_book_with_no_is_in():
    terms = "Army is a kind of Thing\nShaken is a state\nBeaten is a state of an Army\nrelation: a Unit belongs to an Army (at most one)"
    opened = open_files(
        {"rules.md": clause(1, f"{terms}\nrule r: if an Army is Beaten then every Unit in the Army is Shaken")}
    )
    given = "x belongs to red", "y belongs to blue", "red is Beaten"
    assert [answer(opened, f"is {each} Shaken?", *given).verdict for each in "xy"] == ["yes", "no"]


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("Fresh and Spent are states that exclude each other", ["Fresh and Spent are states", "Fresh and Spent exclude each other"]),
        ("nothing is both Guard and Lancer or Infantry", ["nothing is both Guard and Lancer", "nothing is both Guard and Infantry"]),
        ("event: a Unit digs in (does dig in)", ["", "action: a Unit may dig in"]),
    ],
)  # fmt: skip
def test_a_declaration_that_says_two_things_becomes_two(line, lines):
    [mistake] = written(line)[1]
    assert [mistake.corrected, *mistake.declarations] == lines


def test_a_state_that_takes_a_terrains_name_is_blamed_for_the_rules_that_it_breaks():
    files, [mistake] = written("rule r: Units in Woods are Shaken", "Woods is a state")
    assert (mistake.source, mistake.corrected) == ("Woods is a state", "")
    assert answer(open_files(files, lenient=True), "x is Shaken", "x is in a Woods").verdict == "yes"


def test_never_becoming_a_state_switches_off_the_rule_that_gives_it():
    opened = mended(
        "rule burst: when a Unit (one) bursts through a Unit (other), the other becomes Shaken",
        "rule stout overrides burst: Guards never become Shaken",
    )
    burst = ("y is a Unit", "then y bursts through x")
    assert [says(opened, "x is Shaken", f"x is {kind}", *burst) for kind in ("a Guard", "Cavalry")] == ["no", "yes"]


def test_a_symmetric_relation_is_widened_in_both_its_places():
    opened = mended("relation: a Unit is near a Unit (symmetric)", "relation: a Unit is near a Terrain")
    assert says(opened, "y is near x", "w is a Woods", "x is near w", "x is near y") == "yes"
