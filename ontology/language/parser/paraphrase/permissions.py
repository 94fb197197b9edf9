"""Bans, duties and their exceptions: `is prohibited from moving`, `Woods are impassable to …`, `apart from Guns`."""

import re
from collections.abc import Iterator
from functools import partial

from rulewright.ontology.language.english import present_participle
from rulewright.ontology.language.parser.paraphrase.rewriting import KINDS, Rewrite, Wording

_BUT = r"(?:except(?: for)?|excluding|apart from|with the exception of|other than|save for|but not)"
_UNITS = r"(?:<unit> )*<unit>(?:(?:,|,? and|,? or) (?:<unit> )*<unit>)*"
_PERMISSIONS: tuple[Rewrite, ...] = (
    (r"(must|need)n't", r"\1 not"),
    (
        r"(?:normally|usually|ordinarily) (?=may |can|must )|(?<=may )normally |(?<=cannot )normally "
        r"|(?<=may not )normally ",
        "",
    ),
    (r"(?:1|one) time(?= (?:per|a|each) )", "once"),
    (r"((?:may|can)(?: (?!not )[a-z]+)+?) (?:no more than|at most|a maximum of) (once|twice)", r"\1 \2"),
    (r"\A\s*neither (?:an? )?(<unit>) nor (?:an? )?(<unit>) (?:may|can)", r" a Unit that is \1 or \2 may not"),
    (r"\A\s*no (<unit>(?:(?:,| or) <unit>)* or <unit>) (?:may|can)", r" a Unit that is \1 may not"),
    (r"\A\s*(<unit>(?:(?:,|,? and) <unit>)+) (?:both|all|each)(?= (?:have|get|may|can|must|cannot) )", r" \1"),
    (r"((?:may not|cannot|can't) be) the target of a charge", r"\1 charged"),
    (r"despite being(?= <state>)", "even if it is"),
    (r"regardless of whether(?= (?:it is|they are) <state>$)", "even if"),
    (r"(may|can|cannot|not|must) ever", r"\1"),
    (r"(may|can|cannot|can't|may not) (?:choose|elect|opt) to", r"\1"),
    (r"(?:is|are) (?:required|obliged|compelled|forced) to", "must"),
    (r"(?:is|are) not (?:required|obliged|compelled|forced) to", "need not"),
    (r"(?:is|are) (?:free|entitled|eligible) to", "may"),
    (r"(?:is|are) (?:never (?:allowed|permitted|able)|not eligible|ineligible) to", "may not"),
    (
        rf"it is (?:not (?:possible|allowed|permitted)|forbidden|impossible|illegal) for ((?:an? )?{KINDS}) to",
        r"\1 may not",
    ),
    (
        r"\A\s*(<terrain>(?:(?:,|,? and) <terrain>)*) (?:is|are) (?:impassable|prohibited|off limits) "
        rf"(?:to|for) ({_UNITS})\Z",
        lambda found: f" {found[2]} may not enter {re.sub(',? and ', ' or ', found[1])}",
    ),
    (rf"\A\s*({KINDS}) are the only <unit> (?:that|who|which) (?:may|can)", r" only \1 may"),
    (r"(?:apart from|with the exception of|excluding|save for|except for)(?= <kind>)", "except"),
    (rf"\A\s*((?:all |every |any )?{KINDS})(?: \({_BUT} ({_UNITS})\)|, {_BUT} ({_UNITS}),)", r" \1 except \2\3"),
    (
        rf"\A\s*((?:all |every |any )?<unit>) ((?:may|can|cannot|must)(?: [a-z]+)+), {_BUT} ({_UNITS})\Z",
        r" \1 except \3 \2",
    ),
)


def in_modals(wording: Wording) -> Iterator[Rewrite]:
    yield from _PERMISSIONS
    actions = sorted(each for each in wording.lexicon.labels["action"] if re.fullmatch("[a-z]+", each))
    if actions:
        yield (
            r"(may|can|cannot|can't|not|must|or) (?:make|declare|perform|take) an? "
            rf"({'|'.join(actions)})(?: action| move)?(?=$|,| if | unless | or | while )",
            r"\1 \2",
        )
    for verb in (
        each.removesuffix(" at") for each in wording.lexicon.labels["action"] if each in ("shoot at", "fire at")
    ):
        yield from [
            (
                rf"((?:may|can|cannot|can't|not|only) {verb})(?= (?:an?|any) (?:enemy|friend|<unit>)| enem| <unit>)",
                r"\1 at",
            )
        ] * (verb not in actions)
    barred = r"(?:prohibited|prevented|forbidden|barred|banned) from"
    yield rf"(?:is|are) {barred} ([a-z]+ing(?:(?:,|,? or) [a-z]+ing)*)", partial(_banned, wording, "")
    yield (
        r"\A\s*(?:being )?(<state>) (?:prevents|stops) (an?) (<unit>) from ([a-z]+ing(?:(?:,|,? or) [a-z]+ing)*)",
        partial(_banned, wording, r" a \1 \3 "),
    )


def _banned(wording: Wording, subject: str, found: re.Match[str]) -> str:
    verbs = {present_participle(verb): verb for verb in wording.lexicon.forms["action"]}
    deeds = found.groups()[-1]
    if not all(each in verbs for each in re.findall(r"\w+ing", deeds)):
        return found[0]
    return found.expand(subject) + "may not " + re.sub(r"\w+ing", lambda deed: verbs[deed[0]], deeds)
