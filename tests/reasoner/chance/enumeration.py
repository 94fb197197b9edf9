"""Seeded random books, each with a plain Python twin that rolls every die one by one. It shares no code with the reasoner."""

import random
from collections import Counter
from fractions import Fraction

UNITS = ("red", "blue")
NAMES = ("first", "second", "third")


def enumerated(play):
    """The chance of each result of `play(die)`, over every sequence of faces that `die(sides)` can return."""
    found, waiting = Counter(), [()]
    while waiting:
        start, rolled = waiting.pop(), []

        def die(sides, start=start, rolled=rolled):
            if len(rolled) >= len(start):
                waiting.extend((*(face for face, _ in rolled), other) for other in range(2, sides + 1))
            rolled.append((start[len(rolled)] if len(rolled) < len(start) else 1, sides))
            return rolled[-1][0]

        result, ways = play(die), 1
        for _, sides in rolled:
            ways *= sides
        found[result] += Fraction(1, ways)
    return dict(found)


class Game:
    """One way that the dice fall. Each number is rolled when it is first read."""

    def __init__(self, book, die):
        self.book, self.die, self.rolled = book, die, {}
        self.strength, self.disordered = dict.fromkeys(UNITS, 0), set()

    def roll(self, n, unit):
        if (n, unit) not in self.rolled:
            self.rolled[n, unit] = self.book.numbers[n].roll(self, unit)
        return self.rolled[n, unit]

    def number(self, n, unit):
        return self.roll(n, unit)[0]

    def is_a(self, kind, unit):
        if kind == "Shaken":
            return not self.is_a("Lancer", unit) and self.number(0, unit) <= self.book.nerve
        return kind in self.book.kinds[unit]

    def burst(self, unit, other):
        book = self.book
        self.strength[other] += book.blow[1](self, unit) + self.die(2)
        if other not in self.disordered and self.die(3) >= book.upset:
            self.disordered.add(other)
            self.strength[other] -= self.die(2)


def a_sum(rng, n):
    """Of the numbers before the nth: its words, and its value in a game. It is never negative."""
    k, c = rng.randrange(n) if n else 0, rng.randint(1, 2)
    name = f"the {NAMES[k]} of"
    choices = [(str(c), lambda game, unit: c)]
    if n:
        choices += [
            (f"{name} the Unit", lambda game, unit: game.number(k, unit)),
            (f"{name} the Unit", lambda game, unit: game.number(k, unit)),
            (f"the natural 2s in {name} the Unit", lambda game, unit: game.roll(k, unit)[1].count(2)),
            ("the melee total of the Unit", lambda game, unit: 2 * game.is_a("Shaken", unit)),
            (f"greatest({name} a Unit (any))", lambda game, unit: max(game.number(k, each) for each in UNITS)),
            (
                "count(a Unit (any) where the any is Shaken)",
                lambda game, unit: sum(game.is_a("Shaken", u) for u in UNITS),
            ),
        ]
    return rng.choice(choices)


class Pool:
    def __init__(self, rng, n):
        self.count, self.operand, self.extra = (
            a_sum(rng, n),
            a_sum(rng, n),
            a_sum(rng, n) if rng.random() < 0.3 else None,
        )
        self.reading = rng.choice(["total", "highest", "lowest", "successes", "successes", "failures", "kills"])
        self.sides = rng.choice([2, 3])

    def words(self):
        dice = f"(min(2, {self.count[0]})) D{self.sides}"
        pool = {"total": dice, "highest": f"the highest of {dice}", "lowest": f"the lowest of {dice}"}.get(self.reading)
        pool = pool or f"the {self.reading} of {dice} needing (1 + {self.operand[0]})"
        return f"({pool}) + {self.extra[0]}" if self.extra else pool


class Number:
    def __init__(self, rng, n):
        self.name, self.plain = NAMES[n], Pool(rng, n)
        kinds = ["Guard", "Infantry", "Cavalry", *["Shaken"] * 2 * bool(n)]
        self.exception = (rng.choice(kinds), Pool(rng, n)) if rng.random() < 0.5 else None
        effects = ["1s", "add", "cancel"] + ["failures", "succeed", "fail"] * (
            self.plain.reading in ("successes", "failures")
        )
        effects += ["carry"] * (self.plain.reading == "kills")
        self.rules = {effect: rng.choice(kinds) for effect in rng.sample(effects, rng.randint(0, 2))}
        self.denier = rng.choice(kinds) if "1s" in self.rules and rng.random() < 0.5 else None
        self.cancelled = a_sum(rng, n)

    def logic(self):
        name, of = self.name, f"the {self.name} of the Unit"
        said = {
            "1s": f"1s are re-rolled for {of}",
            "failures": f"failures are re-rolled for {of}",
            "succeed": f"a natural 2 always succeeds for {of}",
            "fail": f"a natural 1 always fails for {of}",
            "add": f"a natural 2 adds D2 to {of}",
            "cancel": f"({self.cancelled[0]}) cancels {of}",
            "carry": f"excess is carried over for {of}",
        }
        yield f"number: the {name} of a Unit\nrule {name}: the {name} of a Unit is {self.plain.words()}"
        if self.exception:
            kind, pool = self.exception
            yield f"rule {name}-but overrides {name}: if a Unit is {kind} then {of} is {pool.words()}"
        for effect, kind in self.rules.items():
            yield f"rule {name}-{effect}: if a Unit is {kind} then {said[effect]}"
        if self.denier:
            yield f"rule {name}-no overrides {name}-1s: if a Unit is {self.denier} then 1s are not re-rolled for {of}"

    def roll(self, game, unit):
        pool = self.exception[1] if self.exception and game.is_a(self.exception[0], unit) else self.plain
        has = {effect for effect, kind in self.rules.items() if game.is_a(kind, unit)}
        has -= {"1s"} if self.denier and game.is_a(self.denier, unit) else set()
        tested = pool.reading in ("successes", "failures")
        need = 1 + pool.operand[1](game, unit) if tested or pool.reading == "kills" else 0

        def succeeds(face):
            return ("succeed" in has and face == 2) or (face >= need and not ("fail" in has and face == 1))

        faces = []
        for _ in range(min(2, pool.count[1](game, unit))):
            face = game.die(pool.sides)
            again = ("1s" in has and face == 1) or (tested and "failures" in has and not succeeds(face))
            faces.append(game.die(pool.sides) if again else face)
        kills = taken = 0
        for face in faces if pool.reading == "kills" else ():
            taken += face
            while taken >= need:
                kills, taken = kills + 1, taken - need if "carry" in has else 0
        value = {
            "total": sum(faces),
            "highest": max(faces, default=0),
            "lowest": min(faces, default=0),
            "successes": sum(map(succeeds, faces)),
            "failures": sum(not succeeds(face) for face in faces),
            "kills": kills,
        }[pool.reading]
        value += sum(game.die(2) for face in faces if face == 2 and "add" in has)
        value = max(0, value - self.cancelled[1](game, unit)) if "cancel" in has else value
        return value + (pool.extra[1](game, unit) if pool.extra else 0), faces


class SeededBook:
    """For the terms of tests/writing.py."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.numbers = [Number(rng, n) for n in range(len(NAMES))]
        sorts = [["Infantry"], ["Cavalry"], ["Cavalry", "Lancer"], ["Infantry", "Guard"], ["Cavalry", "Guard"]]
        self.kinds = {unit: rng.choice(sorts) for unit in UNITS}
        self.nerve, self.upset, self.blow = rng.randint(0, 2), rng.randint(2, 3), a_sum(rng, 1)
        self.events = [rng.sample(UNITS, 2) for _ in range(2)]

    def logic(self):
        blow = self.blow[0].replace("the Unit", "the router")
        lines = [line for number in self.numbers for line in number.logic()]
        return (
            "\n".join(lines)
            + f"""
rule shaken: if the first of a Unit is at most {self.nerve} then the Unit is Shaken
rule lancers overrides shaken: a Lancer is not Shaken
rule fury: a Shaken Unit gets Shock
number: the bruises of a Unit
the bruises of a Unit starts at 0
relation: a Unit is upset by a Unit
rule blow: when a Unit (router) bursts through a Unit (friend) then the bruises of the friend goes up by D2 + {blow}
rule upset:
  when a Unit (router) bursts through a Unit (friend)
  and the friend is not Disordered and D3 is at least {self.upset}
  then the friend becomes Disordered and the friend rallies
rule rally: when a Unit rallies then the bruises of the Unit goes down by D2
"""
        )

    def facts(self):
        return [f"{unit} is a {kind}" for unit, kinds in self.kinds.items() for kind in kinds]

    def after_events(self, die):
        game = Game(self, die)
        for unit, other in self.events:
            game.burst(unit, other)
        return game
