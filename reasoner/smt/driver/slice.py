"""The part of a program that a replay needs: what its goal depends on, and whatever could object to its facts."""

from collections.abc import Iterable
from functools import cached_property

from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.dependencies import topics
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.compiler.schedule import Stage
from rulewright.reasoner.engine.joins import can_fault
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.witness import Witness


class Slicer:
    def __init__(self, plans: ProgramIndex) -> None:
        self._program, self._shapes = plans.program, plans.shapes
        self._upstream: dict[NormalRule, set[int]] = {}
        # The standing heads that can raise something whatever is given, or given a relation or number, or some kinds.
        self._always: list[NormalRule] = []
        self._on_predicate: dict[str, list[NormalRule]] = {}
        self._on_kinds: dict[int, list[NormalRule]] = {}
        for head in self._program.heads:
            if head.rule.trigger is None:
                self._file(head)

    def against(self, witness: Witness) -> set[NormalRule]:
        """The standing heads that could raise a warning or an error with its facts."""
        found, kinds = set(self._always), 0
        for fact in witness.facts:
            if isinstance(fact, s.Related | s.Compare):
                found.update(self._on_predicate.get(self._shapes.of(fact)[0].predicate, ()))
            if self._on_kinds:
                kinds |= self._shapes.of_kinds(each.kind for each in kinds_implied(self._program.vocabulary, fact))[0]
        return found.union(*(heads for denied, heads in self._on_kinds.items() if denied & kinds))

    def stages(self, witness: Witness, heads: Iterable[NormalRule]) -> list[Stage]:
        """For a witness with no event."""
        indexes = self._impossible.union(*map(self._upstream_of, (*heads, *self.against(witness))))
        chosen: dict[int, tuple[list[NormalRule], list[NormalRule]]] = {}
        for index in sorted(indexes):
            for part, stage in enumerate(self._stage_of[index]):
                chosen.setdefault(stage, ([], []))[part].append(self._program.heads[index])
        stages = self._program.schedule.stages
        return [
            Stage(tuple(applies), tuple(settles), stages[n].loops) for n, (applies, settles) in sorted(chosen.items())
        ]

    @cached_property
    def _impossible(self) -> set[int]:
        program = self._program
        return program.schedule.upstream((), [name for name, _ in topics(program.impossibles, program.vocabulary)])

    @cached_property
    def _stage_of(self) -> list[list[int]]:
        """Where each head applies, and where it is settled."""
        found = [[0, 0] for _ in self._program.heads]
        for n, stage in enumerate(self._program.schedule.stages):
            for part, heads in enumerate((stage.applies, stage.settles)):
                for head in heads:
                    found[head.index][part] = n
        return found

    def _upstream_of(self, head: NormalRule) -> set[int]:
        if head not in self._upstream:
            # A denial of a transitive relation can be broken by any chain of it, whether or not its links are rivals.
            chained = [shape.predicate for shape in head.shapes if shape.predicate in self._shapes.transitive]
            self._upstream[head] = self._program.schedule.upstream([head], chained)
        return self._upstream[head]

    def _file(self, head: NormalRule) -> None:
        unsound = False
        for shape in head.shapes:
            sort, _, term = shape.predicate.partition(":")
            if shape.predicate == KIND:
                # A kind that the head's own conditions exclude cannot be given where it applies.
                if denied := shape.no & ~self._shapes.of_kinds(head.required(head.places[shape.places[0]]))[1]:
                    self._on_kinds.setdefault(denied, []).append(head)
                unsound |= bool(
                    shape.yes & (shape.no | self._shapes.of_kinds(head.required(head.places[shape.places[0]]))[1])
                )
            elif sort in ("only", "number") or (sort == "relation" and shape.no):
                self._on_predicate.setdefault(f"relation:{term}" if sort == "only" else shape.predicate, []).append(
                    head
                )
                unsound |= shape.predicate in self._shapes.transitive
        several = sum(shape.predicate == KIND for shape in head.shapes) > 1
        if unsound or several or any(map(can_fault, (*head.scope.conditions, head.conclusion))):
            self._always.append(head)
