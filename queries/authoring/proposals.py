"""Logic that is proposed for some clauses: the book's files with it drafted in, and the mistakes that it brings."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.ontology.errors import Diagnostic, InputError, Place, did_you_mean, refuse
from rulewright.ontology.language.printer.book_printer import axiom_line
from rulewright.ontology.model.axioms import BUILT_IN
from rulewright.ontology.model.book import Clause
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.authoring.displaced_terms import displaced_terms
from rulewright.queries.authoring.drafted_fences import (
    Logic,
    is_history,
    logic_of,
    passage_at,
    passages,
    sort_of,
    with_logic,
)
from rulewright.queries.loading.pipeline import OpenBook, open_files
from rulewright.queries.rulings.drafted_logic import subjects

Files = Mapping[str, str]
MOST_CHARACTERS = 20_000
_WRAPPED = re.compile(r"\s*```(?:rules)?[ \t]*\n(.*)\n[ \t]*```\s*", re.DOTALL)
_RESERVED = {
    "amendment": ("an amendment changes the book's text, so only a person writes one", "leave this line out"),
    "acceptance": ("only a person accepts a finding", "leave this line out, and tell the author of the finding"),
}


@dataclass(frozen=True)
class Mistake:
    """`line` counts the lines of the logic that was proposed for the `clause`. It is None for a line that was not."""

    clause: str | None
    line: int | None
    diagnostic: Diagnostic


@dataclass(frozen=True)
class Proposal:
    """`files` are fit to save if there are no `mistakes`. `changed` are the clauses whose logic differs in them."""

    files: Files
    changed: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


def opened(files: Files) -> OpenBook:
    return open_files(files, lenient=True)


def mistakes_in(files: Files) -> list[Mistake]:
    book = opened(files)
    return [_placed(files, files, book, each, {}) for each in _faults([book])]


def clause_named(book: OpenBook, name: str) -> Clause:
    """By its id as written, or else by the number that an erratum gave it."""
    clauses, wanted = {each.id.casefold(): each for each in book.book.all_clauses}, name.strip(" []").casefold()
    renumbered = {new.casefold(): old.casefold() for old, new in book.rulebook.numbers.items()}
    if found := clauses.get(wanted) or clauses.get(renumbered.get(wanted, "")):
        return found
    titled = [each.id for each in clauses.values() if each.title.casefold() == wanted]
    hint = f"did you mean {titled[0]}?" if titled else did_you_mean(wanted, clauses, "only a person adds clauses")
    raise refuse("unknown-clause", f"the book has no clause [{name[:80].strip(' []')}]", hint=hint)


def by_id(book: OpenBook, texts: Sequence[tuple[str, str]]) -> dict[str, str]:
    return {clause_named(book, name).id: text for name, text in texts}


def logic_in(files: Files, clause: Clause) -> Logic:
    return logic_of(passage_at(files[clause.place.file], clause.place.line))


def rewritten(files: Files, logics: Iterable[tuple[Clause, Logic]]) -> dict[str, str]:
    """The last clause of a file goes first, so that the others stay on their lines."""
    new = dict(files)
    for clause, logic in sorted(logics, key=lambda each: -each[0].place.line):
        name = clause.place.file
        new[name] = with_logic(name, new[name], clause.place.line, logic)
    return new


def without_drafts(files: Files) -> Files:
    """The book as a person last accepted it, with the drafts' new terms: only shared terms can be compared."""
    book = opened(files).book
    rejected = [(each, logic_in(files, each).rejected()) for each in book.all_clauses if each.drafted]
    accepted = opened(bare := rewritten(files, rejected))
    vocabulary = Vocabulary((each.id, axiom) for each in book.all_clauses for axiom in each.axioms)
    known = {("kind", each) for each in BUILT_IN}.union(
        *(subjects(axiom, vocabulary) for each in accepted.book.all_clauses for axiom in each.axioms)
    )

    def with_new_terms(clause: Clause, logic: Logic) -> Logic:
        new = (axiom_line(each, vocabulary) for each in clause.axioms if not subjects(each, vocabulary) <= known)
        return replace(logic, lines=(*new, *logic.lines))

    fuller = rewritten(files, [(clause, with_new_terms(clause, logic)) for clause, logic in rejected])
    return bare if len(opened(fuller).left_out) > len(accepted.left_out) else fuller


def propose(files: Files, texts: Sequence[tuple[str, str]]) -> Proposal:
    """Each text takes the place of all the logic of the clause that is named with it."""
    before = opened(files)
    clauses = [clause_named(before, name) for name, _ in texts]
    if twice := [each.id for n, each in enumerate(clauses) if each in clauses[:n]]:
        raise refuse("clause-twice", f"[{twice[0]}] is named twice", hint="give all of a clause's logic in one text")
    old = {each.id: logic_in(files, each) for each in clauses}
    lines = {each.id: _lines(each.id, text) for each, (_, text) in zip(clauses, texts, strict=True)}
    if unfit := tuple(mistake for id in lines for mistake in _unfit(id, lines[id], old[id])):
        return Proposal(files, mistakes=unfit)
    # Each line with its number in the text. The mark and the history are not the proposer's to write.
    own = {
        id: [(n, line) for n, line in enumerate(each, 1) if not is_history(line) and sort_of(line) != "mark"]
        for id, each in lines.items()
    }
    new = {each.id: old[each.id].redrafted([line for _, line in own[each.id]]) for each in clauses}
    changed = [each for each in clauses if new[each.id] != old[each.id]]
    ids = tuple(each.id for each in changed)
    written = rewritten(files, [(each, new[each.id]) for each in changed])
    try:
        after = opened(written)
        found = _faults(_both_printings(after))
    except InputError as error:
        after, found = before, list(error.diagnostics)
    known = {_sameness(each) for each in _faults(_both_printings(before))}
    placed = [_placed(files, written, before, each, own) for each in dict.fromkeys(found)]
    if mistakes := tuple(each for each in placed if each.clause in new or _sameness(each.diagnostic) not in known):
        return Proposal(files, ids, mistakes)
    ended = displaced_terms(before, after, old)
    for id in ids:
        terms = (name for clause, names in ended.items() if clause == id or clause not in ids for name in names)
        new[id] = replace(new[id], displaced=tuple(dict.fromkeys((*new[id].displaced, *terms))))
    return Proposal(rewritten(files, [(each, new[each.id]) for each in changed]), ids)


def drawn_on(files: Files, texts: Sequence[tuple[str, str]], failed: Proposal, unsaved: Mapping[str, str]) -> list[str]:
    """The other clauses whose `unsaved` logic is not the book's, if the texts have fewer mistakes along with it."""
    book = opened(files)
    own, present = by_id(book, texts), {each.id for each in book.book.all_clauses}
    others = [(id, logic) for id, logic in unsaved.items() if id in present and id not in own]
    if not others:
        return []
    together = propose(files, [*others, *own.items()])
    old, new = ({(it.clause, it.line) for it in each.mistakes} for each in (failed, together))
    return [id for id in together.changed if id not in own] if new < old else []


def _lines(id: str, text: str) -> list[str]:
    """A fence around the whole text is taken off, and leaves each line its number."""
    if len(text) > MOST_CHARACTERS:
        message = f"the logic for [{id}] is over the limit of {MOST_CHARACTERS:,} characters"
        raise refuse("too-long", message, hint="put each rule with the clause that states it")
    text = re.sub(r"\r\n?", "\n", text)
    if wrapped := _WRAPPED.fullmatch(text):
        text = "\n" * text.count("\n", 0, wrapped.start(1)) + wrapped[1]
    return [line.rstrip(" \t") for line in text.rstrip().split("\n")]


def _unfit(id: str, lines: list[str], old: Logic) -> Iterator[Mistake]:
    """Lines that would end the fence, hide from the person who reads them, or do what only a person may."""
    standing = {each.strip() for each in old.lines}
    for number, line in enumerate(lines, 1):
        hidden = [
            each for each in line if each != "\t" and unicodedata.category(each) in ("Cc", "Cf", "Cs", "Zl", "Zp")
        ]
        if hidden:
            fault = "bad-character", f"this line has the invisible character U+{ord(hidden[0]):04X}", "delete it"
        elif line.lstrip().startswith(("```", "~~~")):
            fault = "fence-in-fence", "logic cannot hold a fence", "give only the lines that go inside the rules fence"
        elif (sort := sort_of(line)) in _RESERVED and line.strip() not in standing:
            fault = "for-a-person", *_RESERVED[sort]
        else:
            continue
        yield Mistake(id, number, Diagnostic(*fault[:2], hint=fault[2], source="" if hidden else line))


def _both_printings(book: OpenBook) -> list[OpenBook]:
    """A rule's name may be free with all errata, and yet be taken in the first printing."""
    return [book, book.in_edition("none")] if book.book.sheets else [book]


def _faults(books: Iterable[OpenBook]) -> list[Diagnostic]:
    """What only follows from a mistake comes last."""
    gaps = [each for book in books for each in book.left_out]
    return [*(it for each in gaps for it in each.mistakes), *(it for each in gaps for it in each.knock_on)]


def _sameness(mistake: Diagnostic) -> object:
    """What stays the same when lines move."""
    return mistake.code, mistake.place.file, mistake.source or re.sub(r":\d+", "", mistake.message)


def _placed(
    files: Files, written: Files, book: OpenBook, mistake: Diagnostic, own: Mapping[str, list[tuple[int, str]]]
) -> Mistake:
    """`book` is that of the `files` as they were. The mistake's place is in those `written`."""
    name, line = mistake.place.file, mistake.place.line
    if name not in written or not line:
        return Mistake(None, None, mistake)
    above = [each for each in passages(written[name]) if each.place.line <= line]
    heading = Place(name, passages(files[name])[len(above) - 1].place.line)
    id = next((each.id for each in book.book.all_clauses if each.place == heading), None)
    so_far = [
        text.split()
        for fence in above[-1].fences
        for n, text in enumerate(fence.lines, fence.place.line + 1)
        if fence.label == "rules" and n <= line <= fence.place.line + len(fence.lines)
    ]
    alike = [n for n, text in own.get(id or "", ()) if so_far and text.split() == so_far[-1]]
    if not alike:
        return Mistake(id, None, mistake)
    source = mistake.source or " ".join(so_far[-1])
    return Mistake(id, alike[: so_far.count(so_far[-1])][-1], replace(mistake, source=source))
