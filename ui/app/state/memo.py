"""Results kept between taps. The shelf gives one OpenBook for each edition, so that object is the key."""

from functools import lru_cache

from rulewright.queries import Answer, OpenBook, ask, ruling
from rulewright.queries.play.completions import Taps
from rulewright.queries.play.follow_up import follow_up
from rulewright.queries.play.printings import differences
from rulewright.queries.play.scenes import scene

_kept = lru_cache(maxsize=64)
ruling_on, scene_of, taps_for, differences_of = _kept(ruling), _kept(scene), _kept(Taps), _kept(differences)
follow_up_to = _kept(follow_up)


@_kept
def answer_to(book: OpenBook, question: str, given: tuple[str, ...]) -> Answer:
    return ask(book, question, given)[0]
