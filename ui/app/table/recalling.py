"""Results kept between taps. The shelf gives one OpenBook for each edition, so that object is the key."""

from functools import lru_cache

from rulewright.queries import Answer, OpenBook, ask, ruling
from rulewright.queries.table.following import follow_up
from rulewright.queries.table.printings import differences
from rulewright.queries.table.scenes import scene
from rulewright.queries.table.tapping import Taps

_kept = lru_cache(maxsize=64)
ruling_on, scene_of, taps_for, differences_of = _kept(ruling), _kept(scene), _kept(Taps), _kept(differences)
follow_up_to = _kept(follow_up)


@_kept
def answer_to(book: OpenBook, question: str, given: tuple[str, ...]) -> Answer:
    return ask(book, question, given)[0]
