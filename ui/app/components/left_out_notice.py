"""The notice on every page of a book that was opened in spite of its mistakes."""

from rulewright.queries import OpenBook
from rulewright.ui.app.components.cards import notice
from rulewright.ui.app.components.markup import draw, tag
from rulewright.ui.app.state import session

_LISTED = 20


def show_left_out(book: OpenBook, here: str) -> None:
    """`here` is the page. Author shows the mistakes themselves."""
    if not book.left_out:
        return
    lines = [each.sentence for each in book.left_out[:_LISTED]]
    lines += [f"…and {len(book.left_out) - _LISTED:,} more."] * (len(book.left_out) > _LISTED)
    draw(
        notice(
            tag("p", tag("b", "This book has mistakes. "), "Some of its logic is left out, so no answer is sure."),
            tag("details.more", tag("summary", "What is left out"), *(tag("p.quiet", line) for line in lines)),
        )
    )
    if here != "author":
        first = next((each.clause for each in book.left_out if each.mistakes and each.clause), None)
        session.page_link("author", "Mend it in Author →", {"clause": first} if first else None)
