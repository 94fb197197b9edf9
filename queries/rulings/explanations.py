"""From decisions to an explanation: the reasons, their proof, and the clauses and doubts behind it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.rulings.citations import cite
from rulewright.queries.rulings.results import Explanation, Note, ProofStep, Reason
from rulewright.reasoner.engine.defeat import Given
from rulewright.reasoner.engine.judge import Decision
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.nearest_miss import would_speak
from rulewright.reasoner.provenance.premises import Atom, Evaluated, claim_of, supports
from rulewright.reasoner.provenance.proofs import Prover, clauses_used


def explain(timeline: Timeline, decisions: Sequence[Decision], sum_asked: Evaluated | None = None) -> Explanation:
    prover, last, rulebook = Prover(timeline), len(timeline.moments) - 1, timeline.program.rulebook
    roots = [prover.reckoned(sum_asked, last)] if sum_asked else []
    for decision in decisions:
        roots += _roots(prover, decision, last)
    lost = [prover.claimant(*each) for decision in decisions for each in decision.lost]
    steps = prover.finish()
    reasons = [reason for index in dict.fromkeys([*roots, *lost]) for reason in _reasons(rulebook, steps, index)]
    used = clauses_used(steps)
    doubts = _doubts(timeline, used, [*(decision.point for decision in decisions), *prover.atoms])
    steps = tuple(_renumbered(rulebook, step) for step in steps) if rulebook.numbers else steps
    # A rule that lost is shown under its winner, unless no step of the proof beat it.
    beaten = {index for step in steps for index in step.beat}
    roots += [index for index in lost if index not in beaten]
    relied_on = tuple(cite(rulebook, clause) for clause in used)
    return Explanation(tuple(dict.fromkeys(reasons)), steps, tuple(dict.fromkeys(roots)), relied_on, tuple(doubts))


def _roots(prover: Prover, decision: Decision, last: int) -> list[int]:
    point, by = decision.point, decision.by
    if decision.untold or decision.verdict in ("conflict", "silent"):
        ended = [(cause, each.moment) for each, _ in by if isinstance(each, Given) for cause in each.causes]
        roots = [prover.claimant(*each) for each in ended or by]
        if decision.untold and not roots and isinstance(point, s.Is | s.Related):
            return [prover.untold(replace(point, positive=False), last)]
        return roots
    if decision.verdict == "no" and isinstance(point, s.Is | s.Related):
        point = replace(point, positive=not point.positive)
    elif decision.verdict == "no":
        return [prover.claimant(*each) for each in by]
    given = [claimant for claimant, _ in by if isinstance(claimant, Given)]
    others = [claimant for claimant, _ in by if claimant not in given[1:]]
    return [prover.atom(point, last, claimant) for claimant in others] or [prover.atom(point, last)]


def _reasons(rulebook: Rulebook, steps: Sequence[ProofStep], index: int) -> Iterator[Reason]:
    """The rules or given facts at the top of one root's proof."""
    waiting = [index]
    for step in map(steps.__getitem__, waiting):
        if step.rule and step.clause:
            lost = step.how in ("overridden", "switched off")
            outcome = step.how if step.how in ("overridden", "switched off", "conflict") else "stands"
            because = (
                () if lost else tuple(steps[n].statement for n in step.premises if not _goes_without_saying(steps[n]))
            )
            yield Reason(
                step.statement, outcome, step.rule, cite(rulebook, step.clause), because, step.note if lost else None
            )
            waiting += [n for n in step.premises if step.how == "switched off" and n not in waiting]
        elif step.how == "given":
            yield Reason(step.statement, "stands")
        elif step.how == "table" and step.clause:
            yield Reason(step.statement, "stands", None, cite(rulebook, step.clause), (step.note,))
        else:
            waiting += [n for n in step.premises if n not in waiting]


def _goes_without_saying(step: ProofStep) -> bool:
    """`the Woods is a Woods`."""
    name, _, kind = step.statement.casefold().partition(" is ")
    words = [word for word in kind.split() if word not in ("a", "an")]
    return step.how == "given" and bool(words) and f" {' '.join(words)} " in f" {name} "


def _doubts(timeline: Timeline, used: Iterable[str], points: Sequence[Atom]) -> Iterator[Note]:
    rulebook, doubted = timeline.program.rulebook, timeline.program.doubted
    near: dict[int, list[Atom]] = {}
    for point in dict.fromkeys(points) if doubted else ():
        for n in doubted.get(claim_of(timeline.board, point)[0][0], ()):
            near.setdefault(n, []).append(point)
    for n, (id, doubt) in enumerate(rulebook.doubts):
        if any(_touches(timeline, doubt.about, point) for point in near.get(n, ())) if doubt.about else id in used:
            yield Note(doubt.note, cite(rulebook, id))


def _touches(timeline: Timeline, about: Rule, point: Atom) -> bool:
    """A doubt about a narrower kind does not shake a kind that holds on other grounds."""
    if isinstance(point, s.Is) and point.positive and supports(timeline.board, point):
        above = timeline.program.vocabulary.ancestors[point.kind]
        if not any(isinstance(each, s.Is) and each.kind in above for each in about.conclusions):
            return False
    return would_speak(timeline, about, point)


def _renumbered(rulebook: Rulebook, step: ProofStep) -> ProofStep:
    numbers = rulebook.numbers
    return replace(
        step,
        clause=step.clause and numbers.get(step.clause, step.clause),
        relies_on=tuple(numbers.get(id, id) for id in step.relies_on),
    )
