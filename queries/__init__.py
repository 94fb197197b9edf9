"""The public API: the names in `__all__`, as docs/api.md describes them. Each is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.ontology.errors import Diagnostic as Diagnostic
    from rulewright.ontology.errors import InputError as InputError
    from rulewright.ontology.model.left_out import LeftOut as LeftOut
    from rulewright.queries.armies.model import Roster as Roster
    from rulewright.queries.armies.rosters import roster as roster
    from rulewright.queries.authoring.imports import Imported as Imported
    from rulewright.queries.authoring.imports import import_book as import_book
    from rulewright.queries.authoring.imports import import_errata as import_errata
    from rulewright.queries.checks.findings import Finding as Finding
    from rulewright.queries.checks.findings import Report as Report
    from rulewright.queries.checks.run_checks import check as check
    from rulewright.queries.comparison.compare import Comparison as Comparison
    from rulewright.queries.comparison.compare import diff as diff
    from rulewright.queries.dice.chain import Odds as Odds
    from rulewright.queries.dice.chain import odds as odds
    from rulewright.queries.everyday.consultation import Consultation as Consultation
    from rulewright.queries.everyday.consultation import consult as consult
    from rulewright.queries.everyday.readings import Reading as Reading
    from rulewright.queries.exports.formats import export as export
    from rulewright.queries.loading.catalogue import books as books
    from rulewright.queries.loading.pipeline import OpenBook as OpenBook
    from rulewright.queries.loading.pipeline import open_book as open_book
    from rulewright.queries.loading.pipeline import open_files as open_files
    from rulewright.queries.rdf.run_query import sparql as sparql
    from rulewright.queries.rule_graph.neighbours import interactions as interactions
    from rulewright.queries.rule_graph.paths import chains as chains
    from rulewright.queries.rulings.answer_questions import ask as ask
    from rulewright.queries.rulings.full_ruling import Ruling as Ruling
    from rulewright.queries.rulings.full_ruling import ruling as ruling
    from rulewright.queries.rulings.results import Answer as Answer
    from rulewright.queries.rulings.worked_examples import run_examples as run_examples
    from rulewright.queries.text.consolidated_text import consolidated as consolidated
    from rulewright.queries.text.glossary_entries import glossary as glossary
    from rulewright.queries.text.reference_sheet import quick_reference as quick_reference
    from rulewright.queries.text.text_search import search as search

# Each public name and its module, which must be called something else.
_EXPORTS = {
    "Diagnostic": "ontology.errors",
    "InputError": "ontology.errors",
    "LeftOut": "ontology.model.left_out",
    "Answer": "queries.rulings.results",
    "ask": "queries.rulings.answer_questions",
    "consult": "queries.everyday.consultation",
    "Consultation": "queries.everyday.consultation",
    "Reading": "queries.everyday.readings",
    "books": "queries.loading.catalogue",
    "chains": "queries.rule_graph.paths",
    "interactions": "queries.rule_graph.neighbours",
    "check": "queries.checks.run_checks",
    "Finding": "queries.checks.findings",
    "Report": "queries.checks.findings",
    "run_examples": "queries.rulings.worked_examples",
    "Imported": "queries.authoring.imports",
    "import_book": "queries.authoring.imports",
    "import_errata": "queries.authoring.imports",
    "OpenBook": "queries.loading.pipeline",
    "open_book": "queries.loading.pipeline",
    "open_files": "queries.loading.pipeline",
    "Comparison": "queries.comparison.compare",
    "diff": "queries.comparison.compare",
    "export": "queries.exports.formats",
    "search": "queries.text.text_search",
    "quick_reference": "queries.text.reference_sheet",
    "glossary": "queries.text.glossary_entries",
    "consolidated": "queries.text.consolidated_text",
    "roster": "queries.armies.rosters",
    "Roster": "queries.armies.model",
    "odds": "queries.dice.chain",
    "Odds": "queries.dice.chain",
    "sparql": "queries.rdf.run_query",
    "Ruling": "queries.rulings.full_ruling",
    "ruling": "queries.rulings.full_ruling",
}
__all__ = sorted(_EXPORTS)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _EXPORTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"rulewright.{_EXPORTS[name]}"), name)
