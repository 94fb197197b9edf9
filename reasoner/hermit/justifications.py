"""Finding the classes that can have no member, and for each a set of axioms that is enough to make it so."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rulewright.ontology import limits
from rulewright.ontology.owl.axioms.owl_model import NOTHING, THING, Form, Part, entities
from rulewright.reasoner.hermit.java import HermitError, classify, satisfiable

# A start of Java costs as much as some hundred small trials, so each run tries many.
_CUTS = 24
_LEAVE_OUT_UP_TO = 60
_EXPLAINED = 25


@dataclass(frozen=True)
class Fault:
    """`kind` can have no member; if it is `owl:Thing`, the ontology is inconsistent.

    If `minimal`, no axiom can be spared. `beneath` are the classes that are empty only for being beneath it.
    """

    kind: str
    axioms: tuple[Form, ...]
    minimal: bool
    beneath: tuple[str, ...] = ()


@dataclass
class _Search:
    """`needed` and `suspects` together always suffice."""

    kind: str
    suspects: list[Form]
    needed: list[Form] = field(default_factory=list)

    def cuts(self) -> list[int]:
        return sorted({len(self.suspects) * step // _CUTS for step in range(_CUTS)})

    def trials(self) -> list[list[Form]]:
        """Ever longer prefixes of the suspects, then the suspects with each left out in turn."""
        suspects = self.suspects
        left_out = range(len(suspects)) if len(suspects) <= _LEAVE_OUT_UP_TO else ()
        return [
            *(self.needed + suspects[:cut] for cut in self.cuts()),
            *(self.needed + suspects[:index] + suspects[index + 1 :] for index in left_out),
        ]

    def learn(self, answers: Sequence[bool]) -> None:
        cuts = self.cuts()
        harmless = max((cut for cut, fine in zip(cuts, answers, strict=False) if fine), default=0)
        enough = next((cut for cut, fine in zip(cuts, answers, strict=False) if not fine), len(self.suspects))
        vital = {index for index, fine in enumerate(answers[len(cuts) :]) if fine}
        if enough == harmless + 1:
            vital.add(harmless)
        self.needed += [axiom for index, axiom in enumerate(self.suspects[:enough]) if index in vital]
        # The last stretch holds a culprit. Putting it first lets the next round drop what lay before it.
        order = [*range(harmless, enough), *range(harmless)]
        self.suspects = [self.suspects[index] for index in order if index not in vital]


def find_faults(axioms: Sequence[Form]) -> list[Fault]:
    """Raises HermitError if HermiT cannot even say whether there are any."""
    deadline = time.monotonic() + limits.HERMIT_SECONDS
    parents = classify(axioms, limits.HERMIT_SECONDS)
    empty = [THING] if parents is None else sorted(kind for kind, above in parents.items() if NOTHING in above)
    roots = _roots(empty, axioms)
    searches = [_Search(kind, _relevant(kind, axioms)) for kind in roots]
    try:
        while waiting := [search for search in searches[:_EXPLAINED] if search.suspects]:
            trials = [search.trials() for search in waiting]
            asked = [(search.kind, trial) for search, each in zip(waiting, trials, strict=True) for trial in each]
            answers = satisfiable(asked, max(0.0, deadline - time.monotonic()))
            for search, each in zip(waiting, trials, strict=True):
                search.learn(answers[: len(each)])
                answers = answers[len(each) :]
    except HermitError:
        pass  # What is left still suffices, and is reported as not minimal.
    place = {axiom: index for index, axiom in reversed(list(enumerate(_by_distance(empty, axioms))))}
    return [
        Fault(
            search.kind,
            tuple(sorted(search.needed + search.suspects, key=place.__getitem__)),
            not search.suspects,
            tuple(roots[search.kind]),
        )
        for search in searches
    ]


def _roots(empty: list[str], axioms: Iterable[Form]) -> dict[str, list[str]]:
    """The empty classes that are not stated to be beneath another, each with those that are beneath it."""
    among, children = set(empty), {kind: list[str]() for kind in empty}
    for head, parts in axioms:
        if head == "SubClassOf" and among.issuperset(parts):
            children[str(parts[1])].append(str(parts[0]))
    lower = {child for each in children.values() for child in each}
    roots: dict[str, list[str]] = {}
    for kind in sorted(empty, key=lower.__contains__):
        if kind in among:
            found = [kind]
            among.remove(kind)
            for each in found:
                found += [child for child in children[each] if child in among]
                among.difference_update(children[each])
            roots[kind] = sorted(found[1:])
    return roots


def _relevant(kind: str, axioms: Sequence[Form]) -> list[Form]:
    """The axioms that can bear on a class, nearest first: a module by syntactic ⊥-locality."""
    signature, rest, found = {kind, THING}, list(axioms), list[Form]()
    while bearing := [axiom for axiom in rest if _bears(axiom, signature)]:
        found += bearing
        signature.update(each for axiom in bearing for each in entities(axiom))
        taken = set(bearing)
        rest = [axiom for axiom in rest if axiom not in taken]
    return _by_distance([kind], found)


def _bears(axiom: Form, signature: set[str]) -> bool:
    """False only if the axiom holds when every class and property outside the signature is empty."""
    head, parts = axiom
    if head.startswith("Disjoint") and head != "DisjointUnion":
        return sum(not _is_empty(part, signature) for part in parts) > 1
    if head.startswith(("Equivalent", "InverseObject", "DisjointUnion")):
        return not all(_is_empty(part, signature) for part in parts)
    if head.endswith(("Assertion", "Individual", "Individuals", "Definition")) or head.startswith("Reflexive"):
        return True
    return not _is_empty(parts[0], signature)


def _is_empty(part: Part, signature: set[str]) -> bool:
    if not isinstance(part, Form):
        return part not in signature and "#top" not in str(part)
    if part.head in ("ObjectIntersectionOf", "ObjectPropertyChain", "ObjectSomeValuesFrom", "ObjectInverseOf"):
        return any(_is_empty(each, signature) for each in part.parts)
    if part.head in ("ObjectHasValue", "DataHasValue", "DataSomeValuesFrom", "ObjectHasSelf"):
        return _is_empty(part.parts[0], signature)
    return part.head == "ObjectUnionOf" and all(_is_empty(each, signature) for each in part.parts)


def _by_distance(kinds: Iterable[str], axioms: Sequence[Form]) -> list[Form]:
    """The axioms in the order that a reader who starts at these classes would come to them."""
    about: dict[str, list[Form]] = {}
    for axiom in axioms:
        for each in entities(axiom):
            about.setdefault(each, []).append(axiom)
    reached: dict[Form, None] = {}
    waiting = list(kinds)
    for each in waiting:
        for axiom in about.pop(each, ()):
            if axiom not in reached:
                reached[axiom] = None
                waiting += entities(axiom)
    return list(reached | dict.fromkeys(axioms))
