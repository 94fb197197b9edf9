"""A rule's head in the standard form, wherever its name, its colon and its `overrides` were put."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.language.parser.fixes.restating.first_aid import with_a_head

_NAMES = r"[\w-]+(?:(?:, *| and )[\w-]+)*"
_OVERRIDING = re.compile(rf"(?i) *[,(]? *\b(?:this )?overrid(?:es|ing) ({_NAMES}?)(?:\)|(?=:)|[.;,]? *$)")
_UNENDED = re.compile(
    r"(?i)(\s*rule +[\w-]+?(?: overrides [\w-]+(?:, *[\w-]+)*)?)(?:[.;,]| +[-=]|(?![\w-]))(?= |$)(?!.*:)"
)


def with_its_head(lines: Sequence[str]) -> Iterator[list[str]]:
    first, *rest = lines
    if nameless := re.match(r"(?i)\s*rule *: *", first):
        name = with_a_head(" ".join((first[nameless.end() :], *rest))).partition(":")[0]
        first = f"{name}: {first[nameless.end() :]}".rstrip()
    mended = [_UNENDED.sub(r"\1:", first, count=1), *rest]
    for n, line in enumerate(mended):
        found = _OVERRIDING.search(line)
        if found and not re.match(r"(?i)\s*rule [^:(]+ overrides ", mended[0]):
            mended[n] = (line[: found.start()] + line[found.end() :]).replace("::", ":").rstrip()
            mended[0] = mended[0].replace(":", f" overrides {found[1]}:", 1)
            break
    yield from [mended] * (mended != list(lines) and mended[0].lstrip().casefold().startswith("rule "))
