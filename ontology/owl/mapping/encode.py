"""A book's values as nodes of a graph.

Every node has an IRI and order is kept by `rw:position`: editors rename blank nodes, and OWL 2 DL has no room for
RDF lists in data.
"""

from collections.abc import Callable
from functools import cache
from pathlib import PureWindowsPath
from typing import Any

from rulewright.ontology.model.book import Book, Clause, Rule, Sheet
from rulewright.ontology.owl.mapping import schema
from rulewright.ontology.owl.mapping.iris import BUILT_IN, Terms, declared
from rulewright.ontology.owl.mapping.schema import SHAPES, Field, Shape
from rulewright.ontology.owl.rdf.graph import FALSE, LABEL, OWL, TRUE, TYPE, XSD, Graph, Literal, Value


def number_literal(value: Any) -> Literal:
    return Literal(str(value), XSD + "integer" if value.denominator == 1 else OWL + "rational")


def portable(file: str) -> str:
    """A file's name without the folders of the machine that it was on."""
    path = PureWindowsPath(file)
    return f"errata/{path.name}" if path.parent.name == "errata" else path.name


class Encoder:
    """Writes one book. `written` then has the value at each node."""

    def __init__(self, graph: Graph, terms: Terms, book: Book, *, keep_folders: bool) -> None:
        self._nodes, self._terms = graph.nodes, terms
        self._declared = {*BUILT_IN, *declared(axiom for clause in book.all_clauses for axiom in clause.axioms)}
        text: Callable[[str], Literal] = cache(Literal)
        self._file = text if keep_folders else cache(lambda file: Literal(portable(file)))
        self._literals: dict[str | None, Callable[[Any], Literal]] = {
            "text": text,
            "integer": cache(number_literal),
            "fraction": number_literal,
            "boolean": lambda value: TRUE if value else FALSE,
            "date": lambda value: Literal(value.isoformat(), XSD + "date"),
        }
        self._integer = self._literals["integer"]
        self._owner, self._count = "", 0
        self.written: dict[str, Any] = {}
        self.book_node = self._part(book, SHAPES["Rulebook"])

    def _part(self, value: Any, shape: Shape) -> str:
        properties: dict[str, list[Value]] = {TYPE: [shape.iri]}
        outer = None
        if shape.iri in _NAMED:
            group, words, label = _names(value)
            outer = self._owner, self._count
            node = self._terms.mint(group, words)
            self._owner, self._count = node, 0
            properties[LABEL] = [Literal(label)]
        else:
            node = self._next()
        self._nodes[node] = properties
        self.written[node] = value
        held = shape.unpack(value)
        for field in shape.fields:
            content = held[field.name]
            if field.many:
                if content:
                    properties[field.prop] = self._members(content, field, held)
            elif content is not None and (field.default is schema.REQUIRED or content != field.default):
                properties[field.prop] = [self._value(content, field, held)]
        if shape.placed and value.place.file:
            properties[schema.FILE] = [self._file(value.place.file)]
        if shape.placed and value.place.line:
            properties[schema.LINE] = [self._integer(value.place.line)]
        if outer:
            self._owner, self._count = outer
        return node

    def _members(self, content: tuple[Any, ...], field: Field, held: dict[str, Any]) -> list[Value]:
        members = [self._value(each, field, held) for each in content]
        if len(members) > 1:
            for index, member in enumerate(members):
                if field.sorts or isinstance(member, Literal):
                    node = members[index] = self._next()
                    self._nodes[node] = {TYPE: [schema.ITEM], schema.VALUE: [member]}
                else:
                    node = member
                self._nodes[node][schema.POSITION] = [self._integer(index + 1)]
        return members

    def _value(self, content: Any, field: Field, held: dict[str, Any]) -> Value:
        if field.parts and not isinstance(content, str):
            return self._part(content, field.shape_of_class[type(content)])
        if not field.sorts:
            return self._literals[field.datum](content)
        sort = held["sort"] if field.sorts[0] == schema.OWN_SORT else field.sorts[0]
        if len(field.sorts) > 1:
            sort = next((each for each in field.sorts if (each, content) in self._declared), sort)
        return self._terms.iri(sort, content)

    def _next(self) -> str:
        self._count += 1
        return f"{self._owner}--{self._count}"


_NAMED = {SHAPES[name].iri for name in ("Rulebook", "Sheet", "Clause", "Entry", "Rule")}


def _names(value: Book | Sheet | Clause | Rule) -> tuple[str, str, str]:
    """The group and words of a node's IRI, and its label."""
    match value:
        case Rule(name):
            return "rule", name, name
        case Clause(number, title):
            return "clause", number, f"[{number}] {title}".rstrip()
        case Sheet(stem, title):
            return "sheet", stem, title
        case _:
            return "the", "book", value.title
