import pytest

from rulewright.queries import InputError, chains, interactions
from rulewright.queries.rule_graph.diagrams import taxonomies
from rulewright.queries.rule_graph.neighbours import topics
from tests.queries.checks.making import book, clause

WORDS = """
Irregular is a kind of Infantry
Tribesman is a kind of Irregular
Cavalry is also called horse
Shaken is a state
Routed is a kind of Shaken
Steady is a state
nothing is both Steady and Routed
scale: Mood is Keen, Calm, Grim
number: the mood of a Unit (on the Mood scale)
number: the punch of a Unit
Benefit is a kind of Modifier
Cover is a Benefit worth +1 to melee
Wavering is a modifier worth -1 to melee
action: a Unit may rally
event: a Unit is charged
event: a Unit breaks
event: a Unit rallies (does rally)
"""
MORALE = """
rule panic:
when an Irregular is charged
unless the Irregular is in a Woods
then the Irregular breaks
rule break:
when a Unit breaks
then the Unit becomes Routed
and the mood of the Unit moves 1 down
rule rally:
when a Routed Unit rallies
then the Unit stops being Routed
and the Unit becomes Steady
rule wavering: a Shaken Unit gets Wavering
rule gloom:
if the mood of a Unit is worse than Calm
then the Unit is Shaken
rule cheer:
when a Unit rallies
and the mood of the Unit is not Keen
then the mood of the Unit becomes Keen
"""
COVER = "rule cover:\nif a Unit is in a Woods\nthen the Unit gets Cover"
HORSE = """rule horse overrides cover: a Cavalry gets no Benefit
rule calm:
if a Unit is Cavalry
then wavering does not apply
rule punch: the punch of a Unit is the melee total of the Unit"""


@pytest.fixture(scope="module")
def fen():
    return book(
        clause("[2] More words", WORDS),
        clause("[3] Morale", MORALE),
        clause("[4] Fighting"),
        clause("[4.1] Woods", COVER, level=3),
        clause("[4.2] Riders", HORSE, level=3),
        clause("[5] Old", "rule old: an Infantry gets Cover"),
        entries=[clause("[E1] Trees", f"replaces [4.1]\n{COVER}"), clause("[E2] Gone", "removes [5]")],
    )


def said(links):
    def name(id):
        return id.rpartition(":")[2].strip("_ ")

    return [
        f"{name(each.source)} {each.how} {name(each.target)}" + (f" < {name(each.through)}" if each.through else "")
        for each in links
    ]


def test_a_modifier(fen):
    found = interactions(fen, "Cover")
    assert sorted(said(found.fed_by)) == ["cover gives Cover", "horse denies Cover < Benefit"]
    assert said(found.feeds) == ["Cover feeds punch < melee"]
    assert said(found.overrides) == ["horse overrides cover"]
    assert sorted(said(found.errata)) == ["E1 replaces 4.1", "E2 removes 5"]
    assert [each.id for each in found.namesakes] == ["rule:cover"]


def test_a_state_is_fed_and_read_through_its_kinds(fen):
    assert said(interactions(fen, "Shaken").fed_by) == ["break gives Shaken < Routed", "gloom gives Shaken"]
    assert said(interactions(fen, "Routed").feeds) == ["Routed feeds rally", "Routed feeds wavering < Shaken"]
    assert said(interactions(fen, "Steady").fed_by) == ["break ends Steady < Routed", "rally gives Steady"]


def test_a_rule(fen):
    found = interactions(fen, "panic")
    assert sorted(said(found.fed_by)) == [
        "Irregular feeds panic",
        "Woods blocks panic",
        "is charged triggers panic",
        "is in blocks panic",
    ]
    assert (said(found.feeds), said(found.downstream)) == (["panic sets off breaks"], ["breaks triggers break"])
    assert said(interactions(fen, "wavering").overrides) == ["calm switches off wavering"]


def test_a_clause_stands_for_its_subclauses_as_amended(fen):
    found = interactions(fen, "[4]")
    assert sorted(said(found.terms)) == ["4 holds calm", "4 holds cover", "4 holds horse", "4 holds punch"]
    assert said(found.errata) == ["E1 replaces 4.1"]


def test_a_removed_rule_says_what_became_of_it(fen):
    found = interactions(fen, "old")
    assert (found.subject.in_force, found.feeds, said(found.errata)) == (False, (), ["E2 removes 5"])


@pytest.mark.parametrize(
    ("words", "id"),
    [
        ("cover", "rule:cover"),
        ("COVER", "modifier:Cover"),
        ("Horse", "kind:Cavalry"),
        ("a tribesman", "kind:Tribesman"),
        ("the mood", "number:the mood of _"),
        ("Mood", "scale:Mood"),
        ("in", "relation:_ is in _"),
        ("action:rally", "action:_ rally"),
        ("4.1", "clause:E1"),
        ("riders", "clause:4.2"),
    ],
)
def test_looking_up(fen, words, id):
    assert interactions(fen, words).subject.id == id


def test_an_unknown_name_offers_the_nearest(fen):
    with pytest.raises(InputError, match="did you mean Routed"):
        interactions(fen, "Ruoted")


def test_every_topic_can_be_looked_up_and_drawn(fen):
    for topic in topics(fen):
        found = interactions(fen, topic.id)
        ends = {end for link in found.links for end in (link.source, link.target)}
        assert found.subject == topic and ends <= {node.id for node in found.nodes}


def test_chains_go_through_kinds_and_events_shortest_first(fen):
    found = chains(fen, "Tribesman", "Wavering")
    assert said(found.chains[0].links) == [
        "Tribesman is a kind of Irregular",
        "Irregular feeds panic",
        "panic sets off breaks",
        "breaks triggers break",
        "break gives Shaken < Routed",
        "Shaken feeds wavering",
        "wavering gives Wavering",
    ]
    assert ("panic", "break", "gloom", "wavering") in [each.rules for each in found.chains]
    assert (found.more, chains(fen, "Tribesman", "Wavering", most=1).more) == (False, True)


def test_chains_are_found_either_way_round(fen):
    (chain,) = [each for each in chains(fen, "Grim", "Irregular").chains if len(each.rules) == 2]
    assert (chain.start, chain.rules) == ("kind:Irregular", ("panic", "break"))


def test_being_a_unit_links_nothing(fen):
    assert chains(fen, "Cavalry", "Routed").chains == ()


def test_terms_that_only_meet_in_a_rule(fen):
    found = chains(fen, "Irregular", "Woods")
    assert (found.chains, said(found.shared)) == ((), ["Irregular feeds panic", "Woods blocks panic"])


def test_taxonomies(fen):
    found = {each.title: said(each.links) for each in taxonomies(fen)}
    assert list(found) == ["Units", "States", "Terrain", "Modifiers"]
    assert found["States"] == ["Shaken is a kind of Unit", "Routed is a kind of Shaken", "Steady is a kind of Unit"]
    assert "Cover belongs to Benefit" in found["Modifiers"]
