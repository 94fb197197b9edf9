"""What is drawn is measured in the drawing itself."""

import base64
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from rulewright.queries import open_book, open_files
from rulewright.queries.play.scenes import scene
from rulewright.ui.app.charts.situation_picture import picture
from tests.queries.play.small import RULES, small


class Drawn:
    def __init__(self, given, book=None):
        data = re.search(r'base64,([^"]+)', picture(scene(book or small(), given)))[1]
        svg = ElementTree.fromstring(base64.b64decode(data))
        self.texts = [each.text for each in svg if each.tag.endswith("text")]
        self.arrows, self.trails = ([each for each in svg if it in each.get("class", "")] for it in ("arrow", "trail"))
        self.pieces = {each.get("data-name"): each for each in svg.iter() if each.get("data-name")}
        self.gone = [each[0].get("data-name") for each in svg if each.get("class") == "gone"]

    def span(self, name):
        top, depth = (float(self.pieces[name].get(each)) for each in ("y", "height"))
        return top, top + depth

    def place(self, name, ground):
        (top, bottom), (near, far) = self.span(name), self.span(ground)
        if near <= top and bottom <= far:
            return "edge" if min(top - near, far - bottom) < 4 else "inside"
        return "contact" if max(near - bottom, top - far) < 4 else "outside"


def test_bases_states_terrain_and_arrows_are_drawn():
    drawn = Drawn('"<b>&" charges levy\nlevy is in a Woods\nlevy is Shaken')
    assert {"<b>&", "levy", "the Woods", "Shaken", "charges levy"} <= set(drawn.texts)
    assert len(drawn.arrows) == 1


@pytest.mark.parametrize(
    ("given", "place"),
    [
        ("Blue is in farm", "inside"),
        ("Blue is deep in farm", "inside"),
        ("Blue has entered farm", "inside"),
        ("Blue defends farm", "edge"),
        ("Blue is in contact with farm", "contact"),
        ("Blue has left farm", "outside"),
        ("Blue has entered farm\nBlue has left farm", "outside"),
    ],
)
def test_inside_at_the_edge_in_contact_and_outside_differ(given, place):
    drawn = Drawn(f"farm is a Dwelling\n{given}", open_book("wor"))
    assert drawn.place("Blue", "farm") == place
    assert drawn.pieces["farm"].get("class") == "ground building"
    assert not drawn.arrows


@pytest.mark.parametrize(
    ("name", "given", "other", "towards"),
    [
        ("wrg6", "Blue is Routing\nBlue is blocked by Gold", "Gold", True),
        ("wrg6", "Blue is Routing\nGold attacks Blue", "Gold", False),
        ("wrg6", "Blue is Routing\nGold is in contact with Blue", "Gold", False),
        ("wrg6", "the distance from Blue to Gold is 40\nBlue is a Unit\nGold is a Unit", "Gold", True),
        ("wor", "Blue is Foot\nfarm is a Dwelling", "farm", True),
    ],
)
def test_a_unit_faces_where_it_is_going(name, given, other, towards):
    drawn = Drawn(given, open_book(name))
    assert (drawn.pieces["Blue"].get("data-facing") == "down") == ((drawn.span(other) > drawn.span("Blue")) == towards)


def test_a_unit_that_has_left_the_table_is_only_an_outline():
    assert Drawn("Blue is Looting\nGold is Routing", open_book("wrg6")).gone == ["Blue"]


def test_a_weapon_is_a_card_above_its_user_and_changes_no_colour():
    book = open_book("grimdark")
    armed, bare = Drawn("rifles is a Weapon\nwardens fires rifles at mob", book), Drawn("wardens charges mob", book)
    assert armed.span("rifles") < armed.span("wardens") < armed.span("mob")
    assert armed.pieces["wardens"].get("fill") == bare.pieces["wardens"].get("fill")


def test_having_left_points_outward():
    drawn = Drawn("Blue has left farm", open_book("wor"))
    start, end = map(float, re.fullmatch(r"M\S+ (\S+)V(\S+)", drawn.trails[0].get("d")).groups())
    assert abs(end - drawn.span("Blue")[0]) < abs(start - drawn.span("Blue")[0])


def test_a_unit_in_a_part_of_a_town_is_drawn_in_both():
    drawn = Drawn("Blue is in high\nhigh is a Street\nhigh is part of Ashby", open_book("wor"))
    assert [drawn.place("Blue", "high"), drawn.place("high", "Ashby")] == ["inside", "inside"]


@pytest.mark.parametrize(("how", "place"), [("", "outside"), (" from the rear", "contact")])
def test_bases_touch_when_the_rules_say_so_and_face_as_they_are_attacked(how, place):
    drawn = Drawn(f"Blue attacks Gold{how}", open_book("wrg6"))
    assert drawn.place("Blue", "Gold") == place
    assert (drawn.pieces["Blue"].get("data-facing") == drawn.pieces["Gold"].get("data-facing")) == bool(how)


def test_a_book_s_hints_outrank_the_names():
    hinted = open_files({"rules.md": f'---\ndrawing: Woods as marsh, "holds" as edge\n---\n{RULES}'})
    drawn = Drawn("levy holds copse\ncopse is a Woods", hinted)
    assert (drawn.pieces["copse"].get("class"), drawn.place("levy", "copse")) == ("ground marsh", "edge")


def test_every_action_of_a_ring_has_its_arrow():
    assert len(Drawn("p charges q\nq charges r\nr charges s\ns charges p").arrows) == 4


def test_thirty_pieces_are_all_drawn_and_none_covers_another():
    drawn = Drawn([f"unit {n} charges unit {n + 1}" for n in range(0, 30, 2)])
    assert len(drawn.pieces) == 30
    for one, other in combinations(drawn.pieces, 2):
        assert drawn.pieces[one].get("x") != drawn.pieces[other].get("x") or drawn.place(one, other) == "outside"


def test_a_crowd_says_how_many_were_left_out():
    assert "and 10 more, not drawn" in Drawn([f"unit {n} charges unit {n + 1}" for n in range(49)]).texts


def test_a_gap_lies_beside_the_unit_that_blocks_the_way():
    given = "mob is blocked by archers\nthe distance from mob to opening is 40\nthe width of opening is 30"
    drawn = Drawn(given, open_book("wrg6"))
    archers, opening = drawn.pieces["archers"], drawn.pieces["opening"]
    assert drawn.span("opening")[0] == pytest.approx(drawn.span("archers")[0], abs=4)
    assert float(opening.get("x")) > float(archers.get("x")) + float(archers.get("width"))
