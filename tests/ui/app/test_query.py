from playwright.sync_api import expect

from tests.ui.app.driving import open_page, sound, words

OWN = "SELECT ?name WHERE { ?x rw:onTable true ; rdfs:label ?name }"


def test_a_query_sees_the_situation_and_outlasts_a_look_at_the_examples():
    app = open_page("query", book="wor", given=["lancers assaults militia"])
    assert "no-shock shock" in words(app)
    app = sound(app.text_area[0].set_value(OWN).run())
    assert "2 rows" in words(app)
    assert "lancers" in words(app)
    assert "0 rows" in words(sound(app.toggle[0].set_value(False).run()))
    assert app.selectbox[0].set_value("rules").run().text_area[0].value != OWN
    assert app.selectbox[0].set_value("own").run().text_area[0].value == OWN


def test_a_bad_query_is_kept_beside_its_mistake():
    app = sound(open_page("query", book="wor").text_area[0].set_value("SELECT ?x WHERE {\n ?x").run())
    assert app.text_area[0].value == "SELECT ?x WHERE {\n ?x"
    assert any('role="alert"' in each.proto.body for each in app.main.get("html"))
    assert not app.get("download_button")


def test_a_query_is_run_and_downloaded_in_a_browser(visitor):
    page = visitor.open("query", book="local")
    page.get_by_label("The query, in SPARQL").fill("SELECT ?kind WHERE { [] rdfs:label ?kind ; rw:parent rw:Unit }")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("cell", name="![k](http://outside.invalid/kind.png)")).to_be_visible()
    with page.expect_download() as download:
        visitor.settled().get_by_role("button", name="Download CSV").click()
    assert "Cavalry" in download.value.path().read_text().splitlines()
