"""Dates as people write them."""

import datetime
import re

from rulewright.ontology.errors import Place, refuse
from rulewright.ontology.model.tokens import plain

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_ADVICE = "write it year first, as 1981-04-03"


def read_date(text: str, place: Place) -> datetime.date:
    """A date with a year of four digits. A month with no day is its first day; day and month are never guessed."""
    bare = re.sub(r"[t ]\d{1,2}:\d\d.*$", "", plain(text).strip().casefold())
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", bare))
    named = [n + 1 for n, month in enumerate(_MONTHS) for word in words if len(word) > 2 and month.startswith(word)]
    years = [word for word in words if len(word) == 4 and word.isdecimal()]
    small = [int(word) for word in words if len(word) <= 2 and word.isdecimal()]
    if re.fullmatch(r"\d{8}", bare):
        words, years, small = [bare[:4], "", ""], [bare[:4]], [int(bare[4:6]), int(bare[6:])]
    if (
        len(years) != 1
        or len(named) + len(small) not in (1, 2)
        or len(named) > 1
        or len(words) != 1 + len(named + small)
    ):
        raise refuse(
            "bad-date", f'cannot read the date "{text}"', place, f"it needs a month and a four-digit year; {_ADVICE}"
        )
    month, day = [*named, *small, 1][:2]
    if len(small) == 2 and words[0] != years[0]:
        if max(small) <= 12 and month != day:
            raise refuse(
                "ambiguous-date", f'the date "{text}" is ambiguous: day or month could come first', place, _ADVICE
            )
        month, day = sorted(small)
    try:
        return datetime.date(int(years[0]), month, day)
    except ValueError:
        raise refuse("bad-date", f'there is no such date as "{text}"', place, _ADVICE) from None
