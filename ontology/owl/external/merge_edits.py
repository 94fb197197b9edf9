"""Where a graph's OWL axioms differ from the book that it holds as data, the axioms win.

Someone else's ontology is the same case, with an empty book.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any, cast

from rulewright.ontology import limits
from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Amendment, Book, Clause, Priority, Rule
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.owl.axioms.from_triples import read_logic
from rulewright.ontology.owl.axioms.owl_model import THING, Form, Part, disjoint, form
from rulewright.ontology.owl.core import core_graph, core_logic
from rulewright.ontology.owl.external.labels import Namer, labels, plain
from rulewright.ontology.owl.external.property_signatures import Properties, is_not_numeric, narrowed
from rulewright.ontology.owl.mapping.edition_axioms import AMENDING, OVERRIDES, assertions, links
from rulewright.ontology.owl.mapping.iris import BUILT_IN, SORTS, UNIT_STATE, Term, Terms, declared, label_of
from rulewright.ontology.owl.mapping.levels import SCALE_LEVEL, edited_levels
from rulewright.ontology.owl.mapping.schema import IN_FORCE
from rulewright.ontology.owl.rdf.graph import OWL, RW, TYPE, Graph, local_name

_TITLE = "Stated in the ontology"
_TEXT = "The OWL file states this, in no other clause."


class Edits:
    """Compares a graph with its book. `values` has the model's value at each node of the book."""

    def __init__(self, graph: Graph, terms: Terms, values: Mapping[str, Any], *, asserted: bool) -> None:
        self._graph, self._terms, self._values = graph, terms, values
        self.book_nodes = frozenset([*values, *graph.of_type(SCALE_LEVEL)])
        self.logic = read_logic(graph, skip=self.book_nodes)
        self.unread = self.logic.unread
        self._axioms = {node: value for node, value in values.items() if isinstance(value, a.Axiom)}
        self.unread += edited_levels(graph, terms, self._axioms.values())
        self._namer = Namer(graph, terms, (each for each in self._axioms.values() if isinstance(each, a.Alias)))
        self._name_entities()
        core = {each for axiom in core_logic().axioms for each in self._simplest(axiom)}
        # Whether the book takes account of each axiom that the graph states.
        self._stated = {
            each: False for axiom in self.logic.axioms for each in self._simplest(axiom) if each not in core
        }
        self._in_core = core
        self._instead: dict[int, Any] = {}  # by the identity of a value of the book; None deletes it
        self._added: list[a.Axiom] = []
        self._priorities: list[Priority] = []
        self._compare_axioms()
        self._compare_properties()
        self._compare_labels()
        self._compare_links(asserted)

    @property
    def used(self) -> tuple[Form, ...]:
        return tuple(axiom for axiom, used in self._stated.items() if used)

    @property
    def richer(self) -> tuple[Form, ...]:
        return tuple(axiom for axiom, used in self._stated.items() if not used)

    def applied_to(self, book: Book) -> Book:
        if self._instead:
            sheets = tuple(replace(sheet, entries=tuple(map(self._edited, sheet.entries))) for sheet in book.sheets)
            book = replace(book, clauses=tuple(map(self._edited, book.clauses)), sheets=sheets)
        if not self._added and not self._priorities:
            return book
        added = tuple(sorted(set(self._added), key=repr))
        return with_clause(
            book, Clause("ontology", _TITLE, _TEXT, axioms=added, priorities=tuple(self._priorities)), self._graph.name
        )

    def _edited(self, clause: Clause) -> Clause:
        edited: Clause = self._instead.get(id(clause), clause)
        kept: dict[str, Any] = {
            name: tuple(filter(None, (self._instead.get(id(each), each) for each in getattr(edited, name))))
            for name in ("axioms", "rules", "priorities", "amendments")
        }
        return replace(edited, **kept)

    def _name_entities(self) -> None:
        ranges = {axiom.parts[0] for axiom in self.logic.axioms if is_not_numeric(axiom)}
        for iri, what in sorted(self.logic.entities.items()):
            if iri in self._terms.at or iri in core_graph().nodes or iri.startswith(OWL):
                continue
            if what == "DataProperty" and iri in ranges:
                self.unread.append(f"the data property {local_name(iri)}: rulings read only numbers")
            elif sort := {"Class": "kind", "ObjectProperty": "relation", "DataProperty": "number"}.get(what):
                self._namer.name(iri, sort)

    def _simplest(self, axiom: Form) -> Iterator[Form]:
        """An axiom in pieces that say the same together, so that the plain ones among them can be used."""
        match self._joined(axiom):
            case Form("SubClassOf", (str(kind), Form("ObjectIntersectionOf", parents))):
                for parent in parents:
                    yield from self._simplest(form("SubClassOf", kind, parent))
            case Form("SubClassOf", (str(kind), Form("ObjectComplementOf", (str(other),)))):
                yield disjoint(kind, other)
            case Form("EquivalentClasses", (str(), str()) as kinds):
                yield from (Form("SubClassOf", pair) for pair in permutations(kinds))
            case Form("DisjointClasses", kinds) if all(isinstance(kind, str) for kind in kinds):
                if len(kinds) > limits.DISJOINT_KINDS:
                    message = f"one axiom keeps {len(kinds):,} classes apart; the limit is {limits.DISJOINT_KINDS:,}"
                    raise refuse("too-large", message, Place(self._graph.name), "group them under a few classes")
                yield from (disjoint(str(one), str(other)) for one, other in combinations(kinds, 2))
            case Form(head, (_, top)) if head.startswith("Sub") and str(top).startswith(OWL + "top"):
                pass
            case Form() as other:
                yield other

    def _joined(self, part: Part) -> Part:
        """With the one IRI that each term has in axioms."""
        if isinstance(part, Form):
            return Form(part.head, tuple(map(self._joined, part.parts)))
        return self._terms.entity(*self._terms.at[part]) if isinstance(part, str) and part in self._terms.at else part

    def _take(self, axiom: Form) -> bool:
        """Whether the graph states an axiom, which then counts as used."""
        if axiom in self._stated:
            self._stated[axiom] = True
        return axiom in self._stated or axiom in self._in_core

    def _in_force(self) -> Iterator[Any]:
        return (axiom for node, axiom in self._axioms.items() if self._graph.is_true(node, IN_FORCE))

    def _remaining(self) -> list[a.Axiom]:
        return [*filter(None, (self._instead.get(id(each), each) for each in self._axioms.values())), *self._added]

    def _compare_axioms(self) -> None:
        terms = self._terms
        for axiom in self._in_force():
            if not isinstance(axiom, a.Signature) and not all(map(self._take, assertions(axiom, terms))):
                # A modifier that leaves its family is still a modifier, and keeps its worth.
                self._instead[id(axiom)] = (
                    replace(axiom, family=a.MODIFIER) if isinstance(axiom, a.ModifierOf) else None
                )
        for stated in [axiom for axiom, used in self._stated.items() if not used]:
            first, second = (*(terms.name(part, "kind") for part in stated.parts), None, None)[:2]
            if stated.head == "SubClassOf" and first and stated.parts[1] == UNIT_STATE:
                self._added.append(a.State(first))
            elif stated.head == "SubClassOf" and first and second:
                is_retired = self._graph.text(str(stated.parts[0]), IN_FORCE) == "false"
                if second not in (first, a.THING) and not (is_retired and second in a.BUILT_IN):
                    self._added.append(a.KindOf(first, second))
            elif stated.head == "DisjointClasses" and len(stated.parts) == 2 and first and second:
                self._added.append(a.Disjoint(first, second))
            else:
                continue
            self._take(stated)
        known = {*BUILT_IN, *terms.same, *map(terms.first, declared(self._remaining()))}
        for iri, (sort, name) in terms.at.items():
            if sort == "kind" and (sort, name) not in known and self.logic.entities.get(iri) == "Class":
                self._added.append(a.KindOf(name, a.THING))
        self._vocabulary = Vocabulary(("", each) for each in self._remaining() if isinstance(each, a.KindOf | a.State))
        for stated in [axiom for axiom in self.richer if axiom.head == "ClassAssertion"]:
            family, iri = terms.name(stated.parts[0], "kind"), str(stated.parts[1])
            if family and self._vocabulary.is_family(family) and not iri.startswith("_:"):
                modifier = terms.name(iri, "modifier") if iri in terms.at else self._namer.name(iri, "modifier")
                if modifier:
                    self._added.append(a.ModifierOf(modifier, family))
                    self._take(stated)
            elif iri in terms.at and stated.parts[0] == RW + terms.at[iri][0].title():
                self._take(stated)  # The writer's own word that this is an action, an event, a scale or a table.

    def _compare_properties(self) -> None:
        terms, properties = self._terms, Properties(self._stated, self._terms, self._vocabulary)
        every: dict[Term, list[a.Signature]] = defaultdict(list)
        for axiom in self._axioms.values():
            if isinstance(axiom, a.Signature):
                every[terms.first((axiom.sort, axiom.pattern))].append(axiom)
        in_force = set(map(id, self._in_force()))
        for iri, (sort, pattern) in list(terms.at.items()):
            if sort not in ("relation", "number") or (sort, pattern) in terms.same:
                continue
            if olds := [each for each in every[sort, pattern] if id(each) in in_force]:
                before = {each for old in olds for each in assertions(old, terms)}
                at_most_one = any(old.at_most_one for old in olds)
                new = properties.signature(replace(olds[0], pattern=pattern, at_most_one=at_most_one))
                after = set(assertions(new, terms))
                for each in before:
                    self._take(each)
                if after - before:
                    self._added.append(new)
                for old in every[sort, pattern] if after != before else ():
                    # A new domain or range is the ontology's word, so proofs must not find it in the old clause.
                    moves = bool(after - before) and old.pattern == pattern and old.kinds != new.kinds
                    self._instead[id(old)] = None if moves else narrowed(old, new, id(old) in in_force)
            elif not every[sort, pattern] and iri in self.logic.entities:
                bare = a.Signature(cast(a.PatternSort, sort), pattern, (a.THING,) * pattern.split().count("_"))
                self._added.append(properties.signature(bare))

    def _compare_labels(self) -> None:
        for axiom in self._in_force():
            if isinstance(axiom, a.Alias):
                words = {label.text for label in labels(self._graph, self._terms.entity(axiom.sort, axiom.term))}
                if plain(label_of((axiom.sort, axiom.alias))) not in words:
                    self._instead[id(axiom)] = None
        for iri, (sort, name) in list(self._terms.at.items()):
            if sort in SORTS and iri != THING:
                self._added += self._namer.aliases(iri, cast(a.Sort, sort), name)

    def _compare_links(self, asserted: bool) -> None:
        graph, expected = self._graph, set()
        for (subject, prop, target), value in links(graph, self._values) if asserted else ():
            expected.add((subject, prop, target))
            if target in graph.values(subject, prop):
                continue
            if isinstance(value, Rule):
                rule, loser = self._instead.get(id(value), value), self._values[str(target)].name
                self._instead[id(value)] = replace(
                    rule, overrides=tuple(each for each in rule.overrides if each != loser)
                )
            else:
                self._instead[id(value)] = None
        for node, value in self._values.items():
            for kind, prop in (("overrides", OVERRIDES), *AMENDING.items()) if isinstance(value, Rule | Clause) else ():
                for target in graph.values(node, prop):
                    if (node, prop, target) not in expected:
                        self._add_link(node, kind, str(target))

    def _add_link(self, node: str, kind: Any, target: str) -> None:
        value, other, place = self._values[node], self._values.get(target), Place(self._graph.name)
        if kind == "overrides" and isinstance(value, Rule) and isinstance(other, Rule):
            self._priorities.append(Priority(value.name, other.name, place))
        elif (
            kind not in ("overrides", "renumbers")
            and RW + "Entry" in self._graph.values(node, TYPE)
            and isinstance(other, Clause)
        ):
            entry = self._instead.get(id(value), value)
            self._instead[id(value)] = replace(
                entry, amendments=(*entry.amendments, Amendment(kind, other.id, place=place))
            )
        else:
            self.unread.append(f"{local_name(node)} {kind} {local_name(target)}: the book has no place for such a link")


def with_clause(book: Book, clause: Clause, file: str) -> Book:
    """The book with one more clause at its end, or with more in that clause if an earlier reading made it."""
    for index, old in enumerate(book.clauses):
        if old.id.startswith(clause.id) and (old.title, old.text) == (clause.title, clause.text):
            merged = replace(old, axioms=old.axioms + clause.axioms, priorities=old.priorities + clause.priorities)
            return replace(book, clauses=(*book.clauses[:index], merged, *book.clauses[index + 1 :]))
    taken, name, number = {each.id.casefold() for each in book.all_clauses}, clause.id, 1
    while name in taken:
        number += 1
        name = f"{clause.id}-{number}"
    level = min((each.level for each in book.clauses), default=2)
    return replace(book, clauses=(*book.clauses, replace(clause, id=name, level=level, place=Place(file))))
