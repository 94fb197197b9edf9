"""The stored format: the class and properties that stand for each value of the model.

The writer and the reader both follow this table. Files in the world depend on its IRIs, so it may only grow.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import book as b
from rulewright.ontology.owl.mapping.iris import PATTERN_SORTS, SORTS
from rulewright.ontology.owl.rdf.graph import DCTERMS, RW

FORMAT_VERSION = 1
VERSION, POSITION, VALUE, ITEM = RW + "formatVersion", RW + "position", RW + "value", RW + "Item"
FILE, LINE, IN_FORCE = RW + "file", RW + "line", RW + "inForce"
REQUIRED: Any = object()
# As a term's sort: the one that the `sort` field of the same value names.
OWN_SORT = "own"

Datum = Literal["text", "integer", "boolean", "fraction", "date"]


@dataclass(frozen=True)
class Field:
    """One field of a value. It holds a literal (`datum`), a term of one of `sorts`, or one of `parts`.

    A value equal to `default` is left out. With `many` it is a tuple, whose members carry their positions.
    """

    name: str
    prop: str
    datum: Datum | None = None
    choices: tuple[str, ...] = ()
    sorts: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    many: bool = False
    default: Any = REQUIRED

    @cached_property
    def is_free_text(self) -> bool:
        return self.datum == "text" and not self.choices

    @cached_property
    def shape_of_class(self) -> dict[type, "Shape"]:
        return {SHAPES[name].holds: SHAPES[name] for name in self.parts}

    @cached_property
    def shape_of_iri(self) -> dict[object, "Shape"]:
        return {SHAPES[name].iri: SHAPES[name] for name in self.parts}


@dataclass(frozen=True)
class Shape:
    """`holds` is the model's class. A bare tuple has no fields, so it is stored as `unpack` and `pack` say."""

    iri: str
    holds: type
    fields: tuple[Field, ...]
    placed: bool = False
    unpack: Callable[[Any], dict[str, Any]] = field(default=vars)
    pack: Callable[..., Any] | None = None


class _Spec(NamedTuple):
    datum: Datum | None = None
    choices: tuple[str, ...] = ()
    sorts: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()


def _one(name: str, prop: str, spec: _Spec, default: Any = REQUIRED) -> Field:
    return Field(name, prop if ":" in prop else RW + prop, *spec, default=default)


def _many(name: str, prop: str, spec: _Spec) -> Field:
    return Field(name, RW + prop, *spec, many=True, default=())


def _part(*names: str) -> _Spec:
    return _Spec(parts=names)


def _term(*sorts: str) -> _Spec:
    return _Spec(sorts=sorts)


def _choice(literal: Any) -> _Spec:
    return _Spec("text", get_args(literal))


SHAPES: dict[str, Shape] = {}


def _shape(name: str, holds: type, *fields: Field, **options: Any) -> None:
    SHAPES[name] = Shape(RW + name, holds, fields, "place" in getattr(holds, "__dataclass_fields__", ()), **options)


_TEXT, _INTEGER, _BOOLEAN, _FRACTION = _Spec("text"), _Spec("integer"), _Spec("boolean"), _Spec("fraction")
_SUM = _part(
    *("Constant", "Level", "NumberOf", "EventValue", "LetValue", "Arithmetic", "Aggregate", "ModifierTotal", "Lookup"),
    *("Dice", "Naturals"),
)
_THING_OR_SUM = _Spec("text", parts=_SUM.parts)
_STATEMENTS = ("Is", "Related", "Gets", "Acts", "Compare", "DiceRule")
_AXIOM = _part(
    *("KindOf", "StateAxiom", "Disjoint", "Alias", "ModifierOf", "Signature"),
    *("ScaleAxiom", "TableAxiom", "Derived", "DetailAxiom", "Stacking", "Impossible", "Owns"),
)
_KIND = _term("kind")

_NAME, _TITLE = _one("name", "name", _TEXT), _one("title", DCTERMS + "title", _TEXT)
_ID, _PREFACE = _one("id", DCTERMS + "identifier", _TEXT), _one("preface", "preface", _TEXT, "")
_THING, _THINGS = _one("thing", "subject", _TEXT), _many("things", "argument", _TEXT)
_POSITIVE, _AGAINST = _one("positive", "positive", _BOOLEAN, True), _one("against", "against", _TEXT, None)
_PURPOSE, _ON_SCALE = _one("purpose", "purpose", _TEXT, None), _one("scale", "scale", _term("scale"), None)
_OPERATION, _SCOPE = _one("operation", "operation", _choice(s.Operation)), _one("scope", "scope", _part("Scope"))
_SORTED_TERM = (_one("sort", "sort", _Spec("text", SORTS)), _one("term", "term", _term(OWN_SORT)))
_SCOPED = (
    _many("things", "variable", _part("Variable")),
    _many("conditions", "condition", _part(*_STATEMENTS, "Absent", "AnyOf", "Let")),
)
_RULE = (
    _NAME,
    *_SCOPED,
    _many("conclusions", "conclusion", _part(*_STATEMENTS, "Adjust", "Happens", "SwitchOff")),
    _one("trigger", "trigger", _part("Happens"), None),
    _many("overrides", "overridesName", _TEXT),
    _one("starting", "starting", _BOOLEAN, False),
)
_CLAUSE = (
    _ID,
    _TITLE,
    _one("text", "text", _TEXT, ""),
    _one("level", "depth", _INTEGER, 2),
    _one("parent", "parentId", _TEXT, None),
    _one("page", "page", _TEXT, None),
    _one("assumed", "assumed", _BOOLEAN, False),
    _one("drafted", "drafted", _BOOLEAN, False),
    _many("displaced", "displacedTerm", _TEXT),
    _many("axioms", "axiom", _AXIOM),
    _many("rules", "rule", _part("Rule")),
    _many("priorities", "priority", _part("Priority")),
    _many("amendments", "amendment", _part("Amendment")),
    _many("doubts", "doubt", _part("Doubt")),
    _many("acceptances", "acceptance", _part("Acceptance")),
    _many("examples", "example", _part("Example")),
)

_shape(
    "Rulebook",
    b.Book,
    _TITLE,
    _PREFACE,
    _many("about", "detail", _part("Detail")),
    _many("clauses", "clause", _part("Clause")),
    _many("sheets", "sheet", _part("Sheet")),
)
_shape(
    "Detail",
    tuple,
    _NAME,
    _one("text", "text", _TEXT),
    unpack=lambda pair: {"name": pair[0], "text": pair[1]},
    pack=lambda name, text: (name, text),
)
_shape(
    "Sheet",
    b.Sheet,
    _ID,
    _TITLE,
    _PREFACE,
    _one("date", DCTERMS + "issued", _Spec("date"), None),
    _one("house", "house", _BOOLEAN, False),
    _many("entries", "entry", _part("Entry")),
)
_shape("Clause", b.Clause, *_CLAUSE)
_shape("Entry", b.Clause, *_CLAUSE)
_shape("Rule", b.Rule, *_RULE)
_shape("Point", b.Rule, *_RULE)
_shape("Priority", b.Priority, _one("winner", "winner", _TEXT), _one("loser", "loser", _TEXT))
_shape(
    "Amendment",
    b.Amendment,
    _one("kind", "effect", _choice(b.AmendmentKind)),
    _one("target", "target", _TEXT),
    _one("new", "new", _TEXT, None),
    _one("phrase", "phrase", _TEXT, None),
    _one("paragraph", "paragraph", _INTEGER, None),
)
_shape("Doubt", b.Doubt, _one("note", "text", _TEXT), _one("about", "point", _part("Point"), None))
_shape(
    "Acceptance",
    b.Acceptance,
    _one("kind", "findingKind", _TEXT),
    _many("subjects", "argument", _TEXT),
    _one("stamp", "stamp", _TEXT),
    _one("reason", "text", _TEXT),
)
_shape("Example", b.Example, _TITLE, _many("lines", "exampleLine", _TEXT), _one("errata", "errata", _TEXT, None))

_shape("KindOf", a.KindOf, _one("kind", "term", _KIND), _one("parent", "parent", _KIND))
_shape("StateAxiom", a.State, _one("kind", "term", _KIND), _one("of", "parent", _KIND, a.UNIT))
_shape("Disjoint", a.Disjoint, _one("first", "left", _KIND), _one("second", "right", _KIND))
_shape("Alias", a.Alias, *_SORTED_TERM, _one("alias", "alias", _TEXT))
_shape("Worth", a.Worth, _OPERATION, _one("amount", "amount", _FRACTION))
_shape(
    "ModifierOf",
    a.ModifierOf,
    _one("modifier", "term", _term("modifier")),
    _one("family", "family", _KIND, a.MODIFIER),
    _PURPOSE,
    _one("worth", "worth", _part("Worth"), None),
)
_shape(
    "Signature",
    a.Signature,
    _one("sort", "sort", _Spec("text", PATTERN_SORTS)),
    _one("pattern", "term", _term(OWN_SORT)),
    _many("kinds", "kind", _term("kind", "scale", "value")),
    _one("symmetric", "symmetric", _BOOLEAN, False),
    _one("transitive", "transitive", _BOOLEAN, False),
    _one("at_most_one", "atMostOne", _BOOLEAN, False),
    _ON_SCALE,
    _one("does", "does", _term("action"), None),
)
_shape("ScaleAxiom", a.Scale, _one("name", "term", _term("scale")), _many("levels", "level", _TEXT))
_shape(
    "TableAxiom",
    a.Table,
    _one("name", "term", _term("table")),
    _many("headings", "heading", _TEXT),
    _many("rows", "row", _part("Row")),
)
_shape("Row", tuple, _many("cells", "cell", _TEXT), unpack=lambda row: {"cells": row}, pack=lambda cells: cells)
_shape("Derived", a.Derived, *_SORTED_TERM)
_shape("DetailAxiom", a.Detail, *_SORTED_TERM)
_shape("Stacking", a.Stacking, _one("family", "family", _KIND), _one("pick", "pick", _choice(a.Pick)))
_shape("Impossible", a.Impossible, _SCOPE)
_shape(
    "Owns",
    a.Owns,
    _one("owner", "left", _KIND),
    _one("relation", "term", _term("relation")),
    _one("part", "right", _KIND),
    _one("count", "amount", _INTEGER, 1),
)

_shape("Variable", s.Variable, _NAME, _many("kinds", "kind", _KIND), _one("labelled", "labelled", _BOOLEAN, False))
_shape("Scope", s.Body, *_SCOPED)
_shape(
    "Constant", s.Constant, _one("value", "amount", _FRACTION), _one("notation", "notation", _choice(s.Notation), "")
)
_shape("Level", s.Level, _one("scale", "scale", _term("scale")), _NAME)
_shape("NumberOf", s.NumberOf, _one("number", "term", _term("number")), _THINGS)
_shape("Let", s.Let, _NAME, _one("value", "operand", _SUM))
_shape("LetValue", s.LetValue, _NAME, _ON_SCALE)
_shape("EventValue", s.EventValue, _NAME, _ON_SCALE)
_shape(
    "Arithmetic", s.Arithmetic, _one("operator", "operator", _choice(s.Operator)), _many("operands", "operand", _SUM)
)
_shape(
    "Aggregate",
    s.Aggregate,
    _one("operator", "operator", _choice(s.AggregateOp)),
    _one("value", "operand", _SUM, None),
    _many("over", "over", _TEXT),
    _SCOPE,
)
_shape("ModifierTotal", s.ModifierTotal, _OPERATION, _one("purpose", "purpose", _TEXT), _THING, _AGAINST)
_shape(
    "Lookup",
    s.Lookup,
    _one("table", "term", _term("table")),
    _one("column", "column", _THING_OR_SUM),
    _many("keys", "argument", _THING_OR_SUM),
    _one("under", "object", _TEXT, None),
    _ON_SCALE,
)
_shape(
    "Dice",
    s.Dice,
    _one("count", "count", _SUM),
    _one("sides", "sides", _INTEGER, 0),
    _one("reading", "reading", _choice(s.DiceReading), "total"),
    _one("operand", "operand", _SUM, None),
    _one("under", "under", _BOOLEAN, False),
    _one("each", "each", _SUM, None),
)
_FACES, _ROLLED = _many("faces", "face", _INTEGER), _one("number", "left", _part("NumberOf"))
_shape("Naturals", s.Naturals, _FACES, _ROLLED)
_shape(
    "DiceRule",
    s.DiceRule,
    _one("effect", "effect", _choice(s.DiceEffect)),
    _ROLLED,
    _FACES,
    _one("amount", "right", _SUM, None),
    _POSITIVE,
)
_shape("Is", s.Is, _THING, _one("kind", "term", _KIND), _POSITIVE)
_shape(
    "Related",
    s.Related,
    _one("relation", "term", _term("relation")),
    _one("subject", "subject", _TEXT),
    _one("object", "object", _TEXT),
    _one("third", "third", _TEXT, None),
    _POSITIVE,
)
_shape(
    "Gets",
    s.Gets,
    _THING,
    _one("modifier", "term", _term("modifier", "kind")),
    _POSITIVE,
    _PURPOSE,
    _AGAINST,
    _one("worth", "worth", _SUM, None),
    _one("operation", "operation", _choice(s.Operation), "add"),
)
_shape("Acts", s.Acts, _one("mode", "mode", _choice(s.Mode)), _one("action", "term", _term("action")), _THINGS)
_shape(
    "Compare",
    s.Compare,
    _one("operator", "operator", _choice(s.Comparison)),
    _one("left", "left", _SUM),
    _one("right", "right", _SUM),
)
_shape("Absent", s.Absent, _SCOPE)
_shape("AnyOf", s.AnyOf, _many("scopes", "scope", _part("Scope")))
_shape(
    "Adjust",
    s.Adjust,
    _one("number", "left", _part("NumberOf")),
    _one("direction", "direction", _Spec("text", ("up", "down"))),
    _one("amount", "right", _SUM),
)
_shape("Happens", s.Happens, _one("event", "term", _term("event")), _many("arguments", "argument", _THING_OR_SUM))
_shape("SwitchOff", s.SwitchOff, _one("rule", "ruleName", _TEXT), _one("everywhere", "everywhere", _BOOLEAN, False))
