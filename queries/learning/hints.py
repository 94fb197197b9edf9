"""What a book's front matter tells a teacher's tools: see docs/teaching.md."""

import re
from collections.abc import Iterator

from rulewright.ontology.model.rulebook import Rulebook

KEYS = ("bookkeeping", "cases", "course", "drawing", "quiz")


def hint(rulebook: Rulebook, key: str) -> str:
    return dict(rulebook.book.about).get(key, "")


def items(rulebook: Rulebook, key: str) -> list[str]:
    """Parted by commas or by lines."""
    return [each.strip() for each in hint(rulebook, key).replace("\n", ",").split(",") if each.strip()]


def set_tables(rulebook: Rulebook, key: str) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """For each line of `cases` or `quiz`, the rule's name, the facts and the question."""
    for line in filter(None, map(str.strip, hint(rulebook, key).splitlines())):
        if key != "cases" or not line.startswith("["):
            rule, _, rest = line.partition(":")
            *facts, question = (each.strip() for each in rest.split(";"))
            yield rule.strip(), tuple(filter(None, facts)), question


def cases(rulebook: Rulebook) -> dict[str, tuple[tuple[str, ...], str]]:
    """For each rule that the teacher has set a table for, its facts and its question."""
    return {rule: (facts, question) for rule, facts, question in set_tables(rulebook, "cases")}


def only_read(rulebook: Rulebook) -> list[str]:
    """The clauses that the teacher wants read, with no table."""
    lines = (each for each in hint(rulebook, "cases").splitlines() if each.strip().startswith("["))
    return [id for line in lines for id in re.findall(r"\[([^\]]+)\]", line)]


def bookkeeping_states(rulebook: Rulebook) -> set[str]:
    named, vocabulary = set(map(str.casefold, items(rulebook, "bookkeeping"))), rulebook.vocabulary
    return {each for each in vocabulary.states if each.casefold() in named or ("kind", each) in vocabulary.details}


def bookkeeping_rules(rulebook: Rulebook) -> set[str]:
    """Those that are named, and those in or beneath a clause that is named in brackets."""
    named = set(items(rulebook, "bookkeeping"))

    def within(id: str | None) -> bool:
        clause = rulebook.every_clause.get(id or "")
        return clause is not None and (f"[{clause.id}]" in named or within(clause.parent))

    return {name for name in rulebook.rules if name in named or within(rulebook.clause_of[name])}
