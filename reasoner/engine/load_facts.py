"""Laying the given facts on a board, all of one shape at a time, and refusing those that break the vocabulary."""

from collections import defaultdict
from collections.abc import Iterator

from rulewright.ontology.errors import Diagnostic, raise_all
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.reasoner.compiler.literals import (
    KIND,
    MISSING,
    GroundAtom,
    GroundLiteral,
    LiteralPattern,
    SymbolTable,
    clash,
)
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.defeat import Given
from rulewright.reasoner.engine.facts import telling_claims


def lay(shapes: SymbolTable, names: tuple[str, ...], givens: list[Given]) -> Database:
    board, alike = Database(shapes, names, givens), defaultdict(list)
    for given in givens:
        alike[id(given.shapes)].append(given)
    laying = _Laying(board)
    for group in alike.values():
        laying.add(group)
    mistakes = [] if laying.finish() else list(_clashes(board))
    for predicate, places in board.chained:
        link = s.Related(predicate.partition(":")[2], names[places[0]], names[places[1]])
        chained = Given(link, (LiteralPattern(predicate, (0, 1), 1, 0),), places)
        for denial in board.foes(chained.claims):
            assert isinstance(denial, Given)
            say = Phrasebook(shapes.vocabulary).statement
            message = f'"{say(denial.statement)}" cannot be true: by transitivity, "{say(link)}"'
            mistakes.append(Diagnostic("facts-clash", message, denial.place, "drop or mend one of them"))
        board.enter(chained)
    raise_all(mistakes)
    return board


class _Laying:
    """It only notices where facts may clash. Finding out which do is slower, and is left to `_clashes`."""

    def __init__(self, board: Database) -> None:
        self.board, self.sound = board, True
        self._denied: list[tuple[str, list[tuple[int, ...]]]] = []

    def add(self, group: list[Given]) -> None:
        """Facts that differ only in their individuals and values."""
        board, places = self.board, [given.places for given in group]
        alone, masks = board.claimed.alone, [0] * len(places[0])
        for n in range(len(masks)):
            mask = 0
            for each in places:
                mask |= 1 << each[n]
            masks[n] = mask
        for n, (predicate, where, yes, no, _) in enumerate(group[0].shapes):
            board.claimed.predicates.add(predicate)
            if predicate == KIND:
                alone[KIND][yes, no] |= masks[where[0]]
                continue
            turned = [each[::-1] for each in places] if where and where[0] else places
            if predicate.startswith("relation:") and yes:
                board.link_all(predicate, turned, masks[where[0]], masks[where[1]])
            elif predicate.startswith("relation:"):
                self._denied.append((predicate, turned))
            elif predicate.startswith("only:"):
                forward = board.links[f"relation:{predicate[5:]}"]
                self.sound &= max(map(int.bit_count, forward.values())) == 1
            elif predicate.startswith("number:"):
                before = len(board.values)
                for at, given in zip(turned, group, strict=True):
                    if given.value != MISSING:
                        board.values[predicate, at] = given.value  # type: ignore[assignment]
                self.sound &= len(board.values) == before + len(group)
            else:
                self.sound = False
                alone[predicate][yes, no] |= masks[0] if len(where) == 1 else 0
                for given in group:
                    board.establish(given.claims[n])

    def finish(self) -> bool:
        """Whether it is certain that no two facts clash."""
        board, denied = self.board, defaultdict[int, int](int)
        for (yes, no), individuals in board.claimed.alone[KIND].items():
            board.gain_kinds(individuals, yes)
            denied[no] |= individuals
        return (
            self.sound
            and not any(board.claimed.denying(KIND, 0, no) & individuals for no, individuals in denied.items())
            and not any(board.linked(predicate, *pair) for predicate, pairs in self._denied for pair in pairs)
        )


def _clashes(board: Database) -> Iterator[Diagnostic]:
    """Each fact that clashes with itself or with an earlier one."""
    vocabulary = board.shapes.vocabulary
    say = Phrasebook(vocabulary).statement
    earlier: defaultdict[GroundAtom, list[tuple[GroundLiteral, Given]]] = defaultdict(list)
    for claim, given in telling_claims(board.givens):
        others = [each for other, each in earlier[claim[0]] if clash(claim, other)]
        earlier[claim[0]].append((claim, given))
        for other in others[:1] or ([given] if claim[1] & claim[2] else []):
            where = f" ({other.place})" if other.place.file and other.place != given.place else ""
            message = f'"{say(given.statement)}" cannot be true' + (
                f' together with "{say(other.statement)}"{where}' if other is not given else ""
            )
            reason = _reason(vocabulary, given.statement, other.statement, claim, board.names)
            yield Diagnostic(
                "facts-clash", message + (f": {reason}" if reason else ""), given.place, "drop or mend one of them"
            )


def _reason(
    vocabulary: Vocabulary, one: s.Statement, other: s.Statement, claim: GroundLiteral, names: tuple[str, ...]
) -> str:
    predicate, places = claim[0]
    if predicate.startswith("only:"):
        return f'"{a.label(predicate[5:])}" allows at most one'
    if predicate != KIND:
        return ""
    mine, theirs = (
        [each.kind for each in kinds_implied(vocabulary, fact) if each.thing == names[places[0]]]
        for fact in (one, other)
    )
    for pair in filter(None, (vocabulary.exclusion(first, second) for first in mine for second in theirs)):
        return f"nothing is both {pair.first} and {pair.second}"
    for kinds, denial in ((mine, other), (theirs, one)):
        if isinstance(denial, s.Is) and not denial.positive and kinds and denial.kind not in kinds:
            return f"{kinds[0]} is a kind of {denial.kind}"
    return ""
