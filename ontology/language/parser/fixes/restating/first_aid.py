"""What can be put right in a line before it is taken apart: its head, its names, its labels and its plainest terms."""

import re
from collections.abc import Sequence

from rulewright.ontology.errors import nearest
from rulewright.ontology.language.english import FUNCTION_WORDS, with_article
from rulewright.ontology.language.parser.binding.roles import ACTED_ON
from rulewright.ontology.language.parser.fixes.guesses.missing_declarations import undeclared_names, undeclared_terms
from rulewright.ontology.language.parser.fixes.restating.outline import Outline, singular
from rulewright.ontology.language.parser.fixes.restating.own_words import shadowed
from rulewright.ontology.language.parser.lexer import Line
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.language.parser.loose.idioms import ROLES
from rulewright.ontology.language.patterns import compiled
from rulewright.ontology.model.axioms import UNIT, label

_PLAINER = (
    (r"(?i)\b(?:nobody|no[ -]one)\b", "no Unit"),
    (r"(?i)\b(any|every)(?:body|one)\b", r"\1 Unit"),
    (r"\b(?:he|she|him)\b", "it"),
    (r"\b(?:will|shall|should) (?:not|never)\b|\bwon't\b", "may not"),
    (r"\b(?:shall|should)\b", "must"),
    (r"\balways (\w+?)s? (?=if (?:it|they) (?:can|may)$|if able$|if possible$)", r"must \1 "),
    (r"\bmust (\w+)(.*?) if (?:(?:it|they) (?:is |are )?)?(?:able(?: to)?|can|possible)$", r"must \1\2 if it may \1\2"),
    (r"^( *)(.+?) (?:stays?|remains?) (.+?) until (?:it|they) (.+)", r"\1when \2 \4, it stops being \3"),
    (r"^( *)(.+?) (?:stays?|remains?) (.+?) until (the .+)", r"\1when \4, \2 stops being \3"),
    (r"\b(is|are) ([A-Z][\w ]*?) only (?:if|when|while)\b", r"\1 not \2 unless"),
    (
        r"(?i)^( *)(?:each|every|once (?:per|a|each)) (turn|round),? (.*\b(?:may|can) .*?)(?= if | unless |$)",
        r"\1\3 once per \2",
    ),
    (r",? and then\b", " and"),
    (r"\bon (an? (?:roll of )?)1, 2,? or 3\b", r"on \g<1>1-3"),
    (r"\bon (an? (?:roll of )?)4, 5,? or 6\b", r"on \g<1>4+"),
    (r", if ((?:it|he|they) (?:is|are|was|has) (?:\w+ ){1,3}?)((?:it|he|they) .+)", r", \2 if \1"),
    (r" (?:already|currently)(?= (?:has|have|is|are)\b)", ""),
    (r"(\bwhen an? [A-Z]\w+ [A-Z]\w+ [a-z ]+) again\b", r"\1"),
    (r"\bmust (\w+)(.*?),? and (?:can|may) do nothing else$", r"must \1\2 and may do nothing except \1"),
    (r"\b(?:must )?rolls? an? (\d*D\d+),? and (.+) the (?:result|roll|score) is\b", r"\2 \1 is"),
    (r"\b(?:must )?rolls? an? (\d*D\d+),? and (.+) on an? (?=\d)", r"\2 on a \1 roll of "),
    (r"\b(?:his|her(?= [a-z]))\b", "its"),
    (r"\b(?:an? )?(\d*D\d+) (?:rolls|shows|scores|comes up) (?:an? )?(?=\d)", r"\1 is "),
    (r"\b(?:never|do not|does not|don't|doesn't) (?:have|has|need|needs) to\b", "need not"),
    (r"\b(?:has|have) to\b", "must"),
    (r"\b(?:can|may) (be )?neither (.+?) nor\b", r"may not \1\2 or"),
    (r"\b(did not) (\w+) or (\w+)", r"\1 \2 and \1 \3"),
    (r"\b(has|have) (?:neither|not) (\w+ed) n?or (\w+ed)", r"\1 not \2 and \1 not \3"),
    (r"\b(it|that|which|who) (shot|fought|lost|won) this (?:turn|round)", r"\1 has \2"),
    (r"\b(hit|save|wound)s? on (?:an? )?(\d\+)(?: instead of \d\+)?$", r"\1s on \2"),
    (r" for the rest of the (?:game|battle)| permanently", ""),
    (
        r"^(\s*(?:when|if) (?:(?!,| then ).)*?\w)(?<! and)(?<! or)(?<! if)(?<! that)(?<!while)(?<!unless)"
        r"( (?:it|they|he) (?:is|are|must|may|can|cannot|becomes?|gets?|loses?|gains?)\b(?:(?!,| then ).)*)$",
        r"\1,\2",
    ),
    (
        r"^(?!.*(?:,| then ))(\s*(?:when|whenever|if|while) .*\w)"
        r"(?<! and)(?<! or)(?<! if)(?<! that)(?<!while)(?<!unless)"
        r"( (?:it (?:[a-z]+s|may|must|can|cannot)|they [a-z]+)\b.*)$",
        r"\1,\2",
    ),
    (r"^( *)(?!when |if |then |and )(.+?),? (at the (?:start|end) of (?:the|each|every) \w+)", r"\1\3, \2"),
    (r",? up to a (maximum|minimum) of\b", r", to a \1 of"),
)
# Words before a kind that the grammar reads, or that say how it stands to another thing.
_NO_ADJECTIVES = (
    r"(?:other|enemy|hostile|friendly|adjacent|visible|nearby|different|new|single|second|third|number|target|\w+er) "
)
_BOTH = (
    r"(?:(?<=, )|(?<=\bthen )|(?<=\band )|(?<=\bif )|(?<=\bunless ))(both|they both|neither)"
    r"(?: of them| [Uu]nits?)? "
    r"((?:are|is|have|has|may|must|can|cannot|become|gets?|lose|gain|stop|take|suffer)\b.*?)"
    r"(?=,| then | unless | if |$)"
)


def with_first_aid(lexicon: Lexicon, line: Line, lines: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The line, and what to declare. A name is respelt if it is nearly one of the book's, and declared if not."""
    text = line.text
    if text == lines[0] and not re.match(r"(?i)\s*rule\b", text) and _is_a_rule(text):
        text = with_a_head(text)
    cut, known = text.find(":") + 1, [*lexicon.kinds.spellings, *lexicon.modifiers.spellings]

    def respelt(word: re.Match[str]) -> str:
        taken = any(names.get(word[0]) for names in (lexicon.plurals, *lexicon.levels.values()))
        near = None if taken else nearest(word[0], known, 0.8)
        return near if near and near[0] == word[0][0] else word[0]

    def as_a_name(words: re.Match[str]) -> str:
        noun = not lexicon.kinds.get(words[1]) and (lexicon.kinds.get(words[2]) or words[2] in ("enemy", "friend"))
        return f"{words[1].title()} {words[2]}" if noun and not shadowed(lexicon, words[1], "state") else words[0]

    def in_small_letters(word: re.Match[str]) -> str:
        small = word[0].casefold()
        return small if small.strip() in FUNCTION_WORDS and word[0].strip() not in " ".join(known).split() else word[0]

    said = re.sub(r"\b[A-Z][a-z]{3,}\b", respelt, re.sub(r"^\s*[A-Z][a-z]*(?= )", in_small_letters, text[cut:]))
    said = re.sub(rf"(?:(?<=\ba )|(?<=\ban ))(?!{_NO_ADJECTIVES})([a-z]{{3,}}) (\w+)", as_a_name, said)
    said = re.sub(r"\ba target\b(?! number)", "a Unit (target)", said) if not lexicon.kinds.get("target") else said
    # Beside an `its`, `his` is another thing's: the last one named.
    if his := re.search(r"\ban? (?:[A-Z]\w+ )*([A-Z]\w+)(?:(?!\ban? [A-Z]).)*? (his) .*\bits\b", said):
        said = f"{said[: his.start(2)]}the {his[1]}'s{said[his.end(2) :]}"
    for slip, meant in _PLAINER:
        said = compiled(slip).sub(meant, said)
    said = _with_that_one_labelled(lexicon, said)
    text = _with_both_named(lexicon, with_roles_labelled(lexicon, text[:cut] + said, lines), lines)
    text, offices = _with_offices(lexicon, text)
    mended, others = Line(text, line.place), [text if each == line.text else each for each in lines]
    return text, (
        *offices,
        *undeclared_names(lexicon, mended, mended.tokens(), others),
        *undeclared_terms(lexicon, text[cut:]),
    )


def with_a_head(text: str) -> str:
    words = [each for each in re.findall(r"[^\W_]+", text.casefold()) if each not in ("a", "an", "the", "if", "when")]
    return f"rule {'-'.join(words[:4])}: {text.strip()}"


def _is_a_rule(text: str) -> bool:
    said = re.search(
        r"(?i)\b(?:if|when|unless|may|must|cannot|never|gets?|becomes?)\b|^\s*(?!.* (?:worth|starts?|is|are) )\D+ \d",
        text,
    )
    return bool(said) and ":" not in text and not re.match(r"(?i)\s*(?:and|then|unless|or)\b", text)


def with_roles_labelled(lexicon: Lexicon, text: str, lines: Sequence[str]) -> str:
    """`the attacker` and `the target`, where the line brings in just two things before them and labels neither."""
    roles = list(re.finditer(rf"\bthe ({ROLES})\b", text)) or _new_roles(lexicon, text)
    roles = [each for each in roles if f"({each[1]})" not in "".join(lines)]
    if len(lines) == 1 and (aimed := _with_a_target(lexicon, text)):
        return aimed
    second = {each[1]: each[1] in ACTED_ON or not each[1].endswith(("er", "or")) for each in roles}
    if not roles or len(set(second.values())) < len(second):
        return text
    return _labelled(lexicon, text, roles[0].start(), {later: role for role, later in second.items()}) or text


def _new_roles(lexicon: Lexicon, text: str) -> list[re.Match[str]]:
    """`the patient` as the subject of a conclusion, where the book has no such word."""
    known = " ".join((*(pattern for _, pattern in lexicon.vocabulary.signatures), "winner loser owner opponent other"))
    subjects = re.finditer(r"(?:, |\bthen )the ([a-z]+)(?='s | (?:is|may|must|cannot|[a-z]+s) )", text)
    return [each for each in subjects if each[1] not in known.split() and not lexicon.kinds.get(each[1])]


def _with_offices(lexicon: Lexicon, text: str) -> tuple[str, tuple[str, ...]]:
    """A later subject such as `its passengers` or `the nearest friend` is whatever the players say that it is."""
    outline, lines = Outline(lexicon, text, False), []
    if not (first := [each for each in outline.brought_in(text) if each.start() > text.find(":")]):
        return text, ()
    subject = (
        r"(?:(?<=, )|(?<=\bthen )|(?<=\band )|(?<=\bif )|(?<=\bunless ))"
        r"(?:(?:(?:each|all) of )?(?:its|their) ((?:[a-z]+ )?[A-Za-z]+?)s?"
        r"|the ((?:nearest|closest|enemy|opposing|owning|winning|losing) [A-Za-z]+|winner|loser|owner|opponent))"
        r"(?= (?:(?:is|are|has|have) (?:not )?[A-Z]"
        r"|(?:may|must|can|cannot|(?:become|get|gain|lose|take|suffer|stop)s?) ))"
    )

    def named(found: re.Match[str]) -> str:
        words = found[1] or found[2]
        numbers = {each.removesuffix("s") for each in lexicon.labels["number"]}
        own = found[1] and (lexicon.kinds.get(words) or re.search("friend|enem", words) or re.fullmatch(ROLES, words))
        if own or words in numbers or found.start() < first[0].end() or re.match(r" becomes? \d", text[found.end() :]):
            return found[0]
        words = re.sub("^enemy ", "opposing ", words)
        kinds = (with_article(outline.kind_of(each)) for each in (words.split()[-1], first[0][0]))
        lines.append("relation: {} is the {words} of {}".format(*kinds, words=words))
        return f"its {words}"

    return re.sub(subject, named, text), tuple(lines)


def _with_a_target(lexicon: Lexicon, text: str) -> str | None:
    """Where a rule speaks of a target that it never brings in, that is whoever its modifier or action is against."""
    unnamed = r"\b(?:the|its|their) (?:target|defender|opponent)\b|\b(?:its|their) enemy\b(?! [A-Z])"
    outline, found = Outline(lexicon, text, False), re.search(unnamed, text)
    units = [
        each for each in outline.brought_in(text) if each.start() > text.find(":") and outline.kind_of(each[0]) == UNIT
    ]
    deeds = lexicon.forms["relation"].keys() - {"is", "has", "does", "target"}
    if units[1:] and any(re.search(rf"\b{re.escape(each.rstrip('es'))}(?:e?s|ing)\b", text) for each in deeds):
        return None
    if not found or not units or "(" in text or " against " in text:
        return None
    aims = [(r"\b(?:gets?|has|have) (?:[+-]\d+ to [a-z]+|[A-Z]\w*(?: [A-Z]\w*)*)", " against")]
    for action in (each for each in lexicon.vocabulary.of_sort("action") if each.kinds[1:] == (UNIT,)):
        verb, _, more = label(action.pattern).partition(" ")
        aims.append(
            (
                rf"\b(?:may|can|must|cannot)(?: not)? {re.escape(verb)}(?=,? (?:only )?(?:if|unless|when|while) |$)",
                f" {more}".rstrip(),
            )
        )
    for words, joiner in aims:
        if said := re.search(words, text):
            before, after = (re.sub(unnamed, "the target", each) for each in (text[: said.end()], text[said.end() :]))
            if "the target" in before:
                return before.replace("the target", "a Unit (target)", 1) + f"{joiner} the target{after}"
            return f"{before}{joiner} a Unit (target){after}"
    return None


def _with_that_one_labelled(lexicon: Lexicon, text: str) -> str:
    """`that Unit` is the last one named."""
    if (that := re.search(r"(?:, |\b(?:if|unless|then|and|while|when) )(that (\w+))", text)) and "(other)" not in text:
        things = [
            each for each in Outline(lexicon, text, False).brought_in(text[: that.start()]) if each[0].endswith(that[2])
        ]
        if things:
            end = things[-1].end()
            return f"{text[:end]} (other){text[end : that.start(1)]}the other{text[that.end() :]}"
    return text


def _labelled(lexicon: Lexicon, text: str, end: int, labels: dict[bool, str]) -> str | None:
    """If two things are brought in before `end`, with the label for the first at False and for the second at True."""
    things = [each for each in Outline(lexicon, text, False).brought_in(text[:end]) if each.start() > text.find(":")]
    if len(things) != 2 or "(" in text[:end]:
        return None
    for later, name in sorted(labels.items(), reverse=True):
        text = f"{text[: things[later].end()]} ({name}){text[things[later].end() :]}"
    return text


def _with_both_named(lexicon: Lexicon, text: str, lines: Sequence[str]) -> str:
    """`both are Shaken` and `neither is Hidden`, said of each of a rule's two things."""
    if not (both := re.search(_BOTH, text)):
        return text
    labels = re.findall(r"\b[A-Z]\w+ \(([\w -]+)\)", " ".join(lines))
    if not labels and len(lines) == 1:
        labels = ["first", "second"]
        text = _labelled(lexicon, text, both.start(), {False: "first", True: "second"}) or text
    said = singular(both[2])
    if both[1] == "neither":
        said = re.sub(r"^(is|may|can) ", r"\1 not ", re.sub(r"^gets ", "does not get ", said))
    if (
        len(labels) != 2
        or f"({labels[1]})" not in text + "".join(lines)
        or (both[1] == "neither" and " not " not in said)
    ):
        return text
    return text.replace(both[0], " and ".join(f"the {name} {said}" for name in labels), 1)
