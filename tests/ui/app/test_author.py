import zipfile

import pytest
from playwright.sync_api import expect

from rulewright.queries import check, open_book, open_files
from rulewright.queries.authoring.review import review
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
    app = tap(retyped(app, "Logic", "a Woods", "a Quarry"), "Fix line 3 with “Quarry is a kind of Terrain”")
    assert box(app, "Logic").value.startswith("page 1\nQuarry is a kind of Terrain\n")
    assert "unknown term" not in words(app)


def test_a_tap_also_changes_the_other_lines_of_a_fix(home):
    app = at_movement()
    added = "number: the nerve of a Unit\nrule meek: a Unit whose nerve is 2 may not enter a Woods"
    logic = f"{box(app, 'Logic').value}\n{added}\nrule dread: Units in Woods get -1 to nerve"
    app = tap(sound(box(app, "Logic").set_value(logic).run()), f"Fix line {len(logic.splitlines())} this way")
    assert "whose modified nerve is 2" in box(app, "Logic").value
    assert not review(app.session_state["bench"].draft).mistakes


def test_a_pasted_fence_is_taken_out_with_a_tap(home):
    app = at_movement()
    logic = box(app, "Logic").value
    app = sound(box(app, "Logic").set_value(f"{logic}\n```").run())
    app = tap(app, f"Fix line {len(logic.splitlines()) + 1} this way")
    assert box(app, "Logic").value == logic


def test_logic_typed_as_text_is_pointed_out(home):
    app = at_movement()
    assert "looks like logic" not in words(app)
    app = sound(box(app, "Text").set_value("Words.\nrule wet: Cavalry may not enter Woods").run())
    assert "Line 2 looks like logic" in words(app)
    assert words(app).count("looks like logic") == 1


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
    expect(page.get_by_text("0 of 2 clauses have logic")).to_be_visible()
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


def clause(app):
    return next(each for each in app.text_input if each.label.startswith("Heading")).value


def on_ruling(app, **more):
    return open_page(**{name: in_link(app, name) for name in app.query_params} | more)


def test_an_edit_keeps_the_house_rulings_and_one_that_no_longer_fits_locks_nobody_out(home):
    house = ["no-horse-in-woods overrides free-movement"]
    app = tap(tap(open_page("author", house=house, given=["Red is Cavalry"], errata="none"), "Edit My rulebook"), "›")
    app = retyped(app, "Text", "horse", "riders")
    app = sound(next(each for each in app.text_input if each.label == "Title").set_value("Riders: 1815").run())
    assert [in_link(app, name) for name in ("house", "given", "errata")] == [house, ["Red is Cavalry"], ["none"]]
    assert app.session_state["bench"].review.book.title == "Riders: 1815"
    app = retyped(app, "Logic", "free-movement", "anywhere")
    assert "anywhere" in box(app, "Logic").value and in_link(app, "house") == house


def test_the_servers_house_sheet_applies_to_a_draft_of_its_book(home, host, tmp_path_factory):
    sheet = tmp_path_factory.mktemp("house") / "house.md"
    sheet.write_text("## [H1] Ours\n```rules\nrule ours: an Infantry gets Shock\n```\n")
    host(book=home, house=(sheet,))
    app = retyped(at_movement(), "Text", "horse", "riders")
    assert "Red gets Shock" in words(on_ruling(app, given=["Red is Infantry"], ask="does Red get Shock?"))


def test_a_fault_is_shown_under_the_logic_whether_it_is_old_or_new(home):
    rules = home / "rules.md"
    rules.write_text(rules.read_text().replace(" overrides free-movement", ""))
    app = at_movement()
    assert "Contradiction" in words(app).partition("The umpire reads")[0] and "No contradiction" not in words(app)
    app = retyped(tap(app, "‹"), "Logic", "Shaken is a state", "Shaken is a state\nWoods is a state")
    assert "Error Nothing can be of the kind Woods." in words(app) and "1 new error" in words(app)


def test_ruling_uses_the_sound_clauses_of_the_current_draft_and_says_so(home):
    app = retyped(at_movement(), "Logic", "a Woods", "a Wods")
    app = retyped(tap(tap(app, "›"), "›"), "Logic", "worth -1", "worth -7")
    page = words(on_ruling(app, given=["Red is Shaken"], ask="the melee total of Red?"))
    assert "This book has mistakes." in page and "-7" in page.replace("−", "-")


def test_a_draft_that_does_not_open_at_all_is_not_played_in_an_older_form(home):
    app = retyped(tap(tap(at_movement(), "‹"), "‹"), "Front matter", "title:", "language: 99\ntitle:")
    assert "this file is in language 99" in words(app)
    assert "none of its clauses is in play" in words(on_ruling(app))


def test_what_is_written_over_a_clause_takes_effect_or_the_erratum_in_the_way_is_named(home):
    def shock(app):
        return app.session_state["bench"].review.book.rulebook.clause_of["shock"]

    assert shock(tap(open_page("author"), "Start a new book")) == "3"
    app = tap(at_movement(), "›")
    assert "The erratum [E1] Charging uphill replaces or removes this clause." in words(app)
    assert shock(tap(app, "Delete [E1] Charging uphill, so that this counts")) == "3"


def test_a_clause_that_an_erratum_amends_says_so_over_its_stored_text(home):
    (home / "errata/more.md").write_text("## [E9] Slower\nAll move less.\n```rules\namends [2]\n```\n")
    app = at_movement()
    assert "The erratum [E9] Slower changes this clause." in words(app)
    assert box(tap(app, "See [E9] Slower →"), "Text").value == "All move less."


def test_a_second_tab_never_overwrites_in_silence_and_history_has_each_text(home):
    first = at_movement()
    second = open_page("author", draft=in_link(first, "draft"))
    retyped(second, "Text", "horse", "knights")
    assert "changed in another tab" in words(retyped(first, "Text", "horse", "riders"))
    first.session_state["history-menu"] = True
    sound(first.run()).session_state["history-menu"] = True
    assert "knights" in box(tap(first, "Go back to this version"), "Text").value


def test_a_blank_book_is_written_rearranged_searched_and_saved_in_a_folder(tmp_path):
    app = tap(tap(open_page("author", book="wor"), "Start a blank book"), "Add a clause")
    app = tap(retyped(app, "Text", "", "Guns limber slowly."), "Delete")
    assert "0 of 1 clause" in words(app) and not app.text_area
    tap(app, "Bring it back").session_state["move"] = True
    sound(app.run()).session_state["move"] = True
    app = tap(tap(app, "↑ Up"), "›")
    assert clause(app) == "[1] First clause"
    app = sound(app.text_input("clause-search").set_value("limbering").run())
    assert clause(tap(app, "**[2] New clause** Guns limber slowly.")) == "[2] New clause"
    next(each for each in way_out(app).text_input if "folder" in each.label).set_value(str(tmp_path / "guns"))
    app.session_state["way-out"] = True
    assert "All is saved." in words(tap(app, "Save in this folder"))
    assert [each.id for each in open_book(tmp_path / "guns").book.clauses] == ["2", "1"]


def test_a_heading_over_other_clauses_is_not_counted_as_lacking_logic(home):
    (home / "more.md").write_text("# Part Two\n\n## [9] Night\n\nIt is dark.\n")
    assert "5 of 6 clauses have logic, counting errata and what they replace (bare headings aside)" in words(
        at_movement()
    )


def test_a_draft_is_offered_until_it_is_discarded(home):
    retyped(at_movement(), "Text", "horse", "riders")
    assert "riders" in box(tap(open_page("author"), "Back to My rulebook"), "Text").value
    assert "riders" in box(open_page("author", clause="2"), "Text").value
    assert "Your drafts" not in words(tap(open_page("author"), "Discard it for good"))


def test_a_draft_is_offered_before_any_book_is_chosen():
    retyped(tap(open_page("author"), "Start a blank book"), "Text", "", "Guns limber slowly.")
    links = [label_of(each.proto) for each in open_page().get("page_link")]
    assert "Back to your draft of Untitled rulebook →" in links
    assert "limber" in box(tap(open_page("author"), "Back to Untitled rulebook"), "Text").value


def test_where_drafts_cannot_be_kept_the_editor_says_so_and_goes_on(home, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_DRAFTS", str(home / "rules.md"))
    app = retyped(at_movement(), "Text", "horse", "riders")
    assert "This draft is only in memory." in words(app) and "riders" in box(app, "Text").value


@pytest.mark.parametrize("meant", ["the attacker", "the defender"])
def test_each_reading_of_it_has_a_tap(home, meant):
    rule = "rule dread: if a Unit (attacker) charges a Unit (defender) and {} is Shaken then the attacker gets Wavering"
    app = sound(box(at_movement(), "Logic").set_value(rule.format("it")).run())
    assert box(tap(app, f"Fix line 1 with “{meant}”"), "Logic").value == rule.format(meant)


def test_a_tap_settles_a_contradiction_and_the_list_of_clauses_keeps_up(home):
    app = retyped(at_movement(), "Logic", " overrides free-movement", "")
    assert "Need a look (1)" in app.pills[0].options and "rules.md" not in words(app)
    app = tap(app, "Add “no-horse-in-woods overrides free-movement”")
    assert box(app, "Logic").value.endswith("\nno-horse-in-woods overrides free-movement")
    assert "No contradiction" in words(app) and "Need a look (0)" in app.pills[0].options


def test_a_look_is_dismissed_until_the_text_changes_again(home):
    app = tap(retyped(at_movement(), "Text", "horse", "riders"), "The logic is right as it is")
    bench = app.session_state["bench"]
    assert "Needs a look" not in words(app)
    assert review(bench.archive.load(bench.key).draft).looks == {}
    assert "Needs a look" in words(retyped(app, "Text", "riders", "guns"))


@pytest.mark.parametrize(
    ("line", "button", "kind"),
    [
        ('replaces "horse" with "riders" in [2]', "The logic is right as it is", "stale-logic"),
        ("clarifies [77]", "Leave it with no target", "missing-target"),
    ],
)
def test_dismissing_an_erratums_look_accepts_its_finding(home, line, button, kind):
    (home / "errata" / "second.md").write_text(f"## [E9] Riders\nWords.\n```rules\n{line}\n```\n")
    app = tap(open_page("author", clause="E9"), button)
    assert "Needs a look" not in words(app)
    findings = check(open_files(app.session_state["bench"].draft.files)).findings
    assert [bool(each.accepted) for each in findings if each.kind == kind] == [True]


def test_drafts_of_one_title_are_told_apart_and_open_at_a_clause_with_text():
    for name in ("first.txt", "second.txt"):
        text = b"1.0 MOVEMENT\n\n1.1 Fords\n\nA company halts in a ford.\n"
        app = sound(open_page("author").file_uploader[0].set_value([(name, text, "text/plain")]).run())
        assert clause(tap(app, "Open as a book")) == "[1.1] Fords"
    assert all(f"Uploaded {name}.txt." in words(open_page("author")) for name in ("first", "second"))
