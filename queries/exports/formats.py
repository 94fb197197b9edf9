"""A book as a file, in the format that the file's name asks for."""

import os
from pathlib import Path, PurePath

from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.owl.rdf.serialization import SYNTAX_OF_SUFFIX
from rulewright.ontology.storage.book_files import MARKDOWN, bundled_books
from rulewright.ontology.storage.files import write_file
from rulewright.queries.loading.pipeline import OpenBook

_HTML = (".html", ".htm")


def export(book: OpenBook, name: str, *, sheet: bool = False) -> bytes:
    """The content of a file called `name`: `.md`, `.html`, `.ttl`, `.owl` or `.jsonld`. Nothing is written.

    With `sheet`, an `.html` file has only the quick-reference sheet.
    """
    suffix = PurePath(f"book{name}" if name.startswith(".") else name).suffix.casefold()
    if sheet and suffix not in _HTML:
        raise refuse(
            "unknown-format", "the quick-reference sheet is an HTML page", Place(name), "end the name in .html"
        )
    if suffix in _HTML:
        from rulewright.queries.exports.html_export import book_page, sheet_page

        return (sheet_page if sheet else book_page)(book).encode()
    if suffix in MARKDOWN:
        from rulewright.queries.exports.single_markdown import as_markdown

        return as_markdown(book).encode(errors="replace")
    if suffix in SYNTAX_OF_SUFFIX:
        from rulewright.queries.rdf.export_owl import export_owl

        return export_owl(book, SYNTAX_OF_SUFFIX[suffix])
    hint = "for a PDF, print the .html" if suffix == ".pdf" else "end the name in .md, .html, .ttl, .owl or .jsonld"
    raise refuse("unknown-format", f'cannot export as "{suffix or name}"', Place(name), hint)


def export_to(book: OpenBook, path: Path, *, origin: str = "", sheet: bool = False, overwrite: bool = False) -> int:
    """Write the export, and return its size in bytes. `origin` is the name or path that the book was opened by."""
    folder = bundled_books().get(origin.casefold(), Path(origin))
    inside = bool(origin) and folder.is_dir() and Path(os.path.realpath(path)).is_relative_to(folder.resolve())
    if inside and path.name.casefold().endswith(MARKDOWN):
        raise refuse(
            "inside-the-book",
            "every Markdown file in this folder is read as part of the book, so its clauses would be there twice",
            Place(str(path)),
            "write the export somewhere else",
        )
    if book.left_out and origin and os.path.realpath(path) == os.path.realpath(folder):
        message = "this is the book's own file, and the logic that is left out would be lost"
        raise refuse("inside-the-book", message, Place(str(path)), "write the export somewhere else")
    content = export(book, str(path), sheet=sheet)
    write_file(path, content, overwrite=overwrite)
    return len(content)
