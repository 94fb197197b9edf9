from rulewright.queries import check, open_book
from rulewright.queries.checks.clash_explanations import explain_clash
from tests.writing import book


def explained(*logics):
    opened = book(*logics)
    [finding] = [each for each in check(opened, 2).findings if "contradiction" in each.kind]
    return explain_clash(opened, finding)


def test_each_side_has_its_facts_absent_ones_too_and_each_fix_has_been_tried():
    clash = explained(
        "rule shock: a Cavalry gets Shock",
        "rule still:\nif a Unit is not Shaken\nthen the Unit does not get Shock",
    )
    assert "Blue is not Shaken" in " ".join(clash.grounds["still"])
    results = {each.line: each.result for each in clash.fixes}
    assert results["shock overrides still"].startswith("Yes")
    assert results["still overrides shock"].startswith("No")
    assert all(each.where.startswith("the rules of [") for each in clash.fixes)


def test_two_kinds_that_should_exclude_each_other_are_the_first_fix():
    clash = explained(
        "Raw is a kind of Unit\nVeteran is a kind of Unit\nrule slow: the move of a Raw is 4",
        "rule quick: the move of a Veteran is 6",
    )
    assert clash.why == "A number can have only one value, and they give it two."
    assert clash.fixes[0].line in ("nothing is both Raw and Veteran", "nothing is both Veteran and Raw")
    assert clash.fixes[0].result.startswith("This table can no longer arise")


def test_an_entry_that_is_unsafe_alone_is_explained_in_its_own_edition():
    opened = open_book("wor")
    [finding] = [each for each in check(opened).findings if each.kind == "unsafe-alone"]
    assert finding.errata == "p46"
    assert "In Town belongs to the family Terrain Benefit" in explain_clash(opened.in_edition("p46"), finding).why
