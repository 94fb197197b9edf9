"""Facts, conclusions and events of a timeline, in the language's words."""

from dataclasses import replace
from typing import Any

from rulewright.ontology.language.english import is_adjective, plural_spellings, with_article
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import UNIT
from rulewright.ontology.model.traversal import substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.wording.plain_english import PlainEnglish, in_plain_terms
from rulewright.queries.wording.spoken_english import Spoken
from rulewright.reasoner.abduction.abducibles import Offer
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.compiler.lift import lift_atom, lift_conclusion, lift_event, lift_fact
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.scenario import Step
from rulewright.reasoner.engine.database import Database
from rulewright.reasoner.engine.instances import Given, RuleInstance, Source


def spoken(vocabulary: Vocabulary, node: Any, say: Phrasebook | None = None) -> str:
    """A statement, or an atom, about individuals. A modifier's purpose goes without saying if it has only one."""
    node = lift_atom(node) if isinstance(node, ir.Atom) else node
    return (say or Spoken(vocabulary)).anything(_without_sole_purpose(vocabulary, node))


def plainly(vocabulary: Vocabulary, text: str) -> str:
    """For a player to read, and no longer to be read back."""
    return in_plain_terms(text, vocabulary.words.phrases.items())


def is_a_truism(statement: str) -> bool:
    """`the Woods is a Woods`, or `hexes are a Hex`."""
    name, _, kind = statement.casefold().replace(" are ", " is ").partition(" is ")
    kind = kind.removeprefix("a ").removeprefix("an ")
    spellings = (kind, kind.removesuffix("s"), *plural_spellings(kind))
    return bool(kind) and not name.count(" of ") and any(f" {name}".endswith(f" {each}") for each in spellings)


def changed_text(vocabulary: Vocabulary, statement: Any, *, ends: bool) -> str:
    """`now guards are Shaken`, or `guards are no longer Shaken`."""
    if not ends:
        return f"now {plainly(vocabulary, spoken(vocabulary, statement))}"
    return PlainEnglish(vocabulary).changed(_without_sole_purpose(vocabulary, statement), "no longer")


def stated(db: Database, given: Given) -> s.Statement:
    return lift_fact(db.symbols.vocabulary, given.fact)


def concluded(db: Database, instance: RuleInstance) -> s.Conclusion:
    """An instance's conclusion about its individuals, with the value that its sum came to, if it came to one."""
    return lift_conclusion(db.symbols.vocabulary, instance.rule, db.named(instance.binding), instance.value)


def said(db: Database, source: Source) -> str:
    if isinstance(source, Given):
        return spoken(db.symbols.vocabulary, stated(db, source))
    assert isinstance(source, RuleInstance)
    return conclusion_text(db.symbols.vocabulary, source.rule, concluded(db, source))


def conclusion_text(vocabulary: Vocabulary, rule: NormalRule, conclusion: s.Conclusion) -> str:
    return PlainEnglish(vocabulary).effect(conclusion) if rule.trigger else spoken(vocabulary, conclusion)


def step_text(vocabulary: Vocabulary, step: Step, say: Phrasebook | None = None) -> str:
    """As it was written or, if another event queued it, as it would be."""
    return spoken(vocabulary, step.origin or (step.event and lift_event(vocabulary, step.event)), say)


def offer_lines(vocabulary: Vocabulary, offer: Offer) -> tuple[str, ...]:
    described = {}
    for name, stranger in offer.strangers.items():
        last, root = stranger.kinds[-1], vocabulary.root(stranger.kinds[-1])
        noun = [root] * (root == UNIT and Phrasebook(vocabulary).takes_no_article(last))
        kind = " ".join(map(term, [*stranger.kinds, *noun]))
        described[name] = f"another {kind}" if stranger.another else with_article(kind)
    for atom, _ in offer.facts:
        if atom.sort == "kind" and atom.terms[0].startswith("other thing") and atom.symbol in vocabulary.game_states:
            described[atom.terms[0]] = "there"
    say = Spoken(vocabulary).statement
    return tuple(sorted(say(substitute(lift_fact(vocabulary, fact), described)) for fact in offer.facts))


def question_key(vocabulary: Vocabulary, asked: s.Statement | s.Expression) -> str:
    """A question as it was read, with no agreement of verbs or articles, so that a program can match it."""
    return _Invariant(vocabulary).anything(_without_sole_purpose(vocabulary, asked))


class _Invariant(Phrasebook):
    def agreeing(self, verb: str, subject: str) -> str:
        return verb

    def is_had(self, point: s.Is) -> bool:
        return False

    def takes_no_article(self, kind: str) -> bool:
        return kind in self.vocabulary.states or is_adjective(kind)


def _without_sole_purpose(vocabulary: Vocabulary, node: Any) -> Any:
    if isinstance(node, s.Gets) and (info := vocabulary.modifiers.get(node.modifier)):
        return replace(node, purpose=None) if info.purposes == (node.purpose,) else node
    return node
