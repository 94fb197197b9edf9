import zipfile

import pytest
from playwright.sync_api import expect

from rulewright.queries.loading.starter import new_book
from tests.queries.authoring.test_uploads import PUBLISHED
from tests.ui.app.driving import in_link, label_of, open_page, sound, tap, words


@pytest.fixture
def home(host, tmp_path):
    new_book(tmp_path)
    host(book=tmp_path)
    return tmp_path


def at_movement():
    return tap(tap(open_page("author"), "Edit My rulebook"), "›")


def box(app, label):
    return next(each for each in app.text_area if each.label.startswith(label))


def retyped(app, label, old, new):
    return sound(box(app, label).set_value(box(app, label).value.replace(old, new)).run())


def way_out(app):
    app.session_state["way-out"] = True
    return sound(app.run())


def test_a_mistake_is_shown_and_its_text_survives_another_clause_and_a_reload(home):
    app = retyped(at_movement(), "Logic", "a Woods", "a Wods")
    assert 'Line 3: unknown term "Wods"' in words(app)
    app = tap(tap(app, "›"), "Mend [2] Movement →")
    assert "a Wods" in box(app, "Logic").value
    reloaded = open_page("author", draft=in_link(app, "draft"))
    assert "a Wods" in box(reloaded, "Logic").value
    retyped(reloaded, "Logic", "a Wods", "a Hill")
    assert "a Wods" not in box(sound(app.run()), "Logic").value


def test_a_tap_makes_the_fix_that_a_mistake_offers(home):
    app = tap(retyped(at_movement(), "Logic", "a Woods", "a Wods"), "Fix line 3 this way")
    assert app.session_state["bench"].draft.changed == []
    app = tap(retyped(app, "Logic", "a Woods", "a Quarry"), "Fix line 3 this way")
    assert box(app, "Logic").value.startswith("Quarry is a kind of Terrain\n")
    assert "unknown term" not in words(app)


def test_only_contradictions_that_an_edit_brings_are_new(home):
    (home / "zz.md").write_text("## [0] Old\n```rules\nrule old: an Infantry does not get Wavering\n```\n")
    app = at_movement()
    assert "1 contradiction" in words(app) and "new contradiction" not in words(app)
    app = retyped(app, "Logic", " overrides free-movement", "")
    assert "1 new contradiction" in words(app)
    assert "Rule no-horse-in-woods says" in words(app)
    assert "Rule old says" not in words(app)
    assert "should be no, but is conflict" in words(app)


def test_rewording_a_clause_marks_its_logic_for_a_look(home):
    app = retyped(at_movement(), "Text", "horse", "guns")
    assert "Needs a look" in words(app)
    assert "Need a look (1)" in app.pills[0].options


def test_saving_names_the_file_and_stops_at_one_that_changed(home):
    app = way_out(retyped(at_movement(), "Text", "horse", "riders"))
    assert "riders" not in (home / "rules.md").read_text()
    app.session_state["way-out"] = True
    app = tap(app, "Save over rules.md")
    assert "riders keep out" in (home / "rules.md").read_text()
    app = way_out(retyped(app, "Text", "riders", "knights"))
    (home / "rules.md").write_text("## Someone else's\n")
    app.session_state["way-out"] = True
    assert "was changed after you opened it" in words(tap(app, "Save over rules.md"))
    assert (home / "rules.md").read_text() == "## Someone else's\n"


def test_a_shared_server_offers_only_a_download(home, host):
    host(book=home, shared=True)
    app = way_out(retyped(at_movement(), "Text", "horse", "riders"))
    assert app.get("download_button")
    assert not [each for each in app.button if label_of(each).startswith("Save")]
    assert str(home) not in words(app)


def test_starting_another_book_sets_the_edited_one_aside(home):
    app = tap(retyped(at_movement(), "Text", "horse", "riders"), "Start a new book")
    assert "riders" in box(tap(app, "Back to My rulebook"), "Text").value


def test_a_publishers_book_is_uploaded_amended_edited_and_downloaded(visitor):
    page = visitor.open("author", book="local")

    def upload(name, data, button):
        page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        page.get_by_role("button", name=button).click()

    upload("lakes.txt", PUBLISHED, "Open as a book")
    expect(page.get_by_text("0 of 3 clauses have logic")).to_be_visible()
    visitor.settled().get_by_text("Add errata, or open another book").click()
    upload("faq.txt", b"[7.7] (correction) Delete this case.", "Add as errata")
    expect(page.get_by_text("Left open, for you to settle")).to_be_visible()
    visitor.settled().get_by_label("Text, for players").fill("Typed, and never sent.")
    page.get_by_role("link", name="Map", exact=True).click()
    expect(page.get_by_text("Find a rule, term or clause")).to_be_visible()
    visitor.settled().get_by_role("link", name="Author", exact=True).click()
    expect(page.get_by_label("Text, for players")).to_have_value("Typed, and never sent.")
    visitor.settled().get_by_role("button", name="Save or download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download lakes.zip").click()
    assert b"Typed, and never sent." in zipfile.ZipFile(download.value.path()).read("lakes/errata/faq.md")


def test_an_imported_sheet_can_be_taken_back(home):
    app = at_movement()
    app = sound(
        app.file_uploader[0].set_value([("faq.txt", b"[2] (correction) Delete this case.", "text/plain")]).run()
    )
    app = tap(app, "Add as errata to My rulebook")
    assert "5 of 6 clauses" in words(app)
    assert "5 of 5 clauses" in words(tap(app, "Take this sheet back"))
