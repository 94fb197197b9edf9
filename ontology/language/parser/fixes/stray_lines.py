"""Lines of a rule that do not start with a word that continues it, or that stand in the wrong place."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.parser.fixes.one_line import joined
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.rules.drafts import KEYWORDS, OTHERWISE

STRAY = "stray-line"
_ROLLING = re.compile(
    r"(?i)(\s*)(?:(?:and|then) )?(?:(?:it|he|she|the \w+) rolls|roll) (?:an? |one )?(\d*D\d+.*?|die)[.:,]?"
)
_SUBJECTLESS = re.compile(r"(\s*)(?:and|but) (?=not (?!an? \w+ is)|in |on |within |next to |adjacent to )")
_OTHER_KEYWORDS = {"while": "if", "provided": "if", "once": "if", "except": "unless", "also": "and", "so": "then"}


def is_stray(line: str) -> bool:
    words = line.partition("#")[0].split()
    return bool(words) and words[0].casefold().rstrip(",:") not in (*KEYWORDS, *OTHERWISE, "let", "but", "rule")


def with_keywords(lines: Sequence[str]) -> Iterator[list[str]]:
    """With a keyword at the start of each line, a let for `roll a D6`, and the usual marks for labels and comments."""
    tidy = [_with_standard_marks(each) for each in lines]
    for n, line in enumerate(tidy[:-1]):
        if (last := re.search(r",? (then|and|unless)$", line)) and is_stray(tidy[n + 1]):
            tidy[n : n + 2] = line[: last.start()], re.sub(r"^\s*", rf"\g<0>{last[1]} ", tidy[n + 1], count=1)
    mended = [_opened(tidy, n) for n in range(len(tidy))]
    yield from [mended] * (mended != list(lines))


def in_order(lines: Sequence[str], at: int, prose: str) -> Iterator[tuple[list[str], str]]:
    """The rule with a misplaced line where it belongs, and a note of what that takes for granted."""
    words = [(each.split() or [""])[0].casefold() for each in lines]
    indent, said = lines[at][: len(lines[at]) - len(lines[at].lstrip())], joined([lines[at]]).partition(" ")[2]
    before, first = joined(lines[at - 1 : at]), words.index("then") if "then" in words else at
    if first < at == len(lines) - 1:
        moved = f"{indent}and {said}" if words[at] == "if" and first > 1 else lines[at]
        yield [*lines[:first], moved, *lines[first:at]], "the line is then for all the conclusions"
    elif words[at] == "if" and at > 1:
        yield [*lines[:at], f"{indent}and {said}", *lines[at + 1 :]], ""
    elif words[at] == "or" and words[at - 1] in ("if", "and"):
        note = '"or" is taken to join this line to the one above it alone'
        yield [*lines[: at - 1], f"{indent}{before} or {said}", "", *lines[at + 1 :]], note
    elif words[at] == "and" and words[at - 1] == "unless":
        own = stems(said) - stems(" ".join(lines[:at]))
        usual, *excepted = re.split(r"(?i)\b(?:unless|except)\b", prose)
        if own & stems(usual) and not (excepted and own & stems(excepted[-1])):
            note = 'if it is part of the exception, put it on the "unless" line instead'
            yield [*lines[: at - 1], lines[at], lines[at - 1], *lines[at + 1 :]], note
        note = 'if it is a condition of the whole rule, put it above the "unless" line instead'
        yield [*lines[: at - 1], f"{indent}{before} and {said}", "", *lines[at + 1 :]], note


def _with_standard_marks(line: str) -> str:
    line = re.sub(r"(?<=[a-z] )(?:\[([a-z][\w -]*)\]|\(the (?!whoever)([a-z]+)\))", r"(\1\2)", line)
    return re.sub(r"(?:^|(?<= ))(?://+|--+|(?=TODO\b)) *", "# ", line, count=1) if "#" not in line else line


def _opened(lines: Sequence[str], at: int) -> str:
    line = lines[at]
    if rolled := _ROLLING.fullmatch(line):
        name = re.search(r"\bthe (result|score|total)\b(?! of)", " ".join(lines[at:]))
        return f"{rolled[1]}let the {name[1] if name else 'roll'} be {rolled[2].replace('die', 'D6')}"
    for name in re.findall(r"(?i)\blet (?!the )([a-z][a-z ]*?) (?:be|=) ", " ".join(lines)) if at else ():
        line = re.sub(rf"(?<!the )\b{name}\b(?! of)", f"the {name}", line)
    line = re.sub(r"^(\s*let the [a-z ]+?) (?:=|equals?|is) ", r"\1 be ", line)
    if at and (bare := _SUBJECTLESS.match(line)):
        return f"{bare[1]}and it is {line[bare.end() :]}"
    if not at or not is_stray(line):
        return line
    indent, said = line[: len(line) - len(line.lstrip())], re.sub(r"^[-*•] +", "", line.lstrip())
    first, _, rest = said.partition(" ")
    if not is_stray(said):
        return indent + said
    if every := re.fullmatch(r"(?i)for (?:each|every) (.+?)[,:]?", said):
        return f"{indent}{'if' if at == 1 else 'and'} there is a {every[1]}"
    if word := _OTHER_KEYWORDS.get(first.casefold()) or (first.islower() and nearest(first, KEYWORDS, 0.74)):
        word = "and" if word == "if" and at > 1 else word
        return f"{indent}{word} {re.sub(r'^(?:that|if|when) ', '', rest)}"
    if edge := re.fullmatch(r"(?i)at the (end|start|beginning) of (?:the|each|every|a) ([\w ]+?)[,:]?", said):
        return f"{indent}when the {edge[2]} {'ends' if edge[1].casefold() == 'end' else 'starts'}"
    concluded = any(re.search(r"(?i)\bthen\b", each) for each in lines[:at])
    concluding = any(re.search(r"(?i)\bthen\b", each) for each in lines[at + 1 :]) or (
        not concluded and lines[at + 1 :]
    )
    return f"{indent}{'and' if concluded else ('if' if at == 1 else 'and') if concluding else 'then'} {said}"
