"""One situation, at one moment: apply the rules stage by stage, and keep every step for the proofs."""

from collections.abc import Sequence

from rulewright.ontology.model import ast as s
from rulewright.reasoner.compiler.literals import MISSING, Value, ground
from rulewright.reasoner.compiler.normalize import NormalRule, value_of
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.compiler.schedule import Stage
from rulewright.reasoner.engine.constraints import find_breaches
from rulewright.reasoner.engine.database import Database, Fault
from rulewright.reasoner.engine.defeat import Binding, DefeatTable, Given, RuleInstance
from rulewright.reasoner.engine.load_facts import lay


def evaluate(
    program: Program, names: tuple[str, ...], givens: list[Given], stages: Sequence[Stage] | None = None
) -> Database:
    """All that holds, given these facts. With `stages`, only what those heads conclude."""
    board = lay(program.shapes, names, givens)
    finders, sweeps, instances = program.finders, program.sweeps, board.applied
    applied: dict[int, int] = {}
    for stage in program.stages if stages is None else stages:
        if stage.loops:
            _loop(program, board, stage)
            continue
        swept, numbers, one_by_one, settles = program.parted(stage)
        absent = ~board.present
        for sweep in swept:
            if not sweep.needs & absent:
                board.matching = sweep.head.rule
                if mask := (sweep.choose or sweep.plan())(board):
                    applied[sweep.head.index] = mask
        for sweep in numbers:
            board.matching = sweep.head.rule
            if not sweep.needs & absent and not sweep.reckon(board):
                one_by_one = [*one_by_one, sweep.head]
        for head in one_by_one:
            board.matching = head.rule
            if rows := finders[head](board, {}):
                apply(program, board, board, head, rows)
        for index in sorted(settles & applied.keys()):
            sweeps[index].settle(board, applied, sweeps)
        for index in sorted(settles & instances.keys()):
            for instance in instances[index]:
                if board.settle(instance) == "held":
                    board.hold(instance)
    board.matching = None
    find_breaches(program, board)
    board.work = 0
    return board


def apply(
    program: Program, board: Database, ledger: DefeatTable, head: NormalRule, rows: list[Binding]
) -> list[RuleInstance]:
    """Enter a head's conclusion for each row, with its sum worked out on the board."""
    value = value_of(head.conclusion)
    work = program.matcher.worker(value) if value else None
    operation = head.conclusion.operation if isinstance(head.conclusion, s.Gets) else None
    shapes, places, made = head.shapes, head.places, []
    off = [
        (
            shared,
            {
                tuple([each.row[name] for name in shared])
                for each in ledger.applied.get(index, ())
                if each.status != "off"
            },
        )
        for index, shared in head.switchers
    ]
    for row in rows:
        own: Value = None
        fault = ""
        if work:
            try:
                number = work(board, row)
            except Fault as problem:
                number, fault = None, str(problem)
            own = MISSING if number is None else (operation, number) if operation else number
        claims = ground(shapes, tuple([row[name] for name in places]), own) if shapes else []
        instance = RuleInstance(head, row, own, claims, fault)
        if off and any(tuple([row[name] for name in shared]) in rows_off for shared, rows_off in off):
            instance.status = "off"
        ledger.enter(instance)
        made.append(instance)
    ledger.applied.setdefault(head.index, []).extend(made)
    return made


def _loop(program: Program, board: Database, stage: Stage) -> None:
    """Semi-naive: after the first round, a new row must have an individual that the last round touched."""
    seen: dict[NormalRule, set[frozenset[tuple[str, int]]]] = {head: set() for head in stage.applies}
    settles = set(stage.settles)
    waiting = [each for head in stage.settles for each in board.applied.get(head.index, ())]
    first = True
    while first or board.touched:
        board.masks["touched"], board.touched = board.touched, 0
        for head in stage.applies:
            board.matching = head.rule
            whole = first or not head.scope.things or any(isinstance(each, s.AnyOf) for each in head.scope.conditions)
            starts = [None] if whole else [thing.name for thing in head.scope.things]
            found = {
                frozenset(row.items()): row
                for name in starts
                for row in program.matcher.finder(head.scope, (), name)(board, {})
            }
            made = apply(program, board, board, head, [row for key, row in found.items() if key not in seen[head]])
            seen[head].update(found)
            waiting += made if head in settles else ()
        first = False
        for instance in waiting:
            if board.settle(instance, final=False) == "held":
                board.hold(instance)
        waiting = [each for each in waiting if each.status == "conflict"]
