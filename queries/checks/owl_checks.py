"""What OWL DL has to say of a book: whether its axioms can hold together, and which of them rulings cannot use."""

from collections.abc import Iterable, Iterator

from rulewright.ontology.owl.axioms.owl_model import THING, Form
from rulewright.ontology.owl.axioms.verbalize import Wording
from rulewright.ontology.owl.external.labels import plain
from rulewright.ontology.owl.mapping.read_graph import Reading, read_ontology
from rulewright.ontology.owl.rdf.graph import local_name
from rulewright.queries.checks.findings import Finding
from rulewright.queries.loading.cache import cached
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.reasoner.hermit.axioms_to_rules import rules_for
from rulewright.reasoner.hermit.java import HermitError
from rulewright.reasoner.hermit.justifications import Fault, find_faults
from rulewright.reasoner.hermit.theory import Theory, theory_of

_OF_CLASSES = ("SubClassOf", "EquivalentClasses", "DisjointClasses", "DisjointUnion")
_ONLY_THROUGH_KINDS = "rulings use only the subclasses and exclusions that HermiT infers from"


def owl_findings(book: OpenBook) -> list[Finding]:
    """Java starts only for a set of axioms that it has not seen, so not after an edit to a rule."""
    reading = None if book.source.owl is None else read_ontology(book.graph())
    theory = theory_of(book.rulebook, reading)
    axioms = sorted(theory.axioms, key=repr)
    try:
        faults = cached(["hermit", *map(repr, axioms)], lambda: find_faults(axioms))
        findings = [_incoherence(fault, theory, reading) for fault in faults]
    except HermitError as error:
        findings = [
            Finding("unknown", "warning", f"HermiT {error}, so it is unknown whether the ontology is consistent")
        ]
    return [*findings, *(_unused(book, reading, theory) if reading else ())]


def _incoherence(fault: Fault, theory: Theory, reading: Reading | None) -> Finding:
    wording = Wording(theory.terms)
    stated = [(wording.axiom(axiom), theory.axioms[axiom]) for axiom in fault.axioms]
    details = [f"{words} [{clause}]" if clause else words for words, clause in stated]
    clauses = tuple(dict.fromkeys(clause for _, clause in stated if clause))
    remedy = "change or remove one of these axioms"
    if not fault.minimal:
        remedy = "look among these axioms: time ran out before those that play no part were ruled out"
    if fault.kind == THING:
        message = "the ontology is inconsistent: these axioms cannot all be true"
        return Finding(
            "inconsistent-ontology", "error", message, clauses=clauses, details=tuple(details), remedy=remedy
        )
    name, beneath = wording.name(fault.kind), [wording.name(kind) for kind in fault.beneath]
    # An editor may show a class by the end of its IRI, where that is not its label.
    own = local_name(fault.kind)
    shown = f"{name} ({own})" if reading and plain(own) != plain(name) else name
    message = f"nothing can be of the kind {shown}" + (f", nor so of {', '.join(beneath)}" if beneath else "")
    return Finding(
        "unsatisfiable-class",
        "error",
        message,
        clauses=clauses,
        subjects=(name, *beneath),
        details=tuple(details),
        remedy=remedy,
    )


def _unused(book: OpenBook, reading: Reading, theory: Theory) -> Iterator[Finding]:
    wording = Wording(theory.terms)

    def listed(axioms: Iterable[Form]) -> tuple[str, ...]:
        return tuple(sorted(set(map(wording.axiom, axioms))))

    for words in sorted(reading.unread):
        yield Finding("unused-axiom", "warning", f"this is not used: {words}")
    for axiom, reason in theory.unfit.items():
        yield Finding("unused-axiom", "warning", f"this is not used: {wording.axiom(axiom)}: {reason}")
    as_rules = {
        axiom
        for axiom, rules in rules_for(reading.richer, theory.terms).items()
        if all(rule.name in book.rulebook.rules for rule in rules)
    }
    groups: dict[str, list[Form]] = {}
    for axiom in reading.richer:
        if axiom not in theory.unfit and axiom not in as_rules:
            groups.setdefault(_topic(axiom), []).append(axiom)
    for topic, axioms in sorted(groups.items()):
        details = listed(axioms)
        these = f"this axiom about {topic}" if len(details) == 1 else f"these {len(details)} axioms about {topic}"
        remedy = "where rulings need more than that, say it in a rule"
        yield Finding(
            "unused-axiom", "note", f"{_ONLY_THROUGH_KINDS} {these}", subjects=(topic,), details=details, remedy=remedy
        )


def _topic(axiom: Form) -> str:
    if axiom.head.endswith(("Assertion", "Individual", "Individuals")):
        return "individuals"
    return "classes" if axiom.head in _OF_CLASSES else "properties"
