"""A book's values from the nodes of a graph, with a clear error for whatever is missing or out of place."""

import datetime
import re
from fractions import Fraction
from typing import Any

from rulewright.ontology import limits
from rulewright.ontology.errors import NOWHERE, Diagnostic, InputError, Place, raise_all
from rulewright.ontology.model.book import Book
from rulewright.ontology.owl.mapping import schema
from rulewright.ontology.owl.mapping.encode import portable
from rulewright.ontology.owl.mapping.iris import Terms
from rulewright.ontology.owl.mapping.schema import SHAPES, Field, Shape
from rulewright.ontology.owl.rdf.graph import TYPE, Graph, Literal, Value, local_name

# A sum of a whole line's length nests about this deep; much deeper, and Python's stack would overflow later on.
_DEEPEST = limits.LINE_WORDS // 2
_NUMBER = re.compile(r"[+-]?(\d+(/0*[1-9]\d*|\.\d*)?|\.\d+)", re.ASCII)
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_WANTED = {
    "integer": "a whole number",
    "fraction": "an exact number",
    "boolean": "true or false",
    "date": "a date such as 1981-04-01",
}
# The fields in which each member stands alone: order does not matter, and a damaged one spoils no other.
_COLLECTED = {field.prop for name in ("Rulebook", "Sheet", "Clause") for field in SHAPES[name].fields if field.many}
# Deleting a term in an editor deletes every mention of it. These axioms then go too: they say nothing without it.
_GO_WITH_TERM = {
    SHAPES[name].iri
    for name in (
        "KindOf",
        "StateAxiom",
        "Disjoint",
        "Alias",
        "Derived",
        "DetailAxiom",
        "Signature",
        "Stacking",
        "ModifierOf",
        "Owns",
    )
}


class _TermGoneError(InputError):
    """A node that should name a term names none."""


class Decoder:
    """Reads the book at a node. `read` then has the value of every node that is part of it."""

    def __init__(self, graph: Graph, terms: Terms) -> None:
        self._graph, self._terms = graph, terms
        self._mistakes: list[Diagnostic] = []
        self.read: dict[str, Any] = {}

    def book(self, node: str) -> Book:
        book: Book = self._part(node, SHAPES["Rulebook"], 0)
        raise_all(self._mistakes[:100])
        return book

    def _part(self, node: str, shape: Shape, depth: int) -> Any:
        if node in self.read:
            raise self._damage(node, "is a part of two things, or of itself")
        if depth > _DEEPEST:
            raise self._damage(node, f"is nested more than {_DEEPEST} deep")
        self.read[node] = None
        properties = self._graph.nodes[node]
        held = {}
        for field in shape.fields:
            values = properties.get(field.prop)
            if not values:
                if field.default is schema.REQUIRED:
                    raise self._damage(node, f"has no {local_name(field.prop)}", gone=bool(field.sorts))
                held[field.name] = field.default
            elif field.many:
                held[field.name] = self._members(node, values, field, depth)
            elif len(values) > 1:
                raise self._damage(node, f"has more than one {local_name(field.prop)}")
            elif field.is_free_text and type(value := values[0]) is Literal:
                held[field.name] = value.text
            else:
                held[field.name] = self._value(node, values[0], field, depth)
        if shape.placed:
            held["place"] = self._place(node)
        part = self.read[node] = (shape.pack or shape.holds)(**held)
        return part

    def _members(self, node: str, values: list[Value], field: Field, depth: int) -> tuple[Any, ...]:
        collected = field.prop in _COLLECTED
        if len(values) > 1:
            positions = {member: self._whole(member, schema.POSITION) for member in values}
            if not collected and len(set(positions.values()) - {None}) < len(values):
                raise self._damage(node, f"needs a different position on each {local_name(field.prop)}")
            values = sorted(values, key=lambda member: (positions[member] is None, positions[member], str(member)))
        members = []
        for member in values:
            try:
                members.append(self._value(node, self._unwrapped(member), field, depth))
            except InputError as error:
                if not collected:
                    raise
                if isinstance(error, _TermGoneError) and _GO_WITH_TERM.intersection(self._graph.values(member, TYPE)):
                    self.read.update(dict.fromkeys(self._beneath(member)))
                else:
                    self._mistakes += error.diagnostics
        return tuple(members)

    def _beneath(self, node: Value) -> list[str]:
        linked = (value for values in self._graph.nodes[str(node)].values() for value in values)
        return [value for value in linked if isinstance(value, str) and value not in self._terms.at]

    def _unwrapped(self, member: Value) -> Value:
        if not isinstance(member, str) or schema.ITEM not in self._graph.values(member, TYPE):
            return member
        self.read[member] = None
        values = self._graph.values(member, schema.VALUE)
        if len(values) != 1:
            raise self._damage(member, "needs exactly one value", gone=not values)
        return values[0]

    def _value(self, node: str, value: Value, field: Field, depth: int) -> Any:
        if isinstance(value, Literal):
            if field.is_free_text:
                return value.text
            if field.datum:
                return self._datum(node, value.text.strip(), field)
        elif field.sorts:
            if value in self._terms.at:
                return self._terms.at[value][1]
            gone = value not in self._graph.nodes
            raise self._damage(node, f"names {local_name(value)}, which is not a term of the book", gone=gone)
        else:
            for iri in self._graph.values(value, TYPE):
                if shape := field.shape_of_iri.get(iri):
                    return self._part(value, shape, depth + 1)
        shown = repr(value.text[:40]) if isinstance(value, Literal) else local_name(value)
        wanted = " or ".join(field.parts) or ("a term" if field.sorts else "a literal")
        raise self._damage(node, f"has {shown} as its {local_name(field.prop)}, where the format wants {wanted}")

    def _datum(self, node: str, text: str, field: Field) -> Any:
        if text in field.choices:
            return text
        if field.datum == "boolean" and text in _BOOLEANS:
            return _BOOLEANS[text]
        if field.datum in ("integer", "fraction") and len(text) <= limits.COMPUTED_DIGITS and _NUMBER.fullmatch(text):
            number = Fraction(text)
            if field.datum == "fraction":
                return number
            if number.denominator == 1:
                return int(number)
        if field.datum == "date":
            try:
                return datetime.date.fromisoformat(text[:10])
            except ValueError:
                pass
        wanted = _WANTED.get(field.datum or "") or "one of " + ", ".join(field.choices)
        raise self._damage(node, f"has {text[:40]!r} as its {local_name(field.prop)}, where the format wants {wanted}")

    def _place(self, node: str) -> Place:
        file = self._graph.text(node, schema.FILE) or ""
        line = self._whole(node, schema.LINE) or 0
        if self._graph.name:
            # A stranger's file may not point at the folders of this machine.
            return Place(portable(file), line) if file else Place(self._graph.name)
        return Place(file, line) if file or line else NOWHERE

    def _whole(self, node: Value, prop: str) -> int | None:
        for value in self._graph.values(node, prop):
            if isinstance(value, Literal) and value.text.isdecimal() and len(value.text) < 10:
                return int(value.text)
        return None

    def _damage(self, node: str, what: str, *, gone: bool = False) -> InputError:
        hint = "mend it, or export the book again"
        found = Diagnostic("damaged-ontology", f"{local_name(node)} {what}", Place(self._graph.name), hint)
        return _TermGoneError(found) if gone else InputError(found)
