"""For every page: the values that an answer is made of, and a book's clauses and rules as words."""

from rulewright.ontology.importer.quoting import in_quotes, unescaped
from rulewright.ontology.language.english import listed
from rulewright.queries.checks.findings import counted
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rulings.citations import Citation, cite, cite_rule
from rulewright.queries.rulings.drafted_logic import drafted_sentence, drafts_notice
from rulewright.queries.rulings.results import Conflict, Explanation, ProofStep, Reason
from rulewright.queries.text.prose import as_html, plain_title, printable
from rulewright.queries.wording.figures import as_printed, former_value
from rulewright.queries.wording.grounds import told_sentences
from rulewright.queries.wording.replies import grounds_replied, verdict_replied
from rulewright.queries.wording.rule_sentences import rule_sentence
from rulewright.queries.wording.verdict_style import Verdict, sentence_naming, verdict_of

__all__ = [
    "Citation",
    "Conflict",
    "Explanation",
    "ProofStep",
    "Reason",
    "Verdict",
    "as_html",
    "as_printed",
    "clause_cited",
    "clause_numbered",
    "clause_of_rule",
    "clause_title",
    "counted",
    "drafted_sentence",
    "drafts_notice",
    "former_value",
    "grounds_replied",
    "in_quotes",
    "listed",
    "plain_title",
    "printable",
    "rule_in_words",
    "rules_in_words",
    "sentence_naming",
    "told_sentences",
    "unescaped",
    "verdict_of",
    "verdict_replied",
]


def clause_cited(book: OpenBook, id: str) -> Citation | None:
    """None if no edition has the clause."""
    return cite(book.rulebook, id) if id in book.rulebook.every_clause else None


def clause_numbered(book: OpenBook, number: str) -> Citation:
    """By the id that its citation has, after any renumbering."""
    rulebook = book.rulebook
    return cite(rulebook, next((id for id in rulebook.clauses if rulebook.numbers.get(id, id) == number), number))


def clause_title(book: OpenBook, id: str) -> str:
    return plain_title(cite(book.rulebook, id).title)


def clause_of_rule(book: OpenBook, rule: str) -> Citation | None:
    """None if this edition lacks the rule."""
    return cite_rule(book.rulebook, rule) if rule in book.rulebook.rules else None


def rule_in_words(book: OpenBook, rule: str) -> str | None:
    """None if this edition lacks the rule."""
    found = book.rulebook.rules.get(rule)
    return rule_sentence(found, book.rulebook.vocabulary) if found else None


def rules_in_words(book: OpenBook, clause: str) -> list[str] | None:
    """A sentence for each rule of a clause. None if this edition lacks the clause."""
    found = book.rulebook.clauses.get(clause)
    return [rule_sentence(each, book.rulebook.vocabulary) for each in found.rules] if found else None
