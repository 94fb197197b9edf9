"""What to say of a line that has no fix: how such things are written, or else which phrase is in the way."""

import re
from dataclasses import replace

from rulewright.ontology.errors import Diagnostic
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.parser.fixes.guesses.slips import phrases
from rulewright.ontology.language.parser.fixes.trials import Case, Trials

_NOTHING_FITS = (
    'the book declares nothing that fits here: say it in plain statements, one a line, after "if" and "then"'
)
# What no line can say, and what to write instead.
_BEYOND = {
    r"\b(?:once|twice) (?:per|a|each) \w+": (
        'say this of one action that a thing may do: "a Unit may rally once per turn"'
    ),
    r"\b(?:(?:is|are) (?:halved|doubled)|halves?|doubles)\b": 'use a second number, or a modifier "worth x1/2"',
    r"\bwhen an? \w+ (?:loses|gains) (?:an?|one|1) [a-z]+": (
        'no change to a number is an event: declare one, such as "a Unit is hurt", and set it off where '
        "the number changes"
    ),
    r"\buntil\b": 'give a state at one event, and take it away at another: "when the turn ends, … stops being …"',
    r"\bnot (?:always|automatically)\b": 'say when it does not hold, on an "unless" line of the rule that gives it',
    r"\bnot both\b": 'put both on one "unless" line; or make doing one a condition of the ban on the other',
    r"\b(?:its|their) (?-i:[A-Z])\w+": 'bring it in with "a", in a condition that says how the two are related',
    r"\b(?:nearest|closest)\b": (
        'no word picks the nearest: declare "relation: a Unit is nearest to a Unit", as the cookbook does'
    ),
    r"\bautomatically (?:pass|fail|hit|succeed)\w*|\b(?:pass|fail|hit|succeed)\w* automatically": (
        'no rule fixes a roll: switch off the rule that makes it, with "NAME does not apply", or override its target'
    ),
    r"\bthe game ends\b": "the game has no end of its own: give a side a state, such as Victorious, on that turn",
    r"\bnext (?:action|turn|activation|move|shot|attack)\b": (
        "no rule looks ahead: give a state now, conclude this from it, and take it away at the event that uses it"
    ),
    r"\bfor (?:each|every) other\b": 'a count includes the rule\'s own things: write "for each … after the first"',
    r"\beach other\b": "write a conclusion for each direction",
    r"\bmust \w+ or\b": "a duty cannot leave a choice open: forbid the other actions instead",
    r"\d\+? or (?:better|worse)\b|(?:better|worse) than \d": 'of a number, write "is at most" or "is at least"',
    r"(?:(?<=, )|(?<=\bthen ))(?:(?:there is|place|create|spawn) an?|a new) [A-Z]\w+": (
        'no rule makes a new thing: give a state, or an event such as "a Unit leaves a wreck" for the players to act on'
    ),
    r"\bnatural \d": 'write "a natural 6 adds 1 to the hits of a Unit", or "… always succeeds for …"',
    r"\b(?:extra|additional|more|fewer) di(?:c?e)\b": (
        'give a modifier such as "+1 to dice", and add its total to the number of dice'
    ),
    r"\bonly\b": "forbid it to every Unit in one rule, and allow it in another that overrides that one",
    r"\bcounts? as\b(?=.* for )": (
        'a kind counts for every rule: take this rule out, and name both kinds, with "or", in each rule that you mean'
    ),
    r"\bdo (?:anything|nothing)\b": 'name each action: "may not move, shoot or charge"',
    r"\battacks? against\b": 'say it of the attacker: "a Unit that attacks … gets -1 to hit"',
    r"\b(?:(?:dice|die|\d+s?) explodes?|exploding|another die)\b": (
        'exact odds need a last die: "a natural 6 adds D6 to …"; to go deeper, add a number that has such a rule too'
    ),
    r"\bre-?rolls?\b": (
        'write "re-rolls failures for its …", or "1s", and name a number that a rule gives by dice; '
        'a test on two dice is "the successes of 1 rolls of 2D6 needing 7"'
    ),
    r"\broll an? D\d": 'test the die in a condition: "when a Unit is hit and D6 is at least 5, …"',
    r"\b(?:otherwise|else)\b": "state the usual case as a rule of its own, and let this one override it",
}


def without_a_fix(trials: Trials, case: Case) -> Diagnostic:
    mistake = case.mistake
    for words, hint in _BEYOND.items() if mistake.code in ("unknown-term", "unreadable") else ():
        if found := re.search(words, mistake.source, re.IGNORECASE):
            return _blaming(mistake, found.span(), hint)
    for event in trials.lexicon.vocabulary.of_sort("event") if mistake.code == "unknown-thing" else ():
        named = not event.kinds and trials.lexicon.kinds.get(event.pattern.split()[0])
        if named and f"when {event.pattern}" in " ".join(case.lines):
            said = with_article(event.pattern)
            hint = f'"{event.pattern}" is about no one thing: write "{said}" in its declaration, and in each rule'
            return replace(mistake, hint=hint)
    vague = mistake.code == "unknown-term" or (mistake.code == "unreadable" and mistake.hint.startswith("the book"))
    # Where the reader stopped may be far from the shortest phrase that the line reads without.
    for start, end in phrases(text := mistake.source) if vague else ():
        shorter = case.with_line(text[:start].rstrip(", ") + " " + text[end:])
        if not trials.spent and not case.left_in(trials.of(shorter)):
            hint = "the rest reads; say this as a whole statement that names each thing, or in a rule of its own"
            return _blaming(mistake, (start, end), hint)
    # What was offered untried has now been tried, and does not mend the line.
    in_a_rule = len(case.lines) > 1 or mistake.source.lstrip().casefold().startswith("rule ")
    return replace(mistake, hint=_NOTHING_FITS) if in_a_rule and mistake.code == "unknown-term" else mistake


def _blaming(mistake: Diagnostic, span: tuple[int, int], hint: str) -> Diagnostic:
    message = f'cannot read "{mistake.source[slice(*span)]}" here'
    return replace(mistake, code="unreadable", message=message, hint=hint, span=span)
