"""Loading the given facts into a database, all of one pattern at a time, and refusing those that clash."""

from collections import defaultdict
from collections.abc import Iterator

from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.literals import KIND, GroundAtom, GroundLiteral, LiteralPattern, clash
from rulewright.reasoner.compiler.scenario import MISSING, Fact
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.facts import telling_literals
from rulewright.reasoner.engine.instances import Given
from rulewright.reasoner.engine.rejections import DeniedChain, FactsClash, Problem, reject_all


def load_facts(db: Database) -> None:
    alike = defaultdict(list)
    for given in db.givens:
        alike[id(given.patterns)].append(given)
    loader = _Loader(db)
    for group in alike.values():
        loader.add(group)
    problems: list[Problem] = [] if loader.finish() else list(_clashes(db))
    for cell in db.chained:
        link = ir.Atom(cell[0], tuple([db.names[n] for n in cell[1]]))
        denials = (each for literal, each in db.entries[cell] if literal.no and isinstance(each, Given))
        problems += (DeniedChain(each, link) for each in dict.fromkeys(denials))
        db.enter(Given(Fact(link), (LiteralPattern(cell[0], (0, 1), 1, 0),), cell[1]))
    reject_all(problems)


class _Loader:
    """It only notices where facts may clash. Finding out which do is slower, and is left to `_clashes`."""

    def __init__(self, db: Database) -> None:
        self.db, self.sound = db, True
        self._denied: list[tuple[str, list[tuple[int, ...]]]] = []

    def add(self, group: list[Given]) -> None:
        """Facts that differ only in their individuals and values."""
        db, places = self.db, [given.places for given in group]
        alone, masks = db.entries.alone, [0] * len(places[0])
        for n in range(len(masks)):
            mask = 0
            for each in places:
                mask |= 1 << each[n]
            masks[n] = mask
        for n, (predicate, where, yes, no, _) in enumerate(group[0].patterns):
            db.entries.predicates.add(predicate)
            if predicate == KIND:
                alone[KIND][yes, no] |= masks[where[0]]
                continue
            turned = [each[::-1] for each in places] if where and where[0] else places
            if predicate.startswith("relation:") and yes and len(where) == 3:
                for each in places:
                    db.establish(GroundLiteral((predicate, each)))
            elif predicate.startswith("relation:") and yes:
                db.link_all(predicate, turned, masks[where[0]], masks[where[1]])
            elif predicate.startswith("relation:"):
                self._denied.append((predicate, turned))
            elif predicate.startswith("only:"):
                forward = db.links[f"relation:{predicate[5:]}"]
                self.sound &= max(map(int.bit_count, forward.values())) == 1
            elif predicate.startswith("number:"):
                before = len(db.values)
                for at, given in zip(turned, group, strict=True):
                    if given.value != MISSING:
                        db.give((predicate, at), given.value)
                self.sound &= len(db.values) == before + len(group)
            else:
                self.sound = False
                alone[predicate][yes, no] |= masks[0] if len(where) == 1 else 0
                for given in group:
                    db.establish(given.literals[n])

    def finish(self) -> bool:
        """Whether it is certain that no two facts clash."""
        db, denied = self.db, defaultdict[int, int](int)
        for (yes, no), individuals in db.entries.alone[KIND].items():
            db.gain_kinds(individuals, yes)
            denied[no] |= individuals
        return (
            self.sound
            and not any(db.entries.denying(KIND, 0, no) & individuals for no, individuals in denied.items())
            and not any(db.linked(predicate, *pair) for predicate, pairs in self._denied for pair in pairs)
        )


def _clashes(db: Database) -> Iterator[FactsClash]:
    """Each fact that clashes with itself or with an earlier one."""
    earlier: defaultdict[GroundAtom, list[tuple[GroundLiteral, Given]]] = defaultdict(list)
    for literal, given in telling_literals(db.givens):
        assert isinstance(given, Given)
        others = [each for other, each in earlier[literal.cell] if clash(literal, other)]
        earlier[literal.cell].append((literal, given))
        for other in others[:1] or ([given] if literal.yes & literal.no else []):
            yield FactsClash(given, other, literal.cell[0], tuple(db.names[n] for n in literal.cell[1]))
