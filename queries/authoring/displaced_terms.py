"""The terms on which a draft ends accepted logic.

A rule that is gone leaves no trace in a proof or a slice, so the draft's mark has to name what it spoke of.
"""

import re
from collections.abc import Iterator, Mapping

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Book, Clause, Priority, Rule
from rulewright.ontology.model.traversal import terms_of
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.authoring.drafted_fences import Logic, sort_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.drafted_logic import Term, subjects, term_name

Piece = Rule | Priority | a.Axiom


def displaced_terms(before: OpenBook, after: OpenBook, old: Mapping[str, Logic]) -> dict[str, list[str]]:
    """By clause. `old` has the logic of those that were written over; a new name can change how any other reads."""
    was, now = _Terms(before.book), _Terms(after.book)
    later = {each.id: each for each in after.book.all_clauses}
    declared = {axiom for each in later.values() for axiom in each.axioms}
    found: dict[str, list[str]] = {}
    for clause in before.book.all_clauses:
        logic = old.get(clause.id)
        if clause.drafted and not (logic and logic.replaced):
            continue
        earlier, new = _pieces(clause), _pieces(later[clause.id])
        terms = {term for each in earlier - new - declared for term in was.of(each)}
        if logic is None:
            terms |= {term for each in new - earlier for term in now.of(each)}
        elif any(each.clause == clause.id for each in before.left_out):
            terms |= was.named_in(" ".join(each.partition("#")[0] for each in logic.lines if sort_of(each) == "logic"))
        found[clause.id] = sorted({term_name(each) for each in terms} - {*a.BUILT_IN})
    return found


def _pieces(clause: Clause) -> set[Piece]:
    return {*clause.rules, *clause.priorities, *clause.axioms}


class _Terms:
    """Of the whole book, as it was written."""

    def __init__(self, book: Book) -> None:
        self._vocabulary = Vocabulary((each.id, axiom) for each in book.all_clauses for axiom in each.axioms)
        self._rules = [rule for each in book.all_clauses for rule in each.rules]

    def of(self, piece: Piece) -> set[Term]:
        if isinstance(piece, Rule):
            terms = set(self._concluded([piece, *self._named(*piece.overrides)]))
        elif isinstance(piece, Priority):
            terms = set(self._concluded(self._named(piece.winner, piece.loser)))
        else:
            terms = subjects(piece, self._vocabulary)
            if isinstance(piece, a.ModifierOf):
                terms |= {("kind", piece.family), *[("purpose", piece.purpose or "")] * bool(piece.purpose)}
            return terms
        return terms | set(self._implied(terms))

    def named_in(self, text: str) -> set[Term]:
        """For logic that could not be read."""
        vocabulary, words = self._vocabulary, " " + re.sub(r"\W+", " ", text.casefold())
        terms: list[Term] = [("kind", each) for each in vocabulary.parents]
        terms += [*(("modifier", each) for each in vocabulary.modifiers), *vocabulary.signatures]
        return {
            each for each in terms if all(f" {it}" in words for it in re.findall(r"\w+", term_name(each).casefold()))
        }

    def _named(self, *names: str) -> list[Rule]:
        return [rule for rule in self._rules if rule.name in names]

    def _concluded(self, rules: list[Rule]) -> Iterator[Term]:
        """With what the rules that they switch off conclude, and those of the events that they set off."""
        for conclusion in (each for rule in rules for each in rule.conclusions):
            more = []
            if isinstance(conclusion, s.SwitchOff):
                more = self._named(conclusion.rule)
            elif isinstance(conclusion, s.Happens):
                more = [each for each in self._rules if each.trigger and each.trigger.event == conclusion.event]
            rules += [each for each in more if each not in rules]
            yield from terms_of(_subject(conclusion), self._vocabulary)

    def _implied(self, terms: set[Term]) -> Iterator[Term]:
        """To conclude a kind is to speak on those above it, and on those that it excludes."""
        vocabulary = self._vocabulary
        for kind in (name for sort, name in terms if sort == "kind"):
            above = vocabulary.ancestors.get(kind, frozenset())
            yield from (("kind", each) for each in above)
            for pair in (each for each in vocabulary.disjoint if not above.isdisjoint((each.first, each.second))):
                yield from (("kind", pair.first), ("kind", pair.second))


def _subject(node: object) -> object:
    """The statement or number that a conclusion is about."""
    if isinstance(node, s.Compare):
        return node.left
    return node.number if isinstance(node, s.Adjust | s.DiceRule) else node
