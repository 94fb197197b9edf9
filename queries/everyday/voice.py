"""Who does a verb and who has it done to them, where a state is named after that verb."""

from collections.abc import Collection, Sequence

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.everyday.symbols import symbols_of
from rulewright.queries.retrieval.words import weighty_stems

_GETTING = frozenset({"get", "gets", "got", "getting", "become", "becomes", "became"})


def transitive_verbs(vocabulary: Vocabulary) -> frozenset[str]:
    """The stems of the verbs that one unit does to another."""
    verbs = set()
    for (sort, pattern), signature in vocabulary.signatures.items():
        is_between_units = len(signature.kinds) == 2 and signature.kinds[1] in vocabulary.descendants[a.UNIT] | {
            a.THING
        }
        if sort in ("relation", "event") and is_between_units and not signature.symmetric:
            verbs |= {word.stem for word in words_of(pattern)[:1]}
    return frozenset(verbs)


def is_of_the_other_party(
    words: Sequence[Word], at: int, end: int, state: str, transitive: Collection[str], after_be: bool
) -> bool:
    """Whether `words[at:end]` put somebody other than their subject in the state.

    One who has boarded is not Boarded, one who was boarded is not Boarding, and one who sank them is not Sunk.
    """
    verb = next((word for word in words[at:end] if word.form == "past" or word.plain in f.UNCHANGED), None)
    if verb is None:
        return False
    before = _word_before(words, at)
    following = words[end].plain if end < len(words) else ""
    is_passive = following == "by" or before in _GETTING | f.SUBORDINATORS | f.BE or (after_be and before not in f.HAVE)
    if following in f.OBJECTS and not is_passive:
        return True
    is_doing = any(word.form == "ing" for word in words_of(state))
    return verb.stem in transitive and is_passive == is_doing


def is_suffered(words: Sequence[Word], at: int) -> bool:
    """Whether the verb there is done to its subject by somebody else: "they were fired on", "they are under fire"."""
    word = words[at]
    before = _word_before(words, at)
    following = words[at + 1].plain if at + 1 < len(words) else ""
    is_hostile = not symbols_of(word.plain).isdisjoint({"#shoot", "#attack", "#charge"})
    if word.form == "past" or word.plain in f.UNCHANGED:
        is_passive = before in _GETTING | f.BE | {"when", "if", "while"}
        return is_passive and (is_hostile or following in ("at", "on", "by") or before == "being")
    return is_hostile and word.form == "base" and before in ("on", "under")


def is_done_to_another(words: Sequence[Word], at: int, event: str) -> bool:
    """Whether the event is one that befalls troops, as being hit does, and the verb there has them do it."""
    if not (event.startswith("_ is ") and words[at].stem in weighty_stems(event)):
        return False
    before = _word_before(words, at)
    has_an_object = any(each.plain in f.DETERMINERS | f.OBJECTS for each in words[at + 1 : at + 2])
    is_active = (
        has_an_object or before in f.PRONOUNS | {"to"} or (words[at].form == "base" and before not in f.ARTICLES)
    )
    return is_active and before not in _GETTING | f.BE


def _word_before(words: Sequence[Word], at: int) -> str:
    """Passing over fillers and "not"."""
    skipped = f.FILLERS | {("not",)}
    return next((each.plain for each in reversed(words[:at]) if (each.plain,) not in skipped), "")
