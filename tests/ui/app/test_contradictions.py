from playwright.sync_api import expect

from rulewright.queries import Finding, Report, ask, open_book
from rulewright.ui.app.components import findings_list
from tests.ui.app.conftest import AWKWARD_BOOK
from tests.ui.app.driving import in_link, open_page, sound, tap, words


def test_a_contradiction_has_both_clauses_and_a_witness_that_ruling_finds_in_conflict(host):
    host(book=AWKWARD_BOOK)
    app = open_page("contradictions")
    for part in ("1 contradiction", "A charge brings Shock.", "Trees break up a charge.", "does not get Shock"):
        assert part in words(app)
    assert any('class="picture"' in each.proto.body for each in app.main.get("html"))
    app = tap(app, "Open in Ruling")
    assert ask(open_book(AWKWARD_BOOK), in_link(app, "ask"), in_link(app, "given"))[0].verdict == "conflict"


def test_a_long_list_comes_in_parts_and_an_unfinished_check_is_no_pass(host, monkeypatch):
    found = [Finding("unknown", "warning", "time ran out"), *(Finding("gap", "note", f"gap {n}") for n in range(10))]
    calls = []

    def checked(book, bound, seconds, events):
        calls.append(bound)
        return Report("", "", bound, False, False, "Unknown.", 1, 1, 1, tuple(found))

    monkeypatch.setattr(findings_list, "checked", checked)
    host(book=AWKWARD_BOOK)
    app = open_page("contradictions")
    assert "Not fully checked" in words(app)
    app = sound(app.pills[0].set_value("Notes").run())
    assert "Gap 9" not in words(app)
    assert "Gap 9" in words(tap(app, "Show more (2 left)"))
    sound(app.pills(key="check-pieces").set_value(2).run())
    assert (calls[0], calls[-1]) == (4, 2)


def test_a_pass_that_left_something_out_is_no_clean_bill(host, monkeypatch):
    left_out, calls = Finding("unsearched", "note", "they may clash after more", unsearched=True), []

    def checked(book, bound, seconds, events):
        calls.append(events)
        return Report("", "", bound, True, True, "Passed.", 1, 1, 1, (left_out,), events, exhaustive=False)

    monkeypatch.setattr(findings_list, "checked", checked)
    host(book=AWKWARD_BOOK)
    app = open_page("contradictions")
    assert "Not fully checked" in words(app) and "may clash after more" in words(app)
    sound(app.pills(key="check-events").set_value(3).run())
    assert (calls[0], calls[-1]) == (2, 3)


def test_one_tap_loads_a_finding_into_ruling(visitor):
    page = visitor.open("contradictions", book="local")
    first, second = (each.bounding_box() for each in page.locator(".side-by-side .clause").all())
    assert first["y"] == second["y"]
    page.get_by_role("button", name="Open in Ruling").click()
    expect(page.locator(".verdict.conflict")).to_be_visible()


def test_a_fix_can_be_tried(host):
    host(book=AWKWARD_BOOK)
    app = open_page("contradictions")
    assert "Why both cannot hold" in words(app)
    assert 'class="change"' not in str([each.proto.body for each in app.main.get("html")])
    app = sound(app.toggle[0].set_value(True).run())
    assert 'class="change"' in str([each.proto.body for each in app.main.get("html")])


def test_an_entry_that_is_unsafe_alone_opens_in_its_own_edition():
    app = open_page("contradictions", book="wor", group="Warnings")
    assert "--errata" not in words(app)
    app = tap(app, "Open in Ruling")
    opened = open_book("wor", errata=in_link(app, "errata")[0])
    assert ask(opened, in_link(app, "ask"), in_link(app, "given"))[0].verdict == "conflict"
