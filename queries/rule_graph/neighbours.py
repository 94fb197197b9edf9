"""The neighbourhood of a term, rule or clause."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from rulewright.ontology.language.printer.book_printer import rule_lines
from rulewright.ontology.model.rulebook import Change
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.rule_graph.elements import How, Link, Node
from rulewright.queries.rule_graph.network import Network, network_of


@dataclass(frozen=True)
class Interactions:
    """The links round `subject`, in groups. `nodes` has everything that they name, the subject first.

    For a term, `fed_by` comes from rules and `feeds` goes to rules; for a rule, both are of terms. A clause, family,
    purpose or scale stands for its members. `upstream` and `downstream` go one step further. `overrides` has the
    switch-offs too, and `terms` says how the subject is declared. `logic` is the text of a rule or of a clause's rules,
    and `namesakes` are whatever else goes by the words that were looked up.
    """

    edition: str
    subject: Node
    logic: tuple[str, ...]
    terms: tuple[Link, ...]
    fed_by: tuple[Link, ...]
    feeds: tuple[Link, ...]
    overrides: tuple[Link, ...]
    errata: tuple[Link, ...]
    upstream: tuple[Link, ...]
    downstream: tuple[Link, ...]
    nodes: tuple[Node, ...]
    namesakes: tuple[Node, ...]

    @property
    def links(self) -> tuple[Link, ...]:
        """Those of the first step, once each."""
        return _once((*self.terms, *self.fed_by, *self.feeds, *self.overrides, *self.errata))


def topics(book: OpenBook) -> tuple[Node, ...]:
    """All that can be looked up: terms, then rules, then clauses and entries."""
    return tuple(network_of(book).nodes.values())


def interactions(book: OpenBook, name: str) -> Interactions:
    """`name` is a term, a rule, a clause's id or title, or a node's id."""
    network, rulebook = network_of(book), book.rulebook
    subject, *namesakes = network.find(name)
    centre = dict.fromkeys([subject.id, *network.members(subject.id)])
    coming = [link for id in centre for link in network.into(id)]
    going = [link for id in centre for link in network.out_of(id)]
    for kind in network.above(subject.id):
        going += (replace(link, source=subject.id, through=link.through or kind) for link in network.out_of(kind))
    fed_by, feeds = _flowing(coming), _flowing(going)
    sources, targets = dict.fromkeys(each.source for each in fed_by), dict.fromkeys(each.target for each in feeds)
    upstream = _flowing(link for id in sources if id not in centre for link in network.into(id))
    downstream = _flowing(link for id in targets if id not in centre for link in network.out_of(id))
    rules = dict.fromkeys(id for id in (*centre, *sources, *targets) if id.startswith("rule:"))
    switches = [link for id in rules for link in (*network.into(id), *network.out_of(id)) if link.how == "switches off"]
    overrides = _once(
        [*(each for each in network.overrides if each.source in rules or each.target in rules), *switches]
    )
    terms = _once(_declarations(network, subject, centre))
    errata = _once(_errata(network, subject, centre))
    own = [rulebook.rules.get(id.removeprefix("rule:")) for id in centre if id.startswith("rule:")]
    return Interactions(
        edition=book.edition,
        subject=subject,
        logic=tuple(line for rule in own if rule for line in rule_lines(rule, rulebook.vocabulary)),
        terms=terms,
        fed_by=fed_by,
        feeds=feeds,
        overrides=overrides,
        errata=errata,
        upstream=upstream,
        downstream=downstream,
        nodes=network.ends_of((*terms, *fed_by, *feeds, *overrides, *errata, *upstream, *downstream), subject.id),
        namesakes=tuple(namesakes),
    )


def _once(links: Iterable[Link]) -> tuple[Link, ...]:
    return tuple(dict.fromkeys(links))


def _flowing(links: Iterable[Link]) -> tuple[Link, ...]:
    """Links between a term and a rule. Of those that say the same, the first is kept, which is the most direct."""
    kept: dict[tuple[str, str, str], Link] = {}
    for link in links:
        if link.how != "switches off":
            kept.setdefault((link.source, link.how, link.target), link)
    return tuple(kept.values())


def _declarations(network: Network, subject: Node, centre: Collection[str]) -> Iterator[Link]:
    if subject.sort not in ("clause", "entry"):
        yield from (link for link in network.taxonomy if subject.id in (link.source, link.target))
        yield from (Link(id, "belongs to", subject.id) for id in centre if id != subject.id)
        return
    within = set(network.subclauses(subject.clause or ""))
    for node in network.nodes.values():
        if node.clause in within and node.in_force and node.sort not in ("clause", "entry", "level"):
            yield Link(subject.id, "holds" if node.sort == "rule" else "declares", node.id)


def _errata(network: Network, subject: Node, centre: Collection[str]) -> Iterator[Link]:
    """The entries that amend a clause in which the subject stands or stood, and those in which it stands itself."""
    rulebook, is_clause = network.rulebook, subject.sort in ("clause", "entry")
    if is_clause:
        clauses = set(network.subclauses(subject.clause or ""))
    else:
        sought = {*centre, *network.above(subject.id)}
        clauses = {id for id, mentioned in network.mentions.items() if not sought.isdisjoint(mentioned)}
    amending = set()
    for change in rulebook.changes:
        entry = f"clause:{change.entry}"
        if change.amendment.kind == "renames":
            amending.add(change.entry)
            if subject.name.casefold() == (change.amendment.new or "").casefold():
                yield Link(entry, "renames", subject.id)
            elif is_clause:
                yield from (Link(entry, "amends", f"clause:{each}") for each in change.clauses if each in clauses)
            continue
        for clause in change.clauses:
            if clause in clauses or change.entry in clauses:
                amending.add(change.entry)
                yield Link(entry, _effect(change), f"clause:{clause}")
    for id in rulebook.entries:
        if id in clauses and id not in amending and not is_clause:
            yield Link(
                f"clause:{id}", "holds" if subject.sort == "rule" and subject.clause == id else "amends", subject.id
            )


def _effect(change: Change) -> How:
    amendment = change.amendment
    if amendment.phrase is not None or amendment.paragraph is not None:
        return "amends"
    return "adds to" if amendment.kind == "adds" else amendment.kind
