"""Paraphrasing the lines that have mistakes, and telling of any that are left in the words that were written."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from rulewright.ontology.errors import Diagnostic, InputError, Place
from rulewright.ontology.language.parser.fences import Draft
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.markdown import Fence, Passage
from rulewright.ontology.language.parser.paraphrase.amounts import in_plain_amounts
from rulewright.ontology.language.parser.paraphrase.lone_lines import in_standard_form
from rulewright.ontology.language.parser.paraphrase.names import (
    in_the_books_terms,
    with_its_only_ones,
    with_kinds_in_capitals,
    with_rules_named,
)
from rulewright.ontology.language.parser.paraphrase.notation import in_words
from rulewright.ontology.language.parser.paraphrase.permissions import in_modals
from rulewright.ontology.language.parser.paraphrase.phrases import in_short
from rulewright.ontology.language.parser.paraphrase.references import with_things_named
from rulewright.ontology.language.parser.paraphrase.rewriting import Wording

# Each round reads the whole book again, and may only then find that a line belongs to a rule.
_MOST_ROUNDS = 8
_HEAD = re.compile(r"(?i)\s*rule [^:\n]*:|")
_OPENING = re.compile(
    r"^(\s*)(An?|The|When|Whenever|If|Unless|Then|And|Every|Each|All|At|It|Only|No)(?= )", re.MULTILINE
)


class Paraphrases:
    """`lines` has the new text of each line that was paraphrased."""

    def __init__(self) -> None:
        self.lines: dict[Place, str] = {}
        self._written: dict[Place, str] = {}
        self._done: set[Place] = set()
        self._rounds = 0

    def add(
        self, drafts: Sequence[Draft], mistakes: Iterable[Diagnostic], lexicon: Lexicon, rules: Sequence[str]
    ) -> bool:
        """False if there is none to add. Declarations go first, since a rule may read once they do."""
        self._rounds += 1
        if self._rounds > _MOST_ROUNDS:
            return False
        faulty, text = {each.place for each in mistakes}, _logic(each.passage for each in drafts)
        written = [
            list(dict.fromkeys([rule.line.place, *(part.line.place for part in rule.parts)]))
            for draft in drafts
            for rule in draft.rules
        ]
        in_rules = {place for places in written for place in places}
        lone = (faulty & text.keys()) - in_rules - self.lines.keys()
        wording = Wording(lexicon, " ".join(text[each] for each in lone))
        new = {each: _of_a_line(wording, text[each], Place(each.file, each.line - 1) in in_rules) for each in lone}
        if all(line == text[place] for place, line in new.items()):
            failed = [each for each in written if not faulty.isdisjoint(each) and each[0] not in self._done]
            self._done.update(each[0] for each in failed)
            lines = _of_rules(lexicon, [[text[each] for each in places] for places in failed], rules)
            new |= zip(chain(*failed), chain(*lines), strict=True)
        new = {place: line for place, line in new.items() if line != text[place]}
        self._written = {place: text[place] for place in new} | self._written
        self.lines |= new
        return bool(new)

    def as_written(self, mistake: Diagnostic) -> Diagnostic:
        """It shows the writer's own line, and its fix takes the place of that."""
        edits = tuple(replace(each, source=self._written.get(each.place, each.source)) for each in mistake.elsewhere)
        mistake = replace(
            mistake, elsewhere=edits, alternative=mistake.alternative and self.as_written(mistake.alternative)
        )
        if mistake.place not in self._written or not mistake.source:
            return mistake
        written, words = self._written[mistake.place], mistake.source[slice(*mistake.span or (0, 0))]
        spans = [each.span() for each in re.finditer(re.escape(words), written, re.IGNORECASE)] if words else []
        whole = len(written) - len(written.lstrip()), len(written)
        span = min(spans, key=lambda each: abs(each[0] - (mistake.span or each)[0]), default=whole)
        return replace(mistake, source=written, span=span)


def paraphrased(passage: Passage, lines: Mapping[Place, str]) -> Passage:
    """With these lines in place of its own. One that has been blanked since stays blank."""

    def of(fence: Fence) -> Fence:
        numbered = enumerate(fence.lines, fence.place.line + 1)
        return replace(fence, lines=[text and lines.get(Place(fence.place.file, n), text) for n, text in numbered])

    return replace(passage, fences=list(map(of, passage.fences)))


def _logic(passages: Iterable[Passage]) -> Mapping[Place, str]:
    fences = (fence for passage in passages for fence in passage.fences if fence.label == "rules")
    return {
        Place(fence.place.file, number): Line.of(text, fence.place).text
        for fence in fences
        for number, text in enumerate(fence.lines, fence.place.line + 1)
    }


def _split(text: str) -> tuple[str, str]:
    """Its words without a last full stop, and any comment."""
    try:
        tokens = Line(text, Place()).tokens()
    except InputError:
        return "", text
    cut = text.find("#", tokens[-1].end if tokens else 0)
    words = (text if cut < 0 else text[:cut]).rstrip()
    return words.removesuffix("."), text[len(words) :]


def _of_a_line(wording: Wording, text: str, follows_a_rule: bool) -> str:
    words, comment = _split(text)
    indent, said = words[: len(words) - len(words.lstrip())], words.lstrip()
    new = in_standard_form(wording, said, in_a_rule=follows_a_rule and bool(indent))
    return text if new == said else indent + new + comment


def _of_rules(lexicon: Lexicon, rules: Sequence[Sequence[str]], names: Sequence[str]) -> list[Sequence[str]]:
    """The patterns are made once for them all, and once more when their terms have been respelt."""
    texts = ["\n".join(_split(line)[0] for line in lines) for lines in rules]
    wording = Wording(lexicon, " ".join(texts))
    texts = [in_the_books_terms(wording, text[len(_head(text)) :]) for text in texts]
    wording = Wording(lexicon, " ".join(texts))
    return [_of_a_rule(wording, lines, text, names) for lines, text in zip(rules, texts, strict=True)]


def _head(text: str) -> str:
    return (_HEAD.match(text) or [""])[0]


def _of_a_rule(wording: Wording, lines: Sequence[str], text: str, names: Sequence[str]) -> Sequence[str]:
    """`text` is all that follows its head."""
    said, comments = zip(*map(_split, lines), strict=True)
    text = _OPENING.sub(lambda found: found[0].lower(), text)  # The fixes go by capitals to tell names.
    text = with_kinds_in_capitals(wording, text)
    text = in_words(wording, text)
    text = wording.rewritten(text, (*in_short(wording), *in_modals(wording), *in_plain_amounts(wording, text)))
    text = with_its_only_ones(wording, with_things_named(wording, text))
    new = (with_rules_named(_head(said[0]), names) + text).split("\n")
    if len(new) != len(lines):
        return lines
    return [
        line if one == old else one + comment
        for line, old, one, comment in zip(lines, said, new, comments, strict=True)
    ]
