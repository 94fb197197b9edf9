"""For Author: drafts, their review, and the ways in and out."""

from dataclasses import replace

from rulewright.queries.authoring.clause_fields import Field, Part
from rulewright.queries.authoring.drafts import Draft, draft_of_book, draft_of_files
from rulewright.queries.authoring.fixes import has_fix, with_fix
from rulewright.queries.authoring.guide import declared_words, specimens
from rulewright.queries.authoring.import_review import Choice, Note, accepted, part_named, part_of_note, settled
from rulewright.queries.authoring.imports import ImportedEntry
from rulewright.queries.authoring.read_back import ReadBack, RuleReadBack, read_back
from rulewright.queries.authoring.review import Mistake, Review, contradictions, review
from rulewright.queries.authoring.save import can_be_saved, save_draft
from rulewright.queries.authoring.uploads import OWL_REMARK, Upload, upload_book, upload_sheet
from rulewright.queries.loading.starter import starter_files
from rulewright.queries.pages.books import Weighed, weighed
from rulewright.queries.rulings.worked_examples import ExampleResult, run_example, worked_examples

__all__ = [
    "OWL_REMARK",
    "Choice",
    "Draft",
    "ExampleResult",
    "Field",
    "ImportedEntry",
    "Mistake",
    "Note",
    "Part",
    "ReadBack",
    "Review",
    "RuleReadBack",
    "Upload",
    "accepted",
    "can_be_saved",
    "contradictions",
    "declared_words",
    "draft_of_book",
    "draft_of_files",
    "has_fix",
    "part_named",
    "part_of_note",
    "read_back",
    "review_and_weigh",
    "run_example",
    "save_draft",
    "settled",
    "specimens",
    "starter_files",
    "upload_book",
    "upload_sheet",
    "with_fix",
    "worked_examples",
]


def review_and_weigh(draft: Draft) -> tuple[Review, Weighed | None]:
    """The review without its open book, which cannot pass between processes, and what opens that again."""
    found = review(draft)
    return replace(found, book=None), weighed(found.book) if found.book else None
