"""Lines that are set in under a rule's head, but do not start with a word that continues it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from rulewright.ontology.language.parser.rules.drafts import KEYWORDS, OTHERWISE

STRAY = "stray-line"
_ROLLING = re.compile(
    r"(?i)(\s*)(?:(?:and|then) )?(?:(?:it|he|she|the \w+) rolls|roll) (?:an? |one )?(\d*D\d+.*?)[.:,]?"
)
_OTHER_KEYWORDS = {"while": "if", "provided": "if", "once": "if", "except": "unless", "also": "and", "so": "then"}


def is_stray(line: str) -> bool:
    words = line.partition("#")[0].split()
    return bool(words) and words[0].casefold().rstrip(",:") not in (*KEYWORDS, *OTHERWISE, "let", "but", "rule")


def with_keywords(lines: Sequence[str]) -> Iterator[list[str]]:
    """Each way to give them one, the likeliest first."""
    return map(list, islice(product(*(_opened(lines, n) for n in range(len(lines)))), 1, 16))


def _opened(lines: Sequence[str], at: int) -> list[str]:
    line = lines[at]
    if rolled := _ROLLING.fullmatch(line):
        return [line, f"{rolled[1]}let the roll be {rolled[2]}"]
    if not at or not is_stray(line):
        return [line]
    indent, said = line[: len(line) - len(line.lstrip())], re.sub(r"^[-*•] +", "", line.lstrip())
    first, _, rest = said.partition(" ")
    if not is_stray(said):
        return [line, indent + said]
    if word := _OTHER_KEYWORDS.get(first.casefold()):
        return [line, f"{indent}{word} {re.sub(r'^(?:that|if|when) ', '', rest)}"]
    if edge := re.fullmatch(r"(?i)at the (end|start|beginning) of (?:the|each|every|a) ([\w ]+?)[,:]?", said):
        return [line, f"{indent}when the {edge[2]} {'ends' if edge[1].casefold() == 'end' else 'starts'}"]
    concluded = any(re.search(r"(?i)\bthen\b", each) for each in lines[:at])
    concluding = any(re.search(r"(?i)\bthen\b", each) for each in lines[at + 1 :]) or (
        not concluded and lines[at + 1 :]
    )
    return [line, f"{indent}{'and' if concluded else ('if' if at == 1 else 'and') if concluding else 'then'} {said}"]
