"""A clause's logic as the lines of a `rules` fence, and a clause or sheet as Markdown that reads back the same."""

import json
from collections.abc import Iterable, Mapping, Sequence

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.printer.labels import with_twins_labelled
from rulewright.ontology.language.printer.statement_printer import (
    Phrasebook,
    amendment_line,
    is_plain_denial,
    signed,
    term,
)
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Acceptance, Clause, Doubt, Example, Rule
from rulewright.ontology.model.traversal import free_things, own_things, walk
from rulewright.ontology.model.vocabulary import Vocabulary


def rule_lines(rule: Rule, vocabulary: Vocabulary) -> list[str]:
    rule = with_twins_labelled(rule, vocabulary)
    say = Phrasebook(vocabulary, rule.things)
    overrides = f" overrides {', '.join(map(term, rule.overrides))}" if rule.overrides else ""
    head = f"rule {term(rule.name)}{overrides}:"
    body = [f"when {say.trigger(rule.trigger)}"] if rule.trigger else []
    excepting, joiner = False, "and" if body else "if"
    conditions = _with_exceptions_last(rule.conditions)
    named = set(free_things(rule.trigger))
    for condition in conditions:
        unless = isinstance(condition, s.Absent) and (excepting or not is_plain_denial(condition))
        # What an unless line, a denial's object or a count brings in stays there. The rule's things come first.
        for name in () if excepting else _first_named_inside(condition, unless, named):
            for thing in (each for each in rule.things if each.name == name and name not in named):
                body.append(f"{joiner} {say.condition(s.Is(name, thing.kinds[-1]))}")
                joiner = "and"
        named.update(free_things(condition))
        if isinstance(condition, s.Let):
            body.append(say.condition(condition))
        elif isinstance(condition, s.Absent) and unless:
            excepting = True
            body.append(f"unless {say.scope(condition.scope)}")
        else:
            body.append(f"{joiner} {say.condition(condition)}")
            joiner = "and"
    conclusions = [
        f"{say.sum(each.left)} starts at {say.sum(each.right)}"
        if rule.starting and isinstance(each, s.Compare)
        else (say.effect if rule.trigger else say.conclusion)(each)
        for each in rule.conclusions
    ]
    if not body and len(conclusions) == 1:
        return [f"{head} {conclusions[0]}"]
    body += [f"{'and' if n else 'then'} {text}" for n, text in enumerate(conclusions)]
    return [head, *(f"  {line}" for line in body)]


def _first_named_inside(condition: s.Condition, unless: bool, named: set[str]) -> Sequence[str]:
    if isinstance(condition, s.Absent):
        return free_things(condition)[not unless :]
    seen, inside = set(named), list[str]()
    for node in walk(condition):
        if isinstance(node, s.Aggregate | s.Absent):
            denial = isinstance(node, s.Absent) and is_plain_denial(node)
            inside += [name for name in free_things(node)[denial:] if name not in seen]
        seen.update(inside, own_things(node))
    return inside


def _with_exceptions_last(conditions: Sequence[s.Condition]) -> Sequence[s.Condition]:
    """No `and` line can follow an `unless` line, though a condition may have been written after such a denial."""
    unless = [isinstance(each, s.Absent) and not is_plain_denial(each) for each in conditions]
    later = conditions[unless.index(True) :] if True in unless else ()
    if all(isinstance(each, s.Absent | s.Let) for each in later):
        return conditions
    return sorted(conditions, key=lambda each: unless[conditions.index(each)])


def axiom_line(axiom: a.Axiom, vocabulary: Vocabulary) -> str:
    match axiom:
        case a.KindOf(kind, parent):
            return f"{term(kind)} is a kind of {term(parent)}"
        case a.State(kind, of):
            return f"{term(kind)} is a state" + f" of {with_article(term(of))}" * (of != a.UNIT)
        case a.Disjoint(first, second):
            return f"nothing is both {term(first)} and {term(second)}"
        case a.Alias(sort, name, alias):
            return f"{_named(sort, name)} is also called {_named(sort, alias)}"
        case a.ModifierOf(modifier, family, purpose, worth):
            text = f"{term(modifier)} is {'a modifier' if family == a.MODIFIER else with_article(term(family))}"
            text += f" worth {signed(worth.operation, worth.amount)}" if worth else ""
            return text + (f" to {term(purpose)}" if purpose else "")
        case a.Signature():
            return f"{axiom.sort}: {signature_words(axiom)}{_options(axiom)}"
        case a.Scale(name, levels):
            return f"scale: {term(name)} is {', '.join(map(term, levels))}"
        case a.Table(name):
            return f"table: {term(name)}"
        case a.Derived(sort, name):
            return f"{_named(sort, name)} is derived"
        case a.Detail(sort, name):
            return f"{_named(sort, name)} is a detail"
        case a.Stacking(family, pick):
            return f"only the {pick} {term(family)} counts"
        case a.Impossible(scope):
            return f"impossible: {Phrasebook(vocabulary).scope(scope)}"
        case a.Owns(owner, relation, part, count):
            things = f"every {term(owner)}", f"its own {f'{count} x ' * (count > 1)}{term(part)}"
            return Phrasebook(vocabulary).fill(relation, things)


def signature_words(signature: a.Signature) -> str:
    """`a Unit may enter a Terrain`."""
    kinds = iter(signature.kinds)
    pattern = f"_ may{signature.pattern[1:]}" if signature.sort == "action" else signature.pattern
    return " ".join(with_article(term(next(kinds))) if word == "_" else word for word in pattern.split(" "))


def acceptance_line(acceptance: Acceptance) -> str:
    subjects = ", ".join(map(term, acceptance.subjects))
    return f"accept {acceptance.kind} {subjects} ({acceptance.stamp}): {acceptance.reason}"


def drafted_lines(displaced: Sequence[str]) -> list[str]:
    """A few terms a line, since a line has a limit."""
    runs = (displaced[at : at + 12] for at in range(0, len(displaced), 12))
    return [f"drafted: replaces logic on {', '.join(map(term, run))}" for run in runs] or ["drafted"]


def logic_lines(clause: Clause, vocabulary: Vocabulary) -> list[str]:
    """Everything that the clause's `rules` fence says."""
    lines = [f"page {clause.page}"] if clause.page else []
    lines += ["assumed"] * clause.assumed
    lines += drafted_lines(clause.displaced) * clause.drafted
    lines += map(amendment_line, clause.amendments)
    lines += [axiom_line(axiom, vocabulary) for axiom in clause.axioms]
    lines += [line for rule in clause.rules for line in rule_lines(rule, vocabulary)]
    lines += [f"{term(each.winner)} overrides {term(each.loser)}" for each in clause.priorities]
    lines += [_doubt_line(doubt, vocabulary) for doubt in clause.doubts]
    return lines + list(map(acceptance_line, clause.acceptances))


def clause_markdown(clause: Clause, vocabulary: Vocabulary) -> str:
    blocks = [f"{'#' * clause.level} [{clause.id}] {clause.title}".rstrip(), clause.text]
    blocks.append(_fence("rules", logic_lines(clause, vocabulary)))
    blocks += [_fence("example", _example_lines(example)) for example in clause.examples]
    return "\n\n".join(block for block in blocks if block) + "\n"


def document(front: Mapping[str, str], preface: str, clauses: Iterable[Clause], vocabulary: Vocabulary) -> str:
    """A whole file: a book's, or a sheet's."""
    matter = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in front.items())
    blocks = [f"---\n{matter}---\n", *([f"{preface}\n"] if preface else [])]
    return "\n".join(blocks + [clause_markdown(clause, vocabulary) for clause in clauses])


def _named(sort: a.Sort, name: str) -> str:
    return term(a.label(name) if sort in ("relation", "number", "action", "event") else name)


def _options(signature: a.Signature) -> str:
    flags = {"symmetric": signature.symmetric, "transitive": signature.transitive, "at most one": signature.at_most_one}
    flags["three things"] = signature.sort != "event" and len(signature.kinds) == 3
    options = [option for option, chosen in flags.items() if chosen]
    options += [f"on the {term(signature.scale)} scale"] if signature.scale else []
    options += [f"does {a.label(signature.does)}"] if signature.does else []
    return f" ({', '.join(options)})" if options else ""


def _doubt_line(doubt: Doubt, vocabulary: Vocabulary) -> str:
    if doubt.about is None:
        return f"doubtful: {doubt.note}"
    say = Phrasebook(vocabulary, doubt.about.things)
    points = doubt.about.conclusions
    point = " and ".join(
        say.sum(each.left) if isinstance(each, s.Compare) and each.left == each.right else say.conclusion(each)
        for each in points
    )
    conditions = say.scope(s.Body((), doubt.about.conditions))
    return f"doubtful whether {point}{' if ' * bool(conditions)}{conditions}: {doubt.note}"


def _example_lines(example: Example) -> list[str]:
    head = [f"title: {example.title}"] + ([f"errata: {example.errata}"] if example.errata else [])
    return head + list(example.lines)


def _fence(label: str, lines: list[str]) -> str:
    return "\n".join([f"```{label}", *lines, "```"]) if lines else ""
