"""For Rulebook and the quick reference: the text, its search, comparisons and exports."""

from rulewright.queries.comparison.changed_rulings import RulingChange
from rulewright.queries.comparison.compare import SECONDS
from rulewright.queries.exports.html_export import fragment, fragment_style, sheet_page
from rulewright.queries.text.consolidated_text import BookText, ClauseText
from rulewright.queries.text.glossary_entries import terms_called, terms_with

__all__ = [
    "DIFF_SECONDS",
    "BookText",
    "ClauseText",
    "RulingChange",
    "fragment",
    "fragment_style",
    "sheet_page",
    "terms_called",
    "terms_with",
]


DIFF_SECONDS = SECONDS
