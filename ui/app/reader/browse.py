"""The text, a search of it, and the glossary. Each shows a part at a time, however long the book."""

from collections.abc import Sequence

import streamlit as st

from rulewright.queries import OpenBook, consolidated, glossary, search
from rulewright.queries.pages.reading import BookText, ClauseText, terms_called, terms_with
from rulewright.queries.pages.wording import counted
from rulewright.ui.app.components.cards import notice
from rulewright.ui.app.components.markup import tag
from rulewright.ui.app.reader.clause_view import more_button, part, read_from, show, shown_so_far
from rulewright.ui.app.workers.calls import in_worker

_CLAUSES, _CHARACTERS, _HITS, _TERMS, _HEADINGS = 30, 30_000, 20, 60, 250


def show_text(book: OpenBook, asked: str) -> None:
    """From the clause asked for, or from the start."""
    text = consolidated(book)
    found = text.find(asked) if asked else None
    note = found.note if found else f"This book has no clause [{asked}]." if asked else None
    in_text = found is not None and found.clause.status == "in-force"
    start = text.position(found.clause) if found and in_text else 0
    clauses = [found.clause] if found and not in_text else _a_page_of(text.clauses[start:])
    body = [tag("div.rw", notice(note)) if note else None]
    if not found:
        body += [part(text, "credit"), part(text, "preface")]
    body.append(part(text, "clauses", clauses, found.clause.place if found else None))
    contents = part(text, "contents", _headings(text))
    show(
        text,
        "rulebook-text",
        tag(
            "div.spread",
            tag("aside", tag("b", "Contents"), contents),
            tag("div", tag("details.outline", tag("summary", "Contents"), contents), *body),
        ),
        from_the_top=True,
    )
    if found and not in_text:
        st.button("Back to the text", on_click=read_from, args=("",))
        return
    end = start + len(clauses)
    with st.container(key="rulebook-paging", horizontal=True, vertical_alignment="center"):
        if start:
            earlier = start - len(_a_page_of(text.clauses[:start][::-1]))
            st.button(
                "← Earlier", on_click=read_from, args=(text.name_of(text.clauses[earlier].place) * bool(earlier),)
            )
        if end < len(text.clauses):
            st.button("Read on →", on_click=read_from, args=(text.name_of(text.clauses[end].place),), type="primary")
        st.caption(
            f"Clauses {start + 1:,} to {end:,} of {len(text.clauses):,}" if clauses else "This book has no clauses."
        )


def show_search(book: OpenBook, words: str) -> None:
    text, key = consolidated(book), f"hits-{words}"
    results = in_worker(search)(book, words, shown_so_far(key, _HITS))
    found, terms = text.find(words), terms_called(book, words)
    numbered = found if found and any(map(str.isdigit, words)) else None
    also = "".join(f" or “{name}”" for name in results.also)
    exact, near = results.total - results.near, " The nearest in sense are listed." * bool(results.near)
    count = f"{counted(exact, 'clause')} with" if exact else "No clause of this edition has"
    gone = [each for each in results.gone[:5] if each != numbered]
    show(
        text,
        "rulebook-hits",
        tag("div.rw", notice(numbered.note)) if numbered and numbered.note else None,
        part(text, "clauses", [numbered.clause], numbered.clause.place) if numbered else None,
        part(text, "glossary", terms),
        tag("p.where", f"{count} “{words}”{also}.{near} {results.note}".rstrip()),
        part(text, "hits", results.hits),
        part(text, "gone", gone),
    )
    more_button(key, _HITS, results.total)


def show_glossary(book: OpenBook, words: str) -> None:
    text, key, terms = consolidated(book), f"terms-{words}", terms_with(book, words)
    empty = f"No term is called “{words}”." if glossary(book) else "No terms are declared or defined in this book."
    show(
        text, "rulebook-terms", part(text, "glossary", terms[: shown_so_far(key, _TERMS)]) if terms else tag("p", empty)
    )
    more_button(key, _TERMS, len(terms))


def _a_page_of(clauses: Sequence[ClauseText]) -> list[ClauseText]:
    page, size = [], 0
    for clause in clauses[:_CLAUSES]:
        page.append(clause)
        size += len(clause.text)
        if size > _CHARACTERS:
            break
    return page


def _headings(text: BookText) -> Sequence[ClauseText]:
    """Of a long outline only the top level, and of a book with no headings, a clause from each page."""
    headings = text.outline or text.clauses[::_CLAUSES]
    if len(headings) > _HEADINGS:
        top = min(each.level for each in headings)
        chapters = tuple(each for each in headings if each.level == top)
        headings = chapters if len(chapters) > 1 else headings
    return headings[:: max(1, -(-len(headings) // _HEADINGS))]
