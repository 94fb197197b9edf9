import base64
import re
from xml.etree import ElementTree

from rulewright.queries.play.scenes import scene
from rulewright.ui.app.charts.situation_picture import picture
from tests.queries.play.small import small


def drawn(given):
    svg = ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]+)', picture(scene(small(), given)))[1]))
    arrows = [each for each in svg if "arrow" in each.get("class", "")]
    return [each.text for each in svg if each.tag.endswith("text")], arrows


def test_counters_states_terrain_and_arrows_are_drawn():
    texts, arrows = drawn('"<b>&" charges levy\nlevy is in a Woods\nlevy is Shaken')
    assert {"<b>&", "levy", "the Woods", "Shaken", "charges"} <= {each.strip('"') for each in texts}
    assert len(arrows) == 1


def test_every_tie_of_a_ring_has_its_arrow():
    assert len(drawn("p charges q\nq charges r\nr charges s\ns charges p")[1]) == 4


def test_a_crowd_says_how_many_were_left_out():
    texts, _ = drawn([f"unit {n} charges unit {n + 1}" for n in range(39)])
    assert "and 24 more, not drawn" in texts
