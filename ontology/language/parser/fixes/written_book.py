"""A book's logic as it was typed, beside the rules that read. A fix may have to reckon with any of them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rulewright.ontology.errors import Edit, Place
from rulewright.ontology.language.parser.fences import Draft
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.rules.drafts import KEYWORDS
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import walk

_SECOND_NUMBER = re.compile(r"number: the ((?:modified|capped) (.+?)) of an? [^:]+")
_DECLARING = re.compile(
    r"(?i)^\s*(?:rule|page|assumed|drafted|#|(?:relation|number|action|event|scale|table|impossible|doubtful)\b.*:)"
    r"|\b(?:is an?|are) (?:kind|state|modifier)s?\b| overrides | (?:is also called|exclude each other|is derived)"
)


class WrittenBook:
    """`text` has each line of a `rules` fence."""

    def __init__(self, drafts: Sequence[Draft], rules: Iterable[Rule]) -> None:
        self.drafts, self.rules = drafts, {rule.name: rule for rule in rules}
        self.names = {*self.rules, *(rule.name for draft in drafts for rule in draft.rules)}
        fences = (fence for draft in drafts for fence in draft.passage.fences if fence.label == "rules")
        self.text = {
            Place(fence.place.file, number): Line.of(text, fence.place).text
            for fence in fences
            for number, text in enumerate(fence.lines, fence.place.line + 1)
        }
        self._units: dict[Place, tuple[Line, ...]] = {}
        for rule in (rule for draft in drafts for rule in draft.rules):
            lines = tuple(dict.fromkeys([rule.line, *(part.line for part in rule.parts)]))
            lines = self._with_strays(lines)
            self._units |= dict.fromkeys((line.place for line in lines), lines)

    def _with_strays(self, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        """With any further lines that are set in under the head, as far as a declaration."""
        depth, last = len(lines[0].text) - len(lines[0].text.lstrip()), lines[-1].place
        while (text := self.text.get(last := Place(last.file, last.line + 1), ""))[depth : depth + 1].isspace():
            if _DECLARING.search(text):
                break
            lines += (Line(text, last),)
        return lines

    @property
    def prose(self) -> str:
        return " ".join(draft.passage.text for draft in self.drafts)

    def prose_at(self, place: Place) -> str:
        """The title and text of the clause that has a line."""
        passages = (each.passage for each in self.drafts if each.passage.place.file == place.file)
        above = [each for each in passages if each.place.line <= place.line]
        return f"{above[-1].title}. {above[-1].text}" if above else ""

    def has_if_before(self, event: str) -> bool:
        """Whether some rule for this event was written with no `when`."""
        rules = (rule for rule in self.rules.values() if rule.trigger and rule.trigger.event == event)
        texts = (" ".join(each.text for each in self.lines_at(rule.place)) for rule in rules)
        return any(not re.search(r"(?i)\bwhen|\bonce\b", text) for text in texts)

    def part_at(self, place: Place) -> None:
        """Take a line, and those after it, out of the rule that they ran on from."""
        lines = self._units.get(place, ())
        for each in lines:
            del self._units[each.place]
        kept = tuple(each for each in lines if each.place.line < place.line)
        self._units |= dict.fromkeys((each.place for each in kept), kept)

    def is_in_a_rule(self, place: Place) -> bool:
        return place in self._units

    def lines_at(self, place: Place) -> Sequence[Line]:
        """Those of the rule at a place. A line that opened none comes with any that would have continued one."""
        if place in self._units or place not in self.text:
            return self._units.get(place, ())
        lines = [Line(self.text[place], place)]
        while (text := self.text.get(at := Place(place.file, place.line + len(lines)), "")) and (
            text.split()[0].casefold() in (*KEYWORDS, "let")
        ):
            lines.append(Line(text, at))
        return lines

    def rules_above(self, place: Place) -> list[Rule]:
        """Those that read, in the same clause, without any that only keep count for a `once per turn`."""
        own = (draft for draft in self.drafts if any(rule.line.place == place for rule in draft.rules))
        above = [rule for draft in own for rule in draft.rules if rule.line.place.line < place.line]
        places = {rule.line.place for rule in above}
        keeping = {f"{rule.name}-{each}" for rule in above for each in ("used", "ready", "spent")}
        mine = (rule for rule in self.rules.values() if rule.place in places)
        return [rule for rule in mine if not rule.name.startswith(tuple(keeping))]

    def edits_for(self, additions: Sequence[str], place: Place) -> tuple[Edit, ...]:
        """If a fix for the rule at a place declares `the modified move`, the other rules must read that instead."""
        numbers = filter(None, map(_SECOND_NUMBER.fullmatch, additions))
        edits = (each for found in numbers for each in self._reading(found[2], found[1]))
        return tuple(
            each for each in dict.fromkeys(edits) if each.place not in (one.place for one in self.lines_at(place))
        )

    def _reading(self, old: str, new: str) -> Iterator[Edit]:
        """A rule that also gives the number a value, or changes it, goes on working with the number itself."""
        pattern = f"the {old} of _".casefold()

        def names(node: object) -> bool:
            return any(isinstance(each, s.NumberOf) and each.number.casefold() == pattern for each in walk(node))

        word = rf"(?i)(?<!\bto )(?<![\w-]){re.escape(old)}(?![\w-]| total| multiplier)(?!.*:)"
        for rule in self.rules.values():
            written = tuple(getattr(each, "left", getattr(each, "number", None)) for each in rule.conclusions)
            if names(rule) and not names(written):
                for line in self.lines_at(rule.place):
                    code, mark, comment = line.text.partition("#")
                    if (text := re.sub(word, new, code) + mark + comment) != line.text:
                        yield Edit(line.place, line.text, text)
