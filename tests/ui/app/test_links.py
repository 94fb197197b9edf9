import base64
import zlib

import pytest

from rulewright.queries import InputError
from rulewright.ui.app.state.url_params import Link, read_link
from tests.ui.app.driving import in_link, open_page, tap, words

MANY = tuple(f"the move of company {n} is {n % 9}" for n in range(60))


def read(**parameters):
    return read_link(lambda name: parameters.get(name, []))


def test_a_short_link_stays_readable():
    assert Link("wor", given=("Red is Foot",)).parameters() == {"book": ["wor"], "given": ["Red is Foot"]}


def test_a_long_link_is_packed_and_reads_back_whole():
    link = Link("wor", "none", (*MANY, '"É & ü=" is Foot'), "is x Foot?", ("a overrides b",), ("x is Foot",))
    assert set(link.parameters()) == {"book", "errata", "ask", "packed"}
    assert read(**link.parameters()) == link


def test_the_packed_format_is_the_documented_one():
    packed = base64.urlsafe_b64encode(zlib.compress(b"a\nb\fc\f")).decode()
    assert read(packed=[packed], given=["d"]) == Link(given=("a", "b", "d"), house=("c",))


def test_a_link_that_unpacks_to_too_much_is_refused():
    with pytest.raises(InputError, match="more than 4 MB"):
        read(packed=[base64.urlsafe_b64encode(zlib.compress(b"a" * 5 * 2**20)).decode()])


@pytest.mark.parametrize("kept", [1, 2, 3, 100, -2])
def test_a_link_that_was_cut_short_says_so(kept):
    [packed] = Link(given=MANY).parameters()["packed"]
    assert "cut short" in words(open_page(book="wor", packed=packed[:kept]))


def test_a_long_plain_link_is_packed_at_its_first_change():
    app = tap(open_page("house", book="wor", given=MANY), "+2")
    assert in_link(app, "given") == []
    assert read(packed=in_link(app, "packed")) == Link(given=MANY, house=("Shock is a modifier worth +2 to melee",))


def test_a_forgotten_qr_code_says_so():
    assert "no longer on the server" in words(open_page(short="0"))
