"""The exports, to download."""

import re
from functools import partial

import streamlit as st

from rulewright.queries import OpenBook, consolidated, export
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.reader.clause_view import part, show
from rulewright.ui.app.workers.calls import in_worker

_EXPORTS = (
    ("Web page", ".html", "text/html", "The whole edition in one file, with search and links. It works offline."),
    ("Quick-reference sheet", "-sheet.html", "text/html", "Every rule as a sentence, laid out for printing."),
    ("Markdown", ".md", "text/markdown", "The edition with its errata worked in. It opens again as a book."),
    ("Turtle", ".ttl", "text/turtle", "The ontology, with every edition in it, for Protégé and other OWL tools."),
    ("RDF/XML", ".owl", "application/rdf+xml", "The same ontology as XML."),
    ("JSON-LD", ".jsonld", "application/ld+json", "The same ontology as JSON."),
)


def show_downloads(book: OpenBook) -> None:
    """Each file is made only when it is asked for."""
    stem = re.sub(r"\W+", "-", f"{book.title[:60]} {book.edition[:40]}".casefold()).strip("-")
    with st.grid(min_column_width=300):
        for label, ending, mime, about in _EXPORTS:
            with st.container(border=True, height="stretch"):
                content = partial(in_worker(export), book, stem + ending, sheet=ending.startswith("-sheet"))
                st.download_button(label, content, stem + ending, mime, on_click="ignore", width="stretch")
                draw(tag("p.quiet", about))
    text = consolidated(book)
    if text.credit:
        show(text, "rulebook-credit", tag("p.where", "This goes with every file:"), part(text, "credit"))
