"""What a question in a player's words must meet to count as answered."""

from rulewright.queries import ask, consult


def assert_replies(book, text, reply):
    """The reply comes from one reading, and `ask` gives that reading the same answer."""
    found = consult(book, text)
    assert found.reply == reply
    [reading] = found.readings
    assert ask(book, reading.question, reading.given) == [reading.answer]
