import pytest

from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.queries import ask, open_files, ruling
from tests.writing import TERMS, book, clause, refusal


@pytest.mark.parametrize(
    ("logic", "code", "words"),
    [
        ("rule r: a Lancer gets Shok", "unknown-term", "did you mean Shock?"),
        ("rule r: a Lanser gets Shock", "unknown-term", "did you mean Lancer?"),
        ("rule r: a Lancer may entr a Woods", "unknown-term", "did you mean enter?"),
        ("rule r:\n if a Unit chargs a Guard\n then the Guard gets Shock", "unknown-term", "did you mean charges?"),
        ("rule r: the strenth of a Unit is 1", "unknown-term", "did you mean strength?"),
        ("rule r: a Lancer gets Zzz", "unknown-term", '"Zzz is a modifier"'),
        ("Hussar is a kind of Cavalery", "unknown-term", "did you mean Cavalry?"),
        ("relation: a Unit hides in a Terain", "unknown-term", "did you mean Terrain?"),
        ("relation: a Unit waits", "bad-declaration", "relation: a Unit is in a Terrain"),
        ("relation: a Unit follows a Unit (transitive, at most one)", "bad-option", "both"),
        ("relation: a Unit follows a Unit (sideways)", "bad-option", "symmetric"),
        ("Flank is a modifier worth lots to melee", "bad-worth", "worth +2 to melee"),
        ("Flank is a modifier worth 0,5 to melee", "bad-worth", "decimal point"),
        ("Shock is a modifier worth +3 to melee", "declared-twice", "[1] and [2]"),
        ("Hussar is a Cavalry", "not-a-family", "is a kind of Cavalry"),
        ("Guard is also called horse", "name-taken", "Cavalry"),
        ("Hen is a kind of Egg\nEgg is a kind of Hen", "kind-circle", "Egg and Hen"),
        ("rule r overrides nonesuch: a Lancer gets Shock", "unknown-rule", "nonesuch"),
        ("rule r: a Lancer gets Shock\nrule R: a Guard gets Shock", "rule-twice", "in force already"),
        ("rule r:\n if a Unit is Shaken", "no-conclusion", "concludes nothing"),
        ("then a Unit is Shaken", "no-rule", "rule NAME:"),
        ("rule r:\n if a Unit charges a Unit\n then the Unit gets Shock", "which-thing", "a Unit (first) charges"),
        ("rule r: the Cavalry gets Shock", "unknown-thing", "bring it in"),
        ("rule r:\n if a Unit is not in a Woods\n then the Unit may enter the Woods", "out-of-scope", "another line"),
        ("rule r:\n if a Unit is Shaken\n unless the Unit is a Guard\n and the Unit is Routed\n then the Unit gets Dread", "misplaced-line", "two readings"),
        ("rule r:\n if a Unit is Shaken and the Unit is a Guard or the Unit is Routed\n then the Unit gets Dread", "unreadable", "brackets"),
        ("rule r: a Unit is Shaken or Routed", "vague-conclusion", "one rule for each"),
        ("rule r: a Unit gets a Terrain Benefit", "vague-conclusion", "Cover, Height"),
        ("rule r: a Unit gets Shock to shooting", "wrong-purpose", "not a modifier to shooting"),
        ("rule r: a Unit becomes Shaken", "effect-without-event", "when"),
        ("rule r:\n when a Unit rallies\n then the Unit gets Shock", "not-an-effect", "becomes"),
        ("rule r overrides r: a Unit gets Shock", "override-circle", "r overrides r"),
        ("rule liar:\n if a Unit is not Shaken\n then the Unit is Routed", "absence-loop", "through Shaken, in rule liar"),
        ("rule r: the move of a Unit is the move of the Unit / 2", "number-loop", "move is worked out from itself"),
        ("rule r: a Unit gets Shock\nrule off:\n if a Terrain is a Woods\n then r does not apply", "no-shared-label", "at all"),
        ("removes [1]", "not-a-sheet", "errata/"),
        ("table: Odds", "bad-table", "0 Markdown tables"),
        ('rule r: a Unit gets "Shock', "open-quote", "never closed"),
        ("rule r: the move of a Unit is " + "9" * 60, "too-large", "digits"),
        ("rule r: the move of a Unit is " + "(" * 30 + "1" + ")" * 30, "too-deep", "nested"),
        ("rule r: the move of a Unit is " + "1 + " * 300 + "1", "too-long", "words"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_book_has_its_place_cause_and_cure(logic, code, words):
    [mistake] = refusal(book, logic).diagnostics
    assert (mistake.code, mistake.place.file) == (code, "rules.md")
    assert mistake.place.line > TERMS.count("\n")
    assert words in str(mistake)


def test_a_mistake_points_at_its_words():
    text = "## A\n```rules\nSwamp is a kind of Terrain\nrelation: a Unit is in a Terrain\nrule r: a Unit is in a Swmap\n```"
    assert str(refusal(parse_book, {"rules.md": text})).splitlines() == [
        'rules.md:5: unknown term "Swmap"',
        "  5 | rule r: a Unit is in a Swmap",
        "    |                        ^^^^^ did you mean Swamp?",
    ]


def test_independent_mistakes_come_in_one_run_and_their_consequences_do_not():
    logic = (
        "Hussar is a kind of Cavalery\nrule a:\n if a Unt (x) is Shaken\n and the x is a Hussar\n then the x gets Shok"
    )
    assert [each.message for each in refusal(book, logic).diagnostics] == [
        f'unknown term "{word}"' for word in ("Cavalery", "Unt", "Shok")
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("## A\n```rule\nX is a state\n```", "fence-label"),
        ("## A\n```ruels\nX is a state\n```", "fence-label"),
        ("## A\n```rules:\nX is a state\n```", "fence-label"),
        ("## A\n```examples\nx is a Unit\n```", "fence-label"),
        ("## A\n```\nrule r: a Unit is a Unit\n```", "fence-label"),
        ("## A\n```rules\nX is a state\n## B\n", "open-fence"),
        ("## A\n```rules\nX is a state\n## B\n```rules\nY is a state\n```", "open-fence"),
        ("## A\n\n    ```rules\n    X is a state\n    ```", "swallowed-fence"),
        ("## [1] A\n## [1] B", "id-twice"),
        ("---\nlanguage: 2\n---\n## A", "newer-language"),
    ],
)
def test_logic_is_never_skipped_silently(text, code):
    assert [each.code for each in refusal(parse_book, {"rules.md": text}).diagnostics] == [code]


@pytest.mark.parametrize(
    ("given", "code", "words"),
    [
        (["x is Shakn"], "unknown-term", "did you mean Shaken?"),
        (["x is in a Wods"], "unknown-term", "did you mean Woods?"),
        (["x chargs y"], "unknown-term", "did you mean charges?"),
        (["x charges y charges z"], "two-readings", '"x" charges "y charges z"'),
        (["x is a Lancer", "x is Infantry"], "facts-clash", "nothing is both Infantry and Cavalry"),
        (["x is Routed", "x is not Shaken"], "facts-clash", "Routed is a kind of Shaken"),
        (["x is in north", "x is in south"], "facts-clash", "at most one"),
        (["x is in y", "y charges x"], "facts-clash", "nothing is both Unit and Terrain"),
        (["the move of x is 1", "the move of x is 2"], "facts-clash", "the move of x is 1"),
        (["x is a Guard", "x is in a Marsh"], "impossible", '"x is in the Marsh"'),
        (["the move of x is at least 3"], "vague-fact", "definite"),
        (["the move of x is 1/0"], "division-by-zero", "zero"),
        (["the move of x is 1,000"], "unreadable", "no commas"),
        (["x is in a Woods", "y is in a Woods", "z is in the Woods"], "which-individual", "give it a name"),
        (["then x dances"], "unknown-event", "bursts through"),
        (["x rallies"], "event-without-then", "then"),
        (["then x is Shaken"], "fact-as-event", "then now"),
        (["then x rallies", "x is Shaken"], "fact-after-event", "x is Shaken"),
    ],
)
def test_a_mistake_in_a_situation(given, code, words):
    [mistake] = refusal(ruling, book("impossible: a Guard is in a Marsh"), given).diagnostics
    assert (mistake.code, mistake.place.file, mistake.place.line) == (code, "given", len(given))
    assert words in str(mistake).replace("Terrain and Unit", "Unit and Terrain")


def test_mistakes_in_questions_come_together():
    error = refusal(ask, book(), ["does militai get Shock?", "does militia get Shok?", ""], ["militia is Shaken"])
    assert [each.hint for each in error.diagnostics][:2] == ["did you mean militia?", "did you mean Shock?"]
    assert len(error.diagnostics) == 3


def test_a_join_that_explodes_is_stopped(monkeypatch):
    monkeypatch.setattr("rulewright.ontology.limits.MATCHES", 5_000)
    things = "\n and ".join(f"a Unit (u{n}) is Shaken" for n in range(6))
    opened = open_files({"rules.md": clause(1, TERMS + f"rule crowd:\n if {things}\n then the u0 gets Dread")})
    assert "rule crowd has over 5,000 ways" in str(refusal(ruling, opened, [f"x{n} is Shaken" for n in range(30)]))
