"""`has moved this turn`, where the book has the event but no state for it. The fix has the rules that keep one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulewright.ontology.language.english import participle_bases, present_participle, third_person, with_article
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model.axioms import UNIT, Signature

_DONE = re.compile(
    r"\b(?:(?P<helper>has|have|did|was|were)(?P<denied> not|n't| neither)?(?: yet| already)?(?P<been> been)? )?"
    r"(?P<verb>[a-z]+)(?: (?P<joint>or|nor|and) (?P<second>[a-z]+))??(?: at| into)?(?: an? (?P<whom>[A-Z]\w*))?"
    r"(?: yet| already| earlier)?"
    r"(?:(?: in| during)? this (?P<period>[a-z]+)\b"
    r"|(?(helper)(?=$|,| (?:and|then|unless|becomes?|gets?|may|must|cannot|is|are)\b)|(?!)))"
)
_SHARING_ITS_PERIOD = r"(?<!is )\b([a-z]+ed|shot)(?= (?:or|and) (?:was|were|has|have|did) [a-z ]+? (this [a-z]+))"
_PLURAL = r"(?:[^s]s (?:that|which|who)|\bthey) $"


class _Mark(NamedTuple):
    """The `state` that an `event` gives to its `kind` of thing, which the event's words label `marked`."""

    state: str
    kind: str
    event: str


def with_a_memory(lexicon: Lexicon, text: str, book: Iterable[str]) -> Repair | None:
    """`book` has all the lines of logic. A state that one of them gives is the writer's own to keep."""
    additions, notes, given = list[str](), list[str](), " ".join(book)

    def reworded(found: re.Match[str]) -> str:
        verbs = list(filter(None, found.group("verb", "second")))
        marks = [each for verb in verbs if (each := _mark(lexicon, found, verb))]
        kept = any(lexicon.kinds.get(verb.title()) or f"becomes {verb.title()}" in given for verb in verbs)
        if kept or len(marks) < len(verbs) or (found["denied"] and found["joint"] == "and"):
            return found[0]
        ending = (each for each in ("turn", "round") if ("event", f"the {each} ends") in lexicon.vocabulary.signatures)
        if not (period := found["period"] or next(ending, "")):
            return found[0]
        notes.extend([f'"{found[0]}" is taken to mean this {period}'] * (not found["period"]))
        if period != "turn":
            marks = [each._replace(state=f"{each.state} This {period.title()}") for each in marks]
        additions.extend(line for each in marks for line in _keeping(lexicon, each, period))
        plural = found["helper"] in ("have", "were") or re.search(_PLURAL, found.string[: found.start()])
        verb = ("are" if plural else "is") + " not" * bool(found["denied"])
        joint = " and " if found["denied"] or found["joint"] == "and" else " or "
        return joint.join(f"{verb} {each.state}" for each in marks)

    whole = re.sub(_SHARING_ITS_PERIOD, r"\1 \2", text)
    line = _DONE.sub(reworded, whole)
    if line == whole:
        return None
    ending = next((each.removeprefix("event: ") for each in additions if each.startswith("event: ")), "")
    notes += [f'the players must then state "{ending}"'] * bool(ending)
    return Repair(line, tuple(dict.fromkeys(additions)), note="; ".join(notes))


def _mark(lexicon: Lexicon, found: re.Match[str], verb: str) -> _Mark | None:
    passive = bool(found["been"]) or found["helper"] in ("was", "were")
    bases = [verb] if found["helper"] == "did" else list(filter(None, participle_bases(verb)))
    whom = found["whom"] and lexicon.kinds.get(found["whom"])
    if found["whom"] and (passive or not whom):
        return None
    marks = []
    for event in lexicon.vocabulary.of_sort("event"):
        words = event.pattern.split()
        base = next((each for each in bases if words[:2] == ["_", third_person(each)]), "")
        if passive and words[:3] == ["_", "is", verb]:
            marks.append(_marking(event, f"Lately {verb.title()}", 0))
        elif base and passive and event.kinds[1:]:
            marks.append(_marking(event, f"Lately {verb.title()}", 1))
        elif base and not passive and (event.kinds[1:] or not whom):
            state = f"Done {present_participle(base).title()}" + f" {with_article(whom or '').title()}" * bool(whom)
            marks.append(_marking(event, state, 0, whom or ""))
    # Of several events with the verb, only one of the bare verb stands for them all.
    bare = [each for each in marks if each.event.endswith(f"(marked) {third_person(bases[0]) if bases else ''}")]
    return next(iter(bare or marks), None) if bare or not marks[1:] else None


def _marking(event: Signature, state: str, place: int, whom: str = "") -> _Mark:
    kinds = [whom if whom and n == 1 else each for n, each in enumerate(event.kinds)]
    things = [with_article(each) + " (marked)" * (n == place) for n, each in enumerate(kinds)]
    return _Mark(state, kinds[place], event.pattern.replace("_", "{}").format(*things))


def _keeping(lexicon: Lexicon, mark: _Mark, period: str) -> list[str]:
    if lexicon.kinds.get(mark.state):
        return []
    root, name = lexicon.vocabulary.root(mark.kind), mark.state.casefold().replace(" ", "-")
    edges = (f"the {period} {each}" for each in ("ends", "starts", "begins"))
    edge = next((each for each in edges if ("event", each) in lexicon.vocabulary.signatures), "")
    return [
        f"{mark.state} is a state" + f" of {with_article(root)}" * (root != UNIT),
        *[f"event: the {period} ends"] * (not edge),
        f"rule {name}: when {mark.event}, the marked becomes {mark.state}",
        f"rule {name}-ends: when {edge or f'the {period} ends'}, every {mark.state} {root} stops being {mark.state}",
    ]
