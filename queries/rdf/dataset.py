"""The graph that a SPARQL query sees: the open edition, what follows from it, and what holds in a situation."""

from dataclasses import replace
from decimal import Context, Decimal, Inexact
from fractions import Fraction

from rulewright.ontology import limits
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.owl.mapping.encode import number_literal
from rulewright.ontology.owl.mapping.iris import NAME, UNIT_STATE, Terms
from rulewright.ontology.owl.mapping.levels import NAMES_LEVEL, level_nodes
from rulewright.ontology.owl.mapping.schema import IN_FORCE, VALUE
from rulewright.ontology.owl.rdf.graph import LABEL, OWL, RDFS, RW, TRUE, TYPE, XSD, Graph, Literal
from rulewright.queries.loading.inputs import Given, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rdf.export_owl import edition_graph
from rulewright.queries.rulings.playing import play
from rulewright.queries.wording.statements import concluded
from rulewright.reasoner.compiler.ir import Number
from rulewright.reasoner.compiler.lift import lift_value, written_conclusion
from rulewright.reasoner.compiler.literals import members
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.engine.instances import RuleInstance
from rulewright.reasoner.engine.model import Model

_TABLE = "urn:rulewright:table#"
_STATUSES = {"held": "holds", "struck": "overridden", "off": "switched off"}
_PLACES = (RW + "subject", RW + "object", RW + "third")


def queried_graph(book: OpenBook, given: Given) -> Graph:
    db = play(book.program, situation_in(book, given)).db.require_all()
    graph = edition_graph(book, book.book)
    terms, vocabulary = Terms.recorded_in(graph, graph.prefixes["book"]), book.rulebook.vocabulary
    _close_kinds(graph, terms, vocabulary)
    for properties in graph.nodes.values():
        for index, amount in enumerate(properties.get(RW + "amount", ())):
            if isinstance(amount, Literal) and amount.datatype == OWL + "rational":
                properties[RW + "amount"][index] = _comparable(Fraction(amount.text))
    graph.prefixes["table"] = _TABLE
    _Table(graph, terms, vocabulary, db).describe()
    return graph


def _close_kinds(graph: Graph, terms: Terms, vocabulary: Vocabulary) -> None:
    for kind, above in vocabulary.ancestors.items():
        node = terms.entity("kind", kind)
        for parent in vocabulary.parents[kind]:
            graph.add(node, RW + "parent", terms.entity("kind", parent))
        for ancestor in sorted(above - {kind}):
            graph.add(node, RDFS + "subClassOf", terms.entity("kind", ancestor))
        if kind in vocabulary.states:
            graph.add(node, RDFS + "subClassOf", UNIT_STATE)
    graph.add(OWL + "Thing", LABEL, Literal("Thing"))
    for pair in vocabulary.disjoint:
        first, second = terms.entity("kind", pair.first), terms.entity("kind", pair.second)
        graph.add(first, OWL + "disjointWith", second)
        graph.add(second, OWL + "disjointWith", first)
    for modifier, info in vocabulary.modifiers.items():
        for family in sorted({each for own in info.families for each in vocabulary.ancestors[own]}):
            graph.add(terms.entity("modifier", modifier), TYPE, terms.entity("kind", family))


def _comparable(number: Number) -> Literal:
    """SPARQL can compare a decimal but not a fraction, so a number is a decimal wherever that is exact."""
    context = Context(limits.WRITTEN_DIGITS)
    decimal = context.divide(Decimal(number.numerator), Decimal(number.denominator))
    exact = number.denominator != 1 and not context.flags[Inexact]
    return Literal(f"{decimal:f}", XSD + "decimal") if exact else number_literal(number)


class _Table:
    def __init__(self, graph: Graph, terms: Terms, vocabulary: Vocabulary, db: Model) -> None:
        self._graph, self._terms, self._vocabulary, self._board = graph, terms, vocabulary, db
        table = Terms(_TABLE)
        self._nodes = [table.mint("", name) for name in db.names]
        in_force = (node for node in graph.of_type(RW + "Rule") if graph.is_true(node, IN_FORCE))
        self._rules = {graph.text(node, NAME): node for node in in_force}
        self._levels = level_nodes(graph)

    def describe(self) -> None:
        graph, db, nodes, entity = self._graph, self._board, self._nodes, self._terms.entity
        for node, name in zip(nodes, db.names, strict=True):
            graph.add(node, LABEL, Literal(name))
            graph.add(node, RW + "onTable", TRUE)
        for kind in self._vocabulary.kinds:
            for position in members(db.masks[f"kind:{kind}"]):
                graph.add(nodes[position], TYPE, entity("kind", kind))
        for signature in self._vocabulary.of_sort("relation"):
            for subject, others in db.links[f"relation:{signature.pattern}"].items():
                for other in members(others):
                    graph.add(nodes[subject], entity("relation", signature.pattern), nodes[other])
        for (predicate, subject, other), thirds in db.thirds.items():
            for third in members(thirds):
                relation = entity("relation", predicate.removeprefix("relation:"))
                graph.add(self._holder((subject, other, third)), RW + "term", relation)
        for (predicate, places), value in db.values.items():
            number = s.NumberOf(predicate.removeprefix("number:"), ())
            graph.add(self._holder(places), entity("number", number.number), self._value(number, value))
            self._link_level(self._holder(places), RW + "atLevel", lift_value(self._vocabulary, number, value))
        for (predicate, _), standing in db.standing.items():
            if predicate.startswith("modifier:"):
                modifier = entity("modifier", predicate.removeprefix("modifier:").rpartition(":")[0])
                for (yes, _), individuals in standing.items():
                    for position in members(individuals):
                        graph.add(nodes[position], RW + ("gets" if yes else "isDenied"), modifier)
        for instances in db.instances.values():
            for instance in instances:
                self._application(instance)

    def _holder(self, places: tuple[int, ...]) -> str:
        if len(places) < 2:
            return self._nodes[places[0]] if places else self._graph.of_type(RW + "Rulebook")[0]
        pair = f"{_TABLE}pair.{'.'.join(map(str, places))}"
        self._graph.add(pair, TYPE, RW + "Pair")
        for prop, place in zip(_PLACES, places, strict=False):
            self._graph.add(pair, prop, self._nodes[place])
        return pair

    def _value(self, number: s.NumberOf, value: Number) -> Literal:
        written = lift_value(self._vocabulary, number, value)
        return Literal(written.name) if isinstance(written, s.Level) else _comparable(value)

    def _link_level(self, node: str, prop: str, value: s.Expression) -> None:
        if isinstance(value, s.Level):
            self._graph.add(node, prop, self._levels[self._terms.entity("scale", value.scale), value.name])

    def _application(self, instance: RuleInstance) -> None:
        graph, node = self._graph, self._graph.blank()
        conclusion = concluded(self._board, instance)
        written = substitute(written_conclusion(instance.rule), self._board.named(instance.binding))
        if isinstance(written, s.Gets) and isinstance(conclusion, s.Gets):
            conclusion = replace(conclusion, worth=written.worth, operation=written.operation)
        elif instance.value == MISSING:
            conclusion = written
        match conclusion, instance.value:
            case s.Compare(_, s.NumberOf() as number, _), int() | Fraction() as value:
                graph.add(node, VALUE, self._value(number, value))
                self._link_level(node, NAMES_LEVEL, lift_value(self._vocabulary, number, value))
            case s.Gets(), (_, value):
                graph.add(node, VALUE, _comparable(value))
        graph.add(node, TYPE, RW + "Application")
        graph.add(node, RW + "byRule", self._rules[instance.rule.name])
        graph.add(node, RW + "status", Literal(_STATUSES.get(instance.status, instance.status)))
        graph.add(node, RW + "text", Literal(Phrasebook(self._vocabulary).conclusion(conclusion)))
        for prop, place in zip(_PLACES, instance.literals[0].cell[1] if instance.literals else (), strict=False):
            graph.add(node, prop, self._nodes[place])
        match conclusion:
            case s.Is(_, kind):
                graph.add(node, RW + "term", self._terms.entity("kind", kind))
            case s.Related(relation):
                graph.add(node, RW + "term", self._terms.entity("relation", relation))
            case s.Gets(_, modifier):
                graph.add(node, RW + "term", self._terms.entity("modifier", modifier))
            case s.Acts(mode, action):
                graph.add(node, RW + "term", self._terms.entity("action", action))
                graph.add(node, RW + "mode", Literal(mode))
            case s.Compare(_, s.NumberOf(pattern)) | s.DiceRule(_, s.NumberOf(pattern)):
                graph.add(node, RW + "term", self._terms.entity("number", pattern))
