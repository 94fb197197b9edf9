"""A mistake comes with a fix, and following it mends the line."""

import random
import re
from pathlib import PurePosixPath

import pytest

from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.storage.book_files import book_files, bundled_books
from rulewright.queries import InputError
from rulewright.queries.authoring.fixes import fixes_of
from tests.writing import TERMS, clause, refusal


def followed(files, mistake):
    """The files with a mistake's lines corrected, and its declarations in a clause of their own."""
    name = PurePosixPath(mistake.place.file).as_posix()
    lines = files[name].split("\n")
    for edit in mistake.elsewhere:
        assert lines[edit.place.line - 1] == edit.source
        lines[edit.place.line - 1] = edit.corrected
    lines[mistake.place.line - 1] = mistake.corrected or lines[mistake.place.line - 1]
    added = {"zz-added.md": clause("added", "\n".join(mistake.declarations))} if mistake.declarations else {}
    return files | {name: "\n".join(lines)} | added


@pytest.mark.parametrize(
    ("logic", "fix"),
    [
        ("rule r:\n if a Unit is behind a Hill\n then the Unit gets Cover", ["Hill is a kind of Terrain", "relation: a Unit is behind a Terrain"]),
        ("rule r:\n if a Unit (x) does not see a Guard\n then x gets Cover", ["relation: a Unit sees a Unit"]),
        ("rule r: a Hidden Unit gets Cover", ["Hidden is a state"]),
        ("rule r: a Guard gets Fury to melee", ["Fury is a modifier to melee"]),
        ("rule r: a Guard gets Shock to rallying", ["Shock is a modifier to rallying"]),
        ("rule r: a Guard may not re-roll a test", ["action: a Unit may re-roll a test"]),
        ("rule r: the armour of a Guard is 3", ["number: the armour of a Unit"]),
        ("rule r:\n when a Unit panics\n then the Unit becomes Shaken", ["event: a Unit panics"]),
        ("rule r: at the end of the round, a Guard becomes Shaken", ["event: the round ends"]),
        ("rule r: when a Guard rolls 5 or more for fire, it becomes Shaken", ["event: a Unit rolls a number for fire"]),
        ("rule r:\n if a Unit has fired\n then the Unit gets Dread", ["if a Unit is Fired", "Fired is a state"]),
        ("rule r: the Cavalry gets Shock", ["rule r: a Cavalry gets Shock"]),
        ("rule r: a Guard gets Shock in melee", ["rule r: a Guard gets Shock to melee"]),
        ("rule r: a Gaurd gets Shok", ["rule r: a Guard gets Shock"]),
        ("Hussar is a Cavalry", ["Hussar is a kind of Cavalry"]),
        ("rule r: Galleys and Sloops may withdraw", ["Galley is a kind of Unit", "Sloop is a kind of Unit"]),
        ("rule r: a Unit that sees a Guard gets Dread", ["relation: a Unit sees a Unit"]),
        ("rule r: a Unit next to an enemy gets Dread", ["relation: a Unit is an enemy of a Unit (symmetric)"]),
        ("rule r: Units within 3 of a Guard get Dread", ["number: the distance from a Thing to a Thing (symmetric)"]),
        ("rule r: a Unit with 0 wounds is Routed", ["number: the wounds of a Unit"]),
        ("rule r: when a Unit rallies, it gains a Blast Marker", ["number: the Blast Markers of a Unit"]),
        ("rule r: a Unit that has moved gets Dread", ["rule r: a Unit that is Moved gets Dread", "Moved is a state"]),
        ("rule r: in turn 2 a Guard gets Dread", ["number: the turn"]),
        ("rule r: a Guard may pray once per turn", ["action: a Unit may pray"]),
        ("rule r: when a Guard rallies, all Units are Shaken", ["rule r: when a Guard rallies, all other Units are Shaken"]),
        ("Hussar is a type of Cavlry", ["Hussar is a kind of Cavalry"]),
        ("Hussars are Cavalry", ["Hussar is a kind of Cavalry"]),
        ("a Unit has a facing", ["number: the facing of a Unit"]),
        ("A Guard costs 12 points", ["rule guard-costs-12-points: the cost of a Guard is 12", "number: the cost of a Unit"]),
        ("rule r: a Guard gets Shock only against Cavalry", ["rule r: a Guard gets Shock against Cavalry"]),
        ("rule r: Guards get Shock against Infantry or Lancers in Woods", ["rule r: Guards get Shock against a Unit (other) if the other is an Infantry or a Lancer and the other is in Woods"]),
        ("rule r: when a Guard rallies, it becomes Shaken instead of Disordered", ["rule r: when a Guard rallies then the Guard becomes Shaken and the Guard stops being Disordered"]),
        ("rule r: a Shaken, Guard Lancer is Routed", ["rule r: a Shaken Guard Lancer is Routed"]),
        ("rule r: Guards ignore the Cover of their target", ["rule r: a Unit (target) does not get Cover against Guards"]),
        ("rule r: Guards get +1 to shooting from a Marsh", ["rule r: Guards get +1 to shooting if it is in a Marsh"]),
        ("rule r: when a Guard rallies, it becomes Shaken on a 1-3", ["rule r: when a Guard rallies and D6 is at most 3 then the Guard becomes Shaken"]),
        ("rule r: when a Guard rallies, it becomes Shaken on a 5 or 6", ["rule r: when a Guard rallies and D6 is at least 5 then the Guard becomes Shaken"]),
        ("rule r: Every Unit starts with 3 nerve", ["number: the nerve of a Unit"]),
        ("rule r: No Guard may shoot", ["action: a Unit may shoot"]),
        ("rule r: Only Guards may swim", ["action: a Unit may swim"]),
        ("All Guards are Swift", ["rule all-guards-are-swift: All Guards are Swift", "Swift is a state"]),
        ("All Hussars are Cavalry", ["Hussar is a kind of Cavalry"]),
        ("Every Hussar is a Cavalry", ["Hussar is a kind of Cavalry"]),
        ("When a Unit is hit it loses 1 nerve", ["rule unit-is-hit-it: when a Unit is hit then the Unit loses 1 nerve", "number: the nerve of a Unit", "event: a Unit is hit"]),
        ("rule r: When a Shaken Unit rests it regains 2 strength", ["rule r: when a Shaken Unit rests then the Unit regains 2 strength", "event: a Unit rests"]),
        ("rule r: Whenever a Unit falls it becomes Shaken", ["rule r: when a Unit falls then the Unit becomes Shaken", "event: a Unit falls"]),
        ("rule r: Guards that aim get +2 in melee, except against a Unit in a Woods or a Marsh", ["rule r: Guards that are Aiming get +2 in melee against a Unit (target) unless the target is in a Woods or a Marsh", "Aiming is a state"]),
    ],
)  # fmt: skip
def test_a_mistake_gives_the_line_or_the_declaration_that_mends_it(logic, fix):
    files = {"rules.md": clause(1, TERMS) + clause(2, logic)}
    mistake = refusal(parse_book, files).diagnostics[0]
    assert [*filter(None, [mistake.corrected.strip()]), *mistake.declarations] == fix
    parse_book(followed(files, mistake))


@pytest.mark.parametrize(
    ("logic", "words"),
    [
        ("rule r: a Guard counts as a Lancer for [1]", "name both kinds"),
        ("rule r: Routed Units cannot do anything useful", "name each action"),
        ("rule r: if the target is Shaken, it gets Dread", "a Unit (target)"),
    ],
)
def test_what_no_line_can_say_gets_advice_and_no_fix(logic, words):
    [mistake] = refusal(parse_book, {"rules.md": clause(1, TERMS) + clause(2, logic)}).diagnostics
    assert words in mistake.hint
    assert not (mistake.corrected or mistake.declarations)


@pytest.mark.parametrize("logic", ["No Hussars are Cavalry", "rule r: Most Guards may withdraw"])
def test_a_function_word_is_no_term_even_where_nothing_else_would_read(logic):
    [mistake] = refusal(parse_book, {"rules.md": clause(1, TERMS) + clause(2, logic)}).diagnostics
    assert not (mistake.corrected or mistake.declarations)


def test_a_book_that_declares_a_function_word_keeps_it():
    [only] = parse_book(
        {"rules.md": clause(1, "Most is a state\nCalm is a state\nrule r: Most Units are Calm")}
    ).clauses
    assert "Most" in only.rules[0].things[0].kinds


@pytest.mark.parametrize(
    ("logic", "fixes"),
    [
        ("rule r: a Dragon may withdraw", ["Dragoon", "Dragon is a kind of Unit"]),
        ("rule r: a Guard may shout", ["shoot", "action: a Unit may shout"]),
        ("rule r: a Dragooon may withdraw", [""]),
    ],
)
def test_an_english_word_near_a_term_may_be_respelt_or_declared(logic, fixes):
    files = {"rules.md": clause(1, f"{TERMS}Dragoon is a kind of Unit\naction: a Unit may shoot") + clause(2, logic)}
    [mistake] = refusal(parse_book, files).diagnostics
    assert [words for words, _ in fixes_of(mistake)] == fixes
    assert all(words in mistake.hint and mends(files, fix) for words, fix in fixes_of(mistake))


def misspelt(line, chance):
    word = chance.choice(list(re.finditer(r"[A-Za-z]{5,}", line)) or [None])
    at = word and chance.randrange(word.start() + 1, word.end() - 1)
    return word and line[:at] + chance.choice([line[at + 1] + line[at], line[at + 1]]) + line[at + 2 :]


SLIPS = {
    "a misspelling": misspelt,
    "an undeclared name": lambda line, _: re.sub(r"\b(gets|is an?|is) [A-Z][\w ]+$", r"\1 Quixotic", line),
    "an undeclared number": lambda line, _: re.sub(r"\bthe [a-z]+ of (?=the|a)", "the gumption of ", line, count=1),
    "an undeclared action": lambda line, _: re.sub(r"\bmay (not )?[a-z]+", r"may \1yodel", line, count=1),
    "becomes for is": lambda line, _: re.sub(r"(then the \w+) is (?=[A-Z])", r"\1 becomes ", line),
}


def advice_on(book, slip, count):
    """For lines of a bundled book's rules with the slip made: the mistake, and whether its fix mended the book."""
    files, chance = book_files(bundled_books()[book]), random.Random(slip)
    lines = [
        (name, line)
        for name, text in sorted(files.items())
        for line in re.findall(r"(?m)^ +(?:if|and|then|unless) .*", text)
    ]
    chance.shuffle(lines)
    for name, line in lines:
        broken = SLIPS[slip](line, chance)
        if count and broken and broken != line:
            spoilt = files | {name: files[name].replace(f"{line}\n", f"{broken}\n", 1)}
            try:
                parse_book(spoilt)
            except InputError as error:
                count -= 1
                mistake = error.diagnostics[0]
                right = slip != "a misspelling" or mistake.corrected.casefold() == line.casefold()
                yield mistake, right and mends(spoilt, mistake)


def mends(files, mistake):
    try:
        return bool(parse_book(followed(files, mistake)))
    except InputError:
        return False


@pytest.mark.parametrize("slip", SLIPS)
def test_the_advice_mends_a_bundled_books_rules(slip):
    results = list(advice_on("wrg6", slip, 3))
    assert results
    assert [str(mistake) for mistake, mended in results if not mended] == []
