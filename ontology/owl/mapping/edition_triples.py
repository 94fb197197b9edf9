"""Stating one edition in a book's graph: its OWL axioms, and the short cuts that make the graph easy to query."""

from collections.abc import Iterator, Mapping
from typing import Any

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Book, Clause, Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.ontology.owl.axioms.owl_model import Form, form
from rulewright.ontology.owl.axioms.to_triples import state
from rulewright.ontology.owl.core import CORE_ONTOLOGY, core_graph
from rulewright.ontology.owl.mapping.edition_axioms import assertions, links
from rulewright.ontology.owl.mapping.iris import BUILT_IN, CURRENT_NAME, SAME_TERM, Term, Terms, declared, label_of
from rulewright.ontology.owl.mapping.levels import assert_levels
from rulewright.ontology.owl.mapping.schema import IN_FORCE
from rulewright.ontology.owl.rdf.graph import DCTERMS, FALSE, LABEL, OWL, RW, SKOS, TRUE, TYPE, Graph, Literal

_TYPES = {
    "kind": (OWL + "Class",),
    "relation": (OWL + "ObjectProperty",),
    "number": (OWL + "DatatypeProperty",),
    "modifier": (OWL + "NamedIndividual",),
    **{sort: (OWL + "NamedIndividual", RW + sort.title()) for sort in ("action", "event", "scale", "table")},
}
_DUBLIN_CORE = {"author": "creator", "source": "source", "licence": "license", "covers": "coverage"}


def assert_edition(graph: Graph, terms: Terms, values: Mapping[str, Any], edition: Rulebook) -> None:
    """`values` has the model's value at each node of the book."""
    names = join_renamed(terms, edition)
    nodes = {value.id: node for node, value in values.items() if isinstance(value, Clause)}
    book = next(node for node, value in values.items() if isinstance(value, Book))
    for node in nodes.values():
        _mark_clause(graph, terms, values, node, edition)
    in_force = [axiom for id, node in nodes.items() if id in edition.clauses for axiom in values[node].axioms]
    for each in (*(stated for axiom in in_force for stated in assertions(axiom, terms)), *retired(terms, edition)):
        state(graph, each)
    assert_levels(graph, terms, values, edition)
    _describe_terms(graph, terms, in_force, names)
    for triple, _ in list(links(graph, values)):
        graph.add(*triple)
    _describe_errata(graph, terms, values, nodes, edition)
    graph.add(book, RW + "edition", Literal(edition.name))
    for key, text in values[book].about:
        if key in _DUBLIN_CORE:
            graph.add(book, DCTERMS + _DUBLIN_CORE[key], Literal(text))
    for subject, prop, value in core_graph():
        if subject != CORE_ONTOLOGY:
            graph.add(subject, prop, value)


def join_renamed(terms: Terms, edition: Rulebook) -> dict[Term, str]:
    """Let every name that a renamed term has had stand for one entity. Returns each such term's name now."""
    written = [axiom for clause in edition.book.all_clauses for axiom in clause.axioms]
    order = {term: place for place, term in enumerate(dict.fromkeys(declared(written)))}
    # A rename leaves the old name behind as an alias, which no clause wrote.
    groups: dict[Term, list[Term]] = {}
    for alias in set(edition.vocabulary.aliases).difference(written):
        if (alias.sort, alias.alias) in order:
            groups.setdefault((alias.sort, alias.term), [(alias.sort, alias.term)]).append((alias.sort, alias.alias))
    names = {}
    for (_, now), group in groups.items():
        first, *later = sorted(group, key=lambda term: -1 if term in BUILT_IN else order.get(term, len(order)))
        terms.same.update(dict.fromkeys(later, first))
        names[first] = now
    return names


def retired(terms: Terms, edition: Rulebook) -> Iterator[Form]:
    """The built-in kind that each kind keeps when no axiom in force declares it."""
    vocabulary = edition.vocabulary
    stated = set(declared(vocabulary.source))
    for kind, parents in vocabulary.parents.items():
        if ("kind", kind) not in stated and kind not in a.BUILT_IN:
            for parent in parents:
                if parent != a.THING:
                    yield form("SubClassOf", terms.entity("kind", kind), terms.entity("kind", parent))


def _mark_clause(graph: Graph, terms: Terms, values: Mapping[str, Any], node: str, edition: Rulebook) -> None:
    in_force = TRUE if values[node].id in edition.clauses else FALSE
    graph.add(node, TYPE, RW + "Clause")
    graph.add(node, IN_FORCE, in_force)
    for prop in ("axiom", "rule", "priority"):
        for part in map(str, graph.values(node, RW + prop)):
            graph.add(part, IN_FORCE, in_force)
            for how, term in _uses(values[part], edition) if prop == "rule" else ():
                graph.add(part, RW + how, terms.entity(*term))
    for term in declared(values[node].axioms):
        graph.add(node, RW + "declares", terms.entity(*term))


def _uses(rule: Rule, edition: Rulebook) -> Iterator[tuple[str, Term]]:
    read: list[object] = [rule.things, rule.conditions, rule.trigger]
    for conclusion in rule.conclusions:
        subject: object = conclusion
        match conclusion:
            case s.Compare(_, number, value) | s.Adjust(number, _, value) | s.DiceRule(_, number, _, value):
                subject = number
                read.append(value)
            case s.Gets(worth=worth):
                read.append(worth)
            case s.Happens(_, arguments):
                read.append(arguments)
        denies = not getattr(conclusion, "positive", True) or getattr(conclusion, "mode", "").endswith("not")
        for term in terms_of(subject, edition.vocabulary):
            yield "concludes", term
            yield "denies" if denies else "gives", term
    for part in walk(tuple(read)):
        yield from (("reads", term) for term in terms_of(part, edition.vocabulary))
        if isinstance(part, s.Absent):
            for condition in _through_lets(part.scope, rule):
                yield from (("readsAbsenceOf", term) for term in terms_of(condition, edition.vocabulary))


def _through_lets(node: object, rule: Rule) -> Iterator[object]:
    for part in walk(node):
        yield part
        if isinstance(part, s.LetValue):
            for let in rule.conditions:
                if isinstance(let, s.Let) and let.name == part.name:
                    yield from _through_lets(let.value, rule)


def _describe_terms(graph: Graph, terms: Terms, in_force: list[a.Axiom], names: Mapping[Term, str]) -> None:
    stated = {terms.first(term) for term in declared(in_force)}
    for term, iri in list(terms.iris.items()):
        if term in terms.same:
            graph.add(iri, SAME_TERM, terms.entity(*term))
        elif term not in BUILT_IN:
            for each in _TYPES[term[0]]:
                graph.add(iri, TYPE, each)
            graph.add(iri, LABEL, Literal(label_of((term[0], names.get(term, term[1])))))
            graph.add(iri, IN_FORCE, TRUE if term in stated else FALSE)
            if term in names:
                graph.add(iri, CURRENT_NAME, Literal(names[term]))
                graph.add(iri, SKOS + "altLabel", Literal(label_of(term)))
    for axiom in in_force:
        if isinstance(axiom, a.Alias):
            graph.add(
                terms.entity(axiom.sort, axiom.term), SKOS + "altLabel", Literal(label_of((axiom.sort, axiom.alias)))
            )


def _describe_errata(
    graph: Graph, terms: Terms, values: Mapping[str, Any], nodes: Mapping[str, str], edition: Rulebook
) -> None:
    for section in edition.sections:
        if section.clause.id in nodes:
            graph.add(nodes[section.clause.id], RW + "sectionNumber", Literal(section.number))
    for entry in edition.entries:
        graph.add(nodes[entry], RW + "chosen", TRUE)
    for change in edition.changes:
        for node in map(str, graph.values(nodes[change.entry], RW + "amendment")):
            if values[node] == change.amendment:
                graph.add(node, RW + "outcome", Literal(change.outcome))
                for clause in change.clauses:
                    if clause in nodes:
                        graph.add(node, RW + "affects", nodes[clause])
    for node in nodes.values():
        for amendment in values[node].amendments:
            for term in terms.called(amendment.target) if amendment.kind == "renames" else ():
                graph.add(node, RW + "renames", terms.entity(*term))
