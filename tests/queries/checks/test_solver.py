"""Each finding of the search, with a case that fires and one that stays silent."""

import subprocess
import sys
import threading

import pytest

from rulewright.queries.checks.solver_checks import solver_findings
from rulewright.queries.rulings.full_ruling import ruling
from rulewright.queries.rulings.outcomes import outcomes
from rulewright.reasoner.smt.driver import scheduler, tasks
from tests.writing import book, clause, sheet

FAST = "rule fast: a Cavalry gets Shock"
SLOW = "rule slow{}:\n if a Unit is in a Woods\n then the Unit does not get Shock"
BAND = "rule {}:\n if the strength of a Unit is {}\n then {}"


def found(opened, kind, bound=3, **options):
    findings = solver_findings(opened, bound, **options)
    assert kind == "unknown" or not [each for each in findings if each.kind == "unknown"]
    return [each for each in findings if each.kind == kind]


def test_a_contradiction_has_a_smallest_witness_that_replays():
    opened = book(FAST, SLOW.format(""))
    [finding] = found(opened, "contradiction")
    assert (finding.severity, finding.rules, finding.clauses) == ("error", ("fast", "slow"), ("2", "3"))
    assert finding.situation == ("Blue is Cavalry", "Blue is in Ashby", "Ashby is a Woods")
    [outcome] = outcomes(opened, [finding.question], finding.situation)
    assert (outcome.verdict, outcome.by, outcome.warnings) == ("conflict", ("fast", "slow"), ())
    assert "neither is the more specific" in finding.remedy
    assert not found(book(FAST, SLOW.format(""), finding.remedy), "contradiction")
    assert not found(opened, "contradiction", bound=1)


@pytest.mark.parametrize(
    "more",
    [
        "slow overrides fast",
        "impossible: a Cavalry is in a Woods",
        "rule off:\n if a Cavalry is in a Woods\n then fast does not apply",
        "rule third overrides fast:\n if a Unit is in a Terrain\n then the Unit does not get Shock",
        "rule foot:\n if a Unit is in a Woods\n then the Unit is Infantry",
    ],
)
def test_no_false_alarm(more):
    assert not found(book(FAST, SLOW.format(""), more), "contradiction")


def test_the_remedy_names_the_more_specific_or_else_the_later():
    [finding] = found(book(FAST, "rule lancers: a Lancer does not get Shock"), "contradiction")
    assert finding.remedy == "lancers overrides fast  # lancers is the more specific"
    [finding] = found(book(FAST, spring=sheet(clause("E1", SLOW.format("")))), "contradiction")
    assert finding.remedy == "slow overrides fast  # slow is the later"


def test_a_loop_cannot_support_itself():
    loop = "Doomed is a state\nDoomed is derived\nrule dread: a Doomed Unit gets Dread\n"
    loop += "rule spread:\n if a Doomed Unit (one) is next to a Unit (other)\n then the other is Doomed\n"
    loop += "rule calm: a Guard does not get Dread\n"
    assert not found(book(loop), "contradiction")
    assert {each.rules[0] for each in found(book(loop), "dead-rule")} == {"dread", "spread"}
    [finding] = found(
        book(loop, "rule seed: a Routed Infantry is Doomed", "nothing is both Guard and Routed"), "contradiction"
    )
    assert "Blue is next to Gold" in finding.situation


@pytest.mark.parametrize(
    ("low", "high", "value"),
    [
        ("at most 7", "at least 3", "3"),
        ("less than 4001", "more than 4000", "4000.5"),
        ("at most 1/3", "at least 1/3", "1/3"),
        ("less than 0", "at most 5", "-1"),
    ],
)
def test_numbers_are_exact_and_tidy(low, high, value):
    opened = book(
        BAND.format("low", low, "the Unit may withdraw"), BAND.format("high", high, "the Unit may not withdraw")
    )
    [finding] = found(opened, "contradiction")
    assert finding.situation == (f"the strength of Blue is {value}",)


def test_a_name_is_never_a_word_of_the_book():
    [finding] = found(
        book("Blue is a kind of Unit\nGolds is a kind of Unit", FAST, "rule no: a Guard does not get Shock"),
        "contradiction",
    )
    assert finding.situation == ("Green is Cavalry", "Green is a Guard")


def test_a_derived_term_is_reached_through_an_event_and_its_chain():
    logic = """
        Trampled is a state
        Trampled is derived
        event: a Unit reels
        "reels" is derived
        rule burst:
          when a Unit (router) bursts through a Unit (friend)
          then the friend reels
        rule reel:
          when a Unit reels
          then the Unit becomes Trampled
        rule trampled: a Trampled Unit does not get Shock
    """
    [finding] = found(book(FAST, logic), "contradiction")
    assert finding.situation == ("Gold is Cavalry", "then Blue bursts through Gold")
    assert not found(book(FAST, logic), "dead-rule")


def test_a_rule_against_itself():
    rule = "rule copy:\n if a Unit (one) {} a Unit (other)\n then the move of the one is the strength of the other"
    [finding] = found(book(rule.format("charges")), "self-contradiction")
    assert (finding.rules, finding.question) == (("copy",), "the move of Blue")
    assert not found(
        book("relation: a Unit follows a Unit (at most one)", rule.format("follows")), "self-contradiction"
    )


@pytest.mark.parametrize("band", ["more than 6", "at most 6"])
def test_dice_that_clash_are_shown_with_the_numbers_that_their_chances_need(band):
    opened = book(
        "number: the hits of a Unit\nnumber: the gap from a Unit to a Unit\nFar is a modifier worth -1 to aim",
        f"rule far: if a Unit (a) charges a Unit (b) and the gap from the a to the b is {band}\n"
        "then the a gets Far against the b",
        "rule hit: if a Unit (a) charges a Unit (b)\n"
        "then the hits of the a is the successes of 3 D6 needing 4 - the aim total of the a against the b",
    )
    [finding] = found(opened, "self-contradiction")
    assert sum("the gap" in each for each in finding.situation) == 2
    assert outcomes(opened, [finding.question], finding.situation)[0].verdict == "conflict"


def test_a_conflict_that_no_question_shows():
    rule = "rule {}:\n when a Unit rallies\n{} then the move of the Unit becomes {}"
    opened = book(rule.format("one", " and the move of the Unit is 0\n", 1), rule.format("two", "", 2))
    [finding] = found(opened, "masked-contradiction")
    assert [each.rules for each in ruling(opened, finding.situation).conflicts] == [("one", "two")]
    plain = book(rule.format("one", "", 1), rule.format("two", "", 2))
    assert found(plain, "contradiction") and not found(plain, "masked-contradiction")


def test_a_breach_takes_two_conclusions():
    never = "impossible: a Shaken Unit is Disordered and the Unit is Guard"
    one, other = "rule one: a Lancer is Shaken", "rule other: a Cavalry is Disordered"
    [finding] = found(book(never, one, other), "breach")
    assert (finding.rules, finding.situation) == (("one", "other"), ("Blue is a Guard", "Blue is a Lancer"))
    assert not found(book(never, one), "breach")


def test_a_chain_against_a_denial_is_a_breach():
    logic = "relation: a Unit outranks a Unit (transitive)\nrule rank: a Guard outranks a Cavalry\n"
    denial = "rule never: a Shaken Unit does not outrank an Infantry"
    [finding] = found(book(logic, denial, "nothing is both Guard and Infantry"), "breach")
    assert finding.rules == ("never", "rank")
    assert not found(book(logic), "breach")


@pytest.mark.parametrize(
    ("logic", "why"),
    [
        (
            "rule it:\n if a Cavalry is Shaken\n and the Cavalry is Infantry\n then the Cavalry gets Dread",
            "never so: a Cavalry is Infantry",
        ),
        ("rule it:\n if a Unit gets Cover\n then the Unit gets Dread", "no rule in force gives Cover"),
        ("impossible: a Cavalry is Routed\nrule it: a Routed Lancer gets Dread", "[2] says that this is impossible"),
        ("rule it: a Lancer gets Dread\nrule wide overrides it: a Cavalry does not get Dread", "overridden by wide"),
        (
            "rule it: a Lancer gets Dread\nrule off:\n if a Cavalry is a Unit\n then it does not apply at all",
            "switched off by off",
        ),
        (
            "rule it:\n if the strength of a Unit is 2\n then the Unit gets Dread\nrule one: the strength of a Unit is 1",
            "where rule one raises a warning",
        ),
        ("rule it:\n if count(a Guard) is at least 4\n then a Cavalry gets Dread", "needs 4 individuals"),
        (
            "Due is a state\nDue is derived\nLate is a state\nLate is derived\nrule due:\n when a Unit rallies\n then the Unit becomes Due\nrule late:\n when the turn ends\n then a Due Unit becomes Late\nrule it:\n when the turn ends\n then a Late Unit becomes Shaken",
            "only earlier events",
        ),
    ],
)
def test_a_dead_rule_says_why(logic, why):
    [finding] = found(book(FAST, logic) if "[2]" not in why else book(logic), "dead-rule")
    assert finding.rules == ("it",)
    assert why in "\n".join([finding.message, *finding.details])


def test_a_rule_that_is_only_ever_in_conflict_is_not_dead():
    assert not found(book(FAST, "rule never: a Cavalry does not get Shock"), "dead-rule")


def test_an_idle_override():
    [finding] = found(book(FAST, "rule foot overrides fast: an Infantry does not get Shock"), "idle-override")
    assert finding.rules == ("foot", "fast")
    bands = (
        BAND.format("low", "at most 2", "the Unit may withdraw"),
        BAND.format("high overrides low", "more than 2", "the Unit may not withdraw"),
    )
    assert "never clash" in found(book(*bands), "idle-override")[0].message
    assert not found(book(FAST, SLOW.format(" overrides fast")), "idle-override")


def test_an_override_may_serve_as_a_link():
    assert not found(
        book(FAST, "rule link overrides fast: a Guard gets Dread", SLOW.format(" overrides link")), "idle-override"
    )


def test_an_undecided_number():
    needs = "rule run:\n if the move of a Unit is at least 6\n then the Unit may withdraw"
    low = BAND.format("low", "less than 5", "the move of the Unit is 4")
    [finding] = found(book(needs, low, BAND.format("high", "more than 5", "the move of the Unit is 8")), "undecided")
    assert (finding.situation, finding.question) == (("the strength of Blue is 5",), "the move of Blue")
    assert not found(book(needs, low, BAND.format("high", "at least 5", "the move of the Unit is 8")), "undecided")
    kinds = "rule foot: the move of an Infantry is 4\nrule horse: the move of a Cavalry is 8"
    assert not found(book(needs, kinds), "undecided")
    [finding] = found(
        book(needs, kinds, "Guns is a kind of Unit\nGuns, Infantry and Cavalry exclude each other"), "undecided"
    )
    assert finding.situation == ("Blue is Guns",)


@pytest.mark.parametrize(("high", "gaps"), [("at least 5", [("the strength of Blue is 4",)]), ("at least 4", [])])
def test_an_undecided_choice(high, gaps):
    opened = book(
        BAND.format("low", "at most 3", "the Unit must withdraw"),
        BAND.format("high", high, "the Unit may not withdraw"),
    )
    assert [each.situation for each in found(opened, "undecided")] == gaps


def test_a_clarification_that_changes_a_ruling():
    changing = book(FAST, faq=sheet(clause("Q1", "clarifies [2]\n" + SLOW.format(" overrides fast"))))
    [finding] = found(changing, "clarification-changes-ruling")
    assert (finding.severity, finding.clauses) == ("warning", ("Q1", "2"))
    verdicts = [
        outcomes(each, [finding.question], finding.situation)[0].verdict
        for each in (changing.in_edition("none"), changing)
    ]
    assert verdicts == ["yes", "no"]
    repeating = book(FAST, faq=sheet(clause("Q1", "clarifies [2]\nrule too: a Lancer gets Shock")))
    assert not found(repeating, "clarification-changes-ruling")


def test_entries_that_are_safe_only_together():
    others = [clause(f"N{n}", f"rule dread-{n}: a Guard gets Dread") for n in range(12)]
    opened = book(FAST, spring=sheet(clause("E1", SLOW.format("")), clause("E2", "removes [2]"), *others))
    [finding] = found(opened, "unsafe-alone")
    assert (finding.subjects, finding.rules) == (("E1", "E2"), ("fast", "slow"))
    assert outcomes(opened.in_edition("E1"), [finding.question], finding.situation)[0].verdict == "conflict"
    safe = book(FAST, spring=sheet(clause("E1", SLOW.format(" overrides fast")), clause("E2", "removes [2]")))
    assert not found(safe, "unsafe-alone")


def test_out_of_time_is_unknown_and_is_not_remembered():
    opened = book("rule hasty: a Lancer gets Height", "rule weary: a Shaken Unit does not get Height")
    assert ("hasty", "weary") in [each.rules for each in found(opened, "unknown", seconds=0)]
    assert found(opened, "contradiction")


def test_an_edit_redoes_only_what_it_touches(monkeypatch):
    tried = []
    monkeypatch.setattr(
        scheduler,
        "attempt",
        lambda searcher, task, deadline: tried.append(task.rules) or tasks.attempt(searcher, task, deadline),
    )
    rules = FAST, SLOW.format(""), "rule dread: a {} gets Dread"
    first = found(book(*rules[:2], rules[2].format("Guard")), "contradiction", bound=2)
    tried.clear()
    assert found(book(*rules[:2], rules[2].format("Lancer")), "contradiction", bound=2) == first
    assert tried == [("dread",)]
    # This rule is in neither one's slice, but every witness of theirs now raises a warning.
    assert not found(book(*rules[:2], "rule dread: a Cavalry is not in a Woods"), "contradiction", bound=2)


def test_it_runs_on_another_thread_and_tells_its_progress():
    told, results = [], []
    thread = threading.Thread(
        target=lambda: results.extend(
            found(book(FAST, SLOW.format("")), "contradiction", 5, progress=lambda *each: told.append(each))
        )
    )
    thread.start()
    thread.join()
    assert len(results) == 1 and told[0] == ("Looking for contradictions", 0, 3)


def test_a_worker_needs_no_main_guard_and_gives_the_same_results(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"""
import math, time
from rulewright.queries import open_files
from rulewright.reasoner.smt.analyses.contradictions import Contradiction
from rulewright.reasoner.smt.driver.refinement_loop import Searcher
from rulewright.reasoner.smt.driver.tasks import attempt
from rulewright.reasoner.smt.driver.workers import Worker
program, task = open_files(dict({book(FAST, SLOW.format("")).source.files!r})).program, Contradiction(("fast", "slow"))
with Worker([program], 3, [task], 60) as worker, Searcher([program], 3) as searcher:
    while not (results := list(worker.collect())):
        time.sleep(0.05)
    print(results == [(task, attempt(searcher, task, math.inf))])
"""
    )
    assert (
        subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=True).stdout
        == "True\n"
    )


def test_an_edit_that_lets_an_event_give_a_derived_term():
    logic = "Due is a state\nDue is derived\nrule due: a Due Unit does not get Shock"
    assert not found(book(FAST, logic), "contradiction")
    assert found(book(FAST, logic, "rule rally:\n when a Unit rallies\n then the Unit becomes Due"), "contradiction")


def test_a_long_chain_of_rules_and_a_wide_one():
    states = "\n".join(f"Step{n} is a state\nStep{n} is derived" for n in range(300))
    steps = "\n".join(f"rule step-{n}: a Step{n} Unit is Step{n + 1}" for n in range(299))
    ends = "rule first: a Guard is Step0\nrule last: a Step299 Unit does not get Shock"
    [finding] = found(book(FAST, states, steps, ends), "contradiction", bound=1)
    assert finding.situation == ("Blue is Cavalry", "Blue is a Guard")
    wide = " and the Cavalry sees a Terrain\n" * 15
    logic = f"relation: a Unit sees a Terrain\nrule wide:\n if a Cavalry is Guard\n{wide} then the Cavalry does not get Shock"
    assert found(book(FAST, logic), "contradiction", bound=4)


def test_a_number_that_cannot_be_written_is_unknown():
    root = "rule root:\n if the strength of a Unit * the strength of the Unit is 2\n then the Unit does not get Shock"
    findings = solver_findings(book(FAST, root), 1)
    assert {(each.kind, each.rules) for each in findings} == {("unknown", ("fast", "root")), ("unknown", ("root",))}


def test_a_hard_problem_is_interrupted():
    cubes = " + ".join(" * ".join([f"floor(the {name} of the Unit)"] * 3) for name in ("strength", "move", "size"))
    hard = f"number: the size of a Unit\nrule cubes:\n if a Unit is Guard\n and {cubes} is 33\n then the Unit does not get Shock"
    assert ("cubes", "fast") in [each.rules for each in found(book(FAST, hard), "unknown", bound=1, seconds=1)]


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"])
def test_workers_change_no_finding_even_if_they_cannot_start(monkeypatch, tmp_path, python):
    opened = book(FAST, SLOW.format(""), "rule centaur: an Infantry Cavalry gets Dread")
    alone = solver_findings(opened)
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(scheduler, "_TRIAL_SECONDS", -1)
    monkeypatch.setattr(scheduler, "_WORTH_A_PROCESS", -1)
    assert solver_findings(opened) == alone
