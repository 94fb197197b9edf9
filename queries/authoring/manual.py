"""The pages of the docs that teach the language. They are installed with the program."""

from pathlib import Path

from rulewright.ontology.errors import did_you_mean, refuse

_DOCS = Path(__file__).parents[2] / "docs"
TOPICS = {
    "language": "terms, rules, exceptions, situations and questions; read this one first",
    "cookbook": "whole examples of cover, flanks, ranges, movement, auras, morale, re-rolls, tables and limits",
    "numbers": "modifiers, numbers, sums, scales and tables",
    "events": "things that happen, and what they change",
    "dice": "rolls, re-rolls and odds",
    "profiles": "tables of units and weapons, and keywords",
    "errata": "how entries amend a book",
    "examples": "worked examples, and doubtful readings",
}


def manual_page(topic: str) -> str:
    """By its topic, or as another page links to it."""
    name = topic.strip().casefold().partition("#")[0].removesuffix(".md")
    if name not in TOPICS:
        hint = did_you_mean(name, TOPICS, f"choose one of: {', '.join(TOPICS)}")
        raise refuse("unknown-topic", f'the guide has no topic "{topic[:80]}"', hint=hint)
    return (_DOCS / f"{name}.md").read_text(encoding="utf-8")
