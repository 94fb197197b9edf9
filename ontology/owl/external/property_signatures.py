"""Signatures of relations and numbers, as the OWL axioms about their properties have them."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.owl.axioms.owl_model import Form, Part
from rulewright.ontology.owl.mapping.iris import Terms
from rulewright.ontology.owl.rdf.graph import OWL, RDFS, XSD, Literal

_XSD_NUMBERS = (
    "decimal",
    "integer",
    "int",
    "long",
    "short",
    "nonNegativeInteger",
    "positiveInteger",
    "float",
    "double",
)
_NUMERIC = {RDFS + "Literal", OWL + "rational", OWL + "real", *(XSD + name for name in _XSD_NUMBERS)}
_FLAGS = {
    "SymmetricObjectProperty": "symmetric",
    "TransitiveObjectProperty": "transitive",
    "FunctionalObjectProperty": "at_most_one",
}


class Properties:
    """`stated` has a graph's axioms. Each that goes into a signature is marked there as used."""

    def __init__(self, stated: dict[Form, bool], terms: Terms, vocabulary: Vocabulary) -> None:
        self._stated, self._terms, self._vocabulary = stated, terms, vocabulary
        self._about: dict[Part, list[Form]] = defaultdict(list)
        for axiom in stated:
            self._about[axiom.parts[0]].append(axiom)

    def signature(self, old: a.Signature) -> a.Signature:
        """Where the axioms say more than a signature can hold, what `old` says is preferred."""
        axioms = self._about[self._terms.entity(old.sort, old.pattern)]
        if old.sort == "number":
            for axiom in axioms:
                if axiom.head == "FunctionalDataProperty" or (
                    axiom.head == "DataPropertyRange" and axiom.parts[1] in _NUMERIC
                ):
                    self._stated[axiom] = True
            if len(old.kinds) != 1:
                return old
            return replace(old, kinds=(self._end("DataPropertyDomain", old.kinds[0], axioms),))
        # A relation of three things is a property from the first to the second, and takes no options.
        found = {_FLAGS[axiom.head]: axiom for axiom in axioms if axiom.head in _FLAGS and len(old.kinds) == 2}
        if "transitive" in found and "at_most_one" in found:
            # Neither the language nor OWL 2 DL allows both.
            del found["transitive" if old.at_most_one else "at_most_one"]
        self._stated.update(dict.fromkeys(found.values(), True))
        flags: dict[str, Any] = {flag: flag in found for flag in _FLAGS.values()}
        ends = zip(("ObjectPropertyDomain", "ObjectPropertyRange"), old.kinds, strict=False)
        return replace(old, kinds=(*(self._end(head, kind, axioms) for head, kind in ends), *old.kinds[2:]), **flags)

    def _end(self, head: str, old: str, axioms: list[Form]) -> str:
        """The narrowest stated domain or range. A signature has room for one, so an unrelated one stays unused."""
        named = ((self._terms.name(axiom.parts[1], "kind"), axiom) for axiom in axioms if axiom.head == head)
        kinds = {kind: axiom for kind, axiom in named if kind}
        above = {kind: self._vocabulary.ancestors.get(kind, frozenset()) | {kind, a.THING} for kind in kinds}
        first = self._terms.first(("kind", old))[1]
        best = max(sorted(kinds), key=lambda kind: (first in above[kind], len(above[kind])), default=a.THING)
        self._stated.update({axiom: True for kind, axiom in kinds.items() if kind in above[best]})
        return old if best == first else best


def narrowed(old: a.Signature, new: a.Signature, in_force: bool) -> a.Signature:
    """`old` with the kinds of `new` and, if it was asserted, without the options that `new` lacks."""
    lost: dict[str, Any] = {flag: False for flag in _FLAGS.values() if in_force and not getattr(new, flag)}
    return replace(old, kinds=new.kinds, **lost)


def is_not_numeric(axiom: Form) -> bool:
    """Whether an axiom shows that a data property holds something other than numbers."""
    match axiom:
        case Form("DataPropertyAssertion", (_, _, Literal(_, datatype))):
            return datatype not in _NUMERIC
        case Form("DataPropertyRange", (_, Form(_, (datatype, *_)))) | Form("DataPropertyRange", (_, datatype)):
            return (datatype.datatype if isinstance(datatype, Literal) else datatype) not in _NUMERIC
    return False
