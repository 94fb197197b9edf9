"""A clause's `rules` fences as text: reading them, writing a draft into them, and accepting or rejecting it.

What a draft replaces stays in its fence, in comments that begin `#|`, until a person accepts the draft.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from rulewright.ontology.errors import Place, raise_all, refuse
from rulewright.ontology.language.parser.fences import sort_lines
from rulewright.ontology.language.parser.markdown import Document, Fence, Passage, read_document
from rulewright.ontology.language.printer.book_printer import drafted_lines

Sort = Literal["mark", "amendment", "acceptance", "page", "caveat", "logic"]
_KEPT = "#|"
_ACCEPTED, _EARLIER, _REJECTED = "Replaced, accepted logic:", "Replaced draft:", "Rejected draft:"
# These belong to the source or to its author, whoever writes the logic.
_STANDING = ("page", "amendment", "acceptance")


@dataclass(frozen=True)
class Logic:
    """`lines` are without the mark and the `history`, which has each replaced text after its heading."""

    lines: tuple[str, ...] = ()
    drafted: bool = False
    displaced: tuple[str, ...] = ()
    history: tuple[tuple[str, ...], ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def replaced(self) -> tuple[str, ...] | None:
        """The accepted logic that this draft has taken the place of."""
        return next((each[1:] for each in self.history[::-1] if self.drafted and each[0] == _ACCEPTED), None)

    def written(self) -> list[str]:
        """The `lines` come last but for the history."""
        kept = [f"{_KEPT} {'  ' * bool(n)}{line}".rstrip() for each in self.history for n, line in enumerate(each)]
        return [*drafted_lines(self.displaced) * self.drafted, *self.lines, *kept]

    def accepted(self) -> "Logic":
        return Logic(self.lines)

    def rejected(self) -> "Logic":
        """What a person had accepted before, with the draft in the history."""
        lines = self.replaced or tuple(each for each in self.lines if sort_of(each) in _STANDING)
        history = tuple(each for each in self.history if each[0] != _ACCEPTED)
        return Logic(lines, history=(*history, (_REJECTED, *self.lines)))

    def redrafted(self, new: Sequence[str]) -> "Logic":
        """These lines as a draft, after the old ones that a draft cannot take away. The same text is no draft."""
        said = {each.strip() for each in new}
        standing = {*_STANDING} - {"page"} if any(sort_of(each) == "page" for each in new) else _STANDING
        kept = [each for each in self.lines if sort_of(each) in standing]
        kept += [each for each in (self.replaced or () if self.drafted else self.lines) if sort_of(each) == "caveat"]
        lines = (*(each for each in kept if each.strip() not in said), *new)
        if _trimmed(lines) == self.lines:
            return self
        dropped = any(each.strip() and each not in lines for each in self.lines)
        if self.drafted:
            old = [(_EARLIER, *self.lines)] * dropped
        else:
            old = [(_ACCEPTED, *self.lines)] * (dropped or any(sort_of(each) not in _STANDING for each in self.lines))
        return Logic(lines, True, self.displaced, (*self.history, *old))


def sort_of(line: str) -> Sort:
    found = sort_lines(Passage(None, "", 2, Place(), fences=[Fence("rules", [line], Place())]), True, [], {})
    sorts: dict[Sort, object] = {
        "mark": found.drafted,
        "amendment": found.amendments,
        "acceptance": found.acceptances,
        "page": found.pages,
        "caveat": found.assumed or found.doubts,
    }
    return next((sort for sort, there in sorts.items() if there), "logic")


def is_history(line: str) -> bool:
    return line.lstrip().startswith(_KEPT)


def passages(text: str) -> list[Passage]:
    """What stands before a file's first heading, and then each clause."""
    return [_document(text).opening, *_document(text).passages]


def passage_at(text: str, line: int) -> Passage:
    found = next(each for each in reversed(passages(text)) if each.place.line <= line)
    if found.place.line != line:
        message = f'a fence in "{found.title}" is never closed, and swallows the clauses below'
        raise refuse("open-fence", message, hint="close it in Author, or in a text editor")
    return found


def logic_of(passage: Passage) -> Logic:
    fences = [each for each in passage.fences if each.label == "rules"]
    found = sort_lines(replace(passage, fences=fences), True, [], {})
    lines: list[str] = []
    history: list[list[str]] = []
    for line in (line for each in fences for line in each.lines):
        kept = line.lstrip().removeprefix(_KEPT)
        if is_history(line) and kept.strip() in (_ACCEPTED, _EARLIER, _REJECTED) and not kept.startswith("  "):
            history.append([kept.strip()])
        elif is_history(line) and history:
            history[-1].append(kept.removeprefix("   "))
        elif not found.drafted or sort_of(line) != "mark":
            lines.append(line)
    return Logic(_trimmed(lines), found.drafted, tuple(found.displaced), tuple(map(tuple, history)))


def with_logic(name: str, text: str, line: int, logic: Logic) -> str:
    """A file in which the clause at a line has this logic, all in its first fence. All else must read as it did."""
    document, passage, lines = _document(text), passage_at(text, line), text.split("\n")
    end = next((each.place.line - 1 for each in document.passages if each.place.line > line), len(lines))
    own = [each for each in document.mistakes if line <= each.place.line <= end]
    raise_all(replace(each, place=Place(name, each.place.line)) for each in own)
    written, fences = logic.written(), [each for each in passage.fences if each.label == "rules"]
    for fence in reversed(fences):
        first = fence.place.line
        margin = re.sub(r"[^>\t]", " ", re.split("[`~]", lines[first - 1])[0])
        empty = fence.lines == [""] and lines[first].strip("> \t")
        lines[first : first + (0 if empty else len(fence.lines))] = [margin + each for each in written] * (
            fence is fences[0]
        )
    if not fences:
        examples = (each.place.line - 1 for each in passage.fences if lines[each.place.line - 1].startswith("```"))
        at = next(examples, end)
        while not lines[at - 1].strip():
            at -= 1
        lines[at:at] = ["", "```rules", *written, "```", *[""] * bool("".join(lines[at : at + 1]).strip())]
    new = "\n".join(lines)
    found = [each for fence in passage_at(new, line).fences if fence.label == "rules" for each in fence.lines]
    if _prose(_document(new)) != _prose(document) or len(_trimmed(found)) != len(_trimmed(written)):
        message = "logic cannot be written here without changing how the text reads"
        raise refuse("changes-prose", message, Place(name, line), "close any code block or comment in the clause")
    return new


@lru_cache(maxsize=8)
def _document(text: str) -> Document:
    return read_document(text, "")


def _prose(document: Document) -> object:
    return {key: value for key, (value, _) in document.front.items()}, [
        (
            each.id,
            each.title,
            each.level,
            each.text,
            each.tables,
            [it.lines for it in each.fences if it.label != "rules"],
        )
        for each in (document.opening, *document.passages)
    ]


def _trimmed(lines: Sequence[str]) -> tuple[str, ...]:
    filled = [n for n, line in enumerate(lines) if line.strip()]
    return tuple(lines[filled[0] : filled[-1] + 1]) if filled else ()
