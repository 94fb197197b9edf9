"""Laying the given facts on a board, and refusing those that break the vocabulary."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, Place, raise_all
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.phrasing import Phrasebook
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import statements as s
from rulewright.ontology.vocabulary import Vocabulary
from rulewright.reasoner.board import Board
from rulewright.reasoner.claims import KIND, Claim, Shapes, Value, clash, ground, places_of
from rulewright.reasoner.heads import settled_apart
from rulewright.reasoner.ledger import Given
from rulewright.reasoner.totals import exact


def claims_of(shapes: Shapes, statement: s.Statement, position: Mapping[str, int]) -> list[Claim]:
    """Of a statement about individuals, whose value if it has one is a constant or a level."""
    if isinstance(statement, s.Is):
        kind, cell = statement.kind, (KIND, (position[statement.thing],))
        return [
            (cell, shapes.above[kind], shapes.excluded[kind], None)
            if statement.positive
            else (cell, 0, shapes.below[kind], None)
        ]
    if isinstance(statement, s.Related):
        return ground(shapes.of(statement), (position[statement.subject], position[statement.object]), None)
    value: Value = None
    if isinstance(statement, s.Compare) and isinstance(statement.right, s.Constant | s.Level):
        right = statement.right
        value = exact(right.value) if isinstance(right, s.Constant) else shapes.vocabulary.rank(right)
    elif isinstance(statement, s.Gets) and isinstance(statement.worth, s.Constant):
        value = statement.operation, exact(statement.worth.value)
    return ground(shapes.of(statement), tuple([position[name] for name in places_of(statement)]), value)


def givens_for(
    shapes: Shapes,
    statement: s.Statement,
    position: Mapping[str, int],
    directed: Collection[str],
    place: Place,
    moment: int = 0,
) -> list[Given]:
    """One given, or for a modifier one for each member, purpose and opponent."""
    if not isinstance(statement, s.Gets):
        return [Given(statement, claims_of(shapes, statement, position), place, moment)]
    apart = settled_apart(statement, shapes.vocabulary)
    general = [each for each in apart if each.against is None and each.modifier in directed]
    statements = [
        *apart,
        *(replace(each, against=other) for each in general for other in position if other != each.thing),
    ]
    return [Given(each, claims_of(shapes, each, position), place, moment) for each in statements]


def lay(shapes: Shapes, names: tuple[str, ...], givens: list[Given]) -> Board:
    board = Board(shapes, names, givens)
    denied, kinds_of, claimed = [0] * len(names), board.kinds_of, board.claimed
    mistakes: list[Diagnostic] = []
    for given in givens:
        first = given.claims[0]
        for claim in given.claims:
            cell, yes, no, _ = claim
            if cell[0] == KIND:
                [x] = cell[1]
                if claim is not first and not yes & ~kinds_of[x]:
                    continue
                denied[x] |= no
                if (yes | kinds_of[x]) & denied[x]:
                    mistakes += _clashes(board, given, claim)
            elif cell in claimed:
                mistakes += _clashes(board, given, claim)
            claimed.setdefault(cell, []).append((claim, given))
            board.establish(claim)
        board.given_predicates.add(first[0][0])
    for predicate, (start, last) in board.chained:
        link = s.Related(predicate.partition(":")[2], names[start], names[last])
        chained = Given(link, [((predicate, (start, last)), 1, 0, None)])
        for denial in board.foes(chained.claims):
            assert isinstance(denial, Given)
            say = Phrasebook(shapes.vocabulary).statement
            message = f'"{say(denial.statement)}" cannot be true: by transitivity, "{say(link)}"'
            mistakes.append(Diagnostic("facts-clash", message, denial.place, "drop or mend one of them"))
        board.enter(chained)
    raise_all(mistakes)
    board.given_predicates.add(KIND)
    board.given_kinds, board.given_not = list(board.kinds_of), denied
    return board


def _clashes(board: Board, given: Given, claim: Claim) -> Iterator[Diagnostic]:
    vocabulary = board.shapes.vocabulary
    say = Phrasebook(vocabulary).statement
    others = [
        each for other, each in board.claimed.get(claim[0], ()) if isinstance(each, Given) and clash(claim, other)
    ]
    for other in others[:1] or ([given] if claim[1] & claim[2] else []):
        where = f" ({other.place})" if other.place.file and other.place != given.place else ""
        message = f'"{say(given.statement)}" cannot be true' + (
            f' together with "{say(other.statement)}"{where}' if other is not given else ""
        )
        reason = _reason(vocabulary, given.statement, other.statement, claim, board.names)
        yield Diagnostic(
            "facts-clash", message + (f": {reason}" if reason else ""), given.place, "drop or mend one of them"
        )


def _reason(vocabulary: Vocabulary, one: s.Statement, other: s.Statement, claim: Claim, names: tuple[str, ...]) -> str:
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
