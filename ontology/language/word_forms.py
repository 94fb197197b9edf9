"""The forms of a book's own words, from a lemmatiser and from the way that its prose uses them.

They are found once, when an edition is built, so that wording an answer never has to load a dictionary.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from rulewright.ontology.language import english
from rulewright.ontology.language.generated_terms import plain_phrases
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.vocabulary import Vocabulary, WordForms

# After these, a singular noun with no article is a mass noun: "against cavalry".
_BARE_AFTER = english.word_set("against all and by for if in into only or than through unless when with")
_COUNTED_AFTER = frozenset({"a", "an", "another", "each", "every", "one"})
_NEVER_COUNTED = re.compile(
    r"(?:(?:ant|ket|al|ille|man)ry|[^e]ed|drawn|[dr]ly|^terrain|^ground|^going|^militia|^undead)$"
)
_ABILITIES_HEADING = re.compile(r"(?i)\b(?:rules?|abilit(?:y|ies)|traits?|special|skills?)\b")


def word_forms(vocabulary: Vocabulary, prose: Iterable[str], rules: Collection[Rule] = ()) -> WordForms:
    patterns = [each.pattern.split(" ") for each in vocabulary.signatures.values()]
    words = {word.casefold() for pattern in patterns for word in pattern if word.isalpha()}
    after_has = {word.casefold() for pattern in patterns if "has" in pattern for word in pattern}
    inflected = {word for word in words if word.endswith(("es", "ed"))} | (after_has & words)
    lemmas = {word: lemma for word in sorted(inflected) if (lemma := _lemma(word)) != word}
    texts = list(prose)
    abilities = _abilities(vocabulary, texts)
    phrases = plain_phrases(vocabulary.states, rules, texts)
    return WordForms(lemmas, _mass_nouns(vocabulary, texts) | abilities, abilities, phrases)


def is_english(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word.casefold(), lang="en")


def _lemma(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang="en").casefold()


def _plurals(word: str) -> tuple[str, ...]:
    return f"{word}s", f"{word}es", f"{word[:-1]}ies", f"{word[:-1]}ves", f"{word[:-2]}en"


def _is_adjective(word: str) -> bool:
    """By the dictionary: it has a superlative, or ends like an adjective and has no plural."""
    import simplemma

    def has_form(forms: Iterable[str]) -> bool:
        return any(_lemma(each) == word for each in forms if simplemma.is_known(each, lang="en"))

    if word.endswith(("able", "ible", "ile", "ing")):
        return simplemma.is_known(word, lang="en") and not has_form(_plurals(word))
    return has_form((f"{word.removesuffix('e')}est", f"{word.removesuffix('y')}iest"))


def _listed_in_tables(prose: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each heading and item of the columns that have a list in some cell, as a column of keywords does."""
    for table in (each for text in prose for each in re.findall(r"(?m)(?:^\|.*\n?)+", text)):
        for column in zip(*(row.split("|") for row in table.splitlines()), strict=False):
            if any("," in cell for cell in column):
                items = (item for cell in column for item in cell.split(","))
                yield from ((column[0], item.partition("(")[0].strip()) for item in items)


def _abilities(vocabulary: Vocabulary, prose: Sequence[str]) -> frozenset[str]:
    """The kinds of unit that the prose puts after "has", and the nouns that a table lists as special rules.

    None is also a modifier's name, since "has" would then be read as "gets".
    """
    kinds = {kind for kind in vocabulary.kinds if vocabulary.is_unit([kind])}
    kinds -= {*a.BUILT_IN, *vocabulary.states, *vocabulary.modifiers}
    if not kinds or ("relation", "_ has _") in vocabulary.signatures:
        return frozenset()
    had = {name for text in prose for name in re.findall(r"\bha(?:s|ve) ([A-Z][\w-]*(?: [A-Z][\w-]*)*)", text)}
    listed = {item for heading, item in _listed_in_tables(prose) if _ABILITIES_HEADING.search(heading)}

    def describes(kind: str) -> bool:
        head = english.head_of(kind)
        return english.is_adjective(kind) or bool(_NEVER_COUNTED.search(head)) or _is_adjective(head)

    return frozenset(kind for kind in kinds & (had | listed) if not describes(kind) and not english.is_plural(kind))


def _mass_nouns(vocabulary: Vocabulary, prose: Iterable[str]) -> frozenset[str]:
    """The kinds that take no article: adjectives, collectives, keywords, and what the prose never counts."""
    heads = {kind: english.head_of(kind).rpartition("-")[2] for kind in vocabulary.kinds if kind not in a.BUILT_IN}
    heads = {kind: head for kind, head in heads.items() if head.isalpha() and kind not in vocabulary.states}
    texts = list(prose) if heads else []
    tokens, listed = re.findall(r"[^\W\d_]+|[.,|]", ". ".join(texts)), {item for _, item in _listed_in_tables(texts)}
    seen, wanted, bare, counted = set(map(str.casefold, tokens)), set(heads.values()), set(), set()
    nouns = {"unit", "troop", *(head for kind, head in heads.items() if len(vocabulary.descendants[kind]) > 1)}
    for before, written, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (word := written.casefold()) not in wanted:
            continue
        # A word with a capital may be a name or a heading, which needs no article anyway.
        described = before == "is" or nouns.intersection(english.base_forms(after)) - {word}
        if described or (written == word and (before in _BARE_AFTER or (before, after) == (",", "is"))):
            bare.add(word)
        elif before.casefold() in _COUNTED_AFTER:
            counted.add(word)
    plural = {word for word in wanted if not seen.isdisjoint(_plurals(word))}

    def is_mass(kind: str, head: str) -> bool:
        if english.is_plural(kind):
            return vocabulary.root(kind) != a.TERRAIN
        if _NEVER_COUNTED.search(head) or (kind in listed and len(vocabulary.descendants[kind]) > 1):
            return True
        return head not in plural and (
            head in bare - counted or (vocabulary.root(kind) != a.TERRAIN and _is_adjective(head))
        )

    return frozenset({a.TERRAIN, *(kind for kind, head in heads.items() if is_mass(kind, head))})
