"""What proposed logic would do to a book: its read-back, the worked examples that it breaks, and new findings."""

import time
from dataclasses import dataclass

from rulewright.ontology.language.english import listed
from rulewright.queries.authoring.read_back import ReadBack, read_back
from rulewright.queries.checks.findings import Finding
from rulewright.queries.checks.run_checks import check
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.worked_examples import ExampleResult, run_example, worked_examples

# For each of the four steps, so that an assistant has its reply within a minute.
_SECONDS = 12.0


@dataclass(frozen=True)
class Trial:
    """`broken` are the examples that did not fail before. `summary` is the check's; `notes` say what was skipped."""

    read_back: tuple[ReadBack, ...]
    examples_run: int
    broken: tuple[ExampleResult, ...]
    findings: tuple[Finding, ...]
    summary: str
    notes: tuple[str, ...]


def trial(before: OpenBook, after: OpenBook, clauses: list[str]) -> Trial:
    late, read, deadline = [], [], time.monotonic() + _SECONDS
    for id in clauses:
        in_time = time.monotonic() < deadline
        read.append(read_back(after, id, tables=in_time))
        late += [f"[{id}]"] * (not in_time and bool(read[-1].rules))
    notes = [f"There was no time to find where the rules of {listed(late)} fire: try again for that."] * bool(late)
    pairs = list(zip(worked_examples(before), worked_examples(after), strict=False))
    pairs.sort(key=lambda pair: pair[1].clause not in clauses)
    broken, run, deadline = [], 0, time.monotonic() + _SECONDS
    while run < len(pairs) and time.monotonic() < deadline:
        (old, new), run = pairs[run], run + 1
        result = run_example(after, new)
        if result.failures and (new.clause in clauses or not run_example(before, old).failures):
            broken.append(result)
    notes += [f"There was time for only {run} of the {len(pairs)} worked examples."] * (run < len(pairs))
    report = check(after, seconds=_SECONDS)
    findings = [each for each in report.findings if each.severity != "note" and not each.accepted]
    if findings:
        earlier = check(before, seconds=_SECONDS)
        known = {_sameness(each) for each in earlier.findings if each.kind != "unknown"}
        findings = [each for each in findings if _sameness(each) not in known]
        notes += ["The book as it was could not be checked in full, so a finding may be old."] * (not earlier.complete)
    return Trial(tuple(read), run, tuple(broken), tuple(findings), report.summary, tuple(notes))


def _sameness(finding: Finding) -> object:
    """What stays the same when a witness changes."""
    return finding.kind, frozenset(finding.rules or finding.subjects or finding.clauses)
