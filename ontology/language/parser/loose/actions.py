"""Permissions, duties and bans as prose has them: `may not move or shoot`, `cannot be charged except by Guns`."""

from collections.abc import Iterator, Sequence

from rulewright.ontology.language import english
from rulewright.ontology.language.english import participle_bases
from rulewright.ontology.language.parser.grammar.junctions import Conditions, either, joined
from rulewright.ontology.language.parser.grammar.primitives import Reading, cheapest
from rulewright.ontology.language.parser.grammar.statements import MODES
from rulewright.ontology.language.parser.lexer import find, starts
from rulewright.ontology.language.parser.lexicon import Form
from rulewright.ontology.language.parser.loose.descriptions import LOOSE, NEITHER
from rulewright.ontology.language.parser.loose.pairs import PairGrammar
from rulewright.ontology.model import ast as s


class LooseActions(PairGrammar):
    def _leaves_a_choice(self, said: s.Condition) -> bool:
        """`must charge an enemy within 6"` would be a duty to charge them all."""
        for key in said.things[1:] if isinstance(said, s.Acts) and said.mode == "must" else ():
            if (thing := self.mentions[key]).head and thing.tokens[0].key == "a":
                hint = 'a duty is owed to each, so write "any"; for a choice, forbid the other actions instead'
                self.doubt("this could mean one of them, or all", thing.tokens[:1], hint, "any")
                return True
        return False

    def _in_part(self, form: Form, at: int) -> Iterator[Reading[tuple[str, str]]]:
        """The other two things of `fires a Weapon at a Unit`, where either, or both, go unsaid."""
        if form.parts.count("_") == 2 and form.parts[-1] == "_":
            verb, (_, middle, last) = form.parts[: form.parts.index("_")], form.signature.kinds
            if middle != last and starts(self.tokens, *verb, at=at):
                at += len(verb)
                unsaid = [Reading(self.unnamed(middle, at - 1), at, LOOSE)] * (verb[-1] not in english.PREPOSITIONS)
                for thing, end, cost in (*self.things(at), *unsaid):
                    yield Reading((thing, self.unnamed(last, end - 1)), end, cost + LOOSE)
                link = form.parts[len(verb) + 1 : -1]
                for thing, end, cost in (
                    self.things(at + len(link)) if unsaid and starts(self.tokens, *link, at=at) else ()
                ):
                    yield Reading((unsaid[0].value, thing), end, cost + LOOSE)

    def _ends_without_object(self, parts: tuple[str, ...], at: int) -> Iterator[int]:
        if parts.count("_") == 1:
            before, after = parts[: parts.index("_")], parts[parts.index("_") + 1 :]
            words = (*(before[:-1] if before[-1] in (*english.PREPOSITIONS, "against") else before), *after)
            if words and words[-1] not in ("is", "not", "has") and starts(self.tokens, *words, at=at):
                yield at + len(words)
                yield from [at + len(before)] * (
                    before[-1] in ("up", "off", "out") and starts(self.tokens, *before, at=at)
                )

    def _several_acts(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`may not move or charge`, where charging is of any Unit; and `may move and shoot`."""
        modes = MODES if self.key(at) in ("may", "must", "need", "can") else ()
        # To conclude that a thing never does an action is to forbid it.
        if not self.testing and self.key(at) == "never":
            modes = ((("never",), "may not"),)
        elif not self.testing and self.key(at) == "does" and self.key(at + 2) not in self.lexicon.forms["relation"]:
            modes = ((("does", "not"), "may not"),)
        for words, mode in modes:
            if not starts(self.tokens, *words, at=at):
                continue

            def act(at: int, mode: s.Mode = mode) -> list[Reading[Conditions]]:
                found: list[Reading[Conditions]] = []
                for form in self.forms("action", at):
                    pattern = form.signature.pattern
                    for objects, end, cost in self._objects(form.parts, at):
                        each = [(s.Acts(mode, pattern, (subject, *others)),) for others in objects]
                        found.append(Reading(joined(each) if "not" in mode else either(each), end, cost))
                    if mode == "may" and not self.testing and form.parts[-1] == "_" and form.parts.count("_") == 1:
                        found += self._on_several(subject, pattern, form.parts[:-1], at)
                    for pair, end, cost in self._in_part(form, at) if "may" in mode and not self.testing else ():
                        found.append(Reading((s.Acts(mode, pattern, (subject, *pair)),), end, cost + (mode == "may")))
                    for end in self._ends_without_object(form.parts, at) if mode != "must" else ():
                        if not self.testing or "not" not in mode:
                            other = self.unnamed(form.signature.kinds[1], end - 1)
                            found.append(Reading((s.Acts(mode, pattern, (subject, other)),), end, LOOSE))
                # Where `move` and `move into a Terrain` are both actions, "may not move" is the first.
                return cheapest(found)

            joiners = ("or", "nor") if "not" in mode else ("and",)
            start = at + len(words)
            for acts, end, cost in self.separated(start, act, ",", *joiners):
                yield Reading(joined(acts), end, cost)
                if "not" in mode and self.key(end) == "and" and act(end + 1):
                    hint = 'for neither, write "or"; for not both, make doing one a condition of the other\'s ban'
                    self.doubt(NEITHER, self.tokens[end : end + 1], hint)
            for acts, end, cost in self.separated(start, act, ",", "or") if "not" not in mode else ():
                if acts[1:] and find(self.tokens[:end], "or", start=start):
                    yield Reading(either(acts), end, cost)

    def _on_several(self, subject: str, action: str, verb: Sequence[str], at: int) -> Iterator[Reading[Conditions]]:
        """`may enter Woods and Marshes`."""
        start = at + len(verb)
        lists = self.separated(start, self.things, ",", "and") if starts(self.tokens, *verb, at=at) else []
        for things, end, cost in lists:
            if things[1:] and not self._shares_words(things):
                yield Reading(tuple(s.Acts("may", action, (subject, each)) for each in things), end, cost)

    def _is_a_deed(self, at: int) -> bool:
        """With no capital, `cannot be punched` is of the action, though the book has a state Punched too."""
        forms = (form for verb in participle_bases(self.key(at)) for form in self.lexicon.forms["action"].get(verb, ()))
        return any(form.parts[1:] == ("_",) for form in forms) and self.line.text[self.tokens[at].start].islower()

    def _protected(self, subject: str, at: int) -> Iterator[Reading[Conditions]]:
        """`may be charged` or `may not be charged`, by any Unit or `by Cavalry`."""
        mode: s.Mode = "may not" if self.key(at + 1) == "not" else "may"
        if self.testing or self.key(at) not in ("may", "can") or self.key(at + len(mode.split())) != "be":
            return
        at -= mode == "may"
        for verb in participle_bases(self.key(at + 3)):
            for form in self.lexicon.forms["action"].get(verb, ()):
                _, *words = form.parts
                state = (
                    not words[1:] and self.lexicon.kinds.longest(self.tokens, at + 3) and not self._is_a_deed(at + 3)
                )
                if len(words) == 3 and words[0] == words[2] == "_" and mode == "may not":  # A Gun `cannot be fired`.
                    doer, other = (
                        self.unnamed(form.signature.kinds[0], at + 2),
                        self.unnamed(form.signature.kinds[2], at + 3),
                    )
                    said = s.Acts(mode, form.signature.pattern, (doer, subject, other))
                    above = self.lexicon.vocabulary.ancestors
                    fits = any(form.signature.kinds[1] in above[each] for each in self.mentions[subject].kinds)
                    yield from [Reading[Conditions]((said,), at + 4, LOOSE)] * fits
                means = [self.unnamed(form.signature.kinds[1], at + 3)] if words[:1] == ["_"] and words[2:] else []
                words = words[len(means) :]
                if words[-1:] == ["_"] and not state and starts(self.tokens, *words[:-1], at=at + 4):
                    end = at + 3 + len(words)
                    anyone = Reading[tuple[str, ...]]((self.unnamed(form.signature.kinds[0], end - 1),), end, LOOSE)
                    agents = self._alternatives(end + 1) if self.key(end) == "by" else [anyone]
                    agents += (*self._all_but(form.signature.kinds[0], end), *self._from_afar(anyone.value[0], end))
                    for others, close, cost in agents:
                        acts = (s.Acts(mode, form.signature.pattern, (each, *means, subject)) for each in others)
                        yield Reading(tuple(acts), close, cost)

    def _from_afar(self, doer: str, at: int) -> Iterator[Reading[tuple[str, ...]]]:
        """`from more than 6" away`."""
        for limits, end, cost in self.limits(at + 1) if self.key(at) == "from" and len(self._distances()) == 1 else ():
            apart = s.NumberOf(min(self._distances()), (doer, self.pronoun(at)))
            said = tuple(s.Compare(sign, apart, value) for sign, value in limits)
            described = self.keep(self.mentions[doer]._replace(head=doer, said=said))
            yield Reading((described,), end + (self.key(end) == "away"), cost)

    def _all_but(self, kind: str, at: int) -> Iterator[Reading[tuple[str, ...]]]:
        """`except by Elephants`."""
        start = at + (self.key(at) == ",")
        if starts(self.tokens, "except", "by", at=start):
            anyone = Reading(self.unnamed(kind, at - 1), start + 1)
            for thing, end, cost in self.after(start + 2, "except").described(anyone):
                yield Reading((thing,), end, cost)
