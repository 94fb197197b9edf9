"""House rulings that do nothing in this edition, since they settle a conflict with a rule that it lacks."""

from collections.abc import Collection, Iterator

from rulewright.ontology.language.printer.statement_printer import term
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.values import immutable
from rulewright.queries.rulings.citations import cite


@immutable
class Dormant:
    """`line` is the override, in the `entry` of a house sheet; `rules` are its two sides."""

    entry: str
    line: str
    rules: tuple[str, str]
    reason: str

    @property
    def words(self) -> str:
        return f"House ruling [{self.entry}] ({self.line}) has no effect: {self.reason}."


def dormant_rulings(rulebook: Rulebook) -> Iterator[Dormant]:
    for entry in (entry for sheet in rulebook.book.sheets if sheet.house for entry in sheet.entries):
        for each in entry.priorities if entry.id in rulebook.clauses else ():
            rules = each.winner, each.loser
            if lacking := next((name for name in rules if name not in rulebook.rules), None):
                yield Dormant(entry.id, " overrides ".join(map(term, rules)), rules, _why_absent(rulebook, lacking))


def dormant_notes(rulebook: Rulebook, rules: Collection[str]) -> list[str]:
    """For an answer in which these rules took part."""
    return [each.words for each in dormant_rulings(rulebook) if any(name in rules for name in each.rules)]


def _why_absent(rulebook: Rulebook, rule: str) -> str:
    clause = next(each for each in rulebook.book.all_clauses if any(rule == one.name for one in each.rules))
    return f"{cite(rulebook, clause.id).label} is not in force in this edition"
