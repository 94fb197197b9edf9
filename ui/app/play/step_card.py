"""One step of a situation on the page: what happened, and what it changed."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rulewright.queries.pages.play import Change, Step
from rulewright.ui.app.components.cards import badge, clause_card, folded, notice, sentence
from rulewright.ui.app.components.markup import tag
from rulewright.ui.console.text_output import conflict_line

_WHAT = {
    "begins": ("yes", "Now"),
    "ends": ("no", "No longer"),
    "prevented": ("silent", "Prevented"),
}
_CHANGES_SHOWN = 7


def what_changed(steps: Sequence[Step]) -> Iterator[Markup]:
    """`steps` are one that was stated, and those that it set off."""
    for step in steps:
        if step.chained:
            yield tag("p", "That sets off: ", tag("b", step.event))
        yield from (notice(sentence(warning)) for warning in step.warnings)
        yield from (tag("p", badge("conflict"), " ", sentence(conflict_line(each))) for each in step.conflicts)
        rows = [_change(each) for each in step.changes if each.what != "queued"]
        if rows:
            yield tag("div.rows", *folded(rows, _CHANGES_SHOWN, "changes"))
        elif not step.changes and not step.conflicts:
            yield tag("p.quiet", "Nothing changes.")


def _change(change: Change) -> Markup:
    look, word = _WHAT[change.what]
    if change.denies:
        look = "no" if change.what == "begins" else "silent"
    words = (
        badge(look, word),
        " ",
        change.statement,
        tag("b", f" (was {change.was})") if change.was else None,
        *(Markup(" ") + tag("span.quiet", f"[{each.id}]") for each in change.citations),
        Markup(" ") + badge("assumed") if any(each.assumed for each in change.citations) else None,
        Markup(" ") + badge("house") if any(each.house for each in change.citations) else None,
    )
    if not change.citations:
        return tag("p.row", *words)
    return tag("details.more.row", tag("summary", *words), *map(clause_card, change.citations))
