"""Answers and rulings as lines of text, the way an umpire would give them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rulewright.queries.wording.chances import chance_lines
from rulewright.queries.wording.figures import as_printed, former_value, value_of
from rulewright.queries.wording.grounds import told_sentences
from rulewright.queries.wording.plain_english import in_plain_terms
from rulewright.queries.wording.suggestions import in_words

# For types only, so that `ask` does not wait for the modules of `ruling`.
if TYPE_CHECKING:
    from rulewright.queries.rulings.citations import Citation
    from rulewright.queries.rulings.full_ruling import Ruling
    from rulewright.queries.rulings.modifiers import Modifier, Total
    from rulewright.queries.rulings.results import Answer, Conflict, ErratumChange, Explanation, Note, ProofStep, Reason
    from rulewright.queries.rulings.steps import Step

_OFFERED = 5
_LONGEST_QUOTE = 320


def answer_lines(answer: Answer, *, proof: bool = False, quick: bool = False) -> Iterator[str]:
    """A `quick` answer has had no search, so nothing is said of how that went."""
    yield answer.headline
    yield from (f"    {line}" for line in chance_lines(answer.chances))
    yield from _reason_lines(answer.explanation, "  ", set(), whole=bool(answer.chances))
    yield from (f"  {line}" for line in (*answer.notes, *answer.why_not))
    yield from _first_printing_lines(answer)
    yield from _caveat_lines(answer.explanation, "  ", set())
    yield from (f"  Upstream, {conflict_line(each)}" for each in answer.upstream_conflicts)
    if answer.missing:
        more = f", and {len(answer.missing) - _OFFERED} more" * (len(answer.missing) > _OFFERED)
        lead = "Not given" if answer.verdict == "silent" else "Not given, and could matter"
        lead = "Not yet rolled" if answer.chances else lead
        yield f"  {lead}: {', '.join(answer.missing[:_OFFERED])}{more}."
    if not quick:
        yield from _search_lines(answer)
    if proof and answer.explanation.proof:
        yield "  Proof:"
        yield from proof_lines(answer.explanation, "    ")


def later_lines(answer: Answer) -> Iterator[str]:
    """What a full answer adds to the quick one."""
    yield from _first_printing_lines(answer)
    yield from list(_search_lines(answer)) or ["  No unstated fact was found that would change it."]


def _first_printing_lines(answer: Answer) -> Iterator[str]:
    if answer.changed_by_errata:
        yield f"  {erratum_line(answer.changed_by_errata)}"


def _search_lines(answer: Answer) -> Iterator[str]:
    if answer.to_check:
        yield "  It would be different if:"
        ways = list(dict.fromkeys(in_plain_terms(in_words(facts), answer.plain_terms) for facts in answer.to_check))
        shown = ways if len(ways) == _OFFERED + 1 else ways[:_OFFERED]
        yield from (f"    {way}" for way in shown)
        if len(ways) > len(shown):
            yield f"    or in {len(ways) - len(shown)} more ways (--json lists them)"
    if not answer.searched_fully:
        yield "  Other unstated facts may matter too: there were too many to try them all."


def ruling_lines(ruling: Ruling, *, caveats: bool = True) -> Iterator[str]:
    """Without `caveats`, only the top of each proof is read."""
    for step in ruling.timeline:
        yield from _step_lines(step)
    if ruling.timeline:
        yield from ("", "After that:")
    lines: dict[str | None, list[str]] = {}
    shown: set[object] = set()
    for unit, group in groupby(ruling.modifiers, key=lambda each: each.unit):
        for alike in _denied_together(group):
            lines.setdefault(unit, []).append(f"  {modifier_line(*alike)}")
            lines[unit] += _explained(alike[0].explanation, shown, caveats)
    for total in (each for each in ruling.totals if each.to):
        lines[total.unit].append(f"  {total_line(total)}")
    for conclusion in ruling.conclusions:
        lines.setdefault(conclusion.unit, []).append(f"  {as_printed(conclusion.in_words)}")
        lines[conclusion.unit] += _explained(conclusion.explanation, shown, caveats)
    for name, below in lines.items():
        yield from (name or "The game", *below)
    if not lines and not ruling.conflicts:
        yield "No rule applies to what you have told me."
    closing = [f"Conflict: {conflict_line(each)}" for each in ruling.conflicts]
    changes: dict[tuple[object, str], list[ErratumChange]] = {}
    for change in ruling.changed_by_errata:
        changes.setdefault((change.entries, change.before), []).append(change)
    closing += [erratum_line(*alike, with_question=True) for alike in changes.values()]
    yield from ["", *closing] if closing else ()


def _denied_together(modifiers: Iterable[Modifier]) -> Iterable[list[Modifier]]:
    """Modifiers that one rule denies at a stroke, and that nothing would have given, share a line."""
    groups: dict[object, list[Modifier]] = {}
    for each in modifiers:
        reasons = each.explanation.reasons if each.status == "denied" else ()
        groups.setdefault((reasons[0].rule, each.to, each.against) if len(reasons) == 1 else id(each), []).append(each)
    return groups.values()


def _explained(explanation: Explanation, shown: set[object], caveats: bool) -> list[str]:
    return [*_reason_lines(explanation, "    ", shown), *(_caveat_lines(explanation, "    ", shown) if caveats else ())]


def modifier_line(modifier: Modifier, *alike: Modifier) -> str:
    *others, last = (each.modifier for each in (modifier, *alike))
    what = f"{', '.join(others)} and {last}" if others else last
    what += f" against {modifier.against}" if modifier.against else ""
    purpose = f" to {modifier.to}" if modifier.to else ""
    if modifier.status == "applies":
        return (
            f"{what} applies: {as_printed(modifier.worth)}{purpose}"
            if modifier.worth
            else f"{what} applies{purpose}, but its value is not given"
        )
    if modifier.status == "suppressed":
        return f"{what} is suppressed{purpose}: only {modifier.suppressed_by} counts"
    status = "denied" if modifier.status == "denied" else "in conflict"
    return f"{what} {'are' if alike else 'is'} {status}{purpose.replace(' to', ' for', 1)}"


def total_line(total: Total) -> str:
    add = "unknown" if total.add is None else total.add if total.add.startswith("-") else f"+{total.add}"
    multiply = f"x{total.multiply}" if total.multiply else "an unknown multiplier"
    parts = [add] * ("add" in total.operations) + [multiply] * ("multiply" in total.operations)
    figure = (
        "unknown, since a value is not given"
        if total.add is total.multiply is None
        else ", ".join(parts) or "no change"
    )
    disputed = f" (without {', '.join(total.disputed)}, in conflict)" if total.disputed else ""
    others = f"anyone but {', '.join(total.except_against)}" if total.except_against else None
    against = f" against {total.against or others}" if total.against or others else ""
    return f"Total to {total.to}{against}: {as_printed(figure)}{disputed}"


def conflict_line(conflict: Conflict) -> str:
    rules = conflict.as_written or conflict.rules
    who = f"rules {' and '.join(rules)} disagree" if len(rules) > 1 else f"rule {rules[0]} cannot be followed"
    return f'{who} on "{conflict.question}"' + (f" when {conflict.event}." if conflict.event else ".")


def erratum_line(change: ErratumChange, *alike: ErratumChange, with_question: bool = False) -> str:
    entries = " and ".join(f"[{each.id}]" for each in change.entries)
    who = f"{'Errata' if len(change.entries) > 1 else 'Erratum'} {entries}" if entries else "The errata"
    before = {"silent": "was silent", "conflict": "was in conflict"}.get(
        change.before, f"said {as_printed(value_of(change.question, change.before))}"
    )
    more = f" and {len(alike)} like it" if alike else ""
    what = f'"{change.question}"{more}' if with_question else "this"
    return f"{who} changed {what}: the first printing {before}."


def without_tables(text: str) -> str:
    return " ".join(line for line in text.splitlines() if not line.lstrip().startswith("|"))


def quote(citation: Citation) -> str:
    """A citation with its prose on one line, without tables, and cut short if it is long."""
    text = " ".join(re.sub(r"(\*{1,2})(?=\S)(.+?)(?<=\S)\1", r"\2", without_tables(citation.text)).split())
    text = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rpartition(" ")[0] + " …"
    return f"{citation.label}: {text}" if text else citation.label


def proof_lines(explanation: Explanation, indent: str) -> Iterator[str]:
    """The proof as an indented tree. A step that is needed twice is spelt out once."""
    waiting, shown = [(index, 0) for index in reversed(explanation.roots)], set()
    while waiting:
        index, depth = waiting.pop()
        step = explanation.proof[index]
        if index in shown and not depth:
            continue
        again = index in shown and bool(step.premises)
        yield f"{indent}{'  ' * min(depth, 30)}{step.in_words}  ({'as above' if again else _how(step)})"
        below = (
            () if again else (*(n for n in step.premises if not (step.how == "overridden" and n in shown)), *step.beat)
        )
        shown.add(index)
        waiting += [(each, depth + 1) for each in reversed(below)]


def _how(step: ProofStep) -> str:
    source = f"rule {step.rule} [{step.clause}]"
    words = {
        "rule": source,
        "conflict": f"{source}, in conflict",
        "overridden": f"{source}, overridden by {step.note}",
        "switched off": f"{source}, switched off by {step.note}",
        "vocabulary": step.note + "".join(f" [{id}]" for id in step.relies_on),
        "table": f"[{step.clause}], {step.note}",
        "untold": "nothing says otherwise",
        "sum": "worked out",
        "effect": "left so by an event",
    }
    return words.get(step.how, step.how)


def _reason_lines(explanation: Explanation, indent: str, shown: set[object], *, whole: bool = False) -> Iterator[str]:
    """Odds are given `whole`, clause by clause, since any roll or re-roll on the way moves them."""
    standing = [each for each in explanation.reasons if each.lost_to is None]
    # One rule may apply twice on the same facts, with two things the other way round.
    standing = list({(each.statement, each.rule, frozenset(each.because)): each for each in standing}.values())
    cited = None
    order = {citation: n for n, citation in enumerate(dict.fromkeys(each.citation for each in standing))}
    for reason in sorted(standing, key=lambda each: order[each.citation]) if whole else standing[:8]:
        if reason.citation is None:
            yield from (f"{indent}{line}" for line in told_sentences(explanation, reason))
            continue
        if reason.citation != cited:
            yield f"{indent}{_quoted_once(reason.citation, shown)}"
        cited = reason.citation
        because = f"because {_joined(reason.because_in_words)}" if reason.because else ""
        if reason.outcome == "conflict" or len({each.statement for each in standing}) > 1:
            yield f"{indent}  says {reason.in_words}{', ' * bool(because)}{because}"
        elif because:
            yield f"{indent}  {because}"
    lost = (_lost(reason, standing, explanation.reasons) for reason in explanation.reasons if reason.lost_to)
    yield from dict.fromkeys(f"{indent}  {line}" for line in lost if line)


def _lost(reason: Reason, standing: Sequence[Reason], reasons: Sequence[Reason]) -> str | None:
    """None if it lost to another loser of its own clause, which tells a player nothing."""
    label = reason.citation.label if reason.citation else ""
    if any(each.citation == reason.citation for each in standing):
        label = "another rule of the same clause"
    if len(standing) == 1 and standing[0].rule == reason.lost_to:
        return f"{'overrides' if reason.outcome == 'overridden' else 'switches off'} {label}"
    winner = next((each for each in (*standing, *reasons) if each.rule == reason.lost_to), None)
    if winner is None or winner.citation is None:
        return f"{label} is {reason.outcome} by rule {reason.lost_to}"
    if winner.citation == reason.citation:
        return None if winner.lost_to else f"{label} is {reason.outcome}"
    return f"{label} is {reason.outcome} by [{winner.citation.id}]"


def _joined(facts: Sequence[str]) -> str:
    shown = [*facts[:6], *([f"{len(facts) - 6} more"] if len(facts) > 6 else [])]
    return ", ".join(shown[:-1]) + f", and {shown[-1]}" if len(shown) > 1 else shown[0]


def _caveat_lines(explanation: Explanation, indent: str, shown: set[object]) -> Iterator[str]:
    cited = {reason.citation for reason in explanation.reasons if not reason.lost_to}
    for citation in explanation.relied_on:
        if citation not in cited and (citation.assumed or citation.house or citation.drafted):
            yield f"{indent}Rests on {_quoted_once(citation, shown)}"
    for note in explanation.doubts:
        yield f"{indent}{doubt_line(note, again=note in shown)}"
        shown.add(note)


def doubt_line(note: Note, *, again: bool = False) -> str:
    return f"Doubtful, [{note.citation.id}]: {'as above.' if again else note.text}"


def _quoted_once(citation: Citation, shown: set[object]) -> str:
    text = citation.label if citation in shown else quote(citation)
    shown.add(citation)
    return text


def _step_lines(step: Step) -> Iterator[str]:
    cause = "; ".join(each.label for each in step.set_off_by)
    yield f"   and so {step.in_words}  {cause}" if step.chained else f"{step.number}. {step.in_words}"
    for change in (each for each in step.changes_shown if each.what != "queued"):
        source = "; ".join(each.label for each in change.citations)
        was = f" (was {former_value(change.statement, change.was)})" if change.was else ""
        yield f"     {as_printed(change.in_words)}{was}  {source}".rstrip()
    yield from (f"     conflict: {conflict_line(each)}" for each in step.conflicts)
    if not step.changes and not step.conflicts:
        yield "     nothing changes"
