"""Making a solver's situation one that could be met on a table."""

from collections.abc import Iterator

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.printer.statement_printer import Phrasebook
from rulewright.ontology.model import ast as s
from rulewright.queries.loading.inputs import situation_in
from rulewright.queries.loading.pipeline import OpenBook
from rulewright.queries.play.edit_situation import is_step
from rulewright.queries.rulings.playing import play


def weaker_facts(book: OpenBook, lines: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Pairs of a line and a mutual relation that follows from it, such as contact from a flank attack."""
    vocabulary, say = book.rulebook.vocabulary, Phrasebook(book.rulebook.vocabulary)
    mutual = [
        each.pattern
        for each in vocabulary.of_sort("relation")
        if each.symmetric and ("relation", each.pattern) not in vocabulary.derived
    ]
    for line in (each for each in lines if not is_step(each)):
        try:
            situation = situation_in(book, [line])
            db = play(book.program, situation).db
        except InputError:
            continue
        for fact in (each.statement for each in situation.facts):
            if isinstance(fact, s.Related) and fact.relation not in mutual:
                one, other = db.position[fact.subject], db.position[fact.object]
                for each in (each for each in mutual if db.having(f"relation:{each}")):
                    if db.links[f"relation:{each}"].get(one, 0) >> other & 1:
                        yield line, say.statement(s.Related(each, fact.subject, fact.object))
