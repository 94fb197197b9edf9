"""`when a Unit loses a step`. The rules that change the number must set that event off, or it would never happen."""

import re

from rulewright.ontology.errors import Diagnostic, Edit
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.fixes.guesses.recasting import Repair
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.fixes.trials import Trials
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.model.axioms import label

_AWAITED = re.compile(
    r"(?i)(\bwhen [^,]+? )(loses|gains) (?:an? |one |1 |any |1 or more )?([a-z ]+?)(?=,| then | and |$)"
)
_AMOUNT = r"(?:an? (?:additional |extra )?|another |one |two |\d*D?\d+ )"


def with_its_causes(trials: Trials, book: WrittenBook, mistake: Diagnostic) -> Repair | None:
    found = _AWAITED.search(mistake.source)
    numbers = trials.lexicon.vocabulary.of_sort("number") if found else ()
    number = next((each for each in numbers if found and stems(each.pattern) == stems(found[3])), None)
    if not found or not number or len(number.kinds) != 1:
        return None
    name, down = label(number.pattern), found[2] == "loses"
    event = f"is {'reduced' if down else 'raised'} in {name}"
    declared = (f"event: {with_article(number.kinds[0])} {event}",)
    changes = (
        (rf"(\b{found[2][:-1]}s? {_AMOUNT}(?:{found[3]}|{re.escape(name)}))\b", rf"\1 and {event}"),
        (
            rf"\bthe {re.escape(name)} of (the [\w-]+) goe?s? {'down' if down else 'up'} by \w+$",
            rf"\g<0> and \1 {event}",
        ),
    )
    edits = []
    for place, text in book.text.items():
        line = text
        for change, reported in changes if place != mistake.place and not _AWAITED.search(text) else ():
            line = re.sub(change, reported, line)
        if line != text:
            rule = [each.text for each in book.lines_at(place)]
            before = trials.of(rule).mistakes
            if len(trials.of([line if each == text else each for each in rule], declared).mistakes) > len(before):
                return None
            edits.append(Edit(place, text, line))
    line = mistake.source[: found.end(1)] + event + mistake.source[found.end() :]
    note = f'any other rule that changes the {name} must say "{event}" too'
    return Repair(line, declared, note=note, elsewhere=tuple(edits)) if edits else None
