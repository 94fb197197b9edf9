"""`consult`: the best clauses for a question in the player's own words, its readings, and a reply if one is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.language.parser.situations.questions import read_question
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.left_out import LeftOut
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.amounts import amount_in, compared
from rulewright.queries.everyday.cells import cell_reading
from rulewright.queries.everyday.contrasts import hangs_on_the_roll
from rulewright.queries.everyday.dice_thrown import roll_in
from rulewright.queries.everyday.hearing import Hearing
from rulewright.queries.everyday.influences import influence_reading
from rulewright.queries.everyday.limits import limit_reading
from rulewright.queries.everyday.reader import Reader
from rulewright.queries.everyday.readings import Reading, reading_of
from rulewright.queries.everyday.restatements import restatements
from rulewright.queries.everyday.rolls import roll_reading
from rulewright.queries.everyday.sentences import words_of
from rulewright.queries.everyday.stated_figures import figure_reading
from rulewright.queries.everyday.table import Table
from rulewright.queries.everyday.trials import Trial, number_replied
from rulewright.queries.loading.inputs import Given, lines_of
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.retrieval.clause_index import ClauseIndex, Document, index_of
from rulewright.queries.retrieval.embedding import model_note
from rulewright.queries.retrieval.excerpts import excerpt_of
from rulewright.queries.rulings.answer_questions import ask
from rulewright.queries.rulings.results import Answer
from rulewright.queries.wording.questions import question_sentence

MOST_CHARACTERS = 2000
_MOST_WORDS_READ = 80
_CLAUSES, _CANDIDATES = 5, 8


@dataclass(frozen=True)
class FoundClause:
    number: str
    title: str
    excerpt: str


@dataclass(frozen=True)
class Consultation:
    """`reply` is yes, no or a number, from the first reading; None unless sure. `note` says how to get the model."""

    reply: str | None
    readings: tuple[Reading, ...]
    clauses: tuple[FoundClause, ...]
    note: str = ""
    drafted: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()

    @property
    def understood(self) -> str:
        """The sentence that goes with a reply. To ask if a thing is banned is the opposite of asking if it may be."""
        reading = self.readings[0]
        is_opposite = {self.reply, reading.answer.verdict} == {"yes", "no"}
        is_opposite = is_opposite or bool(reading.unmet and self.reply == "yes")
        turned = f"That gets a {'no' if self.reply == 'yes' else 'yes'}, so your question gets a {self.reply}."
        return " ".join(filter(None, ["I read that as:", reading.in_words, reading.why_not, turned * is_opposite]))


def consult(book: OpenBook, text: str, given: Given = ()) -> Consultation:
    """Answer a question in the player's own words, after the situation's last event."""
    if not text.strip():
        raise refuse("unreadable", "the question is empty", Place("question"), "ask it in your own words")
    if len(text) > MOST_CHARACTERS:
        message = f"the question is over the limit of {MOST_CHARACTERS:,} characters"
        raise refuse("too-long", message, Place("question"), "ask one thing at a time")
    index, table = index_of(book), Table(book, lines_of(given))
    documents = [each.document for each in index.rank(text, _CANDIDATES)]
    reply, readings, settled = _as_written(book, table, text)
    if not settled:
        reply, others = _in_own_words(book, table, index, text, documents)
        verdicts = [(each.answer.verdict, each.answer.by) for each in readings]
        unlike = (each for each in others if (each.answer.verdict, each.answer.by) not in verdicts)
        readings = others if reply else (*readings, *unlike)
    cited = (*readings[0].answer.clauses, readings[0].unmet) if reply else ()
    deciding = [index.by_id[id] for id in cited if id in index.by_id]
    clauses = list(dict.fromkeys([*deciding[:1], *documents]))[:_CLAUSES]
    found = tuple(FoundClause(each.number, each.title, excerpt_of(each.text, text)) for each in clauses)
    drafted = tuple(dict.fromkeys(id for each in readings for id in each.answer.drafted))
    # Logic that is left out may have been the exception.
    return Consultation(None if book.left_out else reply, readings, found, model_note(), drafted, book.left_out)


def _as_written(book: OpenBook, table: Table, text: str) -> tuple[str | None, tuple[Reading, ...], bool]:
    """As `ask` takes a question that is in the book's language, and whether that settles how to read it.

    It does not if the question is about a kind in general, and the answer hangs on the case.
    """
    try:
        question = read_question(book.lexicon, text, Place("question"), table.names, table.of_kind, explain=False)
        [answer] = ask(book, text, table.lines)
    except InputError:
        return None, (), False
    reading = Reading((), answer.question, (), answer, (), question_sentence(book.rulebook.vocabulary, question.asked))
    # An action cannot be done to the wrong kind of thing, but no rule says so.
    groundless = isinstance(question.asked, s.Acts) and not answer.by
    decided = answer.verdict in ("yes", "no") and not answer.untold and not groundless
    in_general = not table.names or bool(question.newcomers)
    denied = any(word.plain in f.NEGATIONS for word in words_of(text))
    settled = not in_general or (decided and not answer.to_check and not _rests_on_silence(answer))
    open_points = answer.explanation.doubts or answer.upstream_conflicts
    settled = settled and not (in_general and denied)
    reply = answer.verdict if isinstance(question.asked, s.Statement) else number_replied(answer)
    return reply if settled and decided and not (open_points or denied) else None, (reading,), settled


def _rests_on_silence(answer: Answer) -> bool:
    return any(step.how == "untold" for step in answer.explanation.proof)


def _in_own_words(
    book: OpenBook, table: Table, index: ClauseIndex, text: str, documents: Sequence[Document]
) -> tuple[str | None, tuple[Reading, ...]]:
    words = words_of(text, index.corrected)
    if not (book.rulebook.rules or book.rulebook.vocabulary.source) or len(words) > _MOST_WORDS_READ:
        return None, ()
    reader = Reader(book, table, words, [each.id for each in documents])
    if not reader.sure and (trial := _about_a_number(reader.hearing, table)):
        [full] = ask(book, trial.question, [*table.lines, *trial.given])
        return trial.reply, (reading_of(replace(trial, answer=full), ()),)
    readings = tuple(reading_of(*each) for each in reader.readings())
    return reader.sure.trial.reply if reader.sure else None, readings


def _about_a_number(hearing: Hearing, table: Table) -> Trial | None:
    """The sure reading of a question that puts a number up to be checked, or asks how one is arrived at."""
    trial = None
    if amount := amount_in(hearing):
        sure = Reader(hearing.book, table, amount.words, hearing.found).sure
        trial = compared(hearing, table, amount, sure.trial) if sure and not sure.ignored else None
    for other in () if trial else restatements(hearing):
        sure = Reader(hearing.book, table, other.words, hearing.found).sure
        if sure and sure.reply == other.settling and not sure.ignored:
            trial = replace(sure.trial, finding=other.reply)
    if not trial and (thrown := roll_in(hearing.words)):
        sure = Reader(hearing.book, table, thrown.rest, hearing.found, thrown.roll).sure
        is_its_roll = sure and not sure.ignored and hangs_on_the_roll(hearing, table, sure.trial, thrown.purpose)
        trial = sure.trial if sure and is_its_roll else None
    trial = trial or limit_reading(hearing, table) or roll_reading(hearing, table) or cell_reading(hearing, table)
    trial = trial or figure_reading(hearing, table) or influence_reading(hearing, table)
    return trial if trial and trial.reply else None
