"""A draft's title: changing it in the front matter, and finding one for chapters that have none."""

import json
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from rulewright.ontology.language.parser.markdown import read_document
from rulewright.queries.authoring.drafts import Draft
from rulewright.queries.text.prose import plain_text

UNTITLED = "Untitled rulebook"
_INTRODUCED = re.compile(
    r"(?:^|(?<=[.!?] ))(?P<name>[A-Z0-9][\w’':!&-]*(?: (?:[A-Z0-9][\w’':!&-]*|of|the|for|and|in|at|on|to|&)){0,8})"
    r" is an? (?:[\w-]+,? ){0,5}?(?:game|wargame|simulation|rule ?set|set of rules)\b",
    re.MULTILINE,
)
_NO_NAMES = ("This", "It", "The Game", "This Game", "Here", "There")


def retitled(draft: Draft, title: str) -> Draft:
    """With no title, the draft is left as it is. The rest of the front matter keeps its lines."""
    if not (title := " ".join(title.split())):
        return draft
    field = draft.title_page.fields[0]
    lines, front = field.text.split("\n"), read_document(field.text, "").front
    line = "title: " + (title if re.fullmatch(r"\w[\w ]*", title) else json.dumps(title, ensure_ascii=False))
    if "title" in front:
        at = next((n for n, each in enumerate(lines) if re.match(r"(?i)\s*title\s*:", each)), 1)
        indent = len(lines[at]) - len(lines[at].lstrip())
        end = next((n for n in range(at + 1, len(lines)) if not lines[n].startswith(" " * (indent + 1))), at + 1)
        lines[at:end] = [" " * indent + line]
    elif front:
        lines.insert(1, line)
    else:
        lines[:0] = ["---", line, "---"]
    return draft.typed(field.key, "\n".join(lines).rstrip())


def likely_title(draft: Draft, uploaded: Sequence[str]) -> str:
    """The name by which the first lines introduce the game; or else the zip's name, or what the files' names share."""
    start = "\n\n".join(field.text for part in draft.parts[:4] for field in part.fields if field.label != "rules")
    named = (each["name"] for each in _INTRODUCED.finditer(plain_text(start[:3000])))
    if name := next((each for each in named if each not in _NO_NAMES), None):
        return name
    words = [re.findall(r"[^\W_]+", PurePosixPath(each).stem) for each in uploaded]
    common = (each[0] for each in takewhile(lambda each: len(set(each)) == 1, zip(*words, strict=False)))
    shared = re.sub(r"(?i)(?:^|\s)(?:ch|chapter|part|section|page|book)$", "", " ".join(common))
    return shared[:1].upper() + shared[1:] if re.search(r"[^\W\d]{2}", shared) else UNTITLED
