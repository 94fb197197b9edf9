"""Putting a book's or a visitor's words on a page as words, whatever HTML or Markdown they hold."""

import re

import streamlit as st
from markupsafe import Markup, escape

from rulewright.queries.pages.wording import as_html, printable

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~$&:]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# Streamlit finds emoji codes, icons, arrows and addresses after it has read the escapes. A word joiner parts them.
_FOUND_LATER = re.compile(r"(?i)(?<=:)(?=\S)|(?<=@)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])")


def plain(text: str) -> str:
    """For whatever Streamlit reads as Markdown: labels, options of pills and radios, captions, alerts, headings."""
    return _MARKDOWN.sub(r"\\\g<0>", _FOUND_LATER.sub("\u2060", " ".join(printable(text).split())))


def tag(name: str, *children: str | None, **attributes: str) -> Markup:
    """An element: `tag("p.quiet", words)`. Children and attributes are escaped, unless they are Markup already."""
    element, *classes = name.split(".")
    pairs = ({"class": " ".join(classes)} if classes else {}) | attributes
    opening = "".join([f' {key.replace("_", "-")}="{_escaped(value)}"' for key, value in pairs.items()])
    inside = "".join([_escaped(each) for each in children if each])
    return Markup(f"<{element}{opening}>{inside}</{element}>")


def _escaped(text: str) -> str:
    return text if isinstance(text, Markup) else escape(text)


def prose(markdown: str) -> Markup:
    """A clause's text, with its emphasis, lists and tables, and nothing live."""
    return tag("div.prose", Markup(as_html(markdown)))


def draw(*children: str | None) -> None:
    """Put elements, or plain words, on the page."""
    if any(children):
        st.html(printable(str(tag("div.rw", *children))))
