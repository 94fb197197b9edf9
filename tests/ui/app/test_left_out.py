"""The app on a book with mistakes."""

import pytest

from rulewright.ui.app.shell import PAGES
from tests.queries.loading.test_lenient import BOOK, GIVEN, TYPO
from tests.ui.app.driving import open_page, words

NOTICE = "This book has mistakes."


@pytest.fixture
def rules(tmp_path, host):
    host(book=tmp_path)
    (tmp_path / "rules.md").write_text(TYPO)
    return tmp_path / "rules.md"


@pytest.mark.parametrize("page", [each for each in PAGES if each != "author"])
def test_every_page_says_what_is_left_out_and_links_to_author(rules, page):
    app = open_page(page, book="local")
    assert NOTICE in words(app)
    assert "Left out: 2 rules of [3]" in words(app)
    assert any("Mend it in Author" in each.proto.label for each in app.get("page_link"))


def test_a_verdict_is_not_sure_until_the_book_is_mended(rules):
    def shown():
        return words(open_page(book="local", given=GIVEN, ask="does lancers get Shock?"))

    assert "Depends Yes: lancers get Shock. This is not sure" in shown()
    rules.write_text(BOOK)
    assert "lancers do not get Shock" in shown()
    assert NOTICE not in shown()
