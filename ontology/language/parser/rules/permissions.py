"""Permissions that take more than one rule: `only Cavalry may charge`, `… only if …` and `… once per turn`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from rulewright.ontology.language.english import PREPOSITIONS, third_person, verb_at, with_article
from rulewright.ontology.language.parser.declarations.symbol_table import Terms
from rulewright.ontology.language.parser.lexer import Line, find, starts
from rulewright.ontology.language.parser.lexicon import may_stand_in, plurals_of
from rulewright.ontology.language.parser.rules.drafts import RuleDraft
from rulewright.ontology.language.printer.statement_printer import term
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import Token, key_of, keys

_OFTEN = ("once", "twice", "times")
_COUNTS = {key: n for n, word in enumerate(("two", "three", "four", "five", "six"), 2) for key in (word, str(n))}
_WHOLE_GAME = ("game", "battle")


def with_limits(draft: RuleDraft, terms: Terms) -> tuple[list[RuleDraft], list[a.Axiom]]:
    """The rules that a rule stands for, itself last, and the terms that they need."""
    words = {token.key for part in draft.parts for token in part.tokens if not token.quoted}
    if words.isdisjoint((*_OFTEN, "only")) or words.isdisjoint(("may", "can")):
        return [draft], []
    declared = {
        word for names in terms.names.values() for key in names.declared if may_stand_in(key, words) for word in key
    }
    limiting = declared.isdisjoint(words.intersection(_OFTEN))
    if limiting and (unlimited := _without_more_than(draft)):
        (*kept, limited), axioms = _once(unlimited, terms)
        return ([*kept, limited], axioms) if limited.spent else ([draft], [])
    (*kept, limited), axioms = _once(draft, terms) if limiting else ([draft], [])
    plain = replace(limited, spent=None)
    *bans, allowed = _only(plain, terms) if "only" not in declared else [plain]
    if limited.spent:
        kept.append(replace(allowed, name=f"{draft.name}-spent", overrides=[_name(draft.name)], spent=limited.spent))
    return [*kept, *bans, allowed], axioms


def _without_more_than(draft: RuleDraft) -> RuleDraft | None:
    """`no Unit may rally more than once …` as the permission whose limit that is. It allows nothing itself."""
    for n, part in enumerate(draft.parts):
        if (at := find(part.tokens, "more", "than")) and _times(part.tokens, at + 2):
            tokens = [*part.tokens[:at], *part.tokens[at + 2 :]]
            if denial := find(tokens, "may", "not") or find(tokens, "can", "not") or find(tokens, "may", "never"):
                del tokens[denial + 1]
            elif starts(tokens, "no"):
                tokens[0] = tokens[0]._replace(key="a")
            else:
                return None
            return replace(draft, parts=[*draft.parts[:n], replace(part, tokens=tokens), *draft.parts[n + 1 :]])
    return None


def _modal(tokens: Sequence[Token]) -> int | None:
    """Where the one `may` of a line stands, unless it forbids. A later `can see` is no permission."""
    found = [n for n, token in enumerate(tokens) if token.key in ("may", "can") and not token.quoted]
    found = found[:1] + [n for n in found[1:] if not starts(tokens, "see", at=n + 1 + starts(tokens, "not", at=n + 1))]
    return found[0] if len(found) == 1 and not starts(tokens, "not", at=found[0] + 1) else None


def _action(tokens: Sequence[Token], terms: Terms) -> a.Signature | None:
    """The action with the most words that these start with. Its object may be left out, with the word before it."""
    fitting: dict[tuple[int, int], a.Signature] = {}
    for (sort, pattern), signature in terms.signatures.items():
        words = key_of(pattern)[1:]
        verb = words[: words.index("_")] if "_" in words else words
        bare = "_" in words and verb[-1] in PREPOSITIONS and keys(tokens) == verb[:-1]
        if sort == "action" and (bare or starts(tokens, *verb)):
            fitting[len(verb) - bare, ("_" in words) == (len(tokens) > len(verb))] = signature
    return fitting[max(fitting)] if fitting else None


def _has_other_acts(tokens: Sequence[Token], terms: Terms) -> bool:
    return any(token.key in (",", "or") and _action(tokens[n + 1 :], terms) for n, token in enumerate(tokens))


def _is_narrowed_twice(tokens: Sequence[Token], widest: str, terms: Terms) -> bool:
    """Whether an object has both a narrower kind and further words: `Cavalry in Woods`."""
    at, kinds, names = int(starts(tokens, "a")), set[str](), terms.names["kind"]
    while match := names.longest(tokens, at) or plurals_of(names).longest(tokens, at):
        kinds, at = {*kinds, match[0]}, match[1]
    return bool(kinds - {widest} and tokens[at:]) and tokens[at].key not in (",", "or", "and", "(")


def _with_a_then(draft: RuleDraft) -> RuleDraft:
    """`if …, it may only …`, where the comma stands for `then`."""
    *earlier, last = draft.parts
    commas = [n for n, token in enumerate(last.tokens[: _modal(last.tokens) or 0]) if token.key == ","]
    if len(commas) != 1 or any(part.keyword == "then" for part in draft.parts):
        return draft
    said = replace(last, keyword="then", tokens=last.tokens[commas[0] + 1 :])
    return replace(draft, parts=[*earlier, replace(last, tokens=last.tokens[: commas[0]]), said])


def _only(draft: RuleDraft, terms: Terms) -> list[RuleDraft]:
    """A ban, and the permission that overrides it."""
    draft = _with_a_then(draft)
    at = next((n for n, part in enumerate(draft.parts) if part.keyword == "then"), len(draft.parts) - 1)
    part, later = draft.parts[at], draft.parts[at + 1 :]
    tokens, modal, only = part.tokens, _modal(part.tokens), find(part.tokens, "only")
    if modal is None or only is None or part.keyword != "then":
        return [draft]
    if starts(tokens, ",", at=only - 1) and only < modal and tokens[0].key in PREPOSITIONS:
        # In `at night, only Guards may move`, the ban is for that time too.
        rest = _only(replace(draft, parts=[*draft.parts[:at], replace(part, tokens=tokens[only:]), *later]), terms)
        for each in rest if rest[1:] else ():
            each.parts[at] = replace(each.parts[at], tokens=[*tokens[:only], *each.parts[at].tokens])
        return rest if rest[1:] else [draft]
    # In `only Guards may rally, and only if …`, the second limit narrows the permission and not the ban.
    again = find(tokens, "and", "only") if only == 0 else None
    further = tokens[again + 2 :] if again else []
    tokens = tokens[: again - starts(tokens, ",", at=again - 1)] if again else tokens
    if starts(tokens, "but", at=only - 1):
        start = only - 1 - starts(tokens, ",", at=only - 2)
        tokens, only = [*tokens[:start], *tokens[only:]], start
    allowed = [*tokens[:only], *tokens[only + 1 :]]
    modal -= only < modal
    cut = next((n for n in range(modal, len(allowed)) if allowed[n].key in ("if", "when", "while")), None)
    action, word = _action(allowed[modal + 1 :], terms), allowed[modal]
    by = find(allowed, "by", start=modal)
    verb = key_of(action.pattern)[1:] if action else ()
    if verb[-1:] == ("_",) and modal + 1 < only < modal + len(verb):  # `may shoot only at …`
        only = modal + len(verb)
    if cut is None and starts(allowed, "be", at=modal + 1) and only in (by, modal + 1):
        cut = by
    elif cut is None and "_" not in verb and only in (modal + 1, modal + 1 + len(verb)) and not later:
        # In `may only repair in a Harbour`, the place is a condition.
        place = modal + 1 + len(verb)
        if verb and keys(allowed[place : place + 1]) in (("in",), ("during",), ("on",), ("within",)):
            allowed[place:place] = [allowed[place]._replace(key=key) for key in ("if", "it", "is")] * (
                keys(allowed[place + 1 : place + 2]) not in (("the",), ("turn",))
            )
            cut = place
        elif verb and keys(allowed[place : place + 1]) in (("at",), ("by",)) and len(allowed) == place + 2:
            cut = place  # `only at Night`
    elif cut is None and action and modal + 1 < only < len(allowed):
        timed = allowed[only].key in ("during", "in", "on") and allowed[only].key not in key_of(action.pattern)
        cut = only if timed else None
    denial = [word._replace(key="may"), word._replace(key="not")]
    if only == 0 and cut is None and action and not later and find(allowed, "and", start=modal) is None:
        anyone = [tokens[0]._replace(key=key) for key in ("a", *key_of(action.kinds[0]))]
        banned = [*anyone, *denial, *allowed[modal + 1 :]]
    elif cut is not None and only in (cut, modal + 1) and find(allowed[:cut], "and", start=modal) is None:
        banned = [*allowed[:modal], *denial, *allowed[modal + 1 : cut]]
    elif action and action.pattern.endswith("_") and not later and cut is None and len(action.kinds) == 2:
        verb = key_of(action.pattern)[1:-1]
        start = modal + 1 + len(verb)
        # `may only charge` speaks of all its other actions.
        if only not in (modal + 1, start) or not allowed[start:] or _has_other_acts(allowed[modal:], terms):
            return [draft]
        if only < start and _is_narrowed_twice(allowed[start:], action.kinds[1], terms):
            hint = 'to forbid all others, put "only" just before the thing; for a condition, write "only if …"'
            moved = f"{part.line.words(tokens[only + 1 : start + 1])} only"
            message = '"only" could be for the kind, or for what is said after it'
            raise part.line.doubt(message, tokens[only : start + 1], hint, moved)
        words = (*verb, "a", *key_of(action.kinds[1]))
        banned = [*allowed[:modal], *denial, *(tokens[only]._replace(key=key) for key in words)]
    else:
        return [draft]
    ban = RuleDraft(
        f"{draft.name}-otherwise", draft.line, draft.overrides, [*draft.parts[:at], replace(part, tokens=banned)]
    )
    parts = [*draft.parts[:at], replace(part, tokens=[*allowed, *further]), *later]
    return [ban, replace(draft, parts=parts, each=True, overrides=[*draft.overrides, _name(ban.name)])]


def _name(name: str) -> list[Token]:
    return [Token(key, 0, 0) for key in key_of(name)]


def _times(tokens: Sequence[Token], at: int) -> int:
    """Of `once`, `twice` or `3 times`; and 0 if none stands here."""
    word = "".join(keys(tokens[at : at + 1]))
    if starts(tokens, "times", at=at + 1):
        return _COUNTS.get(word, 0)
    return {"once": 1, "twice": 2}.get(word, 0) if word and not tokens[at].quoted else 0


def _once(draft: RuleDraft, terms: Terms) -> tuple[list[RuleDraft], list[a.Axiom]]:
    """The event that does the action gives a state, which forbids the action until the period ends."""
    for n, part in enumerate(draft.parts):
        tokens = list(part.tokens)
        at = next((each for each in range(len(tokens)) if _times(tokens, each)), None)
        if at is None:
            continue
        times = _times(tokens, at)
        del tokens[at + 1 : at + 1 + starts(tokens, "times", at=at + 1)]
        if len(tokens) < at + 3 or tokens[at + 1].key not in ("per", "a", "each", "every"):
            continue
        period = tokens[at + 2].key
        if times > 1 and tokens[at + 1].key != "per" and not part.line.words(tokens[at + 2 : at + 3]).islower():
            continue  # `twice a Gun's range`
        lead = starts(tokens, "only", at=at - 1) + 2 * starts(tokens, "up", "to", at=at - 2)
        del tokens[at - lead : at + 3 + (not at and starts(tokens, ",", at=3))]
        if (modal := _modal(tokens)) is None:
            continue
        if starts(tokens, "only", at=modal + 1):
            del tokens[modal + 1]
        end = next((each for each in range(modal, len(tokens)) if tokens[each].key in ("if", "when", "while")), None)
        act = tokens[modal + 1 : end]
        if (action := _action(act, terms)) and find(act, "and") is None and not _has_other_acts(act, terms):
            allowed = replace(draft, parts=[*draft.parts[:n], replace(part, tokens=tokens), *draft.parts[n + 1 :]])
            title = " ".join(word.title() for word in key_of(draft.name) if word.isalnum())
            names = (*(f"Past Use {each} Of {title}" for each in range(1, times)), f"Done With {title}")
            states = [terms.names["kind"].add(each) for each in names]
            rules, axioms = _bookkeeping(draft, states, action, _object_of(act, action, terms), period, terms)
            return [*rules, replace(allowed, spent=(states[-1], action.pattern))], axioms
    return [draft], []


def _object_of(act: Sequence[Token], action: a.Signature, terms: Terms) -> str:
    """The kinds in `play a Plot`, if they are all that is said of the object."""
    words, names, kinds = key_of(action.pattern)[1:], terms.names["kind"], list[str]()
    at = words.index("_") if "_" in words else len(act)
    at += keys(act[at : at + 1]) in (("a",), ("any",))
    while match := names.longest(act, at) or plurals_of(names).longest(act, at):
        kinds, at = [*kinds, match[0]], match[1]
    return "" if act[at:] else " ".join(map(term, kinds))


def _bookkeeping(
    draft: RuleDraft, states: Sequence[str], action: a.Signature, kinds: str, period: str, terms: Terms
) -> tuple[list[RuleDraft], list[a.Axiom]]:
    """Each use gives the next of the `states`. If the action's object has narrower `kinds`, only those count."""
    axioms: list[a.Axiom] = [a.State(state, action.kinds[0]) for state in states]
    events = [each for (sort, _), each in terms.signatures.items() if sort == "event"]

    def declared(signature: a.Signature) -> list[a.Signature]:
        axioms.append(added := terms.add_signature(signature))
        return [added]

    words = action.pattern.split()
    at = 1 + verb_at(words[1:])
    pattern = " ".join([*words[:at], third_person(words[at]), *words[at + 1 :]])
    uses = [each for each in events if each.does == action.pattern or key_of(each.pattern) == key_of(pattern)]
    uses = uses or declared(a.Signature("event", pattern, action.kinds, does=action.pattern))
    deeds = [_filled(each, kinds * (each.kinds[1:] == action.kinds[1:])) for each in uses]
    steps = [("", states[0]), *((f" and the doer is {one}", other) for one, other in pairwise(states))]
    texts = [
        (
            f"used{'-' * bool(n)}{n or ''}",
            f"when {each}{test} then the doer becomes {state}",
        )
        for n, (each, (test, state)) in enumerate(product(deeds, steps))
    ]
    if period not in _WHOLE_GAME:
        wordings = [("the", period, verb) for verb in ("ends", "starts", "begins")]
        turning = [each for wording in wordings for each in events if key_of(each.pattern) == wording]
        turning = turning or declared(a.Signature("event", f"the {period} ends", ()))
        texts += [
            (
                f"ready{'-' * bool(n)}{n or ''}",
                f"when {turning[0].pattern} then {with_article(state)} stops being {state}",
            )
            for n, state in enumerate(states)
        ]
    rules = []
    for suffix, text in texts:
        line = Line(text, draft.line.place)
        rules.append(RuleDraft(f"{draft.name}-{suffix}", line))
        rules[-1].add(line, line.tokens())
    return rules, axioms


def _filled(signature: a.Signature, second: str) -> str:
    """Its pattern with a new thing in each place. The first is the doer; the `second` may have its own kinds."""
    text = signature.pattern
    for n, kind in enumerate(signature.kinds):
        text = text.replace("_", with_article((n == 1 and second) or kind) + " (doer)" * (not n), 1)
    return text
