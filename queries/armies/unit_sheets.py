"""A page to print: each unit of an army list, with the clauses that touch it."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from rulewright.ontology.storage.files import write_file
from rulewright.queries.armies.binding import Binder, Bound, with_weapons
from rulewright.queries.armies.model import Roster, RosterUnit, split_keyword
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite_rule
from rulewright.queries.text.prose import as_html


def unit_sheets(army: Roster, book: OpenBook) -> str:
    """One HTML file that needs nothing else."""
    readers: dict[str, dict[Citation, None]] = {}
    for rule in book.program.rules:
        for predicate in rule.reads:
            readers.setdefault(predicate, {})[cite_rule(book.rulebook, rule.name)] = None
    binder, units = Binder(book), []
    for unit in army.units:
        bound = binder.unit(unit)
        unknown = dict.fromkeys(word for each in with_weapons([bound]) for word in each.unknown)
        units.append((unit, _clauses(unit, bound, readers), list(unknown)))
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("unit_sheets.html").render(
        army=army, book=book, units=units, prose=lambda text: Markup(as_html(text))
    )


def _clauses(unit: RosterUnit, bound: Bound, readers: dict[str, dict[Citation, None]]) -> dict[Citation, list[str]]:
    """Each clause whose logic reads one of its keywords, or its weapons', with those keywords.

    A clause that reads only numbers which every unit has is a core rule, and is left to the rulebook.
    """
    keywords = [
        unit.profile,
        *unit.keywords,
        *(keyword for each in unit.weapons for keyword in (each.name, *each.keywords)),
    ]
    words = {word for keyword in keywords for word in (keyword, split_keyword(keyword)[0])}
    found: dict[Citation, dict[str, None]] = {}
    for each in with_weapons([bound]):
        for word, predicates in each.terms.items():
            for citation in (citation for predicate in predicates for citation in readers[predicate] if word in words):
                found.setdefault(citation, {})[word] = None
    return {citation: list(touching) for citation, touching in found.items()}


def save_unit_sheets(army: Roster, book: OpenBook, path: Path, *, overwrite: bool) -> None:
    write_file(path, unit_sheets(army, book), overwrite=overwrite)
