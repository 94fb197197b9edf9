"""The terms that a book's prose defines, told from the way that rulebooks set out a definition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.text.prose import plain_text, plain_title

_GLOSSARY = re.compile(r"(?i)\b(glossary|definitions?|terminology|terms|vocabulary|abbreviations|nomenclature)\b")
_NAME = r"(?P<name>[^\W\d_][^\n:.;,|\[\]]{0,50}?)(?: ?\((?P<aliases>[^()\n]{1,40})\))?"
_HEADWORD = re.compile(rf"(?:• |\w{{1,2}}[.)] )?{_NAME}(?::| [–—=-]|—)\s*(?P<meaning>\S.{{5,}})")
_BOLD_HEADWORD = re.compile(r"(?m)^(?:[-*+] )?(\*{1,3}|_{1,3})([^*_\n]{2,60}?)\.\1 ")
_MARKED = r'(?:\*{1,3}|["“])(?P<name>[^\W\d_][^*"”\n.,;:]{1,40})[.,]?(?:\*{1,3}|["”])'
_CAPITALS = r"(?P<name>[A-Z][\w-]+(?: (?:of )?[A-Z][\w-]+){0,3})"
_CALLED = r"\b(?:is|are) (?:called|known as|termed|referred to as) (?:an? |the )?"
_MEANS = r"(?:means|is defined as|are defined as|refers to)\b"
_IN_A_SENTENCE = [
    re.compile(pattern)
    for pattern in (
        _CALLED + _MARKED,
        _CALLED + _CAPITALS + r"(?=[.,;:)]| \(|$)",
        rf"{_MARKED} {_MEANS}",
        rf"^(?:An?|The) {_MARKED} (?:is|are) (?:an?|any|the|one)\b",
        rf"^(?:(?:An?|The term|The) )?{_CAPITALS} {_MEANS}",
    )
]
# Words that lead into a remark, in the form that a headword has.
_NO_TERM = re.compile(
    r"(?i)(?:\w+ )?(?:notes?|examples?|exceptions?|important|see|remember|cases|comment(?:ary)?|procedure|general rule|"
    r"warning|hint|tip|this|that|it|these|which|there|all|q|a)"
)
_LONGEST_NAME = 6


@dataclass(frozen=True)
class Definition:
    """`meaning` is the book's own wording, and `clause` the id of the clause that gives it."""

    name: str
    aliases: tuple[str, ...]
    meaning: str
    clause: str


def defined_terms(rulebook: Rulebook) -> list[Definition]:
    """The headwords of a glossary, and the terms that a sentence defines. Of two definitions, a glossary's counts."""
    listed: list[Definition] = []
    passing: list[Definition] = []
    glossary_level: int | None = None
    sections = rulebook.sections
    for n, section in enumerate(sections):
        clause, title = section.clause, plain_title(section.title)
        if glossary_level is not None and section.level <= glossary_level:
            glossary_level = None
        heads_one = bool(_GLOSSARY.search(title)) and len(title.split()) <= _LONGEST_NAME
        if heads_one or glossary_level is not None:
            found = list(_headwords(clause.text, clause.id))
            leaf = n + 1 == len(sections) or sections[n + 1].level <= section.level
            own = not (heads_one or found or section.beside or clause.has_logic)
            if own and leaf and clause.text and _is_name(title):
                found = [Definition(title, (), plain_text(clause.text).partition("\n")[0], clause.id)]
            listed += found
        if heads_one and glossary_level is None:
            glossary_level = section.level
        passing += _in_sentences(clause.text, clause.id)
    first: dict[str, Definition] = {}
    for definition in (*listed, *passing):
        first.setdefault(definition.name.casefold().removesuffix("s"), definition)
    return list(first.values())


def _is_name(words: str) -> bool:
    verb = re.search(r"(?i)\b(?:is|are|may|must|follows?|following|the|if|when|has|have)\b", words.removeprefix("The "))
    return 0 < len(words.split()) <= _LONGEST_NAME and not verb and not _NO_TERM.fullmatch(words)


def _headwords(text: str, clause: str) -> Iterator[Definition]:
    lines = plain_text(_BOLD_HEADWORD.sub(r"\2: ", text)).split("\n")
    term_table = False
    for n, line in enumerate(lines):
        cells = line.split(" | ")
        if len(cells) == 2 and term_table:
            line = ": ".join(cells)
        else:
            term_table = len(cells) == 2 and cells[0].casefold() in ("term", "word", "abbreviation", "name")
        match = _HEADWORD.fullmatch(line.strip()) if " | " not in line else None
        if match and _is_name(name := match["name"].strip(' "“”')):
            aliases = re.split(r", | or |/", re.sub(r"(?i)^(abbr\w*\.?|or|also)\s+", "", match["aliases"] or ""))
            meaning = match["meaning"]
            for following in lines[n + 1 :] if meaning.endswith(":") else ():
                if not re.match(r"\s*(?:•|\w{1,2}[.)]) |.* \| ", following):
                    break
                meaning += f"\n{following}"
            yield Definition(name, tuple(each for each in aliases if each[:1].isupper()), meaning, clause)


def _in_sentences(text: str, clause: str) -> Iterator[Definition]:
    if not re.search(r"called|known as|termed|refer|means|defined as|[*\"”] (?:is|are) ", text):
        return
    for paragraph in text.split("\n\n"):
        for sentence in re.split(r"(?<=[.!?])\s+(?=[A-Z*\"“])", " ".join(paragraph.split())):
            for pattern in _IN_A_SENTENCE if len(sentence) < 600 else ():
                if (match := pattern.search(sentence)) and _is_name(match["name"]):
                    yield Definition(match["name"].strip(), (), plain_text(sentence), clause)
                    break
