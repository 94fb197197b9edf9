from dataclasses import replace

import pytest

from rulewright.ontology.errors import InputError
from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.language.printer.book_printer import rule_lines
from rulewright.ontology.model import ast as s
from rulewright.ontology.owl.mapping.validate import require_sound
from rulewright.ontology.owl.rdf.serialization import serialize_graph
from rulewright.queries import ask, open_files, sparql
from rulewright.queries.rule_graph.rule_edges import Uses
from rulewright.queries.wording.rule_sentences import rule_sentence
from rulewright.reasoner.compiler.inline_lets import inline_lets

TERMS = """Foot is a kind of Unit
Shaken is a state
Let Loose is a state
Overrun is a modifier to melee
relation: a Unit attacks a Unit
number: the strength of a Unit
number: the hour
scale: Nerve is Bold, Steady, Timid
number: the nerve of a Unit (on the Nerve scale)
event: a Unit rolls a number
"""
ATTACK = "if a Unit (attacker) attacks a Unit (defender)"
ODDS = "the strength of the attacker / the strength of the defender"
OVERRUN = f"{ATTACK}\nlet the odds be {ODDS}\nand the odds is at least 3\nthen the attacker gets Overrun worth the odds"
WRITTEN_OUT = f"{ATTACK}\nand {ODDS} is at least 3\nthen the attacker gets Overrun worth {ODDS}"
COUNT = "count(a Foot (other) where the other attacks the defender)"
# Each rule with lets, and the same without.
RULES = [
    (OVERRUN, WRITTEN_OUT),
    (OVERRUN.replace("\nlet", "\nand let"), WRITTEN_OUT),
    (OVERRUN.replace("\nlet", " and let").replace("\n", " "), WRITTEN_OUT),
    (OVERRUN.replace("let the odds", "Let Odds"), WRITTEN_OUT),
    (
        "let the dusk be the hour + 1\nlet the to-hit be the dusk * 2\nif the to-hit is 4\nthen a Foot is Shaken",
        "if (the hour + 1) * 2 is 4\nthen a Foot is Shaken",
    ),
    (
        "let the nerve be the nerve of a Foot\nunless the nerve is better than Timid\nthen the Foot is Shaken",
        None,
    ),
    (
        "when a Unit rolls a number (roll)\nlet the loss be the roll - 1\nthen the strength of the Unit goes down by the loss",
        "when a Unit rolls a number (roll)\nthen the strength of the Unit goes down by the roll - 1",
    ),
    (
        f"{ATTACK}\nlet the crowd be {COUNT}\nthen the attacker gets Overrun worth the crowd",
        f"{ATTACK}\nthen the attacker gets Overrun worth {COUNT}",
    ),
    (f"{ATTACK}\nunless the hour is 1\nlet the spare be 2\nthen the defender is Shaken", None),
]


def files(rule):
    return {"rules.md": f"## [1] All\n```rules\n{TERMS}rule r:\n{rule}\n```\n"}


def parsed(rule):
    return parse_book(files(rule)).clauses[0].rules[0]


def exported(rule):
    return serialize_graph(open_files(files(rule)).graph(), "turtle")


@pytest.mark.parametrize(("rule", "written_out"), [each for each in RULES if each[1]])
def test_a_name_stands_for_its_sum(rule, written_out):
    assert inline_lets(parsed(rule)) == parsed(written_out)


@pytest.mark.parametrize("rule", [each[0] for each in RULES])
def test_a_let_survives_the_printer_and_the_graph(rule):
    book = open_files({"book.ttl": exported(rule)})
    assert book.rulebook.rules["r"] == parsed(rule)
    assert parsed("\n".join(rule_lines(parsed(rule), book.rulebook.vocabulary)[1:])) == parsed(rule)


def test_rulings_follow_a_let():
    book = open_files(files(OVERRUN))
    given = ["Red attacks Blue", "the strength of Red is 7"]
    assert ask(book, "the melee total of Red", [*given, "the strength of Blue is 2"])[0].value == "7/2"
    for more in ([], ["the strength of Blue is 2"], ["the strength of Blue is 3"]):
        ours, theirs = (ask(each, "Red gets Overrun", given + more) for each in (book, open_files(files(WRITTEN_OUT))))
        assert ours == theirs


def test_a_removed_rule_with_a_let_is_still_cited():
    rule = "rule weak:\nlet the size be the strength of a Foot\nif the size is 1\nthen the Foot is Shaken"
    book = {
        "rules.md": f"## [1] Terms\n```rules\n{TERMS}```\n## [2] Weak\n```rules\n{rule}\n```\n",
        "errata/one.md": "## [E1] Gone\n```rules\nremoves [2]\n```\n",
    }
    [answer] = ask(open_files(book), "Red is Shaken", ["Red is Foot", "the strength of Red is 1"])
    assert "[2] Weak" in " ".join(answer.why_not)


def test_a_gathering_can_be_used_twice_and_inside_another():
    total = "total(the crowd * the strength of a Foot (friend) where the friend attacks the defender)"
    rule = f"{ATTACK}\nlet the crowd be {COUNT}\nthen the attacker gets Overrun worth the crowd + {total}"
    given = [f"{name} {fact}" for name in ("Red", "Gold") for fact in ("is Foot", "attacks Blue")]
    given += ["the strength of Red is 3", "the strength of Gold is 4"]
    assert ask(open_files(files(rule)), "the melee total of Red", given)[0].value == "16"


def test_other_views_see_through_a_let():
    book = open_files(files(RULES[5][0]))
    rule, vocabulary = book.rulebook.rules["r"], book.rulebook.vocabulary
    assert ("number:the nerve of _", "blocks") in [(each.source, each.how) for each in Uses(vocabulary).links(rule)]
    assert ("nerve",) in map(tuple, sparql(book, "SELECT ?x WHERE { ?r rw:readsAbsenceOf/rdfs:label ?x }").rows)
    assert rule_sentence(rule, vocabulary) == (
        "A Foot is Shaken, unless the nerve is better than Timid, where the nerve is its nerve."
    )


def chain(step, length):
    return "\n".join(["let the n0 be the hour", *(f"let the n{n + 1} be {step.format(n)}" for n in range(length))])


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        ("let the hour be 2", "name-taken", "a declared number"),
        ("let the Foot be 2", "name-taken", "a kind"),
        (f"{ATTACK}\nlet the attacker be 2", "name-taken", "a label"),
        ("when a Unit rolls a number (roll)\nlet the roll be 2", "name-taken", "came with the event"),
        ("let the odds be 2\nlet the Odds be 3", "name-taken", "an earlier let"),
        ("if the odds is 2\nlet the odds be 3", "use-before-let", "before its let"),
        ("let the one be the two\nlet the two be the one", "use-before-let", '"the two"'),
        ("let the odds be the odds + 1\nif the odds is 2", "let-uses-itself", "by itself"),
        ("let the odds be", "bad-let", "cannot read"),
        ("let the this or that be 2", "bad-let", "cannot name a sum"),
        ("let the odds be the strenth of a Unit\nif the odds is 2", "unknown-term", "strenth"),
        ("let the mood be the nerve of a Unit\nif the mood + 1 is 2", "wrong-type", "no arithmetic"),
        ("then a Unit is Shaken\nlet the odds be 2", "misplaced-line", 'follow "then"'),
        (chain("the n{0} + the n{0}", 12), "too-large", "2,000 parts"),
        (chain("floor(the n{0})", 110), "too-large", "100 deep"),
    ],
)
def test_a_mistake_is_named_once(lines, code, words):
    with pytest.raises(InputError) as raised:
        parsed(f"{lines}\nthen a Foot {'becomes' if 'when' in lines else 'is'} Shaken")
    [mistake] = raised.value.diagnostics
    assert (mistake.code, words in mistake.message) == (code, True)


def test_a_graph_with_a_use_but_no_let_is_refused():
    damaged = exported(OVERRUN).replace(b'rw:name "odds"', b'rw:name "evens"', 1)
    with pytest.raises(InputError, match="speaks of odds, which no let above it names"):
        open_files({"book.ttl": damaged})


def test_a_graph_with_a_let_inside_a_condition_is_refused():
    book, rule = parse_book(files(OVERRUN)), parsed(OVERRUN)
    nested = replace(rule, conditions=(*rule.conditions, s.Absent(s.Body((), rule.conditions[1:2]))))
    with pytest.raises(InputError, match="has a let inside another condition"):
        require_sound(replace(book, clauses=(replace(book.clauses[0], rules=(nested,)),)), "book.ttl")
