"""How a kind or a relation is drawn: as the book's `drawing` hints say, or else as its name suggests."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.rulebook import Rulebook
from rulewright.queries.learning.hints import items


@cache
def words() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("drawing_words.toml").read_text(encoding="utf-8"))


def facing_of(action: str) -> str:
    """How the target of an action stands to whoever acts: `away`, `aside` or `towards`."""
    return _named("facing", action) or "towards"


class Looks:
    def __init__(self, rulebook: Rulebook) -> None:
        self._vocabulary = rulebook.vocabulary
        pairs = (each.casefold().rpartition(" as ") for each in items(rulebook, "drawing"))
        self.hints = {term.strip(' "“”'): look.strip() for term, _, look in pairs}

    def of_piece(self, sort: str, kinds: Iterable[str]) -> str:
        """Empty if nothing suggests a look."""
        narrowest = sorted(kinds, key=lambda kind: -len(self._vocabulary.ancestors[kind])) if sort in words() else ()
        found = [look for kind in narrowest if (look := self._of_kind(sort, kind))]
        return "gone" if "gone" in found else next(iter(found), "")

    def of_name(self, name: str) -> str:
        """For ground of no kind. A look that one of the book's kinds has would pass the piece off as that kind."""
        kinds = (kind for kind, above in self._vocabulary.ancestors.items() if a.TERRAIN in above)
        look = _named("terrain", name)
        return look if look and all(self._of_kind("terrain", kind) != look for kind in kinds) else ""

    def _of_kind(self, sort: str, kind: str) -> str | None:
        if (hinted := self.hints.get(kind.casefold())) in words()[sort]:
            return hinted
        names = [kind, *(each.alias for each in self._vocabulary.aliases if each.term == kind)]
        return next(filter(None, (_named(sort, each) for each in names)), None)

    def of_relation(self, pattern: str) -> str:
        label, known = a.label(pattern).casefold(), words()["relation"]
        if (hinted := self.hints.get(label)) in known:
            return hinted
        return next((role for role, names in known.items() if re.fullmatch(names, label)), "action")


def _named(table: str, name: str) -> str | None:
    return next((look for look, names in words()[table].items() if re.search(rf"(?i)\b({names})s?\b", name)), None)
