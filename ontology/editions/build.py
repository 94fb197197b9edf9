"""Reading one edition out of a book."""

from collections.abc import Iterator, Mapping

from rulewright.ontology.editions.consolidate import Consolidation
from rulewright.ontology.editions.keywords import with_keywords
from rulewright.ontology.editions.selection import chosen_entries, edition_name
from rulewright.ontology.errors import Diagnostic, Place, did_you_mean, raise_all, refuse
from rulewright.ontology.language.printer.book_printer import axiom_line
from rulewright.ontology.language.word_forms import word_forms
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.ast import Is
from rulewright.ontology.model.book import Book, Clause, Priority, Rule
from rulewright.ontology.model.notations import add_notations
from rulewright.ontology.model.rulebook import Edition, Rulebook
from rulewright.ontology.model.vocabulary import WHOLE_GAME, Vocabulary


def read_edition(book: Book, edition: Edition) -> Rulebook:
    work = Consolidation(book)
    chosen = chosen_entries(book, edition)
    for sheet, entry in chosen:
        work.apply(sheet, entry)
    for id in edition.without:
        found = work.find(id)
        if found is None:
            raise refuse(
                "unknown-clause", f"the book has no clause [{id}]", Place("--without"), did_you_mean(id, work.clauses)
            )
        work.remove(found)
    clauses = {id: clause for id, clause in work.clauses.items() if id in work.in_force}
    retired = tuple(clause for id, clause in work.clauses.items() if id not in clauses)
    axioms = [(id, axiom) for id, clause in clauses.items() for axiom in clause.axioms]
    rules = {rule.name: rule for clause in clauses.values() for rule in clause.rules}
    raise_all([*_rules_named_twice(clauses), *_declared_twice(axioms, clauses)])
    priorities: dict[Priority, str] = {}
    for id, clause in clauses.items():
        own = [Priority(rule.name, loser, rule.place) for rule in clause.rules for loser in rule.overrides]
        for priority in (*own, *clause.priorities):
            # Where two clauses state one override, an answer rests on the one that is not assumed.
            if (
                priority.winner in rules
                and priority.loser in rules
                and (priority not in priorities or clauses[priorities[priority]].assumed)
            ):
                priorities[priority] = id
    plain_first = sorted(axioms, key=lambda each: (clauses[each[0]].drafted, clauses[each[0]].assumed))
    vocabulary = Vocabulary([*plain_first, *work.aliases], [axiom for each in retired for axiom in each.axioms])
    vocabulary.words = word_forms(vocabulary, (clause.text for clause in book.all_clauses), rules.values())
    vocabulary.words = with_keywords(vocabulary, book.all_clauses)
    add_notations(vocabulary, rules.values(), book.all_clauses)
    given = (each.kind for rule in rules.values() for each in rule.conclusions if isinstance(each, Is))
    vocabulary.changed_wholes = tuple(
        sorted({whole for kind in given for whole in vocabulary.ancestors.get(kind, frozenset()) & WHOLE_GAME})
    )
    return Rulebook(
        book=book,
        edition=edition,
        name=edition_name(book, edition, chosen),
        entries=tuple(entry.id for _, entry in chosen),
        changes=tuple(work.changes),
        sections=tuple(work.sections()),
        clauses=clauses,
        numbers=work.numbers,
        vocabulary=vocabulary,
        rules=rules,
        clause_of={rule.name: id for id, clause in clauses.items() for rule in clause.rules},
        priorities=priorities,
        retired=retired,
    )


def _rules_named_twice(clauses: Mapping[str, Clause]) -> Iterator[Diagnostic]:
    seen: dict[str, Rule] = {}
    for clause in clauses.values():
        for rule in clause.rules:
            if (first := seen.setdefault(rule.name, rule)) is not rule:
                hint = "rename one, or have the entry replace the other's clause"
                yield Diagnostic(
                    "rule-twice", f"a rule named {rule.name} is in force already, at {first.place}", rule.place, hint
                )


def _declared_twice(axioms: list[tuple[str, a.Axiom]], clauses: Mapping[str, Clause]) -> Iterator[Diagnostic]:
    """Declarations may repeat and add to each other, but not disagree."""
    seen: dict[tuple[str, ...], tuple[str, object, a.Axiom]] = {}
    for id, axiom in axioms:
        for subject, content in _settled(axiom):
            first, known, earlier = seen.setdefault(subject, (id, content, axiom))
            if known != content:
                where = f"[{id}]" if first == id else f"[{first}] and [{id}]"
                message = f"{subject[0]} is declared in two different ways, in {where}"
                hint = _keeping_one(earlier, axiom, Vocabulary(axioms))
                yield Diagnostic("declared-twice", message, clauses[id].place, hint)


def _keeping_one(one: a.Axiom, other: a.Axiom, vocabulary: Vocabulary) -> str:
    lines = dict.fromkeys(f'"{axiom_line(each, vocabulary)}"' for each in (one, other))
    return f"keep {' or '.join(lines)}, and rename the other or have an erratum replace its clause"


def _settled(axiom: a.Axiom) -> Iterator[tuple[tuple[str, ...], object]]:
    """What an axiom settles, in words and with whatever else tells it apart, and how."""
    match axiom:
        case a.ModifierOf(modifier, _, purpose, worth) if worth:
            yield (f"the value of {modifier}" + (f" to {purpose}" if purpose else ""),), worth
        case a.Signature(sort, pattern, kinds):
            yield (f'the {sort} "{a.label(pattern)}"', pattern), (kinds, axiom.scale)
            if axiom.transitive or axiom.at_most_one:
                yield (f'the {sort} "{a.label(pattern)}"', pattern, "options"), axiom.transitive
        case a.Scale(name, _) | a.Table(name, _, _):
            yield (f"the {type(axiom).__name__.lower()} {name}",), axiom
        case a.Stacking(family, pick):
            yield (f"which {family} counts",), pick
