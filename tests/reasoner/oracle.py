"""Random books, and their meaning in clingo, written from docs/language.md and sharing nothing with the product."""

import random
from dataclasses import dataclass

import clingo

PARENTS = {
    "Foot": ["Unit"], "Horse": ["Unit"], "Lancer": ["Horse"], "Shaken": ["Unit"], "Muddle": ["Unit"],
    "Routed": ["Shaken", "Muddle"], "Bold": ["Unit"], "Spent": ["Unit"], "Woods": ["Terrain"], "Marsh": ["Terrain"],
}  # fmt: skip
UNIT_KINDS = ["Foot", "Horse", "Lancer", "Shaken", "Muddle", "Routed", "Bold", "Spent"]
UNITS, PLACES = ["ann", "bob", "cyd"], ["east", "west"]
MODES = {"may": "may", "may not": "maynot", "must": "must", "need not": "neednot"}
TERMS = [
    *(f"{kind} is a kind of {', '.join(parents)}" for kind, parents in PARENTS.items()),
    "nothing is both Foot and Horse",
    "nothing is both Bold and Shaken",
    "Edge is a modifier worth +1 to melee",
    "Fear is a modifier worth -1 to melee",
    "relation: a Unit is in a Terrain (at most one)",
    "relation: a Unit faces a Unit (symmetric)",
    "relation: a Unit leads a Unit",
    "number: the size of a Unit",
    "number: the pace of a Unit",
    "action: a Unit may flee",
]

MEANING = """
above(K,K) :- kind(K).  above(K,A) :- above(K,P), parent(P,A).
beats(A,C) :- beats(A,B), beats(B,C).
said(L) :- given(L).  said(L) :- says(_,L).  said(L) :- asked(L).

implies(L,L) :- said(L).
implies(L,is(X,A)) :- implies(L,is(X,K)), above(K,A).
implies(L,faces(Y,X)) :- implies(L,faces(X,Y)).
implies(L,no(faces(Y,X))) :- implies(L,no(faces(X,Y))).
implies(L,may(X)) :- implies(L,must(X)).
implies(L,neednot(X)) :- implies(L,maynot(X)).
implied(L) :- implies(_,L).
opposed(L,no(L)) :- implied(L), implied(no(L)).
opposed(is(X,A),is(X,B)) :- implied(is(X,A)), implied(is(X,B)), apart(A,B).
opposed(in(X,S),in(X,T)) :- implied(in(X,S)), implied(in(X,T)), S != T.
opposed(pace(X,M),pace(X,N)) :- implied(pace(X,M)), implied(pace(X,N)), M != N.
opposed(may(X),maynot(X)) :- implied(may(X)), implied(maynot(X)).
opposed(must(X),neednot(X)) :- implied(must(X)), implied(neednot(X)).
opposed(A,B) :- opposed(B,A).
clash(L,M) :- implies(L,A), implies(M,B), opposed(A,B).

struck(R,L) :- says(R,L), says(S,M), beats(S,R), clash(L,M).
lost(R,L) :- says(R,L), given(G), clash(L,G).
left(L) :- says(R,L), not struck(R,L), not lost(R,L).
disputed(L) :- left(L), left(M), clash(L,M).
stands(L) :- given(L).  stands(L) :- left(L), not disputed(L).
holds(A) :- stands(L), implies(L,A).

yes(Q) :- asked(Q), holds(Q).
no(Q) :- asked(Q), not yes(Q), stands(L), clash(Q,L).
conflict(Q) :- asked(Q), not yes(Q), not no(Q), disputed(L), implies(L,Q).
conflict(Q) :- asked(Q), not yes(Q), not no(Q), disputed(L), clash(L,Q).
broken :- given(A), given(B), clash(A,B).
#show yes/1. #show no/1. #show conflict/1. #show broken/0.
"""


@dataclass
class Case:
    """`questions` maps each question to its term in the program, and its verdict if nothing decides it."""

    logic: list[str]
    given: list[str]
    program: list[str]
    questions: dict[str, tuple[str, str]]


def _condition(chance, who, things):
    """A condition in both languages, about the thing `who`."""
    x, kind, place = who.upper(), chance.choice(UNIT_KINDS), chance.choice(["Woods", "Marsh"])
    modifier, mode, n = chance.choice(["Edge", "Fear"]), chance.choice(list(MODES)), chance.randint(1, 6)
    other, apart = chance.choice(UNIT_KINDS), ", ".join(f"W != {each.upper()}" for each in things)
    is_kind = f"holds(is({x},{kind.lower()}))"
    in_place = f"#count {{ T : holds(in({x},T)), holds(is(T,{place.lower()})) }}"
    return chance.choice([
        *[(f"the {who} is {kind}", is_kind)] * 4,
        (f"the {who} is not {kind}", f"not {is_kind}"),
        (f"the {who} is {kind} or {other}", f"1 {{ {is_kind}; holds(is({x},{other.lower()})) }}"),
        (f"the {who} is not in a {place}", f"{in_place} = 0"),
        (f"the {who} gets {modifier}", f"holds(gets({x},{modifier.lower()}))"),
        (f"the {who} {mode} flee", f"holds({MODES[mode]}({x}))"),
        (f"the size of the {who} is at least {n}", f"holds(size({x},S{x}{n})), S{x}{n} >= {n}"),
        (f"the pace of the {who} is less than {n}", f"holds(pace({x},P{x}{n})), P{x}{n} < {n}"),
        (f"the {who} does not lead a {kind}", f"#count {{ W : holds(leads({x},W)), holds(is(W,{kind.lower()})), {apart} }} = 0"),
        (
            f"total(the size of a Unit (led) where the {who} leads the led) is more than {n}",
            f"#sum {{ N,W : holds(leads({x},W)), holds(size(W,N)) }} > {n}",
        ),
    ])  # fmt: skip


def _conclusion(chance, who, things, placed):
    x, kind = who.upper(), chance.choice(UNIT_KINDS)
    modifier, mode, n = chance.choice(["Edge", "Fear"]), chance.choice(list(MODES)), chance.randint(1, 3)
    choices = [
        *[(f"the {who} is {kind}", f"is({x},{kind.lower()})")] * 2,
        (f"the {who} is not {kind}", f"no(is({x},{kind.lower()}))"),
        *[(f"the {who} gets {modifier}", f"gets({x},{modifier.lower()})")] * 2,
        *[(f"the {who} does not get {modifier}", f"no(gets({x},{modifier.lower()}))")] * 2,
        *[(f"the {who} {mode} flee", f"{MODES[mode]}({x})")] * 2,
        (f"the pace of the {who} is {n}", f"pace({x},{n})"),
    ]
    if len(things) == 2:
        choices += [("the u faces the v", "faces(U,V)"), ("the v does not face the u", "no(faces(V,U))")]
    if placed:
        choices.append((f"the {who} is in the spot", f"in({x},SPOT)"))
    return chance.choice(choices)


def _rule(chance, number):
    things, relation = ["u"], chance.choice([None, None, "faces", "leads"])
    lines, body = ["if a Unit (u) is a Unit"], ["unit(U)"]
    if relation:
        things.append("v")
        lines, body = [f"if a Unit (u) {relation} a Unit (v)"], [f"holds({relation}(U,V))", "U != V"]
    placed = chance.random() < 0.2
    if placed:
        lines.append("and a Terrain (spot) is a Woods")
        body.append("holds(is(SPOT,woods))")
    for text, code in (_condition(chance, chance.choice(things), things) for _ in range(chance.randint(0, 2))):
        lines.append(f"and {text}")
        body.append(code)
    conclusions = [_conclusion(chance, chance.choice(things), things, placed) for _ in range(chance.choice([1, 1, 2]))]
    lines += [f"{'and' if n else 'then'} {text}" for n, (text, _) in enumerate(conclusions)]
    beaten = [n for n in range(number) if chance.random() < 0.25]
    head = f"rule r{number}" + (f" overrides {', '.join(f'r{n}' for n in beaten)}" if beaten else "") + ":"
    code = [f"says(r{number},{term}) :- {', '.join(body)}." for _, term in conclusions]
    return [head, *lines], code + [f"beats(r{number},r{n})." for n in beaten]


def random_case(seed):
    chance = random.Random(seed)
    logic = list(TERMS)
    program = [
        f"kind({kind.lower()}). parent({kind.lower()},{each.lower()})."
        for kind, parents in PARENTS.items()
        for each in parents
    ]
    program += ["apart(foot,horse). apart(bold,shaken).", *(f"unit({name})." for name in UNITS)]
    for number in range(chance.randint(3, 7)):
        lines, code = _rule(chance, number)
        logic += lines
        program += code
    facts = [(f"{name} is a Unit", f"is({name},unit)") for name in UNITS] + [
        (f"{name} is a Terrain", f"is({name},terrain)") for name in PLACES
    ]
    for name in UNITS:
        size, kind, denied = chance.randint(1, 6), chance.choice(UNIT_KINDS), chance.choice(UNIT_KINDS)
        other, place, relation = chance.choice(UNITS), chance.choice(PLACES), chance.choice(["faces", "leads"])
        facts.append((f"the size of {name} is {size}", f"size({name},{size})"))
        offered = [
            (0.8, f"{name} is {kind}", f"is({name},{kind.lower()})"),
            (0.1, f"{name} is not {denied}", f"no(is({name},{denied.lower()}))"),
            (0.5, f"{name} is in {place}", f"in({name},{place})"),
            (0.9, f"{name} {relation} {other}", f"{relation}({name},{other})"),
        ]
        facts += [(text, term) for odds, text, term in offered if chance.random() < odds]
    for name in PLACES:
        kind = chance.choice(["Woods", "Marsh"])
        facts.append((f"{name} is a {kind}", f"is({name},{kind.lower()})"))
    questions = {}
    for name in UNITS:
        questions |= {f"{name} is {kind}": (f"is({name},{kind.lower()})", "no") for kind in UNIT_KINDS}
        questions |= {f"{name} is in {place}": (f"in({name},{place})", "no") for place in PLACES}
        questions |= {f"{name} faces {other}": (f"faces({name},{other})", "no") for other in UNITS}
        questions |= {f"{name} gets {each}": (f"gets({name},{each.lower()})", "silent") for each in ("Edge", "Fear")}
        questions |= {f"{name} {mode} flee": (f"{term}({name})", "silent") for mode, term in MODES.items()}
    program += [f"given({term})." for _, term in facts] + [f"asked({term})." for term, _ in questions.values()]
    return Case(logic, [text for text, _ in facts], program, questions)


def expected(case):
    """Each question's verdict, or None if the given facts break the vocabulary."""
    control = clingo.Control(["--warn=none", "0"])
    control.add(MEANING + "\n".join(case.program))
    control.ground()
    with control.solve(yield_=True) as handle:
        models = [model.symbols(shown=True) for model in handle]
    # A conclusion that could stand only by striking out its own rival is not supported, so the least model counts.
    symbols = min(models, key=lambda symbols: sum(each.name == "yes" for each in symbols))
    if any(each.name == "broken" for each in symbols):
        return None
    decided = {str(each.arguments[0]): each.name for each in symbols}
    return {question: decided.get(term, otherwise) for question, (term, otherwise) in case.questions.items()}
