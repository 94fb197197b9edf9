"""Errata that are set out as a table, one a row, or as a form, one line a field, as paragraphs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulewright.ontology.importer import inline_markup
from rulewright.ontology.importer.blocks import Block
from rulewright.ontology.importer.errata.heads import names_a_place
from rulewright.ontology.importer.errata.instructions import instructs
from rulewright.ontology.importer.errata.quotations import QUOTED
from rulewright.ontology.importer.structure import line_features

_COLUMNS = {
    "page": r"pages?|pg|p",
    "count": r"|no|nr|item|date|version|status",
    "tag": r"type|kind",
    "place": r"(?:rule|case|section|clause|chapter|para(?:graph)?|ref(?:erence)?|heading|location|topic|card|unit)s?"
    r"(?: (?:no|number|name|title))?",
    "old": r"(?:currently |now )?(?:reads|says)|(?:original|old|current|printed|incorrect)(?: \w+)?|as printed|was|"
    r"error|for|from|before|replace|change from",
    "new": r"should (?:read|say|be)|(?:new|correct|corrected|revised|amended)(?: \w+)?|now|read|to|after|with|"
    r"(?:change|replace) (?:to|with)",
    "text": r"change|correction|erratum|errata|amendment|clarification|text|fix|details",
    "question": r"q|question",
    "answer": r"a|answer|ruling",
}
_ABSENT = re.compile(r"(?i)[-–—]+|n/a|[(\[](?:none|nothing|missing|omitted|new|blank|no text|not present)[)\]]")
_WHOLE = re.compile(r"(?i)[(\[]?(?:the )?(?:whole|entire) \w+[)\]]?")
_STRUCK = re.compile(r"(?i)[(\[]?(?:delete|remove)d?(?: (?:this |the )?(?:sentence|words|text|it))?\.?[)\]]?")
_FIELD = re.compile(r"(?:- )?(?P<name>[A-Z][\w ]{0,20}): (?=\S)")
_ASIDE = re.compile(r"(?i)problem|issue|reason|why|comments?|notes?|source")
_FIELDS = 8


def with_rows_apart(blocks: Sequence[Block], titled: Callable[[str], object]) -> list[Block]:
    """A table that an instruction has just promised is the new text, and stays."""
    found: list[Block] = []
    for block in _with_forms_as_tables(blocks):
        promised = found and found[-1].words.endswith(":") and instructs(found[-1].words)
        rows = _cells(block.text) if block.kind == "table" and not promised else []
        paragraphs = (_by_header(rows, titled) or _by_first_cell(rows, titled)) if rows else []
        found += [
            replace(block, kind="paragraph", text=each, is_row=not each.startswith(("A: ", "Comment: ")))
            for each in paragraphs
        ] or [block]
    return found


def _with_forms_as_tables(blocks: Sequence[Block]) -> Iterator[Block]:
    """Lines such as `Rule: 4.2`, `Page: 7` and `Change: …` are a table of one row."""
    at = 0
    while at < len(blocks):
        fields: dict[str, str] = {}
        for block in blocks[at : at + _FIELDS]:
            field = _FIELD.match(block.words) if block.kind == "paragraph" or block.guessed else None
            if not field or field["name"] in fields or not (_role(field["name"]) or _ASIDE.fullmatch(field["name"])):
                break
            fields[field["name"]] = inline_markup.after(block.text, field.end())
        table = inline_markup.table([list(fields), list(fields.values())], headed=True)
        if (
            len(fields) > 1
            and {"page", "place"} & set(map(_role, fields))
            and _by_header(_cells(table), lambda _: False)
        ):
            yield Block(table, blocks[at].place, "table", blocks[at].page)
            at += len(fields)
        else:
            yield blocks[at]
            at += 1


def _cells(table: str) -> list[list[str]]:
    rows = (row for each in inline_markup.tables(table) for row in each)
    return [row for row in rows if any(map(str.isalnum, "".join(row)))]


def _role(heading: str) -> str:
    return next((role for role, words in _COLUMNS.items() if re.fullmatch(words, inline_markup.fold(heading))), "")


def _paged(role: str, cell: str) -> str:
    return f"Page {cell}" if role == "page" and cell[:1].isdigit() else cell


def _is_header(row: Sequence[str], titled: Callable[[str], object]) -> bool:
    cells = list(map(inline_markup.plain, row))
    return not any(titled(each) or re.search(r"\d|[a-z]{3}\.", each) or len(each.split()) > 3 for each in cells)


def _roles(rows: Sequence[Sequence[str]], titled: Callable[[str], object]) -> list[str]:
    """Whatever their headings, a column that mostly names clauses has the place, and one of sentences the text."""
    roles = [_role(each) for each in rows[0]]
    if not _is_header(rows[0], titled):
        return roles
    columns = [[inline_markup.plain(row[at]) for row in rows[1:] if at < len(row)] for at in range(len(roles))]
    for at, column in enumerate(columns):
        naming = sum(bool(titled(each) or (not roles[at] and names_a_place(each))) for each in column)
        if "place" not in roles and roles[at] in ("", "count") and naming * 2 > len(column):
            roles[at] = "place"
    sizes = [len(" ".join(column).split()) * (not role) for column, role in zip(columns, roles, strict=True)]
    if "place" in roles and not {"text", "new", "question"} & set(roles) and max(sizes) >= 4 * (len(rows) - 1) > 0:
        roles[sizes.index(max(sizes))] = "text"
    return roles


def _by_header(rows: Sequence[Sequence[str]], titled: Callable[[str], object]) -> list[str]:
    """The header says which column has the place, and which the old words, the new, or a question and its answer."""
    roles = _roles(rows, titled)
    if "old" in roles and "new" not in roles:
        roles = ["new" if each == "text" else each for each in roles]
    asks = {"question", "answer"} <= set(roles)
    once = all(roles.count(each) <= 1 for each in ("old", "new", "text", "question", "answer"))
    if not once or not (asks or ({"page", "place"} & set(roles) and {"new", "text"} & set(roles))):
        return []
    paragraphs = []
    for row in rows[1:]:
        cells = [(role, cell) for role, cell in zip([*roles, *[""] * len(row)], row, strict=False) if cell]
        own = dict(cells)
        head = ", ".join(
            _paged(role, cell)
            for role, cell in cells
            if role in ("page", "place") and not _ABSENT.fullmatch(inline_markup.plain(cell))
        )
        rest = [cell for role, cell in cells if not role or (role == "text" and "new" in own)]
        if asks:
            paragraphs += [f"Q: {own.get('question', '')}{f' ({head})' * bool(head)}", f"A: {own.get('answer', '')}"]
            paragraphs += [f"Comment: {each}" for each in rest]
            continue
        says = _change(own.get("old", ""), own.get("new", "")) or own.get("text", _quoted(own.get("old", "")))
        if line_features.TAG.fullmatch(tag := f"({own.get('tag', '')})"):
            head = f"{head} {tag}"
        elif "tag" in own:
            rest.append(own["tag"])
        paragraphs += [f"{head}: {says}" if head else says, *(f"Comment: {each}" for each in rest)]
    return paragraphs


def _change(old: str, new: str) -> str:
    """A cell may say that there are no such words, or give an instruction in their place."""
    absent, whole = _ABSENT.fullmatch(inline_markup.plain(old)), _WHOLE.fullmatch(inline_markup.plain(old))
    if new and old and (_STRUCK.fullmatch(inline_markup.plain(new)) or _ABSENT.fullmatch(new)) and not absent:
        return "Delete this rule." if whole else f"Delete {_quoted(old)}."
    if not new or instructs(inline_markup.plain(new), strictly=True):
        return new
    if absent:
        return f"Add: {_quoted(new)}"
    return f"Change {_quoted(old)} to {_quoted(new)}." if old and not whole else f"Change to: {_quoted(new)}"


def _quoted(cell: str) -> str:
    return cell if not cell or re.fullmatch(QUOTED, cell) else f"“{cell}”"


def _by_first_cell(rows: Sequence[Sequence[str]], titled: Callable[[str], object]) -> list[str]:
    """Each row starts with its case, page or title, and ends with its text."""
    roles = [_role(each) for each in rows[0]]
    cells = [[_paged(*each) for each in zip([*roles, *[""] * len(row)], row, strict=False)] for row in rows]
    firsts = [inline_markup.plain(row[0]) for row in cells]
    placed = sum(map(names_a_place, firsts)) >= len(cells) - 1 and any(map(names_a_place, firsts))
    if not placed and not sum(bool(titled(each)) for each in firsts) * 2 >= len(cells) > 1:
        return []
    named = [[cell for cell in row if cell] for row in cells[_is_header(rows[0], titled) :]]
    if not all(len(" ".join(row[1:]).split()) > 2 for row in named):
        return []
    return [f"{', '.join(head)}: {text}" for *head, text in named]
