"""Which clause a FAQ's question is about: the one that it is labelled with, stands under, or mentions."""

import re
from collections.abc import Callable

from rulewright.ontology.importer.errata.conventions import Conventions
from rulewright.ontology.importer.errata.locators import Locator, leading_number, linked_numbers
from rulewright.ontology.importer.errata.split import Passage
from rulewright.ontology.importer.errata.targets import Targets


def place_question(
    passage: Passage, under: Locator, targets: Targets, conventions: Conventions, link: Callable[[str], str]
) -> Locator | None:
    """`under` is the heading above it. None means that nothing names a clause."""
    question, label = passage.asks, leading_number(passage.asks)
    if label and conventions.own_questions:
        question, label = question.partition(label)[2], ""
    heading = targets.aim(under, []).target
    if label:
        found = targets.numbered(label)
        # With the heading beside it, a label that disagrees is left open.
        apart = heading and not (found and targets.are_kin(found, heading))
        return Locator(label, label, titles=(heading.title,) if heading and apart and heading.title else ())

    numbers = linked_numbers(link(question))
    known = [found for each in numbers if (found := targets.numbered(each))]
    if heading:
        inner = [each for each in dict.fromkeys(known or targets.mentioned(question)) if heading.number in each.parents]
        return Locator(inner[0].number, inner[0].number) if len(inner) == 1 else under
    if numbers:
        first, *others = [each for each in numbers if targets.numbered(each)] or numbers[:1]
        return Locator(first, first, tuple(others))
    if under.number or under.pages:
        return under
    answer = " ".join(block.words for block in passage.body[1:])
    mentioned = targets.mentioned(question)
    named = list(dict.fromkeys(each.number for each in mentioned))
    answering = {found.number: each for each in linked_numbers(link(answer)) if (found := targets.numbered(each))}
    # Under a card's or a figure's own heading, a general rule that comes up is not what is asked about.
    if (
        0 < len(named) == len({each.title.casefold() for each in mentioned}) <= 2
        and set(named) >= set(answering)
        and not re.search(r"(?i)\bthis [a-z]+", question * bool(under.titles))
    ):
        return Locator(named[0], named[0], tuple(named[1:]))
    agreed = [each for number, each in answering.items() if number in named or not named]
    return Locator(agreed[0], agreed[0]) if len(agreed) == 1 else None
