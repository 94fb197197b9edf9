"""Putting a thing's name in place of an `it`, or after a `within`, that could mean more than one thing."""

import re
from collections.abc import Iterator, Sequence

from rulewright.ontology.errors import Diagnostic, nearest
from rulewright.ontology.language.english import word_set
from rulewright.ontology.language.parser.fixes.restating.outline import Outline
from rulewright.ontology.language.parser.lexicon import Lexicon

_SINGULAR = {"are": "is", "have": "has", "do": "does"}
# Which thing these mean hangs on the table, and not on its place in the rule.
_NO_LABELS = word_set(
    "number other former latter winner loser victor survivor owner player lower higher greater stronger weaker faster "
    "slower larger smaller nearer closer winning losing surviving remaining defeated opposing owning controlling"
)


def antecedents(lexicon: Lexicon, mistake: Diagnostic, lines: Sequence[str], at: int) -> Iterator[tuple[str, str]]:
    """The name of each thing before the mistake, with the line, in which it has a label if it needs one.

    The likeliest comes first: a subject is likelier to be the first thing, and an object the last.
    """
    start, end = mistake.span or (0, 0)
    text, earlier = mistake.source, "".join(f"{each.partition('#')[0]} " for each in lines[:at])
    before, rule = earlier + text[:start], " ".join(lines)
    outline = Outline(lexicon, rule, False)
    things = [each for each in outline.brought_in(before) if each.start() > before.find(":")]
    things = [each for each in things if outline.kind_of(each[0]) == outline.kind_of(things[0][0])]
    subject = re.search(r"(?i)(?:^|,|\b(?:if|and|then|unless|while|when))\s*$", text[:start])
    subject = subject or re.match(r" (?:is|are|becomes?|gets?|loses?|gains?|may|must|cannot)\b", text[end:])
    first = subject and not re.match(r"(?i) (?:is|are) (?:not )?(?:in range|out of range|within)", text[end:])
    first = first or text[start:end].startswith(("one of its", "per", "each", "every"))
    things = things if first or text[start:end].casefold() in ("within", "its", "their", "his", "her") else things[::-1]
    # On a later line, the thing that the line is about comes before them all.
    topic = re.match(r"(?i)\s*(?:and|unless|then|if) the ([\w-]+)", text) if at else None
    # So does the subject of the statement just before.
    topic = (
        re.search(
            r"(?i)(?:,|\bthen) the ((?:friendly |enemy )?[\w-]+)(?:(?!,| then ).)*,? (?:if|unless|and) $", text[:start]
        )
        or topic
    )
    topic = None if text[start:end] in ("per", "each", "every") else topic
    for thing in sorted(things, key=lambda each: not (topic and each[0].rstrip(")").endswith(topic[1]))):
        if label := re.search(r"\(([\w -]+)\)$", thing[0]):
            yield text, f"the {label[1]}"
            continue
        noun = thing[0].split()[-1]
        noun = lexicon.plurals.get(noun) or noun
        cut = thing.end() - len(earlier)
        only = sum(noun in each[0] and not each[0].endswith(")") for each in things) == 1
        if (only and noun != "Unit" and lexicon.kinds.get(noun)) or cut < 0 or f"the {noun}" in rule:
            yield from [(text, f"the {noun}")] * only
        elif name := next(
            (each for each in ("first", "second", "third")[things.index(thing) :] if f"({each})" not in rule), ""
        ):
            yield f"{text[:cut]} ({name}){text[cut:]}", f"the {name}"


def with_both_labelled(lexicon: Lexicon, mistake: Diagnostic, lines: Sequence[str], at: int) -> list[str] | None:
    """If the lines above this one bring in just two things that it could mean, and label neither."""
    outline, words = Outline(lexicon, " ".join(lines), False), mistake.source[slice(*mistake.span or (0, 0))]
    found = [(n, each) for n, text in enumerate(lines[:at]) for each in outline.brought_in(text)]
    found = [(n, each) for n, each in found if each.start() > lines[n].find(":")]
    found = [(n, each) for n, each in found if outline.kind_of(each[0]) == outline.kind_of(words)]
    if len(found) != 2 or any("(" in each[0] for _, each in found):
        return None
    mended = list(lines)
    for (n, thing), name in zip(reversed(found), ("second", "first"), strict=True):
        mended[n] = f"{mended[n][: thing.end()]} ({name}){mended[n][thing.end() :]}"
    return mended


def with_each_label(lexicon: Lexicon, text: str, lines: Sequence[str]) -> list[str]:
    """`the commander` or `the attacking Unit` as each of the rule's labels, one that it never uses first."""
    rule = " ".join(lines)
    labels = re.findall(r"[A-Z][\w-]* \(([a-z][\w -]*)\)", rule)
    terms = " ".join(pattern for _, pattern in lexicon.vocabulary.signatures).split()
    subject = (
        r"\b(?:if|and|then|unless) (the ([a-z]+(?:[eo]r|ee|ant)|[a-z]+(?:ing|ed)(?= [A-Z]))(?: [A-Z]\w*)?)(?:'s)? "
    )
    found = re.search(subject, text)
    if not found or found[2] in (*labels, *terms, *_NO_LABELS):
        return []
    if nearest(found[2], labels, 0.74):
        labels = [each for each in labels if each == nearest(found[2], labels, 0.74)]
    elif all(f"the {each}" in rule for each in labels):
        return []
    labels.sort(key=lambda each: f"the {each}" in rule)
    return [f"{text[: found.start(1)]}the {each}{text[found.end(1) :]}" for each in labels]


def with_thing_named(text: str, start: int, end: int, name: str) -> str | None:
    """None if the span holds no word that a name could settle."""
    before, word, after = text[:start], text[start:end].casefold(), text[end:]
    if re.fullmatch(r"the [A-Z][\w -]*", text[start:end]):
        return f"{before}{name}{after}"
    if word == "within":
        reach = re.match(
            r' (?:(?:its|their) \w+|[\d.]+(?:"| ?cm| inch(?:es)?| hex(?:es)?)?|range)(?! of)(?![\w"])', after
        )
        return reach and f"{text[:end]}{reach[0]} of {name}{after[reach.end() :]}"
    if word in ("per", "each", "every") and (lot := re.match(r"(?: \d+)? [a-z]+(?! of)\b", after)):
        return f"{text[:end]}{lot[0]} of {name}{after[lot.end() :]}"
    if own := re.fullmatch(r"one of its (?:own )?(friend|enem)\w+", word):
        return f"{before}{'a friend' if own[1] == 'friend' else 'an enemy'} of {name}{after}"
    if side := re.fullmatch(
        r"((?:\w+ )*?)(enem(?:y|ies)|friend(?:ly|s)?)((?: [\w-]+)*?)((?: (?:within|next|in|that) .*)?)", text[start:end]
    ):
        noun = side[3].strip() or ("Units" if side[2].endswith("s") else "Unit")
        article = re.sub(r"\ban $", "a ", side[1]) if noun[0] not in "AEIO" else re.sub(r"\ba $", "an ", side[1])
        tie = "an enemy" if side[2].startswith("e") else "a friend"
        return f"{before}{article}{noun} that {'are' if noun == 'Units' else 'is'} {tie} of {name}{side[4]}{after}"
    if word not in ("it", "they", "them", "he", "him", "she", "its", "their", "his", "her", "") or after.startswith(
        " both "
    ):
        return None
    # A carried thing's range is measured from whoever has it.
    if word in ("its", "their", "his", "her") and (limit := re.search(r"\b(within|beyond) (?:half |twice )?$", before)):
        carried = r"^(?: [A-Z][\w-]*)+'s [a-z]+(?=\s*(?:$|[,.#)])| (?:and|or|then|if|unless|gets?|may|must|is|are)\b)"
        after = re.sub(carried, rf"\g<0> {'of' if limit[1] == 'within' else 'from'} {name}", after)
    after = re.sub(r"^ (are|have|do)\b", lambda verb: f" {_SINGULAR[verb[1]]}", after)
    ending = {"": " is ", **dict.fromkeys(("its", "their", "his", "her"), "'s")}.get(word, "")
    return f"{before}{name}{ending}{after}"
