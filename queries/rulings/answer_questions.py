"""`ask`: a verdict for each question, with its proof, why not, and what it hangs on."""

from collections.abc import Iterable
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, InputError, Place, raise_all
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.situation import Question
from rulewright.queries.loading.inputs import Given, lines_of, question_in, situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import cite, cite_rule
from rulewright.queries.rulings.errata_effect import entries_behind, first_printing
from rulewright.queries.rulings.explanations import explain
from rulewright.queries.rulings.outcomes import value_text
from rulewright.queries.rulings.results import Answer, ErratumChange, Explanation
from rulewright.queries.wording.headlines import headline, is_untold, opposite
from rulewright.queries.wording.notes import notes_on
from rulewright.queries.wording.why_not import why_not
from rulewright.reasoner.abduction.counterfactuals import unstated_facts
from rulewright.reasoner.abduction.missing_inputs import assumptions_in_the_way, doubts_of
from rulewright.reasoner.compiler.normalize import add_inequalities_within
from rulewright.reasoner.engine.judge import Judgement, judge
from rulewright.reasoner.engine.timeline import Timeline, play
from rulewright.reasoner.gc_pause import no_collecting
from rulewright.reasoner.provenance.premises import Evaluated
from rulewright.reasoner.provenance.warnings import (
    breach_conflict,
    conflict_of,
    deciding_rules,
    rule_names,
    spoken,
    warnings_of,
)


def ask(book: OpenBook, questions: str | Iterable[str], given: Given = (), *, quick: bool = False) -> list[Answer]:
    """Answer each question on its own, after the situation's last event.

    A `quick` answer skips the search for unstated facts and the first printing's answer.
    """
    return answers_to(book, questions, given, search=not quick)


@no_collecting()
def answers_to(book: OpenBook, questions: str | Iterable[str], given: Given, *, search: bool) -> list[Answer]:
    """Without `search`, no unstated facts are tried, which is most of the work."""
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
    first = first_printing(book, lines) if search else None
    words = [line.text for line in lines]
    return [
        _answer(book, timeline.joined_by(question.newcomers), question, first, [text, *words], search)
        for text, question in zip(texts, read, strict=True)
    ]


def _answer(
    book: OpenBook,
    timeline: Timeline,
    question: Question,
    first: tuple[OpenBook, Timeline] | None,
    texts: list[str],
    search: bool,
) -> Answer:
    rulebook, vocabulary = book.rulebook, book.rulebook.vocabulary
    judgement = judge(timeline, question)
    doubts = doubts_of(timeline, question)
    raise_all(doubts.faults)
    unstated = unstated_facts(timeline, question, judgement, search)
    explanation = _explanation(timeline, question, judgement)
    if judgement.verdict == "silent" or is_untold(judgement, question):
        blocking = (cite(rulebook, clause) for clause in assumptions_in_the_way(timeline, question))
        explanation = replace(explanation, relied_on=tuple(dict.fromkeys((*explanation.relied_on, *blocking))))
    value, by = value_text(book, question, judgement), deciding_rules(judgement)
    own = (
        {side for decision in judgement.deciding for side in decision.by}
        if isinstance(question.asked, s.Statement | s.NumberOf)
        else set()
    )
    upstream = [conflict_of(timeline, at, side) for side, at in doubts.conflicts if (side, at) not in own]
    proved = {step.rule for step in explanation.proof}
    upstream += [
        breach_conflict(timeline.board, each)
        for each in timeline.board.breaches
        if not proved.isdisjoint(rule_names(each.instances))
    ]
    offers = unstated.offers
    telling = [facts for facts in (*unstated.verdict, *unstated.others) if facts != {s.affirmed(question.asked)}]
    searched_fully = unstated.complete and doubts.complete
    assumed = tuple(each.id for each in explanation.relied_on if each.assumed)
    open_facts = bool(unstated.verdict or unstated.others or doubts.missing or (search and not searched_fully))
    return Answer(
        question=spoken(vocabulary, question.asked),
        verdict=judgement.verdict,
        value=value,
        by=by,
        overridden=rule_names(each for decision in judgement.deciding for each, _ in decision.lost),
        clauses=tuple(dict.fromkeys(cite_rule(rulebook, rule).id for rule in by)),
        depends_on=tuple(dict.fromkeys(map(offers.worded, sorted(unstated.verdict, key=offers.order)))),
        missing=tuple(spoken(vocabulary, each) for each in doubts.missing),
        assumed=assumed,
        upstream_conflicts=tuple(dict.fromkeys(upstream)),
        warnings=tuple(warnings_of(timeline)),
        edition=book.edition,
        headline=_qualified(
            headline(
                vocabulary,
                question,
                judgement,
                value,
                provisional=open_facts,
                lacking=bool(doubts.missing),
                disputed=bool(upstream),
            ),
            judgement,
            explanation,
            bool(assumed),
            bool(upstream),
        ),
        untold=is_untold(judgement, question),
        provisional=open_facts or bool(assumed or upstream or explanation.doubts) or is_untold(judgement, question),
        to_check=tuple(dict.fromkeys(map(offers.worded, offers.most_general(telling)))),
        searched_fully=searched_fully,
        why_not=why_not(timeline, judgement.deciding),
        notes=tuple(notes_on(timeline, judgement.decisions)),
        changed_by_errata=_changed(
            book, first, texts, spoken(vocabulary, question.asked), value or judgement.verdict, explanation
        ),
        explanation=explanation,
    )


def _qualified(sentence: str, judgement: Judgement, explanation: Explanation, assumed: bool, disputed: bool) -> str:
    """An answer that rests on anything but the text says so in its first line."""
    caveats = ["rests on an assumption"] * assumed + ["is arguable"] * bool(explanation.doubts)
    caveats += ["hangs on a conflict"] * (disputed and judgement.verdict in ("yes", "no"))
    return f"{sentence} This {' and '.join(caveats)}." if caveats else sentence


def _explanation(timeline: Timeline, question: Question, judgement: Judgement) -> Explanation:
    asked = question.asked
    if not isinstance(asked, s.ModifierTotal | s.Lookup | s.Aggregate | s.Arithmetic | s.Compare):
        return explain(timeline, judgement.decisions if isinstance(asked, s.Gets) else judgement.deciding[:20])
    if isinstance(asked, s.Compare) and judgement.verdict in ("conflict", "silent"):
        return explain(timeline, judgement.deciding)
    proved = opposite(asked) if isinstance(asked, s.Compare) and judgement.verdict == "no" else asked
    assert not isinstance(proved, s.Is | s.Related | s.Gets | s.Acts)
    node = add_inequalities_within(proved, timeline.program.vocabulary)
    return explain(timeline, judgement.deciding, Evaluated(node, timeline.board.position))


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
        timeline = first[1].joined_by(question.newcomers)
        judgement = judge(timeline, question)
    except InputError:
        return None
    before = value_text(first[0], question, judgement) or judgement.verdict
    if before == now:
        return None
    return ErratumChange(
        asked, before, now, entries_behind(book, _explanation(timeline, question, judgement), explanation, texts)
    )
