"""The levels of an edition's scales as individuals, in order, with links from whatever names them.

They are derived from each scale's axiom, which stays the only thing that is read back.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import tables
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.ontology.owl.mapping.encode import number_literal
from rulewright.ontology.owl.mapping.iris import Terms
from rulewright.ontology.owl.rdf.graph import LABEL, OWL, RW, TYPE, Graph, Literal, Value, local_name

SCALE_LEVEL, LEVEL_OF, RANK = RW + "ScaleLevel", RW + "levelOf", RW + "rank"
NEXT_WORSE, NAMES_LEVEL = RW + "nextWorse", RW + "namesLevel"


def assert_levels(graph: Graph, terms: Terms, values: Mapping[str, Any], edition: Rulebook) -> None:
    """`values` has the model's value at each node of the book."""
    for scale, names in edition.vocabulary.scales.items():
        entity, worse = terms.entity("scale", scale), None
        for rank, name in enumerate(reversed(names)):
            node = terms.mint("level", f"{local_name(entity).removeprefix('scale.')[:40]}.{name}")
            graph.nodes[node] = {
                TYPE: [OWL + "NamedIndividual", SCALE_LEVEL],
                LABEL: [Literal(name)],
                LEVEL_OF: [entity],
                RANK: [number_literal(rank)],
            }
            if worse:
                graph.add(node, NEXT_WORSE, worse)
            worse = node
    nodes = level_nodes(graph)
    for subject, level in _mentions(graph, terms, values, edition) if nodes else ():
        if found := nodes.get((terms.entity("scale", level.scale), level.name)):
            graph.add(subject, NAMES_LEVEL, found)


def level_nodes(graph: Graph) -> dict[tuple[Value, str | None], str]:
    """Each level's individual, by the IRI of its scale and its name."""
    levels = graph.of_type(SCALE_LEVEL)
    return {(scale, graph.text(node, LABEL)): node for node in levels for scale in graph.values(node, LEVEL_OF)}


def edited_levels(graph: Graph, terms: Terms, axioms: Iterable[a.Axiom]) -> Iterator[str]:
    """A note on each level that is not where its scale's axiom puts it, since rulings will not follow that."""
    written = {
        (terms.entity("scale", each.name), name, str(len(each.levels) - 1 - n), each.levels[n + 1 : n + 2])
        for each in axioms
        if isinstance(each, a.Scale)
        for n, name in enumerate(each.levels)
    }

    def names(node: Value) -> list[str]:
        return [label.text for label in graph.values(node, LABEL) if isinstance(label, Literal)]

    for node in graph.of_type(SCALE_LEVEL):
        links = graph.values(node, NEXT_WORSE)
        below = [(name,) for name in names(links[0])] if len(links) == 1 else [] if links else [()]
        stated = (
            (scale, name, graph.text(node, RANK), worse)
            for scale in graph.values(node, LEVEL_OF)
            for name in names(node)
            for worse in below
        )
        if written.isdisjoint(stated):
            yield f"the level {local_name(node)}: rulings take levels and their order from the scale's own axiom"


def _mentions(
    graph: Graph, terms: Terms, values: Mapping[str, Any], edition: Rulebook
) -> Iterator[tuple[str, s.Level]]:
    """Each rule, part of a rule, table and row of a table, with a level that it names."""
    vocabulary = edition.vocabulary
    # A cell is only text. It is a level if some rule reads its table by that level's scale.
    scales_of: dict[str, dict[str, None]] = {}
    for lookup in walk(tuple(edition.rules.values())):
        if isinstance(lookup, s.Lookup):
            sums = (lookup, *(key for key in tables.keys_of(lookup) if not isinstance(key, str)))
            scales = filter(None, map(vocabulary.scale_of, sums))
            scales_of.setdefault(terms.entity("table", lookup.table), {}).update(dict.fromkeys(scales))
    for node, value in values.items():
        if isinstance(value, Rule | s.Level):
            yield from ((node, each) for each in walk(value) if isinstance(each, s.Level))
        elif isinstance(value, a.Table):
            table = terms.entity("table", value.name)
            rows = [(str(row), values[str(row)]) for row in graph.values(node, RW + "row")]
            for scale in scales_of.get(table, ()):
                for row, cells in ((table, value.headings[1:]), *rows):
                    for level in tables.levels_in(vocabulary, scale, cells):
                        yield from ((row, level), (table, level))
