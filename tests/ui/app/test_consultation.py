from tests.ui.app.driving import label_of, open_page, tap, words


def test_a_question_in_the_players_words_gets_a_reply_with_its_reading():
    shown = words(open_page(book="wor", ask="can my knights ride into a house?"))
    assert "I read that as: The knights are Mounted" in shown and "Dwellings are closed to Mounted troops." in shown


def test_tapping_a_reading_puts_it_on_the_table():
    app = open_page(book="wor", ask="can dismounted knights enter a house?")
    assert "This ignores “dismounted”." in words(app) and "The nearest clauses" in words(app)
    app = tap(app, next(label_of(each) for each in app.button if label_of(each).startswith("The knights are Mounted")))
    assert "the knights may not enter the dwelling" in words(app).casefold()
    assert "the knights are Mounted" in app.query_params["given"]
    assert app.text_input("question").value == "May the knights enter the Dwelling?"


def test_a_word_that_a_reading_understands_is_not_called_a_mistake():
    shown = words(open_page(book="wor", ask="my brave men charge his billmen, do I get shock?"))
    assert "Not sure" in shown and "Unknown term" not in shown


def test_a_reply_that_turns_the_ruling_round_is_kept_apart_from_its_words():
    shown = words(open_page(book="wor", ask="He says my bowmen in the house get no cover. Is he right?"))
    assert (
        "The rules say that the bowmen get Cover" in shown and "That gets a yes, so your question gets a no." in shown
    )


def test_what_a_number_depends_on_is_not_shown_as_a_missing_number():
    shown = words(open_page(book="austerlitz", ask="Does terrain affect exchange losses?"))
    assert "depend on Terrain?" in shown and "go by printed strengths" in shown and "hangs on" not in shown
    assert "is unknown" not in shown


def test_a_reply_of_nothing_is_shown_as_0():
    shown = words(open_page(book="wor", ask="How many inches does it cost to leave a dwelling?"))
    assert "0, assumed" in shown and "No, assumed" not in shown


def test_the_question_for_a_die_cites_its_clause():
    shown = words(open_page(book="strategos", given=["Red fights Blue"], ask="the losses of Blue"))
    assert "What is the melee roll of Blue? See [6.4] The dice" in shown
