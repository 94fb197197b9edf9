"""Splitting a Markdown file into front matter and clauses, each with its prose, tables and fences."""

import re
from dataclasses import dataclass, field
from functools import cache

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulewright.ontology.errors import Diagnostic, Place, nearest
from rulewright.ontology.model.axioms import Table

_LABELS = ("rules", "example")
_OPENING = re.compile(r"\s*(`{3,}|~{3,})\s*(rules|example)\s*$", re.IGNORECASE)
_HEADING = re.compile(r"\\?\[(?P<id>[^\[\]]*[^\[\]\s\\])\s*\\?\](?!\()[\s:.\-–—]*(?P<title>.*)", re.DOTALL)
_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u202f", " ") | dict.fromkeys("\u200b\ufeff", ""))


@dataclass
class Fence:
    """`lines[n]` is line `place.line + 1 + n` of the file."""

    label: str
    lines: list[str]
    place: Place


@dataclass
class Passage:
    """A heading and all that stands under it, up to the next. `id` is None where the heading has no brackets."""

    id: str | None
    title: str
    level: int
    place: Place
    text: str = ""
    fences: list[Fence] = field(default_factory=list)
    tables: list[list[list[str]]] = field(default_factory=list)


@dataclass
class Document:
    """`opening` is what stands before the first heading. `front` maps each key to its value and place."""

    front: dict[str, tuple[str, Place]]
    opening: Passage
    passages: list[Passage]
    mistakes: list[Diagnostic]


def read_document(text: str, file: str) -> Document:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").translate(_SPACES).split("\n")
    document = Document({}, Passage(None, "", 0, Place(file, 1)), [], [])
    body = _front_matter(lines, file, document)
    lines = [""] * body + [re.sub(r"^(#{1,6})\[", r"\1 [", line) if "#[" in line else line for line in lines[body:]]
    prose: list[str | None] = list(lines)
    starts = [0]
    tokens = _parser().parse("\n".join(lines))
    for index, token in enumerate(tokens):
        passage = document.passages[-1] if document.passages else document.opening
        start, end = token.map or (0, 0)
        place = Place(file, start + 1)
        if token.type == "heading_open" and token.level == 0:
            document.passages.append(_heading(tokens[index + 1].content, int(token.tag[1]), place))
            prose[start:end] = [None] * (end - start)
            starts.append(start)
        elif token.type == "fence" and (fence := _fence(token, lines[start:end], place, document.mistakes)):
            passage.fences.append(fence)
            prose[start:end] = [""] + [None] * (end - start - 1)
        elif token.type in ("code_block", "html_block") and not token.content.lstrip().startswith("<!--"):
            _mind_swallowed(
                lines[start:end], place, "remove its indent, and leave a blank line above it", document.mistakes
            )
        elif token.type == "table_open":
            passage.tables.append([])
        elif token.type == "tr_open":
            passage.tables[-1].append([])
        elif token.type in ("th_open", "td_open"):
            passage.tables[-1][-1].append(" ".join(tokens[index + 1].content.split()))
    for passage, start, end in zip(
        [document.opening, *document.passages], starts, [*starts[1:], len(lines)], strict=True
    ):
        kept = "\n".join(line if line.strip() else "" for line in prose[start:end] if line is not None)
        passage.text = re.sub(r"\n{3,}", "\n\n", kept).strip("\n").rstrip()
    return document


def table_of(name: str, cells: list[list[str]]) -> Table:
    headings, *rows = cells
    return Table(name, tuple(each.strip("*_` ") for each in headings), tuple(map(tuple, rows)))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])


def _heading(text: str, level: int, place: Place) -> Passage:
    text = " ".join(text.split())
    match = _HEADING.fullmatch(text)
    return Passage(match["id"].strip(), match["title"], level, place) if match else Passage(None, text, level, place)


def _fence(token: Token, source: list[str], place: Place, mistakes: list[Diagnostic]) -> Fence | None:
    label = token.info.strip().casefold()
    lines = token.content.split("\n")[:-1] if token.content.endswith("\n") else token.content.split("\n")
    if label in _LABELS:
        reopened = any(line.lstrip().startswith(("```", "~~~")) for line in lines)
        if reopened or len(source) < 2 or not source[-1].strip("> \t").startswith(token.markup):
            mistakes.append(
                Diagnostic("open-fence", f"this {label} fence is never closed", place, f"end it with {token.markup}")
            )
            return Fence(label, [], place)
        return Fence(label, lines, place)
    words = re.findall(r"[^\W\d]+", label)
    meant = nearest(words[0], _LABELS, 0.7) if words else None
    if not meant and (
        label.startswith("rule") or (not label and re.search(r"(?im)^\s*rule \S+( overrides .*)?:", token.content))
    ):
        meant = "rules"
    if meant:
        found = f'is labelled "{token.info.strip()}"' if label else "has no label"
        hint = f'label it "{meant}", or "text" if it is only prose'
        mistakes.append(Diagnostic("fence-label", f"this fence {found}, so it would be skipped", place, hint))
    elif any((match := _OPENING.match(line)) and match[1] == token.markup for line in lines):
        _mind_swallowed(source, place, f"close the fence that opens on line {place.line}", mistakes)
    return None


def _mind_swallowed(lines: list[str], place: Place, hint: str, mistakes: list[Diagnostic]) -> None:
    for offset, line in enumerate(lines):
        if _OPENING.match(line):
            message = "Markdown takes this fence for part of the prose, so it would be skipped"
            mistakes.append(Diagnostic("swallowed-fence", message, Place(place.file, place.line + offset), hint))


def _front_matter(lines: list[str], file: str, document: Document) -> int:
    """Read the front matter, if there is any, and return the number of lines that it takes."""
    first = next((n for n, line in enumerate(lines) if line.strip()), 0)
    close = next((n for n in range(first + 1, len(lines)) if lines[n].strip() in ("---", "...")), None)
    block = [line.expandtabs(2) for line in lines[first + 1 : close]]
    opening = next((line for line in block if line.strip() and not line.startswith("#")), "")
    if lines[first].strip() != "---" or not re.match(r"\s*[\w -]+:", opening):
        return 0
    if close is None:
        document.mistakes.append(
            Diagnostic("front-matter", "the front matter is never closed", Place(file, first + 1), "end it with ---")
        )
        return first + 1
    try:
        loaded = yaml.load("\n".join(block), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        loaded = None
    pairs = {line.partition(":")[0].strip(): line.partition(":")[2].strip() for line in block if ":" in line}
    for key, value in (loaded if isinstance(loaded, dict) else pairs).items():
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = ", ".join(value)
        if isinstance(value, str):
            line = next((n for n, line in enumerate(block) if line.lstrip().startswith(key)), 0)
            document.front[key.casefold()] = (value.strip().strip("“”"), Place(file, first + 2 + line))
    return close + 1
