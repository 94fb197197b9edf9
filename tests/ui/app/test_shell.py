from tests.ui.app.driving import in_link, open_page, tap, words


def test_a_newcomer_is_asked_for_the_book_first():
    app = open_page()
    assert "Which rules are you playing?" in words(app)
    assert in_link(tap(app, "Wars of the Roses"), "book") == ["wor"]
