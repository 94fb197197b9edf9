"""`rulewright interactions`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

import typer

from rulewright.queries.rule_graph.elements import Link, Node
from rulewright.queries.rule_graph.neighbours import Interactions, interactions
from rulewright.queries.rule_graph.paths import MOST, Chains, chains
from rulewright.queries.rulings.drafted_logic import drafted_in_force, drafts_notice
from rulewright.ui.console import options
from rulewright.ui.console.terminal import fields_of, say_json, say_lines

_NAMED_ON_A_LINE = 8


def command(
    book: options.Book,
    term: Annotated[str, typer.Argument(metavar="TERM", help="A term, a rule's name or a clause's id.")],
    other: Annotated[str | None, typer.Argument(metavar="[TERM]", help="Another, to link the first to.")] = None,
    most: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="The most chains each way.")] = MOST,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    lenient: options.Lenient = False,
    as_json: options.Json = False,
) -> None:
    """Show the rules that a term, rule or clause touches, or the chains of rules that link two.

    Example: rulewright interactions wrg6 Irregular Routing
    """
    opened = options.opened(book, errata, as_of, house, without, lenient)
    found = interactions(opened, term) if other is None else chains(opened, term, other, most)
    if as_json:
        say_json(fields_of(found) | {"left_out": opened.left_out, "drafted": drafted_in_force(opened)})
    else:
        lines = _neighbourhood(found) if isinstance(found, Interactions) else _chains(found)
        notice = drafts_notice(opened)
        say_lines([*lines, *["", notice] * bool(notice)])


def _neighbourhood(found: Interactions) -> Iterator[str]:
    subject, nodes = found.subject, {node.id: node for node in found.nodes}
    is_clause = subject.sort in ("clause", "entry")
    what = subject.citation if is_clause else f"{subject.sort} {subject.name}"
    home = f", in {subject.citation}" if subject.citation and not is_clause else ""
    yield f"{what}{home} ({found.edition}){'' if subject.in_force else ': not in force'}"
    yield from (f"  {line}" for line in found.logic)
    yield from (f"  {_sentence([link], nodes)}" for link in found.terms if link.how != "holds")
    of_rules = is_clause or subject.sort == "rule"
    for heading, links, further in (("Fed by", found.fed_by, found.upstream), ("Feeds", found.feeds, found.downstream)):
        yield from ("", f"{heading}:" if links else f"{heading} no {'term' if of_rules else 'rule'}.")
        beyond = _by_end(further, by_source=heading != "Fed by")
        for id, group in _by_end(links, by_source=heading == "Fed by").items():
            yield f"  {_sentence(group, nodes)}" + ("" if of_rules else f"  {nodes[id].citation}")
            named = [each for each in beyond.get(id, ()) if not each.through or of_rules]
            if named := [each for each in named if subject.id not in (each.source, each.target)]:
                yield f"    {_onward(id, named, nodes)}"
    yield from ("", "Overrides:" if found.overrides else "No override touches it.")
    yield from (f"  {_sentence([link], nodes)}  {nodes[link.source].citation}" for link in found.overrides)
    yield from ("", "Errata:" if found.errata else "No erratum touches it.")
    yield from (f"  {_sentence([link], nodes)}" for link in found.errata)
    if found.namesakes:
        yield from ("", f"Also by that name: {', '.join(node.id for node in found.namesakes)}")


def _chains(found: Chains) -> Iterator[str]:
    nodes = {node.id: node for node in found.nodes}
    for start, end in ((found.first, found.second), (found.second, found.first)):
        leading = [chain for chain in found.chains if chain.start == start.id]
        if leading:
            yield f"From {start.name} to {end.name} ({found.edition}):"
        elif start == found.first:
            yield from (f"No chain of rules leads from {start.name} to {end.name} ({found.edition}).", "")
        for number, chain in enumerate(leading, 1):
            yield f"  {number}. {' → '.join(chain.rules)}"
            for link in chain.links:
                target = nodes[link.target]
                yield f"       {_sentence([link], nodes)}" + f"  {target.citation}" * (target.sort == "rule")
        yield from [""] * bool(leading)
    if found.shared:
        yield "Rules that name both:"
        for pair in zip(found.shared[::2], found.shared[1::2], strict=True):
            rule = next(nodes[id] for id in (pair[0].source, pair[0].target) if nodes[id].sort == "rule")
            yield f"  {_sentence(pair, nodes)}  {rule.citation}"
    if found.more:
        yield "There are more chains, none more direct; --most N shows them."


def _by_end(links: Iterable[Link], by_source: bool) -> dict[str, list[Link]]:
    groups: dict[str, list[Link]] = {}
    for link in links:
        groups.setdefault(link.source if by_source else link.target, []).append(link)
    return groups


def _name(node: Node) -> str:
    return f'"{node.name}"' if node.sort in ("relation", "action", "event", "number") else node.name


def _sentence(links: Sequence[Link], nodes: Mapping[str, Node]) -> str:
    return "; ".join(
        f"{_name(nodes[link.source])} {link.how} {_name(nodes[link.target])}"
        + (f" (through {_name(nodes[link.through])})" if link.through else "")
        for link in links
    )


def _onward(id: str, links: Sequence[Link], nodes: Mapping[str, Node]) -> str:
    """One step further on, or further back, from the node `id`."""
    passive = {"feeds": "fed", "blocks": "blocked", "triggers": "triggered", "gives": "given", "denies": "denied"}
    passive |= {"ends": "ended", "changes": "changed", "sets off": "set off"}
    groups: dict[str, list[str]] = {}
    for link in links:
        verb, other = (link.how, link.target) if link.source == id else (f"is {passive[link.how]} by", link.source)
        groups.setdefault(verb, []).append(_name(nodes[other]))
    for names in groups.values():
        if len(names) > _NAMED_ON_A_LINE + 1:
            names[_NAMED_ON_A_LINE:] = [f"{len(names) - _NAMED_ON_A_LINE} more"]
    return f"{_name(nodes[id])} " + "; ".join(f"{verb} {', '.join(names)}" for verb, names in groups.items())
