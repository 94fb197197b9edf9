"""Citing a clause as a reader would look it up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.ontology.model import ast as s
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import walk
from rulewright.queries.text.amendment_notices import notice_for

_GENERATED = re.compile(r"-(?:otherwise|else|spent|used|ready|event|change|\d+)(?:-\d+)?$")


@dataclass(frozen=True)
class Citation:
    """`id` follows any renumbering. For an entry, `sheet` is its sheet's title and `amends` says what it did.

    If an entry amends the clause without new wording, `text` starts with a notice that quotes that entry.
    """

    id: str
    title: str
    page: str | None
    text: str
    assumed: bool = False
    sheet: str | None = None
    amends: str | None = None
    house: bool = False
    drafted: bool = False

    @property
    def pages(self) -> str:
        """`p. 12`, `pp. 45, 33`, or nothing."""
        return f"{'pp' if re.search(r'[,&-]| and ', self.page) else 'p'}. {self.page}" if self.page else ""

    @property
    def label(self) -> str:
        """`[4.2] Woods, p. 12`, with what marks it out in brackets."""
        marks = [f"{'house rule' if self.house else 'erratum'}{f': {self.amends}' if self.amends else ''}"] * bool(
            self.sheet
        )
        marks += ["assumed"] * self.assumed + ["drafted"] * self.drafted
        text = f"[{self.id}] {self.title}".strip() + (f", {self.pages}" if self.page else "")
        return text + (f" ({'; '.join(marks)})" if marks else "")


def cite(rulebook: Rulebook, id: str) -> Citation:
    """Any clause or entry of the book, in force or not. An entry with no page of its own has its target's."""
    clause = rulebook.every_clause[id]
    sheet = rulebook.sheet_of.get(id)
    text = notice_for(rulebook, id) + clause.text
    if sheet is None:
        number = rulebook.numbers.get(id, id)
        return Citation(number, clause.title, clause.page, text, clause.assumed, drafted=clause.drafted)
    amendments = [each for each in clause.amendments if each.kind != "renames"]
    amends = ", ".join(f"{each.kind}{' to' * (each.kind == 'adds')} [{each.target}]" for each in amendments)
    pages = (rulebook.every_clause[each.target].page for each in amendments if each.target in rulebook.every_clause)
    page = clause.page or next(filter(None, pages), None)
    return Citation(
        id, clause.title, page, text, clause.assumed, sheet.title, amends or None, sheet.house, clause.drafted
    )


def cite_rule(rulebook: Rulebook, rule: str) -> Citation:
    return cite(rulebook, rulebook.clause_of[rule])


def cite_number(rulebook: Rulebook, number: str) -> Citation | None:
    """The clause that says what to roll or measure: the one that declares the number and uses it, or else the only
    one that sets it, or that uses it. A bare list of terms would tell a player nothing.
    """

    def names_it(node: object) -> bool:
        return any(isinstance(each, s.NumberOf) and each.number == number for each in walk(node))

    vocabulary = rulebook.vocabulary
    rules = [each for each in rulebook.rules.values() if names_it(each)]
    setters = [each for each in rules if any(names_it(getattr(one, "left", ())) for one in each.conclusions)]
    using, setting = ({rulebook.clause_of[each.name] for each in group} for group in (rules, setters))
    declaring = using & {vocabulary.source.get(vocabulary.signatures["number", number])}
    return next((cite(rulebook, min(each)) for each in (declaring, setting, using) if len(each) == 1), None)


def as_written(rulebook: Rulebook, rules: Sequence[str]) -> tuple[str, ...]:
    """`cast` for `cast-otherwise`, which the parser made of it, unless that would give two of them one name."""

    def written(name: str) -> str:
        stem = _GENERATED.sub("", name)
        is_part = {stem, name} <= rulebook.rules.keys() and rulebook.rules[stem].place == rulebook.rules[name].place
        return stem if is_part else name

    names = tuple(map(written, rules))
    return names if len(set(names)) == len(names) else tuple(rules)
