"""The graph that the structural checks query: the book's own, and what SPARQL cannot read out of its prose.

| Added | Means |
|---|---|
| `CLAUSE audit:now CLAUSE` | what stands in a clause's place after any replacements, or last stood there |
| `CLAUSE audit:cites [ audit:number TEXT ; audit:meaning CLAUSE ]` | a reference; no meaning if nothing has that id |
| `CLAUSE audit:defines [ audit:words TEXT ; audit:spelling KEY ]` | a term that its prose defines |
| `KEY a audit:Declared` | some fence declares a term of that spelling |
| `RULE audit:switchesOff TEXT`, `RULE audit:overrides TEXT` | the names of those rules, without their nesting |
"""

from collections.abc import Collection, Iterator
from urllib.parse import quote

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import statements as s
from rulewright.ontology.owl.graph import DCTERMS, RW, TYPE, Graph, Literal
from rulewright.ontology.owl.writing import write_graph
from rulewright.ontology.rulebook import Rulebook
from rulewright.ontology.vocabulary import Vocabulary
from rulewright.queries.checks.prose import Numbering, defined_terms, is_glossary, spelling

AUDIT = "urn:rulewright:audit#"


def audit_graph(rulebook: Rulebook, wanted: Collection[str]) -> Graph:
    """`wanted` are the prefixed names that the queries use. Indexing is the slow part, so the rest is left out."""
    graph = write_graph(rulebook.book, rulebook)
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


def _add_references(graph: Graph, rulebook: Rulebook, nodes: dict[str, str]) -> None:
    successors: dict[str, str] = {}
    ids = {id.casefold(): id for id in nodes}
    for change in rulebook.changes:
        amendment = change.amendment
        if change.outcome != "applied":
            continue
        if amendment.kind == "renumbers":
            ids.setdefault(amendment.target.casefold(), change.clauses[0])
            ids.setdefault((amendment.new or "").casefold(), change.clauses[0])
        elif amendment.kind == "replaces" and amendment.phrase is None and amendment.paragraph is None:
            successors[change.clauses[0]] = change.entry
    for id, node in nodes.items():
        seen = {id}
        while id not in rulebook.clauses and successors.get(id, id) not in seen:
            seen.add(id := successors[id])
        graph.add(node, AUDIT + "now", nodes[id])
    numbers = {section.number.casefold(): section.clause.id for section in rulebook.sections}
    numbering = Numbering([*ids, *numbers], (section.clause.text for section in rulebook.sections))
    for clause in (section.clause for section in rulebook.sections):
        # The book was written before any renumbering, and an entry may have been written after.
        first, second = (numbers, ids) if clause.id in rulebook.sheet_of else (ids, numbers)
        for number in numbering.references(clause.text):
            reference = graph.blank()
            graph.add(nodes[clause.id], AUDIT + "cites", reference)
            graph.add(reference, AUDIT + "number", Literal(number))
            if meant := first.get(number.casefold()) or second.get(number.casefold()):
                graph.add(reference, AUDIT + "meaning", nodes[meant])


def _add_definitions(graph: Graph, rulebook: Rulebook, nodes: dict[str, str]) -> None:
    def key(words: str) -> str:
        return f"{AUDIT}spelling.{quote(spelling(words))}"

    for words in _declared(rulebook.vocabulary):
        graph.add(key(words), TYPE, AUDIT + "Declared")
    glossary_level = 0
    for section in rulebook.sections:
        under, glossary = 0 < glossary_level < section.level, is_glossary(section.title)
        if not under:
            glossary_level = section.level * glossary
        for words in defined_terms(section.title, section.clause.text, glossary, under):
            definition = graph.blank()
            graph.add(nodes[section.clause.id], AUDIT + "defines", definition)
            graph.add(definition, AUDIT + "words", Literal(words))
            graph.add(definition, AUDIT + "spelling", key(words))


def _declared(vocabulary: Vocabulary) -> Iterator[str]:
    for names in (vocabulary.parents, vocabulary.modifiers, vocabulary.tables, vocabulary.purposes, vocabulary.scales):
        yield from names
    yield from (level for levels in vocabulary.scales.values() for level in levels)
    yield from (a.label(pattern) for _, pattern in vocabulary.signatures)
    yield from (a.label(each.alias) for each in vocabulary.aliases if each.alias.strip())


def _add_named_rules(graph: Graph, rulebook: Rulebook, nodes: dict[str, str]) -> None:
    for id in rulebook.clauses:
        for node in map(str, graph.values(nodes[id], RW + "rule")):
            rule = rulebook.rules[graph.text(node, RW + "name") or ""]
            for name in rule.overrides:
                graph.add(node, AUDIT + "overrides", Literal(name))
            for each in rule.conclusions:
                if isinstance(each, s.SwitchOff):
                    graph.add(node, AUDIT + "switchesOff", Literal(each.rule))
