"""A new term is guessed to be of Units. The rule that it is for shows which kinds it is really of."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import may_be
from rulewright.ontology.language.parser.fixes.trials import Tried
from rulewright.ontology.language.printer.book_printer import signature_words
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import own_things, terms_of, walk


def refitted(declarations: Sequence[str], tried: Tried) -> dict[str, str]:
    """Each declaration that would make a Unit of something else, with one for that thing's own kind."""
    vocabulary, found = tried.lexicon.vocabulary, dict[str, str]()
    for term, kinds in _uses(tried):
        if signature := next((each for key, each in vocabulary.signatures.items() if key == term), None):
            places = zip(signature.kinds, kinds, strict=False)
            fitting = tuple(place if may_be(vocabulary, own, place) else _widest(tried, own) for place, own in places)
            old = signature_words(signature)
            new = signature_words(
                a.Signature(signature.sort, signature.pattern, fitting + signature.kinds[len(kinds) :])
            )
            lines = (each for each in declarations if re.match(rf"{signature.sort}: {re.escape(old)}(?:$| \(on)", each))
            found |= {each: each.replace(old, new) for each in lines if old != new}
        elif (line := f"{term[1]} is a state") in declarations and not may_be(vocabulary, kinds[0], a.UNIT):
            found[line] = f"{line} of {with_article(_widest(tried, kinds[0]))}"
    return found


def _uses(tried: Tried) -> Iterator[tuple[tuple[str, str], list[tuple[str, ...]]]]:
    """Each term that the rules name, with the kinds of the things in its places."""
    vocabulary = tried.lexicon.vocabulary
    for rule in tried.rules:
        things = [each for each in walk(rule) if isinstance(each, s.Variable)]
        kinds = {each.name: tuple(kind for kind in each.kinds if kind not in vocabulary.states) for each in things}
        for node in walk(rule):
            places = [kinds.get(each, ()) for each in ([node.name] if node in things else own_things(node))]
            yield from ((term, places) for term in terms_of(node, vocabulary) if places)


def _widest(tried: Tried, kinds: Sequence[str]) -> str:
    above = tried.lexicon.vocabulary.ancestors
    return min(sorted(above[kinds[-1]] - {a.THING}), key=lambda each: len(above[each]), default=a.THING)
