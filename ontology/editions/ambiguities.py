"""What an edition says that has two readings, in its rules, declarations and tables."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from fractions import Fraction
from itertools import permutations

from rulewright.ontology.editions.doubtful_rules import dice_never_rolled_again, doubtful_rule
from rulewright.ontology.errors import Place
from rulewright.ontology.language import english
from rulewright.ontology.language.ambiguous_wording import (
    doubtful_having,
    doubtful_numerals,
    doubtful_reach,
    doubtful_wording,
    modified_number,
)
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model import tables
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.ontology.model.tokens import key_of, plain
from rulewright.ontology.model.traversal import free_things, own_things, substitute, walk

_CONDITIONAL = english.word_set("against vs vs. versus when whenever while if unless except only per each or")
_OF_A_ROLL = english.word_set("the a all any its roll rolls die dice score scores total totals test tests check checks")
# A word that can follow a thing in a pattern without making it the first half of a compound.
_AFTER_A_THING = english.PREPOSITIONS | english.word_set(
    "a an the its this that next each again alone first last once twice away back now against as and or when while "
    "if instead together apart aside home uphill downhill has had may can will was"
)
_DASHED = re.compile(r"(?<![\d./-])(\d{1,9}) ?- ?(\d{1,9})(?![\d./])")
_SEEING = english.word_set("sees see hears hear watches watch lets let helps help")


@dataclass(frozen=True)
class Ambiguity:
    """`message` gives the reading taken, and how to write the other. `subject` is the rule or term that has it.

    An answer is in doubt if it draws on one of the `rules`, or on one of the `terms`, each after its sort.
    """

    message: str
    clause: str
    subject: str
    rules: tuple[str, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()


def ambiguities(
    rulebook: Rulebook, text_at: Callable[[Place], str], values_at: Callable[[Place], list[str]]
) -> Iterator[Ambiguity]:
    """`text_at` gives a rule as it was written, and `values_at` the declarations of a clause that have a decimal point.

    Either gives nothing where the text is not known.
    """
    looked_up: dict[s.Lookup, list[str]] = {}
    totals: dict[tuple[str, s.Operation], list[str]] = {}
    for rule in rulebook.rules.values():
        nodes = list(walk((rule.trigger, rule.conditions, rule.conclusions)))
        summed = any(isinstance(each, s.Compare | s.Arithmetic | s.Adjust | s.Constant | s.Lookup) for each in nodes)
        wording: Iterable[str] = doubtful_wording(rulebook.vocabulary, rule, text_at(rule.place)) if summed else ()
        wording = (*wording, *doubtful_having(rulebook.vocabulary, rule))
        wording = (*wording, *(doubtful_reach(rulebook.vocabulary, rule, text_at(rule.place)) if summed else ()))
        is_going_on = any(isinstance(each, s.Related) and "ing " in each.relation for each in rule.conditions)
        needs_text = summed or is_going_on or rule.name.endswith("-spent")
        wording = (*wording, *doubtful_rule(rulebook, rule, text_at(rule.place) if needs_text else ""))
        for message in dict.fromkeys(
            [*wording, *_every_such_thing(rulebook, rule), *_perhaps_the_same(rulebook, rule, text_at)]
        ):
            yield Ambiguity(f"in rule {rule.name}, {message}", rulebook.clause_of[rule.name], rule.name, (rule.name,))
        for node in nodes:
            if isinstance(node, s.Lookup):
                looked_up.setdefault(node, []).append(rule.name)
            elif isinstance(node, s.ModifierTotal):
                totals.setdefault((node.purpose, node.operation), []).append(rule.name)
    for name, message in dice_never_rolled_again(rulebook):
        yield Ambiguity(f"in rule {name}, {message}", rulebook.clause_of[name], name, (name,))
    yield from _tables(rulebook, looked_up)
    for home in (each for each in rulebook.clauses.values() if each.axioms):
        for line in values_at(home.place):
            modifiers = {each.modifier for each in home.axioms if isinstance(each, a.ModifierOf)}
            terms = tuple(("modifier", name) for name in sorted(modifiers) if name.casefold() in line.casefold())
            subject = terms[0][1] if terms else home.id
            yield from (Ambiguity(each, home.id, subject, terms=terms) for each in doubtful_numerals(line))
    yield from _purposes(rulebook, {purpose for purpose, _ in totals})
    yield from _unread_values(rulebook, totals)
    yield from _numbers_left_alone(rulebook, {purpose for purpose, _ in totals})
    for axiom, clause in rulebook.vocabulary.source.items():
        if isinstance(axiom, a.Signature):
            term = axiom.sort, axiom.pattern
            yield from (Ambiguity(each, clause, a.label(axiom.pattern), terms=(term,)) for each in _compounds(axiom))
        elif isinstance(axiom, a.Scale) and len(axiom.levels) > 1 and re.search(" (?:and|or) ", axiom.levels[-1]):
            message = (
                f'"{axiom.levels[-1]}" is one level of {axiom.name}: put a comma between levels, or else write "&"'
            )
            numbers = (each for each in rulebook.vocabulary.of_sort("number") if each.scale == axiom.name)
            yield Ambiguity(message, clause, axiom.name, terms=tuple(("number", each.pattern) for each in numbers))


def _perhaps_the_same(rulebook: Rulebook, rule: Rule, text_at: Callable[[Place], str]) -> Iterator[str]:
    """`another Army` is only `an Army`, and so may be the first one again."""
    for kind in dict.fromkeys(each.kinds[-1] for each in rule.things if not rulebook.vocabulary.is_unit(each.kinds)):
        twins = [each.labelled for each in rule.things if each.kinds[-1] == kind]
        if twins[1:] and not all(twins) and f"another {kind}".casefold() in text_at(rule.place).casefold():
            yield f'"another {kind}" may be the same {kind}: write "a different {kind}", or label both'


def _every_such_thing(rulebook: Rulebook, rule: Rule) -> Iterator[str]:
    """A thing that only a conclusion names is every such thing, where `a` may have meant one, or the same one."""
    bound = set(free_things((rule.trigger, rule.conditions)))
    free = {each.name: each for each in rule.things if each.name not in bound}
    for conclusion in rule.conclusions if free else ():
        things = list(own_things(conclusion.left if isinstance(conclusion, s.Compare) else conclusion))
        things = things or list(own_things(getattr(conclusion, "number", None)))
        for thing in (free[name] for name in things if name in free):
            kind = " ".join(thing.kinds)
            twins = [each for each in rule.things if each.name in bound and each.kinds[-1] == thing.kinds[-1]]
            if not thing.labelled and any(not each.labelled and each.name not in things for each in twins):
                yield (
                    f'"{english.with_article(kind)}" in the conclusion is every {kind}, not the one in the conditions: '
                    f'write "the {thing.kinds[-1]}" for that one, or give this one a label'
                )
            elif _is_mutual(rulebook, conclusion) and bound.isdisjoint(things):
                continue
            elif _wants_one(rulebook, conclusion) and (thing.name == things[-1] or things[-1] in bound):
                words = {each.name: english.with_article(" ".join(each.kinds)) for each in rule.things}
                said = Phrasebook(rulebook.vocabulary).anything(substitute(conclusion, words))
                owned = isinstance(conclusion, s.Related) and not (rule.conditions or rule.trigger)
                one = f'write "every … its own {kind}", outside any rule' if owned else "pick it out in a condition"
                yield (
                    f'"{said}" is said of every {kind} on the table, and makes no new one: to mean one, {one}; '
                    "to mean all, bring each thing in by a condition, or accept this finding of check"
                )


def _is_mutual(rulebook: Rulebook, conclusion: s.Conclusion) -> bool:
    """In "Reds and Blues are enemies", neither side could be just one."""
    return (
        isinstance(conclusion, s.Related) and rulebook.vocabulary.signatures["relation", conclusion.relation].symmetric
    )


def _wants_one(rulebook: Rulebook, conclusion: s.Conclusion) -> bool:
    """A ban or a permission is naturally of every such thing. A link or a duty is more often to one."""
    if isinstance(conclusion, s.Acts) and conclusion.mode == "must" and len(conclusion.things) == 2:
        kinds = rulebook.vocabulary.signatures["action", conclusion.action].kinds
        return rulebook.vocabulary.is_unit(kinds[1:]) or len(conclusion.action.split()) <= 4
    if isinstance(conclusion, s.Happens):
        return len(list(own_things(conclusion))) > 1
    return isinstance(conclusion, s.Related) and conclusion.positive


def _tables(rulebook: Rulebook, looked_up: dict[s.Lookup, list[str]]) -> Iterator[Ambiguity]:
    vocabulary, found = rulebook.vocabulary, dict[tuple[str, str], list[str]]()
    for lookup, rules in looked_up.items():
        try:
            cases = tables.cases(vocabulary, lookup)
        except tables.BadTable:
            continue
        for case in cases:
            spans = [span for tests in case.tests for span in tests if isinstance(span, tables.Span)]
            ends = {(span.low, span.high) for span in spans}
            written = (match for match in _DASHED.finditer(plain(case.row)) if int(match[1]) >= int(match[2]))
            if match := next((each for each in written if (Fraction(each[1]), Fraction(each[2])) in ends), None):
                message = (
                    f'"{match[0]}" is read as a range from {match[1]} up to {match[2]}, and its neighbours as ranges '
                    f"too: write odds as {match[1]}:{match[2]}, or a range with its low end first"
                )
                found.setdefault((lookup.table, message), []).extend(rules)
                break
    for table in vocabulary.tables.values():
        cells = (cell for row in (table.headings, *table.rows) for cell in row if "." in cell)
        if message := next((each for cell in cells for each in doubtful_numerals(cell.partition("#")[0])), ""):
            found[table.name, message] = []
    for (name, message), rules in found.items():
        if clause := vocabulary.source.get(vocabulary.tables[name]):
            yield Ambiguity(f"in the table {name}, {message}", clause, name, tuple(rules), (("table", name),))


def _purposes(rulebook: Rulebook, named: set[str]) -> Iterator[Ambiguity]:
    """All that follows `to` is a modifier's purpose. `named` are those whose totals some rule reads."""
    vocabulary = rulebook.vocabulary
    declared = [(each, id) for each, id in vocabulary.source.items() if isinstance(each, a.ModifierOf) and each.purpose]
    purposes = {each.purpose or "": key_of(each.purpose or "") for each, _ in declared}
    meant = {
        longer: shorter
        for longer, shorter in permutations(list(purposes)[:100], 2)
        if not {longer, shorter} <= named and _is_variant(purposes[longer], purposes[shorter], shorter in named)
    }
    kinds = {word for kind in vocabulary.kinds for word in key_of(kind)[:1]}
    for axiom, clause in declared:
        purpose, name = axiom.purpose or "", axiom.modifier
        words = purposes[purpose]
        cut = next(
            (
                n
                for n, word in enumerate(words)
                if n and (word in _CONDITIONAL or (word in english.PREPOSITIONS and not kinds.isdisjoint(words[n:])))
            ),
            None,
        )
        other = " ".join(words[:cut]) if cut else meant.get(purpose)
        if other and not (cut and purpose in named):
            rest = f'and say "{" ".join(words[cut:])}" in the rule that gives it' if cut else "to count it there"
            rest = 'and join several purposes with "and"' if cut and words[cut] == "or" else rest
            message = (
                f'{name} is a modifier to "{purpose}", which is a purpose of its own, so no total to {other} has it: '
                f'write "to {other}" {rest}'
            )
            same = next((each for each, key in purposes.items() if key == key_of(other)), other)
            yield Ambiguity(message, clause, name, terms=(("modifier", name), ("purpose", same)))


def _numbers_left_alone(rulebook: Rulebook, named: set[str]) -> Iterator[Ambiguity]:
    """`+1 to strength` is a purpose, even where `the strength` is a number. `named` are those that some rule totals."""
    vocabulary = rulebook.vocabulary
    numbers = {a.label(each.pattern).casefold(): each for each in vocabulary.of_sort("number") if len(each.kinds) == 1}
    for axiom, clause in vocabulary.source.items():
        if (
            isinstance(axiom, a.ModifierOf)
            and (purpose := axiom.purpose)
            and purpose not in named
            and (number := numbers.get(purpose.casefold()))
            and not number.scale
        ):
            lines = " and ".join(f'"{each}"' for each in modified_number(purpose, number.kinds[0]))
            message = (
                f"{axiom.modifier} counts in the {purpose} total, which no rule reads, and leaves the {purpose} as "
                f"it is: add {lines}, and use the modified {purpose} wherever the modifier should count"
            )
            yield Ambiguity(message, clause, axiom.modifier, terms=(("number", number.pattern),))


def _unread_values(rulebook: Rulebook, totals: dict[tuple[str, s.Operation], list[str]]) -> Iterator[Ambiguity]:
    """A total has only the modifiers that add, and a multiplier only those that multiply."""
    for (purpose, operation), rules in totals.items():
        other: s.Operation = "multiply" if operation == "add" else "add"
        worths = {name: info.worths.get(purpose) for name, info in rulebook.vocabulary.modifiers.items()}
        left_out = [name for name, worth in worths.items() if worth and worth.operation == other]
        if left_out and (purpose, other) not in totals:
            read, unread = ("total", "multiplier") if operation == "add" else ("multiplier", "total")
            message = (
                f"in rule {rules[0]}, the {purpose} {read} leaves out {english.listed(left_out[:3])}, since only "
                f'"the {purpose} {unread}" has what is to {other}, and no rule reads that: bring it into the sum'
            )
            yield Ambiguity(message, rulebook.clause_of[rules[0]], rules[0], tuple(rules))


def _is_variant(one: tuple[str, ...], other: tuple[str, ...], other_is_read: bool) -> bool:
    """Whether one purpose may be another with words added, or misspelt."""
    if len(one) > len(other):
        extra = [word for word in one if word not in other]
        holds = len(extra) == len(one) - len(other)
        return holds and (_OF_A_ROLL.issuperset(extra) or one[: len(other)] == other or other_is_read)
    first, second = " ".join(one), " ".join(other)
    if (len(first), first) <= (len(second), second) or re.search(r"\d", first):
        return False
    stems = [re.sub(r"(?:ing|e?s|e)$", "", each) for each in (first, second)]
    return stems[0] == stems[1] or SequenceMatcher(None, first, second).ratio() >= 0.88


def _compounds(signature: a.Signature) -> Iterator[str]:
    """In `re-roll a terrain test`, `a terrain` is read as a place for some Terrain."""
    words = signature.pattern.split()
    places = [n for n, word in enumerate(words) if word == "_"]
    for at, kind in zip(places, signature.kinds, strict=True):
        if at == len(words) - 1 or kind == a.NUMBER or (at and words[at - 1].casefold() in _SEEING):
            continue
        noun, after = words[at + 1], words[at + 2] if words[at + 2 :] else ""
        # After the subject, or in a pattern that has had no verb yet, a word that ends in "s" is the verb.
        verb_due = at == 0 or words[0] != "_"
        if at == 0 and (signature.sort != "event" or after not in ("is", "has", "fails", "ends", "starts")):
            continue
        if noun.casefold() not in _AFTER_A_THING and not noun.endswith(("ly", "ed", *["s"] * verb_due)):
            yield (
                f'in the {signature.sort} "{a.label(signature.pattern)}", "{english.with_article(kind)}" is a place '
                f'for some {kind}, so nothing is said while there is none: if "{kind} {noun}" is one thing, '
                f'write "its {kind.casefold()} {noun}"'
            )
