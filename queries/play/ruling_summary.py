"""As much of a ruling as a page shows at once. A proof is read only if it is to be shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from rulewright.ontology.language.english import is_plural
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.house_rules import Gap, gaps
from rulewright.queries.rulings.full_ruling import Conclusion, Ruling, ruling
from rulewright.queries.rulings.modifiers import Modifier, Total
from rulewright.queries.rulings.results import Conflict, ErratumChange, Explanation
from rulewright.queries.rulings.steps import Step
from rulewright.queries.wording.figures import as_printed
from rulewright.queries.wording.plain_english import is_unnamed

_GLANCED, _UNITS_AT_ONCE = 8, 4
_LOOKS = {"applies": "yes", "denied": "no", "conflict": "conflict", "suppressed": "silent"}
# States and what a unit may or must do come before the book's working.
_SORTS = ("state", "action", "number", "kind", "relation")


@dataclass(frozen=True)
class Glance:
    """A line of a summary, and the question that gives its verdict."""

    look: str
    words: str
    question: str


@dataclass(frozen=True)
class ModifierGroup:
    """One modifier, or several that are denied for the very same reason. `gap` is the value that it lacks."""

    modifiers: tuple[Modifier, ...]
    look: str
    scope: str
    gap: Gap | None


@dataclass(frozen=True)
class Purpose:
    """What one unit gets to one purpose."""

    groups: tuple[ModifierGroup, ...]
    totals: tuple[Total, ...]


@dataclass(frozen=True)
class Outline:
    """The parts of a ruling that need no proof. `units` are those with modifiers."""

    edition: str
    units: tuple[str, ...]
    conclusion_count: int
    conflicts: tuple[Conflict, ...]
    warnings: tuple[str, ...]
    changed_by_errata: tuple[ErratumChange, ...]
    timeline: tuple[Step, ...]
    drafted: tuple[str, ...] = ()

    @property
    def steps(self) -> dict[int, str]:
        """The events that were stated, by number."""
        return {each.number: each.in_words for each in self.timeline if not each.chained}


@dataclass(frozen=True)
class Summary:
    """`shown` has all the units if they are few, and else one. `more` says that `glances` are not the whole."""

    outline: Outline
    glances: tuple[Glance, ...]
    more: bool
    shown: dict[str, list[Purpose]]
    conclusions: tuple[Conclusion, ...]


@lru_cache(maxsize=1)
def _ruled(book: OpenBook, given: tuple[str, ...]) -> Ruling:
    return ruling(book, given)


def outline(book: OpenBook, given: tuple[str, ...]) -> Outline:
    ruled = _ruled(book, given)
    return Outline(
        ruled.edition,
        tuple(dict.fromkeys(each.unit for each in ruled.modifiers)),
        len(ruled.conclusions),
        ruled.conflicts,
        ruled.warnings,
        ruled.changed_by_errata,
        ruled.timeline,
        ruled.drafted,
    )


def summary(book: OpenBook, given: tuple[str, ...], unit: str | None, conclusions: int, glanced: bool) -> Summary:
    """With `unit`'s modifiers, and the first so many `conclusions`. It has glances only if `glanced`."""
    ruled, whole = _ruled(book, given), outline(book, given)
    units = whole.units
    if len(units) > _UNITS_AT_ONCE:
        units = (unit if unit and unit in units else units[0],)
    glances = tuple(islice(_glances(ruled, whole.units), _GLANCED + 1)) if glanced else ()
    lacking = gaps(book) if units else []
    shown = {each: _purposes(ruled, each, lacking) for each in units}
    return Summary(whole, glances[:_GLANCED], len(glances) > _GLANCED, shown, tuple(_plainest(ruled)[:conclusions]))


def _plainest(ruled: Ruling) -> list[Conclusion]:
    return sorted(ruled.conclusions, key=lambda each: _SORTS.index(each.sort))


def _purposes(ruled: Ruling, unit: str, lacking: Sequence[Gap]) -> list[Purpose]:
    def group(alike: list[Modifier]) -> ModifierGroup:
        first = alike[0]
        gap = Gap(first.modifier, first.to)
        is_open = first.status == "applies" and first.worth is None and gap in lacking
        return ModifierGroup(tuple(alike), _LOOKS[first.status], _scope(first), gap if is_open else None)

    modifiers = [each for each in ruled.modifiers if each.unit == unit]
    return [
        Purpose(
            tuple(map(group, _alike([each for each in modifiers if each.to == purpose]))),
            tuple(each for each in ruled.totals if purpose and (each.unit, each.to) == (unit, purpose)),
        )
        for purpose in dict.fromkeys(each.to for each in modifiers)
    ]


def _glances(ruled: Ruling, units: Sequence[str]) -> Iterator[Glance]:
    """Conflicts, then modifiers; and if those are few, states and actions."""
    lines = [Glance("conflict", f"Conflict: {c.question}", c.question) for c in ruled.conflicts if not c.event]
    yield from lines
    for unit in units:
        for group in _alike([each for each in ruled.modifiers if each.unit == unit and each.status != "conflict"]):
            lines.append(_glance(group))
            yield lines[-1]
    for each in _plainest(ruled)[: max(0, _GLANCED // 2 - len(lines))]:
        if each.sort in ("state", "action"):
            assumed = any(citation.assumed for citation in each.explanation.relied_on)
            words = each.in_words + " (assumed)" * assumed + _sources(each.explanation)
            yield Glance(
                "no" if each.denial_of else "assumed" if assumed else "yes", words, each.denial_of or each.statement
            )


def _glance(group: Sequence[Modifier]) -> Glance:
    first, names, assumed = group[0], " or ".join(each.modifier for each in group), _is_assumed(group)
    many, worth = is_plural(first.unit), as_printed(first.worth or "")
    gets, does = ("get", "do") if many else ("gets", "does")
    gift = worth if worth and is_unnamed(first.modifier) else f"{names} {worth}".strip()
    what = {"applies": f"{gets} {gift}", "denied": f"{gets} no {names}"}.get(first.status, f"{does} not count {names}")
    caveat = " (assumed)" * assumed + _sources(first.explanation)
    return Glance(
        "assumed" if assumed and first.status == "applies" else _LOOKS[first.status],
        f"{first.unit} {what}{_scope(first)}{caveat}",
        first.question,
    )


def _alike(modifiers: Sequence[Modifier]) -> list[list[Modifier]]:
    """Each on its own, those that apply first; but those that are denied for the very same reason together."""
    groups: dict[object, list[Modifier]] = {}
    for each in sorted(modifiers, key=lambda each: each.status != "applies"):
        key: object = each.question
        if each.status == "denied":
            reasons = tuple((reason.rule, reason.because) for reason in each.explanation.reasons)
            key = each.to, each.against, reasons, _is_assumed([each])
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def _is_assumed(group: Sequence[Modifier]) -> bool:
    return any(citation.assumed for each in group for citation in each.explanation.relied_on)


def _scope(modifier: Modifier) -> str:
    return (f" to {modifier.to}" if modifier.to else "") + (f" against {modifier.against}" if modifier.against else "")


def _sources(explanation: Explanation) -> str:
    deciding = dict.fromkeys(each.citation for each in explanation.reasons if not each.lost_to)
    house = " (house rule)" * any(each.house for each in explanation.relied_on)
    arguable = " (arguable)" * bool(explanation.doubts)
    return house + arguable + "".join(f" [{each.id}]" for each in list(deciding)[:2] if each)
