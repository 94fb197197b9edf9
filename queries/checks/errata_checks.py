"""Errata that need watching: a clarification that changes a ruling, and entries that are safe only together."""

import time
from collections.abc import Iterator
from dataclasses import replace

from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.errors import InputError
from rulewright.ontology.language.english import listed
from rulewright.ontology.model.book import Amendment
from rulewright.queries.checks import solver_messages
from rulewright.queries.checks.findings import Finding
from rulewright.queries.comparison.changed_rulings import telling_change
from rulewright.queries.loading.cache import recall, store
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.reasoner.compiler.pipeline import compile_program
from rulewright.reasoner.compiler.program import Program
from rulewright.reasoner.smt.analyses.contradictions import Clash, Contradiction, attacking_rules
from rulewright.reasoner.smt.driver.fingerprints import Fingerprints
from rulewright.reasoner.smt.driver.program_index import ProgramIndex
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.scheduler import Memory, Progress, run
from rulewright.reasoner.smt.driver.tasks import Unknown
from rulewright.reasoner.smt.encoding.formula import OUT_OF_TIME
from rulewright.reasoner.smt.encoding.guards import replay

_DOING = "Trying errata on their own"


def entry_findings(
    book: OpenBook, bound: int, events: int, deadline: float, progress: Progress | None, memory: Memory
) -> list[Finding]:
    """`memory` is that of the search of the open edition."""
    if not book.rulebook.entries:
        return []
    key = ["entries", book.source.key, repr(book.rulebook.edition), f"{bound} {events}"]
    found: list[Finding] | None = recall(key)
    if found is None:
        editions = _Editions(book, bound, events, deadline, memory)
        found = [*editions.clarifications(progress), *editions.unsafe(progress)]
        if all(each.kind != "unknown" for each in found):
            store(key, found)
    return found


class _Editions:
    """Other choices among the open edition's entries. House rules stay in force throughout."""

    def __init__(self, book: OpenBook, bound: int, events: int, deadline: float, memory: Memory) -> None:
        self._book, self._bound, self._events, self._deadline = book, bound, events, deadline
        rulebook = book.rulebook
        self._all = [id for id in rulebook.entries if not rulebook.sheet_of[id].house]
        with_logic = {id for id, clause in rulebook.every_clause.items() if clause.has_logic}
        self._weighty = [
            id
            for id in self._all
            if id in with_logic
            or any(
                each.entry == id and _takes_logic(each.amendment) and with_logic & set(each.clauses)
                for each in rulebook.changes
            )
        ]
        self._known = {task.rules for task, record in memory.items() if isinstance(record.done.result, Clash)}
        self._memories: list[Memory] = [
            {task: record for task, record in memory.items() if isinstance(task, Contradiction)}
        ]
        self._programs: dict[tuple[str, ...], Program | InputError] = {tuple(self._all): book.program}

    def clarifications(self, progress: Progress | None) -> Iterator[Finding]:
        rulebook = self._book.rulebook
        for n, id in enumerate(self._weighty):
            kinds = {each.kind for each in rulebook.every_clause[id].amendments}
            if id not in rulebook.clauses or "clarifies" not in kinds or kinds & {"replaces", "removes"}:
                continue
            if progress:
                progress("Trying clarifications", n, len(self._weighty))
            try:
                before = self._opened(self._but(id))
            except InputError:
                continue
            found = telling_change(before, self._book, self._bound, self._events, self._deadline)
            rules = tuple(rule.name for rule in rulebook.clauses[id].rules)
            for change in found.changes:
                overturned = change.sort not in ("newly decided", "conflict settled")
                targets = [each.target for each in rulebook.clauses[id].amendments if each.kind == "clarifies"]
                does = "changes a ruling" if overturned else "decides what the book left open"
                yield Finding(
                    "clarification-changes-ruling",
                    "warning" if overturned else "note",
                    f"[{id}] is a clarification, but {does}: {change.before} without it, and {change.after} with it",
                    rules,
                    (id, *targets),
                    change.situation,
                    change.question,
                    (id,),
                    remedy='say "replaces" or "adds to", so that players know that the rule is new',
                )
            if found.unknown and not found.changes:
                yield solver_messages.unknown(self._book, rules, f"whether [{id}] changes a ruling", found.unknown[0])

    def unsafe(self, progress: Progress | None) -> Iterator[Finding]:
        """Each entry is tried alone, and left out alone: two editions an entry, not every choice of them."""
        if len(self._weighty) < 2:
            return
        choices = list(dict.fromkeys([(), *((id,) for id in self._weighty), *map(self._but, self._weighty)]))
        failures: set[str] = set()
        for n, chosen in enumerate(choices):
            if progress:
                progress(_DOING, n, len(choices))
            if time.monotonic() > self._deadline:
                yield solver_messages.unknown(self._book, (), "whether entries are safe on their own", OUT_OF_TIME)
                return
            program = self._program(chosen)
            if isinstance(program, Program):
                yield from self._contradictions(chosen, program)
            elif (message := program.diagnostics[0].message) not in failures:
                failures.add(message)
                if chosen:
                    yield self._unloadable(chosen, message)

    def _contradictions(self, chosen: tuple[str, ...], program: Program) -> Iterator[Finding]:
        """Those that neither the first printing nor the open edition has."""
        with Searcher([program], self._bound, self._events) as searcher:
            prints = Fingerprints(searcher.index)
            tasks = [
                Contradiction(rules) for rules in attacking_rules(program, ranked=False) if rules not in self._known
            ]
            memory: Memory = {
                task: record
                for each in self._memories
                for task in tasks
                if (record := each.get(task)) and not record.done.witnesses and record.fits(prints)
            }
            results = run(searcher, tasks, self._deadline, None, (prints, memory))
        self._memories.append(memory)
        for task, result in results.items():
            if isinstance(result, Clash):
                self._known.add(task.rules)
                if chosen:
                    yield self._finding(chosen, task.rules, result)
            elif isinstance(result, Unknown):
                self._known.add(task.rules)
                asking = f"whether {listed(task.rules)} contradict with --errata {','.join(chosen) or 'none'}"
                yield solver_messages.unknown(
                    self._book, [name for name in task.rules if name in self._book.rulebook.rules], asking, result.why
                )

    def _finding(self, chosen: tuple[str, ...], rules: tuple[str, ...], clash: Clash) -> Finding:
        finding = solver_messages.contradiction(self._opened(chosen), rules, clash)
        if finding.kind == "unknown":
            return finding
        absent = [id for id in self._weighty if id not in chosen]
        cures = [id for id in absent if len(absent) == 1 or not self._clashes((*chosen, id), rules, clash)]
        causes = list(chosen) if len(chosen) == 1 else [id for id in finding.clauses if id in chosen]
        edition = f"with {_named(causes) or 'the other entries'} but without {_named(cures, 'or') or 'the others'}"
        return replace(
            finding,
            kind="unsafe-alone",
            severity="warning",
            message=f"{edition}, {finding.message}",
            clauses=tuple(dict.fromkeys([*finding.clauses, *causes, *cures])),
            subjects=(*dict.fromkeys(causes), *cures),
            details=(*finding.details, f"To replay it, choose --errata {','.join(chosen)}"),
            errata=",".join(chosen),
            remedy="tell players to apply these entries together, or make them one entry",
        )

    def _unloadable(self, chosen: tuple[str, ...], why: str) -> Finding:
        ids = list(chosen) if len(chosen) == 1 else [id for id in self._weighty if id not in chosen]
        edition = f"with {_named(ids)} alone" if len(chosen) == 1 else f"with every entry but {_named(ids)}"
        remedy = "tell players to apply these entries together, or make them one entry"
        return Finding(
            "unsafe-alone",
            "warning",
            f"{edition}, the book does not load: {why}",
            clauses=tuple(ids),
            subjects=tuple(ids),
            remedy=remedy,
        )

    def _clashes(self, chosen: tuple[str, ...], rules: tuple[str, ...], clash: Clash) -> bool:
        program = self._program(tuple(id for id in self._all if id in chosen))
        timeline = replay(ProgramIndex(program), clash.witness)[0] if isinstance(program, Program) else None
        return timeline is None or Contradiction(rules).shown(clash.witness, [timeline]) is not None

    def _but(self, id: str) -> tuple[str, ...]:
        return tuple(each for each in self._all if each != id)

    def _program(self, chosen: tuple[str, ...]) -> Program | InputError:
        if chosen not in self._programs:
            try:
                edition = replace(self._book.rulebook.edition, errata=",".join(chosen) or "none")
                self._programs[chosen] = compile_program(read_edition(self._book.book, edition))
            except InputError as error:
                self._programs[chosen] = error
        return self._programs[chosen]

    def _opened(self, chosen: tuple[str, ...]) -> OpenBook:
        return self._book.reopened(
            self._book.source, replace(self._book.rulebook.edition, errata=",".join(chosen) or "none")
        )


def _takes_logic(amendment: Amendment) -> bool:
    return amendment.kind in ("replaces", "removes") and amendment.is_whole


def _named(ids: list[str], word: str = "and") -> str:
    return listed([f"[{id}]" for id in dict.fromkeys(ids)], word)
