from rulewright.queries import open_book
from rulewright.queries.play.scenes import scene
from rulewright.queries.rule_graph.meetings import meetings
from tests.queries.learning.test_lessons import COVER, SHOCK, TREES
from tests.writing import book, says


def test_two_kinds_meet_on_a_table_that_has_both_and_the_winner_is_named():
    opened = book(SHOCK, TREES, COVER, "rule dread: a Guard gets Dread")
    found = meetings(opened, "kind:Cavalry", "kind:Woods").found
    assert [each.rule for each in found] == ["trees", "cover"]
    assert (found[0].answer.by, found[0].answer.overridden) == (("trees",), ("shock",))
    for each in found:
        assert says(opened, each.question, *each.situation) == each.answer.verdict
        assert all(kind in " ".join(each.situation) for kind in ("Cavalry", "Woods"))


def test_things_that_no_rule_joins_do_not_meet():
    assert meetings(book(SHOCK, COVER), "modifier:Shock", "kind:Woods").found == ()


def test_no_table_has_a_unit_where_its_kind_may_not_go():
    opened = open_book("wor")
    found = meetings(opened, "kind:Mounted", "kind:Dwelling").found
    assert "no-mounted" in [each.rule for each in found]
    assert not {"entry-cost", "follow-in"} & {each.rule for each in found}
    assert not any(one.on for each in found for one in scene(opened, each.situation).pieces if "Mounted" in one.kinds)
