"""`gets +1 to melee`: a modifier that has no name of its own takes its rule's, and is declared by it."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.parser.lexer import Line, find, starts
from rulewright.ontology.language.parser.rules import RuleDraft
from rulewright.ontology.language.parser.symbol_table import Terms
from rulewright.ontology.model.axioms import ModifierOf
from rulewright.ontology.model.tokens import Token, key_of

_VERBS = ("gets", "get", "has", "have", "gains", "gain", "receives", "receive", "suffers", "suffer")
_AFTER_A_PURPOSE = ("against", "and", "for", ",", "or", "worth", "if")


class InlineModifiers:
    """`own` are the modifiers that earlier editions of a rule have declared this way."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._own: set[str] = set()

    def named(self, draft: RuleDraft) -> tuple[RuleDraft, list[ModifierOf]]:
        """The rule with `gets NAME worth +1 to melee` in its conclusions, and the declarations that this needs."""
        parts, axioms, concluding = [], list[ModifierOf](), False
        for part in draft.parts:
            concluding |= part.keyword == "then"
            # In `if …, it gets +1 to melee`, a comma stands for `then`.
            concluding |= part is draft.parts[-1] and find(part.tokens, ",") is not None
            tokens = _with_verbs(part.tokens) if concluding else []
            before = len(axioms)
            for at in reversed(range(len(tokens) - 3)):
                if tokens[at].key in _VERBS and (cut := self._end_of_value(tokens, at + 1)):
                    end = next(
                        (n for n in range(cut + 2, len(tokens)) if tokens[n].key in _AFTER_A_PURPOSE), len(tokens)
                    )
                    name = self._name(draft)
                    axioms.append(ModifierOf(name, purpose=self._purpose(part.line, tokens[cut + 1 : end])))
                    # `for each …` belongs to the value.
                    tail = len(tokens) if starts(tokens, "for", at=end) else end
                    value = [*tokens[at + 1 : cut], *tokens[end:tail]]
                    verb = tokens[at]
                    named = [verb._replace(key=key, quoted=True, joined=bool(n)) for n, key in enumerate(key_of(name))]
                    tokens[at:tail] = [
                        verb._replace(key="gets"),
                        *named,
                        tokens[cut]._replace(key="to"),
                        *tokens[cut + 1 : end],
                        verb._replace(key="worth"),
                        *value,
                    ]
            parts.append(replace(part, tokens=tokens) if len(axioms) > before else part)
        return replace(draft, parts=parts) if axioms else draft, axioms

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
        while name not in self._own and (names["modifier"].get(name) or names["kind"].get(name)):
            name += " modifier"
        self._own.add(name)
        return names["modifier"].add(name)

    def _purpose(self, line: Line, tokens: Sequence[Token]) -> str:
        words, purposes = line.words(tokens), self._terms.purposes
        if not purposes.get(words) and (near := nearest(words, purposes.spellings, 0.8)):
            raise line.error("unknown-term", f'unknown purpose "{words}"', tokens, f"did you mean {near}?")
        return purposes.add(words)


def _with_verbs(tokens: Sequence[Token]) -> list[Token]:
    """`gets a +1 to melee and -1 to shooting` as `gets +1 to melee and gets -1 to shooting`."""
    found: list[Token] = []
    for token in tokens:
        if token.key in ("+", "-") and found:
            if found[-1].key == "a" and found[-2:-1] and found[-2].key in (*_VERBS, "and"):
                found.pop()
            if found[-1].key == "and" and any(each.key in _VERBS for each in found):
                found.append(found[-1]._replace(key="gets"))
        found.append(token)
    return found
