"""Checking a book with no situation given: the solver's findings, HermiT's and the structural ones, in one report."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.language.english import listed
from rulewright.ontology.model.left_out import LeftOut, labels
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.checks.acceptances import with_acceptances
from rulewright.queries.checks.findings import Finding, Report, counted, events_words
from rulewright.queries.checks.owl_checks import owl_findings
from rulewright.queries.checks.solver_checks import solver_findings
from rulewright.queries.checks.structural import structural_findings
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import cite

BOUND, EVENTS, SECONDS = 4, 2, 60.0
_SEVERITIES = ("error", "warning", "note")
_CONTRADICTIONS = ("contradiction", "self-contradiction", "masked-contradiction")


def check(
    book: OpenBook,
    bound: int = BOUND,
    seconds: float = SECONDS,
    progress: Callable[[str, int, int], None] | None = None,
    *,
    events: int = EVENTS,
) -> Report:
    """Find what is wrong with an edition, trying situations of up to `bound` individuals and `events` for `seconds`.

    `progress` is called, on the caller's thread, with what is being done, how many steps are done, and how many
    there are.
    """
    if not 1 <= bound <= limits.BOUND:
        raise refuse("bad-bound", f"the bound must be from 1 to {limits.BOUND} individuals", Place("--bound"))
    if not 1 <= events <= limits.SEARCHED_EVENTS:
        raise refuse("bad-events", f"the search takes from 1 to {limits.SEARCHED_EVENTS} events", Place("--events"))
    if not 0 < seconds < math.inf:
        raise refuse("bad-seconds", "the time must be a number of seconds above 0", Place("--seconds"))
    tell, rulebook = progress or _quiet, book.rulebook
    with ThreadPoolExecutor(2) as pool:
        aside = {"Classifying": pool.submit(_classified, book), "Reading": pool.submit(structural_findings, book)}
        found = _searched(book, bound, events, seconds, tell)
        for doing, future in aside.items():
            tell(doing, 0, 1)
            found += future.result()
    findings = sorted((_cited(each, rulebook) for each in with_acceptances(found, rulebook)), key=_urgency)
    findings[:0] = (_cited(_left_out(each), rulebook) for each in book.left_out)
    complete = all(each.kind != "unknown" for each in findings)
    passed = complete and all(each.severity != "error" or each.accepted for each in findings)
    return Report(
        title=book.title,
        edition=book.edition,
        bound=bound,
        passed=passed,
        complete=complete,
        summary=_summary(findings, bound, events, rulebook, passed),
        clause_count=len(rulebook.sections),
        clauses_with_logic=sum(section.clause.has_logic for section in rulebook.sections),
        rule_count=len(rulebook.rules),
        findings=tuple(findings),
        events=events,
        exhaustive=complete and not any(each.unsearched for each in findings),
        left_out=book.left_out,
    )


def _left_out(gap: LeftOut) -> Finding:
    places = (str(each.place) for each in (*gap.mistakes, *gap.knock_on))
    return Finding(
        "left-out",
        "error",
        gap.sentence.removeprefix("Left out: ").removesuffix("."),
        clauses=(gap.clause,) * bool(gap.clause),
        details=tuple(
            f"line {each.place.line}: {each.message}{f'; {each.hint}' * bool(each.hint)}" for each in gap.mistakes
        ),
        remedy="mend it" if gap.mistakes else "mend the declaration that it needs",
        place=next(places, None),
        unsearched=True,
    )


def _quiet(doing: str, done: int, total: int) -> None:
    pass


def _searched(
    book: OpenBook, bound: int, events: int, seconds: float, tell: Callable[[str, int, int], None]
) -> list[Finding]:
    """The search gives clauses by their numbers now; until they are cited, they go by their ids as written."""
    rulebook = book.rulebook
    if not any(clause.has_logic for clause in book.book.all_clauses):
        return []
    ids = {
        rulebook.numbers[id]: id for id in rulebook.clauses if id in rulebook.numbers and id not in rulebook.sheet_of
    }
    found = solver_findings(book, bound, seconds, tell, events)
    return [replace(each, clauses=tuple(ids.get(number, number) for number in each.clauses)) for each in found]


def _classified(book: OpenBook) -> list[Finding]:
    """A book that is all prose has nothing for HermiT."""
    return owl_findings(book) if book.source.owl is not None or book.rulebook.vocabulary.source else []


def _cited(finding: Finding, rulebook: Rulebook) -> Finding:
    """Its place is that of its first rule if that stands in its first clause, and else that clause's."""
    clauses = [id for id in dict.fromkeys(finding.clauses) if id in rulebook.every_clause]
    places = [rulebook.rules[name].place for name in finding.rules[:1] if rulebook.clause_of.get(name) in clauses[:1]]
    places += [rulebook.every_clause[id].place for id in clauses]
    place = finding.place or next((str(each) for each in places if each.line), None)
    citations = {id: cite(rulebook, id) for id in clauses}
    numbers = tuple(citations[id].id if id in citations else id for id in finding.clauses)
    return replace(finding, clauses=numbers, citations=tuple(citations.values()), place=place)


def _urgency(finding: Finding) -> tuple[bool, int, bool, str]:
    """Whatever fails the check comes first. Findings of one kind keep their order."""
    rank = 0 if finding.kind == "unknown" else _SEVERITIES.index(finding.severity)
    return finding.accepted is not None, rank, finding.kind not in _CONTRADICTIONS, finding.kind


def _summary(findings: Sequence[Finding], bound: int, events: int, rulebook: Rulebook, passed: bool) -> str:
    def name(finding: Finding) -> str:
        if finding.accepted or finding.kind == "unknown":
            return "accepted finding" if finding.accepted else "unknown result"
        return "contradiction" if finding.kind in _CONTRADICTIONS and finding.severity == "error" else finding.severity

    tally = Counter(map(name, findings))
    order = ("contradiction", "error", "unknown result", "warning", "note", "accepted finding")
    counts = listed([counted(tally[word], word) for word in order if tally[word]]) or "no findings"
    verdict = "Passed" if passed else "Failed" if tally["error"] or tally["contradiction"] else "Unknown"
    eventful = any(rule.trigger for rule in rulebook.rules.values())
    within = f"up to {counted(bound, 'individual')}{f' and {events_words(events)}' * eventful}"
    left_out = sum(each.unsearched for each in findings)
    contradictions = [each for each in findings if each.kind in _CONTRADICTIONS]
    if rulebook.left_out:
        scope = f"Logic in {labels(rulebook.left_out)} is left out, so more may be wrong,"
        scope += " and other findings may go once it is mended."
    elif tally["unknown result"]:
        scope = f"The check did not finish, so more may be wrong in situations of {within}."
    elif not rulebook.rules:
        scope = "No rule is written as logic yet, so no contradiction was looked for."
    elif left_out:
        scope = f"The search covered situations of {within}, but left out {counted(left_out, 'case')}"
        scope += " named in the findings, so more may be wrong."
    elif contradictions:
        scope = f"No other contradiction in any situation of {within}."
    else:
        scope = f"No contradiction in any situation of {within}."
    return f"{verdict}: {counts}. {scope}"
