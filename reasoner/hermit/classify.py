"""What an OWL file's richer axioms imply about its kinds, as one more clause of its book."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, islice

from rulewright.ontology import limits
from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.errors import InputError, Place
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.ast import Is, Related, Variable
from rulewright.ontology.model.book import Book, Clause, Doubt, Rule
from rulewright.ontology.model.rulebook import Edition, Rulebook
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.ontology.owl.axioms.owl_model import NOTHING, THING, Form, entities
from rulewright.ontology.owl.external.merge_edits import with_clause
from rulewright.ontology.owl.mapping.iris import UNIT_STATE, Terms
from rulewright.ontology.owl.mapping.read_graph import read_ontology
from rulewright.ontology.owl.rdf.graph import Graph
from rulewright.reasoner.compiler.pipeline import compile_program
from rulewright.reasoner.hermit.axioms_to_rules import defined_kinds, rules_for
from rulewright.reasoner.hermit.java import HermitError, classify, overlapping
from rulewright.reasoner.hermit.theory import INFERRED_TITLE, Theory, theory_of

_TEXT = "This follows from the OWL file's axioms."
_ATTEMPTS = 30


def with_inferences(book: Book, graph: Graph, edition: Edition | None = None) -> Book:
    """The book, with the subclasses, exclusions and rules that follow in `edition` (by default, with all errata).

    Java starts only if the graph has axioms that the book does not. If HermiT can infer nothing, or not everything,
    answers about the kinds concerned carry a doubt, and `check` says why.
    """
    reading = read_ontology(graph)
    if not reading.richer:
        return book
    rulebook = read_edition(book, edition or Edition())
    theory = theory_of(rulebook, reading)
    inference = _Inference(rulebook, theory, reading.richer)
    try:
        failure = inference.run()
    except HermitError as error:
        failure = f"HermiT {error}"
    clause = Clause("inferred", INFERRED_TITLE, _TEXT, axioms=tuple(inference.found), place=Place(graph.name))
    # Without rules of its own, a book is a taxonomy, and rules would only give `check` false contradictions to find.
    drafts = rules_for(reading.richer, theory.terms) if rulebook.rules else {}
    followed = _compatible(book, clause, edition or Edition(), drafts)
    doubts = [
        *_unfollowed(sorted(set(reading.richer).difference(followed), key=repr), theory.terms),
        *(
            Doubt(f"by the ontology, nothing can be of the kind {kind}; run check", _about(kind))
            for kind in inference.empty
        ),
    ]
    if failure:
        note = f"{failure}, so some of what the ontology implies may be missing; run check"
        doubts = [Doubt(note, _about(kind)) for kind in inference.mentioned()]
    clause = replace(_with_rules(clause, drafts, followed), doubts=tuple(dict.fromkeys(doubts)))
    return with_clause(book, clause, graph.name) if clause.has_logic or clause.doubts else book


def without_inferences(book: Book) -> Book:
    return replace(book, clauses=tuple(clause for clause in book.clauses if clause.title != INFERRED_TITLE))


def _with_rules(clause: Clause, drafts: Mapping[Form, tuple[Rule, ...]], axioms: Iterable[Form]) -> Clause:
    return replace(clause, rules=tuple(replace(rule, place=clause.place) for each in axioms for rule in drafts[each]))


def _compatible(book: Book, clause: Clause, edition: Edition, drafts: Mapping[Form, tuple[Rule, ...]]) -> list[Form]:
    """The axioms whose rules the book can take without a conclusion coming to hang on its own absence."""
    kept: list[Form] = []
    waiting = [list(drafts)] if drafts else []
    for group in islice(waiting, _ATTEMPTS):
        try:
            compile_program(read_edition(with_clause(book, _with_rules(clause, drafts, kept + group), ""), edition))
            kept += group
        except InputError:
            waiting += [group[: len(group) // 2], group[len(group) // 2 :]] if len(group) > 1 else []
    return kept


def _unfollowed(axioms: Iterable[Form], terms: Terms) -> Iterator[Doubt]:
    """A doubt on each kind and relation that these axioms might give to something on the table."""
    first, second = Variable(a.THING, (a.THING,)), Variable(f"{a.THING}#2", (a.THING,))
    for axiom in axioms:
        for kind, _ in defined_kinds(axiom, terms):
            yield Doubt(
                f"the ontology also defines {kind} in a way that rulings do not follow; run check", _about(kind)
            )
        for relation in filter(None, (terms.name(iri, "relation") for iri in entities(axiom))):
            point = Rule("", (first, second), (), (Related(relation, first.name, second.name),))
            yield Doubt(f'the ontology says more of "{a.label(relation)}" than rulings follow; run check', point)


def _about(kind: str) -> Rule:
    return Rule("", (Variable(a.THING, (a.THING,)),), (), (Is(a.THING, kind),))


class _Inference:
    def __init__(self, rulebook: Rulebook, theory: Theory, richer: Iterable[Form]) -> None:
        self._told, self._theory = rulebook.vocabulary, theory
        self._kinds = {theory.terms.entity("kind", kind): kind for kind in self._told.parents}
        self._mentioned = {iri for axiom in richer for iri in entities(axiom) if iri in self._kinds} - {THING}
        self.found: list[a.Axiom] = []
        self.empty: list[str] = []

    def mentioned(self) -> list[str]:
        return sorted(self._kinds[iri] for iri in self._mentioned)

    def run(self) -> str | None:
        """Fill `found` and `empty`. Returns what kept it from being complete, if anything did."""
        parents = classify(self._theory.axioms, limits.HERMIT_SECONDS)
        if parents is None:
            return "the ontology is inconsistent"
        # Everything follows of a class that can have no member, so it keeps just what it was told.
        kinds = {iri: kind for iri, kind in self._kinds.items() if NOTHING not in parents.get(iri, ())}
        self.empty = sorted(kind for iri, kind in self._kinds.items() if iri not in kinds)
        everything = {THING, *parents.get(THING, ())}
        for iri, kind in sorted(kinds.items()):
            for parent in sorted(parents.get(iri, set()) | everything):
                if parent == UNIT_STATE and kind not in self._told.states:
                    self.found.append(a.State(kind))
                elif parent in kinds and kinds[parent] not in self._told.ancestors[kind] and iri != THING:
                    self.found.append(a.KindOf(kind, kinds[parent]))
        pairs = list(self._open_pairs(kinds, self._with_found()))
        if len(pairs) > limits.HERMIT_PAIRS:
            return f"there are over {limits.HERMIT_PAIRS:,} pairs of classes to try for exclusions"
        answers = overlapping(self._theory.axioms, pairs, limits.HERMIT_SECONDS) if pairs else []
        self._add_widest(
            [(kinds[one], kinds[other]) for (one, other), can in zip(pairs, answers, strict=True) if not can]
        )
        return None

    def _with_found(self) -> Vocabulary:
        return Vocabulary(("", axiom) for axiom in (*self._told.source, *self.found, *self._bare()))

    def _bare(self) -> Iterator[a.KindOf]:
        return (a.KindOf(kind, parent) for kind, above in self._told.parents.items() for parent in above)

    def _open_pairs(self, kinds: dict[str, str], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
        """The pairs that the richer axioms might keep apart, though nothing plainer does.

        A class of which nothing is said but its one parent excludes just what that parent does.
        """
        said = Counter(
            iri
            for axiom in self._theory.axioms
            for iri in entities(axiom.parts[0] if _is_plain_subclass(axiom) else axiom)
        )
        mentioned = set(self.mentioned())
        telling = sorted(
            iri for iri, kind in kinds.items() if iri in self._mentioned or said[iri] + (not self._has_parent(kind)) > 1
        )
        touched = {iri for iri in telling if not mentioned.isdisjoint(vocabulary.ancestors[kinds[iri]])}
        excluded = _excluded(vocabulary)
        for one, other in combinations(telling, 2):
            above_one, above_other = vocabulary.ancestors[kinds[one]], vocabulary.ancestors[kinds[other]]
            related = kinds[one] in above_other or kinds[other] in above_one
            if (one in touched or other in touched) and not related and excluded[kinds[one]].isdisjoint(above_other):
                yield one, other

    def _has_parent(self, kind: str) -> bool:
        return any(parent != a.THING for parent in self._told.parents[kind]) and kind not in a.BUILT_IN

    def _add_widest(self, pairs: list[tuple[str, str]]) -> None:
        above = self._with_found().ancestors
        kept: dict[str, set[str]] = {}
        for one, other in sorted(pairs, key=lambda pair: len(above[pair[0]]) + len(above[pair[1]])):
            if not any(kept.get(kind, set()) & above[other] for kind in above[one]):
                kept.setdefault(one, set()).add(other)
                kept.setdefault(other, set()).add(one)
                self.found.append(a.Disjoint(one, other))


def _is_plain_subclass(axiom: Form) -> bool:
    return axiom.head == "SubClassOf" and all(isinstance(part, str) for part in axiom.parts)


def _excluded(vocabulary: Vocabulary) -> dict[str, set[str]]:
    """For each kind, the kinds that it or a kind above it is said to exclude."""
    direct: dict[str, set[str]] = {}
    for pair in vocabulary.disjoint:
        direct.setdefault(pair.first, set()).add(pair.second)
        direct.setdefault(pair.second, set()).add(pair.first)
    return {
        kind: {each for wider in above for each in direct.get(wider, ())}
        for kind, above in vocabulary.ancestors.items()
    }
