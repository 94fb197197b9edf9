"""A book, or its quick-reference sheet, as one HTML file that needs nothing else and asks for nothing."""

from rulewright.queries.reading.pages.rendering import book_page, fragment, fragment_style, sheet_page

__all__ = ["book_page", "fragment", "fragment_style", "sheet_page"]
