"""Fixes for a rule that only makes sense beside others: `never routs`, `ignores Woods`, `all other Units`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.english import PREPOSITIONS, listed, word_set
from rulewright.ontology.language.parser.binding.antecedents import OTHER_THAN_WHAT
from rulewright.ontology.language.parser.fixes.across_rules.rule_surgery import (
    Read,
    affected,
    clashes,
    counting_as,
    in_one_line,
    rivals_of,
    subject_of,
    switching_off,
)
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.loose.effects import WHICH_WAY
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import terms_of, walk

_MARK = "Marked For Trial"
_HEAD = re.compile(r"(?i)\s*rule ([^:]+?)(?: overrides ([^:]+))?: *")
_CONDITIONS = r"(?=,? (?:if|when|while|unless) |\.?$)"
_EXEMPT = re.compile(
    r"\b(?:(?P<never>never(?! fail)|do(?:es)? not(?: have to| need to)?|need not|cannot|can never|may not)"
    r"|(?P<passing>(?:automatically|always) pass(?:es)?|never fails?)"
    r"|ignores?|(?:is|are) (?:immune to|exempt from|(?:un|not |never )affected by)"
    rf"|(?:suffers?|takes?|pays?) no) (?P<what>.+?){_CONDITIONS}"
)
_COUNTS = re.compile(
    rf"\b(?:counts?|(?:is|are) treated) as (?:an? )?(?P<kind>.+?) (?:for|in|when(?= \w+ing)) (?P<what>.+?){_CONDITIONS}"
)
_PREVENTS = re.compile(
    r"(?P<event>when .+?)(?:,| then) (?:nothing happens"
    r"|(?:it|he|she|they|the \w+) (?:does not|do not|is not) (?P<spared>[\w ]+)"
    r"|(?P<instead>[^,]+?),? instead(?: of (?P<usual>[\w ]+))?)\.?"
)
_TRAILING = r"^(?!when |if )(.+?) (?:do not|does not|never) ([\w ]+?) when (?:it|they|he) ([^,]+)$"
_SHIELDING = r"(?i)cover|conceal|camo|armou?r|shield|save|dodg|stealth|defen[cs]|protect"
_IDLE = PREPOSITIONS | word_set(
    "penalty penalties effect effects rule rules all any and or purpose purposes modifier modifiers only being when"
)


def among_rules(
    lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str], read: Read
) -> Iterator[Repair]:
    if not (head := _HEAD.match(lines[0])):
        return
    if mistake.message == OTHER_THAN_WHAT:
        yield from _for_the_rest(lexicon, book, mistake, lines, read)
    elif mistake.message == WHICH_WAY:
        yield from _as_the_book_counts(lexicon, book, mistake)
    elif len(lines) == 1:
        yield from _prevented(lexicon, book, head, read)
        yield from _without_a_modifier(lexicon, book, head)
        for found, mend in (
            (_COUNTS.search(lines[0], head.end()), _extended),
            (_EXEMPT.search(lines[0], head.end()), _exempted),
        ):
            text = (
                found and f"rule {head[1]}: {lines[0][head.end() : found.start()]}is {_MARK}{lines[0][found.end() :]}"
            )
            own = read([text, "assumed", f"{_MARK} is a state"]) if text else ()
            if found and len(own) == 1 and len(own[0].conclusions) == 1 and not own[0].trigger:
                named = [book.rules[each] for each in _overridden(head) if each in book.rules]
                yield from mend(lexicon, named or list(book.rules.values()), own[0], found)


def _for_the_rest(
    lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic, lines: Sequence[str], read: Read
) -> Iterator[Repair]:
    """`all other Units` are those that the rules above it, in its clause, are not about."""
    line = re.sub(r"(?i)\b(all|every|each|any) other ", r"\1 ", mistake.source, count=1)
    for own in read([line if each == mistake.source else each for each in lines])[-1:]:
        above = book.rules_above(book.lines_at(mistake.place)[0].place)
        subjects = [each for rule in above for each in rule.things if each.name == affected(rule, rule.conclusions)]
        plain = not any(rule.conditions or rule.trigger for rule in above) and all(
            not each.kinds[1:] for each in subjects
        )
        if subjects and plain and len(lines) == 1:
            kinds = " or ".join(dict.fromkeys(each.kinds[0] for each in subjects))
            unless = re.sub(
                r"(?i)\b(?:all|every|each|any) other (\S+)", rf"all \1 except {kinds}", mistake.source, count=1
            )
            yield Repair(unless)
        if rivals := rivals_of(lexicon.vocabulary, above or list(book.rules.values()), own):
            yield Repair(line, tuple(f"{each.name} overrides {own.name}" for each in rivals))


def _as_the_book_counts(lexicon: Lexicon, book: WrittenBook, mistake: Diagnostic) -> Iterator[Repair]:
    """`takes 1 wound` adds it, if the book starts that number at 0 or tests that it is high enough."""
    start, end = mistake.span or (0, 0)
    if not mistake.source[start:end].startswith(("take", "suffer")):
        return
    line = f"{mistake.source[:start]}gains{mistake.source[end:]}"
    taken = stems(" ".join(mistake.source[end:].split()[:4]))
    numbers = {each.pattern for each in lexicon.vocabulary.of_sort("number") if stems(each.pattern) <= taken}
    signs = []
    for rule in book.rules.values():
        for each in walk((rule.conditions, rule.conclusions if rule.starting else ())):
            if isinstance(each, s.Compare) and isinstance(each.left, s.NumberOf) and each.left.number in numbers:
                signs.append(
                    each.operator in (">", ">=")
                    if each.operator != "="
                    else rule.starting == (each.right == s.Constant(Fraction(0)))
                )
    changes = (each for rule in book.rules.values() for each in rule.conclusions if isinstance(each, s.Adjust))
    signs = signs or [each.direction == "up" for each in changes if each.number.number in numbers]
    if sum(signs) * 2 > len(signs):
        yield Repair(line, note='the book counts this number up; if it is what a thing has left, write "loses"')


def _prevented(lexicon: Lexicon, book: WrittenBook, head: re.Match[str], read: Read) -> Iterator[Repair]:
    """`it does not rout`, `nothing happens` and `… instead` switch off the other rules for that event."""
    said = re.sub(_TRAILING, r"when \1 \3, it does not \2", head.string[head.end() :])
    found = _PREVENTS.fullmatch(said)
    if not found:
        return
    named = _overridden(head)
    for own in read([f"rule {head[1]}: {found['event']} then {head[1]} does not apply at all"])[:1]:
        rules = [
            each
            for each in book.rules.values()
            if each.trigger and own.trigger and each.trigger.event == own.trigger.event
        ]
        rules = [each for each in rules if each.name in named or (not named and not found["instead"])]
        if spared := found["spared"] or found["usual"]:
            wanted = stems(spared) - stems("become becoming being")
            rules = [each for each in rules if wanted <= _words_of(lexicon, each.conclusions)]
        if rules and not (spared and any(each.conclusions[1:] for each in rules)):
            kept = ", ".join(each for each in named if all(each != rule.name for rule in rules))
            effects = [*filter(None, [found["instead"]]), *(f"{each.name} does not apply at all" for each in rules)]
            lead = f"rule {head[1]}{' overrides ' * bool(kept)}{kept}: {found['event']}"
            yield Repair(f"{lead} then {' and '.join(effects)}")


def _without_a_modifier(lexicon: Lexicon, book: WrittenBook, head: re.Match[str]) -> Iterator[Repair]:
    """To ignore a modifier overrides the rules that give it. One that shields a thing is taken from the target."""
    found = re.fullmatch(
        r"(.+?) ignores? (?:all |the )?(.+?)(,? (?:if|when|while|unless) .+)?", head.string[head.end() :]
    )
    if not found or not (name := lexicon.modifiers.get(found[2])):
        return
    denied = s.Gets("", name, False)
    givers = [
        each
        for each in book.rules.values()
        if any(clashes(lexicon.vocabulary, denied, one) for one in each.conclusions)
    ]
    beaten = ", ".join(dict.fromkeys((*filter(None, _overridden(head)), *(each.name for each in givers))))
    lead = f"rule {head[1]}{' overrides ' * bool(beaten)}{beaten}: "
    alone = all(sum(lexicon.vocabulary.is_unit(each.kinds) for each in rule.things) == 1 for rule in givers)
    if givers and alone and re.search(_SHIELDING, name):
        note = f'{name} is taken to be its target\'s; if it is its own, write "does not get {name}"'
        yield from [Repair(f"{lead}a Unit (target) does not get {name} against {found[1]}", note=note)] * (not found[3])
    elif givers:
        note = f"{name} is taken to be its own; if it is its target's, conclude that the target does not get it"
        verb = "does" if "ignores" in found[0] else "do"
        yield Repair(f"{lead}{found[1]} {verb} not get {name}{found[3] or ''}", note=note)


def _words_of(lexicon: Lexicon, node: object) -> set[str]:
    """The stems of the terms in part of a rule, with the families and purposes of its modifiers."""
    vocabulary = lexicon.vocabulary
    names = [name for each in walk(node) for _, name in terms_of(each, vocabulary)]
    names += [purpose for each in walk(node) if (purpose := getattr(each, "purpose", None))]
    infos = [vocabulary.modifiers[name] for name in names if name in vocabulary.modifiers]
    names += [each for info in infos for each in (*info.families, *info.worths) if each]
    names += ["gain take suffer" if each.direction == "up" else "lose" for each in walk(node) if type(each) is s.Adjust]
    return stems(" ".join(names).replace("-", " "))


def _wanted(words: str) -> set[str]:
    return stems(" ".join(each for each in words.replace("-", " ").split() if each not in _IDLE))


def _exempted(lexicon: Lexicon, rules: Sequence[Rule], own: Rule, found: re.Match[str]) -> Iterator[Repair]:
    """Each rule that has all the words is switched off. After `never`, they are those of an event that it causes."""
    wanted, subject, spared = _wanted(found["what"]), subject_of(own.conclusions[0]), []
    if not wanted or re.search(r"\d", found["what"]) or lexicon.modifiers.get(found["what"]):
        return
    rules = [each for each in rules if each.name == found["what"]] or rules
    if found["passing"]:
        rules = _failures(lexicon, rules, wanted)
    for rule in rules:
        said = list(rule.conclusions)
        if found["never"]:
            said = [each for each in said if wanted == _words_for(each, wanted)]
            if said and rule.conclusions[1:]:
                return
        elif not wanted <= _words_of(lexicon, rule) | stems(rule.name.replace("-", " ")) or not _is_a_burden(
            lexicon, rule
        ):
            continue
        if thing := affected(rule, said):
            spared.append(switching_off(own, subject, rule, thing))
    names = [own.name, *(f"{own.name}-{n}" for n in range(2, len(spared) + 1))]
    lines = [
        in_one_line(replace(rule, name=name), lexicon.vocabulary) for rule, name in zip(spared, names, strict=False)
    ]
    if lines:
        off = listed([each.rule for rule in spared for each in rule.conclusions if isinstance(each, s.SwitchOff)])
        yield Repair(lines[0], tuple(lines[1:]), note=f"this switches off all of {off}, and no rule that you add later")


def _failures(lexicon: Lexicon, rules: Sequence[Rule], wanted: set[str]) -> list[Rule]:
    """A test's rule, if it has only one and that does harm. With more, there is no telling which is a pass."""
    found = [each for each in rules if each.trigger and each.conditions and wanted <= _words_of(lexicon, each.trigger)]
    said = [each for rule in found for each in rule.conclusions]
    harms = all(
        (isinstance(each, s.Is) and each.positive)
        or isinstance(each, s.Happens)
        or getattr(each, "direction", "") == "down"
        for each in said
    )
    return found if len(found) == 1 and harms else []


def _words_for(effect: s.Conclusion, wanted: set[str]) -> set[str]:
    """The stems of an event, or of a change such as `gains stress` or `becomes Shaken`, by the `wanted` verb."""
    if isinstance(effect, s.Adjust):
        verbs = stems("gain take suffer" if effect.direction == "up" else "lose") & wanted
        return verbs and verbs | stems(a.label(effect.number.number))
    if isinstance(effect, s.Is) and effect.positive:
        verbs = stems("become get") & wanted
        return verbs and verbs | stems(effect.kind)
    return stems(effect.event) if isinstance(effect, s.Happens) else set()


def _is_a_burden(lexicon: Lexicon, rule: Rule) -> bool:
    """Nothing ignores a permission, or the rule that works out one of its numbers."""
    return not any(
        (isinstance(each, s.Acts) and each.mode in ("may", "need not"))
        or (isinstance(each, s.Compare) and not (rule.conditions or rule.trigger))
        or isinstance(each, s.SwitchOff)
        for each in rule.conclusions
    )


def _extended(lexicon: Lexicon, rules: Sequence[Rule], own: Rule, found: re.Match[str]) -> Iterator[Repair]:
    """A kind counts for every rule, so each rule that has both the kind and the words gets a copy."""
    vocabulary, wanted = lexicon.vocabulary, _wanted(found["what"])
    kind = lexicon.kinds.get(found["kind"]) or lexicon.plurals.get(found["kind"])
    if not kind or not wanted:
        return
    lines, names = list[str](), list[str]()
    for rule in rules:
        said = _words_of(lexicon, (rule.trigger, rule.conclusions)) | stems(rule.name.replace("-", " "))
        uses = sum(("kind", kind) in terms_of(each, vocabulary) for each in walk((rule.things, rule.conditions)))
        if not uses or not wanted <= said | _words_of(lexicon, rule.conditions):
            continue
        root = vocabulary.root(kind) if vocabulary.root(kind) != a.MODIFIER else a.THING
        copies = list(counting_as(own, subject_of(own.conclusions[0]), rule, kind, root))
        if len(copies) != uses:
            return  # Where a rule wants a thing not to be of the kind, no copy would do.
        for copy in copies:
            name = f"{own.name}-{len(lines) + 1}" if lines else own.name
            lines.append(in_one_line(replace(copy, name=name), vocabulary))
            lines += [f"{each.name} overrides {name}" for each in rules if rule.name in each.overrides]
        names.append(rule.name)
    if lines:
        note = f"a kind counts for every rule, so this copies {listed(names)}; the rules for its own kinds still apply"
        yield Repair(lines[0], tuple(lines[1:]), note=note)


def _overridden(head: re.Match[str]) -> list[str]:
    return re.split(r", | and ", head[2]) if head[2] else []
