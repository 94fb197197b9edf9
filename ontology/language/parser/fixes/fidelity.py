"""Whether a fix still says what its line said. That it reads is not enough: a fix that misleads is worse than none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import permutations

from rulewright.ontology.language.english import FUNCTION_WORDS, PREPOSITIONS, listed, participle_bases, word_set
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.parser.binding.possession import links
from rulewright.ontology.language.parser.fixes.restating.outline import EFFECT
from rulewright.ontology.language.parser.fixes.restating.own_words import stems
from rulewright.ontology.language.parser.lexicon import Lexicon
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, own_things, walk
from rulewright.ontology.model.vocabulary import WHOLE_GAME

_NUMERAL = r"(?<![\w.])(?:(?<![\d)] )-)?\d+(?:\.\d+)?"
_DENYING = r"\b(?:not|no|never|cannot|\w+n't|neither|nor|unless|stops? being|impossible|nothing|except|without|non)\b"
# Words that a fix may put as a denial.
_DENYING_TOO = (
    r"\b(?:ignor|los[et]|immune|impassable|unaffected|outside|out of|off\b|beyond|only|nobody|instead|but\b|than"
    r"|exclu|at most|up to|until|remove|either|highest|lowest|most\b|least\b|fewest|greatest)"
)
# Words that only join or qualify others, and those that the language spells in another way.
_SAID_OTHERWISE = PREPOSITIONS | word_set(
    """a an the is are be been being was were has have had does do did it its they them their he his him she her that
    those this which who whose there and or but if when whenever while unless except then than as so not no never nor
    neither cannot can may must need each every all any another other both also already still always automatically own
    gets get gains gain receives receive suffers suffer takes take becomes become now longer rule time only per long
    add adds subtract subtracts loses lose ignore ignores immune unaffected affected half halved halves double doubled
    doubles twice one two three once times more less fewer higher lower further farther closer nearer least most equal
    equals exceed exceeds reaches drops falls rises reduced increased away inches hexes roll rolls level step left
    counts count modifier modifiers
    able possible bonus penalty up end start beginning same adjacent next enemy enemies friend friends friendly gives
    give grant grants regains recovers many much nobody anyone benefit benefits effect apply applies kind kinds type
    unit units lost speed far highest lowest fewest cause causes called mutually game restored nothing action first
    better special keyword trait ability skill yet result include needs exactly
    even stay stays remain remains rest permanently instead stack cumulative default initially mutual either single"""
)
_OF_A_CLAUSE = word_set("may must cannot that which who only except unless if needing needs")
_EMPTY = word_set("with yet already just still ever previously also been being having now currently")


def betrays(lexicon: Lexicon, written: str, line: str, additions: Sequence[str]) -> bool:
    """Whether a fix drops a number, a sign or a name of the book's, or turns a denial or an exception about."""
    if any(is_no_term(lexicon, each) for each in additions):
        return True
    written, line = re.sub(r" instead of \S*\d\S*", "", _body(written)), _body(line)
    written = re.sub(r"\b(on an? (?:roll of )?)(?:1, 2,? or (3)|(4), 5,? or 6)\b", r"\1\2\3", written)
    fix = "\n".join((line, *additions))
    numbers = {*re.findall(_NUMERAL, fix), *re.findall(r"\d+", fix if "-" not in written else "")}
    numbers |= {"1"} if re.search(r"\bon .*\b1(?:-| or (?:a )?)\d", written) else set()
    numbers |= {"6"} if "D6 is at least" in fix else set()
    if not numbers.issuperset(re.findall(_NUMERAL, re.sub(r"(?<=\d)-(?=\d)", " ", written))):
        return True
    if any(word[0].isupper() and _is_a_name(lexicon, word) for word in _dropped(written, fix)):
        return True
    if re.search(r"\b(?:each|every) \d+ the ", line):  # What was counted has become one thing.
        return True
    if "'s " in written and not re.search(r"'s\b|\bof\b|\bits\b|\(target\)", fix):
        return True
    if re.search(_DENYING, written, re.IGNORECASE):
        lost = not re.search(
            rf"{_DENYING}|exclude|immune|^ ?only |only the best|\bmin\(|\bmax\(|\bat (?:most|least)\b| 0\b",
            fix,
            re.IGNORECASE,
        )
        return lost or ("unless" in written and not re.search(r"\b(?:unless|not)\b", line))
    return bool(re.search(_DENYING, line, re.IGNORECASE)) and not re.search(_DENYING_TOO, written, re.IGNORECASE)


def is_no_term(lexicon: Lexicon, declaration: str) -> bool:
    """Whether it makes a name of a small word, of a roll's value, of two conclusions, or of a sum of known things."""
    if re.match(r"(?:[a-z]|.* state is a kind).* is a kind of |.*\d.* is a state of ", declaration):
        return True
    if _hides_the_books_words(lexicon, declaration):
        return True
    if named := re.match(r"(\w+) is a (?:state|kind of)\b", declaration):
        return named[1].casefold() in FUNCTION_WORDS
    if named := re.match(r"(?!Under |Done With |Chose To )([^:]+) is a state\b", declaration):
        if re.search(
            r"^(?:Against|At Least|At Most|(?:More|Less|Fewer) Than) |^\d|\d (?:Inch|Cm|Hex|Enem|Friend)|\bAway$",
            named[1],
        ):  # The book has words for whom, and how far.
            return True
        # Beside a declared `Fired`, no rule would give or take away `Yet Fired`.
        rest = [each for each in named[1].split() if each.casefold() not in _EMPTY]
        return not rest or lexicon.kinds.get(" ".join(rest)) in lexicon.vocabulary.states - {named[1]}
    if changed := re.fullmatch(r"event: an? [\w ]+ (?:loses|gains) (?:an?|one|1) ([a-z ]+)", declaration):
        return stems(changed[1]) in map(stems, lexicon.labels["number"])  # No change to the number would set it off.
    if re.match(r"number: the (?:.+ )?modifiers\b", declaration):  # No modifier would be added to it.
        return True
    if number := re.fullmatch(r"number: the (?:count|number) of (.+) (?:of|for) an? [\w ]+", declaration):
        return any(_is_a_name(lexicon, word) for word in re.findall(r"\b[A-Z]\w+", number[1]))
    if re.match(r"action: an? [\w ]+ may (?:include|contain|have (?:at|exactly|more|fewer|between|no)\b)", declaration):
        return True
    if had := re.fullmatch(r"relation: an? ([\w ]+) has an? ([\w ]+)", declaration):  # It has a way to have one.
        kinds = [lexicon.kinds.get(each) for each in had.groups()]
        owners = lexicon.vocabulary.descendants.get(kinds[0] or "", ())
        return bool(kinds[1]) and any(each.holds for each in links(lexicon.vocabulary, list(owners), [kinds[1] or ""]))
    if passive := re.match(r"event: an? [A-Z]\w* is (\w+)", declaration):  # No rule would set it off.
        forms = (form for verb in participle_bases(passive[1]) for form in lexicon.forms["event"].get(verb, ()))
        if any(form.parts.count("_") > 1 for form in forms) and re.search(r" (?:by|with) an? [A-Z]\w*$", declaration):
            return True
    garbled = (
        r"\bthe [A-Z]\w+ an? [A-Z]|"
        r"\bis (?:by|than|as|of|for|to) an? |\b(?:different|same|other) an? |\brolls (?:an? )?\d|\ban? [a-z]+ an? [A-Z]"
        r"|[+-]a number|\bits the\b|\bgoes (?:up|down) by\b|\bstops being$|^\w+: an? [A-Z]\w* [b-z] "
        r"|\b(?:and|but) (?:may|must|cannot|gets?)\b|\b(?:more|fewer) than \d+ [A-Z]"
    )
    return bool(re.match("(?:action|event|relation):", declaration) and re.search(garbled, declaration))


def _hides_the_books_words(lexicon: Lexicon, declaration: str) -> bool:
    """Whether a new term has swallowed a clause of the line, or says again what one of the book's verbs says."""
    if state := re.match(r'"?(?!Under |Done |Chose To |Such That )([^:"]+ [^:"]+)"? is a state\b', declaration):
        words = state[1].casefold().split()
        verbs = {*lexicon.forms["action"], *lexicon.forms["event"]} - FUNCTION_WORDS
        timed = words[0] in ("on", "upon", "after", "before", "while", "when") and not stems(state[1]).isdisjoint(
            stems(" ".join(verbs))
        )
        return timed or not _OF_A_CLAUSE.isdisjoint(words) or " ".join(words[-3:-1]) in ("reduced by", "increased by")
    if had := re.match(
        r"(?:relation|action): an? [A-Z]\w* (?:may )?(?:get|gain|ha(?:ve|s)|claim|receive)s? (.+)", declaration
    ):
        return bool(lexicon.modifiers.get(had[1]))
    if verb := re.match(r"(?:relation|event|action): an? [A-Z]\w* (?:may |(is) )?([a-z]+)", declaration):
        going_on = verb[1] and verb[2].endswith("ing") and declaration.startswith("event")
        return bool(going_on) or verb[2].removesuffix("s") in ("never", "alway", "only", "with", "except", "apart")
    return False


def makes_a_purpose_of_a_kind(lexicon: Lexicon, written: str, fix: str) -> bool:
    """`against Guards and Lancers` is never `… and +1 to Lancers`."""
    purposes = set(re.findall(r"[+-]\d+ to (\w+)", fix)) - set(re.findall(r"\bto (\w+)", written))
    return any(lexicon.kinds.get(each) or lexicon.plurals.get(each) for each in purposes)


def makes_it_last(written: str, fix: str) -> bool:
    """`if it is Shaken, its move is halved` holds only for as long as it is, and no `when` says that."""
    standing = re.search(r"\bif\b.* (?:is|are) (?:reduced|increased|halved|doubled)\b", written)
    return bool(standing) and "when " not in written and bool(re.search(r"\bwhen [^,]* (?:is|has) ", fix))


def loses_its_event(written: str, rules: Sequence[Rule]) -> bool:
    """Whether what was to last from an event on would hold only as long as a condition does."""
    lasting = re.search(
        rf"(?i)\b(?:when|whenever|after)\b.*{EFFECT}|{EFFECT}.*\bwhen(?:ever)?\b|\bwhen\b.* now ", written
    )
    return bool(lasting and rules) and not any(rule.trigger for rule in rules)


def drops_a_cause(written: str, fix: str, others: Iterable[Rule]) -> bool:
    """Whether the line was to set off an event that other rules wait for, and the fix no longer does."""
    awaited = {rule.trigger.event[2:] for rule in others if rule.trigger and rule.trigger.event.startswith("_ ")}
    return any(
        re.search(
            rf"(?:,|\bthen|^\s*and) (?:it|he|she|the [\w-]+) {re.escape(each)}\s*(?:$|[,.#]|and |unless )", written
        )
        and not re.search(rf" {re.escape(each)}\b", fix)
        for each in awaited
    )


def is_absurd(lexicon: Lexicon, rules: Sequence[Rule]) -> bool:
    """Whether a rule could never apply, or would conflict with itself: a thing is both a Unit and Terrain, say."""
    vocabulary = lexicon.vocabulary
    for rule in rules:
        nodes = list(walk((rule.things, rule.trigger, rule.conditions, rule.conclusions)))
        kinds = {(each.name, kind) for each in nodes if isinstance(each, s.Variable) for kind in each.kinds}
        units = {name for name, kind in kinds if vocabulary.is_unit([kind])}
        opposed = (each for each in nodes if isinstance(each, s.Gets) and each.against)
        if any(each.against not in units - {each.thing} for each in opposed):
            return True
        wholes = {name for name, kind in kinds if kind != a.THING == vocabulary.root(kind)} - units
        sided = (each for each in nodes if isinstance(each, s.Related) and re.search("enemy|friend", each.relation))
        if any(len(wholes.intersection(each.things)) == 1 for each in sided):
            return True
        for choice in (each for each in nodes if isinstance(each, s.AnyOf)):  # `is an HQ or a Unit`
            sides = [each.conditions[0] for each in choice.scopes if len(each.conditions) == 1]
            tests = [each for each in sides if isinstance(each, s.Is) and each.positive]
            if any(one.thing == other.thing and other.kind in a.BUILT_IN for one, other in permutations(tests, 2)):
                return True
        given = [each.left for each in rule.conclusions if isinstance(each, s.Compare)]
        if len(set(given)) < len(given):
            return True
        compared = (each for each in walk(rule.conditions) if isinstance(each, s.Compare) and each.left != each.right)
        if any(isinstance(each.left, s.NumberOf) and each.left in walk(each.right) for each in compared):
            return True
        games = {name for name, kind in kinds if kind in WHOLE_GAME}
        if any(not games.isdisjoint(own_things(each)) for each in nodes if not isinstance(each, s.Is)):
            return True
        if any(len(set(each.things)) < len(each.things) for each in nodes if isinstance(each, s.NumberOf | s.Related)):
            return True
        kinds |= {(each.thing, each.kind) for node in nodes for each in kinds_implied(vocabulary, s.affirmed(node))}
        roots = {(name, vocabulary.root(kind)) for name, kind in kinds}
        if any((name, a.TERRAIN) in roots for name, root in roots if root == a.UNIT):
            return True
    return False


def caveats(written: str, line: str, additions: Sequence[str], rules: Sequence[Rule]) -> Iterator[str]:
    """What a fix leaves out, and where it says more than it seems to."""
    if dropped := _dropped(_body(written), "\n".join((_body(line), *additions))):
        yield "this does not keep " + listed([f'"{each}"' for each in dropped])
    for rule in rules:
        known = free_things((rule.trigger, *rule.conditions))
        for each in rule.conclusions:
            made = isinstance(each, s.Happens) or (isinstance(each, s.Related) and each.positive)
            for name in free_things(each)[1:] if made else ():
                if name not in known and (said := re.search(rf"\ban? {re.escape(name)}\b", line)):
                    yield f'no rule makes a new thing, so "{said[0]}" means every {name} on the table'


def _body(line: str) -> str:
    return re.sub(r"(?i)^\s*rule (?:[^:]*:|[\w-]+(?: overrides [\w, -]+)?$)|#.*", "", line)


def _dropped(written: str, fix: str) -> list[str]:
    """The words of substance that the fix has in no form, nor respelt."""
    kept, before = stems(fix.replace("-", " ")), stems(written.replace("-", " "))
    words = (each for each in re.findall(r"\b[A-Za-z]{2,}\b(?!'t)", written) if each.casefold() not in _SAID_OTHERWISE)
    return [
        word
        for word in dict.fromkeys(words)
        for stem in stems(word)
        if stem not in kept and not get_close_matches(stem, kept - before, 1, 0.6)
    ]


def _is_a_name(lexicon: Lexicon, word: str) -> bool:
    return any(
        names.get(word) for names in (lexicon.kinds, lexicon.plurals, lexicon.modifiers, *lexicon.levels.values())
    )
