"""What a clause needs a learner to have met: the clauses that bring in its terms, and the rules that it builds on."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.traversal import terms_of, walk
from rulewright.ontology.owl.mapping.iris import declared
from rulewright.queries.learning.hints import bookkeeping_rules, cases, only_read

Term = tuple[str, str]
_VOCABULARY_HEADING = re.compile(r"(?i)(the |game )?(terms|definitions|vocabulary|glossary|words)")


def exceptions_to(rulebook: Rulebook) -> dict[str, list[str]]:
    """For each rule, those that override it or switch it off."""
    found: dict[str, list[str]] = {name: [] for name in rulebook.rules}
    for name, rule in rulebook.rules.items():
        losers = [loser for loser, _ in rulebook.overridden_by.get(name, ())]
        losers += [each.rule for each in rule.conclusions if isinstance(each, s.SwitchOff)]
        for loser in dict.fromkeys(losers):
            found.get(loser, []).append(name)
    return found


class Prerequisites:
    """`steps` has each clause's rules that are taught one by one. The rest are bookkeeping, and go with the terms.

    Where the teacher has set cases for a clause, its steps are just those.
    """

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.order = list(dict.fromkeys([*(each.clause.id for each in rulebook.sections), *rulebook.clauses]))
        self.chapter = _chapters(rulebook)
        self.exceptions, self.excepts = exceptions_to(rulebook), dict[str, list[str]]()
        for loser, winners in self.exceptions.items():
            for winner in winners:
                self.excepts.setdefault(winner, []).append(loser)
        rules = [rule for id in self.order for rule in rulebook.clauses[id].rules if rule.name in rulebook.rules]
        counting = bookkeeping_rules(rulebook) | {
            rule.name
            for rule in rules
            if rule.starting
            or all(map(rulebook.vocabulary.is_detail, rule.conclusions))
            or self.defines(rulebook.clause_of[rule.name])
        }
        shown = cases(rulebook).keys() & rulebook.rules.keys()
        chosen = {rulebook.clause_of[name] for name in shown} | {*only_read(rulebook)}
        counting = (counting | {rule.name for rule in rules if rulebook.clause_of[rule.name] in chosen}) - shown
        self.steps: dict[str, list[str]] = {}
        for rule in [each for each in rules if each.name not in counting] or rules:
            self.steps.setdefault(rulebook.clause_of[rule.name], []).append(rule.name)
        self.declared_in: dict[Term, str] = {}
        for id in self.order:
            for term in declared(rulebook.clauses[id].axioms):
                self.declared_in.setdefault(term, id)
        self._givers: dict[Term, list[str]] = {}
        for rule in rules:
            for term in self.terms([each for each in rule.conclusions if _gives(each)], nested=False):
                self._givers.setdefault(term, []).append(rulebook.clause_of[rule.name])
        self.before = cache(self._before)

    def defines(self, id: str) -> bool:
        """Whether the clause stands in a chapter of terms."""
        return bool(_VOCABULARY_HEADING.fullmatch(self.chapter.get(id, "")))

    def terms(self, nodes: Iterable[object], *, nested: bool = True) -> list[Term]:
        parts = walk(tuple(nodes)) if nested else (each.left if isinstance(each, s.Compare) else each for each in nodes)
        return list(dict.fromkeys(term for each in parts for term in terms_of(each, self.rulebook.vocabulary)))

    def _before(self, id: str) -> list[str]:
        return [each for each in dict.fromkeys(self._needs(id)) if each != id]

    def _needs(self, id: str) -> Iterator[str]:
        """A clause of terms is read as a whole, so only what a taught rule names is followed up."""
        rulebook = self.rulebook
        rules = [rulebook.rules[name] for name in self.steps.get(id, ())]
        parents = [("kind", each.parent) for each in rulebook.clauses[id].axioms if isinstance(each, a.KindOf)]
        signatures = (each for each in rulebook.clauses[id].axioms if isinstance(each, a.Signature))
        parents += [("kind", kind) for each in signatures for kind in each.kinds]
        yield from (self.declared_in[each] for each in (*parents, *self.terms(rules)) if each in self.declared_in)
        for rule in rules:
            yield from (rulebook.clause_of[loser] for loser in self.excepts.get(rule.name, ()))
            for term in self.terms((rule.things, rule.conditions)):
                # Whatever cannot just be stated is first met where the book first gives it.
                if term in rulebook.vocabulary.derived or term[0] in ("action", "modifier"):
                    yield from self._givers.get(term, ())[:1]


def _gives(conclusion: s.Conclusion) -> bool:
    return "not" not in conclusion.mode if isinstance(conclusion, s.Acts) else getattr(conclusion, "positive", True)


def _chapters(rulebook: Rulebook) -> dict[str, str]:
    """The title of the outermost heading over each clause. A heading with nothing beneath it is no chapter."""
    sections, found, title = rulebook.sections, {}, ""
    top = min((each.level for each in sections), default=0)
    for section, following in zip(sections, (*sections[1:], None), strict=False):
        if section.level == top:
            title = section.title if following and following.level > top else ""
        found[section.clause.id] = title
    return found
