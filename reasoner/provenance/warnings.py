"""What a timeline has to report, in the language's words: conclusions, conflicts and warnings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rulewright.ontology.language.english import listed
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.traversal import own_things, substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.engine.database import Breach, Database
from rulewright.reasoner.engine.defeat import DefeatTable, Given, RuleInstance, Source
from rulewright.reasoner.engine.effects import literal
from rulewright.reasoner.engine.judge import Judgement
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.provenance.premises import named


@dataclass(frozen=True)
class Conflict:
    """Rules that clash with nothing to settle it. `question` is the point in dispute; `event`, the step, if any."""

    question: str
    rules: tuple[str, ...]
    event: str | None = None


def spoken(vocabulary: Vocabulary, node: Any) -> str:
    """A statement about individuals. A modifier's purpose goes without saying if it has only one."""
    if (
        isinstance(node, s.Gets)
        and len(vocabulary.members(node.modifier)) == 1
        and node.modifier in vocabulary.modifiers
    ):
        node = replace(node, purpose=None) if vocabulary.modifiers[node.modifier].purposes == (node.purpose,) else node
    return Phrasebook(vocabulary).anything(node)


def concluded(board: Database, instance: RuleInstance) -> s.Conclusion:
    """An instance's conclusion about its individuals, with the value that its sum came to, if it came to one."""
    conclusion, value = instance.head.conclusion, instance.value
    if isinstance(conclusion, s.Compare):
        known = isinstance(value, int | Fraction) and literal(board.shapes.vocabulary, conclusion.left, value)
        conclusion = replace(conclusion, right=known or s.UNKNOWN)
    elif isinstance(conclusion, s.Adjust) and isinstance(value, int | Fraction):
        conclusion = replace(conclusion, amount=s.Constant(Fraction(value)))
    elif isinstance(conclusion, s.Gets):
        conclusion = replace(conclusion, worth=s.Constant(Fraction(value[1])) if isinstance(value, tuple) else None)
    return substitute(conclusion, named(board, instance.row))


def said(board: Database, claimant: Source) -> str:
    vocabulary = board.shapes.vocabulary
    if isinstance(claimant, Given):
        return spoken(vocabulary, claimant.statement)
    assert isinstance(claimant, RuleInstance)
    conclusion = concluded(board, claimant)
    return Phrasebook(vocabulary).effect(conclusion) if claimant.head.rule.trigger else spoken(vocabulary, conclusion)


def instances_behind(claimants: Iterable[tuple[Source, int]]) -> list[tuple[RuleInstance, int]]:
    """Each instance with its moment; for a fact that an event made, the effects that made it."""
    found: list[tuple[RuleInstance, int]] = []
    for claimant, moment in claimants:
        if isinstance(claimant, Given):
            found += [(cause, claimant.moment) for cause in claimant.causes]
        elif isinstance(claimant, RuleInstance):
            found.append((claimant, moment))
    return list(dict.fromkeys(found))


def rule_names(instances: Iterable[RuleInstance]) -> tuple[str, ...]:
    return tuple(sorted({each.head.rule.name for each in instances}))


def deciding_rules(judgement: Judgement) -> tuple[str, ...]:
    return rule_names(
        each for each, _ in instances_behind(pair for decision in judgement.deciding for pair in decision.by)
    )


def conflict_of(timeline: Timeline, moment: int, instance: RuleInstance) -> Conflict:
    """The conflict that an instance is a side of, at a moment or among the effects that led to it."""
    at = timeline.moments[moment]
    ledger: DefeatTable = at.effects if instance.head.rule.trigger else at.board
    sides = list(dict.fromkeys([instance, *ledger.opponents(instance)]))
    sides += [other for side in sides[1:] for other in ledger.opponents(side) if other not in sides]
    points = []
    for side in sides:
        point: Any = concluded(at.board, side)
        if isinstance(point, s.Compare | s.Adjust):
            point = point.left if isinstance(point, s.Compare) else point.number
        elif isinstance(point, s.Gets):
            point = replace(point, worth=None)
        denies = not getattr(point, "positive", True) or "not" in getattr(point, "mode", "")
        points.append((denies, spoken(timeline.program.vocabulary, point)))
    event = spoken(timeline.program.vocabulary, at.step.what) if at.step and instance.head.rule.trigger else None
    return Conflict(min(points)[1], rule_names(sides), event)


def conflicts_of(timeline: Timeline) -> list[Conflict]:
    """Those that stand at the end, those among any step's effects, and any breach of the vocabulary."""
    last, board = len(timeline.moments) - 1, timeline.board
    sides = [(last, each) for each in board.with_status("conflict")]
    sides += [
        (index, each)
        for index, moment in enumerate(timeline.moments)
        for each in moment.effects.with_status("conflict")
    ]
    found: dict[tuple[str, str | None], set[str]] = {}
    seen = set()
    for moment, side in sides:
        point = moment, side.head.rule.trigger is None, side.claims[0][:3]
        if point in seen or (
            side.head.copies_general and all(each.head.copies_general for each in board.opponents(side))
        ):
            continue
        seen.add(point)
        conflict = conflict_of(timeline, moment, side)
        found.setdefault((conflict.question, conflict.event), set()).update(conflict.rules)
    conflicts = [Conflict(question, tuple(sorted(rules)), event) for (question, event), rules in found.items()]
    return conflicts + list(dict.fromkeys(breach_conflict(board, breach) for breach in board.breaches))


def breach_conflict(board: Database, breach: Breach) -> Conflict:
    return Conflict(
        spoken(board.shapes.vocabulary, concluded(board, breach.instances[0])), rule_names(breach.instances)
    )


def warnings_of(timeline: Timeline) -> list[str]:
    found = [*timeline.situation.warnings, *(warning for moment in timeline.moments for warning in moment.warnings)]
    return list(dict.fromkeys([*found, *violated_negative_facts(timeline), *board_warnings(timeline.board)]))


def violated_negative_facts(timeline: Timeline) -> Iterator[str]:
    """`x is not in a Woods` speaks of one new Woods, but whoever says it means every Woods."""
    situation, board = timeline.situation, timeline.moments[0].board
    facts = [fact.statement for fact in situation.facts] if situation.unnamed else []
    for denial in (each for each in facts if isinstance(each, s.Related) and not each.positive):
        for way, near, far in (("", denial.subject, denial.object), ("~", denial.object, denial.subject)):
            if far in situation.unnamed and not any(
                far in own_things(each) for each in facts if each is not denial and not isinstance(each, s.Is)
            ):
                mask = board.links[f"{way}relation:{denial.relation}"].get(board.position[near], 0)
                for kind in (
                    each.kind for each in facts if isinstance(each, s.Is) and each.thing == far and each.positive
                ):
                    mask &= board.masks[f"kind:{kind}"]
                for other in members(mask):
                    link = spoken(board.shapes.vocabulary, s.affirmed(substitute(denial, {far: board.names[other]})))
                    yield f'"{link}" counts, though another line denies that of any such thing'


def board_warnings(board: Database) -> Iterator[str]:
    vocabulary = board.shapes.vocabulary
    for instance in board.with_status("lost"):
        givens = [each for each in board.foes(instance.claims) if isinstance(each, Given)]
        text = f'rule {instance.head.rule.name} says "{said(board, instance)}"'
        if givens and not instance.head.copies_general:
            source = "an event made it so that" if givens[0].causes else "it is given that"
            yield f'{text}, but {source} "{said(board, givens[0])}", and the fact wins'
        elif not givens and any(claim[1] & claim[2] for claim in instance.claims):
            yield f"{text}, which the book's kinds rule out"
    for breach in board.breaches:
        statements = listed(
            [
                f'"{spoken(vocabulary, each)}"'
                for each in breach.statements
                if not isinstance(each, s.Is) or each.kind not in BUILT_IN
            ]
        )
        why = (
            f"[{breach.clause}] says is impossible" if breach.clause else "cannot all be true of a transitive relation"
        )
        yield f"with rule {listed(rule_names(breach.instances))} it comes out that {statements}, which {why}"
