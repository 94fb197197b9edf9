import pytest

from rulewright.queries import open_book
from rulewright.queries.retrieval import embedding
from rulewright.queries.retrieval.clause_index import rank_clauses
from rulewright.queries.retrieval.thesaurus import thesaurus
from tests.queries.text.books import prose_book

CLAUSES = [
    ("1", "Woods", "Cavalry never set foot among woods."),
    ("2", "Rain", "In a downpour, muskets misfire."),
    ("3", "Victory", "The side that holds the bridge at dusk is the winner."),
    ("4", "Reinforcements", "They arrive along the northern road."),
]
needs_model = pytest.mark.skipif(not embedding.encoder(), reason="rulewright setup has not been run")


@pytest.fixture
def no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("RULEWRIGHT_MODEL", str(tmp_path))


def numbers(book, text):
    return [each.document.number for each in rank_clauses(book, text)]


@pytest.mark.parametrize(
    ("text", "found"),
    [("may my cav use the forest?", ["1"]), ("reinforcments", ["4"]), ("bad weather", []), ("?!", [])],
)
def test_words_alone_find_synonyms_and_misspellings(no_model, text, found):
    assert numbers(prose_book(*CLAUSES), text) == found
    assert "rulewright setup" in embedding.model_note()


@needs_model
def test_meaning_finds_a_clause_that_shares_no_word():
    assert numbers(prose_book(*CLAUSES), "bad weather")[0] == "2"
    assert embedding.model_note() == ""


def test_a_rule_comes_before_a_story_about_it(no_model):
    story = "We had guns, and I was fond of my guns. Our guns were firing, and we did fire guns as we would."
    rules = [("5", "", story), ("6", "", "Guns fire first, unless they were moved or had lost their crew.")]
    assert numbers(prose_book(*CLAUSES, *rules), "when do guns fire?") == ["6", "5"]


@needs_model
def test_a_clause_takes_its_subject_from_its_neighbours():
    same = "It takes one turn to build."
    bridges = [("5", "", "Engineers lay pontoon bridges."), ("6", "", same), ("7", "", "A pontoon carries one unit.")]
    trenches = [("8", "", "Infantry dig trenches."), ("9", "", same), ("10", "", "A trench shelters one unit.")]
    book = prose_book(*CLAUSES, *bridges, *trenches)
    for text, first, second in (("how long to build a trench?", "9", "6"), ("how long to build a pontoon?", "6", "9")):
        assert numbers(book, text).index(first) < numbers(book, text).index(second)


@needs_model
def test_an_edit_embeds_only_its_clause(monkeypatch):
    numbers(prose_book(*CLAUSES), "fog")
    embedded, real = [], embedding.Encoder.embed
    monkeypatch.setattr(embedding.Encoder, "embed", lambda self, text: embedded.append(text) or real(self, text))
    assert numbers(prose_book(*CLAUSES[:3], ("4", "Mist", "Nobody sees far.")), "fog")[0] == "4"
    assert embedded == ["Mist. Nobody sees far.", "fog"]


def test_a_damaged_model_is_as_good_as_none(no_model, tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        (tmp_path / name).write_text("cut short")
    assert numbers(prose_book(*CLAUSES), "muskets") == ["2"]
    assert "rulewright setup" in embedding.model_note()


def test_an_erratums_text_stands_at_its_clause():
    def text(errata):
        ranked = rank_clauses(open_book("wor", errata=errata), "shock at the boundary")
        return next(each.document.text for each in ranked if each.document.number == "boundary-melee")

    assert "helps neither side" in text("all") and "helps neither side" not in text("none")


def test_every_link_in_the_thesaurus_leads_to_a_concept():
    words = thesaurus()
    linked = {
        each for links in (words.broader, words.related, words.collections) for some in links.values() for each in some
    }
    assert linked and linked <= set(words.labels)
