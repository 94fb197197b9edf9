"""A book with mistakes: all of them at once, and the rest of the book meanwhile."""

import json

import pytest

from rulewright.queries import InputError, ask, check, consult, export, odds, open_book, open_files, ruling, search
from rulewright.queries.authoring.read_back import read_back
from rulewright.queries.wording.verdict_style import look_of
from rulewright.ui.cli import main

BOOK = """\
## [1] Terms
```rules
Cavalry is a kind of Unit
Shaken is a state
Woods is a kind of Terrain
Marsh is a kind of Terrain
Bog is a kind of Marsh
Shock is a modifier worth +2 to melee
Dread is a modifier worth -1 to melee
relation: a Unit is in a Terrain
relation: a Unit charges a Unit
action: a Unit may enter a Terrain
number: the nerve of a Unit
```
## [2] Charging
A charge brings Shock.
```rules
rule shock:
  if a Unit (attacker) charges a Unit (defender)
  then the attacker gets Shock
rule nerve: the nerve of a Unit is 2D6
```
## [3] Bad going
Not where hawthorn grows.
```rules
rule bad-going overrides shock:
  if a Unit (attacker) charges a Unit (defender)
  and the defender is in a Woods
  then the attacker does not get Shock
rule dread: a Shaken Unit gets Dread
```
## [4] Bogs
Hooves sink in peat.
```rules
rule shy: a Cavalry may not enter a Bog
```
## [5] Horse
Riders fear nothing.
```rules
rule brave overrides dread: a Cavalry does not get Dread
```
"""
TYPO = BOOK.replace("is in a Woods", "is in a Wods")
LOOP = "## [6] Loop\n```rules\nrule loop:\n  if a Unit is not Shaken\n  then the Unit is Shaken\n```\n"
GIVEN = ["lancers charges militia", "militia is in a Woods"]


def opened(text, **sheets):
    return open_files({"rules.md": text} | {f"errata/{name}.md": each for name, each in sheets.items()}, lenient=True)


def gaps(book):
    return {each.clause: each.rules for each in book.left_out}


def test_a_strict_error_has_the_mistakes_of_every_pass_and_points_to_the_flag():
    files = {
        "rules.md": TYPO
        + LOOP
        + "## [7] Twice\n```rules\nrule shy: a Shaken Unit may not enter a Bog\n```\n"
        + "## [8] Aim\n```rules\nAim is a modifier to shooting\nrule aim: a Unit gets Shock to shooting\n```\n"
        + "## [9] Circle\n```rules\nshock overrides nerve\nnerve overrides shock\n```\n",
        "errata/one.md": "---\ndate: soonish\n---\n## [E1] One\n```rules\nreplces [2]\n```\n",
        "errata/two.md": "## [E2] Two\n```rules\nreplaces [5]\n```\n## [E3] Three\n```rules\nreplaces [5]\n```\n",
    }
    with pytest.raises(InputError) as refused:
        open_files(files)
    codes = [each.code for each in refused.value.diagnostics]
    wanted = ["unreadable", "replaced-twice", "unknown-term", "absence-loop", "rule-twice", "override-circle"]
    assert set(wanted) < set(codes)
    assert len(codes) == len(wanted) + 2, "the date and the purpose, and nothing that only follows from the others"
    assert "--lenient" in str(refused.value)


def test_a_loop_is_found_beside_a_typo_in_the_same_clause():
    with pytest.raises(InputError) as refused:
        open_files({"rules.md": BOOK + LOOP.replace("rule loop", "rule typo: a Unit gets Shok\nrule loop")})
    assert [each.code for each in refused.value.diagnostics] == ["unknown-term", "absence-loop"]


def test_a_sound_book_opens_the_same_either_way():
    book = opened(BOOK)
    assert (book.left_out, book.edition) == ((), "as written")
    assert ask(book, "lancers gets Shock", GIVEN) == ask(open_files({"rules.md": BOOK}), "lancers gets Shock", GIVEN)


def test_a_clause_loses_all_its_rules_and_a_rule_that_overrides_one_stays():
    book = opened(TYPO)
    assert gaps(book) == {"3": ("bad-going", "dread")}
    assert [each.place.line for each in book.left_out[0].mistakes] == [28]
    assert ask(book, "horse gets Dread", "horse is Cavalry")[0].by == ("brave",)


def test_a_rule_that_only_switches_off_a_left_out_one_is_named_too():
    book = opened(TYPO + "## [6] Pride\n```rules\nrule proud:\nif a Unit is Cavalry\nthen dread does not apply\n```\n")
    assert gaps(book) == {"3": ("bad-going", "dread"), "6": ("proud",)}


def test_what_needs_a_broken_declaration_goes_too_and_is_not_called_a_mistake():
    book = opened(BOOK.replace("Marsh is a kind of Terrain", "Marsh is a kind of Terain"))
    terms, bogs = book.left_out
    assert terms.lines == ("Marsh is a kind of Terain", "Bog is a kind of Marsh")
    assert (bogs.clause, bogs.rules, bogs.mistakes) == ("4", ("shy",), ())
    assert "needs something that is left out" in bogs.sentence
    assert ask(book, "lancers gets Shock", GIVEN)[0].verdict == "no"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  and the defender is in", "  adn the defender is in"),
        ("  and the defender is in a Woods", '  and the defender is in a "Woods'),
        ("does not get Shock\n", "does not get Shock\n  unles the attacker is Cavalry\n"),
        ("rule bad-going overrides shock:", "rule bad-going overrides:"),
        ("grows.\n```rules", "grows.\n```rulse"),
        ("gets Dread\n```", "gets Dread"),
    ],
)
def test_no_rule_is_half_read_and_no_prose_is_lost(old, new):
    book = opened(BOOK.replace(old, new))
    assert "3" in gaps(book)
    assert {"shock", "shy"} <= set(book.rulebook.rules)
    assert "bad-going" not in book.rulebook.rules
    assert [search(book, word).hits[0].place for word in ("hawthorn", "peat")] == ["3", "4"]


def test_a_taken_id_leaves_the_first_clause_alone():
    book = opened(BOOK.replace("[4] Bogs", "[2] Bogs"))
    assert gaps(book) == {"bogs": ("shy",)}
    assert book.rulebook.clause_of["shock"] == "2"


def test_a_broken_erratum_does_not_bring_back_the_rule_that_it_replaces():
    book = opened(BOOK, one="## [E1] Bogs\nNew.\n```rules\nreplaces [4]\nrule bold: a Cavalry may entr a Bog\n```\n")
    assert gaps(book) == {"E1": ("bold",)}
    assert ask(book, "may a Cavalry enter a Bog?")[0].verdict == "silent"
    assert ask(book.in_edition("none"), "may a Cavalry enter a Bog?")[0].verdict == "no"


def test_no_answer_reads_as_sure_when_the_exception_is_left_out():
    book = opened(TYPO)
    [answer] = ask(book, "lancers gets Shock", GIVEN)
    assert (answer.verdict, answer.provisional, look_of(answer)) == ("yes", True, "depends")
    assert "not sure: logic in [3] is left out" in answer.headline
    for each in (answer, ruling(book, GIVEN), odds(book, "the nerve of lancers", GIVEN)):
        assert each.left_out == book.left_out
        assert "logic in [3] is left out" in each.warnings[0]
    assert b"is left out, because of mistakes" in export(book, "book.md")


@pytest.mark.parametrize("question", ["does a Cavalry get Dread?", "do cavalry suffer dread"])
def test_consult_gives_its_reading_but_no_reply(question):
    sound, found = (consult(opened(text), question) for text in (BOOK, TYPO))
    assert (sound.reply, found.reply) == ("no", None)
    assert "not sure" in found.readings[0].answer.headline
    assert [each.clause for each in found.left_out] == ["3"]


def test_a_read_back_does_not_pass_over_an_exception_that_is_left_out():
    sound, found = (read_back(opened(text), "2", tables=False).rules[0] for text in (BOOK, TYPO))
    assert "bad-going" in sound.says and "left out" not in " ".join(sound.defaults)
    assert found.defaults[0] == "Logic in [3] is left out, and may hold an exception to this."


def test_such_a_book_does_not_pass_its_check():
    report = check(opened(TYPO), 2)
    assert (report.passed, report.findings[0].kind, report.findings[0].clauses) == (False, "left-out", ("3",))
    assert "No contradiction" not in report.summary


def test_a_house_ruling_with_a_mistake_is_still_refused():
    book = opened(TYPO)
    with pytest.raises(InputError, match="Shok"):
        book.with_house_rules("## [H1] Ours\n```rules\nrule ours: a Cavalry gets Shok\n```\n")
    assert gaps(book.with_house_rules("## [H1] Ours\n```rules\nrule ours: a Cavalry gets Shock\n```\n")) == gaps(book)


def test_a_house_sheet_given_with_the_book_is_left_out_like_the_rest(tmp_path):
    (tmp_path / "book.md").write_text(BOOK)
    (tmp_path / "house.md").write_text("## [H1] Ours\n```rules\nrule ours: a Cavalry gets Shok\n```\n")
    assert gaps(open_book(tmp_path / "book.md", house=[tmp_path / "house.md"], lenient=True)) == {"H1": ("ours",)}


@pytest.mark.parametrize(
    ("text", "errata", "code"),
    [("---\nlanguage: 9\n---\n" + BOOK, "all", "newer-language"), (TYPO, "E9", "unknown-entry")],
)
def test_what_leaving_out_cannot_mend_is_refused(text, errata, code):
    with pytest.raises(InputError) as refused:
        open_files({"rules.md": text}, errata=errata, lenient=True)
    assert [each.code for each in refused.value.diagnostics] == [code]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (tmp_path / "book.md").write_text(TYPO)
    monkeypatch.chdir(tmp_path)

    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main(list(words))
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "line",
    [
        "ask|a Cavalry gets Dread",
        "ruling",
        "consult|does a Cavalry get Dread?",
        "show|3",
        "interactions|Shock",
        "states",
        "check|--bound|2",
        "diff|--text-only",
        "test",
        "export|-o|out.md",
    ],
)
def test_a_command_is_strict_by_default_and_says_what_its_flag_leaves_out(run, line):
    name, *rest = line.split("|")
    status, printed, said = run(name, "book.md", *rest)
    assert (status, printed) == (2, "")
    assert "--lenient" in said
    status, printed, said = run(name, "book.md", *rest, "--lenient", "--json")
    assert status == (name == "check")
    assert "book.md:28" in said
    assert "Left out: 2 rules of [3]" in said
    assert [each["clause"] for each in json.loads(printed)["left_out"]] == ["3"]


def test_an_export_never_writes_over_the_logic_that_it_leaves_out(run, tmp_path):
    assert run("export", "book.md", "-o", "book.md", "--force", "--lenient")[0] == 2
    assert (tmp_path / "book.md").read_text() == TYPO
    assert "--lenient" not in run("format", "book.md")[2]
