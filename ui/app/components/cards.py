"""What several pages show: verdict badges, clause cards, and mistakes beside their field."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from markupsafe import Markup

from rulewright.queries import Diagnostic, InputError
from rulewright.queries.pages.wording import Citation, plain_title
from rulewright.ui.app.components.markup import draw, prose, tag

# Each look has its own sign, word and border, so that none is told by colour alone.
LOOKS = {
    "yes": ("✓", "Yes"),
    "no": ("✕", "No"),
    "silent": ("○", "Silent"),
    "depends": ("?", "Depends"),
    "conflict": ("≠", "Conflict"),
    "assumed": ("≈", "Assumed"),
    "drafted": ("…", "Drafted"),
    "erratum": ("✎", "Erratum"),
    "house": ("⌂", "House rule"),
}


def badge(look: str, words: str | None = None) -> Markup:
    """One of LOOKS, with its own word or with these."""
    sign, word = LOOKS[look]
    return tag(f"span.badge.{look}", tag("span.sign", sign, aria_hidden="true"), words or word)


def cited(citation: Citation) -> Markup:
    """A clause's id, title and page, and whether it is an erratum, a house rule, assumed or drafted."""
    marks = [badge("assumed")] * citation.assumed + [badge("drafted")] * citation.drafted
    if citation.sheet:
        look = "house" if citation.house else "erratum"
        marks.append(badge(look, LOOKS[look][1] + (f": {citation.amends}" if citation.amends else "")))
    page = ", " + citation.pages.replace(" ", "\xa0", 1) if citation.page else ""
    return tag("span.cited", tag("span", tag("b", f"[{citation.id}]"), f" {plain_title(citation.title)}{page}"), *marks)


def clause_card(citation: Citation, *below: str | None, large: bool = False) -> Markup:
    """A clause's text over its citation. `large` is for showing across the table."""
    return tag(
        "figure.clause" + ".large" * large,
        prose(citation.text) if citation.text.strip() else None,
        tag("figcaption", cited(citation)),
        *below,
    )


def notice(*children: str | None) -> Markup:
    """Something to beware of."""
    return tag("div.notice", *children, role="status")


def show_error(error: InputError, *, places: bool = False) -> None:
    """Call it just after the field. `places` adds each mistake's file and line."""
    more = tag("p", f"…and {len(error.diagnostics) - 20} more.") if error.diagnostics[20:] else None
    draw(tag("div.mistakes", *(_mistake(each, places) for each in error.diagnostics[:20]), more, role="alert"))


@contextmanager
def mistakes_shown(*, places: bool = False) -> Iterator[None]:
    """Bad input ends the block, and is shown where the block stands."""
    try:
        yield
    except InputError as error:
        show_error(error, places=places)


def _mistake(mistake: Diagnostic, places: bool) -> Markup:
    source, (start, end) = mistake.source, mistake.span or (0, 0)
    lead = f"{mistake.place}: {mistake.message}" if places and mistake.place.file else sentence(mistake.message)
    return tag(
        "p",
        tag("b", lead),
        tag("code", source[:start][-120:], tag("mark", source[start:end][:200]), source[end:][:120]) if source else " ",
        sentence(mistake.hint) if mistake.hint else None,
    )


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "." * (not words.endswith((".", "?")))


def folded(items: Sequence[Markup], shown: int, what: str) -> list[Markup]:
    """The first few, and the rest behind a line that opens."""
    if len(items) <= shown + 1:
        return list(items)
    return [*items[:shown], tag("details.more", tag("summary", f"{len(items) - shown} more {what}"), *items[shown:])]
