"""An edition, compiled: its normal rules and their strata. It is plain data, and is not changed once it is made."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

from rulewright.ontology.errors import Place
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import LiteralPattern
from rulewright.reasoner.compiler.symbols import SymbolTable
from rulewright.reasoner.compiler.traversal import rolls_in

ANY_OPPONENT: Final = "opponent#0"


@dataclass(eq=False)
class NormalRule:
    """One conclusion, with just the variables and conditions that it waits for. Rules refer to each other by `index`.

    It is conclusion number `part` of the book's rule `origin`, whose conditions are the first of its body's.
    `denied` are the modifiers and families that the book's rule denies.
    `patterns` are what it says of its `terms`, less any kinds of a signature that its body requires anyway.
    `attackers` might clash with it, and may include itself; `defeaters` are those that override it, and `defeated`
    those that it overrides. `switchers` can switch it off, each with the variables on which the two are matched.
    It `reads` and `feeds` predicates. If `picked`, it gives a modifier whose values do not dispute each other.
    """

    origin: Rule
    part: int
    trigger: ir.Event | None
    body: ir.Body
    conclusion: ir.Conclusion
    denied: tuple[str, ...]
    patterns: tuple[LiteralPattern, ...] = ()
    index: int = -1
    attackers: tuple[int, ...] = ()
    defeaters: frozenset[int] = frozenset()
    defeated: frozenset[int] = frozenset()
    switchers: tuple[tuple[int, tuple[str, ...]], ...] = ()
    reads: tuple[str, ...] = ()
    feeds: tuple[str, ...] = ()
    picked: bool = False

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def place(self) -> Place:
        return self.origin.place

    @property
    def starting(self) -> bool:
        """Whether it only gives a starting value, which a fact replaces without any warning."""
        return self.origin.starting

    @cached_property
    def atom(self) -> ir.Atom | None:
        return self.conclusion.atom if isinstance(self.conclusion, ir.Assert | ir.Adjust) else None

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return self.atom.terms if self.atom else ()

    @property
    def value(self) -> ir.Expression | None:
        """The expression that its conclusion works out, if it has one."""
        return self.conclusion.value if isinstance(self.conclusion, ir.Assert | ir.Adjust) else None

    @cached_property
    def rolls(self) -> list[ir.Roll]:
        """Those that it makes for the number that it concludes."""
        return [each for each in rolls_in(self.value) if each.number]

    @cached_property
    def sites(self) -> frozenset[str]:
        """Those of all its rolls."""
        return frozenset(each.site for each in rolls_in(self.body, self.conclusion))

    @property
    def operation(self) -> ir.Operation | None:
        return self.conclusion.operation if isinstance(self.conclusion, ir.Assert) else None

    @property
    def sort(self) -> str:
        """That of its atom; empty if it has none."""
        return self.atom.sort if self.atom else ""

    @property
    def affirms(self) -> bool:
        return self.atom is None or self.atom.positive

    @property
    def copies_general(self) -> bool:
        """Whether it is a conclusion that names no opponent, said again for each one."""
        return self.terms[1:] == (ANY_OPPONENT,)

    @cached_property
    def opponents(self) -> frozenset[int]:
        """The attackers that neither override it nor are overridden by it."""
        return frozenset(self.attackers) - self.defeaters - self.defeated

    def overrides(self, attacker: "NormalRule") -> bool:
        return attacker.index in self.defeated

    def binding_for(
        self, pattern: LiteralPattern, places: tuple[int, ...], binding: dict[str, int]
    ) -> dict[str, int] | None:
        """The binding extended so that one of its patterns falls on these individuals; None if it cannot."""
        binding = dict(binding)
        for place, individual in zip(pattern.places, places, strict=True):
            if binding.setdefault(self.terms[place], individual) != individual:
                return None
        return binding

    def required(self, variable: str) -> list[str]:
        """The kinds that the body demands of a variable."""
        kinds = [kind for each in self.body.variables if each.name == variable for kind in each.kinds]
        atoms = (each for each in self.body.conditions if type(each) is ir.Atom and each.terms == (variable,))
        return kinds + [each.predicate[5:] for each in atoms if each.predicate.startswith("kind:")]


@dataclass(frozen=True, eq=False)
class Stratum:
    """Rules to apply, then rules to settle. One that `loops` is repeated until nothing more holds."""

    applies: tuple[int, ...]
    settles: tuple[int, ...]
    loops: bool


@dataclass(eq=False)
class Program:
    """`directed` are the modifiers that some rule gives, denies or reads against one opponent.

    `constraints` are the vocabulary's impossibles, in order, each with the id of its clause. `rolling` are the rules
    that have dice.
    """

    rulebook: Rulebook
    rules: tuple[NormalRule, ...]
    strata: tuple[Stratum, ...]
    directed: frozenset[str]
    constraints: tuple[tuple[str, ir.Body], ...]
    rolling: tuple[int, ...] = ()

    @property
    def vocabulary(self) -> Vocabulary:
        return self.rulebook.vocabulary

    @cached_property
    def symbols(self) -> SymbolTable:
        return SymbolTable(self.vocabulary)

    @cached_property
    def directed_predicates(self) -> frozenset[str]:
        modifiers = self.vocabulary.modifiers
        return frozenset(
            ir.modifier_predicate(name, purpose) for name in self.directed for purpose in modifiers[name].purposes
        )

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Where a back end keeps what it has worked out from the program, so that the two are freed together."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """What is worked out on demand is not sent to another process."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}
