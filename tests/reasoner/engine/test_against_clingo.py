import random
from collections import Counter
from itertools import combinations

import pytest

from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.language.printer.book_printer import document
from rulewright.queries import InputError, ask, open_files
from rulewright.queries.rulings.outcomes import outcomes
from tests.reasoner.oracle import PLACES, UNIT_KINDS, UNITS, expected, random_case
from tests.writing import clause, refusal


def opened(logic):
    """None for a book in which a conclusion hangs on its own absence."""
    try:
        return open_files({"rules.md": clause(1, "\n".join(logic))})
    except InputError as error:
        assert {each.code for each in error.diagnostics} <= {"absence-loop", "number-loop"}, str(error)
        return None


def sound_cases(seeds):
    for seed in seeds:
        case = random_case(seed)
        if (book := opened(case.logic)) and expected(case):
            yield seed, case, book


@pytest.mark.parametrize("batch", range(4))
def test_verdicts_agree_with_clingo(batch):
    seen = Counter()
    for seed in range(batch * 100, batch * 100 + 100):
        case = random_case(seed)
        if (book := opened(case.logic)) is None:
            continue
        wanted = expected(case)
        if wanted is None:
            assert refusal(outcomes, book, [], case.given).diagnostics[0].code == "facts-clash", seed
            continue
        found = outcomes(book, wanted, case.given)
        assert dict(zip(wanted, (each.verdict for each in found), strict=True)) == wanted, seed
        seen.update(each.verdict for each in found if each.by)
    assert min(seen["yes"], seen["no"], seen["conflict"]) > 5


def test_every_set_of_one_or_two_facts_that_changes_a_verdict_is_offered():
    facts = [f"{name} is {kind}" for name in UNITS[:2] for kind in UNIT_KINDS]
    facts += [f"{name} is in {place}" for name in UNITS[:2] for place in PLACES[:1]]
    facts += ["ann faces bob", "ann leads bob", "bob leads ann"]
    offered = 0
    for seed, case, book in sound_cases(range(25, 45)):
        given = [
            line for line in case.given if "cyd" not in line and (" is " not in line or "size" in line or "a " in line)
        ]
        questions = [each for each in case.questions if each.startswith("ann") and "cyd" not in each][::2]
        before = outcomes(book, questions, given)
        changing = {question: [] for question in questions}
        for added in (*combinations(facts, 1), *combinations(facts, 2)):
            try:
                after = outcomes(book, questions, [*added, *given])
            except InputError:
                continue
            for question, old, new in zip(questions, before, after, strict=True):
                if (
                    old.verdict != new.verdict
                    and not new.warnings
                    and not any({each} in changing[question] for each in added)
                ):
                    changing[question].append(set(added))
        for question, answer in zip(questions, ask(book, questions, given), strict=True):
            assert answer.searched_fully
            for added in answer.depends_on:
                assert outcomes(book, [question], [*added, *given])[0].verdict != answer.verdict, (
                    seed,
                    question,
                    added,
                )
            named = [{fact.replace(" is a ", " is ") for fact in each} for each in answer.depends_on]
            assert [each for each in changing[question] if each not in named] == [], (
                seed,
                question,
            )
            offered += sum(len(each) == 2 for each in changing[question])
    assert offered > 5


def test_shuffling_files_rules_and_facts_changes_nothing():
    compared = 0
    for seed, case, book in sound_cases(range(80)):
        chance = random.Random(seed)
        blocks = []
        for line in case.logic:
            continues = line.startswith(("if ", "and ", "then "))
            blocks = [*blocks[:-1], f"{blocks[-1]}\n{line}"] if continues else [*blocks, line]
        chance.shuffle(blocks)
        files = {f"{name}.md": clause(name, "\n".join(blocks[n::3])) for n, name in enumerate(chance.sample("abc", 3))}
        given = chance.sample(case.given, len(case.given))
        first, second = outcomes(book, case.questions, case.given), outcomes(open_files(files), case.questions, given)
        assert [(each.verdict, each.by) for each in first] == [(each.verdict, each.by) for each in second], seed
        compared += 1
    assert compared > 15


def test_a_book_put_back_into_words_reads_the_same():
    for seed, _, book in sound_cases(range(80)):
        again = parse_book(
            {"rules.md": document({"title": book.title}, "", book.book.clauses, book.rulebook.vocabulary)}
        )
        assert again == book.book, seed
