"""Amending a part of a clause's text. Words are found whatever their letter case, spacing, emphasis or typography."""

import re
from dataclasses import replace
from typing import Literal

from rulewright.ontology.language.parser.markdown import read_document, table_of
from rulewright.ontology.model.axioms import Axiom, Table
from rulewright.ontology.model.book import Amendment, Clause

_ALIKE = ('"“”„″', "'‘’′", "-−–—‑")


def paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Matches the phrase as whole words."""
    parts = []
    for piece in re.findall(r"\w+|[^\w\s*]", phrase.replace("_", " ")):
        alike = next((group for group in _ALIKE if piece in group), None)
        parts.append(f"[{re.escape(alike)}]" if alike else re.escape(piece))
    body = r"[\s*_\\]*".join(parts) or r"(?!)"
    before = r"(?<![^\W_])" if re.match(r"[\s*_]*\w", phrase) else ""
    after = r"(?![^\W_])" if re.search(r"\w[\s*_]*$", phrase) else ""
    return re.compile(before + body + after, re.IGNORECASE)


def amend_text(
    text: str, amendment: Amendment, entry_text: str
) -> tuple[str, Literal["applied", "already-applied", "no-target"]]:
    """The text after an amendment of one phrase or paragraph, and whether there was anything to amend."""
    new = "" if amendment.kind == "removes" else (amendment.new or "") if amendment.phrase is not None else entry_text
    in_place = [match.span() for match in phrase_pattern(new).finditer(text)]
    if amendment.phrase is None:
        parts, index = paragraphs(text), (amendment.paragraph or 1) - 1
        if index >= len(parts):
            return text, "no-target"
        if any(phrase_pattern(new).match(text, start) and start == text.find(parts[index]) for start, _ in in_place):
            return text, "already-applied"
        return "\n\n".join(filter(None, [*parts[:index], new, *parts[index + 1 :]])), "applied"
    # Old words that stand inside the new ones are what an earlier application left.
    spans = [match.span() for match in phrase_pattern(amendment.phrase).finditer(text)]
    spans = [
        span
        for span in spans
        if not any(
            left <= span[0] and span[1] <= right and (span != (left, right) or text[left:right] == new)
            for left, right in in_place
        )
    ]
    if not spans:
        return text, "already-applied" if in_place else "no-target"
    for start, end in reversed(spans):
        gap = not new and text[start - 1 : start] == " " and not text[end : end + 1].isalnum()
        text = text[: start - gap] + new + text[end:]
    return "\n\n".join(part.strip(" ") for part in paragraphs(text)).strip(), "applied"


def with_text(clause: Clause, text: str) -> Clause:
    """The clause with amended prose. Its look-up tables are a part of that, so they are read again."""
    declared = [axiom for axiom in clause.axioms if isinstance(axiom, Table)]
    found = read_document(text, "").opening.tables if declared else []
    if len(found) != len(declared):
        return replace(clause, text=text)
    tables: dict[Axiom, Axiom] = {old: table_of(old.name, cells) for old, cells in zip(declared, found, strict=True)}
    return replace(clause, text=text, axioms=tuple(tables.get(axiom, axiom) for axiom in clause.axioms))


def rename_in_text(text: str, old: str, new: str) -> str:
    """Put the new name for the old, keeping a plural's `s` and the first letter's case."""

    def renamed(match: re.Match[str]) -> str:
        word = new + ("s" if match[2] and not new.endswith("s") else "")
        return (
            word.lower()
            if match[1].islower()
            else word.upper()
            if match[1].isupper() and len(match[1]) > 3
            else word[:1].upper() + word[1:]
        )

    words = r"\s+".join(map(re.escape, old.split()))
    already = rf"(?!{re.escape(new)}\b)" if new.casefold().startswith(old.casefold()) else ""
    return re.sub(rf"(?i)(?<![^\W_]){already}({words})(s?)(?![^\W_])", renamed, text)
