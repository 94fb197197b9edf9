"""`gets +1 to melee`: a modifier that has no name of its own takes its rule's, and is declared by it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.english import PREPOSITIONS, base_forms, present_participle, word_set
from rulewright.ontology.language.parser.declarations.symbol_table import Terms
from rulewright.ontology.language.parser.lexer import Line, find, starts
from rulewright.ontology.language.parser.lexicon import Names, plurals_of
from rulewright.ontology.language.parser.rules.drafts import RuleDraft
from rulewright.ontology.model.axioms import ModifierOf, label
from rulewright.ontology.model.tokens import Token, key_of, keys

IN_THE_PURPOSE = "this could be a condition, or part of the purpose"
_VERBS = ("gets", "get", "has", "have", "gains", "gain", "receives", "receive", "suffers", "suffer", "takes", "take")
_AFTER_A_PURPOSE = word_set(
    "against vs vs. versus and but for , or worth if when while whilst unless except provided as during per "
    "instead ( otherwise else"
)
_BEFORE_AN_ACTION = ("may", "can", "must", "not")
_CONDITIONAL = ("if", "when", "while", "unless")
_GOING_ON = ("may", "can", "must", "gets", "does", "it", "they", "the")
_TOWARDS = {"+": "to", "-": "from"}
_PLACES = ("in", "on", "within", "behind", "inside", "next", "adjacent")
_WHERE = ("near", "beside", "under", "outside", "with")
_MANNER = ("at", "from", "through", "over", "across", "into")
_CONNECTING = (PREPOSITIONS - {"of", "to", "up", "down", "off", "out"}) | word_set(
    "only if it they not than so because"
)


class InlineModifiers:
    """`own` are the modifiers that earlier editions of a rule have declared this way.

    `times` are the states of the whole game. `aimed` has each purpose that is a number's name, with its kind and place.
    """

    def __init__(self, terms: Terms, times: Iterable[str]) -> None:
        self._terms, self._times = terms, set(map(key_of, times))
        self._own: set[str] = set()
        self.aimed: list[tuple[str, str, Line, Sequence[Token]]] = []

    def named(self, draft: RuleDraft) -> tuple[RuleDraft, list[ModifierOf]]:
        """The rule with `gets NAME worth +1 to melee` in its conclusions, and the declarations that this needs."""
        parts, axioms, concluding = [], list[ModifierOf](), False
        on_event = any(part.keyword == "when" or _at_an_edge(part.tokens) for part in draft.parts)
        for part in draft.parts:
            concluding |= part.keyword == "then"
            # In `if …, it gets +1 to melee`, a comma stands for `then`.
            concluding |= part is draft.parts[-1] and find(part.tokens, ",") is not None
            tokens = (
                self._with_to(_with_verbs(part.tokens if on_event else _as_getting(part.tokens, self._terms)), draft)
                if concluding
                else []
            )
            before = len(axioms)
            for at in reversed(range(len(tokens) - 3)):
                if equal := self._equal_to(tokens, at):
                    name, purpose = self._name(draft), tokens[at + 3 : equal]
                    axioms.append(ModifierOf(name, purpose=self._purpose(part.line, purpose[1:])))
                    sign = [tokens[at + 2]._replace(key="-")] * (tokens[at + 2].key == "penalty")
                    tokens[at : equal + 2] = [*_getting(tokens[at], name, purpose), *sign]
                elif tokens[at].key in _VERBS and (cut := self._end_of_value(tokens, at + 1)):
                    end = next(
                        (n for n in range(cut + 2, len(tokens)) if self._ends_purpose(part.line, tokens, n)),
                        len(tokens),
                    )
                    if starts(tokens, "per", at=end):
                        tokens[end : end + 1] = [tokens[end]._replace(key=key) for key in ("for", "each")]
                    elif starts(tokens, "only", at=end):
                        del tokens[end]  # No other rule gives this modifier.
                    elif (
                        end < len(tokens)
                        and tokens[end].key in _PLACES
                        and not _is_a_time(part.line, tokens, end, self._terms.names["kind"])
                    ):
                        tokens.insert(end, tokens[end]._replace(key="if", end=tokens[end].start))
                    if (
                        end > cut + 2
                        and tokens[end - 1].key in ("roll", "rolls")
                        and not self._terms.purposes.get(part.line.words(tokens[cut + 1 : end]))
                    ):
                        del tokens[(end := end - 1)]
                    else:
                        self._note_a_number(part.line, tokens[cut + 1 : end])
                    name = self._name(draft)
                    general = keys(tokens[cut + 1 : end]) in (("all",), ("everything",))
                    purpose = [] if general else [tokens[cut]._replace(key="to"), *tokens[cut + 1 : end]]
                    axioms.append(ModifierOf(name, purpose=None if general else self._purpose(part.line, purpose[1:])))
                    # `for each …` belongs to the value.
                    tail = len(tokens) if starts(tokens, "for", at=end) else end
                    value = [*tokens[at + 1 : cut], *tokens[end:tail]]
                    tokens[at:tail] = [*_getting(tokens[at], name, purpose), *value]
            parts.append(replace(part, tokens=tokens) if len(axioms) > before else part)
        return replace(draft, parts=parts) if axioms else draft, axioms

    def _equal_to(self, tokens: Sequence[Token], at: int) -> int | None:
        """Where `equal to` stands in `gets a bonus to rally equal to SUM`. A penalty's sum has one term."""
        size = next((each for each in ("bonus", "penalty") if starts(tokens, "a", each, "to", at=at + 1)), "")
        if tokens[at].key not in _VERBS or not size or self._terms.names["modifier"].get(size):
            return None
        summed = re.search(r" (?:\+|-|plus|minus) ", re.sub(r"\([^()]*\)", "", " ".join(keys(tokens[at:]))))
        return None if size == "penalty" and summed else find(tokens, "equal", "to", start=at + 5)

    def _note_a_number(self, line: Line, purpose: Sequence[Token]) -> None:
        pattern = self._terms.names["number"].declared.get(("the", *keys(purpose), "of", "_"))
        if pattern and not (number := self._terms.signatures["number", pattern]).scale:
            self.aimed.append((label(pattern), number.kinds[0], line, purpose))

    def _ends_purpose(self, line: Line, tokens: Sequence[Token], at: int) -> bool:
        """`+1 to melee in Woods` is for melee."""
        if tokens[at].quoted:
            return False
        if tokens[at].key == "at" and keys(tokens[at + 1 :]) in self._times:
            return True
        if tokens[at].key not in _PLACES:
            return tokens[at + starts(tokens[:-1], "only", at=at)].key in _AFTER_A_PURPOSE
        start = at + 1 + (keys(tokens[at + 1 : at + 2]) in (("to",), ("a",)))
        start += starts(tokens, "a", at=start)
        return (
            tokens[at].key in ("within", "next")
            or self._is_a_kind(tokens, start)
            or _is_a_time(line, tokens, at, self._terms.names["kind"])
        )

    def _is_a_kind(self, tokens: Sequence[Token], at: int) -> bool:
        kinds = self._terms.names["kind"]
        return any(each.longest(tokens, at) for each in (kinds, plurals_of(kinds)))

    def _further_purposes(self, tokens: Sequence[Token], at: int) -> bool:
        """`+1 to melee and shooting`, where the last is the line's last word or a known purpose."""
        return starts(tokens, "and", at=at) and (
            (
                bool(self._terms.purposes.longest(tokens, at + 1))
                and not self._terms.names["kind"].longest(tokens, at + 1)
            )
            or (
                keys(tokens[at + 2 : at + 4]) in ((), ("for", "each"), ("for", "every"))
                and not self._terms.names["modifier"].longest(tokens, at + 1)
            )
        )

    def _with_to(self, tokens: list[Token], draft: RuleDraft) -> list[Token]:
        """`gets +1 melee`, `gets a +1 bonus to melee`. After an event, `gains +1 strength` changes a number."""
        for at in reversed(range(len(tokens) - 3)):
            signed = tokens[at + 1].key in ("+", "-") and tokens[at + 2].number is not None
            if tokens[at].key in _VERBS and signed and not self._terms.names["modifier"].longest(tokens, at + 1):
                word = tokens[at + 3]
                if word.key in ("bonus", "penalty", "modifier") and tokens[at + 4 :]:
                    del tokens[at + 3]
                elif (
                    word.key.isalpha()
                    and word.key not in (*_AFTER_A_PURPOSE, "to", "in", "on", "not", "bonus", "penalty", "modifier")
                    and not self._terms.names["number"].get(f"the {word.key} of _")
                    and all(part.keyword != "when" for part in draft.parts)
                ):
                    tokens.insert(at + 3, word._replace(key="to", end=word.start))
                if (cut := self._end_of_value(tokens, at + 1)) and self._further_purposes(tokens, cut + 2):
                    shared = _for_both(tokens, cut + 4)
                    tokens[cut + 2 : cut + 3] = [*shared, tokens[cut + 2], *tokens[at : cut + 1]]
                elif cut and (listed := self._listed_purposes(tokens, cut + 1)):
                    said, shared = tokens[at : cut + 1], _for_both(tokens, listed[-1] + 2)
                    for joint in reversed(listed):
                        tokens[joint : joint + 1] = [*shared, tokens[joint]._replace(key="and"), *said]
        return tokens

    def _listed_purposes(self, tokens: Sequence[Token], at: int) -> list[int]:
        """Where the commas and the `and` stand in `melee, shooting and morale`."""
        end = at + 1
        while starts(tokens, ",", at=end) and tokens[end + 1 :] and tokens[end + 1].key not in _AFTER_A_PURPOSE:
            end += 2
        return list(range(at + 1, end + 1, 2)) if end > at + 1 and self._further_purposes(tokens, end) else []

    def _end_of_value(self, tokens: Sequence[Token], at: int) -> int | None:
        """Where `to` stands after a signed number."""
        if tokens[at].key not in ("+", "-", "x", "*") or tokens[at].quoted or tokens[at + 1].number is None:
            return None
        end = at + (4 if starts(tokens, "/", at=at + 2) else 2)
        declared = self._terms.names["modifier"].longest(tokens, at) or (
            self._terms.names["relation"].spellings and self._is_a_relation(tokens, at)
        )
        joining = any(starts(tokens, word, at=end) for word in ("to", "in", "on"))
        return end if joining and end + 1 < len(tokens) and not declared else None

    def _is_a_relation(self, tokens: Sequence[Token], at: int) -> bool:
        words = tuple(token.key for token in tokens[at : at + 2])
        return any(key[2:4] == words for key in self._terms.names["relation"].declared)

    def _name(self, draft: RuleDraft) -> str:
        names, name = self._terms.names, draft.name
        while name not in self._own and (
            names["modifier"].get(name) or names["kind"].get(name) or key_of(name) == ("a",)
        ):
            name += " modifier"
        self._own.add(name)
        return names["modifier"].add(name)

    def _purpose(self, line: Line, tokens: Sequence[Token]) -> str:
        words, purposes = line.words(tokens), self._terms.purposes
        if known := purposes.declared.get(keys(tokens)):
            return known
        if not purposes.get(words) and (near := nearest(words, purposes.spellings, 0.8)):
            raise line.error("unknown-term", f'unknown purpose "{words}"', tokens, f"did you mean {near}?")
        if not purposes.get(words):
            self._check_is_a_name(line, tokens)
        return purposes.add(words)

    def _check_is_a_name(self, line: Line, tokens: Sequence[Token]) -> None:
        """A condition that became part of a purpose would hold always, and in a total that nobody asks for."""
        if tokens[0].key in ("its", "their", "his", "her") and not tokens[0].quoted and tokens[1:]:
            hint = f'a modifier changes no number by itself: add "its {line.words(tokens[1:])} total" to a sum'
            raise line.doubt("this is a number, not a purpose", tokens, hint, line.words(tokens[1:]))
        for at, token in enumerate(tokens):
            kind = self._is_a_kind(tokens, at) and line.text[token.start].isupper()
            if at and not token.quoted and tokens[at - 1].end < token.start and (kind or token.key in _CONNECTING):
                rest, whole = line.words(tokens[at:]), line.words(tokens)
                hint = f'say a condition with "if" or "against"; if it is all one purpose, put "{whole}" in quotes'
                after = at + 1 + starts(tokens, "a", at=at + 1)
                aimed = self._is_a_kind(tokens, after) or bool(re.match(r"at (?:an? )?(?:target|enem)", rest))
                opposed = kind or (token.key == "at" and aimed)
                said = f"against {rest.removeprefix('at ')}" if opposed else None
                if not said and token.key == "at" and re.search(r"\d", rest):
                    said = f"against a Unit {rest[3:]} away"
                elif not said and token.key == "from" and self._is_a_kind(tokens, after):
                    said = f"if it is in {rest[5:]}"
                elif not said and token.key in _MANNER and not re.search("night|dawn|dusk", rest):
                    said = f"if it is {whole if tokens[at - 1].key.endswith('ing') else rest}"
                said = said or ("" if rest == "only" else f"if it is {rest}" if token.key in _WHERE else None)
                raise line.doubt(IN_THE_PURPOSE, tokens[at:], hint, said)


def _getting(verb: Token, name: str, purpose: Sequence[Token]) -> list[Token]:
    """`gets NAME to PURPOSE worth`."""
    named = (verb._replace(key=key, quoted=True, joined=bool(n)) for n, key in enumerate(key_of(name)))
    return [verb._replace(key="gets"), *named, *purpose, verb._replace(key="worth")]


def _for_both(tokens: Sequence[Token], at: int) -> Sequence[Token]:
    """In `-1 to melee and shooting for each wound`, the two purposes have one value, and any one opponent."""
    if keys(tokens[at : at + 1]) not in (("for",), ("per",), ("against",)):
        return ()
    for end in range(at, len(tokens)):
        if tokens[end].key in _CONDITIONAL or any(starts(tokens, "and", each, at=end) for each in _GOING_ON):
            return tokens[at : end - (tokens[end - 1].key == ",")]
    return tokens[at:]


def _is_a_time(line: Line, tokens: Sequence[Token], at: int, kinds: Names) -> bool:
    """`in the Combat Phase`, `in a Gale`, `on turn 1`."""
    start = at + 1 + (keys(tokens[at + 1 : at + 2]) in (("a",), ("the",)))
    if len(tokens) <= start or tokens[at].key not in ("in", "on"):
        return False
    kind = any(each.longest(tokens, start) for each in (kinds, plurals_of(kinds))) and tokens[at + 1].key != "the"
    counted = start == at + 1 and tokens[at + 2 :] and tokens[at + 2].number is not None
    return bool(counted) or (line.text[tokens[start].start].isupper() and not kind)


def _at_an_edge(tokens: Sequence[Token]) -> bool:
    return any(find(tokens, "the", word, "of") for word in ("end", "start", "beginning"))


def _as_getting(tokens: Sequence[Token], terms: Terms) -> list[Token]:
    """`is at -1 to hit`, `shoots at -1`, `adds 1 to its melee rolls` and `subtracts 1 from morale` as `gets …`."""
    found = list(tokens)
    for at in reversed(range(1, len(found) - 3)):
        verb = found[at]
        sign = {"add": "+", "subtract": "-", "deduct": "-"}.get(verb.key.removesuffix("s"))
        start = at + 1 + starts(found, "+", at=at + 1)
        signed = starts(found, "at", at=at + 1) and found[at + 2].key in ("+", "-")
        if signed and verb.key == "is":
            found[at : at + 2] = [verb._replace(key="gets")]
        elif signed and starts(found, "to", at=at + 4) and found[at - 1].key not in _BEFORE_AN_ACTION:
            found[at : at + 2] = [verb._replace(key="gets")]  # `fights at +1 to melee`
        elif signed and (purpose := _purpose_of(verb.key, terms)) and found[at - 1].key not in _BEFORE_AN_ACTION:
            said = (verb._replace(key=key) for key in ("to", *key_of(purpose)))
            found[at : at + 4] = [verb._replace(key="gets"), *found[at + 2 : at + 4], *said]
        elif verb.key == "is" and found[at + 1].key in ("+", "-") and starts(found, "to", at=at + 3):
            # `is -1 to hit` might be said of the target.
            found[at] = verb if keys(found[at + 4 : at + 5]) in (("be",), ("hit",)) else verb._replace(key="gets")
        elif sign and found[start].number is not None and starts(found, _TOWARDS[sign], at=start + 1):
            rest = found[start + 2 :]
            rest = rest[keys(rest[:1]) in (("its",), ("their",), ("his",), ("her",), ("all",), ("the",)) :]
            # No modifier changes a number, as `adds 1 to its range` and `a natural 6 adds 1 to the hits of …` would.
            numbers = (key[1:-2] for key in terms.names["number"].declared)
            if rest and not any(name and starts(rest, *name) for name in numbers):
                rest = [each for n, each in enumerate(rest) if n != 1 or each.key not in ("roll", "rolls")]
                words = (verb._replace(key="gets"), verb._replace(key=sign), found[start])
                found[at:] = [*words, found[start + 1]._replace(key="to"), *rest]
    return found


def _purpose_of(verb: str, terms: Terms) -> str:
    """The book's one purpose that is named after a verb."""
    names = {terms.purposes.get(each) for base in base_forms(verb) for each in (base, present_participle(base))}
    return "".join(known) if len(known := list(filter(None, names))) == 1 else ""


def _with_verbs(tokens: Sequence[Token]) -> list[Token]:
    """`gets a +1 to melee and -1 to shooting` as `gets +1 to melee and gets -1 to shooting`."""
    found: list[Token] = []
    for token in tokens:
        if token.key in ("+", "-") and found:
            if found[-1].key in ("additional", "extra", "further") and keys(found[-2:-1]) == ("a",):
                found.pop()
            if found[-1].key == "but":
                found[-1 - (keys(found[-2:-1]) == (",",)) :] = [found[-1]._replace(key="and")]
            if found[-1].key == "a" and found[-2:-1] and found[-2].key in (*_VERBS, "and"):
                found.pop()
            if found[-1].key == "and" and any(each.key in _VERBS for each in found):
                found.append(found[-1]._replace(key="gets"))
        # In `+1 to melee against Guns and +2 against Guards`, the second has the purpose of the first.
        if token.key == "against" and keys(found[-4:-1]) in (("and", "gets", "+"), ("and", "gets", "-")):
            start = next((n for n in reversed(range(1, len(found))) if found[n].key == "to" and found[n - 1].number), 0)
            found += found[start : find(found, "against", start=start) or start] if start else ()
        found.append(token)
    return found
