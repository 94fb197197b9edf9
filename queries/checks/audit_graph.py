"""The graph that the structural checks query: the book's own, and what SPARQL cannot read out of its prose.

| Added | Means |
|---|---|
| `CLAUSE audit:now CLAUSE` | what stands in a clause's place after any replacements; itself if nothing does |
| `CLAUSE audit:cites [ audit:number TEXT ; audit:meaning CLAUSE ]` | a reference; no meaning if nothing has that id |
| `CLAUSE audit:defines [ audit:words TEXT ; audit:spelling KEY ]` | a term that its prose defines |
| `KEY a audit:Declared` | some fence declares a term of that spelling |
| `CLAUSE audit:names [ audit:rule TEXT ; audit:how TEXT ; audit:by TEXT ; audit:meaning CLAUSE ]` | a rule's name |
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from urllib.parse import quote

from rulewright.ontology.errors import NOWHERE
from rulewright.ontology.language.english import base_form
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Book, Clause, Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.owl.mapping.write_graph import write_graph
from rulewright.ontology.owl.rdf.graph import DCTERMS, RW, TYPE, Graph, Literal, Value
from rulewright.queries.checks.reference_checks import Numbering
from rulewright.queries.text.clause_locations import Places
from rulewright.queries.text.prose_definitions import defined_terms

AUDIT = "urn:rulewright:audit#"


def audit_graph(book: Book, rulebook: Rulebook, wanted: Collection[str]) -> Graph:
    """Of a `trimmed` book. Indexing is slow, so it has only the `wanted` prefixed names: those that the queries use."""
    graph = write_graph(book, rulebook)
    graph.prefixes["audit"] = AUDIT
    clauses = {graph.text(node, DCTERMS + "identifier") or "": node for node in graph.of_type(RW + "Clause")}
    _add_references(graph, rulebook, clauses)
    _add_definitions(graph, rulebook, clauses)
    _add_named_rules(graph, rulebook, clauses)
    kept = {graph.prefixes.get(name.partition(":")[0], "") + name.partition(":")[2] for name in wanted}
    for node, properties in list(graph.nodes.items()):
        left = {prop: values for prop, values in properties.items() if prop in kept}
        if types := [each for each in properties.get(TYPE, ()) if each in kept]:
            left[TYPE] = list(types)
        graph.nodes[node] = left
    return graph


def trimmed(book: Book) -> Book:
    """What the queries read. Conditions are most of a graph, and only the modifiers that they look for matter."""

    def rule(whole: Rule) -> Rule:
        sought = tuple(each for each in walk(whole.conditions) if isinstance(each, s.Gets))
        return replace(whole, things=(), conditions=sought, place=NOWHERE)

    def clause(whole: Clause) -> Clause:
        return replace(whole, rules=tuple(map(rule, whole.rules)), doubts=(), examples=(), place=NOWHERE)

    sheets = tuple(replace(sheet, entries=tuple(map(clause, sheet.entries))) for sheet in book.sheets)
    return replace(book, clauses=tuple(map(clause, book.clauses)), sheets=sheets)


def _add_references(graph: Graph, rulebook: Rulebook, nodes: dict[str, str]) -> None:
    places = Places(rulebook)
    for id, node in nodes.items():
        section = places.sections.get(places.place(id))
        graph.add(node, AUDIT + "now", nodes[section.clause.id] if section else node)
    clauses = [section.clause for section in places.sections.values()]
    numbering = Numbering([*nodes, *rulebook.numbers, *rulebook.numbers.values()], (each.text for each in clauses))
    for clause in clauses:
        for number in numbering.references(clause.text):
            reference = _part(graph, nodes[clause.id], "cites", {"number": Literal(number)})
            if meant := places.meant(number, clause.id):
                graph.add(reference, AUDIT + "meaning", nodes[meant])


def _add_definitions(graph: Graph, rulebook: Rulebook, nodes: dict[str, str]) -> None:
    for words in _declared(rulebook.vocabulary):
        graph.add(_spelling(words), TYPE, AUDIT + "Declared")
    for each in defined_terms(rulebook):
        definition = _part(graph, nodes[each.clause], "defines", {"words": Literal(each.name)})
        for words in (each.name, *each.aliases):
            graph.add(definition, AUDIT + "spelling", _spelling(words))


def _spelling(term: str) -> str:
    """One IRI for a term in the singular or plural, in any letter case, with or without `the` or `is`."""
    bare = re.sub(r"(?i)^(?:the|an?|is) ", "", term)
    stems = (base_form(word).removesuffix("e") for word in re.findall(r"[^\W_]+", bare))
    return f"{AUDIT}spelling.{quote(' '.join(stems))}"


def _declared(vocabulary: Vocabulary) -> Iterator[str]:
    for names in (vocabulary.parents, vocabulary.modifiers, vocabulary.tables, vocabulary.purposes, vocabulary.scales):
        yield from names
    yield from (level for levels in vocabulary.scales.values() for level in levels)
    yield from (a.label(pattern) for _, pattern in vocabulary.signatures)
    yield from (a.label(each.alias) for each in vocabulary.aliases if each.alias.strip())


def _add_named_rules(graph: Graph, rulebook: Rulebook, nodes: dict[str, str]) -> None:
    homes: dict[str, list[str]] = {}
    for clause in rulebook.book.all_clauses:
        for rule in clause.rules:
            homes.setdefault(rule.name, []).append(nodes[clause.id])
    for id, clause in rulebook.clauses.items():
        mentions = [("ranks", name, "") for each in clause.priorities for name in (each.winner, each.loser)]
        for rule in clause.rules:
            mentions += [("overrides", name, rule.name) for name in rule.overrides]
            mentions += [("switches off", e.rule, rule.name) for e in rule.conclusions if isinstance(e, s.SwitchOff)]
        for how, name, by in mentions:
            texts = {"how": how, "rule": name, "by": by}
            mention = _part(graph, nodes[id], "names", {prop: Literal(text) for prop, text in texts.items() if text})
            graph.nodes[mention][AUDIT + "meaning"] = list(homes.get(name, ()))


def _part(graph: Graph, owner: str, prop: str, values: dict[str, Value]) -> str:
    node = graph.blank()
    graph.nodes[owner].setdefault(AUDIT + prop, []).append(node)
    graph.nodes[node] = {AUDIT + name: [value] for name, value in values.items()}
    return node
