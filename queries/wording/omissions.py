"""What a total or a count leaves out, in words."""

from collections.abc import Iterable, Iterator

from rulewright.ontology.language.english import listed
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.traversal import substitute
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.wording.statements import spoken
from rulewright.reasoner.compiler import ir
from rulewright.reasoner.engine.omissions import Omission

_NAMED = 3
_MOST_WARNINGS = 5


def omission_warnings(vocabulary: Vocabulary, omissions: Iterable[Omission]) -> Iterator[str]:
    """One for each sum and reason."""
    grouped: dict[tuple[str, str], dict[ir.Atom, None]] = {}
    for each in omissions:
        if isinstance(each.origin, s.Aggregate):
            words: str = each.origin.operator
        else:
            words = spoken(vocabulary, substitute(each.origin, dict(each.names)))
        grouped.setdefault((words, each.reason), {}).update(dict.fromkeys(each.atoms))
    for (words, reason), atoms in list(grouped.items())[:_MOST_WARNINGS]:
        yield _warning(vocabulary, words, reason, list(atoms))
    if len(grouped) > _MOST_WARNINGS:
        yield f"{len(grouped) - _MOST_WARNINGS} more sums leave something out in the same ways"


def _warning(vocabulary: Vocabulary, words: str, reason: str, atoms: list[ir.Atom]) -> str:
    if reason == "number":
        numbers = _some([spoken(vocabulary, each) for each in atoms])
        result = f"{words} value" if words in ("greatest", "least") else words
        return f"without {numbers}, there is no telling who belongs in a rule's {result}, so that may be wrong"
    modifiers = _some([each.symbol.rpartition(":")[0] for each in atoms])
    if reason == "conflict":
        return f"{words} leaves out {modifiers}, on which the rules conflict"
    if reason == "value":
        return (
            f"{words} counts {modifiers} once, at the value that a rule supplies, though another gives the declared one"
        )
    opponents = _some([each.terms[1] for each in atoms])
    fault = (
        f"leaves out {modifiers} against {opponents}"
        if reason == "against"
        else f"counts {modifiers} even against {opponents}"
    )
    return f'with no opponent named, {words} {fault}: write "{words} against {atoms[0].terms[1]}"'


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return listed(names[:_NAMED] + ["others"] * (len(names) > _NAMED))
