"""The literals said at one time, and who wins: the semantics of defeat, read one instance at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from rulewright.reasoner.compiler.defeat import DefeatSemantics
from rulewright.reasoner.compiler.literals import GroundAtom, GroundLiteral, clash, entails
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import MISSING
from rulewright.reasoner.engine.instances import Binding, Given, RuleInstance, Source, Status

Entry = tuple[GroundLiteral, Source]


class DefeatTable(DefeatSemantics[RuleInstance, bool]):
    """`entries` and `applied` have what was entered one by one. To read everything, use `at` and `instances`.

    On each cell, the entries of given facts come first.
    """

    def __init__(self) -> None:
        self.entries: dict[GroundAtom, list[Entry]] = defaultdict(list)
        self.applied: dict[int, list[RuleInstance]] = {}
        self._final = True

    def at(self, cell: GroundAtom) -> Sequence[Entry]:
        return self.about(GroundLiteral(cell, 0, 0))

    def about(self, literal: GroundLiteral) -> Sequence[Entry]:
        """At least those on a literal's cell that imply it or clash with it."""
        return self.entries.get(literal.cell, ())

    @property
    def instances(self) -> dict[int, list[RuleInstance]]:
        """By the index of their rule."""
        return self.applied

    def instances_of(self, rule: NormalRule) -> Sequence[RuleInstance]:
        return self.applied.get(rule.index, ())

    def with_status(self, status: Status) -> Iterator[RuleInstance]:
        return (each for instances in self.applied.values() for each in instances if each.status == status)

    def enter(self, source: Source) -> None:
        for literal in source.literals:
            self.entries[literal.cell].append((literal, source))

    def settle(self, instance: RuleInstance, final: bool = True) -> Status:
        """Decide an instance. Unless `final`, attackers may yet be struck, and a conflict may be looked at again."""
        self._final = final
        if self.left(instance):
            instance.status = "held" if not instance.rule.attackers or self.held(instance) else "conflict"
        return instance.status

    def friends(self, literal: GroundLiteral) -> list[Source]:
        """Whatever says the literal, or implies it, whether or not it won."""
        return [source for other, source in self.about(literal) if entails(other, literal)]

    def foes(self, literals: Sequence[GroundLiteral]) -> list[Source]:
        """Whatever clashes with the literals, whether or not it won."""
        return list({source: None for mine in literals for other, source in self.about(mine) if clash(mine, other)})

    def defeaters(self, instance: RuleInstance) -> list[RuleInstance]:
        self.about(instance.literals[0])
        return list(dict.fromkeys(self._clashing(instance, instance.rule.defeaters, True)))

    def struck_by(self, instance: RuleInstance) -> list[RuleInstance]:
        self.about(instance.literals[0])
        return list(dict.fromkeys(self._clashing(instance, instance.rule.defeated, True)))

    def opponents(self, instance: RuleInstance) -> list[RuleInstance]:
        """The other sides of an instance's conflict."""
        foes = self.foes(instance.literals)
        return [foe for foe in foes if foe.status == "conflict" and isinstance(foe, RuleInstance)]

    def switchers(self, rule: NormalRule, binding: Binding) -> list[RuleInstance]:
        """The instances that switch a rule off for these individuals."""
        return [
            other
            for index, shared in rule.switchers
            for other in self.applied.get(index, ())
            if other.status != "off" and all(other.binding[name] == binding[name] for name in shared)
        ]

    def victors(self, instance: RuleInstance) -> list[RuleInstance]:
        """Whatever struck an instance out, or switched it off."""
        return self.switchers(instance.rule, instance.binding) if instance.status == "off" else self.defeaters(instance)

    def rule_of(self, subject: RuleInstance) -> NormalRule:
        return subject.rule

    def applies(self, subject: RuleInstance) -> bool:
        return subject.status != "off"

    def left(self, subject: RuleInstance) -> bool:
        """The answer is kept in the status."""
        if subject.status in ("struck", "lost", "off"):
            return False
        if subject.status == "open" or not self._final:
            if not super().left(subject):
                subject.status = "struck" if self.struck(subject) else "lost"
                return False
            if self._final:
                subject.status = "left"
        return True

    def barred(self, subject: RuleInstance) -> bool:
        literals = subject.literals
        for mine in literals:
            for other, source in self.entries[mine.cell]:
                if type(source) is not Given:
                    break
                # A number that an event made unknown stays unknown, whatever a rule would give.
                if clash(mine, other, to_strike=mine.value != MISSING):
                    return True
            for other in literals if mine.no else ():
                if other.yes & mine.no and other.cell == mine.cell:
                    return True
        return False

    def attacked(
        self, subject: RuleInstance, rules: frozenset[int], by: Callable[[RuleInstance], bool], *, to_strike: bool
    ) -> bool:
        return bool(rules) and any(map(by, self._clashing(subject, rules, to_strike)))

    def unless(self, one: bool, other: bool) -> bool:
        return one and not other

    def _clashing(self, instance: RuleInstance, rules: frozenset[int], to_strike: bool) -> Iterator[RuleInstance]:
        for mine in instance.literals:
            for other, source in self.entries[mine.cell]:
                if (
                    type(source) is RuleInstance
                    and source.rule.index in rules
                    and source is not instance
                    and source.status != "off"
                    and clash(mine, other, to_strike=to_strike)
                    and (to_strike or not (instance.rule.picked and source.rule.picked))
                ):
                    yield source
