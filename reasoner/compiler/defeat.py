"""The meaning of overrides and conflicts, for conclusions and effects alike. It is defined here and nowhere else.

It is stated over any truth values, so that the engine can read it for one instance or for all individuals at once,
and the solver for all situations.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from rulewright.reasoner.compiler.program import NormalRule

Subject = TypeVar("Subject")
Truth = TypeVar("Truth")


class DefeatSemantics(ABC, Generic[Subject, Truth]):
    """A subject is a rule about some individuals."""

    def struck(self, subject: Subject) -> Truth:
        """A rule that overrides it applies, and says otherwise. That rule need not itself hold."""
        return self.attacked(subject, self.rule_of(subject).defeaters, self.applies, to_strike=True)

    def left(self, subject: Subject) -> Truth:
        """It applies, and is neither struck out nor barred."""
        return self.unless(self.unless(self.applies(subject), self.struck(subject)), self.barred(subject))

    def disputed(self, subject: Subject) -> Truth:
        """A rule that neither overrides it nor is overridden by it is left, and says otherwise."""
        return self.attacked(subject, self.rule_of(subject).opponents, self.left, to_strike=False)

    def held(self, subject: Subject) -> Truth:
        return self.unless(self.left(subject), self.disputed(subject))

    def in_conflict(self, subject: Subject) -> Truth:
        return self.unless(self.left(subject), self.held(subject))

    @abstractmethod
    def rule_of(self, subject: Subject) -> NormalRule: ...

    @abstractmethod
    def applies(self, subject: Subject) -> Truth:
        """Its conditions hold, and it is not switched off."""

    @abstractmethod
    def barred(self, subject: Subject) -> Truth:
        """It clashes with a given fact, or with itself."""

    @abstractmethod
    def attacked(
        self, subject: Subject, rules: frozenset[int], by: Callable[[Subject], Truth], *, to_strike: bool
    ) -> Truth:
        """Whether `by` is true of something that clashes with it, and comes from one of these rules."""

    @abstractmethod
    def unless(self, one: Truth, other: Truth) -> Truth:
        """The first, and not the second."""
