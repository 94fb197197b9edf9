import pytest

from rulewright.queries import open_book, open_files, ruling
from rulewright.queries.loading.catalogue import book_names
from rulewright.queries.play.chain_links import chain_link
from rulewright.queries.play.presets import starts
from tests.queries.play.small import small

ROUT = ["Red is blocked by Blue", "Blue is Irregular", "Blue is blocked by Green", "Green is Regular"]


def links_of(book, given):
    return [chain_link(book, given, n + 1) for n in range(len(ruling(book, given).timeline))]


def test_each_link_has_its_clause_and_reason_and_the_last_says_why_a_unit_held():
    links = links_of(open_book("wrg6"), [*ROUT, "then Red breaks"])
    assert links[0].causes == ()
    assert all(each.causes for each in links[1:])
    [cause] = next(each.causes for each in links if each.step.event == "Blue breaks")
    assert cause.citation.id == "rout-spreads"
    assert cause.because[0] == "Red bursts through Blue"
    assert any("Irregular" in each for each in cause.because)
    [held] = links[-1].averted
    assert (held.effect, held.citation.id) == ("Green does not break", "rout-spreads")
    assert held.lacks.startswith("Green is Shaken or")


@pytest.mark.parametrize(
    ("given", "why"),
    [
        (["x is Shaken", "then now x is Shaken"], "so already"),
        (["x is Routed", "then no longer x is Shaken"], "not a given fact"),
        (["x is Shaken", "then x is hit"], "no difference: x becomes Shaken [2]"),
        (["then x waves"], "no rule in this edition"),
        (["then x shouts"], "no rule on this event applies"),
    ],
)
def test_it_says_why_nothing_changed(given, why):
    book = small().with_house_rules(
        "## [H9] Noise\n```rules\nevent: a Unit waves\nevent: a Unit shouts\n"
        "rule shout:\n  when a Unit shouts\n  and the Unit is Cavalry\n  then the Unit becomes Steady\n```\n"
    )
    link = chain_link(book, given, 1)
    assert why in link.idle
    assert [each.effect for each in link.averted] == ["x does not become Steady"] * ("shouts" in given[0])


@pytest.mark.parametrize("name", book_names())
def test_every_link_of_a_book_s_examples_is_explained(name):
    book = open_book(name)
    examples = [each.given for each in starts(book) if each.errata is None and "then " in " ".join(each.given)]
    links = [link for given in examples[:12] for link in links_of(book, given)]
    assert links
    for link in links:
        assert link.step.changes or link.step.conflicts or link.idle or link.unrolled
        assert bool(link.causes) == link.step.chained
        assert all(bool(reasons) == bool(change.rules) for change, reasons in link.reasons.items())


def test_what_had_not_happened_before_an_event_does_not_seem_to_deny_it():
    given = ["archers are blocked by spearmen", "spearmen are Irregular", "spearmen are blocked by guards"]
    links = links_of(open_book("wrg6"), [*given, "then archers break", "then archers burst through spearmen"])
    [cause] = next(each.causes for each in links if each.step.event == "spearmen break")
    assert cause.because[0] == "archers burst through spearmen"
    assert cause.because[-1] == "archers had not burst through spearmen until then"
    assert links[-2].averted[0].lacks == "guards are Shaken or Irregular"
    assert "spearmen become Shaken" in links[-1].idle
    assert "have now burst through" not in links[-1].idle


PINS = """## [1] Pins
```rules
Pinned is a state
Hidden is a state
action: a Unit may run
number: the pins of a Unit
event: a Unit rallies
event: a Unit is hit
rule heads-down: a Pinned Unit may not run
rule pinned: if the pins of a Unit is at least 3 then the Unit is Pinned
rule hit: when a Unit is hit then the pins of the Unit goes up by 1
rule rally: when a Unit rallies then the pins of the Unit goes down by D3 and the Unit stops being Hidden
```
"""


def test_what_hangs_on_a_die_that_was_not_rolled_is_not_said_to_end():
    link = chain_link(open_files({"rules.md": PINS}), ["the pins of x is 5", "x is Hidden", "then x rallies"], 1)
    assert {each.in_words: each.hangs_on for each in link.step.changes} == {
        "the pins of x are now unknown (was 5)": ("the pins of x",),
        "x is no longer Hidden": (),
        "whether x is Pinned: this now hangs on the pins of x": ("the pins of x",),
        "whether x may run: this now hangs on the pins of x": ("the pins of x",),
    }


def test_among_many_unrolled_dice_a_state_hangs_on_those_of_its_own_unit():
    rule = "event: the turn ends\nrule all: when the turn ends then the pins of a Unit goes down by D3\nrule hit:"
    book = open_files({"rules.md": PINS.replace("rule hit:", rule)})
    given = [*(f"the pins of u{n} is 5" for n in range(20)), "then the turn ends"]
    changes = {each.statement: each.hangs_on for each in chain_link(book, given, 1).step.changes}
    assert changes["u7 is Pinned"] == ("the pins of u7",)


def test_a_state_is_listed_after_its_cause_and_before_what_follows_from_it():
    link = chain_link(open_files({"rules.md": PINS}), ["the pins of x is 2", "then x is hit"], 1)
    assert [each.statement for each in link.step.changes] == ["the pins of x are 3", "x is Pinned", "x may not run"]


def test_a_round_of_mass_combat_is_told_without_formulas_or_a_denial_of_what_it_sets_off():
    given = [
        "horse is Cavalry",
        "foot is Infantry",
        "horse fights foot",
        "the FP of horse is 45",
        "the FP of foot is 45",
    ]
    given += ["then horse rolls 5 in melee", "then foot rolls 2 in melee"]
    first, ending = (chain_link(open_book("strategos"), given, index) for index in (1, 3))
    assert "a Committed Unit fights horse" in [each.lacks for each in first.averted]
    assert [each.in_words for each in ending.step.changes if each.what == "queued"] == [
        "foot suffers 2.7 in mass combat"
    ]
    assert [each for each in ending.averted if "suffer" in each.effect] == []
