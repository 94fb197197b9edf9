"""Digests of slices. A rule's changes whenever it, or anything that its conclusions can depend on, does."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b

from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler.dependencies import predicates
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.compiler.program import NormalRule
from rulewright.reasoner.compiler.stratify import APPLIES, SETTLED, DependencyGraph
from rulewright.reasoner.smt.driver.program_index import ProgramIndex


def _digest(parts: Iterable[str]) -> str:
    return blake2b("\0".join(parts).encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()


class Fingerprints:
    def __init__(self, index: ProgramIndex) -> None:
        self._index, self._program, self._vocabulary = index, index.program, index.vocabulary
        self._graph = DependencyGraph(index.program.rules)
        self._predicate_of = {node: name for name, node in self._graph.predicates.items()}
        self._nodes: dict[int, str] = {}
        self._terms: dict[str, str] = {}
        self._rules: dict[str, str] = {}
        own, needs = [self._own(rule) for rule in self._program.rules], self._graph.needs
        for stratum in self._program.strata:
            nodes = [3 * n + APPLIES for n in stratum.applies] + [3 * n + SETTLED for n in stratum.settles]
            found = [
                _digest([own[node // 3], str(node % 3), *self._needed(needs[node], stratum.loops)]) for node in nodes
            ]
            loop = _digest(sorted(found)) if stratum.loops else ""
            self._nodes.update((node, each + loop) for node, each in zip(nodes, found, strict=True))

    def of(self, sort: str, name: str) -> str:
        """Of a rule, of a clause's impossibles, of what may pair a thing with itself, or of all that events can do."""
        if sort in ("rule", "lost", "fault"):
            if name not in self._rules:
                self._rules[name] = _digest(map(self.rule, self._index.rules_of.get(name, ())))
            return self._rules[name]
        if sort == "impossible":
            bodies = tuple(self._index.impossibles.get(name, ()))
            return _digest(
                [repr(bodies), *(self.predicate(predicate) for body in bodies for predicate, _ in predicates(body))]
            )
        if sort == "itself":
            return _digest(sorted(self._index.reflexive))
        return self._whole if sort == "book" else self._events

    def rule(self, rule: NormalRule) -> str:
        return self._nodes[3 * rule.index + SETTLED]

    def predicate(self, name: str) -> str:
        node = self._graph.predicates.get(name)
        return self.term(name) if node is None else self._needed([node], False)[0]

    @cached_property
    def vocabulary(self) -> str:
        each = self._vocabulary
        axioms = sorted(repr(axiom) for axiom in each.source if not isinstance(axiom, a.Impossible))
        return _digest([*axioms, *sorted(each.parents), *sorted(each.modifiers), *sorted(map(repr, each.signatures))])

    def objections(self, objectors: Iterable[NormalRule], event: bool) -> str:
        """Of all that can raise a warning or an error in a witness. While it stays the same, the witness stays one."""
        return _digest([self._whole if event else self._impossibles, *sorted(map(self.rule, objectors))])

    @cached_property
    def _impossibles(self) -> str:
        chains = map(self.predicate, sorted(self._index.symbols.transitive))
        return _digest([*chains, *(self.of("impossible", id) for id in sorted(self._index.impossibles))])

    @cached_property
    def _events(self) -> str:
        rules = sorted({rule.name for rule in self._program.rules if rule.trigger})
        events = self._vocabulary.of_sort("event")
        bans = sorted(
            {rule.name for each in events for rule, _ in self._index.slicer.speakers.get(f"action:{each.does}", ())}
        )
        return _digest([*sorted(map(repr, events)), *(self.of("rule", name) for name in (*rules, *bans))])

    @cached_property
    def _whole(self) -> str:
        return _digest([self._events, self._impossibles, *(self.of("rule", name) for name in self._index.rules_of)])

    def _needed(self, nodes: Iterable[int], loops: bool) -> list[str]:
        """In a loop, nodes of the loop itself have no digest yet; the loop's own digest covers them."""
        found = []
        for node in nodes:
            digest = self._nodes.get(node)
            if digest is None and (node in self._predicate_of or node % 3 not in (APPLIES, SETTLED)):
                term = self.term(self._predicate_of[node]) if node in self._predicate_of else ""
                digest = _digest([term, *self._needed(self._graph.needs[node], loops)])
                if not loops:
                    self._nodes[node] = digest
            found.append(digest or "")
        return sorted(found)

    def _own(self, rule: NormalRule) -> str:
        rules = self._program.rules
        text = repr((rule.name, rule.trigger, rule.body, rule.conclusion))
        parts = [
            text,
            *(f"{rules[n].name} {rule.overrides(rules[n])} {rules[n].overrides(rule)}" for n in rule.attackers),
        ]
        parts += [repr((rules[n].name, shared)) for n, shared in rule.switchers]
        parts += [self.term(pattern.predicate) for pattern in rule.patterns if pattern.predicate != KIND]
        parts += [self.term(rule.atom.predicate)] if rule.atom and rule.sort == KIND else []
        parts += [self.term(f"event:{rule.trigger.symbol}")] if rule.trigger else []
        parts += [repr(scale) for scale in self._vocabulary.scales.items() if f"scale={scale[0]!r}" in text]
        return _digest(parts)

    def term(self, predicate: str) -> str:
        """What the vocabulary says of a predicate's term, and whether it is a derived one that an event can give."""
        if predicate not in self._terms:
            vocabulary, (sort, _, term) = self._vocabulary, predicate.partition(":")
            said: list[object] = [predicate]
            if sort == "kind" and term not in a.BUILT_IN:
                for kind in sorted(vocabulary.descendants[term]):
                    excluded = sorted(self._index.tops(self._index.symbols.excluded.get(kind, 0)))
                    said.append(
                        (
                            sorted(vocabulary.ancestors[kind]),
                            excluded,
                            ("kind", kind) in vocabulary.derived,
                            kind in vocabulary.states,
                            kind,
                        )
                    )
                    said += self._placing.get(kind, ())
            elif sort == "modifier":
                modifier = term.rpartition(":")[0]
                said += [vocabulary.modifiers.get(modifier), modifier in self._program.directed]
                said += [each for each in vocabulary.stacking if modifier in vocabulary.members(each.family)]
            elif signature := self._signatures.get(predicate.removesuffix(":True").removesuffix(":False")):
                said += [
                    signature,
                    (sort, term) in vocabulary.derived,
                    *map(vocabulary.scales.get, (signature.scale or "", *signature.kinds)),
                ]
            names = vocabulary.descendants[term] if sort == "kind" else {term}
            said += sorted(each for each in self._index.made_by_events if each[0] == sort and each[1] in names)
            self._terms[predicate] = _digest(map(repr, said))
        return self._terms[predicate]

    @cached_property
    def _signatures(self) -> dict[str, a.Signature]:
        return {":".join(key): signature for key, signature in self._vocabulary.signatures.items()}

    @cached_property
    def _placing(self) -> dict[str, list[a.Signature]]:
        """For each kind, the signatures that have a place for it."""
        found: dict[str, list[a.Signature]] = {}
        for _, signature in sorted(self._signatures.items()):
            for kind in signature.kinds:
                found.setdefault(kind, []).append(signature)
        return found
