"""An answer on the page: the verdict, the sentence that decides it, what it hangs on, and its proof."""

from collections.abc import Iterator, Sequence
from typing import Literal
from urllib.parse import urlencode

from markupsafe import Markup, escape

from rulewright.queries import Answer
from rulewright.queries.pages.wording import (
    Citation,
    Explanation,
    ProofStep,
    Reason,
    Verdict,
    sentence_naming,
    told_sentences,
    verdict_of,
)
from rulewright.ui.app.components.cards import LOOKS, badge, cited, clause_card, folded, notice, sentence
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.state import session
from rulewright.ui.console.text_output import conflict_line, erratum_line

_CLAUSES_SHOWN, _PROOF_STEPS, _PROOF_DEPTH = 3, 150, 12
_STAGES = {
    "searching": "Provisional: still checking other facts…",
    "stopped": "Provisional: other facts were not checked.",
    "open": "Facts not yet given could change this.",
    "closed": "I found no other fact that changes this.",
}
Stage = Literal["searching", "stopped", "open", "closed"]


def show_answer(answer: Answer, stage: Stage, term: str = "") -> None:
    """Every stage takes the same room. `term` is what the question is about; the clause's sentence on it is marked."""
    draw(banner(answer, stage), *clauses(answer.explanation, term, large=True), *remarks(answer))


def banner(answer: Answer, stage: Stage | None = None, verdict: Verdict | None = None) -> Markup:
    """`verdict` is shown in place of the answer's own."""
    verdict = verdict or verdict_of(answer)
    stage = "open" if stage == "closed" and answer.left_out else stage
    sign, word = LOOKS[verdict.look]
    house = any(each.house for each in answer.explanation.relied_on)
    marks = [badge("house")] * house + [badge("drafted")] * bool(answer.drafted)
    return tag(
        f"div.verdict.{verdict.look}" + (f".{stage}" if stage else ""),
        tag("p.word", tag("span.sign", sign, aria_hidden="true"), verdict.word or word, *marks),
        tag("p", verdict.sentence) if verdict.sentence else None,
        tag("p.stage", _STAGES[stage]) if stage else None,
        role="status",
    )


def clauses(explanation: Explanation, term: str = "", *, large: bool = False) -> Iterator[Markup]:
    """A card for each clause that decides, with why it applies and what it overrides."""
    standing = [each for each in explanation.reasons if each.lost_to is None]
    by_clause: dict[Citation, list[Reason]] = {}
    for reason in standing:
        if reason.citation:
            by_clause.setdefault(reason.citation, []).append(reason)
    told = (line for each in standing[:4] if not each.citation for line in told_sentences(explanation, each))
    yield from (tag("p", line) for line in told)
    several = len({each.statement for each in standing}) > 1
    cards = []
    for citation, reasons in by_clause.items():
        lines = dict.fromkeys(grounds(each, several or each.outcome == "conflict") for each in reasons[:4])
        card = clause_card(citation, *(tag("p.quiet", line) for line in lines if line), large=large)
        if marked := sentence_naming(citation.text, term):
            card = Markup(str(card).replace(_in_prose(marked), f"<mark>{_in_prose(marked)}</mark>", 1))
        cards.append(card)
    yield from folded(cards, _CLAUSES_SHOWN, "clauses")
    yield from losers(explanation)


def _in_prose(words: str) -> str:
    return str(escape(words)).replace("&#34;", "&quot;").replace("&#39;", "&#x27;")


def grounds(reason: Reason, with_statement: bool = False) -> str:
    because = [*reason.because_in_words[:6], *[f"and {len(reason.because) - 6} more"] * (len(reason.because) > 6)]
    parts = [f"says {reason.in_words}"] * with_statement + [f"because {'; '.join(because)}"] * bool(because)
    return sentence(", ".join(parts)) if parts else ""


def losers(explanation: Explanation) -> Iterator[Markup]:
    standing = {each.citation for each in explanation.reasons if not each.lost_to}
    lost = {each.citation: each for each in explanation.reasons if each.lost_to and each.citation not in standing}
    for citation, reason in list(lost.items())[:6]:
        if citation:
            yield unfolding(tag("span", f"{reason.outcome.capitalize()}: ", cited(citation)), citation)


def unfolding(summary: str, citation: Citation) -> Markup:
    """A line that opens to show a clause's text."""
    return tag("details.more", tag("summary", summary), clause_card(citation, rulebook_link(citation)))


def rulebook_link(citation: Citation) -> Markup | None:
    address = "rulebook?" + urlencode(session.link().parameters() | {"clause": [citation.id]}, doseq=True)
    return tag("p.quiet", tag("a", "Read it in the rulebook", href=address)) if session.has_page("rulebook") else None


def remarks(answer: Answer) -> Iterator[Markup]:
    """All that qualifies a verdict, but what the search finds."""
    yield from (tag("p", line) for line in answer.notes)
    yield from folded([tag("p.quiet", line) for line in answer.why_not], 3, "reasons")
    yield from caveats([answer.explanation])
    for conflict in answer.upstream_conflicts:
        yield tag("p", badge("conflict"), " ", sentence(conflict_line(conflict)))
    yield from (notice(sentence(warning)) for warning in answer.warnings)


def errata_change(answer: Answer) -> Markup | None:
    change = answer.changed_by_errata
    return tag("p", badge("erratum", "Changed"), " ", erratum_line(change)) if change else None


def caveats(explanations: Sequence[Explanation]) -> Iterator[Markup]:
    """The assumptions, drafts, house rules and doubtful readings beneath the deciding clauses."""
    deciding = {reason.citation for each in explanations for reason in each.reasons if not reason.lost_to}
    for citation in dict.fromkeys(citation for each in explanations for citation in each.relied_on):
        if citation not in deciding and (citation.assumed or citation.house or citation.drafted):
            yield unfolding(tag("span", "Rests on ", cited(citation)), citation)
    for note in dict.fromkeys(note for each in explanations for note in each.doubts):
        yield notice(tag("b", f"Arguable, [{note.citation.id}]: "), note.text)


def proof_diagram(explanation: Explanation) -> Markup:
    """A tree of boxes, from the conclusion down to what was told. A step that is needed twice is spelt out once."""
    shown: set[int] = set()
    citations = {each.id: each for each in explanation.relied_on}
    citations |= {each.citation.id: each.citation for each in explanation.reasons if each.citation}

    def branch(index: int, depth: int) -> Markup:
        step = explanation.proof[index]
        again = index in shown and bool(step.premises)
        shown.add(index)
        lost = step.how in ("overridden", "switched off")
        below = [] if again else [*(n for n in step.premises if not (lost and n in shown)), *step.beat]
        box = tag(
            "div.step." + ("lost" if lost else step.how),
            tag("s" if lost else "span", step.in_words),
            tag("small", "shown above" if again else _source(step, citations)),
        )
        if below and (depth >= _PROOF_DEPTH or len(shown) > _PROOF_STEPS):
            return tag("li", box, tag("p.quiet", "Ask this as a question to follow it further."))
        return tag("li", box, tag("ul", *(branch(n, depth + 1) for n in below)) if below else None)

    return tag("div.wide", tag("ul.proof", *(branch(index, 0) for index in explanation.roots if index not in shown)))


def _source(step: ProofStep, citations: dict[str, Citation]) -> str:
    citation = citations.get(step.clause or "")
    clause = citation.label if citation else f"[{step.clause}]"
    words = {
        "given": "you told me",
        "rule": f"by {clause}",
        "conflict": f"in conflict: {clause}",
        "overridden": f"overridden: {clause}",
        "switched off": f"switched off: {clause}",
        "vocabulary": step.note + "".join(f" [{id}]" for id in step.relies_on),
        "table": f"{clause}, {step.note}",
        "untold": "nothing says otherwise",
        "sum": "worked out",
        "effect": "left so by an event",
        "event": "it happened",
    }
    return words[step.how]
