"""A ruling on the page: each unit's modifiers with their totals, those denied and why, and all else that follows."""

from collections.abc import Iterator, Sequence

import streamlit as st
from markupsafe import Markup

from rulewright.queries import OpenBook, Ruling
from rulewright.queries.play.house_rules import Gap, gaps
from rulewright.queries.rulings.full_ruling import Conclusion
from rulewright.queries.rulings.modifiers import Modifier
from rulewright.queries.rulings.results import Explanation
from rulewright.ui.app.components import answer_card
from rulewright.ui.app.components.cards import LOOKS, badge, cited, folded, notice, sentence
from rulewright.ui.app.components.markup import draw, plain, tag
from rulewright.ui.app.play import house_ruling_form, question_panel
from rulewright.ui.console.text_output import erratum_line, total_line

_STATUS = {
    "applies": ("yes", "Applies"),
    "denied": ("no", "Denied"),
    "conflict": ("conflict", "Conflict"),
    "suppressed": ("silent", "Does not count"),
}
_GLANCED, _UNITS_AT_ONCE, _CONCLUSIONS_SHOWN, _MOST_CONCLUSIONS = 8, 4, 6, 200


def summary(ruled: Ruling) -> None:
    """The ruling at a glance, for when no question is asked. Each line is a tap away from its own verdict."""
    lines = [("conflict", f"Conflict: {each.question}", each.question) for each in ruled.conflicts if not each.event]
    for unit in dict.fromkeys(each.unit for each in ruled.modifiers):
        groups = _alike([each for each in ruled.modifiers if each.unit == unit and each.status != "conflict"])
        lines += [(_look(group), _brief(group), group[0].question) for group in groups]
    for each in sorted(ruled.conclusions, key=_plainness)[: max(0, _GLANCED // 2 - len(lines))]:
        assumed = any(citation.assumed for citation in each.explanation.relied_on)
        words = each.statement + " (assumed)" * assumed + _sources(each.explanation)
        lines += [("assumed" if assumed else "yes", words, each.statement)] * (each.sort in ("state", "action"))
    with st.container(key="summary", gap=None):
        for n, (look, words, question) in enumerate(lines[:_GLANCED]):
            label = plain(f"{LOOKS[look][0]} {words}")
            st.button(
                label, f"glance-{look}-{n}", on_click=question_panel.put, args=(question,), type="tertiary", wrap=True
            )
        more = f"And {len(lines) - _GLANCED} more below. " * (len(lines) > _GLANCED)
        nothing = "No modifier applies so far." if ruled.conclusions else "No rule applies to what you have told me."
        draw(tag("p.quiet", f"{more}Tap a line for its ruling." if lines else nothing))
    draw(*(notice(sentence(each)) for each in ruled.warnings))


def _sources(explanation: Explanation) -> str:
    deciding = dict.fromkeys(each.citation for each in explanation.reasons if not each.lost_to)
    house = " (house rule)" * any(each.house for each in explanation.relied_on)
    arguable = " (arguable)" * bool(explanation.doubts)
    return house + arguable + "".join(f" [{each.id}]" for each in list(deciding)[:2] if each)


def details(book: OpenBook, ruled: Ruling) -> None:
    units = list(dict.fromkeys(each.unit for each in ruled.modifiers))
    if units:
        draw(tag("h2", "Modifiers", id="modifiers"))
    if len(units) > _UNITS_AT_ONCE:
        units = [st.selectbox("Of which unit?", units)]
    for unit in units:
        with st.container(border=True, gap="xsmall"):
            _unit(book, ruled, unit)
    if ruled.conclusions:
        rows = [_conclusion(each) for each in sorted(ruled.conclusions, key=_plainness)[:_MOST_CONCLUSIONS]]
        rows += [tag("p.quiet", "There are more: ask about any of them.")] * (len(ruled.conclusions) > len(rows))
        draw(tag("h2", "What else follows"), tag("div.rows", *folded(rows, _CONCLUSIONS_SHOWN, "that follow")))
    changes = [
        tag("p.quiet", badge("erratum", "Changed"), " ", erratum_line(each, with_question=True))
        for each in ruled.changed_by_errata
    ]
    closing = (
        f"{book.title}, {ruled.edition}. This is on what you have told me: a question shows what else could matter."
    )
    draw(*folded(changes, 3, "changes"), tag("p.quiet", closing))


def _unit(book: OpenBook, ruled: Ruling, unit: str) -> None:
    draw(tag("h3", unit))
    modifiers, lacking = [each for each in ruled.modifiers if each.unit == unit], gaps(book)
    for purpose in dict.fromkeys(each.to for each in modifiers):
        for group in _alike([each for each in modifiers if each.to == purpose]):
            first = group[0]
            draw(_modifiers(group))
            with st.container(horizontal=True, key=f"acts-{ruled.modifiers.index(first)}"):
                for each in group:
                    words, question = plain(f"Ruling on {each.modifier}"), f"{each.question}?"
                    st.button(words, question, on_click=question_panel.put, args=(question,), type="tertiary")
                if first.status == "applies" and first.worth is None and Gap(first.modifier, purpose) in lacking:
                    with st.popover("Agree a value", type="tertiary"):
                        house_ruling_form.supply(book, Gap(first.modifier, purpose), first.question)
        draw(*(tag("p.total", total_line(t)) for t in ruled.totals if (t.unit, t.to) == (unit, purpose) and purpose))


def _alike(modifiers: Sequence[Modifier]) -> list[list[Modifier]]:
    """Each on its own, those that apply first; but those that are denied for the very same reason together."""
    groups: dict[object, list[Modifier]] = {}
    for each in sorted(modifiers, key=lambda each: each.status != "applies"):
        reasons = tuple((reason.rule, reason.because) for reason in each.explanation.reasons)
        groups.setdefault(
            (each.to, each.against, reasons, _is_assumed([each])) if each.status == "denied" else each.question, []
        ).append(each)
    return list(groups.values())


def _is_assumed(group: Sequence[Modifier]) -> bool:
    return any(citation.assumed for each in group for citation in each.explanation.relied_on)


def _look(group: Sequence[Modifier]) -> str:
    return "assumed" if _is_assumed(group) and group[0].status == "applies" else _STATUS[group[0].status][0]


def _brief(group: Sequence[Modifier]) -> str:
    first, names = group[0], " or ".join(each.modifier for each in group)
    what = {"applies": f"gets {names} {first.worth or ''}", "denied": f"gets no {names}"}.get(first.status)
    scope = (f" to {first.to}" if first.to else "") + (f" against {first.against}" if first.against else "")
    caveat = " (assumed)" * _is_assumed(group) + _sources(first.explanation)
    return f"{first.unit} {what or f'does not count {names}'}{scope}{caveat}"


def _modifiers(group: Sequence[Modifier]) -> Markup:
    first = group[0]
    names = Markup(", ").join(tag("s" if first.status == "denied" else "b", each.modifier) for each in group)
    scope = (f" to {first.to}" if first.to else "") + (f" against {first.against}" if first.against else "")
    worth = tag("b.worth", first.worth) if first.worth else tag("span.quiet", "no value given")
    head = (badge(*_STATUS[first.status]), tag("span.what", names, scope), worth if first.status == "applies" else None)
    return tag(
        "div.modifier",
        tag("p.head", *head),
        tag("p.quiet", f"Of its family only {first.suppressed_by} counts.") if first.suppressed_by else None,
        *_why(first.explanation),
        *answer_card.caveats([each.explanation for each in group]),
    )


def _why(explanation: Explanation) -> Iterator[Markup]:
    standing = {each.citation: each for each in explanation.reasons if not each.lost_to}
    for citation, reason in list(standing.items())[:4]:
        yield answer_card.unfolding(cited(citation), citation) if citation else tag("p.quiet", "You told me so.")
        if grounds := answer_card.grounds(reason, reason.outcome == "conflict"):
            yield tag("p.quiet", grounds)
    yield from answer_card.losers(explanation)


def _plainness(conclusion: Conclusion) -> int:
    """States and what a unit may or must do come before the book's working."""
    return ["state", "action", "number", "kind", "relation"].index(conclusion.sort)


def _conclusion(conclusion: Conclusion) -> Markup:
    explanation = conclusion.explanation
    marks = [badge("assumed")] * any(each.assumed for each in explanation.relied_on)
    marks += [badge("house")] * any(each.house for each in explanation.relied_on)
    marks += [badge("depends", "Arguable")] * bool(explanation.doubts)
    line = tag("summary", conclusion.statement, *(Markup(" ") + mark for mark in marks))
    return tag("details.more.row", line, *answer_card.clauses(explanation), *answer_card.caveats([explanation]))
