"""One event on the page: why it happened, what it changed and why, and what did not follow."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rulewright.queries.pages.play import Averted, ChainLink, Change
from rulewright.queries.pages.wording import Conflict, Reason, as_printed, former_value
from rulewright.ui.app.components.answer_card import grounds, unfolding
from rulewright.ui.app.components.cards import badge, cited, clause_card, folded, notice, sentence
from rulewright.ui.app.components.markup import tag
from rulewright.ui.console.text_output import conflict_line

_WHAT = {
    "begins": ("yes", "Now"),
    "ends": ("no", "Ends"),
    "prevented": ("silent", "Prevented"),
}
_CHANGES_SHOWN, _SETTLED = 7, 3


def to_settle(link: ChainLink, standing: Sequence[Conflict]) -> list[Conflict]:
    """Those of the table's `standing` conflicts that this event brought about."""
    return [each for each in standing if any(_is_same_point(each, own) for own in link.step.conflicts)][:_SETTLED]


def _is_same_point(one: Conflict, other: Conflict) -> bool:
    return (one.question, one.event) == (other.question, other.event)


def why_it_happened(link: ChainLink) -> Iterator[Markup]:
    for reason in link.causes:
        if reason.citation:
            yield unfolding(cited(reason.citation), reason.citation)
            yield tag("p.quiet", grounds(reason))


def what_changed(link: ChainLink, offered: Sequence[Conflict]) -> Iterator[Markup]:
    """The conflicts that are `offered` to be settled are left to their forms."""
    step = link.step
    yield from (notice(sentence(warning)) for warning in step.warnings)
    others = (each for each in step.conflicts if not any(_is_same_point(each, other) for other in offered))
    yield from (tag("p", badge("conflict"), " ", sentence(conflict_line(each))) for each in others)
    if link.idle:
        yield tag("p", link.idle)
    rows = {each: _change(each, link.reasons.get(each, ())) for each in step.changes_shown}
    changes = folded([row for each, row in rows.items() if each.what != "queued"], _CHANGES_SHOWN, "changes")
    queued = folded([row for each, row in rows.items() if each.what == "queued"], _CHANGES_SHOWN, "events")
    yield tag("div.rows", *changes, *queued, *map(_averted, link.averted))


def _mark(change: Change) -> Markup:
    """A ban that begins is no good news, and one that ends is no refusal."""
    if change.what == "queued":
        return tag("b", "→ Sets off:")
    if change.hangs_on:
        return badge("depends")
    look, word = _WHAT[change.what]
    return badge(("no" if change.what == "begins" else "silent") if change.denies else look, word)


def _change(change: Change, reasons: Sequence[Reason]) -> Markup:
    words = (
        _mark(change),
        " ",
        as_printed(change.statement if change.what == "prevented" else change.in_words.removeprefix("now ")),
        tag("b", f" (was {former_value(change.statement, change.was)})") if change.was else None,
        *(Markup(" ") + tag("span.quiet", f"[{each.id}]") for each in change.citations),
        Markup(" ") + badge("assumed") if any(each.assumed for each in change.citations) else None,
        Markup(" ") + badge("drafted") if any(each.drafted for each in change.citations) else None,
        Markup(" ") + badge("house") if any(each.house for each in change.citations) else None,
    )
    if not change.citations:
        return tag("p.row", *words)
    cards = (
        clause_card(each, *(tag("p.quiet", grounds(reason)) for reason in reasons if reason.citation == each))
        for each in change.citations
    )
    return tag("details.more.row", tag("summary", *words), *cards)


def _averted(averted: Averted) -> Markup:
    line = badge("silent", "Not applied"), " ", averted.effect, tag("span.quiet", f" [{averted.citation.id}]")
    why = tag("span.quiet.why", f"The clause needs this just before the event: {averted.lacks}.")
    return tag("details.more.row", tag("summary", *line, why), clause_card(averted.citation))
