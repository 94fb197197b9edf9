"""Every question that two editions can both read, lowered for each of them."""

from collections.abc import Iterator, Sequence
from dataclasses import field, replace

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.traversal import free_things
from rulewright.ontology.values import immutable
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import Point
from rulewright.reasoner.compiler.lower import expand_modifier_family
from rulewright.reasoner.compiler.lower_inputs import lower_asked, lowering_of
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.compiler.stacking import serving


@immutable
class Probe:
    """A question about the `terms` 0, 1 and 2, which differ if they are `apart`. `sides` has it in each program.

    A change is told once, by the plainest question that shows it, so a probe counts only where the `steady` ones keep
    their verdicts. A total is probed for what one `modifier` is worth in it, and `getting` asks about that modifier.
    """

    origin: Point | s.ModifierTotal
    terms: tuple[str, ...]
    apart: bool
    predicate: str
    sides: tuple[ir.Atom | ir.OneOf | ir.Total, ...] = field(compare=False)
    steady: tuple["Probe", ...] = ()
    modifier: str | None = None
    getting: "Probe | None" = None


def probes(programs: Sequence[Program]) -> Iterator[Probe]:
    old, new = vocabularies = [each.vocabulary for each in programs]
    lowerings, directed = list(map(lowering_of, programs)), programs[0].directed | programs[1].directed

    def probe(point: Point | s.ModifierTotal, *steady: Probe) -> Probe:
        lowered = (lower_asked(each, point) for each in lowerings)
        sides = tuple(each for each in lowered if isinstance(each, ir.Atom | ir.OneOf | ir.Total))
        predicate = ir.modifier_predicate(point.modifier, None) if isinstance(point, s.Gets) else ""
        if isinstance(atom := sides[0], ir.Atom):
            predicate = f"action:{atom.symbol}" if isinstance(point, s.Acts) else atom.predicate
        return Probe(point, free_things(point), bool(getattr(point, "against", None)), predicate, sides, steady)

    kinds = {kind: probe(s.Is("0", kind)) for kind in sorted({*old.kinds} & {*new.kinds} - {*BUILT_IN})}
    for kind, asked in kinds.items():
        narrower = (old.descendants[kind] & new.descendants[kind] & kinds.keys()) - old.ancestors[kind]
        yield replace(asked, steady=tuple(kinds[each] for each in sorted(narrower)))
    for (sort, pattern), signature in sorted(old.signatures.items()):
        other, terms = new.signatures.get((sort, pattern)), tuple(map(str, range(len(signature.kinds))))
        if other and sort == "relation":
            yield probe(s.Related.of(pattern, terms))
        elif other and sort == "number" and other.scale == signature.scale:
            yield probe(s.NumberOf(pattern, terms))
        elif other and sort == "action":
            yield (may := probe(s.Acts("may", pattern, terms)))
            yield probe(s.Acts("must", pattern, terms), may)
    common = sorted(old.modifiers.keys() & new.modifiers.keys())
    for name in common:
        purposes = sorted({purpose for each in vocabularies for purpose in each.modifiers[name].worths if purpose})
        apart = [s.Gets("0", name, purpose=purpose) for purpose in purposes if len(purposes) > 1]
        apart = [
            one
            for one in apart
            if all(one.purpose in each.purposes and expand_modifier_family(one, each) for each in vocabularies)
        ]
        yield (general := probe(s.Gets("0", name)))
        yield from (probe(each, general) for each in apart)
        for each in (apart or [s.Gets("0", name)]) if name in directed else ():
            yield probe(replace(each, against="1"), general, *map(probe, apart))
    for purpose in sorted(old.purposes.keys() & new.purposes.keys()):
        counted = {name for each in vocabularies for name in serving(purpose, each)}
        totals: dict[str | None, list[Probe]] = {}
        for name in sorted(counted):
            against = "1" if name in directed else None
            if against not in totals:
                held = [probe(s.Gets("0", each, against=against)) for each in common if each in counted]
                totals[against] = [probe(s.ModifierTotal(how, purpose, "0", against), *held) for how in _OPERATIONS]
            yield from (replace(each, modifier=name, getting=probe(s.Gets("0", name))) for each in totals[against])


_OPERATIONS: tuple[s.Operation, ...] = ("add", "multiply")
