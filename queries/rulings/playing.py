"""Putting a situation and a question to the engine: they are lowered on the way in, and a refusal is worded."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from rulewright.ontology.errors import raise_all, refuse
from rulewright.ontology.model.situation import Faces, Question, Situation, Step
from rulewright.queries.wording.rejections import diagnostic_of
from rulewright.queries.wording.statements import spoken
from rulewright.reasoner.compiler.lower import lower_number
from rulewright.reasoner.compiler.lower_inputs import lower_question, lower_situation, program_counting, program_for
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.compiler.scenario import Query, Scenario
from rulewright.reasoner.engine import timeline as engine
from rulewright.reasoner.engine.judge import Judgement, judge
from rulewright.reasoner.engine.rejections import Rejection
from rulewright.reasoner.engine.timeline import Timeline


class Judged(NamedTuple):
    """The `timeline` is the one that the question's newcomers have joined."""

    timeline: Timeline
    query: Query
    judgement: Judgement


def play(program: Program, situation: Situation, *, whole: bool = False) -> Timeline:
    """Unless `whole`, a rule is evaluated only once something asks for its conclusions."""
    program = program_for(program, situation)
    with _worded(program):
        scenario = lower_situation(program, situation)
        waiting = deque(n for n, step in enumerate(situation.steps) if step.faces)
        for faces in (*situation.faces, None):
            while waiting and (faces is None or waiting[0] < faces.after):
                scenario = _with_event_rolls(program, scenario, situation.steps[waiting[0]], waiting.popleft())
            scenario = _with_roll(program, scenario, faces) if faces else scenario
        return engine.play(program, scenario, whole=whole)


def _with_roll(program: Program, scenario: Scenario, faces: Faces) -> Scenario:
    from rulewright.reasoner.chance.faces import BadFaces, rolls_from

    then = engine.play(program, replace(scenario, steps=scenario.steps[: faces.after]))
    try:
        return replace(scenario, rolls=(*scenario.rolls, *rolls_from(then, lower_number(faces.number), faces.faces)))
    except BadFaces as fault:
        hint = "give the rolls in the order that they are made, and each die once, as it stands after any re-roll"
        message = f"the dice for {spoken(program.vocabulary, faces.number)} {fault}"
        raise refuse("bad-roll", message, faces.place, hint) from None


def _with_event_rolls(program: Program, scenario: Scenario, said: Step, index: int) -> Scenario:
    from rulewright.reasoner.chance.event_faces import with_faces
    from rulewright.reasoner.chance.faces import BadFaces

    steps = scenario.steps
    try:
        before = engine.play(program, replace(scenario, steps=steps[:index]))
        rolled = with_faces(before, steps[index], said.faces, said.is_total)
    except BadFaces as fault:
        hint = "give each die once, in the order that the rules roll them; a declared number's dice have their own line"
        message = f'the dice for "{spoken(program.vocabulary, said.what)}" {fault}'
        raise refuse("bad-roll", message, said.place, hint) from None
    return replace(scenario, steps=(*steps[:index], rolled, *steps[index + 1 :]))


def put(timeline: Timeline, question: Question) -> Judged:
    query = lower_question(timeline.program, question, timeline.scenario.origin)
    if (program := program_counting(timeline.program, query)) is not timeline.program:
        timeline = play(program, situation_of(timeline))
    with _worded(timeline.program):
        timeline = timeline.joined_by(query.newcomers)
        return Judged(timeline, query, judge(timeline, query))


def situation_of(timeline: Timeline) -> Situation:
    assert isinstance(timeline.scenario.origin, Situation)
    return timeline.scenario.origin


@contextmanager
def _worded(program: Program) -> Iterator[None]:
    try:
        yield
    except Rejection as rejection:
        raise_all(diagnostic_of(program, problem) for problem in rejection.problems)
