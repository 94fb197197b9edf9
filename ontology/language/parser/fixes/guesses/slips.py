"""Guessing how a line might be mended: by a near name, by a usual slip undone, or by a declaration that it lacks."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from rulewright.ontology.errors import Diagnostic, InputError
from rulewright.ontology.language.english import FUNCTION_WORDS, PREPOSITIONS, with_article, word_set
from rulewright.ontology.language.parser.fixes.guesses.assumptions import with_an_assumption
from rulewright.ontology.language.parser.fixes.guesses.declaration_forms import in_standard_form
from rulewright.ontology.language.parser.fixes.guesses.missing_declarations import missing_declarations
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair, recast
from rulewright.ontology.language.parser.fixes.restating.first_aid import with_a_head, with_roles_labelled
from rulewright.ontology.language.parser.fixes.restating.outline import EFFECT, singular
from rulewright.ontology.language.parser.fixes.restating.own_words import STATED, as_a_state, shadowed
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.loose.collectives import shares_in_full
from rulewright.ontology.language.parser.loose.descriptions import NEITHER
from rulewright.ontology.language.parser.loose.idioms import ROLES
from rulewright.ontology.language.patterns import compiled
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.tokens import Token, key_of, keys

_GRAMMAR = (
    "if when then unless and the not does gets becomes stops being against worth overrides rule relation number action "
    "event scale table kind state modifier least most more less than total count where apply symmetric may must "
    "never always only until while either neither both each every"
)
# Each slip, and what was meant. A rewrite is offered only if the line then reads.
_SLIPS = [
    (r"^(\s*(?:relation|number|action|event|scale|table|profiles|impossible))\s+(?!:)", r"\1: "),
    (r"^(\s*number:\s*)(?!the )((?-i:[a-z -]+))$", r"\1the \2 of a Unit"),
    (r"^(\s*action:\s*)(?!an? )(?:may )?(?-i:(?=[a-z]))", r"\1a Unit may "),
    (r"^(\s*relation:.*)\ban? (?:enemy|friend)(?: Unit)?\b(?! of)", r"\1a Unit"),
    (r"\b(?:reaches|drops to|falls to|is reduced to) 0", "is at most 0"),
    (r"\b(?-i:([A-Z]\w+) and ([A-Z]\w+ [A-Z]\w+s))\b", r"\1 or \2"),
    (r"\b(?-i:(an? [A-Z]\w+), ([A-Z]\w+ [A-Z]\w+))\b", r"\1 \2"),
    (
        r"(?<=: )(.+?) ignores? (?:the (.+) of (?:its|their) targets?|(?:its|their|the) target's (.+))$",
        r"a Unit (target) does not get \2\3 against \1",
    ),
    (r"\breaches\b", "is at least"),
    (r"\bit is (?:now )?(turn|round) (?=\d)", r"the \1 is "),
    (
        r"^(?!.*\b(?:against|unless)\b.*\bagainst\b)(.*\bgets? .+?),? (?:except|but not) against"
        r" (?:(?:an? |any )?Units? (?:(?:that|which) (?:is|are) )?(?=\w))?",
        r"\1 against a Unit (target) unless the target is ",
    ),
    (r"( against [^,]+?),? (?:except|but not) against ", r"\1 except "),
    (r"\b(?:begin|start)(s?) (?:the (?:game|battle) )?with\b", r"start\1 with"),
    (r"\b(if|when) (\d+|two|three|four|five) (of (?:its|their) )", r"\1 at least \2 \3"),
    (r"\b(with|has|have) the ((?-i:[A-Z])[\w -]*?) (?:special rule|rule|keyword|trait|ability|skill)\b", r"\1 \2"),
    (r",? (?:regardless of|whatever the|at any) (?:range|distance)", ""),
    (r"\bby (.+ (?:minus|-) .+?),? (?:with|to) a minimum of (\d+)$", r"by max(\2, \1)"),
    (
        r"(?<=: )(.+?) (?:can|may) (?:only be seen|be seen only)(?: by \w+| from)? within (\S+)$",
        r"if the distance from a Unit (viewer) to \1 is more than \2 then the viewer cannot see it",
    ),
    (r"(?<=: )(.+?) (?:is|are) impassable,? except (?:to|for) (.+)", r"only \2 may enter \1"),
    (r"\b(a natural \d) counts as (?:2|two) (\w+) for\b", r"\1 adds 1 to the \2 of"),
    (r"(?<=[\d\"+]), (?=[+-]?\d\S* (?:if|on|in|for|against|when|while) )", ", or "),
    (r"((?:whose|its|'s) ([a-z ]+?) is [a-z ]+ than) the (enemy(?: \w+)?)'s(?! \2)", r"\1 the \2 of an \3"),
    (
        r"(?<=: )(?:(an? [\w ]+)'s target|(?:the )?targets? of (.+?)) ((?:does not get|do not get|gets? no) [\w ]+)$",
        r"a Unit (target) \3 against \1\2",
    ),
    (r"\b(?:each|an?) ([\w ]+ (?:may|can) be \w+) only (once .+)", r"no \1 more than \2"),
    (r"^((?:(?!\bwhen\b).)*) (?:fire|make|roll|throw|deal|do)e?s? (?=\d+ [a-z])", r"\1 has "),
    (r"\bonce\b(?! (?:per|a|each) [a-z]+\b(?! [a-z]))(?=.* (?:is|are|has|have) )", "if"),
    (r"\bis ([^,]+),? (plus|minus) (\S+) if ([^,]+)$", r"is \1 \2 \3 if \4, otherwise \1"),
    (r"\bis (.+), (plus|minus) (?!.* (?:if|when|unless) )", r"is (\1) \2 "),
    (r"\b(a natural \d) (?:scores|causes) (?:an|one) (?:extra|additional) (\w+) for\b", r"\1 adds 1 to the \2s of"),
    (r"^(\s*only the) worst\b", r"\1 best"),
    (r"\bonly (?!.*\b(?:may|can|must)\b)(?<!may only )(?<!can only )(?=.*\bgets?\b)", ""),
    (r"(\bgets? (?:(?!may|can).)*)\bonly (?=if|wh|against|in |on )", r"\1"),
    (r"\b((?:may|can) (?!not).+?),? but not (?=(?!an? )(?-i:[a-z]))", r"\1 and may not "),
    (r"\b((?:may|can) (?!not)([a-z ]+?) (?:an? )?(?-i:[A-Z]).*?),? but not\b", r"\1 and may not \2"),
    (r"\b(?:do not|does not) (?!get|ha[sv])(\w+?)(?:(?<!s)s)?$", r"may not \1"),
    (r"^(\s*relation: *)(?!an? )((?-i:[a-z ]+))$", r"\1a Unit \2 a Unit"),
    (r"\bonly ((?:in|during) [\w ]+?),? and only if\b", r"only if it is \1 and"),
    (
        r"(?<=: )(\w+ing) (?:at|against) (.+?) (?:is at|gets|suffers) ([+-]\d+)(?! to)",
        r"a Unit (doer) gets \3 to \1 against \2",
    ),
    (
        r"(?<=: )(?:(?:\w+ing|attacks|shots) (?:at|against) (.+?) (?:is at|are at|gets?|suffers?)|(.+?) (?:is|are))"
        r" ([+-]\d+) to (?:be )?(\w+)",
        r"a Unit (doer) gets \3 to \4 against \1\2",
    ),
    (r"(?<=: )(\w+) (?:and|or) (\w+) are impassable to (.+)", r"\3 may not enter \1 or \2"),
    (r"(?<=: )(.+?) (?:is|are) impassable to (.+)", r"\2 may not enter \1"),
    (r"(?<=: )(.+?) (?:is|are) impassable$", r"no Unit may enter \1"),
    (r"(?:an? )?([+-]\d+)(?: bonus| penalty)? (?:when|while) (\w+ing)$", r"\1 to \2"),
    (r"(?:an? )?([+-]\d+)(?: bonus| penalty)? (?:when|while) (\w+ing) (?:at|against)\b", r"\1 to \2 against"),
    (r"\b(?:may|can) (move) (?:up to )?(?=\d)", r"\1 "),
    (r"\bis at least ((?-i:[A-Z])\w+)", r"is \1 or better"),
    (r"\b(?:its|their) (friends|enemies)\b", r"all other \1"),
    (r"\b(moves?) up to\b", r"\1"),
    (r"\b(?:drops|falls|rises|is reduced|is increased) to\b", "becomes"),
    (r"(^\s*|: )when\b", r"\1if"),
    (r"(^\s*|: )if\b", r"\1when"),
    (r"\b(?:loses|ignores)\b", "does not get"),
    (r"\b(?:lose|ignore)\b", "do not get"),
    (r"\b(is|becomes) the (?=(?-i:[A-Z]))", r"\1 "),
    (r"\b(?:on|inside|into|occupying)\b(?= (?:an? |the )?(?-i:[A-Z]))", "in"),
    (r"\bin\b(?= (?:an? |the )?(?-i:[A-Z]))", "on"),
    (r"\b(?:is|are) no longer\b", "stops being"),
    (r"\b(?:stops being|is no longer)\b", "is not"),
    (r"^(?!.*\bwhen\b)(.*?)\bbecomes?\b", r"\1is"),
    (r"\bnow ", ""),
    (r"\s*&&?\s*", " and "),
    (r"\s*[,;:]\s*$", ""),
]
_PLAIN_WORDS = PREPOSITIONS | word_set(
    "their there them they these those that this been also its own other none same his him her gain gains get end start"
)
_ALIKE = tuple(map(word_set, ("at on upon against", "to into onto", "to with", "in into inside")))
_WORD = re.compile(r"[^\s,]+|,")
_OPENS_A_PHRASE = PREPOSITIONS | word_set("that which who whose except if unless while when and or but next this")
_ENDS_A_PHRASE = word_set(
    ", and if unless while when then is are may must can cannot get gets has have gains suffers loses becomes become"
)
_BY_CODE = {
    "which-thing": [
        (
            r"(\bwhen an? (?:\w+ )*?(?-i:([A-Z]\w+)) .*, )"
            r"(every|each|all) (\2(?:e?s)?) ((?:gain|lose|become|stop|take)s?\b.*)",
            r"\1the \2 \5 and \3 other \4 \5",
        ),
        (r"\b(every|each|all) (?!other)", r"\1 other "),
    ],
    "no-such-thing": [(r"\bit is (?!not)", "there is a "), (r"\b(?:if|and) it is not\b", "unless there is a")],
    "unknown-thing": [(r"\bit is (?!not)", "there is a ")],
    "vague-conclusion": [(r"(\b(?:may|can) (?!not).*) or ", r"\1 and ")],
    "not-a-family": [(r"^(?:(?:every|each|any) )?(.*?)\b(is|are) an?\b", r"\1\2 a kind of")],
    "not-an-effect": [
        (r"\bis not\b", "stops being"),
        (r"\bis\b", "becomes"),
        (r"\b(then|and) (.*?) (?:is|does) not\b", r"\1 no longer \2 is"),
        (r"\b(then|and) ", r"\1 now "),
    ],
}


def repairs(lexicon: Lexicon, mistake: Diagnostic, lines: Sequence[str]) -> Iterator[Repair]:
    """The likeliest first. `lines` are those of the rule that the mistake is in."""
    line = Line(mistake.source, mistake.place)
    try:
        tokens = line.tokens()
    except InputError:
        return
    if mistake.corrected:
        yield Repair(mistake.corrected)
        return
    yield from in_standard_form(lexicon, line.text) if len(lines) == 1 and tokens and tokens[0].key != "rule" else ()
    yield from recast(lexicon, line.text) if len(lines) == 1 else ()
    yield from map(Repair, shares_in_full(lexicon, line.text, " ".join(lines)))
    yield from with_an_assumption(lexicon, line.text, " ".join(lines))
    start, end = mistake.span or (0, 0)
    offered = re.match(r"did you mean (.+?)\?", mistake.hint)
    likeness = _likeness(line.text[start:end], offered[1]) if offered else 0
    named = [Repair(line.text[:start] + offered[1] + line.text[end:], near=offered[1])] if offered else []
    if offered and offered[1][0].isupper() and line.text[start:end].islower() and likeness < 0.9:
        named = []
    if offered and _is_another_word(line.text[start:end], offered[1]):
        named = []
    if offered and line.text[start:end].endswith("'s") and not offered[1].endswith("'s"):
        named = []
    whole = offered is not None and len(offered[1].split()) == len(line.text[start:end].split())
    yield from named if likeness >= 0.74 and whole else ()
    yield from _respelt(lexicon, line, tokens, lines) if mistake.code not in ("which-thing", "two-readings") else ()
    # A name with fewer words than were typed would drop some, and say something else.
    joined = offered is not None and _likeness(line.text[start:end].replace(" ", ""), offered[1].replace(" ", "")) == 1
    longer = offered is not None and len(offered[1].split()) > len(line.text[start:end].split())
    yield from named if likeness >= 0.74 and (joined or longer) else ()
    if (
        mistake.code == "unknown-thing"
        and line.text[start:end].casefold().startswith("the ")
        and "label" not in mistake.hint
    ):
        yield Repair(line.text[:start] + with_article(line.text[start + 4 :]))
    if mistake.message == NEITHER:
        yield Repair(re.sub(r"(not )(?:both )?(.*) and ", r"\1\2 or ", line.text, count=1))
    for slip, meant in (*_BY_CODE.get(mistake.code, ()), *_SLIPS):
        if (text := compiled(slip, re.IGNORECASE).sub(meant, line.text, count=1)) != line.text:
            yield Repair(text)
    if (plain := re.sub(r"(?<=\d) or better\b", " or more", line.text)) != line.text:
        yield Repair(plain, note='a higher number is taken to be better; if a lower is, write "or less"', reworded=True)
    yield from _with_its_own_preposition(lexicon, line, tokens)
    if (plain := re.sub(r" even(?= if | when )| instead(?: of \S*\d\S*|(?! of))", "", line.text)) != line.text:
        yield Repair(plain, note='name the rule that says otherwise after "overrides"')
    had = re.search(
        r"\b(with|without|has|have) (?:an? )?([A-Z][\w-]*(?: [A-Z][\w-]*)*)(?! within| aboard| next| in )\b", line.text
    )
    if (
        had
        and (kind := lexicon.kinds.get(had[2]) or lexicon.plurals.get(had[2]))
        and lexicon.vocabulary.ancestors[kind] == {kind, a.UNIT, a.THING}
        and all(kind not in each.kinds for each in lexicon.vocabulary.of_sort("relation"))
    ):
        note = f"this takes {kind} for a keyword; if it is a Unit of its own, declare a relation between the two"
        yield from [Repair(line.text.replace(had[0], f"{had[1]} {kind}"), note=note)] * (had[0] != f"{had[1]} {kind}")
    if often := re.search(r"(?i)(?<=: )(?:each|every) (turn|round),? | (?:each|every|per) (turn|round)$", line.text):
        period = often[1] or often[2]
        said = re.sub(": ", f": at the end of the {period}, ", line.text.replace(often[0], ""), count=1)
        yield from [Repair(said, note=f"this is taken to happen as the {period} ends")] * bool(re.search(EFFECT, said))
    doing = re.search(r"\b(?:that|which|who) ([a-z]+)(?= (?:gets?|may|must|can|cannot) )", line.text)
    if doing and not doing[1].endswith("ed") and not shadowed(lexicon, doing[1], "state"):
        state, link = as_a_state(singular(doing[1])), "is" if singular(doing[1]) == doing[1] else "are"
        declaration = (f"{state} is a state",) * (not lexicon.kinds.get(state))
        yield Repair(line.text.replace(doing[0], f"that {link} {state}", 1), declaration, note=STATED.format(state))
    yield from _with_small_words(lexicon, line, tokens)
    if (labelled := with_roles_labelled(lexicon, line.text, lines)) != line.text:
        yield Repair(labelled)
    yield from _completed(lexicon, line, tokens, mistake)
    declared = re.match(r'declare it(?: with one)?: "(.+)"', mistake.hint)
    if declared and (
        mistake.code == "no-tie" or "needs a distance" in mistake.message or (len(lines) == 1 and ":" not in line.text)
    ):
        yield Repair(line.text, (declared[1],))
    if mistake.code in ("unknown-term", "unreadable"):
        for text, declarations in missing_declarations(lexicon, line, tokens, lines, start):
            yield Repair(text, declarations)


def phrases(text: str) -> list[tuple[int, int]]:
    """The spans of a rule's line that might be a phrase which it could do without, the shortest first."""
    body = re.match(r"(?i)\s*(?:rule [^:]*:|(?=(?:if|when|and|unless|then)\b))", text)
    words = list(_WORD.finditer(text.partition("#")[0], body.end())) if body else []
    opening = [n for n, word in enumerate(words) if n > 1 and word[0].casefold() in _OPENS_A_PHRASE]
    closing = [n for n, word in enumerate(words) if word[0].casefold() in _ENDS_A_PHRASE]
    spans = {(words[n].start(), words[end - 1].end()) for n in opening for end in (*closing, len(words)) if end > n + 1}
    spans |= {word.span() for word in words[1:] if word[0].endswith("ly") and word[0].islower()}
    return sorted(spans, key=lambda span: (span[1] - span[0], span))


def _completed(lexicon: Lexicon, line: Line, tokens: Sequence[Token], mistake: Diagnostic) -> Iterator[Repair]:
    """An action with its object; a statement with a rule's head; `Hussars are Cavalry` as a declaration."""
    code, comment = line.text[: tokens[-1].end] if tokens else "", line.text[tokens[-1].end :] if tokens else ""
    for action in lexicon.vocabulary.of_sort("action"):
        words = key_of(action.pattern)[1:-1]
        if len(action.kinds) == 2 and action.pattern.endswith("_") and keys(tokens[-len(words) :]) == words:
            yield Repair(f"{code} {with_article(action.kinds[1])}{comment}")
        if (
            does := re.fullmatch(r"(event: .+?)( \w+)? (\(does .+\))", code)
            if mistake.hint.startswith("that action")
            else None
        ):
            verb, *rest = a.label(action.pattern).split()
            if does[3] in (f"(does {verb})", f"(does {a.label(action.pattern)})") and action.kinds[1:]:
                more = " ".join((*rest, with_article(action.kinds[1])))
                yield Repair(
                    f"{does[1]}{does[2] or ''} {more} (does {a.label(action.pattern)}){comment}", note=mistake.hint
                )
    if tokens and tokens[0].key == "scale":
        yield Repair(re.sub(r",? (?:or|and|then|>) ", ", ", re.sub(r"(:[^:=]+?) ?[:=]", r"\1 is", line.text)))
    if mistake.code == "no-rule" and tokens[0].key in ("if", "when"):
        yield Repair(with_a_head(line.text))
    if mistake.message == "cannot read this line":
        yield Repair(with_a_head(line.text))
        if not re.search(r"\b(or|kinds?|states?)\b", line.text):
            yield Repair(re.sub(r"(?i)^(?:all )?(.+(?:,| and) .+) are ", r"\1 are kinds of ", line.text))
            yield Repair(re.sub(r"(?i)^(?:all )?([^,]+?)s? are ", r"\1 is a kind of ", line.text))


def _with_its_own_preposition(lexicon: Lexicon, line: Line, tokens: Sequence[Token]) -> Iterator[Repair]:
    """`fires on`, where the book has `fires at`. Only words that can mean the same are exchanged."""
    forms = [
        form.parts for sort in ("action", "event", "relation") for each in lexicon.forms[sort].values() for form in each
    ]
    for at, verb in enumerate(tokens):
        after = {word for each in forms if verb.key in each for word in each[each.index(verb.key) + 1 :]}
        for alike in _ALIKE if verb.key not in FUNCTION_WORDS | {"is"} else ():
            for typed in [each for each in tokens[at + 1 : at + 6] if each.key in alike and each.key not in after][:1]:
                yield from (
                    Repair(line.text[: typed.start] + word + line.text[typed.end :]) for word in sorted(after & alike)
                )


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.casefold(), other.casefold()).ratio()


def _is_another_word(typed: str, near: str) -> bool:
    """A name that was given its capital seldom starts with a slip: `Knight` is no way to spell Night."""
    one, other = typed.casefold(), near.casefold()
    return typed[:1].isupper() and one[:1] != other[:1] and sorted(one) != sorted(other) and one != other[1:]


def _respelt(lexicon: Lexicon, line: Line, tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Repair]:
    """Each word that neither the book nor the grammar has, as the words that it is nearly."""
    vocabulary = lexicon.vocabulary
    names = [
        *(
            name
            for each in (lexicon.kinds, lexicon.modifiers, lexicon.purposes, lexicon.tables)
            for name in each.spellings
        ),
        *(level for levels in vocabulary.scales.values() for level in levels),
        *(heading for table in vocabulary.tables.values() for heading in table.headings),
        *(a.label(pattern) for _, pattern in vocabulary.signatures),
        *re.findall(r"\(([\w -]+)\)", " ".join(lines)),
        *vocabulary.scales,
        _GRAMMAR,
    ]
    known = {word.casefold(): word for name in names for word in re.findall(r"[^\W\d]+", name)}
    for token in tokens:
        if (
            token.key.isalpha()
            and len(token.key) > 2
            and token.key not in known
            and token.key not in _PLAIN_WORDS
            and not re.fullmatch(ROLES, token.key)
            and not token.quoted
            and (token.key,) not in lexicon.plurals.declared
        ):
            for near in get_close_matches(token.key, known, 3, 0.74 if len(token.key) > 4 else 0.66):
                if known[near][0].isupper() and line.text[token.start].islower() and _likeness(near, token.key) < 0.9:
                    continue  # `dead` is no slip for Dread.
                if _is_another_word(line.words([token]), near):
                    continue
                if len(token.key) > 4 or sorted(near) == sorted(token.key) or _likeness(near, token.key) > 0.8:
                    yield Repair(line.text[: token.start] + known[near] + line.text[token.end :], near=known[near])


def _with_small_words(lexicon: Lexicon, line: Line, tokens: Sequence[Token]) -> Iterator[Repair]:
    """With the articles that it lacks, and `to` before a purpose."""
    text, declares = line.text, tokens[1:2] and tokens[1].key == ":" and tokens[0].key != "rule"
    mended = text
    for at in reversed(range(1, len(tokens))):
        before, start = tokens[at - 1], tokens[at].start
        if before.key in ("for", "in", "on") and lexicon.purposes.longest(tokens, at):
            yield Repair(f"{text[: before.start]}to {text[start:]}")
        numbers = (form.parts[1:] for form in lexicon.forms["number"].get(tokens[at].key, ()))
        if (
            before.key != "the"
            and not declares
            and any(tokens[at + 1 : at + 2] and parts[1:2] in ((), (tokens[at + 1].key,)) for parts in numbers)
        ):
            mended = f"{mended[:start]}the {mended[start:]}"
        elif declares and before.key != "a" and text[start].isupper() and not lexicon.kinds.longest(tokens, at - 1):
            mended = f"{mended[:start]}a {mended[start:]}" if lexicon.kinds.longest(tokens, at) else mended
    if mended != text:
        yield Repair(mended)
