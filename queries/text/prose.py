"""A clause's Markdown as plain text, as HTML, or as Markdown with nothing live in it.

Emphasis, lists, quotations, code and tables keep their form. HTML, links and pictures are only ever text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

# `[4.2]`, unless it is the text of a link.
_BRACKETED = re.compile(r"\\?\[(?P<id>[^\[\]\n]{0,100}[^\[\]\s\\])\\?\](?!\()")
_SHOWN_BRACKETED = re.compile(r"\[([^\[\]\n]{1,101})\]")
_CODE_SPAN = re.compile(r"(?<![`\\])(`{1,9})(?!`)[^\n]{1,500}?(?<!`)\1(?!`)")
_LIVE = re.compile(r"(?s)\\.|<(?=[A-Za-z/!?])|(?<=!)\[|(?<=\])(?:\((?!https?://|#)|:(?=\s*<?[A-Za-z][\w+.&#;-]*:\S))")
_STRUCTURE = re.compile(r"(?m)^( {0,3})(#{1,6}(?:[\s\[]|$)|=+ *$|`{3}|~{3})")
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "autolink"])


def printable(text: str) -> str:
    """Without the characters that no page or file can hold."""
    return _UNSEEN.sub("\ufffd", text)


@lru_cache(maxsize=16384)
def plain_text(markdown: str) -> str:
    """The words alone: a line for each paragraph, list item or table row, and ` | ` between cells."""
    lines: list[str] = []
    cells: list[str] | None = None
    marker = ""
    for token in _parser().parse(markdown):
        if token.type == "list_item_open":
            marker = "  " * (token.level // 2) + (f"{token.info}{token.markup} " if token.info else "• ")
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            lines.append(" | ".join(cells or ()))
            cells = None
        elif token.type == "inline":
            words = "".join(text for _, text in _pieces(token.children or ()))
            (lines if cells is None else cells).append(marker + words)
            marker = ""
        elif token.type in ("fence", "code_block"):
            lines.append(token.content.rstrip("\n"))
    return "\n".join(lines)


def plain_title(title: str) -> str:
    """The words of a heading or a table's cell."""
    if not re.search(r"[\\*_`&\[]", title):
        return title
    return "".join(text for _, text in _pieces(_parser().parseInline(title)[0].children or ()))


def as_html(markdown: str, link: Callable[[str], str | None] = lambda _: None) -> str:
    """`link` is given what stands in each pair of brackets, and may return the HTML for it, brackets and all."""

    def linked(text: str) -> str:
        parts = _SHOWN_BRACKETED.split(text)
        return "".join((link(part) or escape(f"[{part}]")) if n % 2 else escape(part) for n, part in enumerate(parts))

    html: list[str] = []
    for token in _parser().parse(printable(markdown)):
        if token.type == "inline":
            html += [tag or linked(text) for tag, text in _pieces(token.children or ())]
        elif token.type in ("fence", "code_block"):
            html.append(f"<pre>{escape(token.content)}</pre>")
        elif token.tag == "table":
            html.append('<div class="wide"><table>' if token.nesting > 0 else "</table></div>")
        elif not token.hidden:
            tag = "p" if token.type.startswith("heading") else token.tag
            start = f' start="{int(token.attrs["start"])}"' if "start" in token.attrs else ""
            html.append(f"</{tag}>" if token.nesting < 0 else f"<{tag}{start}>")
    return printable("".join(html))


def with_references(markdown: str, reword: Callable[[str], str]) -> str:
    """The Markdown with what stands in each pair of brackets reworded, but for its links, code spans and fences."""

    def change(text: str) -> str:
        return _BRACKETED.sub(lambda found: found[0].replace(found["id"], reword(found["id"]), 1), text)

    parts = []
    for text, fenced in _runs(markdown):
        done = 0
        for span in () if fenced else _CODE_SPAN.finditer(text):
            parts += [change(text[done : span.start()]), span[0]]
            done = span.end()
        parts.append(text if fenced else change(text[done:]))
    return "".join(parts)


def inert(markdown: str) -> str:
    """Markdown in which no viewer finds a tag, a picture or a link to anything but a web page.

    A code span that holds any of these is escaped like the rest, since viewers differ on where such a span ends.
    """
    return "".join(
        text if fenced else _LIVE.sub(lambda found: found[0] if len(found[0]) > 1 else f"\\{found[0]}", text)
        for text, fenced in _runs(printable(markdown))
    )


def without_structure(markdown: str) -> str:
    """Markdown that opens no heading and no fence."""
    return re.sub(r"(?m)(?<=\S\n)( {0,3}-+ *)$", r"\n\1", _STRUCTURE.sub(r"\1\\\2", markdown))


def _runs(markdown: str) -> Iterator[tuple[str, bool]]:
    """The text in order, in runs that are a fence or are not."""
    lines, done = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", markdown), 0
    for token in _parser().parse(markdown) if re.search("```|~~~", markdown) else ():
        if token.type == "fence" and token.map and token.level == 0:
            start, end = token.map
            yield "".join(lines[done:start]), False
            yield "".join(lines[start:end]), True
            done = end
    yield "".join(lines[done:]), False


def _pieces(tokens: Iterable[Token]) -> Iterator[tuple[str, str]]:
    """Each piece of a paragraph as HTML, where it is more than its words, and as words."""
    address = ""
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            yield "", f" ({address})" if address and not address.startswith("#") else ""
        elif token.type == "image":
            yield "", f"(picture: {token.content})" if token.content else "(picture)"
        elif token.type == "code_inline":
            yield f"<code>{escape(token.content)}</code>", token.content
        elif token.type == "softbreak":
            yield "", " "
        elif token.type == "hardbreak":
            yield "<br>", "\n"
        elif token.tag in ("em", "strong"):
            yield f"<{'/' * (token.nesting < 0)}{token.tag}>", ""
        else:
            yield "", token.content
