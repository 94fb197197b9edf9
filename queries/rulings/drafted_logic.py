"""Which drafted clauses an answer rests on.

It goes by what could bear on the answer, not by its proof: a drafted exception, a condition too many or a missing
parent kind gives a "no" or a silence, in whose proof it has no part.
"""

from collections.abc import Iterable, Iterator, Sequence

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Clause
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.situation import Question
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.playing import Judged, situation_of
from rulewright.reasoner.engine.relevance import rules_behind
from rulewright.reasoner.engine.timeline import Timeline

Term = tuple[str, str]
_CITED = 12


def drafted_behind(judged: Judged, question: Question) -> tuple[str, ...]:
    """The drafted clauses that could bear on a question, by the numbers that cite them."""
    timeline = judged.timeline
    if not (drafted := _drafted(timeline.program.rulebook)):
        return ()
    rules = {rule.name for rule in rules_behind(timeline, judged.query.asked).rules}
    return _touching(timeline, drafted, rules, question)


def drafted_in(timeline: Timeline) -> tuple[str, ...]:
    """The same for all that applies at a table. Logic that a draft has taken away might have applied to any table."""
    if not (drafted := _drafted(timeline.program.rulebook)):
        return ()
    tables = [table for moment in timeline.moments for table in (moment.db, moment.effects)]
    applied = {each.rule.name for table in tables for found in table.instances.values() for each in found[:1]}
    return _touching(timeline, drafted, applied, None)


def drafted_warnings(clauses: Sequence[str]) -> list[str]:
    cited = listed([f"[{id}]" for id in clauses])
    return [f"this rests on drafted logic, which no person has accepted yet, in {cited}"] * bool(clauses)


def drafted_sentence(clauses: Sequence[str]) -> str:
    return "".join(f"{each[0].upper()}{each[1:]}." for each in drafted_warnings(clauses))


def drafted_in_force(book: OpenBook) -> tuple[str, ...]:
    rulebook = book.rulebook
    return tuple(dict.fromkeys(rulebook.numbers.get(each.id, each.id) for each in _drafted(rulebook)))


def drafts_notice(book: OpenBook) -> str:
    """For a view of the whole book, where a draft can tell by what is missing as much as by what is shown."""
    cited = [f"[{id}]" for id in drafted_in_force(book)]
    if len(cited) > _CITED + 1:
        cited[_CITED:] = [f"{len(cited) - _CITED:,} more clauses"]
    return f"This may rest on drafted logic, which no person has accepted yet, in {listed(cited)}." if cited else ""


def term_name(term: Term) -> str:
    """As a `drafted` line has it."""
    sort, name = term
    return a.label(name) if sort in ("relation", "number", "action", "event") else name


def terms_in(nodes: object, vocabulary: Vocabulary) -> set[Term]:
    """Those that are named, with the modifiers of each total and family, and all that they are declared in terms of."""
    found: set[Term] = set()
    for node in walk(nodes):
        found.update(terms_of(node, vocabulary))
        if isinstance(node, s.Gets):
            found.update(("modifier", name) for name in vocabulary.members(node.modifier))
        elif isinstance(node, s.ModifierTotal):
            found.add(("purpose", node.purpose))
            found.update(("modifier", name) for name, it in vocabulary.modifiers.items() if node.purpose in it.worths)
    waiting = list(found)
    for term in waiting:
        new = set(_declared_by(term, vocabulary)) - found
        found |= new
        waiting += new
    return found


def subjects(axiom: a.Axiom, vocabulary: Vocabulary) -> set[Term]:
    """An axiom bears on whatever draws on all of these terms."""
    match axiom:
        case a.KindOf(kind) | a.State(kind) | a.Stacking(kind) | a.Owns(kind):
            return {("kind", kind)}
        case a.Disjoint(first, second):
            return {("kind", first), ("kind", second)}
        case a.Alias(sort, name) | a.Signature(sort, name) | a.Derived(sort, name) | a.Detail(sort, name):
            return {(sort, name)}
        case a.ModifierOf(name):
            return {("modifier", name)}
        case a.Scale(name):
            return {("scale", name)}
        case a.Table(name):
            return {("table", name)}
        case a.Impossible(scope):
            return {term for node in walk(scope) for term in terms_of(node, vocabulary) if term[1] not in a.BUILT_IN}


def _declared_by(term: Term, vocabulary: Vocabulary) -> Iterator[Term]:
    sort, name = term
    if sort == "kind":
        yield from (("kind", each) for each in vocabulary.parents.get(name, ()))
        for owned in (each for each in vocabulary.owned if each.owner == name):
            yield from (("kind", owned.part), ("relation", owned.relation))
    elif sort == "modifier" and name in vocabulary.modifiers:
        yield from (("kind", each) for each in vocabulary.modifiers[name].families)
    elif signature := vocabulary.signatures.get((sort, name)):  # type: ignore[arg-type]
        yield from (("scale" if each in vocabulary.scales else "kind", each) for each in signature.kinds)
        yield from [("scale", signature.scale)] if signature.scale else []
        yield from [("action", signature.does)] if signature.does else []


def _drafted(rulebook: Rulebook) -> list[Clause]:
    return [each for each in rulebook.clauses.values() if each.drafted]


def _touching(timeline: Timeline, drafted: list[Clause], rules: set[str], question: Question | None) -> tuple[str, ...]:
    rulebook = timeline.program.rulebook
    vocabulary, situation = rulebook.vocabulary, situation_of(timeline)
    rules = rules & rulebook.rules.keys()
    nodes = (
        *(each.statement for each in situation.facts),
        *(each.what for each in situation.steps),
        *(s.Happens(moment.event.symbol, ()) for moment in timeline.moments if moment.event),
        *((question.asked, *question.newcomers, *question.some) if question else ()),
        *(rulebook.rules[name] for name in rules),
    )
    terms = terms_in(nodes, vocabulary)
    others = {(each.sort, each.alias) for each in vocabulary.aliases if (each.sort, each.term) in terms}
    names = {term_name(each).casefold() for each in terms | others}
    accepted = {axiom for clause in rulebook.clauses.values() if not clause.drafted for axiom in clause.axioms}
    beaten = _and_overridden(rulebook, rules)

    def touches(clause: Clause) -> bool:
        overrides = [(each.winner, each.loser) for each in clause.priorities]
        overrides += [(rule.name, loser) for rule in clause.rules for loser in rule.overrides]
        return (
            any(rule.name in rules for rule in clause.rules)
            or any(each not in accepted and subjects(each, vocabulary) <= terms for each in clause.axioms)
            or any(winner in beaten and rules & _and_overridden(rulebook, [loser]) for winner, loser in overrides)
            or any(question is None or name.casefold() in names for name in clause.displaced)
        )

    return tuple(dict.fromkeys(rulebook.numbers.get(each.id, each.id) for each in drafted if touches(each)))


def _and_overridden(rulebook: Rulebook, rules: Iterable[str]) -> set[str]:
    """Overriding is transitive, so it can pass through rules that have no other part in an answer."""
    found = set(waiting := list(rules))
    for rule in waiting:
        new = {loser for loser, _ in rulebook.overridden_by.get(rule, ())} - found
        found |= new
        waiting += new
    return found
