"""A page to print: each unit of an army list, with the clauses that touch it."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from rulewright.ontology.model.tokens import Key, key_of
from rulewright.ontology.storage.files import write_file
from rulewright.queries.armies.binding import Binder, Bound, with_weapons
from rulewright.queries.armies.model import Roster, RosterUnit, split_keyword
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite, cite_rule
from rulewright.queries.text.prose import as_html


def unit_sheets(army: Roster, book: OpenBook) -> str:
    """One HTML file that needs nothing else."""
    readers: dict[str, dict[Citation, None]] = {}
    for rule in book.program.rules:
        for predicate in rule.reads:
            readers.setdefault(predicate, {})[cite_rule(book.rulebook, rule.name)] = None
    binder, titled, units = Binder(book), _titled(book), []
    for unit in army.units:
        bound = binder.unit(unit)
        unknown = dict.fromkeys(word for each in with_weapons([bound]) for word in each.unknown)
        clauses, others = _clauses(book, unit, bound, readers, titled)
        units.append((unit, clauses, others, list(unknown)))
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("unit_sheets.html").render(
        army=army, book=book, units=units, prose=lambda text: Markup(as_html(text))
    )


def _titled(book: OpenBook) -> dict[Key, list[Citation]]:
    """The clauses by what their titles name: `Tough(X)` names Tough, and `Fast and Slow` each of the two."""
    found: dict[Key, list[Citation]] = {}
    for clause in (each for each in book.rulebook.clauses.values() if each.text.strip()):
        title = re.sub(r" ?\([^()]*\)| X\+?$", "", clause.title)
        for name in dict.fromkeys([title, *re.split(r", | and | & | ?/ ?", title)]):
            found.setdefault(key_of(name), []).append(cite(book.rulebook, clause.id))
    return found


def _clauses(
    book: OpenBook,
    unit: RosterUnit,
    bound: Bound,
    readers: dict[str, dict[Citation, None]],
    titled: dict[Key, list[Citation]],
) -> tuple[dict[Citation, list[str]], list[Citation]]:
    """The clauses to print, each with the keywords that it is there for, and those only to name.

    First come those that are titled for one of its keywords or its weapons', and then those whose logic reads one. A
    clause that reads only the value of a keyword with a clause of its own is just named.
    """
    keywords = [
        unit.profile,
        *unit.keywords,
        *(keyword for each in unit.weapons for keyword in (each.name, *each.keywords)),
    ]
    words = dict.fromkeys(word for keyword in keywords for word in (keyword, split_keyword(keyword)[0]) if word)
    own = {word: titled.get(key_of(book.lexicon.kinds.get(word) or word), []) for word in words}
    found: dict[Citation, dict[str, None]] = {}
    named: dict[Citation, dict[str, None]] = {}
    for word, citations in own.items():
        for citation in citations:
            found.setdefault(citation, {})[word] = None
    for each in with_weapons([bound]):
        for word, predicates in each.terms.items():
            for predicate in predicates if word in words else ():
                for citation in readers[predicate]:
                    place = named if own[word] and predicate.startswith("number:") else found
                    place.setdefault(citation, {})[word] = None
    return {each: list(touching) for each, touching in found.items()}, [each for each in named if each not in found]


def save_unit_sheets(army: Roster, book: OpenBook, path: Path, *, overwrite: bool) -> None:
    write_file(path, unit_sheets(army, book), overwrite=overwrite)
