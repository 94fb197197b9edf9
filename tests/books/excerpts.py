"""What the tests of the three excerpt books share."""

from rulewright.queries.checks.findings import Finding
from rulewright.queries.checks.run_checks import check
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.queries.rulings.worked_examples import run_examples


def said(book: OpenBook, situation: str, *questions: str) -> list[str]:
    """Each question's value, or else its verdict. Semicolons part the situation's lines."""
    found = outcomes(book, questions, [line.strip() for line in situation.split(";")])
    assert not found[0].warnings
    return [each.value or each.verdict for each in found]


def example_failures(book: OpenBook) -> list[str]:
    results = run_examples(book)
    assert results
    return [failure for each in results for failure in each.failures]


def open_findings(book: OpenBook) -> list[Finding]:
    report = check(book, seconds=600)
    assert report.complete
    return [each for each in report.findings if not each.accepted]


def errors(findings: list[Finding]) -> set[tuple[str, ...]]:
    """The rules of each error, all of which have to be contradictions."""
    found = [each for each in findings if each.severity == "error"]
    assert all(each.kind == "contradiction" for each in found)
    return {tuple(sorted(each.rules)) for each in found}


def lesser(findings: list[Finding]) -> set[tuple[str, ...]]:
    """The kind of each other finding, with what it is about."""
    return {(each.kind, *(each.subjects or each.rules)) for each in findings if each.severity != "error"}
