"""Putting a fix into its mistake, with the words that tell of it."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic, Edit
from rulewright.ontology.language.english import listed
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.book import Rule


def with_fix(mistake: Diagnostic, line: str, additions: Sequence[str] = (), *notes: str) -> Diagnostic:
    corrected = line if line != mistake.source else ""
    hints = [f'write "{line.strip()}"'] * bool(corrected)
    hints += ["add " + listed([f'"{each}"' for each in additions])] * bool(additions)
    hint = "; ".join(filter(None, (", and ".join(hints), *notes)))
    return replace(mistake, hint=hint, corrected=corrected, declarations=tuple(additions))


def with_bans_prevailing(mistake: Diagnostic, rules: Sequence[Rule], book: WrittenBook) -> Diagnostic:
    """A ban that a fix adds overrides the book's permissions, or else it would conflict with them.

    `rules` are those of the fix. A ban that one of them overrides is only what holds by default.
    """

    def actions(rule: Rule, *modes: s.Mode) -> set[str]:
        return {each.action for each in rule.conclusions if isinstance(each, s.Acts) and each.mode in modes}

    own, beaten = {each.name for each in rules}, {name for each in rules for name in each.overrides}
    for ban in (each for each in rules if each.name not in beaten):
        allowing = (each for each in book.rules.values() if actions(each, "may", "must") & actions(ban, "may not"))
        if names := ", ".join(
            each.name for each in allowing if each.name not in own and own.isdisjoint(each.overrides)
        ):
            old, new = f"rule {ban.name}:", f"rule {ban.name} overrides {names}:"
            if any(each.startswith(old) for each in mistake.declarations):
                added = tuple(each.replace(old, new) for each in mistake.declarations)
                mistake = replace(mistake, hint=mistake.hint.replace(old, new), declarations=added)
    return mistake


def with_edits(mistake: Diagnostic, book: WrittenBook, *edits: Edit) -> Diagnostic:
    """With these changes to other lines, and any that its declarations call for."""
    edits += book.edits_for(mistake.declarations, mistake.place)
    told = (
        f'at {each.place}, write "{each.corrected.strip()}"' if each.corrected else f"delete {each.place}"
        for each in edits
    )
    # A fix is known by its corrected line, even where it only changes others.
    corrected = mistake.corrected or mistake.source * bool(edits and not mistake.declarations)
    return replace(mistake, hint="; ".join(filter(None, (mistake.hint, *told))), corrected=corrected, elsewhere=edits)
