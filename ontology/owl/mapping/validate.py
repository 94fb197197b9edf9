"""What the parser guarantees of a Markdown book, checked for a book that came from an OWL file."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import Any

from rulewright.ontology import limits
from rulewright.ontology.errors import Diagnostic, Place, did_you_mean, raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import dice
from rulewright.ontology.model.book import Book, Clause, Rule
from rulewright.ontology.model.lets import TOO_LARGE, LetScope
from rulewright.ontology.model.traversal import own_things, walk
from rulewright.ontology.owl.mapping.iris import BUILT_IN, Term, declared, label_of, renamed

_OPERANDS = {
    "floor": (1, 1),
    "ceil": (1, 1),
    "min": (2, limits.LINE_WORDS),
    "max": (2, limits.LINE_WORDS),
    "allocate": (4, 4),
}
_PLACES = {"relation": (2, 3), "number": (0, 1, 2, 3), "action": range(1, 10), "event": range(10)}


def require_sound(book: Book, file: str) -> None:
    """Raise every mistake that would otherwise surface as a crash, or as a rule that quietly means something else."""
    inspector = _Inspector(book)
    faults = [*_book_faults(book), *(fault for clause in book.all_clauses for fault in inspector.clause(clause))]
    raise_all(Diagnostic("damaged-ontology", fault, Place(file)) for fault in faults[:100])


def _book_faults(book: Book) -> Iterator[str]:
    clauses = {clause.id: clause for clause in book.all_clauses}
    for what, ids in (("clause", [each.id for each in book.all_clauses]), ("sheet", [each.id for each in book.sheets])):
        yield from (f"more than one {what} has the id {each}" for each, count in Counter(ids).items() if count > 1)
    if sum(len(clause.rules) for clause in book.all_clauses) > limits.RULES:
        yield f"the book is over the limit of {limits.RULES:,} rules"
    for clause in book.all_clauses:
        above: Clause | None = clause
        for _ in range(limits.NESTING * 5):
            above = clauses.get(above.parent or "") if above else None
            if above is None:
                break
        else:
            yield f"[{clause.id}] is a subclause of itself"
        if clause.parent is not None and clause.parent not in clauses:
            yield f"[{clause.id}] is a subclause of [{clause.parent}], which is not in the book"
        if not 0 <= clause.level <= limits.NESTING * 5:
            yield f"[{clause.id}] has a depth of {clause.level}"
        for amendment in clause.amendments:
            if amendment.new is None and amendment.kind in ("renames", "renumbers"):
                yield f"[{clause.id}] {amendment.kind} {amendment.target}, but not to anything"


def _let_faults(rule: Rule, taken: Container[str]) -> Iterator[str]:
    lets, things = LetScope(), Counter(_variables(rule))
    for part in (rule.trigger, *rule.conditions, *rule.conclusions):
        if any(isinstance(each, s.Let) and each is not part for each in walk(part)):
            yield "has a let inside another condition or a sum"
        yield from (f"speaks of {name}, which no let above it names" for name in lets.undefined(part))
        if lets.is_too_large(part):
            yield TOO_LARGE
            return
        if isinstance(part, s.Let):
            if not rule.name:
                yield "has a let, which only a rule can have"
            if not part.name.strip() or part.name in lets or part.name in taken:
                yield f'has a let whose name, "{part.name}", is empty or taken'
            if any(things[name] > count for name, count in Counter(_variables(part)).items()):
                yield "gives two things one name"
            lets.define(part.name, part.value)


def _variables(node: object) -> Iterator[str]:
    return (each.name for each in walk(node) if isinstance(each, s.Variable))


class _Inspector:
    def __init__(self, book: Book) -> None:
        self._declarations: dict[Term, list[Any]] = {term: [] for term in BUILT_IN}
        for clause in book.all_clauses:
            for axiom in clause.axioms:
                for term in declared([axiom]):
                    self._declarations.setdefault(term, []).append(axiom)
        renames = [each for entry in book.entries for each in entry.amendments if each.kind == "renames" and each.new]
        for rename in renames * (2 if len(renames) > 1 else 1):
            for term, axioms in list(self._declarations.items()):
                if rename.target.casefold() in (term[1].casefold(), label_of(term).casefold()):
                    self._declarations.setdefault((term[0], renamed(term, rename.new or "") or term[1]), axioms)
        self._rules = {rule.name for clause in book.all_clauses for rule in clause.rules}

    def clause(self, clause: Clause) -> Iterator[str]:
        for axiom in clause.axioms:
            yield from (f"an axiom of [{clause.id}] {fault}" for fault in self._axiom(axiom))
        for rule in clause.rules:
            yield from (f"rule {rule.name} of [{clause.id}] {fault}" for fault in self._rule(rule))
        for doubt in clause.doubts:
            faults = self._rule(doubt.about) if doubt.about else ()
            yield from (f"a doubt of [{clause.id}] {fault}" for fault in faults)
        for priority in clause.priorities:
            for name in (priority.winner, priority.loser):
                yield from (f"a priority of [{clause.id}] {fault}" for fault in self._rule_named(name))

    def _axiom(self, axiom: a.Axiom) -> Iterator[str]:
        if any(not name.strip() for _, name in declared([axiom])):
            yield "declares a term with no name"
        match axiom:
            case a.KindOf(_, kind) | a.State(_, kind) | a.ModifierOf(_, kind) | a.Stacking(kind):
                yield from self._known(kind, "kind")
            case a.Disjoint(first, second):
                yield from (*self._known(first, "kind"), *self._known(second, "kind"))
            case a.Alias(sort, term, alias):
                yield from self._known(term, sort)
                if not alias.strip() or (sort in _PLACES and _places(alias) != _places(term)):
                    yield f'gives "{term}" the name "{alias}", which does not fit it'
            case a.Derived(sort, term) | a.Detail(sort, term):
                yield from self._known(term, sort)
            case a.Signature(sort, pattern, kinds):
                if len(kinds) != _places(pattern) or len(kinds) not in _PLACES[sort] or not pattern.strip("_ "):
                    yield f'gives the {sort} "{pattern}" {len(kinds)} places'
                for kind in kinds:
                    yield from self._known(kind, *(("kind", "scale", "value") if sort == "event" else ("kind",)))
                if len(kinds) == 3 and (axiom.symmetric or axiom.transitive or axiom.at_most_one):
                    yield f'gives "{pattern}" an option that only a term of two things can have'
                yield from self._known(axiom.scale, "scale")
                yield from self._known(axiom.does, "action")
                if axiom.does and _places(axiom.does) > len(kinds):
                    yield f'lets "{pattern}" do an action that has more places'
            case a.Scale(name, levels) if not levels or len(set(levels)) < len(levels):
                yield f"gives the scale {name} no levels, or one level twice"
            case a.Table(name, headings, rows) if len(headings) < 2 or any(len(row) != len(headings) for row in rows):
                yield f"has rows that do not fit the headings of the table {name}"
            case a.Owns(owner, relation, part, count):
                yield from (*self._known(owner, "kind"), *self._known(part, "kind"))
                yield from self._filled("relation", relation, (owner, part))
                if not 0 < count <= limits.OWN_THINGS:
                    yield f"gives each {owner} {count} of {part}"
            case a.Impossible(scope):
                yield from self._scope(scope, frozenset(), {})
                if any(isinstance(each, s.Let | s.LetValue) for each in walk(scope)):
                    yield "has a let, which only a rule can have"

    def _rule(self, rule: Rule) -> Iterator[str]:
        bound = frozenset(thing.name for thing in rule.things)
        carried = rule.trigger.arguments if rule.trigger else ()
        values = {each.name: each for each in carried if isinstance(each, s.EventValue)}
        if not rule.conclusions:
            yield "concludes nothing"
        if len(rule.things) > limits.THINGS_IN_A_RULE:
            yield f"is over the limit of {limits.THINGS_IN_A_RULE} things"
        gives_numbers = all(isinstance(each, s.Compare) for each in rule.conclusions)
        if rule.starting and (rule.trigger or rule.conditions or not gives_numbers):
            yield "gives starting values, so it can have no conditions and can conclude only numbers"
        for name in rule.overrides:
            yield from self._rule_named(name)
        yield from self._scope(s.Body(rule.things, rule.conditions), frozenset(), values)
        yield from _let_faults(rule, values)
        for part in (*rule.conclusions, *filter(None, [rule.trigger])):
            yield from self._part(part, bound, values)
        for conclusion in rule.conclusions:
            match conclusion:
                case s.Compare(operator, left) if operator != "=" or not isinstance(left, s.NumberOf):
                    yield "concludes a comparison, where it can only give a number its value"
                case s.Adjust() | s.Happens() if not rule.trigger:
                    yield "has an effect, but no event that sets it off"
                case s.Gets() | s.Acts() | s.DiceRule() if rule.trigger:
                    yield "has a modifier or an action as the effect of an event"
                case s.Gets(_, modifier, True) if rule.name:
                    yield from self._known(modifier, "modifier")

    def _scope(self, scope: s.Body, bound: frozenset[str], values: Mapping[str, Any]) -> Iterator[str]:
        names = [thing.name for thing in scope.things]
        if len(set(names)) < len(names) or not bound.isdisjoint(names):
            yield "gives two things one name"
        for thing in scope.things:
            if not thing.kinds:
                yield f"gives {thing.name} no kind"
            for kind in thing.kinds:
                yield from self._known(kind, "kind")
        for condition in scope.conditions:
            if not getattr(condition, "positive", True):
                yield "has a negative condition that is not written as an absence"
            yield from self._part(condition, bound.union(names), values)

    def _part(self, part: Any, bound: frozenset[str], values: Mapping[str, Any]) -> Iterator[str]:
        for thing in own_things(part):
            if thing not in bound:
                yield f"speaks of {thing}, which it never brings in"
        yield from self._own_faults(part, values)
        if isinstance(part, s.Aggregate):
            yield from self._scope(part.scope, bound, values)
            yield from self._part(part.value, bound.union(thing.name for thing in part.scope.things), values)
            return
        for held in vars(part).values() if part else ():
            for each in held if isinstance(held, tuple) else (held,):
                if isinstance(each, s.Body):
                    yield from self._scope(each, bound, values)
                elif hasattr(each, "__dataclass_fields__"):
                    yield from self._part(each, bound, values)

    def _own_faults(self, part: Any, values: Mapping[str, Any]) -> Iterator[str]:
        match part:
            case s.Is(_, kind):
                yield from self._known(kind, "kind")
            case s.Related(relation):
                yield from self._filled("relation", relation, part.things)
            case s.Gets(_, modifier):
                yield from self._known(modifier, "modifier", "kind")
            case s.Acts(_, action, things):
                yield from self._filled("action", action, things)
            case s.NumberOf(number, things):
                yield from self._filled("number", number, things)
            case s.Happens(event, arguments):
                yield from self._filled("event", event, arguments)
            case s.SwitchOff(rule):
                yield from self._rule_named(rule)
            case s.EventValue(name) if values.get(name) != part:
                yield f"speaks of {name}, which its event does not carry"
            case s.LetValue(_, scale):
                yield from self._known(scale, "scale")
            case s.Level(scale, name):
                if not any(name in each.levels for each in self._declarations.get(("scale", scale), ())):
                    yield f"names {name}, which is no level of a scale {scale}"
            case s.Arithmetic(operator, operands):
                least, most = _OPERANDS.get(operator, (2, 2))
                if not least <= len(operands) <= most:
                    yield f"gives {operator} {len(operands)} operands"
            case s.Aggregate(operator, value, over, scope):
                if (value is None) != (operator == "count") or not {*over} <= {thing.name for thing in scope.things}:
                    yield f"has a {operator} whose parts do not fit together"
            case s.Dice() | s.Naturals() | s.DiceRule():
                yield from dice.faults(part)
            case s.AnyOf(()):
                yield "has a choice between no conditions"
            case s.Lookup(table, column, keys, scale):
                yield from (*self._known(table, "table"), *self._known(scale, "scale"))
                tables = self._declarations.get(("table", table), ())
                fits = (
                    0 < len(keys) < len(each.headings)
                    and (not isinstance(column, str) or part.under or column in each.headings)
                    for each in tables
                )
                if tables and not any(fits):
                    yield f"looks up a column that the table {table} does not have"

    def _filled(self, sort: str, pattern: str, arguments: tuple[Any, ...]) -> Iterator[str]:
        yield from self._known(pattern, sort)
        if len(arguments) != _places(pattern):
            yield f'gives "{pattern}" {len(arguments)} things for its {_places(pattern)} places'
        for signature in self._declarations.get((sort, pattern), ())[:1]:
            for kind, argument in zip(signature.kinds, arguments, strict=False):
                if isinstance(argument, str) != (("kind", kind) in self._declarations):
                    yield f'mixes up the things and the numbers of "{pattern}"'

    def _known(self, name: str | None, *sorts: str) -> Iterator[str]:
        if name is not None and not any((sort, name) in self._declarations for sort in sorts):
            hint = did_you_mean(name, (each for sort, each in self._declarations if sort in sorts))
            yield f'names "{name}", which is not declared as a {sorts[0]}' + (f"; {hint}" if hint else "")

    def _rule_named(self, name: str) -> Iterator[str]:
        if name not in self._rules:
            yield f"names the rule {name}, which is not in the book"


def _places(pattern: str) -> int:
    return pattern.split().count("_")
