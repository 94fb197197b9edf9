"""Digests of slices. A rule's changes whenever it, or anything that its conclusions can depend on, does."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.reasoner.compiler.dependencies import topics
from rulewright.reasoner.compiler.literals import KIND
from rulewright.reasoner.compiler.normalize import NormalRule
from rulewright.reasoner.compiler.schedule import APPLIES, SETTLED
from rulewright.reasoner.smt.driver.program_index import ProgramIndex


def _digest(parts: Iterable[str]) -> str:
    return blake2b("\0".join(parts).encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()


class Fingerprints:
    def __init__(self, plans: ProgramIndex) -> None:
        self._plans, self._program, self._vocabulary = plans, plans.program, plans.vocabulary
        self._topic_of = {node: name for name, node in plans.program.schedule.topics.items()}
        self._nodes: dict[int, str] = {}
        self._terms: dict[str, str] = {}
        self._rules: dict[str, str] = {}
        own = [self._own(head) for head in self._program.heads]
        needs = self._program.schedule.needs
        for stage in self._program.schedule.stages:
            nodes = [3 * head.index + APPLIES for head in stage.applies] + [
                3 * head.index + SETTLED for head in stage.settles
            ]
            found = [
                _digest([own[node // 3], str(node % 3), *self._needed(needs[node], stage.loops)]) for node in nodes
            ]
            loop = _digest(sorted(found)) if stage.loops else ""
            self._nodes.update((node, each + loop) for node, each in zip(nodes, found, strict=True))

    def of(self, sort: str, name: str) -> str:
        """Of a rule; of a clause's impossibles; or, for any other sort, of all that events can do."""
        if sort == "rule":
            if name not in self._rules:
                self._rules[name] = _digest(map(self.head, self._plans.heads_of.get(name, ())))
            return self._rules[name]
        if sort == "impossible":
            scopes = tuple(self._plans.impossibles.get(name, ()))
            return _digest([repr(scopes), *(self.topic(topic) for topic, _ in topics(scopes, self._vocabulary))])
        return self._whole if sort == "book" else self._events

    def head(self, head: NormalRule) -> str:
        return self._nodes[3 * head.index + SETTLED]

    def topic(self, name: str) -> str:
        node = self._program.schedule.topics.get(name)
        return self.term(name) if node is None else self._needed([node], False)[0]

    @cached_property
    def vocabulary(self) -> str:
        each = self._vocabulary
        axioms = sorted(repr(axiom) for axiom in each.source if not isinstance(axiom, a.Impossible))
        return _digest([*axioms, *sorted(each.parents), *sorted(each.modifiers), *sorted(map(repr, each.signatures))])

    def objections(self, objectors: Iterable[NormalRule], event: bool) -> str:
        """Of all that can raise a warning or an error in a witness. While it stays the same, the witness stays one."""
        return _digest([self._whole if event else self._impossibles, *sorted(map(self.head, objectors))])

    @cached_property
    def _impossibles(self) -> str:
        chains = map(self.topic, sorted(self._plans.shapes.transitive))
        return _digest([*chains, *(self.of("impossible", id) for id in sorted(self._plans.impossibles))])

    @cached_property
    def _events(self) -> str:
        rules = sorted({head.rule.name for head in self._program.heads if head.rule.trigger})
        events = self._vocabulary.of_sort("event")
        bans = sorted(
            {head.rule.name for each in events for head, _ in self._program.claimants.get(f"action:{each.does}", ())}
        )
        return _digest([*sorted(map(repr, events)), *(self.of("rule", name) for name in (*rules, *bans))])

    @cached_property
    def _whole(self) -> str:
        return _digest([self._events, self._impossibles, *(self.of("rule", name) for name in self._plans.heads_of)])

    def _needed(self, nodes: Iterable[int], loops: bool) -> list[str]:
        """In a loop, nodes of the loop itself have no digest yet; the loop's own digest covers them."""
        found = []
        for node in nodes:
            digest = self._nodes.get(node)
            if digest is None and (node in self._topic_of or node % 3 not in (APPLIES, SETTLED)):
                term = self.term(self._topic_of[node]) if node in self._topic_of else ""
                digest = _digest([term, *self._needed(self._program.schedule.needs[node], loops)])
                if not loops:
                    self._nodes[node] = digest
            found.append(digest or "")
        return sorted(found)

    def _own(self, head: NormalRule) -> str:
        heads, vocabulary = self._program.heads, self._vocabulary
        text = repr((head.rule.name, head.rule.trigger, head.scope, head.conclusion))
        parts = [
            text,
            *(f"{heads[n].rule.name} {head.overrides(heads[n])} {heads[n].overrides(head)}" for n in head.attackers),
        ]
        parts += [repr((heads[n].rule.name, shared)) for n, shared in head.switchers]
        parts += [self.term(shape.predicate) for shape in head.shapes if shape.predicate != KIND]
        parts += [self.term(f"kind:{head.conclusion.kind}")] if isinstance(head.conclusion, s.Is) else []
        parts += [self.term(f"event:{head.rule.trigger.event}")] if head.rule.trigger else []
        parts += [repr(table) for name, table in vocabulary.tables.items() if f"table={name!r}" in text]
        parts += [repr(scale) for scale in vocabulary.scales.items() if f"scale={scale[0]!r}" in text]
        return _digest(parts)

    def term(self, topic: str) -> str:
        """What the vocabulary says of a topic's term, and whether it is a derived one that an event can give."""
        if topic not in self._terms:
            vocabulary, (sort, _, term) = self._vocabulary, topic.partition(":")
            said: list[object] = [topic]
            if sort == "kind" and term not in a.BUILT_IN:
                for kind in sorted(vocabulary.descendants[term]):
                    excluded = sorted(self._plans.tops(self._plans.shapes.excluded.get(kind, 0)))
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
            elif signature := self._signatures.get(topic.removesuffix(":True").removesuffix(":False")):
                said += [signature, (sort, term) in vocabulary.derived, vocabulary.scales.get(signature.scale or "")]
            names = vocabulary.descendants[term] if sort == "kind" else {term}
            said += sorted(each for each in self._plans.made_by_events if each[0] == sort and each[1] in names)
            self._terms[topic] = _digest(map(repr, said))
        return self._terms[topic]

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
