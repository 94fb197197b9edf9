"""A timeline's conflicts and warnings, in words."""

from collections.abc import Iterable, Iterator

from rulewright.ontology.language.english import listed
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.situation import Situation
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.rulings.citations import as_written
from rulewright.queries.rulings.results import Conflict
from rulewright.queries.wording.statements import concluded, said, spoken, step_text
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.judge import rule_names
from rulewright.reasoner.engine.model import Breach, Model
from rulewright.reasoner.engine.timeline import Moment, Timeline
from rulewright.reasoner.provenance.anomalies import (
    conflict_sides,
    conflicts_in,
    lost_conclusions,
    violated_negative_facts,
)
from rulewright.reasoner.provenance.proofs import atom_of


def conflict_of(timeline: Timeline, moment: int, instance: RuleInstance) -> Conflict:
    """The conflict that an instance is a side of, at a moment or among the effects that led to it."""
    at, vocabulary = timeline.moments[moment], timeline.program.vocabulary
    sides = conflict_sides(timeline, moment, instance)
    atoms = {
        atom_of(at.db, side) for side in {(each.rule.atom, each.literals[0].cell): each for each in sides}.values()
    }
    question = min((not atom.positive, spoken(vocabulary, atom)) for atom in atoms)[1]
    event = step_text(vocabulary, at.step) if at.step and instance.rule.trigger else None
    return _conflict(timeline, question, rule_names(sides), event)


def _conflict(timeline: Timeline, question: str, rules: tuple[str, ...], event: str | None) -> Conflict:
    return Conflict(question, rules, event, as_written(timeline.program.rulebook, rules))


def conflicts_of(timeline: Timeline) -> list[Conflict]:
    """Those that stand at the end, those among any step's effects, and any breach of the vocabulary."""
    found: dict[tuple[str, str | None], set[str]] = {}
    for moment, side in conflicts_in(timeline):
        conflict = conflict_of(timeline, moment, side)
        found.setdefault((conflict.question, conflict.event), set()).update(conflict.rules)
    conflicts = [
        _conflict(timeline, question, tuple(sorted(rules)), event) for (question, event), rules in found.items()
    ]
    return conflicts + list(dict.fromkeys(breach_conflict(timeline.db, breach) for breach in timeline.db.breaches))


def breach_conflict(db: Model, breach: Breach) -> Conflict:
    return Conflict(spoken(db.symbols.vocabulary, concluded(db, breach.instances[0])), rule_names(breach.instances))


def warnings_of(timeline: Timeline) -> list[str]:
    situation, vocabulary = timeline.scenario.origin, timeline.program.vocabulary
    found = list(situation.warnings if isinstance(situation, Situation) else ())
    found += (warning for moment in timeline.moments for warning in step_warnings(moment))
    found += (
        f'"{spoken(vocabulary, link)}" counts, though another line denies that of any such thing'
        for link in violated_negative_facts(timeline)
    )
    return list(dict.fromkeys([*found, *table_warnings(timeline.db)]))


def step_warnings(moment: Moment) -> Iterator[str]:
    vocabulary = moment.db.symbols.vocabulary
    for each in moment.skipped:
        yield f'"{said(moment.db, each)}" (rule {each.rule.name}) is left out: it lacks a number'
    if moment.step and (forbidden := moment.forbidden):
        banning = (each for each in forbidden.by if isinstance(each, RuleInstance))
        rules = listed(as_written(moment.db.program.rulebook, rule_names(banning)))
        disputed = "" if any(each.status == "held" for each in forbidden.by) else ", though another rule disputes that"
        ban = spoken(vocabulary, forbidden.ban) + f" (rule {rules})" * bool(rules)
        yield f'"{step_text(vocabulary, moment.step)}" was played, but {ban}{disputed}'


def table_warnings(db: Model) -> Iterator[str]:
    for instance, fact in lost_conclusions(db):
        text = f'rule {instance.rule.name} says "{said(db, instance)}"'
        if fact:
            source = "an event made it so that" if fact.causes else "it is given that"
            yield f'{text}, but {source} "{said(db, fact)}", and the fact wins'
        else:
            yield f"{text}, which the book's kinds rule out"
    for each in db.breaches:
        yield breach_warning(db.symbols.vocabulary, rule_names(each.instances), each.atoms, each.clause)


def breach_warning(vocabulary: Vocabulary, rules: tuple[str, ...], atoms: Iterable[ir.Atom], clause: str | None) -> str:
    telling = (each for each in atoms if each.sort != "kind" or each.symbol not in BUILT_IN)
    statements = listed([f'"{spoken(vocabulary, each)}"' for each in telling])
    why = f"[{clause}] says is impossible" if clause else "cannot all be true of a transitive relation"
    return f"with rule {listed(rules)} it comes out that {statements}, which {why}"
