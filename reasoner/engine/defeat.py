"""Claims made at one time, and who wins: the meaning of overrides and conflicts, for conclusions and effects alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from rulewright.ontology.errors import NOWHERE, Place
from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import (
    MISSING,
    GroundAtom,
    GroundLiteral,
    LiteralPattern,
    Value,
    clash,
    entails,
    ground,
)
from rulewright.reasoner.compiler.normalize import NormalRule

# The individual of each thing, by its position at the table; for an event's value, the number.
Binding: TypeAlias = dict[str, int]
# lost: it clashes with a given fact, or with the vocabulary. off: its rule is switched off.
Status: TypeAlias = Literal["open", "left", "held", "struck", "lost", "conflict", "off"]


class Source:
    """Something that makes claims. The first claim is what it says; the rest is what that implies."""

    __slots__ = ()
    claims: list[GroundLiteral]
    serial: int
    status: Status


class Given(Source):
    """A given fact, with its claims still as `shapes` over the individuals in `places`.

    One that an event made has the `causes` that made it, at the timeline's `moment`.
    """

    status: Status = "held"
    serial = 0

    def __init__(
        self,
        statement: s.Statement,
        shapes: tuple[LiteralPattern, ...],
        places: tuple[int, ...],
        value: Value = None,
        place: Place = NOWHERE,
        moment: int = 0,
        causes: tuple["RuleInstance", ...] = (),
    ) -> None:
        self.statement, self.shapes, self.places = statement, shapes, places
        self.value, self.place, self.moment = value, place, moment
        self.causes = causes

    @cached_property
    def claims(self) -> list[GroundLiteral]:  # type: ignore[override]
        return ground(self.shapes, self.places, self.value)


class RuleInstance(Source):
    """A head that applies, with its individuals: one step of a proof. `serial` orders those that hold."""

    __slots__ = ("claims", "fault", "head", "row", "serial", "status", "value")

    def __init__(
        self, head: NormalRule, row: Binding, value: Value, claims: list[GroundLiteral], fault: str = ""
    ) -> None:
        self.head, self.row, self.value, self.claims, self.fault = head, row, value, claims, fault
        self.status, self.serial = "open", 0


class DefeatTable:
    """`claimed` and `applied` have what was entered one by one. To read everything, use `at` and `instances`."""

    def __init__(self) -> None:
        self.claimed: dict[GroundAtom, list[tuple[GroundLiteral, Source]]] = defaultdict(list)
        self.applied: dict[int, list[RuleInstance]] = {}

    def at(self, cell: GroundAtom) -> Sequence[tuple[GroundLiteral, Source]]:
        return self.claimed.get(cell, ())

    def about(self, claim: GroundLiteral) -> Sequence[tuple[GroundLiteral, Source]]:
        """At least those on a claim's cell that imply it or clash with it."""
        return self.at(claim[0])

    @property
    def instances(self) -> dict[int, list[RuleInstance]]:
        """By the index of their head."""
        return self.applied

    def instances_of(self, head: NormalRule) -> Sequence[RuleInstance]:
        return self.applied.get(head.index, ())

    def enter(self, claimant: Source) -> None:
        for claim in claimant.claims:
            self.claimed[claim[0]].append((claim, claimant))

    def settle(self, instance: RuleInstance, final: bool = True) -> Status:
        """Decide an instance. Unless `final`, rivals may yet be struck, and a conflict may be looked at again."""
        if instance.status in ("struck", "lost", "off"):
            return instance.status
        alone = (
            len(instance.claims) == 1 and len(self.claimed[instance.claims[0][0]]) == 1 and not instance.claims[0][2]
        )
        attackers = [] if alone else self._rivals(instance)
        if not attackers or not self._beaten(instance, attackers):
            instance.status = "held"
            beats = instance.head.beats
            for rival, disputes in attackers:
                if (
                    disputes
                    and isinstance(rival, RuleInstance)
                    and not beats & rival.head.rule_bit
                    and self._left(rival, final)
                ):
                    instance.status = "conflict"
                    break
        return instance.status

    def friends(self, claim: GroundLiteral) -> list[Source]:
        """Whatever says the claim, or implies it, whether or not it won."""
        return [claimant for other, claimant in self.about(claim) if entails(other, claim)]

    def foes(self, claims: list[GroundLiteral]) -> list[Source]:
        """Whatever clashes with the claims, whether or not it won."""
        found = (claimant for claim in claims for other, claimant in self.about(claim) if clash(claim, other))
        return list(dict.fromkeys(found))

    def defeaters(self, instance: RuleInstance) -> list[RuleInstance]:
        return [rival for rival in self._rival_instances(instance) if rival.head.overrides(instance.head)]

    def struck_by(self, instance: RuleInstance) -> list[RuleInstance]:
        return [rival for rival in self._rival_instances(instance) if instance.head.overrides(rival.head)]

    def opponents(self, instance: RuleInstance) -> list[RuleInstance]:
        """The other sides of an instance's conflict."""
        return [foe for foe in self.foes(instance.claims) if isinstance(foe, RuleInstance) and foe.status == "conflict"]

    def switchers(self, head: NormalRule, row: Binding) -> list[RuleInstance]:
        """The instances that switch a head off for these individuals."""
        return [
            other
            for index, shared in head.switchers
            for other in self.applied.get(index, ())
            if other.status != "off" and all(other.row[name] == row[name] for name in shared)
        ]

    def with_status(self, status: Status) -> Iterator[RuleInstance]:
        return (each for instances in self.applied.values() for each in instances if each.status == status)

    def failed_sums(self) -> list[RuleInstance]:
        """The instances that hold, though their sum cannot be worked out."""
        return [each for made in self.applied.values() for each in made if each.fault and each.status == "held"]

    def _rival_instances(self, instance: RuleInstance) -> list[RuleInstance]:
        self.about(instance.claims[0])
        return list(dict.fromkeys(rival for rival, _ in self._rivals(instance) if isinstance(rival, RuleInstance)))

    def _rivals(self, instance: RuleInstance) -> list[tuple[Source, bool]]:
        """Each claimant that it could strike or be struck by, and whether they truly dispute a point."""
        found = []
        for claim in instance.claims:
            _, yes, no, value = claim
            for other, claimant in self.claimed[claim[0]]:
                if other[1] & no or other[2] & yes:
                    if claimant.status != "off":
                        found.append((claimant, True))
                elif (
                    value is not None
                    and claimant is not instance
                    and claimant.status != "off"
                    and clash(claim, other, to_strike=True)
                ):
                    # A number that an event made unknown stays unknown, whatever a rule would give.
                    found.append((claimant, clash(claim, other) or (isinstance(claimant, Given) and value != MISSING)))
        return found

    def _beaten(self, instance: RuleInstance, attackers: list[tuple[Source, bool]]) -> bool:
        bit, lost = instance.head.rule_bit, False
        for rival, disputes in attackers:
            if isinstance(rival, RuleInstance) and rival.head.beats & bit:
                instance.status = "struck"
                return True
            lost = lost or (disputes and (rival is instance or isinstance(rival, Given)))
        if lost:
            instance.status = "lost"
        return lost

    def _left(self, rival: RuleInstance, final: bool) -> bool:
        """Whether it is neither struck nor lost."""
        if rival.status in ("struck", "lost"):
            return False
        if rival.status == "open" or not final:
            if self._beaten(rival, self._rivals(rival)):
                return False
            if final:
                rival.status = "left"
        return True
