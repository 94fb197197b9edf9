import pytest

from rulewright.queries import Finding
from rulewright.queries.checks.acceptances import with_acceptances
from tests.queries.checks.making import book, clause

RULES = """Cover is a modifier
rule trees:
if a Unit is in a Woods
then the Unit gets Cover
rule horse: a Cavalry does not get Cover"""
CLASH = Finding("contradiction", "error", "they clash", rules=("trees", "horse"), clauses=("2", "2"))
UNKNOWN = Finding("unknown", "warning", "time ran out", rules=("trees", "horse"))


def marked(findings, accepting="", rules=RULES, **options):
    return with_acceptances(
        findings, book(clause("[2] Cover", rules), clause("[3] Kept", accepting), **options).rulebook
    )


def line_for(finding):
    return marked([finding])[0].acceptance.replace("YOUR REASON", "we dice for it")


def test_a_stamp_never_changes():
    assert line_for(CLASH) == "accept contradiction trees, horse (d055ce): we dice for it"


@pytest.mark.parametrize("subjects", [(), ("4.2", "E-1"), ("is in",), ("Rank and File, massed",), ('6" range (long)',)])
def test_the_printed_line_accepts_its_finding(subjects):
    finding = Finding("undecided", "error", "open", subjects=subjects)
    assert [each.accepted for each in marked([finding], line_for(finding))] == ["we dice for it"]


def test_layout_order_and_renaming_do_not_lapse_it():
    swapped = Finding("contradiction", "error", "other words", rules=("horse", "trees"))
    entries = [clause("[E1] Copses", "renames Woods to Copse")]
    assert [each.accepted for each in marked([swapped], line_for(CLASH), f"\n# More\n{RULES}.", entries=entries)] == [
        "we dice for it"
    ]


def test_it_lapses_when_a_rule_changes():
    finding, lapsed = marked([CLASH], line_for(CLASH), RULES.replace("a Cavalry", "an Infantry"))
    assert (finding.accepted, lapsed.kind, lapsed.clauses) == (None, "lapsed-acceptance", ("3",))
    assert f"({lapsed.remedy[-6:]})" in finding.acceptance


def test_it_is_unused_when_the_finding_goes_but_not_when_that_is_unknown():
    assert [each.kind for each in marked([], line_for(CLASH))] == ["unused-acceptance"]
    assert marked([UNKNOWN], line_for(CLASH)) == [UNKNOWN]


def test_an_unknown_cannot_be_accepted():
    finding, unused = marked([UNKNOWN], line_for(CLASH).replace("contradiction", "unknown"))
    assert (finding, unused.kind) == (UNKNOWN, "unused-acceptance")


def test_an_acceptance_goes_out_of_force_with_its_clause():
    (finding,) = marked([CLASH], line_for(CLASH), entries=[clause("[E1] No more", "removes [3]")])
    assert finding.accepted is None


def test_the_stamp_follows_a_rule_that_only_another_edition_has():
    entries = [clause("[E1] No more", "removes [2]")]
    changed = RULES.replace("a Cavalry", "an Infantry")
    assert marked([CLASH], entries=entries) != marked([CLASH], rules=changed, entries=entries)
