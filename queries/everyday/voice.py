"""Who does a verb and who has it done to them, where a state is named after that verb."""

from collections.abc import Collection, Sequence

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import Word, words_of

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
    before = next((word.plain for word in reversed(words[:at]) if (word.plain,) not in f.FILLERS | {("not",)}), "")
    following = words[end].plain if end < len(words) else ""
    is_passive = following == "by" or before in _GETTING | f.SUBORDINATORS | f.BE or (after_be and before not in f.HAVE)
    if following in f.OBJECTS and not is_passive:
        return True
    is_doing = any(word.form == "ing" for word in words_of(state))
    return verb.stem in transitive and is_passive == is_doing
