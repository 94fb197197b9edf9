"""Sorting the lines of a clause's fences. What needs the whole book's names is kept as a draft for later."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from rulewright.ontology.errors import Diagnostic, InputError, Place
from rulewright.ontology.language.parser.lexer import Line, find, split, starts
from rulewright.ontology.language.parser.markdown import Fence, Passage
from rulewright.ontology.language.parser.rules.drafts import KEYWORDS, OTHERWISE, RuleDraft, spoken
from rulewright.ontology.language.parser.rules.lets import is_let
from rulewright.ontology.language.parser.rules.starting_values import starts_at
from rulewright.ontology.model.book import Acceptance, Amendment, AmendmentKind, Example
from rulewright.ontology.model.tokens import Token, keys

_ID = r"\[\s*(?P<{}>[^\[\]]*[^\[\]\s])\s*\]"
_TARGET, _END = _ID.format("target"), r"\s*\.?\s*(?:#.*)?"
_WORDS = r'(?:"(?P<{0}>(?:[^"\\]|\\.)*)"|“(?P<{0}_curly>.*?)”)'
_AMENDMENTS = [
    re.compile(rf"\s*(?P<kind>{kind})\s*{rest}{_END}", re.IGNORECASE)
    for kind, rest in (
        ("replaces|removes|amends|clarifies", _TARGET),
        ("adds", rf"to\s*{_TARGET}"),
        ("renumbers", rf"{_TARGET}\s*(?:as|to)\s*{_ID.format('new')}"),
        ("replaces|removes", rf"paragraph\s+(?P<paragraph>[1-9]\d{{0,5}})\s+of\s*{_TARGET}"),
        ("replaces", rf"{_WORDS.format('phrase')}\s*with\s*{_WORDS.format('new')}\s*in\s*{_TARGET}"),
        ("removes", rf"{_WORDS.format('phrase')}\s*from\s*{_TARGET}"),
    )
]
_NOTE = re.compile(r'(?i)\s*(doubtful(?:\s+whether\s(?:[^:"]|"[^"]*"|")*?)?|accept\s.*?\))\s*:(.*)')
# `amends` is not among them: books from before it was a word of the language may start a line with it.
_AMENDING = ("replaces", "removes", "clarifies", "adds", "renumbers", "renames")


@dataclass
class Worded:
    line: Line
    tokens: Sequence[Token]
    note: str = ""


@dataclass
class Draft:
    """A clause whose lines are sorted, but whose terms and rules are not yet read."""

    passage: Passage
    id: str = ""
    parent: str | None = None
    pages: list[str] = field(default_factory=list)
    assumed: bool = False
    drafted: bool = False
    displaced: list[str] = field(default_factory=list)
    declarations: list[Worded] = field(default_factory=list)
    impossibles: list[Worded] = field(default_factory=list)
    rules: list[RuleDraft] = field(default_factory=list)
    priorities: list[Worded] = field(default_factory=list)
    doubts: list[Worded] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    acceptances: list[Acceptance] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    mistakes: list[Diagnostic] = field(default_factory=list)


def sort_lines(passage: Passage, in_sheet: bool, mistakes: list[Diagnostic], scanned: dict[str, list[Token]]) -> Draft:
    """`scanned` keeps the tokens of each line of the book so far, since many lines recur."""
    draft = Draft(passage)
    for fence in passage.fences:
        if fence.label == "example":
            draft.examples.append(_example(fence, passage.title))
            continue
        rule: RuleDraft | None = None
        for number, text in enumerate(fence.lines, fence.place.line + 1):
            line = Line.of(text, Place(fence.place.file, number))
            try:
                rule = _sort(draft, line, text, rule, in_sheet, scanned)
            except InputError as error:
                mistakes += error.diagnostics
                # The lines of a rule whose head cannot be read are no further mistakes.
                rule = RuleDraft("", line)
    return draft


def _sort(
    draft: Draft, line: Line, text: str, rule: RuleDraft | None, in_sheet: bool, scanned: dict[str, list[Token]]
) -> RuleDraft | None:
    """File one line, and return the rule that the next line may continue."""
    if _note(draft, line, text):
        return None
    amendment = _amendment(text, line.place)
    tokens = [] if amendment else scanned.get(text) or scanned.setdefault(text, line.tokens())
    first = tokens[0].key if tokens and not tokens[0].quoted else ""
    declares = first not in KEYWORDS and find(tokens, "is", "a") is not None and find(tokens, ":") is None
    if amendment or (first in _AMENDING and not declares and find(tokens, "overrides") is None):
        if not in_sheet:
            raise line.error(
                "not-a-sheet", "only an errata sheet can amend a clause", hint="move this clause to errata/"
            )
        draft.amendments.append(amendment or _rename(line, tokens))
    elif not tokens:
        return rule
    elif first in KEYWORDS or is_let(tokens) or (rule and first in OTHERWISE and not starts(tokens, "is", at=1)):
        if rule is None:
            raise line.error(
                "no-rule", f'"{first}" continues a rule, but none is open', tokens[:1], 'start with "rule NAME:"'
            )
        rule.add(line, tokens)
        return rule
    elif rule and rule.parts and (words := _as_one_more(rule, tokens)):
        rule.add(line, words)
        return rule
    elif first == "rule" and not declares:
        draft.rules.append(RuleDraft.open(line, tokens))
        return draft.rules[-1]
    elif keys(tokens) == ("assumed",):
        draft.assumed = True
    elif keys(tokens) == ("drafted",) or starts(tokens, "drafted", ":", "replaces", "logic", "on"):
        draft.drafted = True
        draft.displaced += (line.words(each) for each in split(tokens[5:], ","))
    elif (
        first in ("page", "pages")
        and len(tokens) > 1
        and find(tokens, "is") is None
        and find(tokens, "overrides") is None
    ):
        draft.pages.append(line.words(tokens[1 + starts(tokens, ":", at=1) :]))
    elif starts(tokens, "impossible", ":"):
        draft.impossibles.append(Worded(line, tokens[2:]))
    elif find(tokens, "overrides") and find(tokens, ":") is None:
        draft.priorities.append(Worded(line, tokens))
    elif rule is not None and rule.name and (not rule.parts or _awaits_conclusion(rule)):
        rule.add(line, tokens)
        return rule
    elif first == "the" and (cut := starts_at(tokens)) and not find(tokens[: find(tokens, "(")], "is", start=cut):
        draft.rules.append(RuleDraft(f"starting {line.words(tokens[1:cut])}", line))
        draft.rules[-1].add(line, tokens)
    else:
        draft.declarations.append(Worded(line, tokens))
    return None


def _as_one_more(rule: RuleDraft, tokens: Sequence[Token]) -> list[Token]:
    """`but …` is one more conclusion or condition, and before the conclusions `for each Gun` brings in a thing."""
    if find(tokens, "is", "a", "kind") or find(tokens, "is", "a", "state") or find(tokens, ":"):
        return []
    if starts(tokens, "but") and tokens[1:]:
        return [tokens[0]._replace(key="and"), *tokens[1:]]
    if (
        starts(tokens, "for")
        and keys(tokens[1:2]) in (("each",), ("every",))
        and all(each.keyword != "then" for each in rule.parts)
    ):
        return [*spoken(tokens[0], "and there is"), tokens[1]._replace(key="a"), *tokens[2:]]
    return []


def _awaits_conclusion(rule: RuleDraft) -> bool:
    """A colon or a comma ends its conditions, in place of `then`."""
    concluded = any(part.keyword == "then" for part in rule.parts)
    return not concluded and rule.parts[-1].line.text.partition("#")[0].rstrip().endswith((":", ","))


def _note(draft: Draft, line: Line, text: str) -> bool:
    """Lines that end in free text, where `#` and quotation marks are only characters."""
    match = _NOTE.match(text)
    if not match:
        return False
    head, note = Line.of(match[1], line.place), match[2].strip()
    if not note:
        raise line.error("no-reason", "this line gives no reason", hint="say why, after the colon")
    tokens = head.tokens()
    if tokens[0].key == "doubtful":
        draft.doubts.append(Worded(head, tokens[2:], note))
        return True
    accepted = re.fullmatch(r"(?i)accept\s+([\w-]+)\s*(.*?)\s*\((\w+)\)", head.text)
    if not accepted:
        raise line.error("bad-acceptance", "cannot read this line", hint="copy it from the output of check")
    subjects = Line(accepted[2], line.place)
    names = tuple(subjects.words(each) for each in split(subjects.tokens(), ","))
    draft.acceptances.append(Acceptance(accepted[1].casefold(), names, accepted[3].casefold(), note, line.place))
    return True


def _amendment(text: str, place: Place) -> Amendment | None:
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _AMENDMENTS)), None) if "[" in text else None
    if match is None:
        return None
    parts = match.groupdict()

    def words(name: str) -> str | None:
        found = parts.get(name)
        return parts.get(f"{name}_curly") if found is None else re.sub(r"\\(.)", r"\1", found)

    kind = cast(AmendmentKind, match["kind"].casefold())
    paragraph = int(parts["paragraph"]) if "paragraph" in parts else None
    return Amendment(kind, match["target"], words("new"), words("phrase"), paragraph, place)


def _rename(line: Line, tokens: Sequence[Token]) -> Amendment:
    cut = find(tokens, "to", start=2)
    if tokens[0].key != "renames" or cut is None or cut == len(tokens) - 1:
        forms = {"renames": "renames OLD to NEW", "renumbers": "renumbers [9.1] as [9.0]", "adds": "adds to [4.2]"}
        form = forms.get(tokens[0].key, f"{tokens[0].key} [4.2]")
        raise line.error("bad-amendment", "cannot read this amendment", hint=f'write "{form}", one a line')
    return Amendment("renames", line.words(tokens[1:cut]), line.words(tokens[cut + 1 :]), place=line.place)


def _example(fence: Fence, title: str) -> Example:
    head: dict[str, str] = {}
    lines = list(fence.lines)
    while lines and (match := re.fullmatch(r"(?i)\s*(?:(title|errata)\s*:(.*))?", lines[0])):
        head[(match[1] or "").casefold()] = (match[2] or "").strip()
        lines.pop(0)
    place = Place(fence.place.file, fence.place.line + len(fence.lines) - len(lines))
    return Example(head.get("title") or title, tuple(line.strip() for line in lines), head.get("errata") or None, place)
