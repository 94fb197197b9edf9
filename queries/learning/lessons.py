"""A course through an edition: lessons in chapters, each with its terms, its usual cases and their exceptions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from rulewright.ontology.errors import did_you_mean, refuse
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.learning.hints import hint
from rulewright.queries.learning.prerequisites import Prerequisites
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.text.prose import plain_title

_LESSONS, _MOST_CLAUSES, _MOST_PROSE, _MOST_TITLES = 12, 6, 5, 3
_PLANNED = re.compile(r"([^\[]*?):?\s*((?:\[[^\]]+\][\s,]*)+)(.*)")


@dataclass(frozen=True)
class Step:
    """A rule and, if it is an exception, the rule that it overrides or switches off."""

    rule: str
    excepts: str | None = None


@dataclass(frozen=True)
class Lesson:
    """`terms` are the clauses to read first: those that are only text, declare terms or keep count.

    `clauses` are all that it brings in, and `note` is the teacher's.
    """

    title: str
    steps: tuple[Step, ...]
    chapter: str = ""
    terms: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()
    note: str = ""

    @property
    def key(self) -> str:
        return self.steps[0].rule if self.steps else self.clauses[0]


@dataclass
class _Plan:
    chapter: str
    clauses: list[str] = field(default_factory=list)
    title: str = ""
    note: str = ""


def lessons(book: OpenBook) -> list[Lesson]:
    """In the teacher's order, or else the book's. Whatever a clause needs is brought forward to stand before it."""
    return cached(["lessons", book.source.key, repr(book.rulebook.edition)], lambda: _lessons(book.rulebook))


def taught_by(path: list[Lesson], rule: str) -> set[str]:
    """The clauses that have been met by the end of the lesson that has this rule."""
    met = set[str]()
    for lesson in path:
        met.update(lesson.clauses)
        if any(each.rule == rule for each in lesson.steps):
            break
    return met


def is_numeric(rule: Rule) -> bool:
    """Whether all that it concludes is a number."""
    return all(isinstance(each, s.Compare | s.Adjust) or getattr(each, "worth", None) for each in rule.conclusions)


def _lessons(rulebook: Rulebook) -> list[Lesson]:
    needs = Prerequisites(rulebook)
    found, met, taught = [], set[str](), set[str]()
    for plan in list(_teachers_plans(rulebook)) or _own_plans(needs):
        clauses = [each for id in plan.clauses for each in _with_needs(needs, id, met)]
        steps: list[Step] = []
        for name in (name for id in clauses for name in needs.steps.get(id, ())):
            for each in _losers_first(needs, name, taught):
                steps.append(Step(each, next(iter(needs.excepts.get(each, ())), None)))
        # Where two clauses need each other, the later one is read with the terms as well.
        early = {each for n, id in enumerate(clauses) for each in needs.before(id) if each in clauses[n:]}
        terms = tuple(each for each in clauses if each not in needs.steps or each in early)
        if clauses:
            title = plan.title or _title(rulebook, [each for each in plan.clauses if each in needs.steps] or clauses)
            found.append(Lesson(title, tuple(steps), plain_title(plan.chapter), terms, tuple(clauses), plan.note))
    return found


def _with_needs(needs: Prerequisites, id: str, met: set[str]) -> Iterator[str]:
    """Depth first, without recursion, since a chain of clauses can be as long as the book."""
    trail = [] if id in met else [(id, iter(needs.before(id)))]
    met.add(id)
    while trail:
        if (needed := next((each for each in trail[-1][1] if each not in met), None)) is None:
            yield trail.pop()[0]
        else:
            met.add(needed)
            trail.append((needed, iter(needs.before(needed))))


def _losers_first(needs: Prerequisites, name: str, taught: set[str]) -> Iterator[str]:
    if name not in taught:
        taught.add(name)
        beside = needs.steps[needs.rulebook.clause_of[name]]
        for loser in (each for each in needs.excepts.get(name, ()) if each in beside):
            yield from _losers_first(needs, loser, taught)
        yield name


def _teachers_plans(rulebook: Rulebook) -> Iterator[_Plan]:
    """A clause stands for whatever fills its place in this edition, with the entries beside it."""
    places: dict[str, list[str]] = {id: [] for id in rulebook.every_clause} | {id: [id] for id in rulebook.clauses}
    for section in rulebook.sections:
        places.setdefault(section.beside or section.number, []).append(section.clause.id)
    for change in (each for each in rulebook.changes if each.amendment.kind == "replaces"):
        places.get(change.amendment.target, []).extend({change.entry} & rulebook.clauses.keys())
    chapter = ""
    for line in filter(None, map(str.strip, hint(rulebook, "course").splitlines())):
        if line.startswith("#"):
            chapter = line.lstrip("# ")
            continue
        if not (match := _PLANNED.fullmatch(line.removeprefix("- "))):
            raise refuse("bad-course", f'the course line "{line}" names no clause', hint="write it as Title: [1] [2]")
        ids = re.findall(r"\[([^\]]+)\]", match[2])
        for id in (each for each in ids if each not in places):
            message = f'the course line "{line}" names [{id}], which is no clause'
            raise refuse("bad-course", message, hint=did_you_mean(id, places))
        yield _Plan(chapter, [each for id in ids for each in places[id]], match[1], match[3])


def _own_plans(needs: Prerequisites) -> list[_Plan]:
    """Each chapter in even parts. No part ends on text alone, or parts an exception from the rule before it."""
    rulebook, met, plans = needs.rulebook, set[str](), list[_Plan]()
    size = min(_MOST_CLAUSES, -(-len(needs.steps) // _LESSONS))
    for chapter, group in groupby(_reading_order(needs), key=lambda each: each[0]):
        clauses = [each for _, id in group for each in _with_needs(needs, id, met)]
        count = sum(each in needs.steps for each in clauses)
        parts, own, done = max(1, round(count / size)), [_Plan(chapter)], 0
        for id in clauses:
            losers = {
                rulebook.clause_of[one] for name in needs.steps.get(id, ()) for one in needs.excepts.get(name, ())
            }
            taught = [each for each in own[-1].clauses if each in needs.steps]
            follows = len(taught) < 2 * _MOST_CLAUSES and not losers.isdisjoint(taught)
            if taught and count > done >= count * len(own) / parts and not follows:
                own.append(_Plan(chapter))
            own[-1].clauses.append(id)
            done += id in needs.steps
        own[0].title = plain_title(chapter) * (len(own) == 1)
        if plans and not count:
            plans[-1].clauses += clauses
        else:
            plans += own
    return plans


def _reading_order(needs: Prerequisites) -> list[tuple[str, str]]:
    """Clauses with their chapters. Those in a chapter of assumptions each join the clause that is most like them."""
    rulebook, chapter = needs.rulebook, needs.chapter
    stated = [id for id in needs.steps if not rulebook.clauses[id].assumed] or list(needs.steps)
    teaching = {chapter.get(id, "") for id in stated}
    terms = {id: set(needs.terms(rulebook.rules[each] for each in names)) for id, names in needs.steps.items()}
    uses = Counter(term for each in terms.values() for term in each)
    joining: dict[str, list[str]] = {}
    for id in (each for each in needs.steps if chapter.get(each, "") not in teaching):
        likeness = {other: sum(1 / uses[each] for each in terms[id] & terms[other]) for other in stated}
        joining.setdefault(max(stated, key=likeness.__getitem__), []).append(id)
    texts = [id for id in needs.order if not rulebook.clauses[id].has_logic and not rulebook.clauses[id].examples]
    prose = Counter(chapter.get(id, "") for id in needs.order if id not in texts)
    sizes = Counter(chapter.get(id, "") for id in texts)
    found = []
    for id in needs.order if stated else ():
        title = chapter.get(id, "")
        # A short chapter that is all text, such as an introduction, is read too.
        short = not prose[title] and sizes[title] <= _MOST_PROSE
        if (title in teaching or short) and (id in needs.steps or _is_readable(rulebook, id)):
            found += [(title, each) for each in (id, *joining.get(id, ()))]
    return found


def _is_readable(rulebook: Rulebook, id: str) -> bool:
    clause = rulebook.clauses[id]
    return bool(clause.text.strip()) and (clause.has_logic or not clause.examples)


def _title(rulebook: Rulebook, clauses: list[str]) -> str:
    """Those of its clauses, assumptions aside; or of the first and last, if they are many."""
    stated = [rulebook.clauses[id] for id in clauses if not rulebook.clauses[id].assumed]
    titles = [plain_title(each.title) or f"[{each.id}]" for each in stated or [rulebook.clauses[clauses[0]]]]
    titles = list(dict.fromkeys(titles))
    return f"{titles[0]} … {titles[-1]}" if titles[_MOST_TITLES:] else "; ".join(titles)
