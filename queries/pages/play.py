"""For Ruling, House rulings and Turn by turn: answers, summaries, scenes, taps and house rulings."""

from rulewright.queries.play.chain_links import Averted, ChainLink, chain_link
from rulewright.queries.play.completions import COLOURS
from rulewright.queries.play.edit_situation import (
    asks_about,
    is_step,
    misspelling,
    with_articles,
    with_dice,
    with_lines,
    without_last_step,
    without_piece,
)
from rulewright.queries.play.follow_up_questions import FollowUp, Reply
from rulewright.queries.play.house_rules import (
    SHEET_NAME,
    Gap,
    command_for,
    dormant_lines,
    gaps,
    house_sheet,
    meaning,
    sides,
    supplying,
)
from rulewright.queries.play.presets import Start, starts
from rulewright.queries.play.printings import Said, differences, printing_to_compare
from rulewright.queries.play.ruling_summary import ModifierGroup, Outline, Summary, outline, summary
from rulewright.queries.play.scenes import Piece, Scene, Tie, scene
from rulewright.queries.play.sentence_builder import Sentence, Use
from rulewright.queries.play.tap_choices import GAME, NEW, Unfinished, advanced, fillers_of, lines_of, openings
from rulewright.queries.play.typed_numbers import number_written
from rulewright.queries.play.verdicts import (
    Searched,
    as_a_question,
    full_answer,
    is_about,
    quick_answer,
    searched_answer,
)
from rulewright.queries.rulings.full_ruling import Conclusion
from rulewright.queries.rulings.steps import Change, Step

__all__ = [
    "COLOURS",
    "GAME",
    "NEW",
    "SHEET_NAME",
    "Averted",
    "ChainLink",
    "Change",
    "Conclusion",
    "FollowUp",
    "Gap",
    "ModifierGroup",
    "Outline",
    "Piece",
    "Reply",
    "Said",
    "Scene",
    "Searched",
    "Sentence",
    "Start",
    "Step",
    "Summary",
    "Tie",
    "Unfinished",
    "Use",
    "advanced",
    "as_a_question",
    "asks_about",
    "chain_link",
    "command_for",
    "differences",
    "dormant_lines",
    "fillers_of",
    "full_answer",
    "gaps",
    "house_sheet",
    "is_about",
    "is_step",
    "lines_of",
    "meaning",
    "misspelling",
    "number_written",
    "openings",
    "outline",
    "printing_to_compare",
    "quick_answer",
    "scene",
    "searched_answer",
    "sides",
    "starts",
    "summary",
    "supplying",
    "with_articles",
    "with_dice",
    "with_lines",
    "without_last_step",
    "without_piece",
]
