"""Other people's Markdown, much of it made from a PDF: its headings, tables and page marks are kept."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from rulewright.ontology.errors import Place
from rulewright.ontology.importer.blocks import Block, Document
from rulewright.ontology.importer.readers.html import read_html
from rulewright.ontology.importer.readers.plain_text import PAGE_MARK, TextLine, add_lines, split_lines, wrap_width
from rulewright.ontology.importer.structure import line_features

_FRONT = re.compile(r"---\n((?:[\w-]+:.*\n(?:[ -] .*\n)*)+)(?:---|\.\.\.)(?:\n|$)")
_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,300})\]\(([^()\s]{0,500})(?: \"[^\"\n]{0,200}\")?\)")
_STYLE = re.compile(r"[\w.#*@][^{}\n]{0,200}\{\s*(?:[\w-]+\s?:[^{};]{1,200};?\s*){1,40}\}")
_ESCAPED_MARKER = re.compile(r"^(\s*)(?:\\(?=\d|[-+] )|(\d{1,4})\\(?=\.))")


def read_markdown(text: str, name: str) -> Document:
    document = Document()
    rows = split_lines(text.replace("\f", ""), name)
    source = "\n".join(row.text for row in rows)
    if front := _FRONT.match(source):
        _read_front_matter(front[1], name, document)
        source = "\n" * front[0].count("\n") + source[front.end() :]
    width = wrap_width([row.text for row in rows])
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(source)
    page = None
    for at, token in enumerate(tokens):
        if token.level or token.map is None:
            continue
        own = rows[token.map[0] : token.map[1]]
        whole = "\n".join(row.text for row in own).strip()
        block = Block(whole, Place(name, token.map[0] + 1), page=page)
        if mark := PAGE_MARK.fullmatch(whole):
            page = mark[1]
        elif token.type == "heading_open":
            title = re.sub(r"\s?\{#[\w-]+\}$|</?(?:a|span)\b[^<>]{0,200}>", "", _unlinked(tokens[at + 1].content))
            document.add(replace(block, text=title, kind="heading", rank=int(token.tag[1])))
        elif token.type == "table_open":
            document.add(replace(block, text=_unlinked(whole), kind="table"))
        elif token.type == "fence":
            document.add(replace(block, text=token.content.rstrip("\n"), kind="literal"))
        elif token.type == "html_block":
            page = _add_html(document, block)
        elif _STYLE.fullmatch(whole):
            document.leave_out("code", "style sheets, scripts and comments", block.place, whole)
        elif token.type == "paragraph_open" and _is_navigation(whole):
            document.leave_out("navigation", "links between pages", block.place, whole)
        elif token.type != "hr":
            tidy = [TextLine(_tidy(row.text), row.number, page) for row in own]
            add_lines(document, tidy, name, width)
    return document


def _read_front_matter(text: str, name: str, document: Document) -> None:
    for at, line in enumerate(text.splitlines(), 2):
        key, _, value = line.partition(":")
        if key.lower() in ("title", "date"):
            setattr(document, key.lower(), value.strip().strip("\"'"))
        else:
            document.leave_out("metadata", "front matter", Place(name, at), line)


def _add_html(document: Document, block: Block) -> str | None:
    """Add the text of a stretch of HTML, and give the page that it ends on."""
    for comment in re.findall(r"<!--([^<>]*)-->", block.text):
        if not PAGE_MARK.fullmatch(f"<!--{comment}-->"):
            document.leave_out("code", "style sheets, scripts and comments", block.place, comment)
    inner = read_html(block.text, block.place.file)
    for each in inner.blocks:
        document.add(replace(each, place=block.place, page=each.page or block.page))
    document.notes += [replace(note, place=block.place) for note in inner.notes]
    marks: list[str] = PAGE_MARK.findall(block.text)
    return marks[-1] if marks else block.page


def _is_navigation(text: str) -> bool:
    links = _LINK.findall(text)
    local = all(not image and "://" not in target for image, _, target in links)
    return (
        bool(links)
        and local
        and not any(map(str.isalnum, _LINK.sub("", text)))
        and not line_features.BULLET.match(text)
    )


def _tidy(line: str) -> str:
    line = re.sub(r"^(?: {0,3}> ?)+", "", line)
    return _unlinked(_ESCAPED_MARKER.sub(r"\1\2", line)).removesuffix("\\")


def _unlinked(text: str) -> str:
    """Links within the source lead nowhere in the book, and pictures are not brought along."""

    def words(found: re.Match[str]) -> str:
        if found[1]:
            return f"(Picture: {found[2]})" if found[2] else "(Picture)"
        return found[0] if "://" in found[3] else found[2]

    return _LINK.sub(words, text)
