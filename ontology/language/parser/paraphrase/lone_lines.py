"""Lines that are in no rule as they stand: declarations, starting values, heads, and lines that lack their keyword."""

import re

from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.paraphrase.declarations import restatements
from rulewright.ontology.language.parser.paraphrase.rewriting import Rewrite, Wording
from rulewright.ontology.model.axioms import label

_NAME = r"(?-i:[A-Z][\w-]*(?: [A-Z][\w-]*)*)"
_LIST = rf"{_NAME}(?:(?:,|,? or|,? and|,? then) {_NAME})+"
_DECLARATIONS: tuple[Rewrite, ...] = (
    (r"\A(rule [\w-]+(?: overrides [\w-]+(?:, *[\w-]+)*)?)\Z", r"\1:"),
    (r"\A([\w-]+(?:(?:,|,? and) [\w-]+)+) override(?= [\w-]+)", r"\1 overrides"),
    (r"\A([\w-]+) (?:(?:takes|has) (?:precedence|priority) over|overrules|supersedes)", r"\1 overrides"),
    (r"\A([\w-]+) is (?:overridden|overruled|superseded) by ([\w-]+)\Z", r"\2 overrides \1"),
    (rf"\A({_NAME}) is (?:an? )?(Unit|Terrain)(?: type| kind)?\Z", r"\1 is a kind of \2"),
    (rf"\A({_NAME})(?::| extends| is a subtype of)(?: an?)?(?: (?:kind|type) of)? (<kind>)\Z", r"\1 is a kind of \2"),
    (rf"\A({_NAME}) is a state (?:that|which) an? (<kind>) (?:can|may) (?:have|be in)\Z", r"\1 is a state of a \2"),
    (
        rf"\A({_NAME}) is an? ([a-z]+) (?:modifier|bonus|penalty) (?:worth|of) ([+-]\d+)\Z",
        r"\1 is a modifier worth \3 to \2",
    ),
    (r"\Anumber: (?:an?|each|every) (<kind>) has (?:an? )?([a-z][a-z ]*)\Z", r"number: the \2 of a \1"),
    (
        r"\Ascale: ([\w -]+?)(?::| is) ([\w -]+(?:(?:,| >) [\w -]+)+)\Z",
        lambda found: f"scale: {found[1]} is {found[2].replace(' >', ',')}",
    ),
    (
        r"\Aan? <kind> (?:cannot|can't|may not) be (?:an? )?(<kind>) and (?:an? )?(<kind>) at (?:the same time|once)\Z",
        r"nothing is both \1 and \2",
    ),
    (r"\A(an? [\w -]+) is an? (<kind>)\Z", lambda found: f"{found[1].partition(' ')[2]} is a kind of {found[2]}"),
    (
        r"\A(?:an? <kind> (?:cannot|can't|may not|can never) be|no <kind> (?:is|can be|may be)) both "
        r"(?:an? )?(<kind>) and (?:an? )?(<kind>)\Z",
        r"nothing is both \1 and \2",
    ),
    (
        rf"\A(?:the )?phases?(?::| are| is one of:?) ({_LIST})\Z",
        lambda found: "scale: the phase is " + re.sub(r",? (?:or|and|then) ", ", ", found[1]),
    ),
    (r"\A(relation: .+\()(?:symmetrical|mutual|both ways)\)\Z", r"\1symmetric)"),
    (r"\A(.*<number>.*?) (?:is|are) (.+) (?:by default|initially|to begin with)\Z", r"\1 starts at \2"),
    (r"\A(.*<number>.*?) (?:defaults? to|begins? (?:at|on)|starts? (?:on|as)) (.+)\Z", r"\1 starts at \2"),
    (r"\A(an? <kind>(?: <kind>)*)'s (<owned>) (starts? at .+)\Z", r"the \2 of \1 \3"),
    (r"\A(<number>(?: of an? .+)? starts? at .+)\Z", r"the \1"),
)
_CONTINUATIONS: tuple[Rewrite, ...] = (
    (r"\Aexcept (?:if|when|while)\b", "unless"),
    (r"\A(?:(?:and|then) )?roll (?:an? |one )?(\d*D\d+)[:,]?\Z", r"let the roll be \1"),
    (r"\Aat the (end|start) of (?:the|each|every) (turn|round)[:,]?\Z", r"when the \2 \1s"),
    (r"\A(?:provided(?: that)?|(?:as|so) long as)\b", "and"),
)


def in_standard_form(wording: Wording, text: str, *, in_a_rule: bool) -> str:
    """If it is `in_a_rule`, it is set in under a rule's lines."""
    if in_a_rule:
        for words, meant in _CONTINUATIONS:  # As it stands, the line may have been taken to declare these words.
            text = re.sub(words, meant, text, flags=re.IGNORECASE)
        return text

    def of_its_kind(found: re.Match[str]) -> str:
        numbers = wording.vocabulary.of_sort("number")
        kinds = [each.kinds[0] for each in numbers if label(each.pattern).casefold() == found[1].casefold()]
        return f"the {found[1]} of {with_article(kinds[0])}{found[2]}" if len(kinds) == 1 else found[0]

    def beneath(found: re.Match[str]) -> str:
        *kinds, above = (wording.kind(each) or "" for each in (*re.split(r",? and |, ", found[1]), found[2]))
        return (
            f"{', '.join(kinds)} are kinds of {above}"
            if all(kinds) and above not in wording.vocabulary.states
            else found[0]
        )

    def starting(found: re.Match[str]) -> str:
        return f"the {found[3]} of {with_article(wording.kind(found[1]) or '')} starts at {found[2]}"

    if certain := next((each for each in restatements(wording.lexicon, text) if not each.note), None):
        return certain.line
    text = wording.rewritten(
        text, [(r"\A(?:an? |all |every |each )?(<kind>) (?:start|begin)s? with (\d+) (<owned>)\Z", starting)]
    )
    listed = r"\A(<kind>(?:(?:,|,? and) <kind>)+) are (?:all )?(<kind>)\Z", beneath
    return wording.rewritten(
        text, (*_DECLARATIONS, listed, (r"\Athe (<owned>)( starts? at .+)\Z", of_its_kind)), of_terms=True
    )
