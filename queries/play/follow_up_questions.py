"""One open point as a question to a player, with the replies that can be tapped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.ontology.errors import InputError, Place
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import substitute
from rulewright.queries.loading.inputs import question_in, situation_in, stated_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.sentence_builder import Sentence
from rulewright.queries.rulings.citations import Citation, cite_number
from rulewright.queries.rulings.playing import put
from rulewright.queries.wording.plain_english import PlainEnglish
from rulewright.queries.wording.questions import question_sentence, whether_all, which_kind
from rulewright.queries.wording.spoken_english import Spoken
from rulewright.queries.wording.statements import plainly, spoken
from rulewright.queries.wording.suggestions import in_order, in_words
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.engine.timeline import Timeline

_DONT_KNOW = "Don’t know"


@dataclass(frozen=True)
class Reply:
    """A tap, which adds `lines` to the situation, and `passed` to the points that are not to be asked again."""

    words: str
    lines: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()


@dataclass(frozen=True)
class FollowUp:
    """A `question` on the point that `words` name. It has a `number` to fill, or `choices`, or just its `replies`.

    If it is `needed`, there is no answer without it. "Anything else?" has the `others` that were folded into it.
    `clause` is the one that says what the number is, or how to roll it.
    """

    words: str
    question: str
    replies: tuple[Reply, ...]
    choices: tuple[Reply, ...] = ()
    number: Sentence | None = None
    needed: bool = False
    others: tuple["FollowUp", ...] = ()
    clause: Citation | None = None


def ruled_out(words: str) -> str:
    """How a point is passed over when it is known not to be so, but no line of a situation can say that."""
    return f"none: {words}"


def ask_number(book: OpenBook, number: s.NumberOf, *, needed: bool) -> FollowUp:
    vocabulary = book.rulebook.vocabulary
    words, signature = spoken(vocabulary, number), vocabulary.signatures["number", number.number]
    sentence = Sentence("fact", "number", number.number, (*signature.kinds, signature.scale or a.NUMBER), number.things)
    # Of a distance, "none" would be taken for 0.
    optional = not (needed or signature.symmetric or vocabulary.notations.get(number.number))
    replies = (*[Reply("None", passed=(ruled_out(words),))] * optional, Reply(_DONT_KNOW, passed=(words,)))
    question, clause = question_sentence(vocabulary, number), cite_number(book.rulebook, number.number)
    return FollowUp(words, question, replies, number=sentence, needed=needed, clause=clause)


def ask_kind(book: OpenBook, thing: str, kinds: Sequence[str], *, needed: bool) -> FollowUp:
    """One choice among kinds that exclude each other."""
    say = Spoken(book.rulebook.vocabulary)
    choices = tuple(Reply(kind, (say.statement(s.Is(thing, kind)),)) for kind in kinds)
    lines = tuple(each.lines[0] for each in choices)
    none = Reply("None of these", tuple(say.statement(s.Is(thing, kind, positive=False)) for kind in kinds))
    question = which_kind(book.rulebook.vocabulary, thing, kinds)
    replies = (*[none] * (not needed), Reply(_DONT_KNOW, passed=lines))
    return FollowUp(" or ".join(lines), question, replies, choices, needed=needed)


def ask_facts(book: OpenBook, timeline: Timeline, facts: tuple[str, ...]) -> FollowUp:
    """Whether all of a set of unstated facts are so."""
    words = in_words(facts, timeline.db.names)
    another = _of_another(book, timeline, facts[0]) if len(facts) == 1 else None
    closing = denial(book, facts[0]) if len(facts) == 1 and not another and "another " not in words else None
    no = Reply("No", (closing,) if closing else (), (ruled_out(words),) * (not closing))
    replies = Reply("Yes", facts), no, Reply(_DONT_KNOW, passed=(words,))
    return FollowUp(words, plainly(book.rulebook.vocabulary, _question(book, timeline, facts, another)), replies)


def _question(book: OpenBook, timeline: Timeline, facts: Sequence[str], another: s.Statement | None) -> str:
    points = [another] if another else [_point(book, each) for each in in_order(facts)]
    plain = [each for each in points if each and getattr(each, "positive", True)]
    if len(plain) < len(points):
        return f"Is it true that {in_words(facts, timeline.db.names)}?"
    return whether_all(book.rulebook.vocabulary, plain, timeline.db.names)


def _point(book: OpenBook, fact: str) -> s.Statement | None:
    """A fact as one statement, unless it brings in a thing with no name, such as `a Woods`."""
    try:
        situation = stated_in(book, [fact])
    except InputError:
        return None
    is_named = all(each.removeprefix("the ") in situation.unique for each in situation.unnamed)
    said = situation.facts[-1].statement if is_named and situation.facts else None
    if isinstance(said, s.Is) and said.kind in book.rulebook.vocabulary.game_states:
        return replace(said, thing="there")
    return said


def respelt(book: OpenBook, passed: str) -> str:
    """A fact that a link has passed over, as it is worded today: `pikes are Archers` for `pikes is an Archer`."""
    point = _point(book, passed)
    return Spoken(book.rulebook.vocabulary).statement(point) if point else passed


def possible_kinds(timeline: Timeline, thing: str, kinds: Sequence[str]) -> list[str]:
    """Those that a player could state, and that nothing said at the start rules out."""
    db, derived = timeline.moments[0].db, timeline.program.vocabulary.derived
    return [
        kind
        for kind in kinds
        if ("kind", kind) not in derived
        and not any(each.status == "held" for each in db.foes([db.literal_of(ir.kind_atom(kind, thing))]))
    ]


def rival_kinds(timeline: Timeline, fact: s.Is, likelihood: Mapping[str, float]) -> list[str]:
    """The kind, with others that are declared to exclude it and each other, in the book's order."""
    vocabulary = timeline.program.vocabulary
    apart = {frozenset((each.first, each.second)) for each in vocabulary.disjoint}
    rivals = [kind for kind in vocabulary.kinds if {kind, fact.kind} in apart and kind not in a.BUILT_IN]
    group = [fact.kind]
    for kind in sorted(possible_kinds(timeline, fact.thing, rivals), key=lambda kind: -likelihood[kind]):
        group += [kind] * all({kind, each} in apart for each in group)
    return [kind for kind in vocabulary.kinds if kind in group]


def denial(book: OpenBook, fact: str) -> str | None:
    """The line that closes the point: `x is not in a Woods` for `x is in a Woods`."""
    situation = stated_in(book, [fact])
    *kinds, main = (each.statement for each in situation.facts)
    if not isinstance(main, s.Is | s.Related):
        return None
    described = {
        name: with_article(" ".join(term(each.kind) for each in kinds if isinstance(each, s.Is) and each.thing == name))
        for name in situation.unnamed
        if name.removeprefix("the ") not in situation.unique
    }
    if isinstance(main, s.Is) and described:
        return None
    denied = substitute(replace(main, positive=not main.positive), described)
    line = Phrasebook(book.rulebook.vocabulary).statement(denied)
    try:
        situation_in(book, [line])
    except InputError:
        return None
    return line


def _of_another(book: OpenBook, timeline: Timeline, fact: str) -> s.Statement | None:
    """`x charges another Unit`, if the fact is `x charges a Unit` and that is so already. No line denies just that."""
    try:
        question = question_in(book, timeline, fact, Place())
    except InputError:
        return None
    if not question.some or put(timeline, question).judgement.verdict != "yes":
        return None
    say = PlainEnglish(book.rulebook.vocabulary)
    asked = substitute(question.asked, {thing.name: f"another {say.noun(thing.kinds)}" for thing in question.some})
    return asked if isinstance(asked, s.Statement) else None
