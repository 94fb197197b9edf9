"""`ask`: a verdict for each question, with its proof, why not, and what it hangs on."""

from collections.abc import Iterable
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, InputError, Place, raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.left_out import caution, labels
from rulewright.ontology.model.situation import Question
from rulewright.queries.dice.answers import measure_of, with_chances
from rulewright.queries.loading.inputs import Given, lines_of, question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.book_doubts import doubts_touching
from rulewright.queries.rulings.citations import cite, cite_rule
from rulewright.queries.rulings.dormant_rulings import dormant_notes
from rulewright.queries.rulings.drafted_logic import drafted_behind, drafted_sentence
from rulewright.queries.rulings.errata_effect import entries_behind, first_printing
from rulewright.queries.rulings.event_doubts import event_doubts
from rulewright.queries.rulings.explanations import explain
from rulewright.queries.rulings.misfits import misfit_warnings
from rulewright.queries.rulings.other_readings import other_readings
from rulewright.queries.rulings.outcomes import printed_value, value_text
from rulewright.queries.rulings.playing import Judged, play, put
from rulewright.queries.rulings.results import Answer, ErratumChange, Explanation
from rulewright.queries.rulings.totals_asked import figure_of, headline_of, parts_meant, parts_possible
from rulewright.queries.wording.figures import value_of
from rulewright.queries.wording.headlines import headline, is_untold, opposite
from rulewright.queries.wording.notes import TOO_MUCH_TO_TRACE, notes_on
from rulewright.queries.wording.omissions import omission_warnings
from rulewright.queries.wording.rejections import diagnostic_of
from rulewright.queries.wording.statements import offer_lines, question_key, spoken
from rulewright.queries.wording.warnings import breach_conflict, conflict_of, warnings_of
from rulewright.queries.wording.why_not import why_not
from rulewright.reasoner.abduction.counterfactuals import Unstated, unstated_facts
from rulewright.reasoner.abduction.missing_inputs import assumptions_in_the_way, doubts_of
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom
from rulewright.reasoner.compiler.lower_inputs import lower_asked, lowering_of
from rulewright.reasoner.engine.judge import Judgement, rule_names
from rulewright.reasoner.engine.premises import Evaluated
from rulewright.reasoner.engine.timeline import Timeline
from rulewright.reasoner.gc_pause import no_collecting

_GROUNDS = ("explanation", "assumed", "to_check", "missing", "searched_fully", "provisional")
_PARTS_SEARCHED = 4


def ask(book: OpenBook, questions: str | Iterable[str], given: Given = (), *, quick: bool = False) -> list[Answer]:
    """Answer each question on its own, after the situation's last event.

    A `quick` answer skips the search for unstated facts and the first printing's answer.
    """
    return _answers(book, questions, given, quick)


@no_collecting()
def _answers(book: OpenBook, questions: str | Iterable[str], given: Given, quick: bool) -> list[Answer]:
    lines = lines_of(given)
    timeline = play(book.program, situation_in(book, lines))
    texts = [questions] if isinstance(questions, str) else list(questions)
    read: list[Question] = []
    mistakes: list[Diagnostic] = []
    for number, text in enumerate(texts, 1):
        try:
            read.append(question_in(book, timeline, text, Place("question", number)))
        except InputError as error:
            mistakes += error.diagnostics
    raise_all(mistakes)
    first = None if quick else first_printing(book, lines)
    words = [line.text for line in lines]
    return [
        _answer(book, timeline, question, first, [text, *words], not quick)
        for text, question in zip(texts, read, strict=True)
    ]


def _answer(
    book: OpenBook,
    played: Timeline,
    question: Question,
    first: tuple[OpenBook, Timeline] | None,
    texts: list[str],
    search: bool,
) -> Answer:
    judged = put(played, question)
    answer = _judged_answer(book, played, question, judged, first, texts, search)
    if book.left_out:
        headline = f"{answer.headline} This is not sure: logic in {labels(book.left_out)} is left out."
        warnings = (*caution(book.left_out), *answer.warnings)
        answer = replace(answer, headline=headline, provisional=True, warnings=warnings, left_out=book.left_out)
    cited = (each.id for each in answer.explanation.relied_on if each.drafted)
    if drafted := tuple(dict.fromkeys((*drafted_behind(judged, question), *cited))):
        headline = f"{answer.headline} {drafted_sentence(drafted)}"
        return replace(answer, drafted=drafted, headline=headline, provisional=True)
    return answer


def _judged_answer(
    book: OpenBook,
    played: Timeline,
    question: Question,
    judged: Judged,
    first: tuple[OpenBook, Timeline] | None,
    texts: list[str],
    search: bool,
) -> Answer:
    rulebook, vocabulary = book.rulebook, book.rulebook.vocabulary
    timeline, query, judgement = judged
    doubts = doubts_of(timeline, query)
    raise_all(diagnostic_of(timeline.program, each) for each in doubts.faults)
    search = search and not question.measure
    unstated = unstated_facts(timeline, query, judgement) if search else Unstated()
    explanation = _explanation(judged, question)
    if judgement.verdict == "silent" or is_untold(judgement, question):
        blocking = (cite(rulebook, clause) for clause in assumptions_in_the_way(timeline, query))
        explanation = replace(explanation, relied_on=tuple(dict.fromkeys((*explanation.relied_on, *blocking))))
    value, by = value_text(book, question, judgement), judgement.rules
    printed = printed_value(book, question, judgement)
    printed = printed and value_of(spoken(vocabulary, question.asked), printed)
    own = (
        {side for decision in judgement.deciding for side in decision.by}
        if isinstance(question.asked, s.Statement | s.NumberOf)
        else set()
    )
    others = ((side, at) for side, at in doubts.conflicts if (side, at) not in own)
    unlike = {(at, side.rule.atom, side.rule.trigger, *side.literals): (side, at) for side, at in others}
    upstream = [conflict_of(timeline, at, side) for side, at in unlike.values()]
    proved = {step.rule for step in explanation.proof}
    upstream += [
        breach_conflict(timeline.db, each)
        for each in timeline.db.breaches
        if not proved.isdisjoint(rule_names(each.instances))
    ]
    searched_fully = unstated.complete and doubts.complete
    assumed = tuple(each.id for each in explanation.relied_on if each.assumed)
    open_facts = bool(unstated.found or doubts.missing or not doubts.complete or (search and not unstated.complete))
    misfits = tuple(misfit_warnings(judged))
    warnings = (
        *misfits,
        *question.warnings,
        *warnings_of(timeline),
        *doubts_touching(book, timeline, (question.asked, query)),
        *omission_warnings(vocabulary, doubts.omissions),
        *event_doubts(book, played, question, judged),
        *other_readings(book, played, question, judged),
    )
    answer = Answer(
        question=question_key(vocabulary, question.asked),
        verdict=judgement.verdict,
        value=value,
        by=by,
        overridden=rule_names(each for decision in judgement.deciding for each, _ in decision.lost),
        clauses=tuple(dict.fromkeys(cite_rule(rulebook, rule).id for rule in by)),
        depends_on=tuple(dict.fromkeys(offer_lines(vocabulary, each) for each in unstated.verdict)),
        missing=tuple(spoken(vocabulary, each) for each in doubts.missing),
        assumed=assumed,
        upstream_conflicts=tuple(dict.fromkeys(upstream)),
        warnings=tuple(dict.fromkeys(warnings)),
        edition=book.edition,
        headline=_qualified(
            headline(
                vocabulary,
                question,
                judgement,
                printed,
                provisional=open_facts,
                missing=[lift_atom(each) for each in doubts.missing],
                disputed=bool(upstream),
            ),
            judgement,
            explanation,
            bool(assumed),
            bool(upstream),
        ),
        untold=is_untold(judgement, question),
        provisional=open_facts
        or not search
        or bool(assumed or upstream or explanation.doubts or misfits)
        or is_untold(judgement, question),
        to_check=tuple(dict.fromkeys(offer_lines(vocabulary, each) for each in unstated.to_check)),
        searched_fully=searched_fully,
        why_not=why_not(timeline, judgement.deciding),
        notes=(*notes_on(timeline, judgement.decisions), *[TOO_MUCH_TO_TRACE] * (not doubts.complete)),
        changed_by_errata=_changed(
            book,
            None if question.measure else first,
            texts,
            spoken(vocabulary, question.asked),
            value or judgement.verdict,
            explanation,
        ),
        explanation=explanation,
        printed=printed,
        plain_terms=tuple(vocabulary.words.phrases.items()),
    )
    dormant = [each.removesuffix(".") for each in dormant_notes(rulebook, (*by, *answer.overridden))]
    answer = replace(answer, warnings=(*answer.warnings, *dormant))
    answer = with_chances(answer, judged, question)
    if question.measure:
        now = answer.value or answer.verdict
        return replace(answer, changed_by_errata=_changed(book, first, texts, answer.question, now, answer.explanation))
    if not isinstance(question.asked, s.ModifierTotal) or judgement.verdict != "yes" or answer.chances:
        return answer
    parts = parts_meant(timeline, question.asked)
    answer = replace(answer, figure=figure_of(timeline, parts, named=False))
    searched = [question.asked]
    if len(parts) == 1 and parts != searched and not question.newcomers:
        # The figure is that of one total, so the reasons and open points are that one's too.
        whole = replace(question, asked=parts[0])
        meant = _judged_answer(book, played, whole, put(played, whole), None, texts, search)
        answer = replace(answer, **{name: getattr(meant, name) for name in _GROUNDS})
        searched = parts
    possible = parts_possible(timeline, question.asked, parts) if search and not question.newcomers else []
    before = answer.to_check
    for part in [each for each in possible if each not in searched][:_PARTS_SEARCHED]:
        more = unstated_facts(*put(played, replace(question, asked=part)))
        to_check = tuple(dict.fromkeys([*answer.to_check, *(offer_lines(vocabulary, each) for each in more.to_check)]))
        answer = replace(
            answer,
            to_check=to_check,
            searched_fully=answer.searched_fully and more.complete and len(possible) <= _PARTS_SEARCHED,
            provisional=answer.provisional or more.found or not more.complete,
        )
    if parts == [question.asked] and answer.to_check == before:
        return answer
    words, caveats = headline_of(timeline, question.asked, parts), (bool(answer.assumed), bool(upstream))
    return replace(answer, headline=_qualified(words, judgement, answer.explanation, *caveats))


def _qualified(sentence: str, judgement: Judgement, explanation: Explanation, assumed: bool, disputed: bool) -> str:
    """An answer that rests on anything but the text says so in its first line."""
    caveats = ["rests on an assumption"] * assumed + ["is arguable"] * bool(explanation.doubts)
    caveats += ["hangs on a conflict"] * (disputed and judgement.verdict in ("yes", "no"))
    return f"{sentence} This {' and '.join(caveats)}." if caveats else sentence


def _explanation(judged: Judged, question: Question) -> Explanation:
    timeline, _, judgement = judged
    asked = question.asked
    if not isinstance(asked, s.ModifierTotal | s.Lookup | s.Aggregate | s.Arithmetic | s.Compare):
        return explain(timeline, judgement.decisions if isinstance(asked, s.Gets) else judgement.deciding[:20])
    if isinstance(asked, s.Compare) and judgement.verdict in ("conflict", "silent"):
        return explain(timeline, judgement.deciding)
    proved = opposite(asked) if isinstance(asked, s.Compare) and judgement.verdict == "no" else asked
    node = lower_asked(lowering_of(timeline.program), proved)
    assert isinstance(node, ir.Compare | ir.Total | ir.Conditional | ir.Aggregate | ir.Arithmetic)
    return explain(timeline, judgement.deciding, Evaluated(node, timeline.db.position))


def _changed(
    book: OpenBook,
    first: tuple[OpenBook, Timeline] | None,
    texts: list[str],
    asked: str,
    now: str,
    explanation: Explanation,
) -> ErratumChange | None:
    if first is None:
        return None
    try:
        question = question_in(*first, texts[0], Place())
        judged = put(first[1], question)
        verdict, value = measure_of(judged, question) if question.measure else (judged.judgement.verdict, None)
    except InputError:
        return None
    before = (value if question.measure else value_text(first[0], question, judged.judgement)) or verdict
    if before == now:
        return None
    return ErratumChange(asked, before, now, entries_behind(book, _explanation(judged, question), explanation, texts))
