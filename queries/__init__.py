"""The public API: the names in `__all__`, as docs/api.md describes them. Each is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.ontology.errors import Diagnostic as Diagnostic
    from rulewright.ontology.errors import InputError as InputError
    from rulewright.queries.answers import Answer as Answer
    from rulewright.queries.asking import ask as ask
    from rulewright.queries.catalogue import books as books
    from rulewright.queries.chaining import chains as chains
    from rulewright.queries.checking import check as check
    from rulewright.queries.examples import run_examples as run_examples
    from rulewright.queries.findings import Finding as Finding
    from rulewright.queries.findings import Report as Report
    from rulewright.queries.importing import Imported as Imported
    from rulewright.queries.importing import import_book as import_book
    from rulewright.queries.importing import import_errata as import_errata
    from rulewright.queries.interacting import interactions as interactions
    from rulewright.queries.opening import OpenBook as OpenBook
    from rulewright.queries.opening import open_book as open_book
    from rulewright.queries.opening import open_files as open_files
    from rulewright.queries.querying import sparql as sparql
    from rulewright.queries.reading.comparing import Comparison as Comparison
    from rulewright.queries.reading.comparing import diff as diff
    from rulewright.queries.reading.exporting import export as export
    from rulewright.queries.reading.searching import search as search
    from rulewright.queries.reading.sheet import quick_reference as quick_reference
    from rulewright.queries.reading.terms import glossary as glossary
    from rulewright.queries.reading.text import consolidated as consolidated
    from rulewright.queries.rulings import Ruling as Ruling
    from rulewright.queries.rulings import ruling as ruling

# Each public name and its module, which must be called something else.
_EXPORTS = {
    "Diagnostic": "ontology.errors",
    "InputError": "ontology.errors",
    "Answer": "queries.answers",
    "ask": "queries.asking",
    "books": "queries.catalogue",
    "chains": "queries.chaining",
    "interactions": "queries.interacting",
    "check": "queries.checking",
    "Finding": "queries.findings",
    "Report": "queries.findings",
    "run_examples": "queries.examples",
    "Imported": "queries.importing",
    "import_book": "queries.importing",
    "import_errata": "queries.importing",
    "OpenBook": "queries.opening",
    "open_book": "queries.opening",
    "open_files": "queries.opening",
    "Comparison": "queries.reading.comparing",
    "diff": "queries.reading.comparing",
    "export": "queries.reading.exporting",
    "search": "queries.reading.searching",
    "quick_reference": "queries.reading.sheet",
    "glossary": "queries.reading.terms",
    "consolidated": "queries.reading.text",
    "sparql": "queries.querying",
    "Ruling": "queries.rulings",
    "ruling": "queries.rulings",
}
__all__ = sorted(_EXPORTS)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _EXPORTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"rulewright.{_EXPORTS[name]}"), name)
