"""Settling what each mention in a rule refers to, and which line each thing belongs to."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any, TypeVar

from rulewright.ontology.language.individuals import may_be
from rulewright.ontology.language.parser.binding.antecedents import Antecedents
from rulewright.ontology.language.parser.binding.possession import BELONGING, links, meant, untied
from rulewright.ontology.language.parser.binding.roles import Deed, parts_of
from rulewright.ontology.language.parser.binding.scopes import narrowed, uses_of
from rulewright.ontology.language.parser.grammar.junctions import either
from rulewright.ontology.language.parser.grammar.primitives import Mention
from rulewright.ontology.language.printer.labels import LABELS, relabelled
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import THING, UNIT, label
from rulewright.ontology.model.tokens import keys
from rulewright.ontology.model.traversal import free_things, own_things, walk, with_things

T = TypeVar("T")
_FROM_THE_OTHER = r"_ is (?:an enemy of|a friend of|friendly to|hostile to|adjacent to) _"


class Binder(Antecedents):
    """Takes a rule's lines in order, and gives each statement with its mentions resolved."""

    def descriptions(self) -> list[tuple[str, tuple[s.Condition, ...]]]:
        """Each thing that was brought in with a description since this was last asked, and its conditions."""
        pending, self._pending = self._pending, []
        return [(name, (*said, *self._side(name, mention))) for name, mention, said in pending]

    def labelled(self, node: T, whoever: Sequence[str] = ()) -> T:
        """With a label for each thing that the standard form could not tell from another without one."""
        vocabulary = self._reader.lexicon.vocabulary
        things = [each for each in walk(node) if isinstance(each, s.Variable) and not each.labelled]
        gathered = {name for each in walk(node) if isinstance(each, s.Aggregate) for name in each.over}
        twins = [
            each for each in things if "#" in each.name and (each.name in gathered or vocabulary.is_unit(each.kinds))
        ]
        taken = {name.casefold() for name in self._names}
        free = (each for each in LABELS if each not in taken)
        wanted = dict.fromkeys(each.name for each in things if each in twins or each.name in self._different)
        names = dict(zip((each for each in wanted if each not in whoever), free, strict=False))
        labels = (each for n in count(1) if (each := f"{s.WHOEVER} {n}".removesuffix(" 1")) not in taken)
        names |= dict(zip(whoever, labels, strict=False))
        return relabelled(node, names)

    def open_places(self, scope: s.Body, trigger: s.Happens | None, said: Sequence[s.Conclusion]) -> list[str]:
        """The unsaid or generic things of an action that would otherwise leave out a Unit of the rule's conditions.

        A Unit that is next to an enemy and `may not shoot` may not shoot at that enemy either.
        """
        acts = [each for each in said if isinstance(each, s.Acts)]
        anyone = (self._unsaid | self._generic) & {name for each in acts for name in each.things}
        if not anyone:
            return []
        is_unit, tested = self._reader.lexicon.vocabulary.is_unit, set(free_things((trigger, *scope.conditions)))
        units = {each.name for each in walk(scope) if isinstance(each, s.Variable) and is_unit(each.kinds)}
        units -= {name for each in walk(scope) if isinstance(each, s.Aggregate) for name in each.over}
        others = units - (set(free_things(tuple(said))) - tested)
        return [
            thing.name
            for thing in scope.things
            if thing.name in (anyone & units) - tested
            and any(thing.name in each.things and others.difference(each.things) for each in acts)
        ]

    def with_anyone_counted(self, scope: s.Body, elsewhere: object) -> s.Body:
        """`charging Cavalry` may be charging any Unit, even one that the rule names. A count takes in those too."""
        is_unit, uses = self._reader.lexicon.vocabulary.is_unit, uses_of((scope, elsewhere))
        things, conditions = list(scope.things), list(scope.conditions)
        for thing in (each for each in scope.things if each.name in self._unsaid and uses[each.name] == 1):
            for at, said in enumerate(conditions):
                if not isinstance(said, s.Related) or thing.name not in said.things or not is_unit(thing.kinds):
                    continue
                if any(is_unit(each.kinds) and each.name not in (*said.things, *self._unsaid) for each in things):
                    things.remove(thing)
                    count = s.Aggregate("count", None, (thing.name,), s.Body((thing,), (said,)))
                    conditions[at] = s.Compare(">=", count, s.Constant(Fraction(1)))
        return s.Body(tuple(things), tuple(conditions))

    def _described(self) -> tuple[s.Condition, ...]:
        return tuple(each for _, said in self.descriptions() for each in said)

    def _side(self, name: str, mention: Mention) -> list[s.Condition]:
        """`an enemy Unit` is an enemy of the rule's one Unit that does not itself go by its side.

        In a rule about an Army and no other Unit, it is one that does not belong to that Army.
        """
        if not mention.side:
            return []
        others = [each.name for each in self._units() if each.name != name and each.name not in self._sides]
        others = [each for each in others if each not in self._unsaid] or others
        ties = self._memberships(name, mention.kinds) if not others else []
        if len(ties) == 1:
            return [ties[0] if "friend" in mention.side else s.Absent(s.Body((), (ties[0],)))]
        if len(others) != 1:
            relation = mention.side.removeprefix("_ ").removesuffix(" _")
            hint = f'label it, and add a condition such as "the target {relation} the attacker"'
            raise self._error("which-thing", "it is not clear whose side this is seen from", mention, hint)
        return [s.Related(mention.side, name, others[0])]

    def conditions(self, conditions: Sequence[s.Condition]) -> tuple[s.Condition, ...]:
        self._testing += 1
        outer, self._pending = self._pending, []
        try:
            found: list[s.Condition] = []
            for each in map(self._condition, conditions):
                found += (*self._described(), each)
            return tuple(found)
        finally:
            self._testing -= 1
            self._pending = outer

    def absent(self, conditions: Sequence[s.Condition]) -> s.Absent:
        """An `unless` line."""
        self._frames.append([])
        return s.Absent(self._close(self.conditions(conditions)))

    def bind(self, node: T) -> T:
        """A statement or sum with its things resolved, from left to right."""
        bound: Any = node
        if isinstance(node, s.Statement | s.Happens | s.Adjust):
            self._statement, self._fresh = node, set()
        elif isinstance(node, s.NumberOf | s.ModifierTotal | s.Lookup):
            self._statement = node
        if type(node) is s.Is:
            bound = s.Is(self._resolve(bound.thing), bound.kind, bound.positive)
        elif node is None or isinstance(node, str | bool):
            pass
        elif isinstance(node, tuple):
            bound = tuple(map(self.bind, node))
        elif isinstance(node, s.Aggregate):
            bound = node if node is s.UNKNOWN else self._aggregate(node)
        elif hasattr(node, "__dataclass_fields__"):
            self._note_a_wielder(list(own_things(node)))
            names = {key: self._resolve(key) for key in sorted(own_things(node))}
            bound = with_things(type(node)(**{name: self.bind(value) for name, value in vars(node).items()}), names)
        if isinstance(bound, s.Related) and bound.relation == "_ is in _":
            bound = self._as_a_time(bound) or (self._as_a_member(bound) if self.loose else bound)
        if self.loose and isinstance(bound, Deed) and self._is_a_deed(bound):
            self._deeds.append(bound)
        if self.loose and isinstance(bound, s.Related) and self._is_borne(bound):
            self._bearers.setdefault(bound.object, bound.subject)
        result: T = bound
        return result

    def _as_a_time(self, said: s.Related) -> s.Is | None:
        """Every Unit is `in Fog`, if that is a state of the game."""
        times = self._reader.lexicon.vocabulary.game_states if self._testing else ()
        named = (each.kinds[-1] for frame in self._frames for each in frame if each.name == said.object)
        return next((s.Is(said.object, each, said.positive) for each in named if each in times), None)

    def _as_a_member(self, said: s.Related) -> s.Related:
        """In loose wording, `in an Army` is the book's relation to an Army, if `is in` is only of other things."""
        vocabulary = self._reader.lexicon.vocabulary
        kinds = self._kinds(said.object)
        place = vocabulary.signatures["relation", said.relation].kinds[1]
        tie = kinds and place not in vocabulary.ancestors[kinds[-1]] and self._reader.tie_to(kinds[-1])
        return replace(said, relation=tie) if tie else said

    def _note_a_wielder(self, things: list[str]) -> None:
        """In `fires a Weapon at a Unit within the Weapon's range`, that is measured from whoever fires it."""
        if self.loose and len(things) == 3 and things == sorted(things):
            wielder, weapon = map(self._resolve, things[:2])
            if self._is_borne(s.Related("", wielder, weapon)):
                self._bearers.setdefault(weapon, wielder)

    def _is_borne(self, said: s.Related) -> bool:
        """Whether a Unit has a thing that is neither a Unit nor Terrain, and so has no place of its own."""
        root = self._reader.lexicon.vocabulary.root
        roots = {each.name: root(each.kinds[-1]) for frame in self._frames for each in frame}
        return said.positive and [roots.get(each) for each in said.things] == [UNIT, THING]

    def _is_a_deed(self, said: Deed) -> bool:
        """Whether one Unit does something to another."""
        verb, things = parts_of(said)
        going_on = isinstance(said, s.Related) and re.match(r"_ is \w+ing ", said.relation)
        if len(things) < 2 or (verb in ("is", "can", "has") and not going_on):
            return False
        units = [each.name for each in self._units()]
        return things[0] in units and things[-1] in units

    def _condition(self, condition: s.Condition) -> s.Condition:
        if isinstance(condition, s.DiceRule):
            hint = "test whatever grants it"
            raise self._reader.line.error("dice-rule-as-condition", "a rule about dice is only a conclusion", hint=hint)
        if isinstance(condition, s.AnyOf):
            told, sides = self._told, []
            for scope in condition.scopes:
                self._told = set(told)
                sides.append(s.Body((), self.conditions(scope.conditions)))
            return s.AnyOf(tuple(sides))
        if isinstance(condition, s.Absent):
            denied = condition.scope.conditions
            # The subject of `no other Unit …` belongs to the denial.
            if any(
                keys(self._reader.mentions[each].tokens[:2]) == ("a", "other")
                for each in sorted(free_things(denied))[:1]
            ):
                return self.absent(denied)
        elif isinstance(condition, s.Is | s.Related | s.Gets) and not condition.positive:
            denied = (replace(condition, positive=True),)
        else:
            if isinstance(condition, s.Compare) and condition.left is condition.right:
                value = self.bind(condition.left)
                return s.Compare("=", value, value)
            if isinstance(condition, s.Gets) and condition.worth:
                raise self._reader.line.error("worth-in-condition", '"worth" belongs in a conclusion, not a condition')
            return self.bind(condition)
        if (
            isinstance(known := denied[0], s.Compare)
            and known.left is not known.right
            and isinstance(known.left, s.NumberOf)
        ):
            self._statement = known.left
            self._resolve(known.left.things[0])
            return self.absent(denied)
        if isinstance(known, s.Compare):
            value = self.bind(known.left)
            return s.Absent(s.Body((), (s.Compare("=", value, value),)))
        self._statement, self._fresh = denied[0], set()
        for key in sorted(own_things(denied[0]) or free_things(denied[:1]))[:1]:
            self._resolve(key)
        for key in sorted(own_things(denied[0])):
            if (mention := self._reader.mentions[key]).label in self.reused and not mention.head:
                self._resolve(key)
        return self.absent(denied)

    def _aggregate(self, raw: s.Aggregate) -> s.Aggregate:
        self._frames.append([])
        outer, self._pending = self._pending, []
        counted, value = tuple(map(self._resolve, raw.over)), self.bind(raw.value)
        named = tuple(thing.name for thing in self._frames[-1] if thing.name not in self.only_describing)
        described, self._pending = self._described(), outer
        if counted and not described and not raw.scope.conditions:
            described = self._among_its_own(raw.over[0], counted[0])
        scope = self._close((*described, *self.conditions(raw.scope.conditions)), s.NumberOf("", named))
        if not scope.things or (counted and counted != named):
            hint = f'bring one in with "a": {raw.operator}({"" if counted else "the … of "}a Unit where …)'
            raise self._reader.line.error("nothing-to-gather", f"{raw.operator}(…) has no thing of its own", hint=hint)
        over = named or tuple(thing.name for thing in scope.things)
        # The same words may be gathered again for a second purpose, with things of their own.
        for key in [key for key, name in self._resolved.items() if any(name == each.name for each in scope.things)]:
            del self._resolved[key]
            self._descriptions.pop(key, None)
            self._told.discard(key)
        return s.Aggregate(raw.operator, value, over, scope)

    def _among_its_own(self, key: str, name: str) -> tuple[s.Related, ...]:
        """An Army that gains a point `per Officer` counts its own. One `per Routed Unit` may well mean the enemy's."""
        mention, line, vocabulary = self._reader.mentions[key], self._reader.line, self._reader.lexicon.vocabulary
        bare = re.match(r"(?i)(?:per|each|every|for)\b", line.text[mention.tokens[0].start :])
        anywhere = re.match(r"(?i) (?:on|in) ", line.text[mention.tokens[-1].end :])
        if not bare or anywhere or not vocabulary.states.isdisjoint(mention.kinds):
            return ()
        ties = self._memberships(name, mention.kinds)
        return tuple(ties) if len(ties) == 1 else ()

    def _memberships(self, name: str, kinds: Sequence[str]) -> list[s.Related]:
        """Each way in which a thing could belong to one of the rule's own."""
        return [
            link.between(whole.name, name)
            for whole in self.things
            for link in links(self._reader.lexicon.vocabulary, whole.kinds, kinds)
            if link.place and label(link.relation.pattern) in BELONGING
        ]

    def _close(self, conditions: tuple[s.Condition, ...], kept: object = ()) -> s.Body:
        things = self._frames.pop()
        self._closed += things
        return narrowed(s.Body(tuple(things), conditions), kept)

    def _resolve(self, key: str, described: Mention | None = None) -> str:
        mention = self._reader.mentions[key]
        if mention.counted:
            hint = 'compare a count: "count(a Unit where …) is at least 2"'
            raise self._error("bad-count", "things cannot be counted here", mention, hint)
        if mention.role:
            return self._resolved.setdefault(key, self._by_role(mention))
        if mention.bearer_of:
            borne = self._resolve(mention.bearer_of)
            return self._resolved.setdefault(key, self._bearers.get(borne, borne))
        if mention.head:
            return self._describe(key, mention)
        if mention.side:
            fitting = [each.name for each in self._units() if self._sides.get(each.name) == mention.side]
            if len(fitting) != 1:
                written = self._reader.line.words(mention.tokens)
                hint = 'bring it in first, with "a", and label it if there are two'
                raise self._error("which-thing", f'no one thing before this is "{written}"', mention, hint)
            return self._resolved.setdefault(key, fitting[0])
        if key not in self._resolved:
            if mention.how == "back":
                known = self._earlier(mention) if mention.kinds or mention.label else self._pronoun(key, mention)
            else:
                bare = mention.how == "new" and mention.tokens[0].key != "a"
                known = self._informal(key, mention, described) if bare else self._the_other(key, mention)
            if known:
                self._resolved[key] = known.name
            elif self._individual and (mention.how != "new" or len(self._frames) == 1):
                self._resolved[key] = self._individual(mention)
            elif mention.how == "new" or self._is_a_named_side(mention):
                self._resolved[key] = self._bring_in(mention)
            else:
                raise self._unknown(mention)
        return self._resolved[key]

    def _the_other(self, key: str, mention: Mention) -> s.Variable | None:
        """Whatever `is an enemy`, or `is not adjacent`, is so of the rule's other Unit, if it has one."""
        said = self._statement
        if not isinstance(said, s.Related) or said.object != key or mention.tokens[0].start != mention.tokens[-1].end:
            return None
        barred = (self._resolved.get(said.subject), *self._unsaid)
        others = [
            each for each in self._units() if each.name not in barred and re.match(_FROM_THE_OTHER, said.relation)
        ]
        if others[1:]:
            hint = f'name the other thing, as in "{label(said.relation)} the {others[0].name}"'
            raise self._reader.line.error("which-thing", "it is not clear of whom this is said", hint=hint)
        self.needs_labels |= bool(others)
        return next(iter(others), None)

    def _describe(self, key: str, mention: Mention) -> str:
        owner = self._owner(mention) if key not in self._descriptions else ""
        name = self._resolved[key] = self._resolve(mention.head, mention)
        self._sides |= {name: mention.side} if mention.side else {}
        if key not in self._descriptions:
            statement, fresh, before = self._statement, set(self._fresh), len(self._frames[-1])
            tie = self._tie(owner, name, mention) if owner else ()
            self._descriptions[key] = (*tie, *self.conditions(mention.said[bool(owner and self._whole_of(mention)) :]))
            self._descriptions[key] = tuple(
                each for said in self._descriptions[key] for each in self._retied(said, name, mention)
            )
            self.only_describing |= {each.name for each in self._frames[-1][before:]}
            self._statement, self._fresh = statement, fresh
        if key not in self._told:
            self._told.add(key)
            self._pending.append((name, mention, self._descriptions[key]))
        return name

    def _retied(self, said: s.Condition, name: str, mention: Mention) -> tuple[s.Condition, ...]:
        """A Ship's `her Flagship` does not go by the one relation to a Ship, if that is an Admiral's."""
        tie, vocabulary = mention.said[0] if mention.said else None, self._reader.lexicon.vocabulary
        if (
            isinstance(tie, s.Related)
            and isinstance(said, s.Related)
            and (said.relation, said.object) == (tie.relation, name)
        ):
            owner, wanted = self._reader.mentions[tie.subject].tokens, vocabulary.signatures["relation", tie.relation]
            possessive = owner[0].start <= mention.tokens[0].start < owner[-1].end
            if possessive and not may_be(vocabulary, self._kinds(said.subject), wanted.kinds[0]):
                return self._tie(said.subject, name, mention._replace(owner=tie.subject))
        return (said,)

    def _whole_of(self, mention: Mention) -> str:
        """The kind of thing that `its Guns` would be members of."""
        said = mention.said[0] if mention.said else None
        if isinstance(said, s.Related) and self._reader.mentions[said.object].tokens[0].key == "whose":
            return self._reader.lexicon.vocabulary.signatures["relation", said.relation].kinds[1]
        return ""

    def _owner(self, mention: Mention) -> str:
        """The thing whose this is, unless its description says so already. `its` is one that could have it."""
        if not mention.owner:
            return ""
        vocabulary, said = self._reader.lexicon.vocabulary, self._reader.mentions[mention.owner]
        things = [each for frame in self._frames for each in frame if each.name not in self._unsaid]
        if whole := self._whole_of(mention):
            line = vocabulary.ancestors[whole] - {THING}
            if any(line & vocabulary.ancestors[kind] for each in things for kind in each.kinds):
                return ""
        statement = self._statement
        if said.how == "back" and not (said.kinds or said.label):
            able = [each for each in things if meant(links(vocabulary, each.kinds, mention.kinds))]
            if len(able) == 1:
                return able[0].name
            self._statement = s.Is(mention.owner, able[0].kinds[-1] if able else UNIT)
        name, self._statement = self._resolve(mention.owner), statement
        return name

    def _tie(self, owner: str, name: str, mention: Mention) -> tuple[s.Condition, ...]:
        vocabulary = self._reader.lexicon.vocabulary
        kinds = self._kinds(owner) or (UNIT,)
        found = links(vocabulary, kinds, mention.kinds)
        if ways := meant(found):
            self._different |= {name} if name.endswith("#2") else set()
            return either([(each.between(owner, name),) for each in ways])
        raise untied(self._reader, mention, kinds, found)
