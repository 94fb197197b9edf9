"""What was left out of a book with mistakes, so that the rest could be opened."""

from collections.abc import Sequence

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.values import immutable

_NAMED = 4


@immutable
class LeftOut:
    """The part of one clause's logic that is not in force: all its `rules`, by name, and some other `lines`.

    `mistakes` are its own, and `knock_on` what could not be read once something else was left out. `clause` is empty
    for a mistake outside any clause, and `title` is then the file's name.
    """

    clause: str
    title: str
    rules: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    mistakes: tuple[Diagnostic, ...] = ()
    knock_on: tuple[Diagnostic, ...] = ()

    @property
    def label(self) -> str:
        return f"[{self.clause}]" if self.clause else self.title

    @property
    def sentence(self) -> str:
        """What of it is left out, and why."""
        parts = [_count(len(self.rules), "rule")] * bool(self.rules)
        parts += [_count(len(self.lines), "other line" if self.rules else "line")] * bool(self.lines)
        what = f"{' and '.join(parts)} of {self.label}" if parts else f"part of {self.label}"
        causes = [f"it has {_count(len(self.mistakes), 'mistake')}"] * bool(self.mistakes)
        if self.knock_on:
            causes.append(f"it needs something that is left out ({self.knock_on[0].message})")
        return f"Left out: {what}, because {' and '.join(causes)}."


def labels(left_out: Sequence[LeftOut]) -> str:
    """`[2], [4.1] and [7]`, cut short with a count if they are many."""
    names = [each.label for each in left_out]
    *first, last = names if len(names) <= _NAMED + 1 else [*names[:_NAMED], f"{len(names) - _NAMED:,} more"]
    return f"{', '.join(first)} and {last}" if first else last


def caution(left_out: Sequence[LeftOut]) -> tuple[str, ...]:
    """The warning that goes with every answer; none, if nothing is left out."""
    if not left_out:
        return ()
    return (f"the book has mistakes, so logic in {labels(left_out)} is left out, and it could change this",)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
