"""Rewriting the text of a rule by patterns that may name the book's terms, as in `has not been (<state>)`."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from typing import TypeAlias

from rulewright.ontology.language.english import base_forms, present_participle, third_person, word_set
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.patterns import compiled
from rulewright.ontology.model.axioms import label

Rewrite: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

# The text is a rule's lines after its head. `^` and `$` are those of a line, and `\A` and `\Z` those of the rule.
_FLAGS = re.IGNORECASE | re.MULTILINE
_QUOTED = r'(?<![\w)])"[^"\n]*"'
_SORT = re.compile(r"(?<!\?P)<([a-z]+)>")
_PLAIN_VERBS = word_set("i is be can have roll take get gain lose start make")
# British spellings, with the American ones.
_SPELLINGS = (
    (r"(?<=\w\w\w)our(?=s?$|ed$|y$|ite|able)", "or"),
    (r"(?<=..)ence(?=s?$)", "ense"),
    (r"(?<=\w{4})is(?=e[sd]?$|ing$|ation)", "iz"),
    (r"(?<=\w[aeioun][tb])re(?=s?$)", "er"),
    (r"(?<=\w\w\we)ll(?=ed$|ing$|er)", "l"),
    ("^manoeuvre?", "maneuver"),
    ("^grey", "gray"),
)
IT, ITS, KINDS = "(?:it|he|she)", "(?:its|his|her|their)", "(?:<kind> )*<kind>"
NOT_A_NOUN = "is|are|has|have|may|can|cannot|must|does|gets?|becomes?|loses?|gains?|stops?|and|or|if|unless|when|then"


class Wording:
    """What the patterns need to know of the book. To keep them small, they have only the names that are in `text`."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self.lexicon, self.vocabulary = lexicon, lexicon.vocabulary
        self._words = {"unit", "units", *words_in(text)}
        self._choices: dict[str, str] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}

    @cached_property
    def names(self) -> list[str]:
        """Of the kinds, modifiers, purposes, tables, levels and numbers."""
        lexicon = self.lexicon
        sorts = (lexicon.kinds, lexicon.modifiers, lexicon.purposes, lexicon.tables, *lexicon.levels.values())
        return [*(name for names in sorts for name in names.spellings), *self.numbers]

    @cached_property
    def by_spelling(self) -> dict[str, str]:
        """Each word of the book's terms, under its American spelling."""
        verbs = (each for labels in self.lexicon.labels.values() for each in labels)
        return {american(word): word for name in (*self.names, *verbs) for word in name.split()}

    @cached_property
    def by_letters(self) -> dict[str, list[str]]:
        """The names that have the same letters, whatever is between their words."""
        found: dict[str, list[str]] = {}
        for name in self.names:
            found.setdefault("".join(words_in(name)), []).append(name)
        return found

    @cached_property
    def numbers(self) -> list[str]:
        return [each.removeprefix("the ") for each in self.lexicon.labels["number"]]

    @cached_property
    def _taken(self) -> str:
        verbs = (each for labels in self.lexicon.labels.values() for each in labels)
        patterns = (pattern for _, pattern in self.vocabulary.signatures)
        return "|".join(f" {' '.join(words_in(each))} " for each in (*self.names, *verbs, *patterns))

    def is_taken(self, words: str) -> bool:
        """Whether these words are, in this order, part of a name or a wording that the book has declared."""
        return f" {' '.join(words_in(words))} " in self._taken

    def kind(self, words: str) -> str | None:
        return self.lexicon.kinds.get(words) or self.lexicon.plurals.get(words)

    def rewritten(self, text: str, rewrites: Iterable[Rewrite], *, of_terms: bool = False) -> str:
        """A match is left alone if it is in quotes, or if its words are the book's own.

        So is one that would cut up a name, or lose a verb of the book's unless these are rewrites `of_terms`.
        """
        for pattern, meaning in rewrites:
            text = self.pattern(pattern).sub(partial(self._meant, meaning, of_terms), text)
        return text

    def pattern(self, pattern: str) -> re.Pattern[str]:
        """It matches only whole words."""
        if pattern not in self._patterns:
            filled = _SORT.sub(lambda sort: f"(?:{self._choice(sort[1]) or '(?!)'})", pattern)
            self._patterns[pattern] = compiled(rf"(?:(?<![\w'-])|(?!\w))(?:{filled})(?:(?![\w'-])|(?<!\w))", _FLAGS)
        return self._patterns[pattern]

    def _meant(self, meaning: str | Callable[[re.Match[str]], str], of_terms: bool, match: re.Match[str]) -> str:
        quoted = any(each.start() < match.start() < each.end() for each in re.finditer(_QUOTED, match.string))
        if quoted or (match[0].replace(" ", "").isalpha() and self.is_taken(match[0])):
            return match[0]
        meant = match.expand(meaning) if isinstance(meaning, str) else meaning(match)
        kept = of_terms or all(terms(match[0]) <= terms(meant) for terms in (self._verbs_in, self._long_names_in))
        return meant if kept else match[0]

    def _long_names_in(self, text: str) -> set[str]:
        return {name for name in self.names if " " in name and name.casefold() in text.casefold()}

    def _verbs_in(self, text: str) -> set[str]:
        return {self._verbs[word] for word in words_in(text) if word in self._verbs}

    @cached_property
    def _verbs(self) -> dict[str, str]:
        """For each form of a verb that the book has declared, that verb."""
        patterns = (each.pattern.split() for each in self.vocabulary.signatures.values() if each.sort != "number")
        verbs = sorted(
            {base for words in patterns if words[0] == "_" and words[1:] for base in base_forms(words[1])[:1]}
        )
        forms = ((form, verb) for verb in verbs for form in (verb, third_person(verb), present_participle(verb)))
        return {form: verb for form, verb in forms if verb not in _PLAIN_VERBS}

    def _choice(self, sort: str) -> str:
        if sort not in self._choices:
            used = {each for each in self._of_sort(sort) if self._words.issuperset(words_in(each))}
            self._choices[sort] = "|".join(map(re.escape, sorted(used, key=lambda each: (-len(each), each))))
        return self._choices[sort]

    def _of_sort(self, sort: str) -> Iterable[str]:
        lexicon, vocabulary = self.lexicon, self.vocabulary
        kinds = [*lexicon.kinds.spellings, *lexicon.plurals.spellings]
        sorts: dict[str, Callable[[], Iterable[str]]] = {
            "kind": lambda: kinds,
            "unit": lambda: (each for each in kinds if vocabulary.is_unit([self.kind(each) or ""])),
            "terrain": lambda: (each for each in kinds if vocabulary.root(self.kind(each) or "") == "Terrain"),
            "state": lambda: vocabulary.states.difference(vocabulary.game_states),
            "time": lambda: vocabulary.game_states,
            "level": lambda: (each for names in lexicon.levels.values() for each in names.spellings),
            "modifier": lambda: lexicon.modifiers.spellings,
            "purpose": lambda: lexicon.purposes.spellings,
            "number": lambda: self.numbers,
            "owned": lambda: (
                label(each.pattern)
                for each in vocabulary.of_sort("number")
                if re.fullmatch("the [^_]+ of _", each.pattern)
            ),
        }
        return sorts[sort]()


@lru_cache(maxsize=16384)
def words_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


@lru_cache(maxsize=16384)
def american(word: str) -> str:
    word = word.casefold()
    for british, other in _SPELLINGS:
        word = re.sub(british, other, word)
    return word
