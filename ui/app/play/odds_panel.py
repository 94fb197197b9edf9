"""Some odds on a page: the result, its chart, and each roll on the way to it."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

import streamlit as st
from markupsafe import Markup

from rulewright.queries import Diagnostic, InputError
from rulewright.queries.pages.odds import Chance, Citation, Odds, Reason, Stage, average_words, chance_words
from rulewright.ui.app.charts.chance_chart import chance_chart
from rulewright.ui.app.components.cards import clause_card, notice, sentence
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.play import controls


def result(columns: Mapping[str, Odds]) -> None:
    """The odds as they stand, and perhaps those after a change, each under its heading."""
    first, *others = columns.values()
    lines = [tag("p", tag("b", f"{heading}: "), _figure(each)) for heading, each in columns.items()]
    same = any(each.chances == first.chances and not each.missing for each in others)
    charted = {heading: each.chances for heading, each in columns.items() if each.chances and not each.missing}
    conflicts = (each for odds in columns.values() for each in odds.conflicts)
    warnings = [each for odds in columns.values() for each in odds.warnings]
    warnings += [f"The rules {' and '.join(each.rules)} conflict on {each.question}." for each in conflicts]
    draw(
        tag("h2", sentence(first.question).removesuffix(".")),
        *(lines if others else [tag("p", tag("b", sentence(_figure(first))))]),
        tag("p.quiet", "The change makes no difference to these odds.") if same else None,
        *map(notice, dict.fromkeys(warnings)),
        chance_chart(charted) if any(len(each) > 1 for each in charted.values()) else None,
    )


def _figure(odds: Odds) -> str:
    if odds.missing:
        return "it depends on a number that is not given"
    if odds.verdict == "conflict":
        return "the rules conflict"
    if [each.outcome for each in odds.chances] == ["silent"]:
        return "the rules give no answer here"
    if len(odds.chances) == 1:
        return f"{odds.chances[0].outcome}, for certain"
    if odds.value is None:
        return "it depends on the dice"
    if {each.outcome for each in odds.chances} <= {"yes", "no", "silent"}:
        return f"a chance of {chance_words(Fraction(odds.value))}"
    return f"{average_words(Fraction(odds.value))} on average"


def chain(odds: Odds, rolled: Callable[[str], None]) -> None:
    """A number that only passes on the one before it is left out, and lends its clauses to the next."""
    passed: list[Stage] = []
    first = next((each for each in odds.chain if each.rolled and len(each.chances) > 1), None)
    for n, stage in enumerate(odds.chain):
        passed.append(stage)
        if stage.rolled or n in (0, len(odds.chain) - 1) or stage.chances != odds.chain[n - 1].chances:
            draw(_stage(passed))
            passed = []
            if stage.rolled and len(stage.chances) > 1 and (stage.dice or stage is first):
                _roll_field(stage, rolled)


def aftermath(odds: Odds, shown: Odds) -> None:
    """What events add to the chain that was `shown`. Their rolls belong to no number, so they are no stage of it."""
    reasons = [each for each in odds.reasons if not any(each in stage.reasons for stage in shown.chain)]
    clauses = [each.citation for each in reasons if each.citation and not each.lost_to]
    if clauses:
        draw(_step(odds.question, _figure(odds), (), reasons, clauses))


def _stage(stages: list[Stage]) -> Markup:
    stage = stages[-1]
    if len(stage.chances) == 1:
        figure = stage.chances[0].outcome
    else:
        figure = f"{average_words(Fraction(stage.average))} on average" if stage.average else "by the dice"
    reasons = [reason for each in stages[::-1] for reason in each.reasons]
    return _step(stage.number, figure, stage.chances, reasons, [one for each in stages[::-1] for one in each.clauses])


def _step(
    heading: str, figure: str, chances: Sequence[Chance], reasons: Sequence[Reason], cited: Sequence[Citation]
) -> Markup:
    said = dict.fromkeys(each.in_words + f" ({each.outcome})" * bool(each.lost_to) for each in reasons)
    clauses = dict.fromkeys(cited)
    why = tag(
        "details",
        tag("summary", " ".join(f"[{each.id}]" for each in clauses) or "As given"),
        chance_chart({"": chances}) if len(chances) > 1 else None,
        tag("ul", *(tag("li", sentence(each)) for each in said)),
        *map(clause_card, clauses),
    )
    return tag("div.stage", tag("p", f"{sentence(heading).removesuffix('.')}: ", tag("b", figure)), why)


def _roll_field(stage: Stage, rolled: Callable[[str], None]) -> None:
    """Several numbers are faces, and so is one where a single die is rolled. Any other is the roll's result."""
    single = bool(re.fullmatch(r"1D\d+( needing [^,]*)?", stage.dice))

    def submit(text: str) -> None:
        possible, text = [each.outcome for each in stage.chances], text.strip()
        faces = re.findall(r"\d+", text) if re.fullmatch(r"\d+([\s,;]+\d+)*,?", text) else []
        result = next((each for each in possible if text.casefold() in (each.casefold(), each.rstrip('"cm%'))), None)
        if len(faces) > 1 or (faces and single):
            rolled(f"the dice for {stage.number} show {', '.join(faces)}")
        elif result and not single:
            rolled(f"{stage.number} is {result}")
        else:
            hint = "give each die, with spaces between"
            hint += f", or else the result, from {possible[0]} to {possible[-1]}" * (not single)
            raise InputError(Diagnostic("bad-roll", f"{stage.number} cannot be {text}", hint=hint))

    with st.container(key=f"roll-{stage.number}"):
        draw(tag("p.quiet", f"Roll {stage.dice or 'the dice'}. Type each die as it stands after any re-roll."))
        example = "The die" if single else "Each die, or the result"
        controls.value_field(
            f"rolled-{stage.number}", f"What you rolled for {stage.number}", "As rolled", submit, example
        )
